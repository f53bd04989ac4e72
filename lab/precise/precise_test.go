package precise

import (
	"math/big"
	"testing"
)

// The right values are from mpmath.
func TestFunctionsToFortyDigits(t *testing.T) {
	of := func(text string) *big.Float {
		x, _, _ := big.ParseFloat(text, 10, 256, big.ToNearestEven)
		return x
	}
	for want, got := range map[string]*big.Float{
		"3.141592653589793238462643383279502884197e+0":   Pi(256),
		"7.302340679610543124397069627915918543033e-537": Exp(of("-1234.5")),
		"-6.907755278982137052053974364053092622803e+2":  Log(of("1e-300")),
		"9.999999999999999999995000000000000000000e-22":  Log(of("1.000000000000000000001")),
		"-2.878712095807239897718735781869242176741e+12": Pow(of("-1.1"), of("301")),
		"-8.522008497671888017727058937530293682618e-1":  Sin(of("1e22")),
		"-1.438244794498222597961404247935481585539e+0":  Atan(of("-7.5")),
		"-3.000000000000000000000000000000000000000e+0":  Floor(of("-2.000000000000000000000001")),
	} {
		if miss, _ := like(got).Quo(like(got).Sub(got, of(want)), got).Float64(); miss > 1e-39 || miss < -1e-39 {
			t.Errorf("got %.40g, not %s", got, want)
		}
	}
	if Log(of("-1")) != nil || Pow(of("-2"), of("0.5")) != nil || Exp(of("1e9")) != nil {
		t.Error("what has no value here must be nil")
	}
}
