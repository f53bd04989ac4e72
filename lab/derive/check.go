package derive

import (
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/derive/algebra"
	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/sample"
	"pushforward/lab/simulate"
)

// errUnconfirmed ends a derivation that the engine does not bear out.
const errUnconfirmed = algebra.Failure("the numerical engine does not confirm what the algebra gave")

// settingsChecked is at how many other values of its letters a formula is checked, and drawsChecked how many draws place the points.
const settingsChecked, drawsChecked = 3, 64

// A checker holds an answer against the engine, at one value of the letters.
type checker struct {
	*work
	letters *algebra.Point
	// bound are the outputs at those values.
	bound []*formula.Expr
	// thorough is set at the letters' own values.
	thorough bool
}

func (w *work) checker(letters *algebra.Point) checker { return checker{work: w, letters: letters} }

func agrees(got, want float64) bool {
	return got == want || math.Abs(got-want) <= agreement*math.Abs(want) && !math.IsInf(want, 0)
}

func require(holds bool) {
	if !holds {
		panic(errUnconfirmed)
	}
}

func must[T any](value T, err error) T {
	require(err == nil)
	return value
}

// engine writes an expression for the engine, with its symbols at a point but for x, which is a free variable.
func (c checker) engine(e *expr, at *algebra.Point, x *expr, variable *formula.Expr) *formula.Expr {
	return toEngine(e, func(symbol *expr) *formula.Expr {
		if x != nil && symbol.Is(x) {
			return variable
		}
		return formula.Const(at.Eval(symbol)).On(c.Outputs[0].Meter())
	})
}

// value evaluates by the engine, whose numbers do not overflow, wherever that has the functions.
func (c checker) value(e *expr, at *algebra.Point) float64 {
	f, err := algebra.Try(func() *formula.Expr { return c.engine(e, at, nil, nil) })
	if err != nil {
		return at.Eval(e)
	}
	return must(formula.Wide(f)).Float()
}

// integral is that of a density.
func (c checker) integral(f *expr, r algebra.Range, at *algebra.Point) float64 {
	x := formula.NewVar(c.Outputs[0].Meter(), r.X.Name)
	integrand := calculus.NewScope(x).Integrand(formula.LogAbs(c.engine(f, at, r.X, x)))
	integrand.Tolerance = agreement / 100
	return must(integrand.Over(at.Eval(r.Lo), at.Eval(r.Hi))).Total.Float()
}

// isQuickToIntegrate reports whether the engine has the functions of f, and need not prove the sign of transcendental terms that cancel.
func isQuickToIntegrate(f, x *expr) bool {
	isTranscendental := func(e *expr) bool {
		return e.Kind == algebra.Call && e.Has(x) || e.Kind == algebra.Power && e.Args[1].Has(x)
	}
	return f != nil && len(f.Parts(func(e *expr) bool {
		return e.IsCall("probit") || e.IsOpaque() ||
			e.Kind == algebra.Sum && slices.ContainsFunc(e.Args, (*expr).IsNegated) && slices.ContainsFunc(e.Args, func(term *expr) bool {
				return slices.ContainsFunc(term.Factors(), func(f *expr) bool { return isTranscendental(f) && !f.IsCall("ln") && !f.IsCall("abs") })
			})
	})) == 0
}

// draws returns a few values of some formulas, together.
func (c checker) draws(formulas ...*formula.Expr) (columns [][]float64) {
	reader := must(sample.Read(must(simulate.Sample(drawsChecked, 1, formulas...))...))
	for _, column := range must(reader.Next()) {
		columns = append(columns, slices.Clone(column))
	}
	return columns
}

// typicalSize is the median magnitude of some draws.
func typicalSize(draws []float64) float64 {
	sizes := make([]float64, len(draws))
	for i, x := range draws {
		sizes[i] = math.Abs(x)
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// check compares the density at points in each piece and in the bulk, and each mass. A total of 1 then shows that nothing is left out.
func (l *law) check(c checker) {
	if l.rule != nil {
		return
	}
	Y, total := c.bound[0], 0.0
	massAt := func(place *expr) float64 {
		return must(formula.Wide(must(exact.Probability(formula.Equal(Y, c.engine(place, c.letters, nil, nil)))).Value)).Float()
	}
	for _, a := range l.atoms {
		total += c.value(a.mass, c.letters)
		require(agrees(c.value(a.mass, c.letters), massAt(a.at)))
	}
	if l.lattice != nil {
		l.checkLattice(c)
		return
	}
	// Without the total, more points have to show that no end or case is misplaced.
	hasTotal := !slices.ContainsFunc(l.pieces, func(p piece) bool { return !isQuickToIntegrate(p.f, p.X) })
	if len(l.pieces) > 0 {
		draws := c.draws(Y)[0]
		slices.Sort(draws)
		for _, y := range draws {
			require(l.allows(c.letters, y))
		}
		for _, p := range l.pieces {
			p.checkAt(c, l.places(c, p, draws, hasTotal))
			c.losesDigits = c.losesDigits || !hasTotal && p.f != nil && slices.ContainsFunc(draws, func(y float64) bool {
				return c.letters.Eval(p.Lo) < y && y < c.letters.Eval(p.Hi) && !(c.letters.With(p.X, y).Cancellation(p.f) <= maxCancellation)
			})
			if hasTotal {
				total += c.integral(p.f, p.Range, c.letters)
			}
		}
	}
	require(!hasTotal || agrees(total, 1))
}

// allows reports whether a value lies in the support, but for rounding.
func (l *law) allows(letters *algebra.Point, y float64) bool {
	slack := agreement * math.Abs(y)
	return slices.ContainsFunc(l.pieces, func(p piece) bool { return letters.Eval(p.Lo)-slack <= y && y <= letters.Eval(p.Hi)+slack }) ||
		slices.ContainsFunc(l.atoms, func(a atom) bool { return agrees(y, letters.Eval(a.at)) })
}

// places chooses where to check a piece.
func (l *law) places(c checker, p piece, draws []float64, few bool) []float64 {
	lo, hi := c.letters.Eval(p.Lo), c.letters.Eval(p.Hi)
	require(lo <= hi && math.IsInf(lo, 0) == p.Lo.IsInfinite() && math.IsInf(hi, 0) == p.Hi.IsInfinite())
	margin := agreement * min(hi-lo, max(math.Abs(lo), math.Abs(hi), 1), typicalSize(draws))
	places := slices.DeleteFunc(slices.Clone(draws), func(y float64) bool {
		return y <= lo+margin || y >= hi-margin || slices.ContainsFunc(l.atoms, func(a atom) bool { return agrees(y, c.letters.Eval(a.at)) })
	})
	switch n := len(places); {
	case lo == hi:
		return nil
	case n >= 5:
		places = []float64{places[n/3], places[n-1], places[0], places[2*n/3], places[n/6]}
	default:
		places = append(places, algebra.Place(lo, hi, 0.37), algebra.Place(lo, hi, 0.71))
	}
	switch {
	case !c.thorough:
		return places[:2]
	case few:
		return places[:min(3, len(places))]
	}
	for _, end := range []float64{lo, hi} {
		if !math.IsInf(end, 0) {
			places = append(places, end+nearEnd*(places[0]-end))
		}
	}
	return places
}

func (p piece) checkAt(c checker, places []float64) {
	for _, y := range places {
		want := must(exact.Density(c.bound[0], formula.Const(y)))
		at := c.letters.With(p.X, y)
		if require(want.ErrorBound <= agreement); p.f != nil {
			require(agrees(c.value(p.f, at), must(formula.Wide(want.Value)).Float()))
		} else {
			require(agrees(p.value(at), must(formula.Wide(want.Value)).Float()))
		}
	}
}

// checkLattice compares the masses at the engine's own values, among which must be the ends.
func (l *law) checkLattice(c checker) {
	t, atoms := l.lattice, must(exact.LawOf(c.bound[0])).Atoms()
	total, lo, hi := 0.0, c.letters.Eval(t.lo), c.letters.Eval(t.hi)
	atoms = slices.DeleteFunc(slices.Clone(atoms), func(a exact.Atom) bool { return a.Mass < roundingTolerance })
	for i, a := range atoms {
		at := c.letters.With(l.x, a.At)
		k := math.Round(at.Eval(t.index))
		require(math.Abs(at.Eval(t.index)-k) < agreement && lo <= k && k <= hi)
		if total += a.Mass; i%(1+len(atoms)/8) == 0 || i == len(atoms)-1 {
			require(agrees(c.value(t.mass, at), a.Mass))
		}
	}
	require(agrees(total, 1))
}
