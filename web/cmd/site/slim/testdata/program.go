// This program leans on all that walks a stack: growing it, collecting garbage, tracing, and recovering from panics.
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

var absent fmt.Stringer = (*time.Month)(nil)

func main() {
	fmt.Println(sum(10000))
	try(func() { fmt.Println([]int{}[sum(1)]) })
	try(func() { fmt.Println(absent.String()) })
}
