//go:build !js

package main

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"testing"

	"pushforward/lab/document"
	"pushforward/lab/notebook"
)

// The site's builder runs each lesson with its sliders at their starts. A reader takes them to their ends.
func TestLessonsWorkAtTheEndsOfEverySlider(t *testing.T) {
	lessons := os.DirFS("../../../lessons")
	names, _, err := document.ListCourse(lessons)
	if err != nil || len(names) == 0 {
		t.Fatalf("no lessons: %v", err)
	}
	for _, name := range names {
		lesson, err := readDocument(lessons, name)
		if err != nil {
			t.Fatal(err)
		}
		session, cells := notebook.NewSession(), notebook.Cells(lesson.Blocks)
		session.ReadFile = func(file string) (string, error) {
			text, err := fs.ReadFile(lessons, file)
			return string(text), err
		}
		for i, cell := range cells {
			session.Load(cells, lesson.Files())
			for _, end := range sliderEnds(session.Run(cell.ID)) {
				t.Run(fmt.Sprint(name, " ", cell.ID, " ", end), func(t *testing.T) {
					moved := slices.Clone(cells)
					moved[i].Controls = end
					session.Load(moved, lesson.Files())
					expectNoFailure(t, session, moved[i:])
				})
			}
		}
	}
}

func sliderEnds(outputs []notebook.Output) (ends []map[string]float64) {
	for _, out := range outputs {
		for _, slider := range out.Sliders {
			ends = append(ends, map[string]float64{slider.Name: slider.Min}, map[string]float64{slider.Name: slider.Max})
		}
	}
	return ends
}

func expectNoFailure(t *testing.T, session *notebook.Session, cells []notebook.Cell) {
	t.Helper()
	for _, cell := range cells {
		for _, out := range session.Run(cell.ID) {
			if out.Error != nil && out.Expect == "" {
				t.Errorf("%s: %v", out.Source, out.Error)
			}
		}
	}
}
