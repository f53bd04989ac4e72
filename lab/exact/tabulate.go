package exact

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/plane"
	"pushforward/lab/wide"
)

// fewComponents of a mixture are quick enough to add up for each value of its density.
const fewComponents = 4

// asNode returns the law as a primitive source. A density that takes an
// integral or a long sum for each value is tabulated first, and checked to have the right mass.
func (l *law) asNode() *computed {
	if l.node != nil {
		return l.node
	}
	l.node = newComputed(l.variable.Meter(), func() (*unnormalized, error) {
		s := &unnormalized{atoms: l.atoms, truncated: l.truncated, hints: l.hints, undefined: l.undefined}
		if !l.leftOut.IsZero() {
			s.cutTail = max(l.leftOut.Float(), 1/numeric.Far)
		}
		if len(l.pieces) == 0 {
			return s, nil
		}
		s.x = formula.NewVar(l.variable.Meter(), "x")
		s.log = l.logDensityFormula(s.x)
		s.lo, s.hi = l.support()
		if s.tolerance = (l.accuracy - quadratureError) / 10; !l.HasDoubleIntegral() && l.components <= fewComponents {
			return s, nil
		}
		return s, l.tabulate(s)
	})
	return l.node
}

func (l *law) HasDoubleIntegral() bool { return slices.ContainsFunc(l.parts, isDoubleIntegral) }

func isDoubleIntegral(p part) bool {
	_, is := p.(*component2D)
	return is
}

func (l *law) tabulate(s *unnormalized) error {
	s.hints = slices.DeleteFunc(slices.Clone(s.hints), func(y float64) bool {
		return slices.ContainsFunc(l.allKnots(), func(k knot) bool { return math.Abs(y-k.at) < nearFraction*l.spread() })
	})
	// Each hint starts a cell of many values, and one cell can hold much of a peak.
	s.hints = numeric.Thinned(s.hints, max(2, (len(s.hints)+2)/3))
	log := s.log
	if l.HasDoubleIntegral() {
		log = piecewise(l.pieces, s.x, negInfinity, func(p *piece) *Expr { return formula.LogOfPositive(l.lenient(p).Of(s.x)) })
	}
	table, err := s.interpolate(log, s.lo, s.hi, 1-l.above[0].Float())
	if err != nil {
		return estimateOnly(err)
	}
	s.adopt(table, joined(l.pieces, table))
	return nil
}

// interpolate tabulates a density that is costly or has no bounds, and checks that it has the given mass.
func (s *unnormalized) interpolate(log *Expr, lo, hi, mass float64) (*calculus.Table, error) {
	integrand := s.scope().Integrand(log)
	integrand.Tolerance, integrand.Depth, integrand.Interpolated = plane.Accuracy/10, tableDepth, true
	table, err := integrand.Over(lo, hi)
	if err == nil && math.Abs(table.Total.Float()-mass) > 100*plane.Accuracy {
		err = fmt.Errorf("its density %w", calculus.ErrUnresolved)
	}
	return table, err
}

// adopt makes a table the density, on some pieces.
func (s *unnormalized) adopt(table *calculus.Table, pieces []piece) {
	total := table.Total.Float()
	density := &formula.Custom{
		Name: "pdf", Accuracy: plane.Accuracy,
		Plain: func(x float64) float64 { return total * table.Density(x) },
		Bounds: func(x []interval.Range) interval.Range {
			least, most := table.DensityRange(calculus.Inner(x[0].Lo.Float(), x[0].Hi.Float()))
			return interval.Of(total*least, total*most)
		},
	}
	s.log = piecewise(pieces, s.x, negInfinity, func(*piece) *Expr { return formula.LogOfPositive(density.Of(s.x)) })
	s.hints, s.truncated = table.Edges(tableLoss), true
}

// joined makes one piece of neighbours where a table shows no kink between them. A sum of
// uniforms has a kink at each whole number, but after a few terms none that a polynomial can see.
func joined(pieces []piece, table *calculus.Table) (fewer []piece) {
	for i, p := range pieces {
		if i > 0 && pieces[i-1].Hi == p.Lo && isSmoothAt(table, p.Lo, min(p.Hi-p.Lo, p.Lo-pieces[i-1].Lo)) {
			fewer[len(fewer)-1].Hi = p.Hi
		} else {
			fewer = append(fewer, piece{Interval: p.Interval})
		}
	}
	return fewer
}

func isSmoothAt(table *calculus.Table, at, room float64) bool {
	reach := min(room, table.ApproxQuantile(0.25, true)-table.ApproxQuantile(0.25, false)) / 2
	if table.UpperBound(at-2*reach, at+2*reach) < truncatedTail/1000 {
		return true
	}
	var densities [numeric.Points]float64
	for j, u := range &numeric.Nodes {
		densities[j] = table.Density(at + reach*(u+0.1)) // off centre, as no node may fall on the seam
	}
	fit := numeric.Fit(&densities)
	return fit.Error() < plane.Accuracy*slices.Max(densities[:])
}

// tabulated returns a law that answers many questions quickly: its own table's, if each would take a double integral.
func (l *law) tabulated() *law {
	if l.quick == nil {
		if l.quick = l; l.HasDoubleIntegral() {
			if quick, err := lawOf(model.New(l.variable.Meter(), "", l.asNode())); err == nil {
				l.quick = quick
			}
		}
	}
	return l.quick
}

// spread is about the width of the bulk, where the law has hints.
func (l *law) spread() float64 {
	if n := len(l.hints); n > 0 {
		return l.hints[3*n/4] - l.hints[n/4]
	}
	return 0
}

// lenient is the density on a piece. Right beside an end, where a level curve degenerates, and far out in a tail, a
// rough value will do: the table's mass is checked afterwards.
func (l *law) lenient(p *piece) *formula.Custom {
	return &formula.Custom{Name: "pdf", Accuracy: plane.Accuracy / 10, Value: func(x []wide.Float) (total wide.Float, err error) {
		y := x[0].Float()
		for _, part := range p.parts {
			density, err := part.densityAt(y, math.Copysign(1, numeric.Inside(p.Lo, p.Hi)-y))
			if err != nil && min(y-p.Lo, p.Hi-y) > contractError*l.spread() && !l.isFarOut(y) {
				return wide.NaN, err
			}
			if err == nil || density.IsFinite() {
				total = total.Add(density)
			}
		}
		return total, nil
	}}
}

// isFarOut reports whether a tail is already far too small for a table half way to y.
func (l *law) isFarOut(y float64) bool {
	n := len(l.hints)
	for n > 0 && (y < l.hints[0] || y > l.hints[n-1]) {
		y = (y + l.hints[n/2]) / 2
		if density, err := l.density(y); err == nil {
			return density.Times(math.Abs(y-l.hints[n/2])).Float() < negligibleMass
		}
	}
	return false
}
