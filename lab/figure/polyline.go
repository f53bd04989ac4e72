package figure

import (
	"cmp"
	"math"
	"slices"
)

// heightAt reads a sorted polyline at x.
func heightAt(points []Point, x float64) float64 {
	i, found := slices.BinarySearchFunc(points, x, func(p Point, x float64) int { return cmp.Compare(p.X, x) })
	switch {
	case found:
		return points[i].Y
	case i == 0 || i == len(points):
		return 0
	}
	a, b := points[i-1], points[i]
	share := Range{a.X, b.X}.Share(x)
	return (1-share)*a.Y + share*b.Y
}

// within returns the part of a sorted polyline that lies over r.
func within(points []Point, r Range) []Point {
	part := []Point{{r.Lo, heightAt(points, r.Lo)}}
	for _, p := range points {
		if r.Lo < p.X && p.X < r.Hi {
			part = append(part, p)
		}
	}
	return append(part, Point{r.Hi, heightAt(points, r.Hi)})
}

// areaUnder is the area under a sorted polyline, cut off at the given height.
func areaUnder(points []Point, ceiling float64) (area float64) {
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		if step := (b.X - a.X) * (min(a.Y, ceiling) + min(b.Y, ceiling)) / 2; !math.IsNaN(step) {
			area += step
		}
	}
	return area
}

// under returns the polygon between a polyline and the axis.
func under(points []Point) []Point {
	if len(points) == 0 {
		return nil
	}
	polygon := []Point{{points[0].X, 0}}
	for _, p := range points {
		if !math.IsNaN(p.Y) {
			polygon = append(polygon, p)
		}
	}
	return append(polygon, Point{points[len(points)-1].X, 0}, gap)
}

// between returns the polygon between two polylines over the same range.
func between(lower, upper []Point) []Point {
	back := slices.Clone(lower)
	slices.Reverse(back)
	return slices.Concat(upper, back, []Point{gap})
}

func rectangle(x, y Range) []Point {
	return []Point{{x.Lo, y.Lo}, {x.Lo, y.Hi}, {x.Hi, y.Hi}, {x.Hi, y.Lo}, gap}
}

func vertical(x float64, y Range) []Point { return []Point{{x, y.Lo}, {x, y.Hi}, gap} }

func horizontal(x Range, y float64) []Point { return []Point{{x.Lo, y}, {x.Hi, y}, gap} }

func heightsOf(points []Point) []float64 {
	ys := make([]float64, len(points))
	for i, p := range points {
		ys[i] = p.Y
	}
	return ys
}

func placesOf(points []Point) []float64 { return heightsOf(transposed(points)) }

func transposed(points []Point) []Point {
	out := make([]Point, len(points))
	for i, p := range points {
		out[i] = Point{p.Y, p.X}
	}
	return out
}

func highest(points []Point) (top float64) {
	for _, p := range points {
		if p.Y > top {
			top = p.Y
		}
	}
	return top
}

func paired(xs, ys []float64) []Point {
	points := make([]Point, len(xs))
	for i := range xs {
		points[i] = Point{xs[i], ys[i]}
	}
	return points
}
