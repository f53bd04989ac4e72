package figure

import (
	"cmp"
	"fmt"
	"math"

	"pushforward/lab/formula"
)

// A Mark points out places on the horizontal axis.
type Mark struct {
	Name string
	At   []float64
	// On, if set, is the Function or the Variable on whose curve the places lie.
	On Item
	// Typed is set if the places were given as digits, and so need no readout.
	Typed bool
	// Estimate, if set, gives the places with their standard errors, which is all that may be said of them.
	Estimate string
}

// A Rug is a tick on the axis for each value.
type Rug struct {
	Values []float64
}

// shortListLength is the longest list whose histogram gets a rug unasked.
const shortListLength = 100

// markers tell marks apart, in turn.
var markers = []Marker{Disc, Diamond, Box, Ring}

// annotate adds the marks and rugs among the items.
func (p *plot) annotate(items []Item) error {
	for turn, item := range items {
		switch item := item.(type) {
		case Rug:
			p.addRug(item.Values)
		case Variable:
			// Bars hide where the values of a short list lie.
			if n, isList, _ := formula.Length(item.Expr); isList && n <= shortListLength && !p.x.Whole {
				if values, err := formula.Values(item.Expr); err == nil {
					p.marks = append(p.marks, p.rug(values))
				}
			}
		case Mark:
			if err := p.addMark(item, turn); err != nil {
				return err
			}
		}
	}
	p.marks = textsOnTop(p.marks)
	return nil
}

func (p *plot) addMark(m Mark, turn int) error {
	height, err := heightOn(m.On)
	if err != nil {
		return err
	}
	marker, shown := markers[turn%len(markers)], m.At[:min(len(m.At), maxTableRows)]
	if len(shown) < len(m.At) {
		p.note("Only the first %d of %s places are marked. rug(…) shows a long list.", len(shown), count(len(m.At)))
	}
	for _, x := range shown {
		if height == nil {
			p.marks = append(p.marks, p.dropLine(Point{x, p.heights.Hi}, Ink), caption(Point{x, p.heights.at(0.96)}, Ink, After, m.Name))
			continue
		}
		at := Point{x, p.heights.clamp(height(x))}
		if math.IsNaN(at.Y) {
			return fmt.Errorf("a mark is at %s, where its curve is undefined", number(x))
		}
		p.marks = append(p.marks, p.dropLine(at, Ink), dot(at, Ink, marker, m.Name))
	}
	places := cmp.Or(typeset.Replace(m.Estimate), p.x.places(shown))
	switch {
	case m.Name == "":
	case height != nil && len(shown) == 1 && m.Estimate == "":
		p.extras.Readouts = append(p.extras.Readouts, Readout{m.Name, "(" + places + ", " + digits(height(shown[0]), 6) + ")", Ink})
	case !m.Typed:
		p.extras.Readouts = append(p.extras.Readouts, Readout{m.Name, places, Ink})
	}
	p.extras.Summary += fmt.Sprintf(" %s is marked at %s.", cmp.Or(m.Name, "The curve"), places)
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

func (p *plot) addRug(values []float64) {
	p.marks = append(p.marks, p.rug(values))
	p.extras.Summary += fmt.Sprintf(" The rug has a tick for each value, %s in all.", count(len(values)))
	outside := 0.0
	for _, x := range values {
		if !p.x.Holds(x) {
			outside++
		}
	}
	if share := outside / float64(len(values)); share > notedShare {
		p.note("%s of the rug lies outside the range shown.", roughly(share))
	}
}

// rug leaves out only the ticks that another would hide, or that lie far out of view.
func (g *graph) rug(values []float64) Layer {
	var ticks []Point
	nearby := g.x.padded(1)
	for _, x := range sortedFinite(values) {
		if nearby.Holds(x) {
			ticks = append(ticks, Point{x, g.heights.at(0.05)})
		}
	}
	l := Layer{Shape: Guide, Role: Ink}
	for _, tick := range tallestPerColumn(ticks, g.x.Range) {
		l.Points = append(l.Points, vertical(tick.X, Range{g.heights.Lo, tick.Y})...)
	}
	return l
}
