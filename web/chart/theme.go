package chart

import (
	"cmp"

	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"pushforward/lab/figure"
)

// Sizes in pixels, chosen to be read from the back of a lecture room.
const (
	textSize  = 14
	dotSize   = 11
	cloudSize = 3.5
)

// The colours that no role names. All are defined in tokens.css.
const (
	background = "var(--panel)"
	gridColor  = "var(--grid)"
	tickColor  = "var(--muted)"
)

var (
	lineWidths = map[figure.Shape]float32{figure.Line: 2.5, figure.Guide: 1.2, figure.Band: 6}
	opacities  = map[figure.Shape]float64{figure.Region: 0.25, figure.Cloud: 0.65}
	dashes     = [...]string{figure.Solid: "solid", figure.Dashed: "dashed", figure.Dotted: "dotted"}
	sides      = [...]string{
		figure.Above: "top", figure.Under: "bottom", figure.Before: "left", figure.After: "right", figure.Centred: "inside",
	}
	symbols = [...]string{
		figure.Disc:       "circle",
		figure.Ring:       "circle",
		figure.Diamond:    "diamond",
		figure.Box:        "rect",
		figure.Cross:      "path://M0 2L2 0L5 3L8 0L10 2L7 5L10 8L8 10L5 7L2 10L0 8L3 5Z",
		figure.ArrowUp:    "path://M5 0L10 10L0 10Z",
		figure.ArrowRight: "path://M10 5L0 10L0 0Z",
		figure.ArrowDown:  "path://M5 10L0 0L10 0Z",
		figure.NoMarker:   "circle",
	}
)

func color(r figure.Role) string { return "var(--" + string(cmp.Or(r, figure.Ink)) + ")" }

func opacity(l figure.Layer) types.Float {
	return opts.Float(float32(cmp.Or(l.Opacity, opacities[l.Shape], 1)))
}

func dotStyle(l figure.Layer) *opts.ItemStyle {
	style := &opts.ItemStyle{Color: color(l.Role), Opacity: opacity(l)}
	switch l.Marker {
	case figure.Ring:
		style.Color, style.BorderColor, style.BorderWidth = background, style.Color, 2
	case figure.NoMarker:
		style.Color = "transparent"
	}
	return style
}

func dotLabel(l figure.Layer) *opts.Label {
	if len(l.Texts) == 0 {
		return nil
	}
	paint := color(l.Role)
	if l.Role == figure.Muted {
		paint = tickColor // the guides' grey is too faint for text
	}
	return &opts.Label{Show: opts.Bool(true), Position: sides[l.Side], Color: paint, FontSize: textSize, FontWeight: "600"}
}

func axisLine(show bool) *opts.AxisLine {
	return &opts.AxisLine{Show: opts.Bool(show), OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: color(figure.Muted)}}
}

func axisLabel(show bool) *opts.AxisLabel {
	return &opts.AxisLabel{Show: opts.Bool(show), Color: tickColor, FontSize: textSize - 1, HideOverlap: opts.Bool(true), Margin: 7}
}

func gridLines(show bool) *opts.SplitLine {
	return &opts.SplitLine{Show: opts.Bool(show), LineStyle: &opts.LineStyle{Color: gridColor}}
}

// A legendEntry names the series called Name.
type legendEntry struct {
	Name      string          `json:"name"`
	Text      string          `json:"text"`
	Icon      string          `json:"icon,omitempty"`
	ItemStyle *opts.ItemStyle `json:"itemStyle,omitempty"`
}

// ECharts' own icons are stretched to the legend's box, and those of lines have
// a dot on them. Paths keep their shape.
var (
	lineIcons = [...]string{
		figure.Solid:  "path://M0 0H22V2.5H0Z",
		figure.Dashed: "path://M0 0H9V2.5H0ZM13 0H22V2.5H13Z",
		figure.Dotted: "path://M0 0H3V2.5H0ZM6 0H9V2.5H6ZM13 0H16V2.5H13ZM19 0H22V2.5H19Z",
	}
	markerIcons = map[figure.Marker]string{figure.Diamond: "path://M5 0L10 5L5 10L0 5Z", figure.Box: "path://M0 0H10V10H0Z"}
)

func legend(l figure.Layer, name string) legendEntry {
	entry := legendEntry{Name: name, Text: l.Name, ItemStyle: &opts.ItemStyle{Color: color(l.Role), Opacity: opacity(l)}}
	switch l.Shape {
	case figure.Region:
		entry.Icon, entry.ItemStyle.Opacity = "rect", opts.Float(float32(max(l.Opacity, opacities[figure.Region])))
	case figure.Dots, figure.Cloud:
		entry.Icon, entry.ItemStyle = cmp.Or(markerIcons[l.Marker], symbols[l.Marker]), dotStyle(l)
	default:
		entry.Icon = lineIcons[l.Dash]
	}
	return entry
}
