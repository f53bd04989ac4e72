package dist

import (
	"errors"
	"fmt"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/sample"
)

// ErrEstimateOnly is the error for a variable whose law only draws can tell.
var ErrEstimateOnly = exact.ErrEstimateOnly

var (
	errContradicted     = errors.New("this could not be resolved: draws of the variable contradict the value that was worked out")
	errEstimateInSearch = errors.New("this can only be estimated here, so it cannot stand inside a function")
)

// A Solver answers the questions that draws can answer too.
type Solver struct {
	// Seed gives the seed of each estimate's draws. Without it, they are the same each time. Estimates about
	// random samples are slow, and share their experiments where it gives them one seed.
	Seed func(ofExperiments bool) uint64
}

// A question has the ways to find one answer.
type question struct {
	// about is the formula whose draws bear on it.
	about *Expr
	exact func() (exact.Result, error)
	// estimate is nil where draws cannot answer it.
	estimate func(draws []float64) (*Expr, error)
	// contradicts reports whether a few thousand draws all but rule an answer out. It is nil where they cannot.
	contradicts func(answer float64, draws []float64) bool
}

// worstBound is the relative error past which a result is no answer. Between the contract's 1e-6 and that, it is shown with its ±.
const worstBound = 0.25

// answer is the one place that chooses between an exact answer, an estimate and a refusal.
func (s Solver) answer(q question) (*Expr, error) {
	if q.estimate != nil && EstimatesFirst(q.about) {
		return s.estimate(q)
	}
	attempt := effort.Attempt[exact.Result]
	if q.estimate == nil {
		attempt = effort.Limit[exact.Result]
	}
	result, err := attempt(q.about.Meter(), q.exact)
	err = checkDefined(q.about, result.MayBeUndefined, err)
	if err == nil && result.ErrorBound > worstBound {
		err = fmt.Errorf("this %w to enough digits", calculus.ErrUnresolved)
	}
	switch {
	case err == nil && q.isContradicted(result.Value):
		return nil, errContradicted
	case err == nil:
		return withInvalidParts(result.Value, q.about), nil
	case !exact.IsBeyondReach(err) || q.estimate == nil:
		return nil, err
	case q.about.Meter().InSearch():
		return nil, errEstimateInSearch
	}
	return s.estimate(q)
}

// EstimatesFirst reports whether draws of X are to stand in for exact work, as they do in a provisional pass where that may be slow.
func EstimatesFirst(X *Expr) bool {
	return (model.HasSeveralSources(X) || model.HasChildren(X)) && X.Meter().OfferEstimate()
}

func (s Solver) estimate(q question) (*Expr, error) {
	omitted, err := exact.ProbeUndefined(q.about)
	if err != nil {
		return nil, checkDefined(q.about, true, err)
	}
	draws, err := drawsFor(q.about, s.seed(q.about))
	if err != nil {
		return nil, err
	}
	answer, err := q.estimate(draws)
	if err != nil {
		return nil, err
	}
	return withInvalidParts(formula.Remarked(answer, omitted), q.about), nil
}

func (s Solver) seed(about ...*Expr) uint64 {
	if s.Seed == nil {
		return 0
	}
	return s.Seed(slices.ContainsFunc(about, model.HasIID))
}

func withInvalidParts(answer, X *Expr) *Expr {
	for _, remark := range exact.InvalidParts(X) {
		answer = formula.Remarked(answer, remark)
	}
	return answer
}

// checkDefined completes the exact methods' search for where X has no value. Where they were unsure,
// they have probed the tails alone, so draws search the bulk. Otherwise it passes their error on.
func checkDefined(X *Expr, unsure bool, err error) error {
	if err == nil && unsure || errors.Is(err, exact.ErrUndefinedInTail) {
		if _, err := drawsFor(X, 0); errors.Is(err, sample.ErrUndefined) {
			return err
		}
	}
	return err
}
