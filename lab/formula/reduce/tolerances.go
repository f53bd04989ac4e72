package reduce

import "pushforward/lab/numeric"

const (
	// sumAccuracy is the relative error of a sum over data. The sum is compensated, so this is the error
	// of its terms, and a Chebyshev interpolant that stands for them must be as good.
	sumAccuracy = 16 * numeric.Epsilon
	// wideSumAccuracy is that of a sum beyond a float, which is not compensated.
	wideSumAccuracy = 1e-13
	// minRelativeWidth is the least width of a group, relative to its data, at which Chebyshev nodes are well apart in floats.
	minRelativeWidth = 1e-9
)

// Limits that choose a method by its cost.
const (
	// spelledItems is the length up to which a sum with kinks or steps is written
	// out term by term, so that each of them is found exactly.
	spelledItems = 300
	// spelledDeviations is that length for a sum of absolute deviations, which has a quicker method.
	spelledDeviations = 16
	// maxHoisted is the most conditions that are taken out of a sum, each of which doubles it.
	maxHoisted = 4
	// boundGroups is how many groups of neighbouring data are bounded, each as a whole.
	boundGroups = 64
	// fewestInterpolated rows cost more one by one than by a polynomial.
	fewestInterpolated = 8 * numeric.Points
	// mostRangeInQuartiles keeps a polynomial from spanning outliers, whose terms would set its rounding.
	mostRangeInQuartiles = 8
	// fewLabels is the most values of a column whose rows are summed apart.
	fewLabels = 4
	// mostDistinct is the most distinct rows that are worth counting.
	mostDistinct = 2000
)
