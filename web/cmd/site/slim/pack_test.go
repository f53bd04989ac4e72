package slim

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

// unpackScript feeds the browser's unpacker with chunks of every size from 1 up.
const unpackScript = `import { unpacked } from "./unpack";
const packed = require("node:fs").readFileSync(0);
const chunks = [];
for (let at = 0, size = 1; at < packed.length; at += size++) chunks.push(packed.subarray(at, at + size));
ReadableStream.from(chunks).pipeThrough(unpacked()).pipeTo(require("node:stream").Writable.toWeb(process.stdout));`

func TestTheBrowserUnpacksWhatWasPacked(t *testing.T) {
	script := api.Build(api.BuildOptions{
		Stdin: &api.StdinOptions{Contents: unpackScript, ResolveDir: "../../../assets"}, Bundle: true, Platform: api.PlatformNode,
	})
	if len(script.Errors) > 0 {
		t.Fatal(script.Errors)
	}
	whole := buildProgram(t)
	slim, err := Module(whole)
	for name, module := range map[string][]byte{"slim": slim, "whole": whole, "half a module": slim[:len(slim)/2]} {
		node := exec.Command("node", "-e", string(script.OutputFiles[0].Contents))
		node.Stdin = bytes.NewReader(Packed(module, true))
		if got, err := node.Output(); err != nil || !bytes.Equal(got, module) {
			t.Errorf("%s: %d bytes came back as %d others: %v", name, len(module), len(got), err)
		}
	}
	if before, after := gzippedSize(t, slim), gzippedSize(t, Packed(slim, true)); err == nil && after > before*8/10 {
		t.Errorf("gzipped, %d bytes were packed into %d", before, after)
	}
}
