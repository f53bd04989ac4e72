package work

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pushforward/lab/document"
)

func storedLink(t testing.TB) (link, file string) {
	t.Helper()
	packed, linkErr := os.ReadFile("testdata/link-1.txt")
	unpacked, fileErr := os.ReadFile("testdata/link-1.md")
	if err := errors.Join(linkErr, fileErr); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(packed)), string(unpacked)
}

func TestStoredExampleOfALink(t *testing.T) {
	link, want := storedLink(t)
	for _, punctuation := range []string{"", ".", ")."} {
		if got, err := Unpack(link + punctuation); got != want || err != nil {
			t.Errorf("with %q: got %q, %v", punctuation, got, err)
		}
	}
}

func TestALinkCutAnywhereSaysSo(t *testing.T) {
	link, _ := storedLink(t)
	for length := range len(link) {
		if _, err := Unpack(link[:length]); !errors.Is(err, ErrCutShort) {
			t.Errorf("cut to %d characters: %v", length, err)
		}
	}
}

func TestAnAlteredLinkNeverGivesAnotherFile(t *testing.T) {
	link, want := storedLink(t)
	for i := range link {
		if got, err := Unpack(link[:i] + "A" + link[i+1:]); err == nil && got != want {
			t.Errorf("altered at %d: got %q", i, got)
		}
	}
	if _, err := Unpack("2" + link[1:]); !errors.Is(err, ErrNewerLink) {
		t.Errorf("a link of format 2: %v", err)
	}
}

func TestLimitsOnLinks(t *testing.T) {
	var data strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		fmt.Fprintln(&data, random.Float64())
	}
	huge := strings.Repeat("0", MaxUnpacked+1)
	for _, file := range []string{data.String(), huge} {
		if _, err := Pack(file); !errors.Is(err, ErrTooBig) {
			t.Errorf("packing %d bytes: %v", len(file), err)
		}
	}
	var packed bytes.Buffer
	compressor := zlib.NewWriter(&packed)
	_, err := compressor.Write([]byte(huge))
	if err = errors.Join(err, compressor.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := Unpack("1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())); !errors.Is(err, ErrUnpacksLong) {
		t.Errorf("unpacking past the limit: %v", err)
	}
}

// FuzzLink takes its input both as a link and as a file to put in one.
func FuzzLink(f *testing.F) {
	link, file := storedLink(f)
	f.Add(link)
	f.Add(file)
	f.Fuzz(func(t *testing.T, text string) {
		if unpacked, err := Unpack(text); err == nil && len(unpacked) > MaxUnpacked {
			t.Errorf("unpacked %d bytes", len(unpacked))
		}
		packed, err := Pack(text)
		if errors.Is(err, ErrTooBig) {
			return
		}
		if got, err := Unpack(packed); got != text || err != nil {
			t.Errorf("%q came back as %q, %v", text, got, err)
		}
	})
}

func TestAnEmbeddedCellTakesOnlyWhatItNeeds(t *testing.T) {
	d := lesson("above=1 text=secret exercise=secret shown=2 below=3 data=4")
	d.Blocks[1].Kind, d.Blocks[2].Kind, d.Blocks[5].Kind = document.Text, document.Exercise, document.Data
	expect(t, Embedded(d, "shown"), "above=1 shown=2 data=4")
}
