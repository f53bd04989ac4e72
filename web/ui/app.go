// Package ui is the live page: a notebook's blocks as Vugu components, and all
// that a reader can do with them. The same components pre-render the page when
// the site is built. The mathematics is elsewhere, behind package worker.
package ui

//go:generate go tool vugugen -skip-go-mod -skip-main
//go:generate gofmt -w .

import (
	"time"

	"github.com/vugu/vugu/js"

	"pushforward/lab/document"
	"pushforward/web/protocol"
	"pushforward/web/work"
	"pushforward/web/worker"
)

// embedded is what a page carries for its own start in the browser.
type embedded struct {
	Document document.Document  `json:"document"`
	Results  []*protocol.Result `json:"results"`
}

// App is the root component. It holds the notebook on show, and a part for each job.
type App struct {
	// live is false while the page is pre-rendered.
	live bool
	// page is the document that the site was built with.
	page   document.Document
	draft  *work.Draft
	blocks blockList
	// embed is the id of the only block on show, in an iframe.
	embed string
	// prerendered holds the nodes of the slots that came with the page, until the first render.
	prerendered map[string]js.Value

	loop       loop
	input      input
	opener     opener
	files      files
	inserter   inserter
	undoer     undoer
	saver      saver
	runner     runner
	typesetter typesetter
	player     player
	menu       menu
	dialog     Dialog
	tray       Tray
	speech     speech
	// practice is nil on every page but its own.
	practice *Practice
}

func newApp(page embedded) *App {
	a := &App{page: page.Document, draft: work.NewDraft(page.Document)}
	a.input.app, a.opener.app, a.files.app, a.inserter.app = a, a, a, a
	a.undoer.app, a.saver.app, a.dialog.app, a.tray.app = a, a, a, a
	a.runner = runner{app: a, queue: worker.NewQueue()}
	a.typesetter = typesetter{app: a, known: map[string]string{}}
	a.practice = newPractice(a)
	a.arrange()
	for _, result := range page.Results {
		a.blocks.find(result.Block).result = *result
	}
	a.runner.queue.Adopt(page.Results)
	return a
}

// arrange brings the blocks on show, and the worker's queue, into line with the draft.
func (a *App) arrange() {
	existing := map[string]*block{}
	for _, b := range a.blocks {
		existing[b.ID] = b
	}
	a.blocks = nil
	for _, content := range a.draft.Current.Blocks {
		b := existing[content.ID]
		if b == nil || b.Kind != content.Kind {
			b = &block{app: a, slots: map[string]*slot{}, passages: map[string]*passage{}}
		} else {
			delete(existing, content.ID)
		}
		b.update(content)
		a.blocks = append(a.blocks, b)
	}
	for _, gone := range existing {
		gone.dispose()
	}
	a.blocks.veil()
	a.runner.queue.Authoring = a.isOwn()
	a.runner.queue.Update(a.draft.Current.Blocks)
}

// changed follows every change of the draft. It is shown and saved at once, and computed after a delay.
func (a *App) changed(delay time.Duration) {
	a.arrange()
	a.saver.save()
	a.runner.compute(delay)
	a.opener.showTitle()
	a.tray.dismiss("undo")
}

// isOwn reports whether the notebook on show is the reader's to title and to set exercises in.
func (a *App) isOwn() bool { return a.opener.isForeign() || a.page.ID == work.NotebookID }
