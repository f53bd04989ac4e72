package chart

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"

	"pushforward/lab/figure"
)

type parsed struct {
	Series []struct {
		Data  json.RawMessage
		Label map[string]any
	}
	XAxis  []struct{ Name string }
	Panels []panel
}

func options(t *testing.T, panels ...figure.Panel) (p parsed) {
	t.Helper()
	text, err := Options(figure.Figure{Panels: panels})
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(text), &p); err != nil {
		t.Fatal(err)
	}
	return p
}

func axis(lo, hi float64) figure.Axis {
	return figure.Axis{Range: figure.Range{Lo: lo, Hi: hi}, Label: "x"}
}

func TestGapsPolesAndTinyNumbersSurviveJSON(t *testing.T) {
	points := []figure.Point{{X: 1e-30, Y: 1}, {X: 2e-30, Y: math.NaN()}, {X: 3e-30, Y: math.Inf(1)}}
	p := options(t, figure.Panel{X: axis(0, 4e-30), Y: axis(0, 2), Layers: []figure.Layer{{Points: points}}})
	if got := string(p.Series[0].Data); got != `[[0.25,0.5],["-","-"],[0.75,20]]` {
		t.Errorf("the data are %s", got)
	}
}

func TestATextIsNeverATemplate(t *testing.T) {
	layer := figure.Layer{Shape: figure.Dots, Points: []figure.Point{{}}, Texts: []string{"{c} {a|b}"}}
	s := options(t, figure.Panel{X: axis(0, 1), Y: axis(0, 1), Layers: []figure.Layer{layer}}).Series[0]
	if string(s.Data) != `[{"name":"{c} {a|b}","value":[0,0]}]` || s.Label["formatter"] != nil {
		t.Errorf("the data are %s, labelled by %v", s.Data, s.Label)
	}
}

func TestASharedAxisIsLabelledOnce(t *testing.T) {
	main := figure.Panel{X: axis(0, 1), Y: axis(0, 1)}
	below := main
	below.Place = figure.Below
	if got := options(t, main, main, below).XAxis; got[0].Name != "x" || got[1].Name != "" || got[2].Name != "x" {
		t.Errorf("the axes are named %v", got)
	}
}

func TestAHandleKnowsItsAxis(t *testing.T) {
	p := options(t, figure.Panel{X: axis(2, 6), Y: axis(0, 1), Handles: []figure.Handle{{At: figure.Point{X: 3, Y: 7}, X: "at"}}})
	want := handle{At: [2]float64{0.25, 1}, Color: "var(--ink)", X: &binding{"at", 2, 6}}
	if got := p.Panels[0].Handles[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("the handle is %+v", got)
	}
}

func TestStyleReservesOneRowOrTwo(t *testing.T) {
	if got := Style(figure.Figure{Panels: []figure.Panel{{}, {Square: true}}}); got != "--wide:28.125em;--narrow:40.625em" {
		t.Errorf("the style is %s", got)
	}
}
