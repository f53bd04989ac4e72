package exact

import (
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A root is a value of one source that solves an equation, as a formula of the others.
type root struct {
	value *Expr
	// exists is a condition on the others. branch is one on the source too, which a root at the end of a branch meets on one side only.
	exists, branch *Expr
}

// An equation is solved for one source, over all its branches, by undoing one operation at a time.
type equation struct {
	unknown *Expr
	// alone is set where the equation has no other continuous source, so that a flat branch is a point mass.
	alone bool

	roots []root
	// idle are the conditions, each of some probability, under which the unknown drops out, as X does from K·X where K is 0.
	idle []*Expr
}

// solve adds the roots of e = r.value. It is false unless it has found them all.
func (q *equation) solve(e *Expr, r root) bool {
	if e == q.unknown {
		q.roots = append(q.roots, r)
		return true
	}
	if formula.IsAffine(e, q.unknown) {
		return q.solveProduct(q.unknown, formula.Derivative(e, q.unknown), r.with(sub(r.value, e.Substitute(q.unknown, zero)), one))
	}
	stand := formula.NewVar(e.Meter(), "x")
	for _, part := range formula.Parts(e) {
		if outer := formula.Extract(e, part, stand); part != e && outer != nil && len(outer.Vars()) == 1 {
			return q.solveByBranches(outer, stand, part, r)
		}
	}
	if args := e.Args(); len(args) == 2 && args[0].Has(q.unknown) != args[1].Has(q.unknown) {
		return q.undo(e, r)
	}
	// Like terms may gather, as in X/(X + Y), whose numerator is linear.
	numerator, _ := formula.Fraction(sub(e, r.value))
	return !formula.HasSwitches(e) && q.solveQuadratic(numerator, r)
}

// with returns the root with another value, which exists under a further condition.
func (r root) with(value, exists *Expr) root {
	return root{value, formula.And(r.exists, exists), r.branch}
}

// undo solves for the one argument of e that has the unknown.
func (q *equation) undo(e *Expr, r root) bool {
	y, inner, other := r.value, e.Args()[0], e.Args()[1]
	first := inner.Has(q.unknown)
	if !first {
		inner, other = other, inner
	}
	switch op := e.Op(); {
	case op == formula.OpAdd:
		return q.solve(inner, r.with(sub(y, other), one))
	case op == formula.OpSub && first:
		return q.solve(inner, r.with(add(y, other), one))
	case op == formula.OpSub:
		return q.solve(inner, r.with(sub(other, y), one))
	case op == formula.OpMul:
		return q.solveProduct(inner, other, r)
	case op == formula.OpDiv && first:
		return q.solve(inner, r.with(mul(y, other), one))
	case op == formula.OpDiv:
		return q.solveProduct(div(one, inner), other, r)
	case op == formula.OpPow && first && rangeOver(inner).Lo >= 0:
		return q.solveProduct(formula.Log(inner), other, r.with(formula.Log(y), formula.Less(zero, y)))
	case op == formula.OpPow && !first && rangeOver(other).Lo >= 0 && !mayHaveAtoms(other):
		return q.solveProduct(inner, formula.Log(other), r.with(formula.Log(y), formula.Less(zero, y)))
	}
	return false
}

// solveProduct solves e·factor = r.value.
func (q *equation) solveProduct(e, factor *Expr, r root) bool {
	factor = formula.Simplify(factor)
	if span := rangeOver(factor); span.Lo > 0 || span.Hi < 0 {
		return q.solve(e, r.with(div(r.value, factor), one))
	}
	if isZero(factor) || isZero(r.value) && slices.ContainsFunc(factor.Vars(), isDense) {
		return false // the zeros of the factor solve it too
	}
	if !mayHaveAtoms(factor) {
		return q.solve(e, r.with(div(r.value, factor), one))
	}
	q.idle = append(q.idle, formula.Equal(factor, zero))
	return q.solve(e, r.with(div(r.value, factor), formula.NotEqual(factor, zero)))
}

// solveQuadratic solves p = 0, for a polynomial of degree 1 or 2 in the unknown.
func (q *equation) solveQuadratic(p *Expr, r root) bool {
	x := q.unknown
	slope := formula.Simplify(formula.Derivative(p, x))
	a, b, c := formula.Simplify(halved(formula.Derivative(slope, x))), slope.Substitute(x, zero), p.Substitute(x, zero)
	switch span := rangeOver(a); {
	case a.Has(x):
		return false
	case isZero(a):
		return q.solveProduct(x, b, r.with(neg(c), one))
	case mayHaveAtoms(a) && span.Lo <= 0 && 0 <= span.Hi:
		return false
	}
	discriminant := formula.Simplify(sub(square(b), times(4, mul(a, c))))
	for _, sign := range []float64{-1, 1} {
		q.roots = append(q.roots, r.with(div(sub(times(sign, formula.Sqrt(discriminant)), b), times(2, a)), formula.Less(zero, discriminant)))
	}
	return true
}

// solveByBranches solves f(inner) = r.value, where f is a formula of x alone.
func (q *equation) solveByBranches(f, x, inner *Expr, r root) bool {
	span := rangeOver(inner)
	if formula.Repeats(f, x) && math.IsInf(span.Hi-span.Lo, 0) {
		span = bulkRangeOver(inner)
	}
	pieces, err := calculus.NewScope(x).Piecewise(f).Cut(span.Lo, span.Hi)
	if err != nil {
		return false
	}
	branches, err := calculus.BranchesOf(slices.DeleteFunc(pieces, func(p calculus.Piece) bool { return p.F == nil }))
	if err != nil {
		return false
	}
	y, isNumber := formula.Simplify(r.value).Constant()
	for _, b := range branches {
		values, next := b.Span(), r
		switch {
		case b.Direction == 0 && q.alone:
			continue
		case b.Direction == 0 || math.IsNaN(values.Hi-values.Lo):
			return false
		case !isNumber:
			next = r.with(b.InverseAt(r.value), inside(r.value, values))
		case values.Lo <= y && y <= values.Hi || numeric.Same(y, values.Lo) || numeric.Same(y, values.Hi):
			at := b.Preimage(wide.Of(y))
			if math.IsInf(at, 0) {
				continue
			}
			next.value, next.branch = point(at), formula.And(r.branch, inside(inner, numeric.Interval{Lo: b.Lo, Hi: b.Hi}))
		default:
			continue
		}
		if !q.solve(inner, next) {
			return false
		}
	}
	return len(q.roots) <= maxSheets
}

// inside is the condition that e is strictly within an interval.
func inside(e *Expr, span numeric.Interval) *Expr {
	holds := one
	if !math.IsInf(span.Lo, -1) {
		holds = formula.Less(formula.Const(span.Lo), e)
	}
	if !math.IsInf(span.Hi, 1) {
		holds = formula.And(holds, formula.Less(e, formula.Const(span.Hi)))
	}
	return holds
}

func isZero(e *Expr) bool {
	value, known := formula.Simplify(e).Constant()
	return known && value == 0
}

// ownMeasure is that of a primitive source, apart from any factor. That of a flat source is its range, and has no table.
func ownMeasure(leaf *Expr) (*measure, error) {
	if !isFlat(leaf) {
		return measureOf(leaf)
	}
	flat, err := analysisOf(leaf).(*primitive).unnormalized()
	if err != nil {
		return nil, err
	}
	return &measure{unnormalized: *flat, total: wide.One, prob: wide.One}, nil
}

// isDense reports whether a primitive source has a density, and hasAtoms whether it has point masses.
func isDense(leaf *Expr) bool {
	m, err := ownMeasure(leaf)
	return err == nil && m.log != nil
}

func hasAtoms(leaf *Expr) bool {
	m, err := ownMeasure(leaf)
	return err != nil || len(m.atoms) > 0
}

// mayHaveAtoms is false for a smooth formula of continuous sources that is not a constant, and for anything plus continuous noise.
func mayHaveAtoms(e *Expr) bool {
	isNoise := func(leaf *Expr) bool {
		if hasAtoms(leaf) || !formula.IsAffine(e, leaf) {
			return false
		}
		slope, known := formula.Simplify(formula.Derivative(e, leaf)).Constant()
		return known && slope != 0
	}
	if slices.ContainsFunc(e.Vars(), isNoise) {
		return false
	}
	return formula.HasSwitches(e) || slices.ContainsFunc(childrenOf(e), (*child).mayHaveAtoms) || slices.ContainsFunc(e.Vars(), hasAtoms) || !model.IsRandom(formula.Simplify(e))
}

// rangeOver bounds a formula of primitive sources, and bulkRangeOver does so but for tails that no law follows.
func rangeOver(e *Expr) numeric.Interval { return boundsBy(e, ownMeasure, (*measure).extent) }

func bulkRangeOver(e *Expr) numeric.Interval {
	return boundsBy(e, measureOf, func(m *measure) numeric.Interval { return m.valuesWithin(usualTail) })
}

func boundsBy(e *Expr, of func(*Expr) (*measure, error), side func(*measure) numeric.Interval) numeric.Interval {
	box := make([]numeric.Interval, len(e.Vars()))
	for i, leaf := range e.Vars() {
		m, err := of(leaf)
		if err != nil {
			return numeric.Line
		}
		box[i] = side(m)
	}
	if e.IsVar() {
		return box[0]
	}
	if span := formula.Compile(e, e.Vars()...).Bounds(box...); span.Lo <= span.Hi {
		return span
	}
	return numeric.Line
}
