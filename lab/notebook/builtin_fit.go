package notebook

import (
	"math"
	"slices"
	"strings"

	"pushforward/lab/formula"
	"pushforward/lab/infer"
)

const exampleFit = "x = [1, 2, 3, 4, 5]\ny = [2.9, 5.2, 6.8, 9.3, 10.9]\nbest = fit((x, a, b) -> a + b*x, x, y, errors = 0.2)\n"

func init() {
	register(Inference,
		Builtin{
			Signature: "fit(f, x, y, errors = dy, from = list, to = list, start = list, level = p) or fit(loglik = ll)",
			Doc: "Fits a curve such as (x, a, b) -> a + b*x to points by least squares, or the arguments of a log likelihood by its maximum. " +
				"It shows estimates, standard errors, correlations and profile intervals. errors are the standard deviations of y, which are otherwise estimated from the scatter. " +
				"from, to and start have a number for each parameter. A, B = fit(…) gives the parameters as correlated normal variables, so a formula of them has its uncertainty.",
			Example: exampleFit + "best\nA, B = best\nsd(-A/B)",
			run:     fit,
		},
		Builtin{
			Signature: "estimates(fit)",
			Doc:       "The best values of a fit's parameters, as a list.",
			Example:   exampleFit + "estimates(best)",
			run:       func(c *call) (Value, error) { return formula.List(c.arg("fit").fitted().Estimates), nil },
		},
		Builtin{
			Signature: "confint(fit, name)",
			Doc:       "The ends of the profile interval for the parameter of that name, at the fit's level, which is 0.95 unless it was given.",
			Example:   exampleFit + `confint(best, "b")`,
			run: func(c *call) (Value, error) {
				f := c.arg("fit").fitted()
				i := slices.Index(namesOf(f.Parameters), c.arg("name").text())
				if i < 0 {
					c.arg("name").fail("this fit has no such parameter: it has %s", strings.Join(namesOf(f.Parameters), ", "))
				}
				return formula.List([]float64{f.Intervals[i].Lo, f.Intervals[i].Hi}), nil
			},
		},
		Builtin{
			Signature: "residuals(fit)",
			Doc:       "Each y less the fitted curve, as a list.",
			Example:   exampleFit + "qq(residuals(best))",
			run: func(c *call) (Value, error) {
				f := c.arg("fit").fitted()
				if f.Curve == nil {
					c.fail("only the fit of a curve has residuals, and this is that of a likelihood")
				}
				return formula.Column(f.Curve.Residuals, f.rows), nil
			},
		},
	)
}

// fitted is the result of fit.
type fitted struct {
	*infer.Fit
	// x and y name a curve's data, and rows are theirs in a file.
	x, y string
	rows []int
	// variables are made when first asked for, and are the same wherever they are given names by =.
	variables []*formula.Expr
}

func (a argument) fitted() *fitted {
	f, ok := a.value.(*fitted)
	if !ok {
		a.want("the result of fit(…)")
	}
	return f
}

func fit(c *call) (Value, error) {
	f, function := &fitted{}, c.arg(c.either("f", "loglik"))
	var err error
	if c.has("x") || c.has("y") || c.has("errors") {
		err = f.ofCurve(c, function)
	} else {
		if params := function.function().Params; !c.has("loglik") && len(params) > 1 && params[0] == "x" {
			c.fail("a curve needs its points, as in fit(f, x, y), and a log likelihood its name, as in fit(loglik = f)")
		}
		s := c.search(function, 0)
		f.Fit, err = infer.MaximumLikelihood(function.apply(s.Parameters...).scalar(), s)
	}
	c.check(err)
	f.Remarks = append(f.Remarks, fractionRemarks(c.wholeAmong(f.Parameters))...)
	c.keepRemarks(f.Remarks)
	return f, nil
}

func (f *fitted) ofCurve(c *call, function argument) (err error) {
	x, y := c.arg("x").unlabelled().stored(), c.arg("y").unlabelled().stored()
	curve := infer.Curve{Variable: function.parameter(0), X: x.exactNumbers(), Y: y.exactNumbers()}
	if params := function.function().Params; c.has("loglik") || looksLikeRanges(params, x.source, curve) {
		c.failWith(c.span, c.rewritten("loglik = "+function.source, "from = "+x.source, "to = "+y.source),
			"fit takes a curve's points here, and a likelihood's ranges by name: write fit(loglik = %s, from = …, to = …)", function.label())
	}
	together := formula.Add(x.list(), y.list())
	if c.has("errors") {
		errors := c.arg("errors")
		if curve.Errors = errors.numbers(); kindOf(errors.value) == kindNumber {
			curve.Errors = slices.Repeat(curve.Errors, len(curve.X))
		} else {
			together = formula.Add(together, errors.list())
		}
	}
	_, _, err = formula.Length(together)
	c.check(err)
	s := c.search(function, 1)
	curve.Formula = function.apply(append([]*formula.Expr{curve.Variable}, s.Parameters...)...).scalar()
	f.x, f.y, f.rows = c.arg("x").label(), c.arg("y").label(), formula.Rows(together)
	f.Fit, err = infer.LeastSquares(curve, s)
	return err
}

// looksLikeRanges recognizes fit(ll, lo, hi), which is written as argmax is.
func looksLikeRanges(params []string, xSource string, c infer.Curve) bool {
	if len(params) < 2 || len(c.X) != len(params) || len(c.Y) != len(params) || params[0] == xSource || params[0] == "x" {
		return false
	}
	return strings.HasPrefix(xSource, "[") && slices.EqualFunc(c.X, c.Y, func(lo, hi float64) bool { return lo < hi })
}

// search reads what to fit, which is a function's parameters from the ith on, and where.
func (c *call) search(function argument, i int) infer.Search {
	s := infer.Search{Parameters: function.unknowns(i), Level: 0.95}
	if len(s.Parameters) == 0 || function.function().builtin != nil {
		function.fail("fit needs a function with parameters to fit, such as (x, a, b) -> a + b*x, where x comes first")
	}
	each := func(name string, otherwise float64) []float64 {
		if !c.has(name) {
			return slices.Repeat([]float64{otherwise}, len(s.Parameters))
		}
		c.arg(name).ends(s.Parameters)
		return c.arg(name).numbers()
	}
	s.Lo, s.Hi = each("from", math.Inf(-1)), each("to", math.Inf(1))
	if c.has("start") {
		s.Start = each("start", 0)
	}
	if c.has("level") {
		s.Level = c.arg("level").number()
	}
	return s
}

// parameters gives a fit's parameters to some names, as variables. After ~ they are new ones.
func (a argument) parameters(names []string) (values []Value) {
	f := a.fitted()
	if len(names) != len(f.Parameters) {
		a.fail("the left side has %s, but the fit has %s: %s", plural(len(names), "name"), plural(len(f.Parameters), "parameter"), strings.Join(namesOf(f.Parameters), ", "))
	}
	variables := f.variables
	if variables == nil || a.in.isDeclaration {
		var err error
		variables, err = f.Variables()
		a.check(err)
	}
	if !a.in.isDeclaration {
		f.variables = variables
	}
	for _, X := range variables {
		values = append(values, X)
	}
	return values
}

func namesOf(xs []*formula.Expr) (names []string) {
	for _, x := range xs {
		names = append(names, x.Name())
	}
	return names
}
