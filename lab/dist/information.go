package dist

import (
	"errors"
	"fmt"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
)

// Information returns the Fisher information about t in one draw of X, as a
// formula, where X is of a named family. Otherwise it returns nil. It fails if a parameter has no slope at the given t.
func Information(X, t, at *Expr) (*Expr, error) {
	s := sourceOf(X)
	if s == nil || s.family == nil || slices.ContainsFunc(s.inputs, formula.IsList) {
		return nil, nil
	}
	if lo, hi := s.family.support(s.inputs); lo.Has(t) || hi.Has(t) {
		return nil, ErrMovingSupport
	}
	direction := make([]*Expr, len(s.inputs))
	for i, param := range s.inputs {
		if _, err := calculus.DerivativeAt(param, t, at); err != nil {
			return nil, fmt.Errorf("the Fisher information needs the slope of the %s of %s, but %w", s.family.Params[i], s.family.Name, err)
		}
		direction[i] = formula.Derivative(param, t)
	}
	information := formula.Simplify(s.family.information(s.inputs, direction))
	return s.family.whereValid(s.inputs, formula.WhereDefined(add(s.inputs...), information)), nil
}

// ErrMovingSupport is the error for a family whose support depends on its parameter.
var ErrMovingSupport = errors.New("the Fisher information is undefined, as the support moves with the parameter")
