package figure

import "math"

// mappedAxis labels a range with the values of f. Each tick is the roundest
// value that f takes near one of a few evenly spaced places, so ticks do not
// bunch where f is steep.
func mappedAxis(f func(float64) float64, view Range, label string, role Role) *MappedAxis {
	const slots = 6
	axis := &MappedAxis{Label: label, Role: role}
	for i := range slots {
		slot := Range{view.at((float64(i) + 0.15) / slots), view.at((float64(i) + 0.85) / slots)}
		values := nothing.with(f(slot.Lo), f(slot.Hi))
		if !(values.width() > 0) {
			continue
		}
		value := roundest(values)
		// A slot with a pole or a jump in it may not take the value at all.
		if x := solve(f, slot, value); math.Abs(f(x)-value) <= 1e-6*values.width() {
			axis.Ticks = append(axis.Ticks, Tick{At: x, Text: digits(value, 12)})
		}
	}
	return axis
}

// roundest returns the number in r that has the fewest digits.
func roundest(r Range) float64 {
	if r.Holds(0) {
		return 0
	}
	for step := math.Pow10(int(math.Ceil(math.Log10(max(-r.Lo, r.Hi))))); step > 0; step /= 10 {
		for _, s := range []float64{step, step / 2} {
			if x := math.Round(r.at(0.5)/s) * s; r.Holds(x) {
				return x
			}
		}
	}
	return r.Lo
}

// solve returns the x in r at which f crosses y, or NaN if f is on the same
// side of y at both ends.
func solve(f func(float64) float64, r Range, y float64) float64 {
	lo, hi := f(r.Lo)-y, f(r.Hi)-y
	switch {
	case lo == 0:
		return r.Lo
	case hi == 0:
		return r.Hi
	case !(lo < 0 && hi > 0 || lo > 0 && hi < 0):
		return math.NaN()
	}
	for range 50 {
		if x := r.at(0.5); f(x) < y == (lo < 0) {
			r.Lo = x
		} else {
			r.Hi = x
		}
	}
	return r.at(0.5)
}
