package notebook

import (
	"errors"
	"strings"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/infer"
	"pushforward/lab/model"
	"pushforward/lab/optimum"
)

func init() {
	register(Calculus,
		Builtin{
			Signature: "integral(f, a, b)",
			Doc:       "The integral of f from a to b. Either end may be infinite, and f need not be defined there.",
			Example:   "integral(x -> exp(-x^2), -inf, inf)",
			run: func(c *call) (Value, error) {
				f, x := c.arg("f").body()
				return calculus.Integral(f, x, c.arg("a").formula(), c.arg("b").formula())
			},
		},
		Builtin{
			Signature: "derivative(f, x)",
			Doc:       "The slope of f at x.",
			Example:   "derivative(x -> x^x, 2)",
			run: func(c *call) (Value, error) {
				f, x := c.arg("f").body()
				return calculus.DerivativeAt(f, x, c.arg("x").formula())
			},
		},
		Builtin{
			Signature: "argmax(f, a, b)",
			Doc:       "Where f is greatest between a and b: the global maximum. Ties give a sorted list. For a function of up to ten arguments, a and b are lists with an end for each, and so is the answer.",
			Example:   "argmax(x -> x*exp(-x), 0, inf)\nargmax((m, s) -> loglik(Normal(m, s), [4.1, 5.3, 4.8]), [-inf, 0], [inf, inf])",
			run:       extreme(calculus.Greatest, true),
		},
		Builtin{
			Signature: "argmin(f, a, b)",
			Doc:       "Where f is least between a and b: the global minimum. Ties give a sorted list. For several arguments, a and b are lists.",
			Example:   "argmin(m -> sum(([1, 2, 6] - m)^2), -inf, inf)",
			run:       extreme(calculus.Least, true),
		},
		Builtin{
			Signature: "maximum(f, a, b)",
			Doc:       "The greatest value of f between a and b. argmax gives its place. For several arguments, a and b are lists.",
			Example:   "maximum(x -> x*exp(-x), 0, inf)",
			run:       extreme(calculus.Greatest, false),
		},
		Builtin{
			Signature: "minimum(f, a, b)",
			Doc:       "The least value of f between a and b. argmin gives its place. For several arguments, a and b are lists.",
			Example:   "minimum(x -> x + 1/x, 0, inf)",
			run:       extreme(calculus.Least, false),
		},
		Builtin{
			Signature: "solve(f, a, b)",
			Doc:       "Where f is zero between a and b, ends included: a number, or a sorted list. f may also be an equation, such as x -> x^2 == 2.",
			Example:   "solve(x -> x^2 - 2, -inf, inf)",
			run: search(func(f, x, a, b *formula.Expr) (*formula.Expr, error) {
				if left, operator, right := formula.Comparison(f); operator == "==" {
					f = formula.Sub(left, right)
				} else if formula.IsCondition(f) && f.Has(x) {
					return nil, errors.New("solve needs a formula or one equation, but this is a condition: write x -> x^2 - 2, or x -> x^2 == 2")
				}
				if model.HasIID(f) {
					return infer.Root(f, x, a, b)
				}
				return calculus.Zeros(f, x, a, b)
			}),
		},
		Builtin{
			Signature: "inverse(f, y, a, b)",
			Doc:       "The x between a and b at which f(x) is y. f must keep rising or keep falling there. It is a formula of y.",
			Example:   "f(x) = x + ln(x)\ng(y) = inverse(f, y, 0, inf)\ng(1)",
			run: func(c *call) (Value, error) {
				f, x := c.arg("f").body()
				return calculus.Inverse(f, x, c.arg("y").formula(), c.arg("a").number(), c.arg("b").number())
			},
		},
		Builtin{
			Signature: "jacobian(f, g, a, b)",
			Doc:       "The signed determinant of the map (f, g) at the point (a, b).",
			Example:   "x(r, θ) = r*cos(θ)\ny(r, θ) = r*sin(θ)\njacobian(x, y, 2, 0.7)",
			run: func(c *call) (Value, error) {
				f, x, y := c.arg("f").body2()
				g := c.arg("g").apply(x, y).scalar()
				return calculus.Jacobian(f, g, x, y, c.arg("a").formula(), c.arg("b").formula())
			},
		},
	)
}

// search makes a question about a function over a range.
func search(find func(f, x, a, b *formula.Expr) (*formula.Expr, error)) func(*call) (Value, error) {
	return func(c *call) (Value, error) {
		f, x := c.arg("f").bodyOrStatistic()
		return find(f, x, c.arg("a").scalar(), c.arg("b").scalar())
	}
}

// extreme makes a question about the maximum or minimum of a function of one argument, or of several.
func extreme(e calculus.Extreme, isPlace bool) func(*call) (Value, error) {
	return func(c *call) (Value, error) {
		function := c.arg("f").function()
		if function.builtin != nil || len(function.Params) < 2 {
			f, x := c.arg("f").bodyOrStatistic()
			if model.HasIID(f) {
				return c.estimate(e, f, x), nil
			}
			xs := []*formula.Expr{x}
			return c.answer(extremeSearch{e, f, xs, c.arg("a").ends(xs), c.arg("b").ends(xs)}, isPlace)
		}
		xs := c.arg("f").unknowns(0)
		f := c.arg("f").apply(xs...)
		if f.hasSample() {
			f.fail("a random sample can be fitted in only one parameter at a time: put in the estimates of the others, as in s -> loglik(Normal(mean(xs), s), xs)")
		}
		return c.answer(extremeSearch{e, f.scalar(), xs, c.arg("a").ends(xs), c.arg("b").ends(xs)}, isPlace)
	}
}

// unknowns returns a fresh variable for each of a function's parameters, from the ith on.
func (a argument) unknowns(i int) (xs []*formula.Expr) {
	for ; i < len(a.function().Params); i++ {
		xs = append(xs, a.parameter(i))
	}
	if len(xs) > optimum.MaxUnknowns {
		a.fail("%s can search over at most %d arguments, but this function has %d", a.callee, optimum.MaxUnknowns, len(xs))
	}
	return xs
}

// ends returns one end of the range of each of some variables.
func (a argument) ends(xs []*formula.Expr) []*formula.Expr {
	if len(xs) == 1 && kindOf(a.value) != kindList {
		return []*formula.Expr{a.scalar()}
	}
	items, err := formula.Items(a.formula())
	a.check(err)
	if len(items) != len(xs) {
		a.fail("%s needs %s here, as a list in the order [%s], but got %d", a.callee, plural(len(xs), "number"), strings.Join(namesOf(xs), ", "), len(items))
	}
	for _, item := range items {
		a.value = item
		a.scalar()
	}
	return items
}
