package exact

import (
	"math"
	"slices"
	"sort"

	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
)

// A wave of a widely spread phase has too many branches to follow. But it sees the phase only
// modulo its period, and that has a density of its own: the sum of the phase's over all turns.
// Where the phase's density changes little in a turn, that sum is its integral over the period,
// to all digits. So only the turns around its sharp places are added up one by one, and a
// smooth fade hands over to the integral.
const (
	// fewestTurns makes a wave worth wrapping, and mostTurns is how many are added up.
	fewestTurns, mostTurns = 500, 400
	// smoothTurns is the width of a cell of the phase's table that has no sharp place.
	smoothTurns = 10
	// The fade is an erfc whose unit is fadeTurns, and it is over fadeReach units from its middle.
	fadeTurns, fadeReach = 2, 6
)

// wrapped returns the component with a source in place of a phase of very many turns, if it has one.
// With poles it also takes a phase of endless poles, which no bound can show to be negligible.
func (s component) wrapped(poles bool) (simpler component, ok bool) {
	for _, wave := range formula.Phases(s.f) {
		stand := formula.NewVar(s.meter(), "")
		outer := formula.ExtractPhase(s.f, wave, stand)
		tied := slices.ContainsFunc(wave.Phase.Vars(), func(leaf *Expr) bool {
			return s.log.Has(leaf) || hasFactor(leaf) || model.Is[wrappedPhase](leaf) || slices.Contains(s.continuous, leaf)
		})
		if outer == nil || tied {
			continue
		}
		unbounded := poles && len(outer.Vars()) == 1 && math.IsInf(formula.Compile(formula.Abs(outer), stand).Bounds(numeric.Line).Hi, 0)
		if !(turns(wave, bulkTail) > fewestTurns) && !(unbounded && turns(wave, 0) > fewestTurns) {
			continue
		}
		if leaf := wrap(wave); leaf != nil {
			s.f = outer.Substitute(stand, leaf)
			return s, true
		}
	}
	return s, false
}

// turns bounds how many a phase of continuous sources makes, but for the given probability of each tail.
func turns(wave formula.Wave, tail float64) float64 {
	bound := bulkOf(wave.Phase, tail)
	return (bound.Hi - bound.Lo) / wave.Period
}

// bulkOf bounds a formula, but for the given probability of each source's tails. It is a point unless they are all continuous.
func bulkOf(X *Expr, tail float64) numeric.Interval {
	var box []numeric.Interval
	for _, leaf := range X.Vars() {
		m, err := measureOf(leaf)
		if err != nil || m.log == nil || len(m.atoms) > 0 {
			return numeric.Interval{}
		}
		if box = append(box, m.extent()); tail > 0 {
			window := m.table.Window(tail)
			box[len(box)-1] = numeric.Interval{Lo: m.origin + window.Lo, Hi: m.origin + window.Hi}
		}
	}
	return formula.Compile(X, X.Vars()...).Bounds(box...)
}

// wrap returns a new source that is the phase modulo its period, or nil where that cannot be had.
func wrap(wave formula.Wave) *Expr {
	l, err := lawOf(wave.Phase)
	if err != nil || len(l.atoms) > 0 || !l.leftOut.IsZero() {
		return nil
	}
	if l.wraps[wave.Period].computed == nil {
		m, err := l.asNode().measure()
		if err != nil {
			return nil
		}
		s := m.wrappedDensity(wave.Period)
		if s == nil {
			return nil
		}
		r := wrappedPhase{newComputed(wave.Phase.Meter(), func() (*unnormalized, error) { return s, nil })}
		if whole, err := r.measure(); err != nil || math.Abs(whole.total.Float()-1) > 1e4*m.accuracy() {
			return nil
		}
		l.wraps = map[float64]wrappedPhase{wave.Period: r}
	}
	return model.New(wave.Phase.Meter(), wave.Phase.String(), l.wraps[wave.Period])
}

func (m *measure) wrappedDensity(period float64) *unnormalized {
	x, unit := formula.NewVar(m.x.Meter(), "x"), fadeTurns*period
	// The wrapped value runs over the turn around 0, where floats are dense.
	shift := math.Remainder(m.origin, period)
	var terms []*Expr
	logRest := m.log
	for _, sharp := range m.sharpPlaces(period, fadeReach*unit) {
		beyond := func(from, to *Expr) *Expr { return halved(formula.Erfc(div(sub(from, to), formula.Const(unit)))) }
		lo, hi := formula.Const(sharp.Lo), formula.Const(sharp.Hi)
		first, last := math.Floor((max(sharp.Lo-fadeReach*unit, m.lo)+shift)/period), math.Ceil((min(sharp.Hi+fadeReach*unit, m.hi)+shift)/period)
		if float64(len(terms))+last-first > mostTurns || max(-first, last) > 1e7 {
			return nil
		}
		for turn := first; turn <= last; turn++ {
			at := add(x, formula.Const(turn*period-shift))
			density := mul(formula.Exp(m.log.Substitute(m.x, at)), mul(beyond(lo, at), beyond(at, hi)))
			terms = append(terms, formula.If(model.Within(at, formula.Const(m.lo), formula.Const(m.hi)), density, zero))
		}
		logRest = add(logRest, formula.LogOfPositive(add(beyond(m.x, lo), beyond(hi, m.x))))
	}
	rest, err := m.scope().Integrand(logRest).Over(m.lo, m.hi)
	if err != nil {
		return nil
	}
	log := formula.LogOfPositive(add(append(terms, formula.Const(rest.Total.Float()/period))...))
	return &unnormalized{x: x, log: log, lo: -period / 2, hi: period / 2, tolerance: max(m.tolerance, wrappedTolerance)}
}

// sharpPlaces returns the intervals, in order, that hold each end of a smooth piece and each narrow
// cell, with a margin. They are further apart than two margins.
func (m *measure) sharpPlaces(period, margin float64) (places []numeric.Interval) {
	sharp := m.table.NarrowFeatures(smoothTurns * period)
	sort.Slice(sharp, func(i, j int) bool { return sharp[i].Lo < sharp[j].Lo })
	for _, s := range sharp {
		if n := len(places); n > 0 && s.Lo-margin < places[n-1].Hi+2*margin {
			places[n-1].Hi = max(places[n-1].Hi, s.Hi+margin)
		} else {
			places = append(places, numeric.Interval{Lo: s.Lo - margin, Hi: s.Hi + margin})
		}
	}
	return places
}
