package kernel

import "math"

// Add sets dst[i] to a[i] + b[i].
func Add(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] + b[i]
	}
}

// Sub sets dst[i] to a[i] - b[i].
func Sub(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] - b[i]
	}
}

// Mul sets dst[i] to a[i] * b[i].
func Mul(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] * b[i]
	}
}

// Div sets dst[i] to a[i] / b[i].
func Div(dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] / b[i]
	}
}

// Scale sets dst[i] to x[i] * factor.
func Scale(dst, x []float64, factor float64) {
	x = x[:len(dst)]
	for i := range dst {
		dst[i] = x[i] * factor
	}
}

// Sqrt sets dst[i] to the square root of x[i].
func Sqrt(dst, x []float64) {
	x = x[:len(dst)]
	for i := range dst {
		dst[i] = math.Sqrt(x[i])
	}
}

// Abs sets dst[i] to |x[i]|.
func Abs(dst, x []float64) {
	x = x[:len(dst)]
	for i := range dst {
		dst[i] = math.Abs(x[i])
	}
}

// Floor sets dst[i] to x[i] rounded down.
func Floor(dst, x []float64) {
	x = x[:len(dst)]
	for i := range dst {
		dst[i] = math.Floor(x[i])
	}
}

// Ceil sets dst[i] to x[i] rounded up.
func Ceil(dst, x []float64) {
	x = x[:len(dst)]
	for i := range dst {
		dst[i] = math.Ceil(x[i])
	}
}

// AllNormal reports whether every value is a normal float: not NaN, infinite, zero or subnormal.
func AllNormal(x []float64) bool {
	for i := range x {
		if !isPositiveNormal(bitsAt(&x[i]) << 1 >> 1) {
			return false
		}
	}
	return true
}

// Sum adds up x in four strands, which the processor can overlap.
func Sum(x []float64) float64 {
	var a, b, c, d float64
	for ; len(x) >= 4; x = x[4:] {
		a, b, c, d = a+x[0], b+x[1], c+x[2], d+x[3]
	}
	for _, v := range x {
		a += v
	}
	return (a + b) + (c + d)
}

// Dot adds up x[i] * y[i], likewise.
func Dot(x, y []float64) float64 {
	var a, b, c, d float64
	y = y[:len(x)]
	i := 0
	for ; i < len(x)-3; i += 4 {
		a, b, c, d = a+x[i]*y[i], b+x[i+1]*y[i+1], c+x[i+2]*y[i+2], d+x[i+3]*y[i+3]
	}
	for ; i < len(x); i++ {
		a += x[i] * y[i]
	}
	return (a + b) + (c + d)
}
