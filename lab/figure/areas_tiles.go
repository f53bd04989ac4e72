package figure

import (
	"math"

	"pushforward/lab/wide"
)

// A tile is a lit area, levelled into a rectangle.
type tile struct {
	role          Role
	width, height float64
}

func tileOf(role Role, over Range, probability float64) tile {
	return tile{role, over.width(), probability / over.width()}
}

// isWhole is false for an image that runs to infinity.
func (t tile) isWhole() bool { return wide.Finite(t.width) }

// tiles sets the strip and its image upright, side by side and on one scale.
// There the eye can see that one is as many times wider as it is lower,
// whatever the scales of the axes, and even at a pole.
func tiles(title string, pair ...tile) []Layer {
	const floor, mostWidth, mostHeight = 0.3, 0.46, 0.55
	widest, tallest := 0.0, 0.0
	for _, t := range pair {
		if t.isWhole() {
			widest, tallest = max(widest, t.width), max(tallest, t.height)
		}
	}
	layers := []Layer{caption(Point{0.5, 0.06}, Muted, Centred, title)}
	for i, t := range pair {
		middle := 0.24 + 0.52*float64(i)
		width, height := mostWidth*t.width/widest, mostHeight*t.height/max(tallest, math.SmallestNonzeroFloat64)
		across, up := digits(t.width, 3)+" wide", digits(t.height, 3)+" high"
		if !t.isWhole() {
			width, height, across, up = mostWidth, 0, "endless", ""
		}
		outline := rectangle(Range{middle - width/2, middle + width/2}, Range{floor, floor + height})
		layers = append(layers,
			Layer{Shape: Region, Role: t.role, Opacity: litOpacity, Points: outline},
			Layer{Shape: Guide, Role: t.role, Points: append(outline[:4:4], outline[0])},
			caption(Point{middle, floor + height}, t.role, Above, up),
			caption(Point{middle, floor}, t.role, Under, across))
	}
	return layers
}

// inWords stands in for the tiles where there are none.
func inWords(lines ...string) (layers []Layer) {
	for i, line := range lines {
		layers = append(layers, caption(Point{0.5, 0.65 - 0.14*float64(i)}, Muted, Centred, line))
	}
	return layers
}
