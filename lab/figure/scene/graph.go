package scene

import (
	"fmt"
	"slices"
	"strings"

	"pushforward/lab/figure"
	"pushforward/lab/formula"
)

// Headroom is the fraction of a panel's height that is left above its curves.
const Headroom = 0.1

// BarRoom is how much taller than its curve a panel is made, for the scatter of a few draws.
const BarRoom = 1.25

// A Graph is curves and histograms over one axis. Most panels start as one.
type Graph struct {
	X          figure.Axis
	YLabel     string
	Curves     []*Curve
	Histograms []*Histogram
	// Shaded fills the area under each density.
	Shaded bool
	// Heights is the vertical range, and MassScale the height of a probability of 1.
	Heights   figure.Range
	MassScale float64
	// later holds the slow steps that are left for Refine.
	later []func()
}

// GraphOf starts the graph of one variable's density.
func GraphOf(l *Law, name string, role figure.Role, view figure.Range) *Graph {
	c := DensityCurve(l, name, view)
	c.Role = role
	g := &Graph{X: figure.Axis{Range: view, Label: name, Role: role, Whole: l.Whole()}, YLabel: DensityLabel(name), Curves: []*Curve{c}}
	if l.Discrete() {
		g.YLabel = "probability"
	}
	g.Fit()
	return g
}

// AddDraws lays draws under the graph's first curve.
func (g *Graph) AddDraws(values []float64, total int) *Histogram {
	c := g.Curves[0]
	t := histogramOf(values, BinningOf(c.Law, g.X.Range), total, g.X.Range)
	t.Role, t.Subject = c.Role, "draws"
	g.Histograms = []*Histogram{t}
	return t
}

// Fit chooses the vertical range, once, so that it holds still as draws come.
func (g *Graph) Fit() {
	heights, heaviest := figure.EmptyRange, 0.0
	someShow := slices.ContainsFunc(g.Curves, func(c *Curve) bool { return len(c.Points) > 0 && !c.thin })
	for _, c := range g.Curves {
		if !c.thin || !someShow {
			heights = heights.Including(c.Heights.Lo, c.Heights.Hi)
		}
		heaviest = max(heaviest, Highest(g.Masses(c)))
	}
	curves := heights.Hi
	for _, t := range g.Histograms {
		top := Highest(t.outline())
		if t.UnderCurve && slices.ContainsFunc(g.Curves, (*Curve).Clipped) {
			top = min(top, curves) // the bar at a pole is cut off as the pole is
		}
		heights, heaviest = heights.Including(0, top), max(heaviest, Highest(t.masses()))
	}
	// A probability and a density have different units, and share a scale only if both show on it.
	g.MassScale = 1
	if top := heights.Hi; top > 0 && heaviest > 0 && (heaviest > 5*top || heaviest < top/5) {
		g.MassScale = 0.8 * top / heaviest
	}
	if heaviest > 0 {
		heights = heights.Including(0, 1.08*heaviest*g.MassScale)
	}
	if heights.Lo > 0 && heights.Lo < heights.Hi/3 {
		heights.Lo = 0
	}
	g.Heights = heights.Padded(Headroom)
	if heights.Lo >= 0 && heights.Hi > 0 {
		g.Heights.Lo = max(g.Heights.Lo, 0)
	}
}

// Masses returns the point masses of a curve that are in view.
func (g *Graph) Masses(c *Curve) (points []figure.Point) {
	if c.Law != nil {
		for _, a := range c.Law.Atoms {
			if g.X.Holds(a.At) {
				points = append(points, figure.Point{X: a.At, Y: a.Mass})
			}
		}
	}
	return points
}

// Refine takes a slow step or counts more draws, and reports whether anything was left.
func (g *Graph) Refine() bool {
	if len(g.later) == 0 {
		return slices.ContainsFunc(g.Histograms, (*Histogram).refine)
	}
	step := g.later[0]
	g.later = g.later[1:]
	step()
	return true
}

// soon runs a step of work on x at once, or leaves it for Refine if x has several sources and so is slow.
func (g *Graph) soon(x *formula.Expr, step func()) {
	if isComposite(x) {
		g.later = append(g.later, step)
	} else {
		step()
	}
}

// Coarse reports whether Refine has work left.
func (g *Graph) Coarse() bool {
	return len(g.later) > 0 || slices.ContainsFunc(g.Histograms, func(t *Histogram) bool { return t.reader != nil })
}

// done is the share of its draws that the histogram which is filling in has counted, or 0 if none is.
func (g *Graph) done() float64 {
	for _, t := range g.Histograms {
		if t.reader != nil {
			return float64(t.reader.Done()) / float64(t.reader.Len())
		}
	}
	return 0
}

// Notes say what the graph leaves out.
func (g *Graph) Notes() (notes []string) {
	for _, c := range g.Curves {
		notes = append(notes, c.Notes...)
		if masses := g.Masses(c); len(masses) <= MaxTableRows && len(TallestPerColumn(masses, g.X.Range)) < len(masses) {
			notes = append(notes, fmt.Sprintf("Some stems of %s stand too close to tell apart. The table of values lists them.", c.Subject))
		}
	}
	for _, t := range g.Histograms {
		if outside := t.fraction(t.Counts.Below + t.Counts.Above); outside > NotedFraction && !t.UnderCurve {
			notes = append(notes, fmt.Sprintf("The range shown leaves out %s of %s.", strings.ToLower(RoughPercent(outside)), t.Subject))
		}
		if t.ofExperiments && t.reader != nil {
			notes = append(notes, fmt.Sprintf("%s of %s experiments have been made so far.", Count(t.reader.Done()), Count(t.reader.Len())))
		}
		if t.err != nil {
			notes = append(notes, fmt.Sprintf("The histogram of %s stopped after %d draws: %v.", t.Subject, t.Counts.N, t.err))
		}
	}
	if g.MassScale != 1 {
		notes = append(notes, "Point masses are probabilities, not densities, so their stems are on a scale of their own.")
	}
	return notes
}

// OnCurve returns the point of a density, or the tip of its stem, over x.
func (g *Graph) OnCurve(c *Curve, x float64) figure.Point {
	if mass := c.Law.MassAt(x); mass > 0 {
		return figure.Point{X: x, Y: mass * g.MassScale}
	}
	return figure.Point{X: x, Y: g.Heights.Clamp(c.Law.PDF(x))}
}

// DropLine runs from a point down to the axis.
func (g *Graph) DropLine(at figure.Point, role figure.Role) figure.Layer {
	return figure.Layer{Shape: figure.Guide, Role: role, Dash: figure.Dashed, Points: Vertical(at.X, figure.Range{Lo: g.Heights.Lo, Hi: at.Y})}
}

// Marginal is the graph of one coordinate of a plane: its draws, under its
// exact density where the engine has one. If that is slow, the draws come first.
func Marginal(v Variable, draws []float64, view figure.Range, role figure.Role) *Graph {
	t := histogramOf(draws, binningFor(draws[:min(len(draws), PilotSize)], true), len(draws), view)
	t.Role, t.Subject, t.UnderCurve = role, "the draws of "+v.Name, false
	g := &Graph{X: figure.Axis{Range: view, Label: v.Name, Role: role}, YLabel: DensityLabel(v.Name), Histograms: []*Histogram{t}}
	g.Fit()
	g.soon(v.Expr, func() {
		if l, err := LawOf(v.Expr); err == nil {
			*g = *GraphOf(l, v.Name, role, view)
			g.AddDraws(draws, len(draws))
			g.Fit()
		}
	})
	return g
}
