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
)

// maxOutputs is the most values and figures that one cell shows.
const maxOutputs = 200

// A picture is a figure as it was last sent.
type picture struct {
	of      *figure.Figure // as the notebook gave it
	shown   figure.Figure  // with its axes held, if held is set
	held    bool
	options string
}

func (r *Reply) fail(err error) {
	r.Result.Problems = append(r.Result.Problems, Problem{Message: err.Error()})
}

func (r *Reply) show(output Output, options string) {
	if output.Figure != nil {
		output.Style = chart.Style(*output.Figure)
	}
	r.Result.Outputs, r.Texts = append(r.Result.Outputs, output), append(r.Texts, options)
}

func (s *Server) runCell(b document.Block, answer *Reply) {
	result, pictures, key := answer.Result, map[int]picture{}, 0
	result.Source = b.Source
	for _, out := range s.session.Run(b.ID) {
		result.Sliders = append(result.Sliders, out.Sliders...)
		for _, note := range out.Notes {
			if !slices.Contains(result.Notes, note) {
				result.Notes = append(result.Notes, note)
			}
		}
		if out.Error != nil {
			result.Problems = append(result.Problems, Problem{out.Error.Span, out.Line, out.Error.Message, out.Inherited, out.Expect})
		} else if out.Expect != "" {
			result.Unmet = append(result.Unmet, out.Line)
		}
		if !shows(out) {
			continue
		}
		key++
		if out.Error != nil || key > maxOutputs {
			continue
		}
		output := Output{Key: key, Line: out.Line, Source: syntax.Excerpt(out.Source), Text: out.Text, HasDraws: out.HasDraws}
		if out.Figure == nil {
			answer.show(output, "")
		} else if p, err := s.draw(out.Figure, s.pictures[b.ID][key]); err != nil {
			answer.fail(err)
		} else {
			pictures[key], output.Figure = p, &p.shown
			answer.show(output, p.options)
		}
	}
	if key > maxOutputs {
		result.Notes = append(result.Notes, fmt.Sprintf("A cell shows only its first %d results.", maxOutputs))
	}
	s.pictures[b.ID] = pictures
}

// shows reports whether a statement shows something, or would have if it had not failed.
func shows(out notebook.Output) bool {
	if out.Error == nil {
		return out.Text != "" || out.Figure != nil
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

func (s *Server) computeNumbers(job Job, answer *Reply) {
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
		if out.Error == nil {
			continue
		}
		// A fault in a cell has its message there.
		result.Values[expr] = "?"
		if !out.Inherited {
			result.Problems = append(result.Problems, Problem{Message: "{{ " + syntax.Excerpt(expr) + " }}: " + out.Error.Message})
		}
	}
}

func mark(b document.Block, answer *Reply) {
	if b.Answers[MarkField] == "" {
		return
	}
	e, err := exercise.Parse(b.Source)
	if err != nil {
		answer.fail(err)
		return
	}
	verdict, err := e.Mark(exercise.Answer{Text: b.Answers[TextField], Support: b.Answers[SupportField]})
	if err != nil {
		answer.fail(err)
		return
	}
	f := verdict.Figure
	verdict.Figure = nil
	answer.Result.Source, answer.Result.Verdict = Submission(b), &verdict
	if f == nil {
		return
	}
	if options, err := chart.Options(*f); err != nil {
		answer.fail(err)
	} else {
		answer.show(Output{Figure: f}, options)
	}
}

func (s *Server) preview(b document.Block, answer *Reply) {
	if strings.TrimSpace(b.Source) == "" {
		return
	}
	t, err := s.session.Table(b.Name)
	if err != nil {
		answer.fail(err)
		return
	}
	p := t.Preview()
	answer.Result.Preview = &p
}
