package calculus

import (
	"container/heap"

	"pushforward/lab/wide"
)

// queue hands out the item with the largest priority first.
type queue[T any] []queued[T]

type queued[T any] struct {
	priority wide.Float
	item     T
}

func (q *queue[T]) Len() int           { return len(*q) }
func (q *queue[T]) Less(i, j int) bool { return (*q)[j].priority.Less((*q)[i].priority) }
func (q *queue[T]) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue[T]) Push(any)           {}
func (q *queue[T]) Pop() any           { return nil }

func (q *queue[T]) put(priority wide.Float, item T) {
	*q = append(*q, queued[T]{priority, item})
	heap.Fix(q, len(*q)-1)
}

func (q *queue[T]) top() wide.Float { return (*q)[0].priority }

func (q *queue[T]) take() T {
	heap.Pop(q)
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last.item
}
