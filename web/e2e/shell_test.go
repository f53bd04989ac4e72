package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestThemeSwitchIsRemembered(t *testing.T) {
	const theme = "document.documentElement.dataset.theme"
	b := open(t, "corrections.html")
	b.setTheme("light")
	b.click(".theme-switch")
	b.visit("notebook.html")
	if got := eval[string](b, theme+` + " " + `+element(".theme-switch")+".ariaPressed"); got != "dark true" {
		t.Errorf("on the next page the theme and its switch are %q", got)
	}
	b.click(".theme-switch")
	b.waitFor(theme + ` === "light"`)
	b.setTheme("dark") // Having gone back to the system's theme, the page follows the system again.
}

func TestFindingOnesWay(t *testing.T) {
	b := open(t, "index.html")
	second := eval[string](b, element(".lessons li:nth-child(2) a")+".href")
	b.click(".start .primary")
	b.waitText(".page-header", "Lesson 1 of")
	b.waitReady()

	b.click(".contents a")
	b.waitFor(`document.querySelector("h2:target") && ` + element(".contents a") + ".ariaCurrent")

	b.resize(360, 740)
	b.click("[popovertarget=page-contents]")
	b.click(".contents li:last-child a")
	b.waitFor(`!document.querySelector(":popover-open") && document.querySelector("h2:target").textContent === "Remember"`)

	b.run(element("[popovertarget=course-menu]") + ".focus()")
	b.press(kb.Enter)
	b.waitFor(element("#course-menu:popover-open [aria-current]"))
	b.press(kb.Escape)

	b.click(".pager [rel=next]")
	b.waitFor(fmt.Sprintf("location.href === %q", second))
	b.waitText(".pager [rel=prev]", "Previous")
}

func TestPrintIsALightHandoutWithFigures(t *testing.T) {
	b := open(t, "change-of-variables.html")
	b.setTheme("dark")
	// Only true printing has the figures that are out of sight drawn.
	_, err := chromedp.Run(b.ctx, chromedp.PrintToPDF())
	b.check(err)
	_, err = chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: "print", Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	})
	b.check(err)
	for _, condition := range []string{
		`getComputedStyle(document.documentElement).backgroundColor === "rgb(255, 255, 255)"`,
		`![...document.querySelectorAll("button, nav")].some((part) => part.checkVisibility())`,
		`[...document.querySelectorAll(".cell .chart:not(.derived *)")].every((chart) => chart.querySelector("svg")?.getBoundingClientRect().height > 100)`,
		element(".cell .chart"),
	} {
		if !eval[bool](b, "Boolean("+condition+")") {
			t.Errorf("in print, this does not hold: %s", condition)
		}
	}
}

func TestPolicyAllowsOnlyTheSitesOwnOrigin(t *testing.T) {
	other := newHost(t)
	other.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the page reached %s of another origin", r.URL) }))
	b := open(t, "corrections.html")
	b.expectError("Content Security Policy")
	b.expectError(other.URL)
	b.run(fmt.Sprintf(`const other = %q, add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
		window.refused = new Set();
		addEventListener("securitypolicyviolation", (event) => refused.add(event.effectiveDirective + event.blockedURI));
		add("script", {textContent: "window.ran = true"});
		for (const tag of ["script", "img", "iframe"]) add(tag, {src: other + "/" + tag});
		add("link", {rel: "stylesheet", href: other + "/style"});
		fetch(other + "/fetch").catch(() => {})`, other.URL))
	b.waitFor("refused.size === 6")
	if eval[bool](b, `"ran" in window`) {
		t.Error("an inline script ran")
	}
}
