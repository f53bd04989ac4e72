package figure

import (
	"fmt"
	"math"

	"pushforward/lab/wide"
)

// bounds are the ends of an axis that the reader has set. Nil leaves an end to the figure.
type bounds struct{ Lo, Hi *float64 }

func readBounds(c Call, lo, hi string) bounds {
	return bounds{optional(c, lo, Argument.Number), optional(c, hi, Argument.Number)}
}

// over replaces the ends of r that are set. If that passes the other end, it moves along.
func (b bounds) over(r Range) (Range, error) {
	width := r.width()
	if b.Lo != nil {
		r.Lo = *b.Lo
	}
	if b.Hi != nil {
		r.Hi = *b.Hi
	}
	if r.Lo >= r.Hi && b.Hi == nil {
		r.Hi = r.Lo + max(width, math.Abs(r.Lo))
	} else if r.Lo >= r.Hi && b.Lo == nil {
		r.Lo = r.Hi - max(width, math.Abs(r.Hi))
	}
	if !(r.width() > 0 && wide.Finite(r.width())) {
		return r, fmt.Errorf("an axis cannot run from %s to %s: its ends must be finite, and the first below the second",
			number(r.Lo), number(r.Hi))
	}
	return r, nil
}
