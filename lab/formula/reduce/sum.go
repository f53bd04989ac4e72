package reduce

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"sort"

	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// Sum adds up a list. Whatever does not depend on a free variable is added up
// once, here: so the likelihood of a normal sample costs the same for any amount of data.
func Sum(list *formula.Expr) (*formula.Expr, error) {
	n, isList, err := formula.Length(list)
	switch {
	case err != nil:
		return nil, err
	case !isList:
		return nil, errors.New("a sum needs a list")
	case n == 0:
		return zero, nil
	case list.HoldsFormulas() || len(list.Vars()) == 0 && n <= formula.ExactItems:
		return spelledSum(list), nil
	}
	if hoisted, err := sumByCases(list); hoisted != nil || err != nil {
		return hoisted, err
	}
	total := zero
	for _, p := range separate(stable.WithFiniteLogs(list)) {
		sum, err := sumPart(p.items, n)
		if err != nil {
			return nil, err
		}
		if !sum.Is(0) {
			total = formula.Add(total, formula.Mul(p.weight, sum))
		}
	}
	return total, nil
}

// sumByCases takes conditions out of a sum, where a search can see them: those that are the same for
// all items, and those without which an item is -inf. It is nil where there are none.
func sumByCases(list *formula.Expr) (*formula.Expr, error) {
	if list.Op() == formula.OpIf && list.Args()[2].Is(math.Inf(-1)) && formula.IsList(list.Args()[0]) {
		possible, err := All(list.Args()[0])
		if err != nil || possible.Is(0) {
			return list.Args()[2], err
		}
		sum, err := Sum(formula.Broadcast(list.Args()[1], list))
		if err != nil {
			return nil, err
		}
		return formula.If(possible, sum, list.Args()[2]), nil
	}
	var conditions []*formula.Expr
	formula.Walk(list, func(e *formula.Expr) bool {
		if e.Op() == formula.OpIf && formula.IsList(e) && !formula.IsList(e.Args()[0]) && !slices.ContainsFunc(conditions, func(c *formula.Expr) bool { return c.Key() == e.Args()[0].Key() }) {
			conditions = append(conditions, e.Args()[0])
		}
		return formula.IsList(e)
	})
	if len(conditions) == 0 || len(conditions) > maxHoisted {
		return nil, nil
	}
	var sums [2]*formula.Expr
	for i, outcome := range []*formula.Expr{one, zero} {
		decided := formula.Rewrite(list, func(e *formula.Expr, again formula.Rewriter) *formula.Expr {
			if e.Op() == formula.OpIf && e.Args()[0].Key() == conditions[0].Key() {
				return again(formula.If(outcome, e.Args()[1], e.Args()[2]))
			}
			return nil
		})
		if c := formula.NewCase(decided); c.IsUndefined() {
			sums[i] = c.Formula
			continue
		}
		var err error
		if sums[i], err = Sum(formula.Broadcast(decided, list)); err != nil {
			sums[i] = formula.UndefinedBecause(err.Error())
		}
	}
	return formula.If(conditions[0], sums[0], sums[1]), nil
}

func spelledSum(list *formula.Expr) *formula.Expr {
	items, _ := formula.Items(list)
	return formula.Fold(items, formula.Add)
}

// A part is a single value times a list, or times the number one.
type part struct{ weight, items *formula.Expr }

// separate writes e as a sum of parts, with as much as it can in their weights.
func separate(e *formula.Expr) []part {
	e.Descend()
	switch {
	case !formula.IsList(e):
		return []part{{e, one}}
	case len(e.Vars()) == 0:
		return []part{{one, e}}
	case e.Op() == formula.OpAdd:
		return append(separate(e.Args()[0]), separate(e.Args()[1])...)
	case e.Op() == formula.OpSub:
		return append(separate(e.Args()[0]), separate(formula.Neg(e.Args()[1]))...)
	case e.Op() == formula.OpNeg:
		return separate(formula.Scale(-1, e.Args()[0]))
	case e.Op() == formula.OpMul || e.Op() == formula.OpDiv:
		parts, others := separate(e.Args()[0]), separate(e.Args()[1])
		if e.Op() == formula.OpMul && len(others) > 1 {
			parts, others = others, parts
		}
		if len(others) == 1 {
			for i, p := range parts {
				parts[i] = part{e.Op().Apply(p.weight, others[0].weight), e.Op().Apply(p.items, others[0].items)}
			}
			return parts
		}
	}
	return []part{{one, e}}
}

func sumPart(items *formula.Expr, n int) (*formula.Expr, error) {
	switch {
	case !formula.IsList(items):
		return formula.Scale(float64(n), items), nil
	case len(items.Vars()) == 0:
		values, err := formula.Values(items)
		return total(values), err
	case items.Op() == formula.OpPow && items.Args()[1].Is(2):
		if sum := sumOfSquares(separate(items.Args()[0]), n); sum != nil {
			return sum, nil
		}
	}
	if items.Op() == formula.OpAbs && n > spelledDeviations {
		if sum := sumOfDeviations(separate(items.Args()[0])); sum != nil {
			return sum, nil
		}
	}
	if items = withoutZeroWeights(withCostlyDataEvaluated(items)); items.Is(0) {
		return zero, nil
	}
	n, _, _ = formula.Length(items)
	if counted, distinct := byDistinctRows(items); counted != nil {
		items, n = counted, distinct
	}
	// The bounds of a difference of two probabilities are too loose to guide a search.
	if stable.WithComplements(items).Contains(func(e *formula.Expr) bool { return e.Op() == formula.OpEither }) {
		return newDataSum(items, false, nil), nil
	}
	// A switch on the data alone makes no kink in the parameters.
	hasKinks := items.Contains(func(e *formula.Expr) bool {
		return formula.IsList(e) && e.IsSwitch() && (e.Op() != formula.OpIf || len(e.Args()[0].Vars()) > 0)
	})
	if n <= spelledItems && hasKinks {
		return spelledSum(items), nil
	}
	return sumWithJumps(items), nil
}

// withCostlyDataEvaluated puts their values in place of the conditions and the opaque parts that have no parameters.
// Other formulas of the data stay, as one column has tighter bounds than several.
func withCostlyDataEvaluated(items *formula.Expr) *formula.Expr {
	return items.Replace(func(part *formula.Expr) *formula.Expr {
		if !formula.IsList(part) || part.Op() == nil {
			return part
		}
		if len(part.Vars()) > 0 || !part.Rules().Opaque && !formula.IsCondition(part) {
			return nil
		}
		if values, err := formula.Values(part); err == nil {
			return formula.List(values)
		}
		return part
	})
}

// withoutZeroWeights drops the failures from a logistic sum over successes, and the reverse. Such a term is finite, so it adds nothing there.
func withoutZeroWeights(items *formula.Expr) *formula.Expr {
	if items.Op() != formula.OpMul || items.Args()[1].Op() != formula.OpLogLogistic || !formula.IsList(items.Args()[0]) || len(items.Args()[0].Vars()) > 0 {
		return items
	}
	weights, err := formula.Values(items.Args()[0])
	switch {
	case err != nil:
		return items
	case !slices.ContainsFunc(weights, func(w float64) bool { return w != 0 }):
		return zero
	}
	kept := func(column []float64) *formula.Expr {
		var values []float64
		for row, w := range weights {
			if w != 0 {
				values = append(values, column[row])
			}
		}
		return formula.List(values)
	}
	body, names, columns := items.Args()[1].ByColumns()
	lists := make([]*formula.Expr, len(columns))
	for i, column := range columns {
		lists[i] = kept(column)
	}
	return formula.Mul(kept(weights), body.SubstituteAll(names, lists))
}

// byDistinctRows writes items of data with many ties, as counts and bins have, as fewer items times their counts. Otherwise it is nil.
func byDistinctRows(items *formula.Expr) (counted *formula.Expr, distinct int) {
	body, names, columns := items.ByColumns()
	place, kept := map[string]int{}, make([][]float64, len(columns))
	var counts []float64
	var key []byte
	for row := range columns[0] {
		key = key[:0]
		for _, column := range columns {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(column[row]))
		}
		k, found := place[string(key)]
		if !found {
			k = len(counts)
			place[string(key)], counts = k, append(counts, 0)
			for i, column := range columns {
				kept[i] = append(kept[i], column[row])
			}
		}
		counts[k]++
		if len(counts) > min(mostDistinct, len(columns[0])/2) {
			return nil, 0
		}
	}
	lists := make([]*formula.Expr, len(kept))
	for i, values := range kept {
		lists[i] = formula.List(values)
	}
	return formula.Mul(formula.List(counts), body.SubstituteAll(names, lists)), len(counts)
}

func total(values []float64) *formula.Expr {
	var sum, size numeric.Sum
	whole := true
	for _, v := range values {
		sum.Add(v)
		size.Add(math.Abs(v))
		whole = whole && v == math.Trunc(v)
	}
	switch v := sum.Total(); {
	case whole && size.Total() < 1<<53:
		return formula.Const(v)
	case math.Abs(v) <= numeric.Epsilon*size.Total() && !math.IsInf(v, 0):
		return zero
	case wide.Normal(v):
		return formula.Computed(wide.Of(v), numeric.Epsilon*size.Total()/math.Abs(v))
	}
	var beyond wide.Float
	for _, v := range values {
		beyond = beyond.Add(wide.Of(v))
	}
	return formula.Computed(beyond, wideSumAccuracy)
}

// sumOfSquares sums the square of a linear model, or gives nil if it is not one.
// It orthogonalizes the lists by modified Gram-Schmidt, which leaves a sum of squares with nothing to cancel.
func sumOfSquares(parts []part, n int) *formula.Expr {
	// The data go last, so that what is left of them is the residual.
	sort.SliceStable(parts, func(i, j int) bool { return len(parts[i].weight.Vars()) > len(parts[j].weight.Vars()) })
	columns := make([][]float64, len(parts))
	for i, p := range parts {
		values, err := formula.Values(p.items)
		if err != nil {
			return nil
		}
		columns[i] = slices.Repeat(values, n/len(values))
	}
	sum := zero
	for i, column := range columns {
		norm := dot(column, column)
		if norm == 0 && !slices.ContainsFunc(column, func(v float64) bool { return v != 0 }) {
			continue
		}
		if !wide.Normal(norm) {
			return nil
		}
		weight := parts[i].weight
		for j := i + 1; j < len(columns); j++ {
			projection := dot(column, columns[j]) / norm
			for k, v := range column {
				columns[j][k] -= projection * v
				if math.Abs(columns[j][k]) <= numeric.Epsilon*math.Abs(projection*v) {
					columns[j][k] = 0
				}
			}
			weight = formula.Add(weight, formula.Mul(formula.Computed(wide.Of(projection), numeric.Epsilon), parts[j].weight))
		}
		sum = formula.Add(sum, formula.Mul(formula.Computed(wide.Of(norm), numeric.Epsilon), formula.Square(weight)))
	}
	return sum
}

func dot(a, b []float64) float64 {
	var sum numeric.Sum
	for i, v := range a {
		sum.Add(v * b[i])
	}
	return sum.Total()
}
