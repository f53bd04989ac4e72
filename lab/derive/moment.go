package derive

import (
	"math"
	"slices"

	. "pushforward/lab/derive/algebra"
	"pushforward/lab/derive/typeset"
	"pushforward/lab/dist"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// Moment writes a conditional moment as a formula of some named variables, as in E[Y | X] = 2X/3. It fails where the moment has none.
func Moment(p Problem, named []model.Input) ([]figure.Math, error) {
	w := newWork(p, p.Letters)
	var cell Cell
	var known []*formula.Expr
	moment := p.Outputs[0].Replace(func(part *formula.Expr) *formula.Expr {
		i := slices.IndexFunc(named, func(v model.Input) bool { return v.Expr.Key() == part.Key() })
		if i < 0 {
			return nil
		}
		value, symbol := formula.NewVar(part.Meter(), named[i].Name), Ranked(named[i].Name, Input, i)
		if w.symbols[value] = symbol; !slices.Contains(known, named[i].Expr) {
			cell, known = append(cell, rangeOf(symbol, part)), append(known, named[i].Expr)
		}
		return value
	})
	return Try(func() (all lines) {
		if model.IsRandom(moment) {
			Fail("it is no formula of the named variables")
		}
		g := w.translate(moment)
		if len(w.constants) > 0 {
			Fail("its coefficients have no exact form")
		}
		valid := len(w.Conditions())
		parts := w.Smooth(cell, One, g)
		if !parts[0].Forms[1].Is(g) && (len(known) > 1 || !isContinuous(known[0])) {
			Fail("the places where its formula changes may have a probability")
		}
		if parts = w.simplifiedParts(parts); len(w.Conditions()) > valid {
			Fail("its formula holds only for some values of the letters")
		}
		if len(parts) == 1 {
			return equation(0, typeset.Text(p.Typed), parts[0].Forms[1])
		}
		for _, part := range parts {
			all = append(all, over(0, typeset.Row(typeset.Text(p.Typed), "=", part.Forms[1]), part.Cell[0])...)
		}
		return all
	})
}

// simplifiedParts simplifies the second formula of each part, and makes one of neighbours in which that is the same.
func (w *work) simplifiedParts(parts []Part) (all []Part) {
	for _, part := range parts {
		within := w.Within(part.Cell...)
		simple := Shortest(within.Factored(part.Forms[1]), within.Simplify(part.Forms[1]))
		if !within.Same(simple, part.Forms[1]) || simple.Has(Undefined) {
			Fail("its formula could not be confirmed")
		}
		if n := len(all); n > 0 && all[n-1].Forms[1].Is(simple) {
			all[n-1].Cell[0].Hi = part.Cell[0].Hi
		} else {
			all = append(all, Part{Cell: slices.Clone(part.Cell), Forms: []*expr{One, simple}})
		}
	}
	return all
}

// rangeOf holds all the values of X, between whole numbers so that its ends need no name.
func rangeOf(symbol *expr, X *formula.Expr) Range {
	end := func(p float64, outward func(float64) float64, otherwise *expr) *expr {
		const large = 1e9
		if q, err := (dist.Solver{}).Quantile(X, formula.Const(p)); err == nil {
			if at, isNumber := q.Constant(); isNumber && math.Abs(at) < large {
				return Int(int(outward(at)))
			}
		}
		return otherwise
	}
	return Range{X: symbol, Lo: end(0, math.Floor, NegInf), Hi: end(1, math.Ceil, Inf)}
}

func isContinuous(X *formula.Expr) bool {
	law, err := dist.LawOf(X)
	return err == nil && len(law.Atoms()) == 0
}
