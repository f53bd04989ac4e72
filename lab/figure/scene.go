package figure

import (
	"math"
	"slices"
)

// A Scene is a figure with its slow mathematics done. Keep it for as long as
// its statement's inputs are unchanged, and call Show when a control moves.
type Scene struct {
	// Draws are the samples on show, for the reader to download.
	Draws []Variable

	controls []Control // each with its starting value
	draw     func(at positions) Figure
	// refine does a slice of the work that is left and reports whether there
	// was any. It is nil in a scene that is complete from the start.
	refine func() bool
	// figures counts those that the reader has set side by side in it.
	figures int
}

// positions holds the value of each of a scene's controls, by name.
type positions map[string]float64

// Show draws the scene. A control's name is prefix followed by its own, which
// keeps apart the figures of one cell. A control that is not in values stands
// at its start.
func (s *Scene) Show(prefix string, values map[string]float64) Figure {
	controls, at := slices.Clone(s.controls), positions{}
	for i, c := range controls {
		if v, moved := values[prefix+c.Name]; moved {
			c.Value = min(max(v, c.Min), c.Max)
		}
		at[c.Name] = c.Value
		c.Name = prefix + c.Name
		controls[i] = c
	}
	f := s.draw(at)
	f.Controls, f.Outline = controls, outlineOf(f.Panels)
	f.Panels = slices.Clone(f.Panels)
	for i, p := range f.Panels {
		f.Panels[i].Handles = prefixed(prefix, p.Handles)
	}
	return f
}

// Refine makes more of the draws that a Coarse figure still lacks, some tens
// of milliseconds' worth. It reports whether the next Show will differ.
func (s *Scene) Refine() bool {
	return s.refine != nil && s.refine()
}

func prefixed(prefix string, handles []Handle) []Handle {
	handles = slices.Clone(handles)
	for i, h := range handles {
		if h.X != "" {
			handles[i].X = prefix + h.X
		}
		if h.Y != "" {
			handles[i].Y = prefix + h.Y
		}
	}
	return handles
}

// along is a control that moves through r in round steps.
func along(name, label string, r Range, start float64) Control {
	step := roundStep(r.width() / 400)
	snap := func(x float64, round func(float64) float64) float64 { return round(x/step) * step }
	c := Control{Name: name, Label: label, Step: step, Min: snap(r.Lo+1e-6*step, math.Ceil), Max: snap(r.Hi-1e-6*step, math.Floor)}
	c.Value = Range{c.Min, c.Max}.clamp(snap(start, math.Round))
	return c
}

// control moves through the values of a law: by whole numbers, if it takes no others.
func (l *law) control(name, label string, r Range, start float64) Control {
	c := along(name, label, r, start)
	if l.whole() && c.Step < 1 && r.width() >= 1 {
		c.Step, c.Min, c.Max, c.Value = 1, math.Ceil(r.Lo), math.Floor(r.Hi), math.Round(c.Value)
	}
	return c
}

// counter is a playable control for how many of n things are shown. It starts
// at its end, so the first picture is the finished one.
func counter(name string, n int) Control {
	return Control{Name: name, Label: name, Min: 0, Max: float64(n), Step: 1, Value: float64(n), Seconds: 20}
}
