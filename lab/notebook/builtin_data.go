package notebook

import (
	"fmt"

	"pushforward/lab/formula"
)

// ExampleFiles are the data files that the built-ins' examples read.
var ExampleFiles = map[string]string{"lifetimes.csv": "part,hours\n1,112\n2,38.5\n3,240\n4,71\n"}

func init() {
	register(Data, Builtin{
		Signature: "data(file, column) or data(file)",
		Doc:       "A column of a CSV or TSV file that is attached to the notebook or lies beside it. The column may be left out where there is only one.",
		Example:   `t = data("lifetimes.csv", "hours")` + "\nmean(t)",
		run:       data,
	})
}

func data(c *call) (Value, error) {
	file, heading := c.arg("file").text(), ""
	if c.has("column") {
		heading = c.arg("column").text()
	}
	t, err := c.table(file)
	c.arg("file").check(err)
	column, err := t.Column(heading)
	if err != nil {
		return nil, fmt.Errorf("in %s, %w", file, err)
	}
	if column.Skipped > 0 {
		c.note("%s: read %s, and skipped %s.", file, plural(len(column.Values), "value"), plural(column.Skipped, "empty cell"))
	}
	return formula.Column(column.Values, column.Rows), nil
}
