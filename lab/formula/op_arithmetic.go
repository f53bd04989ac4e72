package formula

import (
	"math"
	"math/big"

	"pushforward/lab/interval"
	"pushforward/lab/kernel"
	"pushforward/lab/precise"
	"pushforward/lab/wide"
)

var opCbrt, opIdentity *Op

func registerArithmetic() {
	OpAdd = register(Op{
		name: "+", undefined: "inf - inf has no value",
		block: func(dst []float64, args [][]float64) { kernel.Add(dst, args[0], args[1]) },
		value: func(a []wide.Float) wide.Float { return a[0].Add(a[1]) },
		bound: func(a []interval.Range) interval.Range { return a[0].Add(a[1]) },
		quick: interval.QuickAdd,
		slope: func(*Expr, int) *Expr { return one },
		exact: func(a []*big.Float) *big.Float { return newBig(a[0]).Add(a[0], a[1]) },
	})
	OpSub = register(Op{
		name: "-", undefined: "inf - inf has no value",
		block: func(dst []float64, args [][]float64) { kernel.Sub(dst, args[0], args[1]) },
		value: func(a []wide.Float) wide.Float { return a[0].Sub(a[1]) },
		bound: func(a []interval.Range) interval.Range { return a[0].Sub(a[1]) },
		quick: interval.QuickSub,
		slope: func(_ *Expr, i int) *Expr { return Const(float64(1 - 2*i)) },
		exact: func(a []*big.Float) *big.Float { return newBig(a[0]).Sub(a[0], a[1]) },
	})
	OpMul = register(Op{
		name: "*", overflows: true, undefined: "0 times inf has no value",
		block: func(dst []float64, args [][]float64) { kernel.Mul(dst, args[0], args[1]) },
		value: func(a []wide.Float) wide.Float { return a[0].Mul(a[1]) },
		bound: func(a []interval.Range) interval.Range { return a[0].Mul(a[1]) },
		quick: interval.QuickMul,
		slope: func(e *Expr, i int) *Expr { return e.args[1-i] },
		exact: func(a []*big.Float) *big.Float { return newBig(a[0]).Mul(a[0], a[1]) },
	})
	OpDiv = register(Op{
		name: "/", overflows: true, undefined: "inf/inf has no value",
		block: func(dst []float64, args [][]float64) { kernel.Div(dst, args[0], args[1]) },
		value: func(a []wide.Float) wide.Float { return a[0].Div(a[1]) },
		bound: func(a []interval.Range) interval.Range { return a[0].Div(a[1]) },
		quick: interval.QuickDiv,
		slope: func(e *Expr, i int) *Expr {
			if i == 0 {
				return Div(one, e.args[1])
			}
			return Neg(Div(e.args[0], Square(e.args[1])))
		},
		exact: func(a []*big.Float) *big.Float {
			if a[1].Sign() == 0 {
				return nil
			}
			return newBig(a[0]).Quo(a[0], a[1])
		},
		cases: func(e *Expr) *Switch { return awayFromZero(e.args[1]) },
	})
	OpPow = register(Op{
		name: "^", overflows: true, undefined: "a negative number has no fractional power; cbrt gives its cube root",
		block: func(dst []float64, args [][]float64) { kernel.Pow(dst, args[0], args[1]) },
		value: func(a []wide.Float) wide.Float {
			if a[0].IsNaN() || a[1].IsNaN() {
				return wide.NaN
			}
			return a[0].Pow(a[1])
		},
		bound: func(a []interval.Range) interval.Range { return a[0].Pow(a[1]) },
		quick: interval.QuickPow,
		slope: func(e *Expr, i int) *Expr {
			base, exponent := e.args[0], e.args[1]
			if i == 0 {
				return Mul(exponent, Pow(base, Sub(exponent, one)))
			}
			return Mul(e, Log(base))
		},
		exact: func(a []*big.Float) *big.Float { return precise.Pow(a[0], a[1]) },
		cases: powerCases,
	})
	OpNeg = registerUnary(unary{
		Op: Op{
			name: "neg", selects: true,
			exact: func(a []*big.Float) *big.Float { return newBig(a[0]).Neg(a[0]) },
		},
		kernel:     func(dst, x []float64) { kernel.Scale(dst, x, -1) },
		wide:       wide.Float.Neg,
		derivative: func(*Expr) *Expr { return Const(-1) },
	})
	OpSqrt = registerUnary(unary{
		Op: Op{
			name: "sqrt", doc: "The square root.", undefined: "a negative number has no square root",
			define:  func(a []*Expr) *Expr { return Pow(a[0], half) },
			inverse: func(y *Expr, _ float64) *Expr { return Square(y) },
		},
		kernel: kernel.Sqrt, wide: wide.Float.Sqrt, domain: &[2]float64{0, math.Inf(1)},
		derivative: func(x *Expr) *Expr { return Div(half, Sqrt(x)) },
	})
	opCbrt = registerUnary(unary{
		Op: Op{
			name: "cbrt", doc: "The cube root, of negative numbers too.",
			define:  func(a []*Expr) *Expr { return Mul(apply(opSign, a[0]), Pow(Abs(a[0]), Div(one, Const(3)))) },
			inverse: func(y *Expr, _ float64) *Expr { return Raise(y, 3) },
			cases: func(e *Expr) *Switch {
				root := func(x *Expr) *Expr { return Raise(x, 1.0/3) }
				return bySign(e.args[0], Neg(root(Neg(e.args[0]))), zero, root(e.args[0]))
			},
		},
		kernel: withFallback(cbrtLoop, math.Cbrt),
		wide: func(x wide.Float) wide.Float {
			if x.Fits() {
				return wide.Of(math.Cbrt(x.Float()))
			}
			return x.Abs().Pow(wide.Of(1.0 / 3)).Times(float64(x.Sign()))
		},
		derivative: func(x *Expr) *Expr { return Div(one, Scale(3, Square(apply(opCbrt, x)))) },
	})
	opIdentity = registerUnary(unary{
		Op:         Op{name: "identity", selects: true, define: func(a []*Expr) *Expr { return a[0] }},
		kernel:     func(dst, x []float64) { copy(dst, x) },
		wide:       func(x wide.Float) wide.Float { return x },
		derivative: func(*Expr) *Expr { return one },
	})
}

func powerCases(e *Expr) *Switch {
	base := e.args[0]
	p, fixed := Simplify(e.args[1]).Constant()
	switch {
	case fixed && isWhole(p) && p >= 0:
		return nil
	case fixed && isWhole(p):
		return awayFromZero(base)
	case fixed && p > 0:
		return bySign(base, Undefined, zero, nil)
	case fixed:
		return bySign(base, Undefined, Undefined, nil)
	}
	// An exponent that varies smoothly is next to never whole, as a negative base needs.
	cases := bySign(base, Undefined, nil, nil)
	cases.then[1] = bySign(e.args[1], UndefinedBecause(errDivision.Error()), one, zero)
	return cases
}
