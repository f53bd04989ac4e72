package plane

import "pushforward/lab/numeric"

// Accuracy is the relative error to expect of this package's results.
const Accuracy = 1e-9

// Integrals. Tolerances are relative unless they say otherwise.
const (
	// outerTolerance is for one cell of an outer integral or of an arc, and leaves room for several to add up.
	outerTolerance = Accuracy / 10
	// innerTolerance is tighter, since an inner integral's error is noise in the outer one's samples.
	innerTolerance = Accuracy / 100
	// commonFloor is the absolute error that a table has in its tails, and that only a rare event notices.
	commonFloor = 1e-19
	// maxArcError is the error, against the whole density, up to which arcs that missed their tolerance are accepted.
	maxArcError = 500 * Accuracy
	// vanishedLog is the logarithm of a density that is 0 beside any float, so that its error does not matter.
	vanishedLog = -1e5
	// tiny is the least bound on a strip's weight, as a smaller one may have underflowed.
	tiny = 1e-290
	// rootRounding is the error in a root, within which a jump or pole shows that it is no crossing of the level.
	rootRounding = 16 * numeric.Epsilon
	// extremeScale, and its reciprocal, part real places from the stand-ins for ∞ and 0 at the end of a range.
	extremeScale = 1e100
)

// The search for arcs.
const (
	// firstNegligible is the weight of a box that is not worth splitting, unless the density turns out as small.
	firstNegligible = 1e-13
	// negligibleStep is the least by which each new search lowers that threshold, and lastNegligible where floats end it.
	negligibleStep, lastNegligible = 1e-3, 1e-300
	// maxSkipped is the weight that may be skipped in all, against z times the density, which is a weight too.
	maxSkipped = 1e-8
	// maxSkippedBox is the same for one box, which allows for a thousand of them.
	maxSkippedBox = 1e-11
	// minBoxWidth, against the distance from 0, is some hundreds of floats: too few to split further.
	minBoxWidth = 1e-13
	// maxBoxDepth is more splits than both sides need to reach any float, so it ends only the search around a point.
	maxBoxDepth = 150
	// splitOffset moves a split off the middle, by a fraction of the golden ratio, so that it is at no round number.
	splitOffset = 0.0618034
	// maxSlopeRatio is how much g's slope across an arc may vary. The integrand divides by it, so more is nearly a pole.
	maxSlopeRatio = 1e3
	// cancelledLog is the log of an enclosure's width that only the cancelling of terms far beyond the floats gives.
	cancelledLog = 1e9
	// minArcExtent is the extent in y, against y, under which half an arc has lost three digits and is split elsewhere.
	minArcExtent = 1e-3
	// minOtherExtent is the extent in x that the new split must leave to each half.
	minOtherExtent = 1e-6
)

// Hints and breaks.
const (
	// samePoint is the error allowed in a point of a curve, which is a root in one variable at a root in the other.
	samePoint = 1e-9
	// sameBreak is how closely two breaks agree where they are one value, computed in two ways.
	sameBreak = 1e-13
	// sameAsEnd is how near to an end of the range a curve's special point is that end, but for rounding.
	sameAsEnd = 1e-12
	// turnStep is how far each side of a point a slope is read for a change of sign: well past samePoint.
	turnStep = 1e-6
	// endCellWidth is the fraction of the range, at each end, that is kept free of the hints that only guide sampling.
	endCellWidth = 1e-3
	// infiniteRangeWidth stands in for the relative width of an infinite range, which says nothing of the scale.
	infiniteRangeWidth = 1e-3
	// maxCriticalValues is the most that are kept as breaks. More come from a periodic formula, and are not all of its own.
	maxCriticalValues = 32
	// The outer integral's samples could miss a peak whose cells are narrowPeakRatio times narrower than the
	// weight's own, and narrower than narrowPeakWidth of their distance from 0.
	narrowPeakRatio, narrowPeakWidth = 100, 0.1
)
