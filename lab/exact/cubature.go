package exact

import (
	"math"
	"slices"
	"sync"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/interval"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A smooth formula of measured quantities is all but a polynomial over their bulk. A product of Gauss
// rules then gives its mean to all digits from a few values of each, however the quantities combine.
const (
	maxCubaturePoints = 300000
	// cubatureTolerance is how closely two orders must agree, as a fraction of the mean size of the formula.
	cubatureTolerance = 1e-10
	// cubatureTail is the probability on each side beyond which the formula need not be smooth.
	cubatureTail = 1e-18
)

var cubatureOrders = []int{2, 3, 4, 5, 6, 8, 11, 15, 20, 27, 36, 48}

// A gaussRule has the nodes of a standard variable, and their weights.
type gaussRule struct{ nodes, weights []float64 }

// gaussRules gives the rule of each of the cubatureOrders, which is worked out when first needed.
func gaussRules(recurrence func(k float64) float64) (rules []func() gaussRule) {
	for _, n := range cubatureOrders {
		rules = append(rules, sync.OnceValue(func() gaussRule {
			nodes, weights := numeric.GaussRule(n, recurrence)
			return gaussRule{nodes, weights}
		}))
	}
	return rules
}

var (
	hermiteRules  = gaussRules(math.Sqrt)
	legendreRules = gaussRules(numeric.Legendre)
)

// ruleFor returns a standard variable's rule of one of the cubatureOrders.
func ruleFor(form *model.Standard, order int) gaussRule {
	if form.IsNormal {
		return hermiteRules[order]()
	}
	return legendreRules[order]()
}

// isSmoothOver reports whether X has no switch, no pole and no narrow feature, out to the given probability in each source's tails.
func isSmoothOver(X *Expr, tail float64) bool {
	leaves := model.Sources(X)
	measures, err := measuresOf(leaves)
	if err != nil || formula.HasSwitches(X) || X.IsOpaque() {
		return false
	}
	box := make([]interval.Range, len(leaves))
	for i, m := range measures {
		side := m.extent()
		if m.log != nil && len(m.atoms) == 0 && m.tolerance == 0 && math.IsInf(side.Hi-side.Lo, 0) {
			side = m.valuesWithin(tail)
		}
		box[i] = interval.Of(side.Lo, side.Hi)
	}
	program := formula.Compile(X, leaves...)
	return program.IsRegular(box...) && program.Range(box...).Flags == 0
}

// A standardFormula is a smooth formula of several sources, in their standard variables.
type standardFormula struct {
	f         *Expr
	variables []*Expr
	forms     []*model.Standard
}

// inStandardForm is nil unless X is smooth, out to the given tails, in independent sources that have Gauss rules.
func inStandardForm(X *Expr, tail float64) *standardFormula {
	leaves := model.Sources(X)
	if len(leaves) < 2 || slices.ContainsFunc(leaves, func(leaf *Expr) bool { return standardOf(leaf) == nil }) || !isSmoothOver(X, tail) {
		return nil
	}
	s, values := &standardFormula{}, make([]*Expr, len(leaves))
	points := [][]float64{make([]float64, len(leaves)), make([]float64, len(leaves)), make([]float64, len(leaves))}
	for i, leaf := range leaves {
		form, z := standardOf(leaf), formula.NewVar(X.Meter(), "z")
		s.forms, s.variables, values[i] = append(s.forms, form), append(s.variables, z), add(form.Centre, mul(form.Scale, z))
		points[1][i], points[2][i] = math.Sin(float64(i+1)), math.Cos(float64(3*i))
	}
	if s.f = stable.AtPoints(X.SubstituteAll(leaves, values), s.variables, points); stable.LosesDigits(s.f, s.variables, points) {
		return nil
	}
	return s
}

// byCubature is not ok unless X is such a formula, and the orders converge.
func byCubature(X *Expr) (b calculus.SignedIntegral, ok bool) {
	if len(model.Factors(model.Sources(X))) > 0 {
		return b, false
	}
	s := inStandardForm(X, cubatureTail)
	if s == nil {
		return b, false
	}
	program, agreed := formula.Compile(s.f, s.variables...), 0
	for order, n := range cubatureOrders {
		if math.Pow(float64(n), float64(len(s.forms))) > maxCubaturePoints {
			break
		}
		rules := make([]gaussRule, len(s.forms))
		for i, form := range s.forms {
			rules[i] = ruleFor(form, order)
		}
		before := b.Positive.Sub(b.Negative)
		b = productRule(program, rules)
		// One agreement may be by symmetry.
		if change := b.Positive.Sub(b.Negative).Sub(before).Abs(); !change.Less(sizeOf(b).Times(cubatureTolerance)) {
			agreed = 0
		} else if agreed++; agreed == 2 {
			b.Error = change.Div(sizeOf(b)).Float() + quadratureError
			return b, tailContribution(X, cubatureTail).Less(sizeOf(b).Times(cubatureTolerance))
		}
	}
	return b, false
}

// grid returns all combinations of the rules' nodes, with a column for each rule, and their weights.
func grid(rules []gaussRule) (columns [][]float64, weights []float64) {
	count := 1
	for _, rule := range rules {
		count *= len(rule.nodes)
	}
	weights = slices.Repeat([]float64{1}, count)
	stride := 1
	for _, rule := range rules {
		column, n := make([]float64, count), len(rule.nodes)
		for row := range count {
			column[row], weights[row] = rule.nodes[row/stride%n], weights[row]*rule.weights[row/stride%n]
		}
		columns, stride = append(columns, column), stride*n
	}
	return columns, weights
}

func productRule(f *formula.Program, rules []gaussRule) calculus.SignedIntegral {
	columns, weights := grid(rules)
	values := make([]float64, len(weights))
	f.Block(values, columns...)
	var gain, loss numeric.Sum
	for row, v := range values {
		gain.Add(max(v, 0) * weights[row])
		loss.Add(max(-v, 0) * weights[row])
	}
	if f.OutOfRange() {
		return signed(wide.NaN)
	}
	return calculus.SignedIntegral{Positive: wide.Of(gain.Total()), Negative: wide.Of(loss.Total())}
}
