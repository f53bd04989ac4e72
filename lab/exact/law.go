package exact

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/sample"
	"pushforward/lab/wide"
)

// A Law is the distribution of a variable, in floats. What is too small for one is 0.
type Law interface {
	// PDF is the density of the continuous part. At a jump it is the higher side.
	PDF(y float64) (float64, error)
	CDF(y float64) (float64, error)
	// Survival is 1 - CDF, with its own digits.
	Survival(y float64) (float64, error)
	Quantile(p float64) (float64, error)
	// Atoms are sorted.
	Atoms() []Atom
	// MassAt is the mass of the atom at y, or within a few ulp of it. Elsewhere it is 0.
	MassAt(y float64) float64
	// Pieces are sorted. The density is smooth inside each, but for kinks that two
	// variables make unforeseen. It may jump or have a pole at an end.
	Pieces() []numeric.Interval
	// Omitted says what was left out as too improbable to matter, or is empty.
	Omitted() string
	// HasDoubleIntegral reports whether each density is an integral, and each probability a double one.
	HasDoubleIntegral() bool
	// MayBeUndefined is as for a Result.
	MayBeUndefined() bool
}

// A part has some of a law's continuous mass.
type part interface {
	// spans are the intervals on which its density is smooth.
	spans() []numeric.Interval
	between(lo, hi float64) (wide.Float, error)
	// upperBound is at least its whole mass.
	upperBound() float64
	// densityAt takes the limit from the given side, where that matters. With an error it may give a rough value.
	densityAt(y, side float64) (wide.Float, error)
	// logDensity holds inside the spans.
	logDensity(y *Expr) *Expr
}

type law struct {
	variable *Expr
	atoms    []atom
	// below[i] is the mass of the atoms before i, and above[i] that of those from i on.
	below, above         []wide.Float
	parts, heaviestFirst []part
	pieces               []piece
	hints                []float64
	accuracy             float64
	// components counts the components that have a density.
	components int
	// leftOut bounds the mass of the tails that were not followed. truncated is as for an unnormalized measure.
	leftOut   wide.Float
	truncated bool
	// undefined is the negligible part on which the variable has no value.
	undefined undefinedPart

	deeper, quick *law
	node          *computed
	wraps         map[float64]wrappedPhase // by period
	knots         []knot
	inverse       *sample.Table
}

// A piece is an interval on which the same parts have density.
type piece struct {
	numeric.Interval
	parts []part
}

// LawOf returns the distribution of X.
func LawOf(X *Expr) (Law, error) {
	l, origin, err := lawFromOrigin(X)
	switch {
	case errors.Is(err, effort.ErrTooMuch):
		return nil, estimateOnly(err)
	case err != nil:
		return nil, err
	case origin == zero:
		return l, nil
	}
	shift, _ := origin.Constant()
	return shiftedLaw{l, shift}, nil
}

// keptLaws is how many laws are kept with one source, refusals too, for the questions that follow.
const keptLaws = 16

func lawOf(X *Expr) (*law, error) {
	if free := model.Parameters(X); len(free) > 0 {
		if formula.IsClosed(add(free...)) {
			return nil, fmt.Errorf("%w, as it is made from an estimate", ErrEstimateOnly)
		}
		return nil, errors.New("this distribution depends on " + free[0].Name() + ", which has no value here")
	}
	if err := model.RefuseLists(X); err != nil {
		return nil, err
	}
	X = Resolved(X)
	leaves := model.Sources(X)
	if len(leaves) == 0 {
		return newLaw(X, usualTail)
	}
	keeper := cacheOf(leaves[len(leaves)-1])
	find := keeper.laws[X.Key()]
	if find == nil {
		if len(keeper.laws) >= keptLaws || keeper.laws == nil {
			keeper.laws = map[uint64]func() (*law, error){}
		}
		find = effort.Once(X.Meter(), func() (*law, error) { return newLaw(X, usualTail) })
		keeper.laws[X.Key()] = find
	}
	return find()
}

func newLaw(X *Expr, tail float64) (*law, error) {
	l, sp := &law{variable: X}, &splitter{deep: tail == deepTail}
	undefined := &sp.undefined
	err := sp.componentsOf(X, func(s component) error {
		for _, a := range s.atoms {
			if a.isDefined(undefined) {
				l.atoms = append(l.atoms, atom{placeOf(a.value), a.mass})
			}
		}
		return s.dispatch(
			func(ln *component1D) error {
				l.hints = append(l.hints, ln.hintsOfImage()...)
				return ln.pushforward(l, tail, undefined)
			},
			func(sf *component2D) error { return sf.pushforward(l, undefined) })
	})
	if err != nil {
		return nil, err
	}
	if err := undefined.verdict(X); err != nil {
		return nil, err
	}
	l.undefined, l.components = sp.undefined, sp.components
	l.accuracy, l.truncated, l.leftOut = max(l.accuracy, sp.accuracy, quadratureError), sp.truncated, l.leftOut.Add(sp.unlisted)
	if l.atoms = merged(l.atoms); len(l.atoms) > MaxAtoms {
		return nil, errTooManyAtoms
	}
	n := len(l.atoms)
	l.below, l.above = make([]wide.Float, n+1), make([]wide.Float, n+1)
	var below, above wide.Sum
	for i := range n {
		l.below[i+1], l.above[n-1-i] = below.Add(l.atoms[i].mass), above.Add(l.atoms[n-1-i].mass)
	}
	slices.Sort(l.hints)
	l.heaviestFirst = slices.Clone(l.parts)
	sort.SliceStable(l.heaviestFirst, func(i, j int) bool { return l.heaviestFirst[i].upperBound() > l.heaviestFirst[j].upperBound() })
	return l, l.findPieces()
}

func (l *law) findPieces() error {
	var cuts []float64
	for _, p := range l.parts {
		for _, span := range p.spans() {
			cuts = append(cuts, span.Lo, span.Hi)
		}
	}
	slices.Sort(cuts)
	cuts = slices.CompactFunc(cuts, numeric.Same)
	// Each cut stands for a run of ends, and is the first of them.
	nearest := func(y float64) int { return sort.Search(len(cuts), func(i int) bool { return cuts[i] > y }) - 1 }
	pieces, overlaps := make([]piece, max(len(cuts)-1, 0)), 0
	for _, p := range l.parts {
		for _, span := range p.spans() {
			for i := nearest(span.Lo); i < nearest(span.Hi); i++ {
				if pieces[i].parts, overlaps = append(pieces[i].parts, p), overlaps+1; overlaps > 5e6 {
					return fmt.Errorf("%w: it has too many overlapping branches", ErrEstimateOnly)
				}
			}
		}
	}
	for i := range pieces {
		pieces[i].Interval = numeric.Interval{Lo: cuts[i], Hi: cuts[i+1]}
	}
	l.pieces = slices.DeleteFunc(pieces, func(p piece) bool { return len(p.parts) == 0 })
	if len(l.pieces) == 0 && len(l.parts) > 0 && l.above[0].Float() < 1-visibleMass {
		return errors.New("the variable could not be resolved: its spread is too small or too large for a float")
	}
	return nil
}

func (l *law) Atoms() (atoms []Atom) {
	for _, a := range l.atoms {
		if mass := a.mass.Float(); mass > 0 {
			atoms = append(atoms, Atom{a.at, mass})
		}
	}
	return atoms
}

func (l *law) Omitted() string { return l.undefined.remark() }

func (l *law) MayBeUndefined() bool { return l.undefined.unsure }

func (l *law) Pieces() []numeric.Interval {
	pieces := make([]numeric.Interval, len(l.pieces))
	for i, p := range l.pieces {
		pieces[i] = p.Interval
	}
	return pieces
}

func (l *law) PDF(y float64) (float64, error)      { return inFloat(l.density(y)) }
func (l *law) CDF(y float64) (float64, error)      { return inFloat(l.tail(y, false)) }
func (l *law) Survival(y float64) (float64, error) { return inFloat(l.tail(y, true)) }

func (l *law) Quantile(p float64) (float64, error) {
	return effort.Limit(l.variable.Meter(), func() (float64, error) { return l.quantile(wide.Of(min(p, 1-p)), p > 0.5) })
}

func inFloat(v wide.Float, err error) (float64, error) {
	if errors.Is(err, errTooFar) {
		return 0, nil
	}
	return v.Float(), err
}

func (l *law) support() (lo, hi float64) { return l.pieces[0].Lo, l.pieces[len(l.pieces)-1].Hi }

func (l *law) MassAt(y float64) float64 { return l.massAt(y).Float() }
