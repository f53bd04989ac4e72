package notebook

import (
	"math"
	"slices"
	"sort"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

func init() {
	register(Data,
		Builtin{
			Signature: "sum(list)",
			Doc:       "The sum of a list or a sample.",
			Example:   "d = [1, 2, 3]\nsum(d^2)",
			run: func(c *call) (Value, error) {
				if a := c.arg("list"); a.isStream() {
					return streamSum(a), nil
				}
				return formula.Sum(c.arg("list").list())
			},
		},
		Builtin{
			Signature: "len(list)",
			Doc:       "The number of values in a list or a sample.",
			Example:   "len([4, 8, 15])",
			run:       func(c *call) (Value, error) { return count(c.arg("list").size()), nil },
		},
		Builtin{
			Signature: "first(list, n)",
			Doc:       "The first n values of a list or a sample.",
			Example:   "first([4, 8, 15, 16], 2)",
			run:       first,
		},
	)
}

func length(list *formula.Expr) int {
	n, _, _ := formula.Length(list) // checkFormula has refused lists of unequal length
	return n
}

func count(n int) *formula.Expr { return formula.Const(float64(n)) }

// exactLength is the length up to which a list's items are kept as exact formulas. Longer lists are data.
const exactLength = 64

// longList returns the values of a list of data, if e is one and floats hold them all.
func longList(e *formula.Expr) (values []float64, ok bool) {
	if length(e) <= exactLength || len(e.Vars()) > 0 {
		return nil, false
	}
	values, err := formula.Values(e)
	return values, err == nil
}

func listOf(items []*formula.Expr) *formula.Expr {
	if len(items) <= exactLength {
		return formula.ListOf(items...)
	}
	values := make([]float64, len(items))
	for i, item := range items {
		var ok bool
		if values[i], ok = item.Constant(); !ok {
			return formula.ListOf(items...)
		}
	}
	return formula.List(values)
}

func first(c *call) (Value, error) {
	a, n := c.arg("list"), c.arg("n").whole(0, math.MaxInt64)
	if n > int64(a.size()) {
		c.arg("n").fail("the list has only %s", plural(a.size(), "value"))
	}
	if a.isStream() {
		return a.firstDraws(int(n)), nil
	}
	list := a.list()
	if rows := formula.Rows(list); rows != nil && formula.IsClosed(list) {
		return formula.Column(c.arg("list").numbers()[:n], rows[:n]), nil
	}
	if values, ok := longList(list); ok {
		return formula.List(values[:n]), nil
	}
	items, err := formula.Items(list)
	if err != nil {
		return nil, err
	}
	return formula.ListOf(items[:n]...), nil
}

// filledList returns a list that is not empty.
func (a argument) filledList() *formula.Expr {
	list := a.list()
	if length(list) == 0 {
		a.fail("%s needs at least one value, but this list is empty", a.callee)
	}
	return list
}

func listMean(a argument) *formula.Expr {
	if a.isStream() {
		return formula.Const(a.summary().Mean())
	}
	list := a.filledList()
	if dist.IsRandom(list) {
		a.fail("%s of a list of random variables is ambiguous: ask about one of them, or about sum(…)/len(…)", a.callee)
	}
	sum, err := formula.Sum(list)
	a.check(err)
	return formula.Div(sum, count(length(list)))
}

// listVariance divides by n - 1.
func listVariance(a argument) *formula.Expr {
	if a.size() < 2 {
		a.fail("%s divides by n - 1, so it needs at least two values", a.callee)
	}
	if a.isStream() {
		return streamVariance(a)
	}
	a = a.stored()
	list := a.list()
	squares, err := formula.Sum(formula.Pow(formula.Sub(list, listMean(a)), count(2)))
	a.check(err)
	return formula.Div(squares, count(length(list)-1))
}

// listQuantiles interpolates between the sorted values, as R and NumPy do by default.
func listQuantiles(list, levels argument) []*formula.Expr {
	nth := sortedItems(list)
	items, err := formula.Items(levels.formula())
	levels.check(err)
	last := length(list.list()) - 1
	for i, p := range levels.numbers() {
		if !(0 <= p && p <= 1) {
			levels.fail("a quantile's probability must be between 0 and 1, not %s", formatFloat(p))
		}
		below, share := math.Modf(p * float64(last))
		low := nth(int(below))
		if share > 0 {
			weight := formula.Sub(formula.Mul(items[i], count(last)), formula.Const(below))
			low = formula.Add(formula.Mul(formula.Sub(count(1), weight), low), formula.Mul(weight, nth(int(below)+1)))
		}
		items[i] = low
	}
	return items
}

// sortedItems returns a list's items by rank. An estimate among them stays one.
func sortedItems(a argument) func(rank int) *formula.Expr {
	list, values := a.filledList(), slices.Clone(a.numbers())
	if _, isData := longList(list); isData {
		slices.Sort(values)
		return func(rank int) *formula.Expr { return formula.Const(values[rank]) }
	}
	items, err := formula.Items(list)
	a.check(err)
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	sort.Slice(order, func(i, j int) bool { return values[order[i]] < values[order[j]] })
	return func(rank int) *formula.Expr { return items[order[rank]] }
}
