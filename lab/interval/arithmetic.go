package interval

import (
	"math"

	"pushforward/lab/wide"
)

// Neg bounds -r.
func (r Range) Neg() Range { return Range{r.Hi.Neg(), r.Lo.Neg(), r.Flags} }

// Abs bounds |r|.
func (r Range) Abs() Range {
	if r.Straddles() {
		return Range{wide.Zero, wide.Max(r.Lo.Neg(), r.Hi), r.Flags}
	}
	return Between(r.Lo.Abs(), r.Hi.Abs()).With(r.Flags)
}

// Add bounds r + s.
func (r Range) Add(s Range) Range {
	sum := Range{r.Lo.Add(s.Lo), r.Hi.Add(s.Hi), r.Flags | s.Flags}
	if sum.Lo.IsNaN() {
		sum.Lo = All.Lo
	}
	if sum.Hi.IsNaN() {
		sum.Hi = All.Hi
	}
	return sum
}

// Sub bounds r - s.
func (r Range) Sub(s Range) Range { return r.Add(s.Neg()) }

// Mul bounds r·s. An infinite end is a limit, so zero times it is zero.
func (r Range) Mul(s Range) Range {
	flags := r.Flags | s.Flags
	if s.IsPoint() {
		r, s = s, r
	}
	product := Between(times(r.Lo, s.Lo), times(r.Lo, s.Hi))
	if !r.IsPoint() {
		other := Between(times(r.Hi, s.Lo), times(r.Hi, s.Hi))
		product = Range{Lo: wide.Min(product.Lo, other.Lo), Hi: wide.Max(product.Hi, other.Hi)}
	}
	return product.With(flags)
}

func times(a, b wide.Float) wide.Float {
	if a.IsZero() || b.IsZero() {
		return wide.Zero
	}
	return a.Mul(b)
}

// Pow bounds r^s.
func (r Range) Pow(s Range) Range {
	if !s.IsPoint() {
		if r.Lo.Sign() < 0 {
			return All.With(r.Flags | s.Flags | Undefined)
		}
		return s.Mul(r.Log()).Exp()
	}
	p := s.Lo.Float()
	whole := p == math.Trunc(p)
	odd := whole && p/2 != math.Trunc(p/2)
	if !whole {
		r = r.Within(0, math.Inf(1))
		if r.IsEmpty() {
			return r
		}
	}
	if p < 0 && r.Sign() == 0 && (r.IsPoint() || r.Is(NonSmooth)) {
		r.Flags |= Undefined // a step may be 0 all along, where anything smooth only has a pole
	}
	if p < 0 && r.Straddles() {
		r.Flags |= NonSmooth
	}
	size := r.Abs()
	power := Between(size.Lo.Pow(s.Lo), size.Hi.Pow(s.Lo)).With(r.Flags | s.Flags)
	if p < 0 && size.Lo.Times(reciprocalRatio).Less(size.Hi) && size.Lo.Float() < largestScale && size.Hi.Float() > 0 {
		// A reciprocal changes mostly in a small part of such a range. A range wholly beyond the floats is exempt, as
		// only the tail of an exponential is there.
		power.Flags |= NarrowFeature
	}
	if math.Abs(p) > steepPower {
		power.Flags |= Of(power.Lo.Log(), power.Hi.Log()).FeatureFlags()
	}
	switch {
	case !odd || r.Lo.Sign() >= 0 && r.Hi.Sign() > 0:
		return power
	case r.Hi.Sign() <= 0 && r.Lo.Sign() < 0:
		return power.Neg()
	case p < 0:
		return All.With(power.Flags)
	}
	return Range{r.Lo.Pow(s.Lo), r.Hi.Pow(s.Lo), power.Flags}
}

// Div bounds r/s.
func (r Range) Div(s Range) Range { return r.Mul(s.Pow(Of(-1, -1))) }

// Exp bounds e^r.
func (r Range) Exp() Range { return Range{r.Lo.Exp(), r.Hi.Exp(), r.Flags | r.FeatureFlags()} }

// Log bounds ln r.
func (r Range) Log() Range {
	r = r.Within(0, math.Inf(1))
	if r.IsEmpty() {
		return r
	}
	return Of(r.Lo.Log(), r.Hi.Log()).With(r.Flags)
}

// Wave bounds a sine or cosine f over r, given the place of one of its crests.
func (r Range) Wave(f func(wide.Float) wide.Float, crest float64) Range {
	lo, hi := r.Lo.Float(), r.Hi.Float()
	if !(hi-lo < 2*math.Pi) {
		return Of(-1, 1).With(r.Flags | NarrowFeature)
	}
	wave := Between(f(r.Lo), f(r.Hi)).With(r.Flags)
	if r.Meets(crest, 2*math.Pi) {
		wave.Hi = wide.One
	}
	if r.Meets(crest+math.Pi, 2*math.Pi) {
		wave.Lo = wide.One.Neg()
	}
	return wave
}

// Meets reports whether r holds at + k·period for some whole k.
func (r Range) Meets(at, period float64) bool {
	return !r.IsPoint() && math.Ceil((r.Lo.Float()-at)/period) <= math.Floor((r.Hi.Float()-at)/period)
}

// FeatureFlags is NarrowFeature where r is long enough to hide the bend that functions
// such as exp, tanh and erf make within a few units of zero.
func (r Range) FeatureFlags() Flags {
	if lo, hi := r.Lo.Float(), r.Hi.Float(); hi-lo > maxBendRange && lo < bendReach && hi > -bendReach {
		return NarrowFeature
	}
	return 0
}
