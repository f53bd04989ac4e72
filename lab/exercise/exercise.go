// Package exercise reads the exercises of a lesson, marks a typed answer and
// names the mistake in a wrong one.
//
// An exercise stores no answer key. Its truth is computed from its own
// definition, in a scope that the reader's cells cannot reach.
package exercise

// Kind says what the reader hands in.
type Kind string

// The kinds of exercise.
const (
	Density  Kind = "density"  // a formula, with the support in a field of its own
	Function Kind = "function" // a formula, on a domain that the exercise gives
	Number   Kind = "number"
	Choice   Kind = "choice" // a prediction, made before a figure is shown
)

// Exercise is the parsed body of an exercise fence. It is not safe for concurrent use.
type Exercise struct {
	Kind     Kind
	Prompt   Part   // Markdown
	Hints    []Part // Markdown, shown one at a time
	Solution Part   // Markdown
	Options  []Option
	Variable string // that a formula is written in
	Label    string // plain text that stands before the answer's field, such as "p(y) ="

	Setup  Part   // statements that define the exercise's scope
	Truth  Part   // a random variable, a function or a number, according to Kind
	Domain Part   // where a Function is compared
	Slips  []Slip // wrong answers that the author foresees
	Figure Part   // an expression whose figure is shown with the verdict
	Worked Answer // what the solution arrives at; Check marks it

	workedLine int
	solved     *solution // kept from the first marking
}

// Part is a piece of an exercise's body.
type Part struct {
	Text string
	Line int // where Text starts; the body's first line is 1
}

// Option is one of the predictions of a Choice.
type Option struct {
	Key       string // permanent: it is what an Answer holds
	Condition Part   // holds for the right option alone
	Label     Part   // Markdown, one line
}

// Slip is a foreseen wrong answer, with what to tell a reader who gives it.
type Slip struct {
	Value   Part   // a number or a function, like the truth
	Message string // plain text
}

// Answer is what a reader hands in.
type Answer struct {
	Text    string `json:"text"`              // a formula, a number or an option's key
	Support string `json:"support,omitempty"` // of a Density
}

// Prose lists the Markdown of an exercise, for whoever typesets or checks it.
func (e *Exercise) Prose() []Part {
	parts := []Part{e.Prompt}
	for _, option := range e.Options {
		parts = append(parts, option.Label)
	}
	return append(append(parts, e.Hints...), e.Solution)
}
