package kernel

import "math"

const (
	turnSteps = 512
	quarter   = turnSteps / 4

	// π is split so that each of its first three parts times a step count is exact, which
	// keeps the relative accuracy of a sine near its zeros.
	pi1 = 0x3.243f6ap0
	pi2 = 0x0.0000008885a3p0
	pi3 = 0x0.00000000000008d313p0
	pi4 = math.Pi - pi1 - pi2 - pi3

	// trigOrdinary bounds the angles whose step count is small enough for that. Larger ones go
	// to package math, which near a zero is right to 1e-16 but not to 2 ulp.
	trigOrdinary = 1 << 20
)

// sineTable holds sin(2πj/turnSteps), for a turn and a quarter so that it holds the cosines too.
var sineTable [turnSteps + quarter]wide

func init() {
	const perStep = 2. / turnSteps
	var stepSin, stepCos wide
	terms := taylorTerms(exactSum((pi1+pi2)*perStep, (pi3+pi4)*perStep))
	for n := len(terms) - 2; n >= 0; n -= 2 {
		stepCos, stepSin = terms[n].minus(stepCos), terms[n+1].minus(stepSin)
	}
	sin, cos := wide{}, wide{hi: 1}
	for j := 1; j <= quarter; j++ {
		sin, cos = sin.times(stepCos).plus(cos.times(stepSin)), cos.times(stepCos).minus(sin.times(stepSin))
		negative := wide{-sin.hi, -sin.lo}
		sineTable[j], sineTable[2*quarter-j] = sin, sin
		sineTable[2*quarter+j], sineTable[4*quarter-j] = negative, negative
	}
	copy(sineTable[turnSteps:], sineTable[:quarter])
}

// Sin sets dst[i] to the sine of x[i].
func Sin(dst, x []float64) {
	dst = dst[:len(x)]
	for i, v := range x {
		if math.Abs(v) < trigOrdinary && v != 0 {
			steps, r := trigReduce(v)
			dst[i] = sineNear(steps, sinSeries(r), cosSeries(r))
		} else {
			dst[i] = math.Sin(v)
		}
	}
}

// Cos sets dst[i] to the cosine of x[i].
func Cos(dst, x []float64) {
	dst = dst[:len(x)]
	for i, v := range x {
		if math.Abs(v) < trigOrdinary {
			steps, r := trigReduce(v)
			dst[i] = sineNear(steps+quarter, sinSeries(r), cosSeries(r))
		} else {
			dst[i] = math.Cos(v)
		}
	}
}

// Circle sets (x[i], y[i]) to the point of the unit circle that lies turns[i] of the way round.
// It needs |turns[i]| < 2⁴⁰.
func Circle(x, y, turns []float64) {
	x, y = x[:len(turns)], y[:len(turns)]
	for i, t := range turns {
		rounded := t*turnSteps + rounder
		steps, r := math.Float64bits(rounded), (t*turnSteps-(rounded-rounder))*(2*math.Pi/turnSteps)
		sin, cos := sinSeries(r), cosSeries(r)
		x[i], y[i] = sineNear(steps+quarter, sin, cos), sineNear(steps, sin, cos)
	}
}

// trigReduce writes x as steps·2π/turnSteps + r, with |r| at most half a step.
func trigReduce(x float64) (steps uint64, r float64) {
	const perStep = 2. / turnSteps
	rounded := x*(turnSteps/(2*math.Pi)) + rounder
	k := rounded - rounder
	return math.Float64bits(rounded), x - k*(pi1*perStep) - k*(pi2*perStep) - k*(pi3*perStep) - k*(pi4*perStep)
}

// sinSeries is sin r, for r within half a step of 0.
func sinSeries(r float64) float64 { return r + r*(r*r)*(-1./6+r*r*(1./120)) }

// cosSeries is cos r - 1, for r within half a step of 0.
func cosSeries(r float64) float64 { return r * r * (-1./2 + r*r*(1./24+r*r*(-1./720))) }

// sineNear returns sin(a + r) = sin a·cos r + cos a·sin r, where a is a whole number of steps.
func sineNear(steps uint64, sinR, cosRLessOne float64) float64 {
	sin, cos := &sineTable[steps%turnSteps], sineTable[steps%turnSteps+quarter].hi
	return sin.hi + (cos*sinR + (sin.hi*cosRLessOne + sin.lo))
}
