package optimum

import (
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/formula/reduce"
	"pushforward/lab/interval"
)

// isConcave reports whether the function is a sum of concave functions of linear formulas, as a generalized
// linear model's log likelihood is. Any local maximum is then the global one.
func (p *Problem) isConcave() bool {
	c := concavity{xs: p.xs, names: slices.Clip(p.xs)}
	for i := range p.xs {
		c.box = append(c.box, interval.Of(calculus.Inner(p.lo[i], p.hi[i])))
	}
	return c.bends(p.f, -1)
}

// A concavity has the ranges of the variables xs, and then of the columns of the sum that it is within.
type concavity struct {
	xs, names []*formula.Expr
	box       []interval.Range
}

func (c concavity) varies(e *formula.Expr) bool { return slices.ContainsFunc(c.xs, e.Has) }

func (c concavity) bound(e *formula.Expr) interval.Range {
	return formula.Compile(e, c.names...).Range(c.box...)
}

func (c concavity) isLinear(e *formula.Expr) bool {
	return !slices.ContainsFunc(c.xs, func(x *formula.Expr) bool {
		return e.Has(x) && (!formula.IsAffine(e, x) || c.varies(formula.Derivative(e, x)))
	})
}

// hasSign reports whether a range has no value of the other sign.
func hasSign(r interval.Range, sign int) bool {
	return !r.IsEmpty() && !r.Is(interval.Undefined|interval.NoBounds) && r.Lo.Sign()*sign >= 0 && r.Hi.Sign()*sign >= 0
}

// bends reports whether e is convex, for a sign of 1, or concave, for -1.
func (c concavity) bends(e *formula.Expr, sign int) bool {
	if term, names, columns := reduce.Summand(e); term != nil {
		c.names, c.box = slices.Concat(c.names, names), slices.Clip(c.box)
		for _, column := range columns {
			c.box = append(c.box, interval.Of(slices.Min(column), slices.Max(column)))
		}
		return c.bends(term, sign)
	}
	scaled := func(factor, e *formula.Expr) bool {
		r := c.bound(factor)
		return hasSign(r, 1) && c.bends(e, sign) || hasSign(r, -1) && c.bends(e, -sign)
	}
	switch op, args := e.Op(), e.Args(); {
	case op == formula.OpAdd:
		return c.bends(args[0], sign) && c.bends(args[1], sign)
	case op == formula.OpSub:
		return c.bends(args[0], sign) && c.bends(args[1], -sign)
	case op == formula.OpNeg:
		return c.bends(args[0], -sign)
	case op == formula.OpIf:
		return c.bound(args[0]).Sign() > 0 && c.bends(args[1], sign)
	case c.isLinear(e):
		return true
	case op == formula.OpMul && !c.varies(args[0]):
		return scaled(args[0], args[1])
	case (op == formula.OpMul || op == formula.OpDiv) && !c.varies(args[1]):
		return scaled(args[1], args[0])
	case !c.isLinear(args[0]) || slices.ContainsFunc(args[1:], c.varies) || e.IsSwitch():
		return false
	}
	u, along := formula.NewVar(e.Meter(), "u"), c.bound(e.Args()[0])
	f := e.Op().Node(append([]*formula.Expr{u}, e.Args()[1:]...)...)
	c.names, c.box = append(slices.Clip(c.names), u), append(slices.Clip(c.box), along)
	// A pole parts two pieces that each bend the right way.
	return formula.Compile(f, c.names...).IsRegular(c.box...) && c.bound(f).Flags&^interval.NarrowFeature == 0 &&
		hasSign(c.bound(formula.Derivative(formula.Derivative(f, u), u)), sign)
}
