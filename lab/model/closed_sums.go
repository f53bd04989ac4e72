package model

import (
	"math"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
)

// A sum of independent normals is normal, and a few other families have such a rule too.

// A scaledMember is a multiple of a variable of a named family.
type scaledMember struct {
	family string
	params []float64
	scale  float64
}

// MayHaveClosedSum reports whether a term is a variable of a named family, or the square of one.
func MayHaveClosedSum(term *Expr) bool { return Is[*Member](term) || squared(term) != nil }

func squared(term *Expr) *Member {
	if term.Op() != formula.OpPow || !term.Args()[1].Is(2) {
		return nil
	}
	return As[*Member](term.Args()[0])
}

// memberOf writes the special cases of a family in that family's terms.
func memberOf(leaf, scale *Expr) (m scaledMember, ok bool) {
	if squared(leaf) != nil {
		root, ok := memberOf(leaf.Args()[0], scale)
		if !ok || root.family != "Normal" || root.params[0] != 0 {
			return m, false
		}
		return scaledMember{"Gamma", []float64{0.5, 0.5 / (root.params[1] * root.params[1])}, root.scale}, true
	}
	member := As[*Member](leaf)
	if member == nil || member.IsOpen() {
		return m, false
	}
	values, err := formula.Floats(append([]*Expr{scale}, member.Params...)...)
	m = scaledMember{member.Family.Name, values[1:], values[0]}
	switch m.family {
	case "Exponential":
		m.family, m.params = "Gamma", []float64{1, m.params[0]}
	case "ChiSquared":
		m.family, m.params = "Gamma", []float64{m.params[0] / 2, 0.5}
	case "Bernoulli":
		m.family, m.params = "Binomial", []float64{1, m.params[0]}
	}
	return m, err == nil && m.scale != 0 && !math.IsInf(m.scale, 0)
}

// plus returns the sum of n copies of a and one of b, all independent, if that is a member too.
func (a scaledMember) plus(n float64, b scaledMember) (sum scaledMember, ok bool) {
	p, q := a.params, b.params
	switch {
	case a.family != b.family:
		return sum, false
	case a.family == "Normal":
		return scaledMember{a.family, []float64{n*a.scale*p[0] + b.scale*q[0], math.Hypot(math.Sqrt(n)*a.scale*p[1], b.scale*q[1])}, 1}, true
	case a.family == "Cauchy":
		return scaledMember{a.family, []float64{n*a.scale*p[0] + b.scale*q[0], n*math.Abs(a.scale)*p[1] + math.Abs(b.scale)*q[1]}, 1}, true
	case a.family == "Gamma":
		return scaledMember{a.family, []float64{n*p[0] + q[0], p[1]}, a.scale}, numeric.Same(a.scale/p[1], b.scale/q[1])
	case a.family == "Poisson":
		return scaledMember{a.family, []float64{n*p[0] + q[0]}, a.scale}, a.scale == b.scale
	case a.family == "Binomial":
		return scaledMember{a.family, []float64{n*p[0] + q[0], p[1]}, a.scale}, a.scale == b.scale && p[1] == q[1]
	}
	return sum, false
}

// variable returns a new one with the coefficient of a term, or nil where its parameters are beyond the floats.
func (m scaledMember) variable(t formula.Term) *Expr {
	X := Named(t.Formula.Meter(), m.family, m.params...)
	if X == nil || m.scale == 1 {
		return X
	}
	return mul(t.Coefficient, X)
}

// Named returns a new variable of a family, or nil where the parameters are not allowed.
func Named(meter *effort.Meter, family string, values ...float64) *Expr {
	params := make([]*Expr, len(values))
	for i, p := range values {
		params[i] = formula.Const(p).On(meter)
	}
	X, _ := familyNamed(family).New(params...)
	return X
}

// ClosedSum returns a new variable for the sum of two terms, taken as independent, if they have such a rule. Otherwise it is nil.
func ClosedSum(terms []formula.Term) *Expr {
	if len(terms) != 2 {
		return nil
	}
	a, okA := memberOf(terms[0].Formula, terms[0].Coefficient)
	b, okB := memberOf(terms[1].Formula, terms[1].Coefficient)
	if !okA || !okB {
		return nil
	}
	if sum, ok := a.plus(1, b); ok {
		return sum.variable(terms[0])
	}
	return nil
}

// ClosedSumOfCopies is the sum of n copies of a + b·S, for an S with such a rule. Otherwise it is nil.
func ClosedSumOfCopies(X *Expr, n int) *Expr {
	sum := zero
	for _, t := range formula.Terms(X) {
		if t.Formula == nil {
			sum = add(sum, times(float64(n), t.Coefficient))
			continue
		}
		m, ok := memberOf(t.Formula, t.Coefficient)
		if !ok || SourceOf(t.Formula.Vars()[0]).Factor != nil {
			return nil
		}
		if m, ok = m.plus(float64(n-1), m); !ok {
			return nil
		}
		term := m.variable(t)
		if term == nil {
			return nil
		}
		sum = add(sum, term)
	}
	return sum
}
