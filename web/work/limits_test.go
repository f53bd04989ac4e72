package work

import (
	"strings"
	"testing"

	"pushforward/lab/document"
)

func TestWhatIsWithinTheLimitsCanBeOpenedAgain(t *testing.T) {
	const slack = 3 * frameBytes
	for _, c := range []struct {
		row        string
		rows, more int
		want       string
	}{
		{strings.Repeat("1", 63) + "\n", (document.MaxBytes - slack) / 128, 10, "64 MB"},
		{"1\n", (document.MaxLines - 3*frameLines) / 2, 1, "5000000 lines"},
	} {
		data := func(name string, rows int) document.Block {
			return document.Block{Kind: document.Data, ID: name, Name: name, Source: strings.Repeat(c.row, rows)}
		}
		full := document.Document{Blocks: []document.Block{data("a", c.rows), data("b", c.rows)}}
		if err := CheckLimits(full.Blocks); err != nil {
			t.Errorf("just within %s: %v", c.want, err)
		}
		if _, err := document.Parse(full.Format()); err != nil {
			t.Errorf("just within %s, the file cannot be opened: %v", c.want, err)
		}
		full.Blocks[1] = data("b", c.rows+c.more)
		if err := CheckLimits(full.Blocks); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("just past %s: %v", c.want, err)
		}
	}
}
