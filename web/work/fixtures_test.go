package work

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pushforward/lab/document"
)

// memory is a Storage.
type memory map[string]string

func (m memory) Keys() []string        { return slices.Collect(maps.Keys(m)) }
func (m memory) Get(key string) string { return m[key] }
func (m memory) Set(key, value string) { m[key] = value }
func (m memory) Remove(key string)     { delete(m, key) }

func newShelf() (Shelf, memory) {
	storage := memory{}
	return Shelf{storage}, storage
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

func openTab(shelf Shelf, cells string) *tab {
	autosave := shelf.Page(lesson(cells))
	return &tab{Draft{Original: lesson(cells), Current: autosave.Load()}, autosave}
}

func (b *tab) save() { b.Save(b.Current) }
