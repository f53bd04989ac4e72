package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"pushforward/web/e2e/browser"
	"pushforward/web/serve"
)

func TestAnEmbeddedCellIsWholeAtAnyWidth(t *testing.T) {
	for name, source := range map[string]string{
		"one panel":  "s = slider(0.5, 2, 1)\nstems(s -> Normal(0, s), [1, -2, 0.5], [s, 2s])",
		"two panels": "darts(Beta(2, 3))",
	} {
		t.Run(name, func(t *testing.T) { checkEmbedded(t, source) })
	}
}

func checkEmbedded(t *testing.T, source string) {
	b := openNotebook(t, cellOf("a", source))
	b.chooseFromMenu("#block-a", "Embed in another page")
	snippet := b.shareText()
	// As a strict course site leaves it.
	stripped := strings.Replace(regexp.MustCompile(` style="[^"]*"`).ReplaceAllString(snippet, ""),
		"<iframe", `<iframe frameborder="0" sandbox="allow-scripts allow-same-origin"`, 1)
	pages := http.NewServeMux()
	pages.Handle(basePath, serve.Site(builtSite, basePath))
	for path, html := range map[string]string{"/styled": snippet, "/stripped": stripped} {
		pages.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Security-Policy", "script-src 'none'")
			_, _ = fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><main>`, html, "</main>")
		})
	}
	b.host.serve(pages)

	const frame = `document.querySelector("iframe").contentWindow`
	for _, page := range []string{"styled", "stripped"} {
		b.navigate("../" + page)
		if err := browser.WaitFor(b.ctx, frame+`.document.documentElement.dataset.lab === "ready"`); err != nil {
			t.Fatalf("%v; the frame of the %s page has %s", err, page, eval[string](b, `(({document, location}) =>
				[location.pathname, document.documentElement.dataset.lab, document.body?.innerText].join(", "))(`+frame+")"))
		}
		for _, width := range []int{800, 1200, 640, 500, 344} {
			b.run(fmt.Sprintf(`document.querySelector("main").style.width = "%dpx"`, width))
			b.waitFor(fmt.Sprintf(`(({document, innerWidth, innerHeight}) => innerWidth === %d &&
				document.querySelector("#block-a").getBoundingClientRect().bottom <= innerHeight + 0.5)(%s)`, width, frame))
			if size := eval[string](b, frame+".document.documentElement.style.fontSize"); page == "styled" && size != "" {
				t.Errorf("at %d px the frame is too low, and its cell has shrunk to %s", width, size)
			}
		}
	}
}
