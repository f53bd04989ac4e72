package notebook

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// lastOf is the output of the last statement of a cell.
func lastOf(source string) Output {
	outputs := runCell(source, nil)
	return outputs[len(outputs)-1]
}

func TestRemarksFollowAResult(t *testing.T) {
	const ohm = "V ~ Normal(5, 0.02)\nI ~ Normal(0.1, 0.001)\n"
	for source, want := range map[string]string{
		ohm + "sd(V/I)":         `Left out: I < 0\.08\d*, with probability 1e-30`,
		ohm + "s = sd(V/I)\n2s": `Left out: I <`,
		ohm + "s = sd(V/I)\nf(x) = s*x\nmedian(Normal(f(2), 1))": `Left out: I <`,
		ohm + "V/I":               `Left out: I <`,
		ohm + "median(sqrt(V))":   `probability 3\.2e-13575.*square root`,
		ohm + "plot(sqrt(V))":     `probability 3\.2e-13575`,
		ohm + "median(sqrt(V*I))": `probability under 1e-15`,
		ohm + "median(V/I)":       `^$`,
		"A, B ~ BivariateNormal(1, 2, 0.1, 0.2, 0.6)\nsd(A/B)":  `^Left out: B < 0\.03`,
		"A, B ~ BivariateNormal(1, 2, 0.1, 0.1, 0.6)\nsd(A/B)":  `^Left out: a far tail of \[A, B\], with`,
		"mean(1/Gamma(50, 1))":                                  `^$`,
		"argmax(x -> x^2, 0, 3)":                                `at 3, the upper end of the range`,
		"m = argmax(x -> -x^2, 1, 3)\nplot(Normal(m, 1))":       `at 1, the lower end of the range`,
		"argmax(x -> -x^2, -1, 3)":                              `^$`,
		"mode(Posterior(Uniform(3, 4), likelihood = s -> 1/s))": `mode is at the lower end`,
		"mode(Exponential(1))":                                  `^$`,
		"integral(t -> mean(Normal(t, 1)^2), 0, 1)":             `Unverified`,
		"mean(Density(t -> mean(Normal(t, 1)^2), 0, 1))":        `Unverified`,

		"argmax((a, b) -> loglik(Poisson(exp(a + b*(1..4))), [2, 3, 6, 7]), [-inf, -inf], [inf, inf])": `^$`,
		"argmax((k, l) -> loglik(Weibull(k, l), (1..100)/30), [0.1, 0.1], [10, 10])":                   `^$`,
		"fit((n, p) -> loglik(Binomial(n, p), [7, 9, 6, 8, 10, 7]), from = [10, 0], to = [100, 1])":    `lets n be a fraction`,
	} {
		session := NewSession()
		session.Load([]Cell{{ID: "cell", Source: source}}, nil)
		for session.Run("cell"); session.Refine("cell"); {
		}
		outputs := session.Run("cell")
		out := outputs[len(outputs)-1]
		notes := out.Notes
		if out.Figure != nil {
			notes = slices.Concat(notes, out.Figure.Notes)
		}
		if got := strings.Join(notes, " "); out.Error != nil || !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s\n\thas the notes %q and the error %v, but should match %s", source, got, out.Error, want)
		}
	}
}

// tangled is a formula that only draws can tell: a heavy tail times a factor whose mean is 1.
const tangled = "X ~ Pareto(1, %v)\nA ~ Uniform(-1, 1)\nB ~ Uniform(-1, 1)\nC ~ Uniform(-1, 1)\nmean(1000 + abs(X*(1 + sin(A*B + B*C + A*C)*sign(A*B*C))))"

func TestAnEstimateFollowsTheSeed(t *testing.T) {
	with := func(seed int) Number { return lastOf(fmt.Sprintf("seed(%d)\n"+tangled, seed, 5)).Numbers[0] }
	if first := with(1); first.StdErr == 0 || first != with(1) || first.Value == with(2).Value {
		t.Errorf("seed 1 gives %v and %v, and seed 2 %v", first, with(1), with(2))
	}
}

func TestAPeakTooNarrowForItsFloatsHasAnError(t *testing.T) {
	got := lastOf("cdf(Density(x -> exp(-((x - 1)/1e-13)^2) + exp(-((x - 2)/1e-13)^2), 0, 3), 2 + 1e-13)").Numbers[0]
	if want := 0.5 + (1+math.Erf(1))/4; !(math.Abs(got.Value-want) < got.StdErr && got.StdErr < 1e-3) {
		t.Errorf("got %v, not %v", got, want)
	}
}
