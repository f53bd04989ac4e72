package e2e

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"

	"pushforward/web/e2e/browser"
)

// longWork takes far longer than any test waits for it.
const longWork = "mean(lgamma(gamma(lgamma(3 + sample(Beta(0.5, 2), 1e9)))))"

// keepWorkers lets a test reach the page's workers.
const keepWorkers = `window.workers = [];
	window.Worker = class extends Worker { constructor(url) { super(url); workers.push(this) } }`

func TestAFailedDownloadLeavesTheLessonReadable(t *testing.T) {
	workers, _ := filepath.Glob(builtSite + "/assets/worker-*.js")
	for name, file := range map[string]string{"wasm": ".wasm", "worker": filepath.Base(workers[0])} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t)
			b.expectError("503")
			b.host.refuse(file)
			b.navigate("posterior.html")
			b.waitFor(`document.documentElement.dataset.lab === "failed"`)
			b.waitText(".notice[data-kind=error]", "is safe")
			b.waitText("#block-estimates", "1.23458")
			b.waitFor(element("#block-in-variance .chart svg path"))

			b.host.refuse("nothing")
			b.click(".notice button")
			b.waitFor(`document.documentElement.dataset.lab === "ready"`)
		})
	}
}

func TestLongWorkShowsProgressAndStops(t *testing.T) {
	b := openNotebook(t, cellOf("a", "m = 1")+cellOf("b", "m + 1")+cellOf("c", "6*7"))
	b.startWriting("#block-a", "m = "+longWork)
	b.waitFor(element(".status:not([hidden]) progress") + "?.value > 0")
	b.click("[data-do=stop]")
	b.waitReady()
	b.waitFocus("#block-a [data-do=resume]")
	b.expectValues("42")

	b.write("#block-c", "6*8")
	b.expectValues("48")
	b.write("#block-a", "m = 2")
	b.expectValues("3", "48")
}

func TestLongWorkStopsInFullScreen(t *testing.T) {
	b := openNotebook(t, cellOf("a", "1"))
	b.chooseFromMenu("#block-a", "Full screen")
	b.waitFor("!!document.fullscreenElement")
	b.startWriting("#block-a", longWork)
	b.waitFor(element(".status:not([hidden])"))
	b.click("#block-a [data-do=menu]")
	b.choose("#block-a .menu", "Stop")
	b.waitFor(element("#block-a [data-do=resume]"))
}

func TestANewEditDoesNotWaitForOldWork(t *testing.T) {
	b := newTab(t)
	b.onEachPage(keepWorkers)
	b.visit(linkTo(t, cellOf("a", "1")))
	b.startWriting("#block-a", longWork)
	b.waitFor(element(".status:not([hidden])"))
	b.write("#block-a", "6*7")
	b.expectValues("42")
	if n := eval[int](b, "workers.length"); n != 2 {
		t.Errorf("%d workers were started, want the stuck one replaced once", n)
	}
}

func TestAWorkerKilledInMidRunIsReplaced(t *testing.T) {
	b := newTab(t)
	b.onEachPage(keepWorkers)
	b.visit(linkTo(t, cellOf("a", "1")+cellOf("b", "6*7")))
	b.startWriting("#block-a", longWork)
	const isRunning = `document.querySelector(".status progress").value > 0`
	b.waitFor(isRunning)
	b.run("workers[0].terminate()")
	b.waitText(".notice", "started again")
	b.waitFor("workers.length === 2 && " + isRunning)

	b.run("workers[1].terminate()")
	b.waitText(".notice", "twice")
	b.waitReady()
	b.expectValues("42")
	b.expectTexts("#block-a .cm-content", longWork)
}

func TestPlayRespectsReducedMotion(t *testing.T) {
	positions := func(motion string) int {
		b := newTab(t)
		b.do(browser.Prefer("prefers-reduced-motion", motion))
		b.onEachPage(`window.requests = 0;
			const post = Worker.prototype.postMessage;
			Worker.prototype.postMessage = function (message) { requests++; post.call(this, message) }`)
		b.visit(linkTo(t, cellOf("a", "darts(Beta(2, 3))")))
		b.dragSlider(".control:has([data-do=play]) input", 0.8)
		b.run("requests = 0")
		b.use("[data-do=play]")
		b.waitFor(`(({value, max}) => value === max)(document.querySelector(".control:has([data-do=play]) input"))`)
		return eval[int](b, "requests")
	}
	if moving, still := positions("no-preference"), positions("reduce"); still > 6 || moving <= still {
		t.Errorf("a play has %d pictures, and %d with reduced motion", moving, still)
	}
}

func TestSliderMovesDoNotGrowMemory(t *testing.T) {
	b := newTab(t)
	b.onEachPage(`const instantiate = WebAssembly.instantiate;
		WebAssembly.instantiate = async (...args) => window.lab = await instantiate(...args)`)
	b.visit(linkTo(t, cellOf("a", "k = slider(1, 2, 1, step = 1e-5)\nplot(x -> k*x, from = 0, to = 1)")+"It is {{ k }}."))
	moveAndMeasure := func(moves int) (wasm, script, nodes float64) {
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
		return eval[float64](b, "lab.exports.mem.buffer.byteLength"), call(b, runtime.GetHeapUsage, cdp.Empty{}).UsedSize,
			float64(call(b, memory.GetDOMCounters, cdp.Empty{}).Nodes)
	}
	wasm, script, nodes := moveAndMeasure(1000)
	laterWasm, laterScript, laterNodes := moveAndMeasure(10_000)
	b.expectTexts(".computed", "1.11")
	// Go's heap grows 4 MB at a time. The worker's own memory is tested in package worker.
	if laterWasm > wasm+4<<20 || laterScript > script+4e6 || laterNodes > nodes+500 {
		t.Errorf("wasm grew from %g to %g bytes, JavaScript from %g to %g, and nodes from %g to %g", wasm, laterWasm, script, laterScript, nodes, laterNodes)
	}
}
