package notebook

import "testing"

func TestEstimatesShareExperimentsOnlyWhereTheyCannotMeet(t *testing.T) {
	const setUp = "xs = iid(Uniform(0, 1), 3)\nS = max(xs)/sum(xs)\n"
	outputs := runCell(setUp+"prob(S > 0.5)\nprob(S <= 0.5)\nprob(S > 0.5) + prob(S <= 0.5)\np = prob(S > 0.5)\nq = prob(S <= 0.5)\np + q", nil)
	value := func(line int) float64 { return outputs[line-1].Numbers[0].Value }
	isOne := func(x float64) bool { return 1-1e-12 < x && x < 1+1e-12 }
	if !isOne(value(3) + value(4)) {
		t.Errorf("two shown estimates, %v and %v, are of different experiments", value(3), value(4))
	}
	if isOne(value(5)) || isOne(value(8)) {
		t.Errorf("estimates in one formula are not independent: they add up to %v and %v", value(5), value(8))
	}
	if levels := runCell(setUp+"quantile(S, [0.4, 0.4])", nil)[2].Numbers; levels[0] != levels[1] {
		t.Errorf("the quantiles of a shown list, %v, are of different experiments", levels)
	}
	if alone := runCell(setUp+"prob(S <= 0.5)", nil)[2].Numbers[0]; alone != outputs[3].Numbers[0] {
		t.Errorf("an estimate is %v alone, and %v after another", alone, outputs[3].Numbers[0])
	}
}
