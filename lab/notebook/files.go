package notebook

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"pushforward/lab/table"
)

// A parsedFile is a data file as a table, or the reason why it is not one.
type parsedFile struct {
	table *table.Table
	err   error
}

// Table reads an attached file, or failing that one beside the notebook. It is read once for all cells.
func (s *Session) Table(file string) (*table.Table, error) {
	if parsed, ok := s.tables[file]; ok {
		return parsed.table, parsed.err
	}
	text, err := s.readFile(file)
	if err != nil {
		return nil, err // it may be there next time
	}
	t, err := table.Read(text)
	if err != nil {
		err = fmt.Errorf("in %s, %w", file, err)
	}
	s.tables[file] = parsedFile{t, err}
	return t, err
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
