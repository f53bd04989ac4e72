package model

import (
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
)

// bivariateNormal has the names and rules of the pair's parameters. It is no family of single variables.
var bivariateNormal = Family{
	Name:   "BivariateNormal",
	Params: []string{"mx", "my", "sx", "sy", "rho"},
	rules: []rule{anyNumber, anyNumber, positive, positive, {must: "a correlation, between -1 and 1", holds: func(p []*Expr, i int) *Expr {
		return Within(p[i], neg(one), one)
	}}},
}

// BivariateNormal returns a new pair of correlated normals. The second is its regression on the first, plus an independent residual.
func BivariateNormal(mx, my, sx, sy, rho *Expr) (X, Y *Expr, err error) {
	params := []*Expr{mx, my, sx, sy, rho}
	for i := range params {
		if err := bivariateNormal.check(params, i); err != nil {
			return nil, nil, err
		}
	}
	if X, err = familyNamed("Normal").New(mx, sx); err != nil {
		return nil, nil, err
	}
	isRandom := slices.ContainsFunc(params, IsRandom)
	if !isRandom {
		sy = bivariateNormal.whereValid(params, sy)
	}
	mean, sd := add(my, mul(div(mul(rho, sy), sx), sub(X, mx))), mul(sy, formula.Sqrt(sub(one, square(rho))))
	if isRandom {
		Y, err = familyNamed("Normal").New(mean, sd) // a child keeps its tie to the parameters, and checks them
		return X, Y, err
	}
	residual, err := StandardNormal(X.Meter())
	if err != nil {
		return nil, nil, err
	}
	return X, add(mean, mul(sd, residual)), nil
}

// StandardNormal returns a new variable.
func StandardNormal(meter *effort.Meter) (*Expr, error) {
	return familyNamed("Normal").New(zero.On(meter), one)
}
