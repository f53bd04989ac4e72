// Package model says what the random variables are. A variable is a formula whose leaves are sources
// of randomness, and each source is a [Node]: a named family, a typed density, a condition, and so on.
// A node's parents are the formulas that define it. Nothing here integrates or draws.
package model

import (
	"errors"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
)

// Expr is short for a formula.
type Expr = formula.Expr

// A Source is what a leaf of a random variable stands for. Independent copies of it share its Node.
type Source struct {
	Node Node
	// Factor is set where it depends on other sources.
	Factor *Factor
	// Cache is for what is worked out about this source and no copy of it.
	Cache

	declared bool
	// origin has the variables of the definition that first used it.
	origin []Input
	// free are the variables of its node's parents that still lack a value.
	free []*Expr
}

// Sizes returns magnitudes that the source's values may have: those of its parameters, and their reciprocals, as one may be a rate.
func (s *Source) Sizes() (sizes []float64) {
	if m, is := s.Node.(*Member); is {
		for _, p := range m.Params {
			for _, size := range formula.Sizes(p) {
				sizes = append(sizes, size, 1/size)
			}
		}
	}
	return sizes
}

// A Cache holds what a later package has worked out about the thing that it is part of.
type Cache struct{ value any }

// Cached returns the value in a cache, which build makes when it is first asked for.
func Cached[T any](c *Cache, build func() T) T {
	if c.value == nil {
		c.value = build()
	}
	return c.value.(T)
}

// A Factor makes sources dependent: their joint density has the further factor e^Log.
type Factor struct {
	Members []*Expr
	Log     *Expr
	// Joint is set where the factor is just what a Joint was given.
	Joint *Joint
	// Cache is shared with the factors of independent copies.
	*Cache
}

// NewFactor makes some sources, which must be new, depend on each other.
func NewFactor(members []*Expr, log *Expr) *Factor {
	f := &Factor{Members: members, Log: log, Cache: &Cache{}}
	for _, member := range members {
		SourceOf(member).Factor = f
	}
	return f
}

// New returns a new independent variable of a node.
func New(meter *effort.Meter, name string, node Node) *Expr {
	return formula.NewLeaf(meter, name, &Source{Node: node, free: freeVars(node.Dummies(), node.Parents()...)})
}

// SourceOf returns what e stands for if it is a single source, and otherwise nil.
func SourceOf(e *Expr) *Source {
	s, _ := e.Owner().(*Source)
	return s
}

// As returns the node of e if e is a single source with a node of that type, and otherwise nil.
func As[N Node](e *Expr) (node N) {
	if s := SourceOf(e); s != nil {
		node, _ = s.Node.(N)
	}
	return node
}

// Is reports whether e is a single source with a node of the given type.
func Is[N Node](e *Expr) bool {
	s := SourceOf(e)
	if s == nil {
		return false
	}
	_, is := s.Node.(N)
	return is
}

// IsRandom reports whether e depends on a random variable.
func IsRandom(e *Expr) bool { return len(Sources(e)) > 0 }

// Sources returns the underlying variables of e, in order of creation.
func Sources(e *Expr) []*Expr {
	return slices.DeleteFunc(slices.Clone(e.Vars()), func(v *Expr) bool { return SourceOf(v) == nil })
}

// WithPartners returns the sources of the formulas, all that share a factor with them, and all that their random parameters are made of.
func WithPartners(formulas ...*Expr) []*Expr { return withPartners(nil, formulas) }

func withPartners(all, formulas []*Expr) []*Expr {
	for _, e := range formulas {
		for _, leaf := range Sources(e) {
			if c := As[*Child](leaf); c != nil && !slices.Contains(all, leaf) {
				all = withPartners(all, c.Args)
			}
			all = formula.Union(all, []*Expr{leaf})
			if f := SourceOf(leaf).Factor; f != nil {
				all = formula.Union(all, f.Members)
			}
		}
	}
	return all
}

// Factors returns the distinct factors of some sources.
func Factors(leaves []*Expr) (factors []*Factor) {
	for _, leaf := range leaves {
		if f := SourceOf(leaf).Factor; f != nil && !slices.Contains(factors, f) {
			factors = append(factors, f)
		}
	}
	return factors
}

// AreDependent reports whether two formulas share a source, a factor or an ancestor.
func AreDependent(a, b *Expr) bool {
	ofB := b.Vars()
	if HasChildren(b) {
		ofB = WithPartners(b)
	}
	return slices.ContainsFunc(WithPartners(a), func(leaf *Expr) bool { return slices.Contains(ofB, leaf) })
}

// HasSeveralSources reports whether more than one underlying variable goes into X, by way of its nodes' parents too.
func HasSeveralSources(X *Expr) bool {
	leaves := WithPartners(X)
	return len(leaves) > 1 || slices.ContainsFunc(leaves, func(leaf *Expr) bool {
		switch node := SourceOf(leaf).Node.(type) {
		case *Sum:
			return node.Copies > 1 || HasSeveralSources(node.Of)
		case *Condition:
			return HasSeveralSources(add(node.Of, node.Holds))
		case *Item, *IID:
			return true
		case *Mixture:
			return slices.ContainsFunc(node.Parts, HasSeveralSources)
		case *Replica:
			return HasSeveralSources(node.Of)
		}
		return false
	})
}

// IsDeclared reports whether a source was named by Declare or DeclareTogether.
func IsDeclared(leaf *Expr) bool { return SourceOf(leaf) != nil && SourceOf(leaf).declared }

// Declare returns a new variable with a name and the distribution of X. It depends on nothing but the random parameters of X.
func Declare(name string, X *Expr) (*Expr, error) {
	if HasChildren(X) {
		return declareAll([]*Expr{X}, map[*Expr]string{X: name})[0], nil
	}
	declared, err := Copy(X)
	if err != nil {
		return nil, err
	}
	declared = clone([]*Expr{declared}, map[*Expr]string{declared: name})[0]
	SourceOf(declared).declared = true
	return declared, nil
}

// declareAll renews all that some variables are made of, but for their random parameters.
func declareAll(variables []*Expr, names map[*Expr]string) []*Expr {
	var sources, ancestors []*Expr
	for _, X := range variables {
		sources = formula.Union(sources, Sources(X))
	}
	for _, leaf := range sources {
		if c := As[*Child](leaf); c != nil {
			ancestors = withPartners(ancestors, c.Args)
		}
	}
	own := slices.DeleteFunc(WithPartners(variables...), func(leaf *Expr) bool { return slices.Contains(ancestors, leaf) && !slices.Contains(variables, leaf) })
	fresh := renewed(own, names)
	for _, leaf := range fresh {
		SourceOf(leaf).declared = true
	}
	return substituteEach(variables, own, fresh)
}

// DeclareTogether is Declare for several variables, which depend on each other as the given ones do.
func DeclareTogether(names []string, variables []*Expr) ([]*Expr, error) {
	named := map[*Expr]string{}
	for i, X := range variables {
		if !IsRandom(X) {
			return nil, errors.New("only random variables can be declared together")
		}
		named[X] = names[i]
	}
	return declareAll(variables, named), nil
}

// Clone returns the formulas on new sources, which depend on each other as the old ones did.
func Clone(formulas ...*Expr) []*Expr { return clone(formulas, nil) }

// Detached returns a new source with the node of another, and without its factor.
func Detached(leaf *Expr) *Expr { return detached(leaf, leaf.Name()) }

func detached(leaf *Expr, name string) *Expr {
	s := SourceOf(leaf)
	return formula.NewLeaf(leaf.Meter(), name, &Source{Node: s.Node, free: s.free})
}

func clone(formulas []*Expr, names map[*Expr]string) []*Expr {
	old := WithPartners(formulas...)
	return substituteEach(formulas, old, renewed(old, names))
}

// renewed returns new sources that depend on each other as some old ones do, which are in order of creation.
func renewed(old []*Expr, names map[*Expr]string) []*Expr {
	fresh := make([]*Expr, len(old))
	for i, leaf := range old {
		name, renamed := names[leaf]
		if !renamed {
			name = leaf.Name()
		}
		if c := As[*Child](leaf); c != nil {
			fresh[i] = New(leaf.Meter(), name, &Child{Conditional: c.Conditional, Args: substituteEach(c.Args, old[:i], fresh[:i])})
		} else {
			fresh[i] = detached(leaf, name)
		}
	}
	for _, f := range Factors(old) {
		copied := NewFactor(substituteEach(f.Members, old, fresh), f.Log.SubstituteAll(old, fresh))
		copied.Joint, copied.Cache = f.Joint, f.Cache
	}
	return fresh
}

func substituteEach(formulas, variables, by []*Expr) []*Expr {
	results := make([]*Expr, len(formulas))
	for i, e := range formulas {
		results[i] = e.SubstituteAll(variables, by)
	}
	return results
}
