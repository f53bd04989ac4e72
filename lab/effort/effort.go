// Package effort stops work that would take too long. It counts steps and reads no
// clock, so a question is answered, or refused, alike on every machine.
//
// The count is kept on a [Meter], and each notebook has its own, so several can compute side by
// side. Formulas carry their meter with them, and the code that works on one charges that.
//
// Work that runs out is abandoned by a panic, which Limit turns into an error. So no code
// in between can take a search that was cut short for one that found nothing. In return,
// whatever is kept for later must be stored only once it is complete.
package effort

import (
	"errors"
	"math"
)

// A unit is about a nanosecond of native code.
const (
	// Allowance is what one question may spend, with all that it calls.
	Allowance int64 = 4.4e9
	// Reserve is the part of that which an Attempt leaves for a cheaper method.
	Reserve int64 = 1e9
	// mostForgiven is what it may spend besides, on work that makes Progress.
	mostForgiven = 3 * Allowance
)

// ErrTooMuch is the error for work that was abandoned.
var ErrTooMuch = errors.New("this could not be resolved within the limit on work, which is a few seconds' worth for one question")

const unlimited = math.MaxInt64

// A Meter counts work, and holds the limit in force. It is not safe for concurrent use.
// A nil Meter counts nothing and limits nothing.
type Meter struct {
	spent, forgiven, ceiling int64
	// asking is set within a question, and strict within one value of a search.
	asking, strict bool
	// repeating is set within work whose stages come again for each of many cases.
	repeating bool

	watch watch
	// next is the ceiling, or the count at which the watch is due if that is less.
	next int64

	provisional bool
	offers      int

	locals []any
}

// NewMeter returns a meter with no limit in force.
func NewMeter() *Meter {
	return &Meter{ceiling: unlimited, next: unlimited, watch: watch{due: unlimited}}
}

type overrun struct{}

// Spend counts some work, and abandons it if that passes the limit in force.
func (m *Meter) Spend(units int) {
	if m == nil {
		return
	}
	if m.spent += int64(units); m.spent > m.next {
		m.check()
	}
}

// Spent returns the count so far.
func (m *Meter) Spent() int64 {
	if m == nil {
		return 0
	}
	return m.spent
}

// InSearch reports whether the work under way is for one of the many values that a search takes.
func (m *Meter) InSearch() bool { return m != nil && m.strict }

// Limit does some work on a fresh Allowance, or, inside other limited work, on what that has left.
func Limit[T any](m *Meter, work func() (T, error)) (T, error) {
	if m == nil || m.asking {
		return work()
	}
	return Within(m, Allowance, work)
}

// Within does some work on the given units, or on what is left if that is less.
func Within[T any](m *Meter, units int64, work func() (T, error)) (result T, err error) {
	if m == nil {
		return work()
	}
	defer func(was bool) { m.asking = was }(m.asking)
	m.asking = true
	if !m.finishes(units, func() { result, err = work() }) {
		m.Spend(0) // the work around it may have run out too
		err = ErrTooMuch
	}
	return result, err
}

func (m *Meter) finishes(units int64, work func()) bool {
	defer func(outer int64) {
		m.setCeiling(outer)
		if outer == unlimited {
			m.forgiven = 0
		}
		if fault := recover(); fault != nil && fault != (overrun{}) {
			panic(fault)
		}
	}(m.ceiling)
	m.setCeiling(min(m.ceiling, m.spent+units))
	work()
	return true
}

func (m *Meter) left() int64 { return min(m.ceiling, m.spent+Allowance) - m.spent }

// Attempt is Limit that gives up while the Reserve is still there.
func Attempt[T any](m *Meter, work func() (T, error)) (T, error) {
	if m == nil || m.strict {
		return work()
	}
	return Within(m, m.left()-Reserve, work)
}

// Progress is Limit for one stage of a long job. If the stage succeeds, it is not held against the next.
func Progress[T any](m *Meter, work func() (T, error)) (T, error) {
	start := m.Spent()
	result, err := Limit(m, work)
	if err == nil && m != nil && !m.strict && !m.repeating && m.asking {
		refund := min(m.spent-start, mostForgiven-m.forgiven)
		m.refund(refund)
		m.forgiven += refund
	}
	return result, err
}

// Repeating does work in which no Progress is forgiven, as its stages are not one job's but many cases'.
func Repeating(m *Meter, work func() error) error {
	if m != nil {
		defer func(was bool) { m.repeating = was }(m.repeating)
		m.repeating = true
	}
	return work()
}

// Strictly is Limit for one of the many values that a search takes. Inside it, an Attempt
// that runs out ends the whole search, and no Progress is forgiven.
func Strictly[T any](m *Meter, work func() (T, error)) (T, error) {
	if m != nil {
		defer func(was bool) { m.strict = was }(m.strict)
		m.strict = true
	}
	return Limit(m, work)
}

// Once returns a function that does some limited work when first called, and then repeats its
// result. Abandoned work is tried again, but only where twice as much is left as it has had.
func Once[T any](m *Meter, work func() (T, error)) func() (T, error) {
	var (
		result T
		err    error
		had    int64
	)
	try := func() (T, error) {
		if m != nil && 2*had > m.left() {
			panic(overrun{})
		}
		defer func(start int64) { had = m.Spent() - start }(m.Spent())
		result, err = work()
		work = nil
		return result, err
	}
	return func() (T, error) {
		if work == nil {
			return result, err
		}
		return Limit(m, try)
	}
}
