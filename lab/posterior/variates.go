package posterior

import "pushforward/lab/sample"

// A pool hands out a generator's draws one at a time.
type pool struct {
	fill  sample.Fill
	block sample.Block
	left  int
}

func newPool(g sample.Generator, stream *sample.Stream) *pool { return &pool{fill: g.Start(stream)} }

func (p *pool) next() float64 { return p.take(1)[0] }

// take returns the next few, in a slice that a later call overwrites.
func (p *pool) take(n int) []float64 {
	if p.left < n {
		_ = p.fill(&p.block) // a named family's generator cannot fail
		p.left = len(p.block)
	}
	p.left -= n
	return p.block[p.left : p.left+n]
}

// variates are the random numbers of the chains' steps. Each move has a chi-squared of its own, for its scale.
type variates struct {
	uniform, normal, exponential *pool
	chiSquared                   [len(moves)]*pool
}

func newVariates(seed uint64, size int) *variates {
	stream := sample.NewStream(nil, seed)
	v := &variates{uniform: newPool(sample.Uniform(0, 1), stream), normal: newPool(sample.Normal(0, 1), stream), exponential: newPool(sample.Exponential(1), stream)}
	for i, m := range moves {
		if m.step < 1 {
			m.freedom += size
		}
		v.chiSquared[i] = newPool(sample.ChiSquared(float64(m.freedom)), stream)
	}
	return v
}
