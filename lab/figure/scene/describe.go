package scene

import (
	"fmt"

	"pushforward/lab/dist"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// Describe is what an item shows when it stands alone: its plot and, for a
// random variable, draws to check it and a summary.
func Describe(item Item, seed uint64) (*Scene, error) {
	p, err := NewPlot([]Item{item}, PlotOptions{Seed: seed})
	if err != nil {
		return nil, err
	}
	if v, ok := item.(Variable); ok && model.IsRandom(v.Expr) {
		p.describeVariable(v, seed)
	}
	return p.Scene(), nil
}

func (p *Plot) describeVariable(v Variable, seed uint64) {
	if len(p.Curves) == 1 {
		if err := p.checkByDraws(v, seed); err != nil {
			p.Note("There are no draws to check the curve: %v.", err)
		}
	}
	if model.IsMeasured(v.Expr) {
		p.Report(v, seed)
	} else {
		position := func(e *formula.Expr, err error) string { return p.written(p.X.FormatFine, e, err) }
		p.readOut(v, "mean", func() string { return position(dist.Solver{}.Mean(v.Expr)) })
		p.readOut(v, "sd", func() string { return p.Amount(dist.Solver{}.SD(v.Expr)) })
		p.readOut(v, "median", func() string { return position(Median(v.Expr)) })
	}
	if names := ListWords(inputNames(v.Expr)); v.Colour() == figure.Output && names != v.Name {
		p.Extras.Readouts = append(p.Extras.Readouts, figure.Readout{Label: "made from", Value: names, Role: figure.Input})
		p.Extras.Summary += fmt.Sprintf(" It is made from %s.", names)
	}
}

// readOut adds a readout, whose value may come later.
func (p *Plot) readOut(v Variable, label string, value func() string) {
	p.soon(v.Expr, p.blankReadout(v, label, value))
}

// blankReadout adds a readout, and returns the step that fills it in.
func (p *Plot) blankReadout(v Variable, label string, value func() string) func() {
	i := len(p.Extras.Readouts)
	p.Extras.Readouts = append(p.Extras.Readouts, figure.Readout{Label: label, Value: "…", Role: v.Colour()})
	return func() { p.Extras.Readouts[i].Value = value() }
}

// checkByDraws lays draws of v under the plot's only curve.
func (p *Plot) checkByDraws(v Variable, seed uint64) error {
	draws, err := DrawTogether(CheckDraws, seed, v.Expr)
	if err != nil {
		return err
	}
	p.Samples = []Variable{{Name: v.Name, Expr: formula.List(draws[0])}}
	p.Curves[0].Name, p.Shaded = "exact", false
	p.AddDraws(draws[0], CheckDraws).Name = Count(CheckDraws) + " draws"
	p.Fit()
	return nil
}

// Amount writes an answer of the engine that is not a place on the axis.
func (p *Plot) Amount(e *formula.Expr, err error) string {
	return p.written(func(x float64) string { return figure.Digits(x, 6) }, e, err)
}

// seeNote stands for a missing answer.
const seeNote = "see note"

// evaluated notes an answer's remarks, or the reason why it is missing.
func (p *Plot) evaluated(e *formula.Expr, err error) (n formula.Number, ok bool) {
	if err == nil {
		n, err = formula.Evaluate(e)
	}
	if err != nil {
		p.Note("%s", sentence(err))
		return n, false
	}
	for _, remark := range formula.Remarks(e) {
		p.Note("%s", remark)
	}
	return n, true
}

func (p *Plot) written(write func(float64) string, e *formula.Expr, err error) string {
	n, ok := p.evaluated(e, err)
	switch {
	case !ok:
		return seeNote
	case n.Text != "":
		return n.Text
	case n.StdErr > 0:
		return figure.Estimate(n.Value, n.StdErr)
	}
	return write(n.Value)
}

// Median returns the exact median of x.
func Median(x *formula.Expr) (*formula.Expr, error) {
	return dist.Solver{}.Quantile(x, formula.Const(0.5))
}
