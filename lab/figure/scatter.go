package figure

import (
	"fmt"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/sample"
)

// Scatter shows n pairs of two variables, samples or lists. If keep is not
// nil, it tells the pairs that meet that condition from the rest.
func Scatter(x, y Variable, keep *formula.Expr, n int, seed uint64) (*Scene, error) {
	formulas := []*formula.Expr{x.Expr, y.Expr}
	if keep != nil {
		formulas = append(formulas, keep)
	}
	columns, err := firstValues(n, seed, formulas)
	if err != nil {
		return nil, err
	}
	points := paired(columns[0], columns[1])
	plane := planeOf(x, y, columns[0], columns[1])
	notes := outsideNote(plane, points)
	if hasPointMasses(columns[0]) && hasPointMasses(columns[1]) {
		notes = append(notes, "Pairs that coincide show as one dot.")
	}
	var predicted []Readout
	if keep != nil && dist.IsRandom(keep) {
		if p, err := exactNumber(dist.Prob(keep)); err == nil {
			predicted = []Readout{{"predicted", number(p), Ink}}
		}
	}

	draw := func(at positions) Figure {
		shown := int(at["pairs"])
		f := Figure{Notes: notes, Summary: fmt.Sprintf("%d pairs are shown, with %s from %s to %s and %s from %s to %s.", shown,
			x.Name, plane.X.place(plane.X.Lo), plane.X.place(plane.X.Hi), y.Name, plane.Y.place(plane.Y.Lo), plane.Y.place(plane.Y.Hi))}
		kept, lost := Layer{Shape: Cloud, Role: y.role(), Subject: plane.names()}, Layer{Shape: Cloud, Role: Muted, Marker: Diamond, Opacity: 1, Subject: plane.names()}
		var rows [][]float64
		for i, p := range points[:shown] {
			if keep == nil || columns[2][i] != 0 {
				kept.Points = append(kept.Points, p)
			} else {
				lost.Points = append(lost.Points, p)
			}
			if i < maxTableRows/2 {
				rows = append(rows, []float64{p.X, p.Y})
			}
		}
		if len(points) <= maxTableRows {
			kept.Shape, lost.Shape = Dots, Dots
		}
		if keep != nil {
			kept.Role, kept.Name, lost.Name = Output, "kept", "rejected"
			f.Readouts = append(shareReadouts(len(kept.Points), shown, Output), predicted...)
			f.Summary += fmt.Sprintf(" %d of them are kept.", len(kept.Points))
		}
		plane.Layers = []Layer{lost, kept}
		f.Panels, f.Tables = []Panel{plane}, []Table{numberTable("The first pairs", []string{x.Name, y.Name}, rows)}
		return f
	}
	var drawn []Variable
	for i, name := range []string{x.Name, y.Name, "kept"}[:len(columns)] {
		drawn = append(drawn, Variable{Name: name, Expr: formula.List(columns[i])})
	}
	return &Scene{Draws: drawn, controls: []Control{counter("pairs", "pairs", len(points))}, draw: draw}, nil
}

// firstValues returns n paired values: new draws of variables, or the first of samples and lists.
func firstValues(n int, seed uint64, formulas []*formula.Expr) ([][]float64, error) {
	if dist.IsRandom(formulas[0]) || dist.IsRandom(formulas[1]) {
		return drawTogether(n, seed, formulas...)
	}
	return sample.First(n, nil, formulas...)
}

// exactNumber unpacks an answer of the engine, unless it is only an estimate.
func exactNumber(e *formula.Expr, err error) (float64, error) {
	if err != nil {
		return 0, err
	}
	n, err := formula.Evaluate(e)
	if err == nil && (n.StdErr > 0 || n.Text != "") {
		err = dist.ErrEstimateOnly
	}
	return n.Value, err
}

// planeOf returns an empty square panel that suits the draws of two variables.
func planeOf(x, y Variable, xs, ys []float64) Panel {
	across, up := sameScale(windowOf(xs).padded(viewPad), windowOf(ys).padded(viewPad), thinShape)
	return Panel{Square: true, X: Axis{Range: across, Label: x.Name, Role: x.role()}, Y: Axis{Range: up, Label: y.Name, Role: y.role()}}
}

func outsideNote(p Panel, points []Point) []string {
	outside := 0
	for _, pt := range points {
		if !p.X.Holds(pt.X) || !p.Y.Holds(pt.Y) {
			outside++
		}
	}
	if share := float64(outside) / float64(len(points)); share > notedShare {
		return []string{roughly(share) + " of the pairs lie outside the range shown."}
	}
	return nil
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
