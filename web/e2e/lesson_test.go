package e2e

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// The 15 measurements of the posterior lesson.
var measurements = []float64{
	0.93103086, 0.25461656, 0.01924056, 0.12333217, 0.88722697, -1.17641472, 0.44889527, -1.6312956,
	0.11686814, 0.12861621, 1.63503248, -0.2726336, 1.43866873, -1.53739523, -2.56144692,
}

// estimates returns the MLE and the MAP of σ^k under a prior that is flat in σ, from their closed forms.
func estimates(data []float64, k float64) (mle, peak string) {
	var squares float64
	for _, x := range data {
		squares += x * x
	}
	n := float64(len(data))
	return fmt.Sprintf("%.6g", math.Pow(squares/n, k/2)), fmt.Sprintf("%.6g", math.Pow(squares/(n+k-1), k/2))
}

// misfit measures, on the screen, the area between the output's histogram and its curve, as a share of the area under the curve.
const misfit = `(() => {
	const widest = (selector) => [...document.querySelectorAll("#block-in-variance " + selector)]
		.sort((a, b) => b.getBoundingClientRect().width - a.getBoundingClientRect().width)[0];
	const bars = widest('path[fill="var(--out)"]'), curve = widest('path[stroke="var(--out)"][stroke-width="2.5"]');
	const holds = (path, x, y) => path.isPointInFill(new DOMPoint(x, y).matrixTransform(path.getScreenCTM().inverse()));
	const box = bars.getBoundingClientRect(), steps = 60;
	let under = 0, between = 0;
	for (let across = 0.5; across < steps; across++)
		for (let down = -4.5; down < steps; down++) {
			const x = box.x + across * box.width / steps, y = box.y + down * box.height / steps;
			const isUnder = holds(curve, x, y);
			under += isUnder;
			between += isUnder !== holds(bars, x, y);
		}
	return between / under;
})()`

func TestPosteriorLessonIsComputedInTheBrowser(t *testing.T) {
	b := open(t, "posterior.html")
	expect := func(mle, peak string) {
		t.Helper()
		b.expectTexts("#block-estimates .value output", mle, peak)
		b.waitText("#block-in-variance .readouts", peak)
		b.expectTexts(`.computed[data-expr=MAP]`, peak)
		b.reach("#block-in-variance")
		b.waitFor(isShown("#block-in-variance .chart svg"))
		// The steps of the histogram alone make about 0.07.
		if got := eval[float64](b, misfit); !(got < 0.15) {
			t.Errorf("with MAP %s the draws miss the curve by %.2f of its area", peak, got)
		}
	}
	expect("1.31688", "1.23458")

	source := eval[string](b, element("#block-data .source")+".innerText")
	b.write("#block-data", strings.Replace(source, "0.93103086", "3", 1))
	edited := append([]float64{3}, measurements[1:]...)
	expect(estimates(edited, 2))

	b.dragSlider("[data-control=k]", 0.2)
	k := eval[float64](b, element("[data-control=k]")+".valueAsNumber")
	if k == 2 {
		t.Fatal("the slider did not move")
	}
	expect(estimates(edited, k))

	// These two are no longer the pre-rendered texts.
	b.resetPage()
	expect("1.31688", "1.23458")
}

func TestGoingLiveMovesNothing(t *testing.T) {
	b := newTab(t)
	b.onEachPage(`const compile = WebAssembly.compileStreaming, held = new Promise((resolve) => window.letWasmIn = resolve);
		WebAssembly.compileStreaming = (response) => held.then(() => compile(response))`)
	b.navigate("posterior.html")
	b.reach(".chart")
	b.waitFor(element(".chart svg path") + " && document.fonts.ready")
	const layout = `JSON.stringify([...document.querySelectorAll(".block, .chart")].map((e) => e.getBoundingClientRect()))`
	before := eval[string](b, layout)
	b.run(`window.firstChart = document.querySelector(".chart svg"); letWasmIn()`)
	b.waitReady()
	if after := eval[string](b, layout); after != before {
		t.Errorf("the layout changed from\n%s\nto\n%s", before, after)
	}
	if !eval[bool](b, "firstChart.isConnected") {
		t.Error("the first figure was thrown away and made again")
	}
}

func TestABadFormulaKeepsTheLastGoodFigure(t *testing.T) {
	b := openNotebook(t, cellOf("a", "X ~ Normal(0, 1)\nY = X^2\nplot(Y)\nmean(X)")+cellOf("b", "mean(Y)"))
	const broken = "X ~ Normal(0, 1)\nY = 1/2X\nplot(Y)\nmean(X)"
	b.write("#block-a", broken)
	b.waitText("#block-a .problem", "Line 2: ")
	b.waitText("#block-a .problem", "ambiguous")
	b.waitText("#block-b .problem", "ambiguous")
	b.expectValues("0")
	if b.count("#block-a .problem") != 1 || b.count("#block-a .tok-error") == 0 || b.count("#block-a .stale .chart svg") != 1 {
		t.Errorf("want one message, an underline and the old figure dimmed, in %s", b.text("#block-a"))
	}

	b.write("#block-a", "X ~ Normal(0, 1)\nY = X + 3\nplot(Y)\nmean(X)")
	b.expectValues("0", "3")
	if n := b.count(".problem, .stale, .tok-error"); n > 0 {
		t.Errorf("%d signs of the mistake are left", n)
	}
}

func TestAFigureCanBeReadAndTakenAway(t *testing.T) {
	b := openNotebook(t, cellOf("a", "top = slider(1, 9, 2, step = 1)\nsample(Uniform(0, top), 500)"))
	summary := b.text(".figure-summary")
	b.run(element("[data-control=top]") + ".focus()")
	b.press(kb.End)
	if b.waitReady(); b.text(".figure-summary") == summary {
		t.Errorf("the summary does not follow the figure: %s", summary)
	}
	b.use("[data-do=values]")
	b.waitFor(element(".figure tbody td"))

	if svg := b.downloaded("a.svg", func() { b.use("[data-do=svg]") }); !strings.HasPrefix(svg, "<svg") || strings.Contains(svg, "var(--") {
		t.Errorf("the SVG does not stand alone: %.200s", svg)
	}
	if png := b.downloaded("a.png", func() { b.use("[data-do=png]") }); !strings.HasPrefix(png, "\x89PNG") {
		t.Errorf("the PNG starts with %.8q", png)
	}
	rows := strings.Split(strings.TrimSpace(b.downloaded("a-draws.csv", func() { b.use("[data-do=csv]") })), "\n")
	if len(rows) != 501 || !strings.Contains(strings.Join(rows, " "), " 8.") {
		t.Errorf("the CSV has %d rows, want a header and 500 draws up to 9", len(rows))
	}
}
