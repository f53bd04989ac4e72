package notebook

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/optimum"
)

// A likelihood is a curve even in a parameter that must be whole, such as the n of a binomial. This file keeps a search's answer whole.

// An extremeSearch is for an extreme of f as each of xs goes from its lo to its hi.
type extremeSearch struct {
	calculus.Extreme
	f          *formula.Expr
	xs, lo, hi []*formula.Expr
}

func (s extremeSearch) place() (*formula.Expr, error) {
	if len(s.xs) == 1 {
		return s.Place(s.f, s.xs[0], s.lo[0], s.hi[0])
	}
	return optimum.Place(s.Extreme, s.f, s.xs, s.lo, s.hi)
}

func (s extremeSearch) value() (*formula.Expr, error) {
	switch len(s.xs) {
	case 0:
		return s.f, nil
	case 1:
		return s.Value(s.f, s.xs[0], s.lo[0], s.hi[0])
	}
	return optimum.Value(s.Extreme, s.f, s.xs, s.lo, s.hi)
}

// holding returns the search with its ith variable at a number.
func (s extremeSearch) holding(i int, at float64) extremeSearch {
	without := func(all []*formula.Expr) []*formula.Expr { return slices.Concat(all[:i], all[i+1:]) }
	return extremeSearch{s.Extreme, s.f.Substitute(s.xs[i], formula.Const(at)), without(s.xs), without(s.lo), without(s.hi)}
}

// bestWhole returns the better whole number beside the curve's top in the ith variable, or both where they tie.
func (s extremeSearch) bestWhole(i int) (best []float64, err error) {
	place, err := s.place()
	if err != nil {
		return nil, err
	}
	tops, err := formula.Values(place)
	if err != nil {
		return nil, err
	}
	if len(s.xs) > 1 {
		tops = tops[i : i+1]
	}
	ends, err := formula.Floats(s.lo[i], s.hi[i])
	if err != nil {
		return nil, err
	}
	highest := math.Inf(-1)
	for _, top := range tops {
		for _, at := range []float64{math.Floor(top), math.Floor(top) + 1} {
			value, err := s.holding(i, at).value()
			if err != nil || at < ends[0] || at > ends[1] || slices.Contains(best, at) {
				continue
			}
			switch height, err := formula.Float(s.Upright(value)); {
			case err != nil || math.IsInf(height, -1):
			case math.Abs(height-highest) <= wholeTie*math.Abs(height):
				best = append(best, at)
			case height > highest:
				best, highest = []float64{at}, height
			}
		}
	}
	if best == nil {
		return nil, fmt.Errorf("%s must be a whole number, but the function has no value at one beside its %s", s.xs[i].Name(), s.Name())
	}
	return best, nil
}

// wholeTie is the relative difference of two log likelihoods that is only rounding.
const wholeTie = 1e-13

// answer gives the extreme's place or its value. Where one variable is itself a whole parameter, that stays whole.
func (in *execution) answer(s extremeSearch, isPlace bool) (*formula.Expr, error) {
	read, whole := extremeSearch.value, in.wholeAmong(s.xs)
	if isPlace {
		read = extremeSearch.place
	}
	if len(whole) != 1 || !slices.Contains(in.wholeParameters, whole[0]) || len(formula.FreeVars(s.xs, slices.Concat(s.lo, s.hi, []*formula.Expr{s.f})...)) > 0 {
		in.keepRemarks(fractionRemarks(whole))
		return read(s)
	}
	i := slices.Index(s.xs, whole[0])
	best, err := s.bestWhole(i)
	switch {
	case err != nil:
		return nil, err
	case isPlace && len(s.xs) == 1:
		return calculus.Places(best), nil
	}
	rest, err := read(s.holding(i, best[0]))
	if err != nil || !isPlace {
		return rest, err
	}
	others := []*formula.Expr{rest}
	if formula.IsList(rest) {
		others, err = formula.Items(rest)
	}
	if err == nil && len(others) != len(s.xs)-1 {
		err = fmt.Errorf("there is no single %s: several places are equal", s.Name())
	}
	if err != nil {
		return nil, err
	}
	return formula.ListOf(slices.Insert(others, i, formula.Const(best[0]))...), nil
}

// wholeAmong returns those variables that a whole parameter is made of.
func (in *execution) wholeAmong(xs []*formula.Expr) []*formula.Expr {
	return slices.DeleteFunc(slices.Clone(xs), func(x *formula.Expr) bool {
		return !slices.ContainsFunc(in.wholeParameters, func(p *formula.Expr) bool { return p.Has(x) })
	})
}

func fractionRemarks(whole []*formula.Expr) (remarks []string) {
	for _, x := range whole {
		remarks = append(remarks, fmt.Sprintf("The search lets %s be a fraction, although the distribution needs a whole number: compare the whole numbers on each side.", x.Name()))
	}
	return remarks
}
