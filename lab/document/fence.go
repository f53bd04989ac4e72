package document

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	controlPrefix = "control."
	answerPrefix  = "answer."
)

// A fence is a line that opens or closes a fenced block, as CommonMark defines it.
type fence struct {
	indent int
	marks  string // three or more backticks or tildes
	info   string
}

func readFence(line string) (f fence, ok bool) {
	rest := strings.TrimLeft(line, " ")
	f.indent = len(line) - len(rest)
	if f.indent > 3 || !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return f, false
	}
	info := strings.TrimLeft(rest, rest[:1])
	f.marks, f.info = rest[:len(rest)-len(info)], strings.TrimSpace(info)
	return f, rest[0] == '~' || !strings.Contains(info, "`")
}

func (f fence) closedBy(line string) bool {
	end, ok := readFence(line)
	return ok && end.info == "" && strings.HasPrefix(end.marks, f.marks)
}

// kind returns the block's kind and its attributes; ok is false for ordinary Markdown code.
func (f fence) kind() (kind Kind, attributes string, ok bool) {
	end := strings.IndexFunc(f.info+" ", unicode.IsSpace)
	kind = Kind(strings.ToLower(f.info[:end]))
	return kind, f.info[end:], slices.Contains([]Kind{Text, Cell, Exercise, Data}, kind)
}

// readAttributes fills b from text such as `id=prior control.top=2.5 name="my data.csv"`.
func (b *Block) readAttributes(text string) error {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		key, rest, err := readWord(text)
		var value string
		if after, ok := strings.CutPrefix(rest, "="); ok {
			value, rest, err = readWord(after)
		}
		if err == nil {
			err = b.setAttribute(key, value)
		}
		if err != nil {
			return err
		}
		text = rest
	}
	return nil
}

func (b *Block) setAttribute(key, value string) error {
	switch {
	case key == "id":
		b.ID = value
	case key == "name":
		b.Name = value
	case strings.HasPrefix(key, controlPrefix):
		position, err := strconv.ParseFloat(value, 64)
		if err != nil || !isFinite(position) {
			return fmt.Errorf("%s must be a number, not %q", key, value)
		}
		put(&b.Controls, key[len(controlPrefix):], position)
	case strings.HasPrefix(key, answerPrefix):
		put(&b.Answers, key[len(answerPrefix):], value)
	default:
		put(&b.Options, key, value)
	}
	return nil
}

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func readWord(text string) (word, rest string, err error) {
	if !strings.HasPrefix(text, `"`) {
		rest = strings.TrimLeftFunc(text, func(r rune) bool { return r != '=' && !unicode.IsSpace(r) })
		return text[:len(text)-len(rest)], rest, nil
	}
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", errors.New(`an attribute's quotation is not closed, or has a stray \`)
	}
	word, err = strconv.Unquote(quoted)
	return word, text[len(quoted):], err
}

// attributes is the inverse of readAttributes.
func (b *Block) attributes() string {
	var out strings.Builder
	write := func(key, value string) {
		out.WriteString(" " + quoteWord(key))
		if value != "" {
			out.WriteString("=" + quoteWord(value))
		}
	}
	if b.ID != "" {
		write("id", b.ID)
	}
	if b.Name != "" {
		write("name", b.Name)
	}
	for _, key := range slices.Sorted(maps.Keys(b.Options)) {
		write(key, b.Options[key])
	}
	for _, key := range slices.Sorted(maps.Keys(b.Controls)) {
		if position := b.Controls[key]; isFinite(position) {
			write(controlPrefix+key, strconv.FormatFloat(position, 'g', -1, 64))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(b.Answers)) {
		write(answerPrefix+key, b.Answers[key])
	}
	return out.String()
}

// A backtick would undo a fence, and an arrow would end a marker.
var markupEscapes = strings.NewReplacer("`", `\x60`, markerEnd, `--\x3e`)

func quoteWord(word string) string {
	quoted := markupEscapes.Replace(strconv.Quote(word))
	if word != "" && quoted == `"`+word+`"` && !strings.ContainsAny(word, " =") {
		return word
	}
	return quoted
}
