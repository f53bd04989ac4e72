package figure

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

// A landmark is a way to say where a distribution is.
type landmark struct {
	name   string
	find   func(x *formula.Expr) (*formula.Expr, error)
	role   Role
	marker Marker
	// height is how far up the density its dot is drawn, so that those in one place all show.
	height float64
}

var landmarks = []landmark{
	{"mode", dist.Mode, Third, Diamond, 1},
	{"median", median, Fourth, Disc, 0.58},
	{"mean", dist.Mean, Fifth, Box, 0.2},
}

// follow carries the named landmarks of x through the map, and marks those of y beside them.
func (a *areas) follow(x, y Variable, names []string) (o overlay, err error) {
	// Landmarks in one place share a path.
	type route struct {
		from  []float64
		names []string
		role  Role
	}
	var routes []route
	for _, name := range names {
		i := slices.IndexFunc(landmarks, func(l landmark) bool { return l.name == name })
		if i < 0 {
			return o, fmt.Errorf("follow knows mode, median and mean, but not %q", name)
		}
		l := landmarks[i]
		before, after := l.locate(x, a.in), l.locate(y, a.out)
		isNear := func(p, q float64) bool { return math.Abs(p-q) < 1e-4*a.in.x.width() }
		if i := slices.IndexFunc(routes, func(r route) bool { return slices.EqualFunc(r.from, before, isNear) }); i >= 0 {
			routes[i].names, routes[i].role = append(routes[i].names, name), Ink
		} else if len(before) > 0 {
			routes = append(routes, route{before, []string{name}, l.role})
		}
		o.onInput = append(o.onInput, l.dots(a.in, before))
		l.height = 1 // on its side, the density has no room for texts within it
		tips := l.dots(a.out, after)
		tips.Side = Above
		o.onOutput = append(o.onOutput, l.stems(a.out, after), tips)
		carried, own := a.out.x.places(heightsOf(evaluate(a.f, before))), a.out.x.places(after)
		o.readouts = append(o.readouts, Readout{name + " of " + x.Name + ", mapped", carried, l.role}, Readout{name + " of " + y.Name, own, l.role})
		o.summary += fmt.Sprintf(" The %s of %s maps to %s, and the %[1]s of %[4]s is %s.", name, x.Name, carried, y.Name, own)
	}
	for _, r := range routes {
		paths := Layer{Shape: Guide, Role: r.role, Dash: Dashed}
		in, out := paths, paths
		for _, at := range r.from {
			paths.Points = append(paths.Points, a.path(at, a.f(at))...)
			in.Points = append(in.Points, vertical(at, a.in.heights)...)
			out.Points = append(out.Points, vertical(a.f(at), a.out.heights)...)
		}
		paths.Name = listed(r.names) + " of " + x.Name + ", mapped"
		o.onMap, o.onInput, o.onOutput = append(o.onMap, paths), append(o.onInput, in), append(o.onOutput, out)
	}
	return o, nil
}

// locate returns the landmark's places. Where there is none, the graph says why.
func (l landmark) locate(v Variable, g *graph) []float64 {
	places, err := numbers(l.find(v.Expr))
	if err != nil {
		g.curves[0].notes = append(g.curves[0].notes, fmt.Sprintf("No %s of %s is marked: %v.", l.name, v.Name, err))
	}
	return places
}

func (l landmark) dots(g *graph, places []float64) Layer {
	layer := Layer{Shape: Dots, Role: l.role, Marker: l.marker, Side: After}
	for _, x := range places {
		layer.Points = append(layer.Points, Point{x, l.height * g.onCurve(g.curves[0], x).Y})
		layer.Texts = append(layer.Texts, l.name)
	}
	return layer
}

// stems rules the landmark across the density.
func (l landmark) stems(g *graph, places []float64) Layer {
	layer := Layer{Shape: Line, Role: l.role}
	for _, x := range places {
		layer.Points = append(layer.Points, vertical(x, Range{0, g.onCurve(g.curves[0], x).Y})...)
	}
	return layer
}

// onCurve returns the point of a density, or the tip of its stem, over x.
func (g *graph) onCurve(c *curve, x float64) Point {
	if mass := c.law.massAt(x); mass > 0 {
		return Point{x, mass * g.massScale}
	}
	return Point{x, g.heights.clamp(c.law.pdf(x))}
}

// numbers unpacks an answer of the engine that is a number or a list.
func numbers(e *formula.Expr, err error) ([]float64, error) {
	if err != nil {
		return nil, err
	}
	if _, isList, _ := formula.Length(e); isList {
		return formula.Values(e)
	}
	v, err := formula.Float(e)
	if err != nil {
		return nil, err
	}
	return []float64{v}, nil
}

// places writes a few positions.
func (r Range) places(xs []float64) string {
	if len(xs) == 0 {
		return "none"
	}
	texts := make([]string, len(xs))
	for i, x := range xs {
		texts[i] = r.fine(x)
	}
	return listed(texts)
}
