package worker

import (
	"maps"
	"slices"
	"strings"

	"pushforward/lab/document"
	"pushforward/lab/notebook"
	"pushforward/lab/syntax"
)

// mostParsed is the source that the page will parse to find what a change reaches. Past that, it reaches all below.
const mostParsed = 50_000

// names are those that a source defines and uses.
type names struct{ defines, uses []string }

// A reach follows a change down the page, by the names whose values it may alter.
type reach struct {
	queue   *Queue
	altered map[string]bool
	// all reports that it alters more than names: the seed, the files or the order of the cells.
	all bool
	// rewritten reports that a cell's text has changed. The message of an error, even one above it, may speak of its names.
	rewritten bool
}

func (q *Queue) newReach(blocks []document.Block) *reach {
	size := 0
	for _, b := range blocks {
		if b.Kind != document.Data {
			size += len(b.Source)
		}
	}
	if len(q.names) > 2*len(blocks)+100 { // each keystroke leaves an entry
		clear(q.names)
	}
	if size > mostParsed {
		return &reach{queue: q}
	}
	return &reach{queue: q, altered: map[string]bool{}}
}

func (r *reach) namesOf(source string) names {
	n, known := r.queue.names[source]
	if known {
		return n
	}
	for _, st := range syntax.Parse(source) {
		n.defines = append(n.defines, st.Names...)
		for _, name := range syntax.FreeNames(st.Value) {
			n.uses = append(n.uses, name.Text)
		}
	}
	r.queue.names[source] = n
	return n
}

// alter notes that all of a cell's values may be new.
func (r *reach) alter(b document.Block) {
	if b.Kind != document.Cell || r.all {
		return
	}
	if r.altered == nil || slices.Contains(r.namesOf(b.Source).uses, "seed") {
		r.all = true
		return
	}
	for _, name := range r.namesOf(b.Source).defines {
		r.altered[name] = true
	}
}

// includes reports whether the change may give a cell or a text a new result, and if so follows it through the block.
func (r *reach) includes(b document.Block) bool {
	q, sources := r.queue, r.queue.expressions[b.ID]
	if b.Kind == document.Cell {
		sources = []string{b.Source}
	}
	usesAltered := func(source string) bool {
		return slices.ContainsFunc(r.namesOf(source).uses, func(name string) bool { return r.altered[name] })
	}
	switch {
	case len(sources) == 0:
		return false
	case r.all || len(r.altered) > 0 && slices.ContainsFunc(sources, usesAltered):
		r.alter(b)
		return true
	}
	return r.rewritten && (q.failed[b.ID] || q.Due(b.ID))
}

// differsInFiguresAlone reports whether two versions of a cell differ only in their figures' controls, on which no name depends.
func differsInFiguresAlone(a, b document.Block) bool {
	others := func(controls map[string]float64) map[string]float64 {
		controls = maps.Clone(controls)
		maps.DeleteFunc(controls, func(name string, _ float64) bool {
			return strings.Contains(name, ".") && name != notebook.RedrawControl
		})
		return controls
	}
	return a.Kind == b.Kind && a.Source == b.Source && maps.Equal(others(a.Controls), others(b.Controls))
}
