package model

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pushforward/lab/formula"
	"pushforward/lab/sample"
)

// A Family is a named kind of distribution. The tables are in families.go and families_discrete.go.
type Family struct {
	Name   string
	Params []string
	// Count tells apart the two families of one name, where books differ on what is counted. It is empty for the rest.
	Count Count
	// Example has typical arguments, as they are typed.
	Example string
	Doc     string

	// rules has what each parameter must be, in order.
	rules []rule
	// log is the normalized log density or log mass, inside the support.
	log     func(x *Expr, p []*Expr) *Expr
	support func(p []*Expr) (lo, hi *Expr)
	// tails are the probabilities of being at most x and of being above it, inside the support. It is nil where they are only sums.
	tails func(x *Expr, p []*Expr) (below, above *Expr)
	// hasExactTails is set for a discrete family whose tails are elementary, and so keep their digits for any parameters.
	hasExactTails bool
	// moments is set for a discrete family that everyday parameters spread over too many values to sum.
	moments func(p []*Expr) (mean, variance *Expr)
	// quantile is set for a continuous family that gonum has.
	quantile func(p []float64) func(float64) float64
	// standard is set where the family is a shifted and scaled normal or uniform.
	standard func(p []*Expr) *Standard
	// information is the Fisher information along a direction d in the parameters. It is nil, or gives nil, where that has no closed form.
	information func(p, d []*Expr) *Expr
	// A family on the whole numbers has ladder. Any other has draw, as does a count that may have too many values for a table.
	draw   func(p []float64) sample.Generator
	ladder func(p []float64) Ladder
}

// A Count is what a wait for successes counts.
type Count string

// The counts. Trials include the successes.
const (
	Trials   Count = "trials"
	Failures Count = "failures"
)

// A rule is a condition on parameter i, and the words for it.
type rule struct {
	must    string
	holds   func(p []*Expr, i int) *Expr
	isWhole bool
}

var (
	zero, one         = formula.Const(0), formula.Const(1)
	infinity, nowhere = formula.Const(math.Inf(1)), formula.Const(math.Inf(-1))

	anyNumber   = rule{must: "a finite number", holds: func([]*Expr, int) *Expr { return one }}
	positive    = rule{must: "positive", holds: func(p []*Expr, i int) *Expr { return formula.Less(zero, p[i]) }}
	notNegative = rule{must: "positive or zero", holds: func(p []*Expr, i int) *Expr { return formula.LessEq(zero, p[i]) }}
	aboveFirst  = rule{must: "greater than a", holds: func(p []*Expr, i int) *Expr { return formula.Less(p[0], p[i]) }}
	probability = rule{must: "a probability, between 0 and 1", holds: func(p []*Expr, i int) *Expr { return Within(p[i], zero, one) }}
	possible    = rule{must: "a probability above 0 and at most 1", holds: func(p []*Expr, i int) *Expr {
		return formula.And(formula.Less(zero, p[i]), formula.LessEq(p[i], one))
	}}
	// Ends in the wrong order are left to their own rule.
	betweenEnds = rule{must: "between a and b", holds: func(p []*Expr, i int) *Expr {
		return formula.Or(formula.LessEq(p[2], p[0]), Within(p[i], p[0], p[2]))
	}}

	whole          = wholeAnd("a whole number", anyNumber.holds)
	count          = wholeAnd("a whole number, positive or zero", notNegative.holds)
	positiveCount  = wholeAnd("a positive whole number", positive.holds)
	wholeFromFirst = wholeAnd("a whole number, at least a", func(p []*Expr, i int) *Expr { return formula.LessEq(p[0], p[i]) })
	partOfFirst    = wholeAnd("a whole number from 0 to the population", func(p []*Expr, i int) *Expr { return Within(p[i], zero, p[0]) })
)

// wholeAnd is the rule that a parameter is a whole number and meets a condition. A free parameter need not be whole, so that a likelihood is a curve.
func wholeAnd(must string, holds func(p []*Expr, i int) *Expr) rule {
	return rule{must: must, isWhole: true, holds: func(p []*Expr, i int) *Expr {
		if !formula.IsClosed(p[i]) {
			return holds(p, i)
		}
		return formula.And(holds(p, i), formula.Equal(p[i], formula.Floor(p[i])))
	}}
}

// Within is lo ≤ x ≤ hi, with no test against an infinite end.
func Within(x, lo, hi *Expr) *Expr {
	above, below := formula.LessEq(lo, x), formula.LessEq(x, hi)
	if lo.Key() == nowhere.Key() {
		above = one
	}
	if hi.Key() == infinity.Key() {
		return above
	}
	return formula.And(above, below)
}

// Families lists the named distributions.
func Families() []Family { return families }

// New returns a new independent variable of the family. A list as a parameter is good only for a likelihood.
func (f Family) New(params ...*Expr) (*Expr, error) {
	var s slots
	params = slices.Clone(params)
	for i, param := range params {
		params[i] = s.whole(param)
	}
	spelled := make([]string, len(params))
	for i, param := range params {
		if err := f.check(params, i); err != nil {
			return nil, err
		}
		if v, isNumber := param.Constant(); isNumber {
			param = formula.Const(v)
		}
		spelled[i] = param.String()
	}
	if f.Count != "" {
		spelled = append(spelled, `count = "`+string(f.Count)+`"`)
	}
	return s.child(New(formula.MeterOf(params...), f.Name+"("+strings.Join(spelled, ", ")+")", &Member{Family: &f, Params: params}), nil)
}

// OpenWholes returns the parameters that must be whole numbers, but depend on a free variable in a way that need not be.
func (f *Family) OpenWholes(params []*Expr) (open []*Expr) {
	for i, r := range f.rules {
		if r.isWhole && len(Parameters(params[i])) > 0 && !isWhole(params[i]) {
			open = append(open, params[i])
		}
	}
	return open
}

func (f *Family) check(params []*Expr, i int) error {
	holds := f.rules[i].holds(params, i)
	if len(params[i].Vars()) > 0 || len(holds.Vars()) > 0 {
		return nil
	}
	values, err := formula.Values(params[i])
	if err != nil {
		return err
	}
	verdicts, err := formula.Values(holds)
	if err != nil {
		return err
	}
	if bad := slices.Index(verdicts, 0); bad >= 0 {
		return fmt.Errorf("%s, but it is %s", f.demand(i), formula.Const(values[min(bad, len(values)-1)]))
	}
	if slices.ContainsFunc(values, func(v float64) bool { return math.IsInf(v, 0) }) {
		return fmt.Errorf("the %s of %s must be finite", f.Params[i], f.Name)
	}
	return nil
}

func (f *Family) demand(i int) string {
	return fmt.Sprintf("the %s of %s must be %s", f.Params[i], f.Name, f.rules[i].must)
}

// whereValid is e where the parameters are allowed, and says what is wrong elsewhere.
func (f *Family) whereValid(params []*Expr, e *Expr) *Expr {
	for i, r := range f.rules {
		if holds := r.holds(params, i); len(holds.Vars()) > 0 && !formula.IsList(holds) {
			e = formula.If(holds, e, formula.UndefinedBecause(f.demand(i)))
		}
	}
	return e
}
