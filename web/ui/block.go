package ui

import (
	"slices"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"pushforward/lab/document"
	"pushforward/lab/exercise"
	"pushforward/web/protocol"
	"pushforward/web/work"
)

// A block is one of the document's blocks with all that the page knows of it.
type block struct {
	document.Block
	app *App

	result protocol.Result
	// received is the result as the worker sent it, by which a repeat is known.
	received string
	// stale holds the keys of the outputs that are the last good ones of statements that now fail.
	stale map[int]bool
	// tables holds the keys of the outputs whose values are on show.
	tables map[int]bool
	// bookmarks holds, by key, how far each derivation has been read.
	bookmarks map[int]*bookmark
	// fitChoices are the headings that the reader has chosen for the parts of a fit.
	fitChoices map[int]string

	exercise    *exercise.Exercise
	exerciseErr error
	// checked is the last answer whose verdict the reader asked for, and then typed over.
	checked exercise.Answer

	slots    map[string]*slot
	passages map[string]*passage
	editor   *editor
	onDrag   js.Func

	// writing reports that the source of a text, an exercise or a data file is on show.
	writing bool
	veiled  bool
	// edited reports that the source is not the author's.
	edited bool

	place place
	// drawn reports that the page shows the block as it is, in its place.
	drawn bool
}

var kindNames = map[document.Kind]string{
	document.Cell: "cell", document.Text: "text", document.Data: "data", document.Exercise: "exercise",
}

var kindClasses = map[document.Kind]string{
	document.Cell: "cell", document.Text: "text-block", document.Data: "data-block", document.Exercise: "exercise",
}

func (b *block) update(content document.Block) {
	if work.Same(b.Block, content) {
		return
	}
	if content.Kind == document.Exercise && (content.Source != b.Source || b.ID == "") {
		b.exercise, b.exerciseErr = exercise.Parse(content.Source)
	}
	b.Block = content
	b.editor.setText(content.Source)
	b.touch()
}

// touch has the block drawn again at the next render.
func (b *block) touch() { b.drawn = false }

func (b *block) view(at place) vugu.Builder {
	if b.drawn && b.place == at {
		return unchanged{b}
	}
	original, i := work.Find(b.app.draft.Original, b.ID)
	b.drawn, b.place, b.edited = true, at, i >= 0 && original.Source != b.Source
	switch b.Kind {
	case document.Cell:
		return &Cell{b}
	case document.Exercise:
		return &Exercise{b}
	case document.Data:
		return &Data{b}
	default:
		return &Text{b}
	}
}

// unchanged is a block without its children, which Vugu therefore leaves as they are, handlers and all.
type unchanged struct{ *block }

// Build implements vugu.Builder.
func (u unchanged) Build(*vugu.BuildIn) *vugu.BuildOut {
	return &vugu.BuildOut{Out: []*vugu.VGNode{{Type: vugu.ElementNode, Data: "section", Attr: u.AttributeList()}}}
}

// AttributeList gives the attributes of the block's element.
func (b *block) AttributeList() []vugu.VGAttribute {
	class := "block " + kindClasses[b.Kind]
	if b.edited {
		class += " edited"
	}
	if len(b.Source) > longSource {
		class += " long"
	}
	if b.app.embed == b.ID {
		class += " embedded"
	}
	list := []vugu.VGAttribute{
		{Key: "class", Val: class}, {Key: "id", Val: "block-" + b.ID}, {Key: "data-block", Val: b.ID},
		{Key: "data-state", Val: b.state()},
	}
	if b.Kind == document.Cell || b.Kind == document.Data {
		list = append(list, vugu.VGAttribute{Key: "role", Val: "group"}, vugu.VGAttribute{Key: "aria-label", Val: b.name()})
	}
	if b.veiled {
		list = append(list, vugu.VGAttribute{Key: "data-veiled"})
	}
	return list
}

func (b *block) state() string {
	switch queue := b.app.runner.queue; {
	case queue.Stopped(b.ID):
		return "stopped"
	case queue.Estimated(b.ID):
		return "estimated"
	case b.app.runner.edited && queue.Due(b.ID) && b.Kind == document.Text && queue.Waits(b.ID):
		return "waiting"
	case b.app.runner.edited && queue.Due(b.ID):
		return "running"
	case b.failed():
		return "failed"
	}
	return "done"
}

func (b *block) failed() bool {
	return slices.ContainsFunc(b.result.Problems, func(p protocol.Problem) bool { return p.Expect == "" })
}

// slot returns the slot for a part of the block.
func (b *block) slot(part, class string) *slot {
	if b.slots[part] == nil {
		s := &slot{key: part + " " + b.ID, class: class}
		s.node, s.adopted = b.app.prerendered[s.key]
		b.slots[part] = s
	}
	return b.slots[part]
}

func (b *block) element() js.Value {
	return page().Call("querySelector", "#lab > .blocks").Get("children").Index(b.place.index)
}

// focus moves the keyboard, after the next render, to the first of the block's parts that matches a selector.
func (b *block) focus(selector string) {
	b.app.loop.later(func() {
		if b.app.blocks.find(b.ID) != b {
			return // it has been deleted
		}
		if target := b.element().Call("querySelector", selector); target.Truthy() {
			target.Call("focus")
		}
	})
}

// dispose frees what JavaScript holds for a block that has left the page.
func (b *block) dispose() {
	b.editor.close()
	b.freeCharts(b.result.Outputs, nil)
	if b.onDrag.Truthy() {
		b.onDrag.Release()
	}
	if b.app.menu.owner == b {
		b.app.menu.owner = nil
	}
}
