package calculus

import (
	"cmp"
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// integrator is globally adaptive quadrature. It keeps the cells in a priority queue by their error, which is an
// interval bound until a cell is sampled, and refines the worst until all are within the tolerance.
type integrator struct {
	*Integrand
	roots []*cell
	open  numeric.Queue[*cell]
	// unbounded has the cells of a periodic formula that have no finite bound. They may hold endless poles, so they
	// alternate with the others, nearest to 0 first.
	unbounded         numeric.Queue[*cell]
	total             wide.Float
	cells             int
	diverges          *cell
	err               error
	roundingDominates bool
}

// integrate refines cells up to a limit. Tails, if given, stand ready for the lower and the upper end, or are nil.
func (f *Integrand) integrate(lo, hi float64, limit int, tails ...*cell) (*Table, error) {
	in := &integrator{Integrand: f}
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
	if unit := f.log.whole.unit(-1); unit < 1 {
		cuts = append(cuts, -unit, unit) // a tail may reach past 0, to a side that has no hints
	}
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
	in.refine(limit + 8*len(in.roots))
	if in.err != nil {
		return nil, in.err
	}
	return in.table(lo, hi)
}

// newCell covers an interval that lies on one side of 0.
func newCell(f *Smooth, lo, hi float64) *cell {
	c := &coordinateMap{direction: 1, flip: 1, f: f, resolution: 1 / numeric.Far, noBounds: f.HasNoBounds()}
	if hi <= 0 {
		c.direction, c.flip, lo, hi = -1, -1, -hi, -lo
	}
	return &cell{coords: c, lo: lo + 0, hi: hi}
}

// cut replaces a cell by its smooth pieces, or by two halves where there are too many.
func (in *integrator) cut(c *cell) {
	work := fullBudget
	if in.log.repeats {
		work = trialBudget
	}
	lo, hi := c.extent()
	pieces, err := []Piece(nil), ErrTooManyPieces
	if !c.bound.Is(interval.NarrowFeature) || !in.log.hasManyTurns(lo, hi) {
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
		if piece.F == nil && !in.SkipUndefined {
			in.err = cmp.Or(in.err, undefinedOn(piece))
		} else if piece.F != nil && (!piece.F.IsConstant() || piece.F.At(0) != math.Inf(-1)) {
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
	in.meter().Spend(effort.Cell)
	if math.IsInf(c.hi, 0) && c.state != uncut && !c.coords.noBounds {
		if tailStart := c.coords.tailStart(); c.lo < tailStart/2 {
			in.halve(c, tailStart, bounded)
			return
		}
	}
	if c.coords.noBounds && math.IsInf(c.hi, 0) {
		c.error = wide.Inf // extrapolating is costly, and may never be needed
	} else if c.state != uncut && (math.IsInf(c.hi, 0) && c.lo > 0 || c.lo == 0 && c.hi <= 1/numeric.Far) {
		c.extrapolate()
	} else {
		c.bound = c.coords.f.Range(c.coords.span(c.lo, min(c.hi, numeric.Far)))
		c.error = c.upper()
	}
	in.queue(c)
}

func (in *integrator) queue(c *cell) {
	if c.mass.IsInf() && c.state == extrapolated && c.coords.noBounds && c.canSplitEnd() {
		c.mass = wide.Zero
	}
	if c.error.IsNaN() {
		c.error = wide.Inf
	}
	in.applyUpperBound(c)
	if c.mass.IsInf() {
		in.diverges = c
	}
	in.total = in.total.Add(c.mass)
	if c.error.IsInf() && in.log.repeats {
		lo, hi := c.extent()
		in.unbounded.Put(wide.Of(-min(math.Abs(lo), math.Abs(hi))), c)
	} else {
		in.open.Put(c.error, c)
	}
}

func (in *integrator) applyUpperBound(c *cell) {
	if in.UpperBound == nil {
		return
	}
	lo, hi := c.extent()
	// Round outward, as a cell may be narrower than an ulp and the bound may underflow.
	upperBound := wide.Of(max(in.UpperBound(math.Nextafter(lo, math.Inf(-1)), math.Nextafter(hi, math.Inf(1))), tiny))
	if upperBound.Times(2).Less(c.mass) {
		c.mass, c.error, c.series = wide.Zero, upperBound, nil
	}
	c.error = wide.Min(c.error, upperBound)
}

// canSplitEnd reports whether a cell that reaches t = 0 or t = ∞ can still be split.
func (c *cell) canSplitEnd() bool {
	if math.IsInf(c.hi, 0) {
		return c.coords.noBounds && c.lo < noBoundsReach
	}
	return c.hi > c.coords.resolution && (!c.coords.noBounds || c.hi > 1/noBoundsReach)
}

func (in *integrator) halve(c *cell, middle float64, state cellState) {
	c.children = []*cell{
		{coords: c.coords, lo: c.lo, hi: middle, edges: [2]bool{c.edges[0], false}, state: state, retries: c.retries, parent: c},
		{coords: c.coords, lo: middle, hi: c.hi, edges: [2]bool{false, c.edges[1]}, state: state, retries: c.retries, parent: c},
	}
	for _, child := range c.children {
		in.start(child)
	}
	if c.coords.direction < 0 {
		slices.Reverse(c.children)
	}
}

// isWithinLogRounding reports whether a total is so far from 1 that the rounding of its logarithm exceeds the given
// error.
func isWithinLogRounding(absError, total wide.Float) bool {
	rounding := formulaRounding * math.Abs(total.Log())
	return rounding > maxAcceptedError && !math.IsInf(rounding, 0) && absError.Add(total).Div(total).Log() <= rounding
}

func (in *integrator) refine(limit int) {
	negligible := func() bool {
		in.roundingDominates = isWithinLogRounding(in.open.Top().Times(64), in.total)
		return in.roundingDominates || !wide.Max(in.Floor, in.total.Times(in.Tolerance*in.Depth)).Less(in.open.Top())
	}
	for turn := 0; in.open.Len()+in.unbounded.Len() > 0 && in.err == nil && in.diverges == nil && in.cells < limit; turn++ {
		var c *cell
		if in.unbounded.Len() > 0 && (turn%2 == 0 || in.open.Len() == 0 || negligible()) {
			c, in.roundingDominates = in.unbounded.Take(), false
		} else {
			if negligible() {
				in.recount()
				if negligible() && in.unbounded.Len() == 0 {
					return
				}
			}
			c = in.open.Take()
		}
		mass := c.mass
		if !in.improve(c) {
			continue
		}
		in.total = in.total.Sub(mass)
		if in.total.Times(recountRatio).Less(mass) {
			in.recount()
		}
	}
}

// recount adds up the cells again, as taking a large one out of the total leaves rounding behind.
func (in *integrator) recount() {
	in.meter().Spend(in.cells * effort.Recount)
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
