package dist

import (
	"errors"
	"math"

	"pushforward/lab/calculus"
	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/formula/reduce"
	"pushforward/lab/model"
	"pushforward/lab/wide"
)

// LogLikelihood returns the log likelihood of independent data under X, as a formula of X's parameters.
func LogLikelihood(X, data *Expr) (*Expr, error) {
	if model.IsItemwise(data) {
		return likelihoodOfSample(X, data)
	}
	if model.IsRandom(data) {
		return nil, errors.New("the data of a likelihood must be numbers, not a random variable")
	}
	if n, _, err := formula.Length(data); err != nil || n == 0 {
		return formula.Const(0), err
	}
	if _, _, err := formula.Length(formula.Add(X, data)); err != nil {
		return nil, err
	}
	if m := model.As[*model.Mixture](X); m != nil {
		if each, _ := m.Likelihood(data); each != nil {
			sum, err := reduce.Sum(formula.Broadcast(formula.LogOfPositive(each), data))
			if err != nil {
				return nil, err
			}
			return m.WhereValid(sum), nil
		}
	}
	if ll, err := likelihoodWithNoise(X, data); ll != nil || err != nil {
		return ll, err
	}
	switch back, invertible := pullBack(X, data); {
	case invertible:
		return back.logLikelihood()
	case formula.IsList(X):
		return pairedLikelihood(X, data)
	}
	return ask("loglik", func(in []*Expr) (*Expr, error) {
		values, err := formula.Values(in[1])
		if err != nil {
			return nil, err
		}
		return exactly(in[0], func() (exact.Result, error) { return exact.LogLikelihood(in[0], values) })
	}, X, data)
}

// A pullback is data as values of the source that they come from. Their likelihood is then the source's,
// less the logarithm of the map's slope at each: a formula, for which a search has bounds.
type pullback struct {
	source, data *Expr
	// logSlopes is a list, or one value for all the data. It is nil where a datum is no value of the map.
	logSlopes *Expr
}

// pullBack is ok where X is a one-to-one map of a single source whose density is a formula.
func pullBack(X, data *Expr) (back pullback, ok bool) {
	leaves := model.Sources(X)
	if len(leaves) != 1 || !model.Is[model.Distribution](leaves[0]) {
		return back, false
	}
	source, member := leaves[0], model.As[*model.Member](leaves[0])
	switch {
	case member == nil && (len(model.Parameters(X)) == 0 || len(data.Vars()) > 0), member != nil && member.IsDiscrete() && X != source:
		return back, false
	case formula.IsAffine(X, source) && (X == source || len(X.Vars()) > 1 || formula.IsList(X)):
		slope := formula.Derivative(X, source)
		values := formula.Div(formula.Sub(data, X.Substitute(source, formula.Const(0))), slope)
		if X == source {
			return pullback{source, data, formula.Const(0)}, true
		}
		return pullback{source, values, formula.Log(formula.Abs(slope))}, true
	case len(X.Vars()) > 1 || len(data.Vars()) > 0 || formula.IsList(X):
		return back, false
	}
	return throughPreimages(X, source, data)
}

// throughPreimages is pullBack for a map that has no parameters.
func throughPreimages(X, source, data *Expr) (back pullback, ok bool) {
	ends, errEnds := formula.Floats(model.As[model.Distribution](source).Support())
	values, errData := formula.Values(data)
	if errEnds != nil || errData != nil {
		return back, false
	}
	branches, err := calculus.Branches(X, source, ends[0], ends[1])
	if err != nil || len(branches) != 1 || branches[0].Direction == 0 {
		return back, false
	}
	preimages, logs := make([]float64, len(values)), make([]float64, len(values))
	for i, y := range values {
		x, reached := branches[0].Invert(y)
		if !reached {
			return pullback{source: source}, true
		}
		preimages[i], logs[i] = x, branches[0].F.Slope().Wide(x).Abs().Log()
		if !wide.Finite(logs[i]) {
			return back, false
		}
	}
	return pullback{source, formula.Column(preimages, formula.Rows(data)), formula.List(logs)}, true
}

func (b pullback) logLikelihood() (*Expr, error) {
	ll, err := formula.Const(math.Inf(-1)), error(nil)
	if b.logSlopes != nil {
		ll, err = b.sum()
	}
	if err != nil {
		return nil, err
	}
	if member := model.As[*model.Member](b.source); member != nil {
		return member.WhereValid(ll), nil
	}
	logTotal, err := b.logTotal()
	if err != nil || b.logSlopes == nil {
		return ll, err
	}
	n, _, _ := formula.Length(b.data)
	return formula.Sub(ll, formula.Mul(formula.Const(float64(n)), logTotal)), nil
}

// logTotal is that of a typed density. It is found anew for each value of the parameters.
func (b pullback) logTotal() (*Expr, error) {
	return ask("loglik", func(in []*Expr) (*Expr, error) {
		total, err := exact.Total(in[0])
		return formula.Const(total.Log()), err
	}, b.source)
}

func (b pullback) sum() (*Expr, error) {
	node, impossible := model.As[model.Distribution](b.source), formula.Const(math.Inf(-1))
	logs := formula.Broadcast(node.LogDensity(b.data), b.data)
	if _, _, err := formula.Length(formula.Fold(append([]*Expr{b.data}, node.Parents()...), formula.Add)); err != nil {
		return nil, err
	}
	lo, hi := node.Support()
	inside := model.Within(b.data, lo, hi)
	if len(b.data.Vars()) == 0 {
		if _, err := formula.Values(b.data); err != nil {
			return nil, err
		}
		if member, is := node.(*model.Member); is && member.IsDiscrete() {
			inside = formula.And(formula.Equal(b.data, formula.Floor(b.data)), inside)
		}
	}
	possible, err := reduce.All(inside)
	if err != nil {
		return nil, err
	}
	if holds, known := possible.Constant(); known && holds == 0 {
		return impossible, nil
	}
	sum, err := reduce.Sum(logs)
	if err != nil {
		return nil, err
	}
	sum = formula.If(possible, sum, impossible)
	if slope, known := b.logSlopes.Constant(); known && slope == 0 {
		return sum, nil
	}
	jacobian, err := reduce.Sum(formula.Broadcast(b.logSlopes, b.data))
	if err != nil {
		return nil, err
	}
	return formula.Sub(sum, jacobian), nil
}

// pairedLikelihood is for a formula with a list in it: each datum has its own variable.
func pairedLikelihood(X, data *Expr) (*Expr, error) {
	variables, _ := formula.Items(X)
	items, err := formula.Items(data)
	for i := 0; i < len(items) && err == nil; i++ {
		items[i], err = LogLikelihood(variables[i], formula.ListOf(items[i]))
	}
	if err != nil {
		return nil, err
	}
	return formula.Fold(items, formula.Add), nil
}
