package figure

import (
	"fmt"
	"math"
	"slices"
)

// A route is the path through the map that landmarks in one place share.
type route struct {
	from  []float64
	names []string
	role  Role
}

// follow carries the named landmarks of x through the map, and marks those of y beside them.
func (a *areas) follow(x, y Variable, names []string) (o overlay, err error) {
	var routes []route
	for turn, name := range names {
		if slices.Contains(names[:turn], name) {
			continue
		}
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
		a.compare(&o, l, before, after)
	}
	for _, r := range routes {
		a.carryRoute(&o, r)
	}
	return o, nil
}

// compare marks a landmark on both densities, and sets its image against the output's own.
func (a *areas) compare(o *overlay, l landmark, before, after []float64) {
	name, from, to := l.name, a.in.x.Label, a.out.x.Label
	o.onInput = append(o.onInput, l.dots(a.in, before))
	l.height = 1 // on its side, the density has no room for texts within it
	tips := l.dots(a.out, after)
	tips.Side = Above
	o.onOutput = append(o.onOutput, l.stems(a.out, after), tips)
	carried, own := a.out.x.places(heightsOf(evaluate(a.f, before))), a.out.x.places(after)
	o.readouts = append(o.readouts, Readout{name + " of " + from + ", mapped", carried, l.role}, Readout{name + " of " + to, own, l.role})
	o.summary += fmt.Sprintf(" The %s of %s maps to %s, and the %[1]s of %[4]s is %s.", name, from, carried, to, own)
}

func (a *areas) carryRoute(o *overlay, r route) {
	paths := Layer{Shape: Guide, Role: r.role, Dash: Dashed}
	in, out := paths, paths
	for _, at := range r.from {
		paths.Points = append(paths.Points, a.path(at, a.f(at))...)
		in.Points = append(in.Points, vertical(at, a.in.heights)...)
		out.Points = append(out.Points, vertical(a.f(at), a.out.heights)...)
	}
	paths.Name = listed(r.names) + " of " + a.in.x.Label + ", mapped"
	o.onMap, o.onInput, o.onOutput = append(o.onMap, paths), append(o.onInput, in), append(o.onOutput, out)
}
