package figure

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/formula"
)

func init() {
	register(Builtin{
		Signature: "beads(T, X, Y)",
		Doc:       "The curve that X and Y, two formulas of T, trace out, with beads at equally probable steps of T and the densities of X and Y in the margins.",
		Example:   "T ~ Uniform(0, 2pi)\nbeads(T, cos(T), sin(2T))",
		Draws:     true,
		Make:      beadsScene,
	})
}

const (
	beadCount = 24
	// threadSteps is the number of equally probable steps along the curve.
	threadSteps = 480
)

// beads is the picture of a curve in the plane, traced by a random parameter.
type beads struct {
	parameter   Axis
	position    func(t float64) Point
	plane       Panel
	below, left *graph
	table       Table
}

func beadsScene(c Call) (*Scene, error) {
	t, x, y := c.Arg("T").Random(), c.Arg("X").Random(), c.Arg("Y").Random()
	bodies, params, err := inTermsOf([]Variable{t}, x, y)
	if err != nil {
		return nil, err
	}
	l, err := lawOf(t.Expr)
	if err != nil {
		return nil, err
	}
	if len(l.atoms) > 0 {
		return nil, fmt.Errorf("beads needs a variable that has a density, but %s has point masses", t.Name)
	}
	draws, err := drawTogether(checkDraws, c.Seed(), x.Expr, y.Expr)
	if err != nil {
		return nil, err
	}
	plane, err := planeOf(x, y, draws[0], draws[1])
	if err != nil {
		return nil, err
	}
	f, g := formula.Compile(bodies[0], params...), formula.Compile(bodies[1], params...)
	b := &beads{parameter: Axis{Range: l.core, Label: t.Name}, plane: plane}
	b.position = func(t float64) Point { return Point{f.At(t), g.At(t)} }
	b.below, b.left = marginal(x, draws[0], b.plane.X.Range, x.role()), marginal(y, draws[1], b.plane.Y.Range, y.role())
	b.stringBeads(l)

	control := along("t", t.Name, l.core, l.quantile(0.15))
	control.Seconds = 6
	return &Scene{controls: []Control{control}, draw: b.draw, refine: func() bool { return b.below.refine() || b.left.refine() }}, nil
}

// stringBeads draws the curve, with beads at equally probable steps of the parameter.
func (b *beads) stringBeads(l *law) {
	dots := Layer{Shape: Dots, Role: Input, Opacity: 0.75, Subject: b.plane.names(), Name: "equally probable steps of " + b.parameter.Label}
	var rows [][]float64
	for i := range beadCount {
		t := l.quantile((float64(i) + 0.5) / beadCount)
		bead := b.position(t)
		dots.Points, rows = append(dots.Points, bead), append(rows, []float64{t, bead.X, bead.Y})
	}
	b.plane.Layers = []Layer{{Shape: Guide, Role: Ink, Points: thread(l, b.position, b.plane)}, dots}
	b.table = numberTable("The beads", []string{b.parameter.Label, b.plane.X.Label, b.plane.Y.Label}, rows)
}

func (b *beads) draw(at positions) Figure {
	here, main := b.position(at["t"]), b.plane
	guide := func(points []Point) Layer { return Layer{Shape: Guide, Role: Ink, Dash: Dashed, Points: points} }
	ruled := func(g *graph, x float64) Panel { return g.panel(guide(vertical(x, g.heights))) }
	main.Layers = slices.Concat(main.Layers, []Layer{guide([]Point{{here.X, main.Y.Lo}, here, {main.X.Lo, here.Y}}), dot(here, Ink, Ring, "")})
	return Figure{
		Panels:   []Panel{main, margin(ruled(b.below, here.X), Below), margin(ruled(b.left, here.Y), Left)},
		Readouts: []Readout{{main.names(), main.coordinates(here), Output}},
		Summary: fmt.Sprintf("%d beads stand at equally probable steps of %s. At %[2]s = %s the point is %s. %s %s",
			beadCount, b.parameter.Label, b.parameter.place(at["t"]), main.coordinates(here), b.below.summary(), b.left.summary()),
		Notes:  slices.Concat(b.below.notes(), b.left.notes()),
		Tables: slices.Concat([]Table{b.table}, b.below.tables(), b.left.tables()),
		Coarse: b.below.coarse() || b.left.coarse(),
	}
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
			if math.Abs(p.X-before.X) > plane.X.width()/4 || math.Abs(p.Y-before.Y) > plane.Y.width()/4 {
				points = append(points, gap)
			}
			points, before = append(points, p), p
		}
		points = append(points, gap)
	}
	return points
}
