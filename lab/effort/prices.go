package effort

// The prices of the steps that all long work is made of. They were fitted to the
// processor time of slow questions, and most of those take within a third of their count.
const (
	Value      = 15  // an operation of a formula, at a point
	Range      = 100 // the same, over a range
	Block      = 70  // the same, on a block,
	BlockValue = 2   // and for each value in it
	Opaque     = 100 // calling an operation that has its own rules, besides what those spend
	Recheck    = 8   // a step of a value that may have left the floats
	Product    = 1   // one term of a discrete convolution
	Draw       = 4   // a random number

	Build         = 170 // making a part of a formula
	Visit         = 100 // visiting one
	Term          = 550 // merging a term into a sum
	Factor        = 60  // merging a factor into a product
	Scan          = 2   // passing over either
	SeriesProduct = 17  // multiplying two terms of power series

	Cell      = 700  // bounding a cell of an integral
	Recount   = 15   // adding it to the total again
	Fit       = 1500 // fitting its polynomial
	PartOfFit = 800  // integrating part of that
	Atom      = 100  // listing and normalizing a value of a count
)

// Exact is the price of an operation to so many bits.
func Exact(bits uint) int { return int(bits * bits / 28) }
