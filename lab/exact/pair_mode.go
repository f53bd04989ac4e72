package exact

import (
	"errors"
	"fmt"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/optimum"
	"pushforward/lab/plane"
	"pushforward/lab/wide"
)

const (
	// branchProbes is the number of typical points at which a map's branches are counted.
	branchProbes = 16
	// peakAccuracy is the relative error of the place of a pair's mode, and of its height.
	peakAccuracy = 1e-7
	// differenceStep, as a fraction of a box, balances the error of a central difference against the noise of its values.
	differenceStep = 3e-5
)

// TiedMode is the remark on a pair's mode that has an equal.
const TiedMode = "This mode is one of several that are equally high."

var errFlatTop = errors.New("there is no single mode: the joint density is flat at its top, along a ridge or over an area")

// Mode finds the highest point of one branch's density, among the sources, and maps it. That is the mode if every branch
// is as high there. Otherwise, and where the pair is no map of the plane, it is nil.
func (p *Pair) Mode() ([]*Expr, error) {
	if p.mapping == nil {
		return nil, nil
	}
	x, y := p.region.Axes[0], p.region.Axes[1]
	outputs := [2]*formula.Program{formula.Compile(p.mapped[0], x.Var, y.Var), formula.Compile(p.mapped[1], x.Var, y.Var)}
	height, branches, start := formula.Compile(p.mapping.Log, x.Var, y.Var), 1, []float64(nil)
	for i, probe := range p.probes() {
		at := []float64{probe[0] - p.measures[0].origin, probe[1] - p.measures[1].origin}
		if start == nil || height.At(at...) > height.At(start...) {
			start = at
		}
		if i < branchProbes {
			preimages, _ := p.mapping.Preimages(outputs[0].At(at...), outputs[1].At(at...)) // an irregular point tells nothing
			branches = max(branches, len(preimages))
		}
	}
	peak, err := highest(p.mapping.Log, []*Expr{x.Var, y.Var}, [2]numeric.Interval{x.Span, y.Span}, start)
	if err != nil {
		return nil, err
	}
	image := func(at ...float64) []float64 { return []float64{outputs[0].At(at...), outputs[1].At(at...)} }
	top := image(peak.At...)
	if !wide.Finite(top[0]) || !wide.Finite(top[1]) {
		return nil, errors.New("there is no single mode: the joint density is highest where the map has no value")
	}
	if branches > 1 {
		density, err := p.mapping.Density(top[0], top[1])
		if err != nil || density.Value.Less(wide.Exp(peak.Height).Times(float64(branches)*(1-10*peakAccuracy))) {
			return nil, nil //nolint:nilerr // the search over the image remains
		}
		peak.Rival, peak.Doubt = "", formula.UnverifiedRemark
	}
	// A ridge along an edge may go to one point, as that of Box–Muller does to the origin.
	if k := slices.Index(peak.OnEdge, true); peak.Ridge != nil && k >= 0 {
		along := slices.Clone(peak.At)
		along[1-k] = p.measures[1-k].roughQuantile(numeric.AboutHalf / 2)
		if along[1-k] != peak.At[1-k] && slices.Equal(image(along...), top) {
			peak.Ridge = nil
		}
	}
	return modeAt(peak, top)
}

// ModeOf searches a joint density, a formula of two variables, over a box that should hold its peak.
func ModeOf(density *Expr, variables []*Expr, box [2]numeric.Interval, start []float64) ([]*Expr, error) {
	// Each value is costly, so slopes are plain central differences.
	program := formula.Compile(formula.LogOfPositive(density), variables...)
	log := &formula.Custom{Name: "ln pdf", Accuracy: plane.Accuracy, Value: func(at []wide.Float) (wide.Float, error) {
		return program.Wide(at[0].Float(), at[1].Float()), nil
	}}
	log.Partial = func(i int, at []*Expr) *Expr {
		step := formula.Const(differenceStep * (box[i].Hi - box[i].Lo))
		before, after := slices.Clone(at), slices.Clone(at)
		before[i], after[i] = sub(at[i], step), add(at[i], step)
		return div(sub(log.Of(after...), log.Of(before...)), times(2, step))
	}
	peak, err := highest(log.Of(variables...), variables, box, start)
	if err != nil {
		return nil, err
	}
	if slices.Contains(peak.OnEdge, true) && peak.Ridge == nil {
		return nil, fmt.Errorf("the mode %w: the joint density still rises far from where its probability lies", calculus.ErrUnresolved)
	}
	return modeAt(peak, peak.At)
}

func highest(log *Expr, variables []*Expr, box [2]numeric.Interval, start []float64) (*optimum.Peak, error) {
	problem, err := optimum.NewProblem(calculus.Greatest, log, variables, []float64{box[0].Lo, box[1].Lo}, []float64{box[0].Hi, box[1].Hi})
	if err != nil {
		return nil, err
	}
	problem.Start = start
	search := problem.Global
	if log.IsOpaque() && !log.HasNoBounds() {
		search = problem.Search // a proof over a posterior's data would cost more than all its integrals
	}
	peak, err := search()
	if err != nil {
		return nil, errors.New("no single mode was found: the joint density keeps rising towards an edge or a fold, where it may be infinite")
	}
	return peak, nil
}

func modeAt(peak *optimum.Peak, at []float64) (place []*Expr, err error) {
	if peak.Ridge != nil {
		return nil, errFlatTop
	}
	for _, x := range at {
		coordinate := formula.Remarked(formula.Computed(wide.Of(x+0), peakAccuracy), peak.Doubt) // adding 0 takes the sign off a zero
		if peak.Rival != "" {
			coordinate = formula.Remarked(coordinate, TiedMode)
		}
		place = append(place, coordinate)
	}
	return place, nil
}
