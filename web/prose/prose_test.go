package prose

import (
	"errors"
	"fmt"
	"html"
	"reflect"
	"strings"
	"testing"
)

// bracket stands in for Temml, which the site builder's tests run.
func bracket(source string, display bool) (string, error) {
	if strings.Contains(source, `\bad`) {
		return "", errors.New("no such command")
	}
	return fmt.Sprintf("[%s|%t]", html.EscapeString(strings.Join(strings.Fields(source), " ")), display), nil
}

func render(markdown string) Text {
	return New(bracket).Render(markdown, func(expr string) string { return "<" + expr + ">" })
}

func TestRender(t *testing.T) {
	for markdown, want := range map[string]string{
		`$a_1 * b_2 * c$`:             `<p>[a_1 * b_2 * c|false]</p>`,
		"$a +\nb$ and $\\$$":          `<p>[a + b|false] and [\$|false]</p>`,
		`from $5 to $10`:              `<p>from $5 to $10</p>`,
		`$5-$10, \$x\$`:               `<p>$5-$10, $x$</p>`,
		"`$x$ {{ y }}`":               `<p><code class="unbroken">$x$ {{ y }}</code></p>`,
		`($x$), $y$`:                  `<p>(<span class="unbroken">[x|false])</span>, [y|false]</p>`,
		`so $$ x $$ holds`:            `<p>so <span class="display">[x|true]</span> holds</p>`,
		"$$\na\n- b\n=\nc\n$$\nso":    "<p><span class=\"display\">[a - b = c|true]</span></p>\n<p>so</p>",
		"$$a\n+ b$$ so":               "<p><span class=\"display\">[a + b|true]</span></p>\n<p>so</p>",
		"> $$\n> a\n> $$":             "<blockquote>\n<p><span class=\"display\">[a|true]</span></p>\n</blockquote>",
		`$x^{{2}}$`:                   `<p>[x^{{2}}|false]</p>`,
		`{{ a*b*"c" }} {{ open`:       `<p><span class="computed" data-expr="a*b*&#34;c&#34;">&lt;a*b*&#34;c&#34;&gt;</span> {{ open</p>`,
		`<b>bold</b>`:                 `<p>&lt;b&gt;bold&lt;/b&gt;</p>`,
		"<script>\nx\n</script>":      "<p>&lt;script&gt;\nx\n&lt;/script&gt;</p>",
		`[*a*](folds.html#poles)`:     `<p><a href="folds.html#poles"><em>a</em></a></p>`,
		`<me@example.org>`:            `<p><a href="mailto:me@example.org">me@example.org</a></p>`,
		`![a "plot"](plot.png)`:       `<p><img src="plot.png" alt="a “plot”"></p>`,
		`![](\\\\example.org\\a.png)`: `<p><img src="%5C%5Cexample.org%5Ca.png" alt=""></p>`,
	} {
		got := render(markdown)
		if strings.TrimSpace(got.HTML) != want || len(got.Problems) > 0 {
			t.Errorf("%q\n got %s %v\nwant %s", markdown, got.HTML, got.Problems, want)
		}
	}
}

func TestNothingRunsOrLoads(t *testing.T) {
	for _, markdown := range []string{
		`[x](javascript:f())`, `[x](JavaScript&colon;f())`, `[x](data:text/html,x)`, `<javascript:f()>`,
		"[x][r]\n\n[r]: vbscript:f", `![x](https://example.org/a.png)`, `![x](//example.org/a.png)`, `![x](data:image/png,x)`,
	} {
		got := render(markdown)
		if strings.Contains(got.HTML, "<a") || strings.Contains(got.HTML, "<img") || len(got.Problems) != 1 {
			t.Errorf("%q gave %s with problems %v", markdown, got.HTML, got.Problems)
		}
	}
}

func TestLines(t *testing.T) {
	got := render("one\n\ntwo\n$\\bad$ and\n[a](a.html)\n\n$$\nnever closed\n\n![b](b.png)")
	problems := []Problem{{4, "bad TeX: no such command"}, {7, "this $$ is never closed"}}
	if !reflect.DeepEqual(got.Problems, problems) {
		t.Errorf("problems are %v, want %v", got.Problems, problems)
	}
	if links := []Link{{"a.html", 5}, {"b.png", 10}}; !reflect.DeepEqual(got.Links, links) {
		t.Errorf("links are %v, want %v", got.Links, links)
	}
}

func TestHeadingIDsAreUniqueOnAPage(t *testing.T) {
	page := New(bracket)
	page.Reserve("data")
	got := append(page.Render("## From σ to $V$\n### Data", nil).Headings, page.Render("## From σ to *V*", nil).Headings...)
	want := []Heading{{2, "from-σ-to-v", "From σ to [V|false]"}, {3, "data-2", "Data"}, {2, "from-σ-to-v-2", "From σ to <em>V</em>"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAHeadingTakesNoIDOfThePagesFrame(t *testing.T) {
	got := render("# Lab\n# Lab 3\n# Lab").Headings
	if want := []Heading{{1, "lab-2", "Lab"}, {1, "lab-3", "Lab 3"}, {1, "lab-4", "Lab"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestComputedNumbersPastTheLimitStayAsTyped(t *testing.T) {
	got := render(strings.Repeat("{{ 1 }}\n", maxComputed+5))
	if n := strings.Count(got.HTML, "data-expr"); n != maxComputed || len(got.Problems) != 1 || got.Problems[0].Line != maxComputed+1 {
		t.Errorf("%d numbers are computed, with the problems %v", n, got.Problems)
	}
}

func FuzzRender(f *testing.F) {
	f.Add("# a $b$\n\n$$\nc\n$$\n\n| d |\n|-|\n| {{ e }} |\n\n[f](g) <script>")
	f.Fuzz(func(t *testing.T, markdown string) {
		got := strings.ToLower(render(markdown).HTML)
		if strings.Contains(got, "<script") || strings.Contains(got, `href="javascript:`) {
			t.Errorf("%q gave %s", markdown, got)
		}
	})
}
