package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/sample"
	"pushforward/lab/simulate"
)

// A subject is an item that has a curve or a histogram: exactly one of law,
// function and draws is set.
type subject struct {
	Style
	title    string
	law      *Law
	function *Function
	draws    *formula.Expr
	bins     binning
	// ofExperiments is as for a Histogram.
	ofExperiments bool
	// partner is the curve that draws are laid under, or the draws under a curve.
	partner *subject
	// pilotSize is the number of draws from which the bins are chosen.
	pilotSize int
}

func (p *Plot) subjects(items []Item, seed uint64) (subjects []*subject, err error) {
	for _, item := range items {
		var s *subject
		switch item := item.(type) {
		case Function:
			s = &subject{title: item.Name, function: &item, Style: Style{Role: cmp.Or(item.Role, figure.Ink)}}
		case Variable:
			if s, err = p.variableSubject(item, seed); err != nil {
				return nil, err
			}
		default:
			continue
		}
		subjects = append(subjects, s)
	}
	pair(subjects)
	distinguish(subjects)
	return subjects, nil
}

func (p *Plot) variableSubject(v Variable, seed uint64) (s *subject, err error) {
	s = &subject{title: v.Name, Style: Style{Role: v.Colour()}, draws: v.Expr, pilotSize: PilotSize}
	if !formula.IsList(v.Expr) && !sample.IsSample(v.Expr) {
		if s.law, err = LawOf(v.Expr); !errors.Is(err, dist.ErrEstimateOnly) {
			s.draws = nil
			return s, err
		}
		if errors.Is(err, errTooSlow) {
			p.Note("The exact density of %s would take too long to draw, so it is shown by draws alone.", v.Name)
		} else {
			p.Note("There is no exact density for %s, so it is shown by draws alone.", v.Name)
		}
		n := firstDraws
		if s.ofExperiments = model.HasIID(v.Expr); s.ofExperiments {
			cost := simulate.Cost(v.Expr)
			n = int(max(PilotSize, min(enoughExperiments, mostItems/cost), min(firstDraws, quickItems/cost)))
			if cost > costlyExperiment {
				s.pilotSize = sample.BlockSize
			}
		}
		if v.Expr.Meter().IsProvisional() {
			n = min(n, CheckDraws)
		}
		draws, err := simulate.Sample(n, seed, v.Expr)
		if err != nil {
			return nil, err
		}
		s.draws = draws[0]
	}
	pilot, err := sample.First(s.pilotSize, nil, s.draws)
	if err != nil {
		return nil, err
	}
	if len(pilot[0]) == 0 {
		return nil, fmt.Errorf("%s is empty, so there is nothing to plot", v.Name)
	}
	drawn := sample.IsSample(s.draws)
	if drawn {
		p.Samples = append(p.Samples, Variable{Name: v.Name, Expr: s.draws})
	} else { // data may be sorted, so its start says little about the rest
		if pilot[0], err = formula.Values(s.draws); err != nil {
			return nil, err
		}
	}
	s.bins = binningFor(pilot[0], drawn)
	return s, s.bins.core.CheckSize()
}

// pair gives each histogram the nearest free curve, before it if there is one.
func pair(subjects []*subject) {
	for i, s := range subjects {
		if s.draws == nil {
			continue
		}
		candidates := slices.Clone(subjects[:i])
		slices.Reverse(candidates)
		candidates = append(candidates, subjects[i+1:]...)
		if j := slices.IndexFunc(candidates, func(c *subject) bool { return c.partner == nil && s.couldCheck(c) }); j >= 0 {
			s.partner, candidates[j].partner = candidates[j], s
		}
	}
}

// couldCheck reports whether the draws of s look like draws of c.
func (s *subject) couldCheck(c *subject) bool {
	if c.law == nil || c.law.Whole() != s.bins.whole {
		return false
	}
	both := c.law.Core.Including(s.bins.core.Lo, s.bins.core.Hi)
	return c.law.Core.Intersect(s.bins.core).Width() >= minOverlap*both.Width()
}

// distinguish gives each subject a colour and a dash of its own, and a name in the legend if there are several.
func distinguish(subjects []*subject) {
	free, curves := []figure.Role{figure.Input, figure.Output, figure.Ink, figure.Third, figure.Fourth, figure.Fifth}, 0
	for _, s := range subjects {
		if s.draws != nil && s.partner != nil {
			continue
		}
		if s.partner != nil && s.partner.Role == figure.Output { // the curve is what those draws should follow
			s.Role = figure.Output
		}
		if len(free) == 0 {
			free = []figure.Role{figure.Third, figure.Fourth, figure.Fifth}
		}
		if !slices.Contains(free, s.Role) {
			s.Role = free[max(slices.IndexFunc(free, func(r figure.Role) bool { return r != figure.Input && r != figure.Output && r != figure.Ink }), 0)]
		}
		free = slices.DeleteFunc(free, func(r figure.Role) bool { return r == s.Role })
		if s.draws == nil {
			s.Dash = figure.Dash(curves % 3)
			curves++
		}
	}
	for _, s := range subjects {
		if s.draws != nil && s.partner != nil {
			s.Role = s.partner.Role
		}
		if len(subjects) > 1 {
			s.Name = s.title
		}
	}
}
