package notebook

import (
	"strings"
	"unicode"

	"pushforward/lab/figure"
	"pushforward/lab/formula"
)

const (
	// Draws that a figure shows one by one.
	defaultPoints = 2000
	maxPoints     = 20_000

	defaultPosteriorDraws = 20_000
	maxPosteriorDraws     = 10_000_000
	maxMembers            = 6
)

func init() {
	register(Figures,
		Builtin{
			Signature: "areas(X, Y, at = x, width = w, follow = text, from = x, to = x)",
			Doc:       `A strip of X's probability carried through the map to Y, which is a formula of X or a function. follow carries any of "mode, median, mean" through it too.`,
			Example:   "X ~ Normal(0, 0.5)\nY = exp(X)\nareas(X, Y)",
			run:       areas,
		},
		Builtin{
			Signature: "rain(Y, n = count)",
			Doc:       "The transformation method: uniform drops go across to the cdf of Y, and down into a histogram.",
			Example:   "Y ~ Exponential(1)\nrain(Y)",
			draws:     true,
			run: func(c *call) (Value, error) {
				return figure.Rain(c.arg("Y").random(), c.countOr(defaultPoints, maxPoints), c.seed())
			},
		},
		Builtin{
			Signature: "warp(X1, X2, Y1, Y2)",
			Doc:       "A grid over X1 and X2, and its image under the formulas Y1 and Y2, with the local ratio of areas and the marginals.",
			Example:   "R ~ Uniform(0, 1)\nT ~ Uniform(0, 2pi)\nwarp(R, T, R*cos(T), R*sin(T))",
			draws:     true,
			run: func(c *call) (Value, error) {
				pair := func(a, b string) [2]figure.Variable { return [2]figure.Variable{c.arg(a).random(), c.arg(b).random()} }
				return figure.Warp(pair("X1", "X2"), pair("Y1", "Y2"), c.seed())
			},
		},
		Builtin{
			Signature: "scatter(X, Y, keep = condition, n = count)",
			Doc:       "Pairs of two variables, samples or lists. With keep, the pairs that meet the condition are told from the rest.",
			Example:   "X ~ Uniform(-1, 1)\nY ~ Uniform(-1, 1)\nscatter(X, Y, keep = X^2 + Y^2 < 1)",
			draws:     true,
			run: func(c *call) (Value, error) {
				var keep *formula.Expr
				if c.has("keep") {
					keep = c.arg("keep").values().Expr
				}
				return figure.Scatter(c.arg("X").values(), c.arg("Y").values(), keep, c.countOr(defaultPoints, maxPoints), c.seed())
			},
		},
		Builtin{
			Signature: "timing(a, …)",
			Doc:       "How long each sample takes to draw, timed on your own machine.",
			Example:   "timing(boxmuller(1e6), polar(1e6))",
			run: func(c *call) (Value, error) {
				var samples []figure.Variable
				for _, a := range c.plotted() {
					samples = append(samples, a.values())
				}
				return figure.Timing(samples)
			},
		},
		Builtin{
			Signature: "darts(X, envelope = f, n = count)",
			Doc:       "The rejection method, a proposal at a time, under the tightest box or an envelope. An envelope that dips is drawn with the bias that it causes.",
			Example:   "X ~ Beta(2, 4)\ndarts(X)",
			draws:     true,
			run: func(c *call) (Value, error) {
				var envelope *figure.Function
				if c.has("envelope") {
					envelope = new(c.arg("envelope").curve())
				}
				return figure.Darts(c.arg("X").random(), envelope, c.countOr(defaultPoints, maxPoints), c.seed())
			},
		},
		Builtin{
			Signature: "levels(X, Y, Z, at = z)",
			Doc:       "The curve on which Z, a formula of X and Y, takes one value, over their joint density and beside the density of Z.",
			Example:   "X ~ Uniform(0, 1)\nY ~ Uniform(0, 1)\nlevels(X, Y, X + Y)",
			draws:     true,
			run: func(c *call) (Value, error) {
				return figure.Levels(c.arg("X").random(), c.arg("Y").random(), c.arg("Z").random(), c.optionalNumber("at"), c.seed())
			},
		},
		Builtin{
			Signature: "stems(family, data, at)",
			Doc:       "The family's density at each parameter in at, with a stem for the likelihood of each data point.",
			Example:   "stems(σ -> Normal(0, σ), [0.93, 0.25, -1.18, 1.64], [1.3, 0.7])",
			run:       stems,
		},
		Builtin{
			Signature: "bayes(prior, loglik = ll, map = f, name = text, n = count) or bayes(prior, likelihood = L)",
			Doc:       "The prior, the rescaled likelihood, the posterior and draws from it, with the MLE and the MAP. With map, the same in that new parameter alongside.",
			Example:   "ll(σ) = loglik(Normal(0, σ), [0.93, 0.25, -1.18, 1.64])\nbayes(Uniform(0.5, 2.5), loglik = ll, map = σ -> σ^2, name = \"V\")",
			draws:     true,
			run: func(c *call) (Value, error) {
				ll, t := c.logLikelihood()
				var change *figure.Function
				if c.has("map") {
					change = new(c.change())
				}
				n := c.countOr(defaultPosteriorDraws, maxPosteriorDraws)
				return figure.Bayes(c.arg("prior").random().Expr, figure.Function{Body: ll, Param: t}, change, n, c.seed())
			},
		},
		Builtin{
			Signature: "square(ll, map, lo, hi, of = text, name = text)",
			Doc:       `Whether inferring from the log likelihood ll commutes with a change of parameter. of is "mle", "map" or "posterior".`,
			Example:   "ll(σ) = loglik(Normal(0, σ), [0.93, 0.25, -1.18, 1.64])\nsquare(ll, σ -> σ^2, 0.5, 2.5, of = \"posterior\", name = \"V\")",
			run: func(c *call) (Value, error) {
				over := figure.Range{Lo: c.arg("lo").number(), Hi: c.arg("hi").number()}
				return figure.Square(c.arg("ll").curve(), c.change(), over, strings.ToLower(c.textOr("of", "mle")))
			},
		},
		Builtin{
			Signature: "beads(T, X, Y)",
			Doc:       "The curve that X and Y, two formulas of T, trace out, with beads at equally probable steps of T and the densities of X and Y in the margins.",
			Example:   "T ~ Uniform(0, 2pi)\nbeads(T, cos(T), sin(2T))",
			draws:     true,
			run: func(c *call) (Value, error) {
				return figure.Beads(c.arg("T").random(), c.arg("X").random(), c.arg("Y").random(), c.seed())
			},
		},
	)
}

func areas(c *call) (Value, error) {
	x, y := c.arg("X").random(), c.arg("Y")
	var f figure.Function
	if kindOf(y.unlabelled().value) == kindFunction {
		f = y.curve()
	} else {
		var err error
		f, err = figure.MapFrom(x, y.values())
		y.check(err)
	}
	return figure.Areas(x, f, figure.AreasOptions{
		X: c.bounds("from", "to"), At: c.optionalNumber("at"), Width: c.optionalNumber("width"),
		Follow: strings.FieldsFunc(c.textOr("follow", ""), func(r rune) bool { return !unicode.IsLetter(r) }),
	})
}

func stems(c *call) (Value, error) {
	family, at := c.arg("family"), c.arg("at").numbers()
	if len(at) == 0 || len(at) > maxMembers {
		c.arg("at").fail("stems needs from 1 to %d values of the parameter, not %d", maxMembers, len(at))
	}
	var members []figure.Variable
	for _, t := range at {
		member := family.apply(formula.Const(t)).random()
		member.Name = family.parameter(0).Name() + " = " + formatFloat(t)
		members = append(members, member)
	}
	return figure.Stems(members, c.arg("data").numbers())
}

// change reads a change of parameter from the arguments map and name.
func (c *call) change() figure.Function {
	f := c.arg("map").curve()
	f.Name = c.textOr("name", f.Name)
	return f
}

// countOr reads the argument n.
func (c *call) countOr(otherwise int, most int64) int {
	if !c.has("n") {
		return otherwise
	}
	return int(c.arg("n").whole(1, most))
}
