// Package precise has the elementary functions that math/big lacks. Each
// result has its argument's precision, and is right but for its last 32 bits.
package precise

import (
	"math"
	"math/big"
	"sync"
)

func like(x *big.Float) *big.Float { return new(big.Float).SetPrec(x.Prec()) }

func number(v float64, precision uint) *big.Float {
	return new(big.Float).SetPrec(precision).SetFloat64(v)
}

// series sums first + first·r(1)·x + first·r(1)·r(2)·x² + …, where r gives a fraction.
func series(first, x *big.Float, r func(k float64) (above, below float64)) *big.Float {
	sum, term := like(first).Set(first), like(first).Set(first)
	for k := 1.0; term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(sum.Prec()); k++ {
		above, below := r(k)
		term.Mul(term, x).Mul(term, big.NewFloat(above)).Quo(term, big.NewFloat(below))
		sum.Add(sum, term)
	}
	return sum
}

// oddSeries sums x + s·x³/3 + x⁵/5 + s·x⁷/7 + …: atanh for s = 1, and atan for s = -1.
func oddSeries(x *big.Float, s float64) *big.Float {
	return series(x, like(x).Mul(x, x), func(k float64) (float64, float64) { return s * (2*k - 1), 2*k + 1 })
}

func reciprocal(n float64, precision uint) *big.Float {
	one := number(1, precision)
	return one.Quo(one, big.NewFloat(n))
}

// remembered keeps a constant at each precision that it is asked for.
func remembered(compute func(precision uint) *big.Float) func(precision uint) *big.Float {
	var known sync.Map
	return func(precision uint) *big.Float {
		value, found := known.Load(precision)
		if !found {
			value, _ = known.LoadOrStore(precision, compute(precision))
		}
		return new(big.Float).Copy(value.(*big.Float))
	}
}

// Pi returns π, by Machin's formula.
var Pi = remembered(func(precision uint) *big.Float {
	a, b := oddSeries(reciprocal(5, precision), -1), oddSeries(reciprocal(239, precision), -1)
	return a.Sub(a.SetMantExp(a, 4), b.SetMantExp(b, 2))
})

var ln2 = remembered(func(precision uint) *big.Float {
	half := oddSeries(reciprocal(3, precision), 1)
	return half.SetMantExp(half, 1)
})

// Floor returns the largest whole number that is at most x.
func Floor(x *big.Float) *big.Float {
	if x.IsInt() {
		return x
	}
	whole, _ := x.Int(nil)
	floor := like(x).SetInt(whole)
	if x.Sign() < 0 {
		floor.Sub(floor, big.NewFloat(1))
	}
	return floor
}

// Exp returns e^x, or nil where that is beyond a big.Float.
func Exp(x *big.Float) *big.Float {
	rough, _ := x.Float64()
	if math.Abs(rough) > 1e8 {
		return nil
	}
	k := math.Round(rough / math.Ln2)
	rest := like(x).Mul(ln2(x.Prec()), big.NewFloat(-k))
	rest.Add(rest, x)
	power := series(number(1, x.Prec()), rest, func(k float64) (float64, float64) { return 1, k })
	return power.SetMantExp(power, int(k))
}

// Log returns ln x, or nil unless x is positive.
func Log(x *big.Float) *big.Float {
	if x.Sign() <= 0 {
		return nil
	}
	m := like(x)
	k := x.MantExp(m)
	if m.Cmp(big.NewFloat(0.7)) < 0 {
		m.SetMantExp(m, 1)
		k--
	}
	one := big.NewFloat(1)
	log := oddSeries(like(x).Quo(like(x).Sub(m, one), like(x).Add(m, one)), 1)
	log.SetMantExp(log, 1)
	return log.Add(log, like(x).Mul(ln2(x.Prec()), big.NewFloat(float64(k))))
}

// Pow returns x^y, or nil where that is not real or is beyond a big.Float.
func Pow(x, y *big.Float) *big.Float {
	if x.Sign() == 0 || x.Sign() < 0 && !y.IsInt() {
		return nil
	}
	if y.Cmp(big.NewFloat(2)) == 0 {
		return like(x).Mul(x, x)
	}
	power := Exp(like(x).Mul(y, Log(like(x).Abs(x))))
	if power != nil && x.Sign() < 0 && !like(y).SetMantExp(y, -1).IsInt() {
		power.Neg(power)
	}
	return power
}

// Sin returns sin x, or nil where x is so large that its phase is lost.
func Sin(x *big.Float) *big.Float {
	size := x.MantExp(nil)
	if size > 4000 {
		return nil
	}
	turn := Pi(x.Prec() + uint(max(size, 0)))
	turn.SetMantExp(turn, 1)
	turns := like(turn).Quo(x, turn)
	turns = Floor(turns.Add(turns, big.NewFloat(0.5)))
	rest := like(x).Sub(x, turn.Mul(turn, turns))
	return series(rest, like(x).Mul(rest, rest), func(k float64) (float64, float64) { return -1, 2 * k * (2*k + 1) })
}

// Atan returns the arc tangent of x.
func Atan(x *big.Float) *big.Float {
	const halvings = 4
	one := big.NewFloat(1)
	for range halvings {
		below := like(x).Mul(x, x)
		below.Sqrt(below.Add(below, one))
		x = like(x).Quo(x, below.Add(below, one))
	}
	angle := oddSeries(x, -1)
	return angle.SetMantExp(angle, halvings)
}
