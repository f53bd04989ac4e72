package figure

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

const (
	// bandSize is the width of the band about the level, as a share of the axis.
	bandSize = 1.0 / 25
	// shownDraws is the number of draws from which those in the band are drawn.
	shownDraws = 3000
	// dragSteps is the size of the table that turns a drag in the plane into a level.
	dragSteps = 16
)

// Levels shows the curve on which z, a formula of x and y, takes one value,
// over their joint density and beside the density of z.
func Levels(x, y, z Variable, start *float64, seed uint64) (*Scene, error) {
	bodies, params, err := inTermsOf([]Variable{x, y}, z)
	if err != nil {
		return nil, err
	}
	l, err := lawOf(z.Expr)
	if err != nil {
		return nil, err
	}
	draws, err := drawTogether(checkDraws, seed, x.Expr, y.Expr, z.Expr)
	if err != nil {
		return nil, err
	}
	points := paired(draws[0], draws[1])
	plane := planeOf(x, y, draws[0], draws[1])
	plane.X.Role, plane.Y.Role = Input, Input
	plane.Layers = jointLayers(x, y, params, plane, points)
	f := fieldOf(bodies[0], params, plane.X.Range, plane.Y.Range)

	g := graphOf(l, z.Name, Output, l.view())
	g.check(draws[2], checkDraws).name, g.curves[0].name = "draws", "exact"
	g.fit()
	if start == nil {
		start = new(l.roughQuantile(0.7))
	}
	control := l.control("z", z.Name, l.core.padded(0), *start)
	drag := f.dragTable(Range{control.Min, control.Max})

	draw := func(at positions) Figure {
		level := at["z"]
		if l.discrete() {
			level = l.nearestAtom(level)
		}
		band := Range{level - bandSize*g.x.width()/2, level + bandSize*g.x.width()/2}
		near, inBand := Layer{Shape: Cloud, Role: Output, Name: "draws in the band"}, 0
		for i, value := range draws[2] {
			if band.Lo < value && value <= band.Hi {
				if inBand++; i < shownDraws {
					near.Points = append(near.Points, points[i])
				}
			}
		}
		share := float64(inBand) / checkDraws
		curve := Layer{Shape: Line, Role: Ink, Name: z.Name + " = " + g.x.place(level), Points: f.contour(level, true)}
		left := plane
		left.Layers = slices.Concat(plane.Layers, []Layer{near, curve})
		left.Handles = []Handle{{At: nearest(curve.Points, plane), X: "z", Role: Ink, Field: drag}}
		right := g.panel(Layer{Shape: Region, Role: Output, Opacity: 0.7, Points: under(within(g.curves[0].points, band))})
		right.Handles = []Handle{{At: Point{level, 0}, X: "z", Role: Output}}

		expected := bandReadouts(l, z.Name, level, band)
		return Figure{
			Panels:   []Panel{left, right},
			Readouts: append(expected, Readout{"share of the draws in the band", digits(share, 3), Output}),
			Summary: fmt.Sprintf("The curve %s is drawn over the distribution of %s and %s. There %s is %s, and a narrow band about it holds %s of the draws. %s",
				curve.Name, x.Name, y.Name, expected[0].Label, expected[0].Value, percent(share), g.summary()),
			Notes: g.notes(), Tables: g.tables(),
		}
	}
	return &Scene{controls: []Control{control}, draw: draw}, nil
}

// bandReadouts gives what the law of z expects of a band about a level.
func bandReadouts(l *law, name string, level float64, band Range) (readouts []Readout) {
	if !l.discrete() {
		height := l.pdf(level)
		readouts = []Readout{{densityOf(name), number(height), Output}, {"× the band's width", digits(height*band.width(), 3), Output}}
	}
	if mass := l.massWithin(band); mass > 0 || l.discrete() {
		readouts = append(readouts, Readout{"the point mass in the band", number(mass), Output})
	}
	return readouts
}

// jointLayers shades the joint density of x and y in steps. A pair that has
// none, or whose density the grid cannot resolve, is shown by draws.
func jointLayers(x, y Variable, params []*formula.Expr, plane Panel, draws []Point) (layers []Layer) {
	cloud := []Layer{{Shape: Cloud, Role: Input, Opacity: 0.4, Name: "draws of " + plane.names(), Points: draws[:pilotSize]}}
	joint, err := dist.JointPDF(x.Expr, y.Expr, params[0], params[1])
	if err != nil {
		return cloud
	}
	density := fieldOf(joint, params, plane.X.Range, plane.Y.Range)
	heights := slices.DeleteFunc(sortedFinite(slices.Concat(density.values...)), func(h float64) bool { return h <= 0 })
	if len(heights) < fieldSteps {
		return cloud
	}
	for _, share := range []float64{0.02, 0.12, 0.3, 0.55, 0.85} {
		outline := density.contour(share*ranked(heights, 0.995), false)
		layers = append(layers, Layer{Shape: Region, Role: Input, Opacity: 0.06, Points: outline})
	}
	layers[0].Name = "p" + plane.names()
	return layers
}

// dragTable is the field on a coarser grid, kept within the given values.
func (fd *field) dragTable(values Range) (table [][]float64) {
	const stride = fieldSteps / dragSteps
	for row := 0; row <= fieldSteps; row += stride {
		var entries []float64
		for column := 0; column <= fieldSteps; column += stride {
			v := values.clamp(fd.values[row][column])
			if math.IsNaN(v) {
				v = values.Lo
			}
			entries = append(entries, v)
		}
		table = append(table, entries)
	}
	return table
}

// nearest returns the point of a curve that lies closest to a place a little
// off the panel's centre, so that a circle has one.
func nearest(points []Point, p Panel) Point {
	best, least := gap, math.Inf(1)
	for _, pt := range points {
		if d := math.Hypot(p.X.Share(pt.X)-0.62, p.Y.Share(pt.Y)-0.6); d < least {
			best, least = pt, d
		}
	}
	return best
}
