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
)

// logEntry is a point c, with few bits, and its logarithm. A multiple of ln2Hi adds to hi exactly.
type logEntry struct{ c, inverse, hi, lo float64 }

var logTable [logSteps]logEntry

func init() {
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
	dst = dst[:len(x)]
	for i, v := range x {
		bits := math.Float64bits(v)
		if !isPositiveNormal(bits) {
			if !(v > 0 && v < smallestNormal) {
				dst[i] = math.Log(v)
				continue
			}
			bits = subnormalBits(v)
		}
		k, near, offset := logReduce(bits)
		r := offset * near.inverse
		dst[i] = (k*ln2Hi + near.hi) + (r + (k*ln2Lo + near.lo + r*r*(-1./2+r*logSeries(r))))
	}
}

func isPositiveNormal(bits uint64) bool { return bits-1<<52 < 0x7fe<<52 }

// subnormalBits returns the bits that x would have if exponents could be negative.
func subnormalBits(x float64) uint64 { return math.Float64bits(x*0x1p52) - 52<<52 }

// logReduce writes a positive number, exactly, as 2ᵏ·(near.c + offset).
func logReduce(bits uint64) (k float64, near *logEntry, offset float64) {
	shifted := bits - logOrigin
	near = &logTable[shifted>>(52-logBits)%logSteps]
	return float64(int64(shifted) >> 52), near, math.Float64frombits(bits-shifted&(0xfff<<52)) - near.c
}

// logSeries is (ln(1+r) - r + r²/2)/r³, short of r⁴/7.
func logSeries(r float64) float64 { return 1./3 + r*(-1./4+r*(1./5+r*(-1./6))) }
