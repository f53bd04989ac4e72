package ordinary

import (
	"fmt"
	"math"
	"slices"
)

// A pairMap takes X and Y to two formulas. preimages has every branch, each with the inverse's Jacobian.
type pairMap struct {
	u, v      term
	preimages func(u, v float64) []preimage
}

type preimage struct{ x, y, jacobian float64 }

// pairMaps are those that suit variables of the sorts that x and y are. Where just one is a count, it is x.
func (r *trial) pairMaps(x, y term) []pairMap {
	a := pick(r, 2.0, 3, -1)
	one := func(x, y, jacobian float64) []preimage { return []preimage{{x, y, jacobian}} }
	maps := []pairMap{
		{x, y, func(u, v float64) []preimage { return one(u, v, 1) }},
		{x, sum(x, y), func(u, v float64) []preimage { return one(u, v-u, 1) }},
	}
	if x.atoms && !y.atoms {
		return append(maps,
			pairMap{x, product(sum(x, constant(1)), y), func(u, v float64) []preimage { return one(u, v/(u+1), 1/(u+1)) }},
			pairMap{x, squared(y), func(u, v float64) []preimage {
				return []preimage{{u, math.Sqrt(v), 0.5 / math.Sqrt(v)}, {u, -math.Sqrt(v), 0.5 / math.Sqrt(v)}}
			}})
	}
	maps = append(maps,
		pairMap{sum(x, y), difference(x, y), func(u, v float64) []preimage { return one((u+v)/2, (u-v)/2, 0.5) }},
		pairMap{sum(x, product(constant(a), y)), y, func(u, v float64) []preimage { return one(u-a*v, v, 1) }},
		pairMap{chain("min(", ", ", math.Min, x, y), chain("max(", ", ", math.Max, x, y), func(u, v float64) []preimage {
			return slices.Compact([]preimage{{u, v, 1}, {v, u, 1}})
		}})
	if x.atoms {
		return maps
	}
	opposite := func(x, y, jacobian float64) []preimage { return []preimage{{x, y, jacobian}, {-x, -y, jacobian}} }
	return append(maps,
		pairMap{sum(x, y), quotient(x, sum(x, y)), func(u, v float64) []preimage { return one(u*v, u*(1-v), u) }},
		pairMap{quotient(x, y), y, func(u, v float64) []preimage { return one(u*v, v, v) }},
		pairMap{product(x, y), x, func(u, v float64) []preimage { return one(v, u/v, 1/v) }},
		pairMap{product(x, y), quotient(x, y), func(u, v float64) []preimage { return opposite(math.Sqrt(u*v), math.Sqrt(u*v)/v, 0.5/v) }},
		pairMap{sum(x, y), product(x, y), func(u, v float64) []preimage {
			d := math.Sqrt(u*u - 4*v)
			return []preimage{{(u + d) / 2, (u - d) / 2, 1 / d}, {(u - d) / 2, (u + d) / 2, 1 / d}}
		}},
		pairMap{squared(x), squared(y), func(u, v float64) []preimage {
			x, y := math.Sqrt(u), math.Sqrt(v)
			return append(opposite(x, y, 0.25/x/y), opposite(x, -y, 0.25/x/y)...)
		}},
		pairMap{unary("abs(%s)", math.Abs, true, difference(x, y)), y, func(u, v float64) []preimage { return []preimage{{v + u, v, 1}, {v - u, v, 1}} }},
		pairMap{sum(squared(x), squared(y)), quotient(y, x), func(u, v float64) []preimage {
			x := math.Sqrt(u / (1 + v*v))
			return opposite(x, v*x, 0.5/(1+v*v))
		}},
		pairMap{root(sum(squared(x), squared(y))), call("atan2(%s, %s)", math.Atan2, false, y, x), func(u, v float64) []preimage { return one(u*math.Cos(v), u*math.Sin(v), u) }})
}

// jointAt is the joint density of the two variables, or their mass.
func (h *hierarchy) jointAt(x ...float64) float64 {
	density := 1.0
	for i, n := range h.nodes {
		if density == 0 || !(n.lo <= x[i] && x[i] <= n.hi) {
			return 0
		}
		density *= n.given(x).Prob(x[i])
	}
	return density
}

// jointLaw asks for the joint density of two formulas, or for their moments and probabilities.
func (r *trial) jointLaw() error {
	h := r.anyPair()
	for h.nodes[1].atoms && !(h.nodes[0].counts && h.nodes[1].counts) {
		h = pick(r, r.anyPair(), r.independent(isCount, isSmooth))
	}
	if r.IntN(2) == 0 {
		if r.IntN(4) == 0 {
			r.grow(h, -1, anyFamily)
		}
		return r.askUnder(h, premise{}, r.tree(h.terms()), r.formulaOf(h))
	}
	m, x := pick(r, r.pairMaps(h.term(0), h.term(1))...), make([]float64, 2)
	h.draw(x)
	// Six digits keep the place off the edges and folds, where a density is a matter of convention.
	var u, v float64
	if _, err := fmt.Sscan(fmt.Sprintf("%.6g %.6g", m.u.at(x), m.v.at(x)), &u, &v); err != nil {
		return err
	}
	name, density := "pdf", 0.0
	for _, p := range m.preimages(u, v) {
		if h.nodes[1].counts {
			name, p.jacobian = "pmf", 1
		}
		density += h.jointAt(p.x, p.y) * math.Abs(p.jacobian)
	}
	return r.expect(h.typed()+fmt.Sprintf("%s([%s, %s], [%v, %v])", name, m.u.typed(names), m.v.typed(names), u, v), reference{value: density})
}
