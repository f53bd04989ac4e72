// Package protocol holds the messages between a live page and its Web Worker. They are plain data, and link none of the engine.
package protocol

import (
	"encoding/json"
	"slices"

	"pushforward/lab/document"
	"pushforward/lab/figure"
	"pushforward/lab/practice/sheet"
	"pushforward/lab/syntax"
	"pushforward/lab/table"
)

// A Request brings the worker up to date and gives it jobs. One is under way at a time.
type Request struct {
	// Order lists the notebook's blocks. It is nil if that is as before.
	Order []string `json:"order,omitzero"`
	// Changed are the blocks that are new or differ from before.
	Changed []document.Block `json:"changed,omitempty"`
	// Stopped are the cells that must not be run.
	Stopped []string `json:"stopped,omitempty"`
	// Hold keeps the axes still, while a slider is dragged.
	Hold bool `json:"hold,omitempty"`
	// Provisional asks for estimates to show while a slow cell is computed.
	Provisional bool  `json:"provisional,omitempty"`
	Jobs        []Job `json:"jobs"`
}

// Encode returns the request as JSON, and beside it the source of each changed block.
// A source may be a large data file, which JSON would copy several times over.
func (r Request) Encode() (text string, sources []string, err error) {
	r.Changed = slices.Clone(r.Changed)
	for i := range r.Changed {
		sources, r.Changed[i].Source = append(sources, r.Changed[i].Source), ""
	}
	encoded, err := json.Marshal(r)
	return string(encoded), sources, err
}

// DecodeRequest is the inverse of Encode. It calls source for the source of each changed block.
func DecodeRequest(text string, source func(i int) string) (r Request, err error) {
	err = json.Unmarshal([]byte(text), &r)
	for i := range r.Changed {
		r.Changed[i].Source = source(i)
	}
	return r, err
}

// A Job asks for a block's Result.
type Job struct {
	Block string `json:"block"`
	// Expressions are the computed numbers of a text.
	Expressions []string `json:"expressions,omitempty"`
	// Refine asks first for more of the draws of a coarse figure.
	Refine bool `json:"refine,omitempty"`
	// Proofread asks whether an exercise can be set as it is written.
	Proofread bool `json:"proofread,omitempty"`
	// DrawsOfLine asks instead for the draws of the statement on that line, as CSV.
	DrawsOfLine int `json:"drawsOfLine,omitempty"`
	// Practice asks instead for a practice problem, or for the mark of an answer to one.
	Practice *Practice `json:"practice,omitempty"`
}

// IsErrand reports whether the job is asked for once, and is not a block's result.
func (j Job) IsErrand() bool { return j.DrawsOfLine != 0 || j.Practice != nil }

// Practice names a problem, by a Wish or else by its ID.
type Practice struct {
	Wish   *sheet.Wish   `json:"wish,omitempty"`
	ID     sheet.ID      `json:"id"`
	Answer *sheet.Answer `json:"answer,omitempty"`
}

// A PracticeReply has the Problem, or else the Verdict on an Answer, whose figure is in the reply's Result.
type PracticeReply struct {
	ID      sheet.ID       `json:"id"`
	Problem *sheet.Problem `json:"problem,omitempty"`
	// Target is the mistake for which the problem was chosen, if any.
	Target  string        `json:"target,omitempty"`
	Answer  sheet.Answer  `json:"answer"`
	Verdict sheet.Verdict `json:"verdict"`
	Error   string        `json:"error,omitempty"`
}

// A Reply is one of the messages that answer a Request.
type Reply struct {
	Progress *Progress `json:"progress,omitempty"`
	Result   *Result   `json:"result,omitempty"`
	// Provisional has some of the Outputs of a cell that is still being computed, and nothing else. Its Result follows.
	Provisional *Result        `json:"provisional,omitempty"`
	Export      *Export        `json:"export,omitempty"`
	Practice    *PracticeReply `json:"practice,omitempty"`
	// Done ends the request.
	Done bool `json:"done,omitempty"`
	// Texts are too long to be worth decoding in Go, and travel beside the
	// JSON: the chart options of each of a result's outputs ("" where there is
	// no figure), or a piece of an Export.
	Texts []string `json:"-"`
}

// Progress says which block is being computed, and how far it has come.
type Progress struct {
	Block string `json:"block"`
	// Line is that of the statement, in a cell.
	Line int `json:"line,omitempty"`
	// Done is from 0 to 1. It stays 0 where there is no telling.
	Done float64 `json:"done,omitempty"`
}

// An Export is a piece of a CSV file, or the end of one.
type Export struct {
	Block string `json:"block"`
	End   bool   `json:"end,omitempty"`
	Error string `json:"error,omitempty"`
}

// A Result is all that is computed for one block.
type Result struct {
	Block string `json:"block"`
	// Source is what the result is of: a cell's text, or an exercise's worker.Submission.
	Source   string           `json:"source,omitempty"`
	Outputs  []Output         `json:"outputs,omitempty"`
	Sliders  []figure.Control `json:"sliders,omitempty"`
	Notes    []string         `json:"notes,omitempty"`
	Problems []Problem        `json:"problems,omitempty"`
	// Unmet are the lines that announce an error and have none.
	Unmet []int `json:"-"`
	// Values are the computed numbers of a text, by expression.
	Values map[string]string `json:"values,omitempty"`
	// Slow reports that they took enough work to hold up a drag.
	Slow    bool           `json:"slow,omitempty"`
	Verdict *Verdict       `json:"verdict,omitempty"`
	Preview *table.Preview `json:"preview,omitempty"`
}

// An Output is a value, a figure or a derivation that a block shows.
type Output struct {
	// Key counts the statements that show something, failed ones too, so it outlasts most edits.
	Key    int            `json:"key"`
	Line   int            `json:"line,omitempty"`
	Source string         `json:"source,omitempty"`
	Text   string         `json:"text,omitempty"`
	Figure *figure.Figure `json:"figure,omitempty"`
	// Derivation is as in a notebook.Output, and Deriving reports that one may be still to come.
	Derivation *figure.Derivation `json:"derivation,omitempty"`
	Deriving   bool               `json:"deriving,omitempty"`
	// Verdict is the mark that check gave.
	Verdict *Verdict `json:"verdict,omitempty"`
	// Provisional marks an estimate that the exact result will replace.
	Provisional bool `json:"provisional,omitempty"`
	// Style reserves the figure's height.
	Style    string   `json:"style,omitempty"`
	HasDraws bool     `json:"hasDraws,omitempty"`
	DrawnIn  []string `json:"drawnIn,omitempty"`
}

// A Verdict is the mark of an answer. Its Status and Field have the values of an exercise.Verdict's.
type Verdict struct {
	Status  string `json:"status"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	// Repairs are edits of the Field.
	Repairs []syntax.Repair `json:"repairs,omitempty"`
}

// A Problem is an error at its place in a block.
type Problem struct {
	syntax.Span
	// Line counts from the block's first, which is 1. It is 0 for the block as a whole.
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	// Repairs are edits of the Result's Source.
	Repairs []syntax.Repair `json:"repairs,omitempty"`
	// Inherited marks a problem whose cause lies in an earlier statement.
	Inherited bool `json:"inherited,omitempty"`
	// Expect is the pattern by which a lesson says that it means to show this error.
	Expect string `json:"expect,omitempty"`
}

// Coarse reports whether a figure of the result is still filling in, or waits for its formula.
func (r *Result) Coarse() bool {
	for _, output := range r.Outputs {
		if output.Deriving || output.Figure != nil && output.Figure.Coarse {
			return true
		}
	}
	return false
}

// Done is how far the first figure that is filling in has come, or 0 where there is no telling.
func (r *Result) Done() float64 {
	for _, output := range r.Outputs {
		if output.Figure != nil && output.Figure.Done > 0 {
			return output.Figure.Done
		}
	}
	return 0
}

// OnlyDerives reports whether the result is derivations with their steps, and has no slider.
func (r *Result) OnlyDerives() bool {
	isOther := func(o Output) bool { return o.Derivation == nil || o.Derivation.Methods == nil }
	return len(r.Outputs) > 0 && len(r.Sliders) == 0 && !slices.ContainsFunc(r.Outputs, isOther)
}
