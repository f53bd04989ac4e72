package figure

import (
	"fmt"
	"slices"
)

const (
	beadCount = 24
	// threadSteps is the number of equally probable steps along the curve.
	threadSteps = 480
)

// Beads shows the curve that x and y, two formulas of t, trace out, with beads
// at equally probable steps of t and the densities of x and y in the margins.
func Beads(t, x, y Variable, seed uint64) (*Scene, error) {
	bodies, params, err := inTermsOf([]Variable{t}, x, y)
	if err != nil {
		return nil, err
	}
	f, g := Function{Body: bodies[0], Param: params[0]}.compile(), Function{Body: bodies[1], Param: params[0]}.compile()
	position := func(at float64) Point { return Point{f(at), g(at)} }
	l, err := lawOf(t.Expr)
	if err != nil {
		return nil, err
	}
	if len(l.atoms) > 0 {
		return nil, fmt.Errorf("beads needs a variable that has a density, but %s has point masses", t.Name)
	}
	draws, err := drawTogether(checkDraws, seed, x.Expr, y.Expr)
	if err != nil {
		return nil, err
	}
	plane := planeOf(x, y, draws[0], draws[1])
	below, left := marginal(x, draws[0], plane.X.Range, x.role()), marginal(y, draws[1], plane.Y.Range, y.role())

	beads := Layer{Shape: Dots, Role: Input, Opacity: 0.75, Subject: plane.names(), Name: "equally probable steps of " + t.Name}
	var rows [][]float64
	for i := range beadCount {
		at := l.quantile((float64(i) + 0.5) / beadCount)
		bead := position(at)
		beads.Points, rows = append(beads.Points, bead), append(rows, []float64{at, bead.X, bead.Y})
	}
	plane.Layers = []Layer{{Shape: Guide, Role: Ink, Points: thread(l, position, plane)}, beads}
	table := numberTable("The beads", []string{t.Name, x.Name, y.Name}, rows)

	control := along("t", t.Name, l.core, l.quantile(0.15))
	control.Seconds = 6
	draw := func(at positions) Figure {
		here, main := position(at["t"]), plane
		guide := Layer{Shape: Guide, Role: Ink, Dash: Dashed}
		drop := func(g *graph, x float64) Panel {
			guide.Points = vertical(x, g.heights)
			return g.panel(guide)
		}
		guide.Points = []Point{{here.X, plane.Y.Lo}, here, {plane.X.Lo, here.Y}}
		main.Layers = slices.Concat(plane.Layers, []Layer{guide, dot(here, Ink, Ring, "")})
		return Figure{
			Panels:   []Panel{main, margin(drop(below, here.X), Below), margin(drop(left, here.Y), Left)},
			Readouts: []Readout{{plane.names(), plane.coordinates(here), Output}},
			Summary: fmt.Sprintf("%d beads stand at equally probable steps of %s. At %[2]s = %s the point is %s. %s %s",
				beadCount, t.Name, l.core.place(at["t"]), plane.coordinates(here), below.summary(), left.summary()),
			Notes: slices.Concat(below.notes(), left.notes()), Tables: slices.Concat([]Table{table}, below.tables(), left.tables()),
			Coarse: below.coarse() || left.coarse(),
		}
	}
	return &Scene{controls: []Control{control}, draw: draw, refine: func() bool { return below.refine() || left.refine() }}, nil
}

// thread traces a curve over the law's support, with a gap wherever it leaps.
func thread(l *law, at func(float64) Point, plane Panel) (points []Point) {
	for _, stretch := range l.stretches() {
		r := stretch.meet(l.core)
		if r.empty() {
			continue
		}
		before := gap
		for _, t := range r.steps(threadSteps) {
			p := at(t)
			if max(p.X-before.X, before.X-p.X) > plane.X.width()/4 || max(p.Y-before.Y, before.Y-p.Y) > plane.Y.width()/4 {
				points = append(points, gap)
			}
			points, before = append(points, p), p
		}
		points = append(points, gap)
	}
	return points
}
