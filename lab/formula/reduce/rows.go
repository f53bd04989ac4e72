package reduce

import (
	"math"
	"slices"
	"sort"

	"pushforward/lab/interval"
	"pushforward/lab/numeric"
)

// rows are some neighbouring data, as columns.
type rows struct {
	columns [][]float64
	ranges  []interval.Range
	// Many rows in which one column varies have the Chebyshev nodes of its range. A term that is
	// smooth there is then summed from its values at the nodes.
	varying       int
	nodes, shifts *[numeric.Points]float64
	moments       []float64
	// middle is where the rows are best halved, or 0 where no part of them could have nodes.
	middle int
	halves []*rows
}

// sortedRows puts a column of a few labels, such as successes and failures, first in the order, so that neighbours share it.
func sortedRows(columns [][]float64) *rows {
	order := make([]int, len(columns[0]))
	for i := range order {
		order[i] = i
	}
	first, second := columns[0], columns[0]
	for i, column := range columns {
		if len(columns) > 1 && hasFewValues(column) {
			first, second = column, columns[max(1-i, 0)]
		}
	}
	sort.Slice(order, func(i, j int) bool {
		a, b := order[i], order[j]
		return first[a] < first[b] || first[a] == first[b] && second[a] < second[b]
	})
	sorted := &rows{}
	for _, column := range columns {
		values := make([]float64, len(order))
		for k, i := range order {
			values[k] = column[i]
		}
		sorted.columns = append(sorted.columns, values)
	}
	return sorted.slice(0, len(order))
}

func hasFewValues(column []float64) bool {
	var seen []float64
	for i := 0; i < len(column) && len(seen) <= fewLabels; i++ {
		if !slices.Contains(seen, column[i]) {
			seen = append(seen, column[i])
		}
	}
	return len(seen) <= fewLabels
}

func (r *rows) count() int { return len(r.columns[0]) }

func (r *rows) slice(from, to int) *rows {
	part, n := &rows{}, to-from
	var varying []int
	for i, column := range r.columns {
		values := column[from:to]
		part.columns, part.ranges = append(part.columns, values), append(part.ranges, interval.Of(slices.Min(values), slices.Max(values)))
		if !part.ranges[i].IsPoint() {
			varying = append(varying, i)
		}
	}
	switch {
	case n <= fewestInterpolated:
	case len(varying) == 1 && slices.IsSorted(part.columns[varying[0]]):
		part.varying, part.middle = varying[0], n/2
		part.placeNodes()
	case len(varying) == 2:
		for _, i := range varying {
			if labels := part.columns[i]; hasFewValues(labels) && slices.IsSorted(labels) {
				part.middle = sort.SearchFloat64s(labels, labels[n-1])
			}
		}
	}
	return part
}

func (r *rows) halved() []*rows {
	if r.halves == nil && r.middle > 0 {
		r.halves = []*rows{r.slice(0, r.middle), r.slice(r.middle, r.count())}
	}
	return r.halves
}

func (r *rows) placeNodes() {
	data, n := r.columns[r.varying], r.count()
	lo, half := data[0], (data[n-1]-data[0])/2
	if !(half > minRelativeWidth*math.Abs(lo) && 2*half < mostRangeInQuartiles*(data[3*n/4]-data[n/4])) {
		return
	}
	r.nodes, r.shifts = new([numeric.Points]float64), new([numeric.Points]float64)
	for j, u := range &numeric.Nodes {
		r.nodes[j] = lo + (u+1)*half
		r.shifts[j] = (r.nodes[j]-lo)/half - 1 - u
	}
}

// chebyshevMoments are the sums over the data of each Chebyshev polynomial.
func (r *rows) chebyshevMoments() []float64 {
	if r.moments != nil {
		return r.moments
	}
	data := r.columns[r.varying]
	lo, half := data[0], (data[len(data)-1]-data[0])/2
	var sums [numeric.Points]numeric.Sum
	for _, x := range data {
		u := (x-lo)/half - 1
		for k, before, at := 0, u, 1.0; k < numeric.Points; k, before, at = k+1, at, 2*u*at-before {
			sums[k].Add(at)
		}
	}
	for _, sum := range sums {
		r.moments = append(r.moments, sum.Total())
	}
	return r.moments
}
