package formula

import (
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/kernel"
	"pushforward/lab/wide"
)

// Several is some formulas laid out as one program, so that a function and its derivatives share their parts.
// It is not safe for concurrent use.
type Several struct {
	program *Program
	outputs []int
	values  []float64
	blocks  [][]float64
	// shared marks the registers that are the same in every row.
	shared []bool
}

var opSeveral = &Op{name: "several", key: mixText(3, "several")}

// CompileSeveral is Compile for several formulas, of one variable or more.
func CompileSeveral(formulas []*Expr, variables ...*Expr) *Several {
	// The variable keeps the whole from being taken for a number.
	p := Compile(node(opSeveral, append(slices.Clip(formulas), variables[0])...), variables...)
	last, n := len(p.steps)-1, len(formulas)
	s := &Several{program: p, outputs: p.steps[last].args[:n], values: make([]float64, n), blocks: make([][]float64, n)}
	p.steps = p.steps[:last]
	return s
}

// At returns the values at a point, in a slice that the next call overwrites.
func (s *Several) At(x ...float64) []float64 {
	s.program.Wide(x...)
	for i, register := range s.outputs {
		s.values[i] = s.program.values[register].Float()
	}
	return s.values
}

// Err is that of [Program.Err].
func (s *Several) Err() error { return s.program.Err() }

// OverRows hands the values for some rows to use, a block at a time. The first variables are at x in every row, and
// the rest take the columns. Where use finds values that are not finite, it reports so and is given the block again, mended.
// OverRows stops, with the first formula's value, at a row where that is not finite even so.
func (s *Several) OverRows(x []float64, columns [][]float64, use func(blocks [][]float64, mended bool) (ok bool)) (stoppedAt float64, finished bool) {
	p, b, rows := s.program, &s.program.blocks, len(columns[0])
	p.meter.Spend((effort.Block + effort.BlockValue*rows) * (len(p.steps) + len(s.outputs)))
	p.reserve(min(rows, blockSize))
	s.fillShared(x)
	for start := 0; start < rows; start += blockSize {
		size := min(blockSize, rows-start)
		for i := range b.registers {
			b.registers[i] = b.own[i][:size]
		}
		for i, column := range columns {
			copy(b.registers[len(x)+i], column[start:])
		}
		for i := range p.steps {
			switch step := &p.steps[i]; {
			case s.shared[step.out]:
			case step.op == OpDiv && s.shared[step.args[1]] && wide.Normal(1/b.own[step.args[1]][0]):
				kernel.Scale(b.registers[step.out], b.registers[step.args[0]], 1/b.own[step.args[1]][0])
			default:
				p.runStep(step)
			}
		}
		for i, register := range s.outputs {
			s.blocks[i] = b.registers[register]
		}
		if use(s.blocks, false) {
			continue
		}
		if value, finite := s.redoOverflows(); !finite {
			return value, false
		}
		use(s.blocks, true)
		s.fillShared(x) // an output may be one of them
	}
	return 0, true
}

// fillShared does once the steps that depend on no column.
func (s *Several) fillShared(x []float64) {
	p, b := s.program, &s.program.blocks
	if s.shared == nil {
		for i, constant := range p.constants {
			s.shared = append(s.shared, i < len(x) || constant != nil)
		}
		for _, step := range p.steps {
			s.shared[step.out] = !slices.ContainsFunc(step.args, func(register int) bool { return !s.shared[register] })
		}
	}
	for i := range b.registers {
		b.registers[i] = b.own[i][:1]
	}
	for i, v := range x {
		fill(b.own[i], v)
	}
	for i := range p.steps {
		if step := &p.steps[i]; s.shared[step.out] {
			p.runStep(step)
			fill(b.own[step.out], b.own[step.out][0])
		}
	}
}

// redoOverflows evaluates again, in wide numbers, the rows of a block that have a value that is not finite.
// A later formula that still has none counts as 0, as the slope of x^b by b should: it is 0·inf at x = 0.
func (s *Several) redoOverflows() (first float64, finite bool) {
	b := &s.program.blocks
	for row := range s.blocks[0] {
		if !slices.ContainsFunc(s.blocks, func(block []float64) bool { return !wide.Finite(block[row]) }) {
			continue
		}
		for i := range b.point {
			b.point[i] = b.registers[i][row]
		}
		values := s.At(b.point...)
		if !wide.Finite(values[0]) {
			return values[0], false
		}
		for i, v := range values {
			if math.IsNaN(v) {
				v = 0
			}
			s.blocks[i][row] = v
		}
	}
	return 0, true
}
