package simulate

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/formula/reduce"
	"pushforward/lab/model"
)

// The verified search takes milliseconds, so it fits only the first few experiments. Their results place a grid, on
// which all the experiments of a batch are then searched side by side, and refined by golden sections.
const (
	verifiedFits = 8
	// The grid has gridSteps on each side of the centre, at a hyperbolic sine of gridStep each: fine in the bulk, and out to 200 spreads.
	gridSteps, gridStep = 20, 0.3
	// goldenSteps narrow a cell of the grid to 1e-7 of its width.
	goldenSteps = 34
	// gridAgreement is the fraction of the spread within which the grid must find what the verified search did.
	gridAgreement = 1e-4
)

// A search finds one fit for each experiment of a batch.
type search struct {
	model.Fit
	lo, hi float64
	// inner evaluates F at the places, into the heights.
	inner           *plan
	places, heights []float64
	// grid is nil until the first batch, and stays empty if it failed its check.
	grid []float64
	// sections is the number of golden sections.
	sections int
}

// fit adds the step that fills results with a fit.
func (p *plan) fit(fit model.Fit, results []float64) {
	ends, err := formula.Floats(fit.Lo, fit.Hi)
	if err != nil {
		p.err = err
		return
	}
	// What does not depend on the parameter is worked out once.
	fit.F = fit.F.Replace(func(part *Expr) *Expr {
		if model.IsStatistic(part) && !part.Has(fit.X) {
			return p.statistic(part).variable
		}
		return nil
	})
	height := fit.F.Replace(func(part *Expr) *Expr {
		if op := part.Op(); (op == formula.OpLog || op == formula.OpLogAbs) && !part.Has(fit.X) && model.IsItemwise(part) {
			return p.named(part, p.columns[model.ItemsFrom(part)[0].Key()].n)
		}
		return nil
	})
	s := &search{Fit: fit, lo: ends[0], hi: ends[1], inner: &plan{rows: p.rows, columns: maps.Clone(p.columns)}}
	s.places = s.inner.newColumn(fit.X, 1).values
	s.heights = s.inner.evaluate(height, 1).values
	p.steps = append(p.steps, func() error { return s.run(results) })
}

func (s *search) run(results []float64) (err error) {
	var verified []float64
	if s.grid == nil {
		verified = make([]float64, min(verifiedFits, len(results)))
		for row := range verified {
			if verified[row], err = s.verified(row); err != nil {
				return err
			}
		}
		s.placeGrid(verified)
	}
	if err := s.onGrid(results); err != nil {
		return err
	}
	for row, want := range verified {
		if math.Abs(results[row]-want) > gridAgreement*spreadOf(verified) {
			s.grid = s.grid[:0]
		}
	}
	for row := 0; row < len(results) && err == nil; row++ {
		if len(s.grid) == 0 || math.IsNaN(results[row]) {
			results[row], err = s.verified(row)
		}
	}
	return err
}

// spreadOf is half the range of some fits, or else something of their size.
func spreadOf(fits []float64) float64 {
	if spread := (slices.Max(fits) - slices.Min(fits)) / 2; spread > 0 {
		return spread
	}
	if fits[0] == 0 {
		return 1
	}
	return math.Abs(fits[0]) / 10
}

func (s *search) placeGrid(fits []float64) {
	centre, spread := slices.Sorted(slices.Values(fits))[len(fits)/2], spreadOf(fits)
	s.sections = goldenSteps
	if len(fits) < verifiedFits/2 || slices.Min(fits) == slices.Max(fits) {
		s.sections *= 2 // the spread is a guess, and may be far too large
	}
	for i := -gridSteps; i <= gridSteps; i++ {
		s.grid = append(s.grid, max(s.lo, min(centre+spread*math.Sinh(gridStep*float64(i)), s.hi)))
	}
	s.grid = slices.Compact(s.grid)
}

// A bracket has its highest known point, between two that are no higher.
type bracket struct{ lo, at, hi, height float64 }

// onGrid gives NaN for an experiment whose maximum may lie beyond the grid.
func (s *search) onGrid(results []float64) error {
	brackets, last := slices.Repeat([]bracket{{at: math.NaN(), height: math.Inf(-1)}}, len(results)), len(s.grid)-1
	for i, at := range s.grid {
		for row := range s.places {
			s.places[row] = at
		}
		if err := s.inner.run(); err != nil {
			return err
		}
		for row, height := range s.heights {
			if height > brackets[row].height {
				brackets[row] = bracket{s.grid[max(i-1, 0)], at, s.grid[min(i+1, last)], height}
			}
		}
	}
	for row, b := range brackets {
		if b.at == b.lo && b.at != s.lo || b.at == b.hi && b.at != s.hi || math.IsInf(b.height, 0) {
			brackets[row].at = math.NaN()
		}
	}
	for step := 0; step < s.sections && last > 0; step++ {
		for row, b := range brackets {
			s.places[row] = b.next()
		}
		if err := s.inner.run(); err != nil {
			return err
		}
		for row := range brackets {
			brackets[row].narrow(s.places[row], s.heights[row])
		}
	}
	for row, b := range brackets {
		results[row] = b.at
	}
	return nil
}

// next is the golden section of the wider side.
func (b bracket) next() float64 {
	if b.hi-b.at > b.at-b.lo {
		return b.at + (2-math.Phi)*(b.hi-b.at)
	}
	return b.at - (2-math.Phi)*(b.at-b.lo)
}

func (b *bracket) narrow(at, height float64) {
	if height > b.height {
		b.at, b.height, at = at, height, b.at
	}
	if at < b.at {
		b.lo = at
	} else {
		b.hi = at
	}
}

var errSeveralFits = errors.New("the fit has several answers for some samples, so it is no random variable: narrow its range")

// verified fits one experiment as a reader's data would be.
func (s *search) verified(row int) (float64, error) {
	var variables, data []*Expr
	for _, v := range s.F.Vars() {
		if c := s.inner.columns[v.Key()]; c != nil && v != s.X {
			variables, data = append(variables, v), append(data, formula.Const(c.values[row]).On(v.Meter()))
			if model.Is[*model.IID](v) {
				data[len(data)-1] = formula.List(slices.Clone(c.values[row*c.n:][:c.n])).On(v.Meter())
			}
		}
	}
	f := model.WithStatistics(s.F, func(statistic model.Statistic) *Expr {
		list := statistic.Of.SubstituteAll(variables, data)
		if statistic.By == model.Summed {
			sum, _ := reduce.Sum(list)
			return sum
		}
		items, _ := formula.Items(list)
		return statistic.Spelled(items)
	})
	if f == nil || f.Contains(model.IsStatistic) {
		return 0, errors.New("this function cannot be fitted to a random sample: its parameter may stand in a sum, a min or a max, but not in a median or another fit")
	}
	place, err := calculus.Argmax(f.SubstituteAll(variables, data), s.X, s.Lo, s.Hi)
	if err != nil {
		return 0, fmt.Errorf("for some samples, %w", err)
	}
	if formula.IsList(place) {
		return 0, errSeveralFits
	}
	return formula.Float(place)
}
