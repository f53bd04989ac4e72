package figure

import (
	"fmt"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
)

// Describe is what a variable, a sample or a list shows when it stands alone:
// its plot and, for a variable, draws to check it and a summary.
func Describe(v Variable, seed uint64) (*Scene, error) {
	if !dist.IsRandom(v.Expr) {
		return Plot([]Item{v}, PlotOptions{Seed: seed})
	}
	p, err := newPlot([]Item{v}, PlotOptions{Seed: seed})
	if err != nil {
		return nil, err
	}
	sources := listed(sourceNames(v.Expr))
	if len(p.curves) == 1 {
		if err := p.checkByDraws(v, seed); err != nil {
			p.extras.Notes = append(p.extras.Notes, fmt.Sprintf("There are no draws to check the curve: %v.", err))
		}
	}
	p.readOut(v, "mean", func() string { return p.answer(dist.Mean(v.Expr)) })
	p.readOut(v, "sd", func() string { return p.spread(dist.SD(v.Expr)) })
	p.readOut(v, "median", func() string { return p.answer(median(v.Expr)) })
	if v.role() == Output {
		p.extras.Readouts = append(p.extras.Readouts, Readout{"made from", sources, Input})
		p.extras.Summary += fmt.Sprintf(" It is made from %s.", sources)
	}
	return p.scene(), nil
}

// readOut adds a readout, whose value may come later.
func (p *plot) readOut(v Variable, label string, value func() string) {
	i := len(p.extras.Readouts)
	p.extras.Readouts = append(p.extras.Readouts, Readout{label, "…", v.role()})
	p.soon(v.Expr, func() { p.extras.Readouts[i].Value = value() })
}

func median(x *formula.Expr) (*formula.Expr, error) { return dist.Quantile(x, formula.Const(0.5)) }

// checkByDraws lays draws of v under the plot's only curve.
func (p *plot) checkByDraws(v Variable, seed uint64) error {
	draws, err := drawTogether(checkDraws, seed, v.Expr)
	if err != nil {
		return err
	}
	p.samples = []Variable{{Name: v.Name, Expr: formula.List(draws[0])}}
	p.curves[0].name, p.shaded = "exact", false
	p.check(draws[0], checkDraws).name = count(checkDraws) + " draws"
	p.fit()
	return nil
}

// answer writes the engine's answer to a question about a position.
func (p *plot) answer(e *formula.Expr, err error) string { return p.written(p.x.fine, e, err) }

func (p *plot) spread(e *formula.Expr, err error) string {
	return p.written(func(x float64) string { return digits(x, 6) }, e, err)
}

// written gives the reason for a missing answer as a note.
func (p *plot) written(write func(float64) string, e *formula.Expr, err error) string {
	var n formula.Number
	if err == nil {
		n, err = formula.Evaluate(e)
	}
	switch {
	case err != nil:
		if note := sentence(err); !slices.Contains(p.extras.Notes, note) {
			p.extras.Notes = append(p.extras.Notes, note)
		}
		return "see note"
	case n.Text != "":
		return n.Text
	case n.StdErr > 0:
		return estimate(n.Value, n.StdErr)
	}
	return write(n.Value)
}
