package figure

import (
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"pushforward/lab/formula"
	"pushforward/lab/sample"
)

const (
	// pilotSize is the number of draws from which a range and bins are chosen.
	pilotSize = 2048
	// firstDraws are counted before a figure is first shown.
	firstDraws = 100_000
	// sliceTime is how long one call of Refine goes on.
	sliceTime = 60 * time.Millisecond
	// checkDraws is the size of a sample that a figure makes for itself.
	checkDraws = 20_000
	// maxStems is the most point masses of draws that are counted one by one.
	maxStems = 120
	maxBins  = 300
)

// A tally is a histogram of draws, which may still be filling in.
type tally struct {
	style
	subject string
	counts  *sample.Histogram
	// total, if set, is what the counts are divided by, so that bars grow as draws come.
	total int
	// checks is set if the draws lie under a curve of the same graph.
	checks bool
	// discrete leaves out the bars, where a few rare point masses would pass for a density.
	discrete bool
	reader   *sample.Reader // nil once all is counted
	err      error
}

// tallyOf counts some values at once.
func tallyOf(values []float64, bins binning, total int, view Range) *tally {
	t := &tally{counts: bins.histogram(total, view), total: total, checks: true, discrete: bins.discrete}
	t.counts.Add(values)
	return t
}

// startTally counts the first part of a sample or a list.
func startTally(draws *formula.Expr, bins binning, view Range) (*tally, error) {
	reader, err := sample.Read(draws)
	if err != nil {
		return nil, err
	}
	t := &tally{counts: bins.histogram(reader.Len(), view), reader: reader, discrete: bins.discrete}
	for t.reader != nil && reader.Done() < firstDraws {
		t.countBlock()
	}
	return t, t.err
}

func (t *tally) countBlock() {
	blocks, err := t.reader.Next()
	if err == nil {
		t.counts.Add(blocks[0])
	} else if !errors.Is(err, io.EOF) {
		t.err = err
	}
	if err != nil || t.reader.Done() == t.reader.Len() {
		t.reader = nil
	}
}

// refine counts for a slice of time, and reports whether anything was left.
func (t *tally) refine() bool {
	if t.reader == nil {
		return false
	}
	for start := time.Now(); t.reader != nil && time.Since(start) < sliceTime; {
		for i := 0; i < 64 && t.reader != nil; i++ {
			t.countBlock()
		}
	}
	return true
}

func (t *tally) share(count int) float64 {
	return float64(count) / float64(max(t.total, t.counts.N, 1))
}

// outline returns the tops of the bars, from the first that has a draw to the last.
func (t *tally) outline() (points []Point) {
	h := t.counts
	first, last := slices.IndexFunc(h.Counts, func(n int) bool { return n > 0 }), len(h.Counts)-1
	if first < 0 || t.discrete {
		return nil
	}
	for h.Counts[last] == 0 {
		last--
	}
	edges := Range{h.Lo, h.Hi}.steps(len(h.Counts))
	points = append(points, Point{edges[first], 0})
	for i := first; i <= last; i++ {
		height := t.share(h.Counts[i]) / h.Width()
		points = append(points, Point{edges[i], height}, Point{edges[i+1], height})
	}
	return append(points, Point{edges[last+1], 0})
}

// masses returns the share of the draws at each point mass.
func (t *tally) masses() (points []Point) {
	for i, at := range t.counts.Points {
		if n := t.counts.PointCounts[i]; n > 0 {
			points = append(points, Point{at, t.share(n)})
		}
	}
	return points
}

// densityAt is the height of the bar over x.
func (t *tally) densityAt(x float64) float64 {
	h := t.counts
	bin := int(math.Floor((x - h.Lo) / h.Width()))
	if bin < 0 || bin >= len(h.Counts) {
		return 0
	}
	return t.share(h.Counts[bin]) / h.Width()
}
