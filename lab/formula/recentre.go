package formula

import (
	"math"

	"pushforward/lab/wide"
)

// Recentre writes e near x = origin as value + change, where change is a formula
// of the distance t in the given direction, and x now stands for t. Floats are
// dense only near zero: this is how 1 - x keeps its digits as x nears 1. It is
// exact unless an operation that could not be shifted is needed for those digits.
//
// A rounded origin stands for a true zero or pole nearby, so that what cancels there is taken to be 0.
func Recentre(e, x *Expr, origin, direction float64, rounded bool) (value wide.Float, change *Expr, exact bool) {
	r := &recentring{exact: true, rounded: rounded, done: map[uint64]shifted{
		x.key: {value: wide.Of(origin), change: scale(direction, x)},
	}}
	s := r.shift(e)
	return s.value, Simplify(s.change), r.exact
}

type recentring struct {
	done           map[uint64]shifted
	exact, rounded bool
}

type shifted struct {
	value  wide.Float
	change *Expr
	// loose is set where the change need not tend to 0, and lossy where it lacks its relative digits.
	loose, lossy bool
}

func (s shifted) whole() *Expr { return Add(wideConst(s.value), s.change) }

func (r *recentring) shift(e *Expr) shifted {
	s, found := r.done[e.key]
	if !found {
		if s = r.derive(e); s.lossy && s.value.IsZero() {
			r.exact = false
		}
		r.done[e.key] = s
	}
	return s
}

func (r *recentring) derive(e *Expr) shifted {
	switch {
	case e.isNumber():
		return shifted{value: e.number(), change: zero}
	case e.op == nil:
		// A parameter may cancel against the origin, unseen.
		r.exact = false
		return shifted{change: e, loose: true}
	case e.op == opNeg:
		return r.shift(node(opMul, Const(-1), e.args[0]))
	case e.op == opAdd || e.op == opSub:
		a, b := r.shift(e.args[0]), r.shift(e.args[1])
		value := e.op.value([]wide.Float{a.value, b.value})
		if r.rounded && value.Abs().Less(a.value.Abs().Times(4*cancelled)) {
			value = wide.Zero
		}
		return shifted{value, apply(e.op, a.change, b.change), a.loose || b.loose, a.lossy || b.lossy}
	case e.op == opMul:
		return product(r.shift(e.args[0]), r.shift(e.args[1]))
	case e.op == opDiv:
		return product(r.shift(e.args[0]), power(r.shift(e.args[1]), -1))
	case e.op == opPow && e.args[1].isNumber():
		return power(r.shift(e.args[0]), e.args[1].number().Float())
	case e.op == opPow:
		return r.shift(Exp(Mul(e.args[1], Log(e.args[0]))))
	case e.op == opAbs:
		if a := r.shift(e.args[0]); !a.value.IsZero() && !a.loose {
			return product(shifted{value: wide.Of(float64(a.value.Sign())), change: zero}, a)
		}
	}
	return r.call(e)
}

func product(a, b shifted) shifted {
	if a.change.is(0) {
		return shifted{a.value.Mul(b.value), Mul(wideConst(a.value), b.change), b.loose, b.lossy}
	}
	if a.loose || b.loose {
		return shifted{change: Mul(a.whole(), b.whole()), loose: true}
	}
	change := Add(Mul(wideConst(a.value), b.change), Mul(a.change, b.whole()))
	value := a.value.Mul(b.value)
	return shifted{value: value, change: change, lossy: (a.lossy || b.lossy) && !value.IsZero()}
}

func power(a shifted, p float64) shifted {
	switch {
	case a.loose || a.value.IsZero():
		return shifted{change: raise(a.whole(), p), loose: a.loose || p < 0}
	case p == 2:
		return product(a, a)
	case p == 3:
		return product(a, product(a, a))
	}
	value := a.value.Pow(wide.Of(p))
	growth := expm1(scale(p, Log1p(Div(a.change, wideConst(a.value)))))
	return shifted{value: value, change: Mul(wideConst(value), growth), lossy: a.lossy}
}

func (r *recentring) call(e *Expr) shifted {
	values, wholes := make([]wide.Float, len(e.args)), make([]*Expr, len(e.args))
	loose, centred := false, true
	for i, arg := range e.args {
		a := r.shift(arg)
		values[i], wholes[i] = a.value, a.whole()
		loose, centred = loose || a.loose, centred && a.value.IsZero()
	}
	plain := apply(e.op, wholes...)
	blind := e.op.custom != nil && e.op.custom.Bounds == nil
	if blind && !centred {
		r.exact = false
	}
	if loose || blind {
		return shifted{change: plain, loose: true}
	}
	a, value := r.shift(e.args[0]), e.op.value(values)
	switch {
	case centred && (value.IsZero() || !value.IsFinite()):
		return shifted{change: plain, loose: !value.IsZero()}
	case e.op.shift != nil && value.IsFinite() && a.value.Fits():
		if (e.op == opSin || e.op == opCos) && math.Abs(value.Float()) < cancelled*math.Abs(a.value.Float()) {
			value = wide.Zero
		}
		return shifted{value: value, change: e.op.shift(a.value.Float(), a.change), lossy: a.lossy}
	case e.op.define != nil && !e.op.selects && len(e.args) == 1:
		if definition := e.op.define(e.args); definition != nil {
			return r.shift(definition)
		}
	}
	if !value.IsFinite() {
		r.exact = false
		return shifted{change: plain, loose: true}
	}
	return shifted{value: value, change: Sub(plain, wideConst(value)), lossy: true}
}
