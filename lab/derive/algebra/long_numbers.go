package algebra

import (
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

const (
	// longNumber is the count of digits, above and below the line, from which a fraction is hard to read.
	longNumber = 11
	// maxPrime bounds the search for its factors.
	maxPrime = 1000
)

// arrangeLong writes a long positive fraction as 1.38·10⁻²³ or as (21/5)¹⁴/13!, if that saves half its digits.
func arrangeLong(r *big.Rat) (sides [2][]*Layout, ok bool) {
	if digitsOf(r) < longNumber {
		return sides, false
	}
	shortest := digitsOf(r)/2 + 1
	consider := func(candidate [2][]*Layout, length int) {
		if length < shortest {
			sides, shortest, ok = candidate, length, true
		}
	}
	for side, number := range []*big.Rat{r, new(big.Rat).Inv(r)} {
		if factors, length := scientific(number); factors != nil {
			var candidate [2][]*Layout
			candidate[side] = factors
			consider(candidate, length)
		}
	}
	consider(arrangePowers(r))
	factorial := big.NewRat(1, 1)
	for n := int64(2); n <= maxFactorial; n++ {
		candidate, length := arrangePowers(new(big.Rat).Mul(r, factorial.Mul(factorial, big.NewRat(n, 1))))
		text := strconv.FormatInt(n, 10)
		candidate[1] = append(candidate[1], called("factorial", digits(text)))
		consider(candidate, length+len(text))
	}
	return sides, ok
}

// scientific writes a terminating decimal with a power of ten, and counts the digits that it takes. For any other fraction it is nil.
func scientific(r *big.Rat) (factors []*Layout, length int) {
	places, exact := r.FloatPrec()
	if !exact {
		return nil, 0
	}
	all := strings.TrimLeft(strings.Replace(r.FloatString(places), ".", "", 1), "0")
	significant, exponent := strings.TrimRight(all, "0"), big.NewRat(int64(len(all)-1-places), 1)
	if significant != "1" {
		factors = append(factors, digits(strings.TrimSuffix(significant[:1]+"."+significant[1:], ".")))
	}
	return append(factors, layout(Raised, digits("10"), Arrange(Rat(exponent)))), len(significant) + digitsOf(exponent)
}

// arrangePowers collects the prime factors that share an exponent, and counts the digits that it takes.
func arrangePowers(r *big.Rat) (sides [2][]*Layout, length int) {
	bases := map[int64]*big.Rat{1: big.NewRat(1, 1)}
	for side, whole := range []*big.Int{r.Num(), r.Denom()} {
		collect := func(base *big.Int, exponent int64) {
			if bases[exponent] == nil {
				bases[exponent] = big.NewRat(1, 1)
			}
			factor := new(big.Rat).SetInt(base)
			if side == 1 {
				factor.Inv(factor)
			}
			bases[exponent].Mul(bases[exponent], factor)
		}
		rest := new(big.Int).Set(whole)
		for p := int64(2); p < maxPrime && rest.BitLen() > 1; p++ {
			prime, exponent := big.NewInt(p), int64(0)
			for ; new(big.Int).Rem(rest, prime).Sign() == 0; exponent++ {
				rest.Quo(rest, prime)
			}
			if exponent > 0 {
				collect(prime, exponent)
			}
		}
		collect(rest, 1)
	}
	for side, whole := range []*big.Int{bases[1].Num(), bases[1].Denom()} {
		if whole.BitLen() > 1 {
			sides[side], length = append(sides[side], digits(whole.String())), length+len(whole.String())
		}
	}
	for _, exponent := range slices.Sorted(maps.Keys(bases))[1:] {
		base, side := bases[exponent], 0
		if base.Num().BitLen() == 1 {
			base, side = base.Inv(base), 1
		}
		sides[side] = append(sides[side], layout(Raised, Arrange(Rat(base)), digits(strconv.FormatInt(exponent, 10))))
		length += digitsOf(base) + digitsOf(big.NewRat(exponent, 1))
	}
	return sides, length
}

func digitsOf(r *big.Rat) int { return len(r.RatString()) - truth(!r.IsInt()) }

func digits(text string) *Layout { return &Layout{Shape: Digits, Text: text} }
