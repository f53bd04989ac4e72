package table

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A Column is the numbers under one heading.
type Column struct {
	Values []float64
	// Rows holds each value's place among the rows of data, counted from 0.
	Rows []int
	// Skipped counts its empty cells.
	Skipped int
}

// Column reads the column of that name, whatever its letter case and spaces.
// The name may be "" where there is only one column.
func (t *Table) Column(name string) (Column, error) {
	if strings.TrimSpace(name) == "" {
		return t.onlyColumn()
	}
	if header := t.findName(name); header >= 0 {
		r := t.records[header]
		indices := r.matches(name)
		if len(indices) > 1 {
			return Column{}, fmt.Errorf("row %d names columns %d and %d both %s: rename one", r.row, indices[0]+1, indices[1]+1, quote(name))
		}
		return t.read(header, heading{r.cells[indices[0]], indices[0]})
	}
	headings := t.headings()
	if i := slices.IndexFunc(headings, func(h heading) bool { return fold(h.name) == fold(name) }); i >= 0 {
		return t.read(t.header, headings[i])
	}
	return Column{}, fmt.Errorf("there is no column named %s: choose from %s", quote(name), list(headings))
}

// missingWords are what programs write for a number that they lack.
var missingWords = []string{"na", "n/a", "#n/a", "nan", "null", "none", "inf", "-inf", "-", "?"}

func (t *Table) onlyColumn() (Column, error) {
	headings := t.headings()
	if len(headings) > 1 {
		hint := ""
		if t.header < 0 && t.separator == ',' {
			hint = ". If its commas are decimal commas, put a heading above the numbers"
		}
		return Column{}, fmt.Errorf("there are %d columns, so name the one to read: %s%s", len(headings), list(headings), hint)
	}
	header, h := t.header, headings[0]
	// A spoilt first value must not pass for the heading.
	if startsWithDigit(strings.TrimLeft(h.name, "+-−.,~<>$€£")) || slices.Contains(missingWords, fold(h.name)) {
		header, h.name = header-1, "column 1"
	}
	return t.read(header, h)
}

// read takes a column from the records below the one at index header.
func (t *Table) read(header int, h heading) (Column, error) {
	records := t.records[header+1:]
	if err := checkTotals(records); err != nil {
		return Column{}, err
	}
	width := len(t.records[max(header, 0)].cells)
	s := style{file: t.marks, separator: t.separator}
	s.column = sync.OnceValue(func() marks { return marksOf(records, h.index, h.index+1) })
	c := Column{Values: make([]float64, 0, len(records)), Rows: make([]int, 0, len(records))}
	for i, r := range records {
		if r.width() > width {
			return Column{}, fmt.Errorf("row %d has %d cells where the rows above have %d: put quotes round any cell that has a %q in it", r.row, r.width(), width, t.separator)
		}
		if above := header + i; width == 1 && above >= 0 {
			c.Skipped += r.row - t.records[above].row - 1 // a lone column's empty cell is saved as an empty line
		}
		cell := r.cell(h.index)
		if cell == "" {
			c.Skipped++
			continue
		}
		x, err := s.parse(cell)
		if err != nil {
			hint := ""
			if i == 0 && header >= 0 && !r.hasNumber() {
				hint = ". If this row holds units or is the real header, leave only one row above the numbers"
			}
			return Column{}, fmt.Errorf("row %d, under %s: %s %w%s", r.row, quote(h.name), quote(cell), err, hint)
		}
		c.Rows = append(c.Rows, len(c.Values)+c.Skipped)
		c.Values = append(c.Values, x)
	}
	if len(c.Values) == 0 {
		return Column{}, fmt.Errorf("there are no numbers under %s", quote(h.name))
	}
	return c, nil
}

var totalWords = []string{"total", "totals", "grandtotal", "subtotal", "sum", "mean", "average"}

// checkTotals refuses a closing row of totals, which would pass for one more observation.
func checkTotals(records []record) error {
	const closingRows = 3
	isTotal := func(cell string) bool { return slices.Contains(totalWords, strings.TrimSuffix(fold(cell), ":")) }
	for i := max(len(records)-closingRows, 1); i < len(records); i++ {
		j := slices.IndexFunc(records[i].cells, isTotal)
		if j < 0 {
			continue
		}
		// A word that labels earlier rows too is a category.
		if label := records[i].cells[j]; !slices.ContainsFunc(records[:i], func(r record) bool { return r.cell(j) == label }) {
			return fmt.Errorf("row %d, %s, looks like a summary of the rows above and not an observation: delete it, or change its label", records[i].row, quote(label))
		}
	}
	return nil
}

func quote(text string) string { return fmt.Sprintf("%.60q", text) }

func list(headings []heading) string {
	const most = 12
	var names []string
	for _, h := range headings[:min(len(headings), most)] {
		names = append(names, quote(h.name))
	}
	if len(headings) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
