package kernel

import "math"

// Pow sets dst[i] to x[i] raised to y[i].
//
// It is exp(y·ln|x|), with the exponent carried to about 70 bits: an exponent of 700
// that was rounded to a float would cost the result hundreds of ulp.
func Pow(dst, x, y []float64) {
	var logs [batch]wide
	for len(x) > 0 {
		n := wideLogs(logs[:], x, y)
		if n == 0 {
			dst[0], n = math.Pow(x[0], y[0]), 1
		} else {
			raise(dst, x, y, logs[:n])
		}
		dst, x, y = dst[n:], x[n:], y[n:]
	}
}

// wideLogs finds each ln|x|, with 26 bits in its first part. It stops at a special case of x^y.
func wideLogs(logs []wide, x, y []float64) (done int) {
	logs = logs[:min(len(logs), len(x), len(y))]
	tail := logTail
	for ; done < len(logs); done++ {
		i := done
		size, bits, raised := math.Abs(x[i]), bitsAt(&x[i])<<1>>1, wide{}
		if !isPositiveNormal(bits) || y[i]-y[i] != 0 {
			if !(size > 0 && size < smallestNormal) || y[i]-y[i] != 0 {
				break
			}
			size *= 0x1p54
			bits, raised = math.Float64bits(size), wide{54 * ln2Hi, 54 * ln2Lo}
		}
		two, near := logPlace(bits)
		offset := size*two.inverse - near.c

		// With r = r1 + r2, both r1·c and r1² are exact.
		r := offset * near.inverse
		r1 := leading(r)
		r2 := (offset - r1*near.c) * near.inverse
		first := orderedSum(two.hi-raised.hi+near.hi, r1)
		second := orderedSum(first.hi, -0.5*r1*r1)
		series := r * r * r * (1./3 + r*tail.at(r) + r*r*(r*r)*(1./7-r*0.125))
		logs[i] = wide{second.hi, two.lo - raised.lo + near.lo + r2 - r2*(r1+r)*0.5 + series + (first.lo + second.lo)}
	}
	for i, log := range logs[:done] {
		hi := leading(log.hi + log.lo)
		logs[i] = wide{hi, log.hi - hi + log.lo}
	}
	return done
}

// raise finishes Pow.
func raise(dst, x, y []float64, logs []wide) {
	dst, x, y = dst[:len(logs)], x[:len(logs)], y[:len(logs)]
	grid, series, ordinary, rounder := expGrid, expSeries, expOrdinary, rounder
	for i, log := range logs {
		power, factor := y[i], 1.0
		power1 := math.Float64frombits(bitsAt(&y[i]) &^ (1<<27 - 1))
		exponent := power1 * log.hi
		steps, r := grid.reduce(exponent, rounder)
		r += (power-power1)*log.hi + power*log.lo
		if !(math.Abs(exponent) < ordinary) {
			steps, r, factor = expExtreme(exponent, steps, r)
		}
		if x[i] < 0 {
			if math.Floor(power) != power {
				factor = math.NaN()
			} else if math.Floor(power/2) != power/2 {
				factor = -factor
			}
		}
		dst[i] = expJoin(steps, r, series) * factor
	}
}
