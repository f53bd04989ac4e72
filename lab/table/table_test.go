package table

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func column(text, name string) (Column, error) {
	t, err := Read(text)
	if err != nil {
		return Column{}, err
	}
	return t.Column(name)
}

// asSaved holds one table, saved in many ways.
var asSaved = map[string]string{
	"clean":                  "part,hours\na,1.5\nb,-2.25\nc,1300\n",
	"semicolons":             "part;hours\na;1.5\nb;-2.25\nc;1300",
	"tabs":                   "part\thours\na, b\t1.5\n\t-2.25\nc\t1300\n",
	"bars":                   "part|hours\na|1.5\nb|-2.25\nc|1300\n",
	"decimal commas":         "part;hours\na;1,5\nb;-2,25\nc;1300\n",
	"quoted decimal commas":  "part,hours\na,\"1,5\"\nb,\"-2,25\"\nc,1300\n",
	"quotes":                 "\"part\";\"hours\"\n\"a;\n\"\"x\"\"\";\"1.5\"\n\"b\";\"-2.25\"\n\"c\";\"1300\"\n",
	"mark and CRLF":          "\uFEFFhours,part\r\n1.5,a\r\n-2.25,b\r\n1300,c\r\n",
	"CR":                     "part,hours\ra,1.5\rb,-2.25\rc,1300\r",
	"Latin-1 text":           "part,hours\n\xe9,1.5\nb,-2.25\nc,1300\n",
	"empty rows":             "\npart,hours\n\na,1.5\n,\n  \nb,-2.25\nc,1300\n,\n\n",
	"title":                  "Lifetimes, 2026\n\npart;hours\na;1,5\nb;-2,25\nc;1300\n",
	"title that is the name": "Hours\npart,hours\na,1.5\nb,-2.25\nc,1300\n",
	"export details":         "Source,bench\nRows,3\n\npart,hours\na,1.5\nb,-2.25\nc,1300\n",
	"row of groups":          "what,measured\npart,hours\na,1.5\nb,-2.25\nc,1300\n",
	"case and spaces":        "Part , HOURS \na, 1.5 \nb, −2.25\nc, 1.3E+03\n",
	"code fence":             "```csv\npart,hours\na,1.5\nb,-2.25\nc,1300\n```\n",
	"separator line":         "sep=;\npart;hours\na;1,5\nb;-2,25\nc;1300\n",
	"trailing separators":    "part,hours,\na,1.5,\nb,-2.25,\nc,1300,\n",
	"thousands commas":       "part,hours\na,1.5\nb,-2.25\nc,\"1,300.0\"\n",
	"thousands points":       "part;hours\na;1,5\nb;-2,25\nc;1.300,0\n",
	"thousands spaces":       "part;hours\na;1,5\nb;-2,25\nc;1\u00A0300\n",
	"semicolons in text":     "hours,tags\n1.5,a;b\n-2.25,c;d\n1300,e;f\n",
	"years as names":         "hours,2025\n1.5,1\n-2.25,2\n1300,3\n",
	"one column with commas": "hours\n1,5\n-2,25\n1300\n",
	"title on one column":    "Lifetimes\nhours\n1.5\n-2.25\n1300\n",
	"a category named total": "kind,hours\ntotal,1.5\npartial,-2.25\ntotal,1300\n",
}

var hours = Column{Values: []float64{1.5, -2.25, 1300}, Rows: []int{0, 1, 2}}

func TestFilesAsSavedGiveTheCleanResult(t *testing.T) {
	for name, text := range asSaved {
		if got, err := column(text, "hours"); err != nil || !reflect.DeepEqual(got, hours) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestALoneColumnNeedsNoName(t *testing.T) {
	for _, text := range []string{
		"1.5\n-2.25\n1300", "hours\n1.5\n-2.25\n1300\n", "hours,\n1.5,\n-2.25,\n1300,\n",
		"# Source: bench\nhours\n1.5\n-2.25\n1300\n",
		"Lifetimes\n\nhours\n1,5\n-2,25\n1300\n", "1,5;\n-2,25;\n1300;\n", "1.5\n-2.25\n1300\n\n\n",
	} {
		if got, err := column(text, ""); err != nil || !reflect.DeepEqual(got, hours) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestOtherNumbersSettleAMark(t *testing.T) {
	for text, want := range map[string]float64{
		"x,y\n1.234,1\n":              1.234,
		"x;y\n1.234;1\n":              1.234,
		"x;y\n1,234;1\n":              1.234,
		"x\ty\n1,234\t0,5\n":          1.234,
		"x\n1,234\n0,5\n":             1.234,
		"x;y\n1.234;1\n1.000,5;2\n":   1234,
		"x\n\"1,234\"\n\"1,000.5\"\n": 1234,
	} {
		if got, err := column(text, "x"); err != nil || got.Values[0] != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestEmptyCellsAreCounted(t *testing.T) {
	want := Column{Values: []float64{1, 3}, Rows: []int{0, 2}, Skipped: 1}
	for _, text := range []string{"x,y\n1,1\n,2\n3,3\n", "y,x\n1,1\n2\n3,3\n", "x\n1\n\n3\n", "x\n1\n\"\"\n3\n"} {
		if got, err := column(text, "x"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range []struct{ text, name, want string }{
		{"", "", "empty"},
		{"x,y\n", "x", "no numbers"},
		{"x,y\n1,2\n", "", `"x", "y"`},
		{"x,y\n1,2\n", "z", `no column named "z"`},
		{"x,x\n1,2\n", "x", "columns 1 and 2"},
		{"1,5\n2,25\n", "", "decimal commas"},
		{"x,y\n1,2\nn/a,3\n", "x", `row 3, under "x": "n/a" is not a number`},
		{"x y\n1 2\n", "", `"1 2" has spaces between its digits: separate columns by`},
		{"x\n1\nNaN\n", "", "row 3"},
		{"x\n1\n0x10\n", "", "row 3"},
		{"x\n1\n1e999\n", "", "too large"},
		{"x\n1\n1e-999\n", "", "too small"},
		{"x\nabc\n1\n", "", "row 2"},
		{"1\n2\nabc\n3\n", "", "row 3"},
		{"1.2.3\n2\n", "", "row 1"},
		{"NA\n2\n", "", "row 1"},
		{"x,y\nm,s\n1,2\n", "x", "units"},
		{"x,y\n1,5,2,5\n", "x", "row 2 has 4 cells"},
		{"x,y\n\"1,234\",2\n", "x", "row 2, under \"x\": \"1,234\" is ambiguous"},
		{"x;y\n1.234;0,5\n", "x", "ambiguous"},
		{"x;y\n1.234;1\n0,5;2\n", "x", "ambiguous"},
		{"x,y\n1,\"a\n2,b\n", "x", "row 2 has a quotation mark"},
		{"n,x\na,1\nb,2\nTotal,3\n", "x", "row 4"},
		{"n,x\na,1\n\nn,x\nb,2\n", "x", "row 4"},
		{"\xff\xfex\x00\n\x001\x00", "", "UTF-16"},
		{strings.Repeat("1", MaxBytes+1), "", "limit"},
		{strings.Repeat("1,", MaxColumns+1), "", "limit"},
		{strings.Repeat(",", MaxCells+1), "", "limit"},
	} {
		if got, err := column(c.text, c.name); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, %v; want an error with %q", c.text, got, err, c.want)
		}
	}
}

func TestPreview(t *testing.T) {
	table, err := Read("Rows;3\n\npart;hours\na;1,5\nb;\nc;1300\n")
	if err != nil {
		t.Fatal(err)
	}
	p := table.Preview()
	if want := [][]string{{"a", "1.5"}, {"b", ""}, {"c", "1300"}}; !reflect.DeepEqual(p.Rows, want) || p.RowCount != 3 {
		t.Errorf("rows are %v of %d", p.Rows, p.RowCount)
	}
	if want := (ColumnPreview{Name: "hours", Numbers: 2, Skipped: 1}); p.Columns[1] != want || p.Columns[0].Problem != "no numbers" {
		t.Errorf("columns are %v", p.Columns)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range asSaved {
		f.Add(text, "hours")
	}
	f.Add("1\n2\n", "")
	f.Fuzz(func(t *testing.T, text, name string) {
		table, err := Read(text)
		if err != nil {
			return
		}
		p := table.Preview()
		if slices.ContainsFunc(p.Rows, func(row []string) bool { return len(row) != len(p.Columns) }) {
			t.Errorf("the preview is ragged: %v", p)
		}
		if c, err := table.Column(name); err == nil && (len(c.Values) == 0 || len(c.Rows) != len(c.Values) || !slices.IsSorted(c.Rows)) {
			t.Errorf("the column is inconsistent: %v", c)
		}
	})
}

func BenchmarkColumn(b *testing.B) {
	text := "x\n" + strings.Repeat("-1.17641472\n0.931\n2.561\n", 33_333)
	for b.Loop() {
		if _, err := column(text, "x"); err != nil {
			b.Fatal(err)
		}
	}
}
