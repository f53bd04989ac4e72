package formula

import (
	"math"
	"math/big"

	"pushforward/lab/interval"
	"pushforward/lab/kernel"
	"pushforward/lab/precise"
	"pushforward/lab/wide"
)

var opSinh, opCosh, opTanh *Op

func registerExponentials() {
	OpExp = registerUnary(unary{
		Op: Op{
			name: "exp", doc: "e to the power x.", overflows: true,
			exact:      func(a []*big.Float) *big.Float { return precise.Exp(a[0]) },
			inverse:    func(y *Expr, _ float64) *Expr { return Log(y) },
			logAbs:     func(x *Expr) *Expr { return x },
			shift:      func(c float64, d *Expr) *Expr { return Mul(WideConst(wide.Exp(c)), expm1(d)) },
			complement: func(a []*Expr) *Expr { return Neg(expm1(a[0])) },
		},
		kernel: kernel.Exp, wide: wide.Float.Exp, flags: interval.Range.FeatureFlags, derivative: Exp,
	})
	OpExpm1 = registerUnary(unary{
		Op: Op{
			name: "expm1", doc: "exp(x) - 1, with all its digits for small x.", overflows: true,
			define:     func(a []*Expr) *Expr { return Sub(Exp(a[0]), one) },
			inverse:    func(y *Expr, _ float64) *Expr { return Log1p(y) },
			shift:      OpExp.shift,
			supplement: func(a []*Expr) *Expr { return Exp(a[0]) },
		},
		kernel: kernel.Expm1, wide: growing(math.Expm1, 1, 0), flags: interval.Range.FeatureFlags, derivative: Exp,
	})
	registerLogarithms()
	registerHyperbolics()
	OpLogit = registerUnary(unary{
		Op: Op{
			name: "logit", params: []string{"p"}, doc: "The log odds, ln(p/(1 - p)).",
			undefined: "logit needs a number from 0 to 1",
			define:    func(a []*Expr) *Expr { return Sub(Log(a[0]), Log1p(Neg(a[0]))) },
			inverse:   func(y *Expr, _ float64) *Expr { return logistic(y) },
		},
		kernel: withFallback(logitLoop, logit), domain: &[2]float64{0, 1},
		wide: func(p wide.Float) wide.Float {
			if !p.Fits() && p.Less(wide.One) {
				return wide.Of(p.Log())
			}
			return wide.Of(logit(p.Float()))
		},
		derivative: func(p *Expr) *Expr { return Div(one, Mul(p, Sub(one, p))) },
	})
	OpLogistic = registerUnary(unary{
		Op: Op{
			name: "logistic", doc: "1/(1 + exp(-x)), the inverse of logit.", overflows: true, saturates: true,
			define:     func(a []*Expr) *Expr { return Div(one, Add(one, Exp(Neg(a[0])))) },
			inverse:    func(y *Expr, _ float64) *Expr { return apply(OpLogit, y) },
			complement: func(a []*Expr) *Expr { return logistic(Neg(a[0])) },
		},
		kernel:     logisticLoop,
		wide:       func(x wide.Float) wide.Float { return wide.One.Div(wide.One.Add(x.Neg().Exp())) },
		flags:      interval.Range.FeatureFlags,
		derivative: func(x *Expr) *Expr { return Mul(logistic(x), logistic(Neg(x))) },
	})
	// ln(logistic(x)) is finite wherever x is, although the logistic itself may round to 0 or 1.
	OpLogLogistic = registerUnary(unary{
		Op:     Op{name: "lnlogistic", define: func(a []*Expr) *Expr { return Neg(Log1p(Exp(Neg(a[0])))) }},
		kernel: logLogisticLoop,
		wide: func(x wide.Float) wide.Float {
			return wide.Min(x, wide.Zero).Sub(OpLog1p.value([]wide.Float{x.Abs().Neg().Exp()}))
		},
		derivative: func(x *Expr) *Expr { return logistic(Neg(x)) },
	})
}

func registerHyperbolics() {
	sinh, cosh := growing(math.Sinh, 0.5, -0.5), growing(math.Cosh, 0.5, 0.5)
	opSinh = registerUnary(unary{
		Op: Op{
			name: "sinh", doc: "The hyperbolic sine.", overflows: true,
			define: func(a []*Expr) *Expr { return Mul(half, Sub(Exp(a[0]), Exp(Neg(a[0])))) },
			shift: func(c float64, d *Expr) *Expr {
				return Scale(2, Mul(apply(opCosh, Add(Const(c), Mul(half, d))), apply(opSinh, Mul(half, d))))
			},
		},
		kernel: withFallback(sinhLoop, narrowed(sinh)), wide: sinh, flags: interval.Range.FeatureFlags,
		derivative: func(x *Expr) *Expr { return apply(opCosh, x) },
	})
	opCosh = registerUnary(unary{
		Op: Op{
			name: "cosh", doc: "The hyperbolic cosine.", overflows: true,
			bound: func(a []interval.Range) interval.Range {
				size := a[0].Abs()
				return interval.Between(cosh(size.Lo), cosh(size.Hi)).With(size.Flags | a[0].FeatureFlags())
			},
			define:     func(a []*Expr) *Expr { return Mul(half, Add(Exp(a[0]), Exp(Neg(a[0])))) },
			complement: func(a []*Expr) *Expr { return Scale(-2, Square(apply(opSinh, Mul(half, a[0])))) },
		},
		kernel: withFallback(coshLoop, narrowed(cosh)), wide: cosh,
		derivative: func(x *Expr) *Expr { return apply(opSinh, x) },
	})
	opTanh = registerUnary(unary{
		Op: Op{
			name: "tanh", doc: "The hyperbolic tangent.", saturates: true,
			define:     func(a []*Expr) *Expr { return Sub(one, Scale(2, logistic(Scale(-2, a[0])))) },
			inverse:    func(y *Expr, _ float64) *Expr { return apply(OpAtanh, y) },
			complement: func(a []*Expr) *Expr { return Scale(2, logistic(Scale(-2, a[0]))) },
			supplement: func(a []*Expr) *Expr { return Scale(2, logistic(Scale(2, a[0]))) },
			cosquare:   func(x *Expr) *Expr { return Raise(apply(opCosh, x), -2) },
		},
		plain: math.Tanh, kernel: kernel.Tanh, flags: interval.Range.FeatureFlags,
		derivative: func(x *Expr) *Expr { return Raise(apply(opCosh, x), -2) },
	})
	OpAtanh = registerUnary(unary{
		Op: Op{
			name: "atanh", doc: "The inverse of tanh.", undefined: "atanh needs a number from -1 to 1",
			define:  func(a []*Expr) *Expr { return Mul(half, Sub(Log1p(a[0]), Log1p(Neg(a[0])))) },
			inverse: func(y *Expr, _ float64) *Expr { return apply(opTanh, y) },
		},
		plain: math.Atanh, kernel: atanhLoop, domain: &[2]float64{-1, 1},
		derivative: func(x *Expr) *Expr { return Div(one, Mul(Sub(one, x), Add(one, x))) },
	})
}

// growing widens a function that tends to up·e^x on the right, and to down·e^-x on the left.
func growing(f func(float64) float64, up, down float64) func(wide.Float) wide.Float {
	moderate := throughFloat(f)
	return func(x wide.Float) wide.Float {
		switch v := x.Float(); {
		case v > 700:
			return x.Exp().Times(up)
		case v < -700 && down != 0:
			return x.Neg().Exp().Times(down)
		}
		return moderate(x)
	}
}

func logit(p float64) float64 {
	if p > 0.25 && p < 0.75 {
		return 2 * math.Atanh(2*p-1)
	}
	return math.Log(p / (1 - p))
}

func expm1(x *Expr) *Expr { return apply(OpExpm1, x) }

func logistic(x *Expr) *Expr { return apply(OpLogistic, x) }
