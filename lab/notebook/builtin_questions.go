package notebook

import (
	"errors"

	"pushforward/lab/dist"
	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/syntax"
)

func init() {
	register(Questions,
		Builtin{
			Signature: "pdf(X, x)",
			Doc:       "The density of the continuous part of X at x, and inf at a pole. It is a formula of x, which may be a list or a variable. pdf([U, V], [u, v]) is the joint density of a pair.",
			Example:   "X ~ Uniform(1, 3)\npdf(1/X, 0.5)",
			run:       orPair(dist.Solver.PairPDF, "x", pdf),
		},
		Builtin{
			Signature: "pmf(X, k)",
			Doc:       "The probability that X equals k. It is a formula of k, which may be a list or a variable.",
			Example:   "pmf(Binomial(5, 0.3), [0, 1, 2])",
			run:       orPair(dist.Solver.PairPMF, "k", func(c *call) (Value, error) { return c.solver().PMF(c.arg("X").distribution(), c.arg("k").formula()) }),
		},
		Builtin{
			Signature: "support(X)",
			Doc:       "The ends of the intervals that X lies in, as a sorted list. Of a discrete variable, it gives the least and the greatest value.",
			Example:   "X ~ Uniform(-1, 2)\nsupport(X^2)\nsupport(1/X)",
			run:       func(c *call) (Value, error) { return c.solver().Support(c.arg("X").variable()) },
		},
		Builtin{
			Signature: "cdf(X, x)",
			Doc:       "The probability that X is at most x. It is a formula of x, so cdf(X, X) is uniform.",
			Example:   "cdf(Normal(0, 1), 1.96)",
			run:       orPair(dist.Solver.PairCDF, "x", func(c *call) (Value, error) { return c.solver().CDF(c.arg("X").distribution(), c.arg("x").formula()) }),
		},
		Builtin{
			Signature: "quantile(X, p)",
			Doc:       "The least value at which the cdf reaches p. It is a formula of p, so quantile(X, U) is the transformation method. Of a list, it interpolates between the sorted values.",
			Example:   "quantile(Exponential(1), [0.25, 0.5, 0.75])",
			run:       func(c *call) (Value, error) { return quantile(c, c.arg("X"), c.arg("p")) },
		},
		Builtin{
			Signature: "median(X)",
			Doc:       "The quantile at one half.",
			Example:   "X ~ Normal(0, 1)\nmedian(exp(X))",
			run: func(c *call) (Value, error) {
				return quantile(c, c.arg("X"), argument{in: c.execution, value: formula.Const(0.5)})
			},
		},
		Builtin{
			Signature: "prob(condition)",
			Doc:       "The probability of a condition on random variables, or the share of a list or a sample that meets it.",
			Example:   "X ~ Normal(0, 1)\nprob(-1 < X < 1)",
			run:       prob,
		},
		Builtin{
			Signature: "mean(X)",
			Doc:       "The mean of a variable, a list or a sample. It is inf where it diverges one way, and an error where it does both ways. mean(Y | X) is a random variable, a formula of X.",
			Example:   "X ~ Uniform(1, 3)\nmean(1/X)",
			run:       orGiven(dist.Solver.MeanGiven, moment(dist.Solver.Mean, listMean)),
		},
		Builtin{
			Signature: "var(X)",
			Doc:       "The variance. Of a list or a sample, it divides by n - 1.",
			Example:   "var(Uniform(0, 1))",
			run:       orGiven(dist.Solver.VarGiven, moment(dist.Solver.Var, listVariance)),
		},
		Builtin{
			Signature: "sd(X)",
			Doc:       "The standard deviation: the root of the variance.",
			Example:   "sd([2, 4, 4, 5])",
			run:       orGiven(sdGiven, moment(dist.Solver.SD, func(a argument) *formula.Expr { return formula.Sqrt(listVariance(a)) })),
		},
		Builtin{
			Signature: "mode(X)",
			Doc:       "The highest point of the density, or the largest point mass where there are any. Ties give a sorted list. Of a pair [U, V], it is the highest point of the joint density.",
			Example:   "X ~ Normal(0, 1)\nmode(exp(X))",
			run:       mode,
		},
		Builtin{
			Signature: "hpd(X, p)",
			Doc:       "The ends of the smallest set that holds probability p, as a sorted list. Of a list or a sample, it is the shortest interval that holds that share of the values.",
			Example:   "hpd(Gamma(3, 1), 0.9)",
			run:       hpd,
		},
	)
}

// distribution returns a random variable whose parameters may be lists.
func (a argument) distribution() *formula.Expr {
	if e, ok := a.value.(*formula.Expr); ok && model.IsRandom(e) && !a.isIID() {
		return e
	}
	return a.variable()
}

// moment makes a question that has one meaning for a variable and another for a list.
func moment(ofVariable func(dist.Solver, *formula.Expr) (*formula.Expr, error), ofList func(argument) *formula.Expr) func(*call) (Value, error) {
	return func(c *call) (Value, error) {
		X := c.arg("X")
		if X.isData() || X.isIID() {
			return ofList(X), nil
		}
		return ofVariable(c.solver(), X.variable())
	}
}

func pdf(c *call) (Value, error) {
	density, err := dist.PDF(c.arg("X").distribution(), c.arg("x").formula())
	if errors.Is(err, exact.ErrNoDensity) && c.isWritten() {
		mass := syntax.Replace(c.span, "pmf("+c.arg("X").source+", "+c.arg("x").source+")")
		c.failWith(c.span, []syntax.Repair{mass}, "%v", err)
	}
	return density, err
}

func mode(c *call) (Value, error) {
	if c.arg("X").together() == nil {
		return dist.Mode(c.arg("X").variable())
	}
	at, err := c.solver().PairMode(c.arg("X").pair())
	if err == nil {
		c.keepRemarks(formula.Remarks(formula.Add(at[0], at[1])))
		return listOf(at), nil
	}
	return nil, err
}

func prob(c *call) (Value, error) {
	a := c.arg("condition")
	if event, ok := a.value.(conditional); ok {
		if !formula.IsCondition(event.of) {
			a.fail("prob needs an event before the bar, as in prob(Y > 1 | X)")
		}
		return event.ask(c, dist.Solver.MeanGiven)
	}
	condition := a.condition()
	if a.isData() && !model.IsRandom(condition) {
		return listMean(a), nil
	}
	p, err := c.solver().Prob(condition)
	if err == nil {
		a.noteIfBarMeantOr(p)
	}
	if err != nil || !formula.IsList(p) || !formula.IsClosed(p) {
		return p, err
	}
	c.keepRemarks(formula.Remarks(p))
	items, err := formula.Items(p) // as in prob(X > [1, 2])
	return listOf(items), err
}

// condition returns a formula that is only ever 1 or 0.
func (a argument) condition() *formula.Expr {
	e := a.formula()
	if !formula.IsCondition(e) {
		a.want("a condition such as X > 1")
	}
	if a.isIID() {
		a.refuseAsVariable()
	}
	return e
}
