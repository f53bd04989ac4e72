//go:build browsers

// Package others tries the built site in Firefox and WebKit. Run it by make browsers.
package others

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"pushforward/web/serve"
	"pushforward/web/work"
)

const builtSite = "../../../dist/site"

func TestLessonEditAndLink(t *testing.T) {
	for name, startBrowser := range map[string]func(*testing.T) driver{"firefox": startFirefox, "webkit": startWebKit} {
		t.Run(name, func(t *testing.T) {
			r, course := reader{startBrowser(t), t}, serveCourse(t)
			defer r.picture("end")
			t.Log(r.eval("navigator.userAgent"))
			const estimates = "#block-estimates"

			r.navigate(course + "posterior.html")
			r.waitReady()
			r.waitText(estimates, "1.31688")
			r.waitText(estimates, "1.23458")
			r.waitFor(`[...document.querySelectorAll(".cell .chart:not(.derived *)")].every((chart) =>
				chart.querySelector("svg path") || chart.scrollIntoView({behavior: "instant"}))`)
			r.picture("text")

			r.click(element(estimates + " .source"))
			r.waitFor(element(estimates + " .cm-focused"))
			r.retype("2 * mode(S^2)")
			r.waitText(estimates+" .results", "2.46915")
			r.picture("edit")

			r.click(element(`[data-add="prose"]`))
			r.waitFor(element(".text-block .cm-focused"))
			r.retype("My own $x^2$")
			r.waitFor(`[...document.querySelectorAll(".text-block .prose")].at(-1).querySelector("msup")`)
			r.waitText(".toolbar .saved", "Saved")
			r.waitFor(`navigator.serviceWorker.controller`)

			r.click(element(`[data-do="share"]`))
			r.waitFor(element("#lab-share") + "?.value")
			link := r.eval(element("#lab-share") + ".value")
			r.checkNoErrors()

			for _, url := range []string{link, course + "posterior.html"} {
				r.navigate("about:blank")
				r.navigate(url)
				r.waitReady()
				r.waitText(estimates+" .results", "2.46915")
				r.waitText(".blocks", "My own")
				r.checkNoErrors()
			}

			// Browsers differ in how deep a worker may recurse.
			deep, err := work.Pack("~~~lab\nX ~ Uniform(0, 1)\n" + strings.Repeat("X = X + 0.1\n", 2000) +
				"mean(" + strings.Repeat("abs(", 190) + "X" + strings.Repeat(")", 190) + ")\n~~~")
			must(t, err)
			r.navigate(course + "notebook.html#link=" + deep)
			r.waitText(".cell .results", "200.5")
		})
	}
}

// recordErrors stands in for the console, which WebKit's driver does not show.
const recordErrors = `
	window.errors = [];
	console.error = (...parts) => errors.push(parts.join(" "));
	addEventListener("error", (event) => errors.push(event.message ?? "failed to load " + event.target.outerHTML), true);
	addEventListener("unhandledrejection", (event) => errors.push(event.reason));
	addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective + " " + event.blockedURI));
`

func (r reader) checkNoErrors() {
	r.t.Helper()
	if errors := r.eval(`errors.join("\n")`); errors != "" {
		r.t.Error(errors)
	}
}

// serveCourse serves the site with recordErrors as the first script of each page that the browser goes to.
func serveCourse(t *testing.T) (url string) {
	site, mux := serve.Site(builtSite, "/course/"), http.NewServeMux()
	mux.Handle("/", site)
	mux.HandleFunc("/record-errors.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, recordErrors)
	})
	mux.HandleFunc("/course/{page}", func(w http.ResponseWriter, r *http.Request) {
		page, err := os.ReadFile(builtSite + "/" + r.PathValue("page"))
		if err != nil || !strings.Contains(r.Header.Get("Accept"), "text/html") {
			site.ServeHTTP(w, r) // The service worker checks that what it stores is unchanged.
			return
		}
		fmt.Fprint(w, strings.Replace(string(page), "<script", `<script src="/record-errors.js"></script><script`, 1))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/course/"
}
