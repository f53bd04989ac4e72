package dist

import (
	"math"

	"pushforward/lab/formula"
	"pushforward/lab/formula/reduce"
	"pushforward/lab/model"
)

// likelihoodWithNoise is that of a linear formula of independent normals and at most one exponential or uniform variable,
// as a quantity that is measured with an error is. Those convolutions have closed forms. For anything else it is nil.
func likelihoodWithNoise(X, data *Expr) (ll *Expr, err error) {
	var signal *model.Member
	var slope *Expr
	var members []*model.Member
	centre, variance := X, formula.Const(0)
	for _, leaf := range model.Sources(X) {
		m, by, at := model.As[*model.Member](leaf), formula.Derivative(X, leaf), formula.Const(0)
		switch {
		case m == nil || model.SourceOf(leaf).Factor != nil || !formula.IsAffine(X, leaf) || model.IsRandom(by) || by.Is(0):
			return nil, nil
		case m.Family.Name == "Normal":
			at, variance = m.Params[0], formula.Add(variance, formula.Square(formula.Mul(by, m.Params[1])))
		case signal == nil && (m.Family.Name == "Exponential" || m.Family.Name == "Uniform"):
			signal, slope = m, by
		default:
			return nil, nil
		}
		centre, members = centre.Substitute(leaf, at), append(members, m)
	}
	if len(members) < 2 {
		return nil, nil
	}
	y, sd := formula.Sub(data, centre), formula.Sqrt(variance)
	var logs *Expr
	switch {
	case signal == nil:
		logs = formula.Scale(-0.5, formula.Add(formula.Log(formula.Scale(2*math.Pi, variance)), formula.Div(formula.Square(y), variance)))
	case signal.Family.Name == "Exponential":
		logs = logExponentialWithNoise(y, formula.Div(slope, signal.Params[0]), formula.Div(formula.Abs(slope), signal.Params[0]), sd)
	default:
		logs = logUniformWithNoise(y, formula.Mul(slope, signal.Params[0]), formula.Mul(slope, signal.Params[1]), sd)
	}
	if ll, err = reduce.Sum(logs); err != nil {
		return nil, err
	}
	for _, m := range members {
		ll = m.WhereValid(ll)
	}
	return ll, nil
}

// logExponentialWithNoise is the log density of the exponentially modified normal, whose exponential has a mean of
// the given size and either sign. Each of its two forms keeps its digits on one side of u = 0.
func logExponentialWithNoise(y, mean, size, sd *Expr) *Expr {
	ratio, z := formula.Div(sd, size), formula.Div(y, sd)
	u := formula.Scale(1/math.Sqrt2, formula.Sub(ratio, formula.Mul(z, formula.Div(mean, size))))
	inTail := formula.Add(formula.Sub(formula.Scale(0.5, formula.Square(ratio)), formula.Div(y, mean)), formula.Log(formula.Erfc(u)))
	inBell := formula.Sub(formula.LogScaledErfc(u), formula.Scale(0.5, formula.Square(z)))
	return formula.Sub(formula.OpEither.Node(formula.Exp(u), inTail, inBell), formula.Log(formula.Scale(2, size)))
}

// narrowUniform is the squared width, in units of the normal's own scale at a datum, under which a series takes over.
const narrowUniform = 1e-4

// logUniformWithNoise is the log density of a normal plus a uniform between a and b, in either order. By symmetry it is
// taken on the left, where the normal's probabilities keep their digits.
func logUniformWithNoise(y, a, b, sd *Expr) *Expr {
	width, off := formula.Abs(formula.Sub(b, a)), formula.Sub(y, formula.Scale(0.5, formula.Add(a, b)))
	beyond := func(off *Expr, side float64) *Expr {
		return formula.Erfc(formula.Div(formula.Add(off, formula.Scale(side/2, width)), formula.Scale(math.Sqrt2, sd)))
	}
	within := func(off *Expr) *Expr { return formula.Log(formula.Sub(beyond(off, -1), beyond(off, 1))) }
	wide := formula.Sub(formula.OpEither.Node(formula.Exp(off), within(formula.Neg(off)), within(off)), formula.Log(formula.Scale(2, width)))
	// The two probabilities of a narrow uniform cancel. Its Taylor series about the normal is then exact to rounding.
	h2, z2 := formula.Square(formula.Div(width, sd)), formula.Square(formula.Div(off, sd))
	series := formula.Mul(h2, formula.Add(formula.Polynomial([]float64{-1. / 24, 1. / 24}, z2), formula.Mul(h2, formula.Polynomial([]float64{3. / 1920, -6. / 1920, 1. / 1920}, z2))))
	narrow := formula.Sub(formula.Log1p(series), formula.Add(formula.Scale(0.5, z2), formula.Log(formula.Scale(math.Sqrt(2*math.Pi), sd))))
	return formula.OpEither.Node(formula.Scale(1/narrowUniform, formula.Mul(h2, formula.Add(formula.Const(1), z2))), narrow, wide)
}
