package document

import (
	"strconv"
	"strings"
)

// Format writes the document as a file, from which Parse gives back the same
// document but for line endings and the blocks' Line and AutoID.
func (d *Document) Format() string {
	var out strings.Builder
	out.WriteString("---\nformat: " + strconv.Itoa(Version) + "\n")
	for _, field := range [][2]string{{"id", d.ID}, {"title", d.Title}, {"summary", d.Summary}} {
		if field[1] != "" {
			out.WriteString(field[0] + ": " + quoteField(field[1]) + "\n")
		}
	}
	for _, line := range d.Extra {
		out.WriteString(line + "\n")
	}
	out.WriteString("---\n")
	for i, b := range d.Blocks {
		out.WriteString("\n")
		b.Source = PlainLines(strings.ToValidUTF8(b.Source, "\uFFFD"))
		if b.Kind != Text || !standsBare(b.Source) {
			out.WriteString(b.fenced())
			continue
		}
		usual := Block{ID: textID(d.Blocks[:i])}
		if b.attributes() != usual.attributes() || i > 0 && d.Blocks[i-1].Kind == Text {
			out.WriteString(strings.TrimSpace(markerStart) + b.attributes() + " " + markerEnd + "\n")
		}
		out.WriteString(b.Source + "\n")
	}
	return out.String()
}

// standsBare reports whether text would be read back unchanged without a fence around it.
func standsBare(text string) bool {
	blocks, err := readBlocks(splitLines(text), 0)
	return err == nil && len(blocks) == 1 && blocks[0].Source == text
}

func (b *Block) fenced() string {
	longest := 2
	for line := range strings.Lines(b.Source) {
		line = strings.TrimLeft(line, " ")
		longest = max(longest, len(line)-len(strings.TrimLeft(line, "`")))
	}
	marks := strings.Repeat("`", longest+1)
	return marks + string(b.Kind) + b.attributes() + "\n" + b.Source + "\n" + marks + "\n"
}

// quoteField quotes what YAML, or splitField, would not read as plain text.
func quoteField(value string) string {
	quoted := strconv.Quote(value)
	if quoted != `"`+value+`"` || value != strings.TrimSpace(value) ||
		strings.ContainsAny(value, ":#") || strings.ContainsAny(value[:1], "'[]{}&*!|>%@`-?,") {
		return quoted
	}
	return value
}
