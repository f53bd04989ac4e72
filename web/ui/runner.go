package ui

import (
	"encoding/json"
	"time"

	"github.com/vugu/vugu/js"

	"pushforward/lab/document"
	"pushforward/web/protocol"
	"pushforward/web/worker"
)

const (
	// typingDelay keeps a half-typed formula from being computed and complained of.
	typingDelay = 300 * time.Millisecond
	// pauseDelay is how long the reader must rest before what is out of sight is computed.
	pauseDelay = 150 * time.Millisecond
	// slowAfter is when progress and the Stop button appear.
	slowAfter = 700 * time.Millisecond
	// patience is how long a newer edit waits for the worker before it gets a new one.
	patience = 1500 * time.Millisecond
	// silenceLimit is how long the worker may go without a sign of progress.
	silenceLimit = time.Minute
	tickInterval = 50 * time.Millisecond
	// suspension is the lateness of a tick from which the tab counts as having been asleep. A hidden tab's timers are up to a second late.
	suspension = 2 * time.Second
)

// A runner keeps a Web Worker going through the queue.
type runner struct {
	app   *App
	queue *worker.Queue
	// thread is the Worker of web/assets/glue.ts, and started reports that it has answered.
	thread               js.Value
	started              bool
	onMessage, onFailure js.Func
	// broken reports that no worker can be started.
	broken bool
	// suspect is the block during which the last worker died.
	suspect string

	// edited reports that the notebook is no longer the one that the page was built with.
	edited bool
	// held is the cell whose slider is being dragged, if any.
	held string
	// actor is the block whose next result is to be announced.
	actor *block

	// changedAt is when the reader last changed something, and notBefore when that may be computed.
	changedAt, notBefore time.Time
	// restingSince is when the reader's last change was answered on screen, and hurried reports that the answer is still to come.
	// The time that a slow figure takes is no pause, or work out of sight would get in the way of each next move.
	restingSince time.Time
	hurried      bool
	// sentAt is when the last request went, and heardAt when the worker last spoke.
	sentAt, heardAt time.Time
	// tickSetAt is when the timer of the next tick was set.
	tickSetAt time.Time
	// ticking reports that it is set.
	ticking bool
	// slow reports that progress is on show, and done is how far it has come.
	slow bool
	done float64
	// line is that of the statement being computed, if the worker has said.
	line int
	// exported holds the pieces of a CSV file so far.
	exported []any
}

func (r *runner) startWorker() {
	if r.thread.Truthy() {
		r.thread.Call("stop")
		r.queue.Restart()
	} else {
		r.onMessage = js.FuncOf(func(_ js.Value, args []js.Value) any {
			r.onReply(args[0].String(), items(args[1]))
			return nil
		})
		r.onFailure = r.app.loop.callback(func([]js.Value) { r.onWorkerDeath() })
	}
	r.started, r.broken, r.exported, r.done = false, false, nil, 0
	r.thread = glue().Call("startWorker", r.onMessage, r.onFailure)
}

// watchNearness tells the queue which blocks come near the screen.
func (r *runner) watchNearness() {
	glue().Call("watchBlocks", js.FuncOf(func(_ js.Value, args []js.Value) any {
		r.queue.SetNear(args[0].String(), args[1].Bool() || args[0].String() == r.firstCell())
		if r.queue.Busy() {
			r.pump()
			r.app.showState()
		}
		return nil
	}))
}

// firstCell is run wherever the reader is, as the engine's first work is its slowest.
func (r *runner) firstCell() string {
	for _, b := range r.app.blocks {
		if b.Kind == document.Cell {
			return b.ID
		}
	}
	return ""
}

// compute has the worker catch up with the draft, after a delay.
func (r *runner) compute(delay time.Duration) {
	r.edited, r.changedAt, r.notBefore = true, time.Now(), time.Now().Add(delay)
	r.restingSince = r.changedAt
	r.pump()
}

func (r *runner) isWorking() bool { return r.queue.Busy() && !r.broken }

// pump sends the worker its next request, if it is free and there is one.
func (r *runner) pump() {
	if !r.ticking && (r.isWorking() || time.Since(r.changedAt) < pauseDelay) {
		r.ticking, r.tickSetAt = true, time.Now()
		time.AfterFunc(tickInterval, r.tick)
	}
	if !r.started || !r.queue.Busy() || r.queue.Running() != "" || time.Now().Before(r.notBefore) {
		return
	}
	paused := time.Since(r.restingSince) >= pauseDelay
	request := r.queue.Next(r.visible(), paused)
	if request == nil {
		return
	}
	r.hurried = !paused
	request.Hold, r.sentAt, r.heardAt = r.held != "", time.Now(), time.Now()
	// Under a drag or a play, estimates and exact results would flicker in turn.
	request.Provisional = !r.queue.IsPrerendered(request.Jobs[0].Block) && !r.app.input.pointerDown && r.app.player.playing == nil
	if !request.Jobs[0].Refine {
		r.done, r.line = 0, 0
	}
	text, sources, err := request.Encode()
	if err != nil {
		panic(err) // only a control that is not a number could do it, and no input makes one
	}
	message := []any{text}
	for _, source := range sources {
		message = append(message, source)
	}
	r.thread.Call("send", message...)
}

// visible lists the blocks on screen, and the one that the reader last used.
func (r *runner) visible() []string {
	ids := texts(glue().Call("visibleBlocks"))
	if r.actor != nil {
		ids = append(ids, r.actor.ID)
	}
	return ids
}

// tick does all that waits on time, for as long as there is work.
func (r *runner) tick() {
	a := r.app
	// The worker has slept too, so its silence says nothing.
	if time.Since(r.tickSetAt) > suspension {
		r.heardAt = time.Now()
	}
	r.tickSetAt = time.Now()
	running, paused := r.queue.Running() != "", time.Since(r.changedAt) >= pauseDelay
	switch {
	case r.queue.Outdated() && time.Since(r.sentAt) > patience && time.Now().After(r.notBefore):
		r.startWorker()
	case running && time.Since(r.heardAt) > silenceLimit:
		r.stop()
		a.tray.warn("worker", "A calculation was stopped after a minute without progress. Your work is safe.")
	}
	saved := paused && a.saver.pending
	if paused {
		a.saver.flush()
		r.sayResult()
	}
	// The page is quiet about working again through the results that it came with.
	slow := r.isWorking() && r.queue.Awaited() && time.Since(r.changedAt) > slowAfter || running && time.Since(r.sentAt) > patience
	if slow && !r.slow && r.actor != nil && !a.input.pointerDown {
		a.speech.say("Computing…")
	}
	r.ticking = r.isWorking() || !paused
	if r.ticking {
		time.AfterFunc(tickInterval, r.tick)
	}
	if saved || slow || r.slow || !r.ticking {
		r.slow = slow
		a.loop.redraw()
	}
	r.pump()
}

func (r *runner) onReply(text string, beside []js.Value) {
	var reply protocol.Reply
	if err := json.Unmarshal([]byte(text), &reply); err != nil {
		panic(err) // both ends are this program
	}
	r.started, r.heardAt = true, time.Now()
	r.queue.Receive(reply)
	if reply.Done && r.hurried {
		r.restingSince, r.hurried = time.Now(), false
	}
	if reply.Progress != nil {
		r.done, r.line = reply.Progress.Done, reply.Progress.Line
	}
	if reply.Export != nil {
		r.onExport(*reply.Export, beside)
	}
	if reply.Practice != nil {
		r.app.practice.receive(reply, beside)
	}
	// The worker starts on the next position while this one is drawn.
	r.pump()
	if reply.Result != nil {
		r.done = reply.Result.Done()
		if b := r.app.blocks.find(reply.Result.Block); b != nil {
			b.receive(*reply.Result, text, beside)
			b.noteMark()
		}
	}
	if p := reply.Provisional; p != nil && r.queue.Estimated(p.Block) {
		if b := r.app.blocks.find(p.Block); b != nil {
			b.receiveProvisional(p.Outputs, beside)
			r.app.loop.redraw()
		}
	}
	if reply.Done || reply.Result != nil {
		r.app.loop.redrawSoon()
	}
}

func (r *runner) onExport(export protocol.Export, pieces []js.Value) {
	for _, piece := range pieces {
		r.exported = append(r.exported, piece)
	}
	if export.Error != "" {
		r.app.tray.warn("export", "The draws could not be saved: "+export.Error)
	} else if export.End {
		saveFile(export.Block+"-draws.csv", r.exported...)
	}
	if export.End {
		r.exported = nil
	}
}
