package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortDecimalsAreReadAsByStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		cell := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(8)-3), 'f', random.IntN(9), 64)
		want, _ := strconv.ParseFloat(cell, 64)
		if got, _, ok := shortDecimal(cell); !ok || math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s is read as %v", cell, got)
		}
	}
	for _, cell := range []string{"", "-", ".", "1.", "1.2.3", "1e3", "1,5", "--1", "9007199254740993"} {
		if got, _, ok := shortDecimal(cell); ok {
			t.Errorf("%q is read as %v", cell, got)
		}
	}
}
