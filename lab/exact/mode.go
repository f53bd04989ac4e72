package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// Mode returns where the density of X is highest, or its largest point mass. Ties give a sorted list.
func Mode(X *Expr) (Result, error) {
	l, origin, err := lawFromOrigin(X)
	if err != nil {
		return Result{}, err
	}
	mode, err := l.mode()
	if err != nil {
		return Result{}, err
	}
	return l.result(formula.Remarked(add(origin, mode), l.endRemark(mode))), nil
}

// endRemark tells of a mode that may be one only because a range that the reader chose ends there.
func (l *law) endRemark(mode *Expr) string {
	isFamily := model.Is[*model.Member]
	places, err := formula.Values(mode)
	if X, _ := keepingSums(l.variable); err != nil || len(l.atoms) > 0 || !slices.ContainsFunc(model.Sources(X), func(leaf *Expr) bool { return !isFamily(leaf) }) {
		return ""
	}
	lo, hi := l.support()
	switch {
	case numeric.Same(places[0], lo):
		return "The mode is at the lower end of the variable's range."
	case numeric.Same(places[len(places)-1], hi):
		return "The mode is at the upper end of the variable's range."
	}
	return ""
}

func (l *law) mode() (*Expr, error) {
	if len(l.atoms) > 0 {
		return l.heaviestAtoms(), nil
	}
	maxima, verified, err := l.maxima()
	for _, y := range maxima.At {
		err = cmp.Or(err, l.checkDigitsBeside(y))
	}
	switch {
	case err != nil:
		return nil, err
	case maxima.Value == wide.Inf.Neg():
		return nil, fmt.Errorf("the mode %w", calculus.ErrUnresolved)
	case maxima.Flat != nil:
		return nil, fmt.Errorf("there is no single mode: the density is flat at its top, from %s to %s",
			calculus.Place(maxima.Flat.Lo), calculus.Place(maxima.Flat.Hi))
	case !verified:
		return formula.Unverified(calculus.Places(maxima.At)), nil
	}
	return calculus.Places(maxima.At), nil
}

func (l *law) heaviestAtoms() *Expr {
	heaviest := slices.MaxFunc(l.atoms, func(a, b atom) int { return a.mass.Sub(b.mass).Sign() })
	var places []float64
	for _, a := range l.atoms {
		if heaviest.mass.Times(1 - 10*l.accuracy).Less(a.mass) {
			places = append(places, a.at)
		}
	}
	if len(places) == 1 {
		return point(places[0])
	}
	return formula.List(places)
}

// logPieces returns the log density as smooth pieces.
func (l *law) logPieces() []calculus.Piece {
	scope := calculus.NewScope(formula.NewVar(l.variable.Meter(), "y"))
	scope.Hints = l.hints
	pieces := make([]calculus.Piece, len(l.pieces))
	for i, p := range l.pieces {
		pieces[i] = calculus.Piece{Lo: p.Lo, Hi: p.Hi, F: scope.Smooth(formula.Simplify(p.logDensity(scope.X())))}
	}
	return pieces
}

// onHill returns the branch and the bulk of its source, for a monotone formula of one coordinate of a joint density that is a
// single hill. Further down, each value of the marginal is costly and none is high.
func (l *law) onHill() (b *branch, bulk numeric.Interval) {
	if len(l.parts) == 1 {
		b, _ = l.parts[0].(*branch)
	}
	if b == nil || b.from.hill == nil {
		return nil, bulk
	}
	bulk = b.from.toNearEnds(b.from.table.Window(visibleMass))
	return b, numeric.Interval{Lo: max(bulk.Lo, b.Lo), Hi: min(bulk.Hi, b.Hi)}
}

func (l *law) maxima() (maxima calculus.Maxima, verified bool, err error) {
	tie := max(equalHeight, 10*l.accuracy)
	pieces, throughMap := l.logPieces(), l.isMonotone()
	if throughMap {
		// Under a one-to-one map the search can stay in x, where nothing need be inverted.
		pieces = pieces[:0]
		for _, p := range l.parts {
			b := p.(*branch)
			pieces = append(pieces, calculus.Piece{Lo: b.Lo, Hi: b.Hi, F: b.logImage()})
		}
	}
	if b, bulk := l.onHill(); b != nil && b.F.Slope().IsConstant() && bulk.Lo < bulk.Hi {
		pieces[0].Lo, pieces[0].Hi = bulk.Lo, bulk.Hi
	}
	if maxima, err = calculus.Maximize(pieces, tie); err != nil {
		return maxima, false, err
	}
	if throughMap {
		for i, x := range maxima.At {
			maxima.At[i] = l.image(x)
		}
		slices.Sort(maxima.At)
		if flat := maxima.Flat; flat != nil {
			a, b := l.image(flat.Lo), l.image(flat.Hi)
			maxima.Flat = &numeric.Interval{Lo: min(a, b), Hi: max(a, b)}
		}
	}
	return maxima, !slices.ContainsFunc(pieces, func(p calculus.Piece) bool { return p.F.HasNoBounds() }), nil
}

// image applies a monotone law's map.
func (l *law) image(x float64) float64 {
	for _, p := range l.parts {
		switch b := p.(*branch); {
		case x == b.Lo:
			return b.From
		case x == b.Hi:
			return b.To
		case x < b.Hi:
			return b.F.At(x)
		}
	}
	return math.NaN()
}

// HPD returns the ends of the smallest set that holds X with probability p, as a sorted list.
func HPD(X *Expr, p float64) (Result, error) {
	l, origin, err := lawFromOrigin(X)
	if err != nil {
		return Result{}, err
	}
	l = l.tabulated()
	switch {
	case l.HasDoubleIntegral():
		return Result{}, fmt.Errorf("the highest-density set %w", calculus.ErrUnresolved)
	case len(l.atoms) > 0:
		return Result{}, errors.New("a variable with point masses has no highest-density set: use prob or quantile instead")
	}
	ends, err := l.highestDensity(p)
	if err != nil {
		return Result{}, err
	}
	return l.result(add(origin, formula.List(ends))), nil
}

// highestDensity lowers a level through the log density until what is above it holds the probability.
func (l *law) highestDensity(prob float64) ([]float64, error) {
	pieces, image := l.logPieces(), func(y float64) float64 { return y }
	if b, bulk := l.onHill(); b != nil && bulk.Lo < bulk.Hi && 1-prob > contractError {
		// As for a mode, the search stays in x, where nothing need be inverted.
		pieces = []calculus.Piece{{Lo: bulk.Lo, Hi: bulk.Hi, F: b.logImage()}}
		image = func(x float64) float64 {
			switch x { // a density that is still high where the bulk ends is so to the end
			case bulk.Lo:
				return b.From
			case bulk.Hi:
				return b.To
			}
			return l.image(x)
		}
	}
	slopes, err := calculus.BranchesOf(pieces)
	if err != nil {
		return nil, err
	}
	setAbove := func(level float64) []float64 {
		ends := above(slopes, level)
		for i, x := range ends {
			ends[i] = image(x)
		}
		slices.Sort(ends)
		return ends
	}
	if prob == 1 {
		return setAbove(math.Inf(-1)), nil
	}
	excess := func(level float64) float64 {
		ends, mass := setAbove(level), wide.Zero
		for i := 0; i < len(ends); i += 2 {
			part, failure := l.between(ends[i], ends[i+1])
			if err = cmp.Or(err, failure); failure == nil {
				mass = mass.Add(part)
			}
		}
		return mass.Float() - prob
	}
	level := numeric.Root(func(level float64) float64 { return -excess(level) }, -1e4, 1e4)
	if errors.Is(err, errTooFar) {
		err = nil // a narrow interval that the search passed through does not spoil the level, which is checked below
	}
	for _, level := range []float64{level, level - equalHeight*(1+math.Abs(level)), level + equalHeight*(1+math.Abs(level))} {
		if miss := excess(level); err != nil || math.Abs(miss) <= coverageError*min(prob, 1-prob)+10*l.accuracy {
			return setAbove(level), err
		}
	}
	return nil, errors.New("there is no single highest-density set: the density is flat at the level that it would need")
}

// above returns the ends of the intervals on which a function is at least at a level.
func above(slopes []calculus.Branch, level float64) (ends []float64) {
	for _, b := range slopes {
		lo, hi := b.Lo, b.Hi
		switch crossing, _ := b.Invert(level); {
		case b.Span().Hi < level || math.IsInf(b.Span().Hi, -1):
			continue
		case b.Direction > 0:
			lo = crossing
		case b.Direction < 0:
			hi = crossing
		}
		if n := len(ends); n > 0 && (ends[n-1] >= lo || numeric.Same(ends[n-1], lo)) {
			ends[n-1] = hi
		} else if lo < hi {
			ends = append(ends, lo, hi)
		}
	}
	return ends
}
