package calculus

import (
	"errors"
	"math"
	"sort"

	"pushforward/lab/numeric"
)

// MaxPieces is the most pieces or branches that a formula is cut into.
const MaxPieces = 20000

// ErrTooManyPieces is the error for a formula that has more than MaxPieces.
var ErrTooManyPieces = errors.New("the formula has more than 20,000 branches or steps here, too many to follow")

// budget is the work that a search may still do, in cells looked at.
type budget int

const (
	fullBudget  budget = 15 * MaxPieces
	trialBudget budget = 400
)

func (b *budget) spend(cells int) bool {
	*b -= budget(cells)
	return *b >= 0
}

// stairs is a function that is constant between its cuts. It has one more state than cuts.
type stairs struct {
	cuts, states []float64
}

func level(state float64) stairs { return stairs{states: []float64{state}} }

func (s *stairs) add(cut, state float64) {
	s.cuts, s.states = append(s.cuts, cut), append(s.states, state)
}

// overlay visits each stretch from lo to hi on which all the stairs are constant.
// Cuts within a few ulp of each other, or of an end, count as one.
func overlay(all []stairs, lo, hi float64, visit func(lo, hi float64, states []float64) error) error {
	type change struct {
		at, state float64
		which     int
	}
	var changes []change
	states := make([]float64, len(all))
	for i, s := range all {
		states[i] = s.states[0]
		for j, cut := range s.cuts {
			changes = append(changes, change{cut, s.states[j+1], i})
		}
	}
	sort.SliceStable(changes, func(i, j int) bool { return changes[i].at < changes[j].at })
	for _, c := range changes {
		if c.at >= hi || numeric.Same(c.at, hi) {
			break
		}
		if c.at > lo && !numeric.Same(c.at, lo) {
			if err := visit(lo, c.at, states); err != nil {
				return err
			}
			lo = c.at
		}
		states[c.which] = c.state
	}
	return visit(lo, hi, states)
}

// floors gives floor(f) from lo to hi.
func (f *Smooth) floors(lo, hi float64, work *budget) (stairs, error) {
	branches, err := f.branches(lo, hi, work)
	if err != nil {
		return stairs{}, err
	}
	var s stairs
	for i := range branches {
		b := &branches[i]
		// An end that rounding has pushed past a whole number must not make a step.
		slack := func(v float64) float64 { return 4 * numeric.Epsilon * math.Abs(v) }
		first, last := math.Floor(b.From+slack(b.From)), math.Ceil(b.To-slack(b.To))-1
		if b.Direction < 0 {
			first, last = math.Ceil(b.From-slack(b.From))-1, math.Floor(b.To+slack(b.To))
		}
		steps := max(0, (last-first)*float64(b.Direction))
		if !(steps <= MaxPieces) || !work.spend(10*int(steps)) {
			return stairs{}, ErrTooManyPieces
		}
		s.add(b.Lo, first)
		for k := 1.0; k <= steps; k++ {
			state := first + k*float64(b.Direction)
			x, _ := b.Invert(max(state, state-float64(b.Direction)))
			s.add(x, state)
		}
	}
	s.cuts = s.cuts[1:]
	return s, nil
}
