package dist_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

var (
	formulaCount = flag.Int("formulas", 60, "how many random cases each property test tries")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first of them")
)

// forRandomCases runs a check on seeded cases. It fails on a wrong answer, and on too many refusals.
func forRandomCases(t *testing.T, count int, check func(r generator) (description string, err error)) {
	t.Helper()
	refused := 0
	for seed := *firstSeed; seed < *firstSeed+uint64(count); seed++ {
		switch description, err := check(generator{rand.New(rand.NewPCG(seed, 1))}); {
		case isWrong(err):
			t.Errorf("seed %d: %s\n\t%v", seed, description, err)
		case err != nil:
			refused++
			t.Logf("seed %d refused: %s\n\t%v", seed, description, err)
		}
	}
	if t.Logf("%d of %d refused", refused, count); refused > 1+count/50 {
		t.Errorf("too many cases were refused")
	}
}

func TestRandomMapsAreConsistent(t *testing.T) {
	forRandomCases(t, *formulaCount, func(r generator) (string, error) {
		source := r.family()
		switch r.IntN(8) {
		case 0:
			source = "Density(x -> " + r.density() + r.fill(" * exp(-x^2/$), -inf, inf)", " * exp(-$ * x), 0, inf)", ", -$, $)")
		case 1:
			source = r.fill("(Poisson($) + 0.123)", "(Binomial(9, 0.3) - 2.345)")
		}
		text := r.formula(1+r.IntN(3), "X")
		Y, err := typed("X ~ "+source, text)
		if err == nil {
			err = consistent(Y, 1e-8)
		}
		if err != nil && isTrulyUndefined(err) {
			return "", nil
		}
		return "X ~ " + source + "; " + text, err
	})
}

// isTrulyUndefined is for a formula that divides by a step function's 0, or by X - X, or takes the logarithm of that.
func isTrulyUndefined(err error) bool {
	return strings.Contains(err.Error(), "division by zero") || strings.Contains(err.Error(), "it is infinite there")
}

func TestRandomPairsAreConsistent(t *testing.T) {
	forRandomCases(t, *formulaCount/15, func(r generator) (string, error) {
		definitions := "X ~ " + r.family() + "\nY ~ " + r.family()
		text := r.formula(r.IntN(2), "X") + r.pick(" + ", " * ", " - ", " / ") + r.formula(r.IntN(2), "Y", "Y", "(X + Y)")
		Z, err := typed(definitions, text)
		if err == nil {
			err = consistent(Z, 1e-6)
		}
		if err != nil && isTrulyUndefined(err) {
			return "", nil
		}
		return definitions + "\n" + text, err
	})
}

// The engine's own draws from a typed density come from its table. These come from the formula alone.
func TestRandomDensitiesFitRejectionOnTheRawFormula(t *testing.T) {
	forRandomCases(t, *formulaCount, func(r generator) (string, error) {
		lo, hi, body := -1-3*r.Float64(), 1+3*r.Float64(), r.density()
		text := fmt.Sprintf("Density(x -> %s, %v, %v)", body, lo, hi)
		X, err := typed("", text)
		if err != nil {
			if strings.Contains(err.Error(), "division by zero") {
				err = nil
			}
			return text, err
		}
		law, err := dist.LawOf(X)
		if err != nil {
			return text, err
		}
		x, _ := typed("x ~ Uniform(0, 1)", body)
		xs, heights := make([]float64, 4*drawCount), make([]float64, 4*drawCount)
		for i := range xs {
			xs[i] = lo + (hi-lo)*r.Float64()
		}
		formula.Compile(x, x.Vars()...).Block(heights, [][]float64{xs}[:len(x.Vars())]...)
		var kept []float64
		for roof, i := slices.Max(heights), 0; i < len(xs); i++ {
			if r.Float64()*roof < heights[i] {
				kept = append(kept, xs[i])
			}
		}
		places := make([]float64, len(levels))
		for i := 0; i < len(levels) && err == nil; i++ {
			places[i], err = law.Quantile(levels[i])
		}
		if err != nil || len(kept) < 100 {
			return text, err
		}
		return text, drawsFit(law, kept, places)
	})
}

// A change of units changes nothing but the units, however wild it is.
func TestRandomDensitiesInOtherUnits(t *testing.T) {
	forRandomCases(t, *formulaCount, func(r generator) (string, error) {
		body, ends := r.density(), [][2]string{{"-inf", "inf"}, {"0", "inf"}, {"-1.5u", "2u"}}[r.IntN(3)]
		tail := r.fill("exp(-x^2/$)", "exp(-abs(x)/$)", "(1 + x^2)^(-1.6 - $)", "abs(x)^($ - 0.9) * exp(-abs(x)^(0.3 + $))", "1/cosh(x + #)")
		definitions := fmt.Sprintf("f(x) = %s * %s\nX(u) = Density(x -> f(x/u), %s, %s)", body, tail, ends[0], ends[1])
		unit := fmt.Sprint(r.wild())
		description := definitions + "\nu = " + unit
		for _, question := range []string{"mean(abs(X(u)))/u", "cdf(X(u), 0.7u)", "quantile(abs(X(u)), 0.37)/u", "u * pdf(X(u), 0.3u)"} {
			var answers [2]float64
			for i, u := range []string{"1", unit} {
				var err error
				if answers[i], err = floatOf(typed(definitions+"\nu = "+u, question)); err != nil {
					if isTrulyUndefined(err) {
						return "", nil
					}
					if strings.Contains(err.Error(), "infinite") {
						err = wrong("%v", err)
					}
					return description, err
				}
			}
			if math.Abs(answers[1]-answers[0]) > 1e-9*answers[0] {
				return description, wrong("%s is %v, but with u = 1 it is %v", question, answers[1], answers[0])
			}
		}
		return description, nil
	})
}
