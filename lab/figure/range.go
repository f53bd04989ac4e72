package figure

import (
	"errors"
	"fmt"
	"math"

	"pushforward/lab/wide"
)

// nothing is the range that holds no number, and that any number widens.
var nothing = Range{math.Inf(1), math.Inf(-1)}

var unit = Range{0, 1}

// gap breaks a line, or ends a polygon.
var gap = Point{math.NaN(), math.NaN()}

func (r Range) width() float64 { return r.Hi - r.Lo }

func (r Range) empty() bool { return !(r.Lo <= r.Hi) }

// isResolved reports whether r holds enough floats to be measured to three digits.
func (r Range) isResolved() bool { return r.width() > 1e-12*min(math.Abs(r.Lo), math.Abs(r.Hi)) }

// What an axis shows must leave room in a float for its margins and its ticks.
const largestDrawn, smallestDrawn = 1e300, 1e-300

var (
	errTooLarge = errors.New("the values are too large to draw: take their logarithm, or divide them by a constant")
	errTooSmall = errors.New("the values are too small to draw: take their logarithm, or multiply them by a constant")
)

// checkSize refuses values that lie too near the ends of a float's range.
func (r Range) checkSize() error {
	switch size := max(-r.Lo, r.Hi); {
	case size > largestDrawn:
		return errTooLarge
	case size > 0 && size < smallestDrawn:
		return errTooSmall
	}
	return nil
}

func (r Range) checkResolved() error {
	if r.isResolved() {
		return nil
	}
	return fmt.Errorf("the values lie too close to %s for a picture to tell them apart: subtract that first", digits(r.Lo, 15))
}

// Holds reports whether x is in r, ends included.
func (r Range) Holds(x float64) bool { return r.Lo <= x && x <= r.Hi }

func (r Range) clamp(x float64) float64 { return min(max(x, r.Lo), r.Hi) }

// at returns the number that lies the given share of the way through r.
func (r Range) at(share float64) float64 { return r.Lo + share*r.width() }

// Share returns how far through r the number x lies: 0 at Lo and 1 at Hi.
func (r Range) Share(x float64) float64 { return (x - r.Lo) / r.width() }

// with widens r to hold the finite numbers among xs.
func (r Range) with(xs ...float64) Range {
	for _, x := range xs {
		if wide.Finite(x) {
			r = Range{min(r.Lo, x), max(r.Hi, x)}
		}
	}
	return r
}

func (r Range) meet(s Range) Range { return Range{max(r.Lo, s.Lo), min(r.Hi, s.Hi)} }

// padded adds a share of the width at each end. A single number gets a range
// of its own size, and an empty range becomes the unit interval.
func (r Range) padded(share float64) Range {
	pad := share * r.width()
	switch {
	case r.empty():
		return unit
	case r.Lo == 0 && r.Hi == 0:
		pad = 1
	case r.width() == 0:
		pad = math.Abs(r.Lo) / 2
	}
	return Range{r.Lo - pad, r.Hi + pad}
}

// steps returns the ends of n equal steps through r.
func (r Range) steps(n int) []float64 {
	xs := make([]float64, n+1)
	for i := range xs {
		xs[i] = r.at(float64(i) / float64(n))
	}
	xs[n] = r.Hi
	return xs
}
