package figure

import (
	"fmt"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/sample"
)

func init() {
	register(Builtin{
		Signature: "scatter(X, Y, keep = condition, n = count)",
		Doc:       "Pairs of two variables, samples or lists. With keep, the pairs that meet the condition are told from the rest.",
		Example:   "X ~ Uniform(-1, 1)\nY ~ Uniform(-1, 1)\nscatter(X, Y, keep = X^2 + Y^2 < 1)",
		Draws:     true,
		Make:      scatterScene,
	})
}

// scatter is the picture of pairs of values.
type scatter struct {
	plane  Panel
	points []Point
	// kept is 0 for each point that fails the condition, and nil if there is no condition.
	kept      []float64
	predicted []Readout
	notes     []string
}

func scatterScene(c Call) (*Scene, error) {
	x, y := c.Arg("X").Values(), c.Arg("Y").Values()
	formulas := []*formula.Expr{x.Expr, y.Expr}
	if c.Has("keep") {
		formulas = append(formulas, c.Arg("keep").Values().Expr)
	}
	columns, err := firstValues(drawCount(c, defaultPoints, maxPoints), c.Seed(), formulas)
	if err != nil {
		return nil, err
	}
	s := &scatter{plane: planeOf(x, y, columns[0], columns[1]), points: paired(columns[0], columns[1])}
	s.notes = outsideNote(s.plane, s.points)
	if hasPointMasses(columns[0]) && hasPointMasses(columns[1]) {
		s.notes = append(s.notes, "Pairs that coincide show as one dot.")
	}
	if c.Has("keep") {
		s.kept, s.predicted = columns[2], predictedShare(formulas[2])
	}
	scene := &Scene{controls: []Control{counter("pairs", len(s.points))}, draw: s.draw}
	for i, name := range []string{x.Name, y.Name, "kept"}[:len(columns)] {
		scene.Draws = append(scene.Draws, Variable{Name: name, Expr: formula.List(columns[i])})
	}
	return scene, nil
}

func (s *scatter) draw(at positions) Figure {
	shown, plane := s.points[:int(at["pairs"])], s.plane
	x, y := plane.X, plane.Y
	f := Figure{Notes: s.notes, Summary: fmt.Sprintf("%d pairs are shown, with %s from %s to %s and %s from %s to %s.",
		len(shown), x.Label, x.place(x.Lo), x.place(x.Hi), y.Label, y.place(y.Lo), y.place(y.Hi))}
	kept, lost := sifted(shown, s.kept, Output)
	kept.Subject, lost.Subject = plane.names(), plane.names()
	if len(s.points) <= maxTableRows {
		kept.Shape, lost.Shape = Dots, Dots
	}
	if s.kept == nil {
		kept.Role, kept.Name, lost.Name = y.Role, "", ""
	} else {
		f.Readouts = append(shareReadouts(len(kept.Points), len(shown), Output), s.predicted...)
		f.Summary += fmt.Sprintf(" %d of them are kept.", len(kept.Points))
	}
	var rows [][]float64
	for _, p := range shown[:min(len(shown), maxTableRows/2)] {
		rows = append(rows, []float64{p.X, p.Y})
	}
	plane.Layers = []Layer{lost, kept}
	f.Panels, f.Tables = []Panel{plane}, []Table{numberTable("The first pairs", []string{x.Label, y.Label}, rows)}
	return f
}

// firstValues returns n paired values: new draws of variables, or the first of samples and lists.
func firstValues(n int, seed uint64, formulas []*formula.Expr) ([][]float64, error) {
	if dist.IsRandom(formulas[0]) || dist.IsRandom(formulas[1]) {
		return drawTogether(n, seed, formulas...)
	}
	return sample.First(n, nil, formulas...)
}

// predictedShare gives the probability of a condition, where the engine knows it
// exactly. The picture stands without it.
func predictedShare(condition *formula.Expr) []Readout {
	if !dist.IsRandom(condition) {
		return nil
	}
	p, err := dist.Prob(condition)
	if err != nil {
		return nil
	}
	n, err := formula.Evaluate(p)
	if err != nil || n.StdErr > 0 || n.Text != "" {
		return nil
	}
	return []Readout{{"predicted", number(n.Value), Ink}}
}

func outsideNote(p Panel, points []Point) []string {
	outside := 0
	for _, pt := range points {
		if !p.X.Holds(pt.X) || !p.Y.Holds(pt.Y) {
			outside++
		}
	}
	if share := float64(outside) / float64(len(points)); share > notedShare {
		return []string{roughly(share) + " of the pairs lie outside the range shown."}
	}
	return nil
}
