package e2e

import (
	"strings"
	"testing"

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
	b := openNotebook(t, strings.Repeat("Many *words*. ", 10_000)+"\n"+cellOf("a", "1")+
		strings.Repeat(">", 20_000)+" deep\n"+cellOf("b", "2")+"The **last** text.")
	b.waitText("#block-opening-text .note", "limit")
	b.expectTexts("#block-b-text strong", "last")
}
