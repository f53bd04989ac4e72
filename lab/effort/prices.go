package effort

// The prices of the steps that all long work is made of. They were fitted to the
// processor time of slow questions, and most of those take within a third of their count.
const (
	// Evaluating one operation of a formula: at a point, over a range, and on a block and each value in it.
	Value, Range, Block, BlockValue = 15, 100, 70, 2
	// Opaque is for calling an operation that supplies its own rules, besides what those spend.
	Opaque = 100
	// Draw is for a random number, and Recheck for a step of a value that may have left the floats.
	Draw, Recheck = 4, 8

	// Rewriting a formula: making a part, and visiting one.
	Build, Visit = 170, 100
	// Simplifying: merging a term into a sum or a factor into a product, and passing over a term.
	Term, Factor, Scan = 550, 60, 2
	// SeriesProduct is for two terms of power series.
	SeriesProduct = 17

	// Integrating: bounding a cell, fitting its polynomial, and integrating part of that.
	Cell, Fit, PartOfFit = 700, 1500, 800
)

// Exact is the price of an operation to so many bits.
func Exact(bits uint) int { return int(bits * bits / 28) }
