package formula

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// boundGroups is how many groups of neighbouring data are bounded, each as a whole.
const boundGroups = 64

// dataSum is the sum of a formula over data, as a function of its free variables.
type dataSum struct {
	parameters, names []*Expr
	columns           [][]float64
	groups            []dataGroup
	terms             []float64
}

type dataGroup struct {
	count  float64
	ranges []interval.Range
}

func newDataSum(items *Expr) *Expr {
	body, names, columns := items.byColumns()
	s := &dataSum{parameters: items.vars, names: names, columns: columns, terms: make([]float64, len(columns[0]))}
	s.group()
	return s.over(body).Of(s.parameters...)
}

func (s *dataSum) group() {
	order := make([]int, len(s.terms))
	for i := range order {
		order[i] = i
	}
	sort.Slice(order, func(i, j int) bool { return s.columns[0][order[i]] < s.columns[0][order[j]] })
	// Outliers get small groups of their own, or they would loosen the bound of many.
	most := (len(order) + boundGroups - 1) / boundGroups
	for start := 0; start < len(order); {
		size := min(most, start/2+1, (len(order)-start+2)/3)
		group := dataGroup{count: float64(size)}
		for _, column := range s.columns {
			lo, hi := math.Inf(1), math.Inf(-1)
			for _, i := range order[start : start+size] {
				lo, hi = min(lo, column[i]), max(hi, column[i])
			}
			group.ranges = append(group.ranges, interval.Of(lo, hi))
		}
		s.groups = append(s.groups, group)
		start += size
	}
}

func (s *dataSum) over(body *Expr) *Custom {
	program := Compile(body, slices.Concat(s.parameters, s.names)...)
	partials := make([]func() *Custom, len(s.parameters))
	for i, parameter := range s.parameters {
		partials[i] = sync.OnceValue(func() *Custom { return s.over(Simplify(Derivative(body, parameter))) })
	}
	return &Custom{
		Name: "sum", Accuracy: 16 * numeric.Epsilon, Cost: len(s.terms) * len(program.steps),
		Partial: func(i int, args []*Expr) *Expr { return partials[i]().Of(args...) },
		Value: func(args []wide.Float) (wide.Float, error) {
			var inputs [][]float64
			for _, arg := range args {
				inputs = append(inputs, []float64{arg.Float()})
			}
			program.Block(s.terms, append(inputs, s.columns...)...)
			var sum numeric.Sum
			for _, term := range s.terms {
				sum.Add(term)
			}
			if math.IsNaN(sum.Total()) {
				return wide.NaN, cmp.Or(program.Err(), errSumUndefined)
			}
			return wide.Of(sum.Total()), nil
		},
		Bounds: func(args []interval.Range) (sum interval.Range) {
			inputs := slices.Clone(args)
			for _, group := range s.groups {
				term := program.Range(append(inputs[:len(args)], group.ranges...)...)
				if term.IsEmpty() {
					return term
				}
				if group.count > 1 && !term.Is(interval.Blind) {
					// Among many data, one term's detail is lost; and the group's own width would pass for roughness.
					term.Flags &^= interval.Rough
				}
				sum = sum.Add(term.Mul(interval.Of(group.count, group.count)))
			}
			return sum
		},
	}
}
