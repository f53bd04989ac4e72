package sample

import (
	"math/bits"
	"math/rand/v2"
)

// A Stream is a seeded source of random bits: xoshiro256++, of Blackman and Vigna (2021).
// It is written out here because it makes a block in one loop, where a source of package
// rand costs a call for each number.
type Stream struct {
	a, b, c, d uint64
	// extra serves the rare steps that take their random numbers one at a time.
	extra *rand.Rand
}

// NewStream returns the stream for a seed. Different seeds give independent streams.
func NewStream(seed uint64) *Stream {
	extra := rand.New(rand.NewPCG(seed, seed*0x9e3779b97f4a7c15+1))
	return &Stream{extra.Uint64(), extra.Uint64(), extra.Uint64(), extra.Uint64() | 1, extra}
}

func (s *Stream) split() *Stream { return NewStream(s.extra.Uint64()) }

func xoshiro(a, b, c, d uint64) (out, nextA, nextB, nextC, nextD uint64) {
	c ^= a
	return bits.RotateLeft64(a+d, 23) + a, a ^ d ^ b, b ^ c, c ^ b<<17, bits.RotateLeft64(d^b, 45)
}

// uniform fills dst with numbers from lo to lo + width. Before that scaling they are the odd
// multiples of 2⁻⁵³ in (0, 1), so neither a logarithm nor a quantile meets an end.
func (s *Stream) uniform(dst *Block, lo, width float64) {
	a, b, c, d := s.a, s.b, s.c, s.d
	scaled := func(word uint64) float64 { return lo + width*(float64(int64(word>>11|1))*0x1p-53) }
	var first, second uint64
	_ = dst[0]
	for i := 0; i < BlockSize-1; i += 2 {
		first, a, b, c, d = xoshiro(a, b, c, d)
		second, a, b, c, d = xoshiro(a, b, c, d)
		dst[i], dst[i+1] = scaled(first), scaled(second)
	}
	s.a, s.b, s.c, s.d = a, b, c, d
}

func (s *Stream) words(dst *[BlockSize]uint64) {
	a, b, c, d := s.a, s.b, s.c, s.d
	_ = dst[0]
	for i := 0; i < BlockSize-1; i += 2 {
		dst[i], a, b, c, d = xoshiro(a, b, c, d)
		dst[i+1], a, b, c, d = xoshiro(a, b, c, d)
	}
	s.a, s.b, s.c, s.d = a, b, c, d
}
