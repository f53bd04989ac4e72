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
