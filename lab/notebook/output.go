package notebook

import (
	"pushforward/lab/document"
	"pushforward/lab/figure"
	"pushforward/lab/marking"
	"pushforward/lab/syntax"
)

// A Cell is what a Session needs to know of a cell.
type Cell struct {
	// ID is unique in the notebook. The cell's draws are seeded from it.
	ID     string
	Source string
	// Controls are the positions of the sliders and handles that have been moved.
	Controls map[string]float64
	// Stopped makes each of the cell's statements fail without running.
	Stopped bool
}

// Cells returns the cells among a document's blocks.
func Cells(blocks []document.Block) []Cell {
	var cells []Cell
	for _, b := range blocks {
		if b.Kind == document.Cell {
			cells = append(cells, Cell{ID: b.ID, Source: b.Source, Controls: b.Controls})
		}
	}
	return cells
}

// An Output is what one statement gave. A definition that worked has no Text, Figure or Error.
type Output struct {
	// Span is the statement's place in its cell, and Line its first line there, counted from 1.
	syntax.Span
	Line int
	// Source is the statement as typed.
	Source string

	// Text is a value in words or rounded digits, such as "1.31688", "[−1, 1]" or "0.1342 ± 0.0003".
	Text string
	// Numbers are the full digits behind Text: one, unless IsList.
	Numbers []Number
	IsList  bool
	// Figure keeps its address for as long as it is unchanged. Copy it to change it.
	Figure *figure.Figure
	// Derivation is a distribution as a formula. It keeps its address as Figure does.
	// Where there is a Text too, as for a function, it only typesets that.
	Derivation *figure.Derivation
	// Deriving reports that Session.Refine has yet to look for the formula of the variable on show.
	Deriving bool
	// Mark is what check made of a density. Its Figure, if there is one, sets that density over draws.
	Mark *marking.Mark
	// HasDraws reports that Figure shows draws, which Session.WriteDraws can write out.
	HasDraws bool
	// Provisional marks an estimate that stands in until the statement is finished. Run never returns one.
	Provisional bool
	// DrawnIn are the ids of the cells whose RedrawControl may change the result.
	DrawnIn []string

	// Sliders are those that the statement declares. A figure's own controls are in Figure.
	Sliders []figure.Control
	// Notes are to be shown beside the result, such as a count of skipped empty cells.
	Notes []string

	// Error has its place in the cell.
	Error *syntax.Error
	// Inherited marks an Error whose cause lies in an earlier statement.
	Inherited bool
	// Expect is the regular expression of a "#! pattern" comment: an Error that
	// matches it, in any letter case, is meant to be shown.
	Expect string
}

// Progress says how far a long statement has come.
type Progress struct {
	Cell string
	Line int
	// Done is from 0 to 1.
	Done float64
}
