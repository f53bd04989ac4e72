package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"pushforward/lab/sample"
)

func init() {
	register(Builtin{
		Signature: "rain(Y, n = count)",
		Doc:       "The transformation method: uniform drops go across to the cdf of Y, and down into a histogram.",
		Example:   "Y ~ Exponential(1)\nrain(Y)",
		Draws:     true,
		Make:      rainScene,
	})
}

// trails is how many of the latest drops keep their paths.
const trails = 14

// rain is the picture of the transformation method.
type rain struct {
	law     *law
	density *graph
	cdf     []Point
	// Drop i starts at the height us[i] and lands at ys[i].
	us, ys []float64
}

var uniformAxis = Axis{Range: Range{0, 1.04}, Label: "u", Role: Input}

func rainScene(c Call) (*Scene, error) {
	y, n := c.Arg("Y").Random(), drawCount(c, defaultPoints, maxPoints)
	l, err := lawOf(y.Expr)
	if err != nil {
		return nil, err
	}
	r := &rain{law: l, density: graphOf(l, y.Name, Output, l.view())}
	r.density.heights.Hi *= barRoom
	r.cdf = cdfPoints(l, r.density.x.Range)
	if slices.ContainsFunc(heightsOf(r.cdf), math.IsNaN) {
		return nil, fmt.Errorf("the cdf of %s could not be found: %w", y.Name, l.err)
	}
	if r.us, err = uniforms(n, c.Seed()); err != nil {
		return nil, err
	}
	for _, u := range r.us {
		r.ys = append(r.ys, readAcross(r.cdf, u, r.density.x.Range))
	}
	u := Control{Name: "u", Label: "u", Min: 0.001, Max: 0.999, Step: 0.001, Value: 0.7}
	return &Scene{controls: []Control{u, counter("drops", n)}, draw: r.draw}, nil
}

func (r *rain) draw(at positions) Figure {
	fallen, u := int(at["drops"]), at["u"]
	g, landed := r.density, r.law.quantile(u)
	main := Panel{NoGrid: true, X: g.x, Y: uniformAxis, Handles: []Handle{{At: Point{landed, u}, Y: "u", Role: Ink}}}
	main.Layers = append(r.latestDrops(fallen),
		Layer{Shape: Line, Role: Ink, Name: "cdf of " + g.x.Label, Points: r.cdf, Subject: "cdf"},
		Layer{Shape: Line, Role: Input, Points: horizontal(Range{g.x.Lo, landed}, u)},
		Layer{Shape: Line, Role: Output, Points: vertical(landed, Range{0, u})})
	g.check(r.ys[:fallen], len(r.ys)).name = "where the drops landed"
	below := g.panel(
		Layer{Shape: Line, Role: Output, Points: vertical(landed, g.heights)},
		dot(Point{landed, 0.04 * g.heights.Hi}, Output, ArrowDown, ""))
	return Figure{
		Panels:   []Panel{main, margin(below, Below), r.uniformMargin(fallen, u)},
		Readouts: []Readout{{"u", number(u), Input}, {g.x.Label + " = F⁻¹(u)", g.x.place(landed), Output}},
		Summary: fmt.Sprintf("The cdf of %s reaches u = %s at %s. %d of %d drops have fallen. %s",
			g.x.Label, number(u), g.x.place(landed), fallen, len(r.ys), g.summary()),
		Notes: g.notes(), Tables: g.tables(),
	}
}

// latestDrops draws the paths of the last few drops, with an arrow on the newest while more are to come.
func (r *rain) latestDrops(fallen int) []Layer {
	paths := Layer{Shape: Guide, Role: Muted, Opacity: 0.5}
	for i := max(fallen-trails, 0); i < fallen; i++ {
		paths.Points = append(paths.Points, Point{r.density.x.Lo, r.us[i]}, Point{r.ys[i], r.us[i]}, Point{r.ys[i], 0}, gap)
	}
	newest := Layer{Shape: Dots, Role: Muted, Marker: ArrowDown}
	if fallen > 0 && fallen < len(r.ys) {
		newest.Points = []Point{{r.ys[fallen-1], 0.02}}
	}
	return []Layer{paths, newest}
}

// uniformMargin shows where the drops started.
func (r *rain) uniformMargin(fallen int, u float64) Panel {
	bars := &tally{style: style{role: Input}, counts: sample.NewHistogram(0, 1, 20), total: len(r.us)}
	bars.counts.Add(r.us[:fallen])
	flat := &curve{style: style{role: Input}, points: rectangle(unit, unit)}
	g := graph{x: uniformAxis, yLabel: densityOf("u"), heights: Range{0, 1.6}, curves: []*curve{flat}, tallies: []*tally{bars}}
	p := margin(g.panel(Layer{Shape: Line, Role: Input, Points: vertical(u, g.heights)}), Left)
	p.Handles = []Handle{{At: Point{0, u}, Y: "u", Role: Input}}
	return p
}

// cdfPoints traces a cdf, with a vertical step at each point mass.
func cdfPoints(l *law, view Range) []Point {
	points := evaluate(l.cdf, []float64{view.Lo, view.Hi})
	if !l.discrete() {
		places := view.steps(2 * traceSteps)
		for _, stretch := range l.stretches() { // so that no drop lands outside the support
			places = append(places, view.clamp(stretch.Lo), view.clamp(stretch.Hi))
		}
		points = smoothed(l.cdf, merged(evaluate(l.cdf, places)), unit, flatness/4)
	}
	for _, a := range l.atoms {
		if view.Holds(a.At) {
			top := l.cdf(a.At)
			points = append(points, Point{a.At, top - a.Mass}, Point{a.At, top})
		}
	}
	sort.Slice(points, func(i, j int) bool {
		a, b := points[i], points[j]
		return a.X < b.X || a.X == b.X && a.Y < b.Y
	})
	return points
}

// readAcross finds where a traced cdf reaches u, just as the picture does. It
// is right to far less than a pixel, and unlike a quantile it costs nothing. A
// drop that misses the view lands well outside it.
func readAcross(cdf []Point, u float64, view Range) float64 {
	i, _ := slices.BinarySearchFunc(cdf, u, func(p Point, u float64) int { return cmp.Compare(p.Y, u) })
	switch i {
	case 0:
		return view.at(-1)
	case len(cdf):
		return view.at(2)
	}
	a, b := cdf[i-1], cdf[i]
	return Range{a.X, b.X}.at(Range{a.Y, b.Y}.Share(u))
}
