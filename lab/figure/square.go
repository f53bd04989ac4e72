package figure

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

// A square compares two routes from a likelihood to a result in a new
// parameter: infer and then change the parameter, or change it and then infer.
type square struct {
	oldName, newName string
	f                func(float64) float64
	// flatInOld and flatInNew are posteriors of the old parameter, from priors
	// that are flat in the one or the other, and change leads to the new.
	flatInOld, flatInNew *formula.Expr
	change               Function
}

// A diagram is the texts of a square.
type diagram struct {
	start, changed    string // the top corners
	step              string // on the way down
	result            string // the bottom left corner
	byFirst, bySecond string // what each route brings to the bottom right
	commutes          bool
}

// Square shows whether an inference commutes with a change of parameter. What
// is inferred from the log likelihood over the range is "mle", "map" or "posterior".
func Square(logLikelihood, change Function, over Range, of string) (*Scene, error) {
	if err := requireOneToOne(change, over); err != nil {
		return nil, err
	}
	t, lo, hi := logLikelihood.Param, formula.Const(over.Lo), formula.Const(over.Hi)
	s := square{oldName: t.Name(), newName: change.Name, f: change.compile(), change: change}
	var err error
	if s.flatInOld, err = dist.LogDensity(logLikelihood.Body, t, lo, hi); err != nil {
		return nil, err
	}
	// A prior that is flat in f(t) has a density in t proportional to |f′(t)|.
	logSlope := formula.Log(formula.Abs(formula.Derivative(change.of(t), t)))
	if s.flatInNew, err = dist.LogDensity(formula.Add(logLikelihood.Body, logSlope), t, lo, hi); err != nil {
		return nil, err
	}
	for _, flat := range []Variable{{Name: s.oldName, Expr: s.flatInOld}, {Name: s.newName, Expr: s.flatInNew}} {
		if _, err := dist.LawOf(flat.Expr); err != nil && (of != "map" || flat.Expr == s.flatInOld) {
			return nil, fmt.Errorf("the likelihood cannot be drawn with unit area in %s, so narrow the range: %w", flat.Name, err)
		}
	}
	var d diagram
	var p *plot
	switch of {
	case "mle":
		// Under a flat prior the posterior has the shape of the likelihood.
		d, p, err = s.peaks("MLE", "L", "L′", s.flatInNew)
	case "map":
		d, p, err = s.peaks("MAP", "p", "p", s.flatInOld)
	case "posterior":
		d, p, err = s.posteriors()
	default:
		err = fmt.Errorf(`of must be "mle", "map" or "posterior", not %q`, of)
	}
	if err != nil {
		return nil, err
	}
	return &Scene{draw: func(at positions) Figure {
		f := p.draw(at)
		f.Panels = slices.Insert(f.Panels, 0, d.panel(s.oldName+" → "+s.newName))
		f.Summary = fmt.Sprintf("%s. Inferring first gives %s; changing the parameter first gives %s. %s", d.title(), d.byFirst, d.bySecond, f.Summary)
		return f
	}}, nil
}

// peaks compares the mapped peak of the first curve with the peak of the second, in the new parameter.
func (s square) peaks(estimate, oldCurve, newCurve string, second *formula.Expr) (d diagram, p *plot, err error) {
	d = diagram{start: oldCurve + "(" + s.oldName + ")", changed: newCurve + "(" + s.newName + ")", step: "maximize"}
	before, err := numbers(dist.Mode(s.flatInOld))
	if err != nil {
		return d, nil, err
	}
	curve := Variable{Name: s.newName, Expr: s.change.of(second)}
	after, err := numbers(dist.Mode(curve.Expr))
	if err != nil {
		return d, nil, err
	}
	mapped := make([]float64, len(before))
	for i, t := range before {
		mapped[i] = s.f(t)
	}
	slices.Sort(mapped)
	first, other := estimate+" of "+s.oldName+", mapped", estimate+" of "+s.newName
	l, err := lawOf(curve.Expr)
	if err != nil {
		return d, nil, err
	}
	// The peaks may lie close together, so the tails are left out.
	view := Range{l.quantile(0.005), l.quantile(0.88)}.with(mapped...).with(after...).padded(viewPad)
	p = &plot{graph: *graphOf(l, s.newName, Output, view)}
	p.yLabel, p.shaded, p.curves[0].notes = d.changed, true, nil
	if estimate == "MLE" {
		p.yLabel += ", rescaled"
		p.curves[0].subject, p.curves[0].column = "the rescaled likelihood", p.yLabel
	}
	own, carried := landmark{role: Fourth, marker: Diamond, height: 1}.dots(&p.graph, after), landmark{role: Third, marker: Ring, height: 1}.dots(&p.graph, mapped)
	own.Name, carried.Name, own.Texts, carried.Texts = other, first, nil, nil
	for _, l := range []Layer{carried, own} {
		for _, at := range l.Points {
			p.marks = append(p.marks, p.dropLine(at, l.Role))
		}
		p.marks = append(p.marks, l)
	}
	d.result = corner(s.oldName, nothing.with(before...).padded(0.5), before)
	d.byFirst, d.bySecond = corner(s.newName, view, mapped), corner(s.newName, view, after)
	d.commutes = slices.EqualFunc(mapped, after, func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*p.x.width() })
	p.extras.Readouts = []Readout{{first, p.x.places(mapped), Third}, {other, p.x.places(after), Fourth}}
	return d, p, nil
}

// corner writes where the peaks are, if there is room.
func corner(name string, view Range, peaks []float64) string {
	if len(peaks) > 1 {
		return count(len(peaks)) + " peaks"
	}
	return name + " = " + view.places(peaks)
}

// posteriors overlays the results of a flat prior in either parameter.
func (s square) posteriors() (d diagram, p *plot, err error) {
	d = diagram{
		start: "L(" + s.oldName + ")", changed: "L′(" + s.newName + ")", step: "flat prior", result: densityOf(s.oldName),
		byFirst: densityOf(s.newName) + ", flat in " + s.oldName, bySecond: densityOf(s.newName) + ", flat in " + s.newName,
	}
	items := []Item{
		Variable{Name: "flat in " + s.oldName, Expr: s.change.of(s.flatInOld), Role: Third},
		Variable{Name: "flat in " + s.newName, Expr: s.change.of(s.flatInNew), Role: Fourth},
	}
	if p, err = newPlot(items, PlotOptions{XLabel: s.newName, YLabel: "posterior density"}); err != nil {
		return d, nil, err
	}
	p.x.Role = Output
	for _, c := range p.curves {
		c.column, c.subject, c.notes = c.name, "the posterior from a prior "+c.name, nil
		p.extras.Readouts = append(p.extras.Readouts, Readout{"median, " + c.name, p.x.fine(c.law.quantile(0.5)), c.role})
	}
	a, b := p.curves[0].law, p.curves[1].law
	largest := 0.0
	for _, level := range unit.steps(50)[1:50] {
		largest = max(largest, math.Abs(b.cdf(a.quantile(level))-level))
	}
	// With much data the two come close, yet only an affine change makes them the same.
	slope := formula.Compile(formula.Derivative(s.change.Body, s.change.Param), s.change.Param)
	old, err := lawOf(s.flatInOld)
	if err != nil {
		return d, nil, err
	}
	slopes := nothing.with(heightsOf(evaluate(func(t float64) float64 { return slope.At(t) }, old.core.steps(traceSteps)))...)
	if d.commutes = slopes.width() <= 1e-12*math.Abs(slopes.Lo); !d.commutes {
		p.extras.Readouts = append(p.extras.Readouts, Readout{"largest gap between the cdfs", "about " + digits(largest, 2), Ink})
	}
	return d, p, nil
}

func (d diagram) title() string {
	if d.commutes {
		return "The square commutes"
	}
	return "The square does not commute"
}

// panel draws the square. One route is solid and the other dashed.
func (d diagram) panel(change string) Panel {
	const left, right, top, bottom = 0.17, 0.8, 0.9, 0.16
	relation := "≠"
	if d.commutes {
		relation = "="
	}
	p := diagramPanel()
	p.Title = d.title()
	arrow := func(from, to Point, head Marker, role Role, dash Dash, text string, side Side) {
		p.Layers = append(p.Layers,
			Layer{Shape: Line, Role: role, Dash: dash, Points: []Point{from, to}}, dot(to, role, head, ""),
			caption(Point{(from.X + to.X) / 2, (from.Y + to.Y) / 2}, Muted, side, text))
	}
	arrow(Point{left, top - 0.08}, Point{left, bottom + 0.1}, ArrowDown, Third, Solid, d.step, After)
	arrow(Point{left + 0.2, bottom}, Point{right - 0.22, bottom}, ArrowRight, Third, Solid, change, Above)
	arrow(Point{left + 0.13, top}, Point{right - 0.14, top}, ArrowRight, Fourth, Dashed, change, Above)
	arrow(Point{right, top - 0.08}, Point{right, bottom + 0.3}, ArrowDown, Fourth, Dashed, d.step, Before)
	p.Layers = append(p.Layers,
		caption(Point{left, top}, Input, Centred, d.start),
		caption(Point{right, top}, Output, Centred, d.changed),
		caption(Point{left, bottom}, Input, Centred, d.result),
		caption(Point{right, bottom + 0.2}, Fourth, Centred, d.bySecond),
		caption(Point{right, bottom + 0.1}, Ink, Centred, relation),
		caption(Point{right, bottom}, Third, Centred, d.byFirst))
	return p
}
