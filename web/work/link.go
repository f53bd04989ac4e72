package work

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"pushforward/lab/document"
)

// Limits on a share link.
const (
	// MaxLinkLength is the most characters that Pack puts in a link.
	MaxLinkLength = 64_000
	// MaxUnpacked is the size of the largest file that a link may hold.
	MaxUnpacked = 4 << 20
)

const linkVersion = "1"

// The ways in which a link fails.
var (
	ErrTooBig      = errors.New("this notebook is too big for a link")
	ErrCutShort    = errors.New("the link was cut short: ask for the whole of it, or for the notebook's file")
	ErrDamagedLink = errors.New("the link is damaged: ask for it again, or for the notebook's file")
	ErrNewerLink   = errors.New("the link is from a newer version of Pushforward: reload the page, or ask for the notebook's file")
	ErrUnpacksLong = fmt.Errorf("the link unpacks to more than the limit of %d MB", MaxUnpacked>>20)
)

// Embedded returns what an embedded cell computes from: the cells down to it, and the data.
// The page that embeds it is public, so it gets no text and no answers.
func Embedded(d document.Document, cell string) document.Document {
	_, last := Find(d, cell)
	needed := document.Document{Title: d.Title}
	for i, b := range d.Blocks {
		if b.Kind == document.Data || b.Kind == document.Cell && i <= last {
			needed.Blocks = append(needed.Blocks, b)
		}
	}
	return needed
}

// Pack turns a notebook file into text for a URL's fragment: the format's
// version, a dot, and the file compressed by zlib in URL-safe base64.
func Pack(file string) (string, error) {
	if len(file) > MaxUnpacked {
		return "", ErrTooBig
	}
	var packed bytes.Buffer
	compressor := zlib.NewWriter(&packed)
	_, err := io.WriteString(compressor, file)
	if err = errors.Join(err, compressor.Close()); err != nil {
		return "", err
	}
	link := linkVersion + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(link) > MaxLinkLength {
		return "", ErrTooBig
	}
	return link, nil
}

// Unpack is the inverse of Pack. zlib's checksum vouches for the whole file.
func Unpack(link string) (string, error) {
	version, payload, found := strings.Cut(link, ".")
	switch {
	case !found && len(link) <= len(linkVersion):
		return "", ErrCutShort
	case !found || version == "" || strings.Trim(version, "0123456789") != "":
		return "", ErrDamagedLink
	case version != linkVersion:
		return "", ErrNewerLink
	}
	// A link copied from the end of a sentence brings its punctuation along.
	payload = strings.TrimRight(payload, ".,;:!?)]>")
	var file []byte
	packed, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload)))
	if err == nil {
		file, err = io.ReadAll(io.LimitReader(packed, MaxUnpacked+1))
	}
	switch {
	case len(file) > MaxUnpacked:
		return "", ErrUnpacksLong
	case errors.Is(err, io.ErrUnexpectedEOF), err != nil && len(payload)%4 == 1: // no whole base64 text has that length
		return "", ErrCutShort
	case err != nil:
		return "", ErrDamagedLink
	}
	return string(file), nil
}
