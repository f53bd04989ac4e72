// Package table reads columns of numbers from text files as people save them. Where a file can be read in two ways, it
// does not guess: it asks a [Question], which [Choices] answer.
//
// Read finds the separator, cuts the text into records, finds the header, and sets aside the rows that are not data.
package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The limits on a data file.
const (
	MaxBytes   = 32 << 20
	MaxRows    = 2_000_000
	MaxColumns = 20_000
	MaxCells   = 8_000_000
)

// ErrTooLarge is the error for a file of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the data are larger than the limit of %d MB", MaxBytes>>20)

// A file is a data file cut into records.
type file struct {
	text      string
	choices   Choices
	separator byte
	records   []record
	missing   []string // the marks chosen under MissingKey
}

// A Table is a data file with its header and its rows of data found.
type Table struct {
	*file
	header  int      // the index of its record, or -1
	names   []string // one for each column; "" where the header has none
	rows    []record
	omitted []omission
	parsed  map[int]*parsedColumn

	// The questions that are still open. Asking for a column by its name can settle the first two.
	askSeparator, askHeader, askSummary *Question
	hasSummaries                        bool
}

// Read cuts a file into rows and columns.
func Read(text string, choices Choices) (*Table, error) {
	if err := choices.check(); err != nil {
		return nil, err
	}
	f, askSeparator, err := split(text, choices)
	if err != nil {
		return nil, err
	}
	header, start, askHeader, err := f.locate()
	if err != nil {
		return nil, err
	}
	t := f.table(header, start)
	t.askSeparator, t.askHeader = askSeparator, askHeader
	return t, nil
}

func split(text string, choices Choices) (f *file, ask *Question, err error) {
	if len(text) > MaxBytes {
		return nil, nil, ErrTooLarge
	}
	if first, _, _ := strings.Cut(text[:min(len(text), 16)], "\n"); strings.Contains(first, "\x00") {
		return nil, nil, errors.New("the data are not text, but perhaps a workbook, or UTF-16 with no byte-order mark: save them as CSV UTF-8")
	}
	if text = strings.TrimPrefix(text, "\uFEFF"); !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	f = &file{choices: choices, separator: separators[choices[SeparatorKey]]}
	if first, _, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		if text = text[len(first):]; f.separator == 0 {
			f.separator = first[len("sep=")] // as Excel reads it
		}
	}
	if f.separator == 0 {
		f.separator, ask = findSeparator(text)
	}
	if marks := choices[MissingKey]; marks != "" {
		f.missing = strings.Split(marks, MarkSeparator)
	}
	f.text = text
	if f.records, err = readRecords(text, f.separator); err == nil && len(f.records) == 0 {
		err = errors.New("there are no data: the file is empty")
	}
	return f, ask, err
}

func (f *file) top() []record { return f.records[:min(len(f.records), topRows)] }

// table takes the record at index header, if any, for the names of the columns, and those from start on for data.
func (f *file) table(header, start int) *Table {
	t := &Table{file: f, header: header, rows: f.records[start:], parsed: map[int]*parsedColumn{}}
	if header >= 0 {
		t.names, _ = f.namesIn(header, start)
		t.omit(aboveTable, f.records[:header])
		t.omitUnderHeader(f.records[header+1 : start])
	} else {
		t.names = make([]string, f.widthFrom(start))
		t.omit(aboveTable, f.records[:start])
	}
	t.omitComments()
	t.realign()
	t.omitFooter()
	t.settleSummaries()
	return t
}

// A heading is the name of the column at an index.
type heading struct {
	name  string
	index int
}

func numbered(index int) heading { return heading{"column " + strconv.Itoa(index+1), index} }

// headings lists the columns that have a name or a value. One without a name is "column 2".
func (t *Table) headings() (headings []heading) {
	used := make([]bool, len(t.names))
	if slices.Contains(t.names, "") {
		for _, r := range t.rows {
			for i, cell := range r.cells[:min(len(r.cells), len(used))] {
				used[i] = used[i] || cell != ""
			}
		}
	}
	for i, name := range t.names {
		if name != "" {
			headings = append(headings, heading{name, i})
		} else if used[i] {
			headings = append(headings, numbered(i))
		}
	}
	return headings
}

func quote(text string) string {
	const most = 60
	if runes := []rune(text[:min(len(text), 4*most+1)]); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return strconv.Quote(text)
}

func list(texts []string) string {
	const most = 12
	var quoted []string
	for _, text := range texts[:min(len(texts), most)] {
		quoted = append(quoted, quote(text))
	}
	if len(texts) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
