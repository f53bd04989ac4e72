package e2e

import "testing"

func TestAHistogramFillsInAsItsDrawsCome(t *testing.T) {
	b := openNotebook(t, cellOf("a", "1"))
	b.run(`window.pictures = new Set();
		new MutationObserver(() => pictures.add(document.querySelector(".figure-summary")?.textContent))
			.observe(document.body, {subtree: true, childList: true})`)
	b.write("#block-a", "plot(boxmuller(1e8))")
	b.waitText(".figure-summary", "100,000,000")
	if summaries := eval[[]string](b, "[...pictures].filter(Boolean)"); len(summaries) < 3 {
		t.Errorf("the figure was shown only as %q", summaries)
	}
}

const skewed = "X ~ Gamma(2, 1)\nY ~ LogNormal(0, 0.5)\nZ ~ Exponential(1)"

func TestAnEstimateIsMarkedAndNeverOutlastsItsWork(t *testing.T) {
	b := openNotebook(t, cellOf("a", skewed)+cellOf("b", "1"))
	b.startWriting("#block-b", "median(X*Y + Z)\nplot(X*Y + Z)\n"+longWork)
	b.waitText(".provisional .value", "Provisional")
	b.waitText(".provisional output", "±")
	b.waitFor(isShown(".provisional .chart svg"))
	if eval[bool](b, isShown(".provisional [data-do=svg]")) {
		t.Error("a provisional picture can be downloaded")
	}
	b.use("[data-do=stop]")
	if n := b.count(".provisional"); n > 0 {
		t.Errorf("%d estimates are left after a stop", n)
	}
}

func TestASimulatedStatisticFillsInWithProgressAndCanBeStopped(t *testing.T) {
	b := openNotebook(t, cellOf("a", "xs = iid(Gamma(2, 1), 20000)")+cellOf("b", "1"))
	b.startWriting("#block-b", "plot(median(xs)/mean(xs))")
	b.waitText("#block-b .figure", "experiments have been made so far")
	const done = `document.querySelector(".status:not([hidden]) progress")?.value`
	b.waitFor(isShown(".chart svg") + " && (window.first = " + done + ") > 0")
	b.waitFor(done + " > first")
	if eval[bool](b, `document.querySelector("#block-b").dataset.state !== "done"`) {
		t.Error("the figure is faded as if it were out of date")
	}
	b.use("[data-do=stop]")
	b.waitFocus("#block-b [data-do=resume]")
	b.waitText(".coarse", "Stopped")
	if b.count(".problem, .stale") > 0 || !eval[bool](b, isShown(".chart svg")) {
		t.Errorf("want the figure as far as it came, in %s", b.text("#block-b"))
	}
	b.click("[data-do=resume]")
	b.waitText(".coarse", "Still drawing")
}
