package ordinary

import (
	"fmt"
	"math"
	"slices"
)

// fewestRows is the effective size under which a reference's own standard error cannot be trusted.
const fewestRows = 300

// A premise is a condition with its text. The zero value is none.
type premise struct {
	condition
	text string
}

func (p premise) bar() string {
	if p.text == "" {
		return ""
	}
	return " | " + p.text
}

func (r *trial) typicalOf(h *hierarchy, t term) float64 {
	return h.weigh(condition{}, 50, t).typical(r, 0)
}

// threshold is beside a typical value, so that rounding cannot decide whether a point mass is under it.
func (r *trial) threshold(typical float64) term {
	place, _ := asTyped(typical * 1.0003)
	return constant(place)
}

func (r *trial) event(h *hierarchy) premise {
	t := h.terms()
	last := t[len(t)-1]
	of := pick(r, t[0], last, last, sum(t...), difference(t[0], last), product(t[0], last), chain("max(", ", ", math.Max, t...))
	place := r.threshold(r.typicalOf(h, of))
	e := pick(r, less(of, place), less(place, of), less(place, of), less(t[0], last))
	return premise{condition{holds: func(x []float64) bool { return e.at(x) != 0 }}, e.typed(names)}
}

// equation sets a formula to a value that it takes. It is solved for one variable, which must have a density or be a count.
func (r *trial) equation(h *hierarchy) (p premise, of term, value float64) {
	type root = func(x []float64) (value, slope float64)
	type form struct {
		term
		solutions []solution
	}
	var forms []form
	direct := func([]float64) (float64, float64) { return value, 1 }
	for i, n := range h.nodes {
		if n.atoms && !n.counts {
			continue
		}
		solved := func(t term, roots ...root) {
			f := form{term: t}
			for _, at := range roots {
				f.solutions = append(f.solutions, solution{i, at})
			}
			forms = append(forms, f)
		}
		for range 1 + 2*i {
			solved(h.term(i), direct)
		}
		if i == 0 || n.counts && !h.nodes[i-1].counts {
			continue
		}
		a, b := h.term(i-1), h.term(i)
		solved(sum(a, b), func(x []float64) (float64, float64) { return value - x[i-1], 1 })
		solved(sum(a, b), func(x []float64) (float64, float64) { return value - x[i-1], 1 })
		solved(difference(b, a), func(x []float64) (float64, float64) { return value + x[i-1], 1 })
		if a.atoms || b.atoms {
			continue
		}
		solved(product(a, b), func(x []float64) (float64, float64) { return value / x[i-1], x[i-1] })
		solved(quotient(b, a), func(x []float64) (float64, float64) { return value * x[i-1], 1 / x[i-1] })
		onCircle := func(sign float64) root {
			return func(x []float64) (float64, float64) {
				y := sign * math.Sqrt(value-x[i-1]*x[i-1])
				return y, 2 * y
			}
		}
		solved(sum(squared(a), squared(b)), onCircle(1), onCircle(-1))
		forms = append(forms, form{pick(r, chain("max(", ", ", math.Max, a, b), chain("min(", ", ", math.Min, a, b)), []solution{{i - 1, direct}, {i, direct}}})
	}
	f := pick(r, forms...)
	value = r.typicalOf(h, f.term)
	holds := func(x []float64) bool { return math.Abs(f.at(x)-value) <= 1e-9*(1+math.Abs(value)) }
	return premise{condition{holds, f.solutions}, fmt.Sprintf("%s == %v", f.typed(names), value)}, f.term, value
}

// formulaOf is one of the variables, or a formula of two or more.
func (r *trial) formulaOf(h *hierarchy) term {
	t := h.terms()
	r.Shuffle(len(t), func(i, j int) { t[i], t[j] = t[j], t[i] })
	return pick(r, t[0], t[0], t[0], t[0], r.dressed(t[0]), sum(t[0], t[1]), product(t[0], t[1]), r.tree(t))
}

// askUnder asks about one formula or two under a premise.
func (r *trial) askUnder(h *hierarchy, p premise, u, v term) error {
	w := h.weigh(p.condition, rowCount, u, v)
	if w.effectiveSize() < fewestRows {
		return fmt.Errorf("%w: too few draws meet %s", errSkipped, p.text)
	}
	a, b := u.typed(names), v.typed(names)
	placeU, placeV := r.threshold(w.typical(r, 0)), r.threshold(w.typical(r, 1))
	below, corner := less(u, placeU), both(less(u, placeU), less(placeV, v))
	type query struct {
		text     string
		formulas []term
		answer   func(*weighted) reference
	}
	probability := func(w *weighted) reference { return w.probability(0) }
	mean, covariance := func(w *weighted) reference { return w.meanOf(0) }, func(w *weighted) reference { return w.covariance(0, 1) }
	queries := []query{
		{"P(" + below.typed(names) + p.bar() + ")", []term{below}, probability},
		{"P(" + corner.typed(names) + p.bar() + ")", []term{corner}, probability},
	}
	if !h.heavy {
		queries = append(queries,
			query{"E[" + a + p.bar() + "]", []term{u}, mean}, query{"mean(" + a + p.bar() + ")", []term{u}, mean},
			query{"var(" + a + p.bar() + ")", []term{u, u}, covariance}, query{"Cov(" + a + ", " + b + p.bar() + ")", []term{u, v}, covariance})
		if w.varies(0) && w.varies(1) {
			text := "corr(" + a + ", " + b + ")"
			if p.text != "" {
				text = fmt.Sprintf("A, B = given([%s, %s], %s)\ncorr(A, B)", a, b, p.text)
			}
			queries = append(queries, query{text, []term{u, v}, (*weighted).correlation})
		}
	}
	q := pick(r, queries...)
	numbers, err := r.ask(h.typed() + q.text)
	if err != nil {
		return err
	}
	rows := rowCount
	if numbers[0].StdErr > 0 {
		rows = rowsForEstimate
	}
	return r.judge(numbers[0], q.answer(h.weigh(p.condition, rows, q.formulas...)))
}

// askDensity asks for the density or the mass of a formula, which is the total weight of an equation.
func (r *trial) askDensity(h *hierarchy) error {
	p, of, value := r.equation(h)
	w := h.weigh(p.condition, rowCount)
	if w.effectiveSize() < fewestRows {
		return fmt.Errorf("%w: too few draws meet %s", errSkipped, p.text)
	}
	text := fmt.Sprintf("pdf(%s, %v)", of.typed(names), value)
	if h.nodes[p.solutions[0].node].counts {
		text = "P(" + p.text + ")"
	} else if len(slices.DeleteFunc(slices.Clone(h.nodes), func(n node) bool { return n.counts })) > 2 {
		// No density is promised, and a quotient may have no moments.
		h.heavy = true
		return r.askUnder(h, premise{}, of, h.term(0))
	}
	return r.expect(h.typed()+text, w.density())
}

func (r *trial) anyPremise(h *hierarchy) premise {
	if r.IntN(3) == 0 {
		return r.event(h)
	}
	p, _, _ := r.equation(h)
	return p
}

// conditioned asks about two or three variables, given an event or a value.
func (r *trial) conditioned() error {
	h := r.anyPair()
	if r.IntN(5) == 0 {
		r.grow(h, -1, anyFamily)
	}
	return r.askUnder(h, r.anyPremise(h), r.formulaOf(h), r.formulaOf(h))
}

// randomParameters asks about the last variable of a hierarchy, or by Bayes' theorem about the first.
func (r *trial) randomParameters() error {
	h := r.nested(pick(r, 2, 2, 2, 3, 3, 4))
	first, last := h.term(0), h.term(len(h.nodes)-1)
	switch r.IntN(5) {
	case 0:
		return r.askDensity(h)
	case 1, 2:
		return r.askUnder(h, r.anyPremise(h), first, last)
	}
	return r.askUnder(h, premise{}, last, first)
}

// totalLaws puts a mean, a variance or a probability together from conditional ones. It must agree with draws, and
// to the contract's accuracy with the answer that the engine gives without a condition.
func (r *trial) totalLaws() error {
	h := r.anyPair()
	for h.heavy {
		h = r.anyPair()
	}
	x, y := h.term(0), h.term(1)
	known := pick(r, x, x, x, x, y, sum(x, y))
	of := pick(r, y, y, y, sum(x, y), product(x, y), squared(y))
	if known.typed(names) != x.typed(names) {
		of = x
	}
	event := less(of, r.threshold(r.typicalOf(h, of)))
	w := h.weigh(condition{}, rowCount, of, known, event)
	type identity struct {
		parts, whole string
		want         reference
	}
	identities := []identity{
		{"E[E[U | V]]", "E[U]", w.meanOf(0)},
		{"E[Var(U | V)] + Var(E[U | V])", "Var(U)", w.covariance(0, 0)},
		{"Cov(E[U | V], V)", "Cov(U, V)", w.covariance(0, 1)},
		{"E[P(" + event.typed(names) + " | V)]", "P(" + event.typed(names) + ")", w.probability(2)},
	}
	split := r.event(h)
	if share := h.weigh(split.condition, 1000).total; 0.02 < share && share < 0.98 {
		identities = append(identities, identity{fmt.Sprintf("A = %s\nE[U | A == 1]*P(A) + E[U | not A]*P(not A)", split.text), "E[U]", w.meanOf(0)})
	}
	id, cell := pick(r, identities...), h.typed()+"U = "+of.typed(names)+"\nV = "+known.typed(names)+"\n"
	parts, err := r.ask(cell + id.parts)
	if err != nil {
		return err
	}
	if err := r.judge(parts[0], id.want); err != nil {
		return err
	}
	whole, err := r.run(cell + id.whole)
	if err != nil {
		return err
	}
	// An integral that cancels has its accuracy of the size of its terms.
	return near(parts[0], whole[0].Value, accuracy*(math.Abs(whole[0].Value)+math.Sqrt(rowCount)*id.want.standardError)+floor, whole[0].StdErr)
}
