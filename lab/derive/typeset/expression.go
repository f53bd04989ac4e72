package typeset

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pushforward/lab/derive/algebra"
	"pushforward/lab/figure"
)

var greekNames = strings.Fields("alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau upsilon phi chi psi omega")

var greekTeX = func() map[rune]string {
	all := map[rune]string{'Γ': `\Gamma `, 'Δ': `\Delta `, 'Θ': `\Theta `, 'Λ': `\Lambda `, 'Σ': `\Sigma `, 'Φ': `\Phi `, 'Ψ': `\Psi `, 'Ω': `\Omega `, '∞': `\infty `, '∂': `\partial `}
	for i, name := range greekNames {
		if name != "o" {
			all['α'+rune(i)] = `\` + name + " "
		}
	}
	return all
}()

// Letter sets a name in italics, with its trailing digits as a subscript, and the name of a Greek letter as that letter.
func Letter(name string) Math {
	if i := slices.Index(greekNames, name); i >= 0 && name != "o" {
		name = string('α' + rune(i))
	}
	if stem := strings.TrimRight(strings.TrimRightFunc(name, unicode.IsDigit), "_"); stem != name && utf8.RuneCountInString(stem) == 1 {
		digits := strings.TrimPrefix(name[len(stem):], "_")
		return Subscript(Letter(stem), leaf("mn", digits, digits))
	}
	r, size := utf8.DecodeRuneInString(name)
	switch {
	case size < len(name):
		return leaf("mi", name, `\mathit{`+escapeTeX(name)+`}`)
	case greekTeX[r] == "":
		return leaf("mi", name, name)
	case unicode.IsLower(r):
		return leaf("mi", name, greekTeX[r])
	}
	return leaf(`mi mathvariant="normal"`, name, greekTeX[r])
}

// Symbol sets a name in the colour of its role.
func Symbol(name string, role algebra.Role) Math {
	m := Letter(name)
	if class, coloured := map[algebra.Role]figure.Role{algebra.Input: figure.Input, algebra.Output: figure.Output}[role]; coloured {
		m.mathML = element(`mrow class="`+string(class)+`"`, m)
	}
	return m
}

var (
	constantSigns = map[string]string{"pi": "π", "inf": "∞"}
	functionNames = map[string]string{"asin": "arcsin", "acos": "arccos", "atan": "arctan", "sign": "sgn"}
	// namedInTeX have a command of their own.
	namedInTeX = []string{"sin", "cos", "tan", "arcsin", "arccos", "arctan", "ln", "exp", "min", "max"}
)

// maxExponentWidth is the widest exponent that stands at e's shoulder. A wider one goes in exp(…).
const maxExponentWidth = 13

// operand sets a layout, in brackets if it binds more loosely than a shape.
func operand(l *algebra.Layout, shape algebra.Shape, inScript bool) Math {
	if l.Shape < shape {
		return Paren(expression(l, inScript))
	}
	return expression(l, inScript)
}

// expression sets a layout. In a script, where a fraction would be too small to read, it has a slash.
func expression(l *algebra.Layout, inScript bool) Math {
	switch l.Shape {
	case algebra.Digits:
		return leaf("mn", l.Text, l.Text)
	case algebra.Name:
		if sign := constantSigns[l.Text]; sign != "" && l.Role == algebra.Constant {
			return Letter(sign)
		}
		return Symbol(l.Text, l.Role)
	case algebra.Minus:
		m := Row("−", operand(l.Args[0], algebra.Over, inScript))
		m.Width--
		return m
	case algebra.Plus:
		row := []any{expression(l.Args[0], inScript)}
		for _, term := range l.Args[1:] {
			sign := "+"
			if term.Shape == algebra.Minus {
				sign, term = "−", term.Args[0]
			}
			row = append(row, sign, operand(term, algebra.Over, inScript))
		}
		return Row(row...)
	case algebra.Over:
		if inScript {
			slash := leaf(`mo lspace="0" rspace="0"`, "/", "/")
			return Row(operand(l.Args[0], algebra.Times, true), slash, operand(l.Args[1], algebra.Raised, true))
		}
		return Fraction(expression(l.Args[0], false), expression(l.Args[1], false))
	case algebra.Times:
		return product(l.Args, inScript)
	case algebra.Raised:
		base := l.Args[0]
		if base.Shape == algebra.Function && base.Text != "abs" && base.Text != "gamma" {
			return Superscript(Paren(expression(base, inScript)), expression(l.Args[1], true))
		}
		return Superscript(operand(base, algebra.Function, inScript), expression(l.Args[1], true))
	}
	return function(l, inScript)
}

func product(factors []*algebra.Layout, inScript bool) Math {
	var row []any
	for i, factor := range factors {
		first := factor
		if factor.Shape == algebra.Raised || factor.Text == "factorial" {
			first = factor.Args[0]
		}
		switch {
		case i == 0:
		case first.Shape == algebra.Digits:
			row = append(row, "·")
		case first.Shape == algebra.Function || factors[i-1].Shape == algebra.Function || len(first.Text) > 2 && first.Role != algebra.Constant || len(factors[i-1].Text) > 2:
			row = append(row, thinSpace)
		}
		row = append(row, operand(factor, algebra.Times, inScript))
	}
	return Row(row...)
}

func function(l *algebra.Layout, inScript bool) Math {
	args := make([]any, len(l.Args))
	for i, arg := range l.Args {
		args[i] = expression(arg, inScript)
	}
	switch name, first := l.Text, args[0].(Math); name {
	case "sqrt":
		return Math{`\sqrt{` + first.tex + `}`, element("msqrt", first), first.Width + 1.5}
	case "abs":
		return Bars(first)
	case "floor":
		return Row(leaf("mo", "⌊", `\lfloor `), first, leaf("mo", "⌋", `\rfloor `))
	case "exp":
		if exponent := expression(l.Args[0], true); exponent.Width <= maxExponentWidth {
			return Superscript(Letter("e"), exponent)
		}
	case "factorial":
		return Row(operand(l.Args[0], algebra.Name, inScript), leaf(`mo lspace="0" rspace="0"`, "!", "!"))
	case "choose":
		second := args[1].(Math)
		stack := Math{mathML: element(`mfrac linethickness="0"`, first, second), tex: `\frac`, Width: max(first.Width, second.Width)}
		stack = Paren(stack)
		stack.tex = `\binom{` + first.tex + `}{` + second.tex + `}`
		return stack
	case "gamma":
		return Call(Letter("Γ"), first)
	case "Φ":
		return Call(Letter("Φ"), first)
	case "probit":
		return Call(Superscript(Letter("Φ"), algebra.MinusOne), first)
	case "angle":
		return Call(Upright("angle"), args[1], first)
	case "<", "<=", "==":
		return Fenced("[", "]", condition(l))
	case "if":
		if l.Args[2].Text == "0" && l.Args[1].Shape == algebra.Function && isComparison(l.Args[1]) {
			return Fenced("[", "]", condition(l))
		}
		return Table("cases", []any{args[1], condition(l.Args[0])}, []any{args[2], Text("otherwise")})
	}
	return named(l, args)
}

var comparisonSigns = map[string]string{"<": "<", "<=": "≤", "==": "="}

func isComparison(l *algebra.Layout) bool { return comparisonSigns[l.Text] != "" }

// Condition sets a comparison, or several that must all hold.
func Condition(e *algebra.Expr) Math { return condition(algebra.Arrange(e)) }

func condition(l *algebra.Layout) Math {
	switch {
	case isComparison(l):
		return Row(expression(l.Args[0], false), comparisonSigns[l.Text], expression(l.Args[1], false))
	case l.Text == "if" && l.Args[2].Text == "0":
		return Row(condition(l.Args[0]), Text(" and "), condition(l.Args[1]))
	}
	return expression(l, false)
}

func named(l *algebra.Layout, args []any) Math {
	name := l.Text
	if symbol, of, isDensity := strings.Cut(name, "_"); isDensity {
		return Call(Subscript(Letter(symbol), Symbol(of, algebra.Input)), args...)
	}
	if spelled := functionNames[name]; spelled != "" {
		name = spelled
	}
	m := Upright(name)
	if slices.Contains(namedInTeX, name) {
		m.tex = `\` + name + " "
		if len(args) == 1 && l.Args[0].Shape >= algebra.Name {
			return Row(m, Math{mathML: thinSpace.mathML, Width: thinSpace.Width}, args[0])
		}
	}
	return Call(m, args...)
}
