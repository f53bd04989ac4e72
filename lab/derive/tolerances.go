package derive

// Limits on a problem, past which its derivation would not be read.
const (
	maxFormulaSize = 1000 // operations of the map and the densities
	maxInputs      = 6    // combined two at a time
	maxCopies      = 5    // of a sum that has no rule
	maxOutcomes    = 2000 // of the discrete inputs together
	maxTableRows   = 40
	// maxShortTable is the longest table that reads better than a formula, and the most cases of a mixture.
	maxShortTable = 6
	// maxLettersTriedAlone bounds the attempts in which one letter takes its value.
	maxLettersTriedAlone = 3
)

const (
	// genericNudge is the fraction of its range that a letter moves by: far above rounding, and below a slider's step.
	genericNudge = 1e-4
	// agreement is the relative difference allowed between a formula and the engine. It is the engine's contract for two variables.
	agreement = 1e-6
	// maxCancellation is how much larger than a sum its terms may be before a reader is told: floats then lose seven digits.
	maxCancellation = 1e7
	// nearEnd is how far from an end, as a fraction of the way to the bulk, a piece is checked.
	nearEnd = 0.01
	// roundingTolerance is how near a computed number must be to a short fraction to be taken for it.
	roundingTolerance = 1e-12
	// maxDenominator makes that a coincidence of one in a million.
	maxDenominator = 1000
	// maxDigits is the most that a typed number has. One with more was computed.
	maxDigits = 12
)

// allowance is the work that the engine may spend on checking: about a second's, where an ordinary check takes a hundredth of that.
const allowance = 1e9

// maxPlainDigits is the most in a fraction or a root whose size a reader sees at once, as in √13/2.
const maxPlainDigits = 3

// lineWidth is how many characters of mathematics fit across a phone.
const lineWidth = 34
