package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// files is a site: the content of each file, by its path with forward slashes.
type files map[string][]byte

// addHashed adds a file under assets/ with a name that changes when its content does, and returns that name.
func (f files) addHashed(stem, extension string, content []byte) string {
	name := fmt.Sprintf("%s-%.5x%s", stem, sha256.Sum256(content), extension)
	f["assets/"+name] = content
	return name
}

// write replaces the folder dir, unless it holds something other than a built site.
func (f files) write(dir string) error {
	old, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(old) > 0 && !slices.ContainsFunc(old, func(entry fs.DirEntry) bool { return entry.Name() == buildMarker }) {
		return fmt.Errorf("%s holds files that this program did not write: name an empty folder", dir)
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(dir, "assets"), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, buildMarker), nil, 0o644); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if err := os.WriteFile(filepath.Join(dir, name), f[name], 0o644); err != nil {
			return err
		}
	}
	return nil
}

// buildMarker is an empty file that marks a folder as safe to replace.
const buildMarker = ".pushforward-site"
