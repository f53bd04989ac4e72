package formula

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"

	"pushforward/lab/kernel"
	"pushforward/lab/wide"
)

// These loops make the other elementary functions from the kernels, several times faster than
// package math in WebAssembly, and right to a few ulp. In each, dst must not be an argument.

// withFallback runs a fast loop, and redoes by plain each result that is not a normal float.
func withFallback(loop func(dst, x []float64), plain func(float64) float64) func(dst, x []float64) {
	return func(dst, x []float64) {
		loop(dst, x)
		if kernel.AllNormal(dst) {
			return
		}
		for i, v := range dst {
			if !wide.Normal(v) {
				dst[i] = plain(x[i])
			}
		}
	}
}

func narrowed(f func(wide.Float) wide.Float) func(float64) float64 {
	return func(x float64) float64 { return f(wide.Of(x)).Float() }
}

func sinhLoop(dst, x []float64) {
	kernel.Abs(dst, x)
	kernel.Expm1(dst, dst)
	for i, e := range dst {
		dst[i] = math.Copysign((e+e/(e+1))/2, x[i])
	}
}

func coshLoop(dst, x []float64) {
	kernel.Abs(dst, x)
	kernel.Exp(dst, dst)
	for i, e := range dst {
		dst[i] = (e + 1/e) / 2
	}
}

func atanhLoop(dst, x []float64) {
	for i, v := range x {
		dst[i] = 2 * math.Abs(v) / (1 - math.Abs(v))
	}
	kernel.Log1p(dst, dst)
	for i, log := range dst {
		dst[i] = math.Copysign(log*0.5, x[i])
	}
}

func logisticLoop(dst, x []float64) {
	kernel.Scale(dst, x, -1)
	kernel.Exp(dst, dst)
	for i, odds := range dst {
		dst[i] = 1 / (1 + odds)
	}
}

// logLogisticLoop is min(x, 0) - ln(1 + e^-|x|).
func logLogisticLoop(dst, x []float64) {
	var room [64]float64
	for start := 0; start < len(x); start += len(room) {
		odds := room[:min(len(room), len(x)-start)]
		in, out := x[start:][:len(odds)], dst[start:][:len(odds)]
		kernel.Abs(odds, in)
		kernel.Scale(odds, odds, -1)
		kernel.Exp(odds, odds)
		kernel.Log1p(out, odds)
		for i, v := range in {
			out[i] = min(v, 0) - out[i]
		}
	}
}

// logitLoop adds back what rounding took from the odds, which near even odds is most of their logarithm.
func logitLoop(dst, x []float64) {
	for i, p := range x {
		dst[i] = p / (1 - p)
	}
	kernel.Log(dst, dst)
	for i, p := range x {
		// 4(1 - p)² is one over the odds where that matters, and is never large.
		dst[i] += ((2*p-1)/(1-p) - (p/(1-p) - 1)) * 4 * (1 - p) * (1 - p)
	}
}

// logLoop gives 0 for a logarithm that is nearly whole, so that withFallback redoes it exactly.
func logLoop(base float64) func(dst, x []float64) {
	return func(dst, x []float64) {
		kernel.Log(dst, x)
		kernel.Scale(dst, dst, 1/math.Log(base))
		for i, log := range dst {
			if math.Abs(log-math.RoundToEven(log)) < wholeLogTolerance {
				dst[i] = 0
			}
		}
	}
}

// logRatioLoop takes the logarithm of the rounded 1 + change, and adds back what the rounding lost.
func logRatioLoop(dst []float64, args [][]float64) {
	changes := args[0]
	kernel.Abs(dst, args[1])
	for i, change := range changes {
		if math.Abs(change) < 0.5 {
			dst[i] = 1 + change
		}
	}
	kernel.Log(dst, dst)
	for i, change := range changes {
		if math.Abs(change) < 0.5 {
			dst[i] += (change - ((1 + change) - 1)) / (1 + change)
		}
	}
}

// cbrtLoop takes one step of Newton's method from exp(ln|x|/3).
func cbrtLoop(dst, x []float64) {
	kernel.Abs(dst, x)
	kernel.Log(dst, dst)
	kernel.Scale(dst, dst, 1./3)
	kernel.Exp(dst, dst)
	for i, root := range dst {
		dst[i] = math.Copysign(root+(math.Abs(x[i])/(root*root)-root)*(1./3), x[i])
	}
}

func asinLoop(dst, x []float64) {
	for i, v := range x {
		dst[i] = v / math.Sqrt((1-v)*(1+v))
	}
	kernel.Atan(dst, dst)
}

func acosLoop(dst, x []float64) {
	for i, v := range x {
		dst[i] = math.Sqrt((1 - v) / (1 + v))
	}
	kernel.Atan(dst, dst)
	kernel.Add(dst, dst, dst)
}

func atan2Loop(dst []float64, args [][]float64) {
	y, x := args[0], args[1]
	kernel.Div(dst, y, x)
	if !kernel.AllNormal(dst) {
		binaryBlock(math.Atan2)(dst, args)
		return
	}
	kernel.Atan(dst, dst)
	for i := range dst {
		dst[i] += math.Copysign(math.Pi/2-math.Copysign(math.Pi/2, x[i]), y[i])
	}
}

func signLoop(dst, x []float64) {
	clear(dst)
	kernel.Compare(dst, x, dst, -1, 0, 1)
}

// roundLoop adds the float below a half, since adding a half would take that very float up to 1.
func roundLoop(dst, x []float64) {
	for i, v := range x {
		dst[i] = math.Copysign(math.Floor(math.Abs(v)+0.49999999999999994), v)
	}
}

// modLoop splits the divisor, as Cody and Waite do, so that its products with a quotient below 2²⁶ are exact.
func modLoop(dst []float64, args [][]float64) {
	// A remainder this near to 0 or to the divisor may come of a quotient that was rounded across a whole number.
	const margin = 1e-6
	x, divisors := args[0], args[1]
	for i, divisor := range divisors {
		turns, head := math.Floor(x[i]/divisor), math.Float64frombits(math.Float64bits(divisor)&^(1<<27-1))
		rest := (x[i] - turns*head) - turns*(divisor-head)
		dst[i] = rest
		if !(math.Abs(turns) < 1<<26 && math.Abs(rest/divisor-0.5) < 0.5-margin) {
			dst[i] = mod(x[i], divisor)
		}
	}
}

// tabulated builds a table when it is first given a block that is long enough to be of draws or data.
func tabulated(plain func(float64) float64, build func() *kernel.Taylor) func(dst, x []float64) {
	table := sync.OnceValue(build)
	return func(dst, x []float64) {
		if len(x) > carefulSize {
			table().Block(dst, x)
			return
		}
		for i, v := range x {
			dst[i] = plain(v)
		}
	}
}

// erfLoop is for a function whose slope is that of erf, times a sign. Its points are 1/64 apart, and its higher
// derivatives follow from the recurrence of the Hermite polynomials.
func erfLoop(plain func(float64) float64, sign float64) func(dst, x []float64) {
	return tabulated(plain, func() *kernel.Taylor {
		return kernel.NewTaylor(-6, 6, 24, 10, func(x float64) kernel.Terms {
			k := kernel.Terms{plain(x), sign * 2 / math.SqrtPi * math.Exp(-x*x)}
			for i := 2; i < len(k); i++ {
				n := float64(i)
				k[i] = -2 * (x*k[i-1] + (n-2)/(n-1)*k[i-2]) / n
			}
			return k
		}, plain)
	})
}

// gammaLoop is for ln Γ up to some size, or for Γ, whose series is the exponential of the other.
// The whole numbers up to 128 are among its points, so they keep plain's values.
func gammaLoop(plain func(float64) float64, most float64, exponential bool) func(dst, x []float64) {
	return tabulated(plain, func() *kernel.Taylor {
		return kernel.NewTaylor(0x1p-6, most, 0, 6, func(x float64) kernel.Terms {
			log, k := kernel.Terms{plain(x), digamma(x)}, kernel.Terms{plain(x)}
			for n := 2; n < len(log); n++ {
				log[n] = parity(float64(n)) * mathext.Zeta(float64(n), x) / float64(n)
			}
			if !exponential {
				return log
			}
			for n := 1; n < len(k); n++ {
				for j := 1; j <= n; j++ {
					k[n] += float64(j) * log[j] * k[n-j] / float64(n)
				}
			}
			return k
		}, plain)
	})
}
