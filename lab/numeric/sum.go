package numeric

import "math"

// Sum adds numbers without piling up rounding errors, by Neumaier's method.
type Sum struct{ sum, lost float64 }

// Add adds x.
func (s *Sum) Add(x float64) {
	next := s.sum + x
	if math.Abs(s.sum) >= math.Abs(x) {
		s.lost += s.sum - next + x
	} else {
		s.lost += x - next + s.sum
	}
	s.sum = next
}

// Total returns the sum so far.
func (s *Sum) Total() float64 {
	if math.IsNaN(s.lost) {
		return s.sum
	}
	return s.sum + s.lost
}
