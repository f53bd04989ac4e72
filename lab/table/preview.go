package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// How much of a table a preview shows.
const (
	previewRows    = 6
	previewColumns = 30
)

// A Preview shows a reader how their file was understood.
type Preview struct {
	Columns []ColumnPreview `json:"columns"`
	// Rows are the first rows of data, with a cell for each of Columns. A number
	// is spelled as it was understood, with a decimal point.
	Rows [][]string `json:"rows"`
	// RowCount and ColumnCount are those of the whole table.
	RowCount    int `json:"rowCount"`
	ColumnCount int `json:"columnCount"`
}

// A ColumnPreview says what reading one column gives.
type ColumnPreview struct {
	Name    string `json:"name"`
	Numbers int    `json:"numbers"`
	Skipped int    `json:"skipped"`
	// Problem says why it cannot be read as numbers, if it cannot.
	Problem string `json:"problem,omitempty"`
}

// Preview describes the table's first rows and columns.
func (t *Table) Preview() Preview {
	headings, records := t.headings(), t.records[t.header+1:]
	p := Preview{RowCount: len(records), ColumnCount: len(headings), Rows: make([][]string, min(len(records), previewRows))}
	for _, h := range headings[:min(len(headings), previewColumns)] {
		column, err := t.Column(h.name)
		about := ColumnPreview{Name: h.name, Numbers: len(column.Values), Skipped: column.Skipped}
		if err != nil {
			about.Problem = err.Error()
			if !slices.ContainsFunc(records, func(r record) bool { return strings.IndexFunc(r.cell(h.index), unicode.IsDigit) >= 0 }) {
				about.Problem = "no numbers"
			}
		}
		p.Columns = append(p.Columns, about)
		values := column.Values
		for i := range p.Rows {
			cell := records[i].cell(h.index)
			if isNumeral(cell) && len(values) > 0 {
				cell, values = strconv.FormatFloat(values[0], 'G', 15, 64), values[1:]
			}
			p.Rows[i] = append(p.Rows[i], cell)
		}
	}
	return p
}
