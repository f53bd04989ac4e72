// Package sample makes random draws, a block at a time.
//
// A [Generator] is a way to draw. A sample is a formula whose leaves stand for the draws
// of a generator from one seed: see [New]. It is replayed whenever it is read, from its
// seed or from a recording of bounded size, and folded into a [Summary] or a [Histogram] as it comes.
package sample

import "pushforward/lab/kernel"

// BlockSize is the number of draws made at once. A formula's blocks fit in the fastest cache.
const BlockSize = 512

// A Block is one column of draws.
type Block = [BlockSize]float64

// rows lists some rows of a block.
type rows [BlockSize]uint16

// Fill overwrites each column with the next draws. The entries of one row belong together.
type Fill func(columns ...*Block) error

// A Generator is a way to draw. It holds no state, so it can be started any number of times.
type Generator struct {
	// Columns is the number of values in one draw.
	Columns int
	// Start begins a sequence of draws, which depends on the stream alone.
	Start func(*Stream) Fill
	// Costly is set where one draw takes many random numbers.
	Costly bool

	rejection *rejectionMethod // nil unless the method is one whose acceptance a reader can ask for
}

// A Function is evaluated row by row, with NaN where it is undefined. A formula.Program is one.
type Function interface {
	Block(dst []float64, inputs ...[]float64)
}

// single is the generator of one column that needs no scratch space and cannot fail.
func single(draw func(*Stream, *Block)) Generator {
	return Generator{Columns: 1, Start: func(stream *Stream) Fill {
		return func(columns ...*Block) error {
			draw(stream, columns[0])
			return nil
		}
	}}
}

// Together draws independently from each part, and sets their columns side by side.
// Each has a stream of its own, so a change to one does not reshuffle the others.
func Together(parts ...Generator) Generator {
	if len(parts) == 1 {
		return parts[0]
	}
	var width int
	for _, part := range parts {
		width += part.Columns
	}
	return Generator{Columns: width, Start: func(stream *Stream) Fill {
		fills := make([]Fill, len(parts))
		for i, part := range parts {
			fills[i] = part.Start(stream.split())
		}
		return func(columns ...*Block) error {
			for i, fill := range fills {
				if err := fill(columns[:parts[i].Columns]...); err != nil {
					return err
				}
				columns = columns[parts[i].Columns:]
			}
			return nil
		}
	}}
}

// Map pushes the draws of g through each function, which gives one column.
func Map(g Generator, functions ...Function) Generator {
	return derive(g, len(functions), func(out, _ []*Block, slices [][]float64) {
		for i, f := range functions {
			f.Block(out[i][:], slices...)
		}
	})
}

// Sum adds up n independent draws of g, which has one column.
func Sum(g Generator, n int) Generator {
	return Generator{Columns: 1, Start: func(stream *Stream) Fill {
		fill, term := g.Start(stream), newBlocks(1)
		return func(columns ...*Block) error {
			total := columns[0]
			clear(total[:])
			for range n {
				if err := fill(term...); err != nil {
					return err
				}
				kernel.Add(total[:], total[:], term[0][:])
			}
			return nil
		}
	}}
}

// derive computes columns from those of g, which step gets both as blocks and as slices.
func derive(g Generator, columns int, step func(out, in []*Block, slices [][]float64)) Generator {
	return Generator{Columns: columns, Start: func(stream *Stream) Fill {
		fill, in := g.Start(stream), newBlocks(g.Columns)
		slices := asSlices(in)
		return func(out ...*Block) error {
			if err := fill(in...); err != nil {
				return err
			}
			step(out, in, slices)
			return nil
		}
	}}
}

// transform changes the draws of g, which has one column, in place.
func transform(g Generator, change func(x []float64)) Generator {
	return Generator{Columns: 1, Start: func(stream *Stream) Fill {
		fill := g.Start(stream)
		return func(columns ...*Block) error {
			if err := fill(columns...); err != nil {
				return err
			}
			change(columns[0][:])
			return nil
		}
	}}
}

func newBlocks(n int) []*Block {
	blocks := make([]*Block, n)
	for i := range blocks {
		blocks[i] = new(Block)
	}
	return blocks
}

func asSlices(blocks []*Block) [][]float64 {
	slices := make([][]float64, len(blocks))
	for i, block := range blocks {
		slices[i] = block[:]
	}
	return slices
}
