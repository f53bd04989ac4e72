package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// assetURLs are what the head of a page refers to.
type assetURLs struct {
	Style, Icon, Theme, Shell, Boot, Wasm, Compiler, Module string
	Chunks                                                  []string
}

// addAssets adds the WebAssembly, scripts, styles, fonts and their licences. A file is built after those whose hashed names it holds.
func addAssets(site files, assetsDir string) (assetURLs, error) {
	modfile, err := withoutChartRendering()
	if err != nil {
		return assetURLs{}, err
	}
	wasm, err := site.addWasm(assetsDir, "lab", "./wasm", "-modfile="+modfile)
	if err != nil {
		return assetURLs{}, err
	}
	proseWasm, err := site.addWasm(assetsDir, "prose", "./wasm/prose")
	if err != nil {
		return assetURLs{}, err
	}
	modules, err := goModules()
	if err != nil {
		return assetURLs{}, err
	}

	options := bundleOptions(assetsDir, api.FormatIIFE, "theme.ts", "wasm.ts", "compiler.ts", "worker.ts", "prose.ts", "css/style.css")
	options.Plugins = append(virtualModules(modules), withoutTemmlFont)
	plain, err := site.addBundles(options)
	if err != nil {
		return assetURLs{}, err
	}

	modules["pushforward:urls"] = fmt.Sprintf(`const beside = (name) => new URL(name, import.meta.url).href;
		export const proseWasmURL = beside(%q), workerURL = beside(%q), proseWorkerURL = beside(%q);`,
		proseWasm, path.Base(plain.of("worker.ts")), path.Base(plain.of("prose.ts")))
	options = bundleOptions(assetsDir, api.FormatESModule, "boot.ts", "shell.ts")
	options.Plugins = virtualModules(modules)
	split, err := site.addBundles(options)
	if err != nil {
		return assetURLs{}, err
	}

	if err := site.addLicences(assetsDir, plain, split); err != nil {
		return assetURLs{}, err
	}
	icon, err := os.ReadFile(filepath.Join(assetsDir, "icon.svg"))
	return assetURLs{
		Style:    plain.of("css/style.css"),
		Icon:     "assets/" + site.addHashed("icon", ".svg", icon),
		Theme:    plain.of("theme.ts"),
		Shell:    split.of("shell.ts"),
		Boot:     split.of("boot.ts"),
		Chunks:   split.chunks("boot.ts"),
		Wasm:     plain.of("wasm.ts"),
		Compiler: plain.of("compiler.ts"),
		Module:   "assets/" + wasm,
	}, err
}

// goModules reads the JavaScript that comes with Go and with Vugu, so that it matches the compiled code.
func goModules() (map[string]string, error) {
	modules := map[string]string{}
	for _, module := range []struct {
		name, file string
		findDir    *exec.Cmd
	}{
		{"go:wasm_exec", "lib/wasm/wasm_exec.js", exec.Command("go", "env", "GOROOT")},
		{"vugu:helper", "domrender/renderer-js-script.js", findModule("github.com/vugu/vugu")},
	} {
		dir, err := output(module.findDir)
		if err != nil {
			return nil, err
		}
		source, err := os.ReadFile(filepath.Join(dir, module.file))
		if err != nil {
			return nil, err
		}
		// Vugu leaves these lines out of the script that it evals.
		lines := slices.DeleteFunc(strings.SplitAfter(string(source), "\n"), func(line string) bool { return strings.Contains(line, "/*DEBUG") })
		modules[module.name] = strings.Join(lines, "")
	}
	return modules, nil
}

// findModule prints the folder of a module that has been fetched.
func findModule(path string) *exec.Cmd {
	return exec.Command("go", "list", "-m", "-f", "{{.Dir}}", path)
}

// output runs a command. If it fails, the error holds what it said.
func output(command *exec.Cmd) (string, error) {
	var complaint bytes.Buffer
	command.Stderr = &complaint
	said, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", command, err, &complaint)
	}
	return strings.TrimSpace(string(said)), nil
}
