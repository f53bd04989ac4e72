package derive_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"pushforward/lab/notebook"
)

var (
	problemCount = flag.Int("problems", 40, "how many problems to generate")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first of them")
)

// A random variable has its spelling, and a way to draw it that the engine has no part in.
type random struct {
	text string
	draw func() float64
}

type generator struct {
	*rand.Rand
	// cell has the definitions so far.
	cell string
}

// number is one of some values, now and then as a slider.
func (g *generator) number(values ...float64) (string, float64) {
	v := values[g.IntN(len(values))]
	if g.IntN(6) > 0 {
		return fmt.Sprint("(", v, ")"), v
	}
	name := fmt.Sprint("a", strings.Count(g.cell, "slider"))
	g.cell += fmt.Sprintf("%s = slider(%g, %g, %g)\n", name, min(v/2, 2*v, v-0.25), max(v/2, 2*v, v+0.25), v)
	return name, v
}

func (g *generator) source(name string) random {
	a, p := g.number(0.5, 1, 1, 2, 3)
	b, q := g.number(1, 2, 2, 3, 4)
	m, mu := g.number(-1, 0, 0, 0, 1, 2)
	uniform := func() float64 { return g.Float64() }
	all := []random{
		{"Uniform(0, 1)", uniform},
		{"Uniform(" + m + ", " + m + " + " + b + ")", func() float64 { return mu + q*uniform() }},
		{"Normal(0, 1)", g.NormFloat64},
		{"Normal(" + m + ", " + a + ")", distuv.Normal{Mu: mu, Sigma: p, Src: g}.Rand},
		{"Exponential(" + a + ")", distuv.Exponential{Rate: p, Src: g}.Rand},
		{"Gamma(" + b + ", " + a + ")", distuv.Gamma{Alpha: q, Beta: p, Src: g}.Rand},
		{"Beta(" + a + ", " + b + ")", distuv.Beta{Alpha: p, Beta: q, Src: g}.Rand},
		{"Density(x -> x, 0, " + b + ")", func() float64 { return q * math.Sqrt(uniform()) }},
		{"Laplace(" + m + ", " + a + ")", distuv.Laplace{Mu: mu, Scale: p, Src: g}.Rand},
		{"Cauchy(0, " + a + ")", distuv.StudentsT{Sigma: p, Nu: 1, Src: g}.Rand},
		{"Pareto(" + a + ", " + b + ")", distuv.Pareto{Xm: p, Alpha: q, Src: g}.Rand},
		{"Weibull(" + b + ", " + a + ")", distuv.Weibull{K: q, Lambda: p, Src: g}.Rand},
		{"LogNormal(" + m + ", 1)", distuv.LogNormal{Mu: mu, Sigma: 1, Src: g}.Rand},
	}
	// Problems of two variables mostly take the plainer families.
	X := all[g.IntN(len(all))]
	if name != "X" || g.IntN(2) == 0 {
		X = all[g.IntN(8)]
	}
	g.cell += name + " ~ " + X.text + "\n"
	return random{name, X.draw}
}

func (g *generator) mapped(X random) random {
	c, k := g.number(1, 2, 3)
	all := []struct {
		format string
		f      func(x float64) float64
	}{
		{"%s^2", func(x float64) float64 { return x * x }},
		{"%s^3", func(x float64) float64 { return x * x * x }},
		{"(" + c + "*%s + 1)", func(x float64) float64 { return k*x + 1 }},
		{"(" + c + " - %s)", func(x float64) float64 { return k - x }},
		{"(1/%s)", func(x float64) float64 { return 1 / x }},
		{"(%s - " + c + ")^2", func(x float64) float64 { return (x - k) * (x - k) }},
		{"abs(%s - 1)", func(x float64) float64 { return math.Abs(x - 1) }},
		{"(%[1]s/(1 + %[1]s))", func(x float64) float64 { return x / (1 + x) }},
		{"(%[1]s*(" + c + " - %[1]s))", func(x float64) float64 { return x * (k - x) }},
		{"(1/(1 + %s^2))", func(x float64) float64 { return 1 / (1 + x*x) }},
		{"exp(-%s)", func(x float64) float64 { return math.Exp(-x) }},
		{"exp(%s/" + c + ")", func(x float64) float64 { return math.Exp(x / k) }},
		{"sqrt(%s)", math.Sqrt}, {"ln(%s)", math.Log}, {"abs(%s)", math.Abs}, {"atan(%s)", math.Atan}, {"cos(%s)", math.Cos},
	}
	m := all[g.IntN(len(all))]
	return random{"(" + fmt.Sprintf(m.format, X.text) + ")", func() float64 { return m.f(X.draw()) }}
}

func (g *generator) combined(X, W random) random {
	all := []struct {
		format string
		f      func(x, w float64) float64
	}{
		{"%s + %s", func(x, w float64) float64 { return x + w }},
		{"%s - %s", func(x, w float64) float64 { return x - w }},
		{"2*%s + %s", func(x, w float64) float64 { return 2*x + w }},
		{"%s*%s", func(x, w float64) float64 { return x * w }},
		{"%s/%s", func(x, w float64) float64 { return x / w }},
		{"abs(%s - %s)", func(x, w float64) float64 { return math.Abs(x - w) }},
		{"%[1]s/(%[1]s + %[2]s)", func(x, w float64) float64 { return x / (x + w) }},
		{"min(%s, %s)", math.Min}, {"max(%s, %s)", math.Max},
	}
	m := all[g.IntN(len(all))]
	return random{fmt.Sprintf(m.format, X.text, W.text), func() float64 { return m.f(X.draw(), W.draw()) }}
}

// problem returns a cell that defines Y, with sorted draws of it. It passes over those whose draws floats cannot tell apart.
func problem(seed uint64) (cell string, draws []float64, isPair bool) {
	for g := (&generator{Rand: rand.New(rand.NewPCG(seed, 1))}); ; g.cell = "" {
		Y := g.source("X")
		if isPair = seed%3 == 0; isPair {
			Y = g.combined(Y, g.source("W"))
		} else if Y = g.mapped(Y); g.IntN(3) == 0 {
			Y = g.mapped(Y)
		}
		draws = make([]float64, 4000)
		for i := range draws {
			draws[i] = Y.draw()
		}
		slices.Sort(draws)
		if n := len(draws); !math.IsNaN(draws[0]) && !math.IsInf(draws[0]-draws[n-1], 0) && len(slices.Compact(slices.Clone(draws))) == n {
			return g.cell + "Y = " + Y.text + "\n", draws, isPair
		}
	}
}

func run(cell string) []notebook.Output {
	s := notebook.NewSession()
	s.Load([]notebook.Cell{{ID: "cell", Source: cell}}, nil)
	for s.Refine("cell") {
	}
	return s.Run("cell")
}

func last(cell string) notebook.Output {
	outputs := run(cell)
	return outputs[len(outputs)-1]
}

func list(values []float64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = strconv.FormatFloat(v, 'g', -1, 64)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func TestGeneratedProblemsGetNoWrongFormula(t *testing.T) {
	var tried, closed, partial [2]atomic.Int64
	t.Run("seed", func(t *testing.T) {
		for seed := *firstSeed; seed < *firstSeed+uint64(*problemCount); seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				cell, draws, isPair := problem(seed)
				kind, out := map[bool]int{true: 1}[isPair], last(cell+"derive(Y)")
				tried[kind].Add(1)
				switch {
				case out.Error != nil && strings.Contains(out.Error.Message, "internal error"):
					t.Errorf("%s%v", cell, out.Error)
				case out.Error != nil:
					t.Logf("%s%v", cell, out.Error)
				case out.Derivation.Code == nil:
					partial[kind].Add(1)
				default:
					closed[kind].Add(1)
					checkPrinted(t, cell, out.Derivation.Code.Formula, draws)
				}
			})
		}
	})
	for kind := range tried {
		t.Logf("%d variables: %d problems, %d with a closed form, %d more with steps", kind+1, tried[kind].Load(), closed[kind].Load(), partial[kind].Load())
	}
	if 10*closed[0].Load() < 8*tried[0].Load() {
		t.Error("too few maps of one variable had a closed form")
	}
}

// checkPrinted reads a formula back, and holds it against the engine at new places, and against the draws.
func checkPrinted(t *testing.T, cell, formula string, draws []float64) {
	cell += "f = " + formula + "\n"
	n := len(draws)
	values := last(cell + "f(" + list(draws) + ") + 0*" + list(draws))
	if len(values.Numbers) != n {
		t.Fatalf("%sits values: %v", cell, values.Error)
	}
	for _, i := range []int{n / 50, n / 4, 3 * n / 5, n - n/30} {
		// A single value says what it loses where terms cancel, which a long list does not.
		both := last(cell + fmt.Sprintf("[f(%v), pdf(Y, %[1]v)]", draws[i]))
		if both.Error != nil || !(math.Abs(both.Numbers[0].Value-both.Numbers[1].Value) < 1e-6*both.Numbers[1].Value+both.Numbers[0].StdErr) {
			t.Errorf("%sat %v it and the engine have %s, %v", cell, draws[i], both.Text, both.Error)
		}
	}
	// The density times the gap to the next draw, times n, is a standard exponential. Its median is ln 2, even where a few gaps span a hole or a pole.
	for quarter := range 4 {
		var below []float64
		for i := quarter * n / 4; i < (quarter+1)*n/4-1; i++ {
			scaled := values.Numbers[i].Value * (draws[i+1] - draws[i]) * float64(n)
			below = append(below, map[bool]float64{true: 1}[scaled < math.Ln2])
		}
		if share := stat.Mean(below, nil); math.Abs(share-0.5) > 5*0.5/math.Sqrt(float64(len(below))) {
			t.Errorf("%sdisagrees with the spacing of the draws in quarter %d: %v", cell, quarter+1, share)
		}
	}
}
