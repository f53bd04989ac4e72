package chart

import (
	"fmt"
	"slices"

	"pushforward/lab/figure"
)

// Heights in pixels of a main panel with all that belongs to it.
const (
	plainHeight  = 320
	squareHeight = 380
	marginHeight = 130 // more, for a margin below
	topHeight    = 40  // more, for a second axis
)

// Style returns the style attribute of the element with class "chart". It
// reserves the figure's height, so nothing moves when the chart is drawn.
func Style(f figure.Figure) string {
	var wide, narrow int
	for row := range slices.Chunk(cellHeights(f), 2) {
		wide += slices.Max(row)
		for _, h := range row {
			narrow += h
		}
	}
	return fmt.Sprintf("--wide:%dpx;--narrow:%dpx", wide, narrow)
}

// cellHeights returns the height of each main panel.
func cellHeights(f figure.Figure) (heights []int) {
	for i, p := range f.Panels {
		if p.Place != figure.Main {
			continue
		}
		h := plainHeight
		if p.Square || hasMargin(f.Panels, i, figure.Left) {
			h = squareHeight
		}
		if hasMargin(f.Panels, i, figure.Below) {
			h += marginHeight
		}
		if p.Top != nil {
			h += topHeight
		}
		heights = append(heights, h)
	}
	return heights
}
