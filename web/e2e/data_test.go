package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// twoQuestions has thousands that may be decimals, and a total.
const twoQuestions = "Bench 2\n\nlamp;hours\nA;950\nB;1.234\nC;NA\nD;2.345\nTotal;4.529\n"

func dataOf(name, text string, choices ...string) string {
	return fmt.Sprintf("~~~attach id=file name=%s %s\n%s\n~~~\n\n", name, strings.Join(choices, " "), text)
}

func (b *tab) expectSettings(want string) {
	b.t.Helper()
	b.waitFor(fmt.Sprintf(`[...document.querySelectorAll(".settings label")]
		.map((label) => label.querySelector("select:not([hidden])")?.value ?? label.querySelector(".fixed").textContent).join() === %q`, want))
}

func TestTheDataBlockAsksAndKeepsTheAnswers(t *testing.T) {
	b := openNotebook(t, cellOf("a", `sum(data("t.csv", "hours"))`)+dataOf("t.csv", twoQuestions))
	b.waitText(".question", `"1.234" is ambiguous`)
	b.expectTexts("[data-do=use]:not([hidden])")
	b.choose(".question", "1234")
	b.waitText("#block-a .problem", "Total")
	b.choose(".question", "Leave it out")
	b.expectValues("4529")
	expectAnswered := func(b *tab) {
		t.Helper()
		b.waitText(".columns", "3 numbers, from 950 to 2345; 1 missing value skipped")
		b.expectValues("4529")
		b.expectTexts(".question:not([hidden])")
		b.expectSettings("semicolon,3,comma,skip")
		b.expectTexts(".omitted p", `Left out row 1, above the table: "Bench 2"`, `Left out row 8, as summaries: "Total | 4.529"`)
	}
	expectAnswered(b)
	b.reload()
	expectAnswered(b)
	b.use("[data-do=share]")
	_, fragment, _ := strings.Cut(b.shareText(), "#")
	expectAnswered(open(t, "notebook.html#"+fragment))
	if file := b.downloaded("notebook.md", func() { b.use("[data-do=download]") }); !strings.Contains(file, "name=t.csv decimal=comma summary=skip\n") {
		t.Errorf("the file is\n%s", file)
	}
	b.use("[data-do=forget]")
	b.waitText(".question", "ambiguous")
	b.press("z", chromedp.ModifierCtrl)
	expectAnswered(b)
}

func TestTheDataBlockShowsItsReadingAndTakesAnother(t *testing.T) {
	b := openNotebook(t, dataOf("t.txt", "# run 1\n# t x\n0 1.5\n1 ?\n"+strings.Repeat("2 2.5\n", 10)+"3 -4"))
	b.resize(360, 700)
	b.expectSettings("space,2,point")
	b.expectTexts(".preview td:first-child", "3", "4", "5", "6", "⋮", "13", "14", "15")
	b.use("[data-do=skip]:not([hidden])")
	b.expectTexts(".columns span", "13 numbers, from 0 to 3", "12 numbers, from -4 to 2.5; 1 missing value skipped")
	b.run(element("[data-setting=header] select") + ".focus()")
	b.press(kb.Home)
	b.expectSettings(`space,none,point,"?"`)
	b.expectTexts(".columns code", "column 1", "column 2")
	b.waitFocus("[data-setting=header] select")
	if eval[bool](b, "document.documentElement.scrollWidth > 360") {
		t.Error("the page scrolls sideways")
	}
}

func TestChoicesDoNotPassToOtherData(t *testing.T) {
	const other = "k;x\nA;5\nB;6\nTotal;11"
	for name, replace := range map[string]func(*tab){
		"dropped": func(b *tab) { b.drop("t.csv", other) },
		"pasted": func(b *tab) {
			b.use(".data-block [data-do=write]")
			b.write(".data-block", other)
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := openNotebook(t, dataOf("t.csv", twoQuestions, "decimal=comma", "summary=keep"))
			b.waitText(".columns", "4 numbers")
			replace(b)
			b.waitText(".question", "Total | 11")
		})
	}
}

func TestFilesFromWindowsKeepTheirHeadings(t *testing.T) {
	b := openNotebook(t, cellOf("a", "# empty"))
	b.drop("excel.csv", "Probe;Gr\xf6\xdfe (\xb5m)\r\nA;1,5\r\n")
	b.waitText(".columns", "Größe (µm)")
	b.drop("excel.csv", "\xff\xfe\xc3\x03\r\x00\n\x001\x00")
	b.waitText(".columns", "σ")
}

func TestUseNamesEachColumnAfterItsHeading(t *testing.T) {
	b := openNotebook(t, dataOf("t.csv", "Body mass (g),Body mass (lb),mean\n1,2,3\n4,5,6")+cellOf("a", "sum(Body_mass + 10Body_mass_2 + 100mean_values)"))
	for i := range 3 {
		b.use(fmt.Sprintf(".columns li:nth-child(%d) [data-do=use]", i+1))
	}
	b.expectValues("975")
}

func TestADataBlockTakesTheNameOfANewFile(t *testing.T) {
	b := openNotebook(t, dataOf("old.csv", "x\n1")+cellOf("a", `sum(data("old.csv"))`))
	b.use(".data-block [data-do=write]")
	b.upload(".data-block [type=file]", "new.csv", "x\n7\n")
	b.waitText(".data-name", "new.csv")
	b.waitText("#block-a .source", `data("new.csv")`)
	b.expectValues("7")
	b.press("z", chromedp.ModifierCtrl)
	b.waitText(".data-name", "old.csv")
	b.waitText("#block-a .value output", "1")
}

func TestOpenStartsANotebookFromADataFile(t *testing.T) {
	b := open(t, "notebook.html")
	b.use("[data-do=open]")
	b.upload("dialog [type=file]", "lamps.csv", "lamp,hours\r\nA,1\r\nB,4\r\n")
	b.waitText(".columns", "2 numbers, from 1 to 4")
	b.reload()
	b.expectTexts("h1, .data-name code, .text-block", "lamps", "lamps.csv")

	b.use("[data-do=open]")
	b.upload("dialog [type=file]", "notes.txt", cellOf("a", "6*7"))
	b.waitText("#block-a .value output", "42")
}

func TestOneClickFitsALineAndAFormulaOfItHasItsUncertainty(t *testing.T) {
	b := openNotebook(t, dataOf("t.csv", "I,V,dV\n-1,1,0.5\n0,3,0.5\n1,2,0.5"))
	b.waitText(".columns", "3 numbers")
	b.use("[data-do=fit]")
	b.waitText(".readouts", "0.50 ± 0.35")
	// The cell ends by naming the parameters, so the reader can go straight on. A + B is 2.5, with a variance of 1/12 + 1/8.
	b.waitFocus(".cm-content")
	b.press(kb.End, chromedp.ModifierCtrl)
	b.insert("\nA + B")
	b.waitText(".output:last-child .readouts", "2.50 ± 0.46")
}
