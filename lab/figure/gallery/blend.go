package gallery

import (
	"fmt"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/figure"
	"pushforward/lab/figure/scene"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

func init() {
	register(Builtin{
		Signature: "blend(parent, child, at = t)",
		Doc:       "A variable with a random parameter, as the sum of its distributions at each value of that parent.",
		Example:   "S ~ Uniform(0.5, 2.5)\nX ~ Normal(0, S)\nblend(S, X)",
		Make:      blendScene,
	})
}

const (
	// blendSlices is how many equally probable values stand for a parent.
	blendSlices = 64
	// blendSeconds is how long the parent takes to play.
	blendSeconds = 8
	// blendRoom is the most that the child's panel is made taller, to show it at one value of the parent.
	blendRoom = 1.6
	// blendBar is the width of a bar behind a stem, as a fraction of the panel.
	blendBar = 0.04
)

// blend is the picture of the law of total probability.
type blend struct {
	parent, child *scene.Graph
	// at makes the child for one value of the parent.
	at func(t float64) (*formula.Expr, error)
	// curve and stems are the child's density and point masses. Slice i and those before it give parts[i+1] of each, in that order.
	curve, stems []figure.Point
	parts        [][]float64
}

func blendScene(c Call) (*scene.Scene, error) {
	parent, child := c.Arg("parent").Random(), c.Arg("child").Random()
	node := model.As[*model.Child](child.Expr)
	if node == nil {
		c.Arg("child").Fail("blend needs a variable with a random parameter here, such as Normal(0, %s)", parent.Name)
	}
	var args []scene.Variable
	for _, arg := range node.Args {
		args = append(args, scene.Variable{Name: "each parameter of " + child.Name, Expr: arg})
	}
	bodies, params, err := scene.InTermsOf([]scene.Variable{parent}, args...)
	if err != nil {
		return nil, err
	}
	b := &blend{at: func(t float64) (*formula.Expr, error) {
		values := make([]*formula.Expr, len(bodies))
		for i, body := range bodies {
			values[i] = body.Substitute(params[0], formula.Const(t))
		}
		return node.At(values...)
	}}
	above, err := scene.LawOf(parent.Expr)
	if err != nil {
		return nil, err
	}
	below, err := scene.LawOf(child.Expr)
	if err != nil {
		return nil, err
	}
	b.parent, b.child = scene.GraphOf(above, parent.Name, figure.Input, above.View()), scene.GraphOf(below, child.Name, figure.Output, below.View())
	b.child.Curves[0].Name = child.Name + ", over all " + parent.Name
	if err := b.addUp(); err != nil {
		return nil, err
	}
	start := above.Quantile(0.6)
	if c.Has("at") {
		start = c.Arg("at").Number()
	}
	control := above.Control("t", parent.Name, above.Support.Including(scene.Xs(b.parent.Masses(b.parent.Curves[0]))...).Intersect(b.parent.X.Range), start)
	if !(control.Min < control.Max) {
		return nil, fmt.Errorf("%s has only one value, so there is nothing to blend", parent.Name)
	}
	control.Seconds = blendSeconds
	return &scene.Scene{Controls: []figure.Control{control}, Draw: b.draw}, nil
}

// addUp finds what each slice of the parent gives to each point of the child's graph, and leaves room for a typical slice.
func (b *blend) addUp() error {
	g := b.child
	b.curve = slices.DeleteFunc(slices.Clone(g.Curves[0].Points), func(p figure.Point) bool { return !g.X.Holds(p.X) || !(p.Y >= 0) })
	b.stems = scene.TallestPerColumn(g.Masses(g.Curves[0]), g.X.Range)
	b.parts = [][]float64{make([]float64, len(b.curve)+len(b.stems))}
	var peaks []float64
	for i := range blendSlices {
		X, err := b.at(b.parent.Curves[0].Law.Quantile((float64(i) + 0.5) / blendSlices))
		if err != nil {
			return err
		}
		densityAt, massAt, err := heightsOf(X)
		if err != nil {
			return err
		}
		sums, peak := slices.Clone(b.parts[i]), 0.0
		for k, p := range b.curve {
			density := min(densityAt(p.X), blendSlices*g.Heights.Hi)
			sums[k], peak = sums[k]+density, max(peak, density)
		}
		for k, p := range b.stems {
			mass := massAt(p.X)
			sums[len(b.curve)+k], peak = sums[len(b.curve)+k]+mass, max(peak, mass*g.MassScale)
		}
		b.parts, peaks = append(b.parts, sums), append(peaks, peak)
	}
	slices.Sort(peaks)
	g.Heights.Hi = max(g.Heights.Hi, min(blendRoom*g.Heights.Hi, (1+scene.Headroom)*scene.OrderStatistic(peaks, 0.9)))
	return nil
}

// heightsOf returns the density and the point masses of a slice, from its family's formula if it has one.
// They are 0 where they fail: the exact curve sets the total, so that only shifts a share.
func heightsOf(X *formula.Expr) (densityAt, massAt func(float64) float64, err error) {
	m := model.As[*model.Member](X)
	if m == nil {
		law, err := dist.LawOf(X)
		if err != nil {
			return nil, nil, err
		}
		return func(x float64) float64 {
			density, _ := law.PDF(x)
			return density
		}, law.MassAt, nil
	}
	place := formula.NewVar(X.Meter(), "x")
	program := formula.Compile(m.Likelihood(place), place)
	none, height := func(float64) float64 { return 0 }, func(x float64) float64 {
		if h := program.At(x); h > 0 {
			return h
		}
		return 0
	}
	if m.IsDiscrete() {
		return none, height, nil
	}
	return height, none, nil
}

// share is the fraction of point k's height that comes from the lowest values of the parent, which have some probability.
func (b *blend) share(k int, probability float64) float64 {
	place := figure.UnitRange.Clamp(probability) * blendSlices
	i, total := min(int(place), blendSlices-1), b.parts[blendSlices][k]
	if !(total > 0) {
		return probability
	}
	return figure.Range{Lo: b.parts[i][k], Hi: b.parts[i+1][k]}.At(place-float64(i)) / total
}

func (b *blend) draw(at scene.Positions) figure.Figure {
	t, above := at["t"], b.parent.Curves[0].Law
	if above.Discrete() {
		t = above.NearestAtom(t)
	}
	parent, child, place, probability := b.parent.X.Label, b.child.X.Label, b.parent.X.Format(t), above.CDF(t)
	tip := b.parent.OnCurve(b.parent.Curves[0], t)
	left := b.parent.Panel(append(b.counted(t), b.parent.DropLine(tip, figure.Input))...)
	left.Handles = []figure.Handle{{At: tip, X: "t", Role: figure.Input}}
	f := figure.Figure{
		Panels:   []figure.Panel{left, b.child.Panel(b.sumSoFar(probability)...)},
		Readouts: []figure.Readout{{Label: fmt.Sprintf("P(%s ≤ %s)", parent, place), Value: figure.Number(probability), Role: figure.Input}},
		Summary: fmt.Sprintf("The values of %s up to %s give %s of the probability of %s. %s",
			parent, place, scene.Percent(probability), child, b.child.Summary()),
		Notes: slices.Concat(b.parent.Notes(), b.child.Notes()), Tables: b.child.Tables(),
	}
	name := fmt.Sprintf("%s given %s = %s", child, parent, place)
	if layers, err := b.conditional(t, name); err != nil {
		f.Notes = append(f.Notes, fmt.Sprintf("%s cannot be drawn: %v.", name, err))
	} else {
		f.Panels[1].Layers = append(f.Panels[1].Layers, layers...)
	}
	return f
}

// counted marks the values of the parent up to t.
func (b *blend) counted(t float64) []figure.Layer {
	g := b.parent
	masses := slices.DeleteFunc(scene.TallestPerColumn(g.Masses(g.Curves[0]), g.X.Range), func(p figure.Point) bool { return p.X > t })
	return filled(g, scene.Clip(g.Curves[0].Points, figure.Range{Lo: g.X.Lo, Hi: t}), masses, "")
}

// sumSoFar is the part of the child's graph that comes from the lowest values of the parent.
func (b *blend) sumSoFar(probability float64) []figure.Layer {
	points := slices.Concat(b.curve, b.stems)
	for k := range points {
		if share := b.share(k, probability); share > 0 {
			points[k].Y *= share
		} else {
			points[k].Y = 0
		}
	}
	return filled(b.child, points[:len(b.curve)], points[len(b.curve):], "the sum so far")
}

// filled shades the area under a curve and some stems, in a graph's colour.
func filled(g *scene.Graph, curve, stems []figure.Point, name string) (layers []figure.Layer) {
	if len(curve) > 0 {
		curve = slices.Clone(curve)
		for i := range curve {
			curve[i].Y = min(curve[i].Y, g.Heights.Hi)
		}
		layers, name = append(layers, figure.Layer{Shape: figure.Region, Role: g.X.Role, Points: scene.FillUnder(curve), Name: name}), ""
	}
	bars, half := figure.Layer{Shape: figure.Region, Role: g.X.Role, Name: name}, blendBar*g.X.Width()/2
	if g.X.Whole {
		half = min(half, 0.4) // neighbours stay apart
	}
	for _, p := range stems {
		bar := scene.Rectangle(figure.Range{Lo: p.X - half, Hi: p.X + half}, figure.Range{Lo: 0, Hi: p.Y * g.MassScale})
		bars.Points = append(append(bars.Points, bar...), figure.Gap)
	}
	if len(stems) > 0 {
		layers = append(layers, bars)
	}
	return layers
}

// conditional draws the child at one value of the parent.
func (b *blend) conditional(t float64, name string) (layers []figure.Layer, err error) {
	X, err := b.at(t)
	if err != nil {
		return nil, err
	}
	law, err := scene.LawOf(X)
	if err != nil {
		return nil, err
	}
	g := b.child
	c := scene.DensityCurve(law, name, g.X.Range)
	if len(c.Points) > 0 {
		for i := range c.Points {
			c.Points[i].Y = min(c.Points[i].Y, (1+scene.Overscan)*g.Heights.Hi)
		}
		layers, name = append(layers, figure.Layer{Shape: figure.Line, Role: figure.Input, Dash: figure.Dashed, Points: c.Points, Name: name}), ""
	}
	rings := figure.Layer{Shape: figure.Dots, Role: figure.Input, Marker: figure.Ring, Name: name}
	arrows := figure.Layer{Shape: figure.Dots, Role: figure.Input, Marker: figure.ArrowUp}
	for _, p := range scene.TallestPerColumn(g.Masses(c), g.X.Range) {
		p.Y *= g.MassScale
		if p.Y > g.Heights.Hi {
			arrows.Points = append(arrows.Points, figure.Point{X: p.X, Y: g.Heights.Hi})
		} else if p.Y > scene.VisibleDifference*g.Heights.Hi { // a ring on the axis would only hide a stem
			rings.Points = append(rings.Points, p)
		}
	}
	return append(layers, rings, arrows), nil
}
