package sample

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/kernel"
	"pushforward/lab/wide"
)

// Progress is told now and then how far a long job has come. It may be nil.
type Progress func(done, total int)

// report passes on about one call in a million steps, given a call after each block.
func (p Progress) report(steps, done, total int) {
	if p != nil && steps%(2048*BlockSize) == 0 {
		p(done, total)
	}
}

// ErrUndefined is wrapped by the error for a formula that has no value for some draws.
var ErrUndefined = errors.New("the formula is undefined")

// A Reader replays samples side by side, a block at a time, in the memory of one block.
type Reader struct {
	n, done    int
	sources    []source
	leaves     []*formula.Expr
	inputs     [][]float64 // the current block of each leaf
	outputs    []output
	blocks     [][]float64
	outOfRange bool // some value was beyond a float
}

// source is one set of draws, under way.
type source struct {
	of      *draws
	fill    Fill
	columns []*Block
}

// output is a formula being read: from values if it had to be stored, or else by its program.
type output struct {
	formula *formula.Expr
	values  []float64
	program *formula.Program
	block   []float64
	// watched is set while rounding could spoil a draw. least and most are then the extremes so far.
	watched     bool
	least, most float64
}

// Read starts to read samples or lists of one length.
func Read(formulas ...*formula.Expr) (*Reader, error) { return read((*draws).start, formulas) }

// Redraw is Read with every draw made again, so that a method can be timed.
func Redraw(e *formula.Expr) (*Reader, error) {
	return read(func(d *draws) Fill { return d.generator.Start(d.stream()) }, []*formula.Expr{e})
}

func read(start func(*draws) Fill, formulas []*formula.Expr) (*Reader, error) {
	n, err := Len(formulas...)
	if err != nil {
		return nil, err
	}
	r := &Reader{n: n, blocks: make([][]float64, len(formulas))}
	for _, d := range drawsOf(formulas...) {
		columns := newBlocks(len(d.leaves))
		r.sources = append(r.sources, source{d, start(d), columns})
		r.leaves, r.inputs = append(r.leaves, d.leaves...), append(r.inputs, asSlices(columns)...)
	}
	for _, e := range formulas {
		out, err := r.prepare(e)
		if err != nil {
			return nil, err
		}
		r.outputs = append(r.outputs, out)
	}
	return r, nil
}

func (r *Reader) prepare(e *formula.Expr) (output, error) {
	if leaf := slices.Index(r.leaves, e); leaf >= 0 {
		return output{formula: e, block: r.inputs[leaf]}, nil
	}
	if IsStream(e) || !formula.IsList(e) && !IsSample(e) && formula.IsClosed(e) {
		return output{formula: e, program: stable.CompileForDraws(e, r.leaves...), block: make([]float64, BlockSize)}, nil
	}
	list, err := AsList(e, nil)
	if err != nil {
		return output{}, err
	}
	values, err := formula.Values(list)
	return output{formula: e, values: values}, err
}

// Len returns the number of rows in all.
func (r *Reader) Len() int { return r.n }

// Done returns the number of rows read so far.
func (r *Reader) Done() int { return r.done }

// Next returns the next rows, as one block for each formula, or io.EOF after the last.
// The blocks must not be changed, and hold until the next call. They have no NaN, since a
// formula that is undefined for a draw is an error, but they may have overflowed to ±Inf.
func (r *Reader) Next() ([][]float64, error) {
	rows := min(BlockSize, r.n-r.done)
	if rows <= 0 {
		return nil, io.EOF
	}
	if err := r.advance(); err != nil {
		return nil, err
	}
	for i := range r.outputs {
		out := &r.outputs[i]
		if out.values != nil {
			r.blocks[i] = out.values[r.done:][:rows]
			continue
		}
		r.blocks[i] = out.block[:rows]
		if out.program != nil {
			out.program.Block(out.block, r.inputs...)
			r.outOfRange = r.outOfRange || out.program.OutOfRange()
			if row := out.program.FirstUndefined(r.blocks[i]); row >= 0 {
				return nil, r.undefined(out, row)
			}
			if err := r.checkRounding(out); err != nil {
				return nil, err
			}
		}
	}
	r.done += rows
	for _, s := range r.sources {
		s.of.read = s.of.read || r.done == s.of.n
	}
	return r.blocks, nil
}

func (r *Reader) advance() error {
	for _, s := range r.sources {
		if err := s.fill(s.columns...); err != nil {
			return err
		}
	}
	return nil
}

// Each hands every remaining block to visit.
func (r *Reader) Each(progress Progress, visit func(blocks [][]float64)) error {
	for r.done < r.n {
		blocks, err := r.Next()
		if err != nil {
			return err
		}
		visit(blocks)
		progress.report(r.done, r.done, r.n)
	}
	return nil
}

// undefined tells of an output that has no value in a row of the current block. It reads on a
// little, to find for what fraction of the draws that is so.
func (r *Reader) undefined(out *output, row int) error {
	_, why := formula.Evaluate(r.atRow(out.formula, row))
	var failed int
	for blocks := 0; blocks < 200 && r.done < r.n; blocks++ {
		rows := out.block[:min(BlockSize, r.n-r.done)]
		for _, v := range rows {
			failed += kernel.Count(math.IsNaN(v))
		}
		r.done += len(rows)
		if r.done == r.n || r.advance() != nil {
			break
		}
		out.program.Block(out.block, r.inputs...)
	}
	err := fmt.Errorf("%w for %.3g%% of the draws (%d of the first %d)", ErrUndefined, 100*float64(failed)/float64(r.done), failed, r.done)
	r.done = r.n
	if why != nil {
		return fmt.Errorf("%w: %w", err, why)
	}
	return err
}

// differsExactly reports whether e has two values in two rows of the current block, however close.
func (r *Reader) differsExactly(e *formula.Expr) bool {
	difference, err := formula.Wide(formula.Sub(r.atRow(e, 0), r.atRow(e, (r.n-1)%BlockSize)))
	return err == nil && !difference.IsZero()
}

// atRow returns e with the draws of one row of the current block in place of its leaves.
func (r *Reader) atRow(e *formula.Expr, row int) *formula.Expr {
	for i, leaf := range r.leaves {
		value := formula.Const(r.inputs[i][row])
		if rounding := typedRounding(r.inputs[i][row], hasPointMasses(r.inputs[i])); rounding > 0 {
			value = formula.Computed(wide.Of(r.inputs[i][row]), rounding)
		}
		e = e.Substitute(leaf, value)
	}
	return e
}
