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
	// From digammaAccurate on, seven terms of digamma's asymptotic series are exact. mathext.Digamma needs 32 for that.
	digammaAccurate = 10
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
		plain: math.Erf, kernel: erfLoop(math.Erf, 1), flags: interval.Range.FeatureFlags, derivative: bell,
	})
	opErfc = registerUnary(unary{
		Op:    Op{name: "erfc", doc: "1 - erf(x), with all its digits for large x.", overflows: true},
		plain: math.Erfc, kernel: erfLoop(math.Erfc, -1), wide: wideErfc, flags: interval.Range.FeatureFlags,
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
		plain: math.Gamma, kernel: gammaLoop(math.Gamma, 8, true), wide: wideGamma,
		derivative: func(x *Expr) *Expr { return Mul(apply(opGamma, x), apply(opPolygamma[0], x)) },
	})
	opLogGamma = registerUnary(unary{
		Op: Op{
			name: "lgamma", doc: "ln|gamma(x)|.", undefined: gammaPoles,
			bound: func(a []interval.Range) interval.Range { return logGammaBound(a[0]) },
			cases: gammaCases,
		},
		plain: logGamma, kernel: gammaLoop(logGamma, 4096, false), wide: wideLogGamma,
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

// logGamma goes round two short stretches where math.Lgamma takes a polynomial too far, and loses two digits.
func logGamma(x float64) float64 {
	switch {
	case 0.19 < x && x < 0.24:
		return math.Log(math.Gamma(x))
	case 1.19 < x && x < 1.24:
		const slope = 0.55 // of ln Γ near x + 1, which may be rounded
		return logGamma(x+1) - math.Log(x) + slope*(x-(x+1-1))
	}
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
// DLMF 5.15.5 first moves x past the poles, at which Zeta panics.
func polygamma(n int, x float64) float64 {
	if x < lowestPolygamma {
		return math.NaN()
	}
	if n == 0 {
		return digamma(x)
	}
	sum := 0.0
	power := float64(n + 1)
	for ; x <= 0; x++ {
		sum += math.Pow(x, -power)
	}
	return parity(power) * math.Gamma(power) * (sum + mathext.Zeta(power, x))
}

// digamma takes a small x as its difference from ψ(1) = -γ, whose terms have one sign and so keep its digits.
func digamma(x float64) float64 {
	const euler = 0.57721566490153286061
	// lessLog is ψ(x) - ln x, by DLMF 5.11.2.
	lessLog := func(x float64) float64 {
		w := 1 / (x * x)
		return -0.5/x - w*(1./12-w*(1./120-w*(1./252-w*(1./240-w*(1./132-w*(691./32760-w/12))))))
	}
	sum := 0.0
	for ; x < 1; x++ {
		sum -= 1 / x
	}
	if x >= digammaAccurate {
		return math.Log(x) + lessLog(x)
	}
	rise := math.Log1p((x-1)/digammaAccurate) + (lessLog(x-1+digammaAccurate) - lessLog(digammaAccurate))
	for k := digammaAccurate - 1.0; k > 0; k-- {
		rise += (x - 1) / (k * (k - 1 + x))
	}
	return sum + (rise - euler)
}
