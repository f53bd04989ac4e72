package notebook

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/effort"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/syntax"
	"pushforward/lab/table"
)

// A host is what a running statement can ask of the notebook around it.
type host interface {
	// streamName identifies the statement's draws. It fails if the seed above it did.
	// The shared name is the same for all the statements of a cell that only show a result.
	streamName(shared bool) (string, error)
	// position returns the name of a slider(…) and where it has been moved to, if it has.
	position(slider *syntax.Call) (name string, value float64, moved bool)
	table(file string, choices table.Choices) (*table.Table, error)
	// progress takes the share of a long job that is done, from 0 to 1.
	progress(done float64)
}

// An execution is one run of one statement. A fault ends it by a panic with a
// *syntax.Error, which try turns back into an error.
type execution struct {
	host
	// forDerive is set while a statement is run again by a lettering.
	forDerive bool
	isSeed    bool // the statement is seed(k)
	// isDeclaration says that the statement is X ~ ….
	isDeclaration bool
	source        string // of the cell
	span          syntax.Span
	globals       map[string]Value

	sliders      []figure.Control
	sliderValues map[*syntax.Call]Value
	notes        []string
	// remarks are the engine's, on the results of this statement and of those that it uses.
	remarks []string
	streams uint64
	// wholeParameters are those of families that must be whole numbers, and were formulas of a function's arguments.
	wholeParameters []*formula.Expr
	// lastMoment is the latest conditional moment, such as E[Y | X], that it worked out.
	lastMoment *formula.Expr

	meter             *effort.Meter
	account           effort.Account
	depth, expansions int
	// site is set while a function from another statement runs. It is the call,
	// and stands for every place within that function.
	site *syntax.Span
}

// try runs work on what the statement may still spend, and returns the fault that ended it.
// A bug in the engine spoils only this statement.
func (in *execution) try(work func()) (fault *syntax.Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *syntax.Error:
			fault = r
		default:
			fault = &syntax.Error{Span: in.span, Message: fmt.Sprintf("%s: %v", internalError, r)}
		}
	}()
	if err := in.account.Run(in.meter, work); err != nil {
		return &syntax.Error{Span: in.span, Message: err.Error()}
	}
	return nil
}

const internalError = "internal error, which is a fault of Pushforward and not of your formula"

func (in *execution) failAt(at syntax.Span, format string, args ...any) {
	in.failWith(at, nil, format, args...)
}

// failWith is failAt, with repairs to offer.
func (in *execution) failWith(at syntax.Span, repairs []syntax.Repair, format string, args ...any) {
	if in.site != nil {
		at, repairs = *in.site, nil // their places are in another statement
	}
	panic(&syntax.Error{Span: at, Message: fmt.Sprintf(format, args...), Repairs: repairs})
}

func (in *execution) checkAt(at syntax.Span, err error) {
	if err != nil {
		in.failAt(at, "%v", err)
	}
}

// note adds a remark to the statement's output.
func (in *execution) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(in.notes, text) {
		in.notes = append(in.notes, text)
	}
}

func (in *execution) keepRemarks(remarks []string) {
	for _, remark := range remarks {
		if !slices.Contains(in.remarks, remark) {
			in.remarks = append(in.remarks, remark)
		}
	}
}

// solver answers the statement's questions. Each of its estimates draws a stream of its own.
func (in *execution) solver() dist.Solver { return dist.Solver{Seed: in.nextSeed} }

// seed returns the seed of a new stream, independent of every other in the notebook.
func (in *execution) seed() uint64 { return in.nextSeed(false) }

// nextSeed may share a stream only with statements whose results can never meet this one's in a formula,
// since standard errors are combined as if they were independent.
func (in *execution) nextSeed(shared bool) uint64 {
	name, err := in.streamName(shared)
	in.checkAt(in.span, err)
	in.streams++
	h := fnv.New64a()
	_, _ = h.Write(append(binary.BigEndian.AppendUint64(nil, in.streams), name...))
	return h.Sum64()
}

// execute returns a value for each name that s defines, or the one value that it shows.
func (in *execution) execute(s *syntax.Statement) []Value {
	values := in.valuesOf(s)
	nameInputs(s.Names, values)
	return values
}

func (in *execution) valuesOf(s *syntax.Statement) []Value {
	env := &environment{origin: in, globals: in.globals}
	in.isDeclaration = s.Form == syntax.Declare
	in.readSliders(s.Value, env)
	a := in.argument(s.Value, env)
	switch {
	case kindOf(a.value) == kindFit && (in.isDeclaration || len(s.Names) > 1):
		return a.parameters(s.Names)
	case s.Form == syntax.Declare:
		return in.declare(s.Names, a)
	case s.Form == syntax.Show:
		return []Value{a.value}
	case len(s.Names) > 1:
		return unpack(s.Names, a)
	case a.isNewMeasurement():
		return in.declare(s.Names, a)
	}
	if f, ok := a.value.(*Function); ok && f.builtin == nil {
		named := *f
		named.Name = s.Names[0]
		return []Value{&named}
	}
	a.checkDefined()
	return []Value{a.value}
}

// unpack gives a value to each of the names in a, b = …
func unpack(names []string, a argument) []Value {
	values, isTuple := a.value.(tuple)
	n := len(values)
	if a.isData() {
		n = a.size()
	} else if !isTuple {
		a.fail("there are %d names on the left, but this is %s: define one name a line", len(names), describe(a.value))
	}
	if n != len(names) {
		a.fail("there are %d names on the left, but %s on the right", len(names), plural(n, "value"))
	}
	if isTuple {
		return values
	}
	items, err := formula.Items(a.list())
	a.check(err)
	a.checkDefined()
	for _, item := range items {
		values = append(values, item)
	}
	return values
}
