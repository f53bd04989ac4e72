package wide

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func toBig(a Float) *big.Float {
	m, e := a.Split()
	return new(big.Float).SetMantExp(big.NewFloat(m), int(e))
}

func TestArithmeticRoundsAsBigFloatDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		e := float64(r.IntN(6000) - 3000)
		a, b := Scaled(r.NormFloat64(), e), Scaled(r.NormFloat64(), e+float64(r.IntN(120)-60))
		x, y := toBig(a), toBig(b)
		for name, results := range map[string][2]*big.Float{
			"+": {toBig(a.Add(b)), new(big.Float).Add(x, y)},
			"-": {toBig(a.Sub(b)), new(big.Float).Sub(x, y)},
			"*": {toBig(a.Mul(b)), new(big.Float).Mul(x, y)},
			"/": {toBig(a.Div(b)), new(big.Float).Quo(x, y)},
		} {
			if results[0].Cmp(results[1]) != 0 {
				t.Fatalf("%v %s %v is %v, not %v", x, name, y, results[0], results[1])
			}
		}
		if a.Less(b) != (x.Cmp(y) < 0) {
			t.Fatalf("%v < %v is %v", x, y, a.Less(b))
		}
	}
}

func TestValuesBeyondFloatsKeepTheirDigits(t *testing.T) {
	for want, v := range map[string]Float{
		"5.07596e-435":  Exp(-1000),
		"2.71828":       Exp(800).Div(Exp(799)),
		"1e+400":        Of(10).Pow(Of(400)),
		"-1e-600":       Of(-1e-200).Pow(Of(3)),
		"1.40359e+217":  Exp(1000).Sqrt(),
		"4.94066e-324":  Of(math.SmallestNonzeroFloat64),
		"3.36969e-2172": Exp(-5000),
	} {
		if got, _ := v.Decimal(6); got != want {
			t.Errorf("got %s, not %s", got, want)
		}
	}
	if text, ok := Exp(-1e12).Decimal(6); ok {
		t.Errorf("exp(-1e12) has no six digits, but got %s", text)
	}
	if v := Exp(-1e308).Mul(Exp(-1e308)); v.IsZero() {
		t.Error("a saturated exponent became 0")
	}
}
