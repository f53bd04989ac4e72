package notebook

import (
	"strconv"
	"strings"
	"testing"
)

func TestWriteDrawsWritesTheSampleThatIsShown(t *testing.T) {
	s := NewSession()
	s.Load([]Cell{{ID: "a", Source: "z = boxmuller(600)\nz^2\nfirst(z^2, 600)"}}, nil)
	var file strings.Builder
	if err := s.WriteDraws(&file, "a", 2); err != nil {
		t.Fatal(err)
	}
	rows, want := strings.Fields(file.String()), s.Run("a")[2].Numbers
	if len(rows) != 601 || rows[0] != "draw" {
		t.Fatalf("%d rows under %q", len(rows), rows[0])
	}
	for i, row := range rows[1:] {
		if x, _ := strconv.ParseFloat(row, 64); x != want[i].Value {
			t.Fatalf("row %d is %s, want %v", i, row, want[i].Value)
		}
	}
	if err := s.WriteDraws(&file, "a", 3); err == nil {
		t.Error("a list was written as draws")
	}
}
