package numeric

import (
	"math"

	"pushforward/lab/kernel"
)

// A Chart lays an interval along the whole line, with its Origin at 0. It is logarithmic towards each finite end,
// and keeps the digits of the places that are near the origin.
type Chart struct{ Lo, Origin, Hi float64 }

// IsLinear reports whether the interval is the whole line already.
func (c Chart) IsLinear() bool { return math.IsInf(c.Lo, 0) && math.IsInf(c.Hi, 0) }

// At returns the place x that has the coordinate z, and ln(dx/dz) there.
func (c Chart) At(z float64) (x, logSlope float64) {
	below, above := c.Origin-c.Lo, c.Hi-c.Origin
	switch {
	case c.IsLinear():
		return c.Origin + z, 0
	case z > 0:
		x, logSlope = Chart{-c.Hi, -c.Origin, -c.Lo}.At(-z)
		return -x, logSlope
	case math.IsInf(below, 0):
		return c.Origin - above*math.Expm1(-z), math.Log(above) - z
	}
	e, ratio := math.Exp(z), below/above
	shrink := 1 / (1 + ratio*e)
	if x = c.Lo + below*(1+ratio)*e*shrink; z > -1 {
		x = c.Origin + below*math.Expm1(z)*shrink
	}
	return x, z + math.Log(below*(1+ratio)*shrink*shrink)
}

// Block is At for many coordinates.
func (c Chart) Block(x, logSlope, z []float64) {
	if c.IsLinear() {
		for i := range z {
			x[i], logSlope[i] = c.Origin+z[i], 0
		}
		return
	}
	for i := range z {
		x[i] = -math.Abs(z[i])
	}
	kernel.Exp(logSlope, x)
	kernel.Expm1(x, x)
	for i, change := range x {
		// A place moves from the origin towards one end, and is measured from whichever is nearer.
		end, toward, away, side := c.Lo, c.Origin-c.Lo, c.Hi-c.Origin, 1.0
		if z[i] > 0 {
			end, toward, away, side = c.Hi, away, toward, -1
		}
		e, ratio := logSlope[i], toward/away
		shrink := 1 / (1 + ratio*e)
		x[i], logSlope[i] = c.Origin+side*toward*change*shrink, toward*(1+ratio)*e*shrink*shrink
		if math.IsInf(toward, 0) {
			x[i], logSlope[i] = c.Origin+side*away*change/e, away/e
		} else if e < 1/math.E {
			x[i] = end + side*toward*(1+ratio)*e*shrink
		}
	}
	kernel.Log(logSlope, logSlope)
}

// Coordinate is the inverse of At. It is NaN outside the interval.
func (c Chart) Coordinate(x float64) (z float64) {
	if c.IsLinear() {
		return x - c.Origin
	}
	if !math.IsInf(c.Lo, 0) {
		z = math.Log((x - c.Lo) / (c.Origin - c.Lo))
	}
	if !math.IsInf(c.Hi, 0) {
		z -= math.Log((c.Hi - x) / (c.Hi - c.Origin))
	}
	return z
}
