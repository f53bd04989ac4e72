package calculus

import "pushforward/lab/numeric"

// Tolerances are relative unless they say otherwise. One that is about a logarithm is absolute.

// Rounding, and the limits of floats.
const (
	// valueRounding is the least error to expect of a formula's value: that of a few operations.
	valueRounding = 8 * numeric.Epsilon
	// formulaRounding is what a long formula may lose with no cancellation to blame.
	formulaRounding = 64 * numeric.Epsilon
	// meanValueRounding widens both terms of the mean value form, since bounds are not rounded outward.
	meanValueRounding = 1e-14
	// accurateValue is the rounding error under which a value is used as it is, with no local form or limit.
	accurateValue = 1e-9
	// roughValue is the error under which a value still has a few digits, enough to show where it is heading.
	roughValue = 1e-4
	// logNoiseLimit is the rounding error, against the larger of 1 and the value, past which a log
	// integrand or a height has no digits to rely on.
	logNoiseLimit = 1e-6
	// tiny is about the least size that can still be multiplied by an ulp without becoming subnormal.
	tiny = 1e-290
	// extremeLog is a logarithm so far from 0 that only its sign matters: the value is 0 or ∞ beside any float.
	extremeLog = 1e5
	// hugeLog stands in for an infinite logarithm, and leaves room for sums.
	hugeLog = 1e300
	// extremeScale, and its reciprocal, end the scales at which a missing value or a period is believed.
	extremeScale = 0x1p100
	// farTail is the distance past which a message says "in its tail", as the place would mean nothing.
	farTail = 1e100
)

// Signs, pieces and branches.
const (
	// oneScaleRatio is the largest ratio of a range's ends at which a geometric grid may replace bisection.
	oneScaleRatio = 1e4
	// zeroAtEnd is the enclosure's width, against the other end's value, under which an end is a zero and not a pole.
	zeroAtEnd = 1e-6
	// minSampledWidth is the width, against the distance from 0, under which a range has too few digits to cut or integrate.
	minSampledWidth = 1e-9
	// minSampledScale and maxSampledScale bound the decades that CutOrSample visits, and so its work.
	minSampledScale, maxSampledScale = 1e-30, 1e30
	// branchSpanTolerance is how far a value may pass its branch's limits, which may be extrapolated to limitTolerance.
	branchSpanTolerance = 1e-6
	// nearLimit is the distance from a limit at infinity within which f has lost four digits of f - limit.
	nearLimit = 1e-4
	// limitRounding is the error in a limit at infinity, within which a value cannot be told from it.
	limitRounding = 16 * numeric.Epsilon
	// conditioningZone is the fraction of a branch's values, next to a limit at infinity, that is checked for cancellation.
	conditioningZone = 1e-3
	// maxGapError is the error in f - limit past which the preimage moves in the digits that are shown.
	maxGapError = 1e-6
)

// Limits and derivatives.
const (
	// exactFormTolerance is the rounding error, far inside an ulp of the origin, under which a local form counts as exact.
	exactFormTolerance = 1e-12
	// distinctLimitNoise is the rounding error, against the gap between f near an end and f at it, under which the gap is real.
	distinctLimitNoise = 1e-6
	// limitTolerance is how closely two successive values, or two extrapolations, agree where they have converged.
	limitTolerance = 1e-7
	// maxConvergentRatio is the largest ratio of successive differences that counts as converging. A logarithm has 1 or more.
	maxConvergentRatio = 0.9
	// vanishingRatio is the ratio of successive values under which they tend to 0. It is above the ½ of 1/ln x.
	vanishingRatio = 0.6
	// vanishedLimit is the size of an extrapolated limit, against the last value, under which it is only the error in 0.
	vanishedLimit = 1e-3
	// breakpointReach is how far each side of a point is looked at for a switch: well past rounding, and short of most others.
	breakpointReach = 1e-9
	// breakpointRounding is the error in a piece's end, which is a root found to a few ulp.
	breakpointRounding = 1e-15
	// sidesTolerance is how far two one-sided limits may differ, by rounding in different formulas, with no jump or kink.
	sidesTolerance = 1e-10
	// derivativeAccuracy is claimed for a one-sided slope, which is one evaluation of a formula.
	derivativeAccuracy = 1e-15
)

// Integrals and their tables.
const (
	// defaultTolerance is an Integrand's Tolerance: some hundreds of ulp, which a fit of rounded samples can reach.
	defaultTolerance = 1e-13
	// totalErrorFactor is how many times the tolerance of one cell the whole error may be, as many cells add up.
	totalErrorFactor = 1e4
	// errorOverestimate discounts an error estimate. The last coefficients measure the fit, and its integral is closer.
	errorOverestimate = 16
	// minNetError is the least error that is claimed for an integral: the rounding of its sum.
	minNetError = 4e-15
	// maxAcceptedError is the largest error of a result that is given with no complaint.
	maxAcceptedError = 1e-7
	// maxClaimedError caps the error that a net integral carries on, so that parts that nearly cancel still give a number.
	maxClaimedError = 1e-7
	// recountRatio is the cancellation, three digits, after which the running total is added up again.
	recountRatio = 1e3
	// cumulativeRounding keeps a probability that equals a row's end but for rounding from passing into a gap beyond it.
	cumulativeRounding = 1e-14
	// negligibleProbability is under an ulp of 1, so a cell that holds less changes no sum.
	negligibleProbability = 1e-17
	// insideCell scales the nodes so that the outer two fall in their own cell and not in the next.
	insideCell = 0.999
	// densityMargin widens the range of a cell's samples, for what the density does between them.
	densityMargin = 1.1
)

// Cells and their fits.
const (
	// logarithmicRatio is the ratio of a cell's ends past which its nodes are spaced in ln t.
	logarithmicRatio = 8
	// maxSampledRatio is the largest ratio of a sampled cell's ends, which leaves a node every few doublings.
	maxSampledRatio = 0x1p40
	// minCellWidth, against the distance from 0, is the least at which the outer nodes are still different floats.
	minCellWidth = 512 * numeric.Epsilon
	// endInset, of the cell's width, or resolutionInset, of its map's resolution, moves an outer node off a pole or jump.
	endInset, resolutionInset = 0x1p-48, 0x1p-18
	// noBoundsInsetFactor moves it further where each value is an integral or a search, whose own range vanishes at the end.
	noBoundsInsetFactor = 0x1p16
	// maxEndInset, of the cell's width, keeps that node short of the next one, which is about 1/234 in.
	maxEndInset = 1.0 / 512
	// convergedFit is the error under which a fit's coefficients are decaying, so that their error estimate holds.
	convergedFit = 1e-4
	// fitErrorFactor inflates that estimate where it has to serve as a bound.
	fitErrorFactor = 1e3
	// logFitTolerance is the error under which a fit of the logarithm gives Density, with relative accuracy in a tail.
	logFitTolerance = 1e-8
	// plainError is the error of an integral with no rounding trouble: a few cells at their tolerance.
	plainError = 10 * defaultTolerance
	// steepFit is the error of an interpolated density, against its least value in a cell, past which the cell is split.
	steepFit = 1e-7
	// looseBound is the excess in a bound on the logarithm, a factor of 20, that is worth tightening or may hide a peak.
	looseBound = 3
	// maxRetries is how often a cell that fits well is split for a loose bound, before the bound takes the blame.
	maxRetries = 2
	// maxNoisyError is the largest error of a cell that is put down to rounding in its samples.
	maxNoisyError = 1e-3
	// maxStalledError is the same where the only sign of rounding is that halving does not help.
	maxStalledError = 1e-6
	// nearOrigin is the size under which a cell at t = 0 is searched for a pole, by a power law or a local form.
	nearOrigin = 0x1p-8
	// recentreWidth is the width, against the distance from the origin, at which a cell has lost 8 bits of t.
	recentreWidth = 1.0 / 256
	// inexactResolution, against the origin, is the least t of an inexact local form. It leaves t 20 bits.
	inexactResolution = 0x1p-32
	// noBoundsReach, and its reciprocal, end the splitting towards ∞ and 0 where there are no bounds and values are costly.
	noBoundsReach = 0x1p200
)

// Tails, fitted as e^(-βs)·s^γ in s = |ln t|, and oscillatory ones.
const (
	// remoteDoublings is the |log₂ t| past which a tail is at the end of the floats, and its samples can be far apart.
	remoteDoublings = 900
	// minDecay is the β under which a tail diverges, given the error of close samples, and minRemoteDecay that for remote ones.
	minDecay, minRemoteDecay = 1e-5, 1e-13
	// purePowerLaw is the error of a remote power law past which γ is fitted too.
	purePowerLaw = 1e-12
	// zeroBeta is the rounding error in a β that was fitted together with γ. It is absolute.
	zeroBeta = 1e-9
	// gammaMargin is how far γ must be under -1, for its rounding, if a tail with β = 0 is to converge.
	gammaMargin = 1e-6
	// betaAgreement is how closely the β of two overlapping fits agree where the model holds.
	betaAgreement = 1e-3
	// powerLawMargin is how far a bound on the logarithm must be from the power law to refute it.
	powerLawMargin = 10
	// negligibleTailLog is the log of the fraction of a tail, about 1e-11, whose loss does not refute the power law.
	negligibleTailLog = -25
	// vanishedTail is the fall in height after which further samples of a fast tail add nothing to its error.
	vanishedTail = 1e-100
	// oscillatoryTolerance is the error allowed in an extrapolated oscillatory tail, which loses digits to Wynn's algorithm.
	oscillatoryTolerance = 1e-9
	// divergentWindowRatio is the ratio of successive windows' gains past which a tail diverges. That of 1/x is 1.
	divergentWindowRatio = 0.995
	// minUnitLog is the log of the least unit in which windows are compared, so that an empty one divides nothing by 0.
	minUnitLog = -1e4
	// minAmplitudeDrop is how far the log amplitude must fall over all the floats for an alternating integral to converge.
	minAmplitudeDrop = 30
)

// Maxima by branch and bound.
const (
	// argmaxAccuracy is claimed for the place of a maximum, which is a root of the derivative.
	argmaxAccuracy = 1e-14
	// heightTolerance is the least difference of two heights that is acted on, so that rounding discards no tie.
	heightTolerance = 1e-9
	// rangeMargin widens a narrowed range, so that the maximum is never at an end that the search made.
	rangeMargin = 1e-6
	// levelSlope is the largest rounding error in x·f′, against the larger of 1 and f, at which a slope with no sign is 0.
	levelSlope = 1e-11
	// samePeak is how closely a root and the end of a piece agree where they are one place.
	samePeak = 1e-13
	// sharpPeakWidth is the distance at which an ordinary peak's slope has a sign: half the digits.
	sharpPeakWidth = 1e-8
	// slopeNoiseFactor is how far above its rounding the slope is taken on each side of a flatter peak, to have four digits.
	slopeNoiseFactor = 1e4
	// maxPeakWidth is how far off those two places may be, for the peak to be nearly symmetric between them.
	maxPeakWidth = 1e-2
	// kinkSearchSteps is how many times breakpointReach from a plateau's point the kinks that end it are looked for.
	kinkSearchSteps = 1e7
	// farthestProbe and nearestProbe, against a peak's distance from 0, are where the slope is read to tell it from an asymptote.
	farthestProbe, nearestProbe = 1e9, 1e-6
)

// Maxima by grid search, and hints, where there are no bounds.
const (
	// gridTieTolerance is the error to expect of a value that is itself an integral or a search.
	gridTieTolerance = 1e-10
	// minPlateauWidth, of the grid's width, keeps a cluster of hints on one peak from passing for a plateau.
	minPlateauWidth = 1e-3
	// maxRefinedPeaks bounds the golden-section searches. The highest grid point always gets one.
	maxRefinedPeaks = 16
	// goldenStep is 2 - φ, the fraction of the longer side at which the next point is tried.
	goldenStep = 0.381966
	// coarseBracketDrop is the fall across a bracket at which a central difference over it is accurate.
	coarseBracketDrop = 1e-4
	// leastVaryingPart is the fraction of a great height that those falls are measured against, which keeps them above its error.
	leastVaryingPart = 1e-3
	// fineBracketDrop is the fall at which the search goes no further, as values can barely be compared.
	fineBracketDrop = 1e-11
	// bracketNoiseFactor ends both sooner, where the fall is only so many times the rounding error.
	bracketNoiseFactor = 1e3
	// gridGrowth is the factor by which a grid is extended, up to a |log₂ x| of maxGridDoublings.
	gridGrowth, maxGridDoublings = 0x1p4, 130
	// ordinaryDoublings is the |log₂ x| up to which a size counts as about 1: grids and limits reach some times further.
	ordinaryDoublings = 12
	// narrowPeakWidth, against the distance from 0, is the width under which a grid could miss a peak.
	narrowPeakWidth = 0.1
	// hintTolerance is loose because only the cells of that integral are wanted, and not its value.
	hintTolerance = 1e-8
	// hintProbability is the least that a cell must hold for its ends to be hints.
	hintProbability = 1e-9
	// hintEndGap drops a hint so near an end that it would cut off a cell with few digits.
	hintEndGap = 1e-6
)
