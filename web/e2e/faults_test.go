package e2e

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"pushforward/web/e2e/browser"
)

// longWork takes far longer than any test waits for it.
const longWork = "mean(lgamma(gamma(lgamma(3 + sample(Beta(0.5, 2), 1e9)))))"

// keepWorkers lets a test reach the page's workers.
const keepWorkers = `window.workers = [];
	window.Worker = class extends Worker { constructor(url) { super(url); if (!url.includes("/compiler-")) workers.push(this) } }`

func TestAFailedDownloadLeavesTheLessonReadable(t *testing.T) {
	for name, file := range map[string]string{"wasm": ".xz", "compiler": asset(t, "compiler-*.js"), "worker": asset(t, "worker-*.js")} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t)
			b.expectError("503")
			b.host.refuse(file)
			b.navigate("posterior.html")
			b.waitFor(`document.documentElement.dataset.lab === "failed"`)
			b.waitText(".notice[data-kind=error]", "is safe")
			b.waitText("#block-estimates", "1.23458")
			b.reach("#block-in-variance")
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
	b.waitText(announcement, "Computing")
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

func TestAWorkerThatRunsOutOfMemoryIsStopped(t *testing.T) {
	const holdsMuch = "median(sample(Normal(0, 1), 1e7))"
	ctx, stop, err := browser.Start(t.Context(), chromedp.Flag("js-flags", "--wasm-max-mem-pages=1000")) // 64 MB
	must(t, err)
	defer stop()
	b := startTab(ctx, t, newHost(t))
	b.visit(linkTo(t, cellOf("a", "1")+cellOf("b", "6*7")))
	b.write("#block-a", holdsMuch)
	b.waitText(".notice", "lack of memory")
	b.expectValues("42")
	b.expectTexts("#block-a .cm-content", holdsMuch)
	b.expectTexts(".toolbar .saved", "Saved in this browser")
	b.write("#block-a", "2")
	b.expectValues("2", "42")
}

func TestTextWaitsForATypesetterThatCannotBeDownloaded(t *testing.T) {
	for _, pattern := range []string{"prose-*.js", "prose-*.xz"} {
		t.Run(pattern, func(t *testing.T) {
			b := newTab(t)
			b.expectError("503")
			b.onEachPage(noServiceWorker)
			b.host.refuse(asset(t, pattern))
			b.visit(linkTo(t, "Some *text*."))
			b.expectTexts(".plain", "Some *text*.")
			b.host.refuse("nothing")
			b.choose(".notice", "Try again")
			b.waitText(".text-block em", "text")
		})
	}
}

// asset returns the name of the built site's one asset that matches a pattern.
func asset(t *testing.T, pattern string) string {
	t.Helper()
	paths, err := filepath.Glob(builtSite + "/assets/" + pattern)
	if err != nil || len(paths) != 1 {
		t.Fatalf("%s matches %q: %v", pattern, paths, err)
	}
	return filepath.Base(paths[0])
}
