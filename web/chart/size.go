package chart

import (
	"fmt"
	"unicode/utf8"

	"pushforward/lab/figure"
)

// A height is in pixels at the usual size of type, with two panels to a row and with one.
type height struct {
	Wide   int `json:"wide"`
	Narrow int `json:"narrow"`
}

// The heights of a main panel with all that belongs to it.
var (
	plainHeight  = height{340, 300}
	squareHeight = height{450, 350}
	marginHeight = height{600, 380}
	cornerHeight = height{600, 500}
	shortHeight  = height{200, 190}
)

const (
	topHeight    = 40 // of a second axis
	legendHeight = 26 // of a line of the legend
	// legendWidth is about how many letters fit on a line of half a row, an icon counting as iconWidth.
	legendWidth = 50
	iconWidth   = 6
)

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
	const em = 16
	return fmt.Sprintf("--wide:%gem;--narrow:%gem", float64(total.Wide)/em, float64(total.Narrow)/em)
}

// cellHeights returns the height of each main panel.
func cellHeights(f figure.Figure) (heights []height) {
	for i, p := range f.Panels {
		h := plainHeight
		switch {
		case p.Place != figure.Main:
			continue
		case hasMargin(f.Panels, i, figure.Corner):
			h = cornerHeight
		case hasMargin(f.Panels, i, figure.Below):
			h = marginHeight
		case p.Short:
			h = shortHeight
		case p.Square:
			h = squareHeight
		}
		extra := extraLegendLines(p) * legendHeight
		if p.Top != nil {
			extra += topHeight
		}
		heights = append(heights, height{h.Wide + extra, h.Narrow + extra})
	}
	return heights
}

// extraLegendLines guesses how often a legend wraps. Where the guess is wrong,
// the axes give or take the difference.
func extraLegendLines(p figure.Panel) int {
	letters := 0
	for _, l := range p.Layers {
		if l.Name != "" {
			letters += iconWidth + utf8.RuneCountInString(l.Name)
		}
	}
	return letters / legendWidth
}
