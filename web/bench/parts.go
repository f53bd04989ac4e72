package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pushforward/lab/document"
	"pushforward/web/e2e/browser"
)

// compute runs one of the races of compute.ts.
func compute(ctx context.Context, race string) ([]row, error) {
	host := newHost(0)
	defer host.Close()
	tab, closeTab, err := open(ctx, host.URL+"/bench/compute.html")
	defer closeTab()
	if err != nil {
		return nil, err
	}
	return browser.Eval[[]row](tab, fmt.Sprintf("%s(%d)", race, *rounds))
}

// milestones are in milliseconds from the start of navigation.
type milestones struct {
	Figure float64 `json:"figure"`
	Live   float64 `json:"live"`
	Ready  float64 `json:"ready"`
}

// load times a first visit to a lesson, and to bare Pyodide.
func load(ctx context.Context) ([]row, error) {
	const lesson, python = "/course/posterior.html", "/bench/python.html"
	var rows []row
	for _, line := range []struct {
		name          string
		bitsPerSecond float64
		visits        int
		target        float64
	}{{"on loopback", 0, max(*rounds-1, 1), 2.5}, {"at 10 Mbit/s", 10e6, max(*rounds/2, 1), 4}} {
		best := map[string]milestones{}
		for range line.visits {
			for _, path := range []string{lesson, python} {
				m, err := visit(ctx, path, line.bitsPerSecond)
				if err != nil {
					return nil, err
				}
				if old, seen := best[path]; !seen || m.Ready < old.Ready {
					best[path] = m
				}
			}
		}
		if m := best[lesson]; m.Figure == 0 || m.Live == 0 {
			return nil, errors.New("the lesson was ready without having drawn a figure and run a cell")
		}
		peers := map[string]float64{"bare Pyodide": best[python].Ready}
		rows = append(rows,
			row{"Cold start " + line.name + ", to the first figure", "ms", best[lesson].Figure, peers, 4},
			row{"To the first result from wasm", "ms", best[lesson].Live, peers, line.target},
			row{"To all that is near the screen run and drawn", "ms", best[lesson].Ready, peers, 2.5})
	}
	return rows, nil
}

func visit(ctx context.Context, path string, bitsPerSecond float64) (milestones, error) {
	host := newHost(bitsPerSecond)
	defer host.Close()
	tab, closeTab, err := open(ctx, host.URL+path)
	defer closeTab()
	if err == nil {
		err = browser.WaitReady(tab)
	}
	if err != nil {
		return milestones{}, err
	}
	return browser.Eval[milestones](tab, "milestones")
}

// sliders times each lesson's controls, at the 95th percentile of all their moves.
func sliders(ctx context.Context) ([]row, error) {
	ids, err := lessonIDs()
	if err != nil {
		return nil, err
	}
	host := newHost(0)
	defer host.Close()
	var rows []row
	var first, bare []float64
	add := func(job string, ours, bare []float64) {
		rows = append(rows, row{job, "ms", percentile(ours, 95), map[string]float64{"bare ECharts": percentile(bare, 95)}, 0.667})
	}
	for _, id := range ids {
		times, err := slide(ctx, host.URL+"/course/"+id+".html")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", id, err)
		}
		add("Slider to paint, `"+id+"`", times.Second, times.Bare)
		first, bare = append(first, times.First...), append(bare, times.Bare...)
	}
	add("Each control's first drag on a new page, all lessons", first, bare)
	return rows, nil
}

type moveTimes struct {
	First  []float64 `json:"first"`
	Second []float64 `json:"second"`
	Bare   []float64 `json:"bare"`
}

func slide(ctx context.Context, url string) (moveTimes, error) {
	tab, closeTab, err := open(ctx, url)
	defer closeTab()
	if err == nil {
		err = browser.WaitReady(tab)
	}
	if err != nil {
		return moveTimes{}, err
	}
	script, err := os.ReadFile(buildDir + "/sliders.js")
	if err != nil {
		return moveTimes{}, err
	}
	times, err := browser.Eval[moveTimes](tab, string(script)+"sliders()")
	if err == nil && len(times.Second) == 0 {
		err = errors.New("no control changed a figure")
	}
	return times, err
}

func percentile(times []float64, percent float64) float64 {
	return slices.Sorted(slices.Values(times))[int(math.Ceil(percent/100*float64(len(times))))-1]
}

func lessonIDs() ([]string, error) {
	if *lessons != "" {
		return strings.Split(*lessons, ","), nil
	}
	names, err := filepath.Glob("lessons/[0-9]*.md")
	var ids []string
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		lesson, err := document.Parse(string(text))
		if err != nil {
			return nil, err
		}
		ids = append(ids, lesson.ID)
	}
	return ids, err
}
