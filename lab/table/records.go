package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A record is a row that is not empty, with its cells trimmed.
type record struct {
	cells  []string
	row    int32 // its line in the file
	offset int32 // of that line in the text
	gap    int32 // counts the empty lines just above it
	// unclosed is set where a cell opens a quotation and does not end with it.
	unclosed bool
}

func (r record) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// width counts the cells up to the last that is not empty.
func (r record) width() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r record) count(is func(cell string) bool) (n int) {
	for _, cell := range r.cells {
		if is(cell) {
			n++
		}
	}
	return n
}

func (r record) filled() int { return r.count(func(cell string) bool { return cell != "" }) }

func (r record) hasNumber() bool { return slices.ContainsFunc(r.cells, isNumeral) && !r.isComment() }

// isComment needs a space after the mark, since #3 may be a label and #N/A is a value. "% fat" may be a label too.
func (r record) isComment() bool {
	first := r.cells[0]
	return first == "#" || first == "%" || strings.HasPrefix(first, "# ") || len(r.cells) == 1 && strings.HasPrefix(first, "% ")
}

// isRule reports whether the row is a line drawn across the table, or a fence of Markdown round it.
func (r record) isRule() bool {
	const strokes = "-=_+:| "
	if first := r.cells[0]; strings.HasPrefix(first, "```") || startsWithDigit(unsigned(first)) {
		return first[0] == '`'
	}
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Trim(cell, strokes) != "" }) &&
		slices.ContainsFunc(r.cells, func(cell string) bool { return len(cell) >= len("---") })
}

// line returns the first line of the record, as it stands in text.
func (r record) line(text string) string {
	line, _, _ := strings.Cut(text[r.offset:], "\n")
	return line
}

// readRecords cuts text into records, and leaves out rules. It is not encoding/csv, which cannot separate by runs of
// spaces, and which either refuses an inch mark or lets a stray quote swallow the rows below it.
func readRecords(text string, separator byte) ([]record, error) {
	const cellsPerAllocation = 4096
	records := make([]record, 0, min(strings.Count(text, "\n")+1, MaxRows))
	var cells, store []string
	total, row, gap := 0, 1, 0
	for rest := text; rest != ""; {
		offset, unclosed, lines := len(text)-len(rest), false, 1
		cells = cells[:0]
		for more := true; more; {
			var c cut
			if end := plainEnd(rest, separator); end > 0 {
				c, rest = cut{text: rest[:end], more: rest[end] != '\n'}, rest[end+1:]
			} else {
				before := rest
				c, rest = cutCell(rest, separator)
				lines += strings.Count(strings.TrimSuffix(before[:len(before)-len(rest)], "\n"), "\n")
			}
			cells, more, unclosed = append(cells, c.text), c.more, unclosed || c.unclosed
			if len(cells) > MaxColumns {
				return nil, fmt.Errorf("there are more columns than the limit of %d", MaxColumns)
			}
		}
		if total += len(cells); total > MaxCells {
			return nil, fmt.Errorf("there are more cells than the limit of %d", MaxCells)
		}
		r := record{cells, int32(row), int32(offset), int32(gap), unclosed}
		row += lines
		if r.width() == 0 {
			gap++
			continue
		}
		if r.isRule() {
			continue
		}
		if len(records) == MaxRows {
			return nil, fmt.Errorf("there are more rows than the limit of %d", MaxRows)
		}
		if cap(store)-len(store) < len(cells) {
			store = make([]string, 0, min(max(len(cells), cellsPerAllocation), len(text)+1))
		}
		store = append(store, cells...)
		r.cells, gap = slices.Clip(store[len(store)-len(cells):]), 0
		records = append(records, r)
	}
	return records, nil
}

// plainEnd is the length of a first cell that needs none of cutCell's care, as most do not. Otherwise it is 0.
func plainEnd(text string, separator byte) int {
	for end := range len(text) {
		if b := text[end]; b == '\n' || b == separator && b != ' ' {
			return end
		} else if b <= '"' || b >= utf8.RuneSelf {
			break
		}
	}
	return 0
}

// A cut is a cell as cutCell finds it.
type cut struct {
	text     string
	more     bool // another follows in its row
	unclosed bool
}

// cutCell takes one cell, and the separator or line end after it, from the start of text.
func cutCell(text string, separator byte) (c cut, rest string) {
	isEnd := func(b byte) bool { return b == separator || b == '\n' || b == '\t' && separator == ' ' }
	skipBlanks := func(s string) string {
		for s != "" && (s[0] == ' ' || s[0] == '\t' && separator != '\t') {
			s = s[1:]
		}
		return s
	}
	text = skipBlanks(text)
	quoted, rest, isQuoted := cutQuoted(text, separator)
	if after := skipBlanks(rest); isQuoted && (after == "" || isEnd(after[0]) || isEnd(rest[0])) {
		c.text = quoted
	} else {
		end := 0
		for end < len(text) && !isEnd(text[end]) {
			end++
		}
		c.text, rest = text[:end], text[end:]
		c.unclosed = end > 1 && text[0] == '"' && strings.Count(c.text, `"`)%2 == 1
	}
	c.text, rest = strings.TrimFunc(c.text, isBlank), skipBlanks(rest)
	c.more = rest != "" && rest[0] != '\n'
	if rest != "" && (separator != ' ' || !c.more) {
		rest = rest[1:]
	}
	return c, rest
}

// cutQuoted takes a quotation from the start of text. Within it, a quote is written twice.
func cutQuoted(text string, separator byte) (quoted, rest string, ok bool) {
	if len(text) < 2 || text[0] != '"' {
		return "", text, false
	}
	for end := 1; ; end += len(`""`) {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return "", text, false
		}
		if end += next; !strings.HasPrefix(text[end:], `""`) {
			// Ditto marks, or a stray quote and an inch mark, must not make one cell of the rows between them.
			isStray := strings.Contains(text[:end], "\n") &&
				(text[1] == separator || text[1] == '\n' || separator == ' ' || separator == '\t' && strings.Contains(text[:end], "\t"))
			return strings.ReplaceAll(text[1:end], `""`, `"`), text[end+1:], !isStray
		}
	}
}

// isBlank includes the zero-width spaces that come with pasted text, and the end-of-file mark of DOS.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' || r == '\x1A' }

// cellsOf cuts one line into cells.
func cellsOf(line string, separator byte) (cells []string) {
	for more := true; more; {
		var c cut
		c, line = cutCell(line, separator)
		cells, more = append(cells, c.text), c.more
	}
	return cells
}

// alignedCells cuts a line only at tabs and at runs of spaces, so that a cell may have several words.
func alignedCells(line string) (cells []string) {
	for cell := range strings.SplitSeq(strings.ReplaceAll(line, "\t", "  "), "  ") {
		if cell = strings.TrimSpace(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}
