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
	reader *sample.Reader // nil once all is counted
	err    error
}

// A binning says where a tally's bars and stems stand.
type binning struct {
	core  Range // its ends are edges of bins
	atoms []float64
	whole bool
}

// binningOf follows a law, so that the ends of its support fall between bars.
func binningOf(l *law, view Range) binning {
	b := binning{core: l.core, whole: l.whole()}
	for _, a := range l.atoms {
		if view.Holds(a.At) {
			b.atoms = append(b.atoms, a.At)
		}
	}
	if l.discrete() && len(b.atoms) > maxStems && b.whole {
		b.atoms = nil
	}
	return b
}

// binningFor looks at the first values alone. A draw that comes again is a
// point mass, whereas measurements repeat merely because they were rounded.
func binningFor(pilot []float64, drawn bool) binning {
	sorted := sortedFinite(pilot)
	b := binning{core: windowOf(sorted), whole: len(sorted) > 0}
	for i, v := range sorted {
		b.whole = b.whole && v == math.Round(v) && math.Abs(v) < 1e15
		if drawn && i >= 2 && v == sorted[i-2] && !slices.Contains(b.atoms, v) {
			b.atoms = append(b.atoms, v)
		}
	}
	if b.whole || len(b.atoms) > maxStems {
		b.atoms = nil
	}
	if all := nothing.with(sorted...).padded(0.25); b.whole && all.width() <= maxStems {
		b.core = b.core.with(sorted...)
		for v := math.Floor(all.Lo); v <= all.Hi; v++ {
			b.atoms = append(b.atoms, v)
		}
	}
	return b
}

// histogram returns empty bins, as many as suit n values, over the view.
func (b binning) histogram(n int, view Range) *sample.Histogram {
	core := b.core.meet(view)
	if !(core.width() > 0) {
		core = view
	}
	width := core.width() / math.Round(Range{5, 80}.clamp(2.2*math.Cbrt(float64(n))))
	width *= math.Ceil(view.width() / width / maxBins)
	if b.whole && b.atoms == nil { // each bar must span equally many whole numbers
		width, core.Lo = math.Ceil(width), math.Round(core.Lo)-0.5
	}
	lo := core.Lo - width*math.Ceil((core.Lo-view.Lo)/width)
	bins := max(math.Ceil((view.Hi-lo)/width), 1)
	return sample.NewHistogram(lo, lo+bins*width, int(bins), b.atoms...)
}

// tallyOf counts some values at once.
func tallyOf(values []float64, bins binning, total int, view Range) *tally {
	t := &tally{counts: bins.histogram(total, view), total: total, checks: true}
	t.counts.Add(values)
	return t
}

// startTally counts the first part of a sample or a list.
func startTally(draws *formula.Expr, bins binning, view Range) (*tally, error) {
	reader, err := sample.Read(draws)
	if err != nil {
		return nil, err
	}
	t := &tally{counts: bins.histogram(reader.Len(), view), reader: reader}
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
	if first < 0 {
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
