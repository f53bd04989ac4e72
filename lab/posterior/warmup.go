package posterior

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pushforward/lab/formula"
)

// ErrUnmixed is wrapped by the error for chains whose draws cannot be trusted.
var ErrUnmixed = errors.New("the Markov chains do not mix")

// CheckPeaks is an error where the search left the chains nowhere sure to start from.
func (d *Density) CheckPeaks() error {
	switch {
	case len(d.peaks) == 0:
		return errors.New("the posterior cannot be normalized: no place was found where both the prior and the likelihood are above zero")
	case d.isPinched(d.peaks[0]):
		return errors.New("the posterior may be improper: its density grows into a neck too narrow for floats, where no chain can mix. If it is proper, write the parameters there as a centre plus a scale times a standard normal")
	case d.peaks[0].found < sureFinds && d.maxima > fewMaxima:
		return fmt.Errorf("%w: the posterior has many separate peaks, and the highest may not have been found. Narrow the priors", ErrUnmixed)
	}
	return nil
}

// warmUp runs the chains in rounds of doubling length. After each it fits the proposals to that round's draws, until
// the chains agree with each other.
func (d *Density) warmUp() (*chains, error) {
	if err := d.CheckPeaks(); err != nil {
		return nil, err
	}
	c, random := d.newChains(), newVariates(2, len(d.Axes))
	if err := c.evaluate(c.now); err != nil {
		return nil, err
	}
	began := d.meter().Spent()
	for steps := firstRound; steps <= lastRound && d.meter().Spent()-began < warmUpEffort; steps *= 2 {
		visited, err := c.round(steps, random)
		if err != nil {
			return nil, err
		}
		if memory := autocorrelationTime(visited, steps); steps >= trustedRound && memory*roundsOfMemory < float64(steps) {
			c.thinning = int(math.Ceil(thinningFactor * memory))
			return c, nil
		}
		c.adapt(visited)
	}
	if len(d.peaks) > 1 {
		return nil, fmt.Errorf("%w: they disagree, as the posterior has %d separate peaks. Choose priors that leave one", ErrUnmixed, len(d.peaks))
	}
	return nil, fmt.Errorf("%w within the limit on work: they still disagree, as on a long bent ridge. Choose parameters that depend less on each other, or narrower priors", ErrUnmixed)
}

// newChains shares the peaks out among the chains, so that those disagree unless they can pass between them.
func (d *Density) newChains() *chains {
	main, size := d.peaks[0], len(d.Axes)
	c := &chains{Density: d, centre: slices.Clone(main.z), axes: matrix(size, size), now: newPoints(size), proposed: newPoints(size)}
	c.key = formula.NewVar(d.meter(), "").Key()
	covariance := matrix(size, size)
	for _, axis := range main.axes {
		for i := range size {
			for j := range size {
				covariance[i][j] += axis[i] / main.spread(i) * axis[j] / main.spread(j)
			}
		}
	}
	l := cholesky(covariance, finestWidth)
	for chain, u := range c.now.u {
		offset := matrix(size, 1)
		for i, z := range d.peaks[chain%len(d.peaks)].z {
			offset[i][0] = (z - main.z[i]) / main.spread(i)
		}
		divideRows(offset, l)
		copy(u, slices.Concat(offset...))
	}
	for i := range size {
		for j := range size {
			c.axes[j][i] = l[i][j] * main.spread(i)
		}
	}
	for m := range moves {
		c.weights[m] = 1.0 / float64(len(moves))
	}
	return c
}

// round takes some steps, and returns the points u at up to keptSteps of them: by step, and then by chain.
func (c *chains) round(steps int, random *variates) (visited [][]float64, err error) {
	c.tried, c.jumps = [len(moves)]float64{}, [len(moves)]float64{}
	for step := 1; step <= steps && err == nil; step++ {
		if err = c.step(random); step%max(1, steps/keptSteps) == 0 {
			for _, u := range c.now.u {
				visited = append(visited, slices.Clone(u))
			}
		}
	}
	return visited, err
}

// adapt favours the moves that went furthest, and fits the centre and the axes to some points, as for a multivariate t.
func (c *chains) adapt(visited [][]float64) {
	for m := range moves {
		c.weights[m] = math.Pow((c.jumps[m]+settledGain)/(c.tried[m]+1), 4)
	}
	floats.Scale((1-leastWeight*float64(len(moves)))/floats.Sum(c.weights[:]), c.weights[:])
	floats.AddConst(leastWeight, c.weights[:])

	const freedom = 10
	size := len(c.Axes)
	weight := func(u []float64) float64 { return 1 / (freedom + floats.Dot(u, u)) }
	mean, covariance, total := make([]float64, size), matrix(size, size), 0.0
	for _, u := range visited {
		floats.AddScaled(mean, weight(u), u)
		total += weight(u)
	}
	floats.Scale(1/total, mean)
	for _, u := range visited {
		for i, w := 0, weight(u)/total; i < size; i++ {
			for j := range i + 1 {
				covariance[i][j] += w * (u[i] - mean[i]) * (u[j] - mean[j])
			}
		}
	}
	l := cholesky(covariance, leastVariance)
	if l == nil {
		return
	}
	centre, axes := make([]float64, size), matrix(size, size)
	for i := range size {
		centre[i] = c.coordinate(mean, i)
		for j := range i + 1 {
			floats.AddScaled(axes[j], l[i][j], c.axes[i])
		}
	}
	c.centre, c.axes = centre, axes
	for _, u := range c.now.u {
		for i := range u {
			u[i] = (u[i] - mean[i] - floats.Dot(l[i][:i], u[:i])) / l[i][i]
		}
	}
}

// autocorrelationTime is the most steps that are worth one independent draw, over bounded functions of each coordinate,
// of its size and of the radius. It is Gelman and Rubin's comparison of the chains: R² is about 1 + time/steps.
func autocorrelationTime(visited [][]float64, steps int) (longest float64) {
	values := make([]float64, len(visited))
	try := func(f func(u []float64) float64) {
		for k, u := range visited {
			values[k] = f(u)
			values[k] /= 2 + math.Abs(values[k])
		}
		longest = max(longest, float64(steps)*Chains/EffectiveSize(values))
	}
	for i := range visited[0] {
		try(func(u []float64) float64 { return u[i] })
		try(func(u []float64) float64 { return u[i] * u[i] })
	}
	try(func(u []float64) float64 { return floats.Dot(u, u) / float64(len(u)) })
	if !(longest < math.Inf(1)) || slices.Equal(visited[0], visited[len(visited)-Chains]) {
		return math.Inf(1)
	}
	return longest
}

// EffectiveSize is the number of independent draws that would fix the mean as well as some values from the chains do.
// It comes from the spread of the chains' own means, and is at most the number of values.
func EffectiveSize(values []float64) float64 {
	n := float64(len(values))
	mean, unit := floats.Sum(values)/n, floats.Max(values)-floats.Min(values)
	if !(unit > 0) {
		return n
	}
	var sums [Chains]float64
	squares := 0.0
	for i, v := range values {
		deviation := (v - mean) / unit
		sums[i%Chains], squares = sums[i%Chains]+deviation, squares+deviation*deviation
	}
	return n * min(1, squares/floats.Dot(sums[:], sums[:])*(Chains-1)/Chains)
}
