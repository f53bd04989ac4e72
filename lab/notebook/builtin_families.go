package notebook

import (
	"math"
	"slices"
	"strings"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/syntax"
)

func init() {
	byName := map[string][]model.Family{}
	for _, f := range model.Families() {
		byName[f.Name] = append(byName[f.Name], f)
	}
	for _, variants := range byName {
		register(Distributions, family(variants))
	}
}

// An alternative is another way to give a family's parameter. It must be named, as books disagree on which is meant.
type alternative struct {
	param, name string
	// convert gives the parameter from a positive value. It is nil where the two are the same and may have either sign.
	convert func(*formula.Expr) *formula.Expr
}

// otherForms has the further signatures of some families, and what their names mean.
var otherForms = map[string]struct {
	signature    string
	alternatives []alternative
}{
	"Gamma":       {"Gamma(shape, scale = s)", []alternative{{"rate", "scale", reciprocal}}},
	"Exponential": {"Exponential(mean = m)", []alternative{{"rate", "mean", reciprocal}}},
	"Normal": {"Normal(mean = m, sd = s) or Normal(mu, variance = v)", []alternative{
		{"mu", "mean", nil},
		{"sigma", "sd", func(sd *formula.Expr) *formula.Expr { return sd }},
		{"sigma", "variance", formula.Sqrt},
	}},
}

func reciprocal(e *formula.Expr) *formula.Expr { return formula.Div(count(1), e) }

// family makes the built-in for the families of one name, which differ only in what they count.
func family(variants []model.Family) Builtin {
	f := variants[0]
	var forms []string
	for _, variant := range variants {
		params := strings.Join(f.Params, ", ")
		if variant.Count != "" {
			params += `, count = "` + string(variant.Count) + `"`
		}
		forms = append(forms, f.Name+"("+params+")")
	}
	if other, has := otherForms[f.Name]; has {
		forms = append(forms, other.signature)
	}
	return Builtin{
		Signature: strings.Join(forms, " or "),
		Doc:       f.Doc,
		Example:   "X ~ " + f.Name + "(" + f.Example + ")\nX",
		run: func(c *call) (Value, error) {
			params := make([]*formula.Expr, len(f.Params))
			for i, name := range f.Params {
				params[i] = c.familyParameter(name, otherForms[f.Name].alternatives)
			}
			chosen := c.counted(variants)
			c.wholeParameters = append(c.wholeParameters, chosen.OpenWholes(params)...)
			X, err := chosen.New(params...)
			if err == nil && model.HasChildren(X) {
				return dist.Defined(X, nil)
			}
			return X, err
		},
	}
}

// counted returns the family that the argument count asks for, where there is a choice.
func (c *call) counted(variants []model.Family) model.Family {
	if len(variants) == 1 {
		return variants[0]
	}
	const choice = `count = "trials" to count every trial, successes included, or count = "failures" to count only the failures`
	if !c.has("count") {
		c.failWith(c.span, c.eachCount(variants), "books differ on what %s counts: add %s", c.function.Name, choice)
	}
	asked, _ := c.arg("count").value.(string)
	i := slices.IndexFunc(variants, func(f model.Family) bool { return string(f.Count) == asked })
	if i < 0 {
		c.failWith(c.arg("count").span, c.eachCount(variants), "%s has no such count: write %s", c.function.Name, choice)
	}
	return variants[i]
}

// eachCount has the repairs that give a call each way of counting.
func (c *call) eachCount(variants []model.Family) (repairs []syntax.Repair) {
	args := slices.DeleteFunc(c.written(), func(arg string) bool { return strings.HasPrefix(tokensOf(arg), "count = ") })
	for _, f := range variants {
		repairs = append(repairs, c.rewritten(append(args, `count = "`+string(f.Count)+`"`)...)...)
	}
	return repairs
}

// familyParameter returns a parameter, by whichever one of its names it was given.
func (c *call) familyParameter(param string, alternatives []alternative) *formula.Expr {
	given := alternative{name: param}
	for _, other := range alternatives {
		if other.param == param && c.has(other.name) {
			c.either(given.name, other.name)
			given = other
		}
	}
	a := c.arg(given.name)
	value := a.familyParameter()
	if given.convert == nil {
		return value
	}
	for _, n := range a.definite() {
		if n.Text == "" && (n.Value <= 0 || math.IsInf(n.Value, 0)) {
			a.fail("the %s of %s must be positive and finite, not %v", a.name, a.callee, n)
		}
	}
	return given.convert(value)
}

// familyParameter returns a number, a random variable or a list.
func (a argument) familyParameter() *formula.Expr {
	if kindOf(a.value) == kindSample {
		return a.list()
	}
	return a.formula()
}
