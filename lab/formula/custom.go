package formula

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// Custom is an opaque operation that supplies its own rules. It is how a cdf or
// an integral stands inside a formula. It must be smooth wherever it is used, unless it has Pieces.
// Its fields must not change after the first call of Of.
type Custom struct {
	Name string
	// Owner is what it stands for, for a package that knows better than to evaluate it.
	Owner any
	Value func(args []wide.Float) (wide.Float, error)
	// Plain may stand for Value, in an operation of one argument that is quick, cannot fail and stays within the floats.
	Plain func(x float64) float64
	// Accuracy is Value's relative error.
	Accuracy float64
	// Costly is set where one value takes very many ordinary operations.
	Costly bool
	// Cheap is set where one takes so few that it is not worth caching.
	Cheap bool
	// Partial gives a derivative. Without it, one is extrapolated from values.
	Partial func(i int, args []*Expr) *Expr
	// Bounds may be nil, and then no search over the operation is verified.
	Bounds func(args []interval.Range) interval.Range
	// Pieces is set for an operation that is smooth only between some levels. It gives the AtLevels that says so.
	Pieces func(args []*Expr) *Switch

	// complement is the other of a pair that adds up to 1.
	complement *Custom
	// inner gives the formula that a deferred question is about.
	inner func(args []*Expr) *Expr

	op *Op
	// meter is that of the first arguments to have one.
	meter *effort.Meter
	err   error // why the latest value was NaN
	// outOfRange is set where the latest block had a value beyond a float.
	outOfRange bool
	// known caches costly values, since the integrals for a total, a mean and a variance use the same points.
	known map[uint64]wide.Float
}

const keptValues = 4096

// Of applies c to one or more arguments.
func (c *Custom) Of(args ...*Expr) *Expr {
	if c.op == nil {
		c.op = c.newOp()
	}
	c.meter = cmp.Or(c.meter, MeterOf(args...))
	return node(c.op, args...)
}

// CustomOwner returns the Owner of e's operation, if that is a Custom.
func (e *Expr) CustomOwner() any {
	if e.op == nil || e.op.custom == nil {
		return nil
	}
	return e.op.custom.Owner
}

func (c *Custom) newOp() *Op {
	o := Op{
		name: c.Name, key: newOpKey(), custom: c, overflows: true,
		value: c.value, block: c.block, bound: c.bound, slope: c.slope,
	}
	if c.complement != nil {
		o.saturates, o.complement = true, func(args []*Expr) *Expr { return c.complement.Of(args...) }
	}
	if c.Pieces != nil {
		o.repeats, o.cases = true, func(e *Expr) *Switch { return c.Pieces(e.args) }
	}
	return &o
}

func newOpKey() uint64 { return mix(6, lastID.Add(1)) }

// Complementary makes two operations that add up to 1, such as a cdf and its survival function, and returns
// the first. A rewrite may then put either for 1 less the other. describe gives a new Custom for side 0 and for side 1.
func Complementary(describe func(side int) *Custom) *Custom {
	first, second := describe(0), describe(1)
	first.complement, second.complement = second, first
	return first
}

// WithComplement returns a new formula that equals p, and for which a rewrite may put q in place of 1 - p.
// Both must be answers of Defer, with the same variables.
func WithComplement(p, q *Expr) *Expr {
	o := *p.op
	o.key, o.saturates, o.complement = newOpKey(), true, func(args []*Expr) *Expr { return node(q.op, args...) }
	return node(&o, p.args...)
}

func (c *Custom) value(args []wide.Float) wide.Float {
	if slices.ContainsFunc(args, wide.Float.IsNaN) {
		return wide.NaN
	}
	var key uint64
	if c.Bounds == nil && !c.Cheap && c.Plain == nil || c.Costly {
		for _, arg := range args {
			m, e := arg.Split()
			key = mix(mix(key+1, math.Float64bits(m)), math.Float64bits(e))
		}
		if v, found := c.known[key]; found {
			return v
		}
	}
	v, err := c.limited(args)
	if err != nil {
		c.err = err
		return wide.NaN
	}
	if key != 0 {
		if len(c.known) >= keptValues || c.known == nil {
			c.known = map[uint64]wide.Float{}
		}
		c.known[key] = v
	}
	return v
}

func (c *Custom) limited(args []wide.Float) (wide.Float, error) {
	c.meter.Spend(effort.Opaque)
	if c.Plain != nil {
		return wide.Of(c.Plain(args[0].Float())), nil
	}
	return effort.Strictly(c.meter, func() (wide.Float, error) { return c.Value(args) })
}

func (c *Custom) block(dst []float64, args [][]float64) {
	if c.Plain != nil {
		c.meter.Spend(effort.Opaque * len(dst))
		for i, x := range args[0] {
			if dst[i] = x; !math.IsNaN(x) {
				dst[i] = c.Plain(x)
			}
		}
		return
	}
	point := make([]wide.Float, len(args))
	c.outOfRange = false
	for i := range dst {
		for j, arg := range args {
			point[j] = wide.Of(arg[i])
		}
		v := c.value(point)
		dst[i], c.outOfRange = v.Float(), c.outOfRange || !v.Fits()
	}
}

func (c *Custom) bound(args []interval.Range) interval.Range {
	if c.Bounds == nil {
		return interval.All.With(interval.NoBounds)
	}
	return c.Bounds(args)
}

func (c *Custom) slope(e *Expr, i int) *Expr {
	if c.Partial != nil {
		return c.Partial(i, e.args)
	}
	slope := &Custom{Name: c.Name + "′", Accuracy: slopeErrorGrowth * c.Accuracy, Value: func(args []wide.Float) (wide.Float, error) {
		moved := slices.Clone(args)
		size := 0.0
		slope, uncertainty := numeric.Slope(func(x float64) float64 {
			moved[i] = wide.Of(x)
			v := c.value(moved).Float()
			size = math.Abs(v / x)
			return v
		}, args[i].Float())
		if uncertainty > slopeTolerance*max(math.Abs(slope), size) || math.IsNaN(slope) {
			return wide.NaN, errors.Join(c.err, errors.New("the slope of "+c.Name+" could not be resolved"))
		}
		return wide.Of(slope), nil
	}}
	return slope.Of(e.args...)
}

// Defer answers a question that needs numbers for some free variables. With no
// variables it asks at once. Otherwise the answer is a formula of them, which
// asks whenever it is evaluated; bind then puts the numbers into any formula.
// about is the formula that is asked about, whose narrow features the answer may have too.
func Defer(name string, about *Expr, variables []*Expr, ask func(bind func(*Expr) *Expr) (*Expr, error)) (*Expr, error) {
	if len(variables) == 0 {
		return effort.Limit(about.meter, func() (*Expr, error) { return ask(func(e *Expr) *Expr { return e }) })
	}
	deferred := &Custom{Name: name, Accuracy: deferredAccuracy}
	deferred.inner = func(args []*Expr) *Expr { return about.SubstituteAll(variables, args) }
	deferred.Value = func(args []wide.Float) (wide.Float, error) {
		values := make([]*Expr, len(args))
		for i, arg := range args {
			values[i] = constant(deferred.meter, arg, 0, "")
		}
		answer, err := ask(func(e *Expr) *Expr { return e.SubstituteAll(variables, values) })
		switch {
		case err != nil:
			return wide.NaN, err
		case answer.list != nil:
			return wide.NaN, errors.New(name + " has several answers here, so it cannot stand inside a formula")
		case len(answer.vars) > 0:
			return wide.NaN, errors.New(name + " can only be estimated here, so it cannot stand inside a function")
		}
		return Wide(answer)
	}
	return deferred.Of(variables...), nil
}

// FreeVars returns the variables of the formulas, but for the bound ones.
func FreeVars(bound []*Expr, formulas ...*Expr) (free []*Expr) {
	for _, e := range formulas {
		free = Union(free, e.vars)
	}
	return slices.DeleteFunc(slices.Clone(free), func(v *Expr) bool { return slices.Contains(bound, v) })
}

// HasNoBounds reports whether e has an opaque part, with variables, that has no bounds.
func (e *Expr) HasNoBounds() bool { return e.noBounds }

// BoundedTerms is the sum of the terms of e that have bounds.
func BoundedTerms(e *Expr) *Expr {
	return Rewrite(e, func(e *Expr, again Rewriter) *Expr {
		switch {
		case !e.noBounds:
			return e
		case e.op == OpAdd || e.op == OpSub || e.op == OpNeg:
			return nil
		case e.op == OpIf && !e.args[0].noBounds:
			return If(e.args[0], again(e.args[1]), again(e.args[2]))
		}
		return zero
	})
}

// IsOpaque reports whether e has an opaque part with variables, with bounds or without.
func (e *Expr) IsOpaque() bool {
	return e.Contains(func(part *Expr) bool { return part.op != nil && part.op.custom != nil && len(part.vars) > 0 })
}

// OpaqueArguments returns the arguments, with variables, of the opaque parts of e.
func OpaqueArguments(e *Expr) (arguments []*Expr) {
	for _, part := range Parts(e) {
		for _, arg := range part.args {
			if part.op.custom != nil && len(arg.vars) > 0 && !slices.ContainsFunc(arguments, func(other *Expr) bool { return other.key == arg.key }) {
				arguments = append(arguments, arg)
			}
		}
	}
	return arguments
}

// Peaks returns the parts of e that can make a narrow peak by themselves: its exponentials and
// reciprocals. They include those of the formulas that its deferred questions are about.
func Peaks(e *Expr) (peaks []*Expr) {
	for _, part := range Parts(e) {
		switch {
		case part.op == OpExp:
			peaks = append(peaks, part)
		case part.denominator() != nil:
			peaks = append(peaks, Div(one, part.denominator()))
		case part.op != nil && part.op.custom != nil && part.op.custom.inner != nil:
			peaks = append(peaks, Peaks(part.op.custom.inner(part.args))...)
		}
	}
	return peaks
}

// Sizes returns the magnitudes of the constants in e, in the formulas that its deferred questions are about, and of the leaves whose owners know theirs.
func Sizes(e *Expr) (sizes []float64) {
	if value, known := e.Constant(); known && value != 0 && wide.Finite(value) {
		return []float64{math.Abs(value)}
	}
	for _, part := range Parts(e) {
		for _, arg := range part.args {
			if len(arg.vars) == 0 {
				sizes = append(sizes, Sizes(arg)...)
			}
		}
		if owner, knows := part.Owner().(interface{ Sizes() []float64 }); knows {
			sizes = append(sizes, owner.Sizes()...)
		} else if part.op != nil && part.op.custom != nil && part.op.custom.inner != nil {
			sizes = append(sizes, Sizes(part.op.custom.inner(part.args))...)
		}
	}
	return sizes
}
