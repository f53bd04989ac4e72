package notebook

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pushforward/lab/model"
)

// lastNumbers runs a cell, and returns the first number of each of its last n outputs.
func lastNumbers(t *testing.T, source string, n int) (values []float64) {
	t.Helper()
	outputs := runCell(source, nil)
	for i, out := range outputs {
		if out.Error != nil {
			t.Fatalf("%s: %v", out.Source, out.Error)
		}
		if i >= len(outputs)-n {
			values = append(values, out.Numbers[0].Value)
		}
	}
	return values
}

// checkMixture holds the cdf of X, and its draws, against the average over t of the cdf of member(t).
func checkMixture(t *testing.T, member, start string, isWhole bool) {
	t.Helper()
	const draws = 20000
	parent, average := "Uniform(0, 0.25)", "4integral(F, 0, 0.25)"
	if isWhole {
		parent, average = "Bernoulli(0.5)", "(F(0) + F(1))/2"
	}
	source := fmt.Sprintf("member(t) = %s\nX = member(%s)\nx = quantile(member(0), %s)\nF(t) = cdf(member(t), x)\n%s\ncdf(X, x)\nmean(sample(X, %d) <= x)",
		member, parent, start, average, draws)
	got := lastNumbers(t, source, 3)
	if want := got[0]; math.Abs(got[1]-want) > 1e-6*want || math.Abs(got[2]-want) > 4.5*math.Sqrt(want*(1-want)/draws) {
		t.Errorf("%s: the cdf is %v and the draws give %v, want %v", member, got[1], got[2], want)
	}
}

func TestEveryParameterMayBeRandom(t *testing.T) {
	counts := []string{"n", "r", "population", "successes", "draws"}
	for _, f := range model.Families() {
		for i, name := range f.Params {
			args := strings.Split(f.Example, ", ")
			args[i] += " + t"
			member := f.Name + "(" + strings.Join(args, ", ") + ")"
			t.Run(member, func(t *testing.T) {
				t.Parallel()
				checkMixture(t, member, "0.4", slices.Contains(counts, name) || f.Name == "DiscreteUniform")
			})
		}
	}
}

// Large counts, small shapes and typed densities are each drawn by a method of their own.
func TestHardChildrenAreDrawnRightly(t *testing.T) {
	for member, isWhole := range map[string]bool{
		"Poisson(500 + 100t)": false, "Binomial(2000, 0.7 + t/10)": false, "Gamma(0.1 + t, 1)": false,
		"Density(x -> 1/sqrt(x), 0, 1 + t)": false, "Density(x -> 1/(1 + (x - 8t)^2), -inf, inf)": false,
		"LogDensity(x -> -x^4 + 5t*x, -inf, inf)": true, "iidsum(Uniform(0, 1), 2 + t)": true,
		"Discrete([1, 2, 3], [1 + 9t, 1, 1])": false, "Mixture([Normal(0, 1), Normal(3, 1)], [1, 1 + 9t])": false,
	} {
		t.Run(member, func(t *testing.T) {
			t.Parallel()
			checkMixture(t, member, "0.6", isWhole)
		})
	}
}

func TestWhatARandomParameterLeavesUnsaidIsNoted(t *testing.T) {
	for source, want := range map[string]string{
		"2var(Normal(0, Normal(10, 1)))": "7.6e-24, where a parameter is invalid",
	} {
		outputs := runCell(source, nil)
		if notes := strings.Join(outputs[len(outputs)-1].Notes, " "); !strings.Contains(notes, want) {
			t.Errorf("%s has the notes %q, want %q", source, notes, want)
		}
	}
}
