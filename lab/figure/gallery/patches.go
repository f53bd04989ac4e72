package gallery

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/figure"
	"pushforward/lab/figure/scene"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/plane"
)

func init() {
	register(Builtin{
		Signature: "patches(X, Y, U, V)",
		Doc:       "The joint density of X and Y beside that of their formulas U and V, with a patch of equal probability in each, and the edges of the support carried across.",
		Example:   "X ~ Gamma(2, 1)\nY ~ Gamma(3, 1)\npatches(X, Y, X + Y, X/(X + Y))",
		Draws:     true,
		Make:      patchesScene,
	})
}

const (
	// patchSide is that of the draggable patch, as a fraction of the panel.
	patchSide = 0.1
	// patchNodes is the number along each side in the midpoint rule for its probability.
	patchNodes = 32
	// maxTwins is the most other patches with the same image that are drawn.
	maxTwins = 12
	// tabledDraws is the number of points at which the table gives both densities.
	tabledDraws = 8
)

// patches is the picture of a joint density under a map of the plane.
type patches struct {
	from, to figure.Panel
	*planeMap
	before  *shading
	support [2]figure.Range
	// densities are the exact ones of the inputs and of the outputs.
	densities [2]*formula.Program
	// inverse finds the points in view that go to one image.
	inverse *plane.Map
	table   figure.Table
}

func patchesScene(c Call) (*scene.Scene, error) {
	in := [2]scene.Variable{c.Arg("X").Random(), c.Arg("Y").Random()}
	out := [2]scene.Variable{c.Arg("U").Random(), c.Arg("V").Random()}
	m, err := planeMapOf(in, out)
	if err != nil {
		return nil, err
	}
	draws, err := scene.DrawTogether(scene.CheckDraws, c.Seed(), in[0].Expr, in[1].Expr, out[0].Expr, out[1].Expr)
	if err != nil {
		return nil, err
	}
	for i, v := range slices.Concat(in[:], out[:]) {
		if scene.HasPointMasses(draws[i]) {
			return nil, fmt.Errorf("patches needs variables that have a density, but %s has point masses", v.Name)
		}
	}
	p := &patches{planeMap: m}
	if p.from, p.before, err = p.shade(0, in, draws[:2]); err != nil {
		return nil, err
	}
	if p.to, _, err = p.shade(1, out, draws[2:]); err != nil {
		return nil, err
	}
	if err := p.drawEdges(in); err != nil {
		return nil, err
	}
	region := &plane.Region{JointFactor: formula.Const(0)}
	var controls []figure.Control
	start := p.startAmong(scene.Paired(draws[0], draws[1])[:scene.PilotSize])
	for i, axis := range []figure.Axis{p.from.X, p.from.Y} {
		reach := axis.Intersect(p.support[i])
		region.Axes[i] = plane.Axis{Var: m.params[i], Log: formula.Const(0), Span: numeric.Interval(reach)}
		controls = append(controls, scene.Slider([]string{"x", "y"}[i], in[i].Name, reach.Padded(-0.01), []float64{start.X, start.Y}[i]))
	}
	p.inverse = region.Map([2]*formula.Expr(m.bodies), [2]float64{p.to.X.Width(), p.to.Y.Width()})
	p.tabulate(scene.Paired(draws[0], draws[1])[:tabledDraws])
	return &scene.Scene{Controls: controls, Draw: func(at scene.Positions) figure.Figure { return p.draw(figure.Point{X: at["x"], Y: at["y"]}) }}, nil
}

// shade makes the panel of the inputs, which is side 0, or that of the outputs.
func (p *patches) shade(side int, of [2]scene.Variable, draws [][]float64) (panel figure.Panel, s *shading, err error) {
	if panel, err = planeOf(of[0], of[1], draws[0], draws[1]); err != nil {
		return panel, nil, err
	}
	density, err := dist.Solver{}.PairPDF([2]*formula.Expr{of[0].Expr, of[1].Expr}, [2]*formula.Expr(p.params))
	if err != nil {
		return panel, nil, err
	}
	role := []figure.Role{figure.Input, figure.Output}[side]
	p.densities[side] = formula.Compile(density, p.params...)
	panel.Title, panel.X.Role, panel.Y.Role = []string{"Before", "After"}[side], role, role
	panel.Layers = []figure.Layer{drawsLayer(panel, role, scene.Paired(draws[0], draws[1])[:defaultPoints])}
	if s, _ = shadingOf(of[0], of[1], panel); s != nil { // otherwise the draws stand in
		panel.Layers = s.layers(panel, role, densityOpacity)
	} else if side == 0 {
		err = fmt.Errorf("the joint density of %s and %s cannot be drawn: it is too narrow, or is made of more than two variables", of[0].Name, of[1].Name)
	}
	return panel, s, err
}

func (p *patches) tabulate(points []figure.Point) {
	var rows [][]float64
	for _, at := range points {
		image := p.f(at)
		rows = append(rows, []float64{at.X, at.Y, p.densities[0].At(at.X, at.Y), image.X, image.Y, p.densities[1].At(image.X, image.Y)})
	}
	columns := []string{p.from.X.Label, p.from.Y.Label, "p" + axisNames(p.from), p.to.X.Label, p.to.Y.Label, "p" + axisNames(p.to)}
	p.table = scene.NumberTable("Some draws and their images", columns, rows)
}

// startAmong picks the draw that is nearest to a place off the diagonal, where many maps fold. At best, its whole patch is in the support.
func (p *patches) startAmong(draws []figure.Point) figure.Point {
	var xs, ys []float64
	for _, at := range draws {
		xs, ys = append(xs, at.X), append(ys, at.Y)
	}
	aim := figure.Point{X: scene.OrderStatistic(scene.SortedFinite(xs), 0.75), Y: scene.OrderStatistic(scene.SortedFinite(ys), 0.3)}
	dx, dy := patchSide*p.from.X.Width()/2, patchSide*p.from.Y.Width()/2
	best, least := draws[0], math.Inf(1)
	for _, at := range draws {
		distance := math.Hypot((at.X-aim.X)/p.from.X.Width(), (at.Y-aim.Y)/p.from.Y.Width())
		if distance >= least {
			continue
		}
		for _, corner := range boundary([]float64{at.X - dx, at.X + dx}, []float64{at.Y - dy, at.Y + dy}) {
			if !(p.before.program.At(corner.X, corner.Y) > 0) {
				distance++
			}
		}
		if distance < least {
			best, least = at, distance
		}
	}
	return best
}

func (p *patches) draw(at figure.Point) figure.Figure {
	around := func(x float64, axis figure.Axis, support figure.Range) figure.Range {
		half := patchSide * axis.Width() / 2
		return figure.Range{Lo: x - half, Hi: x + half}.Intersect(support.Padded(-gridInset))
	}
	xs, ys := around(at.X, p.from.X, p.from.X.Intersect(p.support[0])), around(at.Y, p.from.Y, p.from.Y.Intersect(p.support[1]))
	patch, image := boundary(xs.Steps(cellSteps), ys.Steps(cellSteps)), p.f(at)
	twins, count := p.twins(at, patch)
	from, to := p.from, p.to
	from.Layers = slices.Concat(from.Layers, twins, litPatch(patch, figure.Input))
	from.Handles = []figure.Handle{{At: at, X: "x", Y: "y", Role: figure.Input}}
	to.Layers = slices.Concat(to.Layers, litPatch(carry(p.f, patch, to), figure.Output))

	before, after, stretch := p.densities[0].At(at.X, at.Y), p.densities[1].At(image.X, image.Y), math.Abs(p.determinant.At(at.X, at.Y))
	f := figure.Figure{
		Panels: []figure.Panel{from, to}, Tables: []figure.Table{p.table},
		Readouts: []figure.Readout{
			{Label: "p" + axisNames(from), Value: figure.Number(before), Role: figure.Input},
			{Label: "areas here are multiplied by", Value: figure.Number(stretch), Role: figure.Ink},
			{Label: "density from this patch", Value: figure.Number(before / stretch), Role: figure.Ink},
			{Label: "p" + axisNames(to), Value: figure.Number(after), Role: figure.Output},
			{Label: "probability carried across", Value: figure.Digits(p.probability(xs, ys), 2), Role: figure.Ink},
		},
		Summary: fmt.Sprintf("The joint density of %s stands beside that of %s. ", axisNames(from), axisNames(to)),
	}
	if math.IsNaN(before + after + stretch) {
		f.Summary += fmt.Sprintf("The map is singular at the point %s.", coordinates(from, at))
	} else {
		f.Summary += fmt.Sprintf("The point %s, where it is %s, goes to %s, where it is %s. Areas there are multiplied by %s.",
			coordinates(from, at), figure.Number(before), coordinates(to, image), figure.Number(after), figure.Number(stretch))
	}
	if count > 0 {
		f.Summary += fmt.Sprintf(" In all, %d patches in view land there, and each adds its own probability.", count+1)
	}
	return f
}

func (p *patches) probability(xs, ys figure.Range) (total float64) {
	for i := range patchNodes {
		for j := range patchNodes {
			total += p.before.program.At(xs.At((float64(i)+0.5)/patchNodes), ys.At((float64(j)+0.5)/patchNodes))
		}
	}
	return total * xs.Width() * ys.Width() / (patchNodes * patchNodes)
}

// twins draws the other patches that have the same image, each by the map's linear part at its centre.
func (p *patches) twins(at figure.Point, patch []figure.Point) (layers []figure.Layer, count int) {
	image := p.f(at)
	preimages, _ := p.inverse.Preimages(image.X, image.Y) // on a fold, some are left out
	var outlines []figure.Point
	for _, preimage := range preimages {
		centre := figure.Point{X: preimage[0], Y: preimage[1]}
		isSame := math.Hypot((centre.X-at.X)/p.from.X.Width(), (centre.Y-at.Y)/p.from.Y.Width()) < sameLandmark
		if isSame || !(p.before.program.At(centre.X, centre.Y) > 0) {
			continue
		}
		if count++; count > maxTwins {
			continue
		}
		here, there, determinant := p.slopesAt(at), p.slopesAt(centre), p.determinant.At(centre.X, centre.Y)
		outlines = append(outlines, carry(func(q figure.Point) figure.Point {
			du, dv := here[0][0]*(q.X-at.X)+here[0][1]*(q.Y-at.Y), here[1][0]*(q.X-at.X)+here[1][1]*(q.Y-at.Y)
			return figure.Point{X: centre.X + (there[1][1]*du-there[0][1]*dv)/determinant, Y: centre.Y + (there[0][0]*dv-there[1][0]*du)/determinant}
		}, patch, p.from)...)
	}
	if count == 0 {
		return nil, 0
	}
	return []figure.Layer{
		{Shape: figure.Region, Role: figure.Input, Opacity: 0.3, Points: outlines},
		{Shape: figure.Line, Role: figure.Input, Dash: figure.Dotted, Name: "also lands there", Points: outlines},
	}, count
}
