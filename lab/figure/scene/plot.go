package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pushforward/lab/figure"
)

// An Item is something that plot draws: a [Variable], a [Function], a [Mark] or a [Rug].
type Item any

// PlotOptions are the named arguments of plot.
type PlotOptions struct {
	X, Y                  Bounds
	Title, XLabel, YLabel string
	// Top, if set, is read along a second axis.
	Top *Function
	// Seed is for a variable that has no exact density, and is shown by draws.
	Seed uint64
}

// A Plot is a graph with all that is drawn over it.
type Plot struct {
	Graph
	Title string
	// Caption, if set, stands in for the summary of the curves.
	Caption string
	Top     *figure.MappedAxis
	Marks   []figure.Layer
	Extras  figure.Figure // readouts and notes
	Samples []Variable
}

// NewPlot draws the items on shared axes.
func NewPlot(items []Item, o PlotOptions) (*Plot, error) {
	p := &Plot{Title: o.Title}
	subjects, err := p.subjects(items, o.Seed)
	if err != nil {
		return nil, err
	}
	view := figure.UnitRange
	if o.X.Lo == nil || o.X.Hi == nil {
		view = plotView(subjects, items)
	}
	if view, err = o.X.Over(view); err != nil {
		return nil, err
	}
	if err := view.CheckResolved(); err != nil {
		return nil, err
	}
	p.label(subjects, view)
	p.X.Label, p.YLabel = cmp.Or(o.XLabel, p.X.Label), cmp.Or(o.YLabel, p.YLabel)
	for _, s := range subjects {
		if err := p.add(s); err != nil {
			return nil, err
		}
	}
	if p.underflows(subjects) {
		return nil, figure.ErrTooSmall
	}
	p.Shaded = len(p.Histograms) == 0
	p.Fit()
	if p.Heights, err = o.Y.Over(p.Heights); err != nil {
		return nil, err
	}
	for _, c := range p.Curves {
		if c.Law == nil && o.Y != (Bounds{}) { // the reader chose what runs off the scale
			c.Notes, c.Points = nil, SplitAtJumps(c.At, Refined(c.At, Merged(c.Points), p.Heights, Flatness), p.Heights)
		}
	}
	if o.Top != nil {
		p.Top = MapAxis(o.Top.Compile(), view, o.Top.Name, counterparts[p.X.Role])
	}
	return p, p.annotate(items)
}

// counterparts gives the role of a second axis from that of the first.
var counterparts = map[figure.Role]figure.Role{figure.Input: figure.Output, figure.Output: figure.Input}

// label names the axes after what is drawn on them.
func (p *Plot) label(subjects []*subject, view figure.Range) {
	p.X = figure.Axis{Range: view, Label: "value", Whole: len(subjects) > 0}
	var laws []*subject
	densities, masses := false, false
	for _, s := range subjects {
		whole := s.bins.whole
		switch {
		case s.function != nil:
			p.X.Label, p.X.Role = s.function.Param.Name(), cmp.Or(p.X.Role, s.function.Role)
		case s.law != nil:
			laws, whole = append(laws, s), s.law.Whole()
			densities, masses = densities || !s.law.Discrete(), masses || len(s.law.Atoms) > 0
		case s.partner == nil:
			// A bar that spans several whole numbers has the height of a density too.
			densities, masses = densities || !s.bins.discrete, masses || len(s.bins.atoms) > 0
		}
		p.X.Whole = p.X.Whole && whole
	}
	if len(laws) == 1 {
		p.X.Label, p.X.Role = laws[0].title, laws[0].Role
	} else if len(subjects) == 1 && subjects[0].draws != nil {
		p.X.Label, p.X.Role = subjects[0].title, subjects[0].Role
	} else if i := slices.IndexFunc(subjects, func(s *subject) bool { return s.draws != nil }); i >= 0 && len(laws) == 0 {
		p.X.Role = subjects[i].Role
	}
	switch {
	case densities && masses:
		p.YLabel = "density or probability"
	case densities:
		p.YLabel = "density"
	case masses:
		p.YLabel = "probability"
	case len(subjects) == 1:
		p.YLabel = subjects[0].title
	default:
		p.YLabel = "value"
	}
}

// underflows reports whether the plot is of functions alone, which would pass for 0 though they are not.
func (p *Plot) underflows(subjects []*subject) bool {
	shows := func(c *Curve) bool { return c.Law != nil || max(-c.Heights.Lo, c.Heights.Hi) >= figure.SmallestDrawn }
	if len(p.Histograms) > 0 || slices.ContainsFunc(p.Curves, shows) {
		return false
	}
	return slices.ContainsFunc(subjects, func(s *subject) bool { return s.function.isNonzero(p.X.Range) })
}

func (p *Plot) add(s *subject) (err error) {
	var c *Curve
	switch view := p.X.Range; {
	case s.law != nil:
		c = DensityCurve(s.law, s.title, view)
	case s.function != nil:
		if c, err = FunctionCurve(*s.function, view); err != nil {
			return err
		}
	default:
		if s.partner != nil {
			s.bins = BinningOf(s.partner.law, view)
		}
		first := firstDraws
		if s.ofExperiments {
			first = s.pilotSize
		}
		t, err := startHistogram(s.draws, first, s.bins, view)
		if err != nil {
			return err
		}
		t.Style, t.Subject, t.UnderCurve, t.ofExperiments = s.Style, s.title, s.partner != nil, s.ofExperiments
		p.Histograms = append(p.Histograms, t)
		return nil
	}
	c.Style = s.Style
	p.Curves = append(p.Curves, c)
	return nil
}

// Note says what the picture leaves out, unless that has been said.
func (p *Plot) Note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(p.Extras.Notes, text) {
		p.Extras.Notes = append(p.Extras.Notes, text)
	}
}

// Draw returns the plot as it stands. It has no controls.
func (p *Plot) Draw(Positions) figure.Figure {
	panel := p.Panel()
	panel.Title, panel.Top, panel.Layers = p.Title, p.Top, append(panel.Layers, p.Marks...)
	return figure.Figure{
		Panels: []figure.Panel{panel}, Readouts: slices.Clone(p.Extras.Readouts), Notes: slices.Concat(p.Extras.Notes, p.Notes()),
		Summary: strings.TrimSpace(cmp.Or(p.Caption, p.Summary()) + p.Extras.Summary), Tables: p.Tables(), Coarse: p.Coarse(), Done: p.done(),
	}
}

// Scene returns a scene that shows the plot alone.
func (p *Plot) Scene() *Scene { return &Scene{Draws: p.Samples, Draw: p.Draw, Step: p.Refine} }
