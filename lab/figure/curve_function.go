package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
)

// functionCurve traces a function, with gaps where it jumps or is undefined.
func functionCurve(f Function, view Range) (*curve, error) {
	program := formula.Compile(f.Body, f.Param)
	at := func(x float64) float64 { return program.At(x) }
	points := evaluate(at, view.steps(2*traceSteps))
	usual := sortedFinite(heightsOf(points))
	points = merged(points, evaluate(at, extremePlaces(f, view)))
	heights := nothing.with(heightsOf(points)...)
	if heights.empty() || len(usual) == 0 {
		return nil, cmp.Or(program.Err(), fmt.Errorf("%s has no finite value from %s to %s: choose another range with from and to",
			f.Name, view.place(view.Lo), view.place(view.Hi)))
	}
	c := &curve{subject: f.Name, at: at}
	body := Range{ranked(usual, 0.04), ranked(usual, 0.96)}.padded(0.4)
	points = smoothed(at, points, body, flatness)
	heights = heights.with(heightsOf(points)...)
	for _, sign := range []float64{-1, 1} {
		i := extreme(points, sign)
		if body.Holds(points[i].Y) {
			continue
		}
		peak := climb(at, points, i, sign)
		points, heights = merged(points, []Point{peak}), heights.with(peak.Y)
		if isSummit(at, peak, view, math.Abs(peak.Y-body.at(0.5))) {
			continue
		}
		c.notes = []string{fmt.Sprintf("%s runs off the scale.", f.Name)}
		if sign > 0 {
			heights.Hi = body.Hi
		} else {
			heights.Lo = body.Lo
		}
	}
	c.points, c.heights = broken(at, points, heights.padded(0)), heights
	return c, nil
}

// isNonzero looks beyond floats, to which a likelihood of much data is 0.
func (f Function) isNonzero(view Range) bool {
	return slices.ContainsFunc(view.steps(traceSteps), func(x float64) bool {
		n, err := formula.Evaluate(f.of(formula.Const(x)))
		return err == nil && (n.Text != "" || n.Value != 0)
	})
}

// extremePlaces finds the highest and lowest points by interval bounds, which
// see a spike that falls between the points of a grid. A function that has no
// such points needs none.
func extremePlaces(f Function, view Range) (xs []float64) {
	for _, body := range []*formula.Expr{f.Body, formula.Neg(f.Body)} {
		if at, _, err := calculus.Maximum(body, f.Param, view.Lo, view.Hi); err == nil {
			xs = append(xs, at[:min(len(at), traceSteps)]...)
		}
	}
	return xs
}
