package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// ulps counts the floats from a to b. Two NaNs are the same, and 0 is far from -0.
func ulps(a, b float64) uint64 {
	if math.IsNaN(a) && math.IsNaN(b) {
		return 0
	}
	x, y := math.Float64bits(a), math.Float64bits(b)
	return max(x, y) - min(x, y)
}

func at(kernel func(dst, x []float64), x float64) float64 {
	block := []float64{x}
	kernel(block, block)
	return block[0]
}

func powAt(x, y float64) float64 {
	return at(func(dst, x []float64) { Pow(dst, x, []float64{y}) }, x)
}

// roughLog avoids math.Log on subnormals, where its amd64 version is wrong.
func roughLog(x float64) float64 {
	if x < smallestNormal {
		return math.Log(x*0x1p60) - 60*math.Ln2
	}
	return math.Log(x)
}

// arguments returns numbers of every size up to 2^top, of both signs, and numbers spread evenly.
func arguments(n, top int) []float64 {
	random := rand.New(rand.NewPCG(1, uint64(top)))
	var all []float64
	for range n {
		u := 2*random.Float64() - 1
		all = append(all, math.Ldexp(u, top-random.IntN(top+1075)), math.Ldexp(u, top-random.IntN(24)), 2*u, 1+math.Ldexp(u, -random.IntN(53)))
	}
	return all
}

func TestAgainstExactValues(t *testing.T) {
	check := func(name string, x, got, want float64) {
		t.Helper()
		if ulps(got, want) > 2 {
			t.Errorf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for _, x := range append(arguments(150, 10), 709.78, 709.79, -708.4, -744, -745.13, -745.14) {
		want, _ := exactExp(exact(x), exact(0))
		check("Exp", x, at(Exp, x), rounded(want))
	}
	for _, x := range append(arguments(100, 1024), math.MaxFloat64, 5e-324, 1e-310, smallestNormal) {
		if x = math.Abs(x); x > 0 {
			check("Log", x, at(Log, x), rounded(exactLog(x, roughLog(x))))
		}
	}
	angles := arguments(150, 20)
	for k := 1.; k < 600000; k = math.Ceil(k * 1.1) {
		angles = append(angles, k*math.Pi/2)
	}
	for _, x := range angles {
		if x != 0 {
			cos, sin := exactExp(exact(0), exact(x))
			check("Sin", x, at(Sin, x), rounded(sin))
			check("Cos", x, at(Cos, x), rounded(cos))
			if got, want := at(Tan, x), rounded(sin.Quo(sin, cos)); ulps(got, want) > 4 {
				t.Errorf("Tan(%v) = %v, want %v", x, got, want)
			}
		}
	}
}

func TestPowAgainstExactValues(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, x := range arguments(150, 1024) {
		if x = math.Abs(x); x == 0 || x == 1 {
			continue
		}
		// The results cover every float, and go a little beyond.
		y := (1520*random.Float64() - 780) / roughLog(x)
		log := exactLog(x, roughLog(x))
		want, _ := exactExp(log.Mul(log, exact(y)), exact(0))
		if got := powAt(x, y); ulps(got, rounded(want)) > 2 {
			t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, rounded(want))
		}
	}
}

func TestPowerAgainstExactValues(t *testing.T) {
	for _, y := range []float64{1.5, 1. / 3, -0.3, 2.7, 5, 6, -7.9, MaxExponent, -MaxExponent} {
		power := NewPower(y)
		for _, x := range append(arguments(25, 30), 0, math.Inf(1), math.Inf(-1), math.NaN(), 0x1p-96, 0x1p-97, 0x1.7p31, 0x1.9p31) {
			got, want := at(power.Block, x), powAt(x, y)
			if x > 1e-30 && x < 1e30 {
				log := exactLog(x, roughLog(x))
				exactly, _ := exactExp(log.Mul(log, exact(y)), exact(0))
				want = rounded(exactly)
			}
			if ulps(got, want) > 2 {
				t.Errorf("%v to the power %v is %v, want %v", x, y, got, want)
			}
		}
	}
	for n, want := 0., 1.; n <= MaxExponent; n, want = n+1, want*-37 {
		if got := at(NewPower(n).Block, -37); got != want {
			t.Errorf("-37 to the power %v is %v, want %v", n, got, want)
		}
	}
}

func TestPowOfIsPow(t *testing.T) {
	y := append(arguments(100, 11), 0, 3, math.Inf(1), math.NaN())
	got := make([]float64, len(y))
	for _, base := range []float64{2, 10, 0.3, 1, -2, 0, 5e-324, math.Inf(1)} {
		PowOf(got, base, y)
		for i := range y {
			if ulps(got[i], powAt(base, y[i])) > 0 {
				t.Errorf("%v to the power %v is %v, want %v", base, y[i], got[i], powAt(base, y[i]))
			}
		}
	}
}

func TestPowIsExactWhereTheResultIsAFloat(t *testing.T) {
	for base := -40.; base <= 40; base++ {
		for n, want := 0., 1.; math.Abs(want) < 1<<53 && n < 60; n, want = n+1, want*base {
			if got := powAt(base, n); got != want {
				t.Errorf("Pow(%v, %v) = %v, want %v", base, n, got, want)
			}
		}
	}
}

// Package math is itself only good to an ulp or two, and its sine to 1e-16 near a zero.
func TestAgainstPackageMath(t *testing.T) {
	for _, f := range []struct {
		name     string
		kernel   func(dst, x []float64)
		math     func(float64) float64
		top      int
		absolute float64
	}{
		{"Exp", Exp, math.Exp, 9, 0},
		{"Exp", Exp, math.Exp, 1024, 0},
		{"Expm1", Expm1, math.Expm1, 10, 0},
		{"Log1p", Log1p, math.Log1p, 10, 0},
		{"Log1p", Log1p, math.Log1p, 1024, 0},
		{"Atan", Atan, math.Atan, 12, 0},
		{"Atan", Atan, math.Atan, 1024, 0},
		{"Log", Log, roughLog, 1024, 0},
		{"Sin", Sin, math.Sin, 24, 1e-20},
		{"Cos", Cos, math.Cos, 24, 1e-20},
		{"Sin", Sin, math.Sin, 1024, 0},
		{"Cos", Cos, math.Cos, 1024, 0},
	} {
		x := arguments(20000, f.top)
		got := make([]float64, len(x))
		f.kernel(got, x)
		for i := range x {
			if want := f.math(x[i]); ulps(got[i], want) > 3 && !(math.Abs(got[i]-want) < f.absolute) {
				t.Errorf("%s(%v) = %v, want %v", f.name, x[i], got[i], want)
			}
		}
	}
}

func TestSpecialCases(t *testing.T) {
	special := []float64{math.NaN()}
	for _, x := range []float64{0, 5e-324, 0x1p-1040, smallestNormal, 1, math.Inf(1), math.MaxFloat64, 1e300} {
		special = append(special, x, -x)
	}
	for _, x := range special {
		for name, pair := range map[string][2]float64{
			"Exp":   {at(Exp, x), math.Exp(x)},
			"Log":   {at(Log, x), roughLog(x)},
			"Expm1": {at(Expm1, x), math.Expm1(x)},
			"Atan":  {at(Atan, x), math.Atan(x)},
			"Tan":   {at(Tan, x), math.Tan(x)},
			"Sqrt":  {at(Sqrt, x), math.Sqrt(x)},
			"Abs":   {at(Abs, x), math.Abs(x)},
			"Floor": {at(Floor, x), math.Floor(x)},
			"Ceil":  {at(Ceil, x), math.Ceil(x)},
			"Sin":   {at(Sin, x), math.Sin(x)},
			"Cos":   {at(Cos, x), math.Cos(x)},
		} {
			if ulps(pair[0], pair[1]) > 1 {
				t.Errorf("%s(%v) = %v, want %v", name, x, pair[0], pair[1])
			}
		}
		for _, y := range append(special, 0.5, -0.5, 2, -2, 3, -3) {
			if got, want := powAt(x, y), math.Pow(x, y); ulps(got, want) > 1 {
				t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestCircle(t *testing.T) {
	turns := arguments(1000, 0)
	x, y := make([]float64, len(turns)), make([]float64, len(turns))
	Circle(x, y, turns)
	for i, turn := range turns {
		sin, cos := math.Sincos(2 * math.Pi * (turn - math.Round(turn)))
		if math.Hypot(x[i]-cos, y[i]-sin) > 6e-16 {
			t.Errorf("Circle(%v) = (%v, %v), want (%v, %v)", turn, x[i], y[i], cos, sin)
		}
	}
}

// A loop that stops at a rare argument must go on from the right place, wherever in a batch that is.
func TestBlocksAreAsTheirValuesAlone(t *testing.T) {
	x := arguments(100, 30)
	for i, rare := range []float64{0, math.NaN(), math.Inf(-1), 5e-324, -1e300, 0, 0} {
		x[i*batch], x[i*(batch-1)], x[i] = rare, rare, rare
	}
	for name, kernel := range map[string]func(dst, x []float64){
		"Log1p": Log1p, "Tanh": Tanh, "Power": NewPower(3).Block, "PowOf": func(dst, x []float64) { PowOf(dst, 2.5, x) },
		"Exp": Exp, "Expm1": Expm1, "Atan": Atan, "Log": Log, "Sin": Sin, "Cos": Cos, "Tan": Tan, "Pow": func(dst, x []float64) { Pow(dst, x, x) },
	} {
		got := slices.Clone(x)
		kernel(got, got)
		for i := range x {
			if want := at(kernel, x[i]); ulps(got[i], want) > 0 {
				t.Errorf("%s(%v) is %v at place %d of a block, and %v alone", name, x[i], got[i], i, want)
			}
		}
	}
}

func TestArithmeticAtEveryLength(t *testing.T) {
	for n := range 10 {
		a, b, got := arguments(3, 5)[:n], arguments(3, 6)[:n], make([]float64, n)
		for name, f := range map[string]struct {
			kernel func(dst, a, b []float64)
			want   func(a, b float64) float64
		}{
			"Add":   {Add, func(a, b float64) float64 { return a + b }},
			"Sub":   {Sub, func(a, b float64) float64 { return a - b }},
			"Mul":   {Mul, func(a, b float64) float64 { return a * b }},
			"Div":   {Div, func(a, b float64) float64 { return a / b }},
			"Scale": {func(dst, a, _ []float64) { Scale(dst, a, -3) }, func(a, _ float64) float64 { return -3 * a }},
		} {
			f.kernel(got, a, b)
			for i := range got {
				if ulps(got[i], f.want(a[i], b[i])) > 0 {
					t.Errorf("%s(%v, %v) = %v", name, a[i], b[i], got[i])
				}
			}
		}
	}
}

func TestAllNormal(t *testing.T) {
	for i := range 7 {
		for _, odd := range []float64{0, -1e-310, math.NaN(), math.Inf(-1)} {
			x := []float64{1e29, -1e29, 1e29, 1e-30, 2, -3, 4}
			if !AllNormal(x) {
				t.Fatalf("%v are not all normal", x)
			}
			if x[i] = odd; AllNormal(x) {
				t.Errorf("%v are all normal", x)
			}
		}
	}
}

func TestChoices(t *testing.T) {
	nan, inf, got := math.NaN(), math.Inf(1), make([]float64, 5)
	check := func(name string, want ...float64) {
		t.Helper()
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return ulps(a, b) == 0 }) {
			t.Errorf("%s gives %v, want %v", name, got, want)
		}
	}
	x := []float64{-1, 0, 0.30000000000000004, nan, inf}
	Compare(got, x, []float64{0, 0, 0.3, 0, inf}, 7, 8, 9)
	check("Compare", 7, 8, 9, nan, 8)
	Min(got, x, []float64{0, nan, 0.3, 0, -inf})
	check("Min", -1, nan, 0.3, nan, -inf)
	Max(got, x, []float64{0, nan, 0.3, 0, -inf})
	check("Max", 0, nan, x[2], nan, inf)
	Choose(got, x, []float64{1, nan, 3, 4, 5}, []float64{nan, 6, 7, 8, 9})
	check("Choose", 1, 6, 3, nan, 5)
	Snap(got, x, []float64{-1.00000000001, 1e-300, 0.3, 0, 1})
	check("Snap", -1, 0, 0.3, nan, inf)
}
