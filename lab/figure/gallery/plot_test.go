package gallery_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pushforward/lab/figure"
	"pushforward/lab/figure/scene"
	"pushforward/lab/formula"
	"pushforward/lab/notebook"
)

func TestPlotChoosesItsRange(t *testing.T) {
	for _, c := range []struct {
		source       string
		holds, fitIn figure.Range
	}{
		{"plot(Normal(0, 1))", figure.Range{Lo: -3, Hi: 3}, figure.Range{Lo: -4, Hi: 4}},
		{"plot(Cauchy(0, 1))", figure.Range{Lo: -6, Hi: 6}, figure.Range{Lo: -12, Hi: 12}},
		{"plot(Beta(2, 5))", figure.Range{Lo: 0, Hi: 1}, figure.Range{Lo: -0.1, Hi: 1.1}},
		{"plot(Normal(1e9, 0.01))", figure.Range{Lo: 1e9 - 0.03, Hi: 1e9 + 0.03}, figure.Range{Lo: 1e9 - 0.04, Hi: 1e9 + 0.04}},
		{"plot(Exponential(1e30))", figure.Range{Lo: 0, Hi: 4e-30}, figure.Range{Lo: -1e-30, Hi: 9e-30}},
		{"plot(Poisson(1000))", figure.Range{Lo: 910, Hi: 1090}, figure.Range{Lo: 850, Hi: 1150}},
		{"plot(max(Normal(0, 1), 1.5))", figure.Range{Lo: 1.5, Hi: 3}, figure.Range{Lo: 1, Hi: 5}},
		{"plot(sample(Cauchy(0, 1), 1e4))", figure.Range{Lo: -6, Hi: 6}, figure.Range{Lo: -14, Hi: 14}},
		{"plot(x -> exp(-(x - 70)^2))", figure.Range{Lo: 68, Hi: 72}, figure.Range{Lo: 65, Hi: 75}},
		{"plot(x -> sqrt(1 - x^2))", figure.Range{Lo: -1, Hi: 1}, figure.Range{Lo: -1.2, Hi: 1.2}},
		{`plot(Normal(0, 1), mark(9, "far"))`, figure.Range{Lo: -3, Hi: 9}, figure.Range{Lo: -5, Hi: 10}},
	} {
		x := show(t, c.source).Panels[0].X
		if !x.Holds(c.holds.Lo) || !x.Holds(c.holds.Hi) || !c.fitIn.Holds(x.Lo) || !c.fitIn.Holds(x.Hi) {
			t.Errorf("%s runs from %v to %v", c.source, x.Lo, x.Hi)
		}
	}
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	f := show(t, "plot(Cauchy(0, 1), from = -1, to = 1)")
	if len(f.Notes) != 1 || !strings.HasPrefix(f.Notes[0], "About 50% of the probability") {
		t.Errorf("the notes are %q", f.Notes)
	}
}

func TestADensityTooSlowToTraceIsShownByDraws(t *testing.T) {
	f := show(t, "X ~ Normal(0, 1)\nplot(sin(10X)*cos(10Normal(0, 1)) + X)")
	if len(layers(f.Panels[0], figure.Line)) > 0 || !strings.Contains(strings.Join(f.Notes, " "), "would take too long") {
		t.Errorf("the notes are %q", f.Notes)
	}
}

func TestAPoleIsAnArrowAndDoesNotSetTheScale(t *testing.T) {
	p := show(t, "plot(cos(Uniform(0, 2pi)))").Panels[0]
	arrows := layers(p, figure.Dots)[0]
	if !slices.Equal(arrows.Texts, []string{"∞", "∞"}) || arrows.Points[0].X != -1 || arrows.Points[1].X != 1 || p.Y.Hi > 4 {
		t.Errorf("the arrows are %+v, under a top of %v", arrows, p.Y.Hi)
	}
}

func TestASpikeBetweenGridPointsIsDrawn(t *testing.T) {
	const bump = "x -> exp(-x^2/2) + 1e4*exp(-((x - 1.2345)/1e-5)^2/2)"
	for source, height := range map[string]float64{
		"plot(Density(" + bump + ", -5, 5))":    1e4 / 1.1 / math.Sqrt(2*math.Pi),
		"plot(" + bump + ", from = -5, to = 5)": 1e4,
	} {
		top := tallest(layers(show(t, source).Panels[0], figure.Line)[0].Points)
		near(t, source+": the spike's place", top.X, 1.2345, 1e-6)
		near(t, source+": the spike's height", top.Y, height, 1e-3)
	}
}

func TestAGapInTheSupportStaysEmpty(t *testing.T) {
	for _, p := range layers(show(t, "plot(1/Uniform(-1, 1))").Panels[0], figure.Line)[0].Points {
		if want := 0.5 / (p.X * p.X); math.Abs(p.X) < 1 && p.Y != 0 || math.Abs(p.X) > 1 && math.Abs(p.Y-want) > 1e-9 {
			t.Fatalf("the density at %v is drawn as %v", p.X, p.Y)
		}
	}
}

func TestNoLineCrossesAJumpOrAPole(t *testing.T) {
	for source, at := range map[string]float64{
		"plot(x -> 1/(x - 0.3), from = -2, to = 2)":   0.3,
		"plot(tan, from = 0, to = 3)":                 math.Pi / 2,
		"plot(x -> floor(x + 0.3), from = 0, to = 3)": 1.7,
	} {
		p := show(t, source).Panels[0]
		points := layers(p, figure.Line)[0].Points
		for i := 1; i < len(points); i++ {
			if a, b := points[i-1], points[i]; math.Abs(a.X-at) < 0.1 && (p.Y.Holds(a.Y) || a.Y*b.Y < 0) && p.Y.Holds(b.Y) && math.Abs(b.Y-a.Y) > (p.Y.Hi-p.Y.Lo)/5 || a.Y*b.Y < -1 {
				t.Errorf("%s joins %v to %v", source, a, b)
			}
		}
		if p.Y.Hi > 50 {
			t.Errorf("%s reaches up to %v", source, p.Y.Hi)
		}
	}
}

func TestAPointMassIsAStemAndNotABar(t *testing.T) {
	f := show(t, "Y = max(Normal(0, 1), 0); plot(Y, sample(Y, 1e5))")
	p := f.Panels[0]
	if tips := layers(p, figure.Dots)[0]; !slices.Equal(tips.Texts, []string{"P = 0.5"}) {
		t.Errorf("the stem says %q", tips.Texts)
	}
	near(t, "the tallest bar", tallest(layers(p, figure.Guide)[0].Points).Y, 1/math.Sqrt(2*math.Pi), 0.06)
}

func TestAHistogramIsOfTheDrawsAndNotOfTheCurve(t *testing.T) {
	p := show(t, "plot(Uniform(0, 1), sample(Beta(2, 1), 1e5))").Panels[0]
	bars := layers(p, figure.Region)[0].Points
	near(t, "the histogram's area", area(bars), 1, 1e-9)
	near(t, "its tallest bar", tallest(bars).Y, 2, 0.06)
	if !p.Y.Holds(tallest(bars).Y) {
		t.Errorf("the bars are cut off at %v", p.Y.Hi)
	}
}

func TestALargeSampleFillsInOnStillAxes(t *testing.T) {
	s, err := sceneOf("plot(sample(Normal(0, 1), 3e6))")
	if err != nil {
		t.Fatal(err)
	}
	first := s.Show("", nil)
	for s.Refine() {
	}
	last := s.Show("", nil)
	if !first.Coarse || last.Coarse || !strings.Contains(last.Summary, "3,000,000") || first.Panels[0].Y != last.Panels[0].Y {
		t.Errorf("first: %v, %s\nlast: %v, %s", first.Coarse, first.Summary, last.Coarse, last.Summary)
	}
}

func TestASecondAxisReadsTheMap(t *testing.T) {
	ticks := show(t, "plot(sin, from = 0.1, to = 5, top = x -> 1/x)").Panels[0].Top.Ticks
	if len(ticks) < 4 {
		t.Fatalf("the ticks are %v", ticks)
	}
	for _, tick := range ticks {
		label := figure.Figure{Readouts: []figure.Readout{{Value: tick.Text}}}
		near(t, "the tick "+tick.Text, reading(t, label, ""), 1/tick.At, 1e-9)
	}
}

func TestALoneVariableHasASummary(t *testing.T) {
	f := show(t, "A ~ Normal(1, 3); B ~ Normal(2, 4); beside(A + B)")
	near(t, "the mean", reading(t, f, "mean"), 3, 1e-6)
	near(t, "the sd", reading(t, f, "sd"), 5, 1e-6)
	if got := readout(t, f, "made from"); got != "A and B" {
		t.Errorf("it is made from %s", got)
	}
	f = show(t, "A, B ~ BivariateNormal(100, 70, 6, 8, 0.5); beside(A + B)")
	if got := readout(t, f, "made from"); got != "A and B" || !strings.Contains(f.Summary, "highest near 170,") {
		t.Errorf("of a correlated pair: made from %s. %s", got, f.Summary)
	}
}

func TestTicksStayReadableFarFromTheOrigin(t *testing.T) {
	ticks, label := figure.Axis{Range: figure.Range{Lo: 1e9 - 0.035, Hi: 1e9 + 0.035}, Label: "X"}.Ticks(4)
	var texts []string
	for _, tick := range ticks {
		texts = append(texts, tick.Text)
	}
	if label != "X − 1e9" || !slices.Equal(texts, []string{"−0.02", "0", "0.02"}) {
		t.Errorf("the axis is %q, with ticks %q", label, texts)
	}
}

func TestHeldAxesGiveWayOnlyWhenThePictureWouldBeLost(t *testing.T) {
	before, nudged, moved := show(t, "plot(Normal(0, 1))"), show(t, "plot(Normal(0.5, 1.2))"), show(t, "plot(Normal(50, 1))")
	nudged.Hold(before)
	moved.Hold(before)
	if nudged.Panels[0].X.Range != before.Panels[0].X.Range || !moved.Panels[0].X.Holds(50) {
		t.Errorf("the ranges are %v and %v", nudged.Panels[0].X.Range, moved.Panels[0].X.Range)
	}
}

func TestASummaryNamesEveryPeak(t *testing.T) {
	for source, want := range map[string]string{
		"plot(cos(Uniform(0, 2pi)))":           "is infinite at −1 and 1.",
		"plot(Binomial(3, 0.5))":               "0.375, at 1 and 2.",
		"plot(Density(x -> sin(x)^2, 0, 2pi))": "highest near 1.6 and 4.7,",
		"plot(Uniform(2, 6))":                  "is flat, at 0.25.",
	} {
		if got := show(t, source).Summary; !strings.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", source, got, want)
		}
	}
}

func TestAWildAnswerDoesNotFlattenTheDraws(t *testing.T) {
	value, err := notebook.NewScope().Eval("Uniform(0, 1)^2")
	if err != nil {
		t.Fatal(err)
	}
	y := formula.NewVar(nil, "y")
	wild := scene.Function{Name: "yours", Body: formula.Exp(formula.Mul(formula.Const(20), y)), Param: y}
	s, err := scene.Answer(scene.Variable{Name: "y", Expr: value.(*formula.Expr)}, wild, 1)
	if err != nil {
		t.Fatal(err)
	}
	p := s.Show("", nil).Panels[0]
	if bar := tallest(named(t, p, "draws of y").Points).Y; bar < p.Y.Hi/3 || len(layers(p, figure.Line)) != 1 {
		t.Errorf("the bars reach %v of %v, under %d curves", bar, p.Y.Hi, len(layers(p, figure.Line)))
	}
}

func TestAnArrowGivesNoHeightThatWasNotReached(t *testing.T) {
	for source, want := range map[string][]string{
		"plot(Pareto(1, 0.3))":                {"0.3"},
		"plot(tanh(Normal(0, 10)))":           {"", "∞"},
		"X ~ Uniform(19, 25); plot(X*sin(X))": {"", "∞"},
	} {
		for _, text := range layers(show(t, source).Panels[0], figure.Dots)[0].Texts {
			if !slices.Contains(want, text) {
				t.Errorf("%s has an arrow that says %q", source, text)
			}
		}
	}
}

func TestWhatTheEyeWouldMissIsNoted(t *testing.T) {
	for source, want := range map[string]string{
		"plot(Gamma(0.01, 1))": "is near 0, too tightly packed",
		"plot(Density(x -> exp(-x^2/2) + exp(-(x - 9000)^2/2), -inf, inf))": "near 0 and 9000",
		"X ~ Normal(0, 1); plot(if(X > 3, 100, X))":                         "a point mass of 0.00135 at 100, outside",
		"plot(Discrete([1e-20, 2e-20, 1], [1, 1, 1]))":                      "too close to tell apart",
		"scatter(Poisson(3), Poisson(2))":                                   "coincide",
	} {
		if notes := strings.Join(show(t, source).Notes, " "); !strings.Contains(notes, want) {
			t.Errorf("%s: the notes are %q", source, notes)
		}
	}
}

func TestAThinSpikeDoesNotFlattenItsCompany(t *testing.T) {
	if top := show(t, "plot(Normal(0, 1), Normal(0, 1e-4))").Panels[0].Y.Hi; top > 0.5 {
		t.Errorf("the axis reaches %v", top)
	}
}

func TestASmallResultIsNotWrittenAsZero(t *testing.T) {
	near(t, "the median", reading(t, show(t, "beside(Discrete([1e-20, 2e-20, 1], [1, 1, 1]))"), "median"), 2e-20, 1e-9)
}

func TestARoleColoursACurveAndItsAxes(t *testing.T) {
	p := show(t, `plot(label(sqrt, "root", role = "output"), from = 1, to = 2, top = sqrt)`).Panels[0]
	if line := layers(p, figure.Line)[0]; line.Role != figure.Output || p.X.Role != figure.Output || p.Top.Role != figure.Input {
		t.Errorf("the curve is %s, its axis %s and the top one %s", line.Role, p.X.Role, p.Top.Role)
	}
}

func TestAJumpIsNotTakenForAPole(t *testing.T) {
	f := show(t, "plot(x -> if(x > 0, exp(-x), 0), from = -1, to = 30)")
	if len(f.Notes) > 0 || !f.Panels[0].Y.Holds(1) {
		t.Errorf("the axis is %v, with the notes %q", f.Panels[0].Y.Range, f.Notes)
	}
}

func TestACurveIsTrueUpToTheHeightThatTheReaderSets(t *testing.T) {
	points := layers(show(t, "plot(x -> -ln(1 - x), from = 0, to = 1, ymax = 7)").Panels[0], figure.Line)[0].Points
	for i := 1; i < len(points); i++ {
		if a, b := points[i-1], points[i]; a.Y < 7 && b.Y > 7 && b.X-a.X > 0.003 { // about two pixels
			t.Errorf("the curve leaves the panel from %v to %v", a, b)
		}
	}
}

func TestWholeNumbersAreLabelledByWhatTheirHeightsMean(t *testing.T) {
	for source, want := range map[string]string{
		"plot([100, 200, 300, 600])": "density", "plot(sample(Poisson(3000), 1e4))": "density", "plot([1, 2, 2, 6])": "probability",
	} {
		if label := show(t, source).Panels[0].Y.Label; label != want {
			t.Errorf("%s has the axis %q, want %q", source, label, want)
		}
	}
}
