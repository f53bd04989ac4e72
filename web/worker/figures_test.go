package worker

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"pushforward/lab/document"
	"pushforward/web/protocol"
)

// slide moves the slider k of the cell a, and returns the chart options that result.
func (p *pair) slide(source string, to float64, hold bool) (options string) {
	moved := cell("a", source)
	moved.Controls = map[string]float64{"k": to}
	p.Update([]document.Block{moved})
	p.Revisit("a")
	request := p.Next([]string{"a"}, false)
	request.Hold = hold
	p.server.Serve(*request, func(reply protocol.Reply) {
		p.Receive(reply)
		options += strings.Join(reply.Texts, "")
	})
	return options
}

func TestAxesHoldStillOnlyDuringADrag(t *testing.T) {
	const source = "k = slider(1, 2, 1)\nplot(x -> k*x, from = 0, to = 1)"
	ticks := func(options string) string {
		_, after, found := strings.Cut(options, `"yTicks":`)
		if !found {
			t.Fatalf("no ticks in %s", options)
		}
		list, _, _ := strings.Cut(after, "}]")
		return list
	}
	p := newPair(t)
	start := ticks(p.slide(source, 1, false))
	for _, to := range []float64{1.2, 1.5} {
		if during := ticks(p.slide(source, to, true)); during != start {
			t.Errorf("at %v the axis moved from %s to %s", to, start, during)
		}
	}
	if got, want := p.slide(source, 1.5, false), newPair(t).slide(source, 1.5, false); got != want || ticks(got) == start {
		t.Errorf("after the drag the axis is %s, want %s", ticks(got), ticks(want))
	}
}

func TestSliderMovesDoNotGrowMemory(t *testing.T) {
	const source = "k = slider(1, 2, 1, step = 1e-5)\nX ~ Exponential(k)\ncdf(X, 1)\nmean(sample(X, 100))\nplot(x -> k*x, from = 0, to = 1)"
	p, position := newPair(t), 1.0
	heapAfter := func(moves int) int64 {
		for range moves {
			position += 1e-5
			p.slide(source, position, true)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	if before, after := heapAfter(100), heapAfter(10_000); after-before > 500_000 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
	runtime.KeepAlive(p)
}

func TestADerivationBelowWaitsForTheEndOfADrag(t *testing.T) {
	slider, below := cell("a", "k = slider(1, 2, 1)\nY = k*Uniform(0, 1)\nderive(Y)"), cell("b", "derive(Y)")
	p, visible := newPair(t, slider, below), []string{"a", "b"}
	p.finish()
	slider.Controls = map[string]float64{"k": 1.5}
	p.Update([]document.Block{slider, below})
	if during := p.serve(p.Next(visible, false)); during != "a" {
		t.Errorf("during the drag, %q ran", during)
	}
	if after := p.serve(p.Next(visible, true)); after != "b" || p.results["b"].Outputs[0].Derivation.Code == nil {
		t.Errorf("after the drag, %q ran", after)
	}
}

func TestASlowTextWaitsForTheEndOfADrag(t *testing.T) {
	blocks := []document.Block{cell("a", "k = slider(1, 2, 1)\nY = Gamma(k, 1)*Normal(1, 1)"), {Kind: document.Text, ID: "b"}, {Kind: document.Text, ID: "c"}}
	p, visible := newPair(t, blocks...), []string{"a", "b", "c"}
	p.SetExpressions("b", []string{"2k"})
	p.SetExpressions("c", []string{"median(Y)"})
	p.finish()
	before := p.results["c"].Values["median(Y)"]
	blocks = slices.Clone(blocks)
	blocks[0].Controls = map[string]float64{"k": 1.5}
	p.Update(blocks)
	if during := p.serve(p.Next(visible, false)); during != "ab" {
		t.Errorf("during the drag, %q ran", during)
	}
	if after := p.serve(p.Next(visible, true)); after != "c" || p.results["c"].Values["median(Y)"] == before {
		t.Errorf("after the drag, %q ran and gave %v", after, p.results["c"].Values)
	}
}
