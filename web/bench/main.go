// Bench measures Pushforward beside its peers in one run of Chromium, and prints a table of the ratios.
// It runs from the repository's root, on the built site: make bench does all that it needs.
//
//	go run ./web/bench -only draws,analysis
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"pushforward/web/e2e/browser"
)

const (
	benchDir = "web/bench"
	buildDir = "dist/bench"
	siteDir  = "dist/site"
)

var (
	only      = flag.String("only", "draws,analysis,peers,cells,memory,scaling,load,sliders", "the parts to run")
	rounds    = flag.Int("rounds", 5, "how many times each computation is timed; the best counts")
	cellFiles = flag.String("cells", "tuned,held-out", "the files of web/bench/cells to time")
	lessons   = flag.String("lessons", "", "the ids of the lessons whose sliders are timed, if not all")
)

var parts = map[string]func(context.Context) ([]row, error){
	"draws":    func(ctx context.Context) ([]row, error) { return compute(ctx, "draws") },
	"analysis": func(ctx context.Context) ([]row, error) { return compute(ctx, "analysis") },
	"peers":    func(ctx context.Context) ([]row, error) { return compute(ctx, "peers") },
	"cells":    cells,
	"memory":   func(ctx context.Context) ([]row, error) { return compute(ctx, "memory") },
	"scaling":  func(ctx context.Context) ([]row, error) { return compute(ctx, "scaling") },
	"load":     load,
	"sliders":  sliders,
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(strings.Split(*only, ",")); err != nil {
		log.Fatal(err)
	}
}

func run(names []string) error {
	if i := slices.IndexFunc(names, func(name string) bool { return parts[name] == nil }); i >= 0 {
		return fmt.Errorf("there is no part %q: choose from %s", names[i], flag.Lookup("only").DefValue)
	}
	if err := build(); err != nil {
		return err
	}
	ctx, stop, err := browser.Start(context.Background())
	if err != nil {
		return err
	}
	defer stop()
	var rows []row
	defer func() { writeTable(os.Stdout, rows) }()
	for _, name := range names {
		log.Printf("timing %s…", name)
		more, err := parts[name](ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		rows = append(rows, more...)
	}
	return nil
}
