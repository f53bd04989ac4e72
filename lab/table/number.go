package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A numeral is a cell that reads as a number with a decimal point, with a decimal comma, or with both.
type numeral struct {
	// point and comma are the two readings, spelled for strconv; "" where there is none.
	point, comma string
}

var signs = strings.NewReplacer("−", "-", "–", "-", "\u00A0", "'", "\u202F", "'", "\u2009", "'", "’", "'")

func readNumeral(cell string) numeral {
	if utf8.RuneCountInString(cell) < len(cell) {
		cell = signs.Replace(cell)
	}
	return numeral{plain(cell, '.', ','), plain(cell, ',', '.')}
}

func isNumeral(cell string) bool { return readNumeral(cell) != numeral{} }

// isSpaced reports whether a cell is several numbers with spaces between them.
func isSpaced(cell string) bool {
	return !slices.ContainsFunc(strings.Fields(cell), isWord)
}

// plain respells a number that has the given decimal mark and thousands mark, or returns "".
func plain(cell string, decimal, thousands byte) string {
	whole, rest := cutDigits(unsigned(cell))
	if rest != "" && rest[0] == '\'' {
		thousands = '\''
	}
	grouped := false
	for rest != "" && rest[0] == thousands {
		var group string
		if group, rest = cutDigits(rest[1:]); len(group) != 3 || whole == "" || len(whole) > 3 || whole[0] == '0' {
			return ""
		}
		grouped = true
	}
	fraction := ""
	if rest != "" && rest[0] == decimal {
		fraction, rest = cutDigits(rest[1:])
	}
	if rest != "" && (rest[0] == 'e' || rest[0] == 'E') && !grouped {
		if exponent, after := cutDigits(unsigned(rest[1:])); exponent != "" {
			rest = after
		}
	}
	if rest != "" || whole == "" && fraction == "" {
		return ""
	}
	if grouped {
		cell = strings.ReplaceAll(cell, string(thousands), "")
	}
	if decimal == ',' {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	return cell
}

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return s[:n], s[n:]
}

// marks records what the numbers of a column or a file show of how it is written.
type marks struct {
	point, comma bool // some number must have this decimal mark
	grouped      bool // one of those has a thousands mark too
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
	}
}

// A style settles numbers such as 1,234 and 1.234, which can be read both ways.
type style struct {
	column, file func() marks // seldom needed
	separator    rune
}

func (s style) parse(cell string) (float64, error) {
	n := readNumeral(cell)
	text := n.point
	switch {
	case n == numeral{} && isSpaced(cell):
		return 0, errors.New("has spaces between its digits: separate columns by commas, semicolons or tabs, and write numbers without spaces")
	case n == numeral{}:
		return 0, errors.New("is not a number: correct it, or leave the cell empty")
	case n.point == "":
		text = n.comma
	case n.comma != "" && n.comma != n.point:
		if text = s.choose(n, strings.Contains(cell, ",")); text == "" {
			return 0, fmt.Errorf("is ambiguous, as it may be %s or %s: save the numbers with a decimal point and no thousands mark", n.point, n.comma)
		}
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || x == 0 && startsWithDigit(strings.TrimLeft(text, "+-0.")) {
		return 0, errors.New("is too large or too small to compute with")
	}
	return x, nil
}

// choose returns the reading that the other numbers bear out, or "". A mark is
// taken for a thousands mark only where the column plainly has such marks.
func (s style) choose(n numeral, hasComma bool) string {
	m := s.column()
	if !m.point && !m.comma {
		m = s.file()
		m.grouped = false
	}
	if !m.point && !m.comma {
		// Spreadsheets separate by semicolons where the comma is the decimal mark.
		m.comma = hasComma && s.separator == ';'
		m.point = !m.comma
	}
	switch {
	case m.point && !m.comma && (!hasComma || m.grouped):
		return n.point
	case m.comma && !m.point && (hasComma || m.grouped):
		return n.comma
	}
	return ""
}
