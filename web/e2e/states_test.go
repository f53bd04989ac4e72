package e2e

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// TestAPageInUseIsAccessible checks what a fresh page does not show: editors, faults, verdicts, menus and dialogs.
func TestAPageInUseIsAccessible(t *testing.T) {
	axe, err := os.ReadFile(repository + "/web/assets/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Fatal(err)
	}
	b := openNotebook(t, "Some text.\n\n"+cellOf("a", "X ~ Normal(0, 1)\nX\nmean(X)")+cellOf("b", "Uniform(0, 1)")+cellOf("c", "1")+
		"~~~attach name=t.csv\nt,name\n1,a\n~~~\n"+
		"~~~exercise answer.text=2 answer.mark=wrong answer.hints=1\n@kind number\n@prompt One?\n@truth 1\n@answer 1\n@hint Less.\n@solution One.\n~~~\n")
	b.resize(360, 900)
	b.run(string(axe))
	b.write("#block-a", "X ~ Normal(0, -1)\nX\nmean(X)")
	b.use("#block-b [data-do=values]")
	b.use(".text-block [data-do=write]")
	b.use(".data-block [data-do=write]")
	b.chooseFromMenu("#block-c", "Delete")
	b.use("#block-b [data-do=menu]")
	for _, theme := range []string{"dark", "light"} {
		b.setTheme(theme)
		checkAccessible(b)
	}
	checkFitsWidth(b)

	for _, opener := range []string{"[data-do=share]", "[data-do=open]", "[data-do=details]"} {
		b.use(".toolbar " + opener)
		b.waitFocus("dialog[open] *")
		checkAccessible(b)
		b.press(kb.Escape)
		b.waitFocus(".toolbar " + opener)
	}
}
