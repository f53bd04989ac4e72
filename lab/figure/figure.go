// Package figure says what a picture shows, as plain data: a [Figure] is panels
// of layers of points, with the controls, readouts and tables beside them.
//
// It imports none of the engine, so the page can use it. Package scene beneath
// it holds the drawing that figures share, and package gallery the figures.
package figure

import "slices"

// A Figure is one picture with everything that stands beside it.
type Figure struct {
	// Panels are drawn by package chart. They hold NaNs, which JSON cannot.
	Panels []Panel `json:"-"`

	// Outline tells the page how to set the controls and readouts about the panels.
	Outline  Outline   `json:"outline,omitempty"`
	Controls []Control `json:"controls,omitempty"`
	Readouts []Readout `json:"readouts,omitempty"`
	// Summary says in words what the picture shows now.
	Summary string `json:"summary"`
	// Notes say what the picture leaves out, and should be shown under it.
	Notes  []string `json:"notes,omitempty"`
	Tables []Table  `json:"tables,omitempty"`
	// Coarse marks a picture that is still filling in.
	Coarse bool `json:"coarse,omitempty"`
	// Done is the share of its draws that it has so far, or 0 where there is no telling.
	Done float64 `json:"done,omitempty"`
}

// An Outline is the shape that a figure's panels make together.
type Outline string

// The outlines that need more than the usual room.
const (
	Wide Outline = "wide" // panels side by side
	Tall Outline = "tall" // one panel with its margins
)

// A Control is a number that the reader sets, with a range input or a [Handle].
type Control struct {
	Name  string  `json:"name"`
	Label string  `json:"label"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Step  float64 `json:"step"`
	Value float64 `json:"value"`
	// Seconds, if not zero, makes the control playable: it is how long a run
	// from Min to Max should take.
	Seconds float64 `json:"seconds,omitempty"`
}

// A Readout is a labelled number shown beside the picture.
type Readout struct {
	Label string `json:"label"`
	Value string `json:"value"`
	Role  Role   `json:"role"`
}

// A Table gives a picture's values to a reader who cannot see it.
type Table struct {
	Caption string     `json:"caption"`
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}

// A Role is what a colour means. Its value names a CSS variable.
type Role string

// The roles. Input and Output are the same in every figure and formula.
const (
	Input  Role = "inp"
	Output Role = "out"
	Ink    Role = "ink"  // maps, marks and other neutral things
	Muted  Role = "edge" // guides, and what was thrown away
	Third  Role = "green"
	Fourth Role = "purple"
	Fifth  Role = "gold"
)

// Hold gives f the axes of an earlier picture of the same statement, so that
// they stand still while a slider is dragged. An axis gives way only when it
// would lose half of the picture, or squeeze it into a quarter. Where a panel
// is true to shape, the scales depend on each other and give way together.
func (f *Figure) Hold(earlier Figure) {
	if len(f.Panels) != len(earlier.Panels) {
		return
	}
	held, all := slices.Clone(f.Panels), true
	for i, p := range earlier.Panels {
		across, up := held[i].X.hold(p.X.Range), held[i].Y.hold(p.Y.Range)
		all = all && across && up
	}
	if all || !slices.ContainsFunc(held, func(p Panel) bool { return p.Square }) {
		f.Panels = held
	}
}

func (a *Axis) hold(earlier Range) bool {
	shown := a.Intersect(earlier).Width()
	holds := shown >= a.Width()/2 && shown >= earlier.Width()/4
	if holds {
		a.Range = earlier
	}
	return holds
}
