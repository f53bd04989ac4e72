//go:build js

// Wasm is the browser's program. One binary serves as the page's user
// interface and as its worker, so it is downloaded and compiled once.
package main

import (
	"log"
	"syscall/js"

	"pushforward/web/ui"
)

func main() {
	if js.Global().Get("document").IsUndefined() {
		serve()
	}
	log.Fatal(ui.Run())
}
