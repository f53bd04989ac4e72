package main

import (
	"context"
	"os"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// open shows a page in a tab that has nothing cached, with the named scripts run before the page's own.
func open(parent context.Context, url string, scripts ...string) (tab context.Context, closeTab func(), err error) {
	tab, closeTab = chromedp.NewContext(parent, chromedp.WithNewBrowserContext())
	inject := chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		for _, name := range scripts {
			source, err := os.ReadFile(buildDir + "/" + name + ".js")
			if err != nil {
				return err
			}
			params := page.AddScriptToEvaluateOnNewDocumentParams{Source: string(source)}
			if _, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, params); err != nil {
				return err
			}
		}
		return nil
	})
	return tab, closeTab, chromedp.Do(tab, chromedp.EmulateViewport(1280, 900), inject, chromedp.Navigate(url))
}
