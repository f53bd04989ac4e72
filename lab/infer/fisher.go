package infer

import (
	"errors"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// Fisher returns the information about t in one draw of X, at a value of t that may be any formula.
func Fisher(X, t, at *formula.Expr) (*formula.Expr, error) {
	information, err := dist.Information(X, t)
	if information == nil && err == nil {
		parameters := formula.Union(dist.Parameters(X), []*formula.Expr{t})
		information, err = formula.Defer("fisher", parameters, func(put func(*formula.Expr) *formula.Expr) (*formula.Expr, error) {
			centre, err := formula.Float(put(t))
			if err != nil {
				return nil, err
			}
			return byDifferences(func(value float64) (*formula.Expr, error) {
				bound, err := dist.Bind(func(e *formula.Expr) *formula.Expr { return put(e.Substitute(t, formula.Const(value))) }, X)
				if err != nil {
					return nil, err
				}
				return bound[0], nil
			}, centre)
		})
	}
	if err != nil {
		return nil, err
	}
	return information.Substitute(t, at), nil
}

type family func(t float64) (*formula.Expr, error)

// byDifferences takes the mean square of the score, by differences of the log
// density. The step must be short beside the distance 1/√I over which the
// family changes, so it is shortened until it is.
func byDifferences(member family, t float64) (*formula.Expr, error) {
	step := 1e-3 * math.Abs(t)
	if t == 0 {
		step = 1e-3
	}
	for range 8 {
		information, err := meanSquareScore(member, t, step)
		if err != nil {
			return nil, err
		}
		if reach := step * math.Sqrt(information); reach > 3e-3 {
			step *= max(1e-3/reach, 1e-6)
			continue
		}
		// A kink that moves with t leaves an error in proportion to the step.
		half, err := meanSquareScore(member, t, step/2)
		if err == nil && math.Abs(half-information) > 1e-8*half {
			var quarter float64
			quarter, err = meanSquareScore(member, t, step/4)
			half = (8*quarter - 6*half + information) / 3
		}
		return formula.Computed(wide.Of(half), 1e-9), err
	}
	return nil, errors.New("the Fisher information could not be resolved: it may be infinite")
}

// The five-point difference.
var (
	offsets = [5]float64{0, -2, -1, 1, 2}
	weights = [5]float64{0, 1.0 / 12, -8.0 / 12, 8.0 / 12, -1.0 / 12}
)

func meanSquareScore(member family, t, step float64) (total float64, err error) {
	var variables [5]*formula.Expr
	var laws [5]dist.Law
	for k, offset := range offsets {
		if variables[k], err = member(t + offset*step); err != nil {
			return 0, err
		}
		if laws[k], err = dist.LawOf(variables[k]); err != nil {
			return 0, err
		}
	}
	if total, err = ofAtoms(laws); err != nil || len(laws[0].Pieces()) == 0 {
		return total / (step * step), err
	}
	continuous, err := ofDensity(variables, laws)
	return (total + continuous) / (step * step), err
}

func ofAtoms(laws [5]dist.Law) (total float64, err error) {
	var atoms [5][]dist.Atom
	for k, law := range laws {
		atoms[k] = law.Atoms()
	}
	for _, a := range atoms[0] {
		score := 0.0
		for k := 1; k < len(atoms) && a.Mass > 1e-18; k++ {
			i, found := slices.BinarySearchFunc(atoms[k], a.At, func(b dist.Atom, at float64) int {
				if numeric.Same(b.At, at) {
					return 0
				}
				return int(math.Copysign(1, b.At-at))
			})
			if !found {
				return 0, dist.ErrMovingSupport
			}
			score += weights[k] * math.Log(atoms[k][i].Mass)
		}
		total += a.Mass * score * score
	}
	return total, nil
}

func ofDensity(variables [5]*formula.Expr, laws [5]dist.Law) (float64, error) {
	y, score := formula.NewVar("y"), formula.Const(0)
	var density *formula.Expr
	for k, X := range variables {
		if support(laws[k]) != support(laws[0]) {
			return 0, dist.ErrMovingSupport
		}
		pdf, err := dist.PDF(X, y)
		if err != nil {
			return 0, err
		}
		if k == 0 {
			density = pdf
		} else {
			score = formula.Add(score, formula.Mul(formula.Const(weights[k]), formula.LogAbs(pdf)))
		}
	}
	lo, errLo := laws[0].Quantile(1e-13)
	hi, errHi := laws[0].Quantile(1 - 1e-13)
	if err := errors.Join(errLo, errHi); err != nil {
		return 0, err
	}
	// The score is a small difference of large logarithms, so it is read as a whole, not analysed.
	program := formula.Compile(score, y)
	squared := &formula.Custom{Name: "score", Accuracy: 1e-9, Value: func(y []wide.Float) (wide.Float, error) {
		score := program.Wide(y[0].Float())
		return score.Mul(score), nil
	}}
	scope := calculus.NewScope(y)
	for _, p := range []float64{1e-6, 0.01, 0.3, 0.7, 0.99, 1 - 1e-6} {
		hint, _ := laws[0].Quantile(p)
		scope.Hints = append(scope.Hints, hint)
	}
	integrand := scope.Integrand(formula.Add(formula.LogAbs(density), formula.LogOfPositive(squared.Of(y))))
	integrand.Tolerance = 1e-10
	table, err := integrand.Over(lo, hi)
	if err != nil {
		return 0, err
	}
	return table.Total.Float(), nil
}

func support(law dist.Law) numeric.Interval {
	pieces := law.Pieces()
	if len(pieces) == 0 {
		return numeric.Interval{}
	}
	return numeric.Interval{Lo: pieces[0].Lo, Hi: pieces[len(pieces)-1].Hi}
}
