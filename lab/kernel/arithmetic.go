package kernel

import "math"

// These loops take four values a turn, because in WebAssembly the jump back to the top of a Go
// loop costs more than the arithmetic in it.

// Add sets dst[i] to a[i] + b[i].
func Add(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	i := 0
	for ; i < len(dst)-3; i += 4 {
		dst[i], dst[i+1], dst[i+2], dst[i+3] = a[i]+b[i], a[i+1]+b[i+1], a[i+2]+b[i+2], a[i+3]+b[i+3]
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] + b[i]
	}
}

// Sub sets dst[i] to a[i] - b[i].
func Sub(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	i := 0
	for ; i < len(dst)-3; i += 4 {
		dst[i], dst[i+1], dst[i+2], dst[i+3] = a[i]-b[i], a[i+1]-b[i+1], a[i+2]-b[i+2], a[i+3]-b[i+3]
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] - b[i]
	}
}

// Mul sets dst[i] to a[i] * b[i].
func Mul(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	i := 0
	for ; i < len(dst)-3; i += 4 {
		dst[i], dst[i+1], dst[i+2], dst[i+3] = a[i]*b[i], a[i+1]*b[i+1], a[i+2]*b[i+2], a[i+3]*b[i+3]
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] * b[i]
	}
}

// Div sets dst[i] to a[i] / b[i].
func Div(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	i := 0
	for ; i < len(dst)-3; i += 4 {
		dst[i], dst[i+1], dst[i+2], dst[i+3] = a[i]/b[i], a[i+1]/b[i+1], a[i+2]/b[i+2], a[i+3]/b[i+3]
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] / b[i]
	}
}

// Scale sets dst[i] to x[i] * factor.
func Scale(dst, x []float64, factor float64) {
	x = x[:len(dst)]
	i := 0
	for ; i < len(dst)-3; i += 4 {
		dst[i], dst[i+1], dst[i+2], dst[i+3] = x[i]*factor, x[i+1]*factor, x[i+2]*factor, x[i+3]*factor
	}
	for ; i < len(dst); i++ {
		dst[i] = x[i] * factor
	}
}

// Moderate is a quick proof that every value is a normal float: not NaN, infinite, zero or
// subnormal. It is also false for some values that are only very large or very small.
func Moderate(x []float64) bool {
	// If four sizes add up to less than 1e30 and multiply to more than 1e-200, each is above 1e-290.
	var total float64
	var small int
	i := 0
	for ; i < len(x)-3; i += 4 {
		a, b, c, d := math.Abs(x[i]), math.Abs(x[i+1]), math.Abs(x[i+2]), math.Abs(x[i+3])
		total += (a + b) + (c + d)
		if (a*b)*(c*d) < 1e-200 {
			small++
		}
	}
	for _, v := range x[i:] {
		if total += math.Abs(v); math.Abs(v) < 1e-200 {
			small++
		}
	}
	return small == 0 && total < 1e30
}
