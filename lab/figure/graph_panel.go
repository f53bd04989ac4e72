package figure

import (
	"slices"

	"pushforward/lab/wide"
)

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
	for i, c := range g.curves {
		line := Layer{Shape: Line, Role: c.role, Dash: c.dash, Name: c.name, Points: c.points, Subject: c.heading()}
		if slices.ContainsFunc(g.curves[i+1:], func(later *curve) bool { return later.covers(c, g.heights) }) {
			line.Shape, line.Opacity = Band, 0.45 // so that both show
		}
		if len(c.points) > 0 {
			p.Layers = append(p.Layers, line)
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
	width = max(width, g.x.width()/maxDrawnStems/2)
	for _, m := range masses {
		bars = append(append(bars, gap), rectangle(Range{m.X - width, m.X + width}, Range{0, m.Y * g.massScale})...)
	}
	return []Layer{
		{Shape: Region, Role: t.role, Name: t.name, Points: bars},
		{Shape: Guide, Role: t.role, Opacity: 0.5, Points: outline, Subject: t.subject},
	}
}

const (
	maxLabelledStems = 5
	maxLabelledPeaks = 4
	maxDrawnStems    = 600
)

func (g *graph) stemLayers(c *curve) []Layer {
	masses := g.masses(c)
	if len(masses) == 0 {
		return nil
	}
	stems := Layer{Shape: Line, Role: c.role, Dash: c.dash}
	tips := Layer{Shape: Dots, Role: c.role, Side: After}
	if g.massScale == 1 {
		tips.Subject = "point mass of " + c.subject
	}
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

// overflow puts an arrow on each peak that leaves the panel, with its height where that is known.
func (g *graph) overflow(c *curve) []Layer {
	arrows := Layer{Shape: Dots, Role: c.role, Marker: ArrowUp}
	var peak Point
	for _, p := range append(slices.Clip(c.points), Point{}) {
		switch {
		case p.Y > max(peak.Y, g.heights.Hi):
			peak = p
		case p.Y <= g.heights.Hi && peak.Y > 0:
			text, isInside := "", g.x.Lo < peak.X && peak.X < g.x.Hi // at an end, it may go on rising outside
			if !wide.Finite(peak.Y) || isInside && !c.runsOff && peak.Y == highest(c.points) {
				text = digits(peak.Y, 2)
			}
			arrows.Points, arrows.Texts = append(arrows.Points, Point{peak.X, g.heights.Hi}), append(arrows.Texts, text)
			peak = Point{}
		}
	}
	if len(arrows.Points) == 0 {
		return nil
	}
	if arrows.Side = After; len(arrows.Points) > maxLabelledPeaks {
		arrows.Texts = nil
	}
	return []Layer{arrows}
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
