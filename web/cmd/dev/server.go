package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"pushforward/web/serve"
)

// server serves the last good build, with web/assets/reload.ts added to each page and no service worker.
type server struct {
	dir    string
	script []byte
	status atomic.Pointer[status]
}

// status is what reload.ts asks for.
type status struct {
	Number string `json:"number"` // of the last good build
	Errors string `json:"errors"` // of the latest one
}

func newServer(dir string) (*server, error) {
	source, err := os.ReadFile("web/assets/reload.ts")
	if err != nil {
		return nil, err
	}
	s := &server{dir: dir, script: api.Transform(string(source), api.TransformOptions{Loader: api.LoaderTS}).Code}
	s.built()
	return s, nil
}

func (s *server) built() {
	s.status.Store(&status{Number: fmt.Sprint(time.Now().UnixNano())})
}

func (s *server) failed(errors string) {
	s.status.Store(&status{Number: s.status.Load().Number, Errors: errors})
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	send := func(contentType string, content []byte) {
		w.Header().Set("Content-Type", contentType+"; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(content) // Only a tab that has closed makes this fail.
	}
	switch name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html"); {
	case name == "dev/build":
		content, _ := json.Marshal(s.status.Load()) // strings always marshal
		send("application/json", content)
	case name == "dev/reload.js":
		send("text/javascript", s.script)
	case name == "sw.js":
		send("text/javascript", []byte("skipWaiting()"))
	case strings.HasSuffix(name, ".html"):
		number := s.status.Load().Number
		page, err := fs.ReadFile(os.DirFS(s.dir), name)
		if err != nil {
			page = []byte("<!doctype html><p>This page is not built. It will show here as soon as it is.</p>")
		}
		send("text/html", fmt.Appendf(page, `<script type="module" src="/dev/reload.js?build=%s"></script>`, number))
	default:
		serve.Site(s.dir, "/").ServeHTTP(w, r)
	}
}
