// Package browser starts headless Chromium and drives the site's pages, for tests, screenshots and the benchmark.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Patience bounds every wait. It is long because the machine may be busy, and only a failure waits it out.
const Patience = 2 * time.Minute

// Find returns the path of the browser: $CHROME, or else Chromium or Chrome in its usual places.
func Find() (string, error) {
	if chosen := os.Getenv("CHROME"); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("CHROME does not name a program: %w", err)
		}
		return path, nil
	}
	for _, name := range []string{
		"chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNotFound
}

// ErrNotFound says that the machine has no browser.
var ErrNotFound = errors.New("the browser tests need Chromium or Chrome. Install it, on Debian with\n" +
	"\tsudo apt-get install chromium\nor give its path in the environment variable CHROME")

// Start starts a browser, by default with an empty profile, and returns the context of its first tab.
func Start(parent context.Context, more ...chromedp.ExecAllocatorOption) (ctx context.Context, stop func(), err error) {
	path, err := Find()
	if err != nil {
		return nil, nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		// Each new profile would start a renderer for its address bar, which costs as much as a short test.
		chromedp.Flag("disable-features", "Translate,BlinkGenPropertyTrees,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"),
		// Headless, Chromium would tell the page that there is no mouse.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"))
	if os.Geteuid() == 0 { // Chromium's sandbox refuses to run as root.
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(parent, append(options, more...)...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	stop = func() {
		stopBrowser()
		stopAllocator()
	}
	if err := chromedp.Do(ctx); err != nil {
		stop()
		return nil, nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return ctx, stop, nil
}

// Prefer sets a media feature of the reader's system, such as prefers-color-scheme, in place of any set before.
func Prefer(feature, value string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: feature, Value: value}},
		})
		return err
	})
}

// Eval evaluates JavaScript in the page, and waits for its value if that is a promise.
func Eval[T any](ctx context.Context, script string) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// WaitFor waits until a JavaScript expression is truthy. It outlasts a reload of the page.
func WaitFor(ctx context.Context, condition string) error {
	for deadline := time.Now().Add(Patience); ; time.Sleep(25 * time.Millisecond) {
		holds, err := Eval[bool](ctx, "(async () => Boolean(await ("+condition+")))()")
		if holds {
			return nil
		}
		if time.Now().After(deadline) || ctx.Err() != nil {
			return errors.Join(fmt.Errorf("gave up waiting for %s", condition), err)
		}
	}
}

// WaitReady waits until every result on the page is up to date, and the cells near the screen have been run and drawn.
func WaitReady(ctx context.Context) error {
	const state = "document.documentElement?.dataset.lab"
	if err := WaitFor(ctx, `["ready", "failed"].includes(`+state+")"); err != nil {
		return err
	}
	if failed, err := Eval[bool](ctx, state+` === "failed"`); err != nil || failed {
		return errors.Join(errors.New("the page failed to go live"), err)
	}
	return nil
}
