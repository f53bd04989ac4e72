package formula

import (
	"math"

	"pushforward/lab/effort"
	"pushforward/lab/kernel"
	"pushforward/lab/wide"
)

// blockSize keeps a program's registers in the processor's nearest cache.
const blockSize = 512

// carefulSize is the size of block up to which every step is searched for
// overflow and underflow. Larger ones are draws or data, where it is enough to
// look at the results.
const carefulSize = 32

// blocks are a program's registers for many points at once.
type blocks struct {
	own, registers [][]float64
	args           [][]float64
	point          []float64
	// wideOnly is set where a constant is beyond a float.
	wideOnly   bool
	outOfRange bool
	// suspect is set unless the results are known to hold no NaN.
	suspect bool
	// risky are the steps that may have run out of range in this block.
	risky []*step
	// snapped is the spare register of a program for draws.
	snapped []float64
}

// Block evaluates the formula at many points, in plain floats. Points where
// those overflow or underflow on the way are done again by At. An input of one
// value stands for that value at every point. dst must not be an input.
func (p *Program) Block(dst []float64, inputs ...[]float64) {
	b := &p.blocks
	p.meter.Spend((effort.Block + effort.BlockValue*len(dst)) * len(p.steps))
	p.reserve(min(len(dst), blockSize))
	b.outOfRange, b.suspect = false, len(p.steps) == 0
	for start := 0; start < len(dst); start += blockSize {
		out := dst[start:min(start+blockSize, len(dst))]
		for i := range b.registers {
			b.registers[i] = b.own[i][:len(out)]
		}
		for i, input := range inputs {
			if len(input) >= len(dst) {
				b.registers[i] = input[start : start+len(out)]
			} else if start == 0 {
				fill(b.registers[i], input[0])
			}
		}
		if len(p.steps) == 0 {
			copy(out, b.registers[p.result])
			continue
		}
		b.registers[p.result] = out
		for i := range p.steps {
			p.runStep(&p.steps[i])
		}
		p.reevaluate(out)
	}
}

// OutOfRange reports whether the last Block had a result too small or too large for a float.
func (p *Program) OutOfRange() bool { return p.blocks.outOfRange }

// FirstUndefined returns the index of the first NaN in the results of the last Block, or -1.
func (p *Program) FirstUndefined(results []float64) int {
	if p.blocks.suspect {
		return kernel.FirstNaN(results)
	}
	return -1
}

func (p *Program) reserve(size int) {
	b := &p.blocks
	if b.own != nil && len(b.own[0]) >= size {
		return
	}
	n := len(p.values)
	memory := make([]float64, n*size)
	b.own, b.registers = make([][]float64, n), make([][]float64, n)
	b.args, b.point = make([][]float64, len(p.valueArgs)), make([]float64, p.inputs)
	for i := range n {
		b.own[i] = memory[i*size : (i+1)*size]
		if p.constants[i] != nil {
			fill(b.own[i], p.values[i].Float())
			b.wideOnly = b.wideOnly || !p.values[i].Fits()
		}
	}
}

func fill(dst []float64, v float64) {
	for i := range dst {
		dst[i] = v
	}
}

func (p *Program) runStep(s *step) {
	b := &p.blocks
	args := b.args[:len(s.args)]
	for i, register := range s.args {
		args[i] = b.registers[register]
	}
	out := b.registers[s.out]
	if b.snapped != nil {
		snap(s.op, args, b.snapped[:len(out)])
	}
	switch {
	case len(args) == 2 && p.constants[s.args[1]] != nil && s.byConstant(out, args[0], args[1][0]):
	case s.op == OpPow && p.constants[s.args[0]] != nil && len(out) > carefulSize:
		kernel.PowOf(out, args[0][0], args[1])
	default:
		s.op.block(out, args)
	}
}

// CompileSnapping is Compile for values that may be at point masses. In its blocks, a comparison or a
// step takes values within a few ulp to be the same point, as a law does: 0.1·3 equals 0.3.
func CompileSnapping(e *Expr, variables ...*Expr) *Program {
	p := Compile(e, variables...)
	p.blocks.snapped = make([]float64, blockSize)
	return p
}

// snap replaces an operation's first argument with a copy that is at the operation's jumps
// wherever only rounding kept it off them.
func snap(o *Op, args [][]float64, copied []float64) {
	switch {
	case o == opLess || o == opLessEq || o == opEqual:
		kernel.Snap(copied, args[0], args[1])
	case o.stepped:
		kernel.SnapToHalves(copied, args[0])
	default:
		return
	}
	args[0] = copied
}

// byConstant does an operation in a cheaper way, if its constant second argument allows one.
func (s *step) byConstant(dst, x []float64, c float64) bool {
	switch {
	case s.op == OpDiv && math.Float64bits(c)<<12 == 0 && wide.Normal(1/c): // a power of two
		kernel.Scale(dst, x, 1/c)
	case s.op != OpPow:
		return false
	case smallPower(dst, x, c):
	case len(x) < blockSize || !(math.Abs(c) <= kernel.MaxExponent):
		return false
	default:
		if s.power == nil {
			s.power = kernel.NewPower(c)
		}
		s.power.Block(dst, x)
	}
	return true
}

// smallPower raises a block to an exponent that needs no logarithm, if this is one.
func smallPower(dst, x []float64, exponent float64) bool {
	dst = dst[:len(x)]
	switch math.Abs(exponent) {
	case 1:
		copy(dst, x)
	case 2:
		kernel.Mul(dst, x, x)
	case 3:
		kernel.Mul(dst, x, x)
		kernel.Mul(dst, dst, x)
	case 4:
		kernel.Mul(dst, x, x)
		kernel.Mul(dst, dst, dst)
	case 0.5:
		kernel.Sqrt(dst, x)
	default:
		return false
	}
	if exponent < 0 {
		for i, v := range dst {
			dst[i] = 1 / v
		}
	}
	return true
}

// reevaluate evaluates again, in wide numbers, the points where floats ran out of range.
func (p *Program) reevaluate(out []float64) {
	b := &p.blocks
	all := len(out) <= carefulSize || b.wideOnly
	if !all && kernel.AllNormal(out) {
		return
	}
	b.suspect, b.risky = true, b.risky[:0]
	for i := range p.steps {
		if s := &p.steps[i]; s.op.overflows && !kernel.AllNormal(b.registers[s.out]) {
			b.risky = append(b.risky, s)
		}
	}
	p.meter.Spend(effort.Recheck * len(out) * len(b.risky))
	last := &p.steps[len(p.steps)-1]
	for lane, v := range out {
		if !b.wideOnly && (len(b.risky) == 0 || b.outOfRange && b.risky[0] == last && !all) {
			return
		}
		if wide.Normal(v) && !all {
			continue
		}
		switch first := b.firstOutOfRange(lane); {
		case first == last && !all: // Wide numbers would round to the same float.
			b.outOfRange = true
		case first != nil || b.wideOnly:
			for i := range b.point {
				b.point[i] = b.registers[i][lane]
			}
			value := p.Wide(b.point...)
			out[lane], b.outOfRange = value.Float(), b.outOfRange || !value.Fits()
		}
	}
}

// firstOutOfRange returns the first step that made 0 or Inf of arguments that were neither, or nil.
func (b *blocks) firstOutOfRange(lane int) *step {
	for _, s := range b.risky {
		if v := b.registers[s.out][lane]; wide.Normal(v) || math.IsNaN(v) || s.op.custom != nil && !s.op.custom.outOfRange {
			continue
		}
		ordinary := true
		for _, register := range s.args {
			v := b.registers[register][lane]
			ordinary = ordinary && v != 0 && wide.Finite(v)
		}
		if ordinary {
			return s
		}
	}
	return nil
}
