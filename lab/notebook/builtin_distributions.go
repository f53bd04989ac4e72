package notebook

import (
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

func init() {
	register(Distributions,
		Builtin{
			Signature: "Discrete(values, weights) or Discrete(values)",
			Doc:       "Takes each of the values with probability proportional to its weight. Without weights, all are equally likely.",
			Example:   "K ~ Discrete([1, 2, 3], [3, 2, 1])\nK",
			run: func(c *call) (Value, error) {
				if !c.has("weights") {
					values := c.arg("values").filledList()
					return dist.Defined(model.Discrete(values, formula.List(slices.Repeat([]float64{1}, length(values)))))
				}
				return dist.Defined(model.Discrete(c.arg("values").list(), c.arg("weights").list()))
			},
		},
		Builtin{
			Signature: "Density(f, lo, hi)",
			Doc:       "Has a density proportional to f between lo and hi. f may not be negative.",
			Example:   "X ~ Density(x -> x^2, 0, 3)\nX",
			run:       density(model.Density),
		},
		Builtin{
			Signature: "LogDensity(f, lo, hi)",
			Doc:       "Has a density proportional to exp(f) between lo and hi.",
			Example:   "X ~ LogDensity(x -> x^2 - x^4, -inf, inf)\nX",
			run:       density(model.LogDensity),
		},
		Builtin{
			Signature: "FromCDF(F, lo, hi)",
			Doc:       "Has the cdf F between lo and hi. F may never fall, and must reach 1. Each jump is a point mass, and so is a start above 0.",
			Example:   "X ~ FromCDF(x -> x^2, 0, 1)\nX",
			run:       fromCDF,
		},
		Builtin{
			Signature: "Mixture(variables, weights)",
			Doc:       "Is distributed as one of the variables, chosen with probability proportional to its weight. This averages their densities, which a weighted sum of the variables does not.",
			Example:   "X ~ Mixture([Normal(0, 1), Normal(4, 0.5)], [3, 1])\nX",
			run: func(c *call) (Value, error) {
				return dist.Defined(model.NewMixture(c.arg("variables").items(), c.arg("weights").items()))
			},
		},
		Builtin{
			Signature: "Joint(f, xlo, xhi, ylo, yhi)",
			Doc:       "A dependent pair, with density proportional to f(x, y) on a rectangle.",
			Example:   "X, Y ~ Joint((x, y) -> x + y, 0, 1, 0, 1)\nmean(X*Y)",
			run: func(c *call) (Value, error) {
				f, x, y := c.arg("f").body2()
				pair, err := model.NewJoint(f, x, y, c.arg("xlo").scalar(), c.arg("xhi").scalar(), c.arg("ylo").scalar(), c.arg("yhi").scalar())
				c.check(err)
				_, err = dist.Defined(pair[0], nil)
				return tuple{pair[0], pair[1]}, err
			},
		},
		Builtin{
			Signature: "BivariateNormal(mx, my, sx, sy, rho)",
			Doc:       "A pair of normals with the means mx and my, the standard deviations sx and sy, and the correlation rho.",
			Example:   "X, Y ~ BivariateNormal(0, 0, 1, 2, 0.6)\ncov(X, Y)",
			run: func(c *call) (Value, error) {
				X, Y, err := model.BivariateNormal(c.arg("mx").variable(), c.arg("my").variable(), c.arg("sx").variable(), c.arg("sy").variable(), c.arg("rho").variable())
				if err == nil && model.HasChildren(Y) {
					_, err = dist.Defined(Y, nil)
				}
				return tuple{X, Y}, err
			},
		},
		Builtin{
			Signature: "given(X, condition)",
			Doc:       "A new independent variable, distributed as X is when the condition holds. A == B on continuous variables is the limit of abs(A - B) < ε. A, B = given([X, Y], condition) keeps a pair together.",
			Example:   "T ~ Exponential(2)\nmean(given(T, T > 3))",
			run:       given,
		},
		Builtin{
			Signature: "copy(X)",
			Doc:       "A new independent variable with the distribution of X.",
			Example:   "U ~ Uniform(0, 1)\nvar(U + U)\nvar(U + copy(U))",
			run:       func(c *call) (Value, error) { return model.Copy(c.arg("X").variable()) },
		},
		Builtin{
			Signature: "iidsum(X, n)",
			Doc:       "The sum of n independent copies of X. n may be a random count.",
			Example:   "pdf(iidsum(Uniform(0, 1), 3), 1.5)",
			run: func(c *call) (Value, error) {
				X := c.arg("X").copied("iidsum", "give it to the family of the sum, as in Binomial(n, P), Poisson(n*L) or Gamma(n, L)")
				return dist.Defined(model.IIDSum(X, c.arg("n").variable()))
			},
		},
	)
}

func density(build func(f, x, lo, hi *formula.Expr) (*formula.Expr, error)) func(*call) (Value, error) {
	return func(c *call) (Value, error) {
		x := c.arg("f").parameter(0)
		f := c.arg("f").apply(x).variable()
		c.markIfUnbounded(f)
		return dist.Defined(build(f, x, c.arg("lo").variable(), c.arg("hi").variable()))
	}
}

func fromCDF(c *call) (Value, error) {
	x := c.arg("F").parameter(0)
	F, lo := c.arg("F").apply(x).variable(), c.arg("lo").variable()
	c.markIfUnbounded(F)
	X, err := dist.Defined(model.FromCDF(F, x, lo, c.arg("hi").variable()))
	if err == nil && lo.IsNumber() && lo.Number().IsFinite() {
		// A wrong lower end is the likelier cause, so the reader is told.
		if start, _ := F.Substitute(x, lo).Constant(); start > model.CDFRounding {
			c.note("F starts from %s, so that much probability is a point mass at %s.", formatFloat(start), lo)
		}
	}
	return X, err
}

// items returns those of a list that is not empty.
func (a argument) items() []*formula.Expr {
	items, err := formula.Items(a.filledList())
	a.check(err)
	return items
}

// markIfUnbounded says of a distribution that no bounds can vouch for the function that it is made from.
func (c *call) markIfUnbounded(f *formula.Expr) {
	if f.HasNoBounds() {
		c.keepRemarks([]string{formula.UnverifiedRemark})
	}
}
