// Package mathml adapts the MathML that this program writes: as plain text for
// a terminal, and cut into pieces that wrap on a narrow page.
package mathml

import (
	"strings"
)

// A node is an element, or a run of text if it has no tag.
type node struct {
	tag string
	// markup is all of the node as it was written, and opening its first tag.
	markup, opening string
	children        []node
}

// parse reads nodes up to the first closing tag that is not theirs, and returns what follows that tag.
func parse(markup string) (nodes []node, rest string) {
	for rest = markup; rest != ""; {
		start, n := rest, node{}
		if text, _, _ := strings.Cut(rest, "<"); text != "" {
			rest = rest[len(text):]
		} else {
			var inside string
			inside, rest, _ = strings.Cut(rest[1:], ">")
			if strings.HasPrefix(inside, "/") {
				break
			}
			n.opening = "<" + inside + ">"
			n.tag, _, _ = strings.Cut(strings.TrimSuffix(inside, "/"), " ")
			if !strings.HasSuffix(inside, "/") {
				n.children, rest = parse(rest)
			}
		}
		n.markup = start[:len(start)-len(rest)]
		nodes = append(nodes, n)
	}
	return nodes, rest
}

// unescaper undoes html.EscapeString. UnescapeString would bring two thousand named characters into the download.
var unescaper = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&#39;", "'", "&#34;", `"`)

// content is the text within a node, without its structure.
func (n node) content() string {
	if n.tag == "" {
		return unescaper.Replace(n.markup)
	}
	var text strings.Builder
	for _, child := range n.children {
		text.WriteString(child.content())
	}
	return text.String()
}

func (n node) attribute(name string) string {
	_, value, _ := strings.Cut(n.opening, " "+name+`="`)
	value, _, _ = strings.Cut(value, `"`)
	return value
}

// isOperator reports whether n is one of the given signs.
func (n node) isOperator(signs string) bool {
	if n.tag != "mo" {
		return false
	}
	sign := n.content()
	return sign != "" && strings.Contains(signs, sign)
}

// isGap reports whether n is a space of a quad or more, as stands between a formula and its condition.
func (n node) isGap() bool {
	width := n.attribute("width")
	return n.tag == "mspace" && strings.HasSuffix(width, "em") && width[0] >= '1' && width[0] <= '9'
}

func (n node) isComma() bool { return strings.TrimSpace(n.content()) == "," }

// The kinds of operator.
const (
	equalities = "=≈∝⇒⇔⟹⟺"
	relations  = equalities + "<>≤≥≠∼∈→↦"
	additions  = "+−-±∓"
	products   = "⋅·×"
	openings   = "([{⌊⌈"
	closings   = ")]}⌋⌉"
)

// followsOperand reports whether the node before nodes[i] ends an operand, so that a sign at i is infix.
func followsOperand(nodes []node, i int) bool {
	if i == 0 {
		return false
	}
	switch before := nodes[i-1]; {
	case before.isOperator("|"):
		return i > 1 && followsOperand(nodes, i-1)
	case before.tag == "mo":
		return before.isOperator(closings + "!′∞")
	default:
		return before.tag != "mspace" && before.tag != "mtext" && !before.isComma()
	}
}

// withSignsOpened opens each row such as −x that follows an operand, where its sign is infix.
func withSignsOpened(nodes []node) (row []node) {
	for i, n := range nodes {
		if n.opening == "<mrow>" && len(n.children) > 0 && n.children[0].isOperator(additions) && followsOperand(nodes, i) {
			row = append(row, n.children...)
		} else {
			row = append(row, n)
		}
	}
	return row
}
