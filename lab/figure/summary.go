package figure

import (
	"fmt"
	"math"
	"strings"
)

// summary says in words what a graph shows.
func (g *graph) summary() string {
	var sentences []string
	for _, c := range g.curves {
		sentences = append(sentences, g.describe(c))
	}
	for _, t := range g.tallies {
		bars := append(t.outline(), t.masses()...)
		switch {
		case len(bars) == 0:
		case t.checks:
			sentences = append(sentences, fmt.Sprintf("A histogram of %s values is drawn with it.", count(t.counts.N)))
		default:
			sentences = append(sentences, fmt.Sprintf("The histogram of %s counts %s values, and is tallest near %s.",
				t.subject, count(t.counts.N), g.x.near(bars[extreme(bars, 1)].X)))
		}
	}
	return strings.Join(sentences, " ")
}

func (g *graph) describe(c *curve) string {
	var sentences []string
	if len(c.points) > 0 {
		top, bottom := c.points[extreme(c.points, 1)], c.points[extreme(c.points, -1)]
		near := g.x.near(top.X)
		switch {
		case c.law == nil:
			sentences = append(sentences, fmt.Sprintf("From %s to %s, %s is lowest near %s and highest near %s.",
				g.x.near(c.points[0].X), g.x.near(c.points[len(c.points)-1].X), c.subject, g.x.near(bottom.X), near))
		case math.IsInf(top.Y, 1):
			sentences = append(sentences, fmt.Sprintf("The density of %s has a pole at %s.", c.subject, g.x.place(top.X)))
		case isLevel(c.points, top.Y):
			sentences = append(sentences, fmt.Sprintf("The density of %s is flat, at %s.", c.subject, number(top.Y)))
		default:
			sentences = append(sentences, fmt.Sprintf("The density of %s is highest near %s, at about %s.", c.subject, near, digits(top.Y, 2)))
		}
	}
	if masses := g.masses(c); len(masses) > 0 {
		top, which := masses[extreme(masses, 1)], "a point mass"
		if len(masses) > 1 {
			which = "its largest point mass"
		}
		sentences = append(sentences, fmt.Sprintf("%s has %s, %s, at %s.", c.subject, which, number(top.Y), g.x.place(top.X)))
	}
	return strings.Join(sentences, " ")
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
