// Package prose renders the Markdown of lessons and notebooks, with maths and computed numbers, as HTML.
//
// The text may be a stranger's, so the result is always safe to put in a page: markup stays text, a link cannot run
// script, and nothing is loaded from outside the site.
package prose

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// TeX turns one formula into MathML. A display formula stands on a line of its own.
type TeX func(source string, display bool) (mathml string, err error)

// Text is a rendered piece of Markdown. Its lines count from 1.
type Text struct {
	HTML     string
	Headings []Heading
	Links    []Link
	Problems []Problem
}

// Heading is an entry for a table of contents.
type Heading struct {
	Level int
	ID    string
	HTML  string
}

// Link is the target of a link or an image.
type Link struct {
	URL  string
	Line int
}

// Problem is something that could not be rendered as it was meant. The HTML shows its source instead.
type Problem struct {
	Line    int
	Message string
}

// Renderer renders the texts of one page, and keeps their headings' ids apart.
type Renderer struct {
	tex TeX
	// usedIDs counts the claims on each id.
	usedIDs map[string]int
}

// frameIDs are those of the parts of a page that are no block's.
var frameIDs = []string{
	"lab", "lab-data", "lab-status", "lab-share", "lab-dialog-title", "page-main", "page-contents", "course-menu", "course-lessons",
}

// New returns a Renderer for a new page.
func New(tex TeX) *Renderer {
	r := &Renderer{tex: tex, usedIDs: map[string]int{}}
	r.Reserve(frameIDs...)
	return r
}

// Reserve keeps headings from taking ids that other things on the page have.
func (r *Renderer) Reserve(ids ...string) {
	for _, id := range ids {
		r.usedIDs[id]++
	}
}

// Render renders Markdown. Each {{ expr }} becomes <span class="computed" data-expr="expr">, holding value(expr), or an
// ellipsis if value is nil.
func (r *Renderer) Render(markdown string, value func(expr string) string) Text {
	if value == nil {
		value = func(string) string { return "…" }
	}
	p := &pass{Renderer: r, source: []byte(markdown), value: value}
	p.markdown = goldmark.New(
		goldmark.WithParser(p.parser()),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Typographer),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(p, 0))),
	)
	var out strings.Builder
	if err := p.markdown.Convert(p.source, &out); err != nil {
		out.WriteString(p.problem(0, markdown, err))
	}
	p.text.HTML = out.String()
	return p.text
}

// pass is the state of one call of Render.
type pass struct {
	*Renderer
	markdown goldmark.Markdown
	source   []byte
	value    func(expr string) string
	text     Text
	computed int // how many numbers so far
}

// parser is CommonMark without its two parsers of raw HTML, so that markup is text like any other.
func (p *pass) parser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(displayParser{p}, 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 400),
			util.Prioritized(mathsParser{p}, 500),
			util.Prioritized(computedParser{p}, 600),
		),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
}

// line returns the line that holds a byte of the source.
func (p *pass) line(offset int) int {
	return 1 + bytes.Count(p.source[:max(offset, 0)], []byte("\n"))
}

// problem records a fault, and returns the HTML that stands in for the faulty source.
func (p *pass) problem(offset int, source string, cause error) string {
	p.text.Problems = append(p.text.Problems, Problem{p.line(offset), cause.Error()})
	return fmt.Sprintf(`<span class="prose-problem"><code>%s</code> (%s)</span>`,
		html.EscapeString(source), html.EscapeString(cause.Error()))
}
