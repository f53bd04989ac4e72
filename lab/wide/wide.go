// Package wide is floating point with a float64's digits and an exponent that
// does not run out, so that exp(-5000) is not 0 and exp(800)/exp(799) is e.
package wide

import (
	"math"
	"strconv"
)

// Tiny is the smallest float64 that has all its digits.
const Tiny = 0x1p-1022

// maxExponent is where exponents saturate; two of them still add up to a float.
const maxExponent = math.MaxFloat64 / 4

// Float is m·2^e. Whatever a float64 holds in full has e == 0, so == compares values.
type Float struct{ m, e float64 }

// Often used values.
var (
	Zero = Float{}
	One  = Float{m: 1}
	Inf  = Float{m: math.Inf(1)}
	NaN  = Float{m: math.NaN()}
)

// Normal reports whether x is finite and large enough to have all its digits.
func Normal(x float64) bool {
	x = math.Abs(x)
	return x >= Tiny && x <= math.MaxFloat64
}

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return x-x == 0 }

// Of widens x.
func Of(x float64) Float {
	if x < Tiny && x > -Tiny && x != 0 {
		return Scaled(x, 0)
	}
	return Float{m: x}
}

// Scaled returns m·2^e for a whole number e.
func Scaled(m, e float64) Float {
	if m == 0 || !Finite(m) {
		return Float{m: m}
	}
	m, shift := frexp(m)
	switch e += shift; {
	case e > -1022 && e <= 1024:
		return Float{m: 2 * m * powerOfTwo(int(e)-1)}
	case math.Abs(e) > maxExponent:
		e = math.Copysign(maxExponent, e)
	}
	return Float{m, e}
}

// frexp is math.Frexp, and powerOfTwo math.Ldexp for a normal result, without the special cases that make those slow.
func frexp(x float64) (fraction, exponent float64) {
	if !Normal(x) {
		fraction, shift := math.Frexp(x)
		return fraction, float64(shift)
	}
	bits := math.Float64bits(x)
	return math.Float64frombits(bits&^(0x7ff<<52) | 1022<<52), float64(int(bits>>52&0x7ff) - 1022)
}

func powerOfTwo(exponent int) float64 { return math.Float64frombits(uint64(exponent+1023) << 52) }

// Split returns m in ±[½, 1) and e with a = m·2^e. Zero, infinities and NaN come back in m.
func (a Float) Split() (m, e float64) {
	if a.e != 0 {
		return a.m, a.e
	}
	return frexp(a.m)
}

// Float returns the nearest float64, which may be 0 or infinite.
func (a Float) Float() float64 {
	if a.e == 0 {
		return a.m
	}
	return a.rounded()
}

func (a Float) rounded() float64 {
	switch {
	case a.e > 0:
		return a.m * math.Inf(1)
	case a.e < -1100:
		return a.m * 0
	}
	return math.Ldexp(a.m, int(a.e))
}

// Plain returns the value, and whether it is 0 or of so moderate a size that no sum, product or quotient of two such leaves the normal floats.
func (a Float) Plain() (x float64, ok bool) {
	size := math.Abs(a.m)
	return a.m, a.e == 0 && size < 0x1p480 && (size > 0x1p-480 || size == 0)
}

// OfPlain is Of for the result of such an operation.
func OfPlain(x float64) Float { return Float{m: x} }

// Signed is Float, but that a number too small for a float64 keeps its sign.
func (a Float) Signed() float64 {
	if x := a.Float(); x != 0 {
		return x
	}
	return float64(a.Sign()) * math.SmallestNonzeroFloat64
}

// Fits reports whether a float64 holds a in full.
func (a Float) Fits() bool { return a.e == 0 }

// IsNaN reports whether a is not a number.
func (a Float) IsNaN() bool { return math.IsNaN(a.m) }

// IsInf reports whether a is truly infinite, not merely large.
func (a Float) IsInf() bool { return math.IsInf(a.m, 0) }

// IsFinite reports whether a is a real number.
func (a Float) IsFinite() bool { return Finite(a.m) }

// IsZero reports whether a is truly zero, not merely small.
func (a Float) IsZero() bool { return a.m == 0 }

// Sign is -1, 0 or 1; it is 0 for NaN.
func (a Float) Sign() int {
	switch {
	case a.m > 0:
		return 1
	case a.m < 0:
		return -1
	}
	return 0
}

// Less reports whether a < b.
func (a Float) Less(b Float) bool {
	if a.e == b.e {
		return a.m < b.m
	}
	return a.lessByExponent(b)
}

// lessByExponent compares two numbers whose exponents differ. A float that is neither 0 nor infinite lies between the two ranges beyond floats.
func (a Float) lessByExponent(b Float) bool {
	switch {
	case a.m > 0 && b.m > 0 && a.IsFinite() && b.IsFinite():
		return a.e < b.e
	case a.m < 0 && b.m < 0 && a.IsFinite() && b.IsFinite():
		return a.e > b.e
	}
	return a.m < b.m
}

// Min returns the smaller of a and b, or NaN if either is.
func Min(a, b Float) Float {
	if b.Less(a) || b.IsNaN() {
		return b
	}
	return a
}

// Max returns the larger of a and b, or NaN if either is.
func Max(a, b Float) Float {
	if a.Less(b) || b.IsNaN() {
		return b
	}
	return a
}

// Decimal writes a with the given number of significant digits, such as 5.07596e-435.
// It fails where the exponent is so large that those digits are not known.
func (a Float) Decimal(digits int) (text string, ok bool) {
	if a.Fits() {
		return strconv.FormatFloat(a.m, 'g', digits, 64), true
	}
	if math.Abs(a.e) > math.Pow(10, float64(14-digits)) {
		return "", false
	}
	power := math.Floor(a.Abs().Log() / math.Ln10)
	lead := a.Div(Of(10).Pow(Of(power))).Float()
	unit := math.Pow(10, float64(digits-1))
	if lead = math.Round(lead*unit) / unit; math.Abs(lead) >= 10 {
		lead, power = lead/10, power+1
	}
	exponent := strconv.FormatFloat(power, 'f', 0, 64)
	if power > 0 {
		exponent = "+" + exponent
	}
	return strconv.FormatFloat(lead, 'g', digits, 64) + "e" + exponent, true
}
