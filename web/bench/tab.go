package main

import (
	"context"
	"os"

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
	return tab, closeTab, chromedp.Do(tab, chromedp.EmulateViewport(1280, 900), inject, chromedp.Navigate(url))
}
