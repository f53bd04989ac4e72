package posterior

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pushforward/lab/effort"
	"pushforward/lab/kernel"
	"pushforward/lab/sample"
)

// Chains is the number of Markov chains. They are independent, and draw i comes from chain i modulo Chains.
const Chains = 64

// A move is a Metropolis proposal that leaves a standard multivariate t invariant: the preconditioned Crank-Nicolson
// step of Cotter et al. (2013), with a random scale. With a step of 1 it is an independent draw.
type move struct {
	freedom int
	step    float64
}

var moves = [...]move{{2, 1}, {6, 1}, {24, 1}, {2, 0.6}, {6, 0.6}, {6, 0.3}, {6, 0.1}, {6, 0.02}}

// chains are the state of all of them. Each is at a point u, whose coordinates are centre + Σ u·axes.
type chains struct {
	*Density
	centre []float64
	axes   [][]float64
	// weights are the probabilities of the moves, and thinning the number of steps from one draw to the next.
	weights  [len(moves)]float64
	thinning int
	// key tells these chains' draws from any others that the session keeps.
	key uint64

	now, proposed points
	// tried counts each move's proposals, and jumps adds up how far they went.
	tried, jumps [len(moves)]float64
}

// points has a point of each chain: u by chain, and its place x by variable.
type points struct {
	u, x [][]float64
	log  []float64
}

func newPoints(size int) points {
	return points{matrix(Chains, size), matrix(size, Chains), make([]float64, Chains)}
}

func (p points) take(other points, chain int) {
	copy(p.u[chain], other.u[chain])
	for i := range p.x {
		p.x[i][chain] = other.x[i][chain]
	}
	p.log[chain] = other.log[chain]
}

// Generator returns draws of all the variables. The chains are thinned until their draws are nearly independent.
func (d *Density) Generator() (g sample.Generator, cost float64, err error) {
	warmed, err := effort.Progress(d.meter(), d.warmed)
	if err != nil {
		return g, 0, err
	}
	return sample.Recorded(sample.Generator{Columns: len(d.Axes), Start: warmed.start}, warmed.key), float64(warmed.thinning * stepDraws), nil
}

func (c *chains) start(stream *sample.Stream) sample.Fill {
	own, random := *c, newVariates(stream.Rand().Uint64(), len(c.Axes))
	own.now, own.proposed = newPoints(len(c.Axes)), newPoints(len(c.Axes))
	for chain := range Chains {
		own.now.take(c.now, chain)
	}
	steps := 3 * c.thinning // so that each seed forgets where the warm-up ended
	return func(columns ...*sample.Block) error {
		for row := 0; row < sample.BlockSize; row += Chains {
			c.meter().SpendOnDraws(Chains * stepDraws * steps)
			for range steps {
				if err := own.step(random); err != nil {
					return err
				}
			}
			for i, column := range columns {
				copy(column[row:], own.now.x[i])
			}
			steps = c.thinning
		}
		return nil
	}
}

// step makes a proposal for each chain, and accepts it by Metropolis' rule.
func (c *chains) step(random *variates) error {
	var chosen [Chains]int
	var ratios [Chains]float64
	for chain, left := range random.uniform.take(Chains) {
		m := 0
		for ; m < len(moves)-1 && left > c.weights[m]; m++ {
			left -= c.weights[m]
		}
		chosen[chain], ratios[chain] = m, moves[m].propose(c.proposed.u[chain], c.now.u[chain], random.chiSquared[m].next(), random.normal.take(len(c.Axes)))
	}
	if err := c.evaluate(c.proposed); err != nil {
		return err
	}
	kernel.Log(ratios[:], ratios[:])
	for chain, slack := range random.exponential.take(Chains) {
		m := chosen[chain]
		hastings := float64(moves[m].freedom+len(c.Axes)) / 2 * ratios[chain]
		if c.tried[m]++; c.proposed.log[chain]-c.now.log[chain]+hastings > -slack {
			jump := 0.0
			for i, u := range c.now.u[chain] {
				jump += (u - c.proposed.u[chain][i]) * (u - c.proposed.u[chain][i])
			}
			c.jumps[m] += jump / (jump + float64(len(c.Axes)))
			c.now.take(c.proposed, chain)
		}
	}
	return nil
}

// propose returns the ratio of the t density's bases, freedom + |u|², of which Hastings' ratio is a power.
func (m move) propose(to, from []float64, chiSquared float64, normals []float64) float64 {
	before, after := float64(m.freedom), float64(m.freedom)
	for _, u := range from {
		before += u * u
	}
	variance := before / chiSquared
	if m.step == 1 {
		variance = float64(m.freedom) / chiSquared
	}
	kept, added := math.Sqrt(1-m.step*m.step), m.step*math.Sqrt(variance)
	for i, u := range from {
		to[i] = kept*u + added*normals[i]
		after += to[i] * to[i]
	}
	return after / before
}

func (c *chains) coordinate(u []float64, i int) float64 {
	z := c.centre[i]
	for j, axis := range c.axes {
		z += u[j] * axis[i]
	}
	return z
}

// evaluate finds the places and the log densities of some points.
func (c *chains) evaluate(p points) error {
	c.meter().Spend(Chains * effort.Value * len(p.x))
	var logSlopes, z, own [Chains]float64
	for i, chart := range c.charts {
		for chain, u := range p.u {
			z[chain] = c.coordinate(u, i)
		}
		chart.Block(p.x[i], own[:], z[:])
		for chain, x := range p.x[i] {
			if logSlopes[chain] += own[chain]; !(chart.Lo < x && x < chart.Hi) {
				p.x[i][chain], logSlopes[chain] = c.now.x[i][chain], math.Inf(-1)
			}
		}
	}
	c.program.Block(p.log, p.x...)
	for chain, log := range p.log {
		// Far from the mass a formula may overflow, which does no harm.
		if math.IsNaN(log) && floats.Dot(p.u[chain], p.u[chain]) < bulkRadius*bulkRadius && !math.IsInf(logSlopes[chain], 0) {
			if err := c.undefinedAt(p, chain); err != nil {
				return err
			}
		}
		if p.log[chain] += logSlopes[chain]; !(p.log[chain] < math.Inf(1)) {
			p.log[chain] = math.Inf(-1)
		}
	}
	return nil
}

func (c *chains) undefinedAt(p points, chain int) error {
	x := slices.Clone(c.x)
	for i := range x {
		x[i] = p.x[i][chain]
	}
	if !math.IsNaN(c.program.At(x...)) {
		return nil
	}
	return fmt.Errorf("the likelihood is undefined near %.4g, where the prior has mass: narrow the prior to leave that part out", x)
}
