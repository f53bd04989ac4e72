package derive

import (
	"slices"
	"strings"
	"unicode"

	. "pushforward/lab/derive/algebra"
	"pushforward/lab/derive/typeset"
	"pushforward/lab/figure"
)

// A member is a named family with its parameters. Its name ends in " trials" or " failures" where books differ on what is counted.
type member struct {
	family string
	p      []*expr
}

// A form is a family's density or masses as a book writes them. The engine's own are logarithms, arranged to keep digits.
type form struct {
	f, lo, hi  *expr
	isDiscrete bool
	// positive are the conditions on the parameters.
	positive []*expr
}

func onLine(f *expr, positive ...*expr) form { return form{f, NegInf, Inf, false, positive} }

func onHalfLine(f *expr, positive ...*expr) form { return form{f, Zero, Inf, false, positive} }

func counts(f, lo, hi *expr, positive ...*expr) form { return form{f, lo, hi, true, positive} }

func halved(a *expr) *expr { return Mul(Half, a) }

func standardized(x *expr, p []*expr) *expr { return Div(Sub(x, p[0]), p[1]) }

func normal(x *expr, p []*expr) *expr {
	return Div(Exp(Neg(halved(Square(standardized(x, p))))), Mul(p[1], Sqrt(Mul(Two, Pi))))
}

func gamma(x, shape, rate *expr) *expr {
	return Div(Mul(Pow(rate, shape), Pow(x, Sub(shape, One)), Exp(Neg(Mul(rate, x)))), Gamma(shape))
}

func choose(n, k *expr) *expr { return Apply("choose", n, k) }

// trials are the masses of a count with some successes and failures, in one of a number of orders.
func trials(orders, successes, failures, p, lo, hi *expr) form {
	return counts(Mul(orders, Pow(p, successes), Pow(Sub(One, p), failures)), lo, hi, p, Sub(One, p))
}

var forms = map[string]func(x *expr, p []*expr) form{
	"Uniform": func(_ *expr, p []*expr) form {
		return form{Div(One, Sub(p[1], p[0])), p[0], p[1], false, []*expr{Sub(p[1], p[0])}}
	},
	"Normal":      func(x *expr, p []*expr) form { return onLine(normal(x, p), p[1]) },
	"LogNormal":   func(x *expr, p []*expr) form { return onHalfLine(Div(normal(Ln(x), p), x), p[1]) },
	"Exponential": func(x *expr, p []*expr) form { return onHalfLine(gamma(x, One, p[0]), p...) },
	"Gamma":       func(x *expr, p []*expr) form { return onHalfLine(gamma(x, p[0], p[1]), p...) },
	"ChiSquared":  func(x *expr, p []*expr) form { return onHalfLine(gamma(x, halved(p[0]), Half), p...) },
	"Beta": func(x *expr, p []*expr) form {
		return form{Div(Mul(Pow(x, Sub(p[0], One)), Pow(Sub(One, x), Sub(p[1], One))), Beta(p[0], p[1])), Zero, One, false, p}
	},
	"Cauchy": func(x *expr, p []*expr) form {
		return onLine(Div(p[1], Mul(Pi, Add(Square(p[1]), Square(Sub(x, p[0]))))), p[1])
	},
	"StudentT": func(x *expr, p []*expr) form {
		return onLine(Div(Pow(Add(One, Div(Square(x), p[0])), Neg(halved(Add(p[0], One)))), Mul(Sqrt(p[0]), Beta(Half, halved(p[0])))), p...)
	},
	"FDist": func(x *expr, p []*expr) form {
		a, b, ratio := halved(p[0]), halved(p[1]), Div(p[0], p[1])
		return onHalfLine(Div(Mul(Pow(ratio, a), Pow(x, Sub(a, One)), Pow(Add(One, Mul(ratio, x)), Neg(Add(a, b)))), Beta(a, b)), p...)
	},
	"Laplace": func(x *expr, p []*expr) form {
		return onLine(Div(Exp(Neg(Div(Abs(Sub(x, p[0])), p[1]))), Mul(Two, p[1])), p[1])
	},
	"Weibull": func(x *expr, p []*expr) form {
		z := Div(x, p[1])
		return onHalfLine(Mul(Div(p[0], p[1]), Pow(z, Sub(p[0], One)), Exp(Neg(Pow(z, p[0])))), p...)
	},
	"Rayleigh": func(x *expr, p []*expr) form {
		return onHalfLine(Div(Mul(x, Exp(Neg(halved(Square(Div(x, p[0])))))), Square(p[0])), p...)
	},
	"Pareto": func(x *expr, p []*expr) form {
		return form{Div(Mul(p[1], Pow(p[0], p[1])), Pow(x, Add(p[1], One))), p[0], Inf, false, p}
	},
	"Logistic": func(x *expr, p []*expr) form {
		odds := Exp(Neg(standardized(x, p)))
		return onLine(Div(odds, Mul(p[1], Square(Add(One, odds)))), p[1])
	},
	"Gumbel": func(x *expr, p []*expr) form {
		z := standardized(x, p)
		return onLine(Div(Exp(Neg(Add(z, Exp(Neg(z))))), p[1]), p[1])
	},
	"Triangular": func(x *expr, p []*expr) form {
		side := func(end *expr) *expr {
			if end.Is(p[1]) {
				return Zero
			}
			return Div(Mul(Two, Sub(x, end)), Mul(Sub(p[2], p[0]), Sub(p[1], end)))
		}
		return form{If(Less(x, p[1]), side(p[0]), side(p[2])), p[0], p[2], false, []*expr{Sub(p[2], p[0])}}
	},

	"Bernoulli": func(k *expr, p []*expr) form { return trials(One, k, Sub(One, k), p[0], Zero, One) },
	"Binomial":  func(k *expr, p []*expr) form { return trials(choose(p[0], k), k, Sub(p[0], k), p[1], Zero, p[0]) },
	"Poisson": func(k *expr, p []*expr) form {
		return counts(Div(Mul(Exp(Neg(p[0])), Pow(p[0], k)), Apply("factorial", k)), Zero, Inf, p...)
	},
	"Geometric trials":   func(k *expr, p []*expr) form { return trials(One, One, Sub(k, One), p[0], One, Inf) },
	"Geometric failures": func(k *expr, p []*expr) form { return trials(One, One, k, p[0], Zero, Inf) },
	"NegativeBinomial trials": func(k *expr, p []*expr) form {
		return trials(choose(Sub(k, One), Sub(p[0], One)), p[0], Sub(k, p[0]), p[1], p[0], Inf)
	},
	"NegativeBinomial failures": func(k *expr, p []*expr) form {
		return trials(choose(Sub(Add(k, p[0]), One), k), p[0], k, p[1], Zero, Inf)
	},
	"Hypergeometric": func(k *expr, p []*expr) form {
		f := Div(Mul(choose(p[1], k), choose(Sub(p[0], p[1]), Sub(p[2], k))), choose(p[0], p[2]))
		return counts(f, Apply("max", Zero, Sub(Add(p[1], p[2]), p[0])), Apply("min", p[1], p[2]))
	},
	"DiscreteUniform": func(_ *expr, p []*expr) form { return counts(Div(One, Add(Sub(p[1], p[0]), One)), p[0], p[1]) },
}

// lawOfMember returns the law of a named family.
func (w *work) lawOfMember(v variable, m member) *law {
	f := forms[m.family](v.x, m.p)
	for _, condition := range f.positive {
		w.Assume(condition)
	}
	if f.isDiscrete {
		return &law{variable: v, member: &m, lattice: wholeNumbers(Range{X: v.x, Lo: f.lo, Hi: f.hi}, f.f)}
	}
	whole := Range{X: v.x, Lo: w.Simplify(f.lo), Hi: w.Simplify(f.hi)}
	l := &law{variable: v, pieces: []piece{{Range: whole, f: Shortest(f.f, w.Within(whole).Simplify(f.f))}}}
	if len(f.f.Parts(isIf)) > 0 {
		l = w.smoothed(l)
	}
	l.member = &m
	return l
}

// standardForm is a normal or lognormal density with its parameters left in sight, as a book leaves them. It is nil for any other.
func (m *member) standardForm(x *expr) *expr {
	if m == nil || m.family != "Normal" && m.family != "LogNormal" || m.p[1].Role != Constant {
		return nil
	}
	width := m.p[1]
	if sd := Verbatim(width); sd != nil {
		width = sd
	} else if variance := Verbatim(Square(width)); variance != nil && width.Kind != Number {
		width = Sqrt(variance)
	}
	return forms[m.family](x, []*expr{m.p[0], width}).f
}

// String spells the member as a notebook would.
func (m member) String() string {
	name, counted, _ := strings.Cut(m.family, " ")
	var args []string
	for _, p := range m.p {
		args = append(args, typeset.Notebook.Write(p))
	}
	if counted != "" {
		args = append(args, `count = "`+counted+`"`)
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// sayFamily says that a variable has a law, and rounds the parameters too where their size is hard to see.
func (w *work) sayFamily(m member, v variable) figure.Words {
	isObscure := func(p *expr) bool {
		digits := slices.DeleteFunc([]rune(typeset.Notebook.Write(p)), func(r rune) bool { return !unicode.IsDigit(r) })
		return Arrange(p).Shape != Digits && len(digits) > maxPlainDigits
	}
	if !slices.ContainsFunc(m.p, isObscure) || slices.ContainsFunc(m.p, func(p *expr) bool { return p.Role != Constant }) {
		return typeset.Say("That is, %v.", m.of(v))
	}
	rounded := make([]typeset.Math, len(m.p))
	for i, p := range m.p {
		rounded[i] = typeset.Decimal(w.Value(p))
	}
	name, _, _ := strings.Cut(m.family, " ")
	// Two formulas, since a line cannot break within one.
	return typeset.Say("That is, %v, or about %v.", m.of(v), typeset.Row(typeset.Upright(name), typeset.Paren(listed(rounded))))
}

// of sets the statement that a variable has this law.
func (m member) of(v variable) typeset.Math {
	name, counted, _ := strings.Cut(m.family, " ")
	statement := typeset.Row(v.name, "∼", typeset.Upright(name), typeset.Paren(listed(m.p)))
	if counted != "" {
		return typeset.Row(statement, typeset.Text(" in "+counted))
	}
	return statement
}
