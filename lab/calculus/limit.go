package calculus

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A LocalForm is a formula rewritten about a point: at the distance t from Origin, going in Direction, it is Value +
// Change(t). If it is Exact, that holds for t far below an ulp of Origin.
type LocalForm struct {
	Origin, Direction float64
	Value             wide.Float
	Change            *Smooth
	Exact             bool

	integrand *Integrand
}

// Integrand returns e^Change, for the local form of a logarithm.
func (v *LocalForm) Integrand() *Integrand {
	if v.integrand == nil {
		v.integrand = NewScope(v.Change.scope.X()).Integrand(v.Change.Formula)
	}
	return v.integrand
}

// From returns the local form about a finite point.
func (f *Smooth) From(origin, direction float64) LocalForm {
	x := f.scope.X()
	value, change, exact := stable.Recentre(f.scope.fixed(f.Formula), x, origin, direction, true)
	near := NewScope(x)
	near.transient = len(f.scope.variables) > 1
	local := LocalForm{Origin: origin, Direction: direction, Value: value, Change: near.Smooth(change), Exact: (exact || origin == 0) && !value.IsNaN()}
	if t := math.Ldexp(math.Abs(origin), -100); !local.Exact && !value.IsNaN() && !near.transient && !change.IsOpaque() {
		// A form that could not be shifted exactly may still be accurate, through a Taylor series.
		local.Exact = local.Change.noise(t).Less(local.Change.Wide(t).Abs().Times(exactFormTolerance))
	}
	return local
}

// CancelsAtZero reports whether rounding swamps the formula just beside 0, on
// the given side, as it does tan(x - π/2). A local form about 0 then does better.
func (f *Smooth) CancelsAtZero(side float64) bool {
	t := side / numeric.Far
	return !f.HasNoBounds() && !f.noise(t).Less(wide.Max(f.Wide(t).Abs(), wide.One).Times(accurateValue))
}

// Limit returns what f tends to at an end, coming from the side given by its sign.
// It is NaN where f does not settle.
func (f *Smooth) Limit(end, side float64) wide.Float {
	if f.IsConstant() {
		return f.Wide(0)
	}
	if math.IsInf(end, 0) {
		limit := f.limitAlong(end, math.Copysign(f.unit(1), end), 1)
		// Three values of a wave may look like growth.
		if limit.IsInf() && formula.Repeats(f.Formula, f.scope.X()) && f.Range(min(end, numeric.Far), max(end, -numeric.Far)).Width().IsFinite() {
			return wide.NaN
		}
		return limit
	}
	r := f.enclose(interval.Of(end, end).Widen(2 * numeric.Epsilon))
	if v := f.Wide(end); r.Sign() != 0 && v.IsFinite() && r.Width().Less(v.Abs().Times(accurateValue)) {
		return v
	}
	local := f.From(end, side)
	if !local.Exact {
		if v := f.Wide(end); v.IsFinite() && f.HasNoBounds() {
			return v
		}
		near := func(k int) wide.Float { return f.Wide(end + side*math.Ldexp(math.Abs(end), -k)) }
		return Extrapolate(near(20), near(28), near(36))
	}
	change := local.Change.limitAlong(0, f.unit(-1), -1)
	if sum := local.Value.Add(change); !sum.Abs().Less(change.Abs().Times(valueRounding)) || sum.IsInf() {
		return sum
	}
	return wide.Zero
}

// unit is the size from which a limit is approached. With bounds, the approach goes to the end of the floats from any.
func (f *Smooth) unit(way int) float64 {
	if f.HasNoBounds() {
		return f.scope.unit(way)
	}
	return 1
}

// limitAlong finds the limit at 0 or at infinity, through the points start·2^(way·k).
// It tries each reach of k in turn, as cancellation may spoil the farthest.
func (f *Smooth) limitAlong(end, start float64, way int) wide.Float {
	reaches := []int{1000, 32, 16}
	at := func(k int) float64 { return math.Ldexp(start, way*k) }
	noBounds := f.HasNoBounds()
	if noBounds {
		reaches = reaches[1:]
	} else if v := f.Wide(end); v.IsFinite() {
		// The sign of a zero on the way tells nothing of the side, so atan(1/t) may have come out at the wrong end.
		if near := f.Wide(at(reaches[0])); near != v && near.Fits() && near == f.Wide(at(reaches[0]/2)) && f.noise(at(reaches[0])).Less(near.Sub(v).Abs().Times(distinctLimitNoise)) {
			return near
		}
		return v
	} else if v.IsInf() {
		return wide.Inf.Times(float64(cmp.Or(f.Wide(at(reaches[0])).Sign(), v.Sign())))
	}
	reach := reaches[len(reaches)-1]
	if i := slices.IndexFunc(reaches, func(k int) bool {
		return noBounds && !f.Wide(at(k)).IsNaN() || !noBounds && f.isKnownTo(roughValue, at(k))
	}); i >= 0 {
		reach = reaches[i]
	}
	limit := Extrapolate(f.Wide(at(reach/4)), f.Wide(at(reach/2)), f.Wide(at(reach)))
	if noBounds || reach == reaches[0] {
		return limit
	}
	return f.checkedAtLastDigits(limit, at, reach, reaches[0])
}

func (f *Smooth) isKnownTo(tolerance, x float64) bool {
	v := f.Wide(x)
	return v.IsFinite() && !v.Abs().Times(tolerance).Less(f.noise(x))
}

// checkedAtLastDigits checks a limit that was read at a moderate distance against Aitken's extrapolation from the
// farthest points at which f is accurate. A formula may have a scale of its own: x³/(exp(x/1e11) - 1) still rises at
// 2³².
func (f *Smooth) checkedAtLastDigits(limit wide.Float, at func(k int) float64, reach, farthest int) wide.Float {
	hasDigits := func(k int) bool { return f.isKnownTo(accurateValue, at(k)) }
	start := reach
	for ; !hasDigits(start); start -= 2 {
		if start < -200 {
			return limit
		}
	}
	k := start + sort.Search(farthest-start, func(i int) bool { return !hasDigits(start + i + 1) })
	last := f.Wide(at(k))
	by := func(stride int) wide.Float { return Aitken(f.Wide(at(k-2*stride)), f.Wide(at(k-stride)), last) }
	late, other := by(1), by(2)
	room := last.Sub(late).Abs().Add(last.Abs().Times(roughValue)).Times(2)
	switch {
	case limit.IsFinite() && late.IsFinite() && !room.Less(limit.Sub(late).Abs()):
		return limit
	case limit.IsFinite() && !late.IsFinite() && f.isKnownTo(roughValue, at(reach)) && !f.Wide(at(reach)).Abs().Times(2).Less(last.Abs()):
		return limit // a slow approach, as of 1/ln x, looks endless from close by
	case late.IsZero() || late == other || late.IsFinite() && late.Sub(other).Abs().Less(late.Abs().Times(limitTolerance)):
		return late
	}
	return wide.NaN
}

// Extrapolate returns the limit of three values, each taken much nearer to an end: the last value, 0, ±∞, or NaN if
// they oscillate.
func Extrapolate(a, b, c wide.Float) wide.Float {
	first, second := b.Sub(a), c.Sub(b)
	switch {
	case !c.IsFinite() || second.Abs().Less(c.Abs().Times(limitTolerance)) || second.IsZero():
		return c
	case first.Abs().Times(maxConvergentRatio).Less(second.Abs()):
		if first.Sign() != second.Sign() {
			return wide.NaN
		}
		return wide.Inf.Times(float64(second.Sign()))
	case c.Abs().Less(b.Abs().Times(vanishingRatio)):
		return wide.Zero
	}
	return c
}

// Aitken is Extrapolate for distances that change by a fixed factor, by Aitken's Δ² process. It is exact for a power
// law.
func Aitken(a, b, c wide.Float) wide.Float {
	limit, ratio := Extrapolate(a, b, c), c.Sub(b).Div(b.Sub(a)).Float()
	if limit != c || !(0 < ratio && ratio < maxConvergentRatio) {
		return limit
	}
	limit = c.Add(c.Sub(b).Times(ratio / (1 - ratio)))
	if limit.Div(c).Float() < vanishedLimit {
		return wide.Zero
	}
	return limit
}
