package table

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// windows1252 has the characters of bytes 0x80 to 0x9f. Any other byte is its own code point.
var windows1252 = []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")

// Decode turns a file's bytes into text: UTF-8, UTF-16 with a byte-order mark, or the Windows-1252 of Excel's plain CSV.
//
// x/net's charset.NewReader would not do: it garbles UTF-8 whose first kilobyte is ASCII, and links every CJK table.
// x/text's charmap links every code page.
func Decode(file []byte) string {
	startsWith := func(mark string) bool { return bytes.HasPrefix(file, []byte(mark)) }
	if utf8.Valid(file) || startsWith("\uFEFF") || startsWith("\xff\xfe") || startsWith("\xfe\xff") {
		text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file) // bad bytes are replaced, not refused
		return string(text)
	}
	text := make([]byte, 0, len(file))
	for _, b := range file {
		char := rune(b)
		if 0x80 <= b && b < 0xa0 {
			char = windows1252[b-0x80]
		}
		text = utf8.AppendRune(text, char)
	}
	return string(text)
}
