package calculus

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// An Integrand is a function that is never negative, given by its logarithm.
type Integrand struct {
	log *Piecewise
	// Tolerance is the error allowed in one cell, as a share of the whole.
	Tolerance float64
	// Depth is the share of the whole down to which cells keep their own digits too.
	Depth float64
	// Floor is an error that is allowed however small the whole is.
	Floor wide.Float
	// Interpolated is set where the table's Density will be used.
	Interpolated bool
	// Ceiling may bound the integral between two places, more tightly than the formula does.
	Ceiling func(lo, hi float64) float64
	// MaxCells bounds the work.
	MaxCells int
}

// Integrand prepares e^log for integration.
func (s *Scope) Integrand(log *formula.Expr) *Integrand {
	return &Integrand{log: s.Piecewise(formula.Steady(log)), Tolerance: 1e-13, Depth: 1, MaxCells: 100000}
}

// Lower limits on cells: where each value is costly, and before a tail is tried as an endless wave.
const (
	trialCells    = 6000
	maxBlindCells = 1500
)

// integrator refines the cell with the largest possible error, until none matters.
type integrator struct {
	*Integrand
	roots    []*cell
	open     queue[*cell]
	total    wide.Float
	cells    int
	diverges *cell
	err      error
	effort   effort
	swamped  bool
}

// Over integrates from lo to hi. A divergent integral is no error: its Total is infinite.
// With an error that wraps ErrUnresolved, the table is the best that could be had.
func (f *Integrand) Over(lo, hi float64) (*Table, error) {
	limit := f.MaxCells
	if f.log.whole.IsBlind() {
		limit = min(limit, maxBlindCells)
	}
	if !f.log.repeats || !math.IsInf(hi-lo, 0) || f.log.whole.IsBlind() {
		return f.integrate(lo, hi, limit)
	}
	if table, err := f.integrate(lo, hi, min(limit, trialCells)); err == nil {
		return table, nil
	}
	var tails [2]*cell
	for i, end := range []float64{lo, hi} {
		direction := math.Copysign(1, end)
		if start := waveStart(f.log.whole, min(direction*lo, direction*hi), direction); math.IsInf(end, 0) && start > 0 {
			tail := newCell(f.log.whole, min(direction*start, end), max(direction*start, end))
			if tail.top = start; f.waveTail(tail) {
				tails[i] = tail
			}
		}
	}
	return f.integrate(lo, hi, limit, tails[:]...)
}

// integrate refines cells up to a limit. Tails, if given, stand ready for the lower and the upper end, or are nil.
func (f *Integrand) integrate(lo, hi float64, limit int, tails ...*cell) (*Table, error) {
	in := &integrator{Integrand: f, effort: startEffort()}
	from, to := lo, hi
	tails = append(tails, nil, nil)
	if tails[0] != nil {
		from, in.roots = -tails[0].lo, tails[:1:1]
		in.queue(tails[0])
	}
	if tails[1] != nil {
		to = tails[1].lo
	}
	cuts := append(slices.Clone(f.log.scope.Hints), 0)
	cuts = append(slices.DeleteFunc(cuts, func(x float64) bool { return !(from < x && x < to) }), from, to)
	slices.Sort(cuts)
	cuts = slices.CompactFunc(cuts, numeric.Same)
	for i := 1; i < len(cuts) && from < to; i++ {
		root := newCell(f.log.whole, cuts[i-1], cuts[i])
		root.edges = [2]bool{true, true}
		in.roots = append(in.roots, root)
		in.cut(root)
	}
	if tails[1] != nil {
		in.roots = append(in.roots, tails[1])
		in.queue(tails[1])
	}
	if in.refine(limit + 8*len(in.roots)); in.err != nil {
		return nil, in.err
	}
	return in.table(lo, hi)
}

// newCell covers an interval that lies on one side of 0.
func newCell(f *Smooth, lo, hi float64) *cell {
	c := &chart{direction: 1, flip: 1, f: f, floor: 1 / numeric.Far, blind: f.IsBlind()}
	if hi <= 0 {
		c.direction, c.flip, lo, hi = -1, -1, -hi, -lo
	}
	return &cell{chart: c, lo: lo + 0, hi: hi}
}

// cut replaces a cell by its smooth pieces, or by two halves where there are too many.
func (in *integrator) cut(c *cell) {
	work := fullBudget
	if in.log.repeats {
		work = trialBudget
	}
	lo, hi := c.extent()
	pieces, err := []Piece(nil), ErrTooManyPieces
	if !c.bound.Is(interval.Rough) || !in.log.hasManyTurns(lo, hi) {
		pieces, err = in.log.cutWithin(lo, hi, work)
	}
	in.cells += 4
	if middle := numeric.Split(c.lo, c.hi); err != nil && in.log.repeats && middle != c.lo && middle != c.hi {
		in.cells += 16
		in.halve(c, middle, uncut)
		return
	}
	if in.log.repeats && (err != nil || c.hi < 1/numeric.Far) {
		c.settled, c.error = true, wide.Max(c.error, in.total)
		return
	}
	in.err = cmp.Or(in.err, err)
	c.children = []*cell{}
	for _, piece := range pieces {
		if piece.F == nil {
			in.err = cmp.Or(in.err, undefinedOn(piece))
		} else if !piece.F.IsConstant() || piece.F.At(0) != math.Inf(-1) {
			child := newCell(piece.F, piece.Lo, piece.Hi)
			child.edges, child.state = [2]bool{true, true}, bounded
			c.children = append(c.children, child)
			in.start(child)
		}
	}
}

// start bounds a new cell and queues it.
func (in *integrator) start(c *cell) {
	in.cells++
	if math.IsInf(c.hi, 0) && c.state != uncut && !c.chart.blind {
		if horizon := c.chart.horizon(); c.lo < horizon/2 {
			in.halve(c, horizon, bounded)
			return
		}
	}
	if c.chart.blind && math.IsInf(c.hi, 0) {
		c.error = wide.Inf // its trend is costly, and may never be needed
	} else if c.state != uncut && (math.IsInf(c.hi, 0) && c.lo > 0 || c.lo == 0 && c.hi <= 1/numeric.Far) {
		c.extrapolate()
	} else {
		c.bound = c.chart.f.Range(c.chart.span(c.lo, min(c.hi, numeric.Far)))
		c.error = c.upper()
	}
	in.queue(c)
}

func (in *integrator) queue(c *cell) {
	if c.mass.IsInf() && c.state == extrapolated && c.chart.blind && c.canGoFurther() {
		c.mass = wide.Zero
	}
	if c.error.IsNaN() {
		c.error = wide.Inf
	}
	if in.applyCeiling(c); c.mass.IsInf() {
		in.diverges = c
	}
	in.total = in.total.Add(c.mass)
	in.open.put(c.error, c)
}

func (in *integrator) applyCeiling(c *cell) {
	if in.Ceiling == nil {
		return
	}
	lo, hi := c.extent()
	// A cell may be thinner than a float, and a ceiling too low for one.
	ceiling := wide.Of(max(in.Ceiling(math.Nextafter(lo, math.Inf(-1)), math.Nextafter(hi, math.Inf(1))), 1e-290))
	if ceiling.Times(2).Less(c.mass) {
		c.mass, c.error, c.series = wide.Zero, ceiling, nil
	}
	c.error = wide.Min(c.error, ceiling)
}

// canGoFurther reports whether a cell at an end may hand part of itself to the samples.
func (c *cell) canGoFurther() bool {
	if math.IsInf(c.hi, 0) {
		return c.chart.blind && c.lo < 0x1p200
	}
	return c.hi > c.chart.floor && (!c.chart.blind || c.hi > 0x1p-200)
}

func (in *integrator) halve(c *cell, middle float64, state cellState) {
	c.children = []*cell{
		{chart: c.chart, lo: c.lo, hi: middle, edges: [2]bool{c.edges[0], false}, state: state, doubts: c.doubts, parent: c},
		{chart: c.chart, lo: middle, hi: c.hi, edges: [2]bool{false, c.edges[1]}, state: state, doubts: c.doubts, parent: c},
	}
	for _, child := range c.children {
		in.start(child)
	}
	if c.chart.direction < 0 {
		slices.Reverse(c.children)
	}
}

// isSwamped reports whether a total is so far from 1 that rounding in its logarithm is larger than a doubt about it.
func isSwamped(doubt, total wide.Float) bool {
	rounding := 64 * numeric.Epsilon * math.Abs(total.Log())
	return rounding > 1e-7 && !math.IsInf(rounding, 0) && doubt.Add(total).Div(total).Log() <= rounding
}

func (in *integrator) refine(limit int) {
	negligible := func() bool {
		in.swamped = isSwamped(in.open.top().Times(64), in.total)
		return in.swamped || !wide.Max(in.Floor, in.total.Times(in.Tolerance*in.Depth)).Less(in.open.top())
	}
	for len(in.open) > 0 && in.err == nil && in.diverges == nil && in.cells < limit && !in.effort.isSpent() {
		if negligible() {
			if in.recount(); negligible() {
				return
			}
		}
		c := in.open.take()
		mass := c.mass
		if !in.improve(c) {
			continue
		}
		if in.total = in.total.Sub(mass); in.total.Times(1e3).Less(mass) {
			in.recount()
		}
	}
}

// recount adds up the cells again, as taking a large one out of the total leaves rounding behind.
func (in *integrator) recount() {
	in.total = wide.Zero
	eachLeaf(in.roots, func(c *cell) { in.total = in.total.Add(c.mass) })
}

func eachLeaf(cells []*cell, visit func(*cell)) {
	for _, c := range cells {
		if c.children == nil {
			visit(c)
		}
		eachLeaf(c.children, visit)
	}
}

// improve takes the next step with a cell, and reports false where it is left as it is.
func (in *integrator) improve(c *cell) bool {
	switch {
	case c.settled:
		return false
	case c.state == uncut:
		in.cut(c)
		return true
	case c.state == bounded && math.IsInf(c.hi, 0) && c.lo > 0:
		c.extrapolate()
		in.queue(c)
		return true
	case c.state == bounded && !c.chart.blind && (!c.logarithmic() || !c.bound.Is(interval.Rough)):
		lo, hi := c.chart.span(c.lo, c.hi)
		if c.state = tightened; c.bound.Width().Float() > 3 {
			c.bound = c.chart.f.tighten(c.bound, lo, hi)
			c.error = c.upper()
		}
		in.queue(c)
		return true
	case c.state <= tightened && c.canSample():
		if c.sample(in); math.IsNaN(c.height) || c.series == nil && c.chart.f.compiled(0, 0).Err() != nil && c.chart.blind && !c.error.IsZero() {
			in.failAt(c)
		}
		if c.lo == 0 && c.chart.blind && c.mass.Times(1e-4).Less(c.error) && c.hi < 0x1p-8*max(1, math.Abs(c.chart.origin)) {
			c.tryExtrapolating()
		}
		in.queue(c)
		return true
	case c.state >= sampled && c.error.Less(wide.Min(in.total, c.mass.Times(100)).Times(in.Tolerance)),
		c.state == sampled && c.isNoisy(),
		c.state == extrapolated && !c.canGoFurther():
		return false
	}
	return in.divide(c)
}

// failAt ends the search at a cell where the integrand has no value, unless that
// is so far out, or so thin, that only rounding can be to blame.
func (in *integrator) failAt(c *cell) {
	if c.lo > 0x1p100 || c.hi < 0x1p-100 || c.hi-c.lo < 512*numeric.Epsilon*math.Abs(c.chart.origin+c.chart.direction*c.lo) {
		return
	}
	lo, hi := c.extent()
	in.err = cmp.Or(in.err, c.chart.f.compiled(0, 0).Err(), undefinedOn(Piece{Lo: lo, Hi: hi}))
}

// tryExtrapolating keeps whichever of the fit and the trend has the smaller error.
func (c *cell) tryExtrapolating() {
	trend := *c
	if trend.extrapolate(); trend.error.Less(c.error) || trend.mass.IsInf() && !c.canGoFurther() {
		*c = trend
	}
}

func (in *integrator) divide(c *cell) bool {
	if in.recentre(c) {
		return true
	}
	middle := numeric.Split(c.lo, c.hi)
	if c.lo == 0 && c.chart.origin != 0 {
		middle = max(min(middle, c.hi/16), c.chart.floor)
	}
	if c.lo == 0 && !c.canGoFurther() {
		mass := c.mass
		c.tryExtrapolating()
		in.applyCeiling(c)
		if in.total = in.total.Add(c.mass.Sub(mass)); c.mass.IsInf() {
			in.diverges = c
		}
		return false
	}
	// A sliver between two ends can still be halved, and each half read from its own end.
	halves := c.edges[0] && c.edges[1] && !c.chart.blind && !c.chart.isView && c.lo < middle && middle < c.hi
	if c.hi-c.lo < 512*numeric.Epsilon*c.lo && !halves {
		if c.state != sampled {
			c.sample(in)
			in.total = in.total.Add(c.mass)
		}
		if c.chart.blind && c.series != nil {
			c.error = wide.Min(c.error, c.unit.Times(2)) // no peak can hide between so few floats
		}
		return false
	}
	in.halve(c, middle, bounded)
	return true
}

// recentre reads a small cell at the end of a piece by its distance from that
// end, where floats are as dense as they are at 0.
func (in *integrator) recentre(c *cell) bool {
	width := c.hi - c.lo
	if c.chart.isView || c.edges[0] == c.edges[1] {
		return false
	}
	atZero := c.lo == 0 && c.edges[0] && c.hi < 0x1p-8 && c.chart.f.IsBlurredAtZero(c.chart.flip)
	if !atZero && width > c.lo/256 {
		return false
	}
	origin, direction := c.chart.direction*c.lo, c.chart.direction
	if c.edges[1] {
		origin, direction = c.chart.direction*c.hi, -direction
	}
	view := c.chart.f.From(origin, direction)
	near := &chart{isView: true, origin: origin, direction: direction, f: view.Change, flip: 1, offset: view.Value.Float(), floor: 1 / numeric.Far, blind: c.chart.blind}
	if !view.Exact {
		near.floor = max(min(math.Abs(origin)*0x1p-32, width/256), 64*numeric.Epsilon*math.Abs(origin))
	}
	c.children = []*cell{{chart: near, hi: width, edges: [2]bool{true, false}, state: bounded}}
	in.start(c.children[0])
	return true
}

// ErrUnresolved is wrapped by the error for an integral whose digits could not be had.
var ErrUnresolved = errors.New("could not be resolved")

func unresolvedNear(x float64) error {
	if math.Abs(x) > 1e100 {
		return fmt.Errorf("the integral %w in its tail", ErrUnresolved)
	}
	return fmt.Errorf("the integral %w near %.6g", ErrUnresolved, x)
}
