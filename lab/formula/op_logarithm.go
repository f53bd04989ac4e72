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

const negativeLog = "a negative number has no logarithm"

func registerLogarithms() {
	positive := &[2]float64{0, math.Inf(1)}
	OpLog = registerUnary(unary{
		Op: Op{
			name: "ln", doc: "The natural logarithm.", undefined: negativeLog,
			bound:   func(a []interval.Range) interval.Range { return a[0].Log() },
			exact:   func(a []*big.Float) *big.Float { return precise.Log(a[0]) },
			cases:   func(e *Expr) *Switch { return bySign(e.args[0], Undefined, Neg(infinity), nil) },
			inverse: func(y *Expr, _ float64) *Expr { return Exp(y) },
		},
		kernel: kernel.Log, wide: func(x wide.Float) wide.Float { return wide.Of(x.Log()) },
		derivative: func(x *Expr) *Expr { return Div(one, x) },
	})
	// ln|x| lets a logarithm pass through a product whatever the signs of its factors.
	OpLogAbs = registerUnary(unary{
		Op: Op{
			name: "lnabs",
			bound: func(a []interval.Range) interval.Range {
				if a[0].Straddles() {
					a[0].Flags |= interval.NonSmooth
				}
				return a[0].Abs().Log()
			},
			define:  func(a []*Expr) *Expr { return Log(Abs(a[0])) },
			cases:   func(e *Expr) *Switch { return bySign(e.args[0], nil, Neg(infinity), nil) },
			inverse: func(y *Expr, near float64) *Expr { return Scale(math.Copysign(1, near), Exp(y)) },
		},
		kernel: func(dst, x []float64) {
			for i, v := range x {
				// A subnormal has lost digits; -Inf sends it to the wide evaluator.
				dst[i] = math.Abs(v)
				if dst[i] < wide.Tiny {
					dst[i] = 0
				}
			}
			kernel.Log(dst, dst)
		},
		wide:       func(x wide.Float) wide.Float { return wide.Of(x.Abs().Log()) },
		derivative: func(x *Expr) *Expr { return Div(one, x) },
	})
	OpLog1p = registerUnary(unary{
		Op: Op{
			name: "log1p", doc: "ln(1 + x), with all its digits for small x.", undefined: negativeLog,
			define:  func(a []*Expr) *Expr { return Log(Add(one, a[0])) },
			inverse: func(y *Expr, _ float64) *Expr { return expm1(y) },
		},
		kernel: kernel.Log1p, domain: &[2]float64{-1, math.Inf(1)},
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
	OpLogOfPositive = registerUnary(unary{
		Op:         Op{name: "lnpositive", bound: OpLogAbs.bound, define: func(a []*Expr) *Expr { return Log(a[0]) }},
		kernel:     func(dst, x []float64) { OpLogAbs.block(dst, [][]float64{x}) },
		wide:       func(x wide.Float) wide.Float { return wide.Of(x.Abs().Log()) },
		derivative: func(x *Expr) *Expr { return Div(one, x) },
	})
	// ln|1 + x| keeps the digits that a high power of 1 + x needs.
	OpLogAbs1p = registerUnary(unary{
		Op: Op{
			name: "lnabs1p",
			bound: func(a []interval.Range) interval.Range {
				if a[0].Lo.Float() > -1 {
					return OpLog1p.bound(a)
				}
				return OpLogAbs.bound([]interval.Range{a[0].Add(interval.Of(1, 1))})
			},
			define: func(a []*Expr) *Expr { return apply(OpLogAbs, Add(one, a[0])) },
			cases:  func(e *Expr) *Switch { return bySign(Add(one, e.args[0]), nil, Neg(infinity), nil) },
		},
		kernel: func(dst, x []float64) {
			for i, v := range x {
				if dst[i] = v; v < -1 {
					dst[i] = -2 - v
				}
			}
			kernel.Log1p(dst, dst)
		},
		wide: func(x wide.Float) wide.Float {
			return OpLog1p.value([]wide.Float{wide.Max(x, wide.Of(-2).Sub(x))})
		},
		derivative: func(x *Expr) *Expr { return Div(one, Add(one, x)) },
	})
	registerLogRatio()
	for _, base := range []*Expr{two, Const(10)} {
		b := base.value.Float()
		log := func(x wide.Float) wide.Float {
			y := x.Log() / math.Log(b)
			if whole := math.Round(y); math.Abs(y-whole) < wholeLogTolerance && x == base.value.Pow(wide.Of(whole)) {
				y = whole
			}
			return wide.Of(y)
		}
		registerUnary(unary{
			Op: Op{
				name: "log" + strconv.Itoa(int(b)), doc: "The logarithm to base " + strconv.Itoa(int(b)) + ".", undefined: negativeLog,
				define:  func(a []*Expr) *Expr { return Div(Log(a[0]), Log(base)) },
				inverse: func(y *Expr, _ float64) *Expr { return Pow(base, y) },
			},
			kernel: withFallback(logLoop(b), narrowed(log)), wide: log, domain: positive,
			derivative: func(x *Expr) *Expr { return Div(one, Mul(Log(base), x)) },
		})
	}
}

// registerLogRatio adds the logarithm of a ratio that is given twice: less 1, which
// has the digits near 1, and as it is, which has them near 0.
func registerLogRatio() {
	value := func(a []wide.Float) wide.Float {
		if a[0].Abs().Float() < 0.5 {
			return OpLog1p.value(a[:1])
		}
		return OpLogAbs.value(a[1:])
	}
	OpLogRatio = register(Op{
		name: "lnratio", value: value,
		block: logRatioLoop,
		bound: func(a []interval.Range) interval.Range {
			if a[0].Abs().Hi.Float() < 0.5 {
				return OpLog1p.bound(a[:1])
			}
			return OpLogAbs.bound(a[1:])
		},
		slope: func(e *Expr, i int) *Expr {
			if i == 0 {
				return nil
			}
			return Div(one, e.args[1])
		},
		define: func(a []*Expr) *Expr { return Log1p(a[0]) },
	})
}
