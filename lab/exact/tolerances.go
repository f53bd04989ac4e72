package exact

// Relative errors.
const (
	// contractError is the most that an answer may be off and still be printed without a ±.
	contractError = 1e-6
	// quadratureError is what to expect of a result in one variable.
	quadratureError = 1e-13
	// opaqueTolerance is asked of an integral whose integrand is itself a numerical result, and so is noisy below that.
	opaqueTolerance = 1e-11
	// wrappedTolerance is for a density that is a sum over many periods, each with its rounding.
	wrappedTolerance = 1e-12
	// omittedError sets when a tail that was left out matters: at a thousand times the accuracy of the law, still inside the contract.
	omittedError = 1e-3
	// sharpQuantile is the uncertainty of a quantile below which no printed digit can change.
	sharpQuantile = 1e-8
	// equalHeight is the difference of two log densities that rounding alone can make.
	equalHeight = 1e-11
	// coverageError is how far a highest-density set may miss its probability: a tenth of the contract's.
	coverageError = contractError / 10
	// drawTolerance is the absolute error in a draw's probability: too small for the largest sample to show.
	drawTolerance = 1e-9
	// drawTailError keeps that error small against a tail that is itself about drawTolerance.
	drawTailError = 1e-4
	// belowRounding is the size of a term, against its sum, at which adding it changes no bit.
	belowRounding = 1e-18
)

// Probabilities.
const (
	// visibleMass is the least that can change a printed digit of a probability near 1.
	visibleMass = 1e-9
	// negligibleMass is far below what any law follows, so a region of less may go unexamined.
	negligibleMass = 1e-30
	// maxUnlistedMass is the most that a count's unlisted values may hold: less than quadratureError.
	maxUnlistedMass = 1e-14
	// bulkTail is the tail beyond which a feature of the integrand is below quadratureError.
	bulkTail = 1e-13
	// planeTail is left out at each end of an axis of a double integral, as it is below a float's rounding.
	planeTail = 1e-16
	// floatTail is the sum below which mass at values beyond a float's range may be a visible part of it.
	floatTail = 1e-20
	// usualTail is left out where a formula's branches never end, and deepTail when that proves too much.
	usualTail, deepTail = 1e-22, 1e-300
	// leastQuantileTail is where a tail comes too near to underflow for a search to bracket it.
	leastQuantileTail = 1e-280
	// tableDepth is the tail down to which a table keeps its relative accuracy without further work.
	tableDepth = 1e-8
	// truncatedTail is the tail down to which a law that is built on a table holds.
	truncatedTail = 1e-11
	// tableLoss is the mass that a table may lack: the contract's error in that tail.
	tableLoss = contractError * truncatedTail
	// tabulatedTail is the tail down to which a table serves in place of its law.
	tabulatedTail = 1e-6
)

// Distances, as fractions of a size or a spread.
const (
	// nearEnd is the distance from a branch's end within which y minus its limit has lost four digits.
	nearEnd = 1e-4
	// nearFraction is small against a spread or a step, and yet far above any rounding.
	nearFraction = 1e-3
	// endAgreement is how near a law's last listed value must come to an end of the support to confirm it.
	endAgreement = 1e-2
	// insideStep moves a place off a knot, so that one piece alone holds it.
	insideStep = 1e-9
	// roundingWidth is the width of a piece that may owe its sign to rounding at its ends.
	roundingWidth = 1e-12
	// farOrigin is the distance from 0, in widths, at which a density has lost four digits and is recentred.
	farOrigin = 1e4
	// tiny is about the least size that can be multiplied by an ulp without becoming subnormal.
	tiny = 1e-290
)
