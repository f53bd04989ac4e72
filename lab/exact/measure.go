package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// An unnormalized measure is point masses and a density, whose total need not be 1, nor even finite.
type unnormalized struct {
	atoms    []atom
	unlisted []unlisted

	// log is the log density of x from lo to hi, or nil. The variable's value is origin + x.
	x, log         *Expr
	lo, hi, origin float64
	// hints are places that tell of a density that has no bounds.
	hints []float64
	// hill is set for a coordinate of a joint density that is one smooth hill.
	hill *numeric.Hill
	// tolerance is set where the density is itself a numerical result, and
	// truncated where it is known only down to tails of about 1e-12.
	tolerance float64
	truncated bool
	// cutTail is the probability beyond lo and hi that a fitted density lacks, and error is its relative error.
	cutTail, error float64
	// latticeEnds are set for a sum on a lattice: beyond each, tableLoss is left and nothing is known.
	latticeEnds []float64
	// undefined is what was left out of the variable that it comes from.
	undefined undefinedPart
}

// unlisted bounds the mass of the atoms in a far tail.
type unlisted struct {
	numeric.Interval
	mass wide.Float
}

// A measure is normalized, and has the table of its density.
type measure struct {
	unnormalized
	// total is what it came to before that, and prob the continuous part of that.
	total, prob wide.Float
	table       *calculus.Table
	// mean and sd are set for a normal.
	mean, sd float64
	parts    []*measure                   // see aroundPoles
	windows  map[float64]numeric.Interval // see valuesWithin
}

// value is the variable, as a formula of x.
func (s *unnormalized) value() *Expr { return add(formula.Const(s.origin), s.x) }

func (s *unnormalized) accuracy() float64 { return max(quadratureError, 10*s.tolerance, s.error) }

func (s *unnormalized) scope() *calculus.Scope {
	scope := calculus.NewScope(s.x)
	scope.Hints = s.hints
	return scope
}

var (
	errNoMass        = errors.New("the density cannot be normalized: its total is zero")
	errInfiniteTotal = errors.New("the density cannot be normalized: its total is infinite")
	errInUnlisted    = errors.New("the variable could not be resolved: its mass lies in a far tail of a count")
)

func (s *unnormalized) normalize() (*measure, error) {
	m := &measure{unnormalized: *s}
	if s.log != nil {
		logScale, err := m.tabulate()
		if err != nil {
			return nil, err
		}
		if m.prob = m.table.Total; m.prob.IsZero() {
			m.log = nil
		} else {
			m.prob, m.log = m.prob.Mul(logScale.Exp()), sub(m.log, formula.Const(m.prob.Log()))
			m.lo, m.hi = m.table.Support()
		}
	}
	var total wide.Sum
	m.total = total.Add(m.prob)
	for _, a := range s.atoms {
		m.total = total.Add(a.mass)
	}
	if m.total.IsZero() {
		return nil, errNoMass
	}
	if m.total.IsInf() {
		return nil, errInfiniteTotal
	}
	m.prob, m.atoms, m.unlisted = m.prob.Div(m.total), slices.Clone(s.atoms), slices.Clone(s.unlisted)
	for i := range m.atoms {
		m.atoms[i].mass = m.atoms[i].mass.Div(m.total)
	}
	for i := range m.unlisted {
		if m.unlisted[i].mass = m.unlisted[i].mass.Div(m.total); !m.unlisted[i].mass.Less(wide.Of(maxUnlistedMass)) {
			return nil, errInUnlisted
		}
	}
	return m, nil
}

// tabulate integrates the density, less a factor e^logScale that would cost it digits.
// A peak that is narrow for its distance from 0 becomes the origin.
func (m *measure) tabulate() (logScale wide.Float, err error) {
	if constant, rest := formula.SplitConstant(m.log); math.Abs(constant) > 1e3 && !math.IsInf(constant, 0) {
		m.log, logScale = rest, wide.Of(constant)
	}
	if m.log.HasNoBounds() && m.hints == nil {
		m.hints = calculus.FindHints(m.log, m.x, m.lo, m.hi)
	}
	for movesLeft := 3; ; movesLeft-- {
		integrand := m.scope().Integrand(m.log)
		integrand.Tolerance, integrand.Depth = cmp.Or(m.tolerance, integrand.Tolerance), tableDepth
		integrand.SkipUndefined = !m.undefined.mass.IsZero()
		if m.table, err = integrand.Over(m.lo, m.hi); m.table == nil {
			return logScale, err
		}
		if m.table.Total.IsInf() {
			return logScale, fmt.Errorf("%w, as it diverges towards %s", errInfiniteTotal, calculus.Place(m.origin+m.table.DivergesAt))
		}
		if m.table.Total.IsZero() && err == nil || movesLeft == 0 || !m.isFar() {
			break
		}
		dropped, moved := m.moveTo(m.table.Peak)
		if !moved {
			break
		}
		logScale = logScale.Add(dropped)
	}
	if err == nil && m.table.Error > 1e4*m.accuracy() {
		err = fmt.Errorf("its values %w to enough digits", calculus.ErrUnresolved)
	}
	if err != nil {
		err = fmt.Errorf("the density cannot be normalized here: %w", err)
	}
	return logScale, err
}

func (m *measure) isFar() bool {
	width := m.table.ApproxQuantile(0.1, true) - m.table.ApproxQuantile(0.1, false)
	distance := math.Abs(m.table.Peak)
	return !m.log.HasNoBounds() && m.tolerance == 0 && (!(distance < farOrigin*width) || m.table.Error > opaqueTolerance && distance > 10*width) && distance > tiny
}

// moveTo makes a place the origin, if it can, and returns what it took off the log density.
func (m *measure) moveTo(top float64) (dropped wide.Float, moved bool) {
	top = (m.origin + top) - m.origin
	pieces, err := m.scope().Piecewise(formula.SimplifyLogSumExp(m.log)).CutFew(m.lo, m.hi)
	i := slices.IndexFunc(pieces, func(p calculus.Piece) bool {
		return p.F != nil && p.Lo <= top && top <= p.Hi && p.F.Wide(numeric.Inside(p.Lo, p.Hi)) != wide.Inf.Neg()
	})
	if err != nil || i < 0 || top == 0 {
		return dropped, false
	}
	height, change, quadratureError := stable.Recentre(pieces[i].F.Formula, m.x, top, 1, false)
	if !height.IsFinite() {
		return dropped, false
	}
	elsewhere := sub(m.log.Substitute(m.x, add(formula.Const(top), m.x)), formula.Const(height.Float()))
	// The shifted form is the better one only near the peak.
	reach := math.Abs(m.origin+top) / 2
	lo, hi := max(pieces[i].Lo-top, -reach), min(pieces[i].Hi-top, reach)
	if m.log = elsewhere; quadratureError {
		m.log = formula.If(model.Within(m.x, formula.Const(lo), formula.Const(hi)), change, elsewhere)
	}
	m.lo, m.hi, m.origin = m.lo-top, m.hi-top, m.origin+top
	return height, true
}

// window is the range of x that leaves out the given probability on each side.
func (m *measure) window(prob float64) (numeric.Interval, error) {
	if m.sd > 0 && prob > 0 {
		// Far beyond the table, each step of a search would be an integral.
		reach := -m.sd * mathext.NormalQuantile(prob)
		return numeric.Interval{Lo: m.mean - m.origin - reach, Hi: m.mean - m.origin + reach}, nil
	}
	lo, err := m.table.Quantile(wide.Of(prob), false)
	if err != nil {
		return numeric.Interval{}, err
	}
	hi, err := m.table.Quantile(wide.Of(prob), true)
	return numeric.Interval{Lo: lo, Hi: hi}, err
}

// toNearEnds widens a window to each end of the range that is close to it.
func (m *measure) toNearEnds(w numeric.Interval) numeric.Interval {
	near := nearFraction * (w.Hi - w.Lo)
	if w.Lo-m.lo < near {
		w.Lo = m.lo
	}
	if m.hi-w.Hi < near {
		w.Hi = m.hi
	}
	return w
}

// reweighed multiplies a measure by e^log, a formula of the variable v.
func (s *unnormalized) reweighed(log, v *Expr) (*unnormalized, error) {
	result := *s
	result.atoms, result.unlisted = nil, nil
	weights := newPointwise(log, v)
	for _, a := range s.atoms {
		weight, err := weights.at(a.at)
		if err != nil {
			return nil, fmt.Errorf("the weight is undefined at %s: %w", calculus.Place(a.at), err)
		}
		result.atoms = append(result.atoms, atom{a.at, a.mass.Mul(weight.Exp())})
	}
	result.atoms = merged(result.atoms)
	for _, u := range s.unlisted {
		// The weight is taken to grow no faster than the masses fall, unless it is nil there.
		edge := u.Lo
		if len(s.atoms) > 0 && u.Hi < s.atoms[0].at {
			edge = u.Hi
		}
		if highest := weights.program.Bounds(u.Interval).Hi; !math.IsInf(highest, -1) {
			if highest > 0 {
				highest = weights.program.At(edge)
			}
			result.unlisted = append(result.unlisted, unlisted{u.Interval, u.mass.Mul(wide.Exp(highest))})
		}
	}
	if len(result.atoms) == 0 && len(result.unlisted) > 0 {
		return nil, errInUnlisted
	}
	if s.log != nil {
		if result.log = add(s.log, log.Substitute(v, s.value())); log.HasNoBounds() {
			result.tolerance = max(s.tolerance, opaqueTolerance)
		}
	}
	return &result, nil
}
