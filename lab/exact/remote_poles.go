package exact

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// V/I has no mean if I is normal, because of a pole that may be a hundred standard deviations away.
// This file cuts such remote poles, and undefined parts, off a formula whose moments are asked for.

// cutTails are the probabilities, tried in turn, that each cut leaves out.
var cutTails = []float64{1e-30, 1e-22, 1e-18, 1e-16}

// A Truncation is a formula without its remote poles and undefined parts.
type Truncation struct {
	Formula *Expr
	// cuts describe what is left out, and mass bounds its probability.
	cuts []string
	mass float64
	// edges are the extremes of the formula beside the cuts.
	edges []float64
}

// Remark says what is left out.
func (t *Truncation) Remark() string {
	return fmt.Sprintf("Left out: %s, with probability %s, as the formula has a pole or no value beyond that.",
		strings.Join(t.cuts, " and "), spelled(wide.Of(t.mass), 2))
}

// reach is how far the formula is from a centre at its cuts.
func (t *Truncation) reach(centre float64) (most float64) {
	for _, v := range t.edges {
		most = max(most, math.Abs(v-centre))
	}
	return most
}

// WithoutRemotePoles cuts what it can off X. It returns nil where X has nothing to cut, or what it has is not remote.
func WithoutRemotePoles(X *Expr) *Truncation {
	X, err := keepingSums(Resolved(X))
	if err != nil {
		return nil
	}
	t := &Truncation{Formula: X}
	for _, leaf := range model.Sources(X) {
		if sum := model.As[*model.Sum](leaf); sum != nil {
			t.cutCopies(leaf, sum)
		}
	}
	if formula.WhereDefined(X, zero) != zero && !t.cutSources() {
		t.cutDenominators()
	}
	if len(t.cuts) == 0 || t.mass >= negligible {
		return nil
	}
	return t
}

func (t *Truncation) cutCopies(leaf *Expr, s *model.Sum) {
	each := WithoutRemotePoles(s.Of)
	if each == nil {
		return
	}
	if sum, err := model.IIDSum(each.Formula, s.N); err == nil {
		t.Formula, t.cuts, t.mass = t.Formula.Substitute(leaf, sum), append(t.cuts, each.cuts...), t.mass+float64(s.Copies)*each.mass
	}
}

// isRegular is Program.IsRegular, for boxes whose infinite ends are only approached.
func isRegular(X *Expr, leaves []*Expr) func(box []numeric.Interval) bool {
	program := formula.Compile(X, leaves...)
	return func(box []numeric.Interval) bool { return program.IsRegular(rangesOf(box)...) }
}

func rangesOf(box []numeric.Interval) []interval.Range {
	sides := make([]interval.Range, len(box))
	for i, side := range box {
		sides[i] = interval.Of(max(side.Lo, -numeric.Far), min(side.Hi, numeric.Far))
	}
	return sides
}

// cutSources narrows the ranges of independent continuous sources, each at no more ends than it must.
// It reports whether the formula is regular then.
func (t *Truncation) cutSources() bool {
	leaves := model.Sources(t.Formula)
	whole, measures := slices.Repeat([]numeric.Interval{numeric.Line}, len(leaves)), make([]*measure, len(leaves))
	for i, leaf := range leaves {
		if isPrimitive(leaf) {
			m, err := measureOf(leaf)
			if err != nil {
				return false
			}
			whole[i] = m.extent()
			if !hasFactor(leaf) && len(m.atoms) == 0 {
				measures[i] = m
			}
		}
	}
	regular := isRegular(t.Formula, leaves)
	if regular(whole) {
		return true
	}
	for _, tail := range cutTails {
		box := slices.Clone(whole)
		for i, m := range measures {
			if m != nil {
				box[i] = m.valuesWithin(tail)
			}
		}
		if !regular(box) {
			continue
		}
		t.bound(leaves, box)
		for i := range box {
			for _, ends := range [][2]*float64{{&box[i].Hi, &whole[i].Hi}, {&box[i].Lo, &whole[i].Lo}} {
				cut := *ends[0]
				if *ends[0] = *ends[1]; !regular(box) {
					*ends[0] = cut
				}
			}
		}
		for i, leaf := range leaves {
			if box[i] != whole[i] {
				t.cutSource(leaf, measures[i], box[i], tail)
			}
		}
		return true
	}
	return false
}

// bound notes how far the formula goes, with the sources of its denominators anywhere in a box and the others in their bulk.
func (t *Truncation) bound(leaves []*Expr, box []numeric.Interval) {
	box = slices.Clone(box)
	denominators := add(append(formula.Denominators(t.Formula), zero)...)
	for i, leaf := range leaves {
		if sketched, err := sketch(leaf); err == nil && !denominators.Has(leaf) {
			if values := typicalValues(sketched); len(values) > 0 {
				box[i] = numeric.Interval{Lo: slices.Min(values), Hi: slices.Max(values)}
			}
		}
	}
	bounds := formula.Compile(t.Formula, leaves...).Bounds(box...)
	t.edges = append(t.edges, bounds.Lo, bounds.Hi)
}

// valuesWithin is the range that leaves out the given probability on each side, or the whole range where that is not found.
func (m *measure) valuesWithin(tail float64) numeric.Interval {
	if m.log == nil {
		return m.extent()
	}
	if m.windows == nil {
		m.windows = map[float64]numeric.Interval{}
	}
	if _, known := m.windows[tail]; !known {
		values := m.extent()
		if window, err := m.window(tail); err == nil {
			values = numeric.Interval{Lo: m.origin + window.Lo, Hi: m.origin + window.Hi}
		}
		m.windows[tail] = values
	}
	return m.windows[tail]
}

func (t *Truncation) cutSource(leaf *Expr, m *measure, to numeric.Interval, tail float64) {
	note := func(relation string, at float64) {
		at = roundest(at, math.Abs(at-m.origin-m.roughQuantile(0.5))/1000)
		cut := leaf.Name() + relation + strconv.FormatFloat(at, 'g', -1, 64)
		if names := model.DefinedTogether(leaf); len(names) > 1 {
			cut = "a far tail of [" + strings.Join(names, ", ") + "]" // their independent sources would mean nothing to a reader
		}
		if t.mass += tail; !slices.Contains(t.cuts, cut) {
			t.cuts = append(t.cuts, cut)
		}
	}
	if to.Lo > m.extent().Lo {
		note(" < ", to.Lo)
	}
	if to.Hi < m.extent().Hi {
		note(" > ", to.Hi)
	}
	t.Formula = t.Formula.Substitute(leaf, m.restricted(leaf, to, 0))
}

// restricted returns a new source that is another within a range. cutTail is as for an unnormalized measure.
func (m *measure) restricted(leaf *Expr, to numeric.Interval, cutTail float64) *Expr {
	cut := m.unnormalized
	if to.Lo > m.extent().Lo {
		cut.lo = to.Lo - m.origin
	}
	if to.Hi < m.extent().Hi {
		cut.hi = to.Hi - m.origin
	}
	cut.cutTail = max(cut.cutTail, cutTail)
	return model.New(leaf.Meter(), leaf.Name(), restriction{newComputed(leaf.Meter(), func() (*unnormalized, error) { return &cut, nil }), model.SourceOf(leaf).Node})
}

// cutDenominators keeps each denominator away from 0, if it is next to never near there. It serves where
// the sources depend on each other, or a box around them is too wide, as one is for a difference.
func (t *Truncation) cutDenominators() {
	for i := 0; i < len(formula.Denominators(t.Formula)); i++ { //nolint:intrange // each cut changes the formula
		d := formula.Denominators(t.Formula)[i]
		sketched, err := sketch(d)
		if err != nil || isRegular(div(one, sketched), model.Sources(sketched))(extents(model.Sources(sketched))) {
			continue
		}
		values := typicalValues(sketched)
		if len(values) == 0 || !(slices.Max(values)-slices.Min(values) < math.Abs(values[0])) {
			continue
		}
		for _, prob := range []float64{0.25, 1.0 / 64} {
			limit := formula.Const(prob * values[0])
			// Unlike an if, a max has bounds that keep it from 0 even far out, where rounding joins the cut to the pole.
			near, relation, away := formula.Less(d, limit), " < ", formula.Max(d, limit)
			if values[0] < 0 {
				near, relation, away = formula.Less(limit, d), " > ", formula.Min(d, limit)
			}
			p, err := probabilityOf(near)
			if err != nil || p.value.Float() >= negligible/2 {
				continue
			}
			if !p.value.IsZero() {
				atLimit, _ := sketch(formula.WithDenominator(t.Formula, d, limit))
				t.cuts, t.mass, t.edges = append(t.cuts, inOwnNames(d).String()+relation+limit.String()), t.mass+max(p.value.Float(), 1/numeric.Far), append(t.edges, typicalValues(atLimit)...)
				t.Formula = formula.WithDenominator(t.Formula, d, away)
			}
			break
		}
	}
}

// inOwnNames writes variables that were defined together by their names, and not by the independent sources that make them.
func inOwnNames(e *Expr) *Expr {
	for _, input := range slices.Backward(model.CorrelatedInputs(e)) {
		e = e.ReplacePart(input.Expr, formula.NewVar(e.Meter(), input.Name))
	}
	return e
}

func extents(leaves []*Expr) (box []numeric.Interval) {
	for _, leaf := range leaves {
		side := numeric.Line
		if m, err := measureOf(leaf); err == nil {
			side = m.extent()
		}
		box = append(box, side)
	}
	return box
}

// signChange is about the probability that a formula of primitive sources has the sign that it has the less often. It is 0 if no probe saw both.
func signChange(e *Expr) wide.Float {
	var most [2]wide.Float
	for _, v := range typicalValues(e) {
		if v != 0 {
			most[int(math.Copysign(1, v)+1)/2] = wide.One
		}
	}
	for _, ray := range probes(e) {
		for _, p := range ray {
			if sign := p.value.Sign(); sign != 0 {
				most[(sign+1)/2] = wide.Max(most[(sign+1)/2], p.mass)
			}
		}
	}
	return wide.Min(most[0], most[1])
}

// IsSingular reports whether probes find a pole of X, or a part where it has no value.
func IsSingular(X *Expr) bool {
	X, err := sketch(X)
	if err != nil {
		return false
	}
	for _, d := range formula.Denominators(X) {
		if !signChange(d).IsZero() {
			return true
		}
	}
	var u undefinedPart
	return !isSurelyDefined(X) && (u.probeTails(X) != nil || !u.mass.IsZero())
}

var errPole = errors.New("this is undefined, as the formula has a pole where a denominator changes its sign" + waysOn)

const waysOn = "; ask for the median or quantiles instead, or leave out the cause with given(X, condition)"

// checkNoPole is for the methods that would not notice a rare pole: draws and tables. X is a formula of primitive sources.
func checkNoPole(X *Expr) error {
	if isRegular(X, model.Sources(X))(extents(model.Sources(X))) {
		return nil
	}
	for _, d := range formula.Denominators(X) {
		if signChange(d).Float() < negligible {
			continue
		}
		// A pole of 1/x or worse shows as growth in proportion, which atan(y/x) or a condition does not have.
		const near, nearer = 1e-20, 1e-40
		size := func(at float64) (most float64) {
			for _, v := range typicalValues(formula.WithDenominator(X, d, formula.Const(at))) {
				most = max(most, math.Abs(v))
			}
			return most
		}
		for _, side := range []float64{1, -1} {
			if size(side*nearer) > size(side*near)*near/nearer/2 {
				return errPole
			}
		}
	}
	return nil
}

// Decides reports whether a moment would change if the cuts were moved, within the negligible part.
func (t *Truncation) Decides(answer *Expr, order float64) bool {
	sketched, err := sketch(t.Formula)
	if err != nil {
		return true
	}
	value, _ := formula.Wide(answer)
	values, size := typicalValues(sketched), value.Abs()
	if len(values) == 0 {
		return true
	}
	if order == 1 {
		size = size.Add(wide.Of(math.Abs(values[0])))
	}
	return size.Times(truncationError).Less(wide.Of(t.reach(values[0])).Pow(wide.Of(order)).Times(negligible))
}
