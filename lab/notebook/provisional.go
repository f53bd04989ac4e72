package notebook

import (
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/syntax"
)

const (
	// watchInterval is the work between two reports of progress. It takes a browser about 10 ms.
	watchInterval = 4e6
	// firstEstimateAfter is how many of those a cell may take before it is estimated, and leastEstimateWork how many the estimate may.
	firstEstimateAfter, leastEstimateWork = 4, 6
	// A pass that ran out of work is tried again after estimateBackoff times as many, and may take estimateShare of them.
	estimateBackoff, estimateShare = 8, 0.25
)

// A run is a call of Run that is under way.
type run struct {
	cell *cell
	// outputs are those that are finished.
	outputs []Output
	// intervals counts its work, and estimateAt is the count at which to estimate the rest. It is 0 once that is done.
	intervals, estimateAt int
	// offers is the meter's count of them at the start.
	offers int
}

// onInterval is called in the midst of long work.
func (s *Session) onInterval() {
	if s.working != nil {
		s.working.progress(s.working.done)
	}
	r := s.run
	if r == nil || s.OnProvisional == nil {
		return
	}
	if r.intervals++; r.estimateAt == 0 || r.intervals < r.estimateAt || s.meter.Offers() == r.offers {
		return
	}
	// A goroutine has a stack of its own, and a browser's worker has no room for two deep ones.
	done := make(chan []Output)
	go func() { done <- s.estimate(r) }()
	outputs := <-done
	if slices.ContainsFunc(outputs, func(o Output) bool { return o.Provisional && (o.Text != "" || o.Figure != nil) }) {
		s.OnProvisional(outputs)
	}
}

// estimate gives the outputs of a run, with provisional ones for the statements that are not finished. It computes
// them in a session of their own, so no cache, count or stream of this one is touched.
func (s *Session) estimate(r *run) []Output {
	quick := newSession(effort.NewProvisionalMeter())
	cells := make([]Cell, slices.Index(s.cells, r.cell)+1)
	for i := range cells {
		cells[i] = s.cells[i].Cell
	}
	quick.Load(cells, s.files)
	quick.ReadFile, quick.tables = s.ReadFile, s.tables
	left := max(leastEstimateWork, int(estimateShare*float64(r.intervals)))
	quick.meter.Watch(watchInterval, func() {
		if left--; left <= 0 {
			panic(&syntax.Error{Message: effort.ErrTooMuch.Error()})
		}
	})
	outputs, settled := slices.Clone(r.outputs), s.settled(r.cell)
	for i := len(outputs); i < len(r.cell.statements); i++ {
		st, twin := r.cell.statements[i], quick.byID[r.cell.ID].statements[i]
		out := Output{Source: st.text(), Provisional: true}
		switch {
		case i > len(r.outputs) && settled[st] && !st.needsDrawing():
			out = s.output(st)
		case st.Form != syntax.Show:
		case left <= 0:
			out.Error = &syntax.Error{Message: effort.ErrTooMuch.Error()}
		default:
			quick.update(twin)
			out = provisional(quick.output(twin))
		}
		outputs = append(outputs, out)
	}
	if r.estimateAt = 0; left <= 0 {
		r.estimateAt = estimateBackoff * r.intervals
	}
	return outputs
}

// settled finds the statements, down to the end of a cell, that the work under way will leave as they are.
func (s *Session) settled(last *cell) map[*statement]bool {
	settled := map[*statement]bool{nil: true}
	for _, c := range s.cells[:slices.Index(s.cells, last)+1] {
		for _, st := range c.statements {
			settled[st] = settled[st.seed] && !slices.ContainsFunc(st.inputs, func(input *statement) bool { return !settled[input] }) && s.isCurrent(st)
		}
	}
	return settled
}

// provisional keeps only a number or a picture. A mark, a derivation or a note would pass for the last word.
func provisional(out Output) Output {
	kept := Output{Line: out.Line, Source: out.Source, Error: out.Error, Provisional: true}
	switch {
	case out.Mark != nil || out.Derivation != nil:
		kept.Error = &syntax.Error{Message: "this has no estimate"}
	case out.Figure != nil:
		f := *out.Figure
		f.Notes, f.Coarse, kept.Figure = nil, false, &f
	default:
		kept.Text = out.Text
	}
	return kept
}
