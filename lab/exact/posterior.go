package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/posterior"
)

// MaxUnknowns is the most parameters of a posterior.
const MaxUnknowns = 10

// A Surveyed posterior is the density of the priors' underlying variables, and the list of its parameters as a formula of those.
type Surveyed struct {
	*posterior.Density
	Values *Expr
}

type inferred struct {
	*derived
	survey func() (*Surveyed, error)
}

// SurveyOf returns the posterior of which a source is an Unknown. It is nil where the priors have no joint density.
func SurveyOf(leaf *Expr) (*Surveyed, error) {
	return ofInference(leaf.Meter(), model.As[*model.Unknown](leaf).Inference).survey()
}

// jointEffort is for the total of two parameters' density. It is a little under what an exact attempt has.
const jointEffort = (effort.Allowance - effort.Reserve) * 9 / 10

var errManyUnknowns = errors.New("a posterior of more than two parameters is drawn by Markov chains")

func ofInference(meter *effort.Meter, node *model.Inference) inferred {
	return model.Cached(&node.Cache, func() inferred {
		survey := effort.Once(meter, func() (*Surveyed, error) { return surveyInference(node) })
		define := effort.Once(meter, func() (*Expr, error) {
			switch s, err := survey(); {
			case err != nil:
				return nil, err
			case s == nil:
				priors, _ := formula.Items(node.Priors)
				return weigh(node.Priors, node.Log.SubstituteAll(node.Vars, priors))
			case len(s.Axes) == 2:
				// Its failure must be kept, or the draws that follow would find no work left.
				joint, err := effort.Within(meter, jointEffort, s.asJoint)
				if errors.Is(err, effort.ErrTooMuch) {
					err = estimateOnly(err)
				}
				return joint, err
			default:
				if err := s.CheckPeaks(); err != nil {
					return nil, err
				}
				return nil, estimateOnly(errManyUnknowns)
			}
		})
		return inferred{newDerived(meter, func() (bool, error) {
			if _, err := effort.Progress(meter, survey); err != nil {
				return false, err
			}
			// Where the exact methods fall short, draws may still answer.
			if _, err := effort.Within(meter, effort.Allowance/4, define); !IsBeyondReach(err) {
				return false, err
			}
			return false, nil
		}, define), survey}
	})
}

// asJoint returns the parameters as formulas of the coordinates of a Joint.
func (s *Surveyed) asJoint() (*Expr, error) {
	j := &model.Joint{F: formula.Exp(sub(s.Log, formula.Const(s.Height())))}
	for k, a := range s.Axes {
		j.Vars[k], j.Lo[k], j.Hi[k] = a.Var, formula.Const(a.Span.Lo), formula.Const(a.Span.Hi)
	}
	survey := regionOf(j, s.Density)
	pair := j.Coordinates()
	region, err := survey()
	if err != nil && !IsBeyondReach(err) {
		return nil, fmt.Errorf("the likelihood must have a value wherever the priors have mass, but %w. Narrow the priors, or write if(condition, loglik(…), -inf)", err)
	}
	if err == nil && region.Axes[0].Hill == nil {
		// Only the integral itself can tell that a density of another shape has a total.
		if _, err = measureOf(pair[0]); errors.Is(err, errInfiniteTotal) {
			err = fmt.Errorf("%w: its total is infinite", posterior.ErrImproper)
		} else if IsBeyondReach(err) {
			err = cmp.Or(s.CheckPeaks(), err)
		}
	}
	return s.Values.SubstituteAll(j.Vars[:], pair), err
}

// A standIns puts formulas of normals, with about their centre and covariance, for the parameters of posteriors of more than some size.
type standIns struct {
	above int
	known map[*Expr]*Expr
}

func withStandIns(e *Expr, above int) (*Expr, error) { return standIns{above, map[*Expr]*Expr{}}.in(e) }

func (n standIns) in(e *Expr) (*Expr, error) {
	for _, leaf := range model.Sources(e) {
		if n.known[leaf] == nil && model.MostUnknowns(leaf) > n.above {
			made, err := n.of(leaf)
			if err != nil {
				return nil, err
			}
			members := []*Expr{leaf}
			if f := model.SourceOf(leaf).Factor; f != nil {
				members = f.Members
			}
			for i, X := range made {
				n.known[members[i]] = X
			}
		}
		if n.known[leaf] != nil {
			e = e.Substitute(leaf, n.known[leaf])
		}
	}
	return e, nil
}

func (n standIns) of(leaf *Expr) (_ []*Expr, err error) {
	if node := model.SourceOf(leaf).Node; !model.Is[*model.Unknown](leaf) {
		parents := slices.Clone(node.Parents())
		for i := range parents {
			if parents[i], err = n.in(parents[i]); err != nil {
				return nil, err
			}
		}
		return node.Rebuild(parents)
	}
	s, err := SurveyOf(leaf)
	if s == nil || err != nil {
		return nil, err
	}
	if err := s.CheckPeaks(); err != nil {
		return nil, err
	}
	normals := make([]*Expr, len(s.Axes))
	for i := range normals {
		if normals[i], err = model.StandardNormal(leaf.Meter()); err != nil {
			return nil, err
		}
	}
	return formula.Items(s.Values.SubstituteAll(s.Vars(), s.Approximation(normals)))
}

func surveyInference(node *model.Inference) (*Surveyed, error) {
	priors := priorDensity{values: node.Priors, log: zero, known: map[*Expr]*Expr{}}
	switch err := priors.unfold(); {
	case errors.Is(err, ErrHasAtoms):
		return nil, nil
	case errors.Is(err, errManyUnknowns):
		return nil, errors.New("a posterior of more than two parameters cannot be a prior: start from its own priors, and add the two log likelihoods")
	case err != nil:
		return nil, err
	case len(priors.axes) < len(node.Vars):
		return nil, errors.New("the priors share a variable, so the parameters could not vary separately: give each a prior of its own, as in [flat, copy(flat)]")
	case len(priors.axes) > MaxUnknowns:
		return nil, fmt.Errorf("the priors are made of %d variables, and the limit is %d", len(priors.axes), MaxUnknowns)
	}
	values, err := formula.Items(priors.values)
	if err != nil {
		return nil, err
	}
	// A message names a variable after the first parameter that is made of it alone.
	log := add(priors.log, node.Log.SubstituteAll(node.Vars, values))
	for i, a := range priors.axes {
		if k := slices.Index(values, a.Var); k >= 0 {
			priors.axes[i].Var = node.Vars[k]
			log, priors.values = log.Substitute(a.Var, node.Vars[k]), priors.values.Substitute(a.Var, node.Vars[k])
		}
	}
	density, err := posterior.Survey(log, priors.axes)
	return &Surveyed{density, priors.values}, err
}

// A priorDensity writes some values and their log density in plain variables, one for each underlying source.
type priorDensity struct {
	values, log *Expr
	axes        []posterior.Axis
	known       map[*Expr]*Expr
	factors     []*model.Factor
}

func (p *priorDensity) unfold() (err error) {
	for {
		leaves := model.Sources(add(p.values, p.log))
		if len(leaves) == 0 {
			return nil
		}
		leaf := leaves[0]
		if p.known[leaf] == nil {
			if p.known[leaf], err = p.take(leaf); err != nil {
				return err
			}
		}
		p.values, p.log = p.values.Substitute(leaf, p.known[leaf]), p.log.Substitute(leaf, p.known[leaf])
	}
}

// take adds a source's part of the density, and returns what stands for it.
func (p *priorDensity) take(leaf *Expr) (*Expr, error) {
	x := formula.NewVar(leaf.Meter(), leaf.Name())
	if child := model.As[*model.Child](leaf); child != nil {
		log, lo, hi := child.LogDensity(x)
		if log == nil {
			return nil, ErrHasAtoms
		}
		ends := [2]float64{math.Inf(-1), math.Inf(1)}
		for i, end := range []*Expr{lo, hi} {
			if value, known := end.Constant(); known {
				ends[i] = value
			}
		}
		p.log, p.axes = add(p.log, log), append(p.axes, posterior.Axis{Var: x, Span: numeric.Interval{Lo: ends[0], Hi: ends[1]}})
		return x, nil
	}
	if !isPrimitive(leaf) {
		return expansionOf(leaf)
	}
	u, err := analysisOf(leaf).(*primitive).unnormalized()
	switch {
	case err != nil:
		return nil, err
	case u.log == nil || len(u.atoms) > 0:
		return nil, ErrHasAtoms
	}
	if f := model.SourceOf(leaf).Factor; f != nil && !slices.Contains(p.factors, f) {
		p.log, p.factors = add(p.log, f.Log), append(p.factors, f)
	}
	p.log = add(p.log, u.log.Substitute(u.x, x))
	p.axes = append(p.axes, posterior.Axis{Var: x, Span: numeric.Interval{Lo: u.lo, Hi: u.hi}, Guesses: guessesOf(leaf, u)})
	if u.origin == 0 {
		return x, nil
	}
	return add(formula.Const(u.origin), x), nil
}

// guessesOf returns some quantiles of a source, in the variable of its unnormalized density. An improper one has none.
func guessesOf(leaf *Expr, u *unnormalized) (guesses []float64) {
	m, err := measureOf(leaf)
	if err != nil {
		return nil
	}
	for _, p := range []float64{0.01, 0.1, 0.27, numeric.AboutHalf, 0.7, 0.9, 0.99} {
		if x := m.roughQuantile(p) + (m.origin - u.origin); u.lo < x && x < u.hi && math.Abs(math.Log(math.Abs(x))) < ordinaryLog {
			guesses = append(guesses, x)
		}
	}
	return guesses
}

// ordinaryLog is the logarithm of about 1e40. A vague prior has quantiles beyond that, where no data are.
const ordinaryLog = 92
