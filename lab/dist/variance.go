package dist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/numeric"
)

// Var returns the variance of X.
func Var(X *Expr) (*Expr, error) { return askEach("var", X, variance) }

// SD returns the standard deviation of X.
func SD(X *Expr) (*Expr, error) {
	v, err := Var(X)
	if err != nil {
		return nil, err
	}
	return formula.Sqrt(v), nil
}

func variance(X *Expr) (*Expr, error) {
	if !IsRandom(X) {
		return zero, nil
	}
	if s := sourceOf(X); s != nil && s.copies > 0 {
		each, err := variance(s.of)
		if err != nil {
			return nil, err
		}
		return times(float64(s.copies), each), nil
	}
	if parts := additiveParts(X); parts == nil {
		X = cmp.Or(changeOf(X), X)
	}
	offset, centre, err := splitMean(X)
	if errors.Is(err, errNoMean) {
		return nil, fmt.Errorf("the variance is undefined, as %w", err)
	} else if err != nil {
		return nil, err
	}
	if m, _ := formula.Wide(centre); m.IsInf() {
		return infinity, nil
	}
	if parts := additiveParts(X); parts != nil {
		return sumOfVariances(parts)
	}
	if len(centre.Vars()) == 0 {
		return aboutCentre(sub(X, formula.Const(offset)), centre)
	}
	// The centre is an estimate, and the square of its error is the variance's.
	m, _ := formula.Float(centre)
	about, err := mean(square(sub(X, formula.Const(m))))
	if err != nil {
		return nil, err
	}
	return sub(about, square(sub(centre, formula.Const(m)))), nil
}

// aboutCentre is the mean square about a centre, which knows what the centre's rounding costs it.
func aboutCentre(X, centre *Expr) (*Expr, error) {
	v, err := mean(square(sub(X, centre)))
	if err != nil {
		return nil, err
	}
	size, _ := formula.Wide(v)
	middle, _ := formula.Wide(centre)
	if blur := middle.Abs().Times(4 * numeric.Epsilon).Div(size.Sqrt()).Float(); blur > 1e-7 && !size.IsZero() && len(v.Vars()) == 0 {
		if blur > 0.1 {
			return nil, errors.New("the variance could not be resolved: the variable varies by less than the rounding of its mean")
		}
		return formula.Computed(size, 2*blur), nil
	}
	return v, nil
}

// additiveParts returns the independent summands of X, or nil if it is all of one piece.
func additiveParts(X *Expr) []*Expr {
	if sourceOf(X) != nil {
		return nil
	}
	terms := slices.DeleteFunc(formula.Summands(X, false), func(e *Expr) bool { return !IsRandom(e) })
	parts := independentGroups(terms, formula.Add)
	if len(parts) == 1 && scaledSource(parts[0]) == nil {
		return nil
	}
	return append([]*Expr{}, parts...)
}

// scaledSource returns the source that e is a multiple of, if any.
func scaledSource(e *Expr) *Expr {
	if _, factors := formula.Factors(e); len(factors) == 1 && factors[0].Power == 1 && sourceOf(factors[0].Base) != nil {
		return factors[0].Base
	}
	return nil
}

func sumOfVariances(parts []*Expr) (*Expr, error) {
	total := zero
	for _, part := range parts {
		scale := one
		if leaf := scaledSource(part); leaf != nil {
			part, scale = leaf, part.Substitute(leaf, one)
		}
		v, err := variance(part)
		if err != nil {
			return nil, err
		}
		total = add(total, mul(square(scale), v))
	}
	return total, nil
}
