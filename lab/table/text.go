package table

import (
	"strings"
	"unicode"
)

// AsText puts an apostrophe before whatever a spreadsheet would run as
// a formula. Where the decimal mark is a comma, a semicolon starts a cell too.
func AsText(text string) string {
	var out strings.Builder
	startsCell := true
	for _, r := range text {
		if unicode.IsControl(r) {
			r = ' '
		}
		if startsCell && strings.ContainsRune("=+-@＝＋－＠", r) {
			out.WriteByte('\'')
		}
		out.WriteRune(r)
		startsCell = r == ';' || startsCell && (r == '"' || unicode.IsSpace(r))
	}
	return out.String()
}
