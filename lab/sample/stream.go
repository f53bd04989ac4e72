package sample

import (
	"math/bits"
	"math/rand/v2"

	"pushforward/lab/effort"
)

// A Stream is a seeded source of random bits: xoshiro256+, which Blackman and Vigna (2021) give for
// making floats. The lowest three bits of its words are weak, and nothing here uses them.
// It is written out because it makes a block in one loop, where a source of package rand costs
// a call for each number.
type Stream struct {
	state xoshiro
	// extra serves the rare steps that take their random numbers one at a time.
	extra *rand.Rand
	meter *effort.Meter
	seed  uint64
}

type xoshiro struct{ a, b, c, d uint64 }

func (x xoshiro) next() (word uint64, next xoshiro) {
	c, d := x.c^x.a, x.d^x.b
	return x.a + x.d, xoshiro{x.a ^ d, x.b ^ c, c ^ x.b<<17, bits.RotateLeft64(d, 45)}
}

// NewStream returns the stream for a seed. Different seeds give independent streams.
func NewStream(meter *effort.Meter, seed uint64) *Stream {
	extra := rand.New(rand.NewPCG(seed, seed*0x9e3779b97f4a7c15+1))
	return &Stream{xoshiro{extra.Uint64(), extra.Uint64(), extra.Uint64(), extra.Uint64() | 1}, extra, meter, seed}
}

// Rand returns the stream's source of single numbers, for a generator that cannot work by blocks.
func (s *Stream) Rand() *rand.Rand { return s.extra }

func (s *Stream) split() *Stream { return NewStream(s.meter, s.extra.Uint64()) }

// uniform fills dst with numbers from lo to lo + width. Before that scaling they are the odd
// multiples of 2⁻⁵³ in (0, 1), so neither a logarithm nor a quantile meets an end.
func (s *Stream) uniform(dst *Block, lo, width float64) {
	s.meter.SpendOnDraws(BlockSize)
	state, step, _ := s.state, width*0x1p-53, dst[0]
	var word uint64
	for i := 0; i < BlockSize-1; i += 2 {
		word, state = state.next()
		dst[i] = lo + step*float64(int64(word>>11|1))
		word, state = state.next()
		dst[i+1] = lo + step*float64(int64(word>>11|1))
	}
	s.state = state
}

func (s *Stream) words(dst *[BlockSize]uint64) {
	s.meter.SpendOnDraws(BlockSize)
	state, _ := s.state, dst[0]
	for i := range dst {
		dst[i], state = state.next()
	}
	s.state = state
}
