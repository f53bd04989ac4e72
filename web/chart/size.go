package chart

import (
	"fmt"

	"pushforward/lab/figure"
)

// A height is in pixels, with two panels to a row and with one.
type height struct {
	Wide   int `json:"wide"`
	Narrow int `json:"narrow"`
}

// The heights of a main panel with all that belongs to it.
var (
	plainHeight  = height{340, 300}
	squareHeight = height{410, 370}
	marginHeight = height{570, 460}
	// sharedHeight is for a panel that has margins and only half a row.
	sharedHeight = height{440, 410}
)

// topHeight is the room for a second axis.
const topHeight = 40

// Style returns the style attribute of the element with class "chart". It
// reserves the figure's height, so nothing moves when the chart is drawn.
func Style(f figure.Figure) string {
	var total height
	heights := cellHeights(f)
	for i, h := range heights {
		total.Narrow += h.Narrow
		if i%2 == 0 {
			total.Wide += max(h.Wide, heights[min(i+1, len(heights)-1)].Wide)
		}
	}
	return fmt.Sprintf("--wide:%dpx;--narrow:%dpx", total.Wide, total.Narrow)
}

// cellHeights returns the height of each main panel.
func cellHeights(f figure.Figure) (heights []height) {
	var mains []int
	for i, p := range f.Panels {
		if p.Place == figure.Main {
			mains = append(mains, i)
		}
	}
	for _, i := range mains {
		p, h := f.Panels[i], plainHeight
		switch margins := hasMargin(f.Panels, i, figure.Below); {
		case margins && p.Square && len(mains) > 1:
			h = sharedHeight
		case margins:
			h = marginHeight
		case p.Square:
			h = squareHeight
		}
		if p.Top != nil {
			h = height{h.Wide + topHeight, h.Narrow + topHeight}
		}
		heights = append(heights, h)
	}
	return heights
}
