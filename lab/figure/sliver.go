package figure

import (
	"fmt"
	"math"
	"slices"
)

// sliverWidth is the share of an axis in which the eye can see no shape.
const sliverWidth = 1.0 / 400

// findSlivers says where a density is, if most of it lies in peaks too narrow
// to see, and keeps the tallest of them from flattening the others.
func (c *curve) findSlivers(view Range) {
	const steps = 10
	if len(c.law.atoms) > 0 || highest(c.points)*view.width()*sliverWidth < 1.0/steps {
		return
	}
	var places []string
	lowest, before := math.Inf(1), math.NaN()
	for i := range steps {
		x := c.law.roughQuantile((float64(i) + 0.5) / steps)
		if x-before < sliverWidth*view.width() && view.Holds(x) {
			places, lowest = append(places, view.near(x)), min(lowest, max(c.at(x), c.at(before)))
		}
		before = x
	}
	if c.thin = len(places) > steps/2; c.thin {
		c.heights.Hi = min(c.heights.Hi, 8*lowest)
		c.notes = append(c.notes, fmt.Sprintf("Most of the probability of %s is near %s, too tightly packed to show its shape here.",
			c.subject, shortList(slices.Compact(places))))
	}
}
