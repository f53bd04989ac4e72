package derive

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"pushforward/lab/derive/algebra"
	"pushforward/lab/derive/typeset"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// A variable is a random variable's symbol, such as X, with the symbol for its values, x.
type variable struct{ name, x *expr }

// newVariable names the values of a variable. One without a name of its own takes the first of some that is free.
func (w *work) newVariable(name string, role algebra.Role, otherwise ...string) variable {
	if name == "" || strings.ContainsAny(name, "( ") || strings.Contains(" given copy iidsum Density LogDensity Discrete Posterior Mixture FromCDF part ", " "+name+" ") {
		name = w.freeName(otherwise...)
	}
	w.names[name] = true
	lower := strings.ToLower(name)
	switch stem := strings.TrimRightFunc(lower, func(r rune) bool { return r == '_' || unicode.IsNumber(r) }); {
	case lower == name && name != "e": // which is the base of exponentials
	case utf8.RuneCountInString(stem) == 1 && (!w.names[lower] || w.initials[lower] == name):
		w.names[lower] = true
		delete(w.initials, lower)
	case role == algebra.Output:
		lower = w.freeName("z", "u", "v", "t")
	default:
		lower = w.freeName("x", "w", "s", "t", "r")
	}
	w.variables++
	return variable{algebra.Ranked(name, role, w.variables), algebra.Ranked(lower, role, w.variables)}
}

// reserveNames keeps the name of each source, and its small letter, for that source.
func (w *work) reserveNames(formulas []*formula.Expr) {
	for _, leaf := range model.WithPartners(formulas...) {
		if name, lower := leaf.Name(), strings.ToLower(leaf.Name()); !w.names[lower] {
			w.names[lower], w.initials[lower] = true, name
		}
		w.names[leaf.Name()] = true
		if w.operations++; w.operations < maxFormulaSize {
			w.reserveNames(model.SourceOf(leaf).Node.Parents())
		}
	}
}

// freeName takes the first of some names that is not in use, or else the first with a number after it.
func (w *work) freeName(names ...string) string {
	for i := 0; ; i++ {
		name := names[0] + strconv.Itoa(i-len(names)+1)
		if i < len(names) {
			name = names[i]
		}
		if !w.names[name] && (name == strings.ToLower(name) || !w.names[strings.ToLower(name)]) {
			w.names[name] = true
			return name
		}
	}
}

func (v variable) as(role algebra.Role) variable {
	return variable{v.name.As(role), v.x.As(role)}
}

// function sets f_X(…), F_X(…) or p_X(…), at the variable's own symbol unless it is given another argument.
func (v variable) function(letter string, at ...any) typeset.Math {
	if at == nil {
		at = []any{v.x}
	}
	return typeset.Call(typeset.Subscript(typeset.Letter(letter), v.name), at...)
}

// inNames writes an expression of the inputs' values as one of the inputs themselves.
func (w *work) inNames(e *expr) *expr {
	var values, names []*expr
	for _, in := range w.inputs {
		values, names = append(values, in.x), append(names, in.name)
	}
	return e.ReplaceAll(values, names)
}
