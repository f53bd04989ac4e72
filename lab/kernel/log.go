package kernel

import "math"

const (
	logBits  = 8
	logSteps = 1 << logBits

	// A number is scaled by a power of two into [0.75, 1.5), less half a step, so that the
	// numbers on both sides of 1 share the entry for 1 and keep their relative accuracy.
	logFirst  = 0x3fe8 << 48
	logOrigin = logFirst - 1<<(51-logBits)

	smallestNormal = 0x1p-1022
	exponents      = 2048
)

// ln(1 + r) is r + r²·logHead + r⁴·logTail, short of r⁷/7.
var logHead, logTail = quadratic{k0: -1. / 2, k1: 1. / 3}, quadratic{-1. / 4, 1. / 5, -1. / 6}

// powerOfTwo has the inverse and the logarithm of 2ᵏ. Looking them up is quicker than making floats of k.
type powerOfTwo struct{ inverse, hi, lo float64 }

// logEntry is a point c, with few bits, and its logarithm. A multiple of ln2Hi adds to hi exactly.
type logEntry struct{ c, inverse, hi, lo float64 }

var (
	powersOfTwo [exponents]powerOfTwo
	logTable    [logSteps]logEntry
)

func init() {
	for k := -1022; k <= 1024; k++ {
		powersOfTwo[k&(exponents-1)] = powerOfTwo{math.Ldexp(1, -k), float64(k) * ln2Hi, float64(k) * ln2Lo}
	}
	for j := range logTable {
		c := math.Float64frombits(logFirst + uint64(j)<<(52-logBits))
		// ln c = 2 atanh s = 2(s + s³/3 + s⁵/5 + …)
		s := wide{hi: c - 1}.over(c + 1)
		var sum wide
		for n, power := 1., s.plus(s); math.Abs(power.hi) > 0x1p-80; n, power = n+2, power.times(s).times(s) {
			sum = sum.plus(power.over(n))
		}
		hi := math.Round(sum.hi*0x1p40) * 0x1p-40
		logTable[j] = logEntry{c, 1 / c, hi, sum.hi - hi + sum.lo}
	}
}

// Log sets dst[i] to the natural logarithm of x[i].
func Log(dst, x []float64) {
	for i := logLoop(dst, x); i < len(x); i += 1 + logLoop(dst[i+1:], x[i+1:]) {
		// A subnormal number is scaled up first, since math.Log is wrong for one on amd64.
		dst[i] = math.Log(x[i]*0x1p54) - 54*math.Ln2
	}
}

func logLoop(dst, x []float64) (done int) {
	dst = dst[:len(x)]
	head, tail := logHead, logTail
	for i := range x {
		bits := bitsAt(&x[i])
		if !isPositiveNormal(bits) {
			return i
		}
		power, near := logPlace(bits)
		r := (x[i]*power.inverse - near.c) * near.inverse
		dst[i] = (power.hi + near.hi) + (r + (power.lo + near.lo + logRest(r, head, tail)))
	}
	return len(x)
}

// logRest is ln(1 + r) - r.
func logRest(r float64, head, tail quadratic) float64 {
	return r * r * (head.k0 + r*head.k1 + r*r*tail.at(r))
}

// Log1p sets dst[i] to ln(1 + x[i]).
func Log1p(dst, x []float64) {
	for i := log1pLoop(dst, x); i < len(x); i += 1 + log1pLoop(dst[i+1:], x[i+1:]) {
		dst[i] = math.Log1p(x[i])
	}
}

// log1pLoop adds back what rounding took from 1 + x.
func log1pLoop(dst, x []float64) (done int) {
	dst = dst[:len(x)]
	head, tail := logHead, logTail
	for i, v := range x {
		sum := 1 + v
		bits := math.Float64bits(sum)
		if !isPositiveNormal(bits) || bitsAt(&x[i]) == 1<<63 { // -0 keeps its sign
			return i
		}
		power, near := logPlace(bits)
		r := (sum*power.inverse - near.c + (v-(sum-1))*power.inverse) * near.inverse
		dst[i] = (power.hi + near.hi) + (r + (power.lo + near.lo + logRest(r, head, tail)))
	}
	return len(x)
}

// RootOfLog sets dst[i] to √(factor[i]·ln x[i]), for positive normal x. The root takes no time beside the logarithm.
func RootOfLog(dst, factor, x []float64) {
	dst, factor = dst[:len(x)], factor[:len(x)]
	head, tail := logHead, logTail
	for i := range x {
		power, near := logPlace(bitsAt(&x[i]))
		r := (x[i]*power.inverse - near.c) * near.inverse
		dst[i] = math.Sqrt(factor[i] * ((power.hi + near.hi) + (r + (power.lo + near.lo + logRest(r, head, tail)))))
	}
}

func isPositiveNormal(bits uint64) bool { return bits-1<<52 < 0x7fe<<52 }

// logPlace finds the entries whose product is within half a step of a positive normal number.
func logPlace(bits uint64) (power *powerOfTwo, near *logEntry) {
	shifted := bits - logOrigin
	return &powersOfTwo[shifted>>52%exponents], &logTable[shifted>>(52-logBits)%logSteps]
}
