package formula

import (
	"cmp"
	"errors"
	"math"
	"math/big"

	"pushforward/lab/effort"
	"pushforward/lab/numeric"
	"pushforward/lab/precise"
	"pushforward/lab/wide"
)

// A value is tried at the first precision. Where something cancels entirely,
// the second tells a true zero from a tiny remainder.
const (
	firstPrecision  = 192
	secondPrecision = 4096
	// roundingBits are the last bits of a result, which its rounding error may reach.
	roundingBits = 40
	// guardBits is a wider margin, for the errors that several operations add up to.
	guardBits = 64
)

var errDivision = errors.New("division by zero")

// ErrLostDigits is the error for a value that has no digits left even at the second precision.
var ErrLostDigits = errors.New("the terms of this formula cancel to more than a thousand digits, so what is left is not known")

// exactValue is a number with a bound on its error.
type exactValue struct {
	digits      *big.Float // nil where it is infinite, or beyond a big.Float
	near        wide.Float
	uncertainty wide.Float
	err         error
}

type exactEvaluator struct {
	meter     *effort.Meter
	precision uint
	done      map[uint64]exactValue
	// cancelled and extreme record a result taken for a whole number, and a value
	// so far from 1 that it may have been lost beside another.
	cancelled, extreme bool
}

func evaluateExactly(e *Expr) (value, uncertainty wide.Float, err error) {
	run := func(precision uint) (exactValue, *exactEvaluator) {
		ev := &exactEvaluator{meter: e.meter, precision: precision, done: map[uint64]exactValue{}}
		return ev.evaluate(e), ev
	}
	v, ev := run(firstPrecision)
	if ev.cancelled || v.near.Abs().Times(numeric.Epsilon).Less(v.uncertainty) && !e.enclose().computed {
		v, ev = run(secondPrecision)
		if ev.cancelled && ev.extreme && v.err == nil {
			v.err = ErrLostDigits
		}
	}
	if v.err != nil {
		return wide.NaN, wide.Zero, v.err
	}
	return v.near, v.uncertainty, nil
}

func (ev *exactEvaluator) evaluate(e *Expr) exactValue {
	v, found := ev.done[e.key]
	if !found {
		ev.meter.Spend(effort.Exact(ev.precision))
		v = ev.compute(e)
		ev.done[e.key] = v
	}
	return v
}

func (ev *exactEvaluator) compute(e *Expr) exactValue {
	e.Descend()
	o := e.op
	switch {
	case o == nil:
		return ev.constant(e)
	case o.custom != nil:
		if c := e.enclose(); c.err != nil {
			return exactValue{err: c.err}
		}
		return ev.fromWide(e.enclose().value, o.custom.Accuracy)
	case o == OpIf || o == opLess || o == opLessEq || o == opEqual:
		return ev.choose(e)
	case o == OpEither && inUnitInterval(ev.evaluate(e.args[0]).near.Float()):
		return ev.evaluate(e.args[1])
	case o == OpEither:
		return ev.evaluate(e.args[2])
	}
	args, near, digits := make([]exactValue, len(e.args)), make([]wide.Float, len(e.args)), make([]*big.Float, 0, len(e.args))
	for i, arg := range e.args {
		args[i] = ev.evaluate(arg)
		if args[i].err != nil {
			return args[i]
		}
		if _, exponent := args[i].near.Split(); math.Abs(exponent) > secondPrecision/2-guardBits && o != OpMul && o != OpDiv && o != OpNeg {
			ev.extreme = true
		}
		if o == opFloor {
			args[i] = ev.snap(args[i])
		}
		near[i] = args[i].near
		if args[i].digits != nil {
			digits = append(digits, args[i].digits)
		}
	}
	if o == OpDiv && near[1].IsZero() || o == OpPow && near[0].IsZero() && near[1].Sign() < 0 {
		return exactValue{err: errDivision}
	}
	failed := exactValue{err: errors.New(cmp.Or(o.undefined, o.name+" has no value here"))}
	if len(digits) == len(args) && o.exact != nil {
		if result := o.exact(digits); result != nil && !result.IsInf() {
			return ev.finish(e, ev.fromDigits(result), args)
		}
	} else if len(digits) == len(args) && o.define != nil {
		if definition := o.define(e.args); definition != nil {
			if v := ev.evaluate(definition); v.err == nil {
				return v
			}
			return failed
		}
	}
	return ev.inFloats(e, args, near, failed)
}

// inFloats is for operations and arguments that cannot be had to more digits.
func (ev *exactEvaluator) inFloats(e *Expr, args []exactValue, near []wide.Float, failed exactValue) exactValue {
	value := e.op.value(near)
	if value.IsNaN() || e.op == opGamma && value.IsInf() && near[0].IsFinite() {
		return failed
	}
	for i, arg := range args {
		if arg.digits != nil {
			dropped := fromBig(newBig(arg.digits).Sub(arg.digits, ev.toBig(arg.near)))
			args[i].uncertainty = arg.uncertainty.Add(dropped.Abs())
		}
	}
	accuracy := Rounding
	if e.op == opGamma && !value.Fits() {
		accuracy *= math.Abs(value.Abs().Log())
	}
	if value.Fits() && isShort(value.Float()) && e.op != opErfc {
		accuracy = 0
	}
	return ev.finish(e, ev.fromWide(value, accuracy), args)
}

// choose decides a comparison or an `if` by the sign of its test.
func (ev *exactEvaluator) choose(e *Expr) exactValue {
	cases := e.op.cases(e)
	if e.op != OpIf {
		if a, b := ev.evaluate(e.args[0]), ev.evaluate(e.args[1]); a.err == nil && b.err == nil && (a.near.IsInf() || b.near.IsInf()) {
			return ev.evaluate(cases.outcomes[1+compare(a.near, b.near)])
		}
	}
	test := ev.evaluate(cases.Test)
	if test.err != nil {
		return test
	}
	return ev.evaluate(cases.outcomes[1+test.near.Sign()])
}

// finish propagates the arguments' errors to first order. A result within its error of 0 or of a whole number becomes that.
func (ev *exactEvaluator) finish(e *Expr, v exactValue, args []exactValue) exactValue {
	if !v.near.IsFinite() {
		return v
	}
	near := make([]*Expr, len(args))
	for i, arg := range args {
		near[i] = constant(ev.meter, arg.near, 0, "")
	}
	for i, arg := range args {
		if arg.uncertainty.IsZero() {
			continue
		}
		if slope := e.op.slope(node(e.op, near...), i); slope != nil {
			if carried := slope.enclose().value.Abs().Mul(arg.uncertainty); !carried.IsNaN() {
				v.uncertainty = v.uncertainty.Add(carried)
			}
		}
	}
	cancels := e.op == OpAdd || e.op == OpSub || e.op == OpSin || e.op == OpLog
	if cancels && !v.uncertainty.Less(v.near.Abs()) && v.uncertainty.Less(args[0].near.Abs().Times(shownTolerance)) {
		ev.cancelled = true
		return ev.fromWide(wide.Zero, 0)
	}
	if e.op == OpMul || e.op == OpDiv || e.op == OpPow {
		if v.uncertainty.Less(wide.Scaled(1, guardBits-float64(ev.precision))) {
			return ev.snap(v)
		}
	}
	return v
}

// snap takes a value that is within its error of a whole number, other than 0, to be that number.
func (ev *exactEvaluator) snap(v exactValue) exactValue {
	if v.digits == nil || !v.uncertainty.Less(wide.Of(shownTolerance)) {
		return v
	}
	whole := precise.Floor(newBig(v.digits).Add(v.digits, big.NewFloat(0.5)))
	if whole.Sign() == 0 || v.uncertainty.Less(fromBig(newBig(whole).Sub(whole, v.digits)).Abs()) {
		return v
	}
	ev.cancelled = ev.cancelled || whole.Cmp(v.digits) != 0
	return exactValue{digits: whole, near: fromBig(whole)}
}

func (ev *exactEvaluator) constant(e *Expr) exactValue {
	text := e.text
	switch {
	case e.value.IsNaN():
		return exactValue{err: errors.New(cmp.Or(text, "the formula has no value here"))}
	case e.key == Pi.key:
		return ev.fromDigits(precise.Pi(ev.precision))
	case e.key == E.key:
		return ev.evaluate(Exp(one))
	case e.isExact() || e.relativeError > 0:
		return ev.fromWide(e.value, e.relativeError)
	case text == "" && !e.value.Fits():
		return ev.fromWide(e.value, numeric.Epsilon)
	case text == "":
		text = shortest(e.value.Float())
	}
	digits, _, _ := big.ParseFloat(text, 10, ev.precision, big.ToNearestEven)
	return ev.fromDigits(digits)
}

func (ev *exactEvaluator) fromDigits(digits *big.Float) exactValue {
	near := fromBig(digits)
	return exactValue{digits: digits, near: near, uncertainty: near.Abs().Mul(wide.Scaled(1, roundingBits-float64(ev.precision)))}
}

func (ev *exactEvaluator) fromWide(near wide.Float, accuracy float64) exactValue {
	v := exactValue{near: near}
	if near.IsFinite() {
		v.digits, v.uncertainty = ev.toBig(near), near.Abs().Times(accuracy)
	}
	return v
}

func (ev *exactEvaluator) toBig(x wide.Float) *big.Float {
	m, e := x.Split()
	if math.Abs(e) > maxBigExponent {
		return nil
	}
	digits := new(big.Float).SetPrec(ev.precision).SetFloat64(m)
	return digits.SetMantExp(digits, int(e))
}

func fromBig(x *big.Float) wide.Float {
	mantissa := new(big.Float)
	e := x.MantExp(mantissa)
	m, _ := mantissa.Float64()
	return wide.Scaled(m, float64(e))
}
