package ui

import (
	"html"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"
)

// A slot holds what Vugu must not touch: prose, a chart, an editor. To Vugu it
// is an empty element, whose one child is a node that the slot keeps.
type slot struct {
	key, class, style string
	node              js.Value
	// adopted marks a node that came with the page and has not been shown anything since.
	adopted bool
	// content is what the markup was made from.
	content string
	// markup is kept only where there is no node to put it in: at build time.
	markup string
}

// Build implements vugu.Builder.
func (s *slot) Build(*vugu.BuildIn) *vugu.BuildOut {
	// Vugu reuses any element of the right tag, children and all. With a tag of its own, a slot only ever becomes another slot.
	n := &vugu.VGNode{Type: vugu.ElementNode, Data: "lab-slot"}
	n.Attr = []vugu.VGAttribute{{Key: "class", Val: "slot"}}
	if inBrowser {
		n.JSPopulateHandler = vugu.JSValueFunc(s.fill)
	} else {
		n.AddAttrInterface("data-slot", s.key)
		n.SetInnerHTML(vugu.HTML(`<div class="` + s.class + `" style="` + html.EscapeString(s.style) + `">` + s.markup + `</div>`))
	}
	return &vugu.BuildOut{Out: []*vugu.VGNode{n}}
}

func (s *slot) fill(holder js.Value) {
	if !holder.Call("isSameNode", s.element().Get("parentNode")).Bool() {
		holder.Call("replaceChildren", s.node)
	}
}

func (s *slot) element() js.Value {
	if s.node.IsUndefined() {
		s.node = page().Call("createElement", "div")
		s.node.Set("className", s.class)
	}
	return s.node
}

// show fills the slot with the markup of content, unless that is there already.
func (s *slot) show(content string, markup func() string) {
	switch {
	case s.adopted:
		s.adopted = false
	case content == s.content:
		return
	case inBrowser:
		s.element().Set("innerHTML", markup())
	default:
		s.markup = markup()
	}
	s.content = content
}

// setStyle sets the style attribute of the slot's node.
func (s *slot) setStyle(style string) {
	if inBrowser && style != s.style {
		s.element().Call("setAttribute", "style", style)
	}
	s.style = style
}

// collectSlots returns the nodes of the pre-rendered slots, by key.
func collectSlots() map[string]js.Value {
	nodes := map[string]js.Value{}
	for _, holder := range selectAll(page(), "[data-slot]") {
		nodes[attribute(holder, "data-slot")] = holder.Get("firstChild")
	}
	return nodes
}
