package model

import (
	"fmt"
	"math"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
)

// A Cumulative node has the cdf F, a formula of X, from Lo to Hi. It stands only until F's parameters have values,
// as where F jumps is not known before.
type Cumulative struct {
	Base
	F, X, Lo, Hi *Expr
}

// FromCDF returns a new variable whose cdf is f, a formula of x, from lo to hi.
func FromCDF(f, x, lo, hi *Expr) (*Expr, error) {
	c := &Cumulative{F: f, X: x, Lo: lo, Hi: hi}
	if err := RefuseLists(f, lo, hi); err != nil {
		return nil, err
	}
	if IsRandom(f) || IsRandom(lo) || IsRandom(hi) {
		return c.slope()
	}
	if len(formula.FreeVars(c.Dummies(), f, lo, hi)) > 0 {
		return define("FromCDF", c)
	}
	return c.Formula()
}

// Parents implements Node.
func (c *Cumulative) Parents() []*Expr { return []*Expr{c.F, c.Lo, c.Hi} }

// Dummies implements Node.
func (c *Cumulative) Dummies() []*Expr { return []*Expr{c.X} }

// Rebuild implements Node.
func (c *Cumulative) Rebuild(p []*Expr) ([]*Expr, error) {
	return alone(FromCDF(p[0], c.X, p[1], p[2]))
}

// CDFRounding is the largest step in a typed cdf, or miss of 0 or 1, that is put down to rounding.
const CDFRounding = 1e-11

// Formula returns a new variable with this cdf: a density for its slope, point masses for its jumps, or a mixture of the two.
func (c *Cumulative) Formula() (*Expr, error) {
	places, jumps, smooth, err := c.rises()
	if err != nil {
		return nil, err
	}
	var parts, weights []*Expr
	if smooth > 0 {
		density, err := c.slope()
		if err != nil || len(jumps) == 0 {
			return density, err
		}
		parts, weights = []*Expr{density}, []*Expr{formula.Const(smooth)}
	}
	masses, err := Discrete(formula.List(places).On(c.X.Meter()), formula.List(jumps))
	if err != nil || smooth == 0 {
		return masses, err
	}
	var total numeric.Sum
	for _, jump := range jumps {
		total.Add(jump)
	}
	return NewMixture(append(parts, masses), append(weights, formula.Const(total.Total())))
}

// slope returns a new variable whose density is the slope of F.
func (c *Cumulative) slope() (*Expr, error) {
	return (&Typed{F: formula.Factored(formula.Derivative(c.F, c.X)), X: c.X, Lo: c.Lo, Hi: c.Hi, IsSlope: true}).variable("FromCDF")
}

// rises returns the jumps of F and their places, and all that it rises between them. It fails where F is no cdf.
func (c *Cumulative) rises() (places, jumps []float64, smooth float64, err error) {
	ends, err := formula.Floats(c.Lo, c.Hi)
	if err != nil {
		return nil, nil, 0, err
	}
	place := calculus.Place
	if !(ends[0] < ends[1]) {
		return nil, nil, 0, fmt.Errorf("the lower end must be less than the upper end, but they are %s and %s", place(ends[0]), place(ends[1]))
	}
	branches, err := calculus.Branches(c.F, c.X, ends[0], ends[1])
	if err != nil {
		return nil, nil, 0, fmt.Errorf("the cdf cannot be followed: %w", err)
	}
	if err := checkCDF(branches); err != nil {
		return nil, nil, 0, err
	}
	reached := 0.0
	jump := func(at, to float64) {
		if to-reached > CDFRounding {
			places, jumps = append(places, at), append(jumps, to-reached)
		}
	}
	for _, b := range branches {
		jump(b.Lo, b.From)
		reached, smooth = b.To, smooth+max(0, b.To-b.From)
	}
	last := reached
	if atEnd, err := formula.Float(c.F.Substitute(c.X, c.Hi)); err == nil && !math.IsInf(ends[1], 0) && atEnd > reached && math.Abs(reached-1) > CDFRounding {
		last = atEnd
	}
	if math.Abs(last-1) > CDFRounding {
		return nil, nil, 0, fmt.Errorf("a cdf must reach 1 at the upper end, %s, but this one comes to %s", place(ends[1]), nearOne(last))
	}
	jump(ends[1], last)
	return places, jumps, smooth, nil
}

// checkCDF refuses a function that falls, or that starts where no cdf can.
func checkCDF(branches []calculus.Branch) error {
	place := calculus.Place
	for i, b := range branches {
		switch {
		case b.Direction < 0 && !(b.From-b.To <= CDFRounding):
			return fmt.Errorf("a cdf never decreases, but this function falls from x = %s to %s: if it is a density, use Density", place(b.Lo), place(b.Hi))
		case math.IsNaN(b.From) || math.IsNaN(b.To):
			return fmt.Errorf("the limits of the cdf towards %s and %s %w", place(b.Lo), place(b.Hi), calculus.ErrUnresolved)
		case i > 0 && b.From < branches[i-1].To-CDFRounding:
			return fmt.Errorf("a cdf never decreases, but this function jumps down at x = %s", place(b.Lo))
		}
	}
	if first := branches[0]; first.From < -CDFRounding || first.From > CDFRounding && math.IsInf(first.Lo, 0) {
		return fmt.Errorf("a cdf must start from 0 at the lower end, %s, but this one starts from %s", place(first.Lo), place(first.From))
	}
	return nil
}

// nearOne writes a number so that it does not look like 1.
func nearOne(v float64) string {
	if text := calculus.Place(v); text != "1" {
		return text
	}
	return fmt.Sprintf("%.12g", v)
}
