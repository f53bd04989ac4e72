package figure

import (
	"fmt"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

// maxDataStems is the most data points that get a stem.
const maxDataStems = 200

// Stems shows the likelihood of each data point under each member of a family.
func Stems(members []Variable, values []float64) (*Scene, error) {
	data, items := formula.List(values), []Item{Rug{values}}
	for i, m := range members {
		m.Role = branchRoles[i%len(branchRoles)]
		items = append(items, m)
	}
	p, err := newPlot(items, PlotOptions{XLabel: "x"})
	if err != nil {
		return nil, err
	}
	if len(p.curves) != len(members) {
		return nil, dist.ErrEstimateOnly
	}
	p.shaded = false
	if len(values) > maxDataStems {
		p.extras.Notes = append(p.extras.Notes, fmt.Sprintf("Only the first %d of %s data points have stems. The likelihood counts them all.", maxDataStems, count(len(values))))
		values = values[:maxDataStems]
	}
	columns, rows := []string{"x"}, make([][]float64, min(len(values), maxTableRows))
	for i := range rows {
		rows[i] = []float64{values[i]}
	}
	for i, c := range p.curves {
		c.name, c.notes, columns = members[i].Name, nil, append(columns, members[i].Name)
		stems, tips := Layer{Shape: Guide, Role: c.role, Dash: c.dash, Opacity: 0.7}, Layer{Shape: Dots, Role: c.role, Marker: markers[i%len(markers)]}
		if c.law.discrete() { // the law has stems of its own
			stems.Shape, stems.Dash, stems.Opacity, tips.Marker = Band, Solid, 0.6, Ring
			stems.Name = "the data, at " + c.name
		}
		for j, x := range values {
			tip := p.onCurve(c, x)
			stems.Points, tips.Points = append(stems.Points, vertical(x, Range{0, tip.Y})...), append(tips.Points, tip)
			if j < len(rows) {
				rows[j] = append(rows[j], c.law.height(x))
			}
		}
		p.marks = append(p.marks, stems, tips)
		logL, err := dist.LogLikelihood(members[i].Expr, data)
		if err != nil {
			return nil, err
		}
		likelihood := p.spread(formula.Exp(logL), nil)
		p.extras.Readouts = append(p.extras.Readouts,
			Readout{"L at " + c.name, likelihood, c.role},
			Readout{"−2 log L at " + c.name, p.spread(formula.Mul(formula.Const(-2), logL), nil), c.role})
		p.extras.Summary += fmt.Sprintf(" At %s the stems multiply to a likelihood of %s.", c.name, likelihood)
	}
	table := numberTable("The likelihood of each data point", columns, rows)
	return &Scene{draw: func(at positions) Figure {
		f := p.draw(at)
		f.Tables = slices.Insert(f.Tables, 0, table)
		return f
	}}, nil
}
