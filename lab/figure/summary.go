package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// summary says in words what a graph shows.
func (g *graph) summary() string {
	var sentences []string
	for _, c := range g.curves {
		sentences = append(sentences, g.describe(c))
	}
	for _, t := range g.tallies {
		span := nothing.with(placesOf(append(t.outline(), t.masses()...))...).meet(g.x.Range)
		switch {
		case span.empty():
		case t.checks:
			sentences = append(sentences, fmt.Sprintf("A histogram of %s values is drawn with it.", count(t.counts.N)))
		default:
			sentences = append(sentences, fmt.Sprintf("The histogram of %s counts %s values, and is shown from about %s to %s.",
				t.subject, count(t.counts.N), g.x.near(span.Lo), g.x.near(span.Hi)))
		}
	}
	return strings.Join(sentences, " ")
}

func (g *graph) describe(c *curve) string {
	var sentences []string
	if len(c.points) > 0 {
		top, bottom := c.points[extreme(c.points, 1)], c.points[extreme(c.points, -1)]
		switch {
		case c.law == nil && top.Y == bottom.Y:
			sentences = append(sentences, fmt.Sprintf("%s is constant, at %s.", c.subject, number(top.Y)))
		case c.law == nil:
			sentences = append(sentences, fmt.Sprintf("Here %s is lowest near %s (%s) and highest near %s (%s).",
				c.subject, g.x.near(bottom.X), g.height(bottom), g.x.near(top.X), g.height(top)))
		case math.IsInf(top.Y, 1):
			sentences = append(sentences, fmt.Sprintf("The density of %s is infinite at %s.", c.subject, g.ties(c.points, top.Y)))
		case isLevel(c.points, top.Y):
			sentences = append(sentences, fmt.Sprintf("The density of %s is flat, at %s.", c.subject, number(top.Y)))
		case c.runsOff:
			sentences = append(sentences, fmt.Sprintf("The density of %s runs off the scale near %s.", c.subject, g.x.near(top.X)))
		default:
			sentences = append(sentences, fmt.Sprintf("The density of %s is highest near %s, at about %s.", c.subject, g.peaks(c.points, top.Y), digits(top.Y, 2)))
		}
	}
	if masses := g.masses(c); len(masses) > 0 {
		top, which := masses[extreme(masses, 1)], "a point mass"
		if len(masses) > 1 {
			which = "its largest point mass"
		}
		sentences = append(sentences, fmt.Sprintf("%s has %s, %s, at %s.", c.subject, which, number(top.Y), g.ties(masses, top.Y)))
	}
	return strings.Join(sentences, " ")
}

func (g *graph) height(p Point) string {
	if !g.heights.Holds(p.Y) {
		return "off the scale"
	}
	return "about " + g.heights.near(p.Y)
}

// isLevel reports whether a density is at the given height wherever it is not zero.
func isLevel(points []Point, height float64) bool {
	for _, p := range points {
		if p.Y != 0 && math.Abs(p.Y-height) > 1e-5*height {
			return false
		}
	}
	return true
}

// ties lists the places of the points that reach a height.
func (g *graph) ties(points []Point, height float64) string {
	var places []string
	for _, p := range points {
		if p.Y >= height*(1-1e-9) {
			places = append(places, g.x.fine(p.X))
		}
	}
	return shortList(places)
}

// peaks lists the summits of a curve that the eye cannot tell from its highest.
func (g *graph) peaks(points []Point, height float64) string {
	var places []string
	for i, p := range points {
		if p.Y >= 0.99*height && p.Y >= neighbour(points, i) {
			places = append(places, g.x.near(p.X))
		}
	}
	return shortList(slices.Compact(places))
}
