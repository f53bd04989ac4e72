package exact

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A typed density with a random parameter must be checked and normalized anew at each value of that.

// checkTypedChild tries a typed density at typical values of its parameters. Any other is checked when it is met.
func checkTypedChild(child *model.Child) error {
	if !model.Is[*model.Typed](child.Of) {
		return nil
	}
	args := make([]*Expr, len(child.Args))
	for i, arg := range child.Args {
		var err error
		if args[i], err = inPrimitives(arg); err != nil {
			return err
		}
	}
	leaves := model.Sources(add(args...))
	measures, err := measuresOf(leaves)
	if err != nil || len(model.Factors(leaves)) > 0 {
		return err
	}
	for _, point := range typicalPoints(measures) {
		values := make([]*Expr, len(args))
		for i, m := range measures {
			point[i] += m.origin
		}
		for i, arg := range args {
			values[i] = formula.Const(formula.Compile(arg, leaves...).At(point...))
		}
		X, err := quantileOpOf(child.Conditional).at(values)
		var total wide.Float
		if err == nil {
			total, err = Total(X)
		}
		if err == nil && model.As[*model.Typed](child.Of).IsSlope && math.Abs(total.Float()-1) > contractError {
			err = fmt.Errorf("the cdf rises by %s where it is continuous, but with a random parameter it must go from 0 to 1 without a jump", spelled(total, 6))
		}
		if err != nil {
			return fmt.Errorf("where %s is %s, %w", child.Slots[0].Name(), values[0], err)
		}
	}
	return nil
}

// logTotal is the logarithm of what normalizes a typed density, as a formula of the slots.
func (c *child) logTotal() *Expr {
	total := (&formula.Custom{Name: "total", Accuracy: opaqueTolerance, Value: func(args []wide.Float) (wide.Float, error) {
		values := make([]*Expr, len(args))
		for i, arg := range args {
			values[i] = formula.WideConst(arg)
		}
		X, err := c.at(values)
		if err != nil {
			return wide.NaN, err
		}
		return Total(X)
	}}).Of(c.Slots...)
	if power := c.asPower(total); power != nil {
		return power
	}
	return formula.Log(total)
}

// asPower returns the logarithm of a total that is a constant or a power of its one slot, as it is for a density that was typed
// normalized and for a scale. That has bounds, and takes no integral. It must agree in the bulk and in both tails, or this is nil.
func (c *child) asPower(total *Expr) *Expr {
	const agreement = 1e-11 // a hundred times the error of one total
	t := model.As[*model.Typed](c.Of)
	if len(c.Slots) > 1 || formula.HasSwitches(t.F) || formula.HasSwitches(add(t.Lo, t.Hi)) || childrenOf(c.args[0]) != nil {
		return nil // the total may have a kink between the places that are tried
	}
	places, program := typicalValues(c.args[0]), formula.Compile(total, c.Slots[0])
	if len(places) == 0 {
		return nil
	}
	least, most, log := slices.Min(places), slices.Max(places), formula.Const(program.Wide(places[0]).Log())
	if power := program.Wide(most).Div(program.Wide(least)).Log() / math.Log(most/least); math.Abs(power) > agreement && least > 0 {
		log = add(log, times(roundest(power, agreement), formula.Log(div(c.Slots[0], formula.Const(places[0])))))
	}
	far := boundsBy(c.args[0], measureOf, func(m *measure) numeric.Interval { return m.valuesWithin(tableDepth) })
	fit := formula.Compile(log, c.Slots[0])
	if slices.ContainsFunc(append(places, far.Lo, far.Hi), func(at float64) bool {
		return !(math.Abs(fit.At(at)-program.Wide(at).Log()) <= agreement*(1+math.Abs(fit.At(at))))
	}) {
		return nil
	}
	return log
}

// averageTyped adds a component of a typed child and its one parent to the sum, as an integral of the conditional mean.
// It reports whether it could.
func (sp *splitter) averageTyped(s component, c *child, parent *Expr, visit func(component) error) bool {
	if sp.sum == nil || !model.Is[*model.Typed](c.Of) || s.log.Has(c.noise) || len(add(s.f, s.log).Vars()) > 2 || len(s.continuous) > 0 {
		return false
	}
	if !c.logTotal().HasNoBounds() {
		return false // the joint density is the quicker way
	}
	if !sp.forMean && !isSurelyDefined(s.f) { // a mean has been searched for holes already
		return false
	}
	failed := false
	mean := &formula.Custom{Name: "mean", Accuracy: opaqueTolerance, Value: func(t []wide.Float) (wide.Float, error) {
		if failed {
			return wide.Zero, nil
		}
		inner := &splitter{sum: &calculus.SignedIntegral{}}
		err := inner.split(component{f: s.f.Substitute(parent, formula.WideConst(t[0])), log: zero, weight: wide.One}, inner.integrate)
		net := inner.sum.Positive.Sub(inner.sum.Negative)
		if failed = err != nil || !net.IsFinite(); failed {
			return wide.Zero, nil
		}
		return net, nil
	}}
	m, _ := measureOf(parent)
	within, before := m.restricted(parent, m.valuesWithin(usualTail), usualTail), *sp.sum
	if err := sp.split(component{f: mean.Of(within), log: s.log.Substitute(parent, within), weight: s.weight}, visit); err != nil || failed {
		*sp.sum = before
		return false
	}
	return true
}
