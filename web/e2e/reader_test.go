package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"pushforward/web/e2e/browser"
	"pushforward/web/work"
)

// What a reader does on a live page.

// linkTo returns a share link to a notebook.
func linkTo(t *testing.T, notebook string) string {
	t.Helper()
	packed, err := work.Pack(notebook)
	if err != nil {
		t.Fatal(err)
	}
	return "notebook.html#link=" + packed
}

func openNotebook(t *testing.T, notebook string) *tab {
	t.Helper()
	return open(t, linkTo(t, notebook))
}

func cellOf(id, source string) string { return "~~~lab id=" + id + "\n" + source + "\n~~~\n\n" }

func call[P, R any](b *tab, command cdp.Command[P, R], parameters P) R {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, command, parameters)
	b.check(err)
	return result
}

// use clicks on something where a reader would, clear of the bars at the window's edges, and waits for what follows.
func (b *tab) use(selector string) {
	b.t.Helper()
	b.reach(selector)
	b.click(selector)
	b.waitReady()
}

const scrollToMiddle = `.scrollIntoView({block: "center", behavior: "instant"})`

func (b *tab) reach(selector string) {
	b.t.Helper()
	b.waitFor(element(selector))
	b.run(element(selector) + scrollToMiddle)
}

// readThrough scrolls to each cell in turn, which has the page run and draw it, and then back to the top.
func (b *tab) readThrough() {
	b.t.Helper()
	b.run(`(async () => {
		const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
		for (const cell of document.querySelectorAll(".cell")) {
			if (cell.getBoundingClientRect().top < innerHeight) continue;
			cell.scrollIntoView({behavior: "instant"});
			await frame();
			do await frame(); while (document.documentElement.dataset.lab === "busy");
		}
		scrollTo({top: 0, behavior: "instant"});
	})()`)
	b.waitReady()
}

// choose clicks on the button with a label, inside what a selector matches.
func (b *tab) choose(within, label string) {
	b.t.Helper()
	button := fmt.Sprintf(`[...document.querySelectorAll(%q)].find((button) => button.textContent === %q)`, within+" button", label)
	b.waitFor(button)
	b.run(button + scrollToMiddle)
	b.do(chromedp.Click(chromedp.JSPath(button)))
	b.waitReady()
}

func (b *tab) chooseFromMenu(block, label string) {
	b.t.Helper()
	b.use(block + " [data-do=menu]")
	b.choose(block+" .menu", label)
}

// insert types text all at once, as a paste or a phone's keyboard does.
func (b *tab) insert(text string) {
	b.t.Helper()
	call(b, input.InsertText, input.InsertTextParams{Text: text})
}

// startWriting replaces a block's source, and does not wait for the result.
func (b *tab) startWriting(block, source string) {
	b.t.Helper()
	b.reach(block + " .source")
	b.click(block + " .source")
	b.waitFocus(block + " .cm-content")
	b.press("a", chromedp.ModifierCtrl)
	b.insert(source)
	b.waitFor(fmt.Sprintf("%s.innerText.trim() === %q", element(block+" .cm-content"), strings.TrimSpace(source)))
}

func (b *tab) write(block, source string) {
	b.t.Helper()
	b.startWriting(block, source)
	b.waitReady()
}

// addText writes a new text at the end of the page, and waits until it is typeset.
func (b *tab) addText(markdown string) {
	b.t.Helper()
	b.use("[data-add=prose]")
	b.waitFocus(".text-block:last-child .cm-content")
	b.insert(markdown)
	b.waitFor(fmt.Sprintf("!%s.textContent.includes('Empty text')", element(".text-block:last-child .prose")))
	b.waitReady()
}

func (b *tab) waitFocus(selector string) {
	b.t.Helper()
	b.waitFor(fmt.Sprintf("document.activeElement.matches(%q)", selector))
}

// dragSlider takes a slider by the mouse to a share of its length.
func (b *tab) dragSlider(selector string, share float64) {
	b.t.Helper()
	b.reach(selector)
	box := eval[struct{ X, Y, Width, Height float64 }](b, element(selector)+".getBoundingClientRect().toJSON()")
	y, to := box.Y+box.Height/2, box.X+share*(box.Width-1)
	b.do(
		chromedp.MouseEvent("mousePressed", box.X+box.Width/2, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", to, y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", to, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
	b.waitReady()
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return eval[int](b, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// expectTexts checks the texts of all that a selector matches.
func (b *tab) expectTexts(selector string, want ...string) {
	b.t.Helper()
	got := eval[[]string](b, fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.textContent)", selector))
	if strings.Join(got, "|") != strings.Join(want, "|") {
		b.t.Fatalf("%s: got %q, want %q", selector, got, want)
	}
}

func (b *tab) expectValues(want ...string) {
	b.t.Helper()
	b.expectTexts(".output:not(.stale) .value output", want...)
}

func (b *tab) tempFile(name, content string) string {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	b.check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (b *tab) upload(selector, name, content string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{b.tempFile(name, content)}))
	b.waitReady()
}

// downloaded returns the file of that name which the browser saves on an action.
func (b *tab) downloaded(name string, action func()) string {
	b.t.Helper()
	folder := b.t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
	})
	b.check(err)
	action()
	return b.waitForFile(folder, name)
}

func (b *tab) waitForFile(folder, name string) string {
	b.t.Helper()
	for deadline := time.Now().Add(browser.Patience); ; time.Sleep(25 * time.Millisecond) {
		if content, err := os.ReadFile(filepath.Join(folder, name)); len(content) > 0 {
			return string(content)
		} else if time.Now().After(deadline) {
			b.t.Fatalf("%s was not downloaded: %v", name, err)
		}
	}
}
