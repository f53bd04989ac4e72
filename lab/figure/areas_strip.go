package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pushforward/lab/numeric"
)

// A preimage is the part of one branch that lands in the strip's image.
type preimage struct {
	*branch
	strip       Range
	probability float64
}

const (
	// maxListedPreimages is the most terms of a sum that are written out.
	maxListedPreimages = 4

	ribbonOpacity = 0.14
	litOpacity    = 0.7
)

// carryStrip follows the strip about x. It is cut off where its branch ends,
// so that it has one image.
func (a *areas) carryStrip(x, width float64) overlay {
	own := a.branchAt(x)
	if own == nil {
		return overlay{
			inCorner: inWords("There is nothing here", "to carry."),
			readouts: []Readout{{"probability in the strip", "0", Input}},
			summary:  fmt.Sprintf("%s has no density at %s, so there is nothing to carry.", a.in.x.Label, a.in.x.place(x)),
		}
	}
	strip := Range{x - width/2, x + width/2}.meet(own.span)
	image := a.imageOf(own, strip)
	if own.Direction != 0 && !image.isResolved() {
		return overlay{
			inCorner: inWords("The image is too narrow", "to measure."),
			readouts: []Readout{{"probability in the strip", digits(a.x.area(strip), 3), Input}},
			summary:  fmt.Sprintf("The strip at %s is squeezed to less than can be measured, at %s.", a.in.x.place(x), a.out.x.place(image.Lo)),
		}
	}
	parts := a.preimages(own, strip, image)

	var o overlay
	for _, part := range parts {
		a.light(&o, part, image, len(parts))
	}
	// This comes from the output's own law, so its agreement with the parts is a check.
	arrived := a.y.area(image)
	if own.Direction == 0 {
		arrived = a.y.massAt(image.Lo)
		o.onOutput = append(o.onOutput, Layer{Shape: Band, Role: Output, Points: vertical(image.Lo, Range{0, arrived * a.out.massScale})})
		o.inCorner = inWords("The map is flat here,", "so all of this area", "lands on one point.")
	} else {
		o.inCorner = a.ownTiles(parts, own, image)
		a.labelImage(&o, image, arrived)
		a.lightImage(&o, parts[len(parts)-1], image)
		a.markWidths(&o, own, strip, image)
	}

	a.describeStrip(&o, x, parts, strip, image, arrived)
	o.tables = []Table{a.stripTable(parts)}
	return o
}

// describeStrip puts in words and numbers how the strip about x arrives in its image.
func (a *areas) describeStrip(o *overlay, x float64, parts []preimage, strip, image Range, arrived float64) {
	var terms []string
	total := 0.0
	for _, part := range parts {
		terms, total = append(terms, digits(part.probability, 3)), total+part.probability
	}
	sent, where := digits(total, 3), "probability in the strip"
	if len(parts) > 1 {
		where = fmt.Sprintf("probability in the %d strips", len(parts))
		if len(parts) <= maxListedPreimages {
			sent = strings.Join(terms, " + ")
		}
	}
	stretch := math.Abs(a.slope(x))
	o.readouts = []Readout{
		{where, sent, Input},
		{"probability in its image", digits(arrived, 3), Output},
		{fmt.Sprintf("stretch |d%s/d%s|", bracketed(a.out.x.Label), bracketed(a.in.x.Label)), number(stretch), Ink},
		{densityOf(a.in.x.Label), number(a.x.pdf(x)), Input},
	}
	if a.branchAt(x).Direction != 0 {
		label := densityOf(a.out.x.Label)
		if a.folded {
			label += ", from all branches"
		} else {
			label += " = " + densityOf(a.in.x.Label) + " ÷ stretch"
		}
		o.readouts = append(o.readouts, Readout{label, number(a.y.pdf(a.f(x))), Output})
	}
	o.summary = fmt.Sprintf("The strip of %s from %s to %s maps to %s from %s to %s, with a stretch of %s at %s. The %s is %s, and that in its image is %s.",
		a.in.x.Label, a.in.x.place(strip.Lo), a.in.x.place(strip.Hi), a.out.x.Label, a.out.x.place(image.Lo), a.out.x.place(image.Hi),
		number(stretch), a.in.x.place(x), where, sent, digits(arrived, 3))
}

// labelImage gives the area of the image, and owns up if part of it is out of sight.
func (a *areas) labelImage(o *overlay, image Range, area float64) {
	shown := image.meet(a.out.x.Range)
	if shown.empty() {
		return
	}
	text, top := "area "+digits(area, 3), a.out.heights.Share(highest(within(a.out.curves[0].points, shown)))
	if shown != image || top > 1 {
		text += ", cut off"
	}
	if top < 0.5 {
		o.onOutput = append(o.onOutput, caption(Point{shown.at(0.5), a.out.heights.Hi}, Output, Under, text))
	} else { // the margin is full
		o.onMap = append(o.onMap, caption(Point{a.in.x.at(0.01), shown.at(0.5)}, Output, After, text))
	}
}

// ownTiles compares the dragged strip with its own share of the image.
func (a *areas) ownTiles(parts []preimage, own *branch, image Range) []Layer {
	part := parts[slices.IndexFunc(parts, func(p preimage) bool { return p.branch == own })]
	in, out := a.roles(own)
	title := "the strip and its image"
	if len(parts) > 1 {
		title = "the strip and its share"
	}
	return tiles(title, tileOf(in, part.strip, part.probability), tileOf(out, image, part.probability))
}

// imageOf maps a part of a branch. At the branch's ends it takes the map's limits.
func (a *areas) imageOf(b *branch, strip Range) Range {
	from, to := b.From, b.To
	if strip.Lo > b.Lo && b.Direction != 0 {
		from = a.f(strip.Lo)
	}
	if strip.Hi < b.Hi && b.Direction != 0 {
		to = a.f(strip.Hi)
	}
	return Range{min(from, to), max(from, to)}
}

// preimages returns all that lands where the strip does. On a flat branch that
// is the whole branch, and every other at the same height.
func (a *areas) preimages(own *branch, strip, image Range) (parts []preimage) {
	for _, b := range a.branches {
		part := preimage{branch: b, strip: strip}
		switch {
		case own.Direction == 0 && b.Direction == 0 && numeric.Same(b.From, own.From):
			part.strip = b.span
		case b == own:
		case own.Direction != 0 && b.image.meet(image).width() > 0:
			part.strip = nothing.with(b.preimage(image.Lo), b.preimage(image.Hi))
		default:
			continue
		}
		part.probability = a.x.area(part.strip)
		parts = append(parts, part)
	}
	return parts
}

// light draws one of several preimages: its area, the ribbon up to the map, and its share of the image.
func (a *areas) light(o *overlay, part preimage, image Range, of int) {
	inRole, outRole := a.roles(part.branch)
	if shown := image.meet(part.image).meet(a.out.x.Range); shown.width() > 0 {
		share := between(within(part.floor, shown), within(part.roof, shown))
		o.onOutput = append(o.onOutput, Layer{Shape: Region, Role: outRole, Opacity: litOpacity, Points: share})
	}
	strip := part.strip.meet(a.in.x.Range)
	if !(strip.width() > 0) {
		return
	}
	density := within(a.in.curves[0].points, strip)
	o.onInput = append(o.onInput,
		Layer{Shape: Region, Role: inRole, Opacity: ribbonOpacity, Points: rectangle(strip, a.in.heights)},
		Layer{Shape: Region, Role: inRole, Opacity: litOpacity, Points: under(density)})
	text := digits(part.probability, 3)
	if of == 1 {
		text = "area " + text
	}
	if of <= maxListedPreimages {
		o.onInput = append(o.onInput, caption(Point{strip.at(0.5), a.in.heights.Hi}, inRole, Under, text))
	}
	o.onMap = append(o.onMap, ribbon(a.arc(strip), inRole, func(p Point) Point { return Point{p.X, a.out.x.Lo} })...)
}

// lightImage draws the ribbon from the farthest preimage across to the output's axis.
func (a *areas) lightImage(o *overlay, farthest preimage, image Range) {
	arc := a.arc(farthest.strip)
	if farthest.image.meet(image) != image { // that branch covers only part of the image
		arc = vertical(farthest.strip.at(0.5), image)[:2]
	}
	o.onMap = append(o.onMap, ribbon(arc, Output, func(p Point) Point { return Point{a.in.x.Lo, p.Y} })...)
	beneath := Layer{Shape: Region, Role: Output, Opacity: ribbonOpacity, Points: rectangle(image, a.out.heights)}
	o.onOutput = append([]Layer{beneath}, o.onOutput...)
}

// arc is the map over a strip, kept near the panel.
func (a *areas) arc(strip Range) (points []Point) {
	for _, x := range strip.padded(-1e-9).steps(12) {
		points = append(points, Point{x, a.out.x.padded(0.1).clamp(a.f(x))})
	}
	return points
}

// ribbon joins an arc to its shadow on an axis.
func ribbon(arc []Point, role Role, shadow func(Point) Point) []Layer {
	first, last := arc[0], arc[len(arc)-1]
	return []Layer{
		{Shape: Region, Role: role, Opacity: ribbonOpacity, Points: between([]Point{shadow(first), shadow(last)}, arc)},
		{Shape: Guide, Role: role, Opacity: 0.7, Points: []Point{first, shadow(first), gap, last, shadow(last)}},
	}
}

// markWidths marks the strip and its image on the edges of the map's panel.
func (a *areas) markWidths(o *overlay, own *branch, strip, image Range) {
	role, _ := a.roles(own)
	o.onMap = append(o.onMap,
		Layer{Shape: Band, Role: role, Points: horizontal(strip, a.out.x.at(0.008))},
		Layer{Shape: Band, Role: Output, Points: vertical(a.in.x.at(0.008), image)})
}

func (a *areas) stripTable(parts []preimage) Table {
	t := Table{Caption: "The lit strips", Columns: []string{"branch", "from", "to", "probability"}}
	for _, p := range parts {
		t.Rows = append(t.Rows, []string{count(p.number), a.in.x.place(p.strip.Lo), a.in.x.place(p.strip.Hi), number(p.probability)})
	}
	return t
}
