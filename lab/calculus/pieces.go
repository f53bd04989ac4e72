package calculus

import (
	"encoding/binary"
	"errors"
	"math"

	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
)

// A Piece is an interval inside which a formula is smooth, or has no value.
type Piece struct {
	Lo, Hi float64
	// F is the formula there, free of its switches. It is nil where there is no value.
	F *Smooth
	// Why may say why there is none.
	Why string
}

// Piecewise is a formula with the cases of it that have been met so far.
type Piecewise struct {
	scope    *Scope
	whole    *Smooth
	decided  formula.Case
	switches []*formula.Switch
	next     map[string]*Piecewise
	leaf     *Smooth
	repeats  bool
}

// Piecewise prepares e for cutting.
func (s *Scope) Piecewise(e *formula.Expr) *Piecewise {
	return s.piecewise(formula.NewCase(e))
}

func (s *Scope) piecewise(c formula.Case) *Piecewise {
	p := &Piecewise{scope: s, whole: s.Smooth(c.Formula), decided: c, switches: c.Switches(), next: map[string]*Piecewise{}}
	p.repeats = formula.Repeats(c.Formula, s.X())
	if len(p.switches) == 0 && !c.IsUndefined() {
		if p.leaf = s.Smooth(formula.Simplify(c.Formula)); formula.NewCase(p.leaf.Formula).IsUndefined() {
			p.leaf = nil
		}
	}
	return p
}

// Cut returns the pieces from lo to hi, in order.
func (p *Piecewise) Cut(lo, hi float64) ([]Piece, error) { return p.cutWithin(lo, hi, fullBudget) }

// CutFew is Cut that gives up soon, for a formula that may have endless pieces.
func (p *Piecewise) CutFew(lo, hi float64) ([]Piece, error) {
	return p.cutWithin(lo, hi, fullBudget/50)
}

// Glimpse is Cut for a formula that may have endless pieces. Then it gives some at every scale.
func (p *Piecewise) Glimpse(lo, hi float64) (pieces []Piece) {
	pieces, err := p.CutFew(lo, hi)
	if err == nil {
		return pieces
	}
	centre := max(lo, min(hi, 0))
	for near := 1e-30; near < 1e30; near *= 10 {
		for _, side := range []float64{1, -1} {
			from, width := centre+side*near, 9*near
			within := func() (float64, float64) {
				return max(lo, min(from, from+side*width)), min(hi, max(from, from+side*width))
			}
			for p.hasManyTurns(within()) && width > 1e-9*math.Abs(from) {
				width /= 8
			}
			if a, b := within(); b-a > 1e-9*math.Abs(from) {
				seen, _ := p.cutWithin(a, b, 2*trialBudget)
				pieces = append(pieces, seen...)
			}
		}
	}
	return pieces
}

// Steadied cuts smooth pieces further, wherever that lets their growing terms cancel exactly.
func Steadied(pieces []Piece) (all []Piece) {
	steady := map[*Smooth]*Piecewise{}
	for _, p := range pieces {
		if _, seen := steady[p.F]; !seen && p.F != nil {
			steady[p.F] = nil
			if e := formula.SteadyMap(p.F.Formula); e != nil {
				steady[p.F] = p.F.scope.Piecewise(e)
			}
		}
		parts := []Piece{p}
		if steady[p.F] != nil {
			if cut, err := steady[p.F].CutFew(p.Lo, p.Hi); err == nil {
				parts = cut
			}
		}
		all = append(all, parts...)
	}
	return all
}

// hasManyTurns tells at a glance that a trial cut would run out of work.
func (p *Piecewise) hasManyTurns(lo, hi float64) bool {
	return p.repeats && p.whole.Turns(Inner(lo, hi)) > float64(trialBudget)/4
}

func (p *Piecewise) cutWithin(lo, hi float64, work budget) ([]Piece, error) {
	c := cutter{work: work}
	err := c.cut(p, lo, hi)
	return c.pieces, err
}

type cutter struct {
	pieces []Piece
	work   budget
}

func (c *cutter) cut(p *Piecewise, lo, hi float64) error {
	if len(p.switches) == 0 {
		return c.add(Piece{lo, hi, p.leaf, p.decided.Reason()})
	}
	if !p.repeats || !formula.IsCondition(p.decided.Formula) {
		return c.cutAtSwitches(p, lo, hi, &c.work)
	}
	// Bounds can settle a condition across endless steps, as floor(x) == 3 is for x > 4.
	r := p.whole.Range(Inner(lo, hi))
	if r.IsPoint() && !r.Is(interval.Undefined) {
		return c.add(Piece{Lo: lo, Hi: hi, F: p.scope.Smooth(formula.Const(r.Lo.Float()))})
	}
	middle := numeric.Split(lo, hi)
	if middle == lo || middle == hi {
		return c.cutAtSwitches(p, lo, hi, &c.work)
	}
	trial := cutter{work: trialBudget}
	err := trial.cutAtSwitches(p, lo, hi, &trial.work)
	switch {
	case !c.work.spend(int(trialBudget - max(trial.work, 0) + 10)):
		return ErrTooManyPieces
	case err != nil:
		if err = c.cut(p, lo, middle); err != nil {
			return err
		}
		return c.cut(p, middle, hi)
	}
	for _, piece := range trial.pieces {
		err = errors.Join(err, c.add(piece))
	}
	return err
}

func (c *cutter) cutAtSwitches(p *Piecewise, lo, hi float64, work *budget) (err error) {
	all := make([]stairs, len(p.switches))
	for i, s := range p.switches {
		if s.Steps {
			all[i], err = p.scope.Smooth(formula.Simplify(s.Test)).floors(lo, hi, s.Levels, work)
		} else {
			all[i], err = p.scope.Smooth(s.Test).signs(lo, hi, work)
		}
		if err != nil {
			return err
		}
	}
	return overlay(all, lo, hi, func(lo, hi float64, states []float64) error {
		return c.cut(p.child(states), lo, hi)
	})
}

func (p *Piecewise) child(states []float64) *Piecewise {
	var key []byte
	for _, state := range states {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(state+0))
	}
	child := p.next[string(key)]
	if child == nil {
		child = p.scope.piecewise(p.decided.Decide(p.switches, states))
		p.next[string(key)] = child
	}
	return child
}

// add joins a piece to the one before where both are the same constant, or undefined.
func (c *cutter) add(piece Piece) error {
	if n := len(c.pieces); n > 0 && c.pieces[n-1].F == piece.F && (piece.F == nil || piece.F.IsConstant()) {
		c.pieces[n-1].Hi = piece.Hi
		return nil
	}
	if c.pieces = append(c.pieces, piece); len(c.pieces) > MaxPieces {
		return ErrTooManyPieces
	}
	return nil
}
