package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// outline lists what a screen reader meets of some roles, in order, each as "role: name".
func (b *tab) outline(roles ...string) (met []string) {
	nodes := call(b, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes
	byID := map[accessibility.NodeID]*accessibility.Node{}
	for _, node := range nodes {
		byID[node.NodeID] = node
	}
	var walk func(*accessibility.Node)
	walk = func(node *accessibility.Node) {
		var role, name string
		if !node.Ignored && node.Name != nil {
			b.check(json.Unmarshal(node.Role.Value, &role))
			b.check(json.Unmarshal(node.Name.Value, &name))
		}
		if slices.Contains(roles, role) {
			met = append(met, role+": "+name)
		}
		for _, child := range node.ChildIDs {
			if byID[child] != nil {
				walk(byID[child])
			}
		}
	}
	walk(nodes[0])
	return met
}

func TestAScreenReaderMeetsEachPartOnceAndByName(t *testing.T) {
	b := openNotebook(t, "---\ntitle: Lamps\n---\n## Lifetimes\n"+cellOf("a", "k = slider(1, 3, 2)\nExponential(k)"))
	want := []string{
		"heading: Lamps", "group: Notebook", "heading: Lifetimes", "group: cell at position 2", "textbox: Source of the cell",
		"figure: Exponential(k)", "Figcaption: ", "DescriptionList: ", "slider: k", "group: Add to the end",
	}
	if got := b.outline("heading", "group", "textbox", "figure", "Figcaption", "DescriptionList", "slider", "status"); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestADragIsAnnouncedOnceAtItsEnd(t *testing.T) {
	b := openNotebook(t, cellOf("a", "k = slider(0, 4, 2, step = 1)\n10k"))
	b.drop("empty.md", " ")
	b.waitText("[role=alert]", "empty.md could not be opened")
	b.run(`window.heard = [];
		for (const region of document.querySelectorAll("[aria-live]:not([aria-live=off]), [role=alert], [role=status]"))
			new MutationObserver(() => heard.push(region.textContent)).observe(region, {subtree: true, childList: true, characterData: true})`)
	b.reach(firstControl)
	middle, width := b.centreOf(firstControl), eval[float64](b, element(firstControl)+".offsetWidth")
	b.do(chromedp.MouseEvent("mousePressed", middle.X, middle.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for i, value := range []string{"30", "40"} {
		b.do(chromedp.MouseEvent("mouseMoved", middle.X+float64(i+1)*width/4, middle.Y, chromedp.ButtonLeft))
		b.waitText(".value output", value)
		b.waitReady() // The hand rests here.
	}
	b.do(chromedp.MouseEvent("mouseReleased", middle.X+width/2, middle.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.waitText(announcement, "40")
	b.waitReady()
	if heard := eval[[]string](b, "heard"); !slices.Equal(heard, []string{"10k is 40."}) {
		t.Errorf("the drag was announced as %q", heard)
	}

	// The browser's own menu swallows the end of a right click.
	b.run(`document.body.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true, button: 2}))`)
	b.press(kb.ArrowLeft)
	b.waitText(announcement, "10k is 30.")
}
