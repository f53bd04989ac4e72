package numeric

import (
	"container/heap"
	"iter"

	"pushforward/lab/wide"
)

// A Queue hands out the item with the largest priority first. The zero value is empty.
type Queue[T any] struct{ entries entries[T] }

type entry[T any] struct {
	priority wide.Float
	item     T
}

// entries is a heap whose Push and Pop are done by Queue, which spares each item an allocation.
type entries[T any] []entry[T]

func (e *entries[T]) Len() int           { return len(*e) }
func (e *entries[T]) Less(i, j int) bool { return (*e)[j].priority.Less((*e)[i].priority) }
func (e *entries[T]) Swap(i, j int)      { (*e)[i], (*e)[j] = (*e)[j], (*e)[i] }
func (e *entries[T]) Push(any)           {}
func (e *entries[T]) Pop() any           { return nil }

// Len returns the number of items.
func (q *Queue[T]) Len() int { return len(q.entries) }

// Put adds an item.
func (q *Queue[T]) Put(priority wide.Float, item T) {
	q.entries = append(q.entries, entry[T]{priority, item})
	heap.Push(&q.entries, nil)
}

// Top returns the largest priority. There must be an item.
func (q *Queue[T]) Top() wide.Float { return q.entries[0].priority }

// Take removes the item with the largest priority. There must be one.
func (q *Queue[T]) Take() T {
	heap.Pop(&q.entries)
	last := q.entries[q.Len()-1]
	q.entries = q.entries[:q.Len()-1]
	return last.item
}

// All yields the items, in no order.
func (q *Queue[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, e := range q.entries {
			if !yield(e.item) {
				return
			}
		}
	}
}
