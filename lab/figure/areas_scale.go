package figure

import (
	"fmt"
	"math"
)

// views chooses the ranges of the input and the output. Where it can it gives
// them one scale, so that a strip that is stretched also looks wider.
func (a *areas) views(o areasOptions) (in, out Range, err error) {
	tail := 0.009
	if len(o.follow) > 0 { // landmarks lie close together
		tail = 0.04
	}
	if in, err = o.x.over(a.x.closeView(tail)); err != nil {
		return in, out, err
	}
	if in.meet(a.x.support).empty() {
		return in, out, fmt.Errorf("the input takes no values from %s to %s: choose another range with from and to", number(in.Lo), number(in.Hi))
	}
	a.reach, out = in.meet(a.x.support).padded(0), a.y.closeView(tail)
	if a.x.discrete() || a.y.discrete() {
		return in, out, nil
	}
	if o.x == (bounds{}) {
		in, out = oneScale(in, out)
		return in, out, nil
	}
	image := nothing.with(heightsOf(evaluate(a.f, a.reach.steps(2*traceSteps)))...)
	if shared := image.padded(viewPad).meet(out); shared.width() > 0 {
		out = shared
	} else {
		out = image.padded(viewPad)
	}
	if in.width() > out.width() {
		_, out = oneScale(in, out)
	}
	return in, out, nil
}

// oneScale is slower to squeeze the output, whose density has more to show.
func oneScale(in, out Range) (Range, Range) {
	if out.width() < in.width() {
		return sameScale(in, out, 1.6)
	}
	return sameScale(in, out, thinPicture)
}

// matchAreas makes the two margins stand for the same probability in all. The
// chart gives them the same area, so equal probabilities then look equal.
func matchAreas(graphs ...*graph) {
	total := 0.0
	for _, g := range graphs {
		if g.curves[0].law.discrete() {
			return
		}
		total = max(total, g.x.width()*g.heights.Hi)
	}
	for _, g := range graphs {
		g.heights.Hi = (1 + headroom) * total / g.x.width() // with room for a strip's label
	}
}

func (a *areas) scaleNote() []string {
	if !a.tiled || a.y.discrete() || math.Abs(a.in.x.width()/a.out.x.width()-1) < 0.01 {
		return nil
	}
	return []string{"The two axes of the map are on different scales. The rectangles show the true stretch."}
}
