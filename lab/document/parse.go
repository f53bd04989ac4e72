package document

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A marker is a comment that starts a block of text and gives its id.
const markerStart, markerEnd = "<!-- prose ", "-->"

// Parse reads a notebook file. Plain Markdown, with no front matter and no ids,
// is a notebook too. Its errors are of type *Error.
func Parse(text string) (*Document, error) {
	if len(text) > MaxBytes || max(strings.Count(text, "\n"), strings.Count(text, "\r")) > MaxLines {
		return nil, errorAt(1, "the file is larger than the limit of %d MB or %d lines", MaxBytes>>20, MaxLines)
	}
	lines := splitLines(strings.TrimPrefix(text, "\uFEFF"))
	for i, line := range lines {
		if !utf8.ValidString(line) {
			return nil, errorAt(i+1, "this is not UTF-8 text: save the file as UTF-8")
		}
	}
	d := &Document{}
	body, err := d.readFrontMatter(lines)
	if err != nil {
		return nil, err
	}
	if d.Blocks, err = readBlocks(lines, body); err != nil {
		return nil, err
	}
	if err := identify(d.Blocks); err != nil {
		return nil, err
	}
	return d, nil
}

// readFrontMatter returns the index of the first line after the front matter.
func (d *Document) readFrontMatter(lines []string) (int, error) {
	end := frontMatterEnd(lines)
	for i := 1; i < end-1; i++ {
		switch key, value := splitField(lines[i]); key {
		case "format":
			version, err := strconv.Atoi(value)
			if err != nil || version < 1 {
				return 0, errorAt(i+1, "the format must be a version number such as %d, not %q", Version, value)
			}
			if version > Version {
				return 0, errorAt(i+1, "this file is in format %d, from a newer version of Pushforward; this one reads format %d", version, Version)
			}
		case "id":
			d.ID = value
		case "title":
			d.Title = value
		case "summary":
			d.Summary = value
		default:
			d.Extra = append(d.Extra, lines[i])
		}
	}
	return end, nil
}

// frontMatterEnd is 0 where the file has none, or merely opens with a rule.
func frontMatterEnd(lines []string) int {
	isRule := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	if !isRule(lines[0]) {
		return 0
	}
	for i := 1; i < len(lines); i++ {
		if isRule(lines[i]) {
			return i + 1
		}
		if _, ok := readFence(lines[i]); ok {
			break
		}
	}
	return 0
}

func splitField(line string) (key, value string) {
	key, value, ok := strings.Cut(line, ":")
	if !ok {
		return "", ""
	}
	value = strings.TrimSpace(value)
	if len(value) >= 2 && value[0] == '\'' && value[len(value)-1] == '\'' {
		return key, strings.ReplaceAll(value[1:len(value)-1], "''", "'")
	}
	if unquoted, err := strconv.Unquote(value); err == nil && value[0] == '"' {
		return key, unquoted
	}
	return key, value
}

// readBlocks cuts lines[start:] into blocks.
func readBlocks(lines []string, start int) ([]Block, error) {
	var blocks []Block
	text := Block{Kind: Text} // the text that began at lines[start]
	endText := func(end int) {
		first, end := withoutBlankEnds(lines, start, end)
		text.Source, text.Line = strings.Join(lines[first:end], "\n"), first+1
		if text.Source != "" || text.ID != "" {
			blocks = append(blocks, text)
		}
		text = Block{Kind: Text}
	}
	for i := start; i < len(lines); i++ {
		if len(blocks) > MaxBlocks {
			return nil, errorAt(i+1, "the file has more than the limit of %d cells and texts", MaxBlocks)
		}
		if attributes, ok := readMarker(lines[i]); ok {
			endText(i)
			if err := text.readAttributes(attributes); err != nil {
				return nil, errorAt(i+1, "%v", err)
			}
			start = i + 1
		}
		f, ok := readFence(lines[i])
		if !ok {
			continue
		}
		end := i + 1 + slices.IndexFunc(lines[i+1:], f.closedBy)
		if end == i {
			return nil, errorAt(i+1, "this block is never closed: end it with a line of %s", f.marks)
		}
		if kind, attributes, ok := f.kind(); ok {
			endText(i)
			b := Block{Kind: kind, Source: outdent(lines[i+1:end], f.indent), Line: i + 2}
			if err := b.readAttributes(attributes); err != nil {
				return nil, errorAt(i+1, "%v", err)
			}
			blocks, start = append(blocks, b), end+1
		}
		i = end
	}
	endText(len(lines))
	return blocks, nil
}

// withoutBlankEnds narrows lines[start:end].
func withoutBlankEnds(lines []string, start, end int) (int, int) {
	for start < end && strings.TrimSpace(lines[start]) == "" {
		start++
	}
	for start < end && strings.TrimSpace(lines[end-1]) == "" {
		end--
	}
	return start, end
}

func readMarker(line string) (attributes string, ok bool) {
	if attributes, ok = strings.CutPrefix(line, markerStart); !ok {
		return "", false
	}
	return strings.CutSuffix(strings.TrimSpace(attributes), markerEnd)
}

func outdent(lines []string, indent int) string {
	for i, line := range lines {
		spaces := len(line) - len(strings.TrimLeft(line, " "))
		lines[i] = line[min(spaces, indent):]
	}
	return strings.Join(lines, "\n")
}

// identify checks the ids and file names that were given, and makes up the missing ids.
func identify(blocks []Block) error {
	ids, files := map[string]bool{}, map[string]bool{}
	for _, b := range blocks {
		switch {
		case b.ID != "" && ids[b.ID]:
			return errorAt(b.Line-1, "the id %q is used twice: give this block another", b.ID)
		case b.Kind == Data && b.Name == "":
			return errorAt(b.Line-1, `attached data needs a file name, as in name="data.csv"`)
		case b.Kind == Data && files[b.Name]:
			return errorAt(b.Line-1, "two attached files are named %q", b.Name)
		case b.Kind == Data:
			files[b.Name] = true
		}
		ids[b.ID] = true
	}
	count := map[Kind]int{}
	for i := range blocks {
		b := &blocks[i]
		count[b.Kind]++
		if b.ID != "" {
			continue
		}
		b.ID, b.AutoID = string(b.Kind)+"-"+strconv.Itoa(count[b.Kind]), true
		if b.Kind == Text && (i == 0 || blocks[i-1].Kind != Text) {
			b.ID = textID(blocks[:i])
		}
		for ids[b.ID] {
			b.ID += "+"
		}
		ids[b.ID] = true
	}
	return nil
}
