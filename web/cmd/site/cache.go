package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// cacheDir keeps what makes the next build quick.
const cacheDir = "dist/cache"

// pageCache is a folder of pages that ran without fault, so that saving one lesson runs only that one again.
type pageCache string

// openPageCache opens the cache of this very program, which holds the engine and the components, and of this TeX script.
// Any other's is deleted.
func openPageCache(texScript []byte) (pageCache, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cacheDir, "pages", fmt.Sprintf("%.8x", sha256.Sum256(append(program, texScript...))))
	if _, err := os.Stat(dir); err != nil {
		if err := os.RemoveAll(filepath.Dir(dir)); err != nil {
			return "", err
		}
	}
	return pageCache(dir), os.MkdirAll(dir, 0o755)
}

// cacheEntry is the file for one version of a page.
type cacheEntry string

func (c pageCache) entry(source string, data map[string]string) cacheEntry {
	return cacheEntry(filepath.Join(string(c), fmt.Sprintf("%x.json", sha256.Sum256(fmt.Appendf(nil, "%q %q", source, data)))))
}

func (e cacheEntry) load(r *rendering) (found bool) {
	content, err := os.ReadFile(string(e))
	return err == nil && json.Unmarshal(content, r) == nil
}

func (e cacheEntry) store(r rendering) error {
	content, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return os.WriteFile(string(e), content, 0o644)
}
