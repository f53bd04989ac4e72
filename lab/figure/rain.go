package figure

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"pushforward/lab/sample"
)

// trails is how many of the latest drops keep their paths.
const trails = 14

// Rain shows the transformation method: n uniform drops, each carried across
// to the cdf of y and down into a histogram.
func Rain(y Variable, n int, seed uint64) (*Scene, error) {
	l, err := lawOf(y.Expr)
	if err != nil {
		return nil, err
	}
	us, err := uniforms(n, seed)
	if err != nil {
		return nil, err
	}
	g := graphOf(l, y.Name, Output, l.view())
	g.heights.Hi *= barRoom
	cdf := cdfPoints(l, g.x.Range)
	ys := make([]float64, n)
	for i, u := range us {
		ys[i] = readAcross(cdf, u, g.x.Range)
	}
	uAxis := Axis{Range: Range{0, 1.04}, Label: "u", Role: Input}

	draw := func(at positions) Figure {
		fallen, u := int(at["drops"]), at["u"]
		landed := l.quantile(u)
		paths := Layer{Shape: Guide, Role: Muted, Opacity: 0.5}
		for i := max(fallen-trails, 0); i < fallen; i++ {
			paths.Points = append(paths.Points, Point{g.x.Lo, us[i]}, Point{ys[i], us[i]}, Point{ys[i], 0}, gap)
		}
		newest := Layer{Shape: Dots, Role: Muted, Marker: ArrowDown}
		if fallen > 0 && fallen < n {
			newest.Points = []Point{{ys[fallen-1], 0.02}}
		}
		main := Panel{NoGrid: true, X: g.x, Y: uAxis, Handles: []Handle{{At: Point{landed, u}, Y: "u", Role: Ink}}, Layers: []Layer{
			paths, newest,
			{Shape: Line, Role: Ink, Name: "cdf of " + y.Name, Points: cdf, Subject: "cdf"},
			{Shape: Line, Role: Input, Points: horizontal(Range{g.x.Lo, landed}, u)},
			{Shape: Line, Role: Output, Points: vertical(landed, Range{0, u})},
		}}
		g.check(ys[:fallen], n).name = "where the drops landed"
		below := g.panel(
			Layer{Shape: Line, Role: Output, Points: vertical(landed, g.heights)},
			dot(Point{landed, 0.04 * g.heights.Hi}, Output, ArrowDown, ""))
		return Figure{
			Panels:   []Panel{main, margin(below, Below), uniformMargin(us[:fallen], n, u, uAxis)},
			Readouts: []Readout{{"u", number(u), Input}, {y.Name + " = F⁻¹(u)", g.x.place(landed), Output}},
			Summary: fmt.Sprintf("The cdf of %s reaches u = %s at %s. %d of %d drops have fallen. %s",
				y.Name, number(u), g.x.place(landed), fallen, n, g.summary()),
			Notes: g.notes(), Tables: g.tables(),
		}
	}
	u := Control{Name: "u", Label: "u", Min: 0.001, Max: 0.999, Step: 0.001, Value: 0.7}
	return &Scene{controls: []Control{u, counter("drops", "drops", n)}, draw: draw}, nil
}

// uniformMargin shows where the drops started.
func uniformMargin(us []float64, total int, u float64, axis Axis) Panel {
	bars := &tally{style: style{role: Input}, counts: sample.NewHistogram(0, 1, 20), total: total}
	bars.counts.Add(us)
	flat := &curve{style: style{role: Input}, points: rectangle(unit, unit)}
	g := graph{x: axis, yLabel: densityOf("u"), heights: Range{0, 1.6}, curves: []*curve{flat}, tallies: []*tally{bars}}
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
