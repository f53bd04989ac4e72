package ui

import (
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"pushforward/lab/document"
	"pushforward/web/work"
)

// Dialog is the page's one modal dialog.
type Dialog struct {
	app     *App
	content vugu.Builder
}

func (d *Dialog) element() js.Value { return page().Call("querySelector", "#lab > dialog") }

func (d *Dialog) show(content vugu.Builder) {
	d.content = content
	d.app.later(func() { d.element().Call("showModal") })
}

func (d *Dialog) close() { d.element().Call("close") }

// onClose may come late, when the next dialog is already open.
func (d *Dialog) onClose() {
	if !d.isOpen() {
		d.content = nil
	}
}

// isOpen repeats the element's own attribute, which Vugu would otherwise remove.
func (d *Dialog) isOpen() bool { return inBrowser && d.element().Get("open").Bool() }

// Share is the dialog that gives a link or a snippet to copy.
type Share struct {
	App                       *App
	Title, About, Label, Text string
	TooBig                    bool
	outcome                   string
}

// safeLinkLength is what mail and chat programs can be relied on to leave whole.
const safeLinkLength = 2000

func (s *Share) remark() string {
	if s.outcome == "" && len(s.Text) > safeLinkLength {
		return "It is long. If a mail or chat program cuts it short, send the file instead."
	}
	return s.outcome
}

// fill sets the text directly, as it is too long for Vugu.
func (s *Share) fill(field js.Value) {
	if field.Get("value").String() != s.Text {
		field.Set("value", s.Text)
	}
}

func (s *Share) copy() {
	s.App.dialog.element().Call("querySelector", "textarea").Call("select")
	s.App.await(glue().Call("copyText", s.Text), func(_ js.Value, err error) {
		if s.outcome = "Copied."; err != nil {
			s.outcome = "This browser will not copy it. It is selected: copy it yourself."
		}
	})
}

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
	if l.App.create(document.Document{}); len(l.App.blocks) == 0 {
		l.App.add(document.Cell, 0)
	}
}

func (l *Library) startCopy() { l.App.create(l.App.draft.Current) }

// Details is the dialog that edits the front matter.
type Details struct {
	app                *App
	id, title, summary string
}

func newDetails(a *App) *Details {
	return &Details{a, a.draft.Current.ID, a.draft.Current.Title, a.draft.Current.Summary}
}

func (d *Details) apply() {
	d.app.draft.Describe(d.id, strings.TrimSpace(d.title), strings.TrimSpace(d.summary))
	d.app.changed(0)
	d.app.showTitle()
	d.app.dialog.close()
}
