package notebook

import (
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// A conditional is Y | X, where X is a variable and no event. It is no variable itself, but its moments are.
type conditional struct {
	of    *formula.Expr
	known []*formula.Expr
}

// knownVariables are those after the bar of E[Y | X, Z].
type knownVariables []*formula.Expr

// asKnown returns the variables that an argument after a bar names. It is nil for an event, or anything else.
func (a argument) asKnown() knownVariables {
	if known, ok := a.value.(knownVariables); ok {
		return known
	}
	if kindOf(a.value) == kindVariable && !a.isCondition() {
		return knownVariables{a.formula()}
	}
	return nil
}

// given is the built-in of that name, which Y | A calls too.
func given(c *call) (Value, error) {
	X := c.arg("X")
	if known := c.arg("condition").asKnown(); known != nil {
		return conditional{X.variable(), known}, nil
	}
	condition := c.arg("condition").condition()
	if kindOf(X.value) != kindList || !model.IsRandom(X.formula()) {
		return dist.Defined(model.Given(X.variable(), condition))
	}
	items, err := model.GivenTogether(X.formula(), condition)
	c.check(err)
	together := make(tuple, len(items))
	for i, item := range items {
		together[i] = item
	}
	_, err = dist.Defined(items[0], nil)
	return together, err
}

type conditionalMoment func(s dist.Solver, Y *formula.Expr, known ...*formula.Expr) (*formula.Expr, error)

// orGiven makes a question take Y | X as well.
func orGiven(moment conditionalMoment, ordinary func(*call) (Value, error)) func(*call) (Value, error) {
	return func(c *call) (Value, error) {
		if Y, ok := c.arg("X").value.(conditional); ok {
			return Y.ask(c, moment)
		}
		return ordinary(c)
	}
}

func (y conditional) ask(c *call, moment conditionalMoment) (Value, error) {
	answer, err := moment(c.solver(), y.of, y.known...)
	if err == nil && slices.ContainsFunc(y.known, hasDensity) {
		c.markIfUnbounded(answer)
	}
	c.lastMoment = answer
	return answer, err
}

// hasDensity is false for a variable whose values are all listed, so that no search among them can miss one.
func hasDensity(X *formula.Expr) bool {
	law, err := dist.LawOf(X)
	return err != nil || len(law.Pieces()) > 0
}

func sdGiven(s dist.Solver, Y *formula.Expr, known ...*formula.Expr) (*formula.Expr, error) {
	variance, err := s.VarGiven(Y, known...)
	if err != nil {
		return nil, err
	}
	return formula.Sqrt(variance), nil
}
