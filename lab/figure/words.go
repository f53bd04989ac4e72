package figure

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// digits writes x to n significant digits, with a true minus sign.
func digits(x float64, n int) string {
	switch {
	case math.IsNaN(x):
		return "undefined"
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "−∞"
	case x == 0:
		return "0"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', n, 64), 64)
	text, plain := strconv.FormatFloat(rounded, 'e', -1, 64), strconv.FormatFloat(rounded, 'f', -1, 64)
	if size := math.Abs(rounded); size >= 1e-4 && (size < 1e6 || size < math.Pow10(n) && len(plain) < len(text)-1) {
		text = plain
	}
	return typeset.Replace(text)
}

var typeset = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "-", "−")

// number writes a value for a readout or a summary.
func number(x float64) string { return digits(x, 4) }

// estimate writes a value and its standard error, to the same decimal place.
func estimate(x, stdErr float64) string {
	step := math.Pow10(int(math.Floor(math.Log10(stdErr / 3))))
	return digits(math.Round(x/step)*step, 14) + " ± " + digits(math.Round(stdErr/step)*step, 2)
}

// place writes a position with enough digits to find it within r, which for a
// narrow peak far from the origin is many.
func (r Range) place(x float64) string {
	if math.Abs(x) < 1e-14*r.width() {
		return "0" // what is left is the rounding of the arithmetic that found x
	}
	return r.located(x, 4)
}

// fine writes a position that is itself a result.
func (r Range) fine(x float64) string { return r.located(x, 6) }

// fine tells a whole number from its neighbours, however large it is.
func (a Axis) fine(x float64) string {
	if a.Whole && x == math.Round(x) {
		return digits(x, 15)
	}
	return a.Range.fine(x)
}

// places writes a few positions.
func (r Range) places(xs []float64) string {
	if len(xs) == 0 {
		return "none"
	}
	texts := make([]string, len(xs))
	for i, x := range xs {
		texts[i] = r.fine(x)
	}
	return listed(texts)
}

// near writes a position as well as the eye can read it off the axis.
func (r Range) near(x float64) string {
	step := math.Pow10(int(math.Floor(math.Log10(r.width() / 50))))
	return digits(math.Round(x/step)*step, 14)
}

func (r Range) located(x float64, n int) string {
	extra := math.Log10(math.Abs(x) / r.width())
	if !(extra > 0) {
		extra = 0
	}
	return digits(x, n+int(min(extra, 10)))
}

func percent(share float64) string { return digits(100*share, 3) + "%" }

// roughly starts a sentence with a share that may be an estimate.
func roughly(share float64) string { return "About " + digits(math.Round(100*share), 3) + "%" }

// count writes a whole number with its thousands set apart.
func count(n int) string {
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0 && n >= 10_000; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// sentence makes a note of an error.
func sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".") + "."
	if rest, found := strings.CutPrefix(text, "the "); found {
		return "The " + rest
	}
	return text
}

// listed joins words as prose does.
func listed(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

func shortList(places []string) string {
	const most = 6
	if len(places) > most {
		places = append(places[:most-1], count(len(places)-most+1)+" more places")
	}
	return listed(places)
}

func densityOf(name string) string { return "p(" + name + ")" }

// densityLabel is short enough for the side of a margin.
func densityLabel(name string) string {
	if utf8.RuneCountInString(name) > 10 {
		return "density"
	}
	return densityOf(name)
}

// bracketed brackets a name that is a formula.
func bracketed(name string) string {
	if strings.ContainsAny(name, " +-*/^(") {
		return "(" + name + ")"
	}
	return name
}
