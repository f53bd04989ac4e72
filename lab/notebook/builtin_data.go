package notebook

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"pushforward/lab/formula"
	"pushforward/lab/table"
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

// table reads an attached file, or failing that one beside the notebook.
func (s *Session) table(file string) (*table.Table, error) {
	if t := s.tables[file]; t != nil {
		return t, nil
	}
	text, err := s.readFile(file)
	if err != nil {
		return nil, err
	}
	t, err := table.Read(text)
	if err != nil {
		return nil, fmt.Errorf("in %s, %w", file, err)
	}
	s.tables[file] = t
	return t, nil
}

func (s *Session) readFile(file string) (string, error) {
	if text, ok := s.files[file]; ok {
		return text, nil
	}
	name := path.Clean(file)
	if text, ok := s.files[name]; ok {
		return text, nil
	}
	if !fs.ValidPath(name) {
		return "", fmt.Errorf("%q is outside the notebook's folder: put the file beside the notebook, or attach it", file)
	}
	if s.ReadFile != nil && name != "." {
		if text, err := s.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
			return text, err
		}
	}
	message := fmt.Sprintf("there is no file named %q: attach it to the notebook, or put it beside it", file)
	if len(s.files) > 0 {
		message += ". Attached are " + strings.Join(slices.Sorted(maps.Keys(s.files)), ", ")
	}
	return "", errors.New(message)
}
