package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// describeBlocks lists what each block shows, but for what a reload forgets: open editors and stale results.
const describeBlocks = `[...document.querySelectorAll(".block")].map((block) => [
	block.id, block.className, block.dataset.state, block.querySelectorAll(".output:not(.stale) .chart-stage").length,
	block.querySelector(":scope > .slot > .source")?.innerText.trim(),
	...[...block.querySelectorAll(".output:not(.stale) :is(output, dd), .prose, .problem, .control, .columns, .verdict")]
		.map((part) => part.textContent),
	...[...block.querySelectorAll("[data-control], [data-field]")].map((input) => input.value),
].join(" | "))`

// Vugu matches elements by position, so blocks that change places can be left with each other's parts.
func TestAfterAnyWorkThePageIsAsAReloadShowsIt(t *testing.T) {
	b := openNotebook(t, arithmetic+cellOf("plot", "plot(t -> x*t, from = 0, to = 1)\nsum(data(\"t.csv\"))")+
		"~~~attach name=t.csv\nt\n1\n2\n~~~\n"+
		"~~~exercise answer.text=2\n@kind number\n@prompt One?\n@truth 1\n@answer 1\n@hint Less.\n@solution One.\n~~~\n")
	random := rand.New(rand.NewPCG(1, 2))
	pressAny := func(selector string) {
		b.run(fmt.Sprintf(`((all) => all[%d %% all.length]?.click())([...document.querySelectorAll(%q)]
			.filter((button) => !button.hidden && !/screen|Embed/.test(button.textContent)))`, random.IntN(1000), selector))
		b.waitReady()
	}
	useMenu := func() {
		pressAny("[data-do=menu]")
		pressAny(".menu button")
	}
	actions := []func(){
		useMenu, useMenu, useMenu,
		func() { pressAny("[data-do=undo], [data-do=redo]") },
		func() { pressAny("[data-do=write], [data-do=values], [data-do=reset]") },
		func() { pressAny("[data-do=use], [data-do=help], [type=submit]") },
		func() {
			if cells := eval[[]string](b, `[...document.querySelectorAll(".cell")].map(({id}) => id)`); len(cells) > 0 {
				sources := []string{"x = 3", "x + 1", "oops", "Uniform(0, x)", "n = slider(1, 9, 4)\nn*x"}
				b.write("#"+cells[random.IntN(len(cells))], sources[random.IntN(len(sources))])
			}
		},
	}
	for round := range 3 {
		for range 15 {
			actions[random.IntN(len(actions))]()
		}
		worked := eval[[]string](b, describeBlocks)
		b.reload()
		if reloaded := eval[[]string](b, describeBlocks); !slices.Equal(worked, reloaded) {
			t.Fatalf("round %d: the page showed\n%q\nand after a reload\n%q", round, worked, reloaded)
		}
	}
}
