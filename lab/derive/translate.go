package derive

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	. "pushforward/lab/derive/algebra"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

func unary(f func(u *expr) *expr) func(a []*expr) *expr {
	return func(a []*expr) *expr { return f(a[0]) }
}

func isIf(e *expr) bool { return e.IsCall("if") }

func floor(u *expr) *expr { return Apply("floor", u) }

// spellings write the engine's operations in those of package algebra, where the names differ.
var spellings = map[string]func(a []*expr) *expr{
	"+":          func(a []*expr) *expr { return Add(a...) },
	"-":          func(a []*expr) *expr { return Sub(a[0], a[1]) },
	"*":          func(a []*expr) *expr { return Mul(a...) },
	"/":          func(a []*expr) *expr { return Div(a[0], a[1]) },
	"^":          func(a []*expr) *expr { return Pow(a[0], a[1]) },
	"mod":        func(a []*expr) *expr { return Sub(a[0], Mul(a[1], floor(Div(a[0], a[1])))) },
	"neg":        unary(Neg),
	"sqrt":       unary(Sqrt),
	"exp":        unary(Exp),
	"lnpositive": unary(Ln),
	"identity":   unary(func(u *expr) *expr { return u }),
	"cbrt":       unary(func(u *expr) *expr { return Mul(Apply("sign", u), Pow(Abs(u), Frac(1, 3))) }),
	"expm1":      unary(func(u *expr) *expr { return Sub(Exp(u), One) }),
	"log1p":      unary(func(u *expr) *expr { return Ln(Add(One, u)) }),
	"lnabs":      unary(func(u *expr) *expr { return Ln(Abs(u)) }),
	"logit":      unary(func(u *expr) *expr { return Ln(Div(u, Sub(One, u))) }),
	"logistic":   unary(func(u *expr) *expr { return Div(One, Add(One, Exp(Neg(u)))) }),
	"sinh":       unary(func(u *expr) *expr { return Mul(Half, Sub(Exp(u), Exp(Neg(u)))) }),
	"cosh":       unary(func(u *expr) *expr { return Mul(Half, Add(Exp(u), Exp(Neg(u)))) }),
	"tanh":       unary(func(u *expr) *expr { return Div(Sub(Exp(Mul(Two, u)), One), Add(Exp(Mul(Two, u)), One)) }),
	"atanh":      unary(func(u *expr) *expr { return Mul(Half, Ln(Div(Add(One, u), Sub(One, u)))) }),
	"erf":        unary(func(u *expr) *expr { return Sub(Mul(Two, Phi(Mul(Sqrt(Two), u))), One) }),
	"erfc":       unary(func(u *expr) *expr { return Mul(Two, Phi(Mul(Neg(Sqrt(Two)), u))) }),
	"lgamma":     unary(func(u *expr) *expr { return Ln(Gamma(u)) }),
	"ceil":       unary(func(u *expr) *expr { return Neg(floor(Neg(u))) }),
	"round":      unary(func(u *expr) *expr { return floor(Add(u, Half)) }),
}

// translate writes one of the engine's formulas as an expression. Its sources become inputs.
func (w *work) translate(e *formula.Expr) *expr {
	switch {
	case w.symbols[e] != nil:
		return w.symbols[e]
	case formula.IsList(e):
		Fail("it has a list in it")
	case model.SourceOf(e) != nil:
		w.addInput(e)
		return w.symbols[e]
	case e.Key() == formula.Pi.Key():
		return Pi
	case e.Key() == formula.E.Key():
		return E
	case model.IsStatistic(e):
		return w.statistic(e)
	case formula.NoteOf(e) != nil:
		return w.function(formula.NoteOf(e).(Note), w.translate(e.Args()[1]))
	case e.Op() == formula.OpTail:
		return w.translate(e.Args()[0])
	case e.Op() == formula.OpEither:
		return w.translate(e.Args()[2])
	case e.Op() == nil || e.Rules().Opaque && formula.IsClosed(e):
		value, isNumber := e.Constant()
		if e.IsConst() && e.Number().IsNaN() {
			return Undefined
		} else if !isNumber {
			Fail("%s has no exact value", e)
		}
		return w.number(value)
	}
	if w.operations++; w.operations > maxFormulaSize {
		Fail("the formula is too long")
	}
	name := e.Op().Name()
	if _, known := spellings[name]; !known && !IsFunction(name) {
		if define := e.Rules().Define; define != nil && define(e.Args()) != nil {
			return w.translate(define(e.Args()))
		}
		Fail("it uses %s, which has no rules here", name)
	}
	args := make([]*expr, len(e.Args()))
	for i, arg := range e.Args() {
		args[i] = w.translate(arg)
	}
	if name == "if" && args[0].Role <= Letter && args[2].Is(Undefined) {
		// A check of the parameters is a condition on the letters, and no part of the formula.
		return w.Smooth(nil, One, Apply(name, args...))[0].Forms[1]
	}
	if spell := spellings[name]; spell != nil {
		return spell(args)
	}
	return Apply(name, args...)
}

// number reads a float as it was typed. One that was computed is a short fraction or the root of one, or else gets a name.
func (w *work) number(x float64) *expr {
	if math.IsInf(x, 0) {
		return Mul(Int(int(math.Copysign(1, x))), Inf)
	}
	text := strconv.FormatFloat(x, 'e', -1, 64)
	if digits, _, _ := strings.Cut(strings.TrimPrefix(text, "-"), "e"); len(digits) <= maxDigits+1 {
		exact, _ := new(big.Rat).SetString(text)
		return Rat(exact)
	}
	for power := 1; power <= 2; power++ {
		for den := 1; den <= maxDenominator; den++ {
			if num := math.Pow(math.Abs(x), float64(power)) * float64(den); num < 1e6 && math.Abs(num-math.Round(num)) < roundingTolerance*num {
				return Mul(Int(int(math.Copysign(1, x))), Pow(Frac(int(math.Round(num)), den), Frac(1, power)))
			}
		}
	}
	if x < 0 {
		return Neg(w.number(-x))
	}
	return w.constant("c", x)
}

// constant names a positive number that has no exact form.
func (w *work) constant(stem string, value float64) *expr {
	if i := slices.IndexFunc(w.constants, func(c *expr) bool { return w.Value(c) == value }); i >= 0 {
		return w.constants[i]
	}
	w.constants = append(w.constants, Known(w.freeName(stem), value))
	return w.constants[len(w.constants)-1]
}

var engineFunctions = func() map[string]formula.Function {
	all := map[string]formula.Function{}
	for _, f := range formula.Functions() {
		all[f.Name] = f
	}
	return all
}()

// toEngine is the inverse of translate. It asks value for each symbol.
func toEngine(e *expr, value func(symbol *expr) *formula.Expr) *formula.Expr {
	args := make([]*formula.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = toEngine(arg, value)
	}
	factorial := func(n *formula.Expr) *formula.Expr {
		return engineFunctions["gamma"].Apply(formula.Add(n, formula.Const(1)))
	}
	switch {
	case e.Kind == Number:
		num, _ := formula.Literal(new(big.Int).Abs(e.Rational().Num()).String())
		den, _ := formula.Literal(e.Rational().Denom().String())
		return formula.Mul(formula.Const(float64(e.Rational().Sign())), formula.Div(num, den))
	case e.Is(Pi):
		return formula.Pi
	case e.Is(E):
		return formula.E
	case e.Kind == Symbol:
		return value(e)
	case e.Kind == Sum:
		return formula.Fold(args, formula.Add)
	case e.Kind == Product:
		return formula.Fold(args, formula.Mul)
	case e.Kind == Power && e.Args[1].Is(Half):
		return formula.Sqrt(args[0])
	case e.Kind == Power:
		return formula.Pow(args[0], args[1])
	case e.Name == "Φ" || e.Name == "Q":
		if e.Name == "Q" {
			args[0] = formula.Neg(args[0])
		}
		z, half := formula.Div(args[0], formula.Sqrt(formula.Const(2))), formula.Const(0.5)
		return formula.Tail(formula.Mul(half, formula.Erfc(formula.Neg(z))), formula.Mul(half, formula.Erfc(z)))
	case e.Name == "factorial":
		return factorial(args[0])
	case e.Name == "choose":
		return formula.Div(factorial(args[0]), formula.Mul(factorial(args[1]), factorial(formula.Sub(args[0], args[1]))))
	case engineFunctions[e.Name].Name == "":
		Fail("the engine has no %s", e.Name)
	}
	return engineFunctions[e.Name].Apply(args...)
}
