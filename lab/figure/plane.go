package figure

import "cmp"

// planeOf returns an empty square panel that suits the draws of two variables.
func planeOf(x, y Variable, xs, ys []float64) (Panel, error) {
	across, up := windowOf(xs), windowOf(ys)
	if err := cmp.Or(across.checkSize(), up.checkSize()); err != nil {
		return Panel{}, err
	}
	across, up = sameScale(across.padded(viewPad), up.padded(viewPad), thinShape)
	return Panel{Square: true, X: Axis{Range: across, Label: x.Name, Role: x.role()}, Y: Axis{Range: up, Label: y.Name, Role: y.role()}}, nil
}

func (p Panel) names() string { return "(" + p.X.Label + ", " + p.Y.Label + ")" }

func (p Panel) coordinates(at Point) string {
	return "(" + p.X.place(at.X) + ", " + p.Y.place(at.Y) + ")"
}

// marginal is the graph of one coordinate of a plane: its draws, under its
// exact density where the engine has one. If that is slow, the draws come first.
func marginal(v Variable, draws []float64, view Range, role Role) *graph {
	t := tallyOf(draws, binningFor(draws[:min(len(draws), pilotSize)], true), len(draws), view)
	t.role, t.subject, t.checks = role, "the draws of "+v.Name, false
	g := &graph{x: Axis{Range: view, Label: v.Name, Role: role}, yLabel: densityLabel(v.Name), tallies: []*tally{t}}
	g.fit()
	g.soon(v.Expr, func() {
		if l, err := lawOf(v.Expr); err == nil {
			*g = *graphOf(l, v.Name, role, view)
			g.check(draws, len(draws))
			g.fit()
		}
	})
	return g
}
