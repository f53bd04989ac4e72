package ui

import (
	"slices"

	"pushforward/lab/figure"
)

// Cell is a block of statements, with their results and controls.
type Cell struct{ *block }

// reading is filled by the editor.
func (c *Cell) reading() *slot {
	s := c.slot("reading", "reading")
	s.adopted = false
	return s
}

func (c *Cell) controls() []figure.Control {
	controls := slices.Clone(c.result.Sliders)
	for _, output := range c.result.Outputs {
		if output.Figure != nil {
			controls = append(controls, output.Figure.Controls...)
		}
	}
	return controls
}
