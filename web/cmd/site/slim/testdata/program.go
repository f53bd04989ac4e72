// This program leans on all that walks or resumes a stack: growing it, collecting garbage, switching goroutines,
// tracing, and recovering from panics. It does so within loops of every shape.
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"time"
)

func sum(n int) int {
	if n == 0 {
		runtime.GC()
		return 0
	}
	kept := &[]int{n}
	return sum(n-1) + (*kept)[0]
}

func try(f func()) {
	defer func() { fmt.Println(recover(), len(debug.Stack()) > 0) }()
	f()
}

// primes is resumed in the middle of a loop that holds another with no call.
func primes(found chan<- int) {
	defer close(found)
next:
	for n := 2; n < 100; n++ {
		for d := 2; d*d <= n; d++ {
			if n%d == 0 {
				continue next
			}
		}
		found <- n
	}
}

// tangle has a loop with two ways in, inside one that has no call.
func tangle(rounds int) (total int) {
	for round := range rounds {
		n := round
		if n%2 == 0 {
			goto halve
		}
	step:
		n, total = n-1, total+n
	halve:
		if n /= 2; n > 0 {
			goto step
		}
	}
	return total
}

// length follows a list past its end, and is resumed at its deferred calls with what it had counted.
func length(list *link) (n int) {
	for range 2 {
		defer func() { _ = recover() }()
	}
	for ; ; n++ {
		list = list.next
	}
}

// collected runs off the end of a slice. Its result outlives the stack's being moved and the garbage's being collected.
func collected(from []int) (all *[]int) {
	last := &[]int{10000}
	defer func() {
		sum(20000)
		if recover() != nil {
			*all = append(*all, *last...)
		}
	}()
	all = new([]int)
	for i := 0; ; i++ {
		*all = append(*all, from[i])
	}
}

type link struct{ next *link }

var absent fmt.Stringer = (*time.Month)(nil)

func main() {
	found, total := make(chan int), 0
	go primes(found)
	for p := range found {
		total += p
	}
	fmt.Println(sum(10000), total, tangle(100), length(&link{&link{}}), *collected([]int{7, 8, 9}))
	try(func() { fmt.Println([]int{}[sum(1)]) })
	try(func() { fmt.Println((&link{}).next.next) })
	try(func() { fmt.Println(absent.String()) })
}
