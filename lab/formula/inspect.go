package formula

import "pushforward/lab/wide"

// This file and traverse.go are how the packages beneath this one look inside a formula and build
// another. Elsewhere, the constructors of build.go and the queries of structure.go should be enough.

// The operations that a rewrite may test for or apply. They are set once, by the tables.
var (
	OpAdd  *Op
	OpSub  *Op
	OpMul  *Op
	OpDiv  *Op
	OpPow  *Op
	OpNeg  *Op
	OpSqrt *Op
	OpAbs  *Op
	OpMod  *Op
	OpIf   *Op

	OpExp         *Op
	OpExpm1       *Op
	OpLog         *Op
	OpLog1p       *Op
	OpLogistic    *Op
	OpLogLogistic *Op
	OpLogit       *Op
	OpAtanh       *Op

	OpSin  *Op
	OpCos  *Op
	OpAsin *Op
	OpAcos *Op

	// OpLogAbs is ln|x|.
	OpLogAbs *Op
	// OpLogAbs1p is ln|1 + x|.
	OpLogAbs1p *Op
	// OpLogOfPositive is the operation of LogOfPositive.
	OpLogOfPositive *Op
	// OpLogRatio is ln|r|, from the two arguments r - 1 and r. It uses the one that has more digits.
	OpLogRatio *Op
	// OpTail is the operation of Tail.
	OpTail *Op
)

// Apply builds a node, as Add or Exp does: x + 0 is x.
func (o *Op) Apply(args ...*Expr) *Expr { return apply(o, args...) }

// Node builds a node with exactly this operation and these arguments.
func (o *Op) Node(args ...*Expr) *Expr { return node(o, args...) }

// Op returns the operation at the top of e, or nil at a leaf.
func (e *Expr) Op() *Op { return e.op }

// Args returns the arguments of that operation. The caller must not change the slice.
func (e *Expr) Args() []*Expr { return e.args }

// IsNumber reports whether e has neither variables nor lists, so that Number gives its value.
func (e *Expr) IsNumber() bool { return len(e.vars) == 0 && e.list == nil }

// IsConst reports whether e is a number and a leaf.
func (e *Expr) IsConst() bool { return e.op == nil && e.IsNumber() }

// Is reports whether e is the constant v, with no error.
func (e *Expr) Is(v float64) bool {
	return e.IsConst() && e.relativeError == 0 && e.value == wide.Of(v)
}

// Rules are what a rewrite may know of an operation f. A rule that f lacks is nil.
type Rules struct {
	Value func(args []wide.Float) wide.Float
	// Slope gives the partial derivative of the node e by its argument i, or nil for none.
	Slope func(e *Expr, i int) *Expr
	// Define spells f in other operations, or gives nil.
	Define func(args []*Expr) *Expr
	// Shift gives f(c + d) - f(c) in a form that keeps its digits for small d.
	Shift func(c float64, d *Expr) *Expr
	// Complement and Supplement give 1 - f and 1 + f in forms that keep their digits near 0.
	Complement, Supplement func(args []*Expr) *Expr

	// Saturates is set if f rounds to 1 or -1 where it only tends to them, as tanh does.
	Saturates bool
	// Repeats is set for a wave or a staircase, and Stepped if f jumps only at whole or half numbers.
	Repeats, Stepped bool
	// Selects is set if f has no rounding error, as abs and min have none.
	Selects bool
	// Opaque is set if f is a Custom.
	Opaque bool
}

// Rules returns those of the operation at the top of e. A leaf has none.
func (e *Expr) Rules() Rules {
	o := e.op
	if o == nil {
		return Rules{}
	}
	return Rules{
		Value: o.value, Slope: o.slope, Define: o.define, Shift: o.shift, Complement: o.complement, Supplement: o.supplement,
		Saturates: o.saturates, Repeats: o.repeats, Stepped: o.stepped, Selects: o.selects, Opaque: o.custom != nil,
	}
}

// Name returns the operation's name, as it is written.
func (o *Op) Name() string { return o.name }
