package formula

import (
	"math"
	"math/big"
	"strconv"

	"pushforward/lab/interval"
	"pushforward/lab/kernel"
	"pushforward/lab/precise"
	"pushforward/lab/wide"
)

var opExp, opExpm1, opLog, opLogAbs, opLog1p, opLogAbs1p, opLogOfPositive, opSinh, opCosh, opTanh, opAtanh, opLogit, opLogistic *op

const negativeLog = "a negative number has no logarithm"

func registerExponentials() {
	opExp = registerUnary(unary{
		op: op{
			name: "exp", doc: "e to the power x.", spills: true,
			exact:      func(a []*big.Float) *big.Float { return precise.Exp(a[0]) },
			inverse:    func(y *Expr, _ float64) *Expr { return Log(y) },
			logAbs:     func(x *Expr) *Expr { return x },
			shift:      func(c float64, d *Expr) *Expr { return Mul(wideConst(wide.Exp(c)), expm1(d)) },
			complement: func(a []*Expr) *Expr { return Neg(expm1(a[0])) },
		},
		kernel: kernel.Exp, wide: wide.Float.Exp, flags: interval.Range.FeatureFlags, derivative: Exp,
	})
	opExpm1 = registerUnary(unary{
		op: op{
			name: "expm1", doc: "exp(x) - 1, with all its digits for small x.", spills: true,
			define:     func(a []*Expr) *Expr { return Sub(Exp(a[0]), one) },
			inverse:    func(y *Expr, _ float64) *Expr { return Log1p(y) },
			shift:      opExp.shift,
			supplement: func(a []*Expr) *Expr { return Exp(a[0]) },
		},
		plain: math.Expm1, wide: growing(math.Expm1, 1, 0), flags: interval.Range.FeatureFlags, derivative: Exp,
	})
	registerLogarithms()
	registerHyperbolics()
	opLogit = registerUnary(unary{
		op: op{
			name: "logit", params: []string{"p"}, doc: "The log odds, ln(p/(1 - p)).",
			undefined: "logit needs a number from 0 to 1",
			define:    func(a []*Expr) *Expr { return Sub(Log(a[0]), Log1p(Neg(a[0]))) },
			inverse:   func(y *Expr, _ float64) *Expr { return logistic(y) },
		},
		plain: logit, domain: &[2]float64{0, 1},
		wide: func(p wide.Float) wide.Float {
			if !p.Fits() && p.Less(wide.One) {
				return wide.Of(p.Log())
			}
			return wide.Of(logit(p.Float()))
		},
		derivative: func(p *Expr) *Expr { return Div(one, Mul(p, Sub(one, p))) },
	})
	opLogistic = registerUnary(unary{
		op: op{
			name: "logistic", doc: "1/(1 + exp(-x)), the inverse of logit.", spills: true,
			define:     func(a []*Expr) *Expr { return Div(one, Add(one, Exp(Neg(a[0])))) },
			inverse:    func(y *Expr, _ float64) *Expr { return apply(opLogit, y) },
			complement: func(a []*Expr) *Expr { return logistic(Neg(a[0])) },
		},
		plain:      func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
		wide:       func(x wide.Float) wide.Float { return wide.One.Div(wide.One.Add(x.Neg().Exp())) },
		flags:      interval.Range.FeatureFlags,
		derivative: func(x *Expr) *Expr { return Mul(logistic(x), logistic(Neg(x))) },
	})
}

func registerLogarithms() {
	positive := &[2]float64{0, math.Inf(1)}
	logRatio := func(c float64, d *Expr) *Expr { return Log1p(Div(d, Const(c))) }
	opLog = registerUnary(unary{
		op: op{
			name: "ln", doc: "The natural logarithm.", undefined: negativeLog,
			bound:   func(a []interval.Range) interval.Range { return a[0].Log() },
			exact:   func(a []*big.Float) *big.Float { return precise.Log(a[0]) },
			cases:   func(e *Expr) *Switch { return bySign(e.args[0], Undefined, Neg(infinity), nil) },
			inverse: func(y *Expr, _ float64) *Expr { return Exp(y) },
			shift:   logRatio,
		},
		kernel: kernel.Log, wide: func(x wide.Float) wide.Float { return wide.Of(x.Log()) },
		derivative: func(x *Expr) *Expr { return Div(one, x) },
	})
	// ln|x| lets a logarithm pass through a product whatever the signs of its factors.
	opLogAbs = registerUnary(unary{
		op: op{
			name: "lnabs",
			bound: func(a []interval.Range) interval.Range {
				if a[0].Straddles() {
					a[0].Flags |= interval.Broken
				}
				return a[0].Abs().Log()
			},
			define:  func(a []*Expr) *Expr { return Log(Abs(a[0])) },
			cases:   func(e *Expr) *Switch { return bySign(e.args[0], nil, Neg(infinity), nil) },
			inverse: func(y *Expr, near float64) *Expr { return scale(math.Copysign(1, near), Exp(y)) },
			shift:   logRatio,
		},
		kernel: func(dst, x []float64) {
			for i, v := range x {
				// A subnormal has lost digits; -Inf sends it to the wide evaluator.
				if dst[i] = math.Abs(v); dst[i] < wide.Tiny {
					dst[i] = 0
				}
			}
			kernel.Log(dst, dst)
		},
		wide:       func(x wide.Float) wide.Float { return wide.Of(x.Abs().Log()) },
		derivative: func(x *Expr) *Expr { return Div(one, x) },
	})
	opLog1p = registerUnary(unary{
		op: op{
			name: "log1p", doc: "ln(1 + x), with all its digits for small x.", undefined: negativeLog,
			define:  func(a []*Expr) *Expr { return Log(Add(one, a[0])) },
			inverse: func(y *Expr, _ float64) *Expr { return expm1(y) },
			shift:   func(c float64, d *Expr) *Expr { return logRatio(1+c, d) },
		},
		kernel: func(dst, x []float64) { log1p(dst, x, false) }, domain: &[2]float64{-1, math.Inf(1)},
		wide: func(x wide.Float) wide.Float {
			if x.Fits() {
				return wide.Of(math.Log1p(x.Float()))
			}
			if x.Abs().Less(wide.One) {
				return x
			}
			return wide.Of(x.Log())
		},
		derivative: func(x *Expr) *Expr { return Div(one, Add(one, x)) },
	})
	// The logarithm of what cannot be negative needs no search for its zeros.
	opLogOfPositive = registerUnary(unary{
		op:         op{name: "lnpositive", bound: opLogAbs.bound, define: func(a []*Expr) *Expr { return Log(a[0]) }},
		kernel:     func(dst, x []float64) { opLogAbs.block(dst, [][]float64{x}) },
		wide:       func(x wide.Float) wide.Float { return wide.Of(x.Abs().Log()) },
		derivative: func(x *Expr) *Expr { return Div(one, x) },
	})
	// ln|1 + x| keeps the digits that a high power of 1 + x needs.
	opLogAbs1p = registerUnary(unary{
		op: op{
			name: "lnabs1p", shift: opLog1p.shift,
			bound: func(a []interval.Range) interval.Range {
				if a[0].Lo.Float() > -1 {
					return opLog1p.bound(a)
				}
				return opLogAbs.bound([]interval.Range{a[0].Add(interval.Of(1, 1))})
			},
			define: func(a []*Expr) *Expr { return apply(opLogAbs, Add(one, a[0])) },
			cases:  func(e *Expr) *Switch { return bySign(Add(one, e.args[0]), nil, Neg(infinity), nil) },
		},
		kernel: func(dst, x []float64) { log1p(dst, x, true) },
		wide: func(x wide.Float) wide.Float {
			return opLog1p.value([]wide.Float{wide.Max(x, wide.Of(-2).Sub(x))})
		},
		derivative: func(x *Expr) *Expr { return Div(one, Add(one, x)) },
	})
	for _, base := range []*Expr{two, Const(10)} {
		b := base.value.Float()
		log := func(x wide.Float) wide.Float {
			y := x.Log() / math.Log(b)
			if whole := math.Round(y); math.Abs(y-whole) < 1e-12 && x == base.value.Pow(wide.Of(whole)) {
				y = whole
			}
			return wide.Of(y)
		}
		registerUnary(unary{
			op: op{
				name: "log" + strconv.Itoa(int(b)), doc: "The logarithm to base " + strconv.Itoa(int(b)) + ".", undefined: negativeLog,
				define:  func(a []*Expr) *Expr { return Div(Log(a[0]), Log(base)) },
				inverse: func(y *Expr, _ float64) *Expr { return Pow(base, y) },
			},
			plain: func(x float64) float64 { return log(wide.Of(x)).Float() }, wide: log, domain: positive,
			derivative: func(x *Expr) *Expr { return Div(one, Mul(Log(base), x)) },
		})
	}
}

func registerHyperbolics() {
	opSinh = registerUnary(unary{
		op: op{
			name: "sinh", doc: "The hyperbolic sine.", spills: true,
			define: func(a []*Expr) *Expr { return Mul(half, Sub(Exp(a[0]), Exp(Neg(a[0])))) },
		},
		plain: math.Sinh, wide: growing(math.Sinh, 0.5, -0.5), flags: interval.Range.FeatureFlags,
		derivative: func(x *Expr) *Expr { return apply(opCosh, x) },
	})
	cosh := growing(math.Cosh, 0.5, 0.5)
	opCosh = registerUnary(unary{
		op: op{
			name: "cosh", doc: "The hyperbolic cosine.", spills: true,
			bound: func(a []interval.Range) interval.Range {
				size := a[0].Abs()
				return interval.Between(cosh(size.Lo), cosh(size.Hi)).With(size.Flags | a[0].FeatureFlags())
			},
			define:     func(a []*Expr) *Expr { return Mul(half, Add(Exp(a[0]), Exp(Neg(a[0])))) },
			complement: func(a []*Expr) *Expr { return scale(-2, Square(apply(opSinh, Mul(half, a[0])))) },
		},
		plain: math.Cosh, wide: cosh,
		derivative: func(x *Expr) *Expr { return apply(opSinh, x) },
	})
	opTanh = registerUnary(unary{
		op: op{
			name: "tanh", doc: "The hyperbolic tangent.",
			define:     func(a []*Expr) *Expr { return Sub(one, scale(2, logistic(scale(-2, a[0])))) },
			inverse:    func(y *Expr, _ float64) *Expr { return apply(opAtanh, y) },
			complement: func(a []*Expr) *Expr { return scale(2, logistic(scale(-2, a[0]))) },
			supplement: func(a []*Expr) *Expr { return scale(2, logistic(scale(2, a[0]))) },
		},
		plain: math.Tanh, flags: interval.Range.FeatureFlags,
		derivative: func(x *Expr) *Expr { return raise(apply(opCosh, x), -2) },
	})
	opAtanh = registerUnary(unary{
		op: op{
			name: "atanh", doc: "The inverse of tanh.", undefined: "atanh needs a number from -1 to 1",
			define:  func(a []*Expr) *Expr { return Mul(half, Sub(Log1p(a[0]), Log1p(Neg(a[0])))) },
			inverse: func(y *Expr, _ float64) *Expr { return apply(opTanh, y) },
		},
		plain: math.Atanh, domain: &[2]float64{-1, 1},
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

// log1p takes the logarithm of the rounded 1 + x, and adds back what the rounding lost.
func log1p(dst, x []float64, abs bool) {
	for i, v := range x {
		if dst[i] = 1 + v; abs {
			dst[i] = math.Abs(dst[i])
		}
	}
	kernel.Log(dst, dst)
	for i, v := range x {
		if lost := (v - ((1 + v) - 1)) / (1 + v); lost-lost == 0 {
			dst[i] += lost
		}
	}
}

func logit(p float64) float64 {
	if p > 0.25 && p < 0.75 {
		return 2 * math.Atanh(2*p-1)
	}
	return math.Log(p / (1 - p))
}

func expm1(x *Expr) *Expr { return apply(opExpm1, x) }

func logistic(x *Expr) *Expr { return apply(opLogistic, x) }
