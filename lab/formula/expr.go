// Package formula is the expression graph that everything else is made of. A
// number, a list, a random variable and a sample are all formulas, and differ
// only in their leaves.
//
// A formula is kept as it was typed, so that it is undefined exactly where the
// reader's is. Simplify and package stable give forms that are better to compute with,
// and package reduce sums over data.
package formula

import (
	"math"
	"slices"
	"sync/atomic"

	"pushforward/lab/effort"
	"pushforward/lab/wide"
)

// Expr is an immutable formula. Variables are compared by pointer, and other formulas by Key.
type Expr struct {
	op    *Op // nil at a leaf
	args  []*Expr
	vars  []*Expr // the variables below, in order of creation
	key   uint64
	size  int // of the formula written out as a tree
	depth int
	meter *effort.Meter
	shape
	noBounds, remarked bool
	closed             *closed // what is known of the value, where there are no variables

	value         wide.Float // of a constant
	relativeError float64    // a computed constant's relative error
	text          string     // a variable's name, or a constant's exact spelling
	id            uint64     // of a variable
	owner         any
	data          []float64 // of a list of numbers
}

const maxSize = 1 << 40

var lastID atomic.Uint64

// mix folds a word into a key, by the finalizer of SplitMix64.
func mix(key, word uint64) uint64 {
	key = (key^key>>31)*0x9e3779b97f4a7c15 + word
	key = (key ^ key>>30) * 0xbf58476d1ce4e5b9
	key = (key ^ key>>27) * 0x94d049bb133111eb
	return key ^ key>>31
}

func mixText(key uint64, text string) uint64 {
	for _, r := range text {
		key = mix(key, uint64(r))
	}
	return key
}

// NewVar returns a fresh free variable. Its meter should be that of the formulas that it is for.
func NewVar(meter *effort.Meter, name string) *Expr { return NewLeaf(meter, name, nil) }

// NewLeaf returns a variable that stands for something, such as a source of randomness.
func NewLeaf(meter *effort.Meter, name string, owner any) *Expr {
	id := lastID.Add(1)
	v := &Expr{text: name, id: id, owner: owner, key: mix(1, id), size: 1, meter: meter}
	v.vars = []*Expr{v}
	return v
}

// node applies an operation with no rewriting at all.
func node(o *Op, args ...*Expr) *Expr {
	e := &Expr{op: o, args: args, key: o.key, size: 1, meter: MeterOf(args...), remarked: o.remark != ""}
	e.meter.Spend(effort.Build)
	for _, arg := range args {
		e.key = mix(e.key, arg.key)
		e.size = min(e.size+arg.size, maxSize)
		e.depth = max(e.depth, arg.depth+1)
		e.vars = Union(e.vars, arg.vars)
		e.shape, e.noBounds = e.with(arg.shape), e.noBounds || arg.noBounds
		e.remarked = e.remarked || arg.remarked
	}
	e.noBounds = e.noBounds || o.custom != nil && o.custom.Bounds == nil && len(e.vars) > 0
	return e
}

// Union merges two lists of variables that are in order of creation.
func Union(a, b []*Expr) []*Expr {
	if len(a) < len(b) {
		a, b = b, a
	}
	var merged []*Expr // nil while a holds all of b
	for _, v := range b {
		if i, found := slices.BinarySearchFunc(a, v, byID); !found {
			if merged == nil {
				merged = make([]*Expr, 0, len(a)+len(b))
			}
			merged, a = append(append(merged, a[:i]...), v), a[i:]
		}
	}
	if merged == nil {
		return a
	}
	return append(merged, a...)
}

func byID(a, b *Expr) int { return int(int64(a.id - b.id)) }

// Owner returns what a leaf stands for, or nil.
func (e *Expr) Owner() any { return e.owner }

// Name returns a variable's name, and "" for any other formula.
func (e *Expr) Name() string {
	if !e.IsVar() {
		return ""
	}
	return e.text
}

// IsVar reports whether e is a single variable.
func (e *Expr) IsVar() bool { return e.id != 0 }

// Vars returns the variables of e in order of creation. The caller must not change the slice.
func (e *Expr) Vars() []*Expr { return slices.Clip(e.vars) }

// Has reports whether e depends on a variable.
func (e *Expr) Has(variable *Expr) bool { return slices.Contains(e.vars, variable) }

// Key identifies a formula: two that are built alike have the same key.
func (e *Expr) Key() uint64 { return e.key }

// Size counts the nodes of e as if it were written out in full.
func (e *Expr) Size() int { return e.size }

// Depth counts the operations on the longest path from e to a leaf.
func (e *Expr) Depth() int { return e.depth }

// Constant returns the value of a formula with no variables, where a float holds it.
func (e *Expr) Constant() (float64, bool) {
	if !e.IsNumber() {
		return 0, false
	}
	value := e.Number()
	return value.Float(), value.Fits() && !value.IsNaN()
}

// Substitute returns e with a variable replaced.
func (e *Expr) Substitute(variable, by *Expr) *Expr {
	return e.SubstituteAll([]*Expr{variable}, []*Expr{by})
}

// SubstituteAll replaces several variables at once.
func (e *Expr) SubstituteAll(variables, by []*Expr) *Expr {
	return Rewrite(e, func(e *Expr, _ Rewriter) *Expr {
		if !slices.ContainsFunc(variables, e.Has) {
			return e
		}
		if e.IsVar() {
			return by[slices.Index(variables, e)]
		}
		return nil
	})
}

// Replace returns e with each part for which with gives a formula replaced by it.
func (e *Expr) Replace(with func(part *Expr) *Expr) *Expr {
	return Rewrite(e, func(e *Expr, _ Rewriter) *Expr { return with(e) })
}

// ReplacePart returns e with another formula wherever it has the given part.
func (e *Expr) ReplacePart(part, by *Expr) *Expr {
	return e.Replace(func(other *Expr) *Expr {
		if other.key == part.key {
			return by
		}
		return nil
	})
}

func isWhole(x float64) bool { return x == math.Trunc(x) }
