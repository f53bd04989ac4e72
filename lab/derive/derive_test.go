package derive_test

import (
	"slices"
	"strings"
	"testing"

	"pushforward/lab/figure"
	"pushforward/lab/mathml"
)

func derivation(t *testing.T, cell string) *figure.Derivation {
	t.Helper()
	out := last(strings.ReplaceAll(cell, "; ", "\n"))
	if out.Error != nil {
		t.Fatalf("%s: %v", cell, out.Error)
	}
	return out.Derivation
}

func words(d *figure.Derivation) (text string) {
	for _, w := range d.Words {
		text += w.Text + " "
	}
	return text
}

func TestAFoldShowsEachBranchByBothMethods(t *testing.T) {
	d := derivation(t, "X ~ Uniform(-1, 2); Y = X^2; derive(Y)")
	var stages []figure.Stage
	for _, s := range d.Methods[0].Steps {
		stages = append(stages, s.Stage)
	}
	if want := []figure.Stage{figure.Given, figure.Support, figure.Inverse, figure.Jacobian, figure.Density}; !slices.Equal(slices.Compact(stages), want) {
		t.Errorf("the stages are %v", stages)
	}
	for i, want := range []string{`x_{1}=-\sqrt{y}`, `x_{2}=\sqrt{y}`} {
		if line := d.Methods[0].Steps[2].Lines[i]; line.TeX != want || line.Branch != i+1 {
			t.Errorf("inverse %d is %s, of branch %d", i+1, line.TeX, line.Branch)
		}
	}
	if event := d.Methods[1].Steps[3].Lines[1].TeX; !strings.Contains(event, `P(-\sqrt{y}\le X\le \sqrt{y})`) {
		t.Errorf("the event is %s", event)
	}
}

func TestACorrelatedPairIsFirstWrittenInIndependentVariables(t *testing.T) {
	lettered := derivation(t, "r = slider(-0.9, 0.9, 0.5); X, Y ~ BivariateNormal(0, 0, 1, 1, r); derive([X, Y])")
	if got := lettered.Methods[0].Steps[0].Lines[0].TeX; strings.Contains(got, "undefined") || !strings.HasPrefix(got, "Y=r") {
		t.Errorf("with a slider it starts with %s", got)
	}
	for _, asked := range []string{"X + Y", "[X + Y, X - Y]", "Y | X = 1"} {
		first := derivation(t, "X, Y ~ BivariateNormal(0, 0, 1, 2, 0.5); derive("+asked+")").Methods[0].Steps[0]
		if len(first.Lines) != 1 || !strings.HasPrefix(first.Lines[0].TeX, `Y=X+\sqrt{3}`) {
			t.Errorf("%s starts with %v", asked, first)
		}
	}
}

func TestAConditionalMomentShowsItsFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"X, Y ~ Joint((x, y) -> x + y, 0, 1, 0, 1); E[Y | X]":                         "E[Y | X] = (3X + 2)/(3(1 + 2X))",
		"X ~ Gamma(1, 1); Y ~ Gamma(2, 1); S = X + Y; M = E[X | S]; M":                "E[X | S] = S/3",
		"L ~ Gamma(3, 2); K ~ Poisson(L); E[L | K]":                                   "E[L | K] = (K + 3)/3",
		"p ~ Beta(2, 3); J ~ Binomial(10, p); Var(J | p)":                             "Var(J | p) = 10p(1 − p)",
		"r = slider(-0.9, 0.9, 0.5); X, Y ~ BivariateNormal(0, 0, 1, 2, r); E[Y | X]": "E[Y | X] = 2r X",
		"k = slider(-3, 3, 2); X ~ Exponential(1); Y ~ Normal(abs(k)*X, 1); E[Y | X]": "E[Y | X] = 2X",
		"X ~ Uniform(4, 10); Y = X + Uniform(-1, 1); E[X | Y]":                        "E[X | Y] = (Y + 5)/2 for 3 < Y < 5",
	} {
		if got := strings.ReplaceAll(mathml.Text(derivation(t, cell).Result[0].MathML), "\u00a0", " "); got != want {
			t.Errorf("%s: got %s, want %s", cell, got, want)
		}
	}
}

func TestConditionsOnLettersAreStated(t *testing.T) {
	const rates = "a = slider(0.5, 4, 1); b = slider(0.5, 4, %); X ~ Exponential(a); W ~ Exponential(b); derive(X + W)"
	for cell, want := range map[string]string{
		"r = slider(-0.9, 0.9, 0.5); X, Y ~ BivariateNormal(1, 2, 1, 2, r); derive(E[X | Y])": "for $r=",
		"a = slider(1, 3, 2); X ~ Exponential(a); X - mean(X)":                                "for $a=2",
		"a = slider(0.5, 2, 1); b = slider(3, 6, 4); X ~ Uniform(a, b); derive(1/X)":          "0<a<b",
		"a = slider(-1, 1, 0); X ~ Uniform(a, a + 1); derive(1/X)":                            "for $a=0$",
		"a = slider(-3, 3, -2); X ~ Exponential(1); derive(a*X)":                              "a<0",
		"n = slider(1, 6, 2, step = 1); X ~ Normal(0, 1); derive(X^n)":                        "for $n=2$",
		strings.Replace(rates, "%", "2", 1):                                                   `b\ne a`,
		strings.Replace(rates, "%", "1", 1):                                                   "for $a=1",
	} {
		if got := words(derivation(t, cell)); !strings.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", cell, got, want)
		}
	}
}

func TestWithoutAClosedFormItGoesAsFarAsItCan(t *testing.T) {
	for cell, want := range map[string]string{
		"X ~ Normal(0, 1); derive(X + exp(X))":                      `\frac{f_{X}(x)}{\left|\frac{dy}{dx}\right|}`,
		"X ~ Normal(0, 1); derive(sin(X))":                          `\sum`,
		"X ~ Uniform(0, 1); W ~ Exponential(1); derive(X*W)":        `\int`,
		"X ~ Density(x -> exp(-x^2 - x^4), -inf, inf); derive(X^2)": `C`,
	} {
		d := derivation(t, cell)
		if d.Code != nil || !strings.Contains(d.Result[0].TeX, want) || !strings.Contains(words(d), "no closed form") && !strings.Contains(words(d), "no exact formula") {
			t.Errorf("%s: got %s, %s", cell, d.Result[0].TeX, words(d))
		}
	}
}

func TestAFormulaThatCancelsSaysSo(t *testing.T) {
	if got := words(derivation(t, "X ~ Normal(0, 1/2); W ~ Gamma(4, 1/2); derive(X/W)")); !strings.Contains(got, "cancel") {
		t.Errorf("got %q", got)
	}
	if got := words(derivation(t, "X ~ Exponential(1); W ~ Exponential(2); derive(X + W)")); strings.Contains(got, "cancel") {
		t.Errorf("got %q", got)
	}
}

func TestAMixedLawShowsItsPointMass(t *testing.T) {
	d := derivation(t, "X ~ Exponential(1); Y = min(X, 2); derive(Y)")
	if mass := d.Result[len(d.Result)-1].TeX; mass != "P(Y=2)=e^{-2}" {
		t.Errorf("got %s", mass)
	}
}

func TestCodeInEachLanguage(t *testing.T) {
	code := derivation(t, "lambda = slider(1, 3, 2); X ~ Uniform(0, lambda); Y = X^2; derive(Y)").Code
	for got, want := range map[string]string{
		code.Cell:  "f_Y(y) = if(0 < y < lambda^2, 1/(2*lambda*sqrt(y)), 0)",
		code.R:     "f_Y <- function(y, lambda = 2) ifelse((0 < y) & (y < lambda^2), 1/(2*lambda*sqrt(y)), 0)",
		code.NumPy: "return np.where((0 < y) & (y < lambda_**2), 1/(2*lambda_*np.sqrt(y)), 0)",
		code.LaTeX: `\frac{1}{2\,\lambda \,\sqrt{y}} & 0<y<\lambda ^{2} \\ 0 & \text{otherwise} \end{cases}`,
	} {
		if !strings.HasSuffix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAResultIsNamedAndWrittenAsABookWould(t *testing.T) {
	if got := words(derivation(t, "X ~ Exponential(1); derive(X | X > 2)")); !strings.Contains(got, "$Y$ stands for X | X > 2") {
		t.Errorf("the letter is not explained: %s", got)
	}
	for cell, want := range map[string]string{
		"e ~ Exponential(1); derive(e)":                            `e^{-z}`,
		"X ~ Normal(70, 12); derive(X + 7.2)":                      `77.2`,
		"derive(Gamma(20, 2.3))":                                   `2.3^{20}`,
		"derive(ChiSquared(30))":                                   `14!`,
		"derive(Exponential(mean = 4.14e-21))":                     `4.14`,
		"derive(Normal(123456789.12, 1))":                          `123456789.12`,
		"X ~ Exponential(1); Y = 2X; derive(Y^2)":                  `f_{Z}(z)`,
		"X ~ Gamma(1, 1); W ~ Gamma(2, 1); derive(E[X | X + W])":   `27`,
		"X ~ Gamma(1, 1); W ~ Gamma(2, 1); derive(Var(X | X + W))": `\sqrt{2`,
	} {
		if got := derivation(t, cell).Result[0].TeX; !strings.Contains(got, want) || len(got) > 150 {
			t.Errorf("%s: got %s, and not a short formula with %s", cell, got, want)
		}
	}
}

func TestADerivationDoesNotDependOnTheUnits(t *testing.T) {
	for _, unit := range []string{"0.01", "2.197e-6", "1e-12", "3e9"} {
		for problem, family := range map[string]string{
			"T ~ Exponential(mean = @); derive(exp(-T/@))":        "Uniform(0, 1)",
			"T ~ Weibull(2, @); derive(1 - exp(-(T/@)^2))":        "Uniform(0, 1)",
			"X ~ Normal(5*@, @); derive(exp(X/@))":                "LogNormal(5, 1)",
			"X ~ Logistic(0, @); derive(1/(1 + exp(-X/@)))":       "Uniform(0, 1)",
			"X ~ Normal(0, @); derive((X^2 + copy(X)^2)/(2*@^2))": "Exponential(1)",
		} {
			cell := strings.ReplaceAll(problem, "@", unit)
			if got := derivation(t, cell).Family; got != family {
				t.Errorf("%s: got %q, want %s", cell, got, family)
			}
		}
	}
}

func TestAFamilysParametersAreAlsoRoundedWhereTheirSizeIsHardToSee(t *testing.T) {
	if got := words(derivation(t, "H ~ Normal(171.3, 7.25); derive(H/2.54)")); !strings.Contains(got, "67.4409") || !strings.Contains(got, "2.85433") {
		t.Errorf("got %s", got)
	}
	if got := words(derivation(t, "derive(Normal(1, 2) + Normal(1/2, 3))")); strings.Contains(got, "3.60555") {
		t.Errorf("√13 needs no rounding: %s", got)
	}
}
