package figure

import (
	"math"
	"slices"
	"sort"
)

const (
	// traceSteps is the number of equal steps that a curve starts from.
	traceSteps = 48
	// A curve is refined until it strays from its chords by less than
	// flatness, as a share of the panel, or has maxTracePoints.
	flatness       = 1.5e-3
	maxTracePoints = 1500
	tracePasses    = 12
)

func evaluate(f func(float64) float64, xs []float64) []Point {
	points := make([]Point, len(xs))
	for i, x := range xs {
		points[i] = Point{x, f(x)}
	}
	return points
}

// merged joins sets of points into one that is sorted, with no x twice.
func merged(sets ...[]Point) []Point {
	points := slices.Concat(sets...)
	sort.SliceStable(points, func(i, j int) bool { return points[i].X < points[j].X })
	return slices.CompactFunc(points, func(a, b Point) bool { return a.X == b.X })
}

// smoothed adds points of f wherever the sorted points bend, or run into a
// stretch where f is undefined. Only bends within the given heights count.
func smoothed(f func(float64) float64, points []Point, heights Range, tolerance float64) []Point {
	span, seen := Range{points[0].X, points[len(points)-1].X}, heights.padded(0.1)
	scaled := func(p Point) Point { return Point{span.Share(p.X), heights.Share(seen.clamp(p.Y))} }
	for range tracePasses {
		bent := make([]bool, len(points))
		for i := 1; i+1 < len(points); i++ {
			bent[i] = distanceFromChord(scaled(points[i]), scaled(points[i-1]), scaled(points[i+1])) > tolerance
		}
		var xs []float64
		for i := 1; i < len(points); i++ {
			a, b := points[i-1], points[i]
			edge := math.IsNaN(a.Y) != math.IsNaN(b.Y)
			if edge || (bent[i-1] || bent[i]) && b.X-a.X > 0.1*tolerance*span.width() {
				xs = append(xs, a.X+(b.X-a.X)/2)
			}
		}
		if len(xs) == 0 || len(points)+len(xs) > maxTracePoints {
			break
		}
		points = merged(points, evaluate(f, xs))
	}
	return points
}

func distanceFromChord(p, a, b Point) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	along := unit.clamp(((p.X-a.X)*dx + (p.Y-a.Y)*dy) / (dx*dx + dy*dy))
	return math.Hypot(a.X+along*dx-p.X, a.Y+along*dy-p.Y)
}

// extreme returns the index of the highest point, or for sign -1 the lowest.
func extreme(points []Point, sign float64) int {
	best := 0
	for i, p := range points {
		if sign*p.Y > sign*points[best].Y || math.IsNaN(points[best].Y) {
			best = i
		}
	}
	return best
}

// climb closes in on the peak of sign·f near points[i]. At a pole it never
// settles, and so returns a point far higher than the one it started from.
func climb(f func(float64) float64, points []Point, i int, sign float64) Point {
	lo, best, hi := points[max(i-1, 0)].X, points[i], points[min(i+1, len(points)-1)].X
	for range 30 {
		left, right := (lo+best.X)/2, (best.X+hi)/2
		switch l, r := f(left), f(right); {
		case sign*l > sign*best.Y && !(sign*r > sign*l):
			best, hi = Point{left, l}, best.X
		case sign*r > sign*best.Y:
			best, lo = Point{right, r}, best.X
		default:
			lo, hi = left, right
		}
	}
	return best
}

// isSummit reports whether f levels off at p, on one side at least, where it has
// risen by so much. Otherwise p is only as far up a pole as a search went.
func isSummit(f func(float64) float64, p Point, view Range, rise float64) bool {
	step := max(1e-11*view.width(), 1e-14*math.Abs(p.X))
	isLevel := func(x float64) bool { return view.Holds(x) && math.Abs(f(x)-p.Y) < 0.005*rise }
	return isLevel(p.X-step) || isLevel(p.X+step)
}

// broken puts a gap wherever f jumps, so that no line joins the two sides.
func broken(f func(float64) float64, points []Point, heights Range) []Point {
	least := 0.01 * heights.width()
	out := points[:1:1]
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		for range 60 {
			x := a.X + (b.X-a.X)/2
			if !(math.Abs(b.Y-a.Y) > least) || x == a.X || x == b.X {
				break
			}
			m, rise := Point{x, f(x)}, math.Abs(b.Y-a.Y)
			if math.Abs(m.Y-a.Y) > math.Abs(b.Y-m.Y) {
				b = m
			} else {
				a = m
			}
			if math.Abs(b.Y-a.Y) < 0.55*rise { // halving the step halved the rise
				a = b
			}
		}
		if math.Abs(b.Y-a.Y) > least {
			out = append(out, a, Point{a.X, math.NaN()}, b)
		}
		out = append(out, points[i])
	}
	return out
}
