package notebook

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

const (
	shownDigits = 6
	shownItems  = 20 // of a list, in its Text
)

// show fills out with a value's text, or returns its figure.
func (in *execution) show(v Value, out *Output, inProse bool) *figure.Scene {
	a := argument{in: in, value: v, source: in.span.In(in.source), span: in.span, callee: "the text"}
	if _, ok := v.(seedValue); ok {
		return nil
	}
	if out.Numbers = a.definite(); out.Numbers != nil {
		out.IsList = kindOf(v) == kindList
		out.Text = formatNumbers(out.Numbers, out.IsList)
		if slices.ContainsFunc(out.Numbers, func(n Number) bool { return n.Unverified }) {
			in.note("Unverified: the search had no bounds to go by, so it could have missed a very narrow peak.")
		}
		return nil
	}
	if inProse {
		a.want("a number")
	}
	switch kindOf(v) {
	case kindFigure, kindVariable, kindSample:
		scene := a.scene()
		out.HasDraws = len(scene.Draws) > 0
		return scene
	case kindText:
		out.Text = `"` + a.text() + `"`
	case kindFunction:
		out.Text = "the function " + a.function().signature()
	case kindList:
		a.fail("a list of random variables cannot be shown: write plot(X, Y), or a, b = sample([X, Y], n)")
	default:
		a.fail("this is %s", describe(v))
	}
	return nil
}

// definite returns the value of a number or the values of a list of numbers, and
// nil for anything else. It fails where the result is not a number, as 0/0 is not.
func (a argument) definite() []Number {
	e, ok := a.value.(*formula.Expr)
	if !ok || !formula.IsClosed(e) {
		return nil
	}
	if values, ok := longList(e); ok {
		numbers := make([]Number, len(values))
		for i, value := range values {
			numbers[i].Value = value
		}
		return numbers
	}
	items := []*formula.Expr{e}
	if kindOf(e) == kindList {
		var err error
		items, err = formula.Items(e)
		a.check(err)
	}
	numbers := make([]Number, len(items))
	for i, item := range items {
		n, err := formula.Evaluate(item)
		if err != nil && len(items) > 1 {
			a.fail("at item %d of the list, %v", i+1, err)
		}
		a.check(err)
		numbers[i] = Number(n)
	}
	return numbers
}

// checkDefined fails as definite does, without the cost of its result. A huge formula
// is left until it is shown, or a long chain of definitions would take quadratic time.
func (a argument) checkDefined() {
	const huge = 500
	if e, ok := a.value.(*formula.Expr); ok && e.Size() < huge {
		if _, ok := longList(e); !ok {
			a.definite()
		}
	}
}

func formatNumbers(numbers []Number, isList bool) string {
	if !isList {
		return numbers[0].String()
	}
	var items []string
	for _, n := range numbers[:min(len(numbers), shownItems)] {
		items = append(items, n.String())
	}
	if len(numbers) > shownItems {
		return "[" + strings.Join(items, ", ") + ", …] (" + plural(len(numbers), "value") + ")"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// String rounds the number for reading. An estimate ends at the second digit of its standard error.
func (n Number) String() string {
	switch {
	case n.Text != "":
		return exponentPadding.Replace(n.Text)
	case n.StdErr == 0:
		return formatFloat(n.Value)
	case n.StdErr <= wide.Tiny: // the mark of an estimate whose error has cancelled
		return formatFloat(n.Value) + " (from an estimate)"
	}
	digits := 2 + math.Floor(math.Log10(math.Abs(n.Value))) - math.Floor(math.Log10(n.StdErr))
	return keepingZeros(n.Value, int(min(max(digits, 1), 15))) + " ± " + keepingZeros(n.StdErr, 2)
}

func keepingZeros(x float64, digits int) string {
	return strings.TrimSuffix(exponentPadding.Replace(strings.Replace(fmt.Sprintf("%#.*g", digits, x), ".e", "e", 1)), ".")
}

// formatFloat writes whole numbers in full, and others to shownDigits.
func formatFloat(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case x == math.Trunc(x) && math.Abs(x) < 1e15:
		return strconv.FormatInt(int64(x), 10)
	}
	return exponentPadding.Replace(strconv.FormatFloat(x, 'g', shownDigits, 64))
}

var exponentPadding = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")
