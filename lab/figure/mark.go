package figure

import (
	"fmt"
	"math"
)

// A Mark points out places on the horizontal axis.
type Mark struct {
	Name string
	At   []float64
	// On, if set, is the Function or the Variable on whose curve the places lie.
	On Item
}

const maxRugTicks = 500

// markers tell marks apart, in turn.
var markers = []Marker{Disc, Diamond, Box, Ring}

// annotate adds the marks and rugs among the items.
func (p *plot) annotate(items []Item) error {
	var labels labelPlacer
	for _, item := range items {
		switch item := item.(type) {
		case Rug:
			p.marks = append(p.marks, rug(item.Values, p.heights))
		case Mark:
			height, err := heightOn(item.On)
			if err != nil {
				return err
			}
			marker := markers[len(p.extras.Readouts)%len(markers)]
			var places []string
			for _, x := range item.At[:min(len(item.At), maxTableRows)] {
				at := Point{x, p.heights.Hi}
				if height != nil {
					at.Y = height(x)
				}
				if math.IsNaN(at.Y) {
					return fmt.Errorf("the mark %s is at %s, where its curve is undefined", item.Name, number(x))
				}
				tip := labels.dot(&p.graph, at, Ink, marker, item.Name)
				if height == nil {
					tip.Marker = NoMarker
				}
				p.marks, places = append(p.marks, p.dropLine(at, Ink), tip), append(places, p.x.fine(x))
			}
			p.extras.Readouts = append(p.extras.Readouts, Readout{Label: item.Name, Value: listed(places), Role: Ink})
			p.extras.Summary += fmt.Sprintf(" %s is marked at %s.", item.Name, listed(places))
		}
	}
	return nil
}

func heightOn(item Item) (func(float64) float64, error) {
	switch item := item.(type) {
	case Function:
		return item.compile(), nil
	case Variable:
		l, err := lawOf(item.Expr)
		if err != nil {
			return nil, err
		}
		return l.height, nil
	}
	return nil, nil
}

// dropLine runs from a point down to the axis.
func (g *graph) dropLine(at Point, role Role) Layer {
	return Layer{Shape: Guide, Role: role, Dash: Dashed, Points: vertical(at.X, Range{g.heights.Lo, at.Y})}
}

func rug(values []float64, heights Range) Layer {
	l := Layer{Shape: Guide, Role: Ink}
	for i := 0; i < len(values); i += 1 + len(values)/maxRugTicks {
		l.Points = append(l.Points, vertical(values[i], Range{heights.Lo, heights.at(0.05)})...)
	}
	return l
}

// A labelPlacer keeps the texts of a panel's marks off each other.
type labelPlacer struct {
	placed []Point
}

// dot returns a labelled point, kept within the panel. Its text stands above
// it unless that would crowd an earlier one, or leave the panel.
func (lp *labelPlacer) dot(g *graph, at Point, role Role, marker Marker, text string) Layer {
	at.Y = g.heights.clamp(at.Y)
	l := dot(at, role, marker, text)
	x, y := g.x.Share(at.X), g.heights.Share(at.Y)
	for _, other := range lp.placed {
		if dx := x - g.x.Share(other.X); math.Abs(dx) < 0.2 && math.Abs(y-g.heights.Share(other.Y)) < 0.12 {
			l.Side = After
			if dx < 0 {
				l.Side = Before
			}
		}
	}
	if x < 0.06 {
		l.Side = After
	} else if x > 0.94 {
		l.Side = Before
	}
	lp.placed = append(lp.placed, at)
	return l
}
