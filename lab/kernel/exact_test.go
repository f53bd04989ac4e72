package kernel

import "math/big"

// The oracle: Taylor series in 300-bit arithmetic, sharing nothing with the kernels.

const exactBits = 300

func exact(x float64) *big.Float { return new(big.Float).SetPrec(exactBits).SetFloat64(x) }

func rounded(x *big.Float) float64 {
	v, _ := x.Float64()
	return v
}

// exactExp returns e^(re + i·im), by halving the argument, summing the series and squaring back.
func exactExp(re, im *big.Float) (x, y *big.Float) {
	const halvings = 40
	times := func(a, b, c, d *big.Float) (*big.Float, *big.Float) {
		return exact(0).Sub(exact(0).Mul(a, c), exact(0).Mul(b, d)), exact(0).Add(exact(0).Mul(a, d), exact(0).Mul(b, c))
	}
	re, im = exact(0).SetMantExp(re, -halvings), exact(0).SetMantExp(im, -halvings)
	x, y = exact(1), exact(0)
	for n := 14.; n > 0; n-- {
		x, y = times(x, y, re, im)
		x.Add(x.Quo(x, exact(n)), exact(1))
		y.Quo(y, exact(n))
	}
	for range halvings {
		x, y = times(x, y, x, y)
	}
	return x, y
}

// exactLog solves eʸ = x by Newton's method, from a guess that is good to a few digits or more.
func exactLog(x, guess float64) *big.Float {
	y := exact(guess)
	for range 3 {
		inverse, _ := exactExp(exact(0).Neg(y), exact(0))
		y.Add(y, inverse.Sub(inverse.Mul(inverse, exact(x)), exact(1)))
	}
	return y
}
