package formula

import (
	"errors"
	"math"
	"slices"
	"sort"

	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// spelledItems is the length up to which a sum with kinks or steps is written
// out term by term, so that each of them is found exactly.
const spelledItems = 300

// Sum adds up a list. Whatever does not depend on a free variable is added up
// once, here: so the likelihood of a normal sample costs the same for any amount of data.
func Sum(list *Expr) (*Expr, error) {
	n, isList, err := Length(list)
	switch {
	case err != nil:
		return nil, err
	case !isList:
		return nil, errors.New("a sum needs a list")
	case n == 0:
		return zero, nil
	case list.holdsFormulas() || len(list.vars) == 0 && n <= exactItems:
		return spelledSum(list), nil
	}
	total := zero
	for _, p := range separate(list) {
		sum, err := sumPart(p.items, n)
		if err != nil {
			return nil, err
		}
		if !sum.is(0) {
			total = Add(total, Mul(p.weight, sum))
		}
	}
	return total, nil
}

func spelledSum(list *Expr) *Expr {
	items, _ := Items(list)
	return Fold(items, Add)
}

// A part is a single value times a list, or times the number one.
type part struct{ weight, items *Expr }

// separate writes e as a sum of parts, with as much as it can in their weights.
func separate(e *Expr) []part {
	e.descend()
	switch {
	case e.list == nil:
		return []part{{e, one}}
	case len(e.vars) == 0:
		return []part{{one, e}}
	case e.op == opAdd:
		return append(separate(e.args[0]), separate(e.args[1])...)
	case e.op == opSub:
		return append(separate(e.args[0]), separate(Neg(e.args[1]))...)
	case e.op == opNeg:
		return separate(scale(-1, e.args[0]))
	case e.op == opMul || e.op == opDiv:
		parts, others := separate(e.args[0]), separate(e.args[1])
		if e.op == opMul && len(others) > 1 {
			parts, others = others, parts
		}
		if len(others) == 1 {
			for i, p := range parts {
				parts[i] = part{apply(e.op, p.weight, others[0].weight), apply(e.op, p.items, others[0].items)}
			}
			return parts
		}
	}
	return []part{{one, e}}
}

func sumPart(items *Expr, n int) (*Expr, error) {
	switch {
	case items.list == nil:
		return scale(float64(n), items), nil
	case len(items.vars) == 0:
		values, err := Values(items)
		return total(values), err
	case items.op == opPow && items.args[1].is(2):
		if sum := sumOfSquares(separate(items.args[0]), n); sum != nil {
			return sum, nil
		}
	}
	if items.op == opAbs && n > 16 {
		if sum := sumOfDeviations(separate(items.args[0])); sum != nil {
			return sum, nil
		}
	}
	if n <= spelledItems && items.contains(func(e *Expr) bool { return e.list != nil && e.op != nil && e.op.selects && e.op != opNeg }) {
		return spelledSum(items), nil
	}
	return newDataSum(items), nil
}

func total(values []float64) *Expr {
	var sum, size numeric.Sum
	whole := true
	for _, v := range values {
		sum.Add(v)
		size.Add(math.Abs(v))
		whole = whole && isWhole(v)
	}
	switch v := sum.Total(); {
	case whole && size.Total() < 1<<53:
		return Const(v)
	case math.Abs(v) <= numeric.Epsilon*size.Total() && !math.IsInf(v, 0):
		return zero
	case wide.Normal(v):
		return Computed(wide.Of(v), numeric.Epsilon*size.Total()/math.Abs(v))
	}
	var beyond wide.Float
	for _, v := range values {
		beyond = beyond.Add(wide.Of(v))
	}
	return Computed(beyond, 1e-13)
}

// sumOfSquares sums the square of a linear model, or gives nil if it is not one.
// It makes the lists orthogonal first, which leaves a sum of squares with nothing to cancel.
func sumOfSquares(parts []part, n int) *Expr {
	// The data go last, so that what is left of them is the residual.
	sort.SliceStable(parts, func(i, j int) bool { return len(parts[i].weight.vars) > len(parts[j].weight.vars) })
	columns := make([][]float64, len(parts))
	for i, p := range parts {
		values, err := Values(p.items)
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
			share := dot(column, columns[j]) / norm
			for k, v := range column {
				if columns[j][k] -= share * v; math.Abs(columns[j][k]) <= numeric.Epsilon*math.Abs(share*v) {
					columns[j][k] = 0
				}
			}
			weight = Add(weight, Mul(Computed(wide.Of(share), numeric.Epsilon), parts[j].weight))
		}
		sum = Add(sum, Mul(Computed(wide.Of(norm), numeric.Epsilon), Square(weight)))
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
