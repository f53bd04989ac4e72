package ordinary

import (
	"math"
	"slices"
)

// rowCount is how many draws or nodes a reference has. An estimate is held against more, so as to judge its standard error too.
const (
	rowCount        = 40000
	rowsForEstimate = 1000000
)

// A reference is an answer that the engine had no part in. It is exact to rounding if it has neither kind of error.
type reference struct{ value, bound, standardError float64 }

// A solution of an equation gives one variable its value, from those before it. slope is that of the equation in that variable.
type solution struct {
	node int
	at   func(x []float64) (value, slope float64)
}

// A condition is an event, or an equation with its solutions. The zero value always holds.
type condition struct {
	holds     func(x []float64) bool
	solutions []solution
}

// weighted has the values of some formulas, with weights whose total is the probability or the density of a condition.
type weighted struct {
	columns [][]float64
	weights []float64
	total   float64
	// isGrid is set for the midpoint rule, which has no standard error, and isSum for a sum over counts, which has no error at all.
	isGrid, isSum bool
}

// weigh is likelihood weighting. Where an equation leaves only the first variable free, a grid takes the place of its draws.
func (h *hierarchy) weigh(c condition, rows int, formulas ...term) *weighted {
	w, x := &weighted{columns: make([][]float64, len(formulas))}, make([]float64, len(h.nodes))
	solutions, first, step := c.solutions, 0.0, 0.0
	if solutions == nil {
		solutions = []solution{{node: -1}}
	}
	if w.isGrid = len(x) == 2 && !slices.ContainsFunc(solutions, func(s solution) bool { return s.node != 1 }); w.isGrid {
		const mostCounts = 400
		if first, step, rows, w.isSum = 0, 1, mostCounts, h.nodes[0].counts; !w.isSum {
			lo, hi := h.rangeOfFirst()
			step, rows = (hi-lo)/rowCount, rowCount
			first = lo + step/2
		}
	}
	for row := range rows {
		for _, s := range solutions {
			weight := 1 / float64(rows)
			for i := 0; i < len(x) && weight > 0; i++ {
				switch l := h.nodes[i].given(x); {
				case i == 0 && w.isGrid:
					x[0] = first + step*float64(row)
					weight = step * l.Prob(x[0])
				case i == s.node:
					weight *= s.weight(h.nodes[i], l, x)
				default:
					x[i] = l.Rand()
				}
			}
			if weight > 0 && (c.holds == nil || c.holds(x)) {
				w.weights, w.total = append(w.weights, weight), w.total+weight
				for k, f := range formulas {
					w.columns[k] = append(w.columns[k], f.at(x))
				}
			}
		}
	}
	return w
}

// weight gives the variable its value, and returns the density of the equation there.
func (s solution) weight(n node, l law, x []float64) float64 {
	value, slope := s.at(x)
	if x[s.node] = value; !(n.lo <= value && value <= n.hi) {
		return 0
	} else if n.counts {
		return l.Prob(value)
	}
	return l.Prob(value) / math.Abs(slope)
}

// rangeOfFirst goes so far beyond the first variable's draws that an exponential tail has nothing left.
func (h *hierarchy) rangeOfFirst() (lo, hi float64) {
	n := h.nodes[0]
	l := n.given(nil)
	lo, hi = inf, -inf
	for range 1000 {
		v := l.Rand()
		lo, hi = min(lo, v), max(hi, v)
	}
	return max(n.lo, lo-8*(hi-lo)), min(n.hi, hi+8*(hi-lo))
}

// mean is that of a function of the row. Its bound is a few of the largest terms: draws may have missed those, and a grid may misplace a jump.
func (w *weighted) mean(f func(row int) float64) (m reference) {
	for i, weight := range w.weights {
		m.value += weight / w.total * f(i)
	}
	for i, weight := range w.weights {
		share := weight / w.total * math.Abs(f(i)-m.value)
		m.bound, m.standardError = max(m.bound, 5*share), m.standardError+share*share
	}
	return w.withErrors(m)
}

// withErrors takes a variance for the standard error, and keeps the kinds of error that apply.
func (w *weighted) withErrors(m reference) reference {
	m.standardError = math.Sqrt(m.standardError) * indicator(!w.isGrid)
	m.bound *= indicator(!w.isSum)
	return m
}

func (w *weighted) meanOf(column int) reference {
	return w.mean(func(i int) float64 { return w.columns[column][i] })
}

// probability allows for an event so rare that no row has it.
func (w *weighted) probability(column int) reference {
	p := w.meanOf(column)
	p.bound = max(p.bound, 10*slices.Max(w.weights)/w.total*indicator(!w.isSum))
	return p
}

// density is that of the condition itself.
func (w *weighted) density() reference {
	d := reference{value: w.total, bound: 5 * slices.Max(w.weights)}
	for _, weight := range w.weights {
		d.standardError += weight * weight
	}
	return w.withErrors(d)
}

func (w *weighted) covariance(a, b int) reference {
	u, v := w.meanOf(a).value, w.meanOf(b).value
	return w.mean(func(i int) float64 { return (w.columns[a][i] - u) * (w.columns[b][i] - v) })
}

// correlation is that of the first two columns, with the errors of its influence function.
func (w *weighted) correlation() reference {
	mu, mv, su, sv := w.meanOf(0).value, w.meanOf(1).value, math.Sqrt(w.covariance(0, 0).value), math.Sqrt(w.covariance(1, 1).value)
	rho := w.covariance(0, 1).value / su / sv
	return w.mean(func(i int) float64 {
		u, v := (w.columns[0][i]-mu)/su, (w.columns[1][i]-mv)/sv
		return rho + u*v - rho/2*(u*u+v*v)
	})
}

// effectiveSize is how many plain draws the rows are worth.
func (w *weighted) effectiveSize() float64 {
	if w.isSum && w.total > 0 {
		return inf
	}
	squares := math.SmallestNonzeroFloat64
	for _, weight := range w.weights {
		squares += weight * weight
	}
	return w.total * w.total / squares
}

// varies reports whether a column has a spread beyond rounding.
func (w *weighted) varies(column int) bool {
	return w.covariance(column, column).value > 1e-12
}

// typical returns the value of a column in a row that is drawn by its weight, to three digits.
func (w *weighted) typical(r *trial, column int) float64 {
	row, left := 0, w.total*(0.02+0.96*r.Float64())
	for ; left > w.weights[row]; row++ {
		left -= w.weights[row]
	}
	return rounded(w.columns[column][row])
}
