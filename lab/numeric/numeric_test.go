package numeric

import (
	"math"
	"testing"
)

func TestRootReachesAnyScaleOnTheWholeLine(t *testing.T) {
	for _, want := range []float64{-1e250, -3, 1e-280, 0.1, 7e19} {
		for name, f := range map[string]func(float64) float64{
			"a line": func(x float64) float64 { return x - want },
			"a step": func(x float64) float64 { return math.Copysign(1, x-want) },
		} {
			calls := 0
			got := Root(func(x float64) float64 { calls++; return f(x) }, math.Inf(-1), math.Inf(1))
			if !Same(got, want) || calls > 150 {
				t.Errorf("%s through %g: got %g in %d calls", name, want, got, calls)
			}
		}
	}
}

func TestAGuessWithNoValueDoesNotHoldTheSearch(t *testing.T) {
	f := func(x float64) float64 { return math.Sqrt(x-1-1e-12) + 0*math.Sqrt(1e50-x) - 2 }
	for _, guess := range []float64{1 + 1e-15, 1e60} {
		if got := RootFrom(f, 1, math.Inf(1), guess); math.Abs(got-5) > 1e-11 {
			t.Errorf("from %g the root is %v, not 5", guess, got)
		}
	}
}

func TestASeriesFitsAndIntegrates(t *testing.T) {
	var values, shifts [Points]float64
	for j, node := range Nodes {
		shifts[j] = 1e-9 * math.Sin(float64(j))
		values[j] = math.Exp(3 * (node + shifts[j]))
	}
	s := FitShifted(&values, &shifts)
	integral := s.Integral()
	for name, pair := range map[string][2]float64{
		"value":    {s.At(0.3), math.Exp(0.9)},
		"integral": {integral.At(0.5), (math.Exp(1.5) - math.Exp(-3)) / 3},
		"sliver":   {s.Over(0.5, 1e-12), 2e-12 * math.Exp(1.5)},
	} {
		if math.Abs(pair[0]/pair[1]-1) > 1e-13 {
			t.Errorf("the %s is %v, not %v", name, pair[0], pair[1])
		}
	}
}

func TestLimitOfGeometricTerms(t *testing.T) {
	var sums []float64
	for k := range 7 {
		sums = append(sums, 5+math.Pow(0.5, float64(k))-3*math.Pow(0.2, float64(k)))
	}
	if limit, doubt := Limit(sums); math.Abs(limit-5) > 1e-12 || doubt > 1e-10 {
		t.Errorf("got %v ± %v, not 5", limit, doubt)
	}
}

func TestSlopeFindsItsOwnScale(t *testing.T) {
	for _, rate := range []float64{1e-3, 1, 1e4} {
		if slope, _ := Slope(func(x float64) float64 { return math.Sin(rate * x) }, 2); math.Abs(slope/(rate*math.Cos(2*rate))-1) > 1e-8 {
			t.Errorf("at the rate %g the slope is %v", rate, slope)
		}
	}
}

func TestSumKeepsSmallTerms(t *testing.T) {
	var sum Sum
	for _, x := range []float64{1, 1e100, 1, -1e100} {
		sum.Add(x)
	}
	if sum.Total() != 2 {
		t.Errorf("got %v, not 2", sum.Total())
	}
}

func TestGaussRulesAreExactForPolynomials(t *testing.T) {
	for _, n := range []int{2, 5, 48} {
		nodes, weights := GaussRule(n, math.Sqrt)
		for power, want := 0, 1.0; power < min(2*n, 20); power, want = power+2, want*float64(power+1) {
			got := 0.0
			for i, x := range nodes {
				got += weights[i] * math.Pow(x, float64(power))
			}
			if math.Abs(got/want-1) > 1e-12 {
				t.Errorf("%d nodes give %v for the normal's moment %d, not %v", n, got, power, want)
			}
		}
	}
}

func TestANumberWithNoiseBecomesItsFraction(t *testing.T) {
	for x, want := range map[float64]float64{
		0.33333333333331: 1.0 / 3, -2.49999999999999: -2.5, 1200.000000001: 1200, 1.0000000000001e-3: 0.001, 0: 0,
		math.Pi: math.Pi, 0.333333: 0.333333, 1e300: 1e300, 1.234e-300: 1.234e-300,
	} {
		if got := NearFraction(x, 1e-11); got != want {
			t.Errorf("%v became %v, not %v", x, got, want)
		}
	}
}
