package notebook

import (
	"strings"

	"pushforward/lab/figure/gallery"
	"pushforward/lab/figure/scene"
	"pushforward/lab/formula"
	"pushforward/lab/syntax"
)

// maxLabel is how many letters fit along an axis on a phone.
const maxLabel = 34

// item returns something that can be plotted.
func (a argument) item() scene.Item {
	switch v := a.unlabelled().value.(type) {
	case scene.Mark, scene.Rug:
		return v
	case *Function:
		return a.curve()
	case *fitted:
		a.fail("a fit draws itself: write %s on a line of its own", a.source)
	case *scene.Scene:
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
func (a argument) values() scene.Variable {
	name := a.label()
	l, _ := a.value.(labelled)
	a = a.unlabelled()
	switch k := kindOf(a.value); {
	case k == kindList && formula.IsClosed(a.formula()):
	case k != kindVariable && k != kindSample && k != kindNumber:
		a.want("a random variable, a sample or a list of numbers")
	}
	return scene.Variable{Name: name, Expr: a.formula(), Role: l.role}
}

// random returns a random variable, with its name.
func (a argument) random() scene.Variable {
	if kindOf(a.unlabelled().value) != kindVariable {
		a.unlabelled().want("a random variable")
	}
	return a.values()
}

// curve returns a function of one number. It is named f(x) if it has a name, and otherwise by its formula.
func (a argument) curve() scene.Function {
	body, x := a.unlabelled().body()
	f := scene.Function{Name: a.label() + "(" + x.Name() + ")", Body: body, Param: x}
	if l, ok := a.value.(labelled); ok {
		f.Name, f.Role = l.text, l.role
	} else if lambda, ok := syntax.Unparen(a.node).(*syntax.Lambda); ok {
		a.source = a.source[lambda.Body.Pos().Start-a.span.Start : lambda.End-a.span.Start]
		f.Name = a.label()
	}
	return f
}

// scene returns a figure, or the one that the value shows alone.
func (a argument) scene() *scene.Scene {
	if s, ok := a.value.(*scene.Scene); ok {
		return s
	}
	if len(a.together()) == 2 {
		return a.pairScene()
	}
	if f, ok := a.value.(*fitted); ok {
		s, err := gallery.FitScene(f.Fit, f.x, f.y)
		a.check(err)
		return s
	}
	s, err := scene.Describe(a.item(), a.in.seed())
	a.check(err)
	return s
}
