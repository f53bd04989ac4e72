package formula

import "pushforward/lab/numeric"

// Condense returns a number as one constant that knows its own error, and any
// other formula as it is. It stops a long chain of definitions from growing without end.
func Condense(e *Expr) *Expr {
	if n, err := Evaluate(e); err != nil || n.Unverified || !e.isNumber() {
		return e
	}
	value, uncertainty, err := evaluateExactly(e)
	switch {
	case err != nil || value.IsZero() && !uncertainty.IsZero():
		return e
	case value.IsZero() || value.IsInf():
		return wideConst(value)
	}
	return Computed(value, numeric.Epsilon/2+uncertainty.Div(value.Abs()).Float())
}
