package kernel

import "math"

const (
	// MaxExponent is the size of exponent up to which the binomial series below is exact to rounding.
	MaxExponent = 8
	// The table's powers of two start at 2^-powerOrigin. Raised to MaxExponent, they are still normal floats.
	powerOrigin, powerOctaves = 96, 128
)

// A Power raises numbers to one exponent p, nearly three times as fast as Pow and as accurately. Where the logarithm
// writes x as 2ᵏ·c·(1 + r), it looks up the powers of 2ᵏ and of c, and takes that of 1 + r from the binomial series.
type Power struct {
	exponent float64
	octaves  [powerOctaves]factor
	steps    [logSteps]factor
	series   [7]float64
	// signs are the powers of 1 and -1.
	signs [2]float64
}

// A factor is head·(1 + lost). The product of two heads is exact.
type factor struct{ head, lost float64 }

// NewPower needs an exponent of at most MaxExponent in size. It takes as long as Pow does for about a thousand values.
func NewPower(exponent float64) *Power {
	p := &Power{exponent: exponent, signs: [2]float64{1, math.Pow(-1, exponent)}}
	for k := range p.octaves {
		p.octaves[k] = factorOf(math.Ldexp(1, k-powerOrigin), exponent)
	}
	for j := range p.steps {
		p.steps[j] = factorOf(logTable[j].c, exponent)
	}
	for n, term := 0, 1.0; n < len(p.series); n++ {
		term *= (exponent - float64(n)) / float64(n+1)
		p.series[n] = term
	}
	return p
}

func factorOf(x, y float64) factor {
	var log [1]wide
	wideLogs(log[:], []float64{x}, []float64{y})
	y1 := leading(y)
	steps, r := expGrid.reduce(y1*log[0].hi, rounder)
	r += (y-y1)*log[0].hi + y*log[0].lo
	scale := expScale(steps)
	rest := scale * (r + (expLost[steps%expSteps]*(1+r) + r*r*expSeries.at(r)))
	head := leading(scale + rest)
	return factor{head, (scale - head + rest) / head}
}

// Block sets dst[i] to x[i] raised to the exponent.
func (p *Power) Block(dst, x []float64) {
	for i := p.loop(dst, x); i < len(x); i += 1 + p.loop(dst[i+1:], x[i+1:]) {
		Pow(dst[i:i+1], x[i:i+1], []float64{p.exponent})
	}
}

func (p *Power) loop(dst, x []float64) (done int) {
	dst = dst[:len(x)]
	k := &p.series
	k1, k2, k3, k4, k5, k6, k7 := k[0], k[1], k[2], k[3], k[4], k[5], k[6]
	for i := range x {
		bits := bitsAt(&x[i])
		shifted := bits<<1>>1 - logOrigin
		octave := (shifted + powerOrigin<<52) >> 52
		if octave >= powerOctaves {
			return i
		}
		step := shifted >> (52 - logBits) % logSteps
		a, b, near := &p.octaves[octave], &p.steps[step], &logTable[step]
		r := (math.Abs(x[i])*powersOfTwo[shifted>>52%exponents].inverse - near.c) * near.inverse
		r2, lost, head := r*r, a.lost+b.lost+a.lost*b.lost, a.head*b.head*p.signs[bits>>63]
		change := r*k1 + r2*(k2+r*k3+r2*(k4+r*k5+r2*(k6+r*k7)))
		dst[i] = head + head*(lost+change*(1+lost))
	}
	return len(x)
}

// PowOf sets dst[i] to one base raised to y[i]. It is Pow with the logarithm taken once.
func PowOf(dst []float64, base float64, y []float64) {
	var logs [batch]wide
	var bases [batch]float64
	Repeat(bases[:], []float64{base})
	isOrdinary := wideLogs(logs[:1], bases[:], bases[:]) == 1
	for i := range logs {
		logs[i] = logs[0]
	}
	for len(y) > 0 {
		n := min(batch, len(y))
		if isOrdinary && AllNormal(y[:n]) {
			raise(dst, bases[:], y, logs[:n])
		} else {
			Pow(dst[:n], bases[:n], y[:n])
		}
		dst, y = dst[n:], y[n:]
	}
}
