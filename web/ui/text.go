package ui

import (
	"slices"
	"strings"
)

// Text is a block of Markdown.
type Text struct{ *block }

// text returns the slot of the typeset text, with its computed numbers filled in.
func (t *Text) text() *slot {
	markdown := t.Source
	if len(markdown) <= t.place.room && strings.TrimSpace(markdown) == "" {
		markdown = "*Empty text.*"
	}
	s := t.prose("text", markdown)
	if !inBrowser {
		return s
	}
	var expressions []string
	for _, number := range selectAll(s.element(), "[data-expr]") {
		expr := attribute(number, "data-expr")
		value, computed := t.result.Values[expr]
		if !computed {
			value = "…"
		}
		number.Set("textContent", value)
		expressions = append(expressions, expr)
	}
	slices.Sort(expressions)
	t.app.runner.queue.SetExpressions(t.ID, slices.Compact(expressions))
	return s
}
