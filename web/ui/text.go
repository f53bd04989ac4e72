package ui

import (
	"fmt"
	"html"
	"strings"

	"github.com/vugu/vugu/js"
)

// maxTypeset bounds a text from a reader or a link, since the page waits while it is typeset.
const maxTypeset = 100_000

// Text is a block of Markdown.
type Text struct{ *block }

func (t *Text) text() *slot {
	markdown := t.Source
	if strings.TrimSpace(markdown) == "" {
		markdown = "*Empty text.*"
	}
	s, fresh := t.typeset("text", markdown)
	if fresh && inBrowser {
		var expressions []string
		for _, number := range selectAll(s.element(), "[data-expr]") {
			expressions = append(expressions, attribute(number, "data-expr"))
		}
		t.app.runner.queue.SetExpressions(t.ID, expressions)
	}
	if inBrowser {
		t.showValues(s)
	}
	return s
}

func (t *Text) showValues(s *slot) {
	for _, number := range selectAll(s.element(), "[data-expr]") {
		value, computed := t.result.Values[attribute(number, "data-expr")]
		if !computed {
			value = "…"
		}
		number.Set("textContent", value)
	}
}

// A typesetter turns Markdown into HTML. In the browser that takes a download,
// which is put off until there is text that the page did not come with.
type typesetter struct {
	render func(b *block, markdown string) string
	// known holds the HTML of the page's own texts.
	known     map[string]string
	requested bool
}

// prose returns the slot that shows a part of the block's Markdown.
func (b *block) prose(part, markdown string) *slot {
	s, _ := b.typeset(part, markdown)
	return s
}

// typeset also reports whether the slot's content is new.
func (b *block) typeset(part, markdown string) (s *slot, fresh bool) {
	s, t := b.slot(part, "prose"), &b.app.prose
	if s.adopted {
		t.known[markdown] = s.node.Get("innerHTML").String()
	}
	if known, ok := t.known[markdown]; ok {
		return s, s.show("typeset "+markdown, func() string { return known })
	}
	if t.render != nil {
		return s, s.show("typeset "+markdown, func() string { return t.render(b, markdown) })
	}
	b.app.loadTypesetter()
	return s, s.show("plain "+markdown, func() string { return plain(markdown) })
}

func plain(markdown string) string { return `<p class="plain">` + html.EscapeString(markdown) + "</p>" }

func (a *App) loadTypesetter() {
	if a.prose.requested {
		return
	}
	a.prose.requested = true
	a.await(glue().Call("loadProse"), func(render js.Value, err error) {
		if err != nil {
			a.warn("prose", "Text is shown as it was typed, because the typesetter could not be downloaded.", offer{"Try again", func() {
				a.dismiss("prose")
				a.prose.requested = false
				a.loadTypesetter()
			}})
			return
		}
		a.prose.render = func(_ *block, markdown string) string {
			if len(markdown) > maxTypeset {
				return fmt.Sprintf(`<p class="note">This text is past the limit of %d kB, so it is shown as typed.</p>`, maxTypeset/1000) + plain(markdown)
			}
			// A text that breaks the typesetter must not take the page with it.
			typeset, err := attempt(render, "call", nil, markdown)
			if err != nil || typeset.Type() != js.TypeString {
				return plain(markdown)
			}
			return typeset.String()
		}
		for _, b := range a.blocks {
			b.touch()
		}
	})
}
