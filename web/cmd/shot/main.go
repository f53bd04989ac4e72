// Shot takes pictures of the built site, for looking at a change.
//
//	go run ./web/cmd/shot -width 360 -theme dark -out /tmp/shots posterior.html folds.html
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"

	"pushforward/web/e2e/browser"
	"pushforward/web/serve"
)

var (
	dir      = flag.String("dir", "dist/site", "the built site")
	out      = flag.String("out", "dist/shots", "the folder for the pictures")
	width    = flag.Int64("width", 1280, "the window's width")
	height   = flag.Int64("height", 1400, "the window's height")
	theme    = flag.String("theme", "light", "light or dark")
	script   = flag.String("script", "", "JavaScript to run once the page is live; its value is printed")
	selector = flag.String("only", "", "picture only the first element that matches this CSS selector")
	screens  = flag.Int("screens", 20, "the most screens to picture, scrolling down, in a file each")
	pdf      = flag.Bool("pdf", false, "print a PDF instead")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	server := httptest.NewServer(serve.Site(*dir, "/"))
	defer server.Close()
	ctx, stop, err := browser.Start(context.Background())
	if err != nil {
		return err
	}
	defer stop()
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil {
				log.Println("console:", message)
			}
		}
	}()
	for _, page := range flag.Args() {
		if err := show(ctx, server.URL+"/"+page); err != nil {
			return fmt.Errorf("%s: %w", page, err)
		}
		id, _, _ := strings.Cut(page, ".")
		if err := picture(ctx, fmt.Sprintf("%s-%d-%s", id, *width, *theme)); err != nil {
			return fmt.Errorf("%s: %w", page, err)
		}
	}
	return nil
}

func show(ctx context.Context, url string) error {
	err := chromedp.Do(ctx, chromedp.EmulateViewport(*width, *height),
		browser.Prefer("prefers-color-scheme", *theme), chromedp.Navigate(url))
	if err != nil {
		return err
	}
	if err := browser.WaitReady(ctx); err != nil {
		log.Println(err) // How the page says so is worth a picture too.
	}
	if *script == "" {
		return nil
	}
	value, err := browser.Eval[any](ctx, *script)
	if err != nil {
		return err
	}
	fmt.Println(value)
	return browser.WaitFor(ctx, `document.documentElement.dataset.lab !== "busy"`)
}

func picture(ctx context.Context, name string) error {
	if *pdf {
		return save(ctx, name+".pdf", chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize()))
	}
	if *selector != "" {
		const reach = `document.querySelector(%q).scrollIntoView({behavior: "instant"}); new Promise((done) => setTimeout(done, 300))`
		if _, err := browser.Eval[chromedp.Void](ctx, fmt.Sprintf(reach, *selector)); err != nil {
			return err
		}
		return save(ctx, name+".png", chromedp.Screenshot(chromedp.CSS(*selector)))
	}
	const scrollOn = `(async (from) => {
		scrollBy({top: innerHeight - 40, behavior: "instant"});
		await new Promise((done) => setTimeout(done, 300));
		return scrollY > from;
	})(scrollY)`
	for screen := 1; screen <= *screens; screen++ {
		if err := save(ctx, fmt.Sprintf("%s-%d.png", name, screen), chromedp.CaptureScreenshot()); err != nil {
			return err
		}
		if moved, err := browser.Eval[bool](ctx, scrollOn); err != nil || !moved {
			return err
		}
	}
	return nil
}

func save(ctx context.Context, name string, take chromedp.Action[[]byte]) error {
	ctx, cancel := context.WithTimeout(ctx, browser.Patience)
	defer cancel()
	content, err := chromedp.Run(ctx, take)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(*out, 0o755); err != nil {
		return err
	}
	name = filepath.Join(*out, name)
	fmt.Println(name)
	return os.WriteFile(name, content, 0o644)
}
