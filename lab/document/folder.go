package document

import (
	"io/fs"
	"path"
	"strings"
)

// IsMarkdown reports whether a file's name is that of a notebook.
func IsMarkdown(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	return ending == ".md" || ending == ".markdown"
}

// IsHidden reports whether a file's name is of the kind that editors and systems leave in a folder.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") }

// ListCourse returns the sorted names of a course's pages, and of the files
// beside them. It passes over hidden files, and the folders within.
func ListCourse(folder fs.FS) (pages, beside []string, err error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() || IsHidden(name):
		case IsMarkdown(name):
			pages = append(pages, name)
		default:
			beside = append(beside, name)
		}
	}
	return pages, beside, nil
}
