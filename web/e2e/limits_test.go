package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pushforward/lab/document"
	"pushforward/lab/notebook"
	"pushforward/lab/syntax"
	"pushforward/lab/table"
)

func TestACellPastALimitIsRefusedAndTheRestWorks(t *testing.T) {
	chain := func(links int) string {
		return "X ~ Uniform(0, 1)\n" + strings.Repeat("X = X + 0.1\n", links) + "mean(X)"
	}
	nested := func(depth int) string { return strings.Repeat("abs(", depth) + "7" + strings.Repeat(")", depth) }
	refused := map[string]string{
		"chain":     chain(2 * notebook.MaxChain),
		"nesting":   nested(syntax.MaxNesting + 1),
		"expansion": "f(x) = x\n" + strings.Repeat("f(x) = f(f(x))\n", 60) + "f(1)",
		"branches":  "mode(floor(1e7*Uniform(0, 1)))",
		"masses":    "mean(Poisson(1e12))",
		"draws":     "sample(Normal(0, 1), 1e12)",
		"tries":     "rejection(Normal(0, 1), 1e6, envelope = x -> 1e6/(1 + x^2))",
	}
	file := cellOf("long", chain(2400)) + cellOf("deep", nested(syntax.MaxNesting-1))
	for id, source := range refused {
		file += cellOf(id, source)
	}
	b := openNotebook(t, file)
	b.expectValues("240.5", "7")
	for id := range refused {
		b.waitText("#block-"+id+" .problem", "limit")
	}
}

func TestADataFilePastTheLimitIsRefused(t *testing.T) {
	b := openNotebook(t, cellOf("a", "6*7"))
	b.drop("huge.csv", strings.Repeat("1\n", table.MaxBytes/2+1))
	b.waitText(".notice", "huge.csv is larger than the limit of 32 MB")
	b.expectValues("42")
}

func TestALongNotebookIsComputedToItsEnd(t *testing.T) {
	b := openNotebook(t, cellOf("first", "n = 0")+strings.Repeat("~~~lab\nn = n + 1\n~~~\n", 900)+cellOf("last", "n"))
	b.expectValues("900")
}

func TestATextPastALimitSpoilsNoOther(t *testing.T) {
	const macros = `$\def\a{xxxxxxxxxx}\def\b{\a\a\a\a\a\a\a\a\a\a}\def\c{\b\b\b\b\b\b\b\b\b\b}\c\c\c\c\c\c\c\c$ `
	texts := map[string]string{
		"long":    strings.Repeat("Many *words*. ", 10_000),
		"slow":    strings.Repeat("- ", 45_000) + "a",
		"deep":    strings.Repeat("*", 40_000) + "a" + strings.Repeat("*", 40_000),
		"swollen": strings.Repeat(macros, 20),
	}
	var file string
	for id, text := range texts {
		file += cellOf(id, "1") + text + "\n"
	}
	b := openNotebook(t, file+cellOf("last", "2")+"The **last** text.")
	for id, text := range texts {
		b.waitText("#block-"+id+"-text .note", "limit")
		b.waitText("#block-"+id+"-text .plain", text[:100])
	}
	b.expectTexts("#block-last-text strong", "last")
}

func TestAPagePastItsLimitShowsTheStartOfEachLongBlock(t *testing.T) {
	padded := func(id string, length int) string { return cellOf(id, "# "+strings.Repeat("- ", length/2)+"\n6*7") }
	var file string
	for i := range 11 {
		file += padded(fmt.Sprint("c", i), 99_000)
	}
	b := openNotebook(t, file+padded("long", 2000)+strings.Repeat("Long *text*. ", 200)+"\n"+padded("short", 20)+"Short *text*.")
	b.expectValues(slices.Repeat([]string{"42"}, 13)...)
	b.waitText("#block-long .source .note", "limit of 1 MB")
	b.waitText("#block-long-text .note", "limit of 1 MB")
	b.expectTexts(".text-block em", "text")
	b.use("#block-long .source")
	b.waitText("#block-long .cm-content", "6*7")
}

func TestDataThatNoFileCouldHoldAreRefused(t *testing.T) {
	b := openNotebook(t, cellOf("a", "6*7"))
	b.drop("tall.csv", strings.Repeat("1\n", document.MaxLines))
	b.waitText(".notice", "tall.csv was not added")
	b.expectTexts(".data-block")
}

func TestAPasteThatNoFileCouldHoldIsTakenBack(t *testing.T) {
	b := openNotebook(t, cellOf("a", "6*7"))
	b.drop("tall.csv", strings.Repeat("1\n", document.MaxLines-1000))
	b.waitFor(`document.querySelector(".data-block")`)
	b.use("#block-a .source")
	b.waitFocus("#block-a .cm-content")
	b.run(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", "1\n".repeat(2000));
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	}`)
	b.waitText(".notice", "That was not added")
	b.waitFor(`document.querySelector("#block-a .cm-content").textContent === "6*7"`)
	b.expectValues("42")
}

func TestANotebookFilePastTheLimitIsRefusedInSight(t *testing.T) {
	b := openNotebook(t, cellOf("a", "6*7"))
	b.use("[data-do=open]")
	b.upload("dialog [type=file]", "huge.md", strings.Repeat("a", document.MaxBytes+1))
	b.waitText(".notice", "huge.md is larger than the limit of 64 MB")
	b.expectTexts("dialog[open]")
	b.expectValues("42")
}
