package optimum

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pushforward/lab/calculus"
	"pushforward/lab/numeric"
)

func (p *Problem) search(global bool) (*Peak, error) {
	work, concave := quick, p.isConcave()
	switch {
	case concave:
		work.least = 0
	case global && len(p.xs) > 2:
		work = thorough
	}
	tops, agreed := p.climbAll(work)
	proved := false
	if global && len(p.xs) == 2 && !p.meter.InSearch() {
		if len(tops) > 0 && tops[0].isFinite() {
			if proved = concave && p.isStationary(tops[0], make([]bool, 2), p.noise(tops[0])); !proved {
				var best point
				best, proved = p.prove(tops[0])
				tops = append([]point{best}, tops...)
			}
		}
		if !proved {
			more, _ := p.climbAll(thorough)
			tops = append(tops, more...)
			slices.SortStableFunc(tops, byHeight)
		}
	}
	if len(tops) == 0 {
		return nil, cmp.Or(p.cause(), errors.New("the function has no finite value at any place that was tried: check it, or give narrower ranges"))
	}
	doubt := "Unverified: this is the best of many starts, so a narrow peak elsewhere could have been missed."
	if proved {
		doubt = ""
	}
	best, noise := tops[0], p.noise(tops[0])
	tops = append(tops, p.mirrored(best, noise))
	tops = slices.DeleteFunc(tops, func(a point) bool { return a.height < best.height-noise })
	p.sortCentralFirst(tops)
	peak, err := p.judge(tops[0])
	if err != nil {
		return nil, err
	}
	peak.Doubt, peak.Agreed = doubt, agreed || concave
	for _, other := range tops[1:] {
		between := p.moved(peak.At, difference(other.x, peak.At), numeric.AboutHalf, 0)
		if peak.Ridge == nil && !isNear(other.x, peak.At) && p.at(between, heightOnly).height < peak.Height-2*noise {
			peak.Rival = fmt.Sprintf("This %s is one of several that are equal: another is at %s.", p.extreme.Name(), p.describe(other.x))
			break
		}
	}
	return peak, nil
}

// mirrored makes positive each variable whose sign does not matter, as that of a squared width does not.
func (p *Problem) mirrored(a point, noise float64) point {
	for i, x := range a.x {
		if x < 0 && -x <= p.hi[i] {
			if b := p.at(p.shifted(a.x, i, -2*x), newton); math.Abs(b.height-a.height) <= noise {
				a = b
			}
		}
	}
	return a
}

// climbAll returns the summits that many starts lead to, the highest first. The starts climb on a sample of any long data.
func (p *Problem) climbAll(work budget) (summits []point, agreed bool) {
	none := make([]bool, len(p.xs))
	rough := func(x []float64, _ bool) point { return p.climb(x, none, gaussNewton, roughTolerance, roughSteps) }
	var tops []point
	if p.onSample(func() { tops, agreed = p.explore(work, rough) }) && (len(tops) == 0 || !p.at(tops[0].x, heightOnly).isFinite()) {
		tops, agreed = p.explore(work, rough)
	}
	if len(tops) == 0 {
		return nil, false
	}
	return p.summits(tops), agreed
}

// Explore hands starts to another's climb, until the tops that it returns agree. A fresh start owes nothing to the best top so far.
func (p *Problem) Explore(climb func(start []float64, fresh bool) (top []float64, height float64)) {
	p.explore(everyPeak, func(x []float64, fresh bool) point {
		top, height := climb(x, fresh)
		return point{x: top, height: height}
	})
}

// explore climbs from many starts, and returns where they led, the highest first. It stops early where they agree.
func (p *Problem) explore(work budget, climb func(x []float64, fresh bool) point) (tops []point, agreed bool) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // the same starts every time
	began := p.meter.Spent()
	if p.meter.InSearch() {
		work = nested
	}
	var fresh []point
	for start := range maxStarts {
		// Every other start, after the first few, comes from the best place so far.
		var base []float64
		if start >= minAgreeing && start%2 == 1 && len(tops) > 0 {
			base = tops[0].x
		}
		x, candidates := p.Start, min(firstCandidates+start, maxCandidates)
		switch {
		case base != nil && work.mirrors && start%4 == 1:
			x = p.highestOf(candidates, func() []float64 { return p.mirrorImage(random, base) })
		case start > 0 || x == nil:
			x = p.promising(random, base, candidates)
		}
		top := climb(x, base == nil)
		if top.height > math.Inf(-1) {
			tops = append(tops, top)
			slices.SortStableFunc(tops, byHeight)
			if base == nil {
				fresh = append(fresh, top)
			}
		}
		agreed = len(tops) > 0 && (!tops[0].isFinite() || p.agree(fresh, tops[0]))
		if spent := p.meter.Spent() - began; start >= work.starts && (spent > work.most || agreed && spent > work.least) {
			break
		}
	}
	return tops, agreed
}

func byHeight(a, b point) int { return cmp.Compare(b.height, a.height) }

// agree reports whether enough of the climbs ended at the best one's height, and that is no plateau where a model has died away.
func (p *Problem) agree(tops []point, best point) bool {
	count, together := 0, 0
	for _, a := range tops {
		if best.height-a.height <= sameHeight*math.Abs(best.height) || isNear(a.x, best.x) {
			count++
		}
		if isNear(p.magnitudes(a.x), p.magnitudes(best.x)) {
			together++
		}
	}
	// A wave has so many local fits that no one of them takes a good share.
	often := 3*count >= len(tops) || count >= manyAgreeing && slices.Contains(p.inWave, true)
	return often && count >= minAgreeing && 2*together >= minAgreeing
}

// magnitudes leave out what may differ between equal peaks: signs, and phases.
func (p *Problem) magnitudes(x []float64) []float64 {
	sizes := make([]float64, len(x))
	for i, v := range x {
		if !p.inWave[i] {
			sizes[i] = math.Abs(v)
		}
	}
	return sizes
}

func isNear(x, y []float64) bool {
	for i := range x {
		if math.Abs(x[i]-y[i]) > samePlace*math.Abs(x[i]) && max(math.Abs(x[i]), math.Abs(y[i])) > nearZero {
			return false
		}
	}
	return true
}

// summits finishes the climbs that may turn out highest.
func (p *Problem) summits(tops []point) (summits []point) {
	began, tied := p.meter.Spent(), 1
	for tied < len(tops) && tops[0].height-tops[tied].height <= roughTolerance*math.Abs(tops[0].height) {
		tied++
	}
	p.sortCentralFirst(tops[:tied])
	for i, a := range tops {
		if !a.isFinite() {
			return tops[:1]
		}
		if len(summits) == maxSummits || p.meter.Spent()-began > quick.most {
			break
		}
		same := func(b point) bool { return isNear(a.x, b.x) }
		// Next to nothing is gained on a smooth peak, unless the height is itself next to nothing.
		if i > 0 && (slices.ContainsFunc(tops[:i], same) || summits[0].height-a.height > contention*(math.Abs(a.height)+math.Abs(summits[0].height)) && i >= minSummits) {
			continue
		}
		summits = append(summits, p.summit(a.x, make([]bool, len(a.x))))
	}
	slices.SortStableFunc(summits, byHeight)
	return summits
}

// sortCentralFirst orders equal peaks, of which the most central is the likeliest to be meant.
func (p *Problem) sortCentralFirst(tops []point) {
	slices.SortStableFunc(tops, func(a, b point) int { return cmp.Compare(p.eccentricity(a.x), p.eccentricity(b.x)) })
}

// eccentricity measures how far a place is from the middle of the box, or from 1 along an infinite side.
func (p *Problem) eccentricity(x []float64) (total float64) {
	for i, v := range x {
		off := (v-p.lo[i])/(p.hi[i]-p.lo[i]) - 0.5
		switch {
		case math.IsInf(p.hi[i]-p.lo[i], 0):
			off = math.Asinh(v) - 1
		case p.lo[i]*p.hi[i] > 0:
			off = math.Log(v/p.lo[i])/math.Log(p.hi[i]/p.lo[i]) - 0.5
		}
		total += off * off
	}
	return total
}

// describe names a place for a message.
func (p *Problem) describe(x []float64) string {
	parts := make([]string, len(x))
	for i, v := range x {
		parts[i] = p.xs[i].Name() + " = " + calculus.Place(v)
	}
	return strings.Join(parts, ", ")
}
