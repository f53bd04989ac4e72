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

	order  int          // among all statements of the notebook
	inputs []*statement // the definition of each of uses; nil for a built-in or an unknown name
	seed   *statement   // the seed(…) in force, if any
	stream string       // with the seed, what its draws depend on
	// lendsDraws marks a definition, such as f(n) = sample(X, n), whose users may make samples.
	lendsDraws bool

	checked int // the Load since which result is known to be current
	result  *result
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
// A statement that makes samples is known by its cell and by how many such come
// before it there. So it keeps its draws when it or another cell is edited, and
// seed(k) starts the same draws again wherever it is repeated.
func (s *Session) link() {
	s.statements, s.definitions = nil, map[string][]*statement{}
	var seed *statement
	for _, c := range s.cells {
		anchor, samples := c.ID, 0
		for _, st := range c.statements {
			st.order, st.seed, st.stream = len(s.statements), seed, c.ID+"\n"+st.key
			s.statements = append(s.statements, st)
			s.resolve(st)
			draws, called := st.draws(), st.calledBuiltin()
			if draws {
				samples++
				st.stream = anchor + "\n#" + strconv.Itoa(samples)
			}
			st.lendsDraws = draws && called == nil
			if st.isSeed() {
				seed, anchor, samples = st, "", 0
			}
			for _, name := range st.Names {
				s.definitions[name] = append(s.definitions[name], st)
			}
		}
		c.end, c.seed = len(s.statements), seed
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

// draws reports whether running st may make a sample.
func (st *statement) draws() bool {
	for i, input := range st.inputs {
		if b := Lookup(st.uses[i].Text); input == nil && b != nil && b.draws || input != nil && input.lendsDraws {
			return true
		}
	}
	return false
}

// calledBuiltin returns the built-in of which the statement's whole value is a call, or nil.
func (st *statement) calledBuiltin() *Builtin {
	if c, ok := st.Value.(*syntax.Call); ok {
		if name, ok := c.Func.(*syntax.Name); ok && st.inputs[slices.Index(st.uses, name)] == nil {
			return Lookup(name.Text)
		}
	}
	return nil
}

func (st *statement) isSeed() bool {
	return st.Form == syntax.Show && st.calledBuiltin() == builtins["seed"]
}
