package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pushforward/lab/figure"
)

// Summary says in words what a graph shows.
func (g *Graph) Summary() string {
	var sentences []string
	for _, c := range g.Curves {
		sentences = append(sentences, g.describe(c))
	}
	for _, t := range g.Histograms {
		span := figure.EmptyRange.Including(Xs(append(t.outline(), t.masses()...))...).Intersect(g.X.Range)
		switch {
		case span.Empty():
		case t.UnderCurve:
			sentences = append(sentences, fmt.Sprintf("A histogram of %s values is drawn with it.", Count(t.Counts.N)))
		default:
			sentences = append(sentences, fmt.Sprintf("The histogram of %s counts %s values, and is shown from about %s to %s.",
				t.Subject, Count(t.Counts.N), g.X.FormatRough(span.Lo), g.X.FormatRough(span.Hi)))
		}
	}
	return strings.Join(sentences, " ")
}

func (g *Graph) describe(c *Curve) string {
	var sentences []string
	if len(c.Points) > 0 {
		top, bottom := c.Points[ArgExtreme(c.Points, 1)], c.Points[ArgExtreme(c.Points, -1)]
		switch {
		case c.Law == nil && top.Y == bottom.Y:
			sentences = append(sentences, fmt.Sprintf("%s is constant, at %s.", c.Subject, figure.Number(top.Y)))
		case c.Law == nil:
			sentences = append(sentences, fmt.Sprintf("Here %s is lowest near %s (%s) and highest near %s (%s).",
				c.Subject, g.X.FormatRough(bottom.X), g.height(bottom), g.X.FormatRough(top.X), g.height(top)))
		case math.IsInf(top.Y, 1):
			sentences = append(sentences, fmt.Sprintf("The density of %s is infinite at %s.", c.Subject, g.ties(c.Points, top.Y)))
		case isLevel(c.Points, top.Y):
			sentences = append(sentences, fmt.Sprintf("The density of %s is flat, at %s.", c.Subject, figure.Number(top.Y)))
		case c.runsOff:
			sentences = append(sentences, fmt.Sprintf("The density of %s runs off the scale near %s.", c.Subject, g.X.FormatRough(top.X)))
		default:
			sentences = append(sentences, fmt.Sprintf("The density of %s is highest near %s, at about %s.", c.Subject, g.peaks(c.Points, top.Y), figure.Digits(top.Y, 2)))
		}
	}
	if masses := g.Masses(c); len(masses) > 0 {
		top, which := masses[ArgExtreme(masses, 1)], "a point mass"
		if len(masses) > 1 {
			which = "its largest point mass"
		}
		sentences = append(sentences, fmt.Sprintf("%s has %s, %s, at %s.", c.Subject, which, figure.Number(top.Y), g.ties(masses, top.Y)))
	}
	return strings.Join(sentences, " ")
}

func (g *Graph) height(p figure.Point) string {
	if !g.Heights.Holds(p.Y) {
		return "off the scale"
	}
	return "about " + g.Heights.FormatRough(p.Y)
}

// isLevel reports whether a density is at the given height wherever it is not zero.
func isLevel(points []figure.Point, height float64) bool {
	for _, p := range points {
		if p.Y != 0 && math.Abs(p.Y-height) > flatTolerance*height {
			return false
		}
	}
	return true
}

// ties lists the places of the points that reach a height.
func (g *Graph) ties(points []figure.Point, height float64) string {
	var places []string
	for _, p := range points {
		if p.Y >= height*(1-RoundingError) {
			places = append(places, g.X.FormatFine(p.X))
		}
	}
	return shortList(places)
}

// peaks lists the local maxima of a curve that look as high as its highest.
func (g *Graph) peaks(points []figure.Point, height float64) string {
	var places []string
	for i, p := range points {
		if p.Y >= (1-VisibleDifference)*height && p.Y >= neighbour(points, i) {
			places = append(places, g.X.FormatRough(vertex(points, i)))
		}
	}
	return shortList(slices.Compact(places))
}

// vertex places a peak between a curve's points, by the parabola through three. Points crowd at a jump or a kink, which stays put.
func vertex(points []figure.Point, i int) float64 {
	const uneven = 4
	a, b, c := points[max(i-1, 0)], points[i], points[min(i+1, len(points)-1)]
	left, right := b.X-a.X, c.X-b.X
	rise, fall := (b.Y-a.Y)/left, (b.Y-c.Y)/right
	if !(left < uneven*right && right < uneven*left && rise+fall > 0) {
		return b.X
	}
	return b.X + (rise*right-fall*left)/(2*(rise+fall))
}
