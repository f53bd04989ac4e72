package numeric

import (
	"math"
	"sync"
)

// Points is the number of points at which a Series samples a function.
const Points = 25

const degree = Points - 1

// Nodes are the Chebyshev points of [-1, 1], ascending. They include both ends.
var Nodes, transform = chebyshevTables()

func chebyshevTables() (nodes [Points]float64, transform [Points][Points]float64) {
	for j := range Points {
		nodes[j] = math.Sin(math.Pi * float64(2*j-degree) / (2 * degree))
		for k := range Points {
			weight := 2 * math.Cos(math.Pi*float64(k*(degree-j)%(2*degree))/degree) / degree
			if j%degree == 0 {
				weight /= 2
			}
			if k%degree == 0 {
				weight /= 2
			}
			transform[k][j] = weight
		}
	}
	return nodes, transform
}

// Series is a polynomial on [-1, 1], as the weights of the Chebyshev polynomials.
// It has room for one degree more than Fit gives, to hold an integral.
type Series [Points + 1]float64

// Fit returns the polynomial through values at the Nodes.
func Fit(values *[Points]float64) (s Series) {
	// The nodes are symmetric: even weights see only sums, and odd ones differences.
	var folded [2][degree/2 + 1]float64
	for j := range degree / 2 {
		folded[0][j], folded[1][j] = values[j]+values[degree-j], values[j]-values[degree-j]
	}
	folded[0][degree/2] = values[degree/2]
	for k := range Points {
		sum, row := 0.0, &transform[k]
		for j, v := range &folded[k&1] {
			sum += row[j] * v
		}
		s[k] = sum
	}
	return s
}

// FitShifted is Fit for values that were taken at Nodes + shifts. Far from the
// origin, rounding moves the nodes by more than the accuracy that is wanted.
func FitShifted(values, shifts *[Points]float64) Series {
	s := Fit(values)
	largest := Largest(shifts[:])
	// Each pass shrinks the error by about the shift times the steepest slope of a polynomial.
	corrected := *values
	for left, pass := largest, 0; left > negligibleShift && pass < 8; left, pass = left*largest*degree*degree, pass+1 {
		for j, shift := range shifts {
			if math.Abs(shift) > negligibleShift {
				corrected[j] += values[j] - s.At(Nodes[j]+shift)
			}
		}
		s = Fit(&corrected)
	}
	return s
}

// At evaluates s by Clenshaw's recurrence.
func (s *Series) At(u float64) float64 {
	var b1, b2 float64
	twice := 2 * u
	for k := len(s) - 1; k > 1; k -= 2 {
		b2 = (s[k] - b2) + twice*b1
		b1 = (s[k-1] - b1) + twice*b2
	}
	return (s[0] - b1) + u*((s[1]-b2)+twice*b1)
}

// Error estimates how far a fitted series is from its function, by its last weights.
func (s *Series) Error() float64 {
	return math.Abs(s[degree]) + math.Abs(s[degree-1]) + math.Abs(s[degree-2])
}

// Integral returns the integral of a fitted series from -1.
func (s *Series) Integral() (integral Series) {
	for k := 1; k < len(s); k++ {
		below, above := s[k-1], 0.0
		if k == 1 {
			below *= 2
		}
		if k+1 < len(s) {
			above = s[k+1]
		}
		integral[k] = (below - above) / float64(2*k)
	}
	integral[0] = -integral.At(-1)
	return integral
}

// Total returns the integral of a fitted series from -1 to 1.
func (s *Series) Total() (sum float64) {
	for k := degree; k >= 0; k -= 2 {
		sum += s[k] * 2 / float64(1-k*k)
	}
	return sum
}

// Over returns the integral of a fitted series over middle ± halfWidth. Unlike a
// difference of two values of Integral, it keeps its digits where that is short.
func (s *Series) Over(middle, halfWidth float64) float64 {
	nodes, weights := SeriesRule()
	sum := 0.0
	for j, node := range nodes {
		sum += weights[j] * s.At(middle+halfWidth*node)
	}
	return 2 * sum * halfWidth
}

// SeriesRule is the shortest Gauss–Legendre rule that is exact for a fitted series. Its weights add up to 1.
var SeriesRule = sync.OnceValues(func() (nodes, weights []float64) { return GaussRule(degree/2+1, Legendre) })

// Monomials returns the coefficients of the powers, from the constant one up, less the last weights that are under a tolerance.
func (s *Series) Monomials(tolerance float64) []float64 {
	n := len(s)
	for n > 1 && math.Abs(s[n-1]) < tolerance {
		n--
	}
	coefficients := make([]float64, n)
	before, current := Series{0, 1}, Series{1}
	for _, weight := range s[:n] {
		var next Series
		for j := range coefficients {
			coefficients[j] += weight * current[j]
			next[j] = -before[j]
			if j > 0 {
				next[j] += 2 * current[j-1]
			}
		}
		before, current = current, next
	}
	return coefficients
}
