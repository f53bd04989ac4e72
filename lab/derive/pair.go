package derive

import (
	"slices"

	. "pushforward/lab/derive/algebra"
)

// A pairLaw is a joint density: a sum over the sheets of a map of the plane.
type pairLaw struct {
	in     [2]*input
	out    [2]variable
	g      [2]*expr
	sheets []sheet
	// terms are the sheets, with those of one image added up.
	terms []clause
}

// A sheet is some cells that one inverse serves.
type sheet struct {
	cells []Cell
	// image is their domain, with the outputs.
	image   *Domain
	f       *expr
	g       [2]*expr
	inverse [2]*expr
	// bounds are further expressions that may mark the edge of the image.
	bounds []*expr

	slopes                [2][2]*expr
	determinant, jacobian *expr
	density               *expr
	// support are expressions that are all positive just on the image.
	support []*expr
}

// ErrOnCurve is the error for a pair of which one is a function of the other.
const ErrOnCurve = Failure("this pair lies on a curve, and so has no joint density")

func determinant(m [2][2]*expr) *expr { return Sub(Mul(m[0][0], m[1][1]), Mul(m[0][1], m[1][0])) }

func jacobianMatrix(f [2]*expr, x, y *expr) (m [2][2]*expr) {
	for i := range f {
		m[i] = [2]*expr{Derivative(f[i], x), Derivative(f[i], y)}
	}
	return m
}

func (w *work) pair() *pairLaw {
	p := &pairLaw{g: [2]*expr(w.outputs())}
	for i, name := range w.Names {
		if k := slices.IndexFunc(w.inputs, func(in *input) bool { return in.name.Name == name }); k >= 0 {
			p.out[i] = w.inputs[k].as(Output)
		} else {
			p.out[i] = w.newVariable(name, Output, []string{"U", "V", "S", "T"}[i:]...)
		}
	}
	switch inputs := w.inputsOf(p.g[:]...); {
	case slices.ContainsFunc(inputs, func(in *input) bool { return in.joint == nil && !in.isContinuous() }):
		Fail("a pair's joint density is derived only from continuous variables")
	case len(inputs) < 2:
		panic(ErrOnCurve)
	case len(inputs) > 2:
		Fail("a pair's joint density is derived only from two variables")
	default:
		p.in = [2]*input(inputs)
		w.Outputs = append(slices.Clip(w.Outputs), inputs[0].leaf, inputs[1].leaf) // for the check
	}
	regions, _ := w.regions(p.in[0], p.in[1], One)
	var cells []sheet
	for _, r := range regions {
		for _, part := range w.Smooth(r.cell, r.f, p.g[0], p.g[1]) {
			g := [2]*expr(part.Forms[1:])
			forward := w.Within(part.Cell...).Simplify(determinant(jacobianMatrix(g, p.in[0].x, p.in[1].x)))
			if w.Within(part.Cell...).Vanishes(forward) {
				panic(ErrOnCurve)
			}
			for _, cell := range w.Split(part.Cell, forward) {
				cells = append(cells, w.sheet(p, cell, part.Forms[0], g))
			}
		}
	}
	// Cells that share an inverse read better as one, if their image can be put simply.
	if _, err := Try(func() bool { w.finishSheets(p, joinSheets(cells)); return true }); err != nil {
		w.finishSheets(p, cells)
	}
	w.method = "Change of variables"
	w.explainPair(p)
	return p
}

func (p *pairLaw) formulas() (all []*expr) {
	for _, t := range p.terms {
		all = append(all, t.f)
	}
	return all
}

func (p *pairLaw) outputs() []*expr { return []*expr{p.out[0].x, p.out[1].x} }

func (p *pairLaw) inputs() []*expr { return []*expr{p.in[0].x, p.in[1].x} }

func (w *work) sheet(p *pairLaw, cell Cell, f *expr, g [2]*expr) sheet {
	s := sheet{cells: []Cell{cell}, f: f, g: g, image: w.Within(cell...).Image(p.outputs(), g[:])}
	if angles := Add(g[0], g[1]).Parts(func(e *expr) bool { return e.IsCall("atan2") }); len(angles) == 1 {
		s.inverse, s.bounds = toPolar(p, s, angles[0])
	} else {
		left, right := fromPolar(w, p, cell, g)
		s.inverse = eliminate(s.image, [2]*expr(p.inputs()), left, right)
	}
	for i := range s.inverse {
		s.inverse[i] = s.image.Simplify(s.inverse[i])
	}
	return s
}

// eliminate solves left = right for two unknowns, by solving one equation for one of them and putting that into the other.
func eliminate(d *Domain, unknowns, left, right [2]*expr) [2]*expr {
	var found [][2]*expr
	for order := range 4 {
		i, k := order/2, order%2
		x, y := unknowns[k], unknowns[1-k]
		solution, err := Try(func() (solution [2]*expr) {
			first := d.Solve(left[i], x, right[i], d.Witness())
			solution[1-k] = d.Simplify(d.Solve(d.Simplify(left[1-i].Replace(x, first)), y, right[1-i], d.Witness()))
			solution[k] = d.Simplify(first.Replace(y, solution[1-k]))
			return solution
		})
		if err == nil && !slices.ContainsFunc(d.Samples(), func(at *Point) bool {
			return !agrees(at.Eval(solution[0]), at.Eval(unknowns[0])) || !agrees(at.Eval(solution[1]), at.Eval(unknowns[1]))
		}) {
			found = append(found, solution)
		}
	}
	if found == nil {
		Fail("no formula for the inverse of the map was found")
	}
	return slices.MinFunc(found, func(a, b [2]*expr) int { return Length(a[0]) + Length(a[1]) - Length(b[0]) - Length(b[1]) })
}

// fromPolar rewrites u = r·cos θ and v = r·sin θ, perhaps shifted and scaled, as equations for r and θ. It leaves any other pair as it is.
func fromPolar(w *work, p *pairLaw, cell Cell, g [2]*expr) (left, right [2]*expr) {
	for i := range g {
		for _, cosine := range g[i].Parts(func(e *expr) bool { return e.IsCall("cos") }) {
			angle := cosine.Args[0]
			across := Coefficients(g[i].Replace(cosine, placeholder), placeholder)
			up := Coefficients(g[1-i].Replace(Sin(angle), placeholder), placeholder)
			if len(across) != 2 || len(up) != 2 || Add(across[0], up[0]).Role == Input || w.Within(cell...).Simplify(Div(across[1], up[1])).Role == Input {
				continue
			}
			u, v := Sub(p.out[i].x, across[0]), Mul(Sub(p.out[1-i].x, up[0]), w.Within(cell...).Simplify(Div(across[1], up[1])))
			start := w.Limit(w.Within(cell[0]).Limit(angle, cell[1], cell[1].Lo), cell[0], cell[0].Lo)
			return [2]*expr{across[1], angle}, [2]*expr{Sqrt(Add(Square(u), Square(v))), Angle(v, u, start)}
		}
	}
	return g, [2]*expr(p.outputs())
}

// toPolar inverts a map that has the angle of its two inputs, by way of polar coordinates.
func toPolar(p *pairLaw, s sheet, angle *expr) (inverse [2]*expr, bounds []*expr) {
	r, t := Sym("ρ'", Input), Sym("φ'", Input)
	x, y := angle.Args[1], angle.Args[0]
	if x.Kind != Symbol || y.Kind != Symbol {
		Fail("no formula for the inverse of the map was found")
	}
	polar := s.image.Image([]*expr{r, t}, []*expr{Sqrt(Add(Square(x), Square(y))), angle})
	cartesian := []*expr{Mul(r, Cos(t)), Mul(r, Sin(t))}
	var left [2]*expr
	for i, g := range s.g {
		left[i] = polar.Simplify(g.Replace(angle, t).ReplaceAll([]*expr{x, y}, cartesian))
	}
	solution := eliminate(polar, [2]*expr{r, t}, left, [2]*expr(p.outputs()))
	for i, in := range p.inputs() {
		inverse[i] = in.ReplaceAll([]*expr{x, y}, cartesian).ReplaceAll([]*expr{r, t}, solution[:])
	}
	for quarters := -2; quarters <= 2; quarters++ {
		bounds = append(bounds, Sub(solution[1], Mul(Frac(quarters, 2), Pi)))
	}
	return inverse, append(bounds, solution[0])
}

func joinSheets(cells []sheet) (all []sheet) {
	for _, s := range cells {
		i := slices.IndexFunc(all, func(other sheet) bool {
			return other.f.Is(s.f) && other.g[0].Is(s.g[0]) && other.g[1].Is(s.g[1]) && s.image.Same(other.inverse[0], s.inverse[0]) && s.image.Same(other.inverse[1], s.inverse[1])
		})
		if i < 0 {
			all = append(all, s)
		} else {
			all[i].cells, all[i].image = slices.Concat(all[i].cells, s.cells), all[i].image.Union(s.image)
		}
	}
	return all
}

func (w *work) finishSheets(p *pairLaw, sheets []sheet) {
	p.sheets, p.terms = slices.Clone(sheets), nil
	for i := range p.sheets {
		s := &p.sheets[i]
		s.slopes = jacobianMatrix(s.inverse, p.out[0].x, p.out[1].x)
		for k := range 4 {
			s.slopes[k/2][k%2] = s.image.Simplify(s.slopes[k/2][k%2])
		}
		s.determinant = s.image.Simplify(determinant(s.slopes))
		s.jacobian = s.image.Simplify(Abs(s.determinant))
		s.density = s.image.Simplify(Mul(s.f.ReplaceAll(p.inputs(), s.inverse[:]), s.jacobian))
		s.support = w.support(p, *s)
		where := clause{s.density, inequalities(s.image, s.support, nil)}
		if k := slices.IndexFunc(p.terms, func(t clause) bool { return t.condition().Is(where.condition()) }); k >= 0 {
			p.terms[k].f = s.image.Simplify(Add(p.terms[k].f, s.density))
		} else {
			p.terms = append(p.terms, where)
		}
	}
}
