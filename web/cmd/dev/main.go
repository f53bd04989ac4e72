// Dev serves the site, builds it again whenever a source file is saved, and has open pages reload. Run it by make dev.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"pushforward/web/serve"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the port; 0 takes any free one")
	lessons := flag.String("lessons", "lessons", "the `folder` of the course")
	out := flag.String("out", "dist/dev", "the `folder` to build in")
	flag.Parse()

	watcher, err := watch(*lessons, "lab", "wasm", "web")
	if err != nil {
		log.Fatal(err)
	}
	server, err := newServer(*out)
	if err != nil {
		log.Fatal(err)
	}
	server.rebuild(*lessons)
	go func() {
		for {
			awaitSave(watcher)
			server.rebuild(*lessons)
		}
	}()
	log.Fatal(serve.Run("127.0.0.1", *port, "/", server))
}

func watch(roots ...string) (*fsnotify.Watcher, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	for _, root := range roots {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			if slices.Contains([]string{"node_modules", "testdata"}, entry.Name()) {
				return filepath.SkipDir
			}
			return watcher.Add(path)
		})
		if err != nil {
			return nil, err
		}
	}
	return watcher, nil
}

// awaitSave returns once a source file has changed and things are quiet, since an editor saves in several steps.
func awaitSave(watcher *fsnotify.Watcher) {
	var quiet <-chan time.Time
	for {
		select {
		case event := <-watcher.Events:
			name := filepath.Base(event.Name)
			if event.Op != fsnotify.Chmod && !strings.HasPrefix(name, ".") {
				quiet = time.After(100 * time.Millisecond)
			}
		case err := <-watcher.Errors:
			log.Println("watching:", err)
		case <-quiet:
			return
		}
	}
}

// rebuild runs the builder as a new process, because its own source may be what changed.
func (s *server) rebuild(lessons string) {
	said, err := exec.Command("go", "run", "./web/cmd/site", "-traces", "-lessons", lessons, "-out", s.dir).CombinedOutput()
	fmt.Print(string(said))
	if err != nil {
		s.failed(strings.TrimSuffix(string(said), "exit status 1\n"))
		return
	}
	s.built()
}
