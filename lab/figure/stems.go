package figure

import (
	"fmt"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

func init() {
	register(Builtin{
		Signature: "stems(family, data, at)",
		Doc:       "The family's density at each parameter in at, with a stem for the likelihood of each data point.",
		Example:   "stems(σ -> Normal(0, σ), [0.93, 0.25, -1.18, 1.64], [1.3, 0.7])",
		Make:      stemsScene,
	})
}

const (
	// maxMembers is the most members of the family in one picture.
	maxMembers = 6
	// maxDataStems is the most data points that get a stem.
	maxDataStems = 200
)

func stemsScene(c Call) (*Scene, error) {
	members, data := readMembers(c.Arg("family"), c.Arg("at")), c.Arg("data").Numbers()
	items := []Item{Rug{data}}
	for _, m := range members {
		items = append(items, m)
	}
	p, err := newPlot(items, plotOptions{xLabel: "x"})
	if err != nil {
		return nil, err
	}
	if len(p.curves) != len(members) {
		return nil, dist.ErrEstimateOnly
	}
	p.shaded = false
	if len(data) > maxDataStems {
		p.note("Only the first %d of %s data points have stems. The likelihood counts them all.", maxDataStems, count(len(data)))
	}
	for i, density := range p.curves {
		density.name, density.notes = members[i].Name, nil
		p.addDataStems(density, markers[i%len(markers)], data[:min(len(data), maxDataStems)])
		if err := p.readOutLikelihood(members[i], density.role, data); err != nil {
			return nil, err
		}
	}
	table := likelihoodTable(p.curves, data)
	return &Scene{draw: func(at positions) Figure {
		f := p.draw(at)
		f.Tables = slices.Insert(f.Tables, 0, table)
		return f
	}}, nil
}

func readMembers(family, parameters Argument) (members []Variable) {
	at := parameters.Numbers()
	if len(at) == 0 || len(at) > maxMembers {
		parameters.Fail("stems needs from 1 to %d values of the parameter, not %d", maxMembers, len(at))
	}
	for i, t := range at {
		m := family.Member(t)
		m.Role = spareRole(i)
		members = append(members, m)
	}
	return members
}

func (p *plot) addDataStems(c *curve, marker Marker, data []float64) {
	stems, tips := Layer{Shape: Guide, Role: c.role, Dash: c.dash, Opacity: 0.7}, Layer{Shape: Dots, Role: c.role, Marker: marker}
	if c.law.discrete() { // the law has stems of its own
		stems.Shape, stems.Dash, stems.Opacity, tips.Marker = Band, Solid, 0.6, Ring
		stems.Name = "the data, at " + c.name
	}
	for _, x := range data {
		tip := p.onCurve(c, x)
		stems.Points, tips.Points = append(stems.Points, vertical(x, Range{0, tip.Y})...), append(tips.Points, tip)
	}
	p.marks = append(p.marks, stems, tips)
}

func (p *plot) readOutLikelihood(member Variable, role Role, data []float64) error {
	logL, err := dist.LogLikelihood(member.Expr, formula.List(data))
	if err != nil {
		return err
	}
	likelihood := p.amount(formula.Exp(logL), nil)
	p.extras.Readouts = append(p.extras.Readouts,
		Readout{"L at " + member.Name, likelihood, role},
		Readout{"−2 log L at " + member.Name, p.amount(formula.Mul(formula.Const(-2), logL), nil), role})
	p.extras.Summary += fmt.Sprintf(" At %s the stems multiply to a likelihood of %s.", member.Name, likelihood)
	return nil
}

func likelihoodTable(members []*curve, data []float64) Table {
	columns, rows := []string{"x"}, make([][]float64, min(len(data), maxTableRows))
	for i := range rows {
		rows[i] = []float64{data[i]}
	}
	for _, c := range members {
		columns = append(columns, c.name)
		for i := range rows {
			rows[i] = append(rows[i], c.law.height(data[i]))
		}
	}
	return numberTable("The likelihood of each data point", columns, rows)
}
