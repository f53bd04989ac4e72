package dist

import (
	"errors"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

// Mean returns the expected value of X.
func Mean(X *Expr) (*Expr, error) { return askEach("mean", X, mean) }

var errNoMean = errors.New("the mean is undefined: both tails diverge")

func mean(X *Expr) (*Expr, error) {
	offset, rest, err := splitMean(X)
	if err != nil {
		return nil, err
	}
	return add(formula.Const(offset), rest), nil
}

// splitMean returns the mean as an offset and what is left, which one float may not hold together.
func splitMean(X *Expr) (offset float64, rest *Expr, err error) {
	if !IsRandom(X) {
		return 0, X, nil
	}
	balance, err := effort.Attempt(func() (b calculus.Balance, err error) {
		if err := checkDefined(X); err != nil {
			return b, err
		}
		if offset, b, err = expectation(X); needsEstimate(err) {
			if stairs, ok := meanOfStairs(X); ok {
				offset, b, err = 0, stairs, nil
			}
		}
		return b, err
	})
	if needsEstimate(err) {
		rest, err = estimateMean(X)
		return 0, rest, err
	} else if err != nil {
		return 0, nil, err
	}
	if rest, err = balance.Net(); err != nil {
		return 0, nil, errNoMean
	}
	return offset, rest, nil
}

// expectation returns the mean as an offset and what is left, which keeps the
// digits of a narrow peak far from 0.
func expectation(X *Expr) (offset float64, b calculus.Balance, err error) {
	if leaves := withPartners(X); len(leaves) > 1 || sourceOf(leaves[0]).copies > 0 {
		if b, ok, err := byIndependence(X); ok {
			return 0, b, err
		}
	} else if expanded, err := primitive(X); err == nil && len(withPartners(expanded)) == 1 {
		leaf := Sources(expanded)[0]
		if m, err := sourceOf(leaf).measure(); err == nil && m.origin != 0 {
			offset, _ = formula.Float(expanded.Substitute(leaf, formula.Const(m.origin)))
		}
	}
	if !wide.Finite(offset) {
		offset = 0
	}
	b, err = integrate(sub(X, formula.Const(offset)))
	return offset, b, err
}

func integrate(X *Expr) (total calculus.Balance, err error) {
	sp := &splitter{forMean: true}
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
