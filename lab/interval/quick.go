package interval

import (
	"math"

	"pushforward/lab/wide"
)

// A Quick rule bounds an operation of two ranges in plain floats. It reports false, and leaves the result alone, unless
// all the ends are ordinary floats. Most steps of most bounds are such, and the general rules cost several times as much.
type Quick func(result, a, b *Range) bool

func (r *Range) floats() (lo, hi float64, ok bool) {
	lo, okLo := r.Lo.Plain()
	hi, okHi := r.Hi.Plain()
	return lo, hi, okLo && okHi
}

func (r *Range) set(lo, hi float64, flags Flags) bool {
	r.Lo, r.Hi, r.Flags = wide.OfPlain(lo), wide.OfPlain(hi), flags
	return true
}

// QuickAdd is the Quick form of Add.
func QuickAdd(result, a, b *Range) bool {
	aLo, aHi, okA := a.floats()
	bLo, bHi, okB := b.floats()
	return okA && okB && result.set(aLo+bLo, aHi+bHi, a.Flags|b.Flags)
}

// QuickSub is the Quick form of Sub.
func QuickSub(result, a, b *Range) bool {
	aLo, aHi, okA := a.floats()
	bLo, bHi, okB := b.floats()
	return okA && okB && result.set(aLo-bHi, aHi-bLo, a.Flags|b.Flags)
}

// QuickMul is the Quick form of Mul.
func QuickMul(result, a, b *Range) bool {
	aLo, aHi, okA := a.floats()
	bLo, bHi, okB := b.floats()
	lo, hi := hullOfProducts(aLo, aHi, bLo, bHi)
	return okA && okB && result.set(lo, hi, a.Flags|b.Flags)
}

// QuickDiv is the Quick form of Div, for a divisor of one sign and one scale.
func QuickDiv(result, a, b *Range) bool {
	aLo, aHi, okA := a.floats()
	bLo, bHi, okB := b.floats()
	if !okA || !okB || !(bLo > 0 && bHi <= reciprocalRatio*bLo || bHi < 0 && bLo >= reciprocalRatio*bHi) {
		return false
	}
	lo, hi := hullOfProducts(aLo, aHi, 1/bHi, 1/bLo)
	return result.set(lo, hi, a.Flags|b.Flags)
}

// QuickPow is the Quick form of Pow, for a square.
func QuickPow(result, a, b *Range) bool {
	aLo, aHi, okA := a.floats()
	if bLo, bHi, okB := b.floats(); !okA || !okB || bLo != 2 || bHi != 2 {
		return false
	}
	lo, hi := ordered(aLo*aLo, aHi*aHi)
	if aLo < 0 && aHi > 0 {
		lo = 0
	}
	return result.set(lo, hi, a.Flags|b.Flags)
}

// QuickWiden is Widen for the result of a Quick rule.
func (r *Range) QuickWiden(fraction float64) {
	lo, hi := r.Lo.Float(), r.Hi.Float()
	r.set(lo-math.Abs(lo)*fraction, hi+math.Abs(hi)*fraction, r.Flags)
}

func hullOfProducts(aLo, aHi, bLo, bHi float64) (lo, hi float64) {
	lo, hi = ordered(aLo*bLo, aLo*bHi)
	otherLo, otherHi := ordered(aHi*bLo, aHi*bHi)
	lo, _ = ordered(lo, otherLo)
	_, hi = ordered(hi, otherHi)
	// Adding 0 makes -0 positive, as the general rule does.
	return lo + 0, hi + 0
}

func ordered(a, b float64) (lo, hi float64) {
	if b < a {
		return b, a
	}
	return a, b
}
