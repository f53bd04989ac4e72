package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The limits on a data file.
const (
	MaxBytes   = 32 << 20
	MaxRows    = 2_000_000
	MaxColumns = 20_000
	MaxCells   = 8_000_000
)

// topRows is how far down a file its separator and its header are looked for.
const topRows = 100

// noSeparator makes each line a single cell.
const noSeparator = '\x1f'

// A record is a row that is not empty, with its cells trimmed.
type record struct {
	row   int // its line in the file
	cells []string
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
	for r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r record) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (r record) hasNumber() bool { return slices.ContainsFunc(r.cells, isNumeral) }

// split cuts a file into records.
func split(text string) (records []record, separator rune, err error) {
	if len(text) > MaxBytes {
		return nil, 0, fmt.Errorf("the data are larger than the limit of %d MB", MaxBytes>>20)
	}
	if strings.Contains(text[:min(len(text), 8)], "\x00") {
		return nil, 0, errors.New("the data are not UTF-8 text, but perhaps UTF-16 or a workbook: save them as CSV UTF-8")
	}
	text = strings.ToValidUTF8(strings.TrimPrefix(text, "\uFEFF"), "\uFFFD")
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if first, _, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		separator, text = rune(first[len("sep=")]), text[len(first):] // as Excel reads it
	} else {
		separator = findSeparator(text)
	}
	records, err = readRecords(text, separator, MaxRows+1)
	if len(records) > MaxRows {
		err = fmt.Errorf("there are more rows than the limit of %d", MaxRows)
	}
	return records, separator, err
}

// readRecords reads up to limit records. With an error, it returns those before it.
func readRecords(text string, separator rune, limit int) ([]record, error) {
	if len(text) > MaxCells && strings.Count(text, string(separator)) > MaxCells {
		return nil, fmt.Errorf("there are more cells than the limit of %d", MaxCells)
	}
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	r.LazyQuotes = limit == topRows // a glance at the top must get past the quotes of other separators
	records := make([]record, 0, min(limit, strings.Count(text[:min(len(text), 64*limit)], "\n")+1))
	for len(records) < limit {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return records, fmt.Errorf(`row %d has a quotation mark that is stray or never closed: within quotes, write it as ""`, fault.StartLine)
		}
		if err != nil {
			return records, fmt.Errorf("%q cannot separate columns: use commas, semicolons or tabs", separator)
		}
		if len(cells) > MaxColumns {
			return records, fmt.Errorf("there are more columns than the limit of %d", MaxColumns)
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		// Data copied from a README or a chat come between code fences.
		if row, _ := r.FieldPos(0); (record{cells: cells}).filled() > 0 && !strings.HasPrefix(cells[0], "```") {
			records = append(records, record{row, cells})
		}
	}
	return records, nil
}

// findSeparator picks the character that sets numbers apart in most rows. A
// comma comes last, since it may also be a decimal mark.
func findSeparator(text string) rune {
	candidates := []rune{'\t', ';', '|', ','}
	counts := make([]int, len(candidates))
	var records []record
	for i, separator := range candidates {
		var err error
		if records, err = readRecords(text, separator, topRows); err != nil {
			return separator
		}
		for _, r := range records {
			if len(r.cells) > 1 && r.hasNumber() {
				counts[i]++
			}
		}
	}
	for i, separator := range candidates {
		if counts[i] > 0 && 2*counts[i] >= slices.Max(counts) && (separator != ',' || !isOneColumn(records)) {
			return separator
		}
	}
	if isOneColumn(records) {
		return noSeparator
	}
	return ','
}

// isOneColumn reports whether records that were cut at commas are really numbers
// with commas in them, as a header of one cell shows.
func isOneColumn(records []record) bool {
	start := slices.IndexFunc(records, record.hasNumber)
	if start < 1 || len(records[start-1].cells) > 1 {
		return false
	}
	return !slices.ContainsFunc(records[start:], func(r record) bool {
		return len(r.cells) > 1 && !isNumeral(strings.Join(r.cells, ","))
	})
}
