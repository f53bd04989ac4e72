// Package kernel applies arithmetic and elementary functions to blocks of numbers.
//
// In WebAssembly a Go call costs several nanoseconds, and a function of package math
// twenty or more. These loops make no call for an ordinary argument: each looks up a
// nearby exact value in a small table and corrects it with a short polynomial, as in
// Tang, "Table-lookup algorithms for elementary functions and their error analysis" (1991).
//
// Results are within 2 ulp of the true value, and special cases are those of package math.
// Every function needs slices of one length, and dst may be the same slice as an argument.
package kernel

// rounder, added to a number below 2⁵¹ in size, rounds it to an integer and leaves that
// integer in the low bits of the sum.
const rounder = 0x1.8p52
