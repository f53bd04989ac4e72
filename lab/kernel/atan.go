package kernel

import "math"

// The table has 16 tangents to each power of two, from 2⁻⁶ to 2⁶, and at its ends 0 and infinity.
const (
	atanShift = 48
	atanFirst = (1023-6)<<(52-atanShift) - 1
	atanSize  = 12<<(52-atanShift) + 3
)

// A direction is a point (x, y) and its angle.
type direction struct{ x, y, angle float64 }

var (
	atanTable [atanSize]direction
	// atanSeries is (atan r - r + r³/3)/r⁵, as a polynomial of r².
	atanSeries = quadratic{1. / 5, -1. / 7, 1. / 9}
)

func init() {
	for j := range atanTable {
		tangent := math.Float64frombits(uint64(atanFirst+j) << atanShift)
		atanTable[j] = direction{1, tangent, math.Atan(tangent)}
	}
	atanTable[0], atanTable[atanSize-1] = direction{1, 0, 0}, direction{0, 1, math.Pi / 2}
}

// Atan sets dst[i] to the arc tangent of x[i].
func Atan(dst, x []float64) {
	dst = dst[:len(x)]
	series := atanSeries
	for i, v := range x {
		size := math.Abs(v)
		if size > 0x1p100 {
			size = 0x1p100
		}
		nearest := int((bitsAt(&x[i])<<1>>1 + 1<<(atanShift-1)) >> atanShift)
		near := &atanTable[min(max(nearest-atanFirst, 0), atanSize-1)]
		r := (size*near.x - near.y) / (near.x + size*near.y)
		dst[i] = math.Copysign(near.angle+(r+r*(r*r)*(-1./3+r*r*series.at(r*r))), v)
	}
}
