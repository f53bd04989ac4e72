package table

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A numeral is a cell that reads as a number with a decimal point, with a decimal comma, or with both.
type numeral struct {
	// point and comma are the two readings, spelled for strconv; "" where there is none.
	point, comma string
}

var signs = strings.NewReplacer("−", "-", "–", "-", "\u00A0", "'", "\u202F", "'", "\u2009", "'", "’", "'")

func readNumeral(cell string) numeral {
	cell = signs.Replace(cell)
	return numeral{plain(cell, ".", ","), plain(cell, ",", ".")}
}

func isNumeral(cell string) bool { return readNumeral(cell) != numeral{} }

// plain respells a number that has the given decimal mark and thousands mark, or returns "".
func plain(cell, decimal, thousands string) string {
	mantissa, exponent := cell, ""
	if i := strings.IndexAny(cell, "eE"); i >= 0 {
		mantissa, exponent = cell[:i], cell[i:]
		if digits := unsigned(exponent[1:]); digits == "" || !allDigits(digits) {
			return ""
		}
	}
	whole, fraction, _ := strings.Cut(unsigned(mantissa), decimal)
	if strings.Contains(whole, "'") {
		thousands = "'"
	}
	if strings.Contains(whole, thousands) {
		groups := strings.Split(whole, thousands)
		for i, group := range groups {
			if exponent != "" || i > 0 && len(group) != 3 || i == 0 && (group == "" || len(group) > 3 || group[0] == '0') {
				return ""
			}
		}
		whole = strings.Join(groups, "")
	}
	if whole == "" && fraction == "" || !allDigits(whole) || !allDigits(fraction) {
		return ""
	}
	return mantissa[:len(mantissa)-len(unsigned(mantissa))] + whole + "." + fraction + exponent
}

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func allDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// marks records what the numbers of a column or a file show of how it is written.
type marks struct {
	point, comma bool // some number must have this decimal mark
	grouped      bool // one of those has a thousands mark too
}

func (m *marks) observe(cell string) {
	if !strings.ContainsAny(cell, ".,") {
		return
	}
	if n := readNumeral(cell); (n.point == "") != (n.comma == "") {
		m.point, m.comma = m.point || n.point != "", m.comma || n.comma != ""
		m.grouped = m.grouped || strings.Count(cell, ".")+strings.Count(cell, ",") > 1
	}
}

// A style settles numbers such as 1,234 and 1.234, which can be read both ways.
type style struct {
	column    marks
	file      func() marks
	separator rune
}

func (s style) parse(cell string) (float64, error) {
	n := readNumeral(cell)
	text := n.point
	switch {
	case n == numeral{}:
		return 0, errors.New("is not a number: correct it, or leave the cell empty")
	case n.point == "":
		text = n.comma
	case n.comma != "" && n.comma != n.point:
		if text = s.choose(n, strings.Contains(cell, ",")); text == "" {
			return 0, fmt.Errorf("is ambiguous, as it may be %s or %s: save the numbers with a decimal point and no thousands mark",
				strings.TrimSuffix(n.point, "."), strings.TrimSuffix(n.comma, "."))
		}
	}
	x, err := strconv.ParseFloat(text, 64)
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	if err != nil || x == 0 && strings.ContainsAny(mantissa, "123456789") {
		return 0, errors.New("is too large or too small to compute with")
	}
	return x, nil
}

// choose returns the reading that the other numbers bear out, or "". A mark is
// taken for a thousands mark only where the column plainly has such marks.
func (s style) choose(n numeral, hasComma bool) string {
	m := s.column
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
