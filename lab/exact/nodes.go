// Package exact works out the law of a formula over a model, and its moments, without draws.
//
// Each node of the model is either primitive, with a measure of its own, or a formula of primitive
// ones. A formula is split into mixture components of at most two continuous sources, by summing out
// the discrete ones and merging others a pair at a time. A component of one source is pushed forward
// along its monotone branches, and one of two along its level curves. Each answer is a [Result].
package exact

import (
	"errors"
	"math"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// A primitive node has a density of its own. Its functions do their work once, when first called.
type primitive struct {
	unnormalized func() (*unnormalized, error)
	measure      func() (*measure, error)
}

func newPrimitive(meter *effort.Meter, find func() (*unnormalized, error)) *primitive {
	p := &primitive{unnormalized: effort.Once(meter, find)}
	p.measure = effort.Once(meter, func() (*measure, error) {
		u, err := p.unnormalized()
		if err != nil {
			return nil, err
		}
		return u.normalize()
	})
	return p
}

// A derived node is a formula of other sources.
type derived struct {
	check   func() (mayBeUndefined bool, err error)
	formula func() (*Expr, error)
	// omitted is a remark on what the check found and let pass.
	omitted string
}

func newDerived(meter *effort.Meter, check func() (bool, error), find func() (*Expr, error)) *derived {
	d := &derived{check: effort.Once(meter, check)}
	d.formula = effort.Once(meter, func() (*Expr, error) {
		if _, err := d.check(); err != nil {
			return nil, err
		}
		return find()
	})
	return d
}

// analysisOf returns the *primitive or the *derived of a source, whose parameters must have values.
func analysisOf(leaf *Expr) any {
	node, meter := model.SourceOf(leaf).Node, leaf.Meter()
	return model.Cached(node.Shared(), func() any {
		sound := func() (bool, error) { return false, nil }
		switch node := node.(type) {
		case *model.Member:
			return primitiveOfMember(meter, node)
		case *model.Table:
			return newPrimitive(meter, func() (*unnormalized, error) { return ofTable(node) })
		case *model.Typed:
			return newPrimitive(meter, func() (*unnormalized, error) { return ofTyped(node) })
		case *model.Coordinate:
			return ofCoordinate(meter, node)
		case *model.Child:
			return ofChild(node)
		case *model.Replica:
			return newDerived(meter, sound, func() (*Expr, error) { return Resolved(node.Of), nil })
		case *model.Mixture:
			return newDerived(meter, sound, func() (*Expr, error) { return Resolved(node.Formula()), nil })
		case *model.Cumulative:
			return newDerived(meter, sound, node.Formula)
		case *model.Condition:
			return ofCondition(meter, node).derived
		case *model.Item:
			return ofCondition(meter, node.Condition).derived
		case *model.Weighted:
			return newDerived(meter, sound, func() (*Expr, error) { return ofWeighted(node) })
		case *model.Unknown:
			return ofInference(meter, node.Inference).derived
		case *model.Sum:
			return newDerived(meter, sound, func() (*Expr, error) { return sumOfCopies(Resolved(node.Of), node.Copies) })
		case *model.IID:
			return newDerived(meter, sound, func() (*Expr, error) { return nil, ErrEstimateOnly }) // see Resolved
		}
		return node.(numericalNode).density()
	})
}

func isPrimitive(leaf *Expr) bool {
	_, is := analysisOf(leaf).(*primitive)
	return is
}

// measureOf is for a primitive source.
func measureOf(leaf *Expr) (*measure, error) { return analysisOf(leaf).(*primitive).measure() }

// Check finds what is wrong with the definition of a new source, so that it is told where it was typed.
// That a density cannot be normalized is not: it may be meant as a prior.
func Check(leaf *Expr) (mayBeUndefined bool, err error) {
	if len(model.Parameters(leaf)) > 0 {
		return false, nil
	}
	switch analysis := analysisOf(leaf).(type) {
	case *derived:
		return analysis.check()
	case *primitive:
		_, err = analysis.unnormalized()
	}
	return false, err
}

// A numericalNode is one that this package makes, for a density that it has worked out.
type numericalNode interface {
	model.Node
	density() *primitive
}

// A computed node is the plain kind of numericalNode.
type computed struct {
	model.Base
	*primitive
}

func newComputed(meter *effort.Meter, find func() (*unnormalized, error)) *computed {
	return &computed{primitive: newPrimitive(meter, find)}
}

func (c *computed) density() *primitive { return c.primitive }

func (*computed) Parents() []*Expr { return nil }

func (*computed) Rebuild([]*Expr) ([]*Expr, error) {
	panic("a computed node has no parameters to bind")
}

// A restriction is a source within a range, beyond which it has next to no mass.
type restriction struct {
	*computed
	of model.Node
}

// A wrappedPhase is a phase modulo its period.
type wrappedPhase struct{ *computed }

// standardOf returns the standard form of a source, or nil.
func standardOf(leaf *Expr) *model.Standard {
	node := model.SourceOf(leaf).Node
	for r, is := node.(restriction); is; r, is = node.(restriction) {
		node = r.of
	}
	if member, is := node.(*model.Member); is {
		return member.Standard()
	}
	return nil
}

// hasFactor reports whether a source depends on others.
func hasFactor(leaf *Expr) bool { return model.SourceOf(leaf).Factor != nil }

// isFlat reports whether a source has its density all in its factor. Its measure is then its marginal.
func isFlat(leaf *Expr) bool { return model.Is[*model.Coordinate](leaf) }

// narrowRange is the width, as a fraction of an end, below which the ends' floats do not give it to enough digits.
const narrowRange = 1e-5

func primitiveOfMember(meter *effort.Meter, node *model.Member) *primitive {
	p := newPrimitive(meter, func() (*unnormalized, error) { return ofMember(node) })
	if form, normalize := node.Standard(), p.measure; form != nil && form.IsNormal {
		p.measure = effort.Once(meter, func() (*measure, error) {
			m, err := normalize()
			if values, failure := formula.Floats(form.Centre, form.Scale); err == nil && failure == nil {
				m.mean, m.sd = values[0], values[1]
			}
			return m, err
		})
	}
	return p
}

func ofMember(m *model.Member) (*unnormalized, error) {
	if m.HasLists() {
		return nil, errors.New("a distribution with a list as a parameter can be used only in loglik")
	}
	lo, hi := m.Support()
	ends, err := formula.Floats(append([]*Expr{lo, hi}, m.Params...)...)
	if err != nil {
		return nil, err
	}
	if m.IsDiscrete() {
		ladder, _ := m.Ladder() // its parameters have their floats
		u, err := ofLadder(ladder, ends[0], ends[1])
		if err == nil {
			formula.MeterOf(m.Params...).Spend(len(u.atoms) * effort.Atom)
		}
		return u, err
	}
	u := &unnormalized{x: formula.NewVar(formula.MeterOf(m.Params...), "x"), lo: ends[0], hi: ends[1]}
	if u.hi-u.lo < narrowRange*math.Abs(u.lo) {
		u.origin, u.lo = u.lo, 0
		u.hi, err = formula.Float(sub(hi, lo))
	}
	u.log = m.LogDensity(u.value())
	return u, err
}

// A sourceCache has what is kept with one source.
type sourceCache struct {
	// expansion is a derived source's own copy of its node's formula.
	expansion *Expr
	// laws and merged are of the formulas in which it is the last source, by their keys. A nil in merged stands for a failure.
	laws   map[uint64]func() (*law, error)
	merged map[uint64]*computed
	// statistics has the variables that stand for sets of statistics of a random sample.
	statistics map[uint64][]*Expr
}

func cacheOf(leaf *Expr) *sourceCache {
	return model.Cached(&model.SourceOf(leaf).Cache, func() *sourceCache { return &sourceCache{} })
}

// inPrimitives writes e in primitive sources alone.
func inPrimitives(e *Expr) (*Expr, error) { return unfold(e, nil) }

// keepingSums is inPrimitives, but that each iidsum stays one source.
func keepingSums(e *Expr) (*Expr, error) {
	return unfold(e, func(leaf *Expr, _ *model.Sum) (*Expr, error) { return leaf, nil })
}

// unfold puts each derived source's formula in its place, again and again. If given, sums says what stands for an iidsum.
func unfold(e *Expr, sums func(leaf *Expr, sum *model.Sum) (*Expr, error)) (*Expr, error) {
	for _, leaf := range model.Sources(e) {
		var by *Expr
		var err error
		switch sum := model.As[*model.Sum](leaf); {
		case isPrimitive(leaf):
			continue
		case sum != nil && sums != nil:
			by, err = sums(leaf, sum)
		default:
			by, err = expansionOf(leaf)
			if err == nil {
				by, err = unfold(by, sums)
			}
		}
		if err != nil {
			return nil, err
		}
		e = e.Substitute(leaf, by)
	}
	return e, nil
}

// expansionOf is a derived source's formula, on sources that nothing else has, but for a child's parents.
func expansionOf(leaf *Expr) (*Expr, error) {
	cache := cacheOf(leaf)
	if cache.expansion == nil {
		definition, err := analysisOf(leaf).(*derived).formula()
		if err != nil {
			return nil, err
		}
		if model.Is[*model.Child](leaf) {
			cache.expansion = definition
			return definition, nil
		}
		// Sources that a condition or a likelihood keeps together are the items of one list.
		items, err := formula.Items(model.Clone(definition)[0])
		if err != nil {
			return nil, err
		}
		for i, member := range model.WithPartners(leaf) {
			cacheOf(member).expansion = items[i]
		}
	}
	return cache.expansion, nil
}
