package ui

import (
	"pushforward/lab/document"
	"pushforward/web/work"
)

// Library is the dialog that opens a file, a shelved notebook or a new one.
type Library struct {
	App    *App
	listed []work.Entry
}

func (l *Library) entries() []work.Entry {
	if l.listed == nil {
		l.listed = l.App.saving.shelf.List()
	}
	return l.listed
}

func (l *Library) open(entry work.Entry) {
	n, err := l.App.saving.shelf.Reopen(entry.Name)
	l.App.adopt(entry.Title, n, err)
}

func (l *Library) isOnShow(entry work.Entry) bool { return l.App.saving.name == entry.Name }

func (l *Library) remove(entry work.Entry) {
	if window().Call("confirm", "Delete “"+entry.Title+"” from this browser? That cannot be undone.").Bool() {
		l.App.saving.shelf.Remove(entry.Name)
		l.listed = nil
		l.App.later(func() { l.App.dialog.element().Call("querySelector", "input").Call("focus") })
	}
}

func (l *Library) startBlank() {
	l.App.create(document.Document{})
	if len(l.App.blocks) == 0 {
		l.App.add(document.Cell, 0)
	}
}

func (l *Library) startCopy() { l.App.create(l.App.draft.Current) }

func (a *App) openFile(name, text string) {
	n, err := a.saving.shelf.Open(text)
	a.adopt(name, n, err)
}

// create starts a notebook of the reader's own.
func (a *App) create(d document.Document) {
	n, err := a.saving.shelf.Create(freshName(), d)
	a.adopt("The notebook", n, err)
}

// adopt shelves a notebook and shows it, under an address that finds it again.
func (a *App) adopt(name string, n work.Notebook, err error) {
	if err != nil {
		a.refuseFile(name + " could not be opened: " + err.Error() + ".")
		return
	}
	a.dialog.close()
	a.restoreAddress() // so that Back returns to this notebook
	a.fragment = savedKey + "=" + n.Name
	window().Get("history").Call("pushState", nil, "", "#"+a.fragment)
	a.present(n)
	n.Autosave.Shelve()
	window().Call("scrollTo", 0, 0)
	a.say("Opened " + work.Title(a.draft.Current) + ".")
}
