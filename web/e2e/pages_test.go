package e2e

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pushforward/web/e2e/browser"
	"pushforward/web/serve"
)

func builtPages(t *testing.T) (pages []string) {
	t.Helper()
	paths, err := filepath.Glob(builtSite + "/*.html")
	if err != nil || len(paths) == 0 {
		t.Fatal("the site has no pages", err)
	}
	for _, path := range paths {
		pages = append(pages, filepath.Base(path))
	}
	return pages
}

// TestEveryPage holds each page to what all must meet. Loading a page is most of the cost, so it is loaded once.
func TestEveryPage(t *testing.T) {
	for _, page := range builtPages(t) {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			b := newTab(t)
			b.onEachPage(noServiceWorker + ";" + noteWhenLive)
			sent := b.host.meter()
			b.visit(page)
			budget := 2_000_000
			if page == "reference.html" { // It is no lesson: it has an example of every figure.
				budget = 2_250_000
			}
			checkFirstLoad(b, sent, budget)
			b.run(`for (const block of document.querySelectorAll("[data-veiled]")) block.style.display = "block"`)
			checkRunsAsBuilt(b)
			b.loadAxe()
			b.setTheme("light")
			checkAccessible(b)

			b.resize(320, 740) // Narrower than a 360 px phone, and what 400% zoom leaves of 1280 px.
			b.setTheme("dark")
			checkFitsWidth(b)
			checkAccessible(b)
			checkFiguresAreInWords(b)
			b.waitFor(element(`meta[http-equiv=Content-Security-Policy][content^="default-src 'self';"]`))
		})
	}
}

// checkRunsAsBuilt has the browser run and draw every cell.
func checkRunsAsBuilt(b *tab) {
	b.t.Helper()
	problems := b.count(".problem")
	b.readThrough()
	if now := b.count(".problem"); now != problems {
		b.t.Errorf("the page came with %d problems, and has %d once it has run", problems, now)
	}
	b.waitFor(`[...document.querySelectorAll(".chart")].every((chart) => !chart.checkVisibility() || chart.querySelector("svg path"))`)
}

// A meter counts the bytes that a host sends, by path. The page's own timings would leave out what its workers fetch.
type meter struct {
	mutex sync.Mutex
	sent  map[string]int
}

func (h *host) meter() *meter {
	m, site := &meter{sent: map[string]int{}}, serve.Site(builtSite, basePath)
	h.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		response := httptest.NewRecorder()
		site.ServeHTTP(response, r)
		m.mutex.Lock()
		m.sent[r.URL.Path] += response.Body.Len()
		m.mutex.Unlock()
		maps.Copy(w.Header(), response.Header())
		w.WriteHeader(response.Code)
		_, _ = response.Body.WriteTo(w) // The tab may have closed.
	}))
	return m
}

// noteWhenLive lets checkFirstLoad leave out what a page fetches ahead of need, once it is live.
const noteWhenLive = `new MutationObserver((_, observer) => {
	if (document.documentElement.dataset.lab !== "ready") return;
	observer.disconnect();
	window.liveAt = performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-lab"]})`

func checkFirstLoad(b *tab, m *meter, budget int) {
	b.waitFor(`document.fonts.status === "loaded"`)
	m.mutex.Lock()
	sizes, total, wasm := maps.Clone(m.sent), 0, 0
	m.mutex.Unlock()
	for _, later := range eval[[]string](b, `performance.getEntriesByType("resource")
		.filter((entry) => entry.startTime > liveAt).map((entry) => new URL(entry.name).pathname)`) {
		delete(sizes, later)
	}
	for path, size := range sizes {
		total += size
		if strings.HasSuffix(path, ".xz") {
			wasm += size
		}
	}
	b.t.Logf("live on %d bytes, %d of them WebAssembly", total, wasm)
	if total > budget || wasm == 0 {
		b.t.Errorf("the page went live on %d bytes; the budget is %d, WebAssembly included: %v", total, budget, sizes)
	}
}

func (b *tab) setTheme(theme string) {
	b.do(browser.Prefer("prefers-color-scheme", theme))
	b.waitFor(`document.documentElement.dataset.theme === "` + theme + `" && document.getAnimations().length === 0`)
}

func (b *tab) loadAxe() {
	b.t.Helper()
	axe, err := os.ReadFile(repository + "/web/assets/node_modules/axe-core/axe.min.js")
	b.check(err)
	b.run(string(axe))
}

// checkAccessible runs axe-core's rules for WCAG 2.2 AA, and its best practices.
func checkAccessible(b *tab) {
	b.t.Helper()
	violations := eval[[]any](b, `axe.run(document, {
		runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
		resultTypes: ["violations"],
		preload: false,
	}).then(({violations}) => violations.map(({id, nodes}) =>
		({id, count: nodes.length, first: nodes[0].html.slice(0, 200), at: nodes[0].target, fix: nodes[0].failureSummary})))`)
	for _, violation := range violations {
		described, _ := json.MarshalIndent(violation, "", "  ")
		b.t.Errorf("in the %s theme: %s", eval[string](b, "document.documentElement.dataset.theme"), described)
	}
}

// checkFiguresAreInWords asks each figure for its values.
func checkFiguresAreInWords(b *tab) {
	b.t.Helper()
	b.run(`for (const button of document.querySelectorAll("[data-do=values]")) button.click()`)
	b.waitFor(`!document.querySelector("[data-do=values][aria-expanded=false]")`)
	for _, name := range eval[[]string](b, `[...document.querySelectorAll(".figure")]
		.filter((figure) => !figure.querySelector(".figure-summary").textContent || !figure.querySelector("table td"))
		.map((figure) => figure.ariaLabel)`) {
		b.t.Errorf("%s lacks its summary or its table", name)
	}
}

func checkFitsWidth(b *tab) {
	b.t.Helper()
	b.run("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
	if excess := eval[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); excess > 0 {
		b.t.Errorf("the page scrolls sideways by %d px", excess)
	}
}
