package slim

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestSlimProgramIsSmallerAndDoesTheSame(t *testing.T) {
	run := func(name string, args ...string) string {
		t.Helper()
		command := exec.Command(name, args...)
		command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		said, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, said)
		}
		return string(said)
	}
	file := filepath.Join(t.TempDir(), "program.wasm")
	run("go", "build", "-o", file, "testdata/program.go")
	whole, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	slim, err := Module(whole)
	if err == nil {
		err = os.WriteFile(file, slim, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}

	goroot := strings.TrimSpace(run("go", "env", "GOROOT"))
	const want = "50005000 1060 6842 2\nruntime error: index out of range [1] with length 0 true\n" +
		"runtime error: invalid memory address or nil pointer dereference true\n" +
		"value method go.T.f called using nil *T pointer true\n"
	if got := run(filepath.Join(goroot, "lib/wasm/go_js_wasm_exec"), file); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if before, after := gzippedSize(t, whole), gzippedSize(t, slim); after > before*8/10 {
		t.Errorf("gzipped, %d bytes became %d", before, after)
	}
	if _, err := Module(whole[:len(whole)/2]); err == nil {
		t.Error("half a module was accepted")
	}
}

func gzippedSize(t *testing.T, content []byte) int {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(content); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return packed.Len()
}
