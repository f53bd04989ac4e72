// Package optimum finds the maximum of a formula of several variables over a box: by damped Newton steps from
// many starts, and for two variables with a proof by interval bounds.
package optimum

import (
	"errors"
	"fmt"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

// MaxUnknowns is the most variables that a search takes.
const MaxUnknowns = 10

// Place returns, as a list, where f has its extreme as each of xs goes from its lo to its hi.
func Place(e calculus.Extreme, f *formula.Expr, xs, lo, hi []*formula.Expr) (*formula.Expr, error) {
	ask := question(e, f, xs, lo, hi)
	places := make([]*formula.Expr, len(xs))
	for i := range places {
		var err error
		places[i], err = ask(func(p *Peak) (*formula.Expr, error) {
			if p.Ridge != nil {
				return nil, p.Ridge
			}
			return remarked(formula.Computed(wide.Of(p.At[i]), placeAccuracy), p.Edges, p.Rival, p.Doubt), nil
		})
		if err != nil {
			return nil, err
		}
	}
	return formula.ListOf(places...), nil
}

// Value returns the extreme itself, which a ridge has too.
func Value(e calculus.Extreme, f *formula.Expr, xs, lo, hi []*formula.Expr) (*formula.Expr, error) {
	return question(e, f, xs, lo, hi)(func(p *Peak) (*formula.Expr, error) {
		height := e.Upright(formula.Computed(wide.Of(p.Height), heightAccuracy))
		if p.Ridge != nil {
			return remarked(height, p.Doubt), nil
		}
		return remarked(height, p.Edges, p.Doubt), nil
	})
}

func remarked(e *formula.Expr, remarks ...string) *formula.Expr {
	for _, remark := range remarks {
		e = formula.Remarked(e, remark)
	}
	return e
}

type reading func(*Peak) (*formula.Expr, error)

// question returns a way to read off the peak, now or whenever its free variables have values. Its readings share one search.
func question(e calculus.Extreme, f *formula.Expr, xs, lo, hi []*formula.Expr) func(reading) (*formula.Expr, error) {
	f = f.On(xs[0].Meter())
	free := formula.FreeVars(xs, slices.Concat(lo, hi, []*formula.Expr{f})...)
	var peak *Peak
	var foundFor []uint64
	return func(read reading) (*formula.Expr, error) {
		return formula.Defer(e.Name(), f, free, func(bind func(*formula.Expr) *formula.Expr) (*formula.Expr, error) {
			var keys []uint64
			for _, v := range free {
				keys = append(keys, bind(v).Key())
			}
			if peak != nil && slices.Equal(keys, foundFor) {
				return read(peak)
			}
			ends := slices.Concat(lo, hi)
			for i, end := range ends {
				ends[i] = bind(end)
			}
			box, err := formula.Floats(ends...)
			if err != nil {
				return nil, err
			}
			problem, err := NewProblem(e, bind(f), xs, box[:len(xs)], box[len(xs):])
			if err != nil {
				return nil, err
			}
			found, err := problem.Global()
			if err != nil {
				return nil, err
			}
			peak, foundFor = found, keys
			return read(peak)
		})
	}
}

// A Problem is a function to maximize over a box. Where it is undefined, it counts as -inf.
type Problem struct {
	*objective
	extreme calculus.Extreme
	lo, hi  []float64
	// Start is tried first, if it is set.
	Start []float64
	// Likely may have some sorted values of each variable, such as a prior's quantiles, between which to start.
	Likely [][]float64
	// constants are those of the formula, once a guess has needed them.
	constants []float64
}

// NewProblem poses the search for an extreme of f, which has no other variables than xs. A minimum
// becomes the maximum of -f, and all heights are of that.
func NewProblem(e calculus.Extreme, f *formula.Expr, xs []*formula.Expr, lo, hi []float64) (*Problem, error) {
	if formula.IsList(f) {
		return nil, errors.New("the function must give one number, but gives a list")
	}
	for i, x := range xs {
		if !(lo[i] < hi[i]) {
			return nil, fmt.Errorf("the lower end for %s, %g, must be below its upper end, %g: the first list has all the lower ends", x.Name(), lo[i], hi[i])
		}
	}
	return &Problem{objective: newObjective(e.Upright(f), xs), extreme: e, lo: lo, hi: hi}, nil
}

// A Peak is the highest place that was found.
type Peak struct {
	At     []float64
	Height float64
	// Covariance is the inverse of minus the Hessian, by rows. It is nil unless the top is a paraboloid. A variable
	// that is on an edge is held there, and its row and column are 0.
	Covariance [][]float64
	// Condition is that of the scaled Hessian, by which its rounding is magnified in Covariance.
	Condition float64
	// OnEdge marks the variables that are at an end of their range.
	OnEdge []bool
	// Ridge is set where the place is one of a continuum.
	Ridge error
	// Edges, Rival and Doubt are remarks, or empty: on those variables, on another place that is as high, and on the lack of a proof.
	Edges, Rival, Doubt string
	// Agreed is set where a good share of the starts led to it.
	Agreed bool

	// noise is the difference in height that may be only rounding.
	noise float64
}

// Global is Search with more starts, and with a proof for two variables where concavity or bounds give one.
func (p *Problem) Global() (*Peak, error) { return p.search(true) }

// Search returns the best peak from many starts. It fails where the function has no maximum.
func (p *Problem) Search() (*Peak, error) { return p.search(false) }
