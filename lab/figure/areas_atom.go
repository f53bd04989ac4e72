package figure

import (
	"fmt"

	"pushforward/lab/numeric"
)

// carryAtom follows the point mass nearest to x, and all that land with it.
func (a *areas) carryAtom(x float64) (float64, overlay) {
	nearest := a.x.nearestAtom(x)
	y := a.f(nearest)
	paths, stems := Layer{Shape: Guide, Role: Ink, Dash: Dashed, Points: a.path(nearest, y)}, Layer{Shape: Band, Role: Input}
	for _, m := range tallestPerColumn(a.in.masses(a.in.curves[0]), a.in.x.Range) {
		if numeric.Same(a.f(m.X), y) {
			if m.X != nearest {
				paths.Points = append(paths.Points, a.path(m.X, y)...)
			}
			stems.Points = append(stems.Points, vertical(m.X, Range{0, m.Y})...)
		}
	}
	before := fmt.Sprintf("P(%s = %s)", a.in.x.Label, a.in.x.fine(nearest))
	after := fmt.Sprintf("P(%s = %s)", a.out.x.Label, a.out.x.fine(y))
	from, to := number(a.x.massAt(nearest)), number(a.y.massAt(y))
	return nearest, overlay{
		onMap:    []Layer{paths},
		onInput:  []Layer{stems},
		onOutput: []Layer{{Shape: Band, Role: Output, Points: vertical(y, Range{0, a.y.massAt(y)})}},
		readouts: []Readout{{before, from, Input}, {after, to, Output}},
		summary:  fmt.Sprintf("%s is %s and %s is %s. A point mass moves whole, so there is no Jacobian.", before, from, after, to),
	}
}
