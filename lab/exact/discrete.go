package exact

import (
	"errors"
	"fmt"
	"math"
	"sort"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/interval"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// MaxAtoms is the most point masses that a variable may have.
const MaxAtoms = 1000000

var errTooManyAtoms = errors.New("the variable has more than the limit of a million point masses")

// An Atom is a point mass.
type Atom struct{ At, Mass float64 }

type atom struct {
	at   float64
	mass wide.Float
}

// merged sorts atoms, and joins those within a few ulp of each other.
func merged(atoms []atom) []atom {
	sort.Slice(atoms, func(i, j int) bool { return atoms[i].at < atoms[j].at })
	kept := atoms[:0]
	for _, a := range atoms {
		switch n := len(kept); {
		case a.mass.IsZero():
		case n > 0 && numeric.Same(kept[n-1].at, a.at):
			kept[n-1].mass = kept[n-1].mass.Add(a.mass)
		default:
			kept = append(kept, a)
		}
	}
	return kept
}

// placeOf is where an atom is kept. All that are beyond the floats share the last float on their side.
func placeOf(value wide.Float) float64 {
	switch {
	case value.Fits():
		return value.Float()
	case value.Abs().Less(wide.One):
		return float64(value.Sign()) * math.SmallestNonzeroFloat64
	}
	return float64(value.Sign()) * math.MaxFloat64
}

// point is an atom's place as a number that equals whatever is within a few ulp of it.
func point(at float64) *Expr {
	if size := math.Abs(at); size == math.SmallestNonzeroFloat64 || size == math.MaxFloat64 {
		return formula.UndefinedBecause("this value of the variable is too large or too small for a float")
	}
	return calculus.Point(at)
}

// pointwise evaluates a formula at atoms: in floats where those are sure, and exactly otherwise.
type pointwise struct {
	f         *Expr
	variables []*Expr
	program   *formula.Program
	box       []interval.Range
}

func newPointwise(f *Expr, variables ...*Expr) *pointwise {
	f = stable.WithComplements(f)
	return &pointwise{f, variables, formula.Compile(f, variables...), make([]interval.Range, len(variables))}
}

// atomTolerance is the rounding, as a fraction of a value, up to which floats will do.
const atomTolerance = 1e-11

func (p *pointwise) enclose(places []float64) interval.Range {
	for i, at := range places {
		if p.box[i] = interval.Of(at, at); at != math.Trunc(at) {
			p.box[i] = p.box[i].Widen(4 * numeric.Epsilon)
		}
	}
	return p.program.Enclose(p.box...)
}

func (p *pointwise) inFloats(tolerance float64, places ...float64) (value wide.Float, sure bool) {
	if len(places) == 1 && p.f == p.variables[0] {
		return wide.Of(places[0]), wide.Finite(places[0])
	}
	r := p.enclose(places)
	return p.program.Wide(places...), !r.Is(interval.Undefined|interval.NonSmooth) && r.Lo.IsFinite() && !r.Lo.Abs().Times(tolerance).Less(r.Width())
}

func (p *pointwise) at(places ...float64) (wide.Float, error) {
	if value, sure := p.inFloats(atomTolerance, places...); sure {
		return value, nil
	}
	points := make([]*Expr, len(places))
	for i, at := range places {
		points[i] = point(at)
	}
	return formula.Wide(p.f.SubstituteAll(p.variables, points))
}

// farAtom is the mass, against the mode's, at which a very long list may end. It is e^-100.
const farAtom = 3.7e-44

// ofLadder walks both ways from the mode, to the ends or to masses that can matter to nothing.
func ofLadder(l model.Ladder, lo, hi float64) (*unnormalized, error) {
	s := &unnormalized{atoms: []atom{{l.Mode, wide.One}}}
	for _, step := range []float64{-1, 1} {
		mass := wide.One
		for k, steps := l.Mode+step, 0; lo <= k && k <= hi; k, steps = k+step, steps+1 {
			if step > 0 {
				mass = mass.Times(l.Ratio(k - 1))
			} else {
				mass = mass.Div(wide.Of(l.Ratio(k)))
			}
			if mass.IsZero() {
				break
			}
			if steps > 1000 && !mass.Fits() && mass.Log() < -750 || steps > 20000 && mass.Less(wide.Of(farAtom)) {
				end := max(lo, min(step*math.Inf(1), hi))
				s.unlisted = append(s.unlisted, unlisted{numeric.Interval{Lo: min(k, end), Hi: max(k, end)}, mass.Times(float64(steps))})
				break
			}
			if s.atoms = append(s.atoms, atom{k, mass}); len(s.atoms) > MaxAtoms {
				return nil, errTooManyAtoms
			}
		}
	}
	s.atoms = merged(s.atoms)
	return s, nil
}

func ofTable(t *model.Table) (*unnormalized, error) {
	places, err := formula.Values(t.Values)
	if err != nil {
		return nil, err
	}
	masses, err := formula.Values(t.Weights)
	if err != nil {
		return nil, err
	}
	if len(places) > MaxAtoms {
		return nil, errTooManyAtoms
	}
	s := &unnormalized{}
	for i, at := range places {
		mass := masses[min(i, len(masses)-1)]
		switch {
		case mass < 0:
			return nil, fmt.Errorf("a weight must be positive or zero, but weight %d is negative", i+1)
		case math.IsInf(at, 0) || math.IsInf(mass, 0):
			return nil, errors.New("the values and weights of Discrete must be finite")
		}
		s.atoms = append(s.atoms, atom{at, wide.Of(mass)})
	}
	if s.atoms = merged(s.atoms); len(s.atoms) == 0 {
		return nil, errors.New("the weights cannot be normalized: at least one must be positive")
	}
	return s, nil
}
