package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const goECharts = "github.com/go-echarts/go-echarts/v2"

// The lab uses go-echarts to make options, never to render HTML. Yet its start-up code for rendering ties html/template,
// regexp and the runtime's metrics into the WebAssembly, which is 150 kB gzipped. These edits, each a file with its old and
// new text, cut that tie and leave the options as they are.
var goEChartsEdits = [][3]string{
	{"charts/base.go", "\t\"html/template\"\n", ""},
	{"charts/base.go", "template.HTML", "string"},
	{"util/id_gennerator.go", "\t\"time\"\n", ""},
	{"util/id_gennerator.go", "rand.Seed(time.Now().UnixNano())", ""},
	{"opts/js.go", "= regexp.MustCompile(", "= lazyPattern("},
	{"opts/js.go", "const funcMarker", `type lazyPattern string

func (p lazyPattern) ReplaceAllString(s, by string) string { return regexp.MustCompile(string(p)).ReplaceAllString(s, by) }

const funcMarker`},
}

const emptyRenderPackage = `package render

type Renderer interface{}

func NewChartRender(interface{}, ...func()) Renderer { return nil }
`

// withoutChartRendering returns a go.mod that is the project's own, but for a copy of go-echarts with those edits.
func withoutChartRendering() (modfile string, err error) {
	original, err := output(findModule(goECharts))
	if err != nil {
		return "", err
	}
	edited := fmt.Sprintf("%s/go-echarts-%.5x", cacheDir, sha256.Sum256(fmt.Append(nil, filepath.Base(original), goEChartsEdits, emptyRenderPackage)))
	if _, err := os.Stat(edited); err != nil {
		if err := editGoECharts(original, edited); err != nil {
			return "", err
		}
	}
	modfile = cacheDir + "/wasm.mod"
	return modfile, errors.Join(
		copyEdited("go.mod", modfile, "\ngo ", "\nreplace "+goECharts+" => ./"+edited+"\n\ngo "),
		copyEdited("go.sum", cacheDir+"/wasm.sum", "", ""))
}

// editGoECharts makes the folder edited, whole or not at all.
func editGoECharts(original, edited string) error {
	draft := edited + "-draft"
	render := filepath.Join(draft, "render")
	steps := []error{
		os.RemoveAll(draft), os.CopyFS(draft, os.DirFS(original)),
		os.RemoveAll(render), os.Mkdir(render, 0o755),
		os.WriteFile(filepath.Join(render, "render.go"), []byte(emptyRenderPackage), 0o644),
	}
	for _, edit := range goEChartsEdits {
		file := filepath.Join(draft, edit[0])
		steps = append(steps, copyEdited(file, file, edit[1], edit[2]))
	}
	if err := errors.Join(steps...); err != nil {
		return err
	}
	return os.Rename(draft, edited)
}

// copyEdited copies a file, replacing a text that it must have.
func copyEdited(from, to, old, replacement string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if !strings.Contains(string(content), old) {
		return fmt.Errorf("%s no longer has the text %q, which web/cmd/site/goecharts.go edits", from, old)
	}
	return os.WriteFile(to, []byte(strings.ReplaceAll(string(content), old, replacement)), 0o644)
}
