package figure

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/formula"
)

// headroom is the share of a panel's height that is left above its curves.
const headroom = 0.1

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
	g := &graph{x: Axis{Range: view, Label: name, Role: role, Whole: l.whole()}, yLabel: densityOf(name), curves: []*curve{c}}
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
	for _, c := range g.curves {
		heights = heights.with(c.heights.Lo, c.heights.Hi)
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

func highest(points []Point) (top float64) {
	for _, p := range points {
		if p.Y > top {
			top = p.Y
		}
	}
	return top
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

// panel draws the graph, with the given layers between its areas and its lines.
func (g *graph) panel(middle ...Layer) Panel {
	p := Panel{X: g.x, Y: Axis{Range: g.heights, Label: g.yLabel}}
	for _, t := range g.tallies {
		p.Layers = append(p.Layers, g.tallyLayers(t)...)
	}
	for _, c := range g.curves {
		if g.shaded && c.law != nil {
			p.Layers = append(p.Layers, Layer{Shape: Region, Role: c.role, Opacity: 0.12, Points: under(c.points)})
		}
	}
	p.Layers = append(p.Layers, middle...)
	for _, c := range g.curves {
		if len(c.points) > 0 {
			p.Layers = append(p.Layers, Layer{Shape: Line, Role: c.role, Dash: c.dash, Name: c.name, Points: c.points})
		}
		if c.law != nil {
			p.Layers = slices.Concat(p.Layers, g.stemLayers(c), g.overflow(c))
		}
	}
	return p
}

func (g *graph) tallyLayers(t *tally) (layers []Layer) {
	bars, outline := t.outline(), t.outline()
	masses := t.masses()
	width := g.x.width() / 50
	for i := 1; i < len(masses); i++ {
		width = min(width, 0.4*(masses[i].X-masses[i-1].X))
	}
	for _, m := range masses {
		bars = append(append(bars, gap), rectangle(Range{m.X - width, m.X + width}, Range{0, m.Y * g.massScale})...)
	}
	return []Layer{
		{Shape: Region, Role: t.role, Name: t.name, Points: bars},
		{Shape: Guide, Role: t.role, Opacity: 0.5, Points: outline},
	}
}

const (
	maxLabelledStems = 5
	maxDrawnStems    = 600
)

func (g *graph) stemLayers(c *curve) []Layer {
	masses := g.masses(c)
	if len(masses) == 0 {
		return nil
	}
	stems := Layer{Shape: Line, Role: c.role, Dash: c.dash}
	tips := Layer{Shape: Dots, Role: c.role, Side: After}
	if c.law.discrete() {
		tips.Name = c.name
	}
	for _, m := range tallestPerColumn(masses, g.x.Range) {
		stems.Points = append(stems.Points, vertical(m.X, Range{0, m.Y * g.massScale})...)
		tips.Points = append(tips.Points, Point{m.X, m.Y * g.massScale})
		if len(masses) <= maxLabelledStems && (!c.law.discrete() || g.massScale != 1) {
			tips.Texts = append(tips.Texts, "P = "+digits(m.Y, 3))
		}
	}
	if len(masses) > 40 {
		stems.Shape, stems.Opacity, tips.Shape, tips.Opacity = Guide, 0.5, Cloud, 1
	}
	return []Layer{stems, tips}
}

// tallestPerColumn drops the stems that a taller one would hide.
func tallestPerColumn(stems []Point, view Range) (kept []Point) {
	column := func(p Point) int { return int(view.Share(p.X) * maxDrawnStems) }
	for _, s := range stems {
		if last := len(kept) - 1; last < 0 || column(kept[last]) != column(s) {
			kept = append(kept, s)
		} else if s.Y > kept[last].Y {
			kept[last] = s
		}
	}
	return kept
}

// overflow puts an arrow, with the height reached, on each peak that leaves the panel.
func (g *graph) overflow(c *curve) []Layer {
	arrows := Layer{Shape: Dots, Role: c.role, Marker: ArrowUp}
	var peak Point
	for _, p := range append(slices.Clip(c.points), Point{}) {
		switch {
		case p.Y > max(peak.Y, g.heights.Hi):
			peak = p
		case p.Y <= g.heights.Hi && peak.Y > 0:
			text := digits(peak.Y, 2)
			if peak.X == g.x.Lo || peak.X == g.x.Hi { // it may go on rising outside
				text = ""
			}
			arrows.Points, arrows.Texts = append(arrows.Points, Point{peak.X, g.heights.Hi}), append(arrows.Texts, text)
			peak = Point{}
		}
	}
	if len(arrows.Points) == 0 {
		return nil
	}
	arrows.Side = After
	return []Layer{arrows}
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
	}
	for _, t := range g.tallies {
		if outside := t.share(t.counts.Below + t.counts.Above); outside > notedShare && !t.checks {
			notes = append(notes, fmt.Sprintf("%s of %s lies outside the range shown.", roughly(outside), t.subject))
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

// margin turns a graph's panel into a margin. On the left it lies on its side.
func margin(p Panel, place Place) Panel {
	p.Place = place
	if place != Left {
		return p
	}
	p.X, p.Y = p.Y, p.X
	p.Layers = slices.Clone(p.Layers)
	for i, l := range p.Layers {
		l.Points = transposed(l.Points)
		l.Side = [...]Side{Above: After, Under: Before, Before: Under, After: Above, Centred: Centred}[l.Side]
		if l.Marker == ArrowUp {
			l.Marker = ArrowRight
		}
		p.Layers[i] = l
	}
	return p
}

func transposed(points []Point) []Point {
	out := make([]Point, len(points))
	for i, p := range points {
		out[i] = Point{p.Y, p.X}
	}
	return out
}

// dot is one marked point, with its text if it has one.
func dot(at Point, role Role, marker Marker, text string) Layer {
	l := Layer{Shape: Dots, Role: role, Marker: marker, Points: []Point{at}}
	if text != "" {
		l.Texts = []string{text}
	}
	return l
}

// caption is a text with no marker.
func caption(at Point, role Role, side Side, text string) Layer {
	l := dot(at, role, NoMarker, text)
	l.Side = side
	return l
}

// along is a control that moves through r in round steps.
func along(name, label string, r Range, start float64) Control {
	step := roundStep(r.width() / 400)
	snap := func(x float64, round func(float64) float64) float64 { return round(x/step) * step }
	c := Control{Name: name, Label: label, Step: step, Min: snap(r.Lo+1e-6*step, math.Ceil), Max: snap(r.Hi-1e-6*step, math.Floor)}
	c.Value = Range{c.Min, c.Max}.clamp(snap(start, math.Round))
	return c
}

// counter is a playable control for how many of n things are shown. It starts
// at its end, so the first picture is the finished one.
func counter(name, label string, n int) Control {
	return Control{Name: name, Label: label, Min: 0, Max: float64(n), Step: 1, Value: float64(n), Seconds: 20}
}
