// This program leans on all that walks a stack: growing it, collecting garbage, and recovering from a panic.
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

func sum(n int) int {
	if n == 0 {
		runtime.GC()
		return 0
	}
	kept := &[]int{n}
	return sum(n-1) + (*kept)[0]
}

func main() {
	defer func() {
		fmt.Println(recover(), strings.Contains(string(debug.Stack()), "main.main"))
	}()
	fmt.Println(sum(10000))
	fmt.Println([]int{}[sum(1)])
}
