package formula

import (
	"math"
	"testing"
)

func TestPolygammaHasItsClosedForms(t *testing.T) {
	const euler, zeta3, pi = 0.57721566490153286061, 1.2020569031595942854, math.Pi
	for _, c := range []struct {
		n       int
		x, want float64
	}{
		{0, 1, -euler},
		{0, 7, 2.45 - euler},
		{0, 0.5, -euler - 2*math.Ln2},
		{0, -1.5, 8./3 - euler - 2*math.Ln2},
		{0, 1e20, 20 * math.Ln10},
		{0, 0, math.Inf(-1)},
		{1, 1, pi * pi / 6},
		{1, -0.5, pi*pi/2 + 4},
		{1, -3, math.Inf(1)},
		{1, 1e20, 1e-20},
		{2, 1, -2 * zeta3},
		{2, -0.5, 16 - 14*zeta3},
		{3, 0.5, pi * pi * pi * pi},
	} {
		got := polygamma(c.n, c.x)
		if got != c.want && !(math.Abs(got/c.want-1) < 1e-14) {
			t.Errorf("ψ%d(%v) is %v, not %v", c.n, c.x, got, c.want)
		}
	}
}

// The values are mpmath's.
func TestLogGammaWherePackageMathLosesDigits(t *testing.T) {
	for x, want := range map[float64]float64{0.192: 1.5672388188767155, 1.192: -0.08302108807764003, 1.205: -0.08680347797938805} {
		if got := logGamma(x); !(math.Abs(got/want-1) < 1e-15) {
			t.Errorf("ln Γ(%v) is %v, not %v", x, got, want)
		}
	}
}
