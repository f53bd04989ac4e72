package figure

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/infer"
	"pushforward/lab/sample"
)

// An inference is a prior, a likelihood and a posterior, in one parameter.
type inference struct {
	name                    string
	prior, posterior, draws *formula.Expr
	method                  string
	// logLikelihood and mle are of the first parameter, and f leads from it to this one.
	logLikelihood Function
	mle           []float64
	f             func(float64) float64
	role          Role
}

// Bayes shows a prior, the rescaled likelihood, the posterior and n draws from
// it. If change is not nil, it shows them in that new parameter too.
func Bayes(prior *formula.Expr, logLikelihood Function, change *Function, n int, seed uint64) (*Scene, error) {
	first := inference{
		name: logLikelihood.Param.Name(), prior: prior, logLikelihood: logLikelihood, role: Input,
		f: func(t float64) float64 { return t },
	}
	var err error
	if first.posterior, err = infer.Posterior(prior, logLikelihood.Body, logLikelihood.Param); err != nil {
		return nil, err
	}
	l, err := lawOf(first.posterior)
	if err != nil {
		return nil, err
	}
	if len(l.atoms) > 0 {
		return nil, errors.New("bayes draws densities, but the posterior has point masses: plot the Posterior instead")
	}
	if err := first.sample(n, seed); err != nil {
		return nil, err
	}
	first.mle, _, err = calculus.Maximum(logLikelihood.Body, logLikelihood.Param, l.support.Lo, l.support.Hi)
	var notes []string
	if err != nil {
		notes = []string{fmt.Sprintf("No MLE is marked: %v.", err)}
	}
	span := l.core.with(first.mle...)
	left, err := first.plot(span, span.padded(viewPad), l.support)
	if err != nil {
		return nil, err
	}
	left.extras.Notes = append(left.extras.Notes, notes...)
	if change == nil {
		return left.scene(), nil
	}

	if err := requireOneToOne(*change, l.support); err != nil {
		return nil, err
	}
	second := first
	second.name, second.f, second.role = change.Name, change.compile(), Output
	second.prior, second.posterior, second.draws = change.of(prior), change.of(first.posterior), change.of(first.draws)
	right, err := second.plot(span, nothing, l.support)
	if err != nil {
		return nil, err
	}
	inside := left.x.with(l.quantile(1e-9), l.quantile(1-1e-9)).meet(l.support).padded(-1e-9)
	reached := nothing.with(second.f(inside.Lo), second.f(inside.Hi))
	left.top = mappedAxis(second.f, left.x.Range, second.name, Output)
	right.top = mappedAxis(func(y float64) float64 { return solve(second.f, inside, y) }, right.x.meet(reached), first.name, Input)
	return Beside([]*Scene{left.scene(), right.scene()}), nil
}

// sample draws by accept and reject where a box holds the posterior.
func (in *inference) sample(n int, seed uint64) error {
	if box, err := dist.Rejection(in.posterior, nil, nil, n); err == nil {
		in.draws, in.method = sample.New(box, n, seed)[0], "kept draws"
		return nil
	}
	draws, err := dist.Sample(n, seed, in.posterior)
	if err == nil {
		in.draws, in.method = draws[0], "draws"
	}
	return err
}

// requireOneToOne refuses a change of parameter that folds or is flat.
func requireOneToOne(change Function, over Range) error {
	branches, err := calculus.Branches(change.Body, change.Param, over.Lo, over.Hi)
	if err != nil {
		return err
	}
	for i, b := range branches {
		if b.Direction == 0 || i > 0 && (b.Direction != branches[0].Direction || float64(b.Direction)*(b.From-branches[i-1].To) < 0) {
			return fmt.Errorf("a change of parameter must be one-to-one and keep rising or keep falling, but this one stops doing so at %s", number(b.Lo))
		}
	}
	return nil
}

// plot draws the inference. span is the part of the first parameter that matters.
func (in *inference) plot(span, view, support Range) (*plot, error) {
	l, err := lawOf(in.posterior)
	if err != nil {
		return nil, err
	}
	mle := make([]float64, len(in.mle))
	for i, t := range in.mle {
		mle[i] = in.f(t)
	}
	if view.empty() {
		view = l.core.with(mle...).padded(viewPad)
	}
	p := &plot{graph: *graphOf(l, in.name, in.role, view), title: "In " + in.name, samples: []Variable{{Name: in.name, Expr: in.draws}}}
	posterior := p.curves[0]
	posterior.name, posterior.subject, p.yLabel = "posterior", "the posterior in "+in.name, "density"
	posterior.column = "posterior"
	t, err := startTally(in.draws, binningOf(l, view), view)
	if err != nil {
		return nil, err
	}
	t.style, t.subject, t.checks = style{role: in.role, name: in.method}, in.method, true
	likelihood, top := in.likelihoodCurve(span.padded(0.5).meet(support))
	p.curves, p.tallies = append(p.curves, likelihood), []*tally{t}
	p.fit()
	if prior, err := lawOf(in.prior); err == nil {
		c := densityCurve(prior, "the prior in "+in.name, view)
		c.style, c.notes, c.column = style{role: Fourth, dash: Dotted, name: "prior"}, nil, "prior"
		p.curves = append(p.curves, c)
	} else {
		p.extras.Notes = append(p.extras.Notes, fmt.Sprintf("The prior in %s is not drawn: %v.", in.name, err))
	}

	modes := landmarks[0].locate(Variable{Name: posterior.subject, Expr: in.posterior}, &p.graph)
	p.heights.Hi *= 1.05 // for the marks' texts
	mapSide, mleSide := Before, After
	if len(modes) > 0 && len(mle) > 0 && mle[0] < modes[0]-1e-6*view.width() {
		mapSide, mleSide = After, Before
	}
	mark := func(at Point, role Role, marker Marker, text string, side Side) {
		tip := dot(at, role, marker, text)
		tip.Side = side
		p.marks = append(p.marks, p.dropLine(at, role), tip)
	}
	for _, x := range modes {
		mark(p.onCurve(posterior, x), in.role, Disc, "MAP", mapSide)
	}
	for _, x := range mle {
		mark(Point{x, top}, Third, Diamond, "MLE", mleSide)
	}
	p.extras.Readouts = []Readout{{"MLE of " + in.name, view.places(mle), Third}, {"MAP of " + in.name, view.places(modes), in.role}}
	p.caption = fmt.Sprintf("In %s the likelihood peaks at %s, and the posterior at %s.", in.name, view.places(mle), view.places(modes))
	return p, nil
}

// likelihoodCurve traces the likelihood over a range of the first parameter and
// moves each point to its place in this one. No Jacobian enters: the heights
// are only scaled, to an area of 1. It also returns the height at the MLE.
func (in *inference) likelihoodCurve(over Range) (*curve, float64) {
	logL, over := in.logLikelihood.compile(), over.padded(-1e-9)
	logs := merged(evaluate(logL, over.steps(traceSteps)), evaluate(logL, in.mle))
	peak := logs[extreme(logs, 1)].Y
	for i := range logs {
		logs[i].Y = math.Exp(logs[i].Y - peak)
	}
	points := smoothed(func(t float64) float64 { return math.Exp(logL(t) - peak) }, logs, unit, flatness)
	for i := range points {
		points[i].X = in.f(points[i].X)
	}
	points = merged(slices.DeleteFunc(points, func(p Point) bool { return !finite(p.X) }))
	area := areaUnder(points, math.Inf(1))
	for i := range points {
		points[i].Y /= area
	}
	return &curve{
		style: style{role: Third, dash: Dashed, name: "likelihood, rescaled"}, subject: "the rescaled likelihood", column: "likelihood, rescaled",
		points: points, heights: Range{0, 1 / area},
		at: func(x float64) float64 { return math.Exp(logL(solve(in.f, over, x))-peak) / area },
	}, 1 / area
}
