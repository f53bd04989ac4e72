package notebook

import (
	"strconv"
	"strings"

	"pushforward/lab/figure/scene"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/sample"
	"pushforward/lab/syntax"
)

// A Value is what an expression gives: a *formula.Expr (a number, a list, a
// random variable or a sample), a *Function, a string, a *scene.Scene, or
// something that only built-ins understand.
type Value any

// A tuple is several values that belong together, as for a, b = sample([X, Y], n).
type tuple []Value

// A Function is a built-in, or a definition with the values that its names had where it was written.
type Function struct {
	Name   string
	Params []string

	builtin *Builtin
	body    syntax.Node
	env     *environment
}

func (f *Function) parameters() parameters {
	if f.builtin != nil {
		return f.builtin.parameters
	}
	return parameters{positional: f.Params}
}

func (f *Function) signature() string {
	if f.builtin != nil {
		return f.builtin.Signature
	}
	return f.Name + "(" + strings.Join(f.Params, ", ") + ")"
}

// A kind is what a value is to the reader. Its text is fit for a message.
type kind string

const (
	kindNumber      kind = "a number"
	kindOpen        kind = "a formula of a function's parameter"
	kindList        kind = "a list"
	kindVariable    kind = "a random variable"
	kindSample      kind = "a sample"
	kindIID         kind = "a random sample"
	kindSorted      kind = "a sorted random sample, which needs an index, as in sort(xs)[2]"
	kindFunction    kind = "a function"
	kindText        kind = "text"
	kindTuple       kind = "several values, which need a name each, as in a, b = …"
	kindConditional kind = "given a variable and no event, as only mean, var, sd and prob allow: give that variable a value, as in Y | X == 1"
	kindFit         kind = "a fit (A, B = fit(…) gives its parameters as variables, or A ~ fit(…) for one, and estimates(…) as numbers)"
	kindFigure      kind = "a figure"
	kindMark        kind = "the result of check, which belongs on a line of its own"
	kindDerivation  kind = "a derivation, which belongs on a line of its own"
	kindItem        kind = "a part of a figure, which belongs in plot(…)"
)

func kindOf(v Value) kind {
	switch v := v.(type) {
	case *formula.Expr:
		return kindOfFormula(v)
	case *Function:
		return kindFunction
	case string:
		return kindText
	case derived:
		return kindDerivation
	case checked:
		return kindMark
	case conditional:
		return kindConditional
	case sortedSample:
		return kindSorted
	case *fitted:
		return kindFit
	case tuple:
		return kindTuple
	case *scene.Scene:
		return kindFigure
	}
	return kindItem
}

func kindOfFormula(e *formula.Expr) kind {
	switch {
	case sample.IsSample(e):
		return kindSample
	case formula.IsList(e):
		return kindList
	case formula.IsClosed(e):
		return kindNumber
	case model.IsItemwise(e):
		return kindIID
	case model.IsRandom(e):
		return kindVariable
	}
	return kindOpen
}

func describe(v Value) string { return string(kindOf(v)) }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
