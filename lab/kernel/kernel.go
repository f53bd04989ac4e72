// Package kernel applies arithmetic and elementary functions to blocks of numbers.
//
// In WebAssembly a Go call costs several nanoseconds, and a function of package math
// twenty or more. Each loop here looks up a nearby exact value in a small table and corrects
// it with a short polynomial, as in Tang, "Table-lookup algorithms for elementary functions
// and their error analysis" (1991).
//
// Three habits halve their time in a browser. A loop holds no call, not even one that is never
// made: it stops at an argument that needs one, and is started again after it. Its constants are
// variables that are read before it starts, since a literal is built anew at each use. And its
// chains of dependent steps are kept short.
//
// Results are within 2 ulp of the true value, and special cases are those of package math.
// Every function needs slices of one length, and dst may be the same slice as an argument.
package kernel

import (
	"math"
	"unsafe"
)

// rounder, added to a number below 2⁵¹ in size, rounds it to an integer and leaves that
// integer in the low bits of the sum.
var rounder = 0x1.8p52

// batch is how many values a long computation takes through one of its stages before the next.
const batch = 64

// bitsAt is math.Float64bits, less the store and load which that is in WebAssembly.
func bitsAt(x *float64) uint64 { return *(*uint64)(unsafe.Pointer(x)) }

// quadratic is a polynomial, by rising powers.
type quadratic struct{ k0, k1, k2 float64 }

func (q quadratic) at(r float64) float64 { return q.k0 + r*q.k1 + r*r*q.k2 }

// A grid has points that are hi + lo apart. A whole number of steps times hi is exact.
type grid struct{ perUnit, hi, lo float64 }

// reduce writes x as a number of steps, in the low bits, and a rest of at most half a step.
func (g grid) reduce(x, rounder float64) (steps uint64, rest float64) {
	rounded := x*g.perUnit + rounder
	k := rounded - rounder
	return math.Float64bits(rounded), x - k*g.hi - k*g.lo
}
