package e2e

import "testing"

func TestASecondLessonDownloadsNoWasm(t *testing.T) {
	b := open(t, "folds.html")
	b.visit("posterior.html")
	const transferred = `performance.getEntriesByType("resource").filter((entry) => entry.name.endsWith(".wasm")).map((entry) => entry.transferSize)`
	if sizes := eval[[]int](b, transferred); len(sizes) != 1 || sizes[0] != 0 {
		t.Errorf("the second lesson fetched WebAssembly of %v bytes, want one module from the cache", sizes)
	}
}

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
