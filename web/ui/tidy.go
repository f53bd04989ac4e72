package ui

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vugu/vugu"
)

// maxPiece keeps a text or an attribute well inside the 16 kB at which Vugu's renderer fails.
const maxPiece = 2000

// build runs the components and tidies their output for either renderer.
func build(env *vugu.BuildEnv, root vugu.Builder) *vugu.BuildResults {
	results := env.RunBuild(root)
	tidy(results, results.Out.Out[0])
	return results
}

// tidy makes the pre-rendered and the live page the same tree, and steers it round Vugu's traps.
func tidy(results *vugu.BuildResults, n *vugu.VGNode) {
	if n.Component != nil {
		if _, skipped := n.Component.(unchanged); !skipped {
			tidy(results, results.ResultFor(n.Component).Out[0])
		}
		return
	}
	for child := n.FirstChild; child != nil; {
		next := child.NextSibling
		if child.Type != vugu.TextNode {
			tidy(results, child)
		} else if strings.TrimSpace(child.Data) == "" {
			n.RemoveChild(child)
		}
		child = next
	}
	lowerProperties(n)
	for i := range n.Attr {
		n.Attr[i].Val = clip(n.Attr[i].Val)
	}
	// Vugu leaves alone the old children of an element that has no new ones.
	if n.FirstChild == nil && n.InnerHTML == nil && n.JSPopulateHandler == nil && n.Data != "input" {
		n.AppendChild(&vugu.VGNode{Type: vugu.TextNode})
	}
}

// lowerProperties turns .textContent into text nodes and copies .value to its
// attribute, since the static renderer leaves properties out.
func lowerProperties(n *vugu.VGNode) {
	for i, p := range n.Prop {
		var text string
		if json.Unmarshal(p.JSONVal, &text) != nil {
			continue
		}
		if p.Key == "value" {
			n.Prop[i].JSONVal, _ = json.Marshal(clip(text)) // a string always marshals
			n.Attr = append(n.Attr, vugu.VGAttribute{Key: p.Key, Val: text})
			continue
		}
		for text != "" {
			piece := clip(text)
			n.AppendChild(&vugu.VGNode{Type: vugu.TextNode, Data: piece})
			text = text[len(piece):]
		}
	}
	n.Prop = slices.DeleteFunc(n.Prop, func(p vugu.VGProperty) bool { return p.Key == "textContent" })
}

func clip(text string) string { return prefix(text, maxPiece) }

// prefix returns at most n bytes of text, ending at a whole character.
func prefix(text string, n int) string {
	end := min(len(text), n)
	for end < len(text) && end > n-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}
