package table

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// marks records what the numbers of a column or a file show of how it is written.
type marks struct {
	point, comma bool // some number must have this decimal mark
	grouped      bool // one of those has a thousands mark too
	hundreds     bool // there is a whole number of three digits, beside which 1.234 looks like thousands
}

// marksOf looks through the cells of records from index first up to last.
func marksOf(records []record, first, last int) (m marks) {
	for _, r := range records {
		for _, cell := range r.cells[min(first, len(r.cells)):min(last, len(r.cells))] {
			m.observe(cell)
		}
	}
	return m
}

func (m *marks) observe(cell string) {
	if n := readNumeral(cell); (n.point == "") != (n.comma == "") {
		m.point, m.comma = m.point || n.point != "", m.comma || n.comma != ""
		m.grouped = m.grouped || strings.Count(cell, ".")+strings.Count(cell, ",") > 1
	} else if digits, rest := cutDigits(cell); len(digits) == 3 && rest == "" {
		m.hundreds = true
	}
}

// settle returns the decimal mark that these numbers bear out for a number such as 1.234 that has the given mark, or "".
// A mark is taken for a thousands mark only where there plainly are such marks.
func (m marks) settle(written string) string {
	switch {
	case m.point && !m.comma && (written == "point" || m.grouped):
		return "point"
	case m.comma && !m.point && (written == "comma" || m.grouped):
		return "comma"
	}
	return ""
}

// A parsedColumn holds a number for each row of the table, or NaN where there is none.
type parsedColumn struct {
	values []float64
	// point and comma report the decimal marks that were met.
	point, comma bool
	// open reports that the column does not itself settle how some number is read.
	open bool
	// settled holds the decimal mark for numbers that can be read both ways, by the mark that they are written with.
	settled map[string]string
}

// numbers reads the column at an index, once.
func (t *Table) numbers(index int) *parsedColumn {
	if c := t.parsed[index]; c != nil {
		return c
	}
	c := &parsedColumn{values: make([]float64, len(t.rows)), settled: map[string]string{}}
	for i, r := range t.rows {
		// Only three decimals can be read in a second way.
		x, decimals, isShort := shortDecimal(r.cell(index))
		if isShort && t.missing == nil && (decimals != 3 || c.settled["point"] == "point") {
			c.values[i], c.point = x, c.point || decimals > 0
			continue
		}
		x, err := t.parse(r, index, c)
		if err != nil {
			x = math.NaN()
		}
		c.values[i] = x
	}
	t.parsed[index] = c
	return c
}

var (
	errNoNumber = errors.New("is not a number")
	errRange    = errors.New("is too large or too small to compute with")
	errTwoWays  = errors.New("is ambiguous")
)

// numeral reads a cell. Plain spaces may group its digits only where they cannot be meant to separate columns.
func (f *file) numeral(cell string) numeral {
	if f.separator == ';' || f.separator == '\t' || f.choices[SeparatorKey] == none {
		cell = strings.ReplaceAll(cell, " ", "'")
	}
	return readNumeral(cell)
}

func (t *Table) parse(r record, index int, c *parsedColumn) (float64, error) {
	cell := r.cell(index)
	n := t.numeral(cell)
	if n == (numeral{}) || t.missing != nil && t.lacksValue(cell) {
		return 0, errNoNumber
	}
	text := n.point
	if n.point != n.comma {
		mark := "point"
		if n.point == "" {
			mark = "comma"
		} else if n.comma != "" {
			mark = t.decimalMark(cell, index, c)
		}
		switch mark {
		case "":
			return 0, errTwoWays
		case "comma":
			text, c.comma = n.comma, true
		default:
			c.point = true
		}
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || x == 0 && startsWithDigit(strings.TrimLeft(text, "+-0.")) {
		return 0, errRange
	}
	return x, nil
}

// decimalMark settles a number such as 1.234 or 1,234, or returns "". The column's own numbers come first, then the
// reader's choice, then the other columns, and last the custom of files with this separator.
func (t *Table) decimalMark(cell string, index int, c *parsedColumn) string {
	written := "point"
	if strings.Contains(cell, ",") {
		written = "comma"
	}
	mark, known := c.settled[written]
	if known {
		return mark
	}
	own := marksOf(t.rows, index, index+1)
	if mark = own.settle(written); mark == "" {
		mark, c.open = t.choices[DecimalKey], true
	}
	if mark == "" && !own.point && !own.comma && (!own.hundreds || t.separator == ',') {
		others := marksOf(t.rows[:min(len(t.rows), topRows)], 0, MaxColumns)
		// Spreadsheets separate by semicolons where the comma is the decimal mark.
		if !others.point && !others.comma {
			others.comma, others.point = t.separator == ';', t.separator != ';'
		}
		others.grouped = false
		mark = others.settle(written)
	}
	c.settled[written] = mark
	return mark
}

func (t *Table) askDecimal(r record, h heading) *Question {
	n := t.numeral(r.cell(h.index))
	return &Question{
		DecimalKey, fmt.Sprintf("%s is ambiguous, as it may be %s or %s", place(r, h), n.point, n.comma),
		[]Option{{"point", n.point}, {"comma", n.comma}},
	}
}
