package reduce

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

var errSumUndefined = errors.New("a term of the sum is undefined")

// dataSum is the sum of a formula over data, as a function of its free variables.
type dataSum struct {
	parameters, names []*formula.Expr
	columns           [][]float64
	// sorted is all the rows in order, and groups are those that are bounded together. Both are made when first needed.
	sorted *rows
	groups []*rows
	// inputs, box and terms are room for one evaluation.
	inputs [][]float64
	box    []interval.Range
	terms  []float64
	// bounded is false where a search must not go by bounds and slopes.
	bounded bool
}

// A summand is what one operation over the data adds up.
type summand struct {
	*dataSum
	body *formula.Expr
}

// Summand opens an opaque sum over data. It returns the term, in which names stand for the columns, or nil for any other formula.
func Summand(e *formula.Expr) (term *formula.Expr, names []*formula.Expr, columns [][]float64) {
	s, ok := e.CustomOwner().(summand)
	if !ok {
		return nil, nil, nil
	}
	return s.body.SubstituteAll(s.parameters, e.Args()), s.names, s.columns
}

// newDataSum sums a list with free variables. pieces is nil where the sum is smooth.
func newDataSum(items *formula.Expr, bounded bool, pieces func(args []*formula.Expr) *formula.Switch) *formula.Expr {
	body, names, columns := items.ByColumns()
	s := &dataSum{parameters: items.Vars(), names: names, columns: columns, bounded: bounded}
	return s.over(stable.WithComplements(body), pieces).Of(s.parameters...)
}

func (s *dataSum) prepare() {
	if s.sorted != nil {
		return
	}
	n := len(s.columns[0])
	s.sorted, s.terms = sortedRows(s.columns), make([]float64, max(n, numeric.Points))
	s.inputs, s.box = make([][]float64, len(s.parameters)+len(s.columns)), make([]interval.Range, len(s.parameters)+len(s.columns))
	for i := range s.parameters {
		s.inputs[i] = make([]float64, 1)
	}
	// Outliers get small groups of their own, or they would loosen the bound of many.
	most := (n + boundGroups - 1) / boundGroups
	for start := 0; start < n; {
		size := min(most, start/2+1, (n-start+2)/3)
		s.groups, start = append(s.groups, s.sorted.slice(start, start+size)), start+size
	}
}

// add adds some rows' terms to a sum: from a polynomial where one is exact to rounding, or else by halves, or else one by one.
func (s *dataSum) add(sum *numeric.Sum, term *formula.Program, r *rows) {
	if r.nodes != nil && s.addInterpolated(sum, term, r) {
		return
	}
	if halves := r.halved(); halves != nil {
		s.add(sum, term, halves[0])
		s.add(sum, term, halves[1])
		return
	}
	terms := s.terms[:r.count()]
	copy(s.inputs[len(s.parameters):], r.columns)
	term.Block(terms, s.inputs...)
	for _, v := range terms {
		sum.Add(v)
	}
}

func (s *dataSum) addInterpolated(sum *numeric.Sum, term *formula.Program, r *rows) bool {
	copy(s.box[len(s.parameters):], r.ranges)
	if term.Range(s.box...).Flags != 0 {
		return false
	}
	for i, column := range r.columns {
		s.inputs[len(s.parameters)+i] = column[:1]
	}
	s.inputs[len(s.parameters)+r.varying] = r.nodes[:]
	values := (*[numeric.Points]float64)(s.terms)
	term.Block(values[:], s.inputs...)
	term.Meter().Spend(effort.Fit)
	fit := numeric.FitShifted(values, r.shifts)
	if size := max(slices.Max(values[:]), -slices.Min(values[:]), wide.Tiny); !(fit.Error() <= sumAccuracy*size && wide.Finite(size)) {
		return false
	}
	for k, moment := range r.chebyshevMoments() {
		sum.Add(fit[k] * moment)
	}
	return true
}

func (s *dataSum) over(body *formula.Expr, pieces func(args []*formula.Expr) *formula.Switch) *formula.Custom {
	program := formula.Compile(body, slices.Concat(s.parameters, s.names)...)
	partials := make([]*formula.Custom, len(s.parameters))
	var bounds func([]interval.Range) interval.Range
	if s.bounded && !body.HasNoBounds() {
		bounds = func(args []interval.Range) interval.Range { return s.bounds(program, args) }
	}
	return &formula.Custom{
		Name: "sum", Owner: summand{s, body}, Accuracy: sumAccuracy, Costly: true, Bounds: bounds, Pieces: pieces,
		Partial: func(i int, args []*formula.Expr) *formula.Expr {
			if partials[i] == nil {
				partials[i] = s.over(formula.Simplify(formula.Derivative(body, s.parameters[i])), nil)
			}
			return partials[i].Of(args...)
		},
		Value: func(args []wide.Float) (wide.Float, error) {
			var sum numeric.Sum
			s.prepare()
			for i, arg := range args {
				s.inputs[i][0], s.box[i] = arg.Float(), interval.Point(arg)
			}
			s.add(&sum, program, s.sorted)
			if math.IsNaN(sum.Total()) {
				return wide.NaN, cmp.Or(program.Err(), errSumUndefined)
			}
			return wide.Of(sum.Total()), nil
		},
	}
}

// bounds adds up, for each group, its size times the bounds of a term over the group's range.
func (s *dataSum) bounds(program *formula.Program, args []interval.Range) (sum interval.Range) {
	s.prepare()
	inputs := slices.Clone(args)
	for _, group := range s.groups {
		term, count := program.Range(append(inputs[:len(args)], group.ranges...)...), float64(group.count())
		if term.IsEmpty() {
			return term
		}
		if count > 1 && !term.Is(interval.NoBounds) {
			// The flag may come of the group's width alone, and one term's narrow feature is small in a sum of many.
			term.Flags &^= interval.NarrowFeature
		}
		sum = sum.Add(term.Mul(interval.Of(count, count)))
	}
	return sum
}
