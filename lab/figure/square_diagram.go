package figure

// A diagram is the texts of a square.
type diagram struct {
	start, changed    string // the top corners
	step              string // on the way down
	result            string // the bottom left corner
	byFirst, bySecond string // what each route brings to the bottom right
	commutes          bool
}

func (d diagram) title() string {
	if d.commutes {
		return "The square commutes"
	}
	return "The square does not commute"
}

// panel draws the square. One route is solid and the other dashed.
func (d diagram) panel(change string) Panel {
	const left, right, top, bottom = 0.17, 0.8, 0.9, 0.16
	relation := "≠"
	if d.commutes {
		relation = "="
	}
	p := diagramPanel()
	p.Title = d.title()
	arrow := func(from, to Point, head Marker, role Role, dash Dash, text string, side Side) {
		p.Layers = append(p.Layers,
			Layer{Shape: Line, Role: role, Dash: dash, Points: []Point{from, to}}, dot(to, role, head, ""),
			caption(Point{(from.X + to.X) / 2, (from.Y + to.Y) / 2}, Muted, side, text))
	}
	arrow(Point{left, top - 0.08}, Point{left, bottom + 0.1}, ArrowDown, Third, Solid, d.step, After)
	arrow(Point{left + 0.2, bottom}, Point{right - 0.22, bottom}, ArrowRight, Third, Solid, change, Above)
	arrow(Point{left + 0.13, top}, Point{right - 0.14, top}, ArrowRight, Fourth, Dashed, change, Above)
	arrow(Point{right, top - 0.08}, Point{right, bottom + 0.3}, ArrowDown, Fourth, Dashed, d.step, Before)
	p.Layers = append(p.Layers,
		caption(Point{left, top}, Input, Centred, d.start),
		caption(Point{right, top}, Output, Centred, d.changed),
		caption(Point{left, bottom}, Input, Centred, d.result),
		caption(Point{right, bottom + 0.2}, Fourth, Centred, d.bySecond),
		caption(Point{right, bottom + 0.1}, Ink, Centred, relation),
		caption(Point{right, bottom}, Third, Centred, d.byFirst))
	return p
}
