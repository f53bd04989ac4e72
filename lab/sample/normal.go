package sample

import (
	"math"

	"pushforward/lab/kernel"
)

// BoxMuller draws standard normals in pairs, √(-2 ln u)·(cos 2πv, sin 2πv), from uniform u and v.
func BoxMuller() Generator {
	return inPairs(Together(Uniform(0, 1), Uniform(0, 1)), func(pairs *[2 * BlockSize]float64, u, v, cos, sin *Block) int {
		_ = pairs[0]
		kernel.Log(u[:], u[:])
		kernel.Circle(cos[:], sin[:], v[:])
		for i := range BlockSize {
			radius := math.Sqrt(-2 * u[i])
			pairs[2*i], pairs[2*i+1] = radius*cos[i], radius*sin[i]
		}
		return BlockSize
	})
}

// Polar draws standard normals in pairs, with no trigonometry. It keeps the points (x, y) of
// [-1, 1]² that have s = x² + y² < 1, and scales them by √(-2 ln s / s). No point is at 0.
func Polar() Generator {
	points := Together(Uniform(-1, 1), Uniform(-1, 1))
	g := inPairs(points, func(pairs *[2 * BlockSize]float64, x, y, s, factor *Block) (kept int) {
		_, _, _, _, _ = pairs[0], x[0], y[0], s[0], factor[0]
		// Divisions and roots queue for one part of the processor, so each has a loop with other work.
		for i := range BlockSize {
			next, square := kept&(BlockSize-1), x[i]*x[i]+y[i]*y[i]
			x[next], y[next], s[next], factor[next] = x[i], y[i], square, -2/square
			kept += kernel.Count(square < 1)
		}
		kernel.RootOfLog(s[:], factor[:], s[:kept])
		for i, scale := range s[:kept] {
			pairs[2*i], pairs[2*i+1] = scale*x[i], scale*y[i]
		}
		return kept
	})
	g.rejection = &rejectionMethod{yield: 2, proposals: derive(points, 2, func(out, in []*Block, _ [][]float64) {
		for i, x := range in[0] {
			out[0][i], out[1][i] = x*x+in[1][i]*in[1][i], 1
		}
	})}
	return g
}

// inPairs makes pairs of draws from points of a square. The step gets a block of points and two
// spare blocks, and returns how many pairs it made.
func inPairs(square Generator, step func(pairs *[2 * BlockSize]float64, x, y, a, b *Block) int) Generator {
	return Generator{Columns: 1, Start: func(stream *Stream) Fill {
		fill, in, pairs := square.Start(stream), newBlocks(4), new([2 * BlockSize]float64)
		var ready []float64
		return func(columns ...*Block) error {
			for empty := columns[0][:]; len(empty) > 0; {
				if len(ready) == 0 {
					if err := fill(in[:2]...); err != nil {
						return err
					}
					ready = pairs[:2*step(pairs, in[0], in[1], in[2], in[3])]
				}
				copied := copy(empty, ready)
				empty, ready = empty[copied:], ready[copied:]
			}
			return nil
		}
	}}
}
