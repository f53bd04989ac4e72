package sample

import (
	"math"
	"slices"

	"pushforward/lab/kernel"
)

// A Histogram counts values in equal bins from Lo to Hi. A bin holds its lower edge, and the
// last holds Hi too.
type Histogram struct {
	Lo, Hi float64
	Counts []int
	// Below and Above count the values outside, and N all the values.
	Below, Above, N int

	// Points, if set before the first value, are sorted places where a value is counted in
	// PointCounts and not in a bin. A value within a few ulp is at the same place.
	Points      []float64
	PointCounts []int
	// consecutive is set where the points are a unit apart, as those of a count are.
	consecutive bool
}

// NewHistogram returns an empty histogram. It needs finite lo < hi.
func NewHistogram(lo, hi float64, bins int, points ...float64) *Histogram {
	return &Histogram{Lo: lo, Hi: hi, Counts: make([]int, bins), Points: points, PointCounts: make([]int, len(points))}
}

// Add counts more values, none of them NaN.
func (h *Histogram) Add(values []float64) {
	if h.N == 0 && len(h.Points) > 0 {
		h.consecutive = h.Points[len(h.Points)-1]-h.Points[0] == float64(len(h.Points)-1)
	}
	h.N += len(values)
	if len(h.Points) == 0 {
		h.bin(values)
		return
	}
	var others Block
	for block := range slices.Chunk(values, BlockSize) {
		if h.consecutive {
			block = others[:h.countByPlace(&others, block)]
		}
		n := 0
		for _, v := range block {
			point := h.nearest(v)
			at := kernel.Count(math.Abs(h.Points[point]-v) < fewULP*math.Abs(v)) | kernel.Count(h.Points[point] == v)
			h.PointCounts[point] += at
			others[n] = v
			n += 1 - at
		}
		h.bin(others[:n])
	}
}

// countByPlace counts the values that are right at a point, with no search, and lists the others.
func (h *Histogram) countByPlace(others *Block, values []float64) (n int) {
	points, counts, toIndex := h.Points, h.PointCounts[:len(h.Points)], rounder-h.Points[0]
	for _, v := range values {
		if i := math.Float64bits(v+toIndex) - 0x4338<<48; i < uint64(len(points)) && points[i] == v {
			counts[i]++
		} else {
			others[n&(BlockSize-1)] = v
			n++
		}
	}
	return n
}

// nearest is the last point that is not clearly above v. It searches with no branch to mispredict.
func (h *Histogram) nearest(v float64) (point int) {
	for n, limit := len(h.Points), v+fewULP*math.Abs(v); n > 1; n -= n / 2 {
		point += n / 2 * kernel.Count(h.Points[point+n/2] <= limit)
	}
	return point
}

// rounder, added to a whole number, leaves it in the low bits: quicker in wasm than a conversion.
var rounder = 0x1.8p52

func (h *Histogram) bin(values []float64) {
	counts, lo, rounder := h.Counts, h.Lo, rounder
	perUnit := float64(len(counts)) / (h.Hi - lo)
	for _, v := range values {
		bin := math.Float64bits(math.Floor((v-lo)*perUnit)+rounder) - 0x4338<<48
		switch {
		case bin < uint64(len(counts)):
			counts[bin]++
		case v < lo:
			h.Below++
		case v > h.Hi:
			h.Above++
		default:
			counts[len(counts)-1]++
		}
	}
}

// Width returns the width of a bin.
func (h *Histogram) Width() float64 { return (h.Hi - h.Lo) / float64(len(h.Counts)) }
