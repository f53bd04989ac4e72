package notebook

import (
	"slices"

	"pushforward/lab/derive"
	"pushforward/lab/effort"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// summaryAllowance is the work that a summary's formula may take. Nobody asked for it, so it must not keep the next edit waiting.
const summaryAllowance = effort.Allowance / 5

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
	return d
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
