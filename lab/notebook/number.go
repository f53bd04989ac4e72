package notebook

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

const (
	shownDigits = 6
	shownItems  = 20 // of a list, in its Text
)

// A Number is a result in full.
type Number formula.Number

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
