// Package simulate draws from a model. It draws the underlying variables and pushes them through the
// formulas, so that the draws of a transformed variable owe nothing to its computed law.
package simulate

import (
	"fmt"
	"slices"

	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/model"
	"pushforward/lab/sample"
)

// A sampler is a generator with its cost: the number of plain draws that go into one of its own.
type sampler struct {
	sample.Generator
	cost float64
}

// Expr is short for a formula.
type Expr = formula.Expr

// Sample returns n paired draws of each variable.
func Sample(n int, seed uint64, variables ...*Expr) ([]*Expr, error) {
	if free := model.Parameters(variables...); len(free) > 0 && !formula.IsClosed(formula.Fold(free, formula.Add)) {
		return nil, fmt.Errorf("this distribution depends on %s, which has no value here, so it cannot be drawn from", free[0].Name())
	}
	s, leaves, variables, err := drawFormulas(false, variables...)
	if err != nil {
		return nil, err
	}
	if s.Costly = s.cost > 2; s.Costly && float64(max(n, sample.BlockSize))*s.cost > sample.MaxTries {
		return nil, fmt.Errorf("too many tries: each of these draws takes about %.2g others, and the limit is %.0g in all", s.cost, sample.MaxTries)
	}
	return drawnThrough(variables, leaves, sample.New(formula.MeterOf(variables...), s.Generator, n, seed)), nil
}

// Stream is Sample for a reader that stops when it has had enough, and so needs no limit on its cost.
// Streams of one seed and the same statistics share their experiments.
func Stream(n int, seed uint64, variables ...*Expr) (*sample.Reader, error) {
	s, leaves, formulas, err := drawFormulas(true, variables...)
	if err != nil {
		return nil, err
	}
	return sample.Read(drawnThrough(formulas, leaves, sample.New(formula.MeterOf(variables...), s.Generator, n, seed))...)
}

// Inversion returns the transformation method for X.
func Inversion(X *Expr) (sample.Generator, error) {
	table, err := exact.Inverse(X)
	if err != nil {
		return sample.Generator{}, err
	}
	return table.Inversion(), nil
}

// drawnThrough puts draws in place of the leaves. A formula that has none becomes a sample too.
func drawnThrough(formulas, leaves, draws []*Expr) []*Expr {
	samples, zero := make([]*Expr, len(formulas)), formula.Const(0)
	for i, e := range formulas {
		samples[i] = e.SubstituteAll(leaves, draws)
		if !sample.IsSample(samples[i]) {
			samples[i] = formula.Add(e, formula.Mul(zero, formula.Less(zero, draws[0])))
		}
	}
	return samples
}

// drawSources draws the underlying variables of some formulas, and names the columns. There is one at least.
func drawSources(formulas ...*Expr) (all sampler, leaves []*Expr, err error) {
	if all, leaves, err = withSources(all, nil, formulas...); err == nil && len(leaves) == 0 {
		return sampler{sample.Uniform(0, 1), 1}, []*Expr{formula.NewVar(formula.MeterOf(formulas...), "unused")}, nil
	}
	return all, leaves, err
}

// withSources adds those underlying variables that the draws of some leaves lack. A child comes after its parents.
func withSources(all sampler, leaves []*Expr, formulas ...*Expr) (_ sampler, _ []*Expr, err error) {
	var parts []sample.Generator
	if len(leaves) > 0 {
		parts = append(parts, all.Generator)
	}
	wanted := model.WithPartners(formulas...)
	for _, leaf := range wanted {
		if slices.Contains(leaves, leaf) || model.Is[*model.Child](leaf) {
			continue
		}
		part, err := samplerOf(leaf)
		if err != nil {
			return all, nil, err
		}
		parts, all.cost = append(parts, part.Generator), max(all.cost, part.cost)
		if f := model.SourceOf(leaf).Factor; f != nil {
			leaves = append(leaves, f.Members...)
		} else {
			leaves = append(leaves, leaf)
		}
	}
	all.Generator = sample.Together(parts...)
	for _, leaf := range wanted {
		if err == nil && !slices.Contains(leaves, leaf) {
			all, leaves, err = withChild(all, leaves, leaf)
		}
	}
	return all, leaves, err
}

// samplerOf chooses the fastest right method for a source, and for those that share its factor.
func samplerOf(leaf *Expr) (sampler, error) {
	if f := model.SourceOf(leaf).Factor; isWeight(f) {
		return drawWeighted(f)
	}
	if len(model.Parameters(leaf)) == 0 {
		if m := model.As[*model.Member](leaf); m != nil && m.HasGenerator() && !m.HasLists() {
			return drawMember(m)
		}
		if _, err := exact.Check(leaf); err != nil {
			return sampler{}, err
		}
		switch node := model.SourceOf(leaf).Node.(type) {
		case *model.Coordinate:
			return drawPair(model.SourceOf(leaf).Factor)
		case *model.Condition, *model.Item:
			return drawGiven(leaf)
		case *model.Unknown:
			return drawPosterior(leaf)
		case *model.Replica:
			return drawSum(node.Of, 1)
		case *model.Mixture:
			return drawSum(node.Formula(), 1)
		case *model.IID:
			return sampler{}, errSampleHere
		case *model.Sum:
			if node.Copies > model.MaxCopies { // only the sum of a random sample is so long
				if g, err := Inversion(leaf); err == nil {
					return sampler{g, 1}, nil
				}
			}
			return drawSum(node.Of, node.Copies)
		}
	}
	g, err := Inversion(leaf)
	if err != nil && len(model.Parameters(leaf)) == 0 {
		// If this fails too, the first reason is the one that a reader can act on.
		if boxed, err := drawUnderBoxes(leaf); err == nil {
			return boxed, nil
		}
	}
	return sampler{g, 1}, err
}

func drawMember(m *model.Member) (sampler, error) {
	g, err := m.Generator()
	if err != nil || m.IsDiscrete() {
		return sampler{g, 1}, err
	}
	return sampler{g, 1}, sample.CheckSpread(formula.MeterOf(m.Params...), g)
}

func drawSum(X *Expr, copies int) (sampler, error) {
	term, leaves, formulas, err := drawFormulas(false, X)
	if err == nil {
		term.Generator, err = through(term.Generator, leaves, formulas...)
	}
	if copies > 1 {
		term = sampler{sample.Sum(term.Generator, copies), term.cost * float64(copies)}
	}
	return term, err
}

// through pushes the draws of some leaves through formulas, once a first block has shown that floats can follow them.
func through(g sample.Generator, leaves []*Expr, formulas ...*Expr) (sample.Generator, error) {
	pilot := sample.New(leaves[0].Meter(), g, 1, 0)
	first, functions := []*Expr{pilot[0]}, make([]sample.Function, len(formulas))
	for i, e := range formulas {
		first, functions[i] = append(first, e.SubstituteAll(leaves, pilot)), stable.CompileForDraws(e, leaves...)
	}
	_, err := sample.First(1, nil, first...)
	return sample.Map(g, functions...), err
}
