package derive

import (
	"math"
	"slices"

	. "pushforward/lab/derive/algebra"
)

// A branch is a range of the input on which the map is smooth and strictly monotone.
type branch struct {
	x, y        Range
	f, g, slope *expr
	rises       bool
	// inverse is nil where it has no closed form. The rest are expressions of y.
	inverse, derivative, jacobian, substituted, density *expr
}

// oneVariable applies the change of variables formula on each branch, and adds up the branches.
func (w *work) oneVariable(y variable, g, holds *expr, in *input) *law {
	source := &in.law
	if !holds.Is(One) {
		source = w.conditioned(source, holds)
	}
	if g.Is(in.x) {
		return source.renamed(y)
	}
	l := &law{variable: y}
	var branches []branch
	var flat []piece
	for _, p := range source.pieces {
		for _, part := range w.Smooth(Cell{p.Range}, One, g) {
			g := part.Forms[1]
			if !g.Has(in.x) {
				flat = append(flat, piece{Range: part.Cell[0], f: g})
				w.addMass(l, g, w.mass(part.Cell, p.f))
				continue
			}
			slope := Derivative(g, in.x)
			for _, cell := range w.Split(part.Cell, slope) {
				branches = append(branches, w.branch(y, cell[0], p.f, g, slope))
			}
		}
	}
	var images []*expr
	for i := range branches {
		b := &branches[i]
		if _, err := Try(func() bool { w.invert(b); return true }); err != nil {
			l.unfinished, b.inverse = Failure("no formula for the inverse of the map was found"), nil
		}
		images = append(images, b.y.Lo, b.y.Hi)
	}
	for _, r := range w.intervals(y.x, images) {
		if reaching := w.branchesOver(branches, r); len(reaching) > 0 {
			l.pieces = append(l.pieces, w.sumOfBranches(r, branches, reaching, l.unfinished == nil))
		}
	}
	m := mapping{source, l, g, branches, flat}
	// A cdf or a quantile has cases outside the support, which are not worth showing.
	if flat == nil && len(g.Parts(isIf)) > 0 && m.hasOneFormula() {
		m.g = branches[0].g
	}
	w.explainMapping(m)
	w.method, w.branches = "Change of variables", branches
	return w.tidy(l)
}

func (w *work) branch(y variable, x Range, f, g, slope *expr) branch {
	inside := w.Within(x)
	b := branch{x: x, f: f, g: g, slope: inside.Simplify(slope)}
	sign := inside.Sign(inside.Factored(slope))
	if sign == 0 {
		Fail("it could not be found where the map turns")
	}
	b.rises = sign > 0
	b.y = Range{X: y.x, Lo: w.Limit(g, x, x.Lo), Hi: w.Limit(g, x, x.Hi)}
	if !b.rises {
		b.y.Lo, b.y.Hi = b.y.Hi, b.y.Lo
	}
	return b
}

// through returns a point of a domain at which y = g, and both are moderate numbers.
func through(d *Domain, y, g *expr) *Point {
	best := slices.MinFunc(d.Samples(), func(a, b *Point) int {
		extreme := func(p *Point) bool { return !(math.Abs(math.Log(math.Abs(p.Eval(g)))) < 20) }
		return map[bool]int{true: 1}[extreme(a)] - map[bool]int{true: 1}[extreme(b)]
	})
	return best.With(y, best.Eval(g))
}

func (w *work) invert(b *branch) {
	x, y, image := b.x.X, b.y.X, w.Within(b.y)
	b.inverse = image.Simplify(w.Solve(b.g, x, y, through(w.Within(b.x), y, b.g)))
	b.derivative = image.Simplify(Derivative(b.inverse, y))
	b.jacobian = b.derivative
	if !b.rises {
		b.jacobian = image.Simplify(Neg(b.derivative))
	}
	b.substituted = b.f.Replace(x, b.inverse)
	b.density = image.Simplify(Mul(b.substituted, b.jacobian))
	if len(b.substituted.Parts(func(e *expr) bool { return e.Kind == Sum && e.Has(y) })) > 0 {
		b.substituted = Shortest(b.substituted, image.Simplify(b.substituted))
	}
}

// branchesOver returns the indices of those whose image covers a range.
func (w *work) branchesOver(branches []branch, r Range) (reaching []int) {
	for i, b := range branches {
		if w.covers(b.y, r) {
			reaching = append(reaching, i)
		}
	}
	return reaching
}

func (w *work) sumOfBranches(r Range, branches []branch, reaching []int, inverted bool) piece {
	if !inverted {
		return piece{Range: r, value: func(at *Point) (sum float64) {
			for _, i := range reaching {
				x := w.preimage(branches[i], at)
				sum += x.Eval(branches[i].f) / math.Abs(x.Eval(branches[i].slope))
			}
			return sum
		}}
	}
	sum := Zero
	for _, i := range reaching {
		sum = Add(sum, branches[i].density)
	}
	return piece{Range: r, f: w.Within(r).Simplify(sum)}
}

// preimage adds to a point the x that a branch takes to its y, by bisection.
func (w *work) preimage(b branch, at *Point) (x *Point) {
	lo, hi := 0.0, 1.0
	for range 60 {
		middle := (lo + hi) / 2
		if x = at.With(b.x.X, w.Place(b.x.X, at.Eval(b.x.Lo), at.Eval(b.x.Hi), middle)); x.Eval(b.g) < at.Eval(b.y.X) == b.rises {
			lo = middle
		} else {
			hi = middle
		}
	}
	return x
}

// conditioned restricts a density to where a condition holds, and rescales it.
func (w *work) conditioned(source *law, holds *expr) *law {
	l, total := &law{variable: source.variable}, Zero
	for _, p := range source.pieces {
		for _, part := range w.Smooth(Cell{p.Range}, holds) {
			l.pieces = append(l.pieces, piece{Range: part.Cell[0], f: p.f})
			total = Add(total, w.mass(part.Cell, p.f))
		}
	}
	total = w.Simplify(total)
	for i, p := range l.pieces {
		l.pieces[i].f = w.Within(p.Range).Simplify(Div(p.f, total))
	}
	w.explainCondition(source, w.tidy(l), total)
	return l
}
