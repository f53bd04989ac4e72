package table

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	// closingRows is the longest block of summaries that a table is taken to end in.
	closingRows = 20
	// checkedColumns bounds the work of adding up a wide table.
	checkedColumns = 30
)

// summaryWords label a summary, and seldom anything else.
var summaryWords = setOf(`total totals subtotal grandtotal overall sum mean average avg median stdev stddev std standarddeviation
	variance stderr standarderror skewness kurtosis iqr varianz summe gesamt insgesamt mittelwert durchschnitt standardabweichung somme moyenne totale totaal
	gemiddelde suma soma promedio média summa итого всего среднее 合计 合計 平均 σ`)

// statisticWords may also be a name, a letter or a state, so the numbers must bear them out.
var statisticWords = map[string]func(moments) float64{
	"min": moments.min, "minimum": moments.min, "max": moments.max, "maximum": moments.max,
	"n": moments.count, "count": moments.count, "rows": moments.count, "anzahl": moments.count,
	"range": moments.span, "sd": moments.sd, "var": moments.variance, "se": moments.standardError, "sem": moments.standardError,
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(words) {
		set[word] = true
	}
	return set
}

// settleSummaries leaves out totals and the like if that was chosen, and otherwise asks about them.
func (t *Table) settleSummaries() {
	found := t.findSummaries()
	if t.hasSummaries = len(found) > 0; !t.hasSummaries {
		return
	}
	switch t.choices[SummaryKey] {
	case "skip":
		t.omitWhere(asSummary, func(i int) bool { _, is := slices.BinarySearch(found, i); return is })
	case "":
		var rows []record
		for _, i := range found {
			rows = append(rows, t.rows[i])
		}
		text, them := " may be a summary of the other rows, and not an observation: ", "it"
		if len(rows) > 1 {
			text, them = " may be summaries of the other rows, and not observations: ", "them"
		}
		t.askSummary = &Question{
			SummaryKey, rowNumbers(rows) + text + t.excerpts(rows), []Option{{"skip", "leave " + them + " out"}, {"keep", "keep " + them}},
		}
	}
}

// findSummaries returns the indices of the rows whose labels or whose numbers mark them as summaries.
func (t *Table) findSummaries() []int {
	columns := make([][]float64, min(len(t.names), checkedColumns))
	for j := range columns {
		columns[j] = t.numbers(j).values
	}
	labels := t.labels(columns)
	found, closing := t.scanForSummaries(columns, labels)

	// A repeated label that the numbers seldom bear out is a category, whose rows agreed by chance.
	hits, before := map[string]int{}, len(labels)
	for _, i := range found {
		hits[labels[i].text]++
	}
	maps.DeleteFunc(labels, func(_ int, l label) bool { return hits[l.text] > 0 && 2*hits[l.text] < l.uses })
	if len(labels) < before {
		found, closing = t.scanForSummaries(columns, labels)
	}
	if closing < 0 {
		return found
	}
	// No list of words could hold all that is worked out below a total.
	found = found[:slices.Index(found, closing)]
	for i := closing; i < len(t.rows); i++ {
		found = append(found, i)
	}
	return found
}

// scanForSummaries compares each row with the observations above it. It also returns the summary that starts the
// table's closing block, or -1.
func (t *Table) scanForSummaries(columns [][]float64, labels map[int]label) (found []int, closing int) {
	all, group := make([]moments, len(columns)), make([]moments, len(columns)) // group starts again after each summary
	isBare := func(i int) bool { return t.rows[i].cells[0] == "" && labels[i].text == "" }
	firstBare := slices.IndexFunc(t.rows, func(r record) bool { return r.cells[0] == "" })
	closing = -1
	for i := range t.rows {
		l, isNearEnd := labels[i], i >= len(t.rows)-closingRows
		isSubtotal := len(found) > 0 && (l.isSure || isBare(i) && isBare(found[0])) && t.agrees(i, l, group, true)
		isSummary := isSubtotal
		switch {
		case isSubtotal:
		case l.isSure:
			isSummary = l.leads && l.uses == 1 && (l.isWhole || i >= len(t.rows)-2) || t.agrees(i, l, all, true)
		case isNearEnd || i == firstBare:
			isSummary = l.uses <= 1 && t.agrees(i, l, all, t.standsApart(i))
		}
		if isSummary || isNearEnd && t.startsAppendix(i, l) {
			if isNearEnd && i > 0 && (closing < 0 || isSubtotal) {
				closing = i
			}
			found = append(found, i)
			clear(group)
			continue
		}
		for j, values := range columns {
			if all[j].add(values[i]); len(found) > 0 {
				group[j].add(values[i])
			}
		}
	}
	return found, closing
}

// A label is a cell that may name a summary.
type label struct {
	text      string
	isSure    bool // it has one of summaryWords
	isWhole   bool // and no other word, as "Total hours" has
	leads     bool // it stands before the row's numbers
	uses      int  // in how many rows it stands
	statistic func(moments) float64
}

// labels returns the label of each row that has one.
func (t *Table) labels(columns [][]float64) map[int]label {
	const longest = 40
	labels, uses := map[int]label{}, map[string]int{}
	for i, r := range t.rows {
		leads := true
		for j, cell := range r.cells[:min(len(r.cells), len(columns))] {
			if !math.IsNaN(columns[j][i]) {
				leads = false
			} else if cell != "" && len(cell) <= longest {
				if l := readLabel(cell); l.isSure || l.statistic != nil {
					l.leads = leads
					labels[i] = l
					uses[l.text]++
					break
				}
			}
		}
	}
	for i, l := range labels {
		l.uses = uses[l.text]
		labels[i] = l
	}
	return labels
}

func readLabel(cell string) label {
	cell, _, _ = strings.Cut(cell, "(")
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return label{}
	}
	l := label{text: strings.Join(words, "")}
	l.isWhole, l.statistic = summaryWords[l.text], statisticWords[l.text]
	l.isSure = l.isWhole || summaryWords[words[0]] || summaryWords[words[len(words)-1]]
	return l
}

// startsAppendix reports whether the labels change their form for good at a row, as from 1, 2, 3 to words. One such row
// at the end may be a control, unless it follows an empty line or names a statistic.
func (t *Table) startsAppendix(i int, l label) bool {
	above, rest := t.rows[max(i-topRows, 0):i], t.rows[i:]
	if len(above) < 2 || len(rest) == 1 && rest[0].gap == 0 && (l.statistic == nil || !l.leads) {
		return false
	}
	return !slices.ContainsFunc(rest, func(r record) bool { return !t.isName(r.cells[0]) || !hasOddLabel(r, above) }) && rest[0].hasNumber()
}

// standsApart reports whether a row is laid out unlike all those above it: it is the first after an empty line, the
// first to lack a label, or the first with a word among numbered rows.
func (t *Table) standsApart(i int) bool {
	r, above := t.rows[i], t.rows[max(i-topRows, 0):i]
	isFirst := func(is func(record) bool) bool { return is(r) && !slices.ContainsFunc(above, is) }
	for j := range min(len(t.names), checkedColumns) {
		if isFirst(func(r record) bool { return r.cell(j) == "" }) && (j == 0 || i > 0 && isWord(above[0].cell(j))) {
			return true
		}
	}
	return isFirst(func(r record) bool { return t.isName(r.cells[0]) }) ||
		len(t.names) > 1 && isFirst(func(q record) bool { return q.gap > 0 && q.row > t.rows[0].row })
}
