package plane

import (
	"math"
	"slices"
	"testing"

	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

func near(got, want float64) bool { return math.Abs(got-want) <= 10*Accuracy*math.Abs(want) }

func hasNear(values []float64, want float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return near(v, want) })
}

func TestSlicesIntegrateOutTheSecondVariable(t *testing.T) {
	region := square(formula.Mul(x, y))
	log, _ := region.Marginal()
	marginal := formula.Compile(formula.Exp(log), x)
	triangle := region.slice(formula.If(formula.Less(y, x), num(0), logZero))
	for _, at := range []float64{1e-9, 0.4, 0.99} {
		if got, want := marginal.At(at), math.Expm1(at)/at; !near(got, want) {
			t.Errorf("the marginal at %v is %v, not %v", at, got, want)
		}
		if got, err := triangle(at); err != nil || !near(got.Float(), math.Expm1(at*at)/at) {
			t.Errorf("the slice of y < x at %v is %v (%v)", at, got, err)
		}
	}
}

func TestIndependentSlicesAddUpProbabilities(t *testing.T) {
	region := square(num(0))
	region.Axes[1].Probability = func(lo, hi, _ float64) (wide.Float, error) { return wide.Of(hi*hi - lo*lo), nil }
	outside := region.sliceByProbability(formula.Less(x, formula.Abs(formula.Sub(y, num(0.5)))), 0)
	if got, err := outside(0.1); err != nil || !near(got.Float(), 1-0.6*0.6+0.4*0.4) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestASurveyFindsANarrowPeak(t *testing.T) {
	const width = 1e-5
	centre := point{0.71, 0.23}
	distance := formula.Add(formula.Square(formula.Sub(x, num(centre[0]))), formula.Square(formula.Sub(y, num(centre[1]))))
	f := formula.Add(num(1), formula.Div(formula.Exp(formula.Div(distance, num(-width*width))), num(width*width)))
	region := square(num(0))
	region.Axes[0].Edges = []float64{0, 0.5, 1}
	for k, edges := range region.Survey(f, num(0)) {
		if !slices.ContainsFunc(edges, func(at float64) bool { return math.Abs(at-centre[k]) < 5*width }) {
			t.Errorf("no edge is near %v: %v", centre[k], edges)
		}
	}
	if got, err := region.Integral(f); err != nil || !near(got.Positive.Float(), 1+math.Pi) {
		t.Errorf("the integral is %+v (%v)", got, err)
	}
}
