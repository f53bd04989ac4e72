package dist

import (
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
)

// This file has the law of total mean, for formulas that hold a conditional mean with no closed form, whose every value is a question.

// A conditionalMean owns the operation E[of | known]. typed is known as the reader has it.
type conditionalMean struct{ of, known, typed *Expr }

// conditionalMeanIn returns the first part of X that is one, or nil.
func conditionalMeanIn(X *Expr) (*Expr, *conditionalMean) {
	for _, part := range formula.Parts(X) {
		if c, is := part.CustomOwner().(*conditionalMean); is && part.Args()[0].Key() == c.typed.Key() {
			return part, c
		}
	}
	return nil, nil
}

// decides reports whether e is a formula of the known variable alone.
func (c *conditionalMean) decides(e *Expr) bool {
	return !model.IsRandom(e.ReplacePart(c.typed, formula.NewVar(e.Meter(), "")))
}

// byTotalMean returns the mean of X by E[g(V)·E[Y | V] + Z] = E[g(V)·Y] + E[Z], which asks for no conditional mean at all. It is nil
// where X is not of that form, or a term has no finite mean, as the law then fails.
func (s Solver) byTotalMean(X *Expr) *Expr {
	part, c := conditionalMeanIn(X)
	if c == nil {
		return nil
	}
	mean := formula.NewVar(X.Meter(), "")
	rest := X.ReplacePart(part, mean)
	if !formula.IsAffine(rest, mean) {
		return nil
	}
	g, total := formula.Derivative(rest, mean), formula.Const(0)
	if !c.decides(g) {
		return nil
	}
	for _, term := range []*Expr{formula.Mul(g.ReplacePart(c.typed, c.known), c.of), rest.Substitute(mean, formula.Const(0))} {
		own, err := s.moment(term, 1)
		if err != nil || !formula.IsFinite(own) {
			return nil
		}
		total = formula.Add(total, own)
	}
	return total
}

// mixesWithKnown returns V where X holds a conditional mean given V among other variables, as the error Y - E[Y | V] does; or nil.
func mixesWithKnown(X *Expr) *Expr {
	if _, c := conditionalMeanIn(X); c != nil && !c.decides(X) {
		return c.typed
	}
	return nil
}

// givenKnown returns E[X | V] for such an X, which has its mean and takes one integral over V in place of two. That holds where X
// is never negative or has a finite mean square. Any other X is returned as it is.
func (s Solver) givenKnown(X *Expr) *Expr {
	known := mixesWithKnown(X)
	if known == nil {
		return X
	}
	anywhere := slices.Repeat([]numeric.Interval{{Lo: math.Inf(-1), Hi: math.Inf(1)}}, len(X.Vars()))
	if !(formula.Compile(X, X.Vars()...).Bounds(anywhere...).Lo >= 0) {
		if square, err := s.moment(formula.Square(X), 1); err != nil || !formula.IsFinite(square) {
			return X
		}
	}
	given, err := s.MeanGiven(X, known)
	if err != nil {
		return X
	}
	return given
}
