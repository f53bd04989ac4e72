package interval

import (
	"math"
	"testing"

	"pushforward/lab/wide"
)

// That each operation's bounds hold its values is tested on the whole table, in package formula.

func TestRangesAndTheirFlags(t *testing.T) {
	inf := math.Inf(1)
	for name, c := range map[string][2]Range{
		"an infinite end is a limit":     {Of(0, 1).Mul(Of(2, inf)), Of(0, inf)},
		"an even power folds":            {Of(-3, 2).Pow(Of(2, 2)), Of(0, 9)},
		"a pole breaks a quotient":       {Of(1, 1).Div(Of(-1, 1)), All.With(NonSmooth | NarrowFeature)},
		"a root lacks a part":            {Of(-1, 4).Pow(Of(0.5, 0.5)), Of(0, 2).With(Undefined)},
		"a long range can hide a bend":   {Of(-inf, 0).Exp(), Of(0, 1).With(NarrowFeature)},
		"a hull passes over what is not": {Empty.Hull(Of(1, 2)), Of(1, 2).With(Undefined)},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, not %v", name, c[0], c[1])
		}
	}
}

func TestWideningKeepsTheSignAtAnySize(t *testing.T) {
	for _, v := range []wide.Float{wide.One, wide.Exp(-2000), wide.Exp(1e18), wide.Exp(1e301).Neg()} {
		if r := Point(v).Widen(1e-15); r.Sign() != v.Sign() || !r.Lo.Less(v) || !v.Less(r.Hi) {
			t.Errorf("%v widens to %v", v, r)
		}
	}
}

func TestQuickRulesAreTheGeneralOnes(t *testing.T) {
	ends := []float64{math.Inf(-1), -1e200, -1e140, -7, -2, -1e-140, 0, 1e-200, 1e-140, 0.3, 2, 3, 1e140, math.Inf(1)}
	var ranges []Range
	for i, lo := range ends {
		for _, hi := range ends[i:] {
			ranges = append(ranges, Of(lo, hi).With(Flags(len(ranges)%3)<<1))
		}
	}
	for i, rule := range []struct {
		quick   Quick
		general func(a, b Range) Range
	}{{QuickAdd, Range.Add}, {QuickSub, Range.Sub}, {QuickMul, Range.Mul}, {QuickDiv, Range.Div}, {QuickPow, Range.Pow}} {
		taken := 0
		for _, a := range ranges {
			for _, b := range ranges {
				var got Range
				if !rule.quick(&got, &a, &b) {
					continue
				}
				if taken++; got != rule.general(a, b) {
					t.Errorf("rule %d of %v and %v is %v, not %v", i, a, b, got, rule.general(a, b))
				}
			}
		}
		if taken == 0 {
			t.Errorf("rule %d was never taken", i)
		}
	}
}
