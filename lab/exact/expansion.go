package exact

import (
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/wide"
)

// A mean passes through sums, and through products of independent factors. So a formula is multiplied out
// as a polynomial in its parts, and only those are integrated. Each narrow part is first written as its centre
// plus a deviation. The large terms then cancel among the coefficients, which are exact, and not among the moments.
const (
	// centredSpread is the spread, as a fraction of its size, below which a part is centred.
	centredSpread = 0.5
	maxDegree     = 12
	maxMonomials  = 3000
)

// expectation returns the integrals of the positive and the negative part of X.
func expectation(X *Expr) (calculus.SignedIntegral, error) {
	X, err := keepingSums(X)
	if err != nil {
		return calculus.SignedIntegral{}, err
	}
	return moments{}.of(X)
}

// moments has the means that have been found, by the key of their formula.
type moments map[uint64]calculus.SignedIntegral

func (known moments) of(X *Expr) (b calculus.SignedIntegral, err error) {
	b, found := known[X.Key()]
	if !found {
		if b, err = known.find(X); err == nil {
			known[X.Key()] = b
		}
	}
	return b, err
}

func (known moments) find(X *Expr) (calculus.SignedIntegral, error) {
	if sum := model.As[*model.Sum](X); sum != nil {
		each, err := expectation(Resolved(sum.Of))
		return product(each, signed(wide.Of(float64(sum.Copies)))), err
	}
	if children := childrenOf(X); children != nil && len(model.Factors(model.Sources(X))) == 0 {
		if simpler, ok := (component{f: X, log: zero}).averaged(children); ok {
			return known.of(simpler.f)
		}
	}
	if b, ok := byCubature(X); ok {
		return b, nil
	}
	leaves := model.Sources(X)
	if len(formula.Connected(leaves, model.AreDependent)) > 1 || len(leaves) == 1 && model.Is[*model.Sum](leaves[0]) {
		// Centring splits a product into terms that may diverge both ways where the product does not.
		for _, centred := range []bool{true, false} {
			x := &expansion{whole: X, centred: centred}
			p := x.expand(X)
			if p == nil || x.isIrreducible(p) {
				break
			}
			b, err := x.mean(p, known)
			if err != nil || x.isSound(p, b) {
				return b, err
			}
		}
	}
	return integrate(X)
}

// An expansion writes a formula as a polynomial in some of its parts, less their centres.
type expansion struct {
	whole   *Expr
	centred bool
	// parts are the polynomial's variables, and deviations are the same less their centres.
	parts, deviations, centres []*Expr
}

// A monomial has a power, as a byte, for each of the first parts.
type monomial struct {
	powers      string
	coefficient *Expr
}

func (m monomial) degree() (total int) {
	for _, power := range []byte(m.powers) {
		total += int(power)
	}
	return total
}

// A polynomial is nil where it would be too large.
type polynomial []monomial

func (p polynomial) plus(q polynomial) (sum polynomial) {
	if p == nil || q == nil {
		return nil
	}
	place := map[string]int{}
	for _, m := range slices.Concat(p, q) {
		if i, found := place[m.powers]; found {
			sum[i].coefficient = formula.Add(sum[i].coefficient, m.coefficient)
		} else {
			place[m.powers], sum = len(sum), append(sum, m)
		}
	}
	return sum
}

func (p polynomial) times(q polynomial) polynomial {
	if p == nil || q == nil || len(p)*len(q) > maxMonomials {
		return nil
	}
	var products polynomial
	for _, a := range p {
		for _, b := range q {
			powers := make([]byte, max(len(a.powers), len(b.powers)))
			copy(powers, a.powers)
			for i := range len(b.powers) {
				if powers[i] += b.powers[i]; powers[i] > maxDegree {
					return nil
				}
			}
			products = append(products, monomial{string(powers), mul(a.coefficient, b.coefficient)})
		}
	}
	return products.plus(polynomial{})
}

func (x *expansion) expand(e *Expr) polynomial {
	if !model.IsRandom(e) {
		return polynomial{{"", e}}
	}
	if e.IsVar() || x.isSelfContained(e) {
		return x.part(e)
	}
	if terms := formula.Terms(e); len(terms) > 1 || terms[0].Formula != e {
		sum := polynomial{}
		for _, t := range terms {
			term := polynomial{{"", t.Coefficient}}
			if t.Formula != nil {
				term = term.times(x.expand(t.Formula))
			}
			sum = sum.plus(term)
		}
		return sum
	}
	coefficient, factors := formula.Powers(e, isPositive)
	result := polynomial{{"", coefficient}}
	for _, group := range formula.Connected(factors, func(a, b formula.Factor) bool { return model.AreDependent(a.Base, b.Base) }) {
		// Taken apart, X/(X + Y) would have moments that diverge.
		if slices.ContainsFunc(group, func(f formula.Factor) bool {
			return f.Base.Key() == e.Key() || f.Power < 0 || f.Power > maxDegree || f.Power != math.Trunc(f.Power)
		}) {
			result = result.times(x.part(formula.Product(group)))
			continue
		}
		for _, f := range group {
			base := x.expand(f.Base)
			for range int(f.Power) {
				result = result.times(base)
			}
		}
	}
	return result
}

// isSelfContained reports whether a smaller part has sources that the rest of the whole lacks. Its moments are then found on their own.
func (x *expansion) isSelfContained(e *Expr) bool {
	if len(e.Vars()) == len(x.whole.Vars()) {
		return false
	}
	rest := formula.Extract(x.whole, e, formula.NewVar(e.Meter(), ""))
	return rest != nil && !model.AreDependent(e, rest)
}

// isPositive reports whether bounds over the support show that e is never negative.
func isPositive(e *Expr) bool {
	leaves := model.Sources(e)
	if slices.ContainsFunc(leaves, model.Is[*model.Sum]) {
		return false
	}
	return formula.Compile(e, leaves...).Bounds(extents(leaves)...).Lo >= 0
}

func (x *expansion) part(e *Expr) polynomial {
	i := slices.IndexFunc(x.parts, func(other *Expr) bool { return other.Key() == e.Key() })
	if i < 0 {
		centre := zero
		if x.centred && !slices.ContainsFunc(model.Sources(e), model.Is[*model.Sum]) {
			if c := centreOf(e, centredSpread); c != nil {
				centre = c
			}
		}
		i, x.parts, x.centres, x.deviations = len(x.parts), append(x.parts, e), append(x.centres, centre), append(x.deviations, sub(e, centre))
	}
	p := polynomial{{string(append(make([]byte, i), 1)), one}}
	if x.centres[i] != zero {
		p = append(p, monomial{"", x.centres[i]})
	}
	return p
}

// factors returns the independent factors of a monomial.
func (x *expansion) factors(m monomial) (factors []*Expr) {
	var powers []*Expr
	for i := range len(m.powers) {
		if m.powers[i] > 0 {
			powers = append(powers, formula.Pow(x.deviations[i], formula.Const(float64(m.powers[i]))))
		}
	}
	for _, group := range formula.Connected(powers, model.AreDependent) {
		factors = append(factors, formula.Fold(group, mul))
	}
	return factors
}

// isIrreducible reports whether some factor is no easier than the whole. The terms of a plain sum are easier where it has too many
// sources to integrate, as each may combine them a pair at a time.
func (x *expansion) isIrreducible(p polynomial) bool {
	if len(x.parts) > 1 && len(x.whole.Vars()) > 2 && !slices.ContainsFunc(p, func(m monomial) bool { return m.degree() > 1 }) {
		return false
	}
	return slices.ContainsFunc(p, func(m monomial) bool {
		return slices.ContainsFunc(x.factors(m), func(f *Expr) bool { return len(f.Vars()) == len(x.whole.Vars()) && !f.IsVar() })
	})
}

func (x *expansion) mean(p polynomial, known moments) (total calculus.SignedIntegral, err error) {
	for _, m := range p {
		coefficient, err := formula.Wide(m.coefficient)
		if err != nil {
			return total, err
		}
		term := signed(coefficient)
		for _, f := range x.factors(m) {
			if coefficient.IsZero() {
				break
			}
			b, err := known.of(f)
			if err != nil {
				return total, err
			}
			term = product(term, b)
		}
		total = plus(total, term)
	}
	return total, nil
}

// isSound is false where terms that depend on each other diverge both ways, or cancel to too few digits.
func (x *expansion) isSound(p polynomial, b calculus.SignedIntegral) bool {
	net := b.Positive.Sub(b.Negative)
	if net.IsNaN() {
		var terms []*Expr
		for _, m := range p {
			terms = append(terms, add(append(x.factors(m), zero)...))
		}
		return len(formula.Connected(terms, model.AreDependent)) == len(terms)
	}
	scale := net.Abs()
	if sketched, err := sketch(x.whole); err == nil {
		for _, v := range typicalValues(sketched) {
			scale = wide.Max(scale, wide.Of(math.Abs(v)/10))
		}
	}
	return !scale.Times(truncationError).Less(sizeOf(b).Times(max(b.Error, quadratureError)))
}
