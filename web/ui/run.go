package ui

import (
	"encoding/json"
	"fmt"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/domrender"
)

// embeddedID is the id of the script element that holds an embedded.
const embeddedID = "lab-data"

// Run makes the pre-rendered page live. It returns only if that fails.
func Run() error {
	var data embedded
	if err := json.Unmarshal([]byte(page().Call("getElementById", embeddedID).Get("textContent").String()), &data); err != nil {
		return fmt.Errorf("reading the page's data: %w", err)
	}
	renderer, err := domrender.New("#lab")
	if err != nil {
		return err
	}
	env, err := vugu.NewBuildEnv(renderer.EventEnv())
	if err != nil {
		return err
	}
	a := newApp(data)
	a.live, a.prerendered, a.loop.redraw = true, collectSlots(), requester(renderer.EventEnv())
	a.runner.startWorker()
	// The first render repeats the page as it was built, so that each slot knows what its node shows.
	if err := renderer.Render(build(env, a)); err != nil {
		return err
	}
	a.prerendered = nil
	a.start()
	for running := true; running; running = renderer.EventWait() {
		// Vugu asks for a render after every event. After a slider's, that would only hold up the picture.
		if a.loop.slid {
			a.loop.slid = false
			a.loop.redrawSoon()
			a.showState()
			continue
		}
		if err := renderer.Render(build(env, a)); err != nil {
			return err
		}
		a.rendered()
	}
	return nil
}

func (a *App) start() {
	a.saver.start()
	a.undoer.start()
	a.opener.start()
	a.input.start()
	a.runner.watchNearness()
	if a.practice != nil {
		a.practice.start()
	}
}

func (a *App) rendered() {
	a.loop.runDeferred()
	a.undoer.showButtons()
	a.runner.pump()
	a.typesetter.next()
	a.showState()
}

func (a *App) showState() {
	state := "ready"
	if a.runner.broken {
		state = "failed"
	} else if a.loop.isBusy() || a.player.playing != nil || a.runner.queue.Busy() || a.saver.isBusy() {
		state = "busy"
	}
	if attribute(root(), "data-lab") != state {
		root().Call("setAttribute", "data-lab", state)
	}
}
