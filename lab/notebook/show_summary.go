package notebook

import (
	"cmp"
	"maps"
	"slices"

	"pushforward/lab/derive"
	"pushforward/lab/effort"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/syntax"
)

// summaryAllowance is the work that a summary's formula may take. Nobody asked for it, so it must not keep the next edit waiting.
// Without the reserve, each mean in the statement would be an estimate.
const summaryAllowance = effort.Allowance/5 + effort.Reserve

// summaryFormula returns the formula of the variable that a statement shows, without the steps.
// It is nil where there is no closed form: whatever goes wrong, the plot stands.
func (s *Session) summaryFormula(st *statement) (d *figure.Derivation) {
	if X, ok := st.result.values[0].(*formula.Expr); ok && isPropagated(X) {
		return nil
	}
	in := s.rerun(st)
	a := argument{in: in, value: st.result.values[0], source: st.text(), span: st.Span, node: st.Value}
	_ = in.try(func() {
		if result, err := effort.Within[*derive.Result](s.meter, summaryAllowance, a.derive); err == nil && result.Code != nil {
			d = &result.Derivation
			d.Methods = nil
		}
	})
	if equation := s.momentFormula(st); equation != nil {
		d = cmp.Or(d, &figure.Derivation{})
		d.Result = append(equation, d.Result...)
	}
	return d
}

// momentFormula returns the conditional moment that a statement shows, or names, as a formula of what is known. It is nil for anything else.
func (s *Session) momentFormula(st *statement) (equation []figure.Math) {
	if _, isName := st.Value.(*syntax.Name); isName && st.inputs[0] != nil {
		st = st.inputs[0]
	}
	if !st.result.isMoment {
		return nil
	}
	// The sliders stay letters if there is a formula in them, and otherwise take their values.
	for _, withLetters := range []bool{true, false} {
		in, l, values := s.rerun(st), lettering{session: s, values: map[*statement][]Value{}}, st.result.values
		_ = in.try(func() {
			equation, _ = effort.Within(s.meter, summaryAllowance, func() ([]figure.Math, error) {
				if s.gatherGlobals(st, &result{}, in); withLetters && l.gather(st, in) {
					values = l.of(st)
				}
				at := st.Value.Pos()
				p := derive.Problem{Outputs: []*formula.Expr{values[0].(*formula.Expr)}, Typed: syntax.Excerpt(in.source[at.Start:at.End]), Letters: l.letters}
				return derive.Moment(p, in.namedVariables())
			})
		})
		if equation != nil {
			break
		}
	}
	return equation
}

func (in *execution) namedVariables() (named []model.Input) {
	for _, name := range slices.Sorted(maps.Keys(in.globals)) {
		if kindOf(in.globals[name]) == kindVariable {
			named = append(named, model.Input{Name: name, Expr: in.globals[name].(*formula.Expr)})
		}
	}
	return named
}

// isPropagated reports whether X is a formula of several measured quantities that is not linear. Hardly any has a closed form.
func isPropagated(X *formula.Expr) bool {
	sources := model.Sources(X)
	return len(sources) > 1 && model.IsMeasured(X) && slices.ContainsFunc(sources, func(leaf *formula.Expr) bool { return model.IsRandom(formula.Derivative(X, leaf)) })
}

// rerun returns an execution of a statement that leaves its result as it is.
func (s *Session) rerun(st *statement) *execution {
	return &execution{meter: s.meter, host: &running{session: s, statement: st, result: &result{positions: st.positions()}}, source: st.cell.Source, span: st.Span}
}
