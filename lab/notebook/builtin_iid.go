package notebook

import (
	"math"
	"strings"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/infer"
	"pushforward/lab/model"
	"pushforward/lab/syntax"
)

func init() {
	register(Distributions, Builtin{
		Signature: "iid(X, n)",
		Doc:       "A random sample: a list of n independent copies of X. Its sum, mean, var, sd, min, max, median and items are random variables, and so is anything fitted to it.",
		Example:   "xs = iid(Uniform(0, 1), 5)\nE[max(xs)]\nP(mean(xs) > 0.7)",
		run: func(c *call) (Value, error) {
			X := c.arg("X").copied("iid", "write a formula of it, as in M + iid(Normal(0, 1), n) or iid(Uniform(0, 1), n) < P")
			if !model.IsRandom(X) {
				c.arg("X").want("a random variable")
			}
			return model.NewIID(X, c.arg("n").scalar())
		},
	})
}

// copied returns the variable that a function takes independent copies of. A textbook's copies usually share a
// random parameter, as the tosses of one coin do, and independent ones would not. So the reader must say which.
func (a argument) copied(function, howToShare string) *formula.Expr {
	X := a.variable()
	if model.HasChildren(X) && !a.isCallOf("copy") {
		a.fail("%s of a variable with a random parameter is ambiguous. If all the copies share the parameter, %s. If each has its own, write %[1]s(copy(X), n)", function, howToShare)
	}
	return X
}

// isCallOf reports whether the argument is written as a call of a function.
func (a argument) isCallOf(function string) bool {
	call, isCall := a.node.(*syntax.Call)
	if !isCall {
		return false
	}
	name, isName := call.Func.(*syntax.Name)
	return isName && name.Text == function
}

// A sortedSample is sort(xs), whose items are no longer independent. It is good only for taking one of them.
type sortedSample struct{ items *formula.Expr }

// isIID reports whether the argument is a random sample, or a formula of its items.
func (a argument) isIID() bool { return kindOf(a.value) == kindIID }

// sampleSize is the length of such an argument. It may be a function's parameter.
func (a argument) sampleSize() *formula.Expr {
	n, _ := model.SizeOf(a.formula()) // checkFormula has refused unequal lengths
	return n
}

// statistic reduces some items, which are a formula of the argument's.
func (a argument) statistic(by model.Reduction, items, k *formula.Expr) *formula.Expr {
	return model.Statistic{By: by, Of: items, N: a.sampleSize(), K: k}.Formula()
}

func (a argument) sampleSum(items *formula.Expr) *formula.Expr {
	return a.statistic(model.Summed, items, nil)
}

func (a argument) sampleMean(items *formula.Expr) *formula.Expr {
	return formula.Div(a.sampleSum(items), a.sampleSize())
}

func (a argument) ranked(k *formula.Expr) *formula.Expr {
	return a.statistic(model.Ranked, a.formula(), k)
}

// sampleQuantile interpolates between ranks, as the quantile of a list does.
func sampleQuantile(a, levels argument) *formula.Expr {
	ranks(levels, 1)
	items, err := formula.Items(levels.formula())
	levels.check(err)
	for i, p := range items {
		rank := formula.Add(formula.Mul(p, formula.Sub(a.sampleSize(), count(1))), count(1))
		below, above := formula.Floor(rank), formula.Neg(formula.Floor(formula.Neg(rank)))
		items[i] = interpolate(a.ranked(below), a.ranked(above), formula.Sub(rank, below))
		if a.ranked(below).Key() == a.ranked(above).Key() {
			items[i] = a.ranked(below)
		}
	}
	if levels.isData() {
		return listOf(items)
	}
	return items[0]
}

// sampleItems evaluates xs[k] and sort(xs)[k], for a number or a list of them.
func sampleItems(a, index argument) *formula.Expr {
	by := model.Picked
	if sorted, is := a.value.(sortedSample); is {
		by, a.value = model.Ranked, sorted.items
	}
	if index.isIID() {
		index.fail("a condition would keep a random number of items: write sum(xs*(xs > 0))/sum(xs > 0) for their mean, and so on")
	}
	if kindOf(index.value) == kindOpen {
		return a.statistic(by, a.formula(), index.formula())
	}
	size, known := a.sampleSize().Constant()
	if !known {
		size = math.MaxInt32
	}
	var items []*formula.Expr
	for _, place := range index.numbered(a, int(size)) {
		items = append(items, a.statistic(by, a.formula(), count(place+1)))
	}
	if index.isData() {
		return listOf(items)
	}
	return items[0]
}

// hasSample reports whether the argument is a random variable that is made from a random sample.
func (a argument) hasSample() bool {
	return kindOf(a.value) == kindVariable && model.HasIID(a.formula())
}

// estimate answers a question about the extreme of f, a formula of x and of a random sample. The answer is a random variable.
func (c *call) estimate(e calculus.Extreme, f, x *formula.Expr) *formula.Expr {
	a, b := c.arg("a").variable(), c.arg("b").variable()
	if ends, err := formula.Floats(a, b); err == nil && !(ends[0] < ends[1]) {
		c.fail("the range's lower end, %g, must be below its upper end, %g", ends[0], ends[1])
	}
	upright := f
	if e == calculus.Least {
		upright = formula.Neg(f)
	}
	place := infer.Estimator(upright, x, a, b)
	if model.FitOf(place) != nil {
		c.note("%s", infer.GridRemark)
	}
	if strings.HasPrefix(c.function.builtin.Name, "arg") {
		return place
	}
	return f.Substitute(x, place)
}

// bodyOrStatistic is body for a function that may have a random sample in it.
func (a argument) bodyOrStatistic() (f, x *formula.Expr) {
	x = a.parameter(0)
	if a = a.apply(x); a.hasSample() {
		return a.formula(), x
	}
	return a.scalar(), x
}

// refuseAsVariable explains a question that is asked of a whole random sample.
func (a argument) refuseAsVariable() {
	name := syntax.Excerpt(a.source)
	if strings.ContainsAny(name, " +-*/^<>=") {
		name = "(" + name + ")"
	}
	a.fail("%s needs one random variable, but %s is %s: take one item, as in %s[1], or a statistic, such as mean(%s)",
		a.callee, syntax.Excerpt(a.source), kindIID, name, syntax.Excerpt(a.source))
}
