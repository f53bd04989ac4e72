package worker

import (
	"maps"
	"slices"

	"pushforward/lab/document"
	"pushforward/web/protocol"
	"pushforward/web/work"
)

// A Queue decides what to ask of the worker next. Changes that are made while
// a request is under way pile up into one, so the newest edit wins.
type Queue struct {
	// Authoring has exercises checked as the site's builder would check them.
	Authoring bool

	blocks      []document.Block
	expressions map[string][]string
	due         map[string]bool // its result may be out of date
	coarse      map[string]bool // its result is right, but still filling in
	stopped     map[string]bool
	errands     []protocol.Job
	// waits marks a cell that only derives, and a text whose numbers have been slow. They wait for a pause, or they would slow a drag.
	waits  map[string]bool
	failed map[string]bool // its last result had a problem
	names  map[string]names

	// prerendered marks a block whose result came with the page, and still stands. Such a cell is unprepared until
	// the worker has run it, which it does only once the cell is near the screen, so that its controls answer at once.
	prerendered, unprepared, near map[string]bool

	sent    map[string]document.Block // what the worker has
	order   []string
	pending []protocol.Job // of the request under way
	running string         // the block that the worker last spoke of
	// estimated is the block whose provisional outputs have come, until its result does.
	estimated string
	// outdated reports that an edit is waiting behind the request under way.
	outdated bool
}

// NewQueue returns the queue of an empty notebook.
func NewQueue() *Queue {
	return &Queue{
		expressions: map[string][]string{}, sent: map[string]document.Block{},
		due: map[string]bool{}, coarse: map[string]bool{}, stopped: map[string]bool{}, waits: map[string]bool{},
		failed: map[string]bool{}, names: map[string]names{},
		prerendered: map[string]bool{}, unprepared: map[string]bool{}, near: map[string]bool{},
	}
}

// Update takes the notebook as it now is, and notes what may have a new result.
func (q *Queue) Update(blocks []document.Block) {
	was := map[string]document.Block{}
	for _, b := range q.blocks {
		was[b.ID] = b
	}
	// Names flow down the page, and files reach all of it.
	change := q.newReach(blocks)
	change.all = !slices.EqualFunc(files(q.blocks), files(blocks), work.Same)
	change.rewritten = !slices.EqualFunc(q.blocks, blocks, func(a, b document.Block) bool {
		return a.ID == b.ID && (b.Kind != document.Cell || a.Source == b.Source)
	})
	for i, b := range blocks {
		old := was[b.ID]
		edited := !work.Same(old, b)
		change.all = change.all || i >= len(q.blocks) || q.blocks[i].ID != b.ID
		if change.includes(b) || edited && q.needsWorker(b) {
			q.ask(b.ID)
		}
		if edited && (q.stopped[b.ID] || !differsInFiguresAlone(old, b)) {
			delete(q.stopped, b.ID)
			change.alter(old)
			change.alter(b)
		}
		delete(was, b.ID)
	}
	for id := range was {
		for _, marks := range []map[string]bool{q.due, q.coarse, q.stopped, q.waits, q.failed, q.prerendered, q.unprepared, q.near} {
			delete(marks, id)
		}
		delete(q.expressions, id)
	}
	q.blocks = blocks
}

// Adopt takes the results that came with the page, of the blocks as they now are, as up to date.
func (q *Queue) Adopt(results []*protocol.Result) {
	for _, r := range results {
		b, _ := work.Find(document.Document{Blocks: q.blocks}, r.Block)
		if b.Kind == document.Exercise {
			continue
		}
		delete(q.due, b.ID)
		q.prerendered[b.ID], q.unprepared[b.ID], q.failed[b.ID] = true, b.Kind == document.Cell, len(r.Problems) > 0
		q.expressions[b.ID] = slices.Sorted(maps.Keys(r.Values))
	}
}

// SetNear says whether a block is on the screen or near it.
func (q *Queue) SetNear(id string, isNear bool) { q.near[id] = isNear }

// Waits reports whether a block is left out of date until the reader pauses.
func (q *Queue) Waits(id string) bool { return q.waits[id] }

// IsPrerendered reports whether the result that a block came with still stands.
func (q *Queue) IsPrerendered(id string) bool { return q.prerendered[id] }

func (q *Queue) needsPreparing(id string) bool { return q.unprepared[id] && q.near[id] }

func files(blocks []document.Block) []document.Block {
	return slices.DeleteFunc(slices.Clone(blocks), func(b document.Block) bool { return b.Kind != document.Data })
}

func (q *Queue) ask(id string) {
	q.due[id], q.outdated = true, q.pending != nil
	delete(q.prerendered, id)
	delete(q.unprepared, id)
}

func (q *Queue) needsWorker(b document.Block) bool {
	return q.readsScope(b) || b.Kind == document.Data || needsMarking(b) || q.proofreads(b)
}

func (q *Queue) proofreads(b document.Block) bool { return q.Authoring && b.Kind == document.Exercise }

func (q *Queue) readsScope(b document.Block) bool {
	return b.Kind == document.Cell || len(q.expressions[b.ID]) > 0
}

// SetExpressions names the computed numbers of a text.
func (q *Queue) SetExpressions(id string, expressions []string) {
	if !slices.Equal(q.expressions[id], expressions) {
		q.expressions[id] = expressions
		q.ask(id)
	}
}

// Revisit asks again for a block and all that may depend on it, even if it was stopped.
func (q *Queue) Revisit(id string) {
	delete(q.stopped, id)
	change := q.newReach(q.blocks)
	for _, b := range q.blocks {
		if change.includes(b) || b.ID == id {
			q.ask(b.ID)
		}
		if b.ID == id {
			change.alter(b)
		}
	}
}

// Export asks for the draws of a statement.
func (q *Queue) Export(id string, line int) {
	q.errands = append(q.errands, protocol.Job{Block: id, DrawsOfLine: line})
}

// Practise asks for a practice problem or a mark, in the name of a block that is in no notebook.
func (q *Queue) Practise(id string, job protocol.Practice) {
	q.errands = append(q.errands, protocol.Job{Block: id, Practice: &job})
}

// HasErrand reports whether an export or some practice has been asked for in a block's name, and is not yet done.
func (q *Queue) HasErrand(id string) bool {
	return slices.ContainsFunc(slices.Concat(q.pending, q.errands), func(job protocol.Job) bool { return job.IsErrand() && job.Block == id })
}

// Next returns the request to send, or nil if there is none for now. Visible
// blocks go first and together. The rest goes a little at a time, and only once
// the reader has paused, so that little stands in the way of the next edit.
func (q *Queue) Next(visible []string, paused bool) *protocol.Request {
	if q.pending != nil {
		return nil
	}
	isVisible := func(id string) bool { return slices.Contains(visible, id) }
	q.pending = q.jobs(func(id string) bool { return q.due[id] && isVisible(id) && (paused || !q.waits[id]) })
	if q.pending == nil && paused {
		q.pending = q.background(isVisible)
	}
	if q.pending == nil {
		return nil
	}
	q.running = q.pending[0].Block
	request := &protocol.Request{Jobs: q.pending, Stopped: slices.Sorted(maps.Keys(q.stopped))}
	for _, job := range q.pending {
		if !job.IsErrand() {
			delete(q.due, job.Block)
			delete(q.unprepared, job.Block)
		}
	}
	q.catchUp(request)
	return request
}

func (q *Queue) background(isVisible func(string) bool) []protocol.Job {
	if len(q.errands) > 0 {
		job := q.errands[0]
		q.errands = q.errands[1:]
		return []protocol.Job{job}
	}
	// A long fill must not keep the numbers elsewhere on the page out of date.
	for _, wanted := range []func(string) bool{
		func(id string) bool { return q.due[id] },
		func(id string) bool { return q.coarse[id] && isVisible(id) },
		q.needsPreparing,
		func(id string) bool { return q.coarse[id] },
	} {
		if jobs := q.jobs(wanted); jobs != nil {
			return jobs[:1+len(jobs)/20] // each request costs a pass over the whole notebook
		}
	}
	return nil
}

func (q *Queue) jobs(wanted func(id string) bool) (jobs []protocol.Job) {
	for _, b := range q.blocks {
		if wanted(b.ID) {
			refine := !q.due[b.ID] && !q.unprepared[b.ID]
			jobs = append(jobs, protocol.Job{Block: b.ID, Expressions: q.expressions[b.ID], Refine: refine, Proofread: q.proofreads(b)})
		}
	}
	return jobs
}

// catchUp adds to request what the worker does not have yet.
func (q *Queue) catchUp(request *protocol.Request) {
	order, sent := []string{}, make(map[string]document.Block, len(q.blocks))
	for _, b := range q.blocks {
		order, sent[b.ID] = append(order, b.ID), b
		if !work.Same(q.sent[b.ID], b) {
			request.Changed = append(request.Changed, b)
		}
	}
	if !slices.Equal(order, q.order) {
		request.Order = order
	}
	q.order, q.sent = order, sent
}

// Receive takes note of a reply.
func (q *Queue) Receive(reply protocol.Reply) {
	if reply.Progress != nil {
		q.running = reply.Progress.Block
	}
	if reply.Provisional != nil {
		q.estimated = reply.Provisional.Block
	} else if reply.Result != nil || reply.Done {
		q.estimated = ""
	}
	if r := reply.Result; r != nil {
		wasSlow := q.waits[r.Block] && r.Values != nil // a text may be quick only because nothing changed
		q.waits[r.Block], q.failed[r.Block] = r.OnlyDerives() || r.Slow || wasSlow, len(r.Problems) > 0
		delete(q.coarse, r.Block)
		if r.Coarse() && slices.ContainsFunc(q.blocks, func(b document.Block) bool { return b.ID == r.Block }) {
			q.coarse[r.Block] = true
		}
	}
	if reply.Done {
		q.pending, q.running, q.outdated = nil, "", false
	}
}

// Running returns the block being computed, or "" if the worker is idle.
func (q *Queue) Running() string { return q.running }

// Outdated reports whether a newer edit is waiting for the worker.
func (q *Queue) Outdated() bool { return q.outdated }

// Busy reports whether any work is under way or left to do.
func (q *Queue) Busy() bool {
	return q.pending != nil || len(q.due)+len(q.coarse)+len(q.errands) > 0 ||
		slices.ContainsFunc(q.blocks, func(b document.Block) bool { return q.needsPreparing(b.ID) })
}

// Awaited reports whether any of that work will change what the page shows, or answer an errand.
func (q *Queue) Awaited() bool {
	return len(q.due)+len(q.errands) > 0 ||
		slices.ContainsFunc(q.pending, func(job protocol.Job) bool { return job.IsErrand() || !q.prerendered[job.Block] }) ||
		slices.ContainsFunc(q.blocks, func(b document.Block) bool { return q.coarse[b.ID] && !q.prerendered[b.ID] })
}

// Due reports whether a block's result may be out of date.
func (q *Queue) Due(id string) bool {
	return q.due[id] || q.isPending(id) && !q.prerendered[id] && !q.isRefining()
}

// Estimated reports whether the last outputs of a block are the provisional ones of the notebook as it now is.
func (q *Queue) Estimated(id string) bool { return id == q.estimated && !q.due[id] }

// Filling reports whether a block's figures are still being refined.
func (q *Queue) Filling(id string) bool { return q.coarse[id] }

func (q *Queue) isRefining() bool {
	return len(q.pending) > 0 && !slices.ContainsFunc(q.pending, func(job protocol.Job) bool { return !job.Refine })
}

func (q *Queue) isPending(id string) bool {
	return slices.ContainsFunc(q.pending, func(job protocol.Job) bool { return job.Block == id })
}

// Restart prepares for a new worker, which knows nothing and must do what the last one left undone.
func (q *Queue) Restart() {
	for _, b := range q.blocks {
		switch {
		case !q.isPending(b.ID) && !q.coarse[b.ID]:
		case q.prerendered[b.ID]:
			q.unprepared[b.ID] = true
			delete(q.coarse, b.ID)
		default:
			q.due[b.ID] = true
		}
	}
	if len(q.pending) > 0 && q.pending[0].IsErrand() {
		q.errands = slices.Insert(q.errands, 0, q.pending[0])
	}
	q.sent, q.order = nil, nil
	q.Receive(protocol.Reply{Done: true})
}

// Stop gives up the work under way, and Restart must follow. It returns the
// block, if any, that will not run again until it is edited or revisited.
func (q *Queue) Stop() string {
	if len(q.pending) > 0 && q.pending[0].IsErrand() {
		q.pending = nil
		return ""
	}
	if q.isRefining() { // what the figures show so far is right, and stays
		q.pending = nil
		clear(q.coarse)
		return ""
	}
	id := q.running
	if id != "" {
		q.Hold([]string{id})
	}
	return id
}

// Hold gives up blocks before they have run.
func (q *Queue) Hold(ids []string) {
	for _, id := range ids {
		q.Revisit(id)
		q.stopped[id] = true
	}
}

// Held lists the blocks that were given up, in the notebook's order.
func (q *Queue) Held() (ids []string) {
	for _, b := range q.blocks {
		if q.stopped[b.ID] {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// Stopped reports whether a block was given up.
func (q *Queue) Stopped(id string) bool { return q.stopped[id] }
