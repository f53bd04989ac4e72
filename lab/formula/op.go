package formula

import (
	"math"
	"math/big"

	"pushforward/lab/interval"
	"pushforward/lab/wide"
)

// An Op is all that is known of one operation. It never changes once it is built. The tables are in the op_*.go files.
type Op struct {
	name   string
	params []string
	doc    string // set where the reader can call it by name
	// variadic operations take any number of arguments, two at a time.
	variadic bool
	key      uint64

	block func(dst []float64, args [][]float64)
	value func(args []wide.Float) wide.Float
	bound func(args []interval.Range) interval.Range
	// quick may stand for bound, in an operation of two arguments.
	quick interval.Quick
	// slope gives the partial derivative of e by its argument i, or nil for none.
	slope func(e *Expr, i int) *Expr

	// exact computes to any precision, and gives nil where it cannot.
	exact func(args []*big.Float) *big.Float
	// define spells the operation in others, for exact values where it has no rule of its own.
	define func(args []*Expr) *Expr
	// cases tells where the operation is not smooth: see Switch.
	cases func(e *Expr) *Switch
	// undefined says why there is no value, for arguments that are numbers.
	undefined string

	// inverse solves op(x) = y on the monotone branch that holds near.
	inverse func(y *Expr, near float64) *Expr
	// logAbs gives ln|op(x)| in a form that does not overflow.
	logAbs func(x *Expr) *Expr
	// shift gives op(c + d) - op(c) in a form that keeps its digits for small d.
	shift func(c float64, d *Expr) *Expr
	// complement and supplement give 1 - op(args) and 1 + op(args) in forms that keep their digits near 0.
	complement, supplement func(args []*Expr) *Expr

	// cosquare gives 1 - op(x)² likewise.
	cosquare func(x *Expr) *Expr
	// saturates marks operations whose floats reach 1, or -1, though they never do.
	saturates bool
	// overflows marks operations whose float result can overflow or underflow.
	overflows bool
	// selects marks operations that do not round.
	selects bool
	// chooses marks those that need only one of their last two arguments to have a value.
	chooses bool
	// stepped marks those that jump only at whole or half numbers.
	stepped bool
	// repeats marks waves and staircases.
	repeats bool
	custom  *Custom
	// remark is set on the copies of the identity that Remarked makes.
	remark string
	// note is set on those that Noted makes.
	note any
	// owner is set where the operation is Symbolic.
	owner any
}

var table []*Op

func register(o Op) *Op {
	o.key = mixText(3, o.name)
	table = append(table, &o)
	return &o
}

// The order of the tables is the order of the reference page.
func init() {
	registerArithmetic()
	registerExponentials()
	registerTrigonometry()
	registerSpecialFunctions()
	registerSwitches()
}

// Function is an operation that a reader calls by name.
type Function struct {
	Name     string
	Params   []string
	Variadic bool
	Doc      string
	op       *Op
}

// Functions lists the elementary functions of the language, and `if`.
func Functions() []Function {
	var functions []Function
	for _, o := range table {
		if o.doc != "" {
			functions = append(functions, Function{o.name, o.params, o.variadic, o.doc, o})
		}
	}
	return append(functions, Function{"log", OpLog.params, false, "The natural logarithm, the same as ln.", OpLog})
}

// Apply calls f. There must be as many arguments as Params, or at least one if f is Variadic.
func (f Function) Apply(args ...*Expr) *Expr {
	if !f.Variadic {
		return apply(f.op, args...)
	}
	return Fold(args, func(a, b *Expr) *Expr { return apply(f.op, a, b) })
}

// Fold combines one or more formulas in a balanced tree, which keeps long sums shallow.
func Fold(items []*Expr, combine func(a, b *Expr) *Expr) *Expr {
	if len(items) == 1 {
		return items[0]
	}
	middle := (len(items) + 1) / 2
	return combine(Fold(items[:middle], combine), Fold(items[middle:], combine))
}

// unary describes a function of one argument; newUnary derives most of its rules.
type unary struct {
	Op
	plain func(float64) float64
	// kernel is a faster loop than plain's.
	kernel func(dst, x []float64)
	// wide replaces plain where the result can be beyond a float.
	wide func(wide.Float) wide.Float
	// flags adds what a monotone function's ends do not tell of its range.
	flags func(interval.Range) interval.Flags
	// domain is where it is defined, if not everywhere.
	domain     *[2]float64
	derivative func(x *Expr) *Expr
}

// registerUnary bounds the function by its values at the ends, so one that is
// not monotone must bring a bound of its own.
func registerUnary(u unary) *Op {
	o := u.Op
	if o.params == nil {
		o.params = []string{"x"}
	}
	value := u.wide
	if value == nil {
		value = throughFloat(u.plain)
	}
	o.value = func(args []wide.Float) wide.Float { return value(args[0]) }
	o.block = func(dst []float64, args [][]float64) {
		if u.kernel != nil {
			u.kernel(dst, args[0])
			return
		}
		for i, x := range args[0] {
			dst[i] = u.plain(x)
		}
	}
	o.slope = func(e *Expr, _ int) *Expr {
		if u.derivative == nil {
			return nil
		}
		return u.derivative(e.args[0])
	}
	if o.bound == nil {
		o.bound = func(args []interval.Range) interval.Range { return u.monotoneBound(value, args[0]) }
	}
	if o.cases == nil && u.domain != nil {
		o.cases = func(e *Expr) *Switch { return within(e.args[0], u.domain[0], u.domain[1]) }
	}
	return register(o)
}

func (u *unary) monotoneBound(value func(wide.Float) wide.Float, x interval.Range) interval.Range {
	if u.domain != nil {
		x = x.Within(u.domain[0], u.domain[1])
		if x.IsEmpty() {
			return x
		}
	}
	if u.flags != nil {
		x.Flags |= u.flags(x)
	}
	return interval.Between(value(x.Lo), value(x.Hi)).With(x.Flags)
}

// throughFloat widens a function whose values fit a float, but for being
// proportional to an argument that is too small for one.
func throughFloat(f func(float64) float64) func(wide.Float) wide.Float {
	return func(x wide.Float) wide.Float {
		v := x.Float()
		if !x.Fits() && math.Abs(v) < 1 && f(0) == 0 {
			return x.Times(f(0x1p-100) * 0x1p100)
		}
		return wide.Of(f(v))
	}
}

// binaryBlock loops f over a block. It costs a call a value, so cheap operations have loops of their own.
func binaryBlock(f func(a, b float64) float64) func([]float64, [][]float64) {
	return func(dst []float64, args [][]float64) {
		for i, a := range args[0] {
			dst[i] = f(a, args[1][i])
		}
	}
}

func newBig(like *big.Float) *big.Float { return new(big.Float).SetPrec(like.Prec()) }
