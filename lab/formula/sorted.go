package formula

import "slices"

// MostSorted keeps the result of Sorted, which doubles in size with each item, within the limit on a formula's size.
const MostSorted = 8

// Min returns the lesser of a and b.
func Min(a, b *Expr) *Expr { return apply(opMin, a, b) }

// Max returns the greater of a and b.
func Max(a, b *Expr) *Expr { return apply(opMax, a, b) }

// Sorted sorts items whose order is not yet known, by an insertion sort written in minima and maxima.
func Sorted(items []*Expr) []*Expr {
	items = slices.Clone(items)
	for n := 1; n < len(items); n++ {
		next := items[n]
		items[n] = Max(items[n-1], next)
		for i := n - 1; i > 0; i-- {
			items[i] = Min(items[i], Max(items[i-1], next))
		}
		items[0] = Min(items[0], next)
	}
	return items
}

// IsExtreme reports whether e is a min, and whether it is a max.
func IsExtreme(e *Expr) (isMin, isMax bool) { return e.op == opMin, e.op == opMax }
