package optimum

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/formula/reduce"
	"pushforward/lab/formula/stable"
	"pushforward/lab/kernel"
	"pushforward/lab/wide"
)

// An order says how much is wanted of a function at a point.
type order int

const (
	heightOnly order = iota
	// gaussNewton leaves out of the Hessian the curvature of the residuals in a sum of squares.
	gaussNewton
	newton
)

// A point is a place with the height there and, but for heightOnly, the gradient and the Hessian by rows.
type point struct {
	x                 []float64
	height            float64
	gradient, hessian []float64
	// size is that of the sums in the height, which may cancel there but leave their rounding.
	size float64
}

func (a point) isFinite() bool { return !math.IsInf(a.height, 0) }

// An objective evaluates a formula with its exact derivatives. Its sums over data are opened, so
// that one pass over the rows gives them all, and are put together again by the chain rule.
type objective struct {
	f     *formula.Expr
	xs    []*formula.Expr
	meter *effort.Meter
	// outer is f with a further variable in place of each sum.
	outer layout
	sums  []*dataSum
	// linear marks variables in which all residuals are linear together, so that one step finds their best values.
	linear []bool
	// isLeastSquares is set where f is moreover a multiple of one such sum, and so is quadratic in them.
	isLeastSquares bool
	// inWave marks those within a sine or its like.
	inWave []bool
}

// A layout is a formula that is compiled for each order when that is first needed.
type layout struct {
	f *formula.Expr
	// by are the variables to differentiate by, and names those of the columns.
	by, names []*formula.Expr
	programs  [newton + 1]*formula.Several
}

// program gives the height, then the gradient, then the Hessian's lower triangle by rows.
func (l *layout) program(o order) *formula.Several {
	if l.programs[o] == nil {
		outputs := []*formula.Expr{l.f}
		if o != heightOnly {
			outputs = append(outputs, gradient(l.f, l.by)...)
			for i := range l.by {
				outputs = append(outputs, gradient(outputs[1+i], l.by[:i+1])...)
			}
		}
		l.programs[o] = formula.CompileSeveral(outputs, slices.Concat(l.by, l.names)...)
	}
	return l.programs[o]
}

func gradient(f *formula.Expr, xs []*formula.Expr) []*formula.Expr {
	slopes := make([]*formula.Expr, len(xs))
	for i, x := range xs {
		slopes[i] = formula.Derivative(f, x)
	}
	return slopes
}

// triangle is the index of a second derivative among the outputs for n variables.
func triangle(n, i, j int) int { return 1 + n + max(i, j)*(max(i, j)+1)/2 + min(i, j) }

type dataSum struct {
	layout
	columns [][]float64
	// weight is how many rows each one stands for.
	weight float64
	// slopes are those of the residual, where the term is a weight times its square.
	slopes []*formula.Expr
}

func newObjective(f *formula.Expr, xs []*formula.Expr) *objective {
	o := &objective{f: f, xs: xs, meter: xs[0].Meter(), outer: layout{by: slices.Clone(xs)}}
	o.outer.f = stable.WithComplements(f.Replace(func(part *formula.Expr) *formula.Expr {
		term, names, columns := reduce.Summand(part)
		if term == nil || len(part.Vars()) == 0 {
			return nil
		}
		s, total := &dataSum{layout: layout{f: term, by: xs, names: names}, columns: columns, weight: 1}, formula.NewVar(o.meter, "sum")
		o.sums, o.outer.by = append(o.sums, s), append(o.outer.by, total)
		return formula.Div(total, s.asSquares())
	}))
	for _, x := range xs {
		o.inWave = append(o.inWave, slices.ContainsFunc(o.sums, func(s *dataSum) bool { return formula.Repeats(s.f, x) }))
	}
	o.linear = make([]bool, len(xs))
	if len(o.sums) == 0 || slices.ContainsFunc(o.sums, func(s *dataSum) bool { return s.slopes == nil }) {
		return o
	}
	o.isLeastSquares = len(o.sums) == 1 && formula.IsAffine(o.outer.f, o.outer.by[len(xs)])
	var chosen []*formula.Expr
	for i, x := range xs {
		with := append(slices.Clip(chosen), x)
		if !o.outer.f.Has(x) && !slices.ContainsFunc(o.sums, func(s *dataSum) bool { return slices.ContainsFunc(with, s.slopes[i].Has) || formula.HasSwitches(s.f) }) {
			chosen, o.linear[i] = with, true
		}
	}
	return o
}

// asSquares lays out a term that is a weighted square for Gauss-Newton steps. It takes out of the term, and returns,
// a divisor that is the same for all rows, as an unknown variance is.
func (s *dataSum) asSquares() (divisor *formula.Expr) {
	isData := func(e *formula.Expr) bool { return !slices.ContainsFunc(s.by, e.Has) }
	square, weight, divisor := s.f, formula.Const(1), formula.Const(1)
	for square.Op() != formula.OpPow || !square.Args()[1].Is(2) {
		switch op, args := square.Op(), square.Args(); {
		case op == formula.OpMul && isData(args[0]):
			square, weight = args[1], formula.Mul(weight, args[0])
		case (op == formula.OpMul || op == formula.OpDiv) && isData(args[1]):
			square, weight = args[0], op.Apply(weight, args[1])
		default:
			return divisor
		}
	}
	residual := square.Args()[0]
	if residual.Op() == formula.OpDiv && !slices.ContainsFunc(s.names, residual.Args()[1].Has) {
		residual, divisor = residual.Args()[0], formula.Square(residual.Args()[1])
	}
	s.f, s.slopes = formula.Mul(weight, formula.Square(residual)), gradient(residual, s.by)
	// The outputs are the residual and its slopes, and then the same weighted.
	outputs := append([]*formula.Expr{residual}, s.slopes...)
	for _, plain := range outputs {
		outputs = append(outputs, formula.Mul(weight, plain))
	}
	s.programs[gaussNewton] = formula.CompileSeveral(outputs, slices.Concat(s.by, s.names)...)
	return divisor
}

// totals returns the sum with its derivatives, in the order of a layout's outputs.
func (s *dataSum) totals(x []float64, o order) []float64 {
	if o == gaussNewton && s.slopes == nil {
		o = newton
	}
	n := len(x)
	size := triangle(n, n, 0)
	room := make([]float64, 2*size)
	totals, part := room[:size], room[size:]
	stoppedAt, finished := s.program(o).OverRows(x, s.columns, func(blocks [][]float64, mended bool) bool {
		if o == gaussNewton {
			part[0] = kernel.Dot(blocks[0], blocks[1+n])
			for i := range n {
				part[1+i] = 2 * kernel.Dot(blocks[0], blocks[2+n+i])
				for j := range i + 1 {
					part[triangle(n, i, j)] = 2 * kernel.Dot(blocks[1+i], blocks[2+n+j])
				}
			}
		} else {
			for i, block := range blocks {
				part[i] = kernel.Sum(block)
			}
		}
		if !mended && !wide.Finite(kernel.Sum(part)) {
			return false
		}
		kernel.Add(totals, totals, part)
		return true
	})
	if !finished {
		totals[0] = stoppedAt
		if o == gaussNewton {
			totals[0] = s.totals(x, heightOnly)[0]
		}
	}
	floats.Scale(s.weight, totals)
	return totals
}

// onSample does some work with a stratified sample in place of each sum's rows, if it has many. It reports whether any has.
func (o *objective) onSample(work func()) (sampled bool) {
	for _, s := range o.sums {
		all, n := s.columns, len(s.columns[0])
		if n <= sampledRows {
			continue
		}
		defer func() { s.columns, s.weight = all, 1 }()
		s.columns, s.weight, sampled = make([][]float64, len(all)), float64(n)/sampledRows, true
		for k := range sampledRows {
			_, offset := math.Modf(float64(k) * math.Phi) // a fixed stride could alias a wave
			for i, column := range all {
				s.columns[i] = append(s.columns[i], column[int((float64(k)+offset)*s.weight)])
			}
		}
	}
	work()
	return sampled
}

// at evaluates the function. Its height is -inf where it has none.
func (o *objective) at(x []float64, wanted order) point {
	o.meter.Spend(evaluationPrice)
	inputs, inner := slices.Clip(x), make([][]float64, len(o.sums))
	for k, s := range o.sums {
		inner[k] = s.totals(x, wanted)
		inputs = append(inputs, inner[k][0])
	}
	outer := o.outer.program(min(wanted, gaussNewton)).At(inputs...)
	a := point{x: x, height: outer[0]}
	if math.IsNaN(a.height) {
		a.height = math.Inf(-1)
	}
	if wanted != heightOnly {
		a.gradient, a.hessian = chainRule(len(x), outer, inner)
		for k, sum := range inner {
			if part := math.Abs(outer[1+len(x)+k] * sum[0]); wide.Finite(part) {
				a.size += part
			}
		}
	}
	return a
}

// chainRule gives the derivatives by n variables of a function of them and of some sums.
func chainRule(n int, outer []float64, inner [][]float64) (gradient, hessian []float64) {
	// A sum in a branch that is not taken may have no value.
	times := func(a, b float64) float64 {
		if a == 0 || b == 0 {
			return 0
		}
		return a * b
	}
	all := n + len(inner)
	// along is the derivative by variable i of the output whose derivatives by the outer variables are given.
	along := func(i int, by func(int) float64) float64 {
		total := by(i)
		for k, sum := range inner {
			total += times(by(n+k), sum[1+i])
		}
		return total
	}
	gradient, hessian = make([]float64, n), make([]float64, n*n)
	for i := range n {
		gradient[i] = along(i, func(u int) float64 { return outer[1+u] })
		for j := range i + 1 {
			h := along(i, func(u int) float64 { return along(j, func(v int) float64 { return outer[triangle(all, u, v)] }) })
			for k, sum := range inner {
				h += times(outer[1+n+k], sum[triangle(n, i, j)])
			}
			hessian[i*n+j], hessian[j*n+i] = h, h
		}
	}
	return gradient, hessian
}

// cause says why the function had no value, if some part of it said so.
func (o *objective) cause() error {
	err := o.outer.program(heightOnly).Err()
	for _, s := range o.sums {
		err = cmp.Or(err, s.program(heightOnly).Err())
	}
	return err
}
