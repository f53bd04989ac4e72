package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"

	"pushforward/web/serve"
)

// reportMemory has the page or its worker answer with the size of its WebAssembly memory, on a channel named after it.
const reportMemory = `{
	const instantiate = WebAssembly.instantiate;
	WebAssembly.instantiate = async (...args) => {
		const instance = await instantiate(...args), channel = new BroadcastChannel(self.document ? "page" : "worker");
		channel.onmessage = () => channel.postMessage(instance.exports.mem.buffer.byteLength);
		return instance;
	};
}`

// watchedTab returns a tab that can be asked for wasmBytes.
func watchedTab(t *testing.T) *tab {
	b, site, worker := newTab(t), serve.Site(builtSite, basePath), asset(t, "worker-*.js")
	script, err := os.ReadFile(builtSite + "/assets/" + worker)
	must(t, err)
	b.host.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) != worker {
			site.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, reportMemory, string(script))
	}))
	b.onEachPage(noServiceWorker + ";" + reportMemory)
	return b
}

// wasmBytes returns the memory of the "page" or the "worker". It never shrinks, so it is also the peak.
func (b *tab) wasmBytes(of string) float64 {
	b.t.Helper()
	return eval[float64](b, fmt.Sprintf(`new Promise((answer) => Object.assign(new BroadcastChannel(%q), {
		onmessage({data}) { this.close(); answer(data) },
	}).postMessage(null))`, of))
}

// The page computes only the newest of the moves that pile up. Package worker's test of this name computes them all.
func TestSliderMovesDoNotGrowMemory(t *testing.T) {
	b := watchedTab(t)
	b.visit(linkTo(t, cellOf("a", "k = slider(1, 2, 1, step = 1e-5)\nplot(x -> k*x, from = 0, to = 1)")+"It is {{ k }}."))
	type use struct{ page, worker, script, nodes float64 }
	moveAndMeasure := func(moves int) use {
		for range moves / 500 {
			b.run(`(async () => {
				const slider = document.querySelector("[data-control=k]");
				for (let i = 0; i < 500; i++) {
					slider.stepUp();
					slider.dispatchEvent(new Event("input"));
					if (i % 10 === 0) await scheduler.postTask(() => {}); // as a mouse reports more often than the page draws
				}
			})()`)
		}
		b.waitReady()
		call(b, heapprofiler.CollectGarbage, cdp.Empty{})
		return use{
			page: b.wasmBytes("page"), worker: b.wasmBytes("worker"),
			script: call(b, runtime.GetHeapUsage, cdp.Empty{}).UsedSize, nodes: float64(call(b, memory.GetDOMCounters, cdp.Empty{}).Nodes),
		}
	}
	before, after := moveAndMeasure(3000), moveAndMeasure(10_000)
	b.expectTexts(".computed", "1.13")
	t.Logf("from %+v to %+v", before, after)
	const step = 4 << 20 // by which Go's heap grows
	if after.page > before.page+step || after.worker > before.worker+step || after.script > before.script+4e6 || after.nodes > before.nodes+500 {
		t.Errorf("memory grew from %+v to %+v", before, after)
	}
}
