package dist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

// Mean returns the expected value of X.
func Mean(X *Expr) (*Expr, error) { return askEach("mean", X, mean) }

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

var errNoMean = errors.New("the mean is undefined: both tails diverge")

func mean(X *Expr) (*Expr, error) {
	if !IsRandom(X) {
		return X, nil
	}
	if err := checkDefined(X); err != nil {
		return nil, err
	}
	offset, balance, err := expectation(X)
	if needsEstimate(err) {
		var ok bool
		if balance, ok = meanOfStairs(X); !ok {
			return estimateMean(X)
		}
		offset = 0
	} else if err != nil {
		return nil, err
	}
	net, err := balance.Net()
	if err != nil {
		return nil, errNoMean
	}
	return add(formula.Const(offset), net), nil
}

// checkDefined finds the probability that X has no value, where it can.
func checkDefined(X *Expr) error {
	if formula.WhereDefined(X, zero) == zero {
		for _, leaf := range Sources(X) {
			if s := sourceOf(leaf); s.of != nil && s.condition == nil {
				if err := checkDefined(s.of); err != nil {
					return err
				}
			} else if s.formula != nil {
				if err := findUndefined(leaf); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return findUndefined(X)
}

func findUndefined(X *Expr) error {
	var undefined undefinedPart
	err := (&splitter{}).scenariosOf(X, func(s scenario) error {
		for _, a := range s.atoms {
			a.isDefined(&undefined)
		}
		return s.dispatch(func(l *line) error { return l.checkDefined(&undefined) }, func(sf *surface) error { return sf.checkDefined(&undefined) })
	})
	if errors.Is(err, ErrEstimateOnly) {
		return nil
	}
	return cmp.Or(err, undefined.orNil())
}

// expectation returns the mean as an offset and what is left, which keeps the
// digits of a narrow peak far from 0.
func expectation(X *Expr) (offset float64, b calculus.Balance, err error) {
	if leaves := withPartners(X); len(leaves) > 1 || sourceOf(leaves[0]).copies > 0 {
		if b, ok, err := byIndependence(X); ok {
			return 0, b, err
		}
	} else if s := sourceOf(leaves[0]); s.measure != nil {
		if m, err := s.measure(); err == nil && m.origin != 0 {
			offset, _ = formula.Float(X.Substitute(leaves[0], formula.Const(m.origin)))
		}
	}
	if offset-offset != 0 {
		offset = 0
	}
	b, err = integrate(sub(X, formula.Const(offset)))
	return offset, b, err
}

func integrate(X *Expr) (total calculus.Balance, err error) {
	sp := &splitter{}
	var rarest valued
	err = sp.scenariosOf(X, func(s scenario) error {
		for _, a := range s.atoms {
			if a.err != nil {
				return a.err
			}
			if total = plus(total, balanceOf(a.value.Mul(a.mass))); rarest.mass.IsZero() || a.mass.Less(rarest.mass) {
				rarest = a
			}
		}
		return s.dispatch(func(l *line) error {
			b, err := l.integral()
			total = plus(total, b)
			return err
		}, func(sf *surface) error {
			b, err := sf.Integral(sf.f)
			total = plus(total, product(b, balanceOf(sf.weight)))
			return err
		})
	})
	if size := total.Gain.Add(total.Loss); err == nil && !sp.unlisted.IsZero() && size.Times(1e-13).Less(rarest.value.Abs().Mul(rarest.mass)) && rarest.mass.Float() < 1e-20 {
		err = errors.New("the mean could not be resolved: the far tail of the count still matters, and it may be infinite")
	}
	total.Error = max(total.Error, sp.accuracy-exact)
	return total, err
}

func balanceOf(v wide.Float) calculus.Balance {
	return calculus.Balance{Gain: wide.Max(v, wide.Zero), Loss: wide.Max(v.Neg(), wide.Zero)}
}

func plus(a, b calculus.Balance) calculus.Balance {
	return calculus.Balance{Gain: a.Gain.Add(b.Gain), Loss: a.Loss.Add(b.Loss), Error: max(a.Error, b.Error)}
}

func product(a, b calculus.Balance) calculus.Balance {
	times := func(x, y wide.Float) wide.Float {
		if x.IsZero() || y.IsZero() {
			return wide.Zero
		}
		return x.Mul(y)
	}
	return calculus.Balance{
		Gain:  times(a.Gain, b.Gain).Add(times(a.Loss, b.Loss)),
		Loss:  times(a.Gain, b.Loss).Add(times(a.Loss, b.Gain)),
		Error: a.Error + b.Error,
	}
}

// powersOf writes e as a number times formulas.
func powersOf(e *Expr) (coefficient wide.Float, powers []*Expr) {
	coefficient, factors := formula.Factors(e)
	for _, f := range factors {
		powers = append(powers, formula.Pow(f.Base, formula.Const(f.Power)))
	}
	return coefficient, powers
}

// independentGroups gathers formulas that share a source, and combines each group.
func independentGroups(formulas []*Expr, combine func(a, b *Expr) *Expr) (groups []*Expr) {
	for _, e := range formulas {
		leaves := withPartners(e)
		groups = slices.DeleteFunc(groups, func(group *Expr) bool {
			shared := slices.ContainsFunc(leaves, group.Has)
			if shared {
				e = combine(group, e)
			}
			return shared
		})
		groups = append(groups, e)
	}
	return groups
}

// byIndependence uses that a mean passes through sums, and through products of
// independent factors. It is not ok where that does not simplify, or where terms diverge both ways.
func byIndependence(X *Expr) (total calculus.Balance, ok bool, err error) {
	terms := formula.Summands(X, true)
	for _, term := range terms {
		coefficient, powers := powersOf(term)
		b := balanceOf(coefficient)
		for _, group := range independentGroups(powers, mul) {
			if s := sourceOf(group); s != nil && s.copies > 0 {
				b, group = product(b, balanceOf(wide.Of(float64(s.copies)))), s.of
			} else if len(terms) > 1 && len(Sources(group)) > 1 && len(withPartners(X)) == 2 {
				return total, false, nil
			}
			factor, err := integrate(group)
			if err != nil {
				return total, len(terms) == 1, err
			}
			b = product(b, factor)
		}
		total = plus(total, b)
	}
	size, net := total.Gain.Add(total.Loss), total.Gain.Sub(total.Loss)
	entangled := len(independentGroups(terms, formula.Add)) < len(terms)
	return total, !entangled || !net.IsNaN() && !(len(withPartners(X)) == 2 && net.Sign() > 0 && net.Less(size.Times(1e-5))), nil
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
	centre, err := mean(X)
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
		return mean(square(sub(X, centre)))
	}
	// The centre is an estimate, and the square of its error is the variance's.
	m, _ := formula.Float(centre)
	about, err := mean(square(sub(X, formula.Const(m))))
	if err != nil {
		return nil, err
	}
	return sub(about, square(sub(centre, formula.Const(m)))), nil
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
