//go:build js && wasm

// Prose is package prose for the browser. It is a program of its own, so that only a reader who writes or opens text
// downloads it. web/assets/prose.ts starts it, in a worker.
package main

import (
	"errors"
	"syscall/js"

	"pushforward/web/prose"
)

func main() {
	host := js.Global().Get("pushforwardProse")
	tex := func(source string, display bool) (string, error) {
		result := host.Call("typeset", source, display)
		if message := result.Get("error"); message.Truthy() {
			return "", errors.New(message.String())
		}
		return result.Get("mathml").String(), nil
	}
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return prose.New(tex).Render(args[0].String(), nil).HTML
	}))
	select {}
}
