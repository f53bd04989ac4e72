package simulate

import (
	"errors"
	"math"
	"slices"

	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/model"
	"pushforward/lab/sample"
)

// Below these probabilities, a table is quicker than the draws that it saves: for any number of sources, and for one.
const rare, uncommon = 0.002, 0.2

var errTooRare = errors.New("the condition is met too rarely for these variables to be drawn together")

// drawGiven draws a conditioned source, with any that are kept together with it. It throws away the draws that fail the
// condition. If those are too many, it inverts the distribution of the result, which takes longer to find for several variables.
func drawGiven(leaf *Expr) (sampler, error) {
	node, results := model.ConditionOf(leaf), model.WithPartners(leaf)
	s, share, err := sampler{}, 0.0, error(nil)
	if !exact.IsLimit(leaf) {
		s, share, err = drawWhere(node.Of, node.Holds)
	}
	if exact.IsLimit(leaf) || len(results) > 1 && share < rare {
		if left, kept, failure := drawLeft(results); kept >= share {
			s, share, err = left, kept, failure
		}
	}
	isSingle := len(model.WithPartners(node.Of, node.Holds)) == 1
	if len(results) == 1 && (err != nil || share < rare || share < uncommon && isSingle) {
		if g, err := Inversion(leaf); err == nil || share == 0 {
			return sampler{g, 1}, err
		}
	}
	if err == nil && share == 0 {
		err = errTooRare
	}
	return s, err
}

// drawWhere draws a formula, or the items of a list, where a condition holds. It returns about the share that it keeps.
func drawWhere(X, condition *Expr) (s sampler, share float64, err error) {
	items, err := formula.Items(X)
	if err != nil {
		return s, 0, err
	}
	s, leaves, items, err := drawFormulas(false, append([]*Expr{condition}, items...)...)
	if err != nil {
		return s, 0, err
	}
	if share = 1; !condition.Is(1) {
		condition = items[0]
		share, err = pilotShare(s, leaves, condition)
		s = sampler{sample.Where(s.Generator, stable.CompileForDraws(condition, leaves...)), s.cost / share}
	}
	if err != nil || share == 0 {
		return s, 0, err
	}
	s.Generator, err = through(s.Generator, leaves, items[1:]...)
	return s, share, err
}

// pilotShare is roughly the probability of a condition.
func pilotShare(s sampler, leaves []*Expr, condition *Expr) (float64, error) {
	n := max(sample.BlockSize, int(20000*float64(len(leaves)*len(leaves))/s.cost))
	holds := sample.Map(s.Generator, stable.CompileForDraws(condition, leaves...))
	share := func(n int) (float64, error) {
		summary, err := sample.Summarize(sample.New(leaves[0].Meter(), holds, n, 0)[0], nil)
		return summary.Mean(), err
	}
	// A few draws will do for a share that is clearly neither rare nor about as much as uncommon.
	const few, clearly = 2048, 2
	if n > clearly*few {
		if rough, err := share(few); err != nil || rough > clearly*uncommon || rough > uncommon/10 && rough < uncommon/clearly {
			return rough, err
		}
	}
	return share(min(n, 1e6))
}

// drawLeft draws some conditioned sources by those that their condition leaves.
func drawLeft(results []*Expr) (s sampler, share float64, err error) {
	list, err := exact.InPrimitives(formula.ListOf(results...))
	if err == nil {
		s, _, err = drawWhere(list, formula.Const(1))
	}
	if err != nil {
		return s, 0, err
	}
	return s, 1 / s.cost, nil
}

// isWeight reports whether a factor is one that a condition has put on primitive sources.
func isWeight(f *model.Factor) bool { return f != nil && f.Joint == nil && !f.Log.Is(0) }

// drawWeighted draws the members of such a factor independently, and keeps each draw in proportion to its weight.
func drawWeighted(f *model.Factor) (sampler, error) {
	highest := exact.HighestWeight(f)
	if math.IsInf(highest, 0) || slices.ContainsFunc(f.Members, model.Is[*model.Coordinate]) {
		return sampler{}, errors.New("these variables cannot be drawn together, as the weight that the condition gives them has no bound")
	}
	free, meter := make([]*Expr, len(f.Members)), f.Log.Meter()
	for i, member := range f.Members {
		free[i] = model.Detached(member)
	}
	chance, err := model.Density(formula.Const(1), formula.NewVar(meter, "u"), formula.Const(0), formula.Const(1))
	if err != nil {
		return sampler{}, err
	}
	s, share, err := drawWhere(formula.ListOf(free...), formula.Less(chance, formula.Exp(formula.Sub(f.Log.SubstituteAll(f.Members, free), formula.Const(highest)))))
	if err == nil && share == 0 {
		err = errTooRare
	}
	return s, err
}
