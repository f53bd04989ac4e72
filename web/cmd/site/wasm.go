package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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

// addWasm compiles and compresses a main package. Its binary stays in cacheDir, so that Go need not link it again.
func (f files) addWasm(assetsDir, name, pkg string, flags ...string) (string, error) {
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
	level := quickLevel
	if !*traces {
		level = tightLevel
		if module, err = slim.Module(module); err != nil {
			log.Printf("With %s, %s.wasm is larger and slower than it could be: %v", runtime.Version(), name, err)
		}
	}
	packed, err := compress(assetsDir, name, level, slim.Packed(module, !*traces))
	// With .wasm in its name, some servers would give it that type.
	return f.addHashed(name, ".xz", packed), err
}

// Levels of xz.
const quickLevel, tightLevel = "1", "9"

// compress takes seconds, so cacheDir keeps its last result for each name.
func compress(assetsDir, name, level string, module []byte) ([]byte, error) {
	file, key := filepath.Join(cacheDir, name+"-"+level+".packed"), sha256.Sum256(module)
	if kept, err := os.ReadFile(file); err == nil && bytes.HasSuffix(kept, key[:]) {
		return kept[:len(kept)-len(key)], nil
	}
	xz := exec.Command("node", filepath.Join(assetsDir, "tools", "xz.js"), level)
	xz.Stdin, xz.Stderr = bytes.NewReader(module), os.Stderr
	packed, err := xz.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", xz, err)
	}
	return packed, os.WriteFile(file, slices.Concat(packed, key[:]), 0o644)
}
