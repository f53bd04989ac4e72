package notebook

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pushforward/lab/effort"
	"pushforward/lab/figure/scene"
	"pushforward/lab/syntax"
	"pushforward/lab/table"
)

// A result is what a statement gave, with a record of all that went into it.
type result struct {
	made   int     // by the session's clock
	values []Value // one for each name defined, or the one shown
	// out lacks what depends on the statement's place. Its Error's span is from the statement's start.
	out   Output
	cause string // of the failure, as those that depend on it repeat it
	// remarks go on to whatever is computed from the values.
	remarks []string
	// isMoment says that its value is a conditional moment.
	isMoment bool
	// account has the work so far, on its figure too.
	account effort.Account

	scene *scene.Scene
	// shownAt holds the cell's controls, and shownAs the prefix, for which out.Figure was drawn.
	shownAt map[string]float64
	shownAs string

	inputs      []int // when the result of each was made
	positions   map[string]position
	stopped     bool
	stream      string // "" if it drew nothing
	readFiles   bool
	unknownName bool // its message depends on all the names of the notebook
}

// A position is where a slider stands. Until it is moved, that is its start.
type position struct {
	value float64
	moved bool
}

func (st *statement) inputTimes() []int {
	times := make([]int, len(st.inputs))
	for i, input := range st.inputs {
		if input != nil {
			times[i] = input.result.made
		}
	}
	return times
}

func (st *statement) positions() map[string]position {
	if len(st.sliderNames) == 0 {
		return nil
	}
	positions := map[string]position{}
	for _, name := range st.sliderNames {
		value, moved := st.cell.Controls[name]
		positions[name] = position{value, moved}
	}
	return positions
}

// streamName is empty, with an error, where the seed above failed.
func (st *statement) streamName(shared bool) (string, error) {
	k := defaultSeed
	if st.seed != nil {
		if st.seed.result.out.Error != nil {
			return "", errors.New(st.seed.result.cause + " (in the seed above)")
		}
		k = st.seed.result.values[0].(seedValue)
	}
	name := fmt.Sprintf("%d\n%s", k, st.stream)
	if shared && st.Form == syntax.Show {
		anchor, _, _ := strings.Cut(st.stream, "\n")
		name = fmt.Sprintf("%d shared\n%s", k, anchor)
	}
	if round := st.cell.Controls[RedrawControl]; round != 0 {
		name += fmt.Sprint("\n", round)
	}
	return name, nil
}

// streamKey changes whenever the statement's draws would, or the reason why it has none.
func (st *statement) streamKey() string { return fmt.Sprint(st.streamName(false)) }

// isCurrent reports whether running st would give the result that it has. Its inputs must be current.
func (s *Session) isCurrent(st *statement) bool {
	r := st.result
	return r != nil && r.stopped == st.cell.Stopped &&
		slices.Equal(r.inputs, st.inputTimes()) && maps.Equal(r.positions, st.positions()) &&
		(r.stream == "" || r.stream == st.streamKey()) &&
		(!r.readFiles || r.made > s.filesChanged) && (!r.unknownName || r.made > s.edited)
}

func (s *Session) compute(st *statement) *result {
	r := &result{made: s.tick(), inputs: st.inputTimes(), positions: st.positions(), stopped: st.cell.Stopped}
	defer s.workOn(st, r)()
	in := &execution{meter: s.meter, host: s.working, source: st.cell.Source, span: st.Span, isSeed: st.isSeed()}
	fault := in.try(func() {
		switch {
		case st.cell.Stopped:
			in.failAt(st.Span, "stopped before it had finished")
		case st.Err != nil:
			in.failWith(st.Err.Span, st.Err.Repairs, "%s", st.Err.Message)
		}
		s.gatherGlobals(st, r, in)
		in.progress(0)
		r.values = in.execute(&st.Statement)
		r.isMoment = len(r.values) == 1 && r.values[0] == Value(in.lastMoment)
		if st.Form == syntax.Show {
			r.scene = in.show(r.values[0], st.Value, &r.out, st.inProse)
		}
	})
	r.out.Sliders, r.out.Notes = in.sliders, in.notes
	r.remarks, r.account = in.remarks, in.account
	in.host = nil // functions defined here keep the execution, and must not keep the whole notebook
	if fault == nil {
		return r
	}
	if !r.out.Inherited && !st.cell.Stopped && !s.meter.IsProvisional() && len(st.cell.statements) <= maxTranslated {
		wasRead := st.Err == nil && !r.unknownName
		better := translated(fault, st.cell.Source, st.Span, wasRead, s.namesAbove(st))
		fault, r.unknownName = better, !wasRead || better != fault
	}
	r.fail(st, fault)
	return r
}

func (r *result) fail(st *statement, fault *syntax.Error) {
	r.values, r.scene = nil, nil
	r.out = Output{Sliders: r.out.Sliders, Inherited: r.out.Inherited, Error: fault.Shifted(-st.Start)}
	if !r.out.Inherited {
		r.cause = fault.Message
	}
}

// gatherGlobals finds the value of every name that st uses, even within a function that it never calls.
func (s *Session) gatherGlobals(st *statement, r *result, in *execution) {
	in.globals = make(map[string]Value, len(st.uses))
	for i, name := range st.uses {
		switch input, builtin := st.inputs[i], Lookup(name.Text); {
		case name.SubjectOf != "" && s.definitionAbove(name.SubjectOf, st.order) != nil:
			// It names an argument of the reader's own function.
		case input != nil && input.result.out.Error != nil:
			r.cause, r.out.Inherited = input.result.cause, true
			in.failAt(name.Span, "%s (so %s has no value)", r.cause, syntax.Excerpt(name.Text))
		case input != nil:
			in.globals[name.Text] = input.result.values[slices.Index(input.Names, name.Text)]
			in.keepRemarks(input.result.remarks)
		case builtin != nil:
			in.globals[name.Text] = builtin.value()
		default:
			r.unknownName = true
			in.failAs(s.explainUnknown(name, st))
		}
	}
}

// output places a statement's result in its cell, and redraws its figure if a control has moved.
func (s *Session) output(st *statement) Output {
	r := st.result
	if st.needsDrawing() {
		r.shownAs, r.shownAt = st.figurePrefix, st.figureControls()
		s.workOnScene(st, new(effort.Account), func() { r.out.Figure = new(r.scene.Show(r.shownAs, r.shownAt)) })
	}
	out := r.out
	out.Span, out.Line, out.Source, out.Expect = st.Span, st.Line, st.text(), st.Expect
	if out.Error != nil {
		out.Error = out.Error.Shifted(st.Start)
	}
	return out
}

func (st *statement) figureControls() map[string]float64 {
	controls := map[string]float64{}
	for name, value := range st.cell.Controls {
		if strings.HasPrefix(name, st.figurePrefix) {
			controls[name] = value
		}
	}
	return controls
}

func (st *statement) needsDrawing() bool {
	r := st.result
	return r.scene != nil && (r.out.Figure == nil || r.shownAs != st.figurePrefix || !maps.Equal(r.shownAt, st.figureControls()))
}

func (s *Session) refine(st *statement) (changed bool) {
	if r := st.result; r.scene != nil {
		changed = true // as it has, should the work fail
		s.workOnScene(st, &r.account, func() {
			if r.out.Figure != nil {
				s.working.done = r.out.Figure.Done
			}
			// Another statement that shows the same scene may have finished it.
			changed = r.scene.Refine() || r.out.Figure != nil && r.out.Figure.Coarse
		})
		if changed {
			r.out.Figure = nil
		} else if r.out.Deriving {
			defer s.workOn(st, r)()
			r.out.Derivation, r.out.Deriving, changed = s.summaryFormula(st), false, true
		}
	}
	return changed
}

// workOnScene guards work on a figure as running a statement is guarded.
func (s *Session) workOnScene(st *statement, account *effort.Account, work func()) {
	defer s.workOn(st, st.result)()
	in := &execution{meter: s.meter, span: st.Span, account: *account}
	if fault := in.try(work); fault != nil {
		st.result.fail(st, fault)
	}
	*account = in.account
}

// running is the host of a statement in a session. It records what the statement asks for.
type running struct {
	session   *Session
	statement *statement
	result    *result
	done      float64 // as last reported
}

// workOn has progress reported in a statement's name, until the function that it returns is called.
func (s *Session) workOn(st *statement, r *result) (end func()) {
	s.working = &running{session: s, statement: st, result: r}
	return func() { s.working = nil }
}

func (h *running) streamName(shared bool) (string, error) {
	h.result.stream = h.statement.streamKey()
	return h.statement.streamName(shared)
}

func (h *running) position(slider *syntax.Call) (name string, value float64, moved bool) {
	name = h.statement.sliderNames[slider]
	p := h.result.positions[name]
	return name, p.value, p.moved
}

func (h *running) table(file string, choices table.Choices) (*table.Table, error) {
	h.result.readFiles = true
	return h.session.Table(file, choices)
}

func (h *running) progress(done float64) {
	h.done = done
	if report := h.session.OnProgress; report != nil {
		report(Progress{Cell: h.statement.cell.ID, Line: h.statement.Line, Done: done})
	}
}
