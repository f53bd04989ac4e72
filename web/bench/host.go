package main

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	"pushforward/web/serve"
)

// files serves the site, the benchmark's pages and the peers' packages.
var files = func() http.Handler {
	mux := http.NewServeMux()
	for base, dir := range map[string]string{"/course/": siteDir, "/bench/": buildDir, "/peers/": benchDir + "/node_modules"} {
		mux.Handle(base, serve.Site(dir, base))
	}
	return mux
}()

// compressed keeps each response, so that compressing it is not timed again. A static host does the same.
var compressed sync.Map

// A host serves on loopback, through one line that all its connections share. The browser's own
// throttle is not used, since it leaves out workers.
type host struct {
	*httptest.Server
	bitsPerSecond float64 // 0 for no limit

	mutex    sync.Mutex
	lineFree time.Time
}

func newHost(bitsPerSecond float64) *host {
	h := &host{bitsPerSecond: bitsPerSecond}
	h.Server = httptest.NewServer(h)
	return h
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	kept, found := compressed.Load(r.URL.Path)
	if !found {
		recorder, plain := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, r.URL.EscapedPath(), nil)
		plain.Header.Set("Accept-Encoding", "gzip")
		files.ServeHTTP(recorder, plain)
		kept, _ = compressed.LoadOrStore(r.URL.Path, recorder)
	}
	response := kept.(*httptest.ResponseRecorder)
	maps.Copy(w.Header(), response.Header())
	w.WriteHeader(response.Code)
	for packet := range slices.Chunk(response.Body.Bytes(), 16<<10) {
		time.Sleep(h.reserve(len(packet)))
		if _, err := w.Write(packet); err != nil {
			return
		}
	}
}

// reserve books the line for some bytes, and returns how long it is until they have crossed it.
func (h *host) reserve(bytes int) time.Duration {
	if h.bitsPerSecond == 0 {
		return 0
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	// A sleep that ends a little late must not slow the line.
	if idleSince := time.Now().Add(-5 * time.Millisecond); h.lineFree.Before(idleSince) {
		h.lineFree = idleSince
	}
	h.lineFree = h.lineFree.Add(time.Duration(float64(8*bytes) / h.bitsPerSecond * float64(time.Second)))
	return time.Until(h.lineFree)
}
