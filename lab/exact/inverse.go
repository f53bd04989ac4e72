package exact

import (
	"fmt"
	"math"

	"pushforward/lab/model"
	"pushforward/lab/sample"
)

// Inverse returns the quantile function of X, as a table.
func Inverse(X *Expr) (*sample.Table, error) {
	l, err := lawOf(X)
	if err != nil {
		return nil, err
	}
	if l.inverse == nil {
		l.inverse, err = l.quantileTable()
	}
	return l.inverse, err
}

// quantileTable has a span for the continuous mass between each two knots, and one for each atom.
func (l *law) quantileTable() (*sample.Table, error) {
	var spans []sample.Span
	knots := l.allKnots()
	for i, k := range knots {
		upTo, err := l.tailAtKnot(i, false)
		if err != nil {
			return nil, err
		}
		mass := l.massAt(k.at)
		if i > 0 && knots[i-1].piece != nil {
			spans = append(spans, sample.Span{Lo: knots[i-1].at, Hi: k.at, UpTo: upTo.Sub(mass).Float()})
		}
		if !mass.IsZero() {
			spans = append(spans, sample.Span{Lo: k.at, Hi: k.at, UpTo: upTo.Float()})
		}
	}
	if m := l.tableOfDensity(); m != nil {
		if err := m.checkTails(); err != nil {
			return nil, err
		}
		tolerance := max(drawTolerance, 100*l.accuracy, 10*m.table.Error)
		return sample.NewTable(tabulated{l, m, tolerance / 10}, spans, tolerance)
	}
	return sample.NewTable(l, spans, max(drawTolerance, 100*l.accuracy))
}

// tableOfDensity is the measure of a law with a density alone, if that is an underlying
// variable's or if each of its probabilities would take a double integral. Otherwise it is nil.
func (l *law) tableOfDensity() (m *measure) {
	switch X, err := inPrimitives(l.variable); {
	case err != nil || len(l.atoms) > 0:
	case model.SourceOf(X) != nil && !hasFactor(X):
		m, _ = measureOf(X)
	case l.HasDoubleIntegral():
		m, _ = l.asNode().measure()
	}
	return m
}

// checkTails refuses an endless tail whose probability is known only as a whole.
func (m *measure) checkTails() error {
	for side, end := range []float64{m.lo, m.hi} {
		if _, absError := m.table.LookupQuantile(drawTolerance, side == 1); math.IsInf(end, 0) && absError > contractError {
			return fmt.Errorf("about %.2g of the probability is in a tail that waves without end or goes beyond floats, where draws cannot be placed: give the density a finite range", absError)
		}
	}
	return nil
}

// tabulated reads a law from the table of its integral, wherever the error in that is small
// enough. A draw does not need its probability to the last digit, as a question does.
type tabulated struct {
	*law
	m      *measure
	slight float64
}

func (t tabulated) CDF(y float64) (float64, error) {
	if prob, absError := t.m.table.LookupCDF(y - t.m.origin); absError <= t.slight {
		return prob, nil
	}
	return t.law.CDF(y)
}

func (t tabulated) Quantile(p float64) (float64, error) {
	tail := min(p, 1-p)
	if x, absError := t.m.table.LookupQuantile(tail, p > 0.5); absError <= min(t.slight, drawTailError*tail) {
		return t.m.origin + x, nil
	}
	return t.law.Quantile(p)
}
