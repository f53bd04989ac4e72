package dist

import (
	"math"
	"slices"
	"sort"

	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/sample"
	"pushforward/lab/simulate"
	"pushforward/lab/wide"
)

// Each value of a conditional moment is a question of its own. Most in a course are simple rational functions, such as
// 1 + x or (3x + 2)/(6x + 3). One that agrees all over the support stands in for the moment, and has bounds and slopes.
const (
	// agreement is how closely it must, as a fraction of the moment or of the variable's spread: the accuracy of a double integral.
	agreement = 1e-9
	// bulkPlaces are spread over the bulk of the support. They are twice as many as the largest form has coefficients.
	bulkPlaces = 11
	// coefficientNoise is how far a coefficient is moved to make it a fraction, or a term to make it 0. It costs nothing of the agreement.
	coefficientNoise = 1e-11
	// leastDenominator keeps a fitted pole, whose place is rounded, away from the support.
	leastDenominator = 1e-6
)

// A form is a sum of the powers of x from lowest to highest, over a polynomial of some degree whose constant is 1.
type form struct{ lowest, highest, degree int }

// forms are in order of their number of coefficients.
var forms = []form{
	{0, -1, 0}, {0, 0, 0}, {1, 1, 0}, {2, 2, 0}, {3, 3, 0}, {-1, -1, 0}, {-2, -2, 0}, {0, 1, 0}, {1, 2, 0}, {-1, 0, 0}, {0, 0, 1}, {1, 1, 1},
	{0, 2, 0}, {0, 1, 1}, {1, 2, 1}, {0, 0, 2}, {1, 1, 2}, {2, 2, 2}, {0, 3, 0}, {0, 2, 1}, {0, 2, 2},
}

// recognized returns a rational function of x that equals a conditional moment at the places, or one for each piece; or nil.
func recognized(moment, x *Expr, p places, order float64) *Expr {
	closed := rational(moment, x, p, order)
	if closed != nil {
		return closed
	}
	for _, piece := range p.pieces {
		own := rational(moment, x, piece, order)
		switch {
		case own == nil:
			return nil
		case closed == nil:
			closed = own
		default:
			closed = formula.If(formula.Less(x, formula.Const(piece.span.Lo)), closed, own)
		}
	}
	return closed
}

func rational(moment, x *Expr, p places, order float64) *Expr {
	bulk, beyond, span, spread := p.bulk, p.beyond, p.span, p.spread
	if len(bulk) < bulkPlaces {
		return nil
	}
	program := formula.Compile(moment, x)
	values := make([]float64, len(bulk))
	for i, at := range bulk {
		if values[i] = program.At(at); !wide.Finite(values[i]) {
			return nil
		}
	}
	for _, f := range forms {
		numerator, denominator := f.through(bulk, values, x)
		if numerator == nil || !(formula.Compile(denominator, x).Bounds(span).Lo > leastDenominator || formula.Compile(denominator, x).Bounds(span).Hi < -leastDenominator) {
			continue
		}
		closed := formula.Div(numerator, denominator)
		fit := formula.Compile(closed, x)
		// A place so far out that the moment cannot be worked out is no evidence.
		differs := func(at float64) bool {
			value := program.At(at)
			return !math.IsNaN(value) && !(math.Abs(fit.At(at)-value) <= agreement*(min(math.Abs(fit.At(at)), math.Abs(value))+math.Pow(spread, order)))
		}
		if !slices.ContainsFunc(bulk, differs) && !slices.ContainsFunc(beyond, differs) {
			return closed
		}
	}
	return nil
}

// quickened is a moment with no closed form, interpolated wherever it is asked for often, as it is by draws and figures.
func quickened(moment, x *Expr, p places, owner any) *Expr {
	if len(p.bulk) < bulkPlaces {
		return moment
	}
	program := formula.Compile(moment, x)
	at := func(x float64) float64 { return program.At(x) }
	if !p.isDiscrete {
		chart := numeric.Chart{Lo: p.span.Lo, Origin: p.bulk[bulkPlaces/2], Hi: p.span.Hi}
		at = numeric.Interpolant(at, chart, chart.Coordinate(p.bulk[bulkPlaces-3])-chart.Coordinate(p.bulk[2]))
	}
	return (&formula.Custom{Name: "E", Owner: owner, Accuracy: agreement, Cheap: true, Value: func(x []wide.Float) (wide.Float, error) {
		if value := at(x[0].Float()); wide.Normal(value) {
			return wide.Of(value), nil
		}
		value := program.Wide(x[0].Float())
		if value.IsNaN() {
			return value, program.Err()
		}
		return value, nil
	}}).Of(x)
}

// places are values of a known variable: in its bulk, and beyond that in its tails and on each piece of its density.
type places struct {
	bulk, beyond []float64
	// span is its whole range, and spread that of the variable whose moment is wanted.
	span   numeric.Interval
	spread float64
	// isDiscrete is set where it has no values between its point masses.
	isDiscrete bool
	// pieces has the places on each piece of a density that has a few, between which a moment may change its form.
	pieces []places
}

// placesOf returns those of X, for a moment of Y. It has none where X has few values, or both a density and point masses.
func placesOf(X, Y *Expr) places {
	const n = 1024
	law, err := LawOf(X)
	if err != nil {
		return places{}
	}
	samples, err := simulate.Sample(n, 0, X, Y)
	if err != nil {
		return places{}
	}
	draws, err := sample.First(n, nil, samples...)
	if err != nil {
		return places{}
	}
	xs, ys := slices.Sorted(slices.Values(draws[0])), slices.Sorted(slices.Values(draws[1]))
	spread := ys[3*n/4] - ys[n/4]
	pieces, atoms := law.Pieces(), law.Atoms()
	if len(pieces) == 0 {
		const fewAtoms, slight = 64, 1e-12 // so few are all worked out, and so slight a mass changes no answer
		if len(atoms) <= fewAtoms {
			return places{}
		}
		var listed []float64
		for _, a := range atoms {
			if a.Mass > slight {
				listed = append(listed, a.At)
			}
		}
		span := numeric.Interval{Lo: atoms[0].At, Hi: atoms[len(atoms)-1].At}
		return places{bulk: numeric.Thinned(listed, bulkPlaces), beyond: numeric.Thinned(xs, bulkPlaces), span: span, spread: spread, isDiscrete: true}
	}
	if len(atoms) > 0 {
		return places{}
	}
	const fewPieces = 8
	all := placesAmong(xs, numeric.Interval{Lo: pieces[0].Lo, Hi: pieces[len(pieces)-1].Hi}, spread)
	for _, p := range pieces {
		if len(pieces) > 1 && !math.IsInf(p.Hi-p.Lo, 0) {
			all.beyond = append(all.beyond, numeric.Inside(p.Lo, p.Hi))
		}
		if 1 < len(pieces) && len(pieces) <= fewPieces {
			all.pieces = append(all.pieces, placesAmong(xs[sort.SearchFloat64s(xs, p.Lo):sort.SearchFloat64s(xs, p.Hi)], p, spread))
		}
	}
	return all
}

// placesAmong returns those of an interval, from the sorted draws that fell in it.
func placesAmong(xs []float64, span numeric.Interval, spread float64) places {
	n := len(xs)
	if n < bulkPlaces {
		return places{}
	}
	p := places{bulk: numeric.Thinned(xs, bulkPlaces), span: span, spread: spread}
	for _, side := range [][2]float64{{xs[0], span.Lo}, {xs[n-1], span.Hi}} {
		for _, factor := range []float64{2, 5} {
			if last, end := side[0], side[1]; math.IsInf(end, 0) {
				p.beyond = append(p.beyond, xs[n/2]+factor*(last-xs[n/2]))
			} else {
				p.beyond = append(p.beyond, end+(last-end)/math.Pow(factor, 4))
			}
		}
	}
	return p
}

// through returns the function of this form that passes through some of the points, or nil.
func (f form) through(xs, ys []float64, x *Expr) (numerator, denominator *Expr) {
	above := f.highest - f.lowest + 1
	n := above + f.degree
	rows := make([][]float64, n)
	for i := range rows {
		k := (2*i + 1) * len(xs) / (2 * n)
		for power := f.lowest; power <= f.highest; power++ {
			rows[i] = append(rows[i], math.Pow(xs[k], float64(power)))
		}
		for power := 1; power <= f.degree; power++ {
			rows[i] = append(rows[i], -ys[k]*math.Pow(xs[k], float64(power)))
		}
		rows[i] = append(rows[i], ys[k])
	}
	var eliminated [][]float64
	for _, row := range rows {
		eliminated = append(eliminated, slices.Clone(row))
	}
	coefficients := numeric.SolveLinear(eliminated)
	for i, c := range coefficients {
		if !wide.Finite(c) {
			return nil, nil
		}
		coefficients[i] = numeric.NearFraction(c, coefficientNoise)
		if !slices.ContainsFunc(rows, func(row []float64) bool { return math.Abs(c*row[i]) > coefficientNoise*math.Abs(row[n]) }) {
			coefficients[i] = 0
		}
	}
	numerator = formula.Polynomial(coefficients[:above], x)
	if f.lowest != 0 {
		numerator = formula.Mul(numerator, formula.Pow(x, formula.Const(float64(f.lowest))))
	}
	return numerator, formula.Polynomial(append([]float64{1}, coefficients[above:]...), x)
}
