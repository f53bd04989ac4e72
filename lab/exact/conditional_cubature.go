package exact

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/kernel"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// The density of a nearly linear formula of measured quantities. The normal ones are rotated so that one, t, runs along
// the gradient. Given all the others, the density is that of t over the formula's slope, by a change of one variable.
// The others then matter only through curvature, so a few Gauss nodes of each take the mean of that.
const (
	maxConditionalPoints = 6000
	// conditionalTolerance is the error allowed in the log density, by the rules and again by its polynomials.
	conditionalTolerance = 1e-10
	maxDensityPieces     = 32
	// mostBend is the factor by which the slope may differ from that at the centre, and maxSlopeBoxes the work of showing so.
	mostBend, maxSlopeBoxes = 1e5, 1000
	// longestStep is that of Newton's method in t, and under flatSlope of the centre's slope a line may be about to fold.
	longestStep, flatSlope = 4, 0.05
	// designSteps bring an end near enough, and endExcess is how far the probability beyond it may then pass the reach's.
	designSteps, endExcess = 30, 10
	// checkedTail, times the probability beyond the reach, is the furthest tail in which the rules must agree.
	checkedTail = 1e7
	// roughestFit is the error of the log density in its last pieces.
	roughestFit = 0.1
	// reachPerVariable widens a ball of normal variables so that no more lies outside it than beyond one variable's reach.
	reachPerVariable = 0.2
)

// A reach is how far t is followed, in standard deviations, and the probability beyond that.
type reach struct{ t, tail float64 }

// The first reach serves any question that floats can. The second is for a formula with a pole or much curvature beyond it.
var reaches = []reach{{30, 1e-197}, {8.7, cubatureTail}}

// withNearlyNormalPart returns the component with one source in place of the largest such formula in it, if it has one.
// For a deep tail it leaves a formula of two sources to the double integral, which has no limit to its reach.
func (s component) withNearlyNormalPart(deep bool) (simpler component, ok bool) {
	if !slices.ContainsFunc(model.Sources(add(s.f, s.log)), func(leaf *Expr) bool { return standardOf(leaf) != nil && standardOf(leaf).IsNormal }) {
		return s, false
	}
	f, log := formula.AgainstZero(s.f), formula.AgainstZero(s.log)
	both, stand := add(f, log), formula.NewVar(s.meter(), "")
	for _, part := range slices.Backward(formula.Parts(both)) {
		if len(part.Vars()) < 2 || deep && len(part.Vars()) == 2 || slices.ContainsFunc(part.Vars(), func(leaf *Expr) bool { return standardOf(leaf) == nil }) ||
			formula.HasSwitches(part) || formula.Extract(f, part, stand) == nil || formula.Extract(log, part, stand) == nil {
			continue
		}
		if by := nearlyNormal(part); by != nil {
			s.f, s.log = formula.Extract(f, part, by), formula.Extract(log, part, by)
			return s, true
		}
	}
	return s, false
}

// nearlyNormal returns a formula of one new source that has the distribution of X, whose sources count as independent; or nil.
func nearlyNormal(X *Expr) *Expr {
	origin := centreOf(X, centredSpread)
	if origin == nil {
		origin = zero
	}
	keeper := cacheOf(X.Vars()[len(X.Vars())-1])
	r, tried := keeper.merged[X.Key()]
	if !tried {
		r = nearlyNormalNode(sub(X, origin))
		if len(keeper.merged) >= keptLaws || keeper.merged == nil {
			keeper.merged = map[uint64]*computed{}
		}
		keeper.merged[X.Key()] = r
	}
	if r == nil {
		return nil
	}
	return add(origin, model.New(X.Meter(), X.String(), r))
}

func nearlyNormalNode(X *Expr) *computed {
	for _, reach := range reaches {
		c := newConditional(X, reach)
		if c == nil {
			continue
		}
		s := c.fitted()
		if s == nil {
			continue
		}
		if !isSurelyDefined(X) && s.undefined.probeTails(X) != nil {
			return nil
		}
		r := newComputed(X.Meter(), func() (*unnormalized, error) { return s, nil })
		if m, err := r.measure(); err == nil && math.Abs(m.total.Float()-1) < 10*conditionalTolerance {
			return r
		}
	}
	return nil
}

// A conditional is a formula in standard variables, with the direction of t among them.
type conditional struct {
	reach
	forms     []*model.Standard
	f, slope  *formula.Program
	gradient  *formula.Several
	direction []float64
	// pivot is the variable whose place t takes. The others keep theirs, but for the rotation.
	pivot int
	// ends are the least and the greatest value that is followed.
	ends [2]float64
	// steepness is the slope along t at the centre, and radius that of the ball in which the slope is known to stay positive.
	steepness, radius float64
}

func newConditional(X *Expr, r reach) *conditional {
	s := inStandardForm(X, r.tail)
	if s == nil || math.Pow(2, float64(len(s.forms)-1)) > maxConditionalPoints {
		return nil
	}
	c := &conditional{reach: r, forms: s.forms, f: formula.Compile(s.f, s.variables...), direction: make([]float64, len(s.forms))}
	centre, box := make([]float64, len(s.forms)), make([]interval.Range, len(s.forms))
	c.radius = r.t + reachPerVariable*float64(len(s.forms))
	partials, gradient, length := make([]*Expr, len(s.forms)), make([]float64, len(s.forms)), 0.0
	for i, z := range s.variables {
		partials[i], box[i] = formula.Derivative(s.f, z), interval.Of(-1, 1)
		gradient[i] = formula.Compile(partials[i], s.variables...).At(centre...)
		if s.forms[i].IsNormal {
			c.direction[i], box[i], length = gradient[i], interval.Of(-c.radius, c.radius), math.Hypot(length, gradient[i])
		}
		if math.Abs(c.direction[i]) > math.Abs(c.direction[c.pivot]) {
			c.pivot = i
		}
	}
	slope := zero
	for i := range c.direction {
		if c.direction[i] /= length; s.forms[i].IsNormal {
			slope = add(slope, times(c.direction[i], partials[i]))
		}
	}
	c.slope, c.gradient = formula.Compile(slope, s.variables...), formula.CompileSeveral(partials, s.variables...)
	c.steepness = length
	if !wide.Normal(length) || !c.rises(slope, s.variables, box) {
		return nil
	}
	c.ends = c.valuesAt((r.t + c.radius) / 2)
	return c
}

// valuesAt returns the least and the greatest value where the normal variables are a distance t from their centre. From each
// corner of the uniform ones it turns towards the gradient, as Hasofer and Lind do for a design point.
func (c *conditional) valuesAt(t float64) [2]float64 {
	var uniforms []int
	for i, form := range c.forms {
		if !form.IsNormal {
			uniforms = append(uniforms, i)
		}
	}
	ends, at := [2]float64{math.Inf(1), math.Inf(-1)}, make([]float64, len(c.forms))
	for corner := range 2 << len(uniforms) {
		outward, towards := t*float64(corner&1*2-1), slices.Clone(c.direction)
		for range designSteps {
			floats.ScaleTo(at, outward/floats.Norm(towards, 2), towards)
			for k, i := range uniforms {
				at[i] = float64(corner>>(k+1)&1*2 - 1)
			}
			value := c.f.At(at...)
			ends = [2]float64{min(ends[0], value), max(ends[1], value)}
			gradient := c.gradient.At(at...)
			for _, i := range uniforms {
				gradient[i] = 0
			}
			// A full turn may swing to and fro.
			floats.Scale(1/floats.Norm(towards, 2), towards)
			floats.AddScaled(towards, 0.5/floats.Norm(gradient, 2), gradient)
		}
	}
	return ends
}

// rises shows by bisection that the slope along t stays near the centre's, in the part of a box that is within reach.
// A corner is not: its normal variables are all far out at once.
func (c *conditional) rises(slope *Expr, variables []*Expr, whole []interval.Range) bool {
	least, most := c.steepness/mostBend, c.steepness*mostBend
	bends, middle := make([]*formula.Program, len(whole)), make([]float64, len(whole))
	open := [][]interval.Range{whole}
	for boxes := 0; len(open) > 0; boxes++ {
		box := open[len(open)-1]
		open = open[:len(open)-1]
		nearest, centre := 0.0, 0.0
		for i, side := range box {
			if middle[i] = (side.Lo.Float() + side.Hi.Float()) / 2; c.forms[i].IsNormal {
				nearest, centre = math.Hypot(nearest, side.Abs().Lo.Float()), math.Hypot(centre, middle[i])
			}
		}
		if slopes := c.slope.Range(box...); nearest > c.radius || slopes.Lo.Float() > least && slopes.Hi.Float() < most {
			continue
		}
		// The mean value theorem is tighter where a variable stands in several places.
		at, change, worst, split := c.slope.At(middle...), 0.0, -1.0, 0
		if boxes > maxSlopeBoxes || centre < c.radius && !(least < at && at < most) {
			return false
		}
		for i, side := range box {
			if bends[i] == nil {
				bends[i] = formula.Compile(formula.Derivative(slope, variables[i]), variables...)
			}
			share := bends[i].Range(box...).Abs().Hi.Mul(side.Width()).Float() / 2
			if change += share; share > worst {
				worst, split = share, i
			}
		}
		if !(at-change > least && at+change < most) {
			other := slices.Clone(box)
			box[split].Hi, other[split].Lo = wide.Of(middle[split]), wide.Of(middle[split])
			open = append(open, box, other)
		}
	}
	return true
}

// A fan is the lines along which t runs, one for each node of the other variables.
type fan struct {
	starts  [][]float64
	weights []float64
	// t is where each line last met a level, from which it is a short way to the next.
	t []float64
	// limits are how far each line is followed. One that flattens outside the ball is cut back to its chord of that.
	limits, chords []float64
}

// fan lays out the rules of the given orders. Householder's reflection takes the pivot's axis to t's, and the other axes across it.
func (c *conditional) fan(orders []int) *fan {
	rules, count := make([]gaussRule, len(orders)), 1
	for i, order := range orders {
		switch {
		case i == c.pivot:
			rules[i] = gaussRule{[]float64{0}, []float64{1}}
		case order >= len(cubatureOrders) || count*cubatureOrders[order] > maxConditionalPoints:
			return nil
		default:
			rules[i], count = ruleFor(c.forms[i], order), count*cubatureOrders[order]
		}
	}
	starts, weights := grid(rules)
	mirror := slices.Clone(c.direction)
	mirror[c.pivot] += math.Copysign(1, mirror[c.pivot])
	for row := range weights {
		along := 0.0
		for i, m := range mirror {
			along += m * starts[i][row]
		}
		for i, m := range mirror {
			starts[i][row] -= m * along / math.Abs(mirror[c.pivot])
		}
	}
	// Past this limit, a line adds nothing beside those that are within reach.
	lines := &fan{starts: starts, weights: weights, limits: slices.Repeat([]float64{c.t + 2*longestStep}, len(weights))}
	for row := range weights {
		left := c.radius * c.radius
		for i, form := range c.forms {
			if form.IsNormal {
				left -= starts[i][row] * starts[i][row]
			}
		}
		lines.chords = append(lines.chords, math.Sqrt(max(left, 0)))
	}
	return lines
}

// logDensity solves for t on each line by Newton's method. It is NaN where that does not settle.
func (c *conditional) logDensity(lines *fan, y float64) float64 {
	const mostSteps, settled = 60, 1e-12
	if lines == nil {
		return math.NaN()
	}
	n := len(lines.weights)
	if lines.t == nil {
		lines.t = slices.Repeat([]float64{c.t * (2*(y-c.ends[0])/(c.ends[1]-c.ends[0]) - 1)}, n)
	}
	t, values, slopes, at := lines.t, make([]float64, n), make([]float64, n), slices.Clone(lines.starts)
	for i := range at {
		if c.direction[i] != 0 {
			at[i] = make([]float64, n)
		}
	}
	for step, moved := 0, math.Inf(1); !(moved < settled*c.t); step++ {
		for i, start := range lines.starts {
			if c.direction[i] != 0 {
				floats.AddScaledTo(at[i], start, c.direction[i], t)
			}
		}
		c.f.Block(values, at...)
		c.slope.Block(slopes, at...)
		moved = 0
		stride := longestStep * math.Pow(0.9, float64(step))
		for row, slope := range slopes {
			next := t[row] + max(-stride, min((y-values[row])/slope, stride))
			if math.Abs(t[row]) >= lines.chords[row] && !(slope > flatSlope*c.steepness && wide.Finite(next)) {
				if lines.limits[row], slopes[row] = lines.chords[row], math.Inf(1); !(slope > 0 && wide.Finite(next)) {
					next = t[row]
				}
			}
			next = max(-lines.limits[row], min(next, lines.limits[row]))
			moved, t[row] = max(moved, math.Abs(next-t[row])), next
		}
		if step == mostSteps || math.IsNaN(moved) || slices.Min(slopes) <= 0 {
			return math.NaN()
		}
	}
	for row, at := range t {
		values[row] = -at * at / 2
	}
	highest := floats.Max(values)
	floats.AddConst(-highest, values)
	kernel.Exp(values, values)
	kernel.Div(values, values, slopes)
	return highest + math.Log(floats.Dot(values, lines.weights)/math.Sqrt(2*math.Pi))
}

// convergedFan raises the order of each variable until that changes nothing, and then checks them all together.
func (c *conditional) convergedFan() *fan {
	checked := c.valuesAt(math.Sqrt(c.t*c.t - 2*math.Log(checkedTail)))
	at := func(orders []int) (logs [3]float64) {
		lines := c.fan(orders)
		for k, y := range []float64{checked[0], numeric.Inside(checked[0], checked[1]), checked[1]} {
			if lines != nil {
				lines.t = nil
			}
			logs[k] = c.logDensity(lines, y)
		}
		return logs
	}
	gap := func(a, b [3]float64) float64 {
		// So far out, the density has no effect on anything to that accuracy.
		const atEnds = 1e-3
		return max(atEnds*math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1]), atEnds*math.Abs(a[2]-b[2]))
	}
	orders := make([]int, len(c.forms))
	for i := range orders {
		own := make([]int, len(orders))
		for before := at(own); i != c.pivot; orders[i]++ {
			own[i]++
			next := at(own)
			if change := gap(before, next); math.IsNaN(change) {
				return nil
			} else if change < conditionalTolerance {
				break
			}
			before = next
		}
	}
	higher := slices.Clone(orders)
	for i := range higher {
		higher[i]++
	}
	if c.fan(higher) == nil {
		return nil
	}
	for before := at(orders); ; {
		lines := c.fan(orders)
		for i := range orders {
			orders[i]++
		}
		next := at(orders)
		if change := gap(before, next); math.IsNaN(change) {
			return nil
		} else if change < conditionalTolerance {
			return lines
		}
		before = next
	}
}

// fitted fits the log density by polynomials, or is nil.
func (c *conditional) fitted() *unnormalized {
	lines := c.convergedFan()
	if lines == nil {
		return nil
	}
	// The probability beyond an end is about its density, over the rate at which that falls.
	for k, end := range c.ends {
		step := (c.ends[1-k] - end) / 100
		if log := c.logDensity(lines, end); !(math.Exp(log)*math.Abs(step) <= endExcess*c.tail*max(c.logDensity(lines, end+step)-log, 1)) {
			return nil
		}
	}
	s := &unnormalized{x: formula.NewVar(c.f.Meter(), "x"), lo: c.ends[0], hi: c.ends[1], cutTail: c.tail, truncated: c.tail == cubatureTail}
	var limits, cases []*Expr
	for open := []numeric.Interval{{Lo: s.lo, Hi: s.hi}}; len(open) > 0; {
		span := open[len(open)-1]
		open = open[:len(open)-1]
		middle, half := (span.Lo+span.Hi)/2, (span.Hi-span.Lo)/2
		var logs [numeric.Points]float64
		for j, u := range &numeric.Nodes {
			logs[j] = c.logDensity(lines, middle+half*u)
		}
		// Near the ends, the density is known no better than the probability that was left out.
		tolerance := conditionalTolerance + c.tail/c.steepness/math.Exp(slices.Max(logs[:]))
		switch fit := numeric.Fit(&logs); {
		case fit.Error() < min(tolerance, roughestFit):
			limits = append(limits, formula.Const(span.Lo))
			cases = append(cases, formula.Polynomial(fit.Monomials(conditionalTolerance/10), div(sub(s.x, formula.Const(middle)), formula.Const(half))))
		case math.IsNaN(fit.Error()) || len(cases)+len(open) > maxDensityPieces:
			return nil
		default:
			middle = numeric.Inside(span.Lo, span.Hi)
			open = append(open, numeric.Interval{Lo: middle, Hi: span.Hi}, numeric.Interval{Lo: span.Lo, Hi: middle})
		}
	}
	s.log = choose(func(limit *Expr) *Expr { return formula.LessEq(limit, s.x) }, limits[1:], cases)
	s.error = 10 * conditionalTolerance
	return s
}
