package numeric_test

import (
	"math"
	"testing"

	"pushforward/lab/numeric"
)

func TestAChartsBlockAgreesWithItsPoints(t *testing.T) {
	inf := math.Inf(1)
	z := []float64{-200, -20, -1.5, -0.5, -1e-9, 0, 1e-9, 0.5, 1.5, 20, 200}
	for _, chart := range []numeric.Chart{{Lo: -inf, Origin: 3, Hi: inf}, {Origin: 2, Hi: inf}, {Lo: -inf, Origin: -2}, {Origin: 0.3, Hi: 1}, {Lo: -1e9, Hi: 1e7}} {
		x, logSlope := make([]float64, len(z)), make([]float64, len(z))
		chart.Block(x, logSlope, z)
		for i := range z {
			want, wantLog := chart.At(z[i])
			if !(math.Abs(x[i]-want) <= 1e-14*math.Abs(want) && math.Abs(logSlope[i]-wantLog) <= 1e-12) {
				t.Errorf("%v at %v is %v, %v, not %v, %v", chart, z[i], x[i], logSlope[i], want, wantLog)
			}
		}
	}
}
