package ui

import (
	"slices"

	"pushforward/lab/document"
)

// revealsOption names, on a prediction's fence, the last block that it hides until it is made.
const revealsOption = "reveals"

// withholds reports whether the block is an open prediction about what follows
// it. One with a figure of its own is about that, unless it says otherwise.
func (b *block) withholds() bool {
	return b.isPrediction() && b.Answers[predictionField] == "" && (b.exercise.Figure.Text == "" || b.Options[revealsOption] != "")
}

// veil hides what would give an open prediction away: the blocks after it, through the next cell or the one that it names.
func (a *App) veil() {
	through := -1
	for i, b := range a.blocks {
		b.veiled = i <= through
		if b.withholds() {
			named := b.Options[revealsOption]
			through = max(through, i+1+slices.IndexFunc(a.blocks[i+1:], func(next *block) bool {
				return next.ID == named || named == "" && next.Kind == document.Cell
			}))
		}
	}
}
