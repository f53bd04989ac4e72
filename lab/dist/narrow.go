package dist

import (
	"math"
	"slices"
	"strconv"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
)

// A narrow variable has one continuous source, and varies so little that a float holds few of the digits that tell its values apart.
type narrow struct {
	primitive, leaf *Expr
	// centre is the value at the source's typical one, and spread how far the bulk goes from there.
	typical, centre, spread float64
}

// narrowOf is nil for any other variable.
func narrowOf(X *Expr) *narrow {
	X, err := primitive(X)
	if err != nil || len(withPartners(X)) != 1 {
		return nil
	}
	n := &narrow{primitive: X, leaf: Sources(X)[0]}
	m, err := sourceOf(n.leaf).measure()
	if err != nil || m.log == nil || len(m.atoms) > 0 {
		return nil
	}
	at := func(p float64) float64 { return m.origin + m.table.Roughly(p, false) }
	program := formula.Compile(X, n.leaf)
	n.typical = at(numeric.AboutHalf)
	n.centre = program.At(n.typical)
	for _, p := range []float64{0.99, 0.01, 0.2, 0.8} {
		if n.spread = max(n.spread, math.Abs(program.At(at(p))-n.centre)); !(n.spread < 1e-5*math.Abs(n.centre)) {
			return nil
		}
	}
	return n
}

// originOf returns a number from which a narrow variable is better measured, or nil. It is the
// roundest in the bulk, so as a rule the very one that was typed, and its rounding then cancels.
func originOf(X *Expr) *Expr {
	n := narrowOf(X)
	for digits := 1; n != nil && digits <= 17; digits++ {
		if round, _ := strconv.ParseFloat(strconv.FormatFloat(n.centre, 'g', digits, 64), 64); math.Abs(round-n.centre) <= n.spread {
			return formula.Const(round)
		}
	}
	return nil
}

// changeOf returns a narrow formula less a typical value, in a form that keeps its digits, or nil.
func changeOf(X *Expr) *Expr {
	n := narrowOf(X)
	if n == nil || n.primitive.IsVar() {
		return nil
	}
	m, _ := sourceOf(n.leaf).measure()
	pieces, err := calculus.NewScope(n.leaf).Piecewise(n.primitive).CutFew(m.extent().Lo, m.extent().Hi)
	if err != nil || slices.ContainsFunc(pieces, func(p calculus.Piece) bool { return p.F == nil || p.F != pieces[0].F }) {
		return nil
	}
	_, change, _ := formula.Recentre(pieces[0].F.Formula, n.leaf, n.typical, 1, false)
	return change.Substitute(n.leaf, sub(n.leaf, formula.Const(n.typical)))
}
