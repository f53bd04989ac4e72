// Package table reads columns of numbers from CSV and TSV files as people save
// them. Where a file can be read in two ways, it says so and does not guess.
package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Table is a data file cut into rows and columns.
type Table struct {
	records   []record
	separator rune
	header    int // the index of its record, or -1
	marks     func() marks
}

// Read cuts a file into rows and columns. Its cells are read as numbers only by Column.
func Read(text string) (*Table, error) {
	records, separator, err := split(text)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, errors.New("there are no data: the file is empty")
	}
	t := &Table{records: records, separator: separator}
	t.header = findHeader(t.top())
	t.marks = sync.OnceValue(func() marks { return marksOf(t.top()[t.header+1:], 0, MaxColumns) })
	return t, nil
}

func (t *Table) top() []record { return t.records[:min(len(t.records), topRows)] }

// findHeader looks just above the first row of data. Of the rows that stand together
// there, it takes the first of the fullest: a title or a row of groups has fewer cells.
func findHeader(records []record) int {
	start := 0
	for start < len(records) && (!records[start].hasNumber() || isDetail(records, start)) {
		start++
	}
	header := start - 1
	for i := start - 2; i >= 0 && records[i].row+1 == records[i+1].row; i-- {
		isComment := strings.HasPrefix(records[i].cells[0], "# ")
		if !isComment && !records[i].hasNumber() && records[i].filled() >= records[header].filled() {
			header = i
		}
	}
	return header
}

// isDetail reports whether a row is a line such as "Samples,40" above the table proper.
func isDetail(records []record, i int) bool {
	if records[i].filled() != 2 || records[i].cells[0] == "" || isNumeral(records[i].cells[0]) {
		return false
	}
	for j := i + 1; j+1 < len(records); j++ {
		if r := records[j]; !r.hasNumber() && records[j+1].hasNumber() {
			return r.filled() > 2 || r.filled() == 2 && r.row > records[j-1].row+1
		}
	}
	return false
}

// A heading is the name of the column at an index.
type heading struct {
	name  string
	index int
}

// headings lists the columns that have a name or a value. One without a name is "column 2".
func (t *Table) headings() []heading {
	var used []bool
	for _, r := range t.records[max(t.header, 0):] {
		used = append(used, make([]bool, max(r.width()-len(used), 0))...)
		for i, cell := range r.cells[:r.width()] {
			used[i] = used[i] || cell != ""
		}
	}
	var headings []heading
	for i := range used {
		switch {
		case t.header >= 0 && t.records[t.header].cell(i) != "":
			headings = append(headings, heading{t.records[t.header].cell(i), i})
		case used[i]:
			headings = append(headings, heading{"column " + strconv.Itoa(i+1), i})
		}
	}
	return headings
}

// fold drops the differences between names that people do not mean.
func fold(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), ""))
}

// matches returns the indices of the cells that spell name: exactly, if any do.
func (r record) matches(name string) []int {
	var exact, near []int
	folded := fold(name)
	for i, cell := range r.cells {
		if cell == name {
			exact = append(exact, i)
		} else if cell != "" && fold(cell) == folded {
			near = append(near, i)
		}
	}
	if exact != nil {
		return exact
	}
	return near
}

// findName returns the record in which name heads a column, or -1. The name
// tells a header from a title better than the look of the rows can.
func (t *Table) findName(name string) int {
	found := -1
	for i, r := range t.top() {
		isData := r.hasNumber()
		// Years and the like may be names, in a first row that has a word too.
		mayHead := !isData || i == t.header+1 && found < 0 && slices.ContainsFunc(r.cells, isWord) &&
			(t.header < 0 || t.records[t.header].filled() < r.filled())
		switch {
		case mayHead && r.matches(name) != nil:
			found = i
		case isData && found >= 0:
			return found
		}
	}
	return found
}

func isWord(cell string) bool { return cell != "" && !isNumeral(cell) }
