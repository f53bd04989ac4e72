package chart

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"pushforward/lab/figure"
)

const (
	// resolution is the number of distinct places along an axis: several to a
	// pixel on any screen.
	resolution = 1e4
	// overshoot is how many panel widths a line may run outside its panel.
	overshoot = 20
)

// series draws one layer of the panel.
func series(l figure.Layer, p figure.Panel) charts.SingleSeries {
	paint := color(l.Role)
	switch l.Shape {
	case figure.Dots:
		return charts.SingleSeries{
			Type: "scatter", Data: dots(l, p), Symbol: symbols[l.Marker], SymbolSize: dotSize,
			ItemStyle: dotStyle(l), Label: dotLabel(l),
		}
	case figure.Cloud:
		return charts.SingleSeries{
			Type: "scatter", Data: coordinates(inside(l.Points, p), p), Symbol: symbols[l.Marker], SymbolSize: cloudSize,
			Large: opts.Bool(true), LargeThreshold: 1,
			ItemStyle: &opts.ItemStyle{Color: paint, Opacity: opacity(l)},
		}
	case figure.Region:
		return charts.SingleSeries{
			Type: "custom", Data: []polygons{{Path: path(l.Points, p)}},
			ItemStyle: &opts.ItemStyle{Color: paint, Opacity: opacity(l)},
		}
	}
	return charts.SingleSeries{
		Type: "line", Data: coordinates(l.Points, p), Symbol: "none",
		LineStyle: &opts.LineStyle{Color: paint, Width: lineWidths[l.Shape], Type: dashes[l.Dash], Opacity: opacity(l)},
	}
}

// polygons is the one item of a region's series, which chart-options.ts fills.
type polygons struct {
	Value [2]int `json:"value"`
	Path  string `json:"path"`
}

// path writes polygons as an SVG path, in which a panel is 1 wide and high.
func path(points []figure.Point, p figure.Panel) string {
	var text []byte
	command := byte('M')
	for _, pt := range points {
		x, y := p.X.Share(pt.X), p.Y.Share(pt.Y)
		if math.IsNaN(x) || math.IsNaN(y) {
			command = 'M'
			continue
		}
		text = appendShare(append(appendShare(append(text, command), x), ' '), y)
		command = 'L'
	}
	return string(text)
}

// steps rounds a share of an axis to the resolution.
func steps(share float64) float64 {
	return math.Round(min(max(share, -overshoot), overshoot) * resolution)
}

func visible(pt figure.Point, p figure.Panel) bool { return p.X.Holds(pt.X) && p.Y.Holds(pt.Y) }

func inside(points []figure.Point, p figure.Panel) (kept []figure.Point) {
	for _, pt := range points {
		if visible(pt, p) {
			kept = append(kept, pt)
		}
	}
	return kept
}

// coordinates writes points as ECharts' pairs, with its "-" for a gap.
func coordinates(points []figure.Point, p figure.Panel) json.RawMessage {
	text := append(make([]byte, 0, 16*len(points)+2), '[')
	for i, pt := range points {
		if i > 0 {
			text = append(text, ',')
		}
		x, y := p.X.Share(pt.X), p.Y.Share(pt.Y)
		if math.IsNaN(x) || math.IsNaN(y) {
			text = append(text, `["-","-"]`...)
			continue
		}
		text = append(appendShare(append(text, '['), x), ',')
		text = append(appendShare(text, y), ']')
	}
	return append(text, ']')
}

func appendShare(text []byte, share float64) []byte {
	return strconv.AppendFloat(text, steps(share)/resolution, 'f', -1, 32)
}

// dots carries each text as the point's name, which chart.ts shows as it is.
// A formatter would read braces in it as a template.
func dots(l figure.Layer, p figure.Panel) []opts.ScatterData {
	data := []opts.ScatterData{}
	for i, pt := range l.Points {
		if !visible(pt, p) {
			continue
		}
		d := opts.ScatterData{Value: [2]float64{p.X.Share(pt.X), p.Y.Share(pt.Y)}}
		if i < len(l.Texts) {
			d.Name = l.Texts[i]
		}
		data = append(data, d)
	}
	return data
}
