package exact

import (
	"math"
	"slices"
	"sort"

	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// This file looks at a formula without integrating it: at typical points, and along rays into the tails.

// sketch is inPrimitives(X), but that each iidsum is one copy, stretched to about the sum's centre and spread.
// It has the shape of X at no cost, and is for choosing methods, never for answers.
func sketch(X *Expr) (*Expr, error) {
	X, err := withoutStatistics(X)
	if err == nil {
		X, err = withStandIns(X, 2)
	}
	if err != nil {
		return nil, err
	}
	X, err = unfold(X, func(_ *Expr, sum *model.Sum) (*Expr, error) {
		return sketchOfSum(sum.Of, formula.Const(float64(sum.Copies)))
	})
	if err != nil {
		return nil, err
	}
	sketched := withChildrenAs(func(c *child) (by *Expr) {
		if sum := model.As[*model.Sum](c.Of); sum != nil && err == nil {
			by, err = sketchOfSum(sum.Of, c.args[0])
		}
		return by
	}, X)
	return sketched[0], err
}

func sketchOfSum(of, n *Expr) (*Expr, error) {
	term, err := sketch(of)
	if err != nil {
		return nil, err
	}
	values, mean, root := typicalValues(term), 0.0, formula.Sqrt(n)
	for _, v := range values {
		mean += v / float64(len(values))
	}
	return add(times(mean, sub(n, root)), mul(root, model.Clone(term)[0])), nil
}

// roughQuantile is a value of x with about the given probability below it.
func (m *measure) roughQuantile(p float64) float64 {
	if m.log != nil {
		return m.table.ApproxQuantile(p, false)
	}
	for _, a := range m.atoms {
		if p -= a.mass.Float(); p <= 0 {
			return a.at
		}
	}
	return m.atoms[len(m.atoms)-1].at
}

// typicalPoints are spread over the bulk of some measures by a Weyl sequence, in each one's own x. The first is central.
func typicalPoints(measures []*measure) (points [][]float64) {
	const count, bulk = 12, 0.96
	for k := range count {
		point := make([]float64, len(measures))
		for i, m := range measures {
			_, u := math.Modf(numeric.AboutHalf + float64(k)*math.Cbrt(math.Phi*float64(i+3)))
			point[i] = m.roughQuantile((1-bulk)/2 + bulk*u)
		}
		points = append(points, point)
	}
	return points
}

func measuresOf(leaves []*Expr) (measures []*measure, err error) {
	measures = make([]*measure, len(leaves))
	for i := 0; i < len(leaves) && err == nil; i++ {
		measures[i], err = measureOf(leaves[i])
	}
	return measures, err
}

// typicalValues are those of a formula of primitive sources at typicalPoints, where it has one.
func typicalValues(X *Expr) (values []float64) {
	leaves := model.Sources(X)
	measures, err := measuresOf(leaves)
	if err != nil {
		return nil
	}
	program := formula.Compile(X, leaves...)
	for _, point := range typicalPoints(measures) {
		for i, m := range measures {
			point[i] += m.origin
		}
		if v := program.At(point...); wide.Finite(v) {
			values = append(values, v)
		}
	}
	return values
}

// A step is a value on the way into a tail, with the logarithm of the probability that it stands for.
type step struct{ at, logMass float64 }

// raySteps is the length of a ray. The first fineSteps are a quarter of a doubling apart, and the rest ever further.
const raySteps, fineSteps = 56, 32

// ray goes from a source's median towards one end. A member of a Joint has its weight in the factor.
func (m *measure) ray(side float64, flat bool) (steps []step) {
	median := m.roughQuantile(0.5)
	if m.log == nil {
		first := sort.Search(len(m.atoms), func(i int) bool { return m.atoms[i].at >= median })
		stride := max(1, float64(sort.Search(len(m.atoms), func(i int) bool { return m.atoms[i].at >= m.roughQuantile(0.75) })-first))
		for k := range raySteps {
			a := m.atoms[int(max(0, min(float64(first)+side*math.Ceil(stride*rayDistance(k)), float64(len(m.atoms)-1))))]
			steps = append(steps, step{a.at, a.mass.Log()})
		}
		return steps
	}
	density := formula.Compile(m.log, m.x)
	spread, room := m.roughQuantile(0.75)-m.roughQuantile(0.25), max(side*(m.lo-median), side*(m.hi-median))
	distance := func(k int) (travelled, left float64) {
		d := spread * rayDistance(k)
		return d / (1 + d/room), room / (1 + d/room)
	}
	for k := range raySteps {
		travelled, left := distance(k)
		at := median + side*travelled
		if left < travelled {
			at = max(side*m.lo, side*m.hi)*side - side*max(left, 8*numeric.Epsilon*math.Abs(at))
		}
		logMass := math.Log(min(travelled, left) / 4)
		if !flat {
			logMass += density.At(at)
		}
		steps = append(steps, step{m.origin + at, logMass})
	}
	return steps
}

func rayDistance(k int) float64 {
	beyond := float64(max(0, k-fineSteps))
	return math.Exp2(float64(k-4)/4 + beyond*beyond/4)
}

// directions are those of the rays among n sources: along each axis, between each two, and to the corners.
func directions(n int) (all [][]float64) {
	const mostForPairs, mostForCorners = 10, 6
	along := func(sides map[int]float64) {
		direction := make([]float64, n)
		for i, side := range sides {
			direction[i] = side
		}
		all = append(all, direction)
	}
	for _, side := range []float64{-1, 1} {
		for i := range n {
			along(map[int]float64{i: side})
			for j := 0; j < i && n <= mostForPairs; j++ {
				along(map[int]float64{i: side, j: 1})
				along(map[int]float64{i: side, j: -1})
			}
		}
		if n > mostForCorners {
			all = append(all, slices.Repeat([]float64{side}, n))
		}
	}
	for corner := 0; 2 < n && n <= mostForCorners && corner < 1<<n; corner++ {
		direction := make([]float64, n)
		for i := range direction {
			direction[i] = float64(corner>>i&1*2 - 1)
		}
		all = append(all, direction)
	}
	return all
}

// deepestQuestion is the log probability down to which a formula with no bounds is probed. Each of its values is a question, and those further out are slow to fail.
const deepestQuestion = -1e4

// A probe is a formula's value at a point in the tails, and about the probability of being near there.
type probe struct{ value, mass wide.Float }

// probes evaluates a formula of primitive sources along each ray, where the sources have a density.
func probes(X *Expr) (rays [][]probe) {
	leaves := model.WithPartners(X)
	measures, err := measuresOf(leaves)
	if err != nil {
		return nil
	}
	centre, steps, tie := make([]float64, len(leaves)), make([][2][]step, len(leaves)), zero
	logWidths := make([]float64, len(leaves))
	for i, m := range measures {
		flat := isFlat(leaves[i])
		centre[i], steps[i] = m.origin+m.roughQuantile(numeric.AboutHalf), [2][]step{m.ray(-1, flat), m.ray(1, flat)}
		if flat {
			logWidths[i] = math.Log(m.roughQuantile(0.75) - m.roughQuantile(0.25))
		}
	}
	for _, t := range model.Factors(leaves) {
		tie = add(tie, t.Log)
		if t.Joint != nil {
			total, _ := FactorTotal(t) // the members' measures have found it
			tie = sub(tie, formula.Const(total.Log()))
		}
	}
	values, ties := formula.Compile(X, leaves...), formula.Compile(tie, leaves...)
	for _, direction := range directions(len(leaves)) {
		var ray []probe
		for k := range raySteps {
			point, logMass := slices.Clone(centre), 0.0
			for i, side := range direction {
				if side == 0 {
					logMass += logWidths[i]
				} else {
					s := steps[i][int(side+1)/2][k]
					point[i], logMass = s.at, logMass+s.logMass
				}
			}
			if mass := wide.Exp(logMass + ties.At(point...)); mass.Sign() > 0 && (!X.HasNoBounds() || mass.Log() > deepestQuestion) {
				ray = append(ray, probe{values.Wide(point...), mass})
			}
		}
		rays = append(rays, ray)
	}
	return rays
}

// tailContribution is about the most that one tail adds to the mean of |X|, from where less than a given probability is left.
func tailContribution(X *Expr, rarity float64) (most wide.Float) {
	for _, ray := range probes(X) {
		var sum wide.Float
		for k, p := range ray {
			if p.mass.Float() < rarity && p.value.IsFinite() && (k == 0 || p != ray[k-1]) {
				sum = sum.Add(p.value.Abs().Mul(p.mass))
			}
		}
		most = wide.Max(most, sum)
	}
	return most
}
