package derive

import (
	"math"
	"slices"
	"strings"

	. "pushforward/lab/derive/algebra"
	"pushforward/lab/derive/typeset"
	"pushforward/lab/dist"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// An input is a variable whose law is known, or one of a pair whose joint density is.
type input struct {
	law
	joint *joint
	// parent is set where the law is conditional on another input, whose symbol is in it.
	parent *input
	// leaf is the engine's variable, unless the input was made on the way.
	leaf *formula.Expr
}

// A joint is a density of two inputs on a rectangle.
type joint struct {
	inputs [2]*input
	cell   Cell
	f      *expr
}

var inputNames = []string{"X", "W", "V", "U", "S", "T"}

func (w *work) addInput(leaf *formula.Expr) {
	if child := model.As[*model.Child](leaf); child != nil {
		w.addChild(leaf, child)
		return
	}
	if f := model.SourceOf(leaf).Factor; f != nil {
		w.addJoint(f)
		return
	}
	v := w.newVariable(leaf.Name(), Input, inputNames...)
	w.symbols[leaf] = v.x
	l := w.source(leaf, v.as(Output))
	w.inputs = append(w.inputs, &input{law: *l.renamed(v), leaf: leaf})
}

// inputsOf returns those that some expressions have, with their partners.
func (w *work) inputsOf(all ...*expr) []*input {
	return slices.DeleteFunc(slices.Clone(w.inputs), func(in *input) bool {
		return !slices.ContainsFunc(all, func(e *expr) bool {
			hasChild := slices.ContainsFunc(w.inputs, func(child *input) bool { return child.parent == in && e.Has(child.x) })
			return e.Has(in.x) || hasChild || in.joint != nil && (e.Has(in.joint.inputs[0].x) || e.Has(in.joint.inputs[1].x))
		})
	})
}

func (w *work) translateAll(formulas []*formula.Expr) []*expr {
	all := make([]*expr, len(formulas))
	for i, e := range formulas {
		all[i] = w.translate(e)
	}
	return all
}

// withCorrelated translates some formulas, on the sources that renew gives them. First it shows how any correlated variables in
// them are made of independent ones, as the other steps speak only of those.
func (w *work) withCorrelated(renew func(...*formula.Expr) []*formula.Expr, formulas ...*formula.Expr) []*expr {
	correlated, n := model.CorrelatedInputs(formulas...), len(formulas)
	for _, input := range correlated {
		w.names[input.Name], formulas = true, append(slices.Clip(formulas), input.Expr)
	}
	all := w.translateAll(renew(formulas...))
	var definitions lines
	for i, input := range correlated {
		definitions = append(definitions, equation(0, Sym(input.Name, Output), w.inNames(all[n+i]))...)
	}
	if definitions != nil {
		w.step(figure.Given, "Independent inputs", typeset.Say("Write the variables that were defined together in terms of independent ones."), definitions)
	}
	return all[:n]
}

// outputs translates the problem's formulas.
func (w *work) outputs() []*expr {
	return w.withCorrelated(func(same ...*formula.Expr) []*formula.Expr { return same }, w.Outputs...)
}

// source returns the law of one of the model's nodes, with the steps to it if it takes any. Where it has no formula, its density has a name.
func (w *work) source(leaf *formula.Expr, v variable) *law {
	inputs, constants := len(w.inputs), len(w.constants)
	w.SetUnit(v.x, w.unitOf(leaf))
	l, err := try(w, func() *law { return w.node(model.SourceOf(leaf).Node, v) })
	isAnswer := leaf == w.Outputs[0] && len(w.Outputs) == 1
	if err == nil && (l.unfinished == nil || isAnswer) {
		return l
	}
	if isAnswer {
		Fail("%v", err)
	}
	w.inputs, w.constants = w.inputs[:inputs], w.constants[:constants]
	return w.numericalSource(leaf, v)
}

// unitOf returns the power of ten that a source's draws are about as large as. It is 1 if that will do, or there are no draws.
func (w *work) unitOf(leaf *formula.Expr) float64 {
	size, _ := Try(func() float64 {
		return typicalSize(w.checker(nil).draws(must(bind([]*formula.Expr{leaf}, w.Letters))...)[0])
	})
	if exponent := math.Round(math.Log10(size)); math.Abs(exponent) > 1 && !math.IsInf(exponent, 0) {
		return math.Pow(10, exponent)
	}
	return 1
}

func (w *work) node(node model.Node, v variable) *law {
	switch node := node.(type) {
	case *model.Member:
		return w.lawOfMember(v, w.member(node))
	case *model.Table:
		return w.table(v, node)
	case *model.Typed:
		w.symbols[node.X] = v.x
		f := w.translate(node.F)
		if node.IsLog {
			f = Exp(f)
		}
		return w.normalized(&law{variable: v, pieces: []piece{{Range: Range{X: v.x, Lo: w.translate(node.Lo), Hi: w.translate(node.Hi)}, f: f}}},
			typeset.Say("The density of %v is given up to a constant, so divide it by its integral.", v.name))
	case *model.Weighted:
		return w.posterior(v, node)
	case *model.Replica:
		return w.lawOf(v, w.translate(model.Clone(node.Of)[0]), One)
	case *model.Condition:
		parts := w.withCorrelated(model.Clone, node.Of, node.Holds)
		w.step(figure.Given, "What is asked", typeset.Say("%v is distributed as %v is, given that %v.", v.name, w.inNames(parts[0]), typeset.Condition(w.inNames(parts[1]))))
		return w.lawOf(v, parts[0], parts[1])
	case *model.Mixture:
		return w.lawOf(v, w.translate(model.Clone(node.Formula())[0]), One)
	case *model.Cumulative:
		w.symbols[node.X] = v.x
		l := w.smoothed(&law{variable: v, pieces: []piece{{Range: Range{X: v.x, Lo: w.translate(node.Lo), Hi: w.translate(node.Hi)}, f: w.translate(node.F)}}})
		for i, p := range l.pieces {
			l.pieces[i].f = Derivative(p.f, v.x)
		}
		return w.normalized(l, typeset.Say("The density of %v is the slope of its cdf.", v.name))
	case *model.Sum:
		return w.sumOfCopies(v, node)
	}
	Fail("this kind of variable has no rules here")
	return nil
}

func (w *work) member(node *model.Member) member {
	m := member{strings.TrimSpace(node.Family.Name + " " + string(node.Family.Count)), w.translateAll(node.Params)}
	if forms[m.family] == nil {
		Fail("the density of %s has no formula here", m.family)
	}
	for i, p := range m.p {
		if p.Role != Input {
			m.p[i] = Shortest(p, w.Simplify(p))
		}
	}
	return m
}

func (w *work) table(v variable, node *model.Table) *law {
	values, errValues := formula.Items(node.Values)
	weights, errWeights := formula.Items(node.Weights)
	if errValues != nil || errWeights != nil || len(values) > maxTableRows {
		Fail("its table is too long")
	}
	l, masses := &law{variable: v}, w.translateAll(weights)
	for i, at := range w.translateAll(values) {
		w.Assume(masses[i])
		w.addMass(l, at, Div(masses[i], Add(masses...)))
	}
	return w.tidy(l)
}

// normalized scales a density so that its integral is 1.
func (w *work) normalized(typed *law, why figure.Words) *law {
	l := w.smoothed(typed)
	total, err := Try(func() *expr {
		total := Zero
		for _, p := range l.pieces {
			w.Compare(p.Lo, p.Hi)
			total = Add(total, w.mass(Cell{p.Range}, p.f))
		}
		return w.Simplify(total)
	})
	if err != nil {
		if len(w.Letters) > 0 {
			Fail("%v", err)
		}
		area := 0.0
		for _, p := range l.pieces {
			area += w.checker(nil).integral(p.f, p.Range, nil)
		}
		total = Div(One, w.constant("C", 1/area))
	}
	if !total.Is(One) {
		var integrals []typeset.Math
		for _, p := range l.pieces {
			integrals = append(integrals, typeset.Integral(p.Range, typeset.Factor(p.f)))
		}
		w.step(figure.Given, "Normalize", why, equation(0, typeset.Join("+", integrals), total))
	}
	for i, p := range l.pieces {
		l.pieces[i].f = w.Within(p.Range).Simplify(Div(p.f, total))
	}
	return w.tidy(l)
}

func (w *work) posterior(v variable, node *model.Weighted) *law {
	prior := quietly(w, func() *law { return w.lawOf(v, w.translate(model.Clone(node.Prior)[0]), One) }).renamed(v)
	w.symbols[node.T] = v.x
	if !prior.isContinuous() {
		Fail("its prior has no density")
	}
	constants := len(w.constants)
	log, pieces := w.translate(node.Log), prior.pieces
	prior.pieces = nil
	for _, p := range pieces {
		for _, part := range w.Smooth(Cell{p.Range}, One, log) {
			// A term without the parameter only scales the likelihood.
			terms := slices.DeleteFunc(slices.Clone(Expand(part.Forms[1]).Terms()), func(term *expr) bool { return !term.Has(v.x) })
			prior.pieces = append(prior.pieces, piece{Range: part.Cell[0], f: Mul(p.f, Exp(Add(terms...)))})
		}
	}
	l := w.normalized(prior, typeset.Say("By Bayes' theorem, the posterior is the prior times the likelihood, divided by its integral."))
	if !l.pieces[0].f.IsClosedForm() {
		Fail("its normalizing constant has no formula")
	}
	w.constants = w.constants[:constants]
	return l
}

func (w *work) sumOfCopies(v variable, node *model.Sum) *law {
	n := w.translate(node.N)
	first := w.translate(model.Clone(node.Of)[0])
	if in := w.inputsOf(first); len(in) == 1 && in[0].x.Is(first) {
		if l := w.closedSum(v, []summand{{in[0], One, n}}, Zero); l != nil {
			return l
		}
	}
	if node.Copies == 0 || node.Copies > maxCopies {
		Fail("a sum of so many copies has no short formula")
	}
	sum := first
	for range node.Copies - 1 {
		copied := model.Clone(node.Of)[0]
		for _, leaf := range model.Sources(copied) {
			copied = copied.Substitute(leaf, model.New(leaf.Meter(), "", model.SourceOf(leaf).Node))
		}
		sum = Add(sum, w.translate(copied))
	}
	return w.lawOf(v, sum, One)
}

// numericalSource takes a density from the engine, and writes it as f_X.
func (w *work) numericalSource(leaf *formula.Expr, v variable) *law {
	if len(model.Parameters(leaf)) > 0 {
		Fail("the density of %s has no formula", v.name.Name)
	}
	known, err := dist.LawOf(leaf)
	if err != nil || len(known.Atoms()) > 0 {
		Fail("the distribution of %s has no formula", v.name.Name)
	}
	pieces := known.Pieces()
	f := Opaque("f_"+v.name.Name, func(x float64) float64 {
		density, _ := known.PDF(x) // an error leaves 0, which fails the check
		return density
	})
	return &law{variable: v, pieces: []piece{{Range: Range{X: v.x, Lo: w.number(pieces[0].Lo), Hi: w.number(pieces[len(pieces)-1].Hi)}, f: f(v.x)}}}
}

func (w *work) addJoint(factor *model.Factor) {
	node := factor.Joint
	if node == nil {
		Fail("the joint density of its variables has no formula here")
	}
	j := &joint{}
	for i, leaf := range factor.Members {
		in := &input{law: law{variable: w.newVariable(leaf.Name(), Input, inputNames...)}, joint: j, leaf: leaf}
		w.symbols[leaf], w.symbols[node.Vars[i]] = in.x, in.x
		j.inputs[i], j.cell = in, append(j.cell, Range{X: in.x, Lo: w.translate(node.Lo[i]), Hi: w.translate(node.Hi[i])})
		w.inputs = append(w.inputs, in)
	}
	f := w.translate(node.F)
	total := w.mass(j.cell, f)
	j.f = Div(f, total)
	if !total.Is(One) {
		w.step(figure.Given, "Normalize", typeset.Say("The joint density is given up to a constant, so divide it by its integral over the rectangle, which is %v.", total))
	}
}
