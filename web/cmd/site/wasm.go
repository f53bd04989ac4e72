package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"pushforward/web/cmd/site/slim"
)

var traces = flag.Bool("traces", false, "keep the names and lines that make a panic in the browser readable")

// inlined are the packages whose speed matters. Inlining in all the others would add a tenth to the download.
var inlined = []string{
	"runtime", "internal/...", "math", "math/bits", "math/rand/v2", "cmp", "sort", "strconv", "reflect", "encoding/json",
	"pushforward/lab/kernel", "pushforward/lab/sample", "pushforward/lab/wide", "pushforward/lab/interval",
	"pushforward/lab/numeric", "pushforward/lab/effort", "pushforward/lab/table", "encoding/csv",
}

// addWasm compiles a main package. Its binary stays in cacheDir, so that Go need not link it again.
func (f files) addWasm(name, pkg string, flags ...string) (string, error) {
	binary := filepath.Join(cacheDir, name+".wasm")
	args := []string{"build", "-o", binary, "-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	compile := exec.Command("go", slices.Concat(args, flags, []string{pkg})...)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if _, err := output(compile); err != nil {
		return "", err
	}
	module, err := os.ReadFile(binary)
	if err != nil {
		return "", err
	}
	if !*traces {
		module, err = slim.Module(module)
	}
	return f.addHashed(name, ".wasm", module), err
}
