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
	log     *Piecewise
	repeats bool
	// Tolerance is the error allowed in one cell, as a share of the whole.
	Tolerance float64
	// Depth is the share of the whole down to which cells keep their own digits too.
	Depth float64
}

// Integrand prepares e^log for integration.
func (s *Scope) Integrand(log *formula.Expr) *Integrand {
	return &Integrand{log: s.Piecewise(formula.Steady(log)), repeats: formula.Repeats(log), Tolerance: 1e-13, Depth: 1}
}

// maxCells bounds the work of one integral; maxBlindCells does where each value is costly.
const (
	maxCells      = 100000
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
}

// Over integrates from lo to hi. A divergent integral is no error: its Total is infinite.
// With an error that wraps ErrUnresolved, the table is the best that could be had.
func (f *Integrand) Over(lo, hi float64) (*Table, error) {
	in := &integrator{Integrand: f}
	cuts := append(slices.Clone(f.log.scope.Hints), 0)
	cuts = append(slices.DeleteFunc(cuts, func(x float64) bool { return !(lo < x && x < hi) }), lo, hi)
	slices.Sort(cuts)
	cuts = slices.CompactFunc(cuts, numeric.Same)
	for i := 1; i < len(cuts) && lo < hi; i++ {
		root := newCell(f.log.whole, cuts[i-1], cuts[i])
		root.edges = [2]bool{true, true}
		in.roots = append(in.roots, root)
		in.cut(root)
	}
	in.refine()
	if in.err != nil {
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
	if in.repeats {
		work = trialBudget
	}
	lo, hi := c.extent()
	pieces, err := in.log.cutWithin(lo, hi, work)
	in.cells += 4
	if middle := numeric.Split(c.lo, c.hi); err != nil && in.repeats && middle != c.lo && middle != c.hi {
		in.cells += 16
		in.halve(c, middle, uncut)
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
	if math.IsInf(c.hi, 0) && c.state != uncut && !c.chart.blind && c.lo < numeric.Far/2 {
		in.halve(c, numeric.Far, bounded)
		return
	}
	if c.state != uncut && (math.IsInf(c.hi, 0) && c.lo > 0 || c.lo == 0 && c.hi <= 1/numeric.Far) {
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
	if c.mass.IsInf() {
		in.diverges = c
	}
	if c.error.IsNaN() {
		c.error = wide.Inf
	}
	in.total = in.total.Add(c.mass)
	in.open.put(c.error, c)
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
		{chart: c.chart, lo: c.lo, hi: middle, edges: [2]bool{c.edges[0], false}, state: state, doubts: c.doubts},
		{chart: c.chart, lo: middle, hi: c.hi, edges: [2]bool{false, c.edges[1]}, state: state, doubts: c.doubts},
	}
	for _, child := range c.children {
		in.start(child)
	}
	if c.chart.direction < 0 {
		slices.Reverse(c.children)
	}
}

func (in *integrator) refine() {
	limit := maxCells
	if in.log.whole.IsBlind() {
		limit = maxBlindCells + 8*len(in.roots)
	}
	negligible := func() bool { return !in.total.Times(in.Tolerance * in.Depth).Less(in.open.top()) }
	for len(in.open) > 0 && in.err == nil && in.diverges == nil && in.cells < limit {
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
	case c.state == uncut:
		in.cut(c)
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
		if c.sample(); math.IsNaN(c.height) || c.series == nil && c.chart.f.compiled().Err() != nil && c.chart.blind && !c.error.IsZero() {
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
// is so far out that only rounding can be to blame.
func (in *integrator) failAt(c *cell) {
	if c.lo > 0x1p100 || c.hi < 0x1p-100 {
		return
	}
	lo, hi := c.extent()
	in.err = cmp.Or(c.chart.f.compiled().Err(), undefinedOn(Piece{Lo: lo, Hi: hi}))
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
		if in.total = in.total.Add(c.mass.Sub(mass)); c.mass.IsInf() {
			in.diverges = c
		}
		return false
	}
	if c.hi-c.lo < 512*numeric.Epsilon*c.lo {
		if c.state != sampled {
			c.sample()
			in.total = in.total.Add(c.mass)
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
	if c.chart.origin != 0 || c.edges[0] == c.edges[1] || width > c.lo/256 {
		return false
	}
	origin, direction := c.chart.direction*c.lo, c.chart.direction
	if c.edges[1] {
		origin, direction = c.chart.direction*c.hi, -direction
	}
	view := c.chart.f.From(origin, direction)
	near := &chart{origin: origin, direction: direction, f: view.Change, flip: 1, offset: view.Value.Float(), floor: 1 / numeric.Far, blind: c.chart.blind}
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
