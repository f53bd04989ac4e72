package exact

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
)

// This file tells the makers of draws, and those who judge by draws, what they need to know of a variable.

// A Profile is the density of a variable that has no point masses, piece by piece.
type Profile struct{ l *law }

// ErrHasAtoms is the error for the Profile of a variable that has point masses.
var ErrHasAtoms = errors.New("this variable has point masses")

// ProfileOf returns that of X.
func ProfileOf(X *Expr) (Profile, error) {
	l, err := lawOf(X)
	if err == nil && len(l.atoms) > 0 {
		err = ErrHasAtoms
	}
	return Profile{l}, err
}

// Support returns the ends of the density.
func (p Profile) Support() (lo, hi float64) { return p.l.support() }

// ErrorBound is the density's relative error.
func (p Profile) ErrorBound() float64 { return p.l.accuracy }

// IsCostly reports whether each value of the density is an integral.
func (p Profile) IsCostly() bool { return p.l.HasDoubleIntegral() }

// Peak returns a place where the density is highest, and its value there.
func (p Profile) Peak() (at, height float64, err error) {
	maxima, _, err := p.l.maxima()
	if err != nil {
		return 0, 0, err
	}
	return maxima.At[0], maxima.Value.Exp().Float(), nil
}

// Pieces yields each interval on which the density is smooth, and its logarithm there as a formula of x.
func (p Profile) Pieces(x *Expr) iter.Seq2[numeric.Interval, *Expr] {
	return func(yield func(numeric.Interval, *Expr) bool) {
		for _, piece := range p.l.pieces {
			if !yield(piece.Interval, piece.logDensity(x)) {
				return
			}
		}
	}
}

// Log returns the log density within the support, as a formula of x.
func (p Profile) Log(x *Expr) *Expr {
	if len(p.l.pieces) == 1 {
		return p.l.pieces[0].logDensity(x)
	}
	return p.l.logDensityFormula(x)
}

// A SourceDensity is the normalized density e^Log of X from Lo to Hi, where a source's value is Origin + X.
type SourceDensity struct {
	X, Log         *Expr
	Lo, Hi, Origin float64
}

// DensityOfSource fails unless the source is primitive, and has a density alone.
func DensityOfSource(leaf *Expr) (SourceDensity, error) {
	if !isPrimitive(leaf) {
		return SourceDensity{}, errors.New("this source is a formula of others")
	}
	m, err := measureOf(leaf)
	switch {
	case err != nil:
		return SourceDensity{}, err
	case m.log == nil || len(m.atoms) > 0:
		return SourceDensity{}, ErrHasAtoms
	}
	return SourceDensity{m.x, m.log, m.lo, m.hi, m.origin}, nil
}

// HighestWeight bounds the logarithm of a factor of primitive sources.
func HighestWeight(f *model.Factor) float64 { return rangeOver(f.Log).Hi }

// FiniteRange is the range of a coordinate of a Joint, less the given probability beyond each infinite side.
func FiniteRange(coordinate *Expr, tail float64) (side numeric.Interval, err error) {
	flat, err := analysisOf(coordinate).(*primitive).unnormalized()
	if err != nil {
		return side, err
	}
	side = flat.extent()
	if !math.IsInf(side.Hi-side.Lo, 0) {
		return side, nil
	}
	marginal, err := measureOf(coordinate)
	if err != nil {
		return side, err
	}
	const wideCell = 1e100 // a window that ends in such a cell of the table is found afresh
	side = marginal.table.Window(tail)
	if side.Hi-side.Lo < wideCell {
		return side, nil
	}
	side, err = marginal.window(tail)
	return marginal.toNearEnds(side), err
}

// CheckWithinFloats refuses a variable of which enough draws would underflow or overflow to bias an estimate.
func CheckWithinFloats(X *Expr) error {
	const mostLost = 1e-5 // a hundredth of the standard error of a million draws
	for _, leaf := range model.Sources(X) {
		if member := model.As[*model.Member](leaf); member != nil && !member.IsDiscrete() {
			m, err := measureOf(leaf)
			if err != nil {
				return err
			}
			edge := 1 / numeric.Far
			if m.origin == 0 && m.table.UpperBound(-edge, edge)+m.table.UpperBound(numeric.Far, m.hi)+m.table.UpperBound(m.lo, -numeric.Far) > mostLost {
				return fmt.Errorf("this cannot be worked out exactly, and too much of %s is beyond the floats to estimate it from draws", leaf.Name())
			}
		}
	}
	return nil
}

// Tails is what probes and bounds tell of the parts of a formula that draws do not reach.
type Tails struct{ sketch *Expr }

// TailsOf returns those of X.
func TailsOf(X *Expr) (Tails, error) {
	sketched, err := sketch(X)
	if err != nil && IsBeyondReach(err) && model.HasIID(X) {
		return Tails{zero}, nil // its draws must speak for themselves
	}
	if err == nil {
		_, err = measuresOf(model.Sources(sketched))
	}
	if IsBeyondReach(err) && model.MostUnknowns(X) > 0 {
		if X, err = withStandIns(X, 0); err == nil {
			sketched, err = sketch(X)
		}
	}
	return Tails{sketched}, err
}

// Contribution is about the most that a tail rarer than one in n adds to the mean distance from a centre.
func (t Tails) Contribution(centre float64, n int) float64 {
	return tailContribution(sub(t.sketch, formula.Const(centre)), 1/float64(n)).Float()
}

// CheckNoPole is an error if the formula has a pole that leaves it no mean.
func (t Tails) CheckNoPole() error { return checkNoPole(t.sketch) }

// IsSmooth reports whether the formula has no switch, pole or narrow feature where n draws reach.
func (t Tails) IsSmooth(n int) bool { return isSmoothOver(t.sketch, 1/float64(n)) }

// bulk is a box that holds all but about one in n of each source.
func (t Tails) bulk(n int) (box []interval.Range) {
	measures, _ := measuresOf(model.Sources(t.sketch)) // a sketch has them
	for _, m := range measures {
		box = append(box, interval.Of(m.origin+m.roughQuantile(1/float64(n)), m.origin+m.roughQuantile(1-1/float64(n))))
	}
	return box
}

// Width bounds how far the formula varies where n draws reach.
func (t Tails) Width(n int) float64 {
	return formula.Compile(t.sketch, model.Sources(t.sketch)...).Range(t.bulk(n)...).Width().Float()
}

// HasNarrowPeak reports whether it has a bump, such as exp(-x²), that may be far narrower than the reach of n draws.
func (t Tails) HasNarrowPeak(n int) bool {
	const deep = -1e4 // the logarithm that a bump falls to, at a hundred times its width
	box := t.bulk(n)
	return slices.ContainsFunc(formula.Peaks(t.sketch), func(peak *Expr) bool {
		bound := formula.Compile(peak, model.Sources(t.sketch)...).Range(box...)
		return bound.Lo.Sign() >= 0 && bound.Hi.IsFinite() && bound.Lo.Div(bound.Hi).Log() < deep
	})
}

// DrawsMayTie reports whether point masses may put draws of X on a jump of its formula, where rounding
// picks the side: in floats cos(π/2) is positive. Such draws are no evidence against an exact answer.
func DrawsMayTie(X *Expr) bool {
	const trials = 512 // enough to meet any tie that a few thousand draws could show
	countsAreSummed := false
	X, err := unfold(Resolved(X), func(_ *Expr, sum *model.Sum) (*Expr, error) {
		term, err := sketch(sum.Of)
		if err != nil {
			return nil, err
		}
		measures, err := measuresOf(model.Sources(term))
		countsAreSummed = countsAreSummed || err == nil && slices.ContainsFunc(measures, func(m *measure) bool { return len(m.atoms) > 0 })
		return term, err
	})
	if err != nil {
		return false
	}
	if countsAreSummed {
		return true
	}
	leaves := model.WithPartners(X)
	measures, err := measuresOf(leaves)
	if err != nil {
		return false
	}
	parts := []*pointwise{newPointwise(X, leaves...)}
	for _, factor := range model.Factors(leaves) {
		parts = append(parts, newPointwise(factor.Log, leaves...))
	}
	random, places := rand.New(rand.NewPCG(0, 0)), make([]float64, len(leaves))
	for range trials {
		for i, m := range measures {
			places[i] = m.origin + m.roughQuantile(random.Float64())
		}
		for _, part := range parts {
			if r := part.enclose(places); r.Is(interval.NonSmooth) && r.Lo.Less(r.Hi) {
				return true
			}
		}
	}
	return false
}
