package derive

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"pushforward/lab/derive/algebra"
	. "pushforward/lab/derive/typeset"
	"pushforward/lab/figure"
)

// A clause is a formula, with the relations that say where it holds. With none, it holds everywhere.
type clause struct {
	f     *expr
	where []Relation
}

func (c clause) condition() Math {
	var all []Math
	for _, r := range c.where {
		all = append(all, r.Math())
	}
	return listed(all)
}

// clauses returns the pieces of a density. Where two meet, the point goes to one that has a value there.
func (w *work) clauses(l *law) (all []clause) {
	hasValue := func(p piece, at *expr) bool {
		_, err := algebra.Try(func() *expr { return p.f.Replace(p.X, at) })
		return p.f != nil && err == nil && !math.IsNaN(w.Witness().With(p.X, w.Value(at)).Eval(p.f)*0)
	}
	closedBelow := false
	for i, p := range l.pieces {
		meets := p.f != nil && i+1 < len(l.pieces) && l.pieces[i+1].f != nil && l.pieces[i+1].Lo.Is(p.Hi)
		closedAbove := meets && hasValue(p, p.Hi)
		all = append(all, clause{f: cmp.Or(l.member.standardForm(l.x), p.f)})
		if !isWholeLine(p.Range) {
			all[i].where = []Relation{between(p.Range, closedBelow, closedAbove)}
		}
		closedBelow = meets && !closedAbove && hasValue(l.pieces[i+1], p.Hi)
	}
	return all
}

// formulaLines sets a law without what is zero.
func (w *work) formulaLines(l *law) (all lines) {
	if n := len(l.pieces); n > 1 && l.pieces[0].f == nil && l.isContiguous() && !slices.ContainsFunc(l.pieces, func(p piece) bool { return !p.shown.Is(l.pieces[0].shown) }) {
		whole := l.pieces[0]
		whole.Hi = l.pieces[n-1].Hi
		return w.formulaLines(&law{variable: l.variable, pieces: []piece{whole}, atoms: l.atoms})
	}
	for i, c := range w.clauses(l) {
		statement := Row(l.function("f"), "=", l.pieces[i].shown)
		if c.f != nil {
			if statement = Row(l.function("f"), "=", c.f); Row(c.f).Is(l.function("f")) {
				statement = Row(c.f)
			}
		}
		all = append(all, c.lines(statement)...)
	}
	if t := l.lattice; t != nil {
		return qualified(0, Row(l.function("p"), "=", t.mass), Row(t.index, "=", t.values()))
	}
	return append(all, l.tableLines()...)
}

func (c clause) lines(statement Math) lines {
	if c.where == nil {
		return lines{statement.Line(0)}
	}
	return qualified(0, statement, c.condition())
}

// values sets the first few values of the index, and the last.
func (t *lattice) values() Math {
	next := func(from *expr, n int) any { return algebra.Add(from, algebra.Int(n)) }
	switch {
	case t.lo.IsInfinite() && t.hi.IsInfinite():
		return listed([]any{"…", algebra.MinusOne, algebra.Zero, algebra.One, "…"})
	case t.lo.IsInfinite():
		return listed([]any{t.hi, next(t.hi, -1), "…"})
	case t.hi.IsInfinite():
		return listed([]any{t.lo, next(t.lo, 1), next(t.lo, 2), "…"})
	case algebra.Sub(t.hi, t.lo).Is(algebra.One):
		return listed([]any{t.lo, t.hi})
	}
	return listed([]any{t.lo, next(t.lo, 1), "…", t.hi})
}

// tableLines sets the point masses, as tables that each fit a line.
func (l *law) tableLines() (all lines) {
	if len(l.pieces) > 0 || len(l.atoms) == 1 {
		for _, a := range l.atoms {
			all = append(all, Row(probability(l.name, "=", a.at), "=", a.mass).Line(0))
		}
		return all
	}
	for rest := l.atoms; len(rest) > 0; {
		values, masses := []any{l.x}, []any{l.function("p")}
		for len(rest) > 0 && (len(values) == 1 || Table("array", append(values, rest[0].at), append(masses, rest[0].mass)).Width <= lineWidth) {
			values, masses, rest = append(values, rest[0].at), append(masses, rest[0].mass), rest[1:]
		}
		all = append(all, Table("array", values, masses).Line(0))
	}
	return all
}

// braced sets a function by cases, with 0 for the rest unless the cases leave nothing out.
func braced(left Math, clauses []clause, complete bool) Math {
	if len(clauses) == 1 && clauses[0].where == nil {
		return Row(left, "=", clauses[0].f)
	}
	var rows [][]any
	for _, c := range clauses {
		rows = append(rows, []any{c.f, c.condition()})
	}
	if !complete {
		rows = append(rows, []any{algebra.Zero, Text("otherwise")})
	}
	return Row(left, "=", Table("cases", rows...))
}

func (l *law) isContiguous() bool {
	for i, p := range l.pieces[1:] {
		if !p.Lo.Is(l.pieces[i].Hi) {
			return false
		}
	}
	return true
}

func (l *law) coversLine() bool {
	return l.isContiguous() && l.pieces[0].Lo.IsInfinite() && l.pieces[len(l.pieces)-1].Hi.IsInfinite()
}

func (l *law) formulas() (all []*expr) {
	for _, p := range l.pieces {
		if all = append(all, p.Lo, p.Hi); p.f != nil {
			all = append(all, p.f)
		}
	}
	for _, a := range l.atoms {
		all = append(all, a.at, a.mass)
	}
	if t := l.lattice; t != nil {
		all = append(all, t.index, t.mass)
	}
	return all
}

func (l *law) isClosedForm() bool {
	return l.unfinished == nil && !slices.ContainsFunc(l.formulas(), func(e *expr) bool { return !e.IsClosedForm() })
}

func (l *law) describe(w *work, d *figure.Derivation) {
	d.Result = append(w.formulaLines(l), l.rule...)
	var tex []string
	for _, line := range d.Result {
		tex = append(tex, line.TeX)
	}
	if len(l.pieces) > 0 && l.unfinished == nil {
		whole := braced(l.function("f"), w.clauses(l), l.coversLine())
		if whole.Width <= lineWidth {
			d.Result = append(lines{whole.Line(0)}, l.tableLines()...)
		} else if !l.coversLine() {
			d.Result = slices.Insert(d.Result, len(d.Result)-len(l.atoms), Text("and 0 elsewhere").Line(0))
		}
		tex = append([]string{whole.TeX()}, tex[len(tex)-len(l.atoms):]...)
	}
	closing := Say("This is the density of %v, with its support.", l.name)
	switch {
	case l.unfinished != nil:
		d.Words = append(d.Words, Say("The steps reach no closed form: %s. This is as far as it goes, and pdf gives its values.", l.unfinished.Error()))
		return
	case len(l.pieces) == 0:
		closing = Say("These are the masses of %v.", l.name)
	case len(l.atoms) > 0:
		closing = Say("%v is mixed: the density and the point masses together have probability 1.", l.name)
		d.Words = append(d.Words, closing)
	}
	if m := l.member; m != nil {
		d.Family = m.String()
		d.Words = append(d.Words, w.sayFamily(*m, l.variable))
		if len(w.steps) == 0 {
			closing = Say("This is the definition of %v.", m.of(l.variable))
		}
	}
	w.step(figure.Density, "The result", closing, d.Result)
	if w.cdfSteps != nil {
		w.cdfSteps = append(w.cdfSteps, w.steps[len(w.steps)-1])
	}
	if !l.isClosedForm() {
		d.Words = append(d.Words, Say("Part of this is known only in numbers, so there is no exact formula to copy."))
		return
	}
	letter, clauses := "f", w.clauses(l)
	if len(l.pieces) == 0 {
		letter, clauses = "p", l.massClauses(w.Witness())
	}
	d.Code = w.code(letter+"_"+l.name.Name, []*expr{l.x}, strings.Join(tex, ` \\ `), func(lang Language) string { return nested(lang, clauses) })
}

func (l *law) massClauses(at *algebra.Point) (all []clause) {
	for _, a := range l.atoms {
		all = append(all, clause{a.mass, []Relation{{Terms: []*expr{l.x, a.at}, Signs: []string{"=="}}}})
	}
	if t := l.lattice; t != nil {
		var where []Relation
		if !isWholeLine(t.span) {
			// An end that the values only tend to is left out.
			reached := func(end *expr) bool { return !math.IsInf(at.With(l.x, at.Eval(end)).Eval(t.index), 0) }
			where = append(where, between(t.span, reached(t.span.Lo), reached(t.span.Hi)))
		}
		all = append(all, clause{t.mass, append(where, Relation{Terms: []*expr{t.index, floor(t.index)}, Signs: []string{"=="}})})
	}
	return all
}

// nested spells clauses of which at most one holds, with 0 where none does.
func nested(lang Language, clauses []clause) string {
	if len(clauses) == 0 {
		return "0"
	}
	if clauses[0].where == nil {
		return lang.Write(clauses[0].f)
	}
	return lang.Call("if", lang.Condition(clauses[0].where), lang.Write(clauses[0].f), nested(lang, clauses[1:]))
}

// code spells a function in each language. Outside the notebook, the letters are further arguments that start at their values.
func (w *work) code(name string, arguments []*expr, latex string, body func(Language) string) *figure.Code {
	parameters := func(lang Language, equals string) string {
		var all []string
		for _, x := range arguments {
			all = append(all, lang.Write(x))
		}
		for _, l := range w.Letters {
			if equals != "" {
				all = append(all, lang.Name(l.Var.Name())+equals+strconv.FormatFloat(l.Value, 'g', -1, 64))
			}
		}
		return strings.Join(all, ", ")
	}
	head := parameters(Notebook, "")
	if len(arguments) > 1 {
		head = "(" + head + ")"
	}
	python, imports := body(NumPy), "import numpy as np\n"
	if strings.Contains(python, "special.") {
		imports += "from scipy import special\n"
	}
	// np.where works out both of its cases, and plain numbers would raise an error in the one that is not chosen.
	var conversions string
	for _, x := range arguments {
		conversions += "    " + NumPy.Write(x) + " = np.asarray(" + NumPy.Write(x) + ", dtype=float)\n"
	}
	return &figure.Code{
		Formula: head + " -> " + body(Notebook),
		Cell:    name + "(" + parameters(Notebook, "") + ") = " + body(Notebook),
		NumPy:   imports + "\ndef " + NumPy.Name(name) + "(" + parameters(NumPy, "=") + "):\n" + conversions + "    with np.errstate(all=\"ignore\"):\n        return " + python,
		R:       R.Name(name) + " <- function(" + parameters(R, " = ") + ") " + body(R),
		LaTeX:   latex,
	}
}
