package calculus

import (
	"fmt"
	"math"

	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

// DerivativeAt returns the derivative of f, a formula of x, at a point that may itself be a formula.
func DerivativeAt(f, x, at *formula.Expr) (*formula.Expr, error) {
	slope := formula.WhereDefined(f, formula.Derivative(f, x)).Substitute(x, at)
	point, isNumber := at.Constant()
	if formula.IsList(f) || !isNumber || math.IsInf(point, 0) || len(formula.FreeVars([]*formula.Expr{x}, f)) > 0 {
		return slope, nil
	}
	if _, err := formula.Wide(f.Substitute(x, at)); err != nil {
		return nil, fmt.Errorf("there is no derivative at %s, as the function is undefined there: %w", Place(point), err)
	}
	reach := max(breakpointReach*math.Abs(point), tiny)
	pieces, err := NewScope(x).Piecewise(f).Cut(point-reach, point+reach)
	if err != nil || len(pieces) == 1 && pieces[0].F != nil {
		return slope, nil
	}
	return derivativeAtBreakpoint(pieces, point)
}

// derivativeAtBreakpoint compares the one-sided limits of the value and the slope at a point where the formula
// switches.
func derivativeAtBreakpoint(pieces []Piece, point float64) (*formula.Expr, error) {
	var values, slopes []wide.Float
	for _, p := range pieces {
		near := func(end float64) bool { return math.Abs(end-point) <= breakpointRounding*math.Abs(point) }
		end, side := point, 1.0
		switch {
		case p.F == nil:
			continue
		case near(p.Lo):
			end = p.Lo
		case near(p.Hi):
			end, side = p.Hi, -1
		case point < p.Lo || point > p.Hi:
			continue
		}
		values, slopes = append(values, p.F.Limit(end, side)), append(slopes, p.F.Slope().Limit(end, side))
	}
	agree := func(v []wide.Float, size wide.Float) bool {
		return v[0] == v[len(v)-1] || v[0].Sub(v[len(v)-1]).Abs().Less(size.Abs().Times(sidesTolerance))
	}
	switch {
	case len(values) == 0 || slopes[0].IsNaN():
		return nil, fmt.Errorf("the derivative is undefined at %s", Place(point))
	// Where the value is 0, its sides differ by the rounding of the point times the slope.
	case !agree(values, values[0]) && !(slopes[0].IsFinite() && agree(values, slopes[0].Times(point*formulaRounding/sidesTolerance))):
		return nil, fmt.Errorf("the derivative is undefined at %s, where the function jumps", Place(point))
	case !agree(slopes, slopes[0]):
		return nil, fmt.Errorf("the derivative is undefined at %s, where the function has a kink", Place(point))
	}
	return formula.Computed(slopes[0], derivativeAccuracy), nil
}

// Jacobian returns the signed determinant of the map (f, g) of x and y at (a, b).
func Jacobian(f, g, x, y, a, b *formula.Expr) (*formula.Expr, error) {
	var partials [2][2]*formula.Expr
	for i, h := range []*formula.Expr{f, g} {
		var err error
		if partials[i][0], err = DerivativeAt(h.Substitute(y, b), x, a); err != nil {
			return nil, err
		}
		if partials[i][1], err = DerivativeAt(h.Substitute(x, a), y, b); err != nil {
			return nil, err
		}
	}
	return Determinant(partials), nil
}

// Determinant is that of a 2 by 2 matrix.
func Determinant(m [2][2]*formula.Expr) *formula.Expr {
	return formula.Sub(formula.Mul(m[0][0], m[1][1]), formula.Mul(m[0][1], m[1][0]))
}
