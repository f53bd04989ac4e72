package kernel

import "math"

// Pow sets dst[i] to x[i] raised to y[i].
//
// It is exp(y·ln|x|), with the exponent carried to about 70 bits: an exponent of 700
// that was rounded to a float would cost the result hundreds of ulp.
func Pow(dst, x, y []float64) {
	dst, y = dst[:len(x)], y[:len(x)]
	for i, base := range x {
		power, size, sign := y[i], math.Abs(base), 1.0
		if !(size > 0 && size <= math.MaxFloat64 && math.Abs(power) <= math.MaxFloat64) {
			dst[i] = math.Pow(base, power)
			continue
		}
		if base < 0 {
			if math.Floor(power) != power {
				sign = math.NaN()
			} else if math.Floor(power/2) != power/2 {
				sign = -1
			}
		}
		bits := math.Float64bits(size)
		if size < smallestNormal {
			bits = subnormalBits(size)
		}

		// With r = r1 + r2, both r1·c and r1² are exact.
		k, near, offset := logReduce(bits)
		r := offset * near.inverse
		r1 := leading(r)
		r2 := (offset - r1*near.c) * near.inverse
		first := exactSum(k*ln2Hi+near.hi, r1)
		second := exactSum(first.hi, -r1*r1/2)
		rest := k*ln2Lo + near.lo + r2 - r2*(r1+r)/2 + r*r*r*(logSeries(r)+r*r*r*r*(1./7-r/8))
		rest += first.lo + second.lo

		log1, power1 := leading(second.hi+rest), leading(power)
		log2 := second.hi - log1 + rest
		exponent := power1 * log1
		steps, reduced := expReduce(exponent)
		reduced += (power-power1)*log1 + power*log2
		if math.Abs(exponent) < expOrdinary {
			dst[i] = sign * expJoin(steps, reduced)
		} else {
			dst[i] = sign * expExtreme(exponent, steps, reduced)
		}
	}
}
