package ui

import (
	"github.com/vugu/vugu/js"

	"pushforward/web/work"
)

// saving is the state of the autosave.
type saving struct {
	shelf work.Shelf
	// name is that of the notebook on show, if it is from outside the course.
	name string
	// autosave is nil in an embedded cell, which keeps nothing.
	autosave *work.Autosave
	// pending reports changes whose saving waits for a pause, and failed that the last try did not work.
	pending, failed bool
	status          string
}

func (a *App) startSaving() {
	course := window().Get("URL").New(".", window().Get("location").Get("href")).Get("pathname").String()
	a.saving.shelf = work.Shelf{Storage: localStorage{}, Course: course}
	a.listen(window(), "storage", func(event js.Value) {
		if key := event.Get("key"); a.saving.autosave != nil && (key.IsNull() || a.saving.autosave.Owns(key.String())) {
			a.catchUp()
		}
		a.showProgress()
	})
	// A page that was asleep has missed what other tabs did.
	a.listen(page(), "visibilitychange", func(js.Value) {
		a.catchUp()
		a.showProgress()
	})
	a.listen(window(), "beforeunload", func(event js.Value) {
		if a.flush(); a.saving.failed {
			event.Call("preventDefault")
		}
	})
	a.showProgress()
}

func (a *App) flush() {
	if a.saving.failed {
		a.saving.autosave.Retry()
	}
	if a.saving.pending || a.saving.failed {
		a.save()
	}
}

// mayLeave asks before another notebook takes the place of work that could not be saved.
func (a *App) mayLeave() bool {
	a.flush()
	return !a.saving.failed || window().Call("confirm", "The work on this page is not saved. Leave it?").Bool()
}

func (a *App) save() {
	a.saving.pending = false
	if a.saving.autosave != nil {
		a.reportSaving(a.saving.autosave.Save(a.draft.Current))
	}
}

func (a *App) reportSaving(err error) {
	s := &a.saving
	if err == nil {
		s.status = "Saved in this browser"
		a.dismiss("storage")
	} else if s.status = "Not saved"; !s.failed {
		a.warnOfStorage(err)
	}
	s.failed = err != nil
}

func (a *App) warnOfStorage(err error) {
	a.warn("storage", "Your work cannot be saved: "+err.Error()+". Download it before you leave.", offer{"Download", a.download})
}

// catchUp takes over what other tabs have saved, unless this one holds work that storage does not.
func (a *App) catchUp() {
	if a.flush(); a.saving.autosave == nil || a.saving.failed {
		return
	}
	saved, err := a.saving.autosave.Load()
	if err == nil && !work.SameDocument(saved, a.draft.Current) {
		a.draft.Adopt(saved)
		a.arrange()
		a.compute(typingDelay)
		a.showTitle()
	}
}

// present puts a notebook on the page, with the changes that were saved for it.
func (a *App) present(n work.Notebook) {
	a.pause()
	if n.Name != a.saving.name {
		// A block of another notebook is another block, even under the same id.
		a.draft = work.Draft{}
		a.arrange()
		a.runner.edited = true
	}
	a.notices, a.saving = nil, saving{shelf: a.saving.shelf, name: n.Name}
	a.draft = work.Draft{Original: n.Original, Current: n.Original}
	if a.embed == "" {
		a.restore(n.Autosave)
	}
	a.arrange()
	if !work.SameDocument(a.draft.Current, a.page) {
		a.compute(0)
	}
	for _, b := range a.blocks {
		b.touch()
	}
	a.showTitle()
}

func (a *App) restore(autosave *work.Autosave) {
	var err error
	a.saving.autosave = autosave
	if a.draft.Current, err = autosave.Load(); err != nil {
		a.saving.status = "Not saved"
		a.warnOfStorage(err)
	} else if !work.SameDocument(a.draft.Current, a.draft.Original) {
		a.saving.status = "With your saved changes"
	}
	if autosave.Damaged() == "" {
		return
	}
	a.warn("damage", "Some saved work here is damaged, or from a newer version of this site. It is left as it is, and the rest is shown.",
		offer{"Download it", func() { saveFile("damaged-work.txt", autosave.Damaged()) }},
		offer{"Discard it", func() {
			autosave.DiscardDamaged()
			a.dismiss("damage")
		}})
}
