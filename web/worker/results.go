package worker

import (
	"fmt"
	"slices"
	"strings"

	"pushforward/lab/document"
	"pushforward/lab/exercise"
	"pushforward/lab/figure"
	"pushforward/lab/notebook"
	"pushforward/lab/syntax"
	"pushforward/web/chart"
	"pushforward/web/protocol"
)

// Limits on what is shown. A figure costs the page a megabyte or two.
const (
	maxOutputs     = 200 // values and figures of one cell
	maxPageFigures = 500
	maxPageResults = 5000 // values, figures and sliders
)

var errPageFull = fmt.Errorf("the page has reached its limit of %d figures or %d results, so this cell is not shown: split the notebook",
	maxPageFigures, maxPageResults)

// A display is what a cell last showed.
type display struct {
	pictures map[int]picture // by the key of their output
	results  int
}

// A picture is a figure as it was last sent.
type picture struct {
	of      *figure.Figure // as the notebook gave it
	shown   figure.Figure  // with its axes held, if held is set
	held    bool
	options string
}

// A response is a reply whose result is being put together.
type response struct{ protocol.Reply }

func (r *response) fail(err error) {
	r.Result.Problems = append(r.Result.Problems, protocol.Problem{Message: err.Error()})
}

func (r *response) show(output protocol.Output, options string) {
	if output.Figure != nil {
		output.Style = chart.Style(*output.Figure)
	}
	r.Result.Outputs, r.Texts = append(r.Result.Outputs, output), append(r.Texts, options)
}

// hasRoomFor reports whether a cell may be shown. One that is on show keeps its place.
func (s *Server) hasRoomFor(id string) bool {
	figures, results := 0, 0
	for _, d := range s.displays {
		figures, results = figures+len(d.pictures), results+d.results
	}
	return s.displays[id].results > 0 || figures < maxPageFigures && results < maxPageResults
}

func (s *Server) runCell(b document.Block, answer *response) {
	answer.Result.Source = b.Source
	if !s.hasRoomFor(b.ID) {
		answer.fail(errPageFull)
		return
	}
	s.displays[b.ID] = s.present(s.session.Run(b.ID), answer)
}

// sendProvisional sends what there is to show so far of the cell that is being run.
func (s *Server) sendProvisional(outputs []notebook.Output) {
	if s.job.IsErrand() {
		return
	}
	answer := response{protocol.Reply{Result: &protocol.Result{Block: s.job.Block}}}
	s.present(outputs, &answer)
	s.reply(protocol.Reply{Provisional: &protocol.Result{Block: s.job.Block, Outputs: answer.Result.Outputs}, Texts: answer.Texts})
}

// present fills in a cell's result from the outputs of its statements.
func (s *Server) present(outputs []notebook.Output, answer *response) display {
	result, pictures, key := answer.Result, map[int]picture{}, 0
	for _, out := range outputs {
		answer.takeAsides(out)
		if !shows(out) {
			continue
		}
		key++
		if out.Error != nil || key > maxOutputs {
			continue
		}
		output := protocol.Output{Key: key, Line: out.Line, Source: syntax.Excerpt(out.Source), Text: out.Text, HasDraws: out.HasDraws, DrawnIn: out.DrawnIn}
		output.Derivation, output.Deriving, output.Provisional = out.Derivation, out.Deriving, out.Provisional
		if out.Mark != nil {
			output.Verdict = verdictOf(exercise.VerdictOf(*out.Mark))
		}
		if out.Figure == nil {
			answer.show(output, "")
		} else if p, err := s.draw(out.Figure, s.displays[result.Block].pictures[key]); err != nil {
			answer.fail(err)
		} else {
			pictures[key], output.Figure = p, &p.shown
			answer.show(output, p.options)
		}
	}
	if key > maxOutputs {
		result.Notes = append(result.Notes, fmt.Sprintf("A cell shows only its first %d results.", maxOutputs))
	}
	return display{pictures, min(key, maxOutputs) + len(result.Sliders)}
}

func (r *response) addNote(note string) {
	if !slices.Contains(r.Result.Notes, note) {
		r.Result.Notes = append(r.Result.Notes, note)
	}
}

// takeAsides adds what a statement gives besides its value or figure.
func (r *response) takeAsides(out notebook.Output) {
	r.Result.Sliders = append(r.Result.Sliders, out.Sliders...)
	for _, note := range out.Notes {
		r.addNote(note)
	}
	if out.Error != nil {
		r.Result.Problems = append(r.Result.Problems, protocol.Problem{
			Span: out.Error.Span, Line: out.Line, Message: out.Error.Message, Repairs: out.Error.Repairs,
			Inherited: out.Inherited, Expect: out.Expect,
		})
	} else if out.Expect != "" {
		r.Result.Unmet = append(r.Result.Unmet, out.Line)
	}
}

// shows reports whether a statement shows something, or would have if it had not failed.
func shows(out notebook.Output) bool {
	if out.Error == nil {
		return out.Text != "" || out.Figure != nil || out.Derivation != nil || out.Mark != nil
	}
	return slices.ContainsFunc(syntax.Parse(out.Source), func(s syntax.Statement) bool { return s.Form == syntax.Show })
}

// draw makes a figure's chart options, unless the last picture has them.
func (s *Server) draw(f *figure.Figure, last picture) (picture, error) {
	if f == last.of && (s.request.Hold || !last.held) {
		return last, nil
	}
	p := picture{of: f, shown: *f, held: s.request.Hold && last.of != nil}
	if p.held {
		p.shown.Hold(last.shown)
	}
	var err error
	p.options, err = chart.Options(p.shown)
	return p, err
}

func (s *Server) computeNumbers(job protocol.Job, answer *response) {
	above := ""
	for _, id := range s.order[:slices.Index(s.order, job.Block)] {
		if s.blocks[id].Kind == document.Cell {
			above = id
		}
	}
	result := answer.Result
	result.Values = map[string]string{}
	for _, expr := range job.Expressions {
		out := s.session.Inline(above, expr)
		result.Values[expr] = out.Text
		for _, note := range out.Notes {
			answer.addNote(out.Text + ": " + note)
		}
		if out.Error == nil {
			continue
		}
		// A fault in a cell has its message there.
		result.Values[expr] = "?"
		if !out.Inherited {
			result.Problems = append(result.Problems, protocol.Problem{Message: "{{ " + syntax.Excerpt(expr) + " }}: " + out.Error.Message})
		}
	}
}

func (s *Server) preview(b document.Block, answer *response) {
	if strings.TrimSpace(b.Source) == "" {
		return
	}
	t, err := s.session.Table(b.Name, nil)
	if err != nil {
		answer.fail(err)
		return
	}
	p := t.Preview()
	answer.Result.Preview = &p
}
