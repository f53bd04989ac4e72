package work

import (
	"errors"
	"sort"
	"strconv"
	"strings"

	"pushforward/lab/document"
	"pushforward/lab/syntax"
)

// A Shelf is all the work that a reader has saved for one course: changes to
// the course's pages, and notebooks that came from a file or a link.
type Shelf struct{ Storage Storage }

// filePrefix and a notebook's name make the key of its file.
const filePrefix = "file "

func (s Shelf) autosave(section, name string, original document.Document) *Autosave {
	prefix := section + " " + strconv.Quote(name) + " "
	return &Autosave{storage: s.Storage, prefix: prefix, original: original, stored: changes{}}
}

// Page returns the autosave of one of the course's pages.
func (s Shelf) Page(original document.Document) *Autosave {
	return s.autosave("page", original.ID, original)
}

// Answers returns the saved fields of an exercise on one of the course's pages.
func (s Shelf) Answers(page, exercise string) map[string]string {
	c, _ := decode(s.Storage.Get(s.Page(document.Document{ID: page}).prefix + exercise))
	return c.Answers
}

// A Notebook is a file from outside the course. Whatever id it claims, its
// changes are saved under its own Name, so it overwrites no other work.
type Notebook struct {
	Name     string
	Original document.Document
	Autosave *Autosave
}

// Open reads a notebook file. The same text always has the same name, so a
// link that is opened again brings back the changes made to it.
func (s Shelf) Open(file string) (Notebook, error) { return s.open(fingerprint(file), file) }

// Create starts a notebook under a fresh name, and so with no saved changes.
func (s Shelf) Create(name string, d document.Document) (Notebook, error) {
	return s.open(name, d.Format())
}

// Reopen returns a notebook that was shelved.
func (s Shelf) Reopen(name string) (Notebook, error) {
	file := s.Storage.Get(filePrefix + name)
	if file == "" {
		return Notebook{}, errors.New("it is not saved in this browser (to pass a notebook on, use Share or Download)")
	}
	return s.open(name, file)
}

func (s Shelf) open(name, file string) (Notebook, error) {
	original, err := document.Parse(file)
	if err != nil {
		return Notebook{}, err
	}
	if err := checkBlocks(original.Blocks); err != nil {
		return Notebook{}, err
	}
	if strings.TrimSpace(file) == "" {
		return Notebook{}, errors.New("it is empty")
	}
	autosave := s.autosave("notebook", name, *original)
	autosave.fileKey, autosave.file = filePrefix+name, file
	return Notebook{name, *original, autosave}, nil
}

// An Entry names a shelved notebook.
type Entry struct{ Name, Title string }

// List returns the shelved notebooks, by title.
func (s Shelf) List() []Entry {
	var entries []Entry
	for _, key := range s.Storage.Keys() {
		name, isFile := strings.CutPrefix(key, filePrefix)
		if !isFile {
			continue
		}
		entry := Entry{name, "A damaged notebook"}
		if n, err := s.Reopen(name); err == nil {
			entry.Title = listedTitle(n.Autosave.Load())
		}
		entries = append(entries, entry)
	}
	sort.Slice(entries, func(i, j int) bool { return entries[i].Title < entries[j].Title })
	return entries
}

// listedTitle tells untitled notebooks apart by how they start.
func listedTitle(d document.Document) string {
	if d.Title != "" || len(d.Blocks) == 0 || d.Blocks[0].Source == "" {
		return Title(d)
	}
	return "Untitled: " + syntax.Excerpt(d.Blocks[0].Source)
}

// Remove deletes a shelved notebook and its changes.
func (s Shelf) Remove(name string) {
	changes := s.autosave("notebook", name, document.Document{})
	for _, key := range s.Storage.Keys() {
		if changes.Owns(key) || key == filePrefix+name {
			s.Storage.Remove(key)
		}
	}
}

// Title returns a notebook's title, or a stand-in.
func Title(d document.Document) string {
	if strings.TrimSpace(d.Title) == "" {
		return "Untitled notebook"
	}
	return d.Title
}
