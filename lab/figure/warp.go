package figure

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/formula"
)

func init() {
	register(Builtin{
		Signature: "warp(X1, X2, Y1, Y2)",
		Doc:       "A grid over X1 and X2, and its image under the formulas Y1 and Y2, with the local ratio of areas and the marginals.",
		Example:   "R ~ Uniform(0, 1)\nT ~ Uniform(0, 2pi)\nwarp(R, T, R*cos(T), R*sin(T))",
		Draws:     true,
		Make:      warpScene,
	})
}

const (
	// warpCells is the number of cells along each side of the
	// grid, and cellSteps the number of straight steps along a cell's edge.
	warpCells = 8
	cellSteps = 6
	// edgeShare is the share left out at each edge of the grid, where a map may be infinite.
	edgeShare = 2e-4
	// patchSize is the side of the draggable patch, as a share of the grid.
	patchSize = 1.0 / warpCells
)

// gridRoles colour the rows of the grid, two rows each.
var gridRoles = []Role{Third, Fourth, Fifth, Muted}

// warp is the picture of a map of the plane.
type warp struct {
	from, to Panel
	// reach is the range of each input that the grid covers.
	reach [2]Range
	f     func(Point) Point
	// determinant is the Jacobian of f.
	determinant *formula.Program
	marginals   [2]*graph
}

func warpScene(c Call) (*Scene, error) {
	in := [2]Variable{c.Arg("X1").Random(), c.Arg("X2").Random()}
	out := [2]Variable{c.Arg("Y1").Random(), c.Arg("Y2").Random()}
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
		w.reach[i] = l.body(0.01).padded(-edgeShare)
	}
	draws, err := drawTogether(checkDraws, c.Seed(), out[0].Expr, out[1].Expr)
	if err != nil {
		return nil, err
	}
	for i, y := range out {
		if hasPointMasses(draws[i]) {
			return nil, fmt.Errorf("warp compares areas, but the map squashes some to nothing: %s has point masses", y.Name)
		}
	}
	if w.to, err = planeOf(out[0], out[1], draws[0], draws[1]); err != nil {
		return nil, err
	}
	w.frame(in, out, draws)
	w.drawGrid()

	var controls []Control
	for i, start := range []float64{0.3125, 0.1875} { // the middle of a cell
		controls = append(controls, along([]string{"x", "y"}[i], in[i].Name, w.reach[i].padded(-0.01), w.reach[i].at(start)))
	}
	return &Scene{
		controls: controls,
		draw:     func(at positions) Figure { return w.draw(Point{at["x"], at["y"]}) },
		refine:   func() bool { return w.marginals[0].refine() || w.marginals[1].refine() },
	}, nil
}

func (w *warp) compile(in, out [2]Variable) error {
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

// frame sets the plane of the inputs against that of the outputs, and makes the marginals.
func (w *warp) frame(in, out [2]Variable, draws [][]float64) {
	across, up := sameScale(w.reach[0].padded(viewPad), w.reach[1].padded(viewPad), thinShape)
	w.from = Panel{Square: true, NoGrid: true, Title: "Before", X: Axis{Range: across, Label: in[0].Name, Role: Input}, Y: Axis{Range: up, Label: in[1].Name, Role: Input}}
	w.to.Title, w.to.NoGrid = "After", true
	// On one scale, the eye can compare the two patches.
	w.from.X.Range, w.to.X.Range = sameScale(w.from.X.Range, w.to.X.Range, thinPicture)
	w.from.Y.Range, w.to.Y.Range = sameScale(w.from.Y.Range, w.to.Y.Range, thinPicture)
	w.marginals = [2]*graph{marginal(out[0], draws[0], w.to.X.Range, Output), marginal(out[1], draws[1], w.to.Y.Range, Output)}
}

// drawGrid draws a chequerboard over the inputs, and its image.
func (w *warp) drawGrid() {
	const steps = warpCells * cellSteps
	places := [2][]float64{w.reach[0].steps(steps), w.reach[1].steps(steps)}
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

func (w *warp) draw(at Point) Figure {
	around := func(x float64, reach Range) []float64 {
		half := patchSize * reach.width() / 2
		return Range{x - half, x + half}.meet(reach).steps(cellSteps)
	}
	patch, image := boundary(around(at.X, w.reach[0]), around(at.Y, w.reach[1])), w.f(at)
	lit := func(outline []Point, role Role) []Layer {
		return []Layer{{Shape: Region, Role: role, Opacity: 0.6, Points: outline}, {Shape: Line, Role: role, Points: outline}}
	}
	from, to := w.from, w.to
	from.Layers = slices.Concat(from.Layers, lit(patch, Input))
	from.Handles = []Handle{{At: at, X: "x", Y: "y", Role: Input}}
	to.Layers = slices.Concat(to.Layers, lit(carry(w.f, patch, to), Output), []Layer{w.unstretched(patch, at, image)})

	first, second := w.marginals[0], w.marginals[1]
	short := func(g *graph, at float64) Panel {
		p := g.panel(g.dropLine(Point{at, g.heights.Hi}, Ink))
		p.Short = true
		return p
	}
	determinant := w.determinant.At(at.X, at.Y)
	before, after := from.coordinates(at), to.coordinates(image)
	return Figure{
		Panels: []Panel{from, to, short(first, image.X), short(second, image.Y)},
		Readouts: []Readout{
			{from.names(), before, Input},
			{to.names(), after, Output},
			{"determinant", number(determinant), Ink},
			{"areas here are multiplied by", number(math.Abs(determinant)), Ink},
		},
		Summary: fmt.Sprintf("A grid of %d by %[1]d cells is carried through the map. The point %s goes to %s, and areas there are multiplied by %s. %s %s",
			warpCells, before, after, number(math.Abs(determinant)), first.summary(), second.summary()),
		Notes:  slices.Concat(first.notes(), second.notes()),
		Tables: slices.Concat(first.tables(), second.tables()),
		Coarse: first.coarse() || second.coarse(),
	}
}

// unstretched lays the patch over its image at its own size, where the two
// panels differ in scale and would hide the stretch. Otherwise it is a dot.
func (w *warp) unstretched(patch []Point, at, image Point) Layer {
	across, up := w.to.X.width()/w.from.X.width(), w.to.Y.width()/w.from.Y.width()
	if visible := (Range{0.3, 15}); !visible.Holds(across) || !visible.Holds(up) || math.Abs(across-1)+math.Abs(up-1) < 0.01 {
		return Layer{Shape: Cloud, Role: Ink, Opacity: 1, Points: []Point{image}}
	}
	moved := func(p Point) Point { return Point{p.X - at.X + image.X, p.Y - at.Y + image.Y} }
	return Layer{Shape: Region, Role: Input, Opacity: 1, Name: "the patch before, on this scale", Points: carry(moved, patch, w.to)}
}
