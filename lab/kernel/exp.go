package kernel

import "math"

const (
	expBits  = 9
	expSteps = 1 << expBits

	// ln 2 is split so that its first part times any exponent or step count is exact.
	ln2Hi = 0x0.b17217f8p0
	ln2Lo = math.Ln2 - ln2Hi
)

var (
	// expOrdinary bounds the arguments whose exponential is surely a normal float.
	expOrdinary = 708.0

	expGrid = grid{expSteps / math.Ln2, ln2Hi / expSteps, ln2Lo / expSteps}
	// expSeries is (eʳ - 1 - r)/r².
	expSeries = quadratic{1. / 2, 1. / 6, 1. / 24}
)

// expTable holds the bits of 2^(j/expSteps), less what adding a step count puts in their place.
var expTable [expSteps]uint64

// expLost is the relative error of each of those.
var expLost [expSteps]float64

func init() {
	var ratio wide
	for _, term := range taylorTerms(exactSum(ln2Hi/expSteps, ln2Lo/expSteps)) {
		ratio = ratio.plus(term)
	}
	power := wide{hi: 1}
	for j := range expTable {
		expTable[j] = math.Float64bits(power.hi) - uint64(j)<<(52-expBits)
		expLost[j], power = power.lo/power.hi, power.times(ratio)
	}
}

// Exp sets dst[i] to e^x[i].
func Exp(dst, x []float64) {
	dst = dst[:len(x)]
	grid, series, ordinary, rounder := expGrid, expSeries, expOrdinary, rounder
	for i, v := range x {
		if steps, r := grid.reduce(v, rounder); math.Abs(v) < ordinary {
			dst[i] = expJoin(steps, r, series)
		} else {
			steps, r, factor := expExtreme(v, steps, r)
			dst[i] = expJoin(steps, r, series) * factor
		}
	}
}

// Expm1 sets dst[i] to e^x[i] - 1.
func Expm1(dst, x []float64) {
	for i := expm1Loop(dst, x); i < len(x); i += 1 + expm1Loop(dst[i+1:], x[i+1:]) {
		dst[i] = math.Expm1(x[i])
	}
}

func expm1Loop(dst, x []float64) (done int) {
	dst = dst[:len(x)]
	grid, series, ordinary, rounder := expGrid, expSeries, expOrdinary, rounder
	for i, v := range x {
		if !(math.Abs(v) < ordinary) || v == 0 {
			return i
		}
		steps, r := grid.reduce(v, rounder)
		scale := expScale(steps)
		dst[i] = (scale - 1) + scale*(r+(expLost[steps%expSteps]*(1+r)+r*r*(series.at(r)+r*r*r*(1./120))))
	}
	return len(x)
}

// Tanh sets dst[i] to the hyperbolic tangent of x[i]. As a quotient, it may be 4 ulp out.
func Tanh(dst, x []float64) {
	const saturated = 40 // from which e/(e + 2) is 1
	dst = dst[:len(x)]
	grid, series, rounder := expGrid, expSeries, rounder
	for i, v := range x {
		size := 2 * math.Abs(v)
		if size > saturated {
			size = saturated
		}
		steps, r := grid.reduce(size, rounder)
		scale := expScale(steps)
		e := (scale - 1) + scale*(r+(expLost[steps%expSteps]*(1+r)+r*r*(series.at(r)+r*r*r*(1./120))))
		dst[i] = math.Copysign(e/(e+2), v)
	}
}

// expJoin returns 2^(steps/expSteps)·eʳ.
func expJoin(steps uint64, r float64, series quadratic) float64 {
	scale := expScale(steps)
	return scale + scale*(r+r*r*series.at(r))
}

func expScale(steps uint64) float64 {
	return math.Float64frombits(expTable[steps%expSteps] + steps<<(52-expBits))
}

// expExtreme takes a factor out of eˣ, so that what is left for expJoin is a normal float.
func expExtreme(x float64, steps uint64, r float64) (stepsLeft uint64, rLeft, factor float64) {
	switch {
	case x < -746:
		return 0, 0, 0
	case x < 0:
		return steps + 100*expSteps, r, 0x1p-100
	case x < 710:
		return steps - 100*expSteps, r, 0x1p100
	}
	return 0, 0, x * math.MaxFloat64 // infinite, or NaN
}
