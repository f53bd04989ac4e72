package ui

import (
	"errors"
	"fmt"
	"html"
	"strings"

	"github.com/vugu/vugu/js"

	"pushforward/lab/document"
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

func (a *App) openFile(name, text string) {
	n, err := a.saving.shelf.Open(text)
	a.adopt(name, n, err)
}

// create starts a notebook of the reader's own.
func (a *App) create(d document.Document) {
	n, err := a.saving.shelf.Create(freshName(), d)
	a.adopt("The notebook", n, err)
}

// adopt shelves a notebook and shows it, under an address that finds it again.
func (a *App) adopt(name string, n work.Notebook, err error) {
	a.dialog.close()
	if err != nil {
		a.warn("file", name+" could not be opened: "+err.Error()+".")
		return
	}
	a.restoreAddress() // so that Back returns to this notebook
	a.fragment = savedKey + "=" + n.Name
	window().Get("history").Call("pushState", nil, "", "#"+a.fragment)
	a.present(n)
	n.Autosave.Shelve()
	window().Call("scrollTo", 0, 0)
	a.say("Opened " + work.Title(a.draft.Current) + ".")
}

func siteURL(page, fragment string) string {
	return window().Get("URL").New(page+"#"+fragment, location().Get("href")).Get("href").String()
}

// linkTo returns an address that holds a whole notebook.
func linkTo(d document.Document) (string, error) {
	packed, err := work.Pack(d.Format())
	return siteURL(notebookID+".html", linkKey+"="+packed), err
}

func (a *App) share() {
	link, err := linkTo(a.draft.Current)
	a.dialog.show(&Share{
		App: a, Title: "Share this notebook", Label: "Link", Text: link, TooBig: errors.Is(err, work.ErrTooBig),
		About: "The link holds everything on this page: text, cells, sliders, data and answers. Nothing is uploaded.",
	})
}

// offerEmbed gives an iframe of the cell. It points at the lesson, unless that would show something else.
func (b *block) offerEmbed() {
	a := b.app
	only := embedKey + "=" + window().Call("encodeURIComponent", b.ID).String()
	address, err := siteURL("", only), error(nil)
	if needed := work.Embedded(a.draft.Current, b.ID); !work.SameDocument(needed, work.Embedded(a.page, b.ID)) {
		address, err = linkTo(needed)
		address += "&" + only
	}
	snippet := fmt.Sprintf(`<iframe src="%s" title="%s" width="100%%" height="%d" style="border: 0" allow="fullscreen" loading="lazy"></iframe>`,
		html.EscapeString(address), html.EscapeString(work.Title(a.draft.Current)), b.element().Get("offsetHeight").Int()+20)
	a.dialog.show(&Share{
		App: a, Title: "Embed this cell", Label: "HTML", Text: snippet, TooBig: errors.Is(err, work.ErrTooBig),
		About: "Paste this into another page, or into a course site that accepts HTML. The cell stays live there.",
	})
}
