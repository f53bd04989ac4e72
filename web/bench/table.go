package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A row compares Pushforward's cost for a job with its peers'.
type row struct {
	Job   string             `json:"job"`
	Unit  string             `json:"unit"`
	Ours  float64            `json:"ours"`
	Peers map[string]float64 `json:"peers"`
	// Target is the least that the fastest peer's cost over ours should be.
	Target float64 `json:"target"`
}

func writeTable(w io.Writer, rows []row) {
	fmt.Fprintln(w, "| Job | Pushforward | Fastest peer | Ratio | Target | Other peers |\n|---|--:|---|--:|---|---|")
	for _, r := range rows {
		fmt.Fprintf(w, "| %s | %s %s | %s |\n", r.Job, digits(r.Ours), r.Unit, strings.Join(r.comparison(), " | "))
	}
}

// comparison gives the last four cells of the row.
func (r row) comparison() []string {
	if len(r.Peers) == 0 {
		return make([]string, 4)
	}
	names := slices.SortedFunc(maps.Keys(r.Peers), func(a, b string) int { return cmp.Compare(r.Peers[a], r.Peers[b]) })
	ratio, verdict := r.Peers[names[0]]/r.Ours, "met"
	if !(ratio >= r.Target) {
		verdict = "**missed**"
	}
	for i, name := range names {
		names[i] = name + ": " + digits(r.Peers[name])
	}
	return []string{names[0], digits(ratio) + "×", fmt.Sprintf("%g×, %s", r.Target, verdict), strings.Join(names[1:], "; ")}
}

// digits shows three significant digits, or the whole number if that has more.
func digits(x float64) string {
	return strconv.FormatFloat(x, 'f', min(3, max(0, 2-int(math.Floor(math.Log10(max(x, 0.01)))))), 64)
}
