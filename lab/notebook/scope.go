package notebook

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/syntax"
	"pushforward/lab/table"
)

// A Scope runs source apart from any notebook, so that no edit can reach it.
// It has no data files, its sliders stand at their starts, and its seed is fixed.
type Scope struct {
	meter  *effort.Meter
	values map[string]Value
	runs   int
}

// A LineError is the failure of a statement.
type LineError struct {
	Line int // counted from 1
	Err  *syntax.Error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// NewScope returns a scope that knows every built-in.
func NewScope() *Scope { return newScope(effort.NewMeter(), func(*Builtin) bool { return true }) }

// NewElementaryScope returns a scope that knows only constants and elementary functions.
// Its meter should be that of the formulas that its own will meet.
func NewElementaryScope(meter *effort.Meter) *Scope {
	return newScope(cmp.Or(meter, effort.NewMeter()), func(b *Builtin) bool { return b.Group == Formulas })
}

func newScope(meter *effort.Meter, knows func(*Builtin) bool) *Scope {
	s := &Scope{meter: meter, values: map[string]Value{}}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(builtins)), maps.Keys(otherSpellings)) {
		if b := Lookup(name); knows(b) {
			s.values[name] = b.value()
		}
	}
	return s
}

// Meter returns the meter that its work is charged to.
func (s *Scope) Meter() *effort.Meter { return s.meter }

// Define gives a name a value.
func (s *Scope) Define(name string, v Value) { s.values[name] = v }

// Run runs statements for their definitions. It stops at the first failure, which is a *LineError.
func (s *Scope) Run(source string) error {
	for _, st := range syntax.Parse(source) {
		values, err := s.execute(source, &st)
		if err != nil {
			return &LineError{st.Line, err}
		}
		for i, name := range st.Names {
			s.Define(name, values[i])
		}
	}
	return nil
}

// Eval returns the value of an expression. Its errors are of type *syntax.Error.
func (s *Scope) Eval(text string) (Value, error) {
	node, err := syntax.ParseExpr(text)
	if err != nil {
		return nil, err
	}
	return s.EvalTree(text, node)
}

// EvalTree is Eval of a text that has been parsed.
func (s *Scope) EvalTree(text string, node syntax.Node) (Value, error) {
	values, fault := s.execute(text, &syntax.Statement{Span: node.Pos(), Value: node})
	if fault != nil {
		return nil, fault
	}
	return values[0], nil
}

// Translated returns the error to show for a text that has failed: one that offers a translation, if it is in another language.
func (s *Scope) Translated(text string, fault *syntax.Error) *syntax.Error {
	return translated(fault, text, syntax.Span{End: len(text)}, false, func(name string) (string, bool) {
		return "", s.values[name] != nil && Lookup(name) == nil
	})
}

// Apply calls a function.
func (s *Scope) Apply(f *Function, args ...*formula.Expr) (Value, error) {
	in := s.newExecution("", syntax.Span{})
	a := argument{in: in, value: f, callee: "the call"}
	if fault := in.try(func() { a = a.apply(args...) }); fault != nil {
		return nil, fault
	}
	return a.value, nil
}

func (s *Scope) newExecution(source string, span syntax.Span) *execution {
	s.runs++
	return &execution{meter: s.meter, host: detached(s.runs), source: source, span: span, globals: map[string]Value{}}
}

func (s *Scope) execute(source string, st *syntax.Statement) (values []Value, fault *syntax.Error) {
	if st.Err != nil {
		return nil, st.Err
	}
	in := s.newExecution(source, st.Span)
	fault = in.try(func() {
		for _, name := range syntax.FreeNames(st.Value) {
			if f, ok := s.values[name.SubjectOf].(*Function); ok && f.builtin == nil {
				continue // it names an argument of that function
			}
			v, ok := s.values[name.Text]
			if !ok && Lookup(name.Text) != nil {
				in.failAt(name.Span, "%s cannot be used here: only elementary functions can", name.Text)
			} else if !ok {
				in.failAs(explainUnknown(name, source, st, slices.Sorted(maps.Keys(s.values))))
			}
			in.globals[name.Text] = v
		}
		values = in.execute(st)
	})
	return values, fault
}

// detached is the host of a scope's nth statement.
type detached int

func (n detached) streamName(bool) (string, error) { return fmt.Sprint("scope ", int(n)), nil }

func (detached) position(*syntax.Call) (name string, value float64, moved bool) {
	return "slider", 0, false
}

func (detached) table(string, table.Choices) (*table.Table, error) {
	return nil, errors.New("data files cannot be read here: write the values as a list")
}

func (detached) progress(float64) {}
