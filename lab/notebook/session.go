// Package notebook runs cells of the notebook language: it gives names their
// meanings, holds the table of built-ins, and works out what to recompute.
//
// A [Session] links each statement to the definitions that it uses, and keeps
// its result until one of those changes. An execution evaluates one statement's
// tree to a [Value], and each builtin_*.go file registers functions that it can
// call. A [Scope] runs statements apart from any notebook.
package notebook

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"pushforward/lab/document"
	"pushforward/lab/effort"
	"pushforward/lab/syntax"
)

// The limits on all the cells of a notebook together. Those past them are refused.
const (
	MaxNotebookBytes      = 8 << 20
	MaxNotebookStatements = 200_000
)

var errNotebookTooLong = &syntax.Error{Message: fmt.Sprintf(
	"with this cell the notebook is past the limit of %d MB or %d statements: split the notebook, or put long data in a file",
	MaxNotebookBytes>>20, MaxNotebookStatements)}

// A Session is a notebook with its results so far. It keeps the latest result
// of each statement, and computes one only when it is asked for and something
// that it used has changed. It is not safe for concurrent use, but it shares
// nothing with other sessions, which may run at the same time.
type Session struct {
	// ReadFile, if set, supplies data files that are not attached. Each is read once for each way of reading it.
	ReadFile func(name string) (string, error)
	// OnProgress, if set, is called now and then during long work.
	OnProgress func(Progress)
	// OnProvisional, if set, is called during a slow Run with an Output for each of the cell's statements.
	// Those that are Provisional are quick estimates, and have an Error where there is none to give.
	OnProvisional func([]Output)

	meter       *effort.Meter
	cells       []*cell
	byID        map[string]*cell
	definitions map[string][]*statement // of each name, from the top down
	names       []string                // as they are defined, from the top down
	files       map[string]document.File
	tables      map[tableKey]parsedFile

	// run is the call of Run under way, and working the statement being worked on, if any.
	run     *run
	working *running

	// clock ticks at each change. The others are its readings at the latest Load,
	// and at the latest change to any cell's text and to the files.
	clock, loaded, edited, filesChanged int
}

type cell struct {
	Cell
	statements []*statement
	end        place // just below the cell
	inline     map[string]*statement
	// refused is set if it takes the notebook past its limits, or a cell above it does.
	refused bool
}

// NewSession returns an empty notebook.
func NewSession() *Session {
	s := newSession(effort.NewMeter())
	s.meter.Watch(watchInterval, s.onInterval)
	return s
}

func newSession(meter *effort.Meter) *Session {
	return &Session{meter: meter, tables: map[tableKey]parsedFile{}, clock: 1, loaded: 1}
}

// Spent returns the work that it has done so far, in the units of package effort.
func (s *Session) Spent() int64 { return s.meter.Spent() }

func (s *Session) tick() int {
	s.clock++
	return s.clock
}

// Load makes the notebook consist of these cells, in order, with these data
// files attached. It computes nothing, and is cheap enough for every move of a slider.
func (s *Session) Load(cells []Cell, files map[string]document.File) {
	s.loaded = s.tick()
	if !maps.EqualFunc(files, s.files, sameFile) {
		s.files, s.filesChanged = maps.Clone(files), s.loaded
		clear(s.tables)
	}
	sameText := slices.EqualFunc(s.cells, cells, func(old *cell, c Cell) bool { return old.ID == c.ID && old.Source == c.Source })
	if !sameText {
		s.replaceCells(cells)
		s.link()
		s.edited = s.loaded
	}
	for i, c := range cells {
		s.cells[i].Controls, s.cells[i].Stopped = maps.Clone(c.Controls), c.Stopped
	}
}

func (s *Session) replaceCells(cells []Cell) {
	old := s.byID
	s.cells, s.byID = make([]*cell, len(cells)), make(map[string]*cell, len(cells))
	size, statements := 0, 0
	fits := func() bool { return size <= MaxNotebookBytes && statements <= MaxNotebookStatements }
	for i, c := range cells {
		next := old[c.ID]
		delete(old, c.ID)
		if len(c.Source) <= syntax.MaxCellBytes { // a longer one is refused unread
			size += len(c.Source)
		}
		if fits() {
			if next == nil || next.Source != c.Source || next.refused {
				next = parseCell(c, next)
			}
			statements += len(next.statements)
		}
		if !fits() {
			next = refusedCell(c)
		}
		next.inline = nil
		s.cells[i], s.byID[c.ID] = next, next
	}
}

// Run brings a cell up to date, with whatever it depends on, and returns an
// Output for each of its statements. It returns nil for an unknown id.
func (s *Session) Run(id string) []Output {
	c := s.byID[id]
	if c == nil {
		return nil
	}
	r := &run{cell: c, outputs: make([]Output, 0, len(c.statements)), estimateAt: firstEstimateAfter, offers: s.meter.Offers()}
	s.run = r
	s.update(c.inputsAbove()...)
	for _, st := range c.statements {
		s.update(st)
		r.outputs = append(r.outputs, s.output(st))
	}
	s.run = nil
	s.offerWholeTranslation(c, r.outputs)
	return r.outputs
}

// inputsAbove lists the statements of other cells that the cell uses.
func (c *cell) inputsAbove() (inputs []*statement) {
	for _, st := range c.statements {
		inputs = append(append(inputs, st.inputs...), st.seed)
	}
	return slices.DeleteFunc(inputs, func(st *statement) bool { return st == nil || st.cell == c })
}

// Refine does a slice of the work that is left in a cell's coarse figures, and then in its summaries' formulas.
// It reports whether Run would now give something new.
func (s *Session) Refine(id string) bool {
	c := s.byID[id]
	if c == nil {
		return false
	}
	s.update(c.statements...)
	refined := false
	for _, st := range c.statements {
		refined = s.refine(st) || refined
	}
	return refined
}

// Inline evaluates the {{ expr }} of prose that stands below the given cell, or
// above all cells where that is "". Its Output has a Text or an Error.
func (s *Session) Inline(after, expr string) Output {
	above := s.byID[after]
	if above == nil {
		above = &cell{}
	}
	st := above.inline[expr]
	if st == nil {
		node, err := syntax.ParseExpr(expr)
		if above.refused {
			node, err = nil, errNotebookTooLong
		}
		parsed := syntax.Statement{Span: syntax.Span{End: len(expr)}, Line: 1, Value: node}
		parsed.Err, _ = err.(*syntax.Error) //nolint:errorlint // ParseExpr does not wrap
		st = newStatement(&cell{Cell: Cell{ID: after + "{{" + expr + "}}", Source: expr}}, parsed)
		st.place, st.inProse = above.end, true
		s.resolve(st)
		if above.inline == nil {
			above.inline = map[string]*statement{}
		}
		above.inline[expr] = st
	}
	s.update(st)
	out := s.output(st)
	out.Text = strings.ReplaceAll(out.Text, "-", "−")
	return out
}

// update brings statements up to date. A name only ever refers upwards, so
// running all that they need from the top down takes no recursion.
func (s *Session) update(wanted ...*statement) {
	var stale []*statement
	for queue := slices.Clone(wanted); len(queue) > 0; {
		st := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if st != nil && st.checked != s.loaded {
			st.checked = s.loaded
			stale = append(stale, st)
			queue = append(append(queue, st.inputs...), st.seed)
		}
	}
	sort.Slice(stale, func(i, j int) bool { return stale[i].order < stale[j].order })
	for _, st := range stale {
		if !s.isCurrent(st) {
			st.result = s.compute(st)
			st.result.out.DrawnIn = st.drawingCells()
		}
	}
}
