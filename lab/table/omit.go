package table

import (
	"fmt"
	"slices"
	"strings"
)

// A reason says why rows are not data.
type reason string

const (
	aboveTable  reason = "above the table"
	underHeader reason = "as units or text under the header"
	asComment   reason = "as comments"
	asSummary   reason = "as summaries"
	belowTable  reason = "below the table"
)

// An omission is the rows that were left out for one reason.
type omission struct {
	why  reason
	rows []record
}

func (t *Table) omit(why reason, rows []record) {
	if len(rows) > 0 {
		t.omitted = append(t.omitted, omission{why, rows})
	}
}

func (t *Table) omitUnderHeader(rows []record) {
	t.omit(asComment, slices.DeleteFunc(slices.Clone(rows), func(r record) bool { return !r.isComment() }))
	t.omit(underHeader, slices.DeleteFunc(slices.Clone(rows), record.isComment))
}

// omitWhere takes rows out of the data, by their index.
func (t *Table) omitWhere(why reason, is func(i int) bool) {
	var left, kept []record
	for i, r := range t.rows {
		switch {
		case is(i):
			if left = append(left, r); len(left) == 1 {
				kept = slices.Clone(t.rows[:i])
			}
		case left != nil:
			kept = append(kept, r)
		}
	}
	if left != nil {
		t.rows = kept
		t.omit(why, left)
		clear(t.parsed)
	}
}

func (t *Table) omitComments() {
	// Where rows start with a number, #3 is no label, but a row that was commented out.
	startWithNumbers := len(t.rows) > 0 && isNumeral(t.rows[0].cells[0])
	t.omitWhere(asComment, func(i int) bool {
		if first := t.rows[i].cells[0]; first == "" || first[0] != '#' && first[0] != '%' {
			return false
		}
		rest, isMarked := strings.CutPrefix(t.rows[i].cells[0], "#")
		return t.rows[i].isComment() || startWithNumbers && isMarked && (isNumeral(rest) || t.separator == ' ' && t.isName("#"+rest))
	})
}

// realign cuts again the rows that spaces cut into too many cells: they may end in a comment, or have labels of several words.
func (t *Table) realign() {
	if t.separator != ' ' {
		return
	}
	width := len(t.names)
	t.rows = slices.Clone(t.rows)
	for i, r := range t.rows {
		if len(r.cells) <= width {
			continue
		}
		if strings.HasPrefix(r.cells[width], "#") && !isMissing(r.cells[width]) {
			t.rows[i].cells = r.cells[:width]
		} else if cells := alignedCells(r.line(t.text)); len(cells) == width {
			t.rows[i].cells = cells
		}
	}
}

// omitFooter leaves out the text that follows the last row of numbers, such as "Source: bench 2".
func (t *Table) omitFooter() {
	isProse := func(r record) bool {
		return t.separator == ' ' && len(r.cells) != len(t.names) && 2*r.count(isNumeral) < len(r.cells) &&
			(r.gap > 0 || isNumeral(t.rows[0].cells[0]) || !r.hasNumber() && len(r.cells) > len(t.names))
	}
	end := len(t.rows)
	for end > 1 && (!t.rows[end-1].hasNumber() || isProse(t.rows[end-1])) {
		end--
	}
	for i := end; i < len(t.rows); i++ {
		r := t.rows[i]
		isSentence := r.width() == 1 && len(t.names) > 1 && strings.Contains(r.cells[0], " ") && isNumeral(t.rows[0].cells[0])
		if t.isName(r.cells[0]) && (isProse(r) || r.count(t.isName) == r.filled() && (r.gap > 0 || isSentence)) {
			t.omit(belowTable, t.rows[i:])
			t.rows = t.rows[:i]
		}
	}
}

// describe says which rows were left out and why, and quotes the first few.
func (t *Table) describe(o omission) string {
	return fmt.Sprintf("%s, %s: %s", rowNumbers(o.rows), o.why, t.excerpts(o.rows))
}

func (f *file) excerpts(rows []record) string {
	const most = 5
	var texts []string
	for _, r := range rows[:min(len(rows), most)] {
		texts = append(texts, quote(f.excerpt(r)))
	}
	if len(rows) > most {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ", ")
}

func (f *file) excerpt(r record) string {
	cells := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
	if f.separator == ' ' {
		return strings.Join(cells, " ")
	}
	return strings.Join(cells, " | ")
}

// rowNumbers gives "row 2", or "rows 4, 6–10".
func rowNumbers(rows []record) string {
	const most = 6
	if len(rows) == 1 {
		return fmt.Sprint("row ", rows[0].row)
	}
	var runs []string
	for first := 0; first < len(rows); {
		if len(runs) == most {
			return fmt.Sprintf("rows %s and %d more", strings.Join(runs, ", "), len(rows)-first)
		}
		last := first
		for last+1 < len(rows) && rows[last+1].row-rows[last+1].gap == rows[last].row+1 {
			last++
		}
		run := fmt.Sprint(rows[first].row)
		if last > first {
			run += fmt.Sprint("–", rows[last].row)
		}
		runs, first = append(runs, run), last+1
	}
	return "rows " + strings.Join(runs, ", ")
}
