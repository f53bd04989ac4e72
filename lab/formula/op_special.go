package formula

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/mathext"

	"pushforward/lab/interval"
	"pushforward/lab/wide"
)

var (
	opErfc, opLogScaledErfc, opGamma, opLogGamma *Op
	// opPolygamma[n] is the derivative of lgamma of order n + 1.
	opPolygamma [6]*Op
)

const (
	// gammaArgmin is where Γ is least among positive numbers.
	gammaArgmin = 1.4616321449683623
	// Past erfcAsymptotic, erfc is about to underflow, and ten terms of its asymptotic series are exact.
	erfcAsymptotic = 26
	// From digammaAccurate on, mathext.Digamma is right to the last digit. Near 7 its error is 5e-11.
	digammaAccurate = 32
	gammaPoles      = "gamma has a pole at 0 and at each negative whole number"
)

func registerSpecialFunctions() {
	bell := func(x *Expr) *Expr { return Mul(Div(two, Sqrt(Pi)), Exp(Neg(Square(x)))) }
	registerUnary(unary{
		Op: Op{
			name: "erf", doc: "The error function.", saturates: true,
			define: func(a []*Expr) *Expr {
				if x, ok := a[0].Constant(); ok && math.Abs(x) > 1 {
					return Scale(math.Copysign(1, x), Sub(one, apply(opErfc, Abs(a[0]))))
				}
				return nil
			},
			complement: func(a []*Expr) *Expr { return apply(opErfc, a[0]) },
			supplement: func(a []*Expr) *Expr { return apply(opErfc, Neg(a[0])) },
		},
		plain: math.Erf, flags: interval.Range.FeatureFlags, derivative: bell,
	})
	opErfc = registerUnary(unary{
		Op:    Op{name: "erfc", doc: "1 - erf(x), with all its digits for large x.", overflows: true},
		plain: math.Erfc, wide: wideErfc, flags: interval.Range.FeatureFlags,
		derivative: func(x *Expr) *Expr { return Neg(bell(x)) },
	})
	// x² + ln erfc(x) is the logarithm of the scaled function erfcx, which does not underflow.
	opLogScaledErfc = registerUnary(unary{
		Op:    Op{name: "lnerfcx"},
		plain: func(x float64) float64 { return logScaledErfc(wide.Of(x)).Float() }, wide: logScaledErfc,
		derivative: func(x *Expr) *Expr {
			return Sub(Scale(2, x), Mul(Div(two, Sqrt(Pi)), Exp(Neg(apply(opLogScaledErfc, x)))))
		},
	})
	opGamma = registerUnary(unary{
		Op: Op{
			name: "gamma", doc: "The gamma function: gamma(n + 1) is n factorial.", overflows: true, repeats: true, undefined: gammaPoles,
			bound: func(a []interval.Range) interval.Range {
				return logGammaBound(a[0]).Exp().Mul(gammaSign(a[0]))
			},
			cases: gammaCases, logAbs: LogGamma,
		},
		plain: math.Gamma, wide: wideGamma,
		derivative: func(x *Expr) *Expr { return Mul(apply(opGamma, x), apply(opPolygamma[0], x)) },
	})
	opLogGamma = registerUnary(unary{
		Op: Op{
			name: "lgamma", doc: "ln|gamma(x)|.", undefined: gammaPoles,
			bound: func(a []interval.Range) interval.Range { return logGammaBound(a[0]) },
			cases: gammaCases,
		},
		plain: logGamma, wide: wideLogGamma,
		derivative: func(x *Expr) *Expr { return apply(opPolygamma[0], x) },
	})
	for n := range opPolygamma {
		plain := func(x float64) float64 { return polygamma(n, x) }
		opPolygamma[n] = registerUnary(unary{
			Op: Op{
				name: "ψ" + strconv.Itoa(n), cases: gammaCases,
				bound: func(a []interval.Range) interval.Range {
					x := a[0]
					if x.Lo.Sign() < 0 && (n%2 == 1 || x.Meets(0, 1)) {
						return interval.All.With(x.Flags | interval.NonSmooth)
					}
					ends := interval.Between(wide.Of(plain(x.Lo.Float())), wide.Of(plain(x.Hi.Float())))
					return ends.With(x.Flags)
				},
			},
			plain: plain,
			derivative: func(x *Expr) *Expr {
				if n+1 == len(opPolygamma) {
					return Undefined
				}
				return apply(opPolygamma[n+1], x)
			},
		})
	}
}

func wideErfc(x wide.Float) wide.Float {
	v := x.Float()
	if !(v > erfcAsymptotic) || x.IsInf() {
		return wide.Of(math.Erfc(v))
	}
	return x.Mul(x).Neg().Exp().Mul(scaledErfcTail(x))
}

// LogScaledErfc is x² + ln erfc(x), which keeps its digits for large x.
func LogScaledErfc(x *Expr) *Expr { return apply(opLogScaledErfc, x) }

func logScaledErfc(x wide.Float) wide.Float {
	if v := x.Float(); !(v > erfcAsymptotic) {
		return wide.Of(v*v + math.Log(math.Erfc(v)))
	}
	return wide.Of(scaledErfcTail(x).Log())
}

// scaledErfcTail is exp(x²)·erfc(x), by its asymptotic series.
func scaledErfcTail(x wide.Float) wide.Float {
	v, sum, term := x.Float(), 1.0, 1.0
	for k := 1.0; k < 10; k++ {
		term *= -(k - 0.5) / (v * v)
		sum += term
	}
	return wide.Of(sum / math.SqrtPi).Div(x)
}

func logGamma(x float64) float64 {
	log, _ := math.Lgamma(x)
	return log
}

func wideLogGamma(x wide.Float) wide.Float {
	switch v := x.Float(); {
	case v > lgammaAsymptotic:
		return x.Times(x.Log() - 1)
	case math.Abs(v) < 1/lgammaAsymptotic:
		return wide.Of(-x.Abs().Log())
	}
	return wide.Of(logGamma(x.Float()))
}

func wideGamma(x wide.Float) wide.Float {
	v := x.Float()
	if gamma := math.Gamma(v); wide.Normal(gamma) || math.IsNaN(gamma) {
		return wide.Of(gamma)
	}
	_, sign := math.Lgamma(v)
	return wideLogGamma(x).Exp().Times(float64(sign))
}

func logGammaBound(x interval.Range) interval.Range {
	ends := interval.Between(wideLogGamma(x.Lo), wideLogGamma(x.Hi)).With(x.Flags)
	switch lo, hi := x.Lo.Float(), x.Hi.Float(); {
	case lo < 0 && x.Meets(0, 1):
		return interval.All.With(x.Flags | interval.NonSmooth | interval.NarrowFeature)
	case lo < 0 && polygamma(0, lo) < 0 && polygamma(0, hi) > 0:
		// Between two poles it is convex, so it lies above its tangent.
		ends.Lo = wide.Of(logGamma(lo) + polygamma(0, lo)*(hi-lo))
	case lo < gammaArgmin && gammaArgmin < hi:
		ends.Lo = wide.Of(logGamma(gammaArgmin))
	}
	return ends
}

func gammaSign(x interval.Range) interval.Range {
	switch {
	case x.Lo.Sign() >= 0:
		return interval.Of(1, 1)
	case x.Meets(0, 1):
		return interval.Of(-1, 1)
	}
	return interval.Point(wide.Of(parity(math.Floor(x.Lo.Float()))))
}

func gammaCases(e *Expr) *Switch {
	cases := awayFromZero(e.args[0])
	cases.then[0] = awayFromZero(sin(Mul(Pi, e.args[0])))
	return cases
}

// polygamma is the derivative of digamma of order n, which for n > 0 is ±n!·ζ(n + 1, x). The recurrence
// DLMF 5.15.5 first moves x up to where mathext is accurate, and past the poles, at which Zeta panics.
func polygamma(n int, x float64) float64 {
	if x < lowestPolygamma {
		return math.NaN()
	}
	sum := 0.0
	if n == 0 {
		for ; x < digammaAccurate; x++ {
			sum += 1 / x
		}
		return mathext.Digamma(x) - sum
	}
	power := float64(n + 1)
	for ; x <= 0; x++ {
		sum += math.Pow(x, -power)
	}
	return parity(power) * math.Gamma(power) * (sum + mathext.Zeta(power, x))
}
