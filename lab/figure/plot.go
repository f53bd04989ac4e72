package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// An Item is something that [Plot] draws: a [Variable], a [Function], a [Mark] or a [Rug].
type Item any

// A Rug is a tick on the axis for each value.
type Rug struct {
	Values []float64
}

// Bounds are the ends of an axis that the reader has set. Nil leaves an end to the figure.
type Bounds struct{ Lo, Hi *float64 }

// over replaces the ends of r that are set. If that passes the other end, it moves along.
func (b Bounds) over(r Range) (Range, error) {
	width := r.width()
	if b.Lo != nil {
		r.Lo = *b.Lo
	}
	if b.Hi != nil {
		r.Hi = *b.Hi
	}
	if r.Lo >= r.Hi && b.Hi == nil {
		r.Hi = r.Lo + max(width, math.Abs(r.Lo))
	} else if r.Lo >= r.Hi && b.Lo == nil {
		r.Lo = r.Hi - max(width, math.Abs(r.Hi))
	}
	if !(r.width() > 0 && finite(r.width())) {
		return r, fmt.Errorf("an axis cannot run from %s to %s: its ends must be finite, and the first below the second",
			number(r.Lo), number(r.Hi))
	}
	return r, nil
}

// PlotOptions are the named arguments of plot.
type PlotOptions struct {
	X, Y                  Bounds
	Title, XLabel, YLabel string
	// Top, if set, is read along a second axis.
	Top *Function
	// Seed is for a variable that has no exact density, and is shown by draws.
	Seed uint64
}

// A plot is a graph with all that is drawn over it.
type plot struct {
	graph
	title string
	// caption, if set, stands in for the summary of the curves.
	caption string
	top     *MappedAxis
	marks   []Layer
	extras  Figure // readouts and notes
	samples []Variable
}

// Plot draws items on shared axes.
func Plot(items []Item, o PlotOptions) (*Scene, error) {
	p, err := newPlot(items, o)
	if err != nil {
		return nil, err
	}
	return p.scene(), nil
}

func newPlot(items []Item, o PlotOptions) (*plot, error) {
	p := &plot{title: o.Title}
	subjects, err := p.subjects(items, o.Seed)
	if err != nil {
		return nil, err
	}
	view := unit
	if o.X.Lo == nil || o.X.Hi == nil {
		view = plotView(subjects, items)
	}
	if view, err = o.X.over(view); err != nil {
		return nil, err
	}
	p.label(subjects, view)
	p.x.Label, p.yLabel = cmp.Or(o.XLabel, p.x.Label), cmp.Or(o.YLabel, p.yLabel)
	for _, s := range subjects {
		if err := p.add(s); err != nil {
			return nil, err
		}
	}
	p.shaded = len(p.tallies) == 0
	p.fit()
	if p.heights, err = o.Y.over(p.heights); err != nil {
		return nil, err
	}
	for _, c := range p.curves {
		if c.law == nil && o.Y != (Bounds{}) { // the reader chose what runs off the scale
			c.notes, c.points = nil, broken(c.at, smoothed(c.at, merged(c.points), p.heights, flatness), p.heights)
		}
	}
	if o.Top != nil {
		p.top = mappedAxis(o.Top.compile(), view, o.Top.Name, counterparts[p.x.Role])
	}
	return p, p.annotate(items)
}

// counterparts gives the role of a second axis from that of the first.
var counterparts = map[Role]Role{Input: Output, Output: Input}

// label names the axes after what is drawn on them.
func (p *plot) label(subjects []*subject, view Range) {
	p.x = Axis{Range: view, Label: "value", Whole: len(subjects) > 0}
	var laws []*subject
	densities, masses := false, false
	for _, s := range subjects {
		whole := s.bins.whole
		switch {
		case s.function != nil:
			p.x.Label, p.x.Role = s.function.Param.Name(), cmp.Or(p.x.Role, s.function.Role)
		case s.law != nil:
			laws, whole = append(laws, s), s.law.whole()
			densities, masses = densities || !s.law.discrete(), masses || len(s.law.atoms) > 0
		case s.partner == nil:
			densities, masses = densities || !whole && !s.bins.discrete, masses || whole || len(s.bins.atoms) > 0
		}
		p.x.Whole = p.x.Whole && whole
	}
	if len(laws) == 1 {
		p.x.Label, p.x.Role = laws[0].title, laws[0].role
	} else if len(subjects) == 1 && subjects[0].draws != nil {
		p.x.Label, p.x.Role = subjects[0].title, subjects[0].role
	} else if i := slices.IndexFunc(subjects, func(s *subject) bool { return s.draws != nil }); i >= 0 && len(laws) == 0 {
		p.x.Role = subjects[i].role
	}
	switch {
	case densities && masses:
		p.yLabel = "density or probability"
	case densities:
		p.yLabel = "density"
	case masses:
		p.yLabel = "probability"
	case len(subjects) == 1:
		p.yLabel = subjects[0].title
	default:
		p.yLabel = "value"
	}
}

func (p *plot) add(s *subject) (err error) {
	var c *curve
	switch view := p.x.Range; {
	case s.law != nil:
		c = densityCurve(s.law, s.title, view)
	case s.function != nil:
		if c, err = functionCurve(*s.function, view); err != nil {
			return err
		}
	default:
		if s.partner != nil {
			s.bins = binningOf(s.partner.law, view)
		}
		t, err := startTally(s.draws, s.bins, view)
		if err != nil {
			return err
		}
		t.style, t.subject, t.checks = s.style, s.title, s.partner != nil
		p.tallies = append(p.tallies, t)
		return nil
	}
	c.style = s.style
	p.curves = append(p.curves, c)
	return nil
}

func (p *plot) draw(positions) Figure {
	panel := p.panel()
	panel.Title, panel.Top, panel.Layers = p.title, p.top, append(panel.Layers, p.marks...)
	return Figure{
		Panels: []Panel{panel}, Readouts: slices.Clone(p.extras.Readouts), Notes: slices.Concat(p.extras.Notes, p.notes()),
		Summary: cmp.Or(p.caption, p.summary()) + p.extras.Summary, Tables: p.tables(), Coarse: p.coarse(),
	}
}

func (p *plot) scene() *Scene { return &Scene{Draws: p.samples, draw: p.draw, refine: p.refine} }
