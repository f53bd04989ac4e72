package figure

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"pushforward/lab/wide"
)

func init() {
	register(Builtin{
		Signature: "areas(X, Y, at = x, width = w, follow = text, from = x, to = x)",
		Doc:       `A strip of X's probability carried through the map to Y, which is a formula of X or a function. follow carries any of "mode, median, mean" through it too.`,
		Example:   "X ~ Normal(0, 0.5)\nY = exp(X)\nareas(X, Y)",
		Make:      areasScene,
	})
}

// areasOptions are the named arguments of areas.
type areasOptions struct {
	x         bounds
	at, width *float64
	// follow lists landmarks to carry through the map: mode, median or mean.
	follow []string
}

// areas is the picture of a change of variables: the map, with the density of
// its input below it and that of its output on its left.
type areas struct {
	in, out   *graph
	x, y      *law
	f, slope  func(float64) float64
	mapPoints []Point
	branches  []*branch
	// folded is set if some value is reached along more than one branch.
	folded bool
	// reach is where the strip may go, and tiled is set if it is compared with its image in the corner.
	reach Range
	tiled bool
	// fixed holds what no control moves.
	fixed overlay
}

// An overlay is what is added to each of the three panels.
type overlay struct {
	onMap, onInput, onOutput []Layer
	inCorner                 []Layer
	readouts                 []Readout
	summary                  string
	tables                   []Table
}

// silenced leaves out the texts and readouts, for a picture that has others to show.
func (o overlay) silenced() overlay {
	mute := func(layers []Layer) []Layer {
		return slices.DeleteFunc(layers, func(l Layer) bool { return l.Texts != nil })
	}
	return overlay{onMap: mute(o.onMap), onInput: mute(o.onInput), onOutput: mute(o.onOutput), summary: o.summary, tables: o.tables}
}

// readMap reads a function, or a formula of x alone as one.
func readMap(x Variable, arg Argument) Function {
	if arg.IsFunction() {
		return arg.Curve()
	}
	y := arg.Values()
	bodies, params, err := inTermsOf([]Variable{x}, y)
	if err != nil {
		arg.Fail("%v", err)
	}
	return Function{Name: y.Name, Body: bodies[0], Param: params[0]}
}

func areasScene(c Call) (*Scene, error) {
	x := c.Arg("X").Random()
	f := readMap(x, c.Arg("Y"))
	o := areasOptions{
		x: readBounds(c, "from", "to"), at: optional(c, "at", Argument.Number), width: optional(c, "width", Argument.Number),
		follow: strings.FieldsFunc(strings.ToLower(c.TextOr("follow", "")), func(r rune) bool { return !unicode.IsLetter(r) }),
	}
	y := Variable{Name: f.Name, Expr: f.of(x.Expr)}
	a, err := newAreas(x, y, f, o)
	if err != nil {
		return nil, err
	}
	if !a.x.discrete() {
		if err := a.findBranches(f); err != nil {
			return nil, err
		}
		a.shadeBranches(len(o.follow) == 0)
	}
	landmarks, err := a.follow(x, y, o.follow)
	if err != nil {
		return nil, err
	}

	a.tiled = !a.x.discrete() && len(o.follow) == 0
	return a.scene(o, landmarks)
}

func (a *areas) scene(o areasOptions, landmarks overlay) (*Scene, error) {
	reach := a.reach
	start := a.x.quantile(0.85) // out of the landmarks' way, and where a curved map shows its stretch
	if !a.x.discrete() {
		start = roundest(Range{a.x.quantile(0.83), a.x.quantile(0.87)})
	}
	if !reach.padded(-0.05).Holds(start) {
		start = reach.at(0.6)
	}
	width := roundest(Range{reach.width() / 12, reach.width() / 8})
	if o.at != nil {
		start = *o.at
	}
	if o.width != nil {
		width = *o.width
	}
	if !(width > 0 && wide.Finite(width)) {
		return nil, fmt.Errorf("the width of the strip must be positive, but it is %s", number(width))
	}
	controls := []Control{a.x.control("x", a.in.x.Label, reach, start)}
	if !a.x.discrete() {
		controls = append(controls, along("width", "strip width", Range{reach.width() / 200, reach.width() / 3}.with(width), width))
	}
	return &Scene{controls: controls, draw: func(at positions) Figure { return a.draw(at["x"], at["width"], landmarks) }}, nil
}

func newAreas(x, y Variable, f Function, o areasOptions) (a *areas, err error) {
	a = &areas{f: f.compile(), slope: f.slope().compile()}
	if a.x, err = lawOf(x.Expr); err != nil {
		return nil, err
	}
	if a.y, err = lawOf(y.Expr); err != nil {
		return nil, err
	}
	view, image, err := a.views(o)
	if err != nil {
		return nil, err
	}
	a.in, a.out = graphOf(a.x, x.Name, Input, view), graphOf(a.y, y.Name, Output, image)
	matchAreas(a.in, a.out)

	points := merged(evaluate(a.f, view.steps(2*traceSteps)), evaluate(a.f, extremePlaces(f, view)))
	a.mapPoints = broken(a.f, smoothed(a.f, points, a.out.x.Range, flatness), a.out.x.Range)
	return a, nil
}

func (a *areas) draw(x, width float64, landmarks overlay) Figure {
	var strip overlay
	if a.x.discrete() {
		x, strip = a.carryAtom(x)
	} else {
		strip = a.carryStrip(x, width)
	}
	if len(landmarks.readouts) > 0 {
		strip = strip.silenced()
	}
	y := a.f(x)

	curve := Panel{Square: true, X: a.in.x, Y: a.out.x}
	curve.Layers = slices.Concat(strip.onMap, a.mapLayers(), a.fixed.onMap, landmarks.onMap)
	curve.Handles = []Handle{{At: Point{x, y}, X: "x", Role: Ink}}
	input := a.in.panel(slices.Concat(a.fixed.onInput, strip.onInput)...)
	input.Layers = append(input.Layers, landmarks.onInput...)
	input.Handles = []Handle{{At: Point{x, 0}, X: "x", Role: Input}}
	output := a.out.panel(slices.Concat(a.fixed.onOutput, strip.onOutput)...)
	output.Layers = append(output.Layers, landmarks.onOutput...)
	panels := []Panel{curve, margin(input, Below), margin(output, Left)}
	if field := a.preimageField(x); field != nil {
		panels[2].Handles = []Handle{{At: Point{0, y}, X: "x", Role: Output, Field: field}}
	}
	if a.tiled {
		panels = append(panels, margin(diagramPanel(strip.inCorner...), Corner))
	}
	for i := range panels {
		panels[i].Layers, panels[i].NoGrid = textsOnTop(panels[i].Layers), true
	}
	return Figure{
		Panels:   panels,
		Readouts: slices.Concat(landmarks.readouts, strip.readouts),
		Summary:  strings.TrimSpace(strip.summary + landmarks.summary + " " + a.out.summary()),
		Notes:    slices.Concat(a.in.notes(), a.out.notes(), a.scaleNote()),
		Tables:   slices.Concat(strip.tables, a.in.tables(), a.out.tables()),
	}
}

// mapLayers draws the map, faintly where the input never goes.
func (a *areas) mapLayers() []Layer {
	used := Layer{Shape: Line, Role: Ink, Subject: "map"}
	for _, stretch := range a.x.stretches() {
		if r := stretch.meet(a.in.x.Range); r.width() > 0 {
			used.Points = append(append(used.Points, a.mapOver(r)...), gap)
		}
	}
	atoms := Layer{Shape: Cloud, Role: Ink, Opacity: 1}
	for _, m := range tallestPerColumn(a.in.masses(a.in.curves[0]), a.in.x.Range) {
		atoms.Points = append(atoms.Points, Point{m.X, a.f(m.X)})
	}
	if len(atoms.Points) <= 40 {
		atoms.Shape = Dots
	}
	return []Layer{{Shape: Guide, Role: Muted, Points: a.mapPoints}, used, atoms}
}

// mapOver is the map over a stretch, which may end at a jump or a pole.
func (a *areas) mapOver(r Range) []Point {
	r = r.padded(-1e-6)
	points := within(a.mapPoints, r)
	points[0].Y, points[len(points)-1].Y = a.f(r.Lo), a.f(r.Hi)
	return points
}

// preimageField lets a drag along the output's axis move x along its branch.
func (a *areas) preimageField(x float64) (field [][]float64) {
	b := a.branchAt(x)
	if b == nil || b.Direction == 0 {
		return nil
	}
	for _, y := range a.out.x.steps(2 * traceSteps) {
		inside := b.span.meet(a.in.x.Range).padded(-1e-3) // on the end itself, the next branch would take over
		field = append(field, []float64{inside.clamp(b.preimage(y))})
	}
	return field
}

// path runs up from the input's axis to the map, and across to the output's.
func (a *areas) path(x, y float64) []Point {
	return []Point{{x, a.out.x.Lo}, {x, y}, {a.in.x.Lo, y}, gap}
}
