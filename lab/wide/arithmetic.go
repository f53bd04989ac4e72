package wide

import "math"

// Neg returns -a.
func (a Float) Neg() Float { return Float{-a.m, a.e} }

// Abs returns |a|.
func (a Float) Abs() Float { return Float{math.Abs(a.m), a.e} }

// Sub returns a - b.
func (a Float) Sub(b Float) Float { return a.Add(Float{-b.m, b.e}) }

// Add returns a + b.
func (a Float) Add(b Float) Float {
	if sum := a.m + b.m; a.e == 0 && b.e == 0 && (sum == 0 || Normal(sum)) {
		return Float{m: sum}
	}
	switch {
	case !a.IsFinite() || !b.IsFinite():
		return Float{m: a.m + b.m}
	case a.m == 0:
		return b
	case b.m == 0:
		return a
	}
	am, ae := a.Split()
	bm, be := b.Split()
	if ae < be {
		am, ae, bm, be = bm, be, am, ae
	}
	if be-ae < -100 {
		bm, be = 0, ae // far below the last bit
	}
	return Scaled(am+bm*powerOfTwo(int(be-ae)), ae)
}

// Mul returns a·b.
func (a Float) Mul(b Float) Float {
	if product := a.m * b.m; a.e == 0 && b.e == 0 && Normal(product) || a.m == 0 || b.m == 0 {
		return Float{m: product}
	}
	am, ae := a.Split()
	bm, be := b.Split()
	return Scaled(am*bm, ae+be)
}

// Times returns a·x.
func (a Float) Times(x float64) Float { return a.Mul(Of(x)) }

// Div returns a/b.
func (a Float) Div(b Float) Float {
	if quotient := a.m / b.m; a.e == 0 && b.e == 0 && Normal(quotient) {
		return Float{m: quotient}
	}
	am, ae := a.Split()
	bm, be := b.Split()
	return Scaled(am/bm, ae-be)
}

// Log returns the natural logarithm. It is infinite too where the exponent has saturated.
func (a Float) Log() float64 {
	if math.Abs(a.e) > maxExponent/2 {
		return math.Log(a.m) + a.e*math.Inf(1)
	}
	return math.Log(a.m) + a.e*math.Ln2
}

// Exp returns e^x.
func Exp(x float64) Float {
	if !(math.Abs(x) > 700) || math.IsInf(x, 0) {
		return Float{m: math.Exp(x)}
	}
	k := math.Round(x / math.Ln2)
	if math.Abs(k) > 1<<50 {
		return Scaled(1, k)
	}
	const ln2Head = float64(math.Ln2)
	const ln2Rest = 2.3190468138462996e-17
	return Scaled(math.Exp(math.FMA(-k, ln2Head, x)-k*ln2Rest), k)
}

// Exp returns e^a, which is 0 or infinite only where a is infinite.
func (a Float) Exp() Float {
	if a.e > 0 {
		return Scaled(1, math.Copysign(maxExponent, a.m))
	}
	return Exp(a.Float())
}

// Sqrt returns √a.
func (a Float) Sqrt() Float {
	if a.e == 0 {
		return Float{m: math.Sqrt(a.m)}
	}
	half := math.Floor(a.e / 2)
	return Scaled(math.Sqrt(a.m*(1+(a.e-2*half))), half)
}

// Pow returns a^b, with the special cases of math.Pow.
func (a Float) Pow(b Float) Float {
	p := b.Float()
	switch p {
	case 2:
		return a.Mul(a)
	case -1:
		return One.Div(a)
	case -2:
		return One.Div(a.Mul(a))
	case 0.5:
		return a.Sqrt()
	case -0.5:
		return One.Div(a.Sqrt())
	}
	if a.e == 0 {
		if power := math.Pow(a.m, p); Normal(power) || a.m == 0 || !a.IsFinite() {
			return Float{m: power}
		}
	}
	sign := math.Pow(math.Copysign(1, a.m), p)
	m, e := a.Abs().Split()
	if math.Abs(p) > 1000 || math.IsNaN(p) || e > 1e15 || e < -1e15 {
		return b.Times(a.Abs().Log()).Exp().Times(sign)
	}
	whole := math.Round(e * p)
	return Scaled(sign*math.Pow(m, p)*math.Exp2(math.FMA(e, p, -whole)), whole)
}

// A Sum adds numbers of one sign without piling up rounding errors, by Kahan's method.
type Sum struct{ total, excess Float }

// Add adds x, and returns the sum so far.
func (s *Sum) Add(x Float) Float {
	x = x.Sub(s.excess)
	next := s.total.Add(x)
	if next.IsFinite() {
		s.excess = next.Sub(s.total).Sub(x)
	}
	s.total = next
	return next
}
