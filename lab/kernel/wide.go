package kernel

// wide is the unrounded sum hi + lo, good to about 31 digits. The tables are computed in it.
type wide struct{ hi, lo float64 }

// exactSum is Knuth's two-sum.
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

// orderedSum is exactSum for an a that is zero or no smaller than b.
func orderedSum(a, b float64) wide {
	sum := a + b
	return wide{sum, b - (sum - a)}
}

// leading rounds x to 26 bits, so that a product of two such numbers is exact. It needs |x| < 1e300.
func leading(x float64) float64 {
	scaled := float64(x * (1<<27 + 1)) // The conversion forbids a fused multiply-add.
	return scaled - (scaled - x)
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return exactSum(sum.hi, sum.lo+a.lo+b.lo)
}

func (a wide) minus(b wide) wide { return a.plus(wide{-b.hi, -b.lo}) }

func (a wide) times(b wide) wide {
	product := float64(a.hi * b.hi)
	a1, b1 := leading(a.hi), leading(b.hi)
	a2, b2 := a.hi-a1, b.hi-b1
	lost := a1*b1 - product + a1*b2 + a2*b1 + a2*b2
	return exactSum(product, lost+a.hi*b.lo+a.lo*b.hi)
}

func (a wide) over(b float64) wide {
	quotient := a.hi / b
	return exactSum(quotient, a.minus(wide{hi: quotient}.times(wide{hi: b})).hi/b)
}

// taylorTerms returns xⁿ/n! for as many n as matter when |x| < 0.02.
func taylorTerms(x wide) (terms [14]wide) {
	terms[0] = wide{hi: 1}
	for n := 1; n < len(terms); n++ {
		terms[n] = terms[n-1].times(x).over(float64(n))
	}
	return terms
}
