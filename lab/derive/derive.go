// Package derive works out the distribution of a formula as a formula, with the steps that a textbook would show.
//
// It computes in package algebra, exactly, and lets sample points guide each choice of sign or branch. So nothing
// that it finds is trusted: [Derive] holds each result against the numerical engine before it returns it.
package derive

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/derive/algebra"
	"pushforward/lab/derive/typeset"
	"pushforward/lab/effort"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// A Problem asks for the distribution of one variable, or of a pair.
type Problem struct {
	Outputs []*formula.Expr
	// Names are the outputs', and are "" where they have none.
	Names []string
	// Typed is the outputs' text. Mentioned are the names in it, none of which an output without a name may take.
	Typed     string
	Mentioned []string
	// Letters are the free variables of the outputs.
	Letters []Slider
	// AtValues are the outputs as the engine made them from the letters' values. They may have a number where the others have a question.
	AtValues []*formula.Expr
}

// A Slider is a number that stays a symbol. Its formula must hold about Value, and is checked from Min to Max.
type Slider struct {
	Var                   *formula.Expr
	Value, Min, Max, Step float64
}

// A Result is a derivation, with what a figure of it needs.
type Result struct {
	figure.Derivation
	// Branches are the ranges of the input on which the map is monotone, if there is one input.
	Branches [][2]float64
}

// Derive goes as far as it can. It fails if there is nothing to show, or if the engine does not confirm what there is.
func Derive(p Problem) (*Result, error) {
	result, err := effort.Within(p.Outputs[0].Meter(), allowance, p.search)
	if errors.Is(err, effort.ErrTooMuch) {
		err = errors.New("no formula was found that the numerical engine could confirm in time. plot and pdf give the distribution in numbers")
	}
	return result, err
}

func (p Problem) search() (*Result, error) {
	result, err := p.attempt(nil)
	if len(p.Letters) == 0 || err == nil && result.Code != nil {
		return result, err
	}
	// A letter may need its value: a whole exponent, or two rates that are equal.
	trials := [][]Slider{p.Letters}
	if err != nil && len(p.Letters) > 1 && len(p.Letters) <= maxLettersTriedAlone {
		trials = append(slices.Collect(slices.Chunk(p.Letters, 1)), p.Letters)
	}
	for _, fixed := range trials {
		other, otherErr := p.attempt(fixed)
		if otherErr == nil && other.Code != nil {
			return other, nil
		}
		if err != nil {
			result, err = other, otherErr
		}
	}
	if p.Outputs = p.AtValues; err != nil && p.Outputs != nil {
		if other, otherErr := p.attempt(p.Letters); otherErr == nil {
			return other, nil
		}
	}
	return result, err
}

// attempt derives with some letters fixed at their values.
func (p Problem) attempt(fixed []Slider) (result *Result, err error) {
	if p.Outputs, err = bind(p.Outputs, fixed); err != nil {
		return nil, err
	}
	free := model.Parameters(p.Outputs...)
	taken := p.Letters
	p.Letters = slices.DeleteFunc(slices.Clone(p.Letters), func(l Slider) bool { return !slices.Contains(free, l.Var) })
	w := newWork(p, taken)
	result, err = algebra.Try(func() *Result { return w.finish(w.solve()) })
	if errors.Is(err, ErrOnCurve) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("no formula was found, as %w. plot and pdf give the distribution in numbers", err)
	}
	if len(fixed) > 0 {
		var values []typeset.Math
		for _, l := range fixed {
			values = append(values, typeset.Row(typeset.Letter(l.Var.Name()), "=", w.number(l.Value)))
		}
		result.Words = append(result.Words, typeset.Say("This is for %v: other values may need another formula.", listed(values)))
	}
	return result, nil
}

// bind gives letters their values.
func bind(formulas []*formula.Expr, letters []Slider) ([]*formula.Expr, error) {
	if len(letters) == 0 {
		return formulas, nil
	}
	variables, values := make([]*formula.Expr, len(letters)), make([]*formula.Expr, len(letters))
	for i, l := range letters {
		variables[i], values[i] = l.Var, formula.Const(l.Value).On(l.Var.Meter())
	}
	return model.Bind(func(e *formula.Expr) *formula.Expr { return e.SubstituteAll(variables, values) }, formulas...)
}

// expr is short for a symbolic expression.
type expr = algebra.Expr

// work is one attempt at a problem.
type work struct {
	Problem
	*algebra.Domain
	// names are in use, and variables counts those made so far.
	names     map[string]bool
	variables int
	// initials has the variable that each small letter is kept for.
	initials map[string]string
	// symbols stand for the engine's variables, and inputs are the random ones among them, and those made on the way.
	symbols    map[*formula.Expr]*expr
	inputs     []*input
	statistics []statistic
	// operations counts those that have been translated.
	operations int
	// constants have a value and no exact form.
	constants []*expr

	// losesDigits is set where the check finds that the terms of the result nearly cancel.
	losesDigits bool

	// method names the last stage, if it has a name.
	method string
	steps  []figure.Step
	// cdfSteps are a second route to the last stage, and branches are those of its map.
	cdfSteps []figure.Step
	branches []branch
}

func newWork(p Problem, reserved []Slider) *work {
	w := &work{Problem: p, names: map[string]bool{"e": true, "d": true, "f": true}, initials: map[string]string{}, symbols: map[*formula.Expr]*expr{}}
	for _, l := range reserved {
		w.names[l.Var.Name()] = true
	}
	var witness *algebra.Point
	for i, l := range p.Letters {
		w.symbols[l.Var] = algebra.Sym(l.Var.Name(), algebra.Letter)
		witness = witness.With(w.symbols[l.Var], l.generic(i))
	}
	w.Domain = algebra.NewDomain(witness)
	return w
}

func (l Slider) isWhole() bool {
	return l.Step == math.Floor(l.Step) && l.Value == math.Floor(l.Value)
}

// generic is a value close by at which no coincidence holds, such as that the letter is 0, or equal to the ith other.
func (l Slider) generic(i int) float64 {
	nudge := genericNudge * (l.Max - l.Min) * math.Sqrt(float64(i)+math.E)
	switch {
	case l.isWhole() && l.Step > 0 && l.Value > 1:
		return l.Value
	case l.Value+nudge > l.Max:
		return l.Value - nudge
	}
	return l.Value + nudge
}

// An answer is a distribution that has been worked out.
type answer interface {
	// check fails unless the engine agrees, at one value of the letters.
	check(c checker)
	// describe fills in the result.
	describe(w *work, d *figure.Derivation)
	// formulas returns all its expressions.
	formulas() []*expr
}

func (w *work) solve() answer {
	for _, name := range w.Names {
		w.names[name] = true
	}
	w.reserveNames(w.Outputs)
	for _, name := range w.Mentioned {
		w.names[name] = true
	}
	if len(w.Outputs) == 2 {
		return w.pair()
	}
	leaf := w.Outputs[0]
	if condition := model.AsCondition(leaf); condition != nil {
		return w.node(condition, w.newVariable(w.Names[0], algebra.Output, "Y", "Z"))
	}
	if s := model.SourceOf(leaf); s != nil && (w.Names[0] == "" || w.Names[0] == leaf.Name()) {
		if s.Factor == nil && !model.Is[*model.Child](leaf) {
			return w.source(leaf, w.newVariable(leaf.Name(), algebra.Output, "Y", "Z"))
		}
		x := w.translate(leaf)
		return w.lawOf(w.inputs[slices.IndexFunc(w.inputs, func(in *input) bool { return in.x.Is(x) })].as(algebra.Output), x, algebra.One)
	}
	if model.IsStatistic(leaf) {
		return w.lawOfStatistic(w.newVariable(w.Names[0], algebra.Output, "Y", "Z"), leaf)
	}
	g := w.outputs()[0]
	return w.lawOf(w.newVariable(w.Names[0], algebra.Output, "Y", "Z"), g, algebra.One)
}

func (w *work) finish(a answer) *Result {
	result := &Result{}
	if l, isLaw := a.(*law); isLaw {
		w.nameFamily(l)
	}
	conditions := w.confirm(a)
	a.describe(w, &result.Derivation)
	result.Words = append(result.Words, conditions...)
	if l, isLaw := a.(*law); isLaw && w.Names[0] == "" {
		result.Words = append(result.Words, typeset.Say("Here %v stands for %s.", l.name, w.Typed))
	}
	if w.losesDigits {
		result.Words = append(result.Words, typeset.Say("Its terms nearly cancel in places, where floating-point code loses digits. pdf keeps them."))
	}
	for _, c := range w.constants {
		result.Words = append(result.Words, typeset.Say("Here %v.", typeset.Row(c, "≈", typeset.Decimal(w.Value(c)))))
	}
	result.Methods = []figure.Method{{Name: cmp.Or(w.method, "Steps"), Steps: w.steps}}
	if w.cdfSteps != nil {
		result.Methods = append(result.Methods, figure.Method{Name: "By the cdf", Steps: w.cdfSteps})
	}
	at := w.at(w.Letters)
	for _, b := range w.branches {
		result.Branches = append(result.Branches, [2]float64{at.Eval(b.x.Lo), at.Eval(b.x.Hi)})
	}
	return result
}

// at returns the point at which the letters have some values.
func (w *work) at(letters []Slider) (p *algebra.Point) {
	for _, l := range letters {
		p = p.With(w.symbols[l.Var], l.Value)
	}
	return p
}

// try does some work, and takes back its steps if it fails.
func try[T any](w *work, do func() T) (T, error) {
	steps, cdfSteps, branches := w.steps, w.cdfSteps, w.branches
	result, err := algebra.Try(do)
	if err != nil {
		w.steps, w.cdfSteps, w.branches = steps, cdfSteps, branches
	}
	return result, err
}

// quietly does some work without showing its steps.
func quietly[T any](w *work, do func() T) T {
	defer func(steps []figure.Step) { w.steps, w.cdfSteps, w.branches = steps, nil, nil }(w.steps)
	return do()
}
