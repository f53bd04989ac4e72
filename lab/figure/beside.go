package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func init() {
	register(Builtin{
		Signature: "beside(a, …)",
		Doc:       "Figures side by side, two to a row. On a narrow screen they stack.",
		Example:   "X ~ Normal(0, 1)\nbeside(plot(X), plot(exp(X)))",
		Make:      besideScene,
	})
}

func besideScene(c Call) (*Scene, error) {
	var scenes []*Scene
	for _, a := range c.All() {
		scenes = append(scenes, a.Scene())
	}
	all := beside(scenes...)
	for _, s := range scenes {
		all.figures += max(s.figures, 1)
	}
	if all.figures > MaxItems {
		return nil, fmt.Errorf("with those within one another, beside is given more than the limit of %d figures", MaxItems)
	}
	return all, nil
}

// beside sets scenes side by side, each with its own controls.
func beside(scenes ...*Scene) *Scene {
	prefix := func(i int) string { return strconv.Itoa(i+1) + "." }
	all := &Scene{refine: func() bool { return slices.ContainsFunc(scenes, (*Scene).Refine) }}
	for i, s := range scenes {
		all.Draws = append(all.Draws, s.Draws...)
		for _, c := range s.controls {
			c.Name = prefix(i) + c.Name
			all.controls = append(all.controls, c)
		}
	}
	all.draw = func(at positions) (f Figure) {
		var parts []Figure
		for i, s := range scenes {
			part := s.Show(prefix(i), at)
			f.Panels = append(f.Panels, part.Panels...)
			parts = append(parts, part)
			f.Notes = append(f.Notes, part.Notes...)
			f.Tables = append(f.Tables, part.Tables...)
			f.Summary = strings.TrimSpace(f.Summary + " " + part.Summary)
			f.Coarse = f.Coarse || part.Coarse
		}
		f.Readouts = joinReadouts(parts)
		return f
	}
	return all
}

// joinReadouts says whose a readout is, where two figures use the same label.
func joinReadouts(parts []Figure) (all []Readout) {
	uses := map[string]int{}
	for _, part := range parts {
		for _, r := range part.Readouts {
			uses[r.Label]++
		}
	}
	for i, part := range parts {
		for _, r := range part.Readouts {
			if uses[r.Label] > 1 {
				r.Label += ", figure " + strconv.Itoa(i+1)
			}
			all = append(all, r)
		}
	}
	return all
}
