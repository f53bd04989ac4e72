package sample

import (
	"errors"
	"math"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
)

// A Summary is the running statistics of some values. The zero value has seen none.
//
// They keep their digits at any offset, because values are measured from the first one, and at
// any scale, because no square is kept: blocks are merged as in Chan, Golub and LeVeque (1979),
// but on the roots of their sums of squares.
type Summary struct {
	N        int
	Min, Max float64
	// LostDigits is set by Summarize where rounding has taken the digits of the values' differences.
	LostDigits bool

	origin float64
	offset float64 // of the mean from the origin
	spread float64 // the root of the sum of squared deviations from the mean
	sum    numeric.Sum
}

// keptSummaries is how many a sample remembers, so that its mean, sd and extremes take one pass.
const keptSummaries = 32

// Summarize reads a sample or a list to its end.
func Summarize(e *formula.Expr, progress Progress) (s Summary, err error) {
	if !IsStream(e) {
		return fold(e, progress)
	}
	d := drawsOf(e)[0]
	if s, found := d.summaries[e.Key()]; found {
		return s, nil
	}
	if s, err = fold(e, progress); err == nil {
		if d.summaries == nil || len(d.summaries) >= keptSummaries {
			d.summaries = map[uint64]Summary{}
		}
		d.summaries[e.Key()] = s
	}
	return s, err
}

func fold(e *formula.Expr, progress Progress) (Summary, error) {
	var s Summary
	reader, err := Read(e)
	if err != nil {
		return s, err
	}
	if err := reader.Each(progress, func(blocks [][]float64) { s.Add(blocks[0]) }); err != nil {
		return s, err
	}
	if math.IsInf(s.Max-s.Min, 0) || math.IsNaN(s.offset) {
		return s, errors.New("some of the values are infinite, or too large for a float")
	}
	if size := max(-s.Min, s.Max); size < minScale && (size > 0 || reader.outOfRange) {
		return s, errors.New("the values are too small for a float: take their logarithm, or scale them")
	}
	s.LostDigits = s.isNarrow() && IsStream(e) && (s.Min < s.Max || reader.differsExactly(e))
	return s, nil
}

// isNarrow reports whether only some hundreds of floats, or fewer, lie between the extremes.
func (s Summary) isNarrow() bool { return s.Max-s.Min < minSpread*math.Abs(s.Max) }

// CheckSpread refuses a generator of a continuous variable whose draws floats can hardly tell apart.
func CheckSpread(meter *effort.Meter, g Generator) error {
	var pilot Summary
	block := new(Block)
	err := g.Start(NewStream(meter, 0))(block)
	pilot.Add(block[:])
	if err == nil && pilot.isNarrow() {
		return errors.New("this variable's spread is too small for its size: floats cannot tell its draws apart, so subtract its centre")
	}
	return err
}

// Add takes in more values, none of them NaN. It is most accurate for a block or less.
func (s *Summary) Add(values []float64) {
	if len(values) == 0 {
		return
	}
	if s.N == 0 {
		s.origin, s.Min, s.Max = values[0], values[0], values[0]
	}
	least, most, sum := extent(values)
	s.Min, s.Max = min(s.Min, least), max(s.Max, most)
	s.sum.Add(sum)

	n := float64(len(values))
	center := sum / n
	if !(least <= center && center <= most) {
		center = least/2 + most/2
	}
	unit := max(most-least, 1/numeric.Far)
	first, second := moments(values, center, 1/unit)
	shift := (center - s.origin) + first/n*unit - s.offset
	weight := n / (float64(s.N) + n)
	within := unit * math.Sqrt(max(0, second-first*first/n))
	s.spread = math.Hypot(math.Hypot(s.spread, within), shift*math.Sqrt(float64(s.N)*weight))
	s.offset += shift * weight
	s.N += len(values)
}

func extent(values []float64) (least, most, sum float64) {
	least, most = values[0], values[0]
	for _, v := range values {
		if v < least {
			least = v
		}
		if v > most {
			most = v
		}
		sum += v
	}
	return least, most, sum
}

func moments(values []float64, center, scale float64) (first, second float64) {
	for _, v := range values {
		deviation := (v - center) * scale
		first += deviation
		second += deviation * deviation
	}
	return first, second
}

// Sum is exact for counts.
func (s Summary) Sum() float64 { return s.sum.Total() }

// Mean needs at least one value.
func (s Summary) Mean() float64 {
	// The plain quotient is the better of the two unless the values are far from 0 for their spread.
	if mean := s.Sum() / float64(s.N); math.Abs(mean) < s.Max-s.Min {
		return mean
	}
	return s.origin + s.offset
}

// SD divides by N - 1, so it needs at least two values.
func (s Summary) SD() float64 { return s.spread / math.Sqrt(float64(s.N-1)) }
