//go:build !js

package ui

import (
	"html"
	"strings"
	"testing"
)

// plainProse stands in for package prose: it takes a whole text in braces as one computed number.
func plainProse(markdown string, value func(string) string) string {
	if expr, computed := strings.CutPrefix(markdown, "{{"); computed {
		return "<b>" + value(strings.TrimSuffix(expr, "}}")) + "</b>"
	}
	return html.EscapeString(markdown)
}

func TestPrerenderedPageHoldsItsResults(t *testing.T) {
	got, err := Prerender(Page{
		Source: "~~~lab\nk = slider(0, 1, 0.25)\nx = sum(data(\"t.csv\"))\nx + k\n\"</script><i>\"\n~~~\n{{2x}}",
		Files:  map[string]string{"t.csv": "t\r\n1\r\n2\r\n"},
	}, plainProse)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{">3.25</output>", "<b>6</b>", `value="0.25"`, "2 numbers"} {
		if !strings.Contains(got, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if strings.Contains(got, "<i>") || strings.Count(got, "</script>") != 1 {
		t.Errorf("a cell's text became markup:\n%s", got)
	}
}

func TestALessonIsPublishedWithoutItsAuthorsAnswers(t *testing.T) {
	const tried = "~~~exercise answer.text=tried answer.mark=right\n@kind number\n@prompt One?\n@truth 1\n@answer 1\n@solution One.\n~~~"
	if got, err := Prerender(Page{Source: tried}, plainProse); err != nil || strings.Contains(got, "tried") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestPrerenderNamesTheLineOfEachSurprise(t *testing.T) {
	for source, want := range map[string]string{
		"~~~lab\n1\noops\n~~~":             "line 3: unknown name oops",
		"~~~lab\noops #! positive\n~~~":    `line 2: an error that matches "positive" was expected`,
		"~~~lab\n1 #! unknown\n~~~":        "line 2: #! expects an error",
		"~~~lab\n1\n~~~\n\n{{oops}}":       "line 5: {{ oops }}: unknown name",
		"~~~lab\noops #! UNKNOWN n.*\n~~~": "",
	} {
		_, err := Prerender(Page{Source: source}, plainProse)
		if want == "" && err != nil || want != "" && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
