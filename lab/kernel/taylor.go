package kernel

import "math"

// Terms are the first coefficients of a Taylor series, by rising powers.
type Terms [10]float64

// A Taylor is a function as its series about the nearest of many points. Those are where x + offset is a float of few
// bits, so they are evenly spaced for a large offset, and in proportion to their size for none.
type Taylor struct {
	offset       float64
	shift, first uint64
	cells        []taylorCell
	plain        func(float64) float64
}

type taylorCell struct {
	centre float64
	Terms
}

// NewTaylor has 2^bits points to each power of two, from lo to hi, which must be among them. Beyond those it calls plain.
func NewTaylor(lo, hi, offset float64, bits uint64, series func(centre float64) Terms, plain func(float64) float64) *Taylor {
	t := &Taylor{offset: offset, shift: 52 - bits, plain: plain}
	t.first = math.Float64bits(lo+offset) >> t.shift
	t.cells = make([]taylorCell, math.Float64bits(hi+offset)>>t.shift-t.first+1)
	for i := range t.cells {
		centre := math.Float64frombits((t.first+uint64(i))<<t.shift) - offset
		t.cells[i] = taylorCell{centre, series(centre)}
	}
	return t
}

// Block sets dst[i] to the function at x[i].
func (t *Taylor) Block(dst, x []float64) {
	for i := t.loop(dst, x); i < len(x); i += 1 + t.loop(dst[i+1:], x[i+1:]) {
		dst[i] = t.plain(x[i])
	}
}

func (t *Taylor) loop(dst, x []float64) (done int) {
	dst = dst[:len(x)]
	cells, offset, shift := t.cells, t.offset, t.shift&63
	origin := t.first<<shift - 1<<shift/2
	for i, v := range x {
		nearest := (math.Float64bits(v+offset) - origin) >> shift
		if nearest >= uint64(len(cells)) {
			return i
		}
		k, d := &cells[nearest].Terms, v-cells[nearest].centre
		d2 := d * d
		dst[i] = k[0] + d*(k[1]+(d*k[2]+d2*(k[3]+d*k[4])+d2*d2*(k[5]+d*k[6]+d2*(k[7]+d*k[8]+d2*k[9]))))
	}
	return len(x)
}
