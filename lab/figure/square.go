package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

func init() {
	register(Builtin{
		Signature: "square(ll, map, lo, hi, of = text, name = text)",
		Doc:       `Whether inferring from the log likelihood ll commutes with a change of parameter. of is "mle", "map" or "posterior".`,
		Example:   "ll(σ) = loglik(Normal(0, σ), [0.93, 0.25, -1.18, 1.64])\nsquare(ll, σ -> σ^2, 0.5, 2.5, of = \"posterior\", name = \"V\")",
		Make:      squareScene,
	})
}

// A square compares two routes from a likelihood to a result in a new
// parameter: infer and then change the parameter, or change it and then infer.
type square struct {
	oldName, newName string
	// flatInOld and flatInNew are posteriors of the old parameter, from priors
	// that are flat in the one or the other, and change leads to the new.
	flatInOld, flatInNew *formula.Expr
	change               Function
}

func squareScene(c Call) (*Scene, error) {
	of, over := strings.ToLower(c.TextOr("of", "mle")), Range{c.Arg("lo").Number(), c.Arg("hi").Number()}
	s, err := newSquare(c.Arg("ll").Curve(), namedCurve(c, "map", "name"), over)
	if err != nil {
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

func newSquare(logLikelihood, change Function, over Range) (*square, error) {
	if err := requireOneToOne(change, over); err != nil {
		return nil, err
	}
	t, lo, hi := logLikelihood.Param, formula.Const(over.Lo), formula.Const(over.Hi)
	s := &square{oldName: t.Name(), newName: change.Name, change: change}
	var err error
	if s.flatInOld, err = dist.LogDensity(logLikelihood.Body, t, lo, hi); err != nil {
		return nil, err
	}
	// A prior that is flat in f(t) has a density in t proportional to |f′(t)|.
	logSlope := formula.Log(formula.Abs(change.slope().of(t)))
	if s.flatInNew, err = dist.LogDensity(formula.Add(logLikelihood.Body, logSlope), t, lo, hi); err != nil {
		return nil, err
	}
	return s, nil
}

// peaks compares the mapped peak of the first curve with the peak of the second, in the new parameter.
func (s *square) peaks(estimate, oldCurve, newCurve string, second *formula.Expr) (d diagram, p *plot, err error) {
	d = diagram{start: oldCurve + "(" + s.oldName + ")", changed: newCurve + "(" + s.newName + ")", step: "maximize"}
	before, err := numbers(dist.Mode(s.flatInOld))
	if err != nil {
		return d, nil, err
	}
	changed := s.change.of(second)
	after, err := numbers(dist.Mode(changed))
	if err != nil {
		return d, nil, err
	}
	mapped := heightsOf(evaluate(s.change.compile(), before))
	slices.Sort(mapped)
	l, err := lawOf(changed)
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
	p.markPlaces(estimate+" of "+s.oldName+", mapped", mapped, Third, Ring)
	p.markPlaces(estimate+" of "+s.newName, after, Fourth, Diamond)
	d.result = corner(s.oldName, nothing.with(before...).padded(0.5), before)
	d.byFirst, d.bySecond = corner(s.newName, view, mapped), corner(s.newName, view, after)
	d.commutes = slices.EqualFunc(mapped, after, func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*p.x.width() })
	return d, p, nil
}

// markPlaces marks places on the plot's curve, and names them in the legend and in a readout.
func (p *plot) markPlaces(name string, places []float64, role Role, marker Marker) {
	dots := Layer{Shape: Dots, Role: role, Marker: marker, Name: name, Side: After}
	for _, x := range places {
		at := p.onCurve(p.curves[0], x)
		dots.Points, p.marks = append(dots.Points, at), append(p.marks, p.dropLine(at, role))
	}
	p.marks = append(p.marks, dots)
	p.extras.Readouts = append(p.extras.Readouts, Readout{name, p.x.places(places), role})
}

// corner writes where the peaks are, if there is room.
func corner(name string, view Range, peaks []float64) string {
	if len(peaks) > 1 {
		return count(len(peaks)) + " peaks"
	}
	return name + " = " + view.places(peaks)
}

// posteriors overlays the results of a flat prior in either parameter.
func (s *square) posteriors() (d diagram, p *plot, err error) {
	d = diagram{
		start: "L(" + s.oldName + ")", changed: "L′(" + s.newName + ")", step: "flat prior", result: densityOf(s.oldName),
		byFirst: densityOf(s.newName) + ", flat in " + s.oldName, bySecond: densityOf(s.newName) + ", flat in " + s.newName,
	}
	items := []Item{
		Variable{Name: "flat in " + s.oldName, Expr: s.change.of(s.flatInOld), Role: Third},
		Variable{Name: "flat in " + s.newName, Expr: s.change.of(s.flatInNew), Role: Fourth},
	}
	if p, err = newPlot(items, plotOptions{xLabel: s.newName, yLabel: "posterior density"}); err != nil {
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
	old, err := lawOf(s.flatInOld)
	if err != nil {
		return d, nil, err
	}
	slopes := nothing.with(heightsOf(evaluate(s.change.slope().compile(), old.core.steps(traceSteps)))...)
	if d.commutes = slopes.width() <= 1e-12*math.Abs(slopes.Lo); !d.commutes {
		p.extras.Readouts = append(p.extras.Readouts, Readout{"largest gap between the cdfs", "about " + digits(largest, 2), Ink})
	}
	return d, p, nil
}
