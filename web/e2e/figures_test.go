package e2e

import (
	"fmt"
	"image/png"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	firstHandle  = ".chart-handle"
	firstControl = ".control input"
	// picture is JavaScript for all the lines and areas of the first chart.
	picture = `[...document.querySelectorAll(".chart path")].map((p) => p.getAttribute("d") + p.getAttribute("transform")).join()`

	stripCell = "X ~ Uniform(0, 2)\nY = X^3 + X\nareas(X, Y, at = 1)"
)

var draggableFigures = map[string]string{
	"areas":  stripCell,
	"rain":   "rain(Gamma(3, 1))",
	"warp":   "A ~ Uniform(1, 2)\nB ~ Uniform(0, 1)\nwarp(A, B, A^2, A*B)",
	"levels": "A ~ Uniform(0, 1)\nB ~ Uniform(0, 1)\nlevels(A, B, A + 2B, at = 1)",
}

var playableFigures = map[string]string{
	"rain":    "rain(Gamma(3, 1))",
	"darts":   "darts(Beta(2, 3))",
	"scatter": "A ~ Normal(0, 1)\nB ~ Normal(0, 1)\nscatter(A, B, keep = A < B)",
	"beads":   "T ~ Uniform(0, 3)\nbeads(T, cos(T), T^2)",
}

type spot struct{ X, Y float64 }

func (b *tab) centreOf(selector string) spot {
	b.t.Helper()
	box := eval[struct{ X, Y, Width, Height float64 }](b, element(selector)+".getBoundingClientRect().toJSON()")
	return spot{box.X + box.Width/2, box.Y + box.Height/2}
}

func (b *tab) dragByMouse(from, to spot) {
	b.t.Helper()
	b.do(
		chromedp.MouseEvent("mousePressed", from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", to.X, to.Y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", to.X, to.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
}

func (b *tab) dragByTouch(from, to spot) {
	b.t.Helper()
	const steps = 8
	kind := input.DispatchTouchEventType("touchStart")
	for i := range steps + 1 {
		share := float64(i) / steps
		finger := &input.TouchPoint{X: from.X + share*(to.X-from.X), Y: from.Y + share*(to.Y-from.Y)}
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{finger}})
		kind = "touchMove"
	}
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
}

func (b *tab) becomePhone() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.waitFor(`document.querySelector(".chart svg").width.baseVal.value <= 360`)
}

// expectRedraw checks that an action changes both the picture and its summary.
func (b *tab) expectRedraw(action func()) {
	b.t.Helper()
	b.run(`window.before = [` + picture + `, document.querySelector(".figure-summary").textContent]`)
	action()
	b.waitFor(picture + ` !== before[0] && document.querySelector(".figure-summary").textContent !== before[1]`)
	b.waitReady()
}

func (b *tab) controlValue() float64 {
	b.t.Helper()
	return eval[float64](b, element(firstControl)+".valueAsNumber")
}

func TestFiguresAreDraggedByMouseKeyboardAndTouch(t *testing.T) {
	for name, source := range draggableFigures {
		t.Run(name, func(t *testing.T) {
			b := openNotebook(t, cellOf("figure", source))
			expectGrowth := func(way string, action func()) {
				t.Helper()
				before := b.controlValue()
				b.expectRedraw(action)
				if after := b.controlValue(); after <= before {
					t.Errorf("by %s the control went from %v to %v", way, before, after)
				}
			}
			upAndRight := func(drag func(from, to spot)) func() {
				return func() {
					b.reach(firstHandle)
					from := b.centreOf(firstHandle)
					drag(from, spot{from.X + 22, from.Y - 22})
				}
			}
			expectGrowth("mouse", upAndRight(b.dragByMouse))
			expectGrowth("keyboard", func() {
				b.run(element(firstControl) + ".focus()")
				b.press(kb.ArrowRight)
			})
			b.becomePhone()
			expectGrowth("touch", upAndRight(b.dragByTouch))
		})
	}
}

func TestFiguresAreSteppedAndPlayed(t *testing.T) {
	for name, source := range playableFigures {
		t.Run(name, func(t *testing.T) {
			b := openNotebook(t, cellOf("figure", source))
			b.expectRedraw(func() {
				b.run(element("[data-do=step]") + ".focus()")
				b.press(kb.Enter)
			})
			b.expectRedraw(func() {
				before := b.text(".figure-summary")
				b.reach("[data-do=play]")
				b.click("[data-do=play]")
				b.waitFor(fmt.Sprintf("%s.textContent !== %q", element(".figure-summary"), before))
				b.click("[data-do=play]")
			})
		})
	}
}

func TestStillFiguresFollowASlider(t *testing.T) {
	const model = "k = slider(1, 4, 2)\nll(r) = loglik(Exponential(r), [1, 4, 0.5])\n"
	for name, source := range map[string]string{
		"variable": "Gamma(k, 1)",
		"plot":     "plot(Normal(k, 1), mark(k, \"k\"))",
		"stems":    "stems(r -> Exponential(r), [1, 4, 0.5], k)",
		"bayes":    "bayes(Uniform(0.1, 2), loglik = ll, map = r -> r^k)",
		"square":   "square(ll, r -> r^k, 0.1, 2, of = \"map\")",
	} {
		t.Run(name, func(t *testing.T) {
			b := openNotebook(t, cellOf("figure", model+source))
			b.expectRedraw(func() { b.dragSlider(firstControl, 0.8) })
		})
	}
}

func TestAHandleLandsWhereItIsDropped(t *testing.T) {
	b := openNotebook(t, cellOf("figure", stripCell))
	b.reach(".chart")
	// The second handle moves along the input's axis, and the third along the output's.
	for handle, by := range map[string]spot{".chart-handle:nth-child(2)": {-40, 0}, ".chart-handle:nth-child(3)": {0, -40}} {
		from := b.centreOf(handle)
		to := spot{from.X + by.X, from.Y + by.Y}
		b.expectRedraw(func() { b.dragByMouse(from, to) })
		if got := b.centreOf(handle); math.Hypot(got.X-to.X, got.Y-to.Y) > 3 {
			t.Errorf("%s was dropped at %v and stands at %v", handle, to, got)
		}
	}
	x := b.controlValue()
	stretch, err := strconv.ParseFloat(b.text(".readouts div:nth-child(3) dd"), 64)
	if err != nil || math.Abs(stretch/(3*x*x+1)-1) > 0.01 {
		t.Errorf("the stretch at %v reads %v (%v)", x, stretch, err)
	}
}

// lit is JavaScript for the boxes on the screen of the first chart's strongly filled areas.
const lit = `[...document.querySelectorAll('.chart path[fill-opacity="0.7"]')].map((p) => p.getBoundingClientRect().toJSON())`

func TestEqualProbabilitiesCoverEqualAreasOfTheScreen(t *testing.T) {
	b := openNotebook(t, cellOf("figure", "X ~ Uniform(0, 1)\nareas(X, 2X, at = 0.7, width = 0.3)"))
	check := func() {
		t.Helper()
		boxes := eval[[]struct{ X, Y, Width, Height float64 }](b, lit)
		if len(boxes) != 4 {
			t.Fatalf("%d areas are lit, want the strip, its image and the two rectangles", len(boxes))
		}
		strip, image, before, after := boxes[0], boxes[1], boxes[2], boxes[3]
		for what, ratio := range map[string]float64{
			"the image's area":     image.Width * image.Height / (strip.Width * strip.Height),
			"half its width":       image.Height / strip.Width / 2, // it lies on its side
			"the rectangles' area": after.Width * after.Height / (before.Width * before.Height),
			"half their stretch":   after.Width / before.Width / 2,
		} {
			if math.Abs(ratio-1) > 0.005 {
				t.Errorf("%s is %v times what it should be", what, ratio)
			}
		}
		if handle := b.centreOf(firstHandle); math.Abs(strip.X+strip.Width/2-handle.X) > 0.5 {
			t.Errorf("the strip is at %+v, and its handle at %v", strip, handle)
		}
	}
	check()
	b.becomePhone()
	check()
}

func TestAChartGrowsWithTheTypeAndIsStillDraggedTrue(t *testing.T) {
	b := openNotebook(t, cellOf("figure", stripCell))
	const textHeight = `document.querySelector(".chart text").getBoundingClientRect().height`
	b.run("window.usual = " + textHeight + `; document.documentElement.style.fontSize = "200%"`)
	b.waitFor(textHeight + " > 1.8 * usual")
	const handle = ".chart-handle:nth-child(2)"
	b.reach(handle)
	from := b.centreOf(handle)
	b.expectRedraw(func() { b.dragByMouse(from, spot{from.X - 90, from.Y}) })
	if got := b.centreOf(handle); math.Abs(got.X-(from.X-90)) > 3 {
		t.Errorf("the handle went from %v to %v", from, got)
	}
}

func TestThePointerReadsValuesOffACurve(t *testing.T) {
	b := openNotebook(t, cellOf("figure", `plot(label(Binomial(2, 0.5)*1e-20, "<b>coins"))`))
	b.reach(".chart")
	tip := b.centreOf(`.chart path[fill="var(--out)"] + path[fill="var(--out)"]`)
	b.do(chromedp.MouseEvent("mouseMoved", tip.X+5, tip.Y+5))
	b.waitText(".chart-probe:not([hidden])", "<b>coins ≈ (1e−20, 0.5)")
	b.press(kb.Escape)
	b.waitFor(element(".chart-probe[hidden]"))
}

func TestTextsStayInsideAChartAndClearOfEachOther(t *testing.T) {
	b := openNotebook(t, cellOf("figure", `Y = min(Exponential(1), 2)
plot(Y, mark(0.5, "a first mark"), mark(0.55, "a second mark"), mark(0.6, "a third"), mark(2, "at the very end"))`))
	b.becomePhone()
	faults := eval[[]string](b, `(() => {
		const chart = document.querySelector(".chart svg").getBoundingClientRect();
		const texts = [...document.querySelectorAll(".chart text[paint-order]")].map((t) => [t.textContent, t.getBoundingClientRect()]);
		const covers = (a, b) => a !== b && a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 14;
		return texts.length !== 5 ? ["the number of texts"] : texts.filter(([, box]) =>
			box.left < chart.left || box.right > chart.right || texts.some(([, other]) => covers(box, other))).map(([text]) => text);
	})()`)
	if len(faults) > 0 {
		t.Errorf("out of place: %q", faults)
	}
}

func TestASwipeOverAFigureScrollsThePage(t *testing.T) {
	b := openNotebook(t, cellOf("figure", stripCell)+cellOf("more", stripCell))
	b.becomePhone()
	b.reach(".chart")
	b.run("window.start = scrollY")
	knob := b.centreOf(firstHandle)
	b.dragByTouch(spot{knob.X + 50, knob.Y + 20}, spot{knob.X + 50, knob.Y - 100})
	b.waitFor("scrollY > start + 50")
	if got := b.controlValue(); got != 1 {
		t.Errorf("the swipe moved the strip to %v", got)
	}
}

func TestAxesHoldStillDuringADrag(t *testing.T) {
	const labels = `[...document.querySelectorAll(".chart text")].map((t) => t.textContent + t.getAttribute("transform")).join()`
	b := openNotebook(t, cellOf("figure", "m = slider(0, 2, 1)\nX ~ Normal(m, 1)\nplot(X)"))
	b.reach(firstControl)
	thumb, before := b.centreOf(firstControl), eval[string](b, labels)
	b.expectRedraw(func() {
		b.do(chromedp.MouseEvent("mousePressed", thumb.X, thumb.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
			chromedp.MouseEvent("mouseMoved", thumb.X+60, thumb.Y, chromedp.ButtonLeft))
	})
	if during := eval[string](b, labels); during != before {
		t.Errorf("the axes moved from %s to %s", before, during)
	}
	b.do(chromedp.MouseEvent("mouseReleased", thumb.X+60, thumb.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.waitFor(fmt.Sprintf("%s !== %q", labels, before))
}

func TestTextInAChartStaysText(t *testing.T) {
	texts := []string{"<img src=x>", "{b} {c} $&", "{a|rich}", "</svg><b>", "{value} &amp;"}
	b := openNotebook(t, cellOf("figure", fmt.Sprintf(
		"plot(label(sin, %q), cos, mark(1, %q), title = %q, xlabel = %q, ylabel = %q)", texts[0], texts[1], texts[2], texts[3], texts[4])))
	drawn := eval[string](b, `[...document.querySelectorAll(".chart text")].map((t) => t.textContent).join("\n")`)
	for _, text := range texts {
		if !strings.Contains(drawn, text) {
			t.Errorf("%q is not among:\n%s", text, drawn)
		}
	}
	if b.count(".figure img, .figure b") != 0 {
		t.Error("text became markup")
	}
}

func TestAFigureFollowsTheThemeAndIsSavedInIt(t *testing.T) {
	const curve = `getComputedStyle(document.querySelector('.chart [stroke="var(--out)"]')).stroke`
	b := openNotebook(t, cellOf("figure", stripCell))
	light := eval[string](b, curve)
	b.setTheme("dark")
	if dark := eval[string](b, curve); dark == light || !strings.HasPrefix(dark, "rgb") {
		t.Errorf("the curve is %s in the light and %s in the dark", light, dark)
	}
	out := eval[string](b, `getComputedStyle(document.body).getPropertyValue("--out")`)
	if svg := b.downloaded("figure.svg", func() { b.use("[data-do=svg]") }); strings.Contains(svg, "var(") || !strings.Contains(svg, out) {
		t.Errorf("the SVG lacks the colour %s, or needs the page's", out)
	}
	image, err := png.Decode(strings.NewReader(b.downloaded("figure.png", func() { b.use("[data-do=png]") })))
	b.check(err)
	if r, _, _, alpha := image.At(1, 1).RGBA(); alpha != 0xffff || r > 0x4000 || image.Bounds().Dx() < 1500 {
		t.Errorf("the PNG is %v, with %v in its corner", image.Bounds(), image.At(1, 1))
	}
}
