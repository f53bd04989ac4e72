package figure

import "math"

// plotView chooses the horizontal range. Distributions decide it where there
// are any, as a function says little about where it should be looked at.
func plotView(subjects []*subject, items []Item) Range {
	view, pad := nothing, viewPad
	for _, s := range subjects {
		switch {
		case s.law != nil && s.law.discrete():
			view, pad = view.with(s.law.core.Lo, s.law.core.Hi), max(pad, 0.5/float64(len(s.law.atoms)))
		case s.law != nil:
			view = view.with(s.law.core.Lo, s.law.core.Hi)
		case s.draws != nil && s.partner == nil:
			view, pad = view.with(s.bins.core.Lo, s.bins.core.Hi), max(pad, 0.06)
		}
	}
	if view.empty() {
		for _, s := range subjects {
			if s.function != nil {
				r := functionView(*s.function)
				view, pad = view.with(r.Lo, r.Hi), 0
			}
		}
	}
	view = view.paddedUnlessEmpty(pad)
	for _, item := range items {
		var marked Range
		switch item := item.(type) {
		case Mark:
			marked = nothing.with(item.At...)
		case Rug:
			marked = windowOf(item.Values)
		default:
			continue
		}
		if both := view.with(marked.Lo, marked.Hi); both != view {
			view = both.padded(viewPad)
		}
	}
	return view.padded(0)
}

func (r Range) paddedUnlessEmpty(share float64) Range {
	if r.empty() {
		return r
	}
	return r.padded(share)
}

// functionView is where a function is worth a look. If it has the shape of a
// density, as a likelihood does, that is around its bump. Otherwise it is the
// part of a stretch about the origin on which the function is defined.
func functionView(f Function) Range {
	for _, lo := range []float64{math.Inf(-1), 0} {
		if _, l, err := lawUnder(f, Range{lo, math.Inf(1)}); err == nil {
			return l.view()
		}
	}
	at := f.compile()
	for reach := 5.0; reach < 1e7; reach *= 10 {
		defined := nothing
		for _, p := range evaluate(at, Range{-reach, reach}.steps(200)) {
			if !math.IsNaN(p.Y) {
				defined = defined.with(p.X)
			}
		}
		if defined.width() > 0 {
			return defined
		}
	}
	return Range{-5, 5}
}
