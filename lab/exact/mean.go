package exact

import (
	"errors"
	"fmt"

	"pushforward/lab/calculus"
	"pushforward/lab/model"
	"pushforward/lab/wide"
)

// truncationError is the fraction of an answer that a tail which is cut off may account for: a tenth of the contract's 1e-6.
const truncationError = 1e-7

// ErrNoMean is the error for a mean that is ∞ - ∞.
var ErrNoMean = errors.New("the mean is undefined: both tails diverge" + waysOn)

// Mean returns the expected value of X.
func Mean(X *Expr) (Result, error) {
	if len(model.Statistics(X)) > 1 || model.HasIID(Resolved(X)) {
		if sum, ok := meanByTerms(X); ok {
			return sum, nil
		}
	}
	return meanOfWhole(X)
}

func meanOfWhole(X *Expr) (Result, error) {
	X = Resolved(X)
	undefined, err := undefinedPartOf(X)
	if err != nil {
		return Result{}, err
	}
	origin, rest, errorBound, err := meanFromOrigin(X)
	if err != nil {
		return Result{}, err
	}
	return newResult(add(origin, rest), errorBound, *undefined), nil
}

// meanFromOrigin returns the mean as an origin and what is left, which keeps the digits of a narrow peak far from 0.
func meanFromOrigin(X *Expr) (origin, rest *Expr, errorBound float64, err error) {
	if origin = originOf(X); origin == nil {
		origin = zero
	}
	b, err := expectation(sub(X, origin))
	if IsBeyondReach(err) {
		if stairs, ok := meanOfStairs(X); ok {
			origin, b, err = zero, stairs, nil
		}
	}
	if err != nil {
		return nil, nil, 0, err
	}
	if rest, err = b.Net(); err != nil {
		return nil, nil, 0, ErrNoMean
	}
	return origin, rest, b.Error, nil
}

// integrate finds the mean of X as a whole, by its components.
func integrate(X *Expr) (calculus.SignedIntegral, error) {
	sp := &splitter{sum: &calculus.SignedIntegral{}, forMean: true}
	err := sp.componentsOf(X, sp.integrate)
	total := *sp.sum
	total.Error = max(total.Error, sp.accuracy-quadratureError)
	if err == nil && sp.cutTail > 0 && !total.Positive.Sub(total.Negative).IsNaN() {
		err = checkCutTails(X, sizeOf(total), sp.cutTail, sp.pastLattices)
	}
	return total, err
}

// integrate adds a component to the sum.
func (sp *splitter) integrate(s component) error {
	for _, a := range s.atoms {
		// The caller has seen to it that the atoms with no value are negligible.
		if a.err == nil && a.value.IsFinite() {
			sp.add(signed(a.value.Mul(a.mass)))
		}
	}
	if sp.truncated && s.atoms == nil {
		sp.pastLattices = sp.pastLattices.Add(s.pastLattices())
	}
	return s.dispatch(func(l *component1D) error {
		b, err := l.integral()
		sp.add(b)
		return err
	}, func(sf *component2D) error {
		b, err := sf.integral()
		sp.add(product(b, signed(sf.weight)))
		return err
	})
}

// checkCutTails refuses a mean that owes something to the tails that a table leaves out. A sketch sees into a long
// tail, but lacks the ends of a sum, and so a pole there.
func checkCutTails(X *Expr, size wide.Float, cut float64, pastLattices wide.Float) error {
	sketched, err := sketch(X)
	if err == nil {
		err = checkNoPole(sketched)
	}
	if err == nil && size.Times(truncationError).Less(wide.Max(pastLattices, tailContribution(sketched, cut))) {
		err = fmt.Errorf("the mean %w: it turns on far tails", calculus.ErrUnresolved)
	}
	return err
}

func signed(v wide.Float) calculus.SignedIntegral {
	return calculus.SignedIntegral{Positive: wide.Max(v, wide.Zero), Negative: wide.Max(v.Neg(), wide.Zero)}
}

func sizeOf(b calculus.SignedIntegral) wide.Float { return b.Positive.Add(b.Negative) }

// plus adds two integrals. Each one's error counts by its part of their size.
func plus(a, b calculus.SignedIntegral) calculus.SignedIntegral {
	sum := calculus.SignedIntegral{Positive: a.Positive.Add(b.Positive), Negative: a.Negative.Add(b.Negative), Error: max(a.Error, b.Error)}
	if weighted := sizeOf(a).Times(a.Error).Add(sizeOf(b).Times(b.Error)).Div(sizeOf(sum)).Float(); weighted < sum.Error {
		sum.Error = weighted
	}
	return sum
}

func product(a, b calculus.SignedIntegral) calculus.SignedIntegral {
	times := func(x, y wide.Float) wide.Float {
		if x.IsZero() || y.IsZero() {
			return wide.Zero
		}
		return x.Mul(y)
	}
	return calculus.SignedIntegral{
		Positive: times(a.Positive, b.Positive).Add(times(a.Negative, b.Negative)),
		Negative: times(a.Positive, b.Negative).Add(times(a.Negative, b.Positive)),
		Error:    a.Error + b.Error,
	}
}
