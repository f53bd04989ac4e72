package slim

import (
	"bytes"
	"compress/gzip"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// newestGo is the newest release whose layout is known to this package.
const newestGo = "go1.27"

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	said, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, said)
	}
	return string(said)
}

func buildProgram(t *testing.T) []byte {
	t.Helper()
	file := filepath.Join(t.TempDir(), "program.wasm")
	run(t, "go", "build", "-o", file, "testdata/program.go")
	whole, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return whole
}

func checkProgramWorks(t *testing.T, module []byte) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "program.wasm")
	if err := os.WriteFile(file, module, 0o644); err != nil {
		t.Fatal(err)
	}
	goroot := strings.TrimSpace(run(t, "go", "env", "GOROOT"))
	const want = "50005000 1060 6842 2 [7 8 9 10000]\nruntime error: " + faultMessage + " true\nruntime error: " + faultMessage + " true\n" +
		"value method go.T.f called using nil *T pointer true\n"
	got := run(t, filepath.Join(goroot, "lib/wasm/go_js_wasm_exec"), file)
	got = plainFault.ReplaceAllString(got, faultMessage)
	if got = methodName.ReplaceAllString(got, "method go.T.f called using nil *T"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// These are what a module says if it is left as it is.
var (
	methodName = regexp.MustCompile(`method main\.\S+ called using nil \S+`)
	plainFault = regexp.MustCompile(`index out of range \[1\] with length 0|` + nilMessage)
)

func TestSlimProgramIsSmallerAndDoesTheSame(t *testing.T) {
	whole := buildProgram(t)
	slim, err := Module(whole)
	checkProgramWorks(t, slim)
	if err != nil && version.Compare(version.Lang(runtime.Version()), newestGo) > 0 {
		t.Skip(err)
	}
	if before, after := gzippedSize(t, whole), gzippedSize(t, slim); err != nil || after > before*7/10 {
		t.Errorf("gzipped, %d bytes became %d: %v", before, after, err)
	}
}

func TestAnUnknownLayoutIsLeftAsItIs(t *testing.T) {
	whole := buildProgram(t)
	for name, module := range map[string][]byte{
		"half a module":        whole[:len(whole)/2],
		"a new function table": bytes.ReplaceAll(whole, tableMagic, append([]byte{0xf2}, tableMagic[1:]...)),
	} {
		out, err := Module(module)
		if err == nil || len(out) == 0 || !bytes.HasSuffix(out, module[len(module)-1000:]) {
			t.Errorf("%s: got %d bytes and the error %v", name, len(out), err)
		}
	}

	// Go emits no vector instructions.
	r := reader{rest: whole}
	module := slices.Clone(r.bytes(headerSize))
	for len(r.rest) > 0 {
		id, section := r.number(), r.bytes(r.number())
		if id == codeSection {
			section = withVectorInLastFunction(section)
		}
		module = appendSized(append(module, byte(id)), section)
	}
	out, err := Module(module)
	if err == nil {
		t.Error("an unknown instruction was not reported")
	}
	checkProgramWorks(t, out)
}

func withVectorInLastFunction(section []byte) []byte {
	r := reader{rest: section}
	for range r.number() - 1 {
		r.bytes(r.number())
	}
	others := slices.Clone(section[:len(section)-len(r.rest)])
	body := r.bytes(r.number())
	const opVector, opConst, opDrop = 0xfd, 12, 0x1a
	return appendSized(others, slices.Concat(body[:len(body)-1], []byte{opVector, opConst}, make([]byte, 16), []byte{opDrop, opEnd}))
}

func gzippedSize(t *testing.T, content []byte) int {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(content); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return packed.Len()
}
