package work

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"pushforward/lab/document"
)

// SavedVersion is the format in which work is saved, and the newest that can be read.
const SavedVersion = 1

// Storage is a store of text by key, which all pages of a course share. It takes
// every change at once, and sees for itself to those that the browser refuses.
type Storage interface {
	Keys() []string
	// Get returns "" for a key that is not there.
	Get(key string) string
	Set(key, value string)
	Remove(key string)
}

// An Autosave keeps one notebook's changes in storage. Each block has a key of
// its own and is written only when it changes, so two tabs do not undo each
// other's work, and damage to one entry costs no other.
type Autosave struct {
	storage  Storage
	prefix   string
	original document.Document
	// file is that of a notebook from outside the course. It is stored under fileKey with the first change.
	file, fileKey string
	stored        changes           // as this tab last read or wrote them
	damaged       map[string]string // the entries that could not be read, by block id
}

// Load returns the notebook with the saved changes made to it.
func (a *Autosave) Load() document.Document {
	a.stored, a.damaged = changes{}, map[string]string{}
	for _, key := range a.storage.Keys() {
		id, ours := strings.CutPrefix(key, a.prefix)
		if !ours {
			continue
		}
		text := a.storage.Get(key)
		if c, readable := decode(text); readable && !strings.HasSuffix(id, asideMark) {
			a.stored[id] = c
		} else {
			a.damaged[id] = text
		}
	}
	merged := a.stored.applyTo(a.original)
	// An answer to an exercise that the author withdrew stays in storage, in case it comes back.
	shown := byID(merged)
	maps.DeleteFunc(a.stored, func(id string, c change) bool {
		_, isShown := shown[id]
		return !isShown && !c.Deleted && id != layoutID
	})
	return merged
}

func decode(text string) (c change, readable bool) {
	if json.Unmarshal([]byte(text), &c) != nil || c.Format != SavedVersion {
		return change{}, false
	}
	kinds := []document.Kind{document.Text, document.Cell, document.Exercise, document.Data}
	return c, c.Written == nil || slices.Contains(kinds, c.Written.Kind)
}

// Save stores how current differs from the original.
func (a *Autosave) Save(current document.Document) {
	next := compare(a.original, current, a.stored)
	if len(next) > 0 {
		a.Shelve()
	}
	for id := range a.stored {
		if _, kept := next[id]; !kept {
			a.storage.Remove(a.prefix + id)
		}
	}
	for id, c := range next {
		if !reflect.DeepEqual(c, a.stored[id]) {
			a.write(id, c)
		}
	}
	a.stored = next
}

// asideMark ends the key of a damaged entry whose own key was needed again.
const asideMark = " (damaged)"

func (a *Autosave) write(id string, c change) {
	if text, inTheWay := a.damaged[id]; inTheWay {
		aside := id + " " + fingerprint(text) + asideMark
		a.storage.Set(a.prefix+aside, text)
		a.damaged[aside] = text
		delete(a.damaged, id)
	}
	text, _ := json.Marshal(c) // only a position that is not finite could fail, and a Draft has none
	a.storage.Set(a.prefix+id, string(text))
}

// Shelve stores a notebook from outside the course, so that it can be found again.
func (a *Autosave) Shelve() {
	if a.file != "" && !slices.Contains(a.storage.Keys(), a.fileKey) {
		a.storage.Set(a.fileKey, a.file)
	}
}

// Owns reports whether a key of the storage belongs to this notebook.
func (a *Autosave) Owns(key string) bool { return strings.HasPrefix(key, a.prefix) }

// Damaged returns the saved text that could not be read, or "" if there is none.
func (a *Autosave) Damaged() string {
	var text strings.Builder
	for _, id := range slices.Sorted(maps.Keys(a.damaged)) {
		text.WriteString(id + "\n" + a.damaged[id] + "\n\n")
	}
	return text.String()
}

// DiscardDamaged removes from storage what could not be read.
func (a *Autosave) DiscardDamaged() {
	for id := range a.damaged {
		a.storage.Remove(a.prefix + id)
	}
	clear(a.damaged)
}

// A Revision is what the author did to a block after the reader edited it.
type Revision int

// The revisions.
const (
	Unrevised Revision = iota
	Rewritten
	Removed
)

// Revision reports what the author has done to a block since the reader edited it.
func (a *Autosave) Revision(id string) Revision {
	w := a.stored[id].Written
	author, i := Find(a.original, id)
	switch {
	case w == nil || w.Basis == "":
		return Unrevised
	case i < 0:
		return Removed
	case w.Basis != fingerprint(author.Source):
		return Rewritten
	}
	return Unrevised
}
