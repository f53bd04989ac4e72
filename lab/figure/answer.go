package figure

import "slices"

// Answer draws a reader's answer for the density of y over draws of y. The
// true curve sets the scales but is left out, as it would give the answer away.
func Answer(y Variable, answer Function, seed uint64) (*Scene, error) {
	l, err := lawOf(y.Expr)
	if err != nil {
		return nil, err
	}
	draws, err := drawTogether(checkDraws, seed, y.Expr)
	if err != nil {
		return nil, err
	}
	p := &plot{graph: *graphOf(l, y.Name, Output, l.view())}
	bars := p.check(draws[0], checkDraws)
	p.fit()
	bars.name, bars.subject, bars.checks, p.curves = "draws of "+y.Name, "the draws", false, nil

	c, err := functionCurve(answer, p.x.Range)
	if err != nil {
		p.note("The answer has no finite value where the draws lie.")
		return p.scene(), nil
	}
	// However wrong the answer, the draws must stay large enough to compare it with.
	room := Range{-p.heights.Hi, 2 * p.heights.Hi}
	if c.notes == nil { // there is no pole
		p.heights = p.heights.with(room.clamp(1.1*c.heights.Lo), room.clamp(1.1*c.heights.Hi))
	}
	if c.notes = nil; !slices.ContainsFunc(c.points, func(at Point) bool { return at.Y != 0 && p.heights.Holds(at.Y) }) {
		c.notes = []string{"The answer is zero, or off the scale, wherever the draws lie."}
	}
	c.style, p.curves = style{role: Ink, name: answer.Name}, []*curve{c}
	return p.scene(), nil
}
