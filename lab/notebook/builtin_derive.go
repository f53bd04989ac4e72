package notebook

import (
	"strings"

	"pushforward/lab/derive"
	"pushforward/lab/figure"
	"pushforward/lab/figure/gallery"
	"pushforward/lab/figure/scene"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/syntax"
)

func init() {
	register(Questions, Builtin{
		Signature: "derive(Y)",
		Doc:       "The density of Y as a formula, with the steps that lead to it. For a pair, write derive([U, V]). Sliders stay letters.",
		Example:   "X ~ Exponential(2)\nY = X^2\nderive(Y)",
		run: func(c *call) (Value, error) {
			a := c.arg("Y")
			result, err := a.derive()
			c.check(err)
			return derived{&result.Derivation, a.branchFigure(result.Branches)}, nil
		},
	})
}

// derived is the value of derive(…). Its scene may be nil.
type derived struct {
	derivation *figure.Derivation
	scene      *scene.Scene
}

// outputs returns a random variable, or the two of a pair.
func (a argument) outputs() []*formula.Expr {
	const wanted = "a random variable, or a pair such as [U, V]"
	switch a = a.unlabelled(); {
	case kindOf(a.value) == kindVariable:
		return []*formula.Expr{a.formula()}
	case kindOf(a.value) != kindList || !model.IsRandom(a.formula()):
		a.want(wanted)
	}
	items, err := formula.Items(a.formula())
	if a.check(err); len(items) != 2 {
		a.want(wanted)
	}
	return items
}

// derive works out the argument's distribution, with its sliders as letters where they can be.
func (a argument) derive() (*derive.Result, error) {
	p := derive.Problem{Outputs: a.outputs(), Typed: syntax.Excerpt(a.source)}
	if len(model.Parameters(p.Outputs...)) > 0 {
		a.fail("derive cannot stand inside a function: make its parameter a slider, which stays a letter")
	}
	for _, name := range syntax.FreeNames(a.node) {
		p.Mentioned = append(p.Mentioned, name.Text)
	}
	nodes := []syntax.Node{a.node, nil}
	if list, isList := a.node.(*syntax.List); isList {
		nodes = list.Items
	} else if len(p.Outputs) == 2 {
		nodes[0] = nil
	}
	for i := range p.Outputs {
		p.Names = append(p.Names, "")
		if name, isName := nodes[i].(*syntax.Name); isName {
			p.Names[i] = name.Text
		}
	}
	if h, inNotebook := a.in.host.(*running); inNotebook && h.statement.showsDirectly(a.node) {
		l := lettering{session: h.session, values: map[*statement][]Value{}}
		if lettered, changed := l.argument(h.statement, a); changed {
			p.Outputs, p.AtValues, p.Letters = lettered.outputs(), p.Outputs, l.letters
		}
	}
	return derive.Derive(p)
}

// branchFigure draws a map of one named variable with its branches. It is nil for any other.
func (a argument) branchFigure(branches [][2]float64) *scene.Scene {
	sources := model.Sources(a.unlabelled().formula())
	if len(branches) == 0 || len(sources) != 1 {
		return nil
	}
	name, _, _ := strings.Cut(sources[0].Name(), "(")
	s, err := gallery.Branches(scene.Variable{Name: name, Expr: sources[0]}, a.random(), branches)
	if err != nil {
		a.in.note("The map is not drawn: %v.", err)
	}
	return s
}
