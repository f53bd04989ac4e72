package sample

import (
	"math"

	"pushforward/lab/kernel"
)

// The families' parameters have been checked by package dist. Most discrete ones use a [Table].

// Uniform draws between a and b.
func Uniform(a, b float64) Generator {
	if math.IsInf(b-a, 0) {
		return affine(Uniform(a/2, b/2), 0, 2)
	}
	if b-a < minScale { // The step between draws would be subnormal.
		return affine(Uniform(0, 1), a, b-a)
	}
	return single(func(stream *Stream, x *Block) { stream.uniform(x, a, b-a) })
}

// Exponential draws -ln(u)/rate.
func Exponential(rate float64) Generator { return affine(log(Uniform(0, 1)), 0, -1/rate) }

// LogNormal draws the exponential of a normal.
func LogNormal(mu, sigma float64) Generator { return exp(Normal(mu, sigma)) }

// Weibull draws scale·E^(1/shape), for a standard exponential E.
func Weibull(shape, scale float64) Generator {
	return affine(exp(affine(log(Exponential(1)), 0, 1/shape)), 0, scale)
}

// Pareto draws xm·exp(E/alpha), for a standard exponential E.
func Pareto(xm, alpha float64) Generator { return affine(exp(Exponential(alpha)), 0, xm) }

// Laplace draws the difference of two exponentials, which is the log of a ratio of uniforms.
func Laplace(mu, b float64) Generator {
	return affine(log(combined(kernel.Div, Uniform(0, 1), Uniform(0, 1))), mu, b)
}

// Cauchy draws the ratio of two normals.
func Cauchy(loc, scale float64) Generator {
	return affine(combined(kernel.Div, Normal(0, 1), Normal(0, 1)), loc, scale)
}

// ChiSquared draws with k degrees of freedom.
func ChiSquared(k float64) Generator { return Gamma(k/2, 0.5) }

// StudentT draws a normal over the root of an independent χ²/nu.
func StudentT(nu float64) Generator {
	return combined(kernel.Div, Normal(0, 1), exp(affine(logGamma(nu/2), -math.Log(nu/2)/2, 0.5)))
}

// Beta draws A/(A + B) = 1/(1 + B/A) for gamma variables A and B, in logs so that neither underflows.
func Beta(a, b float64) Generator {
	return derive(Together(logGamma(a), logGamma(b)), 1, func(out, in []*Block, _ [][]float64) {
		x := out[0]
		kernel.Sub(x[:], in[1][:], in[0][:])
		kernel.Exp(x[:], x[:])
		for i, odds := range x {
			x[i] = 1 / (1 + odds)
		}
	})
}

// F draws the ratio of two independent χ²/d, in logs so that neither underflows.
func F(d1, d2 float64) Generator {
	return exp(affine(combined(kernel.Sub, logGamma(d1/2), logGamma(d2/2)), math.Log(d2/d1), 1))
}

// Gumbel draws loc - scale·ln E, for a standard exponential E.
func Gumbel(loc, scale float64) Generator { return affine(log(Exponential(1)), loc, -scale) }

// Logistic draws the log of the odds of a uniform.
func Logistic(loc, scale float64) Generator {
	odds := transform(Uniform(0, 1), func(x []float64) {
		for i, u := range x {
			x[i] = u / (1 - u)
		}
	})
	return affine(log(odds), loc, scale)
}

// Triangular draws by inverting its cdf, which is a parabola on each side of the mode.
func Triangular(a, mode, b float64) Generator {
	width := b - a
	rising, falling := (mode-a)/width, (b-mode)/width
	return transform(Uniform(0, 1), func(x []float64) {
		for i, u := range x {
			if u < rising {
				x[i] = a + width*math.Sqrt(u*rising)
			} else {
				x[i] = b - width*math.Sqrt((1-u)*falling)
			}
		}
	})
}

// DiscreteUniform draws the whole numbers from a to b.
func DiscreteUniform(a, b float64) Generator { return affine(floor(Uniform(0, b-a+1)), a, 1) }

// Geometric draws first plus the failures before a success, which are the whole part of an exponential.
func Geometric(p, first float64) Generator {
	return affine(floor(Exponential(-math.Log1p(-p))), first, 1)
}

// Gamma draws by the method of Marsaglia and Tsang (2000). With d = shape - 1/3 and a normal z,
// it proposes d·v for v = (1 + z/√(9d))³, and keeps it if ln u < z²/2 + d(1 - v + ln v).
func Gamma(shape, rate float64) Generator {
	if shape < 1 {
		return exp(affine(logGamma(shape), -math.Log(rate), 1))
	}
	d := shape - 1./3
	c := 1 / math.Sqrt(9*d)
	proposals := derive(Together(Normal(0, 1), Uniform(0, 1)), 3, func(out, in []*Block, _ [][]float64) {
		z, u := in[0], in[1]
		v, logU, bound := out[0], out[1], out[2]
		for i := range z {
			root := 1 + c*z[i]
			if v[i] = root * root * root; root < 0 {
				v[i] = 0
			}
		}
		kernel.Log(logU[:], u[:])
		kernel.Log(bound[:], v[:])
		for i, logV := range bound {
			bound[i] = z[i]*z[i]/2 + d*(1-v[i]+logV)
		}
	})
	return affine(accept(proposals, 1), 0, d/rate)
}

// logGamma draws the log of a gamma variable of rate 1. One of a small shape is one of the
// next larger shape, times u^(1/shape).
func logGamma(shape float64) Generator {
	if shape >= 1 {
		return log(Gamma(shape, 1))
	}
	return combined(kernel.Sub, logGamma(shape+1), Exponential(shape))
}

func log(g Generator) Generator { return transform(g, func(x []float64) { kernel.Log(x, x) }) }

func exp(g Generator) Generator { return transform(g, func(x []float64) { kernel.Exp(x, x) }) }

func floor(g Generator) Generator {
	return transform(g, func(x []float64) {
		for i, v := range x {
			x[i] = math.Floor(v)
		}
	})
}

func affine(g Generator, shift, scale float64) Generator {
	return transform(g, func(x []float64) {
		for i, v := range x {
			x[i] = shift + scale*v
		}
	})
}

// combined applies an operation to independent draws of a and b.
func combined(operation func(dst, a, b []float64), a, b Generator) Generator {
	return derive(Together(a, b), 1, func(out, _ []*Block, in [][]float64) { operation(out[0][:], in[0], in[1]) })
}
