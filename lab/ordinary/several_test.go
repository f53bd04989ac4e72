package ordinary

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"pushforward/lab/notebook"
)

var severalCount = flag.Int("several", 30, "how many cells of joint laws, conditions, random parameters and samples to try")

// An outcome is what became of a cell.
type outcome string

const (
	isExact     outcome = "exact"
	isEstimated outcome = "estimated"
	isRefused   outcome = "refused"
	isNotJudged outcome = "not judged"
	isWrong     outcome = "wrong"
)

// TestSeveralVariables logs a line for each seed as it goes, so a run that was stopped can go on from the next.
func TestSeveralVariables(t *testing.T) {
	outcomes, trials, judged, within := map[outcome]int{}, []*trial{}, 0, 0
	took := map[*trial]float64{} // for the log alone
	for seed := *firstSeed; seed < *firstSeed+uint64(*severalCount); seed++ {
		r := &trial{Rand: rand.New(rand.NewPCG(seed, 4)), tally: new(tally)}
		r.preamble = fmt.Sprintf("seed(%d)\n", seed) // or all the estimates would share their draws, and so their errors
		start := time.Now()
		err := []func() error{r.jointLaw, r.conditioned, r.randomParameters, r.randomSample, r.totalLaws}[seed%5]()
		result := r.outcome(err)
		took[r] = time.Since(start).Seconds()
		outcomes[result]++
		report := fmt.Sprintf("seed %d %s, %.2f s, work %.2f, errors %.1f", seed, result, took[r], float64(r.spent)/1e9, r.offBy)
		switch {
		case result == isWrong:
			t.Errorf("%s:\n%s\t%v", report, r.typed, err)
		case err != nil || took[r] > *slow:
			t.Logf("%s:\n%s\t%v", report, r.typed, err)
		default:
			t.Log(report)
		}
		for _, off := range r.offBy {
			judged, within = judged+1, within+int(indicator(math.Abs(off) <= 2))
		}
		trials = append(trials, r)
	}
	slices.SortFunc(trials, func(a, b *trial) int { return cmp.Compare(took[b], took[a]) })
	for _, r := range trials[:min(5, len(trials))] {
		t.Logf("among the slowest, at %.1f s:\n%s", took[r], r.typed)
	}
	t.Logf("%d cells: %v; %d of %d estimates within two standard errors", *severalCount, outcomes, within, judged)
	if outcomes[isRefused] > 1+*severalCount/25 {
		t.Errorf("too many cells were refused")
	}
	if n := float64(judged); float64(within) < 0.95*n-4*math.Sqrt(0.95*0.05*n) {
		t.Errorf("the standard errors are too small")
	}
}

func (r *trial) outcome(err error) outcome {
	switch {
	case errors.Is(err, errSkipped):
		return isNotJudged
	case errors.As(err, new(refusal)):
		return isRefused
	case err != nil:
		return isWrong
	case r.estimated.Load() > 0:
		return isEstimated
	}
	return isExact
}

// accuracy is the contract's 1e-6, of the answer and of a reference that the engine computed. floor is for an answer of 0.
const (
	accuracy = 2e-6
	floor    = 1e-9
)

// judge holds an answer to its reference. If it is an estimate and the reference is no worse, it records by how many standard errors they differ.
func (r *trial) judge(got notebook.Number, want reference) error {
	if math.IsNaN(want.value + want.bound + want.standardError) {
		return fmt.Errorf("%w: got %v, but the reference has no value", errSkipped, got)
	}
	// The bound of draws is far from reached. That of a grid is all the error that it has.
	if referenceError := cmp.Or(want.standardError, want.bound); got.StdErr > 0 && referenceError < 1.2*got.StdErr {
		r.offBy = append(r.offBy, (got.Value-want.value)/math.Hypot(got.StdErr, want.standardError))
	}
	return near(got, want.value, want.bound+accuracy*math.Abs(want.value)+floor, want.standardError)
}

// expect asks a question whose reference does not depend on the answer.
func (r *trial) expect(cell string, want reference) error {
	numbers, err := r.ask(cell)
	if err != nil {
		return err
	}
	return r.judge(numbers[0], want)
}

// rounded has three digits, as a reader would type.
func rounded(v float64) float64 {
	v, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", v), 64)
	return v
}
