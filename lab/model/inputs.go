package model

import (
	"slices"

	"pushforward/lab/formula"
)

// Measurement returns a new normal variable about a value. A random value gets a further, independent error.
func Measurement(value, uncertainty *Expr) (*Expr, error) {
	if IsRandom(value) {
		further, err := Measurement(zero.On(value.Meter()), uncertainty)
		if err != nil {
			return nil, err
		}
		return add(value, further), nil
	}
	X, err := familyNamed("Normal").New(value, uncertainty)
	if err == nil && Is[*Member](X) {
		As[*Member](X).IsMeasurement = true
	}
	return X, err
}

// IsMeasured reports whether a measurement goes into X.
func IsMeasured(X *Expr) bool {
	return slices.ContainsFunc(WithPartners(X), func(leaf *Expr) bool { return Is[*Member](leaf) && As[*Member](leaf).IsMeasurement })
}

// An Input is a variable that a result is a formula of, under the reader's name for it.
type Input struct {
	Name string
	Expr *Expr
}

// NameInputs records the variables of one definition. They are inputs if they are just its new sources, shifted, scaled or
// mixed, as the two of a BivariateNormal are. Anything else is a result, whose inputs lie within it.
func NameInputs(defined []Input) {
	var sources []*Expr
	for _, d := range defined {
		sources = formula.Union(sources, Sources(d.Expr))
	}
	isResult := func(d Input) bool {
		return slices.ContainsFunc(formula.Terms(d.Expr), func(t formula.Term) bool {
			if t.Formula == nil {
				return false
			}
			own := Sources(t.Formula)
			return len(own) > 1 || len(own) == 1 && !formula.IsAffine(t.Formula, own[0])
		})
	}
	if len(sources) > len(defined) || slices.ContainsFunc(sources, func(leaf *Expr) bool { return SourceOf(leaf).origin != nil }) || slices.ContainsFunc(defined, isResult) {
		defined = []Input{}
	}
	for _, leaf := range sources {
		if s := SourceOf(leaf); s.origin == nil {
			s.origin = defined
		}
	}
}

// InTermsOfInputs writes Y as a formula of free variables, one for each of its inputs. A source with no name is an input itself.
func InTermsOfInputs(Y *Expr) (body *Expr, variables []*Expr, inputs []Input) {
	var candidates []Input
	for _, leaf := range Sources(Y) {
		candidates = append(append(candidates, SourceOf(leaf).origin...), Input{leaf.Name(), leaf})
	}
	first, all := map[uint64]*Expr{}, make([]*Expr, len(candidates))
	for i, c := range candidates {
		if first[c.Expr.Key()] == nil {
			all[i] = formula.NewVar(Y.Meter(), c.Name)
			first[c.Expr.Key()] = all[i]
		}
	}
	body = Y.Replace(func(part *Expr) *Expr { return first[part.Key()] })
	for i, v := range all {
		if v != nil && body.Has(v) {
			variables, inputs = append(variables, v), append(inputs, candidates[i])
		}
	}
	return body, variables, inputs
}

// DefinedTogether returns the names of the variables whose one definition made a source.
func DefinedTogether(leaf *Expr) (names []string) {
	for _, input := range SourceOf(leaf).origin {
		names = append(names, input.Name)
	}
	return names
}

// CorrelatedInputs returns those inputs of the formulas that were defined together and are not themselves a source, as the
// second of a BivariateNormal is not.
func CorrelatedInputs(formulas ...*Expr) (mixed []Input) {
	var sources []*Expr
	for _, e := range formulas {
		sources = formula.Union(sources, Sources(e))
	}
	for _, leaf := range sources {
		together := SourceOf(leaf).origin
		for _, input := range together {
			isUsed := len(formula.Union(sources, Sources(input.Expr))) == len(sources)
			if len(together) > 1 && input.Expr.Name() != input.Name && isUsed && !slices.Contains(mixed, input) {
				mixed = append(mixed, input)
			}
		}
	}
	return mixed
}
