package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"pushforward/lab/calculus"
)

const (
	// maxBranches is the most branches that can be told apart in a picture.
	maxBranches = 60
	// slicesShown is the number of equally probable slices that are ruled through a map.
	slicesShown = 10
)

// A branch is a stretch of the input over which the map only rises, only falls or is flat.
type branch struct {
	calculus.Branch
	span, image Range
	number      int
	// The output's density is stacked from the shares of the branches. This
	// branch's share lies between floor and roof.
	floor, roof []Point
}

// preimage returns the x of the branch that maps to y, or the end that comes nearest.
func (b *branch) preimage(y float64) float64 {
	if x, ok := b.Invert(y); ok {
		return x
	}
	if (y >= b.image.Hi) == (b.Direction > 0) {
		return b.Hi
	}
	return b.Lo
}

// findBranches cuts the input's support into branches. Tails that fold too
// often to draw are cut off at the edge of the view.
func (a *areas) findBranches(f Function) (err error) {
	tails := a.in.x.with(a.x.roughQuantile(1e-6), a.x.roughQuantile(1-1e-6))
	for _, reach := range []Range{tails, a.in.x.Range} {
		if a.branches, err = branchesWithin(f, a.x.stretches(), reach); err == nil {
			break
		}
	}
	// They are numbered from the first one in view, round to those before it.
	first := max(slices.IndexFunc(a.branches, func(b *branch) bool { return b.Hi > a.in.x.Lo }), 0)
	for i, b := range a.branches {
		b.number = (i-first+len(a.branches))%len(a.branches) + 1
		for _, other := range a.branches[:i] {
			a.folded = a.folded || b.image.meet(other.image).width() > 1e-9*a.out.x.width()
		}
	}
	return err
}

func branchesWithin(f Function, support []Range, reach Range) (branches []*branch, err error) {
	for _, stretch := range support {
		r := stretch.meet(reach)
		if !(r.width() > 0) {
			continue
		}
		found, err := calculus.Branches(f.Body, f.Param, r.Lo, r.Hi)
		if err != nil {
			return nil, err
		}
		for _, b := range found {
			branches = append(branches, &branch{Branch: b, span: Range{b.Lo, b.Hi}, image: Range{min(b.From, b.To), max(b.From, b.To)}})
		}
	}
	if len(branches) > maxBranches {
		return nil, fmt.Errorf("the map has %d branches here, and at most %d can be drawn: narrow the range with from and to",
			len(branches), maxBranches)
	}
	return branches, nil
}

// branchAt returns the branch that holds x, or nil outside the support. At a
// jump, that is the one on which the map has its value.
func (a *areas) branchAt(x float64) (found *branch) {
	for _, b := range a.branches {
		if b.span.Holds(x) && (found == nil || math.Abs(b.From-a.f(x)) < math.Abs(found.To-a.f(x))) {
			found = b
		}
	}
	return found
}

// roles returns the colours of a branch on the input's side and on the output's.
func (a *areas) roles(b *branch) (in, out Role) {
	if !a.folded {
		return Input, Output
	}
	role := spareRole(b.number - 1)
	return role, role
}

// shadeBranches fills both densities: branch by branch if the map folds, and
// otherwise plainly, ruled into equally probable slices if asked.
func (a *areas) shadeBranches(ruled bool) {
	density := a.out.curves[0].points
	floor := make([]Point, len(density))
	for i, p := range density {
		floor[i].X = p.X
	}
	for _, b := range a.branches {
		b.floor, b.roof = floor, density
		if a.folded {
			b.roof = a.stacked(b, floor)
			floor = b.roof
			a.shadeBranch(b)
		}
	}
	a.in.shaded, a.out.shaded = !a.folded, !a.folded
	if !a.folded && ruled {
		a.ruleSlices()
	}
}

// stacked adds a branch's share of the output's density, p(x)/|f′(x)|, to those below it.
func (a *areas) stacked(b *branch, floor []Point) []Point {
	roof := make([]Point, len(floor))
	for i, p := range floor {
		if b.Direction != 0 && b.image.Lo < p.X && p.X < b.image.Hi {
			x := b.preimage(p.X)
			if share := a.x.pdf(x) / math.Abs(a.slope(x)); !math.IsNaN(share) {
				p.Y += share
			}
		}
		roof[i] = p
	}
	return roof
}

func (a *areas) shadeBranch(b *branch) {
	role, _ := a.roles(b)
	span, name := b.span.meet(a.in.x.Range), strconv.Itoa(b.number)
	if image := b.image.meet(a.out.x.Range); image.width() > 0 {
		floor, roof := within(b.floor, image), within(b.roof, image)
		a.fixed.onOutput = append(a.fixed.onOutput, Layer{Shape: Region, Role: role, Opacity: 0.22, Points: between(floor, roof)})
		y := image.at(0.75)
		share := Range{heightAt(floor, y), heightAt(roof, y)}.meet(a.out.heights)
		if share.width() > 0.08*a.out.heights.Hi {
			a.fixed.onOutput = append(a.fixed.onOutput, caption(Point{y, share.at(0.5)}, role, Centred, name))
		}
	}
	if !(span.width() > 0) {
		return
	}
	density := within(a.in.curves[0].points, span)
	a.fixed.onInput = append(a.fixed.onInput, Layer{Shape: Region, Role: role, Opacity: 0.22, Points: under(density)})
	a.fixed.onMap = append(a.fixed.onMap, Layer{Shape: Line, Role: role, Points: a.mapOver(span)})
	if span.width() > 0.3*a.in.x.width() {
		name = "branch " + name
	}
	if span.width() > 0.05*a.in.x.width() && b.Direction != 0 {
		y := b.image.meet(a.out.x.Range).at(0.75)
		side := map[int]Side{-1: After, 1: Before}[b.Direction] // above the curve
		a.fixed.onMap = append(a.fixed.onMap, caption(Point{span.clamp(b.preimage(y)), y}, role, side, name))
	}
}

// ruleSlices carries the input's deciles through the map. Where the slices
// spread out, the density must drop.
func (a *areas) ruleSlices() {
	paths := Layer{Shape: Guide, Role: Muted, Opacity: 0.35}
	in, out := Layer{Shape: Guide, Role: Input, Opacity: 0.45}, Layer{Shape: Guide, Role: Output, Opacity: 0.45}
	for _, p := range unit.steps(slicesShown)[1:slicesShown] {
		x := a.x.quantile(p)
		y := a.f(x)
		paths.Points = append(paths.Points, a.path(x, y)...)
		in.Points = append(in.Points, vertical(x, Range{0, heightAt(a.in.curves[0].points, x)})...)
		if a.y.massAt(y) == 0 {
			out.Points = append(out.Points, vertical(y, Range{0, heightAt(a.out.curves[0].points, y)})...)
		}
	}
	if len(a.x.atoms) == 0 {
		paths.Name = "each slice holds " + percent(1.0/slicesShown)
	}
	a.fixed.onMap, a.fixed.onInput, a.fixed.onOutput = []Layer{paths}, []Layer{in}, []Layer{out}
}
