package chart

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"pushforward/lab/figure"
)

// ticks are the labelled places of one axis.
type ticks struct {
	At    []float64 `json:"at"`
	Texts []string  `json:"texts"`
	// Color is that of the axis' name.
	Color string `json:"color"`
}

// How many ticks to aim for along a panel, and across a margin.
const (
	ticksAlong  = 6
	ticksAcross = 2
)

// addAxes adds the axes of panel i. An axis that a main panel shares with a
// margin is labelled once, on the margin's outer side.
func (d *drawing) addAxes(c *charts.RectChart, panels []figure.Panel, i int) {
	p := panels[i]
	nx, ny, xSide := ticksAlong, ticksAlong-1, "bottom"
	switch p.Place {
	case figure.Below:
		nx, ny = ticksAlong-1, ticksAcross
	case figure.Left:
		nx, xSide = ticksAcross, "top"
	}
	if p.Short {
		ny = ticksAcross + 1
	}
	xTicks, xName := p.X.Ticks(nx)
	yTicks, yName := p.Y.Ticks(ny)
	xLabelled := !p.X.Bare && !hasMargin(panels, i, figure.Below)
	yLabelled := !p.Y.Bare && !hasMargin(panels, i, figure.Left)

	x := xAxis(i, xSide, xName, xLabelled)
	x.SplitLine = gridLines(!p.NoGrid && !p.X.Bare && p.Place != figure.Left)
	c.ExtendXAxis(x)
	d.XTicks = append(d.XTicks, placed(xTicks, p.X, p.X.Role))
	if p.Top != nil {
		c.ExtendXAxis(xAxis(i, "top", p.Top.Label, true))
		d.XTicks = append(d.XTicks, placed(p.Top.Ticks, p.X, p.Top.Role))
	}

	if !yLabelled {
		yName = ""
	}
	c.ExtendYAxis(opts.YAxis{
		Type: "value", Min: 0, Max: 1, GridIndex: i, Name: yName, NameLocation: "middle",
		AxisLine: axisLine(yLabelled), AxisLabel: axisLabel(yLabelled),
		SplitLine: gridLines(!p.NoGrid && !p.Y.Bare && p.Place != figure.Below),
	})
	d.YTicks = append(d.YTicks, placed(yTicks, p.Y, p.Y.Role))
}

func xAxis(grid int, side, name string, labelled bool) opts.XAxis {
	if !labelled {
		name = ""
	}
	return opts.XAxis{
		Type: "value", Min: 0, Max: 1, GridIndex: grid, Position: side, Name: name, NameLocation: "middle",
		AxisLine: axisLine(labelled), AxisLabel: axisLabel(labelled), SplitLine: gridLines(false),
	}
}

// hasMargin reports whether panel i is a main panel with a margin at the given place.
func hasMargin(panels []figure.Panel, i int, place figure.Place) bool {
	if panels[i].Place != figure.Main {
		return false
	}
	for _, p := range panels[i+1:] {
		if p.Place == place || p.Place == figure.Main {
			return p.Place == place
		}
	}
	return false
}

func placed(all []figure.Tick, a figure.Axis, role figure.Role) ticks {
	out := ticks{At: []float64{}, Texts: []string{}, Color: color(role)}
	for _, t := range all {
		if at := steps(a.Share(t.At)) / resolution; at >= 0 && at <= 1 {
			out.At, out.Texts = append(out.At, at), append(out.Texts, t.Text)
		}
	}
	return out
}
