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
func Sin(dst, x []float64) {
	for i := sineLoop(dst, x, 0); i < len(x); i += 1 + sineLoop(dst[i+1:], x[i+1:], 0) {
		dst[i] = math.Sin(x[i])
	}
}

// Cos sets dst[i] to the cosine of x[i].
func Cos(dst, x []float64) {
	for i := sineLoop(dst, x, quarter); i < len(x); i += 1 + sineLoop(dst[i+1:], x[i+1:], quarter) {
		dst[i] = math.Cos(x[i])
	}
}

// Tan sets dst[i] to the tangent of x[i]. As a quotient of two kernels, it may be 4 ulp out.
func Tan(dst, x []float64) {
	var cosines [batch]float64
	for len(x) > 0 {
		n := min(batch, len(x))
		Cos(cosines[:n], x[:n])
		Sin(dst[:n], x[:n])
		Div(dst[:n], dst, cosines[:])
		dst, x = dst[n:], x[n:]
	}
}

// sineLoop takes the sine at some steps ahead of each x.
func sineLoop(dst, x []float64, ahead uint64) (done int) {
	const limit = (1023 + trigOrdinaryBits) << 53
	var rounded [batch]float64
	for done < len(x) {
		angles := x[done:min(done+batch, len(x))]
		rests := dst[done:][:len(angles)]
		perRadian, rounder := stepsPerRadian, rounder
		step1, step2, step3, step4 := stepParts[0], stepParts[1], stepParts[2], stepParts[3]
		n := 0
		// Zeros are left out with the large angles, or the sine of -0 would lose its sign.
		for ; n < len(angles) && bitsAt(&angles[n])<<1-1 < limit; n++ {
			sum := angles[n]*perRadian + rounder
			k := sum - rounder
			rounded[n%batch], rests[n] = sum, angles[n]-k*step1-k*step2-k*step3-k*step4
		}
		series := trigSeries
		for i, r := range rests[:n] {
			sinR, cosR := series.at(r)
			step := (bitsAt(&rounded[i%batch]) + ahead) % turnSteps
			sin, cos := &sineTable[step], sineTable[step+quarter].hi
			rests[i] = sin.hi + (cos*sinR + (sin.hi*cosR + sin.lo))
		}
		if done += n; n < len(angles) {
			break
		}
	}
	return done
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
