package dist

import (
	"math"
	"slices"

	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// MeanGiven returns E[Y | known], a random variable that is a formula of the known ones.
func (s Solver) MeanGiven(Y *Expr, known ...*Expr) (*Expr, error) {
	r, Y, err := s.newRegression(Y, known)
	if err != nil {
		return nil, err
	}
	return r.result(r.mean(Y))
}

// VarGiven returns Var(Y | known), in the same way.
func (s Solver) VarGiven(Y *Expr, known ...*Expr) (*Expr, error) {
	r, Y, err := s.newRegression(Y, known)
	if err != nil {
		return nil, err
	}
	return r.result(r.variance(Y))
}

// A regression works out conditional moments, as formulas of the values of the known variables.
type regression struct {
	Solver
	// typed are the known variables, and known the same in the sources that the work is done in. values stand for them.
	typed, known, values []*Expr
}

// newRegression returns Y too, with each known variable's value in its place.
func (s Solver) newRegression(Y *Expr, known []*Expr) (*regression, *Expr, error) {
	all := append([]*Expr{Y}, known...)
	if err := model.RefuseLists(all...); err != nil {
		return nil, nil, err
	}
	r := &regression{Solver: s, typed: known, known: known}
	for range known {
		r.values = append(r.values, formula.NewVar(formula.MeterOf(all...), "x"))
	}
	if taken := r.takeKnown(Y); !r.isDependent(taken) || len(model.Parameters(all...)) > 0 {
		return r, taken, nil
	}
	// What a variable owes to a known one may show only in its own parts.
	for i, e := range exact.ResolvedTogether(all...) {
		var err error
		if all[i], err = exact.InPrimitives(e); err != nil {
			return nil, nil, err
		}
	}
	r.known = all[1:]
	return r, r.takeKnown(all[0]), nil
}

func (r *regression) takeKnown(Y *Expr) *Expr {
	for i, X := range r.known {
		Y = Y.Replace(func(part *Expr) *Expr {
			if part.Key() == X.Key() {
				return r.values[i]
			}
			return nil
		})
		if leaves := X.Vars(); len(leaves) == 1 && formula.IsAffine(X, leaves[0]) {
			if slope, _ := formula.Derivative(X, leaves[0]).Constant(); slope != 0 {
				Y = Y.Substitute(leaves[0], formula.Div(formula.Sub(r.values[i], X.Substitute(leaves[0], formula.Const(0))), formula.Derivative(X, leaves[0])))
			}
		}
	}
	return Y
}

func (r *regression) result(moment *Expr, err error) (*Expr, error) {
	if err != nil {
		return nil, err
	}
	return moment.SubstituteAll(r.values, r.typed), nil
}

func (r *regression) isDependent(e *Expr) bool {
	return slices.ContainsFunc(r.known, func(X *Expr) bool { return model.AreDependent(e, X) })
}

func (r *regression) hasValues(e *Expr) bool { return slices.ContainsFunc(r.values, e.Has) }

// mean takes out what is known, term by term.
func (r *regression) mean(Y *Expr) (*Expr, error) {
	switch {
	case !model.IsRandom(Y):
		return Y, nil
	case !r.hasValues(Y):
		return r.ofWhole(Y, 1)
	case Y.Op() == formula.OpIf && !model.IsRandom(Y.Args()[0]):
		return r.byCases(Y, r.mean)
	}
	if conjuncts := formula.Conjuncts(Y); len(conjuncts) > 1 {
		if i := slices.IndexFunc(conjuncts, func(c *Expr) bool { return !model.IsRandom(c) }); i >= 0 {
			first := conjuncts[i]
			return r.byCases(formula.And(first, formula.Fold(slices.Delete(conjuncts, i, i+1), formula.And)), r.mean)
		}
	}
	if formula.IsCondition(Y) {
		return r.ofWhole(Y, 1)
	}
	total := formula.Const(0)
	for _, term := range formula.Summands(Y, true) {
		known, rest := splitKnown(term)
		mean, err := r.ofWhole(rest, 1)
		if err != nil {
			return nil, err
		}
		total = formula.Add(total, formula.Mul(known, mean))
	}
	return total, nil
}

// variance leaves out the terms that are known, and adds up over those that stay independent.
func (r *regression) variance(Y *Expr) (*Expr, error) {
	if Y.Op() == formula.OpIf && !model.IsRandom(Y.Args()[0]) {
		return r.byCases(Y, r.variance)
	}
	terms := slices.DeleteFunc(formula.Terms(Y), func(t formula.Term) bool { return t.Formula == nil || !model.IsRandom(t.Formula) })
	total := formula.Const(0)
	for _, group := range formula.Connected(terms, func(a, b formula.Term) bool {
		return model.AreDependent(a.Formula, b.Formula) || r.isDependent(a.Formula) && r.isDependent(b.Formula)
	}) {
		known, rest := splitKnown(formula.SumOf(group))
		variance, err := r.ofWhole(rest, 2)
		if err != nil {
			return nil, err
		}
		total = formula.Add(total, formula.Mul(formula.Square(known), variance))
	}
	return total, nil
}

// byCases is for an if whose condition is known.
func (r *regression) byCases(Y *Expr, moment func(*Expr) (*Expr, error)) (*Expr, error) {
	if Y.Op() != formula.OpIf {
		return moment(Y)
	}
	ifSo, err := moment(Y.Args()[1])
	if err != nil {
		return nil, err
	}
	ifNot, err := moment(Y.Args()[2])
	if err != nil {
		return nil, err
	}
	return formula.If(Y.Args()[0], ifSo, ifNot), nil
}

// splitKnown writes a term as the product of a part with no randomness left, and the rest.
func splitKnown(term *Expr) (known, rest *Expr) {
	coefficient, factors := formula.Powers(term, nil)
	isRandom := func(f formula.Factor) bool { return model.IsRandom(f.Base) }
	known = formula.Product(slices.DeleteFunc(slices.Clone(factors), isRandom))
	return formula.Mul(coefficient, known), formula.Product(slices.DeleteFunc(factors, func(f formula.Factor) bool { return !isRandom(f) }))
}

// ofWhole is the conditional mean for order 1, and the variance for order 2, of a formula that does not come apart.
func (r *regression) ofWhole(Y *Expr, order float64) (*Expr, error) {
	ask := r.Var
	switch {
	case order == 1 && formula.IsCondition(Y):
		ask = r.Prob
	case order == 1:
		ask = r.Mean
	}
	isDependent := r.isDependent(Y)
	if !isDependent && !r.hasValues(Y) {
		return ask(Y)
	}
	if order == 1 && !isDependent {
		if p, err := r.byCDF(Y); p != nil && err == nil {
			return p, nil
		}
	}
	slice := Y
	if isDependent {
		holds := formula.Const(1)
		for i, X := range r.known {
			holds = formula.And(holds, formula.Equal(X, r.values[i]))
		}
		var err error
		if slice, err = model.Given(Y, holds); err != nil {
			return nil, err
		}
		if order == 1 && formula.IsCondition(Y) {
			slice = formula.Less(formula.Const(0), slice)
		}
	}
	moment, err := ask(slice)
	if err != nil || len(r.known) > 1 || len(model.Parameters(moment)) > 1 {
		return moment, err
	}
	x, whole := r.values[0], Y.SubstituteAll(r.values, r.known)
	places := placesOf(r.known[0], whole)
	if closed := recognized(moment, x, places, order); closed != nil && r.addsUp(closed, Y, order, places.spread) {
		return closed, nil
	}
	if order == 2 {
		return quickened(moment, x, places, nil), nil
	}
	return quickened(moment, x, places, &conditionalMean{whole, r.known[0], r.typed[0]}), nil
}

// addsUp holds a formula for a conditional moment to the law of total mean or of total variance, which
// shows a narrow feature between the places that it was tried at. A total that does not exist shows nothing.
func (r *regression) addsUp(closed, Y *Expr, order, spread float64) bool {
	const agreement = 1e-7 // of two double integrals, inside the contract's 1e-6
	total, parts := exact.Mean, closed.SubstituteAll(r.values, r.known)
	whole := Y.SubstituteAll(r.values, r.known)
	if order == 2 {
		mean, err := r.ofWhole(Y, 1)
		if err != nil || mean.HasNoBounds() {
			return false
		}
		between, err := exact.Variance(mean.SubstituteAll(r.values, r.known))
		if err != nil || !formula.IsFinite(between.Value) {
			return true
		}
		total, parts = exact.Variance, formula.Add(parts, between.Value)
	}
	want, errWant := total(whole)
	got, errGot := exact.Mean(parts)
	if errWant != nil || errGot != nil {
		return !exact.IsBeyondReach(errWant) && !exact.IsBeyondReach(errGot)
	}
	a, b := want.Value.Number().Float(), got.Value.Number().Float()
	return a == b || math.Abs(a-b) <= agreement*(math.Abs(a)+math.Pow(spread, order))
}

// byCDF is the probability that something independent is below something known. For any other formula it is nil.
func (r *regression) byCDF(condition *Expr) (*Expr, error) {
	a, operator, b := formula.Comparison(condition)
	if operator != "<" && operator != "<=" {
		return nil, nil
	}
	var random, known []formula.Term
	for _, t := range formula.Terms(formula.Sub(a, b)) {
		switch {
		case t.Formula == nil || !model.IsRandom(t.Formula):
			known = append(known, t)
		case r.hasValues(t.Formula):
			return nil, nil
		default:
			random = append(random, t)
		}
	}
	if operator == "<=" {
		return r.CDF(formula.SumOf(random), formula.Neg(formula.SumOf(known)))
	}
	fails, err := r.CDF(formula.Neg(formula.SumOf(random)), formula.SumOf(known))
	if err != nil {
		return nil, err
	}
	return formula.Sub(formula.Const(1), fails), nil
}
