package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/formula"
)

// A Node is the definition of a source.
type Node interface {
	// Parents are the formulas that it is defined by, and Dummies the variables that it binds in them.
	Parents() []*Expr
	Dummies() []*Expr
	// Rebuild defines it anew from other parents. It returns each variable that the definition makes.
	Rebuild(parents []*Expr) ([]*Expr, error)
	// Shared is for what is worked out about all its sources.
	Shared() *Cache
}

// A Distribution is a node whose support and density are formulas.
type Distribution interface {
	Node
	// Support returns the ends of the range of its values.
	Support() (lo, hi *Expr)
	// LogDensity is the log density or mass inside the support, less a constant unless it is a Member's.
	LogDensity(x *Expr) *Expr
}

// Base has the methods that most nodes have alike.
type Base struct{ cache Cache }

// Dummies implements Node.
func (*Base) Dummies() []*Expr { return nil }

// Shared implements Node.
func (b *Base) Shared() *Cache { return &b.cache }

func alone(X *Expr, err error) ([]*Expr, error) { return []*Expr{X}, err }

func refuseRandom(of string, formulas ...*Expr) error {
	if slices.ContainsFunc(formulas, IsRandom) {
		return fmt.Errorf("a random variable cannot be a parameter of %s, as it can of a named family, of BivariateNormal or of Density", of)
	}
	return nil
}

// RefuseLists is an error if any of the formulas is a list.
func RefuseLists(formulas ...*Expr) error {
	if slices.ContainsFunc(formulas, formula.IsList) || slices.ContainsFunc(formulas, IsItemwise) {
		return errors.New("a list stands where a single number or variable is needed")
	}
	return nil
}

// define returns a new variable of a node whose parents may not be lists.
func define(name string, node Node) (*Expr, error) {
	if err := RefuseLists(node.Parents()...); err != nil {
		return nil, err
	}
	return New(formula.MeterOf(slices.Concat(node.Dummies(), node.Parents())...), name, node), nil
}

// A Table takes each of some values with a probability proportional to its weight.
type Table struct {
	Base
	Values, Weights *Expr
	// Selects is set where it says which part of a Mixture is taken, so that each value leaves the other parts out.
	Selects bool
}

// Discrete returns a new variable of a Table.
func Discrete(values, weights *Expr) (*Expr, error) {
	if _, _, err := formula.Length(add(values, weights)); err != nil {
		return nil, fmt.Errorf("each value needs one weight: %w", err)
	}
	var s slots
	table := &Table{Values: s.within(values), Weights: s.within(weights)}
	return s.child(New(formula.MeterOf(values, weights), "Discrete", table), nil)
}

// Parents implements Node.
func (t *Table) Parents() []*Expr { return []*Expr{t.Values, t.Weights} }

// Rebuild implements Node.
func (*Table) Rebuild(p []*Expr) ([]*Expr, error) { return alone(Discrete(p[0], p[1])) }

// A Typed density is proportional to F, or to its exponential if IsLog, for X from Lo to Hi.
type Typed struct {
	Base
	F, X, Lo, Hi *Expr
	IsLog        bool
	// IsSlope is set where F is the slope of a typed cdf. With a random parameter, that must be all of its rise.
	IsSlope bool
}

// Density returns a new variable whose density is proportional to f, a formula of x, from lo to hi.
func Density(f, x, lo, hi *Expr) (*Expr, error) {
	return (&Typed{F: f, X: x, Lo: lo, Hi: hi}).variable("Density")
}

// LogDensity is Density, given the logarithm.
func LogDensity(f, x, lo, hi *Expr) (*Expr, error) {
	return (&Typed{F: f, X: x, Lo: lo, Hi: hi, IsLog: true}).variable("LogDensity")
}

func (t *Typed) variable(name string) (*Expr, error) {
	var s slots
	fill := s.within
	if !IsRandom(t.F) && IsRandom(t.Lo) != IsRandom(t.Hi) {
		fill = s.whole // the total is then a function of one end, however many variables make that
	}
	t.F, t.Lo, t.Hi = fill(t.F), fill(t.Lo), fill(t.Hi)
	return s.child(define(name, t))
}

// Parents implements Node.
func (t *Typed) Parents() []*Expr { return []*Expr{t.F, t.Lo, t.Hi} }

// Dummies implements Node.
func (t *Typed) Dummies() []*Expr { return []*Expr{t.X} }

// Rebuild implements Node.
func (t *Typed) Rebuild(p []*Expr) ([]*Expr, error) {
	if t.IsLog {
		return alone(LogDensity(p[0], t.X, p[1], p[2]))
	}
	return alone(Density(p[0], t.X, p[1], p[2]))
}

// Support implements Distribution.
func (t *Typed) Support() (lo, hi *Expr) { return t.Lo, t.Hi }

// LogDensity implements Distribution.
func (t *Typed) LogDensity(x *Expr) *Expr {
	if t.IsLog {
		return t.F.Substitute(t.X, x)
	}
	return formula.LogAbs(t.F).Substitute(t.X, x)
}

// A Joint is a density proportional to F, a formula of two Vars, on the rectangle from Lo to Hi.
type Joint struct {
	Cache
	F            *Expr
	Vars, Lo, Hi [2]*Expr
}

// A Coordinate is one of the two variables of a Joint. Its density is all in the factor that the two share.
type Coordinate struct {
	Base
	Joint *Joint
	Index int
}

// NewJoint returns a new pair of variables whose density is proportional to f, a formula of x and y, on a rectangle.
func NewJoint(f, x, y, xlo, xhi, ylo, yhi *Expr) (pair []*Expr, err error) {
	if err := errors.Join(refuseRandom("Joint", f, xlo, xhi, ylo, yhi), RefuseLists(f, xlo, xhi, ylo, yhi)); err != nil {
		return nil, err
	}
	return (&Joint{F: f, Vars: [2]*Expr{x, y}, Lo: [2]*Expr{xlo, ylo}, Hi: [2]*Expr{xhi, yhi}}).Coordinates(), nil
}

// Coordinates returns a new pair of variables with the density.
func (j *Joint) Coordinates() (pair []*Expr) {
	for i, v := range j.Vars {
		pair = append(pair, New(v.Meter(), v.Name(), &Coordinate{Joint: j, Index: i}))
	}
	NewFactor(pair, formula.LogAbs(j.F.SubstituteAll(j.Vars[:], pair))).Joint = j
	return pair
}

// Parents implements Node.
func (c *Coordinate) Parents() []*Expr {
	return []*Expr{c.Joint.F, c.Joint.Lo[0], c.Joint.Hi[0], c.Joint.Lo[1], c.Joint.Hi[1]}
}

// Dummies implements Node.
func (c *Coordinate) Dummies() []*Expr { return c.Joint.Vars[:] }

// Rebuild implements Node.
func (c *Coordinate) Rebuild(p []*Expr) ([]*Expr, error) {
	return NewJoint(p[0], c.Joint.Vars[0], c.Joint.Vars[1], p[1], p[2], p[3], p[4])
}

// A Replica has the distribution of a formula, and is independent of it.
type Replica struct {
	Base
	Of *Expr
}

// Copy returns a new independent variable with the distribution of X.
func Copy(X *Expr) (*Expr, error) {
	if SourceOf(X) != nil {
		return clone([]*Expr{X}, map[*Expr]string{X: "copy(" + X.Name() + ")"})[0], nil
	}
	return define("copy", &Replica{Of: X})
}

// Parents implements Node.
func (r *Replica) Parents() []*Expr { return []*Expr{r.Of} }

// Rebuild implements Node.
func (*Replica) Rebuild(p []*Expr) ([]*Expr, error) { return alone(Copy(p[0])) }

// A Condition has the distribution of a formula where something holds.
type Condition struct {
	Base
	Of, Holds *Expr
	// Analysis is for what is worked out about the condition, which several Items may share.
	Analysis Cache
}

// Given returns a new independent variable with the distribution of X where a condition holds.
func Given(X, condition *Expr) (*Expr, error) {
	return define("given", &Condition{Of: X, Holds: condition})
}

// Parents implements Node.
func (c *Condition) Parents() []*Expr { return []*Expr{c.Of, c.Holds} }

// Rebuild implements Node.
func (*Condition) Rebuild(p []*Expr) ([]*Expr, error) { return alone(Given(p[0], p[1])) }

// A Weighted node has the density of a Prior, which need not be proper, times e^Log, a formula of T.
type Weighted struct {
	Base
	Prior, Log, T *Expr
}

// Posterior returns a new independent variable of a Weighted node.
func Posterior(prior, logLikelihood, t *Expr) (*Expr, error) {
	if err := refuseRandom("a likelihood", logLikelihood); err != nil {
		return nil, err
	}
	return define("Posterior", &Weighted{Prior: prior, Log: logLikelihood, T: t})
}

// Parents implements Node.
func (w *Weighted) Parents() []*Expr { return []*Expr{w.Prior, w.Log} }

// Dummies implements Node.
func (w *Weighted) Dummies() []*Expr { return []*Expr{w.T} }

// Rebuild implements Node.
func (w *Weighted) Rebuild(p []*Expr) ([]*Expr, error) { return alone(Posterior(p[0], p[1], w.T)) }

// MaxCopies is the most copies that a Sum adds up.
const MaxCopies = 10000

// A Sum adds up N independent copies of a formula.
type Sum struct {
	Base
	Of, N *Expr
	// Copies is N, once that has a value.
	Copies int
}

// IIDSum returns a new independent variable, the sum of n independent copies of X.
func IIDSum(X, n *Expr) (*Expr, error) {
	var s slots
	sum := &Sum{Of: X, N: s.whole(n)}
	if len(Parameters(sum.N)) == 0 && !formula.IsList(n) {
		copies, err := formula.Float(n)
		if err != nil {
			return nil, err
		}
		if copies != math.Floor(copies) || copies < 1 || copies > MaxCopies {
			return nil, fmt.Errorf("the number of copies must be a positive whole number, at most %d, but it is %s", MaxCopies, formula.Const(copies))
		}
		sum.Copies = int(copies)
	}
	return s.child(define("iidsum", sum))
}

// Parents implements Node.
func (s *Sum) Parents() []*Expr { return []*Expr{s.Of, s.N} }

// Rebuild implements Node.
func (*Sum) Rebuild(p []*Expr) ([]*Expr, error) { return alone(IIDSum(p[0], p[1])) }
