package stable

import (
	"slices"

	"pushforward/lab/formula"
)

// WithComplements rewrites each operation that depends on how near tanh, erf, logistic or a cdf is to its
// limit, in terms of the complementary function. The result is
// defined exactly where e is: 1 - tanh(x) becomes 2·logistic(-2x), which is never 0.
func WithComplements(e *formula.Expr) *formula.Expr {
	if !e.Contains(saturates) {
		return e
	}
	return formula.Rewrite(e, func(e *formula.Expr, again formula.Rewriter) *formula.Expr {
		if e.Op() == nil || e.IsNumber() {
			return e
		}
		e = e.MapArgs(again)
		a, b := e.Args()[0], e.Args()[len(e.Args())-1]
		switch e.Op() {
		case formula.OpAdd, formula.OpSub:
			if gap := distanceToLimit(e.Op(), a, b); gap != nil {
				return gap
			}
			if gap := differenceOfTails(a, b); gap != nil && e.Op() == formula.OpSub {
				return gap
			}
		case formula.OpLog1p, formula.OpLogAbs1p:
			if gap := distanceToLimit(formula.OpAdd, one, a); gap != nil {
				return formula.OpLogAbs.Apply(gap)
			}
		case formula.OpAsin, formula.OpAcos, formula.OpAtanh, formula.OpLogit:
			if saturates(a) {
				return again(e.Rules().Define(e.Args()))
			}
		}
		if _, operator, _ := formula.Comparison(e); operator != "" {
			if gap := distanceToLimit(formula.OpSub, a, b); gap != nil {
				return e.Op().Apply(gap, zero)
			}
		}
		return e
	})
}

func saturates(e *formula.Expr) bool { return e.Rules().Saturates }

// distanceToLimit is a + b or a - b without the cancelling, where one is ±1 and the other may be at its limit. Otherwise it is nil.
func distanceToLimit(o *formula.Op, a, b *formula.Expr) *formula.Expr {
	signs := [2]float64{1, 1}
	if o == formula.OpSub {
		signs[1] = -1
	}
	if b.IsConst() {
		a, b, signs = b, a, [2]float64{signs[1], signs[0]}
	}
	if b.Op() == formula.OpNeg {
		b, signs[1] = b.Args()[0], -signs[1]
	}
	if !a.Is(1) && !a.Is(-1) {
		return nil
	}
	unit := signs[0] * a.Number().Float()
	switch {
	case saturates(b) && unit != signs[1]:
		return scale(unit, b.Rules().Complement(b.Args()))
	case saturates(b) && b.Rules().Supplement != nil:
		return scale(unit, b.Rules().Supplement(b.Args()))
	case b.Op() == formula.OpPow && b.Args()[1].Is(2) && saturates(b.Args()[0]) && unit != signs[1]:
		root := b.Args()[0]
		return scale(unit, formula.Mul(WithComplements(formula.Sub(one, root)), WithComplements(formula.Add(one, root))))
	}
	return nil
}

// withLog1p keeps the digits of ln(1 + u) and of exp(u) - 1 for a small u, and of the logarithm of a logistic.
func withLog1p(e *formula.Expr) *formula.Expr {
	return formula.Rewrite(e, func(e *formula.Expr, again formula.Rewriter) *formula.Expr {
		switch {
		case e.Op() == formula.OpLog && e.Args()[0].Op() == formula.OpAdd:
			if i := slices.IndexFunc(e.Args()[0].Args(), func(term *formula.Expr) bool { return term.Is(1) }); i >= 0 {
				return formula.Log1p(again(e.Args()[0].Args()[1-i]))
			}
		case e.Op() == formula.OpAbs && formula.IsPositive(e.Args()[0]):
			return again(e.Args()[0])
		case e.Op() == formula.OpLog && again(e.Args()[0]).Op() == formula.OpLogistic:
			p := again(e.Args()[0])
			return formula.OpLogRatio.Node(formula.Neg(p.Rules().Complement(p.Args())), p)
		case e.Op() == formula.OpSub && e.Args()[0].Op() == formula.OpExp && e.Args()[1].Is(1):
			return formula.Expm1(again(e.Args()[0].Args()[0]))
		case e.Op() == formula.OpSub && e.Args()[0].Is(1) && e.Args()[1].Op() == formula.OpExp:
			return formula.Neg(formula.Expm1(again(e.Args()[1].Args()[0])))
		}
		return nil
	})
}

// WithFiniteLogs rewrites ln(e^u), and ln(p) and ln(1 - p) for a logistic p in any usual spelling, so that they are finite wherever u is.
func WithFiniteLogs(e *formula.Expr) *formula.Expr {
	return e.Replace(func(part *formula.Expr) *formula.Expr {
		var odds *formula.Expr
		switch op, args := part.Op(), part.Args(); {
		case op == formula.OpLog && args[0].Op() == formula.OpExp:
			return args[0].Args()[0]
		case op == formula.OpLog:
			odds = logOdds(args[0])
		case op == formula.OpLog1p && args[0].Op() == formula.OpNeg:
			odds = logOdds(formula.Sub(one, args[0].Args()[0]))
		}
		if odds == nil {
			return nil
		}
		return formula.OpLogLogistic.Apply(odds)
	})
}

// logOdds is u where p is logistic(u), 1/(1 + e^-u), e^u/(1 + e^u) or 1 less one of those. Otherwise it is nil.
func logOdds(p *formula.Expr) *formula.Expr {
	switch op, args := p.Op(), p.Args(); {
	case op == formula.OpLogistic:
		return args[0]
	case op == formula.OpSub && args[0].Is(1):
		if odds := logOdds(args[1]); odds != nil {
			return formula.Neg(odds)
		}
	case op == formula.OpDiv && args[1].Op() == formula.OpAdd:
		unit, power := args[1].Args()[0], args[1].Args()[1]
		if power.Is(1) {
			unit, power = power, unit
		}
		switch {
		case !unit.Is(1) || power.Op() != formula.OpExp:
		case args[0].Is(1):
			return formula.Neg(power.Args()[0])
		case args[0].Key() == power.Key():
			return power.Args()[0]
		}
	}
	return nil
}

// Complement returns 1 - p for a probability, with its own digits wherever a case of p has them.
func Complement(p *formula.Expr) *formula.Expr {
	if p.Op() == formula.OpIf {
		return formula.If(p.Args()[0], Complement(p.Args()[1]), Complement(p.Args()[2]))
	}
	if p.Op() == formula.OpTail {
		return p.Rules().Complement(p.Args())
	}
	return WithComplements(formula.Sub(one, p))
}

// differenceOfTails is a - b for two probabilities, from whichever side of them is the smaller. It is nil for anything else.
func differenceOfTails(a, b *formula.Expr) *formula.Expr {
	isTail := func(e *formula.Expr) bool { return e.Op() == formula.OpTail || saturates(e) && e.Rules().Opaque }
	if !isTail(a) || !isTail(b) {
		return nil
	}
	// plain has the value of e but is no tail, so that a second pass leaves it alone.
	plain := func(e *formula.Expr) *formula.Expr {
		if e.Op() == formula.OpTail {
			return e.Args()[0]
		}
		return formula.Mul(half, formula.Add(e, e))
	}
	return formula.OpEither.Node(scale(2, b), formula.Sub(plain(a), plain(b)), formula.Sub(plain(b.Rules().Complement(b.Args())), plain(a.Rules().Complement(a.Args()))))
}

// CompileForDraws compiles a formula of draws, with the rewrites that cost nothing per draw.
func CompileForDraws(e *formula.Expr, variables ...*formula.Expr) *formula.Program {
	return formula.CompileSnapping(WithComplements(withLog1p(e)), variables...)
}
