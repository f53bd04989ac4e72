package numeric

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSelectAndSortAgreeWithPackageSlices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, item := range map[string]func(i, n int) float64{
		"draws":      func(int, int) float64 { return random.NormFloat64() },
		"few values": func(int, int) float64 { return []float64{math.Inf(-1), 0, 1, math.Inf(1)}[random.IntN(4)] },
		"infinite":   func(int, int) float64 { return math.Inf(1) },
		"falling":    func(i, _ int) float64 { return -float64(i) },
		"organ pipe": func(i, n int) float64 { return float64(min(i, n-i)) },
	} {
		for _, n := range []int{1, 2, 3, 4, 9, 10, 25, 5000} {
			values := make([]float64, n)
			for i := range values {
				values[i] = item(i, n)
			}
			want, nth := slices.Sorted(slices.Values(values)), ByRank(slices.Clone(values))
			for range 30 {
				if k := random.IntN(n); nth(k) != want[k] {
					t.Errorf("%s: rank %d of %d is %v, want %v", name, k, n, nth(k), want[k])
				}
			}
			if Sort(values); !slices.Equal(values, want) {
				t.Errorf("%s: %d values are not sorted", name, n)
			}
		}
	}
}
