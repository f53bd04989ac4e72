package kernel

import "math"

// These loops choose by looking up, since a branch on draws is mispredicted half the time.

// Count is 1 for true and 0 for false, and compiles to no branch.
func Count(b bool) (n int) {
	if b {
		n = 1
	}
	return n
}

// order is 1, 3 or 2 as a is below, at or above b, and 0 if either is NaN.
func order(a, b float64) int { return (Count(a <= b) + 2*Count(a >= b)) & 3 }

// Compare sets dst[i] to below, at or above, as a[i] is to b[i], and to NaN if either is.
func Compare(dst, a, b []float64, below, at, above float64) {
	results := [4]float64{math.NaN(), below, above, at}
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = results[order(a[i], b[i])]
	}
}

// Min sets dst[i] to the lesser of a[i] and b[i], and to NaN if either is.
func Min(dst, a, b []float64) { pick(dst, a, b, a, b) }

// Max sets dst[i] to the greater of a[i] and b[i], and to NaN if either is.
func Max(dst, a, b []float64) { pick(dst, a, b, b, a) }

func pick(dst, a, b, below, above []float64) {
	a, b, below, above = a[:len(dst)], b[:len(dst)], below[:len(dst)], above[:len(dst)]
	for i := range dst {
		results := [4]float64{a[i] + b[i], below[i], above[i], a[i]}
		dst[i] = results[order(a[i], b[i])]
	}
}

// Choose sets dst[i] to no[i] where the condition is 0, to NaN where it is NaN, and otherwise to yes[i].
func Choose(dst, condition, yes, no []float64) {
	condition, yes, no = condition[:len(dst)], yes[:len(dst)], no[:len(dst)]
	for i, c := range condition {
		results := [4]float64{c, yes[i], yes[i], no[i]}
		dst[i] = results[order(c, 0)]
	}
}

// Snap sets dst[i] to target[i] if x[i] is within 4 ulp or so of it, and otherwise to x[i].
func Snap(dst, x, target []float64) {
	x, target = x[:len(dst)], target[:len(dst)]
	for i, v := range x {
		results := [2]float64{v, target[i]}
		dst[i] = results[Count(math.Abs(v-target[i]) < 0x1p-50*math.Abs(v))&1]
	}
}

// SnapToHalves is Snap to the nearest multiple of a half.
func SnapToHalves(dst, x []float64) {
	dst = dst[:len(x)]
	for i, v := range x {
		dst[i] = v
		if target := math.RoundToEven(2*v) * 0.5; math.Abs(v-target) < 0x1p-50*math.Abs(v) {
			dst[i] = target
		}
	}
}

// FirstNaN returns the index of the first NaN, or -1.
func FirstNaN(x []float64) int {
	for i, v := range x {
		if math.IsNaN(v) {
			return i
		}
	}
	return -1
}
