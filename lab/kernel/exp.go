package kernel

import "math"

const (
	expBits  = 9
	expSteps = 1 << expBits

	// ln 2 is split so that its first part times any exponent or step count is exact.
	ln2Hi = 0x0.b17217f8p0
	ln2Lo = math.Ln2 - ln2Hi

	// expOrdinary bounds the arguments whose exponential is surely a normal float.
	expOrdinary = 708
)

// expTable holds the bits of 2^(j/expSteps), less what adding a step count puts in their place.
var expTable [expSteps]uint64

func init() {
	var ratio wide
	for _, term := range taylorTerms(exactSum(ln2Hi/expSteps, ln2Lo/expSteps)) {
		ratio = ratio.plus(term)
	}
	power := wide{hi: 1}
	for j := range expTable {
		expTable[j] = math.Float64bits(power.hi) - uint64(j)<<(52-expBits)
		power = power.times(ratio)
	}
}

// Exp sets dst[i] to e^x[i].
func Exp(dst, x []float64) {
	dst = dst[:len(x)]
	for i, v := range x {
		steps, r := expReduce(v)
		if math.Abs(v) < expOrdinary {
			dst[i] = expJoin(steps, r)
		} else {
			dst[i] = expExtreme(v, steps, r)
		}
	}
}

// expReduce writes x as steps·ln2/expSteps + r, with |r| at most half a step.
func expReduce(x float64) (steps uint64, r float64) {
	rounded := x*(expSteps/math.Ln2) + rounder
	k := rounded - rounder
	return math.Float64bits(rounded), x - k*(ln2Hi/expSteps) - k*(ln2Lo/expSteps)
}

// expJoin returns 2^(steps/expSteps)·eʳ.
func expJoin(steps uint64, r float64) float64 {
	scale := math.Float64frombits(expTable[steps%expSteps] + steps<<(52-expBits))
	return scale + scale*(r+r*r*(1./2+r*(1./6+r*(1./24))))
}

// expExtreme is expJoin for a result that may overflow, underflow or be NaN.
func expExtreme(x float64, steps uint64, r float64) float64 {
	switch {
	case x < -746:
		return 0
	case x < 0:
		return expJoin(steps+100*expSteps, r) * 0x1p-100
	case x < 710:
		return expJoin(steps-100*expSteps, r) * 0x1p100
	}
	return x * math.Inf(1)
}
