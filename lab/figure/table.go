package figure

import "sort"

const (
	tableSteps   = 10
	maxTableRows = 40
)

// tables lists a graph's heights at round places, and its point masses.
func (g *graph) tables() (tables []Table) {
	heights := Table{Caption: "Heights along " + g.x.Label, Columns: []string{g.x.Label}}
	var columns []func(float64) float64
	for _, c := range g.curves {
		if len(c.points) > 0 {
			heights.Columns, columns = append(heights.Columns, c.heading()), append(columns, c.remembered)
		}
	}
	for _, t := range g.tallies {
		if len(t.outline()) > 0 {
			heights.Columns, columns = append(heights.Columns, t.subject), append(columns, t.densityAt)
		}
	}
	ticks, _ := g.x.Ticks(tableSteps)
	for _, tick := range ticks {
		row := []string{g.x.place(tick.At)}
		for _, column := range columns {
			row = append(row, number(column(tick.At)))
		}
		heights.Rows = append(heights.Rows, row)
	}
	if len(columns) > 0 {
		tables = append(tables, heights)
	}
	for _, c := range g.curves {
		tables = append(tables, g.massTable(c.subject, "probability", g.masses(c))...)
	}
	for _, t := range g.tallies {
		tables = append(tables, g.massTable(t.subject, "share", t.masses())...)
	}
	return tables
}

func (c *curve) heading() string {
	if c.column != "" {
		return c.column
	}
	if c.law != nil {
		return densityOf(c.subject)
	}
	return c.subject
}

// remembered is the curve's height at x. A table asks for the same few at every drag.
func (c *curve) remembered(x float64) float64 {
	height, known := c.known[x]
	if !known {
		if c.known == nil {
			c.known = map[float64]float64{}
		}
		height = c.at(x)
		c.known[x] = height
	}
	return height
}

func (g *graph) massTable(subject, heading string, masses []Point) []Table {
	if len(masses) == 0 {
		return nil
	}
	t := Table{Caption: "Point masses of " + subject, Columns: []string{g.x.Label, heading}}
	if len(masses) > maxTableRows {
		t.Caption = "The largest point masses of " + subject
		sort.SliceStable(masses, func(i, j int) bool { return masses[i].Y > masses[j].Y })
		masses = merged(masses[:maxTableRows])
	}
	for _, m := range masses {
		t.Rows = append(t.Rows, []string{g.x.fine(m.X), number(m.Y)})
	}
	return []Table{t}
}

// numberTable makes a table of rows of numbers.
func numberTable(caption string, columns []string, rows [][]float64) Table {
	t := Table{Caption: caption, Columns: columns, Rows: [][]string{}}
	for _, values := range rows {
		row := make([]string, len(values))
		for i, v := range values {
			row[i] = number(v)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
