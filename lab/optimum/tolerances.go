package optimum

// What is claimed for an answer.
const (
	// placeAccuracy and heightAccuracy are relative. A place is a root of the gradient.
	placeAccuracy, heightAccuracy = 1e-10, 1e-14
	// proofTolerance is by how much of its height a proved maximum may be passed.
	proofTolerance = 1e-7
)

// The work of a search, in the units of package effort.
const (
	// evaluationPrice is for the bookkeeping of one height, or of one row of a linear system.
	evaluationPrice = 600
	// maxProofWork keeps a slider usable where no proof will come.
	maxProofWork int64 = 2e8
	maxStarts    int   = 600
)

// A budget is the work that is spent on starts even where they agree, and the most that is where they do not.
type budget struct {
	least, most int64
	// starts are made whatever they cost, and with mirrors set some are mirror images of the best top.
	starts  int
	mirrors bool
}

var (
	// quick is for a fit, which may follow a slider, and thorough for a search that is the whole question and has no proof.
	quick, thorough = budget{least: 3e6, most: 6e8}, budget{least: 3e7, most: 15e8}
	// nested is for one of the many values that an outer search takes.
	nested = budget{most: 5e6}
	// everyPeak is for a search in which lower and equal peaks count too.
	everyPeak = budget{least: 1e7, most: 6e8, starts: 10, mirrors: true}
)

// Starts.
const (
	// firstCandidates is how many random places the first start is the best of. Each later one has one more, up to maxCandidates.
	firstCandidates, maxCandidates = 6, 40
	// maxDecades is about how far from 1 a guess on an infinite side goes.
	maxDecades = 12
	// sampledRows of longer data lead a start to the same peak as all of them do.
	sampledRows = 10000
	// foreseenShare is the least part of a height that a prediction from it may leave, and still have the digits to compare starts.
	foreseenShare = 1e-8
	// minAgreeing climbs must end at the best height, for the search to stop early.
	minAgreeing = 5
	// manyAgreeing leave a chance of about e^-10 that a peak as easy to reach was missed.
	manyAgreeing = 10
	// sameHeight and samePlace are relative differences that rough climbs to one peak stay within. Under nearZero, all places are the same.
	sameHeight, samePlace, nearZero = 1e-6, 1e-3, 1e-20
	// Climbs are finished if they are among the first minSummits or within contention of the best height, up to maxSummits of them.
	minSummits, maxSummits, contention = 2, 8, 1e-3
)

// A climb.
const (
	// roughTolerance and fineTolerance are the relative gains at which one ends: enough to compare peaks, and near rounding.
	roughTolerance, fineTolerance = 1e-9, 1e-15
	roughSteps, maxSteps          = 100, 1000
	// maxPolishSteps allows for a flat top such as -x⁴, where Newton's method gains only a third of the way in each.
	maxPolishSteps = 100
	// The damping is added to a diagonal of about 1. Under minDamping it is lost in rounding, and over maxDamping so is the step.
	firstDamping, minDamping, maxDamping = 1e-2, 1e-14, 1e17
	// stationaryDamping is enough to outweigh the rounding of a singular Hessian.
	stationaryDamping = 1e-10
	// surprise is the ratio of a gain to its prediction past which a longer step is tried. It is 1.2 for -x⁴ and 1.26 for -exp(x).
	surprise = 1.15
	// edgeShare is what a step leaves of the way to an edge where the function is low or undefined, as at a scale of 0.
	edgeShare = 0.1
	// farthest stands for infinity, and its square is still a float.
	farthest = 1e150
)

// Telling one kind of summit from another.
const (
	// jitter is the relative move that changes every rounding and nothing else. Noise is noiseFactor times the scatter that it causes.
	jitter, noiseFactor = 1e-14, 16
	// testDrop is how many times the noise the height should fall, in the test of a paraboloid. minReach is its least relative step.
	testDrop, minReach = 100, 1e-11
	// maxCondition is that of a scaled Hessian whose inverse still has two digits.
	maxCondition = 1e14
	// probeShare is the relative step in the test for a ridge, and plateauShare that between kinks.
	probeShare, plateauShare = 1e-2, 1e-7
	// kinkReach is the relative distance within which a kink or an edge counts as reached.
	kinkReach = 1e-9
	// poleNoise is the relative change in height, from jitter alone, that shows a pole and not a kink.
	poleNoise = 1e-4
)

// The Nelder-Mead method. Its evaluations, and its patience with steps that gain nothing, are for each variable.
const maxSimplices, simplexEvaluations, simplexPatience = 30, 400, 30

// simplexSizes are relative, and are tried in turn: a simplex that has collapsed along a kink needs a new shape.
var simplexSizes = [...]float64{1e-1, 1e-3, 1e-6}

// A profile.
const (
	// profileTolerance is the relative gain at which a climb along it ends.
	profileTolerance = 1e-13
	// profileOvershoot is how far beyond a value, as a share of the way to it, a known summit may be to serve as its start.
	profileOvershoot = 0.2
	// newtonConverged is the relative step after which an interval's end is right to about its square.
	newtonConverged = 1e-4
	// growth bounds one step outward, and past openInterval times the first an interval has no end.
	growth, openInterval = 3, 1e9
	maxProfileSteps      = 100
)
