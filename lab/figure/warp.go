package figure

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/formula"
)

const (
	// warpCells is the number of equally probable cells along each side of the
	// grid, and cellSteps the number of straight steps along a cell's edge.
	warpCells = 8
	cellSteps = 6
	// edgeShare is the probability left out at each edge of the grid, where a map may be infinite.
	edgeShare = 2e-4
	// patchSize is the side of the draggable patch, as a share of the panel.
	patchSize = 1.0 / 16
)

// gridRoles colour the rows of the grid, two rows each.
var gridRoles = []Role{Third, Fourth, Fifth, Muted}

// warp is the picture of a map of the plane.
type warp struct {
	from, to Panel
	laws     [2]*law
	f        func(Point) Point
	// determinant is the Jacobian of f.
	determinant *formula.Program
	marginals   [2]*graph
}

// Warp shows a grid over the variables in, and its image under the formulas out.
func Warp(in, out [2]Variable, seed uint64) (*Scene, error) {
	w := &warp{}
	if err := w.compile(in, out); err != nil {
		return nil, err
	}
	for i, x := range in {
		l, err := lawOf(x.Expr)
		if err != nil {
			return nil, err
		}
		if len(l.atoms) > 0 {
			return nil, fmt.Errorf("warp needs inputs that have a density, but %s has point masses", x.Name)
		}
		w.laws[i] = l
	}
	draws, err := drawTogether(checkDraws, seed, out[0].Expr, out[1].Expr)
	if err != nil {
		return nil, err
	}
	across, up := sameScale(w.laws[0].view(), w.laws[1].view())
	w.from = Panel{Square: true, Title: "Before", X: Axis{Range: across, Label: in[0].Name, Role: Input}, Y: Axis{Range: up, Label: in[1].Name, Role: Input}}
	w.to = planeOf(out[0], out[1], draws[0], draws[1])
	w.to.Title = "After"
	w.marginals = [2]*graph{marginal(out[0], draws[0], w.to.X.Range, Output), marginal(out[1], draws[1], w.to.Y.Range, Output)}
	w.drawGrid()

	var controls []Control
	for i, level := range []float64{0.31, 0.19} {
		l := w.laws[i]
		reach := l.core.padded(-patchSize / 2)
		controls = append(controls, along([]string{"x", "y"}[i], in[i].Name, reach, l.quantile(level)))
	}
	return &Scene{controls: controls, draw: func(at positions) Figure { return w.draw(Point{at["x"], at["y"]}) }}, nil
}

func (w *warp) compile(in, out [2]Variable) error {
	if in[0].Expr == in[1].Expr {
		return fmt.Errorf("warp needs two different inputs, but both are %s", in[0].Name)
	}
	bodies, params, err := inTermsOf(in[:], out[:]...)
	if err != nil {
		return err
	}
	f, g := formula.Compile(bodies[0], params...), formula.Compile(bodies[1], params...)
	w.f = func(p Point) Point { return Point{f.At(p.X, p.Y), g.At(p.X, p.Y)} }
	d := func(i, j int) *formula.Expr { return formula.Derivative(bodies[i], params[j]) }
	w.determinant = formula.Compile(formula.Sub(formula.Mul(d(0, 0), d(1, 1)), formula.Mul(d(0, 1), d(1, 0))), params...)
	return nil
}

// drawGrid draws a chequerboard whose lines are quantiles of the inputs, and its image.
func (w *warp) drawGrid() {
	const steps = warpCells * cellSteps
	var places [2][]float64
	for i, l := range w.laws {
		for _, p := range unit.steps(steps) {
			places[i] = append(places[i], l.quantile(Range{edgeShare, 1 - edgeShare}.clamp(p)))
		}
	}
	cut := func(xs []float64, cell int) []float64 { return xs[cell*cellSteps : (cell+1)*cellSteps+1] }
	for _, side := range []struct {
		panel *Panel
		f     func(Point) Point
	}{{&w.from, func(p Point) Point { return p }}, {&w.to, w.f}} {
		p := side.panel
		fills := make([]Layer, len(gridRoles))
		for i, role := range gridRoles {
			fills[i] = Layer{Shape: Region, Role: role, Opacity: 0.38}
		}
		lines := Layer{Shape: Guide, Role: Muted, Opacity: 0.6}
		for row := range warpCells {
			fill := &fills[row*len(fills)/warpCells]
			for column := range warpCells {
				outline := carry(side.f, boundary(cut(places[0], column), cut(places[1], row)), *p)
				if (row+column)%2 == 0 {
					fill.Points = append(fill.Points, outline...)
				}
				// The edges of the coloured cells are all the inner lines there are.
				if (row+column)%2 == 0 || row%(warpCells-1) == 0 || column%(warpCells-1) == 0 {
					lines.Points = append(lines.Points, outline...)
				}
			}
		}
		p.Layers = append(fills, lines)
	}
}

// boundary walks round the rectangle that xs and ys span, through each of them.
func boundary(xs, ys []float64) (points []Point) {
	last := func(vs []float64) float64 { return vs[len(vs)-1] }
	for _, x := range xs {
		points = append(points, Point{x, ys[0]})
	}
	for _, y := range ys[1:] {
		points = append(points, Point{last(xs), y})
	}
	for _, x := range slices.Backward(xs[:len(xs)-1]) {
		points = append(points, Point{x, last(ys)})
	}
	for _, y := range slices.Backward(ys[:len(ys)-1]) {
		points = append(points, Point{xs[0], y})
	}
	return points
}

// carry maps an outline into a panel, as an anticlockwise polygon so that
// folds add up and do not cancel. An outline that the map tears is dropped.
func carry(f func(Point) Point, outline []Point, into Panel) []Point {
	xs, ys := into.X.padded(0.1), into.Y.padded(0.1)
	image, turn := make([]Point, len(outline)), 0.0
	var before Point
	for i, p := range outline {
		p = f(p)
		image[i] = Point{xs.clamp(p.X), ys.clamp(p.Y)}
		here := Point{xs.Share(image[i].X), ys.Share(image[i].Y)}
		if i > 0 {
			if !(math.Hypot(here.X-before.X, here.Y-before.Y) < 0.5) {
				return nil
			}
			turn += before.X*here.Y - here.X*before.Y
		}
		before = here
	}
	if turn < 0 {
		slices.Reverse(image)
	}
	return append(straightened(image, xs, ys), gap)
}

// straightened leaves out the points of a line that make no visible difference to it.
func straightened(points []Point, xs, ys Range) []Point {
	scaled := func(p Point) Point { return Point{xs.Share(p.X), ys.Share(p.Y)} }
	kept := points[:1:1]
	for i := 1; i+1 < len(points); i++ {
		if distanceFromChord(scaled(points[i]), scaled(kept[len(kept)-1]), scaled(points[i+1])) > flatness/2 {
			kept = append(kept, points[i])
		}
	}
	return append(kept, points[len(points)-1])
}

func (w *warp) draw(at Point) Figure {
	around := func(x float64, l *law) []float64 {
		half := patchSize * l.core.width() / 2
		return Range{x - half, x + half}.meet(l.support.meet(l.core.padded(-edgeShare))).steps(cellSteps)
	}
	patch, image := boundary(around(at.X, w.laws[0]), around(at.Y, w.laws[1])), w.f(at)
	lit := func(outline []Point, role Role) []Layer {
		return []Layer{{Shape: Region, Role: role, Opacity: 0.6, Points: outline}, {Shape: Line, Role: role, Points: outline}}
	}
	from, to := w.from, w.to
	from.Layers = slices.Concat(from.Layers, lit(patch, Input))
	from.Handles = []Handle{{At: at, X: "x", Y: "y", Role: Input}}
	guides := Layer{Shape: Guide, Role: Output, Dash: Dashed, Points: []Point{{image.X, to.Y.Lo}, image, {to.X.Lo, image.Y}}}
	to.Layers = slices.Concat(to.Layers, []Layer{guides}, lit(carry(w.f, patch, to), Output))

	below, left := w.marginals[0], w.marginals[1]
	determinant := w.determinant.At(at.X, at.Y)
	before, after := from.coordinates(at), to.coordinates(image)
	return Figure{
		Panels: []Panel{from, to, margin(below.panel(), Below), margin(left.panel(), Left)},
		Readouts: []Readout{
			{from.names(), before, Input},
			{to.names(), after, Output},
			{"determinant", number(determinant), Ink},
			{"area after ÷ area before", number(math.Abs(determinant)), Ink},
		},
		Summary: fmt.Sprintf("A grid of %d by %[1]d cells, cut at equal steps of probability, is carried through the map. The point %s goes to %s, and areas there are multiplied by %s. %s %s",
			warpCells, before, after, number(math.Abs(determinant)), below.summary(), left.summary()),
		Notes:  slices.Concat(below.notes(), left.notes()),
		Tables: slices.Concat(below.tables(), left.tables()),
	}
}

func (p Panel) names() string { return "(" + p.X.Label + ", " + p.Y.Label + ")" }

func (p Panel) coordinates(at Point) string {
	return "(" + p.X.place(at.X) + ", " + p.Y.place(at.Y) + ")"
}
