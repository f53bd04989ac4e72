package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A variable with random parameters is written as a formula of those and of noise of its own, so that sources
// stay independent. Most continuous families have such a formula, as μ + σZ. For the rest it is the conditional
// quantile at a uniform variable, an opaque operation that is never integrated: see resolve.

// A quantileOp is that operation. Its arguments are the uniform variable, and a value for each slot.
type quantileOp struct {
	*model.Conditional
	op *formula.Custom
	// lo and hi are the ends of the support, as formulas of the slots.
	lo, hi *Expr
	// uniform is the node of the noise. It is no Member, so that no method takes the operation for a smooth function of it.
	uniform *computed
	// fixed has the distribution at values of the slots, and joints its density with a parent, by the key of the arguments.
	fixed  map[uint64]*Expr
	joints map[uint64][]*Expr
}

func quantileOpOf(of *model.Conditional) *quantileOp {
	return model.Cached(&of.Analysis, func() *quantileOp {
		c := &quantileOp{Conditional: of, fixed: map[uint64]*Expr{}, joints: map[uint64][]*Expr{}}
		c.uniform = newComputed(of.Of.Meter(), func() (*unnormalized, error) {
			return &unnormalized{x: formula.NewVar(of.Of.Meter(), "u"), log: zero, hi: 1}, nil
		})
		if sum := model.As[*model.Sum](of.Of); sum != nil {
			c.lo, c.hi = endOfSum(sum, false), endOfSum(sum, true)
		} else {
			c.lo, c.hi = model.As[model.Distribution](of.Of).Support()
		}
		lo, hi := formula.Compile(c.lo, c.Slots...), formula.Compile(c.hi, c.Slots...)
		c.op = &formula.Custom{
			Name: of.Of.Name(), Owner: c, Accuracy: contractError, Value: c.quantile(),
			Bounds: func(args []interval.Range) interval.Range {
				from, to := lo.Range(args[1:]...), hi.Range(args[1:]...)
				if from.IsEmpty() || to.IsEmpty() || to.Hi.Less(from.Lo) {
					return interval.All.With(interval.NonSmooth)
				}
				return interval.Between(from.Lo, to.Hi).With(interval.NonSmooth)
			},
			Partial: func(int, []*Expr) *Expr { return formula.UndefinedBecause(of.Of.Name() + " has no slope") },
		}
		return c
	})
}

// endOfSum is the least or the greatest value of a sum, as a formula of its count.
func endOfSum(sum *model.Sum, greatest bool) *Expr {
	each, _ := (&law{variable: sum.Of}).bounds() // without them, it is the whole line
	end := each.Lo
	if greatest {
		end = each.Hi
	}
	if math.IsInf(end, 0) {
		return formula.Const(end)
	}
	return times(end, sum.N)
}

// quantile returns the operation's values. They serve to choose methods and to draw, and are in no exact answer.
func (c *quantileOp) quantile() func(args []wide.Float) (wide.Float, error) {
	m := model.As[*model.Member](c.Of)
	if m == nil || !m.HasTails() {
		return func(args []wide.Float) (wide.Float, error) {
			slots := make([]float64, len(c.Slots))
			for i := range slots {
				slots[i] = args[i+1].Float()
			}
			x, err := ConditionalQuantile(c.Conditional, args[0].Float(), slots)
			return wide.Of(x), err
		}
	}
	x := formula.NewVar(c.Of.Meter(), "x")
	variables := append([]*Expr{x}, c.Slots...)
	cdf, ends := formula.Compile(m.CDF(x), variables...), [2]*formula.Program{formula.Compile(c.lo, variables...), formula.Compile(c.hi, variables...)}
	return func(args []wide.Float) (wide.Float, error) {
		point := make([]float64, len(args))
		for i, arg := range args {
			point[i] = arg.Float()
		}
		u, lo, hi := point[0], ends[0].At(point...), ends[1].At(point...)
		const steps = 80 // of bisection, which first finds the exponent
		for range steps {
			if point[0] = numeric.Split(lo, hi); m.IsDiscrete() {
				point[0] = math.Floor(point[0])
			}
			switch {
			case lo >= hi:
				return wide.Of(hi), nil
			case cdf.At(point...) >= u:
				hi = point[0]
			case m.IsDiscrete():
				lo = point[0] + 1
			default:
				lo = point[0]
			}
		}
		return wide.Of(lo), nil
	}
}

func keyOf(args []*Expr) uint64 { return formula.ListOf(args...).Key() }

// at returns the distribution at some numbers, as a number or as a formula of one primitive source.
func (c *quantileOp) at(values []*Expr) (X *Expr, err error) {
	const most = 4096
	if X = c.fixed[keyOf(values)]; X != nil {
		return X, nil
	}
	if sum := model.As[*model.Sum](c.Of); sum != nil {
		X, err = c.sumAt(sum, values[0])
	} else {
		X, err = c.At(values...)
	}
	if err == nil {
		X, err = inPrimitives(X)
	}
	if err == nil && len(model.WithPartners(X)) > 1 {
		X, err = collapsed(X)
	}
	if err != nil {
		return nil, err
	}
	if len(c.fixed) >= most {
		clear(c.fixed)
	}
	c.fixed[keyOf(values)] = X
	return X, nil
}

// sumAt is for a random count, which needs all the sums. Where a lattice does not serve, it adds one copy to the sum before.
func (c *quantileOp) sumAt(sum *model.Sum, count *Expr) (*Expr, error) {
	n, err := formula.Float(count)
	switch {
	case err != nil:
		return nil, err
	case n > model.MaxCopies:
		return nil, ErrEstimateOnly
	case n > 1 && model.ClosedSumOfCopies(sum.Of, int(n)) == nil:
		if X := sumOnLattice(Resolved(sum.Of), int(n)); X != nil {
			return X, nil
		}
		if before := c.fixed[keyOf([]*Expr{formula.Const(n - 1)})]; before != nil {
			return add(before, model.Clone(sum.Of)[0]), nil
		}
	}
	return c.At(count)
}

// ofChild checks the parameters. A requirement that could not be decided stays in the formula, for draws to test.
func ofChild(child *model.Child) *derived {
	var d *derived
	var undecided []model.Requirement
	check := func() (unsure bool, err error) {
		undecided = nil
		for _, r := range child.Requirements() {
			if isSurelyTrue(r.Holds) {
				continue
			}
			p, err := probabilityOf(formula.Not(r.Holds))
			switch {
			case IsBeyondReach(err) || errors.Is(err, errTooFar):
				undecided = append(undecided, r)
			case err != nil:
				return false, err
			case p.value.Float() >= negligible:
				return false, fmt.Errorf("%s, but with probability %s it is not; given(X, condition) can leave that part out", r.Demand, spelled(p.value, 6))
			case !p.value.IsZero():
				d.omitted = fmt.Sprintf("Left out: a part with probability %s, where a parameter is invalid (%s).", spelled(p.value, 2), r.Demand)
			}
		}
		return undecided != nil, checkTypedChild(child)
	}
	d = newDerived(child.Of.Meter(), check, func() (*Expr, error) {
		X := child.Formula()
		if X == nil {
			c := quantileOpOf(child.Conditional)
			X = c.op.Of(append([]*Expr{model.New(child.Of.Meter(), "u", c.uniform)}, child.Args...)...)
		}
		for _, r := range undecided {
			X = formula.If(r.Holds, X, formula.UndefinedBecause(r.Demand))
		}
		return X, nil
	})
	return d
}

// InvalidParts returns a remark for each ancestor of X whose parameters can be invalid, but too rarely for that to be an error.
func InvalidParts(X *Expr) (remarks []string) {
	for _, leaf := range model.WithPartners(X) {
		if model.Is[*model.Child](leaf) {
			if d := analysisOf(leaf).(*derived); d.omitted != "" {
				remarks = append(remarks, d.omitted)
			}
		} else if s := model.SourceOf(leaf); s.Factor == nil {
			for _, parent := range s.Node.Parents() {
				remarks = append(remarks, InvalidParts(parent)...)
			}
		}
	}
	return remarks
}

// Conditionally returns a child's formula of its parents and of new variables, or nil where it must be drawn from its family.
func Conditionally(leaf *Expr) (*Expr, error) {
	X, err := expansionOf(leaf)
	if err != nil || childrenOf(X) != nil {
		return nil, err
	}
	return X, nil
}

// isSurelyTrue reports whether bounds show that a condition holds. A density has no mass at the ends of its range.
func isSurelyTrue(condition *Expr) bool {
	condition, err := inPrimitives(condition)
	if err != nil {
		return false
	}
	leaves := model.Sources(condition)
	bound := formula.Compile(condition, leaves...).Range(boxOf(leaves)...)
	return bound.Lo.Sign() > 0 && !bound.Is(interval.Undefined)
}

// boxOf holds the values of some primitive sources.
func boxOf(leaves []*Expr) (box []interval.Range) {
	for i, side := range extents(leaves) {
		if m, err := measureOf(leaves[i]); err == nil && len(m.atoms) == 0 {
			side.Lo, side.Hi = calculus.Inner(side.Lo, side.Hi)
		}
		box = append(box, interval.Of(side.Lo, side.Hi))
	}
	return box
}

// A child is a quantileOp as it stands in a formula.
type child struct {
	*quantileOp
	part, noise *Expr
	args        []*Expr
	valid       *Expr // see whereValid
}

func childAt(part *Expr) *child {
	c, is := part.CustomOwner().(*quantileOp)
	if !is || model.SourceOf(part.Args()[0]) == nil {
		return nil
	}
	return &child{quantileOp: c, part: part, noise: part.Args()[0], args: part.Args()[1:]}
}

// childrenOf returns those of a formula, each after its parents.
func childrenOf(e *Expr) (children []*child) {
	if !e.IsOpaque() {
		return nil
	}
	for _, part := range formula.Parts(e) {
		if c := childAt(part); c != nil && !slices.ContainsFunc(children, func(other *child) bool { return other.noise == c.noise }) {
			children = append(children, c)
		}
	}
	return children
}

// in returns e with another formula for the child. A rewrite may have spelled its arguments in several ways.
func (c *child) in(e, by *Expr) *Expr {
	return e.Replace(func(part *Expr) *Expr {
		if !part.Has(c.noise) {
			return part
		}
		if other := childAt(part); other != nil && other.noise == c.noise {
			return by
		}
		return nil
	})
}

func (c *child) filled(e *Expr) *Expr { return c.Filled(e, c.args) }

// isDense reports whether the child has a density, and mayHaveAtoms whether it may have point masses.
func (c *child) isDense() bool {
	if sum := model.As[*model.Sum](c.Of); sum != nil {
		term, err := sketch(sum.Of)
		return err != nil || hasDensePart(term)
	}
	m := model.As[*model.Member](c.Of)
	return m == nil || !m.IsDiscrete()
}

func (c *child) mayHaveAtoms() bool { return !c.isDense() || model.Is[*model.Sum](c.Of) }

// hasDensePart reports whether a formula of primitive sources and sums has a continuous one, other than through a count.
func hasDensePart(e *Expr) bool {
	if sketched, err := unfold(e, func(_ *Expr, sum *model.Sum) (*Expr, error) { return sketchOfSum(sum.Of, sum.N) }); err == nil {
		e = sketched
	}
	counted := withChildrenAs(func(c *child) *Expr {
		if c.isDense() {
			return nil
		}
		return model.AnyCount(e.Meter())
	}, e)
	return slices.ContainsFunc(counted[0].Vars(), isDense)
}

// isInChild reports whether a child of e depends on a source.
func isInChild(e, leaf *Expr) bool {
	return slices.ContainsFunc(childrenOf(e), func(c *child) bool { return c.part.Has(leaf) })
}

// withChildrenAs puts a stand-in for each child into some formulas, parents first. One that is nil leaves its child.
func withChildrenAs(standIn func(*child) *Expr, formulas ...*Expr) []*Expr {
	for left := 0; ; {
		children := childrenOf(add(formulas...))
		if left >= len(children) {
			return formulas
		}
		by := standIn(children[left])
		if by == nil {
			left++
			continue
		}
		for i, e := range formulas {
			formulas[i] = children[left].in(e, by)
		}
	}
}

// spanning is a formula with bounds that takes the child's values, with other probabilities. A random sum takes those with equal terms.
func (c *child) spanning() *Expr {
	if sum := model.As[*model.Sum](c.Of); sum != nil {
		term, _ := inPrimitives(model.Clone(sum.Of)[0]) // a fault is met when the sum is
		return formula.If(c.args[0], mul(c.args[0], cmp.Or(term, formula.Undefined)), zero)
	}
	lo, hi, u := c.filled(c.lo), c.filled(c.hi), c.noise
	if m := model.As[*model.Member](c.Of); m != nil && m.IsDiscrete() {
		x := add(lo, model.AnyCount(u.Meter()))
		if !formula.IsFinite(hi) && hi.IsNumber() {
			return x
		}
		return formula.If(formula.Less(x, hi), x, hi)
	}
	var x *Expr
	switch below, above := lo.Is(math.Inf(-1)), hi.Is(math.Inf(1)); {
	case below && above:
		x = formula.OpLogit.Apply(u)
	case below:
		x = sub(hi, div(sub(one, u), u))
	case above:
		x = add(lo, div(sub(one, u), u))
	default:
		x = add(lo, mul(sub(hi, lo), u))
	}
	if t := model.As[*model.Typed](c.Of); t != nil {
		return formula.If(formula.Less(negInfinity, c.filled(t.LogDensity(t.X)).Substitute(t.X, x)), x, formula.Undefined)
	}
	return x
}
