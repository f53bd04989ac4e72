package exercise

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func parsed(t *testing.T, body string) *Exercise {
	t.Helper()
	e, err := Parse(body)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func wantError(t *testing.T, err error, line int, text string) {
	t.Helper()
	if got, ok := errors.AsType[*Error](err); !ok || got.Line != line || !strings.Contains(got.Message, text) {
		t.Errorf("got %#v, want an error on line %d with %q", err, line, text)
	}
}

func TestParseKeepsProseAndItsLines(t *testing.T) {
	e := parsed(t, `@kind choice
@prompt

Two paragraphs.

Which?
@option a | 1 < 2 | $|x|$ is
  small
@option b | 1 > 2 | Large
@answer a
@hint First.
@hint Second.
@solution Done.`)
	want := []Part{{"Two paragraphs.\n\nWhich?", 4}, {"$|x|$ is small", 7}, {"Large", 9}, {"First.", 11}, {"Second.", 12}, {"Done.", 13}}
	if got := e.Prose(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestParseNamesTheFault(t *testing.T) {
	const number = "@kind number\n@prompt P\n@truth 1\n@answer 1\n@solution S\n"
	for _, c := range []struct {
		body string
		line int
		text string
	}{
		{"", 1, "no @kind"},
		{"\nWhat is it?", 2, "starts with a field"},
		{"@kind essay", 1, "density"},
		{"@kind number\n@prompt P", 1, "needs @solution"},
		{number + "@hnit H", 6, "no field @hnit"},
		{number + "@support [0, 1]", 6, "no field @support"},
		{number + "@truth 2", 6, "twice"},
		{number + "@hint\n\n", 6, "empty"},
		{number + "@slip 2", 6, "value | message"},
		{"@kind choice\n@prompt P\n@answer a\n@solution S\n@option a | 1 | A\n@option a | 0 | B", 6, "two options"},
	} {
		_, err := Parse(c.body)
		wantError(t, err, c.line, c.text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("@kind density\n@prompt P\n@truth Y\n@variable y\n@answer 1\n@support [0, 1]\n@solution S", "y in [0, 1) U (2, inf)")
	f.Fuzz(func(t *testing.T, body, typed string) {
		e, err := Parse(body)
		if err != nil {
			if at, ok := errors.AsType[*Error](err); !ok || at.Line < 1 || at.Line > 1+strings.Count(body, "\n") {
				t.Fatalf("the error %#v has no line in the body", err)
			}
			return
		}
		for _, field := range []Field{TextField, SupportField} {
			if reading, _ := e.Reading(field, typed); strings.Contains(reading, "<script") {
				t.Fatalf("markup got through: %s", reading)
			}
		}
	})
}
