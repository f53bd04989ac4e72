package notebook

import (
	"slices"
	"sort"
	"strconv"

	"pushforward/lab/syntax"
)

// A statement is a parsed statement with its place in the notebook and its latest result.
type statement struct {
	syntax.Statement
	cell *cell
	// key identifies it within its cell across edits: its text, and how often that has come before.
	key         string
	uses        []*syntax.Name
	sliderNames map[*syntax.Call]string
	// figurePrefix keeps its figure's controls apart from others in the cell.
	figurePrefix string
	inProse      bool

	place
	inputs []*statement // the definition of each of uses; nil for a built-in or an unknown name
	stream string       // with the seed, what its draws depend on

	checked int // the Load since which result is known to be current
	result  *result
}

// A place is what stands above a statement in the notebook.
type place struct {
	order int        // how many statements
	names int        // how many of the session's names they define
	seed  *statement // the seed(…) in force, if any
}

func newStatement(c *cell, parsed syntax.Statement) *statement {
	return &statement{Statement: parsed, cell: c, uses: syntax.FreeNames(parsed.Value), stream: c.ID}
}

func (st *statement) text() string { return st.In(st.cell.Source) }

// parseCell carries over the results of statements that the cell's old text had too.
func parseCell(from Cell, old *cell) *cell {
	results := map[string]*result{}
	if old != nil {
		for _, st := range old.statements {
			if st.Err == nil {
				results[st.key] = st.result
			}
		}
	}
	c := &cell{Cell: from}
	texts, sliders, shown := counter{}, counter{}, 0
	for _, parsed := range syntax.Parse(from.Source) {
		st := newStatement(c, parsed)
		st.key = texts.distinguish(st.text())
		st.result = results[st.key]
		st.sliderNames = nameSliders(&st.Statement, sliders)
		if st.Form == syntax.Show {
			shown++
			st.figurePrefix = "fig" + strconv.Itoa(shown) + "."
		}
		c.statements = append(c.statements, st)
	}
	return c
}

// refusedCell fails a cell as one statement. It takes no names, as all below it is refused too.
func refusedCell(from Cell) *cell {
	c := &cell{Cell: from, refused: true}
	c.statements = []*statement{newStatement(c, syntax.Statement{Line: 1, Err: errNotebookTooLong})}
	return c
}

// A counter tells repeats of a name apart.
type counter map[string]int

func (c counter) distinguish(name string) string {
	if c[name]++; c[name] > 1 {
		return name + "#" + strconv.Itoa(c[name])
	}
	return name
}

// link gives each statement its inputs, its seed and its stream.
//
// A stream is known by its cell, its purpose, and how many of that purpose come
// before it there, so no edit to another cell changes it. After seed(k) the cell
// does not count and the counting starts afresh, so the same draws come again.
func (s *Session) link() {
	s.names, s.definitions = nil, map[string][]*statement{}
	var here place
	for _, c := range s.cells {
		anchor, streams := c.ID, counter{}
		for _, st := range c.statements {
			st.place, st.stream = here, anchor+"\n"+streams.distinguish(st.purpose())
			s.resolve(st)
			if st.isSeed() {
				here.seed, anchor, streams = st, "", counter{}
			}
			for _, name := range st.Names {
				s.definitions[name] = append(s.definitions[name], st)
			}
			s.names = append(s.names, st.Names...)
			here.order, here.names = here.order+1, len(s.names)
		}
		c.end = here
	}
}

func (s *Session) resolve(st *statement) {
	st.inputs = make([]*statement, len(st.uses))
	for i, name := range st.uses {
		st.inputs[i] = s.definitionAbove(name.Text, st.order)
	}
}

// definitionAbove returns the nearest definition of name before the given order, or nil.
func (s *Session) definitionAbove(name string, order int) *statement {
	all := s.definitions[name]
	if i := sort.Search(len(all), func(i int) bool { return all[i].order >= order }); i > 0 {
		return all[i-1]
	}
	return nil
}

// purpose is what tells a statement's draws from those of its neighbours. It
// depends on nothing but the statement's own text.
func (st *statement) purpose() string {
	makesSample := func(name *syntax.Name) bool { return Lookup(name.Text) != nil && Lookup(name.Text).draws }
	if st.Value == nil {
		return st.key
	}
	if slices.ContainsFunc(st.uses, makesSample) {
		return "" // so that a change to its n or its variable keeps its uniform numbers
	}
	return st.Value.Pos().In(st.cell.Source)
}

// isSeed reports whether the statement is a call of the built-in seed.
func (st *statement) isSeed() bool {
	c, isCall := st.Value.(*syntax.Call)
	if !isCall || st.Form != syntax.Show {
		return false
	}
	name, isName := c.Func.(*syntax.Name)
	return isName && name.Text == "seed" && st.inputs[0] == nil
}
