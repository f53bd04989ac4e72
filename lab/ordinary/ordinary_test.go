package ordinary

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"

	"pushforward/lab/notebook"
)

var (
	cellCount = flag.Int("cells", 45, "how many cells to try")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first of them")
	slow      = flag.Float64("slow", math.Inf(1), "log the cells that take more work than so many seconds' worth")
)

// A tally counts what became of the cells.
type tally struct{ exact, estimated, refused, skipped, twice, lessExact atomic.Int64 }

// A trial is one cell under way.
type trial struct {
	*rand.Rand
	*tally
	// preamble goes before each cell.
	preamble string
	// typed has every cell that was run, for the report.
	typed string
	// spent is the work that they took.
	spent int64
	// offBy has the error of each estimate whose truth is known, in standard errors.
	offBy []float64
}

// A refusal is an error message that claims nothing false. Any other error of a trial is a wrong answer.
type refusal struct{ error }

// errSkipped is for an answer that the reference cannot judge.
var errSkipped = errors.New("skipped")

func TestOrdinaryWork(t *testing.T) {
	var counts tally
	t.Run("seed", func(t *testing.T) { // it returns once all the trials have
		for seed := *firstSeed; seed < *firstSeed+uint64(*cellCount); seed++ {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				tryCell(t, seed, &counts)
			})
		}
	})
	t.Logf("%d cells: %d exact, %d estimated, %d refused; %d checks skipped; %d asked again in another order and other units, %d of them exact only one way",
		*cellCount, counts.exact.Load(), counts.estimated.Load(), counts.refused.Load(), counts.skipped.Load(), counts.twice.Load(), counts.lessExact.Load())
	if counts.refused.Load() > int64(1+*cellCount/100) {
		t.Errorf("too many cells were refused")
	}
}

func tryCell(t *testing.T, seed uint64, counts *tally) {
	r := &trial{Rand: rand.New(rand.NewPCG(seed, 2)), tally: counts}
	err := []func() error{r.textbook, r.textbook, r.measured, r.likelihood}[seed%4]()
	switch {
	case errors.Is(err, errSkipped):
		counts.skipped.Add(1)
		t.Logf("seed %d skipped:\n%s\t%v", seed, r.typed, err)
	case errors.As(err, new(refusal)):
		counts.refused.Add(1)
		t.Logf("seed %d refused:\n%s\t%v", seed, r.typed, err)
	case err != nil:
		t.Errorf("seed %d wrong:\n%s\t%v", seed, r.typed, err)
	case float64(r.spent)/1e9 > *slow:
		t.Logf("seed %d took %.1f:\n%s", seed, float64(r.spent)/1e9, r.typed)
	}
}

// Every formula that is generated has a value, and every question an answer.
var falseClaim = regexp.MustCompile(`internal error|is undefined|no maximum|cannot be normalized:|(the condition|it) has probability 0`)

// run returns the numbers that the last line of a cell gives.
func (r *trial) run(cell string) ([]notebook.Number, error) {
	const shown = 700
	cell = r.preamble + cell
	r.typed += regexp.MustCompile(`(?m)^(.{`+strconv.Itoa(shown)+`}).+$`).ReplaceAllString(cell, "$1…") + "\n"
	session := notebook.NewSession()
	session.Load([]notebook.Cell{{ID: "cell", Source: cell}}, nil)
	outputs := session.Run("cell")
	r.spent += session.Spent()
	last := outputs[len(outputs)-1]
	switch {
	case last.Error != nil && falseClaim.MatchString(last.Error.Message):
		return nil, errors.New(last.Error.Message)
	case last.Error != nil:
		return nil, refusal{last.Error}
	}
	return last.Numbers, nil
}

// ask is run for the cell's own question, which is counted.
func (r *trial) ask(cell string) ([]notebook.Number, error) {
	numbers, err := r.run(cell)
	if err == nil && numbers[0].StdErr > 0 {
		r.estimated.Add(1)
	} else if err == nil {
		r.exact.Add(1)
	}
	return numbers, err
}

// deviations is how many standard errors apart two values may be. 10,000 sound checks all pass it 99.9% of the time.
const deviations = 5.5

// near holds an answer to a reference that has an error of its own, allowing for the answer's standard error too.
func near(got notebook.Number, want, tolerance, standardError float64) error {
	if got.Value == want || math.Abs(got.Value-want) <= tolerance+deviations*math.Hypot(got.StdErr, standardError) {
		return nil
	}
	return fmt.Errorf("got %v ± %.2g, not %v ± %.2g", got.Value, got.StdErr, want, tolerance+standardError)
}

func pick[T any](r *trial, choices ...T) T { return choices[r.IntN(len(choices))] }

// between is a number with two digits, even in its logarithm.
func (r *trial) between(lo, hi float64) float64 {
	v, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", lo*math.Pow(hi/lo, r.Float64())), 64)
	return v
}
