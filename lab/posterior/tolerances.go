package posterior

import "pushforward/lab/effort"

// A climb. Gains are in the log density.
const (
	// settledGain ends a climb, within about a twentieth of a width of the top. A gain below roundingGain is no reason to move.
	settledGain, roundingGain = 1e-3, 1e-9
	// mostRounds is enough for a long bent ridge, and idleRounds for the axes to settle where there is nothing to gain.
	mostRounds, idleRounds = 60, 6
	// differenceStep, in widths, is wide enough to average over small kinks.
	differenceStep = 0.25
	// farthestStep is the multiple of a step at which a line is taken never to fall off.
	farthestStep = 1e100
	// finestWidth, against the distance from 0, is some hundreds of floats.
	finestWidth = 1e-13
)

// The search for peaks.
const (
	// sureFinds is how often the best peak must be reached, for a higher one to be unlikely.
	sureFinds = 3
	// fewMaxima is the most that a smooth model has by its symmetries. More suggest many more.
	fewMaxima = 4
	// shallowValley is a dip in the log density that a chain crosses freely.
	shallowValley = 0.5
	// negligibleMass is below the 1e-6 of an exact answer.
	negligibleMass = 1e-8
)

// The test of a finite total.
const (
	// farthestWidths is as far as floats can follow a ridge, and farthestLog is e to it about 1e100.
	farthestWidths, farthestLog = 1e12, 230
	// beyondFloats is a fall in the log density that no range of floats can make up for.
	beyondFloats = 800
	// leastDecay, in the log of the mass, is above the error of Laplace's approximation along a power law.
	leastDecay = 0.1
)

// The chains.
const (
	// The rounds of the warm-up have from firstRound to lastRound steps. Before trustedRound, the start may still show.
	firstRound, trustedRound, lastRound = 16, 64, 16384
	// warmUpEffort leaves room for one more round, which doubles it.
	warmUpEffort = effort.Allowance * 2 / 5
	// keptSteps of a round are enough to fit the proposals to.
	keptSteps = 128
	// roundsOfMemory autocorrelation times in a round put Gelman and Rubin's R under 1.025.
	roundsOfMemory = 20
	// thinningFactor autocorrelation times leave a correlation of about e^-3 between draws.
	thinningFactor = 1.5
	// leastWeight keeps every move in use, as one that is poor in the bulk may be needed in a tail.
	leastWeight = 0.02
	// leastVariance keeps one round from shrinking an axis more than thirtyfold.
	leastVariance = 1e-3
	// bulkRadius, in widths, holds the places where a likelihood without a value cannot be put down to overflow.
	bulkRadius = 6
	// stepDraws is about how many plain draws take as long as one step of one chain.
	stepDraws = 8
)

// Interpolation.
const (
	// interpolatedWidths each side of the peak hold all that an integral resolves. A tile is halved down to smallestTile.
	interpolatedWidths, smallestTile = 12, 4
	// tileError is absolute, in a log density, and tileRounding is that of a sum against its size.
	tileError, tileRounding = 1e-10, 1e-14
)
