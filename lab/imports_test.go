package lab_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers orders the module from the bottom up. A package may import only from
// layers below its own, and from within its own folder.
var layers = [][]string{
	{"lab/kernel", "lab/effort", "lab/wide", "lab/syntax", "lab/document", "lab/table", "lab/mathml"},
	{"lab/dialect", "lab/numeric", "lab/precise", "lab/figure"},
	{"lab/practice/sheet"},
	{"web/protocol"}, // below the engine, so that the messages link none of it
	{"lab/interval"},
	{"lab/formula"}, // with stable and reduce beneath it
	{"lab/calculus", "lab/sample"},
	{"lab/plane", "lab/optimum"},
	{"lab/posterior"},
	{"lab/model"},
	{"lab/exact"},
	{"lab/simulate"},
	{"lab/dist"},
	{"lab/infer", "lab/derive"},
	{"lab/figure/scene"},
	{"lab/figure/gallery", "lab/marking"},
	{"lab/notebook"},
	{"lab/exercise", "lab/ordinary"},
	{"lab/practice"},
	{"lab/cmd"},
	{"web"},
	{"wasm", "."},
}

// browserOnly lists what the mathematics must not know of.
var browserOnly = []string{"syscall/js", "github.com/vugu", "github.com/go-echarts", "github.com/chromedp", "net/http"}

func within(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

// place returns the innermost folder in layers that holds a package, and its layer, or -1.
func place(pkg string) (layer int, folder string) {
	layer = -1
	for i, folders := range layers {
		for _, f := range folders {
			if within(pkg, f) && len(f) > len(folder) {
				layer, folder = i, f
			}
		}
	}
	return layer, folder
}

func TestImportsPointDown(t *testing.T) {
	module, checked := os.DirFS(".."), 0
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || name == "dist" || name == ".git"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			checkImport(t, name, imported)
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func checkImport(t *testing.T, file, imported string) {
	layer, folder := place(path.Dir(file))
	if layer < 0 {
		t.Errorf("%s is in no layer", file)
	}
	if within(file, "lab") && slices.ContainsFunc(browserOnly, func(p string) bool { return within(imported, p) }) {
		t.Errorf("%s imports %s, which belongs to the browser", file, imported)
	}
	if imported == "regexp" && !within(file, "web/cmd") && !within(file, "web/e2e") && file != "web/ui/prerender.go" {
		t.Errorf("%s imports regexp, which would add its Unicode tables to the download", file)
	}
	if pkg, ours := strings.CutPrefix(imported, "pushforward/"); ours {
		if other, otherFolder := place(pkg); other >= layer && otherFolder != folder {
			t.Errorf("%s imports %s, which is not below it", file, imported)
		}
	}
}
