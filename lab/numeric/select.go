package numeric

import (
	"math"
	"math/bits"
	"slices"
)

// Select returns the value that would have index k if the values were sorted, and moves it there, with none greater
// before it and none less after it. It is Hoare's quickselect. No value may be NaN.
func Select(values []float64, k int) float64 {
	for rounds := mostRounds(values); len(values) > 1; rounds-- {
		if rounds == 0 {
			slices.Sort(values)
			break
		}
		switch lo, hi := partition(values); {
		case k < lo:
			values = values[:lo]
		case k >= hi:
			values, k = values[hi:], k-hi
		default:
			return values[k]
		}
	}
	return values[k]
}

// ByRank returns Select as a function of k. Each call searches only between the ranks that were found before.
func ByRank(values []float64) func(k int) float64 {
	settled := []int{-1, len(values)}
	return func(k int) float64 {
		if i, found := slices.BinarySearch(settled, k); !found {
			from := settled[i-1] + 1
			Select(values[from:settled[i]], k-from)
			settled = slices.Insert(settled, i, k)
		}
		return values[k]
	}
}

// Sort is a quicksort of values that are not NaN. On draws it is several times as fast as slices.Sort.
func Sort(values []float64) { quicksort(values, mostRounds(values)) }

func quicksort(values []float64, rounds int) {
	for ; len(values) > 1; rounds-- {
		if rounds == 0 {
			slices.Sort(values)
			return
		}
		lo, hi := partition(values)
		quicksort(values[:lo], rounds-1)
		values = values[hi:]
	}
}

// mostRounds is the depth past which the pivots are so poor that the time could grow as the square.
func mostRounds(values []float64) int { return 3 * bits.Len(uint(len(values))) }

// partition is Lomuto's, with no branch to mispredict. It leaves a pivot at the indices from lo to before hi.
func partition(values []float64) (lo, hi int) {
	last := len(values) - 1
	a, b, c := last/4, last/2, last-last/4
	pivot := [2]int{a, [2]int{b, c}[less(values[b], values[c])^less(values[a], values[c])^1]}[less(values[a], values[b])^less(values[a], values[c])^1]
	values[pivot], values[last] = values[last], values[pivot]
	lo = moveBelow(values[:last], values[last])
	values[lo], values[last] = values[last], values[lo]
	if lo == 0 && last > 8 && !math.IsInf(values[0], 1) { // the least value may be there many times
		return 0, 1 + moveBelow(values[1:], math.Nextafter(values[0], math.Inf(1)))
	}
	return lo, lo + 1
}

// moveBelow moves the values that are below a limit to the front, and counts them.
func moveBelow(values []float64, limit float64) (n int) {
	for i, v := range values {
		values[i] = values[n]
		values[n] = v
		n += less(v, limit)
	}
	return n
}

func less(a, b float64) (n int) {
	if a < b {
		n = 1
	}
	return n
}
