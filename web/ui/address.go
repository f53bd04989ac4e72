package ui

import (
	"strings"

	"github.com/vugu/vugu/js"

	"pushforward/web/work"
)

// The keys of an address's fragment.
const (
	linkKey  = "link"  // a whole notebook, packed
	savedKey = "saved" // the name of a notebook on this browser's shelf
	embedKey = "embed" // the one block to show
)

func location() js.Value { return window().Get("location") }

// followAddress shows the notebook that the address names.
func (a *App) followAddress() {
	hash := strings.TrimPrefix(location().Get("hash").String(), "#")
	keys, isAnchor := map[string]string{}, hash != "" && !strings.Contains(hash, "=")
	if !isAnchor {
		keys = parameters(hash)
	}
	embed, isEmbed := keys[embedKey]
	if a.addressed && isAnchor {
		// The page has scrolled to a heading, and a reload must still find the notebook.
		if a.isForeign() {
			a.restoreAddress()
		}
		return
	}
	if a.addressed && hash == a.fragment && embed == a.embed {
		return
	}
	a.addressed, a.embed, a.fragment = true, embed, ""
	n, err := a.lookUp(keys)
	if n.Autosave == nil {
		n = work.Notebook{Original: a.page, Autosave: a.saving.shelf.Page(a.page)}
	} else {
		a.fragment = hash
	}
	a.present(n)
	root().Call("toggleAttribute", "data-embed", isEmbed)
	if err != nil {
		a.warn("address", "The notebook could not be opened: "+err.Error()+".")
	} else if isEmbed && a.find(embed) == nil {
		a.warn("address", "The cell that was embedded here is no longer in this lesson.")
	}
}

func parameters(fragment string) map[string]string {
	keys := map[string]string{}
	for _, pair := range items(window().Get("Array").Call("from", window().Get("URLSearchParams").New(fragment))) {
		keys[pair.Index(0).String()] = pair.Index(1).String()
	}
	return keys
}

// lookUp returns the notebook that a fragment's keys name, or one with no Autosave if they name none.
func (a *App) lookUp(keys map[string]string) (work.Notebook, error) {
	if name, isSaved := keys[savedKey]; isSaved {
		return a.saving.shelf.Reopen(name)
	}
	link, isLink := keys[linkKey]
	if !isLink {
		return work.Notebook{}, nil
	}
	file, err := work.Unpack(link)
	if err != nil {
		return work.Notebook{}, err
	}
	return a.saving.shelf.Open(file)
}

// restoreAddress makes the address name the notebook on show.
func (a *App) restoreAddress() { window().Get("history").Call("replaceState", nil, "", "#"+a.fragment) }

func (a *App) showTitle() {
	title := work.Title(a.draft.Current)
	root().Call("toggleAttribute", "data-foreign", a.isForeign())
	if heading := page().Call("querySelector", "main h1"); heading.Get("textContent").String() != title {
		heading.Set("textContent", title)
		page().Set("title", title)
	}
}
