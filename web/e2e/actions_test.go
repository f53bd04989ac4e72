package e2e

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"pushforward/web/e2e/browser"
)

func (b *tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// do runs any of chromedp's actions.
func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, browser.Patience)
	defer cancel()
	b.check(chromedp.Do(ctx, actions...))
}

// navigate loads a page of the course, or a whole URL, without waiting for it to go live.
func (b *tab) navigate(address string) {
	b.t.Helper()
	if !strings.HasPrefix(address, "http:") {
		address = b.host.URL + basePath + address
	}
	b.do(chromedp.Navigate(address))
}

func (b *tab) visit(address string) {
	b.t.Helper()
	b.navigate(address)
	b.waitReady()
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.waitReady()
}

func (b *tab) waitReady() {
	b.t.Helper()
	b.check(browser.WaitReady(b.ctx))
}

// waitFor waits until a JavaScript expression is truthy.
func (b *tab) waitFor(condition string) {
	b.t.Helper()
	b.check(browser.WaitFor(b.ctx, condition))
}

// waitText waits until the first element that matches a CSS selector contains a text.
func (b *tab) waitText(selector, want string) {
	b.t.Helper()
	if err := browser.WaitFor(b.ctx, fmt.Sprintf("%s?.textContent.includes(%q)", element(selector), want)); err != nil {
		b.t.Fatalf("%s says %q, want %q", selector, b.text(selector), want)
	}
}

// eval returns the value of a JavaScript expression, or of its promise.
func eval[T any](b *tab, script string) T {
	b.t.Helper()
	value, err := browser.Eval[T](b.ctx, script)
	b.check(err)
	return value
}

// run runs JavaScript for its effect.
func (b *tab) run(script string) {
	b.t.Helper()
	eval[chromedp.Void](b, script)
}

// element returns JavaScript for the first element that matches a CSS selector.
func element(selector string) string {
	return fmt.Sprintf("document.querySelector(%q)", selector)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return eval[string](b, element(selector)+".textContent")
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// press sends keys to whatever has the focus. Package kb names the special ones.
func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (b *tab) resize(width, height int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height))
}

// onEachPage runs JavaScript in each page that loads from now on, before the page's own.
func (b *tab) onEachPage(script string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	b.check(err)
}
