// Package e2e tests the built site in a real browser. make test builds the site first; after make site, go test works too.
package e2e

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"pushforward/web/e2e/browser"
	"pushforward/web/serve"
)

const (
	repository = "../.."
	builtSite  = repository + "/dist/site"
	basePath   = "/course/"
)

var sharedBrowser context.Context

func TestMain(m *testing.M) {
	if _, err := os.Stat(builtSite); err != nil {
		log.Fatal("there is no site to test: run make site")
	}
	ctx, stop, err := browser.Start(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	sharedBrowser = ctx
	m.Run()
}

// host is one test's own server. It serves the built site under /course/ until told otherwise.
type host struct {
	URL     string
	mutex   sync.Mutex
	handler http.Handler
}

func newHost(t *testing.T) *host {
	h := &host{handler: serve.Site(builtSite, basePath)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mutex.Lock()
		handler := h.handler
		h.mutex.Unlock()
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	h.URL = server.URL
	return h
}

// serve answers all later requests with another handler.
func (h *host) serve(handler http.Handler) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.handler = handler
}

// refuse serves the built site, but for the files whose names end in suffix.
func (h *host) refuse(suffix string) {
	site := serve.Site(builtSite, basePath)
	h.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, suffix) {
			http.Error(w, "refused by the test", http.StatusServiceUnavailable)
			return
		}
		site.ServeHTTP(w, r)
	}))
}

// tab is a browser tab. Its test fails on any console error, and on any request that leaves the host.
type tab struct {
	t    *testing.T
	ctx  context.Context
	host *host
	// close closes the tab before the test ends.
	close func()

	mutex    sync.Mutex
	faults   []string
	expected []string
}

// open shows a page, such as "posterior.html", to a new reader, and waits until it is live.
func open(t *testing.T, page string) *tab {
	t.Helper()
	b := newTab(t)
	b.visit(page)
	return b
}

// newTab returns a blank tab of a new reader, who has no saved work and nothing cached.
func newTab(t *testing.T) *tab {
	t.Helper()
	return startTab(sharedBrowser, t, newHost(t), chromedp.WithNewBrowserContext())
}

// secondTab returns another blank tab of the same reader. It closes when the first does.
func (b *tab) secondTab() *tab {
	b.t.Helper()
	return startTab(b.ctx, b.t, b.host)
}

func startTab(parent context.Context, t *testing.T, h *host, options ...chromedp.ContextOption) *tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent, options...)
	b := &tab{t: t, ctx: ctx, host: h, close: cancel}
	t.Cleanup(func() {
		cancel()
		b.report()
	})
	b.check(chromedp.Listen(ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok && !h.owns(sent.Request.URL) {
			b.fault("outside request: " + sent.Request.URL)
		}
	}))
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) {
				b.fault(fmt.Sprintf("console: %s (%s)", message.Text, message.URL))
			}
		}
	}()
	b.resize(1280, 900)
	return b
}

func (h *host) owns(url string) bool {
	return strings.HasPrefix(strings.TrimPrefix(url, "blob:"), h.URL+"/") || strings.HasPrefix(url, "data:")
}

func (b *tab) fault(text string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.faults = append(b.faults, text)
}

// expectError lets pass the console errors that contain a text, in a test that provokes them.
func (b *tab) expectError(text string) {
	b.expected = append(b.expected, text)
}

func (b *tab) report() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, fault := range b.faults {
		if !slices.ContainsFunc(b.expected, func(text string) bool { return strings.Contains(fault, text) }) {
			b.t.Error(fault)
		}
	}
}
