package main

import (
	"strings"
	"sync"
	"testing"

	"pushforward/web/prose"
)

var sharedTeX = sync.OnceValues(func() (prose.TeX, error) {
	script, err := bundleTeX("../../assets")
	if err != nil {
		return nil, err
	}
	return newTeX(script)
})

func TestTeXLoadsAndRunsNothing(t *testing.T) {
	tex, err := sharedTeX()
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{
		`\href{javascript:f()}{x}`, `\url{https://example.org}`, `\includegraphics{https://example.org/a.png}`,
		`\style{background: url(//example.org)}{x}`, `\class{dialog}{x}`, `\id{lab}{x}`, `\def\a{\a\a}\a`,
		`\color{red; background: url(//example.org)}x`,
	} {
		if mathml, err := tex(source, false); err == nil {
			t.Errorf("%s gave %s", source, mathml)
		}
	}
	if mathml, err := tex(`\text{<b>}`, true); err != nil || strings.Contains(mathml, "<b>") {
		t.Errorf("markup in TeX gave %s, %v", mathml, err)
	}
}

func TestDisplayBreaksOnlyOutsideBrackets(t *testing.T) {
	tex, err := sharedTeX()
	if err != nil {
		t.Fatal(err)
	}
	for source, pieces := range map[string]int{
		`a = b \approx c, \qquad d = e`:                5,
		`P(Y = 0) = \sum_{i=1}^n p_i`:                  2,
		`\left| a = b \right| = \left\{ c = d \right.`: 2,
		`a \leftarrow b = c`:                           2,
		`J = \begin{vmatrix} a = b \\ c \end{vmatrix}`: 2,
		`\begin{align} a &= b \\ c &= d \end{align}`:   1,
		`a = b \tag{1}`:                                1,
		`\color{red} a = b`:                            1,
		`a \not= b`:                                    1,
	} {
		if mathml, err := tex(source, true); err != nil || strings.Count(mathml, "<math") != pieces {
			t.Errorf("%s is not in %d pieces: %s %v", source, pieces, mathml, err)
		}
	}
}

func TestABraceKeepsWhatItSpans(t *testing.T) {
	tex, err := sharedTeX()
	if err != nil {
		t.Fatal(err)
	}
	mathml, err := tex(`\underbrace{\frac{a}{b}}_{c}`, false)
	if err != nil || !strings.Contains(mathml, "<mfrac>") || !strings.Contains(mathml, `class="brace"`) {
		t.Errorf("got %s, %v", mathml, err)
	}
}
