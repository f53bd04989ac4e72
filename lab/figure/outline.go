package figure

import (
	"math"
	"slices"
)

// boundary walks round the rectangle that xs and ys span, through each of them.
func boundary(xs, ys []float64) (points []Point) {
	last := func(vs []float64) float64 { return vs[len(vs)-1] }
	for _, x := range xs {
		points = append(points, Point{x, ys[0]})
	}
	for _, y := range ys[1:] {
		points = append(points, Point{last(xs), y})
	}
	for _, x := range slices.Backward(xs[:len(xs)-1]) {
		points = append(points, Point{x, last(ys)})
	}
	for _, y := range slices.Backward(ys[:len(ys)-1]) {
		points = append(points, Point{xs[0], y})
	}
	return points
}

// carry maps an outline into a panel, as an anticlockwise polygon so that
// folds add up and do not cancel. An outline that the map tears is dropped.
func carry(f func(Point) Point, outline []Point, into Panel) []Point {
	xs, ys := into.X.padded(0.1), into.Y.padded(0.1)
	image, turn := make([]Point, len(outline)), 0.0
	var before Point
	for i, p := range outline {
		p = f(p)
		image[i] = Point{xs.clamp(p.X), ys.clamp(p.Y)}
		here := Point{xs.Share(image[i].X), ys.Share(image[i].Y)}
		if i > 0 {
			if !(math.Hypot(here.X-before.X, here.Y-before.Y) < 0.5) {
				return nil
			}
			turn += before.X*here.Y - here.X*before.Y
		}
		before = here
	}
	if turn < 0 {
		slices.Reverse(image)
	}
	return append(straightened(image, xs, ys), gap)
}

// straightened leaves out the points of a line that make no visible difference to it.
func straightened(points []Point, xs, ys Range) []Point {
	scaled := func(p Point) Point { return Point{xs.Share(p.X), ys.Share(p.Y)} }
	kept := points[:1:1]
	for i := 1; i+1 < len(points); i++ {
		if distanceFromChord(scaled(points[i]), scaled(kept[len(kept)-1]), scaled(points[i+1])) > flatness/2 {
			kept = append(kept, points[i])
		}
	}
	return append(kept, points[len(points)-1])
}
