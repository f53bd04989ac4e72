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

// Storage is the browser's store of text by key, which all pages of an origin share.
type Storage interface {
	Keys() ([]string, error)
	// Get returns "" for a key that is not there.
	Get(key string) string
	Set(key, value string) error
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
	shelved       bool
	// refusal is why storage last refused a long text, of refusedLength bytes.
	refusal       error
	refusedLength int
	stored        changes           // as this tab last read or wrote them
	damaged       map[string]string // the entries that could not be read, by block id
}

// Load returns the notebook with the saved changes made to it. If storage is
// blocked it returns the original, and the reason.
func (a *Autosave) Load() (document.Document, error) {
	keys, err := a.storage.Keys()
	a.stored, a.damaged, a.shelved = changes{}, map[string]string{}, slices.Contains(keys, a.fileKey)
	for _, key := range keys {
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
	return merged, err
}

func decode(text string) (c change, readable bool) {
	if json.Unmarshal([]byte(text), &c) != nil || c.Format != SavedVersion {
		return change{}, false
	}
	kinds := []document.Kind{document.Text, document.Cell, document.Exercise, document.Data}
	return c, c.Written == nil || slices.Contains(kinds, c.Written.Kind)
}

// Save stores how current differs from the original. What does not fit is
// reported and tried again later; everything else is saved all the same.
func (a *Autosave) Save(current document.Document) error {
	next := compare(a.original, current, a.stored)
	for id := range a.stored {
		if _, kept := next[id]; !kept {
			a.storage.Remove(a.prefix + id)
			delete(a.stored, id)
			a.Retry()
		}
	}
	var failure error
	if len(next) > 0 {
		failure = a.Shelve()
	}
	for id, c := range next {
		if reflect.DeepEqual(c, a.stored[id]) {
			continue
		}
		if err := a.write(id, c); err != nil {
			failure = err
		}
	}
	return failure
}

// asideMark ends the key of a damaged entry whose own key was needed again.
const asideMark = " (damaged)"

func (a *Autosave) write(id string, c change) error {
	if text, inTheWay := a.damaged[id]; inTheWay {
		aside := id + " " + fingerprint(text) + asideMark
		if err := a.storage.Set(a.prefix+aside, text); err != nil {
			return err
		}
		a.damaged[aside] = text
		delete(a.damaged, id)
	}
	length := 0
	if c.Written != nil {
		length = len(c.Written.Source)
	}
	return a.try(length, func() error {
		text, err := json.Marshal(c)
		if err == nil {
			err = a.storage.Set(a.prefix+id, string(text))
		}
		if err == nil {
			a.stored[id] = c
		}
		return err
	})
}

// longText is the length from which a text takes too long to offer again at every keystroke.
const longText = 100_000

// try stores a text of some length, unless one as long has just been refused.
func (a *Autosave) try(length int, store func() error) error {
	if a.refusal != nil && length >= a.refusedLength {
		return a.refusal
	}
	err := store()
	if err != nil && length >= longText {
		a.refusal, a.refusedLength = err, length
	}
	return err
}

// Retry has the next Save offer long texts again, as there may now be room.
func (a *Autosave) Retry() { a.refusal = nil }

// Shelve stores a notebook from outside the course, so that it can be found again.
func (a *Autosave) Shelve() error {
	if a.file == "" || a.shelved {
		return nil
	}
	err := a.try(len(a.file), func() error { return a.storage.Set(a.fileKey, a.file) })
	a.shelved = err == nil
	return err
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
