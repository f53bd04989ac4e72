package work

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"pushforward/lab/document"
)

var errFull = errors.New("full")

// memory is a Storage that refuses values longer than limit, if it has one.
type memory struct {
	entries map[string]string
	limit   int
	refused int
}

func (m *memory) Keys() ([]string, error) { return slices.Collect(maps.Keys(m.entries)), nil }
func (m *memory) Get(key string) string   { return m.entries[key] }
func (m *memory) Remove(key string)       { delete(m.entries, key) }

func (m *memory) Set(key, value string) error {
	if m.limit > 0 && len(value) > m.limit {
		m.refused++
		return errFull
	}
	m.entries[key] = value
	return nil
}

func newShelf() (Shelf, *memory) {
	storage := &memory{entries: map[string]string{}}
	return Shelf{storage, "/course/"}, storage
}

// lesson makes a document of cells from a description such as "a=1 b=2".
func lesson(cells string) document.Document {
	d := document.Document{ID: "lesson"}
	for _, description := range strings.Fields(cells) {
		d.Blocks = append(d.Blocks, cell(description))
	}
	return d
}

func cell(description string) document.Block {
	id, source, _ := strings.Cut(description, "=")
	return document.Block{Kind: document.Cell, ID: id, Source: source}
}

func expect(t *testing.T, d document.Document, want string) {
	t.Helper()
	var cells []string
	for _, b := range d.Blocks {
		cells = append(cells, b.ID+"="+b.Source)
	}
	if got := strings.Join(cells, " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A tab is a lesson open in the browser.
type tab struct {
	Draft
	*Autosave
}

func openTab(t *testing.T, shelf Shelf, cells string) *tab {
	t.Helper()
	autosave := shelf.Page(lesson(cells))
	current, err := autosave.Load()
	if err != nil {
		t.Fatal(err)
	}
	return &tab{Draft{Original: lesson(cells), Current: current}, autosave}
}

func (b *tab) save(t *testing.T) {
	t.Helper()
	if err := b.Save(b.Current); err != nil {
		t.Fatal(err)
	}
}
