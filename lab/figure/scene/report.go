package scene

import (
	"errors"
	"math"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/effort"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

const (
	// coverage is the probability in a report's interval.
	coverage = 0.95
	// coverageDraws place the ends of that interval to about 2% of the sd, where it has no exact ones.
	coverageDraws = 200_000
	// coverageAllowance is the work that the exact interval may take. The draws cost less than that.
	coverageAllowance = effort.Allowance / 12
	// notedMiss is the share of the uncertainty by which the first order may be off without a note.
	notedMiss = 0.1
)

// A measurement is a mean and a standard deviation, if they are known.
type measurement struct {
	value, uncertainty float64
	known              bool
}

func (m measurement) String() string {
	if !m.known {
		return seeNote
	}
	return figure.Measurement(m.value, m.uncertainty)
}

// Report adds the readouts of a measured result: its mean and sd, the same to first order, and its shortest 95% interval.
func (p *Plot) Report(v Variable, seed uint64) {
	var exact measurement
	p.readOut(v, "mean ± sd", func() string {
		exact = p.measure(v.Name, v.Expr)
		return exact.String()
	})
	if model.SourceOf(v.Expr) == nil {
		p.readOut(v, "first order", func() string { return p.firstOrder(v, exact).String() })
		p.Extras.Readouts[len(p.Extras.Readouts)-1].Role = figure.Third
	}
	// The interval costs more than all the rest, so a slider does not wait for it.
	p.later = append(p.later, p.blankReadout(v, "shortest 95% interval", func() string { return p.shortestInterval(v, exact, seed) }))
}

func (p *Plot) measure(name string, X *formula.Expr) measurement {
	mean, ok := p.evaluated(dist.Solver{}.Mean(X))
	if !ok {
		return measurement{}
	}
	sd, ok := p.evaluated(dist.Solver{}.SD(X))
	if ok && mean.Text+sd.Text != "" {
		p.Note("The mean or the sd of %s is beyond the range of a float: ask for each.", name)
		return measurement{}
	}
	if ok && mean.StdErr+sd.StdErr > 0 {
		p.Note("The mean and the sd of %s are estimates, with standard errors of %s and %s.", name, figure.Digits(mean.StdErr, 1), figure.Digits(sd.StdErr, 1))
	}
	return measurement{mean.Value, sd.Value, ok}
}

func (p *Plot) firstOrder(v Variable, exact measurement) measurement {
	f, err := dist.Solver{}.Expand(v.Expr)
	if err != nil {
		p.Note("%s", sentence(err))
		return measurement{}
	}
	linear := p.measure("the first-order approximation", f.Variable())
	miss := max(math.Abs(linear.value-exact.value), math.Abs(linear.uncertainty-exact.uncertainty))
	if exact.known && linear.known && miss > notedMiss*exact.uncertainty {
		p.Note("The first-order rule is off here by more than a tenth of the uncertainty: %s is not linear over the spread of its inputs.", v.Name)
	}
	return linear
}

func (p *Plot) shortestInterval(v Variable, exact measurement, seed uint64) string {
	r, err := effort.Within(v.Expr.Meter(), coverageAllowance, func() (figure.Range, error) { return highestDensity(v.Expr) })
	prefix := ""
	if err != nil {
		if r, err = effort.Limit(v.Expr.Meter(), func() (figure.Range, error) { return shortestOfDraws(v.Expr, seed) }); err != nil {
			p.Note("There is no interval: %v.", err)
			return seeNote
		}
		prefix = "about "
		p.Note("The interval is the shortest that holds 95%% of %s draws, so its last digits are uncertain.", Count(coverageDraws))
	}
	// A long tail makes the sd far larger than the interval, or infinite.
	uncertainty := r.Width() / 4
	if exact.known && exact.uncertainty < r.Width() {
		uncertainty = exact.uncertainty
	}
	return prefix + figure.Coverage(r, uncertainty)
}

// highestDensity is the shortest interval, where the density is higher in it than anywhere else.
func highestDensity(X *formula.Expr) (figure.Range, error) {
	set, err := dist.HPD(X, formula.Const(coverage))
	if err != nil {
		return figure.Range{}, err
	}
	ends, err := formula.Values(set)
	if err != nil {
		return figure.Range{}, err
	}
	var widest figure.Range
	total := 0.0
	for piece := range slices.Chunk(ends, 2) {
		if total += piece[1] - piece[0]; piece[1]-piece[0] > widest.Width() {
			widest = figure.Range{Lo: piece[0], Hi: piece[1]}
		}
	}
	// A remote pole, such as that of X^3 at 0, adds a piece of next to no width.
	if !(widest.Width() > (1-Negligible)*total) {
		return figure.Range{}, errors.New("the highest density is not on one interval")
	}
	return widest, nil
}

func shortestOfDraws(X *formula.Expr, seed uint64) (figure.Range, error) {
	columns, err := DrawTogether(coverageDraws, seed, X)
	if err != nil {
		return figure.Range{}, err
	}
	draws, span := columns[0], int(coverage*coverageDraws)
	numeric.Sort(draws)
	if !wide.Finite(draws[len(draws)-1] - draws[0]) {
		return figure.Range{}, errors.New("some draws are beyond the range of a float")
	}
	best := numeric.ShortestSpan(draws, span)
	return figure.Range{Lo: draws[best], Hi: draws[best+span]}, nil
}

func inputNames(Y *formula.Expr) (names []string) {
	_, _, inputs := model.InTermsOfInputs(Y)
	for _, input := range inputs {
		names = append(names, input.Name)
	}
	return names
}
