package posterior

import (
	"math"

	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/kernel"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// interpolate speeds up a density of two variables that sums over many data. Around its peak each smooth sum is
// replaced by Chebyshev interpolants, wherever those are exact to its rounding.
func (d *Density) interpolate() {
	if len(d.Axes) != 2 || d.Hill(0) == nil {
		return
	}
	d.Log = d.Log.Replace(func(part *formula.Expr) *formula.Expr {
		if len(part.Vars()) == 0 || part.Op() == nil || !part.Rules().Opaque || part.IsSwitch() {
			return nil
		}
		return d.interpolated(part)
	})
	d.program = formula.Compile(d.Log, d.Vars()...)
}

func (d *Density) interpolated(sum *formula.Expr) *formula.Expr {
	vars, top := d.Vars(), d.peaks[0]
	program, a, b := formula.Compile(sum, vars...), top.axes[0], top.axes[1]
	determinant := a[0]*b[1] - a[1]*b[0]
	whole := &tile{half: interpolatedWidths, tolerance: tileError / d.weightOf(sum), f: func(u, v float64) float64 {
		x, _ := d.charts[0].At(top.z[0] + u*a[0] + v*b[0])
		y, _ := d.charts[1].At(top.z[1] + u*a[1] + v*b[1])
		return program.At(x, y)
	}}
	custom := &formula.Custom{
		Name: "sum", Accuracy: tileRounding, Cheap: true,
		Partial: func(i int, args []*formula.Expr) *formula.Expr {
			return formula.Derivative(sum, vars[i]).SubstituteAll(vars, args)
		},
		Value: func(args []wide.Float) (wide.Float, error) {
			x, y := args[0].Float(), args[1].Float()
			z, w := d.charts[0].Coordinate(x)-top.z[0], d.charts[1].Coordinate(y)-top.z[1]
			d.meter().Spend(numeric.Points * numeric.Points / 2)
			if value, ok := whole.at((z*b[1]-w*b[0])/determinant, (w*a[0]-z*a[1])/determinant); ok {
				return wide.Of(value), nil
			}
			value := program.Wide(x, y)
			if value.IsNaN() {
				return value, program.Err()
			}
			return value, nil
		},
	}
	if !sum.HasNoBounds() {
		custom.Bounds = func(args []interval.Range) interval.Range { return program.Range(args...) }
	}
	return custom.Of(vars...)
}

// weightOf is how much an error in a part of the log density counts, at the peak.
func (d *Density) weightOf(part *formula.Expr) float64 {
	value := formula.NewVar(d.meter(), "sum")
	log := d.Log.Replace(func(other *formula.Expr) *formula.Expr {
		if other.Key() == part.Key() {
			return value
		}
		return nil
	})
	d.at(d.peaks[0].z)
	return math.Abs(formula.Compile(formula.Derivative(log, value).Substitute(value, part), d.Vars()...).At(d.x...))
}

// A tile is a square on which f is interpolated when first needed. One that does not fit has quarters, unless it is small.
type tile struct {
	f                     func(u, v float64) float64
	u, v, half, tolerance float64
	tried                 bool
	// series[i] is the coefficient of the ith polynomial of v, as a series in u, without the last weights that are lost in rounding.
	series   [][]float64
	quarters []tile
}

func (t *tile) at(u, v float64) (value float64, ok bool) {
	if !(math.Abs(u-t.u) <= t.half && math.Abs(v-t.v) <= t.half) {
		return 0, false
	}
	if !t.tried {
		t.fit()
		t.tried = true
	}
	if t.series != nil {
		across, up := chebyshev((u-t.u)/t.half), chebyshev((v-t.v)/t.half)
		for i, weights := range t.series {
			value += up[i] * kernel.Dot(weights, across[:])
		}
		return value, true
	}
	for i := 0; i < len(t.quarters) && !ok; i++ {
		value, ok = t.quarters[i].at(u, v)
	}
	return value, ok
}

// chebyshev returns the value of each Chebyshev polynomial.
func chebyshev(u float64) (values [numeric.Points]float64) {
	values[0], values[1] = 1, u
	for k := 2; k < len(values); k++ {
		values[k] = 2*u*values[k-1] - values[k-2]
	}
	return values
}

func (t *tile) fit() {
	var byRow [numeric.Points][numeric.Points]float64
	var values [numeric.Points]float64
	series, worst, size := new([numeric.Points]numeric.Series), 0.0, 0.0
	for j, u := range &numeric.Nodes {
		for k, v := range &numeric.Nodes {
			values[k] = t.f(t.u+t.half*u, t.v+t.half*v)
		}
		row := numeric.Fit(&values)
		worst, size = max(worst, row.Error()), max(size, math.Abs(row[0]))
		for i := range byRow {
			byRow[i][j] = row[i]
		}
	}
	for i := range byRow {
		series[i] = numeric.Fit(&byRow[i])
		worst = max(worst, series[i].Error())
	}
	if worst < t.tolerance+tileRounding*size {
		for i := range series {
			n := numeric.Points
			for n > 0 && math.Abs(series[i][n-1]) < (t.tolerance+tileRounding*size)/numeric.Points/numeric.Points {
				n--
			}
			t.series = append(t.series, series[i][:n])
		}
		return
	}
	for i := 0; i < 4 && t.half > smallestTile; i++ {
		t.quarters = append(t.quarters, tile{f: t.f, tolerance: t.tolerance, u: t.u + t.half*(float64(i%2)-0.5), v: t.v + t.half*(float64(i/2)-0.5), half: t.half / 2})
	}
}
