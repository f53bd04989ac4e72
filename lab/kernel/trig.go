package kernel

import "math"

const (
	turnSteps = 1024
	quarter   = turnSteps / 4
	perStep   = 2. / turnSteps // of π

	// π is split so that each of its first three parts times a step count is exact, which
	// keeps the relative accuracy of a sine near its zeros.
	pi1 = 0x3.243f6ap0
	pi2 = 0x0.0000008885a3p0
	pi3 = 0x0.00000000000008d313p0
	pi4 = math.Pi - pi1 - pi2 - pi3

	// Up to 2^trigOrdinaryBits, an angle's step count is small enough for that. Larger ones go
	// to package math, which near a zero is right to 1e-16 but not to 2 ulp.
	trigOrdinaryBits = 20
)

var (
	stepParts      = [...]float64{pi1 * perStep, pi2 * perStep, pi3 * perStep, pi4 * perStep}
	stepsPerRadian = 1 / (perStep * math.Pi)
	trigSeries     = smallAngle{-1. / 6, 1. / 120, -1. / 2, 1. / 24}
)

// smallAngle has the coefficients of r³ and r⁵ in sin r, and of r² and r⁴ in cos r.
type smallAngle struct{ sin3, sin5, cos2, cos4 float64 }

// at needs r within half a step of 0.
func (k smallAngle) at(r float64) (sin, cosLessOne float64) {
	r2 := r * r
	return r + r*r2*(k.sin3+r2*k.sin5), r2 * (k.cos2 + r2*k.cos4)
}

// sineTable holds sin(2πj/turnSteps), for a turn and a quarter so that it holds the cosines too.
var sineTable [turnSteps + quarter]wide

func init() {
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
func Sin(dst, x []float64) { trig(dst, x, sine) }

// Cos sets dst[i] to the cosine of x[i].
func Cos(dst, x []float64) { trig(dst, x, cosine) }

// Tan sets dst[i] to the tangent of x[i]. As a quotient of the other two, it may be 4 ulp out.
func Tan(dst, x []float64) { trig(dst, x, tangent) }

// SinOf is Sin for one value.
func SinOf(x float64) float64 { return trigOf(x, sine) }

// CosOf is Cos for one value.
func CosOf(x float64) float64 { return trigOf(x, cosine) }

func trigOf(x float64, which int) float64 {
	cell := [1]float64{x}
	trig(cell[:], cell[:], which)
	return cell[0]
}

const (
	sine = iota
	cosine
	tangent
)

var plainTrig = [...]func(float64) float64{sine: math.Sin, cosine: math.Cos, tangent: math.Tan}

func trig(dst, x []float64, which int) {
	var steps, cosines [batch]float64
	for len(x) > 0 {
		n := reduceAngles(&steps, dst, x)
		switch rests := dst[:n]; {
		case n == 0:
			dst[0], n = plainTrig[which](x[0]), 1
		case which == tangent:
			sines(cosines[:], rests, &steps, quarter)
			sines(rests, rests, &steps, 0)
			Div(rests, rests, cosines[:])
		default:
			sines(rests, rests, &steps, uint64(which)*quarter)
		}
		dst, x = dst[n:], x[n:]
	}
}

// reduceAngles writes a batch of angles as steps, in the low bits, and rests of at most half a step.
// It stops at a large one, and at a zero, or the sine of -0 would lose its sign.
func reduceAngles(steps *[batch]float64, rests, x []float64) (n int) {
	const limit = (1023 + trigOrdinaryBits) << 53
	x = x[:min(len(x), batch)]
	rests, _ = rests[:len(x)], steps[0]
	perRadian, rounder := stepsPerRadian, rounder
	step1, step2, step3, step4 := stepParts[0], stepParts[1], stepParts[2], stepParts[3]
	for ; n < len(x) && bitsAt(&x[n])<<1-1 < limit; n++ {
		rounded := x[n]*perRadian + rounder
		k := rounded - rounder
		steps[n%batch], rests[n] = rounded, x[n]-k*step1-k*step2-k*step3-k*step4
	}
	return n
}

// sines takes sin(a + r) = sin a·cos r + cos a·sin r, where a is some steps ahead of those given.
func sines(dst, rests []float64, steps *[batch]float64, ahead uint64) {
	dst, _ = dst[:len(rests)], steps[0]
	series := trigSeries
	for i, r := range rests {
		sinR, cosRLessOne := series.at(r)
		step := (bitsAt(&steps[i%batch]) + ahead) % turnSteps
		sin, cos := &sineTable[step], sineTable[step+quarter].hi
		dst[i] = sin.hi + (cos*sinR + (sin.hi*cosRLessOne + sin.lo))
	}
}

// Circle sets (x[i], y[i]) to the point of the unit circle that lies turns[i] of the way round,
// to within 3e-16. It needs |turns[i]| < 2⁴⁰.
func Circle(x, y, turns []float64) {
	x, y = x[:len(turns)], y[:len(turns)]
	series, toStep, turn := trigSeries, rounder/turnSteps, turnSteps/stepsPerRadian
	for i, t := range turns {
		rounded := t + toStep
		sinR, cosR := series.at((t - (rounded - toStep)) * turn)
		step := math.Float64bits(rounded) % turnSteps
		sin, cos := sineTable[step].hi, sineTable[step+quarter].hi
		x[i], y[i] = cos+(cos*cosR-sin*sinR), sin+(sin*cosR+cos*sinR)
	}
}
