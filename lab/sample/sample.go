package sample

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
)

const (
	// MaxDraws is the size of the largest sample.
	MaxDraws = 1e9
	// MaxStored is the size of the largest sample that can be held as a list.
	MaxStored = 1e7
)

// draws is what the leaves of a sample stand for: one leaf for each column of the generator.
type draws struct {
	generator Generator
	n         int
	seed      uint64
	leaves    []*formula.Expr

	kept *recording // of a small sample
	// read is set once a reader has come to the end.
	read bool
	// summaries are the latest, by the keys of their formulas.
	summaries map[uint64]Summary
}

func (d *draws) stream() *Stream { return NewStream(d.leaves[0].Meter(), d.seed) }

// start replays the draws. Cheap ones are hardly quicker to keep than to make, so that waits for a second reader.
func (d *draws) start() Fill {
	switch {
	case d.kept != nil:
		return d.kept.replay(func() {})
	case (d.read || d.generator.Costly) && d.n <= recordedValues/d.generator.Columns:
		return Recorded(d.generator, d.leaves[0].Key()).Start(d.stream())
	}
	return d.generator.Start(d.stream())
}

// Size checks a number of draws that a reader asked for.
func Size(n float64) (int, error) {
	whole := math.Round(n)
	switch {
	case !(whole >= 1) || math.Abs(n-whole) > wholeTolerance*whole:
		return 0, fmt.Errorf("the number of draws must be a positive whole number, not %g", n)
	case whole > MaxDraws:
		return 0, fmt.Errorf("too many draws: %g is over the limit of %.0g", n, MaxDraws)
	}
	return int(whole), nil
}

// New returns a sample of n draws for each column of g. Nothing is drawn until one is read.
// Formulas of these leaves are samples too, and stay paired row by row. The first draws do
// not depend on n.
func New(meter *effort.Meter, g Generator, n int, seed uint64) []*formula.Expr {
	d := &draws{generator: g, n: n, seed: seed}
	if n <= maxKept {
		d.kept = &recording{generator: g, meter: meter, seed: seed}
	}
	for range g.Columns {
		d.leaves = append(d.leaves, formula.NewLeaf(meter, "draws", d))
	}
	return slices.Clone(d.leaves)
}

// IsSample reports whether a formula holds any draws.
func IsSample(e *formula.Expr) bool { return len(drawsOf(e)) > 0 }

// IsStream reports whether a formula is made of draws and numbers alone, so that it can be
// read without being stored. One that also holds a list, an estimate or a free variable is not.
func IsStream(e *formula.Expr) bool {
	if _, isList, err := formula.Length(e); isList || err != nil {
		return false
	}
	return IsSample(e) && !slices.ContainsFunc(e.Vars(), func(v *formula.Expr) bool {
		_, isDraws := v.Owner().(*draws)
		return !isDraws
	})
}

// Len returns the common length of the samples and lists in the formulas.
func Len(formulas ...*formula.Expr) (int, error) {
	var lengths []int
	for _, d := range drawsOf(formulas...) {
		lengths = append(lengths, d.n)
	}
	for _, e := range formulas {
		n, isList, err := formula.Length(e)
		if err != nil {
			return 0, err
		}
		if isList {
			lengths = append(lengths, n)
		}
	}
	if len(lengths) == 0 {
		return 0, errors.New("a sample or a list is needed here")
	}
	if least, most := slices.Min(lengths), slices.Max(lengths); least != most {
		return 0, fmt.Errorf("samples or lists of unequal length cannot be combined: one has %d values and another %d", least, most)
	}
	return lengths[0], nil
}

// AsList returns e with its draws stored as lists, for what cannot be done as they come.
// A formula with no draws is returned as it is.
func AsList(e *formula.Expr, progress Progress) (*formula.Expr, error) {
	if !IsSample(e) {
		return e, nil
	}
	if _, err := Len(e); err != nil {
		return nil, err
	}
	parts := []*formula.Expr{e}
	if !IsStream(e) {
		parts = slices.DeleteFunc(slices.Clone(e.Vars()), func(v *formula.Expr) bool { return !IsSample(v) })
	}
	columns, err := First(MaxDraws, progress, parts...)
	if err != nil {
		return nil, err
	}
	if IsStream(e) {
		return formula.List(columns[0]).On(e.Meter()), nil
	}
	for i, leaf := range parts {
		e = e.Substitute(leaf, formula.List(columns[i]))
	}
	return e, nil
}

// First returns the first count values of each sample or list, or all where there are fewer.
func First(count int, progress Progress, formulas ...*formula.Expr) ([][]float64, error) {
	reader, err := Read(formulas...)
	if err != nil {
		return nil, err
	}
	reader.n = min(reader.n, count)
	if reader.n > MaxStored {
		return nil, fmt.Errorf("too many draws to hold at once: this needs all %d, and the limit is %.0g; mean, var, sd, sum and plot take any number", reader.n, MaxStored)
	}
	columns := make([][]float64, len(formulas))
	for i := range columns {
		columns[i] = make([]float64, 0, reader.n)
	}
	return columns, reader.Each(progress, func(blocks [][]float64) {
		for i, block := range blocks {
			columns[i] = append(columns[i], block...)
		}
	})
}

// drawsOf lists the independent sets of draws in the formulas.
func drawsOf(formulas ...*formula.Expr) []*draws {
	var all []*draws
	for _, e := range formulas {
		for _, v := range e.Vars() {
			if d, ok := v.Owner().(*draws); ok && !slices.Contains(all, d) {
				all = append(all, d)
			}
		}
	}
	return all
}
