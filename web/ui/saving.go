package ui

import (
	"github.com/vugu/vugu/js"

	"pushforward/web/work"
)

// storage is the Storage of web/assets/storage.ts, as a work.Storage.
type storage struct{ object js.Value }

func (s storage) Keys() []string        { return texts(s.object.Call("keys")) }
func (s storage) Get(key string) string { return s.object.Call("get", key).String() }
func (s storage) Set(key, value string) { s.object.Call("set", key, value) }
func (s storage) Remove(key string)     { s.Set(key, "") }
func (s storage) isWriting() bool       { return s.object.Call("isWriting").Bool() }
func (s storage) isAtRisk() bool        { return s.object.Call("isAtRisk").Bool() }
func (s storage) problem() string       { return s.object.Call("problem").String() }

// saving is the state of the autosave.
type saving struct {
	storage storage
	shelf   work.Shelf
	// name is that of the notebook on show, if it is from outside the course.
	name string
	// autosave is nil in an embedded cell, which keeps nothing.
	autosave *work.Autosave
	// pending reports changes whose saving waits for a pause.
	pending bool
	// problem is why work cannot be saved, as the reader was last told.
	problem string
	status  string
}

func (s *saving) isBusy() bool { return s.pending || s.storage.isWriting() }

func (a *App) startSaving() {
	s := &a.saving
	s.storage = storage{glue().Get("storage")}
	s.shelf = work.Shelf{Storage: s.storage}
	setProperty(s.storage.object, "onChange", a.callback(func(args []js.Value) {
		if key := args[0].String(); key == "" {
			s.status = "Saved in this browser"
			a.checkStorage()
		} else {
			a.catchUp(key)
		}
	}))
	a.listen(page(), "visibilitychange", func(js.Value) { a.flush() })
	a.listen(window(), "beforeunload", func(event js.Value) {
		a.flush()
		if s.storage.isAtRisk() {
			event.Call("preventDefault")
		}
	})
	a.showProgress()
}

// flush saves the changes that were waiting for a pause.
func (a *App) flush() {
	if a.saving.pending {
		a.save()
	}
}

func (a *App) save() {
	a.saving.pending = false
	if a.saving.autosave != nil {
		a.saving.autosave.Save(a.draft.Current)
		a.checkStorage()
	}
}

// checkStorage tells the reader when saving starts to fail, and takes that back when it works again.
func (a *App) checkStorage() {
	s, problem := &a.saving, a.saving.storage.problem()
	switch {
	case problem == "":
		a.dismiss("storage")
	case problem != s.problem:
		a.warn("storage", "Your work cannot be saved: "+problem+". Download it before you leave.", offer{"Download", a.download})
	}
	s.problem = problem
	if problem != "" {
		s.status = "Not saved"
	} else if s.storage.isWriting() {
		s.status = "Saving…"
	}
}

// catchUp takes over what another tab has saved under a key.
func (a *App) catchUp(key string) {
	a.showProgress()
	if a.saving.autosave == nil || !a.saving.autosave.Owns(key) {
		return
	}
	a.flush()
	if saved := a.saving.autosave.Load(); !work.SameDocument(saved, a.draft.Current) {
		a.draft.Adopt(saved)
		a.arrange()
		a.compute(typingDelay)
		a.showTitle()
	}
}

// present puts a notebook on the page, with the changes that were saved for it.
func (a *App) present(n work.Notebook) {
	a.pause()
	a.flush()
	if n.Name != a.saving.name {
		// A block of another notebook is another block, even under the same id.
		a.draft = work.Draft{}
		a.arrange()
		a.runner.edited = true
	}
	a.notices, a.saving = nil, saving{storage: a.saving.storage, shelf: a.saving.shelf, name: n.Name}
	a.draft = work.Draft{Original: n.Original, Current: n.Original}
	if a.embed == "" {
		a.restore(n.Autosave)
	}
	a.arrange()
	if !work.SameDocument(a.draft.Current, a.page) {
		a.compute(0)
	}
	a.touchAll()
	a.showTitle()
}

func (a *App) restore(autosave *work.Autosave) {
	a.saving.autosave, a.draft.Current = autosave, autosave.Load()
	if !work.SameDocument(a.draft.Current, a.draft.Original) {
		a.saving.status = "With your saved changes"
	}
	a.checkStorage()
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
