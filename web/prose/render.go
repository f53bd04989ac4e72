package prose

import (
	"errors"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// RegisterFuncs tells goldmark which nodes are rendered here.
func (p *pass) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(kindFragment, renderFragment)
	r.Register(kindDisplay, p.renderDisplay)
	r.Register(ast.KindHeading, p.whole(p.heading))
	r.Register(ast.KindCodeSpan, p.whole(p.code))
	r.Register(ast.KindLink, p.whole(p.link))
	r.Register(ast.KindAutoLink, p.whole(p.autoLink))
	r.Register(ast.KindImage, p.whole(p.image))
}

// whole adapts a function that makes a node's HTML from the HTML of its children.
func (p *pass) whole(render func(node ast.Node, inner string) string) renderer.NodeRendererFunc {
	return func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		var inner strings.Builder
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			if err := p.markdown.Renderer().Render(&inner, source, child); err != nil {
				return ast.WalkStop, err
			}
		}
		return write(w, render(node, inner.String()))
	}
}

// write writes all of a node, children included.
func write(w util.BufWriter, parts ...string) (ast.WalkStatus, error) {
	_, err := w.WriteString(strings.Join(parts, ""))
	return ast.WalkSkipChildren, err
}

func (p *pass) heading(node ast.Node, inner string) string {
	h := Heading{Level: node.(*ast.Heading).Level, ID: p.newID(p.plainText(node)), HTML: inner}
	p.text.Headings = append(p.text.Headings, h)
	// The anchor is for the mouse. Spoken, it would be part of the heading's name, and the contents have the same link.
	return fmt.Sprintf(`<h%d id="%s">%s<a class="anchor" href="#%[2]s" aria-hidden="true" tabindex="-1"></a></h%[1]d>`+"\n", h.Level, h.ID, inner)
}

// newID joins a heading's words with hyphens, and numbers the result if the page has it already.
func (r *Renderer) newID(heading string) string {
	words := strings.FieldsFunc(strings.ToLower(heading), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
	stem := strings.Join(words, "-")
	if stem == "" {
		stem = "section"
	}
	id := stem
	for r.usedIDs[id] > 0 {
		r.usedIDs[stem]++
		id = fmt.Sprintf("%s-%d", stem, r.usedIDs[stem])
	}
	r.Reserve(id)
	return id
}

func (p *pass) plainText(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		return string(n.Value(p.source))
	case *ast.String:
		return html.UnescapeString(string(n.Value))
	case *fragment:
		return n.source
	}
	var words strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words.WriteString(p.plainText(child))
	}
	return words.String()
}

// code keeps a piece of code on one line, if it is short enough for a phone.
func (p *pass) code(node ast.Node, _ string) string {
	const short = 28
	source, class := p.plainText(node), ""
	if len(source) <= short {
		class = ` class="unbroken"`
	}
	return "<code" + class + ">" + html.EscapeString(source) + "</code>"
}

func (p *pass) link(node ast.Node, inner string) string {
	return p.anchor(node, string(util.URLEscape(node.(*ast.Link).Destination, true)), inner)
}

func (p *pass) autoLink(node ast.Node, _ string) string {
	link := node.(*ast.AutoLink)
	target := string(util.URLEscape(link.URL(p.source), false))
	if link.AutoLinkType == ast.AutoLinkEmail {
		target = "mailto:" + target
	}
	return p.anchor(node, target, html.EscapeString(string(link.Label(p.source))))
}

func (p *pass) anchor(node ast.Node, target, inner string) string {
	parsed, err := url.Parse(target)
	if err != nil || !slices.Contains([]string{"", "http", "https", "mailto"}, parsed.Scheme) {
		return inner + " " + p.problem(node.Pos(), target, errors.New("a link must lead to a web page or a mail address"))
	}
	p.text.Links = append(p.text.Links, Link{target, p.line(node.Pos())})
	return fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(target), inner)
}

func (p *pass) image(node ast.Node, _ string) string {
	file := string(util.URLEscape(node.(*ast.Image).Destination, true))
	if strings.ContainsAny(file, ":/") {
		return p.problem(node.Pos(), file, errors.New("an image must be a file beside the lesson"))
	}
	p.text.Links = append(p.text.Links, Link{file, p.line(node.Pos())})
	return fmt.Sprintf(`<img src="%s" alt="%s">`, html.EscapeString(file), html.EscapeString(p.plainText(node)))
}
