package calculus

import (
	"fmt"
	"sync/atomic"
)

// spent counts evaluations, weighted by their cost, in the whole program. Searches
// nest, as in an integral of integrals, so only a shared count can bound the outer one.
var spent atomic.Int64

// maxEffort is what one search may spend, with all that it calls: a few seconds' worth.
const maxEffort = 6e8

// Relative costs of one operation: for one value of a block, alone, and on intervals.
const (
	blockCost  = 6
	scalarCost = 8
	boundCost  = 30
)

var errTooCostly = fmt.Errorf("this %w in reasonable time", ErrUnresolved)

// effort is the count at the start of a search.
type effort int64

func startEffort() effort { return effort(spent.Load()) }

// Limited returns a function that gives an error once a search's worth of work has been done since this call.
func Limited() func() error {
	start := startEffort()
	return func() error {
		if start.isSpent() {
			return errTooCostly
		}
		return nil
	}
}

func (e effort) isSpent() bool { return spent.Load()-int64(e) > maxEffort }
