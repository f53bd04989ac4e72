package main

import (
	"context"
	"flag"
	"os"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

var throttle = flag.Float64("throttle", 1, "how many times Chromium slows each page's own thread. It does not slow workers, so not the engine")

// open shows a page in a tab that has nothing cached, and that notes its milestones.
func open(parent context.Context, url string) (tab context.Context, closeTab func(), err error) {
	tab, closeTab = chromedp.NewContext(parent, chromedp.WithNewBrowserContext())
	inject := chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		source, err := os.ReadFile(buildDir + "/milestones.js")
		if err == nil {
			params := page.AddScriptToEvaluateOnNewDocumentParams{Source: string(source)}
			_, err = chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, params)
		}
		return err
	})
	slowDown := chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: *throttle})
		return err
	})
	// A new window keeps the browser busy for a while, which is no part of any page's time.
	settle := chromedp.Sleep(time.Second)
	return tab, closeTab, chromedp.Do(tab, chromedp.EmulateViewport(1280, 900), inject, settle, slowDown, chromedp.Navigate(url))
}
