package worker

import (
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pushforward/lab/document"
	"pushforward/web/protocol"
)

// A pair is a queue and its server, with JSON between them as in the browser.
type pair struct {
	*Queue
	t       *testing.T
	server  *Server
	results map[string]*protocol.Result
}

func newPair(t *testing.T, blocks ...document.Block) *pair {
	p := &pair{NewQueue(), t, NewServer(), map[string]*protocol.Result{}}
	p.Update(blocks)
	return p
}

func cell(id, source string) document.Block {
	return document.Block{Kind: document.Cell, ID: id, Source: source}
}

func throughJSON[T any](t *testing.T, value T) (copied T) {
	t.Helper()
	text, err := json.Marshal(value)
	if err = errors.Join(err, json.Unmarshal(text, &copied)); err != nil {
		t.Fatal(err)
	}
	return copied
}

// serve answers a request, and returns the blocks that it was for.
func (p *pair) serve(request *protocol.Request) (ids string) {
	if request == nil {
		return ""
	}
	text, sources, err := request.Encode()
	received, decodeErr := protocol.DecodeRequest(text, func(i int) string { return sources[i] })
	if err := errors.Join(err, decodeErr); err != nil {
		p.t.Fatal(err)
	}
	p.server.Serve(received, func(reply protocol.Reply) {
		reply = throughJSON(p.t, reply)
		if p.Receive(reply); reply.Result != nil {
			p.results[reply.Result.Block] = reply.Result
			ids += reply.Result.Block
		}
	})
	return ids
}

func (p *pair) finish() {
	for p.Busy() {
		p.serve(p.Next(nil, true))
	}
}

func (p *pair) restart() {
	p.server = NewServer()
	p.Restart()
}

func (p *pair) shown(id string) string {
	var parts []string
	for _, output := range p.results[id].Outputs {
		parts = append(parts, output.Text)
	}
	for _, problem := range p.results[id].Problems {
		parts = append(parts, problem.Message)
	}
	return strings.Join(parts, " ")
}

func TestVisibleBlocksGoFirstAndTheRestWaitsForAPause(t *testing.T) {
	p := newPair(t, cell("a", "x = 1"), cell("b", "x + 1"), cell("c", "x + 2"), cell("d", "x + 3"))
	visible := []string{"c", "d"}
	for i, step := range []struct {
		paused bool
		want   string
	}{{false, "cd"}, {false, ""}, {true, "a"}, {true, "b"}, {true, ""}} {
		if got := p.serve(p.Next(visible, step.paused)); got != step.want {
			t.Errorf("request %d is for %q, want %q", i, got, step.want)
		}
	}
	if p.shown("d") != "4" || p.Busy() {
		t.Errorf("d shows %q, and busy is %v", p.shown("d"), p.Busy())
	}
}

func TestAPrerenderedPageRunsOnlyWhatIsNearOrChanged(t *testing.T) {
	blocks := []document.Block{cell("a", "x = slider(0, 9, 1)\nUniform(0, 1)"), cell("b", "y = 2x"), cell("c", "7"), cell("d", "y")}
	built, p := newPair(t, blocks...), newPair(t, blocks...)
	built.finish()
	p.Adopt(slices.Collect(maps.Values(built.results)))
	expect := func(after, want string) {
		t.Helper()
		got := ""
		for p.Busy() {
			got += p.serve(p.Next(nil, true))
		}
		if got = string(slices.Compact([]byte(got))); got != want {
			t.Errorf("after %s, %q was run, want %q", after, got, want)
		}
	}
	move := func(control string) {
		blocks = slices.Clone(blocks)
		blocks[0].Controls = map[string]float64{control: 4}
		p.Update(blocks)
	}
	expect("loading", "")
	if p.SetNear("d", true); p.Due("d") || p.Awaited() {
		t.Error("a result is out of date for having come near")
	}
	expect("scrolling", "d")
	move("fig1.at")
	expect("a move of a figure's control", "a")
	move("x")
	expect("a move of a slider", "abd")
	if p.shown("d") != "8" || p.IsPrerendered("d") || !p.IsPrerendered("c") {
		t.Errorf("d shows %q, or the wrong results count as pre-rendered", p.shown("d"))
	}
}

func TestTheNewestEditWins(t *testing.T) {
	p := newPair(t, cell("a", "0"), cell("b", "0"))
	p.finish()
	var first *protocol.Request
	for i := range 5 {
		p.Update([]document.Block{cell("a", "0"), cell("b", strconv.Itoa(i+1))})
		if request := p.Next([]string{"a", "b"}, false); i == 0 {
			first = request
		} else if request != nil || !p.Outdated() {
			t.Fatalf("edit %d did not wait for the request under way", i)
		}
	}
	p.serve(first)
	last := p.Next([]string{"a", "b"}, false)
	if len(last.Changed) != 1 || last.Order != nil || p.serve(last) != "b" || p.shown("b") != "5" || p.Busy() {
		t.Errorf("the next request was %+v, and b shows %q", last, p.shown("b"))
	}
}

func TestAStoppedCellStaysStoppedUntilItIsRevisited(t *testing.T) {
	p := newPair(t, cell("a", "x = 1"), cell("b", "x + 1"), cell("c", "7"))
	p.Next([]string{"b"}, false)
	p.Receive(protocol.Reply{Progress: &protocol.Progress{Block: "a"}})
	if got := p.Stop(); got != "a" {
		t.Fatalf("stopped %q, want the cell that was running", got)
	}
	p.restart()
	if p.finish(); !strings.Contains(strings.ToLower(p.shown("b")), "stopped") || p.shown("c") != "7" {
		t.Errorf("b shows %q, and c %q", p.shown("b"), p.shown("c"))
	}
	p.Revisit("a")
	if p.finish(); p.shown("b") != "2" {
		t.Errorf("b shows %q after a new run", p.shown("b"))
	}
}

func TestAFigureThatIsStoppedAsItFillsInFailsNothing(t *testing.T) {
	p := newPair(t, cell("a", "n = 1e9\nplot(boxmuller(n))"))
	p.serve(p.Next(nil, true))
	if p.Next(nil, true); p.Due("a") || !p.Filling("a") {
		t.Error("a figure that is filling in counts as out of date, or as finished")
	}
	held := p.Stop()
	if p.restart(); held != "" || p.Busy() || p.Filling("a") {
		t.Errorf("%q was given up, and busy is %v", held, p.Busy())
	}
}

func TestKeysOutlastAFailure(t *testing.T) {
	p := newPair(t, cell("a", "x = oops\nx\n1 +\n3"))
	if p.finish(); len(p.results["a"].Outputs) != 1 || p.results["a"].Outputs[0].Key != 3 {
		t.Errorf("got %+v, want the third output alone", p.results["a"].Outputs)
	}
}

func TestAFullPageShowsNoMoreCells(t *testing.T) {
	for statement, limit := range map[string]int{"1\n": maxPageResults, "Bernoulli(0.5)\n": maxPageFigures} {
		var blocks []document.Block
		for i := range limit / 100 {
			blocks = append(blocks, cell(strconv.Itoa(i), strings.Repeat(statement, 100)))
		}
		blocks = append(blocks, cell("last", "6*7"))
		p := newPair(t, blocks...)
		p.finish()
		p.Revisit("0")
		if p.finish(); len(p.results["0"].Outputs) != 100 || p.shown("last") != errPageFull.Error() {
			t.Errorf("of %q, the first cell shows %d, and the last %q", statement, len(p.results["0"].Outputs), p.shown("last"))
		}
		p.Update(blocks[1:])
		if p.finish(); p.shown("last") != "42" {
			t.Errorf("once there is room, the last cell shows %q", p.shown("last"))
		}
	}
}

// However edits, requests and the deaths of workers interleave, the page ends as a fresh run would make it.
func TestAnyHistoryEndsAsAFreshRun(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	sources := []string{"x = 1\nx", "x = x + 1\nx", "y = 2x\ny", "x + y", `x = sum(data("f"))`, "x = slider(0, 9, 1)", "x =",
		"y", "yy", "z = 3\nz", "seed(x)", "sum(sample(Uniform(0, 1), 2))"}
	for range 400 {
		p, blocks := newPair(t), []document.Block(nil)
		var request *protocol.Request
		for step := range 30 {
			blocks = slices.Clone(blocks)
			at, source := random.IntN(len(blocks)+1), sources[random.IntN(len(sources))]
			switch choice := random.IntN(8); {
			case choice == 0 && !slices.ContainsFunc(blocks, func(b document.Block) bool { return b.Name == "f" }):
				blocks = slices.Insert(blocks, at, document.Block{Kind: document.Data, ID: "f", Name: "f", Source: strconv.Itoa(step)})
			case at == len(blocks) || choice == 1:
				blocks = slices.Insert(blocks, at, cell(strconv.Itoa(step), source))
			case choice == 2:
				blocks = slices.Delete(blocks, at, at+1)
			case choice == 3:
				blocks[0], blocks[at] = blocks[at], blocks[0]
			case choice == 4:
				blocks[at].Controls = map[string]float64{"x": float64(step % 10)}
			case choice == 5:
				p.restart()
				request = nil
			default:
				blocks[at].Source = source
			}
			if p.Update(blocks); request == nil {
				request = p.Next([]string{strconv.Itoa(random.IntN(step + 1))}, random.IntN(2) == 0)
			} else if random.IntN(2) == 0 {
				p.serve(request)
				request = nil
			}
		}
		p.serve(request)
		p.finish()
		fresh := newPair(t, blocks...)
		fresh.finish()
		for _, b := range blocks {
			if got, want := p.shown(b.ID), fresh.shown(b.ID); got != want {
				t.Fatalf("%s shows %q, want %q, in %+v", b.ID, got, want, blocks)
			}
		}
	}
}
