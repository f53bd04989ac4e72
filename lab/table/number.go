package table

import (
	"math"
	"slices"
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
	if cell == "" || cell[0] > '9' && cell[0] < utf8.RuneSelf {
		return numeral{}
	}
	// Most cells are plain, and only three decimals can be read in a second way.
	whole, rest := cutDigits(unsigned(cell))
	if whole != "" && rest == "" {
		return numeral{cell, cell}
	}
	if fraction, after := cutDigits(strings.TrimPrefix(rest, ".")); fraction != "" && len(fraction) != 3 && after == "" {
		return numeral{point: cell}
	}
	if utf8.RuneCountInString(cell) < len(cell) {
		cell = signs.Replace(cell)
	}
	return numeral{plain(cell, '.', ','), plain(cell, ',', '.')}
}

// shortDecimal reads digits with perhaps a point among them. Up to maxDecimals, they and their power of ten are
// exact floats, so the quotient is rounded as strconv would round it.
func shortDecimal(cell string) (x float64, decimals int, ok bool) {
	digits, whole, point := unsigned(cell), int64(0), 0
	if len(digits) == 0 || len(digits) > maxDecimals {
		return 0, 0, false
	}
	for i := range len(digits) {
		if digit := digits[i] - '0'; digit <= 9 {
			whole = 10*whole + int64(digit)
		} else if digits[i] == '.' && point == 0 && 0 < i && i < len(digits)-1 {
			point, decimals = i, len(digits)-1-i
		} else {
			return 0, 0, false
		}
	}
	if x = float64(whole) / math.Pow10(decimals); cell[0] == '-' {
		x = -x
	}
	return x, decimals, true
}

func isNumeral(cell string) bool { return readNumeral(cell) != numeral{} }

func isFilled(cell string) bool { return cell != "" }

func isWord(cell string) bool { return cell != "" && !isNumeral(cell) }

// missingMarks are what programs write for a value that they lack. Case matters: Na is sodium. A dash is not among
// them, as accountants write it for zero.
var missingMarks = strings.Fields("NA na N/A n/a N/a N.A. n.a. <NA> #N/A #NA #NV NaN nan NAN -nan -NaN NULL null None missing")

func isMissing(cell string) bool { return slices.Contains(missingMarks, cell) }

func (f *file) lacksValue(cell string) bool {
	return isMissing(cell) || slices.Contains(f.missing, cell)
}

// isMistyped reports whether a cell seems meant for a value, as "12x", "<5", "about 7", "?" and "#DIV/0!" are.
func isMistyped(cell string) bool {
	if !isWord(cell) || isUnit(cell) || strings.HasPrefix(cell, "1/") || strings.HasPrefix(cell, "10^") {
		return false
	}
	rest := strings.TrimLeft(cell, "+-−–—.,?~≈<>≤≥$€£ ")
	word, after, _ := strings.Cut(strings.ToLower(rest), " ")
	return rest == "" || startsWithDigit(rest) || word == "inf" || word == "infinity" || rest[0] == '#' && strings.ContainsAny(rest, "!?") ||
		startsWithDigit(after) && slices.Contains([]string{"about", "approx", "approx.", "ca", "ca.", "circa", "over", "under"}, word)
}

// isName reports whether a cell could be a heading, a unit or a label, and no value.
func (f *file) isName(cell string) bool {
	return isWord(cell) && !f.lacksValue(cell) && !isMistyped(cell)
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
	if len(rest) > 2 && rest[0] == 'D' && (rest[1] == '+' || rest[1] == '-') { // Fortran's exponent
		cell, rest = strings.Replace(cell, "D", "E", 1), "E"+rest[1:]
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
