package main

import (
	"context"
	"os"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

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
	// A new window keeps the browser busy for a while, which is no part of any page's time.
	settle := chromedp.Sleep(time.Second)
	return tab, closeTab, chromedp.Do(tab, chromedp.EmulateViewport(1280, 900), inject, settle, chromedp.Navigate(url))
}
