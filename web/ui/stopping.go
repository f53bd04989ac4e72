package ui

// onWorkerDeath tries the work once more before it gives up on it.
func (r *runner) onWorkerDeath() {
	a := r.app
	switch culprit := r.queue.Running(); {
	case !r.started:
		r.broken = true
		a.tray.warn("worker", "The part of the page that computes could not be started, so the results cannot change. Your work is safe.",
			offer{"Try again", func() {
				a.tray.dismiss("worker")
				r.startWorker()
			}})
	case culprit != "" && culprit == r.suspect:
		r.stop()
		a.tray.warn("worker", "A calculation broke down twice, perhaps for lack of memory, and was stopped. Your work is safe.")
	default:
		r.suspect = culprit
		r.startWorker()
		a.tray.inform("worker", "The calculation was interrupted and has been started again. Nothing was lost.")
	}
}

// stop gives up the work under way.
func (r *runner) stop() {
	running := r.app.blocks.find(r.queue.Running())
	b := r.app.blocks.find(r.queue.Stop())
	if b == nil && running != nil && running.result.Coarse() {
		b = running
	}
	r.app.blocks.touchAll()
	r.startWorker()
	r.compute(0)
	r.app.saver.save()
	r.actor, r.suspect = b, ""
	if b != nil {
		b.focus("[data-do=resume]:not([hidden])")
	}
}

func (b *block) resume() {
	b.app.runner.queue.Revisit(b.ID)
	b.app.runner.actor = b
	b.app.runner.compute(0)
	b.app.saver.save()
	b.touch()
	b.focus(menuButton)
}
