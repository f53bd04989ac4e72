package scene

import (
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/sample"
)

const (
	// PilotSize is the number of draws from which a range and bins are chosen.
	PilotSize = 2048
	// firstDraws are counted before a figure is first shown.
	firstDraws = 100_000
	// The histogram of a statistic has as many experiments as quickItems allow. It goes on to enoughExperiments
	// for a smooth picture, unless all their samples would have more than mostItems.
	quickItems, enoughExperiments, mostItems = 1e7, 10_000, 4e8
	// costlyExperiment is the number of items past which the first picture waits for only one block of experiments.
	costlyExperiment = 1000
	// SliceTime is how long one call of Refine goes on.
	SliceTime = 60 * time.Millisecond
	// CheckDraws is the size of a sample that a figure makes for itself.
	CheckDraws = 20_000
	// maxStems is the most point masses of draws that are counted one by one.
	maxStems = 120
	maxBins  = 300
)

// A Histogram counts draws, and may still be filling in.
type Histogram struct {
	Style
	Subject string
	Counts  *sample.Histogram
	// Total, if set, is what the counts are divided by, so that bars grow as draws come.
	Total int
	// UnderCurve is set if the draws lie under a curve of the same graph.
	UnderCurve bool
	// discrete leaves out the bars, where a few rare point masses would pass for a density.
	discrete bool
	// ofExperiments is set where each draw takes a whole sample, and so is slow enough to be told of.
	ofExperiments bool
	reader        *sample.Reader // nil once all is counted
	err           error
}

// histogramOf counts some values at once.
func histogramOf(values []float64, bins binning, total int, view figure.Range) *Histogram {
	t := &Histogram{Counts: bins.histogram(total, view), Total: total, UnderCurve: true, discrete: bins.discrete}
	t.Counts.Add(values)
	return t
}

// StartHistogram counts the first part of a sample or a list.
func StartHistogram(draws *formula.Expr, bins binning, view figure.Range) (*Histogram, error) {
	return startHistogram(draws, firstDraws, bins, view)
}

func startHistogram(draws *formula.Expr, first int, bins binning, view figure.Range) (*Histogram, error) {
	reader, err := sample.Read(draws)
	if err != nil {
		return nil, err
	}
	t := &Histogram{Counts: bins.histogram(reader.Len(), view), reader: reader, discrete: bins.discrete}
	for t.reader != nil && reader.Done() < first {
		t.countBlock()
	}
	return t, t.err
}

func (t *Histogram) countBlock() {
	blocks, err := t.reader.Next()
	if err == nil {
		t.Counts.Add(blocks[0])
	} else if !errors.Is(err, io.EOF) {
		t.err = err
	}
	if err != nil || t.reader.Done() == t.reader.Len() {
		t.reader = nil
	}
}

// refine counts for a slice of time, and reports whether anything was left.
func (t *Histogram) refine() bool {
	if t.reader == nil {
		return false
	}
	for start := time.Now(); t.reader != nil && time.Since(start) < SliceTime; {
		for i := 0; i < 64 && t.reader != nil && (i == 0 || !t.ofExperiments); i++ {
			t.countBlock()
		}
	}
	return true
}

func (t *Histogram) fraction(count int) float64 {
	return float64(count) / float64(max(t.Total, t.Counts.N, 1))
}

// outline returns the tops of the bars, from the first that has a draw to the last.
func (t *Histogram) outline() (points []figure.Point) {
	h := t.Counts
	first, last := slices.IndexFunc(h.Counts, func(n int) bool { return n > 0 }), len(h.Counts)-1
	if first < 0 || t.discrete {
		return nil
	}
	for h.Counts[last] == 0 {
		last--
	}
	edges := figure.Range{Lo: h.Lo, Hi: h.Hi}.Steps(len(h.Counts))
	points = append(points, figure.Point{X: edges[first], Y: 0})
	for i := first; i <= last; i++ {
		height := t.fraction(h.Counts[i]) / h.Width()
		points = append(points, figure.Point{X: edges[i], Y: height}, figure.Point{X: edges[i+1], Y: height})
	}
	return append(points, figure.Point{X: edges[last+1], Y: 0})
}

// masses returns the fraction of the draws at each point mass.
func (t *Histogram) masses() (points []figure.Point) {
	for i, at := range t.Counts.Points {
		if n := t.Counts.PointCounts[i]; n > 0 {
			points = append(points, figure.Point{X: at, Y: t.fraction(n)})
		}
	}
	return points
}

// densityAt is the height of the bar over x.
func (t *Histogram) densityAt(x float64) float64 {
	h := t.Counts
	bin := int(math.Floor((x - h.Lo) / h.Width()))
	if bin < 0 || bin >= len(h.Counts) {
		return 0
	}
	return t.fraction(h.Counts[bin]) / h.Width()
}
