package numeric

import "math"

// Limit extrapolates a sequence that is its limit plus a few geometric ones, by
// Wynn's epsilon algorithm. The uncertainty is how far the best estimates disagree.
func Limit(sequence []float64) (limit, uncertainty float64) {
	n := len(sequence) - 1
	limit, uncertainty = sequence[n], math.Abs(sequence[n]-sequence[n-1])
	before, column := make([]float64, n+2), sequence
	for order := 1; len(column) > 1; order++ {
		next := make([]float64, len(column)-1)
		for i := range next {
			next[i] = before[i+1] + 1/(column[i+1]-column[i])
		}
		if last := len(next) - 1; order%2 == 0 {
			change := math.Abs(next[last] - before[len(before)-1])
			if last > 0 {
				change = math.Abs(next[last] - next[last-1])
			}
			if change < uncertainty {
				limit, uncertainty = next[last], change
			}
		}
		before, column = column, next
	}
	return limit, uncertainty
}
