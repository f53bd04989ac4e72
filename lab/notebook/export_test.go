package notebook

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func drawsOf(t *testing.T, source string) [][]string {
	t.Helper()
	s := NewSession()
	s.Load([]Cell{{ID: "a", Source: source}}, nil)
	var file strings.Builder
	if err := s.WriteDraws(&file, "a", strings.Count(source, "\n")+1); err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	rows, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestWrittenDrawsAreThoseOfTheSample(t *testing.T) {
	const setup = "seed(1)\nz = boxmuller(600)\n"
	want := runCell(setup+"first(z^2, 600)", nil)[2].Numbers
	for i, row := range drawsOf(t, setup+"z^2")[1:] {
		if x, _ := strconv.ParseFloat(row[0], 64); x != want[i].Value {
			t.Fatalf("row %d is %s, want %v", i, row, want[i].Value)
		}
	}
}

func TestAFigureWritesAColumnForEachSample(t *testing.T) {
	const setup = "X ~ Normal(0, 1)\ns = sample(X, 600)\n"
	for _, test := range []struct {
		shown, header string
		lengths       []int
	}{
		{"s", "s", []int{600}},
		{"X", "X", []int{20_000}},
		{"plot(X, sample(X, 5), s, [1, 2])", "sample(X, 5)|s", []int{5, 600}},
		{"p = plot(s)\nbeside(p, plot(s))", "s|s#2", []int{600, 600}},
		{`plot(-s, label(s, "=1+1"))`, "'-s|'=1+1", []int{600, 600}},
		{"scatter(X, X^2, n = 50, keep = X > 0)", "X|X^2|kept", []int{50, 50, 50}},
		{"B ~ Beta(2, 3)\ndarts(B, n = 70)", "B|height|kept", []int{70, 70, 70}},
	} {
		rows := drawsOf(t, setup+test.shown)
		lengths := make([]int, len(rows[0]))
		for _, row := range rows[1:] {
			for i, cell := range row {
				if cell != "" {
					lengths[i]++
				}
			}
		}
		if header := strings.Join(rows[0], "|"); header != test.header || !slices.Equal(lengths, test.lengths) {
			t.Errorf("%s: columns %s of %v, want %s of %v", test.shown, header, lengths, test.header, test.lengths)
		}
	}
}

func TestOnlyDrawsAreOfferedAsAFile(t *testing.T) {
	for _, out := range runCell("[1, 2]\nplot([1, 2])\nplot(Normal(0, 1))\nmean(polar(10))", nil) {
		if out.HasDraws {
			t.Errorf("%s has draws", out.Source)
		}
	}
}
