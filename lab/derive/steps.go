package derive

import (
	"slices"

	"pushforward/lab/derive/algebra"
	. "pushforward/lab/derive/typeset"
	"pushforward/lab/figure"
)

// lines are displayed equations.
type lines = []figure.Math

func step(stage figure.Stage, title string, words figure.Words, groups ...lines) figure.Step {
	return figure.Step{Stage: stage, Title: title, Words: words, Lines: slices.Concat(groups...)}
}

func (w *work) step(stage figure.Stage, title string, words figure.Words, groups ...lines) {
	w.steps = append(slices.Clip(w.steps), step(stage, title, words, groups...))
}

// equation sets a chain of equal things, without repeats, on as many lines as it needs. X = X needs none.
func equation(branch int, sides ...any) (all lines) {
	line, last, onLine := Row(sides[0]), Row(sides[0]), 0
	for _, side := range sides[1:] {
		next := Row(side)
		if next.Is(last) {
			continue
		}
		if more := Row(line, "=", next); onLine == 0 || more.Width <= lineWidth {
			line = more
		} else {
			all, line = append(all, line.Line(branch)), Row("=", next)
		}
		last, onLine = next, onLine+1
	}
	if onLine == 0 && len(sides) > 1 {
		return nil
	}
	return append(all, line.Line(branch))
}

// qualified sets a statement with the range that it is for: beside it if there is room, and otherwise below.
func qualified(branch int, statement, where Math) lines {
	if both := Row(statement, Gap, Text("for "), where); both.Width <= lineWidth {
		return lines{both.Line(branch)}
	}
	return lines{statement.Line(branch), Row(Text("for "), where).Line(branch)}
}

// over is qualified for a range, which goes without saying if it is the whole line.
func over(branch int, statement Math, r algebra.Range) lines {
	if isWholeLine(r) {
		return lines{statement.Line(branch)}
	}
	return qualified(branch, statement, within(r))
}

// heading introduces the lines that hold in a range.
func heading(where Math) lines { return lines{Row(Text("For "), where, Text(":")).Line(0)} }

// between says that a variable lies in a range, whose ends count if they are closed.
func between(r algebra.Range, closed ...bool) Relation {
	closed = append(closed, false, false)
	sign := map[bool]string{false: "", true: "="}
	switch {
	case r.Lo.IsInfinite() && !r.Hi.IsInfinite():
		return Relation{Terms: []*expr{r.X, r.Hi}, Signs: []string{"<" + sign[closed[1]]}}
	case r.Hi.IsInfinite() && !r.Lo.IsInfinite():
		return Relation{Terms: []*expr{r.X, r.Lo}, Signs: []string{">" + sign[closed[0]]}}
	}
	return Relation{Terms: []*expr{r.Lo, r.X, r.Hi}, Signs: []string{"<" + sign[closed[0]], "<" + sign[closed[1]]}}
}

func within(r algebra.Range) Math { return between(r).Math() }

func isWholeLine(r algebra.Range) bool { return r.Lo.IsInfinite() && r.Hi.IsInfinite() }

// listed sets things with commas between them.
func listed[T any](items []T) Math { return Join(Row(",", Text(" ")), items) }

// probability sets P(…).
func probability(items ...any) Math { return Row(Letter("P"), Paren(items...)) }

// derivative sets dy/dx, or with "∂" the partial derivative.
func derivative(sign string, y, x any) Math {
	d := Letter(sign)
	return Fraction(Row(d, y), Row(d, x))
}

// times sets a product that has not been multiplied out.
func times(factors ...*expr) Math {
	var row []Math
	for _, factor := range factors {
		row = append(row, Factor(factor))
	}
	return Join("·", row)
}

// plus sets a sum that has not been added up.
func plus(terms []*expr) Math {
	row := []any{terms[0]}
	for _, term := range terms[1:] {
		if term.IsNegated() {
			row = append(row, "−", Factor(algebra.Neg(term)))
		} else {
			row = append(row, "+", term)
		}
	}
	return Row(row...)
}

// numbered sets the symbol of one of several branches, such as x₂.
func numbered(x *expr, number, of int) Math {
	if of == 1 {
		return Row(x)
	}
	return Subscript(x, algebra.Int(number))
}
