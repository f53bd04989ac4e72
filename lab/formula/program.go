package formula

import (
	"cmp"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/interval"
	"pushforward/lab/kernel"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// Program is a formula laid out for fast evaluation. It is not safe for concurrent use.
type Program struct {
	meter  *effort.Meter
	steps  []step
	inputs int
	result int
	// Each register is held as a number, a range and a block. The inputs come first.
	values    []wide.Float
	ranges    []interval.Range
	constants []*Expr // by register; nil where it is not one
	blocks    blocks

	valueArgs []wide.Float
	rangeArgs []interval.Range
}

type step struct {
	op   *Op
	args []int
	out  int
	// hasInexact is set where an argument is a constant with a rounding error.
	hasInexact bool
	// power is made by the first full block of a constant power.
	power *kernel.Power
}

// Compile lays out e as a function of the variables. Any other variable makes
// the result NaN, but for an estimate, which counts as its value.
func Compile(e *Expr, variables ...*Expr) *Program {
	p := &Program{meter: cmp.Or(e.meter, MeterOf(variables...)), inputs: len(variables), constants: make([]*Expr, len(variables))}
	registers := make(map[uint64]int, min(e.size, 64))
	for i, v := range variables {
		registers[v.key] = i
	}
	widest := 0
	var place func(*Expr) int
	place = func(e *Expr) int {
		e.Descend()
		register, found := registers[e.key]
		if found {
			return register
		}
		var constant *Expr
		var args []int
		switch estimate, isEstimate := e.owner.(estimate); {
		case isEstimate:
			constant = Const(estimate.value)
		case e.IsNumber():
			constant = e
		case e.op == nil || e.op == opList:
			constant = Undefined
		default:
			args = make([]int, len(e.args))
			for i, arg := range e.args {
				args[i] = place(arg)
			}
		}
		register = len(p.constants)
		p.constants = append(p.constants, constant)
		if constant == nil {
			p.steps = append(p.steps, step{op: e.op, args: args, out: register})
			widest = max(widest, len(args))
		}
		registers[e.key] = register
		return register
	}
	p.result = place(e)
	p.values, p.valueArgs = make([]wide.Float, len(p.constants)), make([]wide.Float, widest)
	for i, constant := range p.constants {
		if constant != nil {
			p.values[i] = constant.Number()
		}
	}
	return p
}

// Meter returns the meter that its work is charged to.
func (p *Program) Meter() *effort.Meter { return p.meter }

// IsCostly reports whether some step is an opaque operation that says it is.
func (p *Program) IsCostly() bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return s.op.custom != nil && s.op.custom.Costly })
}

// At returns the value at a point, or NaN where there is none.
func (p *Program) At(x ...float64) float64 { return p.Wide(x...).Float() }

// Wide is At for values that may be beyond a float.
func (p *Program) Wide(x ...float64) wide.Float {
	p.meter.Spend(effort.Value * (len(p.steps) + 2))
	for i, v := range x {
		p.values[i] = wide.Of(v)
	}
	for _, s := range p.steps {
		args := p.valueArgs[:len(s.args)]
		for i, register := range s.args {
			args[i] = p.values[register]
		}
		p.values[s.out] = s.op.value(args)
	}
	return p.values[p.result]
}

// Bounds returns an interval that holds every value over a box. Its ends are NaN where there is none.
func (p *Program) Bounds(x ...numeric.Interval) numeric.Interval {
	box := make([]interval.Range, len(x))
	for i, side := range x {
		box[i] = interval.Of(side.Lo, side.Hi)
	}
	r := p.Range(box...)
	return numeric.Interval{Lo: r.Lo.Float(), Hi: r.Hi.Float()}
}

// Range is Bounds with all that is known of the formula over the box.
func (p *Program) Range(x ...interval.Range) interval.Range { return p.bound(x, false) }

// Enclose is Range with outward rounding, for a box that is a point or nearly
// one. It tells which digits of the value can be trusted.
func (p *Program) Enclose(x ...interval.Range) interval.Range { return p.bound(x, true) }

func (p *Program) bound(x []interval.Range, rounding bool) interval.Range {
	p.meter.Spend(effort.Range * (len(p.steps) + 2))
	if p.ranges == nil {
		p.ranges, p.rangeArgs = make([]interval.Range, len(p.values)), make([]interval.Range, len(p.valueArgs))
		for i, constant := range p.constants {
			if constant != nil {
				p.ranges[i] = interval.Point(p.values[i])
			}
		}
		for i := range p.steps {
			p.steps[i].hasInexact = slices.ContainsFunc(p.steps[i].args, func(k int) bool { return p.constants[k] != nil && !p.constants[k].isExact() })
		}
	}
	copy(p.ranges, x)
	for i := range p.steps {
		s := &p.steps[i]
		if s.op.quick != nil && p.boundQuickly(s, rounding) {
			continue
		}
		args := p.rangeArgs[:len(s.args)]
		for i, register := range s.args {
			args[i] = p.ranges[register]
			// An exponent stays a point, or a whole one would cease to be whole.
			if c := p.constants[register]; rounding && c != nil && !c.isExact() && (s.op != OpPow || i == 0) {
				args[i] = args[i].Widen(numeric.Epsilon + c.relativeError)
			}
		}
		switch {
		case !rounding:
			p.ranges[s.out] = s.op.boundOver(p.meter, args)
		case s.op.custom != nil:
			values := p.valueArgs[:len(args)]
			for i, arg := range args {
				values[i] = arg.Lo.Add(arg.Width().Times(0.5))
			}
			p.ranges[s.out] = interval.Point(s.op.value(values)).Widen(s.op.custom.Accuracy)
		default:
			p.ranges[s.out] = s.op.rounded(s.op.boundOver(p.meter, args), args)
		}
	}
	return p.ranges[p.result]
}

// boundQuickly bounds a step of arithmetic in plain floats, if it can.
func (p *Program) boundQuickly(s *step, rounding bool) bool {
	out, a, b := &p.ranges[s.out], &p.ranges[s.args[0]], &p.ranges[s.args[1]]
	if !rounding {
		return s.op.quick(out, a, b)
	}
	// An inexact constant is widened first, and a point may be exact.
	if s.hasInexact || !s.op.quick(out, a, b) || out.Lo == out.Hi {
		return false
	}
	out.QuickWiden(numeric.Epsilon)
	return true
}

// boundOver adds to an operation's own rule what holds for all of them.
func (o *Op) boundOver(meter *effort.Meter, args []interval.Range) interval.Range {
	if o.chooses {
		return o.bound(args)
	}
	var flags interval.Flags
	for i := range args {
		if args[i].IsEmpty() {
			return interval.Empty
		}
		flags |= args[i].Flags
	}
	r := o.bound(args)
	if r.IsEmpty() && !r.Is(interval.Undefined) {
		return interval.All.With(flags | interval.Undefined)
	}
	if !r.Lo.Fits() || !r.Hi.Fits() {
		meter.Spend(effort.Range / 2)
		r = r.Widen(numeric.Epsilon) // beyond a float, rounding the exponent can change the value by a large factor
	}
	if o.selects && r.IsPoint() {
		flags &= interval.Undefined
	}
	if flags&interval.NoBounds != 0 {
		// Without bounds, bisection would never rule out a narrow feature, so none is flagged.
		r.Flags &^= interval.NarrowFeature
	}
	return r.With(flags)
}

// rounded widens a result by the operation's own rounding error.
func (o *Op) rounded(r interval.Range, args []interval.Range) interval.Range {
	short := func(r interval.Range) bool {
		v := r.Lo.Float()
		return r.IsPoint() && r.Lo.Fits() && isShort(v) && v < maxUnrounded && v > -maxUnrounded
	}
	arithmetic := o == OpAdd || o == OpSub || o == OpMul || o == OpDiv || o == OpMod || o == OpPow && isWhole(args[1].Lo.Float())
	if o.selects || arithmetic && short(r) && !slices.ContainsFunc(args, func(r interval.Range) bool { return !short(r) }) {
		return r
	}
	return r.Widen(numeric.Epsilon)
}

// Err returns why an operation inside the formula last gave NaN, if one said so.
func (p *Program) Err() error {
	for _, s := range p.steps {
		if s.op.custom != nil && s.op.custom.err != nil {
			return s.op.custom.err
		}
	}
	return nil
}

// IsRegular reports whether bounds show that the formula has a value all over a box, and that none of its denominators is 0 there.
func (p *Program) IsRegular(box ...interval.Range) bool {
	if p.Range(box...).Is(interval.Undefined) {
		return false
	}
	return !slices.ContainsFunc(p.steps, func(s step) bool {
		last := p.ranges[s.args[len(s.args)-1]]
		return s.op == OpDiv && last.Sign() == 0 || s.op == OpPow && last.Lo.Sign() < 0 && p.ranges[s.args[0]].Sign() == 0 ||
			s.op == opTan && p.ranges[s.out].Width().IsInf()
	})
}

// CanMagnifyRounding reports whether a rounded sum, or a value near 1, goes into a step that can make much of
// its last digits: a quotient, a logarithm, a negative power or a jump. Sums and products alone cannot.
func (p *Program) CanMagnifyRounding() bool {
	// fragile marks the registers whose relative error may be far above a float's.
	fragile, rounded := make([]bool, len(p.values)), make([]bool, len(p.values))
	for _, s := range p.steps {
		fed := func(marks []bool) bool {
			return slices.ContainsFunc(s.args, func(register int) bool { return marks[register] })
		}
		magnifies := s.op == OpDiv || s.op == OpLog || s.op == OpLogAbs || s.op == OpPow && !(p.values[s.args[1]].Sign() > 0)
		if magnifies && fed(fragile) || (s.op.stepped || s.op == opEqual) && fed(rounded) {
			return true
		}
		rounded[s.out] = !s.op.selects || fed(rounded)
		fragile[s.out] = fed(fragile) || fed(rounded) && (s.op == OpAdd || s.op == OpSub) || s.op.saturates
	}
	return false
}
