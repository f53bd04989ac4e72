package notebook

import (
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/formula/reduce"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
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
				} else if a.isIID() {
					return a.sampleSum(a.formula()), nil
				}
				return reduce.Sum(c.arg("list").list())
			},
		},
		Builtin{
			Signature: "len(list)",
			Doc:       "The number of values in a list or a sample.",
			Example:   "len([4, 8, 15])",
			run:       func(c *call) (Value, error) { return c.arg("list").count(), nil },
		},
		Builtin{
			Signature: "first(list, n)",
			Doc:       "The first n values of a list or a sample.",
			Example:   "first([4, 8, 15, 16], 2)",
			run:       first,
		},
		Builtin{
			Signature: "sort(list)",
			Doc:       "The values of a list or a sample, from the least up. Of a random sample or a short list of variables, it gives their order statistics.",
			Example:   "sort([4, 15, 8])",
			run: func(c *call) (Value, error) {
				if a := c.arg("list"); a.isIID() {
					return sortedSample{a.formula()}, nil
				}
				return sorted(c.arg("list").stored()), nil
			},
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

func sorted(a argument) *formula.Expr {
	list := a.list()
	switch {
	case length(list) == 0:
		return list
	case !formula.IsClosed(list):
		return sortedFormulas(a)
	}
	if values, isData := longList(list); isData {
		values = slices.Clone(values)
		numeric.Sort(values)
		return formula.List(values)
	}
	items, nth := make([]*formula.Expr, length(list)), sortedItems(a)
	for rank := range items {
		items[rank] = nth(rank)
	}
	return listOf(items)
}

// sortedFormulas sorts items whose order is not yet known.
func sortedFormulas(a argument) *formula.Expr {
	items, err := formula.Items(a.list())
	a.check(err)
	if len(items) > formula.MostSorted {
		a.fail("a list of variables or formulas can be sorted only up to the limit of %d items: for independent copies, sort iid(X, n)", formula.MostSorted)
	}
	return formula.ListOf(formula.Sorted(items)...)
}

// filledList returns a list that is not empty.
func (a argument) filledList() *formula.Expr {
	list := a.list()
	if length(list) == 0 {
		a.fail("%s needs at least one value, but this list is empty", a.callee)
	}
	return list
}

// count is the length of a list, a sample or a random sample.
func (a argument) count() *formula.Expr {
	if a.isIID() {
		return a.sampleSize()
	}
	return count(a.size())
}

func listMean(a argument) *formula.Expr {
	if a.isIID() {
		return a.sampleMean(a.formula())
	}
	if a.isStream() {
		return formula.Const(a.summary().Mean())
	}
	list := a.filledList()
	if model.IsRandom(list) {
		a.fail("%s of a list of random variables is ambiguous: ask about one of them, or about sum(…)/len(…)", a.callee)
	}
	sum, err := reduce.Sum(list)
	a.check(err)
	return formula.Div(sum, count(length(list)))
}

func (a argument) needTwoValues() {
	if n, known := a.count().Constant(); known && n < 2 {
		a.fail("%s needs at least two values, as a variance divides by n - 1", a.callee)
	}
}

// listVariance divides by n - 1.
func listVariance(a argument) *formula.Expr {
	a.needTwoValues()
	if a.isStream() {
		return streamVariance(a)
	}
	if a.isIID() {
		return formula.Div(a.sampleSum(formula.Pow(formula.Sub(a.formula(), listMean(a)), count(2))), formula.Sub(a.count(), count(1)))
	}
	a = a.stored()
	list := a.list()
	squares, err := reduce.Sum(formula.Pow(formula.Sub(list, listMean(a)), count(2)))
	a.check(err)
	return formula.Div(squares, count(length(list)-1))
}
