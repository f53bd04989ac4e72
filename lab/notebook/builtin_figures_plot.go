package notebook

import (
	"strings"
	"unicode"

	"pushforward/lab/figure"
	"pushforward/lab/formula"
)

// maxPlotted is the most things in one plot, or figures side by side.
const maxPlotted = 24

// maxLabel is how many letters fit along an axis on a phone.
const maxLabel = 34

func init() {
	register(Figures,
		Builtin{
			Signature: "plot(a, …, from = x, to = x, ymin = y, ymax = y, title = text, xlabel = text, ylabel = text, top = f, toplabel = text)",
			Doc:       "Random variables, samples, lists and functions on shared axes. The ranges are chosen for you unless you give them. top adds a second axis, which reads f(x).",
			Example:   "X ~ Normal(0, 1)\nplot(X^2, sample(X^2, 1e5))",
			run:       plot,
		},
		Builtin{
			Signature: "label(a, text, role = text)",
			Doc:       `In a figure, a under another name. role = "input" or "output" gives it that colour.`,
			Example:   `plot(label(Normal(0, 1), "light tails"), label(Cauchy(0, 1), "heavy tails"))`,
			run: func(c *call) (Value, error) {
				c.arg("a").item()
				role, known := roles[c.textOr("role", "")]
				if !known {
					c.arg("role").fail(`role must be "input" or "output"`)
				}
				return labelled{c.arg("a").value, c.arg("text").text(), role}, nil
			},
		},
		Builtin{
			Signature: "mark(x, text, on = a)",
			Doc:       "In a plot, a labelled line at x, or at each number of a list. With on, a labelled point on that function or density.",
			Example:   "X ~ Gamma(3, 1)\nplot(X, mark(mode(X), \"mode\", on = X), mark(mean(X), \"mean\"))",
			run:       mark,
		},
		Builtin{
			Signature: "rug(data)",
			Doc:       "In a plot, a tick on the axis for each number of a list.",
			Example:   "plot(Normal(0, 1), rug([0.93, 0.25, -1.18, 1.64]))",
			run: func(c *call) (Value, error) {
				return figure.Rug{Values: c.arg("data").numbers()}, nil
			},
		},
		Builtin{
			Signature: "beside(a, …)",
			Doc:       "Figures side by side, two to a row. On a narrow screen they stack.",
			Example:   "X ~ Normal(0, 1)\nbeside(plot(X), plot(exp(X)))",
			run: func(c *call) (Value, error) {
				var scenes []*figure.Scene
				for _, a := range c.plotted() {
					scenes = append(scenes, a.scene())
				}
				return figure.Beside(scenes), nil
			},
		},
	)
}

// labelled is a value under the name and in the colour that label gave it.
type labelled struct {
	value Value
	text  string
	role  figure.Role
}

var roles = map[string]figure.Role{"": "", "input": figure.Input, "output": figure.Output}

func plot(c *call) (Value, error) {
	var items []figure.Item
	for _, a := range c.plotted() {
		items = append(items, a.item())
	}
	options := figure.PlotOptions{
		X: c.bounds("from", "to"), Y: c.bounds("ymin", "ymax"), Seed: c.seed(),
		Title: c.textOr("title", ""), XLabel: c.textOr("xlabel", ""), YLabel: c.textOr("ylabel", ""),
	}
	if c.has("top") {
		options.Top = new(c.arg("top").curve())
		options.Top.Name = c.textOr("toplabel", options.Top.Name)
	}
	return figure.Plot(items, options)
}

func mark(c *call) (Value, error) {
	m := figure.Mark{Name: c.textOr("text", c.arg("x").label()), At: c.arg("x").numbers()}
	m.Typed = !strings.ContainsFunc(c.arg("x").source, unicode.IsLetter)
	if c.has("on") {
		on := c.arg("on").unlabelled()
		if k := kindOf(on.value); k != kindFunction && k != kindVariable {
			on.want("a function or a random variable")
		}
		m.On = on.item()
	}
	return m, nil
}

func (c *call) plotted() []argument {
	if len(c.all()) > maxPlotted {
		c.fail("%s is given more than the limit of %d things", c.function.Name, maxPlotted)
	}
	return c.all()
}

// item returns something that can be plotted.
func (a argument) item() figure.Item {
	switch v := a.value.(type) {
	case figure.Mark, figure.Rug:
		return v
	case labelled:
		switch item := a.unlabelled().item().(type) {
		case figure.Function:
			item.Name, item.Role = v.text, v.role
			return item
		case figure.Variable:
			item.Name, item.Role = v.text, v.role
			return item
		default:
			return item
		}
	case *Function:
		return a.curve()
	}
	if kindOf(a.value) == kindFigure {
		a.fail("a figure cannot go inside a plot: use beside(…) to set figures side by side")
	}
	return a.values()
}

func (a argument) unlabelled() argument {
	if l, ok := a.value.(labelled); ok {
		a.value = l.value
	}
	return a
}

// label is what a figure calls the argument: its text as typed, or what label(…) gave it.
func (a argument) label() string {
	if l, ok := a.value.(labelled); ok {
		return l.text
	}
	text := []rune(strings.Join(strings.Fields(a.source), " "))
	if len(text) > maxLabel {
		return string(text[:maxLabel-1]) + "…"
	}
	return string(text)
}

// values returns a random variable, a sample or a list of numbers, with its name.
func (a argument) values() figure.Variable {
	name := a.label()
	l, _ := a.value.(labelled)
	a = a.unlabelled()
	switch k := kindOf(a.value); {
	case k == kindList && formula.IsClosed(a.formula()):
	case k != kindVariable && k != kindSample && k != kindNumber:
		a.want("a random variable, a sample or a list of numbers")
	}
	return figure.Variable{Name: name, Expr: a.formula(), Role: l.role}
}

// random returns a random variable, with its name.
func (a argument) random() figure.Variable {
	if kindOf(a.unlabelled().value) != kindVariable {
		a.unlabelled().want("a random variable")
	}
	return a.values()
}

// curve returns a function of one number. It is named f(x) if it has a name, and otherwise by its formula.
func (a argument) curve() figure.Function {
	body, x := a.unlabelled().body()
	f := figure.Function{Name: a.label(), Body: body, Param: x}
	if _, isLabelled := a.value.(labelled); isLabelled {
		return f
	}
	if _, text, anonymous := strings.Cut(a.source, "->"); anonymous {
		a.source = text
		f.Name = a.label()
	} else {
		f.Name += "(" + x.Name() + ")"
	}
	return f
}

// scene returns a figure, or the figure that a variable, a sample or a list shows alone.
func (a argument) scene() *figure.Scene {
	if scene, ok := a.value.(*figure.Scene); ok {
		return scene
	}
	var scene *figure.Scene
	var err error
	if v, ok := a.item().(figure.Variable); ok {
		scene, err = figure.Describe(v, a.in.seed())
	} else {
		scene, err = figure.Plot([]figure.Item{a.item()}, figure.PlotOptions{})
	}
	a.check(err)
	return scene
}

func (c *call) textOr(name, otherwise string) string {
	if !c.has(name) {
		return otherwise
	}
	return c.arg(name).text()
}

// optionalNumber returns nil for an argument that was left out.
func (c *call) optionalNumber(name string) *float64 {
	if !c.has(name) {
		return nil
	}
	return new(c.arg(name).number())
}

func (c *call) bounds(lo, hi string) figure.Bounds {
	return figure.Bounds{Lo: c.optionalNumber(lo), Hi: c.optionalNumber(hi)}
}
