package sample

import (
	"errors"
	"slices"
	"testing"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
)

// counting returns a generator of uniform numbers, and the count of the blocks that it has made.
func counting() (Generator, *int) {
	made := new(int)
	return transform(Uniform(0, 1), func([]float64) { *made++ }), made
}

func readAll(t *testing.T, e *formula.Expr) []float64 {
	t.Helper()
	columns, err := First(MaxDraws, nil, e)
	if err != nil {
		t.Fatal(err)
	}
	return columns[0]
}

func TestQuestionsShareTheDrawsOfASample(t *testing.T) {
	const blocks = 200
	g, made := counting()
	s := New(effort.NewMeter(), g, blocks*BlockSize, 1)[0]
	if first, again := summarize(t, s), summarize(t, s); first != again || *made != blocks {
		t.Errorf("two summaries took %d blocks", *made)
	}
	want := take(t, Uniform(0, 1), blocks*BlockSize, 1)[0]
	for range 3 {
		if !slices.Equal(readAll(t, s), want) || *made != 2*blocks {
			t.Errorf("the draws differ, or took %d blocks", *made)
		}
	}
}

func TestRecordingsAreBounded(t *testing.T) {
	meter, g := effort.NewMeter(), Uniform(0, 1)
	g.Costly = true
	for seed := range uint64(5) {
		summarize(t, New(meter, g, recordedValues/3, seed)[0])
	}
	const tooMany = recordedValues + 3*BlockSize
	want := summarize(t, New(nil, g, tooMany, 1)[0])
	for range 2 {
		values := 0
		for _, r := range *effort.Local[recordings](meter) {
			values += r.values()
		}
		if values == 0 || values > recordedValues {
			t.Errorf("%d values are kept", values)
		}
		if got := summarize(t, New(meter, Recorded(g, 7), tooMany, 1)[0]); got != want {
			t.Errorf("past the room, the draws give %+v, want %+v", got, want)
		}
	}
}

func TestAnAbandonedReaderLeavesTheDrawsAsTheyWere(t *testing.T) {
	meter, g := effort.NewMeter(), Cauchy(0, 1)
	s := New(meter, g, 5000, 1)[0]
	// The limit falls between the two normal blocks of a Cauchy one.
	_, err := effort.Within(meter, 7*effort.Draw*BlockSize+1, func() (Summary, error) { return Summarize(s, nil) })
	if !errors.Is(err, effort.ErrTooMuch) || !slices.Equal(readAll(t, s), take(t, g, 5000, 1)[0]) {
		t.Errorf("after %v, the draws differ", err)
	}
}
