package dist_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

func TestJointDensityOfTwoFormulas(t *testing.T) {
	const definitions = "X ~ Normal(0, 1)\nY ~ Normal(0, 1)\nP, Q ~ Joint((x, y) -> x + y, 0, 1, 0, 1)"
	bell, unknown := distuv.UnitNormal.Prob, math.NaN()
	for pair, want := range map[string]float64{
		"[X, X + 0.3Y]": bell(0.8) * bell(-1) / 0.3,
		"[2X, Y]":       bell(0.4) / 2 * bell(0.5),
		"[Q, P]":        1.3,
		"[P + Q, P]":    0.8,
		"[X, 2X]":       unknown,
		"[X, X*Y]":      unknown,
	} {
		list, err := typed(definitions, pair)
		if err != nil {
			t.Fatal(err)
		}
		items, _ := formula.Items(list)
		got, err := floatOf(dist.JointPDF(items[0], items[1], formula.Const(0.8), formula.Const(0.5)))
		if math.IsNaN(want) != (err != nil) || math.Abs(got/want-1) > 1e-8 {
			t.Errorf("%s: got %v (%v), not %v", pair, got, err, want)
		}
	}
}

func TestThePiecesOfAMinimumEndWithItsSupport(t *testing.T) {
	least, err := typed("X ~ Uniform(0, 1)\nY ~ Uniform(0, 2)", "min(X, Y)")
	if err != nil {
		t.Fatal(err)
	}
	law, err := dist.LawOf(least)
	if err != nil {
		t.Fatal(err)
	}
	if pieces := law.Pieces(); math.Abs(pieces[0].Lo) > 1e-12 || math.Abs(pieces[len(pieces)-1].Hi-1) > 1e-12 {
		t.Errorf("the pieces are %v, and should go from 0 to 1", pieces)
	}
}
