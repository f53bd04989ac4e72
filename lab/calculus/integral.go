package calculus

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

// A SignedIntegral is the integrals of a function's positive part and of its negative part. Neither is negative.
type SignedIntegral struct {
	Positive, Negative wide.Float
	// Error is the estimated error, relative to their sum.
	Error float64
}

// ErrDivergesBothWays is the error for an integral that is ∞ - ∞.
var ErrDivergesBothWays = errors.New("it diverges both upward and downward")

// Net returns Positive - Negative, with the relative error that is left after they cancel.
func (b SignedIntegral) Net() (*formula.Expr, error) {
	net := b.Positive.Sub(b.Negative)
	absError := b.Positive.Add(b.Negative).Times(max(b.Error/errorOverestimate, minNetError))
	switch {
	case net.IsNaN():
		return nil, ErrDivergesBothWays
	case net.IsInf():
		return formula.Const(net.Float()), nil
	case !absError.Times(errorOverestimate).Less(net.Abs()):
		return formula.Const(0), nil
	}
	return formula.Computed(net, min(absError.Div(net.Abs()).Float(), maxClaimedError)), nil
}

// Signed is the integrand f·e^log, for an f of either sign.
type Signed [2]*Integrand

// Signed prepares f·e^log for integration.
func (s *Scope) Signed(f, log *formula.Expr) (parts Signed) {
	zero := formula.Const(0)
	for i, holds := range []*formula.Expr{formula.Less(zero, f), formula.Less(f, zero)} {
		parts[i] = s.Integrand(formula.If(holds, formula.Add(formula.LogAbs(f), log), formula.Const(math.Inf(-1))))
	}
	return parts
}

// Over integrates both parts from lo to hi.
func (s Signed) Over(lo, hi float64) (SignedIntegral, error) {
	var totals, absErrors [2]wide.Float
	var errs [2]error
	for i, part := range s {
		table, err := part.Over(lo, hi)
		if table == nil {
			return SignedIntegral{}, err
		}
		totals[i], absErrors[i], errs[i] = table.Total, table.AbsError, err
	}
	b := SignedIntegral{Positive: totals[0], Negative: totals[1]}
	if size := totals[0].Add(totals[1]); size.IsFinite() && !absErrors[0].Add(absErrors[1]).IsZero() {
		b.Error = absErrors[0].Add(absErrors[1]).Div(size).Float()
	} else if size.IsInf() && errors.Join(errs[:]...) != nil {
		b.Error = math.Inf(1)
	}
	// A part that is lost in rounding does no harm beside a larger one.
	if b.Error <= totalErrorFactor*s[0].Tolerance {
		return b, nil
	}
	if absErrors[0].Less(absErrors[1]) {
		errs[0], errs[1] = errs[1], errs[0]
	}
	return b, cmp.Or(errs[0], errs[1], fmt.Errorf("the integral %w", ErrUnresolved))
}

// Integral returns the integral of f, a formula of x, from a to b.
func Integral(f, x, a, b *formula.Expr) (*formula.Expr, error) {
	family := &family{f: f, x: x, parameters: formula.FreeVars([]*formula.Expr{x}, f)}
	return deferOverRange("the integral", f, x, a, b, func(bind binder, lo, hi float64) (*formula.Expr, error) {
		if net := family.integral(bind, lo, hi); net != nil {
			return net, nil
		}
		f := bind(f)
		if lo > hi {
			f, lo, hi = formula.Neg(f), hi, lo
		}
		if err := checkDefined(f, x, lo, hi); err != nil {
			return nil, err
		}
		scope := NewScope(x)
		if f.HasNoBounds() {
			scope.Hints = FindHints(formula.LogAbs(f), x, lo, hi)
		}
		parts, err := scope.Signed(f, formula.Const(0)).Over(lo, hi)
		if formula.Repeats(f, x) && math.IsInf(hi-lo, 0) && (err != nil || parts.Positive.IsInf() && parts.Negative.IsInf()) {
			if total, absError := scope.alternating(f, lo, hi); absError < oscillatoryTolerance*math.Abs(total) {
				return formula.Computed(wide.Of(total), absError/math.Abs(total)), nil
			}
		}
		if err != nil {
			return nil, err
		}
		net, err := parts.Net()
		if err != nil {
			return nil, fmt.Errorf("the integral is undefined: %w", err)
		}
		if f.HasNoBounds() {
			return formula.Unverified(net), nil
		}
		return net, nil
	})
}

// A family is an integrand with parameters. An integral that stands inside another, or inside a search, is asked
// for hundreds of their values, so its formula is analysed once for them all.
type family struct {
	f, x       *formula.Expr
	parameters []*formula.Expr
	scope      *Scope
	cases      *Piecewise
	parts      Signed
}

// integral is nil unless the integral is a plain one. Any other needs the rewrites that numbers allow, or a message.
func (p *family) integral(bind binder, lo, hi float64) *formula.Expr {
	if len(p.parameters) == 0 || !(lo < hi) || p.f.HasNoBounds() || formula.Repeats(p.f, p.x) {
		return nil
	}
	values := make([]float64, len(p.parameters))
	for i, parameter := range p.parameters {
		value := bind(parameter).Number()
		if values[i] = value.Float(); !value.Fits() || !value.IsFinite() {
			return nil
		}
	}
	if p.scope == nil {
		scope := NewScope(p.x, p.parameters...)
		p.cases, p.parts = scope.Piecewise(p.f), scope.Signed(p.f, formula.Const(0))
		p.parts[0].MaxCells, p.parts[1].MaxCells, p.scope = strictBoundCells, strictBoundCells, scope
	}
	p.scope.Set(values...)
	pieces, err := p.cases.CutFew(lo, hi)
	if err != nil || slices.ContainsFunc(pieces, func(piece Piece) bool { return piece.F == nil }) {
		return nil
	}
	parts, err := p.parts.Over(lo, hi)
	if size := parts.Positive.Add(parts.Negative); err != nil || !size.IsFinite() || size.IsZero() || parts.Error > plainError {
		return nil
	}
	net, _ := parts.Net() // both parts are finite
	return net
}

// checkDefined finds where f has no value, which its simplified forms may hide.
func checkDefined(f, x *formula.Expr, lo, hi float64) error {
	for _, piece := range NewScope(x).Piecewise(f).CutOrSample(lo, hi) {
		if piece.F == nil && lo < hi {
			return undefinedOn(piece)
		}
	}
	return nil
}

// overRange asks a question about f from a to b, now or once its other variables have values.
func overRange(name string, f, x, a, b *formula.Expr, ask func(f *formula.Expr, lo, hi float64) (*formula.Expr, error)) (*formula.Expr, error) {
	return deferOverRange(name, f, x, a, b, func(bind binder, lo, hi float64) (*formula.Expr, error) { return ask(bind(f), lo, hi) })
}

// A binder puts numbers in place of the free variables of a formula.
type binder = func(*formula.Expr) *formula.Expr

func deferOverRange(name string, f, x, a, b *formula.Expr, ask func(bind binder, lo, hi float64) (*formula.Expr, error)) (*formula.Expr, error) {
	for _, e := range []*formula.Expr{f, a, b} {
		if formula.IsList(e) {
			return nil, fmt.Errorf("%s needs a function that gives one number, and two numbers as ends, but got a list", name)
		}
	}
	free := formula.FreeVars([]*formula.Expr{x}, f, a, b)
	return formula.Defer(name, f.On(x.Meter()), free, func(bind binder) (*formula.Expr, error) {
		lo, err := formula.Float(bind(a))
		if err != nil {
			return nil, err
		}
		hi, err := formula.Float(bind(b))
		if err != nil {
			return nil, err
		}
		return ask(bind, lo, hi)
	})
}
