// Package posterior explores a density of several variables that is known only by its formula, as a prior times a
// likelihood is. It finds the peaks, tells whether the total is finite, and draws by Markov chains.
package posterior

import (
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
)

// An Axis is one variable of a density.
type Axis struct {
	Var  *formula.Expr
	Span numeric.Interval
	// Guesses are places to start a search from, such as quantiles of a prior. There may be none.
	Guesses []float64
}

// A Density is proportional to e^Log. It is worked on in the coordinates z of its charts, where there are no ends.
type Density struct {
	Log  *formula.Expr
	Axes []Axis

	charts  []numeric.Chart
	program *formula.Program
	x       []float64
	// peaks are those that matter, the heaviest first, and maxima counts all that were met.
	peaks  []*peak
	maxima int
	warmed func() (*chains, error)
}

// Survey returns a density with its peaks found. It fails with ErrImproper where the total is infinite.
func Survey(log *formula.Expr, axes []Axis) (*Density, error) {
	d := &Density{Log: log, Axes: axes, x: make([]float64, len(axes))}
	for _, a := range axes {
		origin := numeric.Inside(a.Span.Lo, a.Span.Hi)
		if len(a.Guesses) > 0 {
			origin = a.Guesses[len(a.Guesses)/2]
		}
		if math.IsInf(a.Span.Lo, 0) && math.IsInf(a.Span.Hi, 0) {
			origin = 0 // any other would round away a parameter in small units
		}
		d.charts = append(d.charts, numeric.Chart{Lo: a.Span.Lo, Origin: origin, Hi: a.Span.Hi})
	}
	d.program, d.warmed = formula.Compile(log, d.Vars()...), effort.Once(d.meter(), d.warmUp)
	if err := d.findPeaks(); err != nil {
		return nil, err
	}
	if err := d.checkProper(); err != nil {
		return nil, err
	}
	d.interpolate()
	return d, nil
}

// Vars returns the variable of each axis.
func (d *Density) Vars() (vars []*formula.Expr) {
	for _, a := range d.Axes {
		vars = append(vars, a.Var)
	}
	return vars
}

func (d *Density) meter() *effort.Meter { return d.Axes[0].Var.Meter() }

// chartCost is the work of taking one coordinate to its place.
const chartCost = 3 * effort.Value

// at is the log density of the coordinates, and -∞ where it has no finite value.
func (d *Density) at(z []float64) (log float64) {
	d.meter().Spend(chartCost * len(z))
	for i, chart := range d.charts {
		x, logSlope := chart.At(z[i])
		if !(chart.Lo < x && x < chart.Hi) {
			return math.Inf(-1)
		}
		d.x[i], log = x, log+logSlope
	}
	if log += d.program.At(d.x...); log < math.Inf(1) {
		return log
	}
	return math.Inf(-1)
}

// Height is about the greatest value of Log, or 0 if none was found.
func (d *Density) Height() float64 {
	if len(d.peaks) == 0 {
		return 0
	}
	d.at(d.peaks[0].z)
	return d.program.At(d.x...)
}

// Edges returns places along an axis that part the mass of each peak into a few cells.
func (d *Density) Edges(i int) (edges []float64) {
	for _, p := range d.peaks {
		for _, widths := range []float64{-11, -7.5, -5, -3, -1.5, 0, 1.5, 3, 5, 7.5, 11} {
			if x, _ := d.charts[i].At(p.z[i] + widths*p.spread(i)); d.charts[i].Lo < x && x < d.charts[i].Hi && !d.isPinched(p) {
				edges = append(edges, x)
			}
		}
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

// Hill returns the top along an axis, if all the mass was found in one smooth peak, and otherwise nil.
func (d *Density) Hill(i int) *numeric.Hill {
	if len(d.peaks) != 1 || d.peaks[0].rough || d.isPinched(d.peaks[0]) {
		return nil
	}
	x, logSlope := d.charts[i].At(d.peaks[0].z[i])
	return &numeric.Hill{At: x, Width: min(d.peaks[0].spread(i), d.widestStep(i)) * math.Exp(logSlope)}
}

// widestStep keeps a step along a logarithmic chart to where that is about linear.
func (d *Density) widestStep(i int) float64 {
	if d.charts[i].IsLinear() {
		return math.Inf(1)
	}
	return 0.5
}

// IsNearlyNormal reports whether there is one maximum, from which the density falls about as a normal does, along its
// axes and between them.
func (d *Density) IsNearlyNormal() bool {
	const widths, factor = 4, 1.5
	if d.maxima != 1 {
		return false
	}
	p := d.peaks[0]
	for i, a := range p.axes {
		for _, b := range p.axes[:i] {
			for turn := range 8 {
				sin, cos := math.Sincos(float64(turn) * math.Pi / 4)
				ratio := (p.height - d.at(moved(moved(p.z, widths*cos, a), widths*sin, b))) / (widths * widths / 2)
				if !(1/factor < ratio && ratio < factor) {
					return false
				}
			}
		}
	}
	return true
}

// Approximation returns the variables as formulas of as many standard normals, by Laplace's method at the main peak.
func (d *Density) Approximation(normals []*formula.Expr) (values []*formula.Expr) {
	p := d.peaks[0]
	for i, chart := range d.charts {
		z := formula.Const(p.z[i])
		for j, axis := range p.axes {
			z = formula.Add(z, formula.Scale(axis[i], normals[j]))
		}
		below, above := chart.Origin-chart.Lo, chart.Hi-chart.Origin
		end, offset := chart.Lo, formula.Scale(below, formula.Exp(z))
		switch {
		case chart.IsLinear():
			end, offset = chart.Origin, z
		case math.IsInf(below, 0):
			end, offset = chart.Hi, formula.Scale(-above, formula.Exp(formula.Neg(z)))
		case !math.IsInf(above, 0):
			offset = formula.Scale(below+above, formula.OpLogistic.Apply(formula.Add(z, formula.Const(math.Log(below/above)))))
		}
		values = append(values, formula.Add(formula.Const(end), offset))
	}
	return values
}
