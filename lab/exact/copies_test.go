package exact

import (
	"math"
	"math/big"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// irwinHall is the cdf of the sum of n uniform variables, in exact arithmetic.
func irwinHall(n int, x float64) float64 {
	sum := new(big.Rat)
	for k := 0; float64(k) < x; k++ {
		term := new(big.Rat).SetInt(new(big.Int).Binomial(int64(n), int64(k)))
		base := new(big.Rat).Sub(new(big.Rat).SetFloat64(x), big.NewRat(int64(k), 1))
		for i := 1; i <= n; i++ {
			term.Mul(term, base).Quo(term, big.NewRat(int64(i), 1))
		}
		sum.Add(sum, term.Mul(term, big.NewRat(int64(1-2*(k%2)), 1)))
	}
	p, _ := sum.Float64()
	return p
}

func TestSumsOnALatticeHoldTheirAccuracy(t *testing.T) {
	check := func(X *Expr, n int, cdf, survival func(float64) float64) {
		t.Helper()
		sum := sumOnLattice(X, n)
		if sum == nil {
			t.Errorf("%d copies of %s: the lattice did not converge", n, X)
			return
		}
		l, err := lawOf(sum)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range []float64{2 * truncatedTail, 1e-8, 1e-4, 0.1, 0.5} {
			lo, _ := l.Quantile(p)
			hi, _ := l.Quantile(1 - p)
			below, _ := l.CDF(lo)
			above, _ := l.Survival(hi)
			// A table has an absolute error too, which is the contract's in its least tail.
			allowed := l.accuracy + tableLoss/p
			if worst := max(math.Abs(below/cdf(lo)-1), math.Abs(above/survival(hi)-1)); !(worst < allowed) {
				t.Errorf("%d copies of %s: a tail of %g is off by %.1e of itself", n, X, p, worst)
			}
		}
	}
	for _, n := range []int{7, 12, 33} {
		cdf := func(x float64) float64 { return irwinHall(n, x) }
		check(model.Named(effort.NewMeter(), "Uniform", 0, 1), n, cdf, func(x float64) float64 { return cdf(float64(n) - x) })
	}
	for _, c := range []struct {
		shape float64
		n     int
	}{{0.3, 60}, {0.5, 21}, {1, 9}, {1, 10000}, {2.5, 5}, {40, 300}} {
		g := distuv.Gamma{Alpha: c.shape * float64(c.n), Beta: 3}
		check(model.Named(effort.NewMeter(), "Gamma", c.shape, 3), c.n, g.CDF, g.Survival)
	}
	z := distuv.Normal{Mu: -40 * 17, Sigma: 0.01 * math.Sqrt(17)}
	check(formula.Neg(model.Named(effort.NewMeter(), "Normal", 40, 0.01)), 17, z.CDF, func(x float64) float64 { return z.CDF(2*z.Mu - x) })
}
