package ui

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/vugu/vugu/js"

	"pushforward/lab/document"
	"pushforward/lab/practice/sheet"
	"pushforward/web/protocol"
	"pushforward/web/work"
)

const (
	// generatorID is the id of a text that makes its page set problems. The page's own id would not do, as an
	// instructor may have a page of exercises named practice.
	generatorID = "problem-generator"
	// recordKey is where the reader's record is stored.
	recordKey = "practice"
	// The keys of a problem in an address's fragment.
	levelKey, seedKey = "level", "seed"
)

var levelNames = map[sheet.Level]string{sheet.OneBranch: "One branch", sheet.Folds: "Folds", sheet.TwoVariables: "Two variables"}

// Practice sets problems without end. The worker makes and marks them, and a sheet.Record says how far the reader has come.
type Practice struct {
	app *App
	// block is in no notebook. It holds the slots and the figure.
	block   *block
	record  *sheet.Record
	problem *sheet.Problem // nil until the first has come
	// takesFocus reports that a button asked for the problem that is on its way.
	takesFocus bool
	// linkNote says what came of copying the link.
	linkNote string
}

func newPractice(a *App) *Practice {
	if _, i := work.Find(a.page, generatorID); i < 0 {
		return nil
	}
	holder := &block{Block: document.Block{ID: "practice-problem"}, app: a, slots: map[string]*slot{}}
	return &Practice{app: a, block: holder, record: sheet.Decode("")}
}

// isPractising is false on every other page, and where a notebook has been opened on this one.
func (a *App) isPractising() bool { return a.practice != nil && !a.opener.isForeign() }

func (p *Practice) start() {
	p.load()
	p.followAddress()
	p.app.loop.listen(window(), "hashchange", func(js.Value) { p.followAddress() })
}

func (p *Practice) load() { p.record = sheet.Decode(p.app.saver.storage.Get(recordKey)) }

// change edits the record as it is stored, which another tab may have changed.
func (p *Practice) change(edit func(*sheet.Record)) {
	p.load()
	edit(p.record)
	p.app.saver.storage.Set(recordKey, p.record.Encode())
	p.app.saver.check()
}

// followAddress shows the problem that the address names. Without one it goes on from where the reader left off.
func (p *Practice) followAddress() {
	keys := parameters(strings.TrimPrefix(location().Get("hash").String(), "#"))
	id, isNamed := sheet.ParseID(keys[levelKey], keys[seedKey])
	if !isNamed && keys[seedKey] != "" {
		p.app.tray.warn("address", "This link names no problem: part of it may have been lost. Here is another.")
	}
	switch attempts := p.record.Attempts; {
	case !p.app.isPractising():
	case isNamed:
		p.ask(protocol.Practice{ID: id})
	case levelNames[id.Level] != "":
		p.wish(id.Level, "")
	case p.problem != nil:
		p.showAddress("replaceState") // the page has scrolled to a heading
	case len(attempts) > 0 && !attempts[len(attempts)-1].IsFinished():
		p.ask(protocol.Practice{ID: attempts[len(attempts)-1].ID})
	default:
		p.wish(p.level(), "")
	}
}

func (p *Practice) level() sheet.Level {
	if p.problem != nil {
		return p.problem.Level
	}
	if n := len(p.record.Attempts); n > 0 {
		return p.record.Attempts[n-1].Level
	}
	return sheet.OneBranch
}

// next is wish at the press of a button.
func (p *Practice) next(level sheet.Level, mistake string) {
	p.wish(level, mistake)
	p.takesFocus = true
}

// wish asks for a new problem, which must invite the mistake, if one is given.
func (p *Practice) wish(level sheet.Level, mistake string) {
	wish := p.record.Wish(level, rand.Uint64())
	wish.Only = mistake
	p.ask(protocol.Practice{Wish: &wish})
}

func (p *Practice) ask(job protocol.Practice) {
	p.app.runner.queue.Practise(p.block.ID, job)
	p.app.runner.pump()
}

func (p *Practice) isWaiting() bool { return !p.app.live || p.app.runner.queue.HasErrand(p.block.ID) }

func (p *Practice) receive(reply protocol.Reply, charts []js.Value) {
	switch r := reply.Practice; {
	case r.Error != "":
		p.app.tray.warn("practice", "This problem could not be worked out: "+r.Error+". Try another.")
	case r.Problem != nil:
		p.present(r)
	case p.problem != nil && r.ID == p.problem.ID:
		p.takeVerdict(r, reply.Result.Outputs, charts)
	}
}

func (p *Practice) present(r *protocol.PracticeReply) {
	// Back returns to the last problem.
	method := "replaceState"
	if p.takesFocus {
		method = "pushState"
		p.focus(".exercise-title")
	}
	p.problem, p.takesFocus, p.linkNote = r.Problem, false, ""
	p.showAddress(method)
	p.showFigures(nil, nil)
	p.app.tray.dismiss("practice")
	p.change(func(record *sheet.Record) {
		if attempt := record.Open(r.Problem.ID); r.Target != "" {
			attempt.Target = r.Target
		}
	})
}

func (p *Practice) showFigures(outputs []protocol.Output, charts []js.Value) {
	p.block.received = ""
	p.block.receive(protocol.Result{Outputs: outputs}, "new", charts)
}

func (p *Practice) fragment() string {
	return fmt.Sprintf("%s=%s&%s=%d", levelKey, p.problem.Level, seedKey, p.problem.Seed)
}

func (p *Practice) showAddress(method string) {
	if p.app.isPractising() {
		window().Get("history").Call(method, nil, "", "#"+p.fragment())
	}
}

// focus moves the keyboard after the next render.
func (p *Practice) focus(selector string) {
	p.app.loop.later(func() {
		if target := page().Call("querySelector", ".practice "+selector); target.Truthy() {
			target.Call("focus")
		}
	})
}

func (p *Practice) copyLink() {
	link := siteURL("", p.fragment())
	p.app.loop.await(glue().Call("copyText", link), func(_ js.Value, err error) {
		p.linkNote = "Copied. This link gives anyone the same problem, without your answers: " + link
		if err != nil {
			p.linkNote = "This browser will not copy it. Select it, and copy it yourself: " + link
		}
	})
}

// notebookLink opens the problem as a cell, to be changed and explored.
func (p *Practice) notebookLink() string {
	if !p.isFinished() {
		return "notebook.html"
	}
	cell := document.Block{Kind: document.Cell, ID: "problem", Source: p.problem.Cell}
	link, _ := linkTo(document.Document{Title: p.title(), Blocks: []document.Block{cell}}) // one short cell always fits
	return link
}

func (p *Practice) attempt() *sheet.Attempt {
	if p.problem == nil {
		return &sheet.Attempt{}
	}
	return p.record.Find(p.problem.ID)
}

func (p *Practice) isFinished() bool { return p.attempt().IsFinished() }

func (p *Practice) title() string {
	if p.problem == nil {
		return "Problem"
	}
	return fmt.Sprint("Problem ", p.problem.Seed)
}

func (p *Practice) statement() *slot {
	markup := "<p>A problem will be set here once the page has loaded.</p>"
	if p.problem != nil {
		markup = p.problem.Statement
	}
	return p.html("statement", markup)
}

func (p *Practice) html(part, markup string) *slot {
	s := p.block.slot(part, "prose")
	s.show(markup, func() string { return markup })
	return s
}

func (p *Practice) solved(level sheet.Level) string {
	if n := p.record.Solved[level]; n > 0 {
		return fmt.Sprint(n, " solved")
	}
	return ""
}

// tally says how a mistake stands.
func (p *Practice) tally(mistake string) string {
	t := p.record.Mistakes[mistake]
	made := fmt.Sprintf("made %d times", t.Made)
	if t.Made == 1 {
		made = "made once"
	}
	if t.Due <= 0 {
		return made + "; overcome"
	}
	return fmt.Sprintf("%s; %d more to get right", made, t.Due)
}

func (p *Practice) forget() {
	p.change(func(r *sheet.Record) { clear(r.Mistakes) })
	p.app.speech.say("Your mistakes are forgotten.")
	p.focus(".tallies h2")
}
