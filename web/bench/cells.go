package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pushforward/web/e2e/browser"
)

// Targets for the cells of ordinary work, in units of a million hand-written Box–Muller draws.
// A cell that is slower than slowTarget must show something within shownTarget.
const medianTarget, slowTarget, shownTarget, silentTarget = 1, 25, 5, 250

// cellRounds is less than the races' rounds, as there are so many cells.
const cellRounds = 3

// A cell is a piece of ordinary work, with its best times in milliseconds.
type cell struct {
	title, source string
	// first is its first run in the worker, whose code the browser may not have optimized yet.
	first, page, lab float64
	// shown is until the page has something to show, and silent the longest that it hears nothing.
	shown, silent float64
}

// cells times each file of web/bench/cells, and prints its cells with the worst first. The engine is not tuned to held-out.lab.
func cells(ctx context.Context) ([]row, error) {
	host := newHost(0)
	defer host.Close()
	tab, closeTab, err := open(ctx, host.URL+"/bench/compute.html")
	defer closeTab()
	if err != nil {
		return nil, err
	}
	unit, err := browser.Eval[float64](tab, "unit()")
	if err != nil {
		return nil, err
	}
	csv := readings()
	if err := os.WriteFile(buildDir+"/data.csv", []byte(csv), 0o644); err != nil {
		return nil, err
	}
	if out, err := exec.Command("go", "build", "-o", buildDir, "./lab/cmd/lab").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building lab: %w\n%s", err, out)
	}
	var rows []row
	for _, name := range strings.Split(*cellFiles, ",") {
		all, err := readCells(name)
		if err != nil {
			return nil, err
		}
		for _, c := range all {
			if err := cmp.Or(c.timeInPage(tab, csv), c.timeInLab()); err != nil {
				return nil, fmt.Errorf("%s: %w", c.title, err)
			}
		}
		rows = append(rows, reportCells(name, all, unit)...)
	}
	return rows, nil
}

// readings is a data file of 100,000 rows.
func readings() string {
	var csv strings.Builder
	csv.WriteString("id,t\n")
	for i := range 100000 {
		fmt.Fprintf(&csv, "%d,%.6f\n", i, math.Sin(float64(i))+math.Sin(1.7*float64(i)))
	}
	return csv.String()
}

// readCells reads a file in which each cell starts at "## title".
func readCells(name string) (all []*cell, err error) {
	text, err := os.ReadFile(filepath.Join(benchDir, "cells", name+".lab"))
	for _, part := range strings.Split("\n"+string(text), "\n## ")[1:] {
		title, source, _ := strings.Cut(part, "\n")
		all = append(all, &cell{title: title, source: source, page: math.Inf(1), lab: math.Inf(1)})
	}
	return all, err
}

func (c *cell) timeInPage(tab context.Context, csv string) error {
	if !strings.Contains(c.source, "data.csv") {
		csv = ""
	}
	args, err := json.Marshal([]any{c.source, csv, cellRounds})
	if err != nil {
		return err
	}
	runs, err := browser.Eval[[]struct{ Milliseconds, Shown, Silent float64 }](tab, "cell(..."+string(args)+")")
	for i, run := range runs {
		if i == 0 {
			c.first = run.Milliseconds
		}
		if run.Milliseconds < c.page {
			c.page, c.shown, c.silent = run.Milliseconds, run.Shown, run.Silent
		}
	}
	return err
}

// timeInLab times the whole process of lab run.
func (c *cell) timeInLab() error {
	const file = buildDir + "/cell.lab"
	if err := os.WriteFile(file, []byte(c.source), 0o644); err != nil {
		return err
	}
	for range cellRounds {
		start := time.Now()
		if out, err := exec.Command(buildDir+"/lab", "run", file).CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
		c.lab = min(c.lab, time.Since(start).Seconds()*1000)
	}
	return nil
}

func reportCells(name string, all []*cell, unit float64) []row {
	slices.SortFunc(all, func(a, b *cell) int { return cmp.Compare(b.page, a.page) })
	fmt.Printf("| Cell of %s.lab | Units of %s ms | ms | First shown, ms | First run, ms | `lab run`, ms |\n|---|--:|--:|--:|--:|--:|\n", name, digits(unit))
	var first, page, lab []float64
	var shown, silent float64
	for _, c := range all {
		fmt.Printf("| %s | %s | %s | %s | %s | %s |\n", c.title, digits(c.page/unit), digits(c.page), digits(c.shown), digits(c.first), digits(c.lab))
		first, page, lab = append(first, c.first), append(page, c.page), append(lab, c.lab)
		if silent = max(silent, c.silent); c.page > slowTarget*unit {
			shown = max(shown, c.shown)
		}
	}
	fmt.Println()
	var rows []row
	add := func(job string, time, units float64) {
		rows = append(rows, row{fmt.Sprintf("%d %s cells, %s", len(all), name, job), "ms", time, map[string]float64{fmt.Sprint(units, " × the unit"): units * unit}, 1})
	}
	for i, where := range []string{"in the page", "first run in the page", "in `lab run`"} {
		times := [][]float64{page, first, lab}[i]
		add(where+": median", percentile(times, 50), medianTarget)
		add(where+": 95th percentile", percentile(times, 95), slowTarget)
	}
	if shown > 0 {
		add("the longest that a slow one shows nothing", shown, shownTarget)
	}
	add("the longest without progress", silent, silentTarget)
	return rows
}
