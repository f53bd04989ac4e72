package figure

import (
	"fmt"
	"slices"
	"strings"

	"pushforward/lab/formula"
)

// headroom is the share of a panel's height that is left above its curves.
const headroom = 0.1

// barRoom is how much taller than its curve a panel is made, for the scatter of a few draws.
const barRoom = 1.25

// A graph is curves and histograms over one axis. Most panels start as one.
type graph struct {
	x       Axis
	yLabel  string
	curves  []*curve
	tallies []*tally
	// shaded fills the area under each density.
	shaded bool
	// heights is the vertical range, and massScale the height of a probability of 1.
	heights   Range
	massScale float64
	// later holds the slow steps that are left for refine.
	later []func()
}

// graphOf starts the graph of one variable's density.
func graphOf(l *law, name string, role Role, view Range) *graph {
	c := densityCurve(l, name, view)
	c.role = role
	g := &graph{x: Axis{Range: view, Label: name, Role: role, Whole: l.whole()}, yLabel: densityLabel(name), curves: []*curve{c}}
	if l.discrete() {
		g.yLabel = "probability"
	}
	g.fit()
	return g
}

// check lays draws under the graph's first curve.
func (g *graph) check(values []float64, total int) *tally {
	c := g.curves[0]
	t := tallyOf(values, binningOf(c.law, g.x.Range), total, g.x.Range)
	t.role, t.subject = c.role, "draws"
	g.tallies = []*tally{t}
	return t
}

// fit chooses the vertical range, once, so that it holds still as draws come.
func (g *graph) fit() {
	heights, heaviest := nothing, 0.0
	someShow := slices.ContainsFunc(g.curves, func(c *curve) bool { return len(c.points) > 0 && !c.thin })
	for _, c := range g.curves {
		if !c.thin || !someShow {
			heights = heights.with(c.heights.Lo, c.heights.Hi)
		}
		heaviest = max(heaviest, highest(g.masses(c)))
	}
	curves := heights.Hi
	for _, t := range g.tallies {
		top := highest(t.outline())
		if t.checks && slices.ContainsFunc(g.curves, (*curve).clipped) {
			top = min(top, curves) // the bar at a pole is cut off as the pole is
		}
		heights, heaviest = heights.with(0, top), max(heaviest, highest(t.masses()))
	}
	// A probability and a density have different units, and share a scale only if both show on it.
	g.massScale = 1
	if top := heights.Hi; top > 0 && heaviest > 0 && (heaviest > 5*top || heaviest < top/5) {
		g.massScale = 0.8 * top / heaviest
	}
	if heaviest > 0 {
		heights = heights.with(0, 1.08*heaviest*g.massScale)
	}
	if heights.Lo > 0 && heights.Lo < heights.Hi/3 {
		heights.Lo = 0
	}
	g.heights = heights.padded(headroom)
	if heights.Lo >= 0 && heights.Hi > 0 {
		g.heights.Lo = max(g.heights.Lo, 0)
	}
}

// masses returns the point masses of a curve that are in view.
func (g *graph) masses(c *curve) (points []Point) {
	if c.law != nil {
		for _, a := range c.law.atoms {
			if g.x.Holds(a.At) {
				points = append(points, Point{a.At, a.Mass})
			}
		}
	}
	return points
}

// refine takes a slow step or counts more draws, and reports whether anything was left.
func (g *graph) refine() bool {
	if len(g.later) == 0 {
		return slices.ContainsFunc(g.tallies, (*tally).refine)
	}
	step := g.later[0]
	g.later = g.later[1:]
	step()
	return true
}

// soon takes a step of work on x: at once, or later if x is slow.
func (g *graph) soon(x *formula.Expr, step func()) {
	if isComposite(x) {
		g.later = append(g.later, step)
	} else {
		step()
	}
}

func (g *graph) coarse() bool {
	return len(g.later) > 0 || slices.ContainsFunc(g.tallies, func(t *tally) bool { return t.reader != nil })
}

func (g *graph) notes() (notes []string) {
	for _, c := range g.curves {
		notes = append(notes, c.notes...)
		if masses := g.masses(c); len(masses) <= maxTableRows && len(tallestPerColumn(masses, g.x.Range)) < len(masses) {
			notes = append(notes, fmt.Sprintf("Some stems of %s stand too close to tell apart. The table of values lists them.", c.subject))
		}
	}
	for _, t := range g.tallies {
		if outside := t.share(t.counts.Below + t.counts.Above); outside > notedShare && !t.checks {
			notes = append(notes, fmt.Sprintf("The range shown leaves out %s of %s.", strings.ToLower(roughly(outside)), t.subject))
		}
		if t.err != nil {
			notes = append(notes, fmt.Sprintf("The histogram of %s stopped after %d draws: %v.", t.subject, t.counts.N, t.err))
		}
	}
	if g.massScale != 1 {
		notes = append(notes, "Point masses are probabilities, not densities, so their stems are on a scale of their own.")
	}
	return notes
}

// onCurve returns the point of a density, or the tip of its stem, over x.
func (g *graph) onCurve(c *curve, x float64) Point {
	if mass := c.law.massAt(x); mass > 0 {
		return Point{x, mass * g.massScale}
	}
	return Point{x, g.heights.clamp(c.law.pdf(x))}
}

// dropLine runs from a point down to the axis.
func (g *graph) dropLine(at Point, role Role) Layer {
	return Layer{Shape: Guide, Role: role, Dash: Dashed, Points: vertical(at.X, Range{g.heights.Lo, at.Y})}
}
