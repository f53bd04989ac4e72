package algebra

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// Length is about how many symbols it takes to write e.
func Length(e *Expr) int { return e.length }

// bitsPerSymbol makes a long number count as several.
const bitsPerSymbol = 12

func lengthOfNumber(r *big.Rat) int {
	return 1 + truth(r.Sign() < 0) + 2*truth(!r.IsInt()) + (r.Num().BitLen()+r.Denom().BitLen())/bitsPerSymbol
}

func lengthOf(e *Expr) (length int) {
	for _, arg := range e.Args {
		length += arg.length
	}
	switch e.Kind {
	case Sum:
		for _, term := range e.Args {
			length += truth(!term.IsNegated())
		}
		return length
	case Product:
		if number := e.Args[0]; number.Kind == Number && number.rat.Num().CmpAbs(big.NewInt(1)) == 0 {
			length--
		}
		return length
	case Power:
		if exponent := e.Args[1]; e.Args[0].Is(E) || exponent.Kind != Number {
			return length
		} else if exponent.value == 0.5 || exponent.value == -0.5 || exponent.value == -1 {
			return e.Args[0].length + 1 + truth(exponent.value == -0.5)
		}
	}
	return length + 1
}

// inReadingOrder sorts terms whatever their signs: variables before letters and numbers, and higher powers first.
func inReadingOrder(terms []*Expr) []*Expr {
	if len(terms) == 1 {
		return terms
	}
	weight := func(term *Expr) (total float64) {
		for _, factor := range term.Factors() {
			if base, exponent := factor.AsPower(); base.Role == term.Role && base.Kind == Symbol {
				total += exponent.value
			}
		}
		return total
	}
	terms = slices.Clone(terms)
	slices.SortStableFunc(terms, func(a, b *Expr) int { return cmp.Or(cmp.Compare(b.Role, a.Role), cmp.Compare(weight(b), weight(a))) })
	return terms
}

// A Shape is an operation as it is written.
type Shape uint8

// The shapes, from the loosest binding to the tightest.
const (
	Plus  Shape = iota // of terms, each of which may be a Minus
	Minus              // of one term
	Over
	Times
	Raised
	Function // also sqrt, exp and abs
	Name
	Digits
)

// A Layout is an expression arranged as a book writes it, with fractions, roots and minus signs.
type Layout struct {
	Shape Shape
	// Text is a function's or symbol's name, or a number's digits.
	Text string
	Role Role
	Args []*Layout
}

func layout(shape Shape, args ...*Layout) *Layout { return &Layout{Shape: shape, Args: args} }

func called(name string, args ...*Layout) *Layout {
	return &Layout{Shape: Function, Text: name, Args: args}
}

// Arrange lays out an expression.
func Arrange(e *Expr) *Layout {
	switch {
	case e.IsNegated():
		return layout(Minus, Arrange(Mul(MinusOne, e)))
	case e.Kind == Number:
		_, hasShorter := arrangeLong(e.rat)
		if text := cmp.Or(decimal(e.rat, 10), mixedNumber(e.rat)); text != "" && !hasShorter {
			return digits(text)
		}
	case e.isVerbatim():
		return digits(e.Name)
	case e.Kind == Symbol:
		return &Layout{Shape: Name, Text: e.Name, Role: e.Role}
	case e.Kind == Sum:
		return layout(Plus, arrangeEach(leadWithPlus(inReadingOrder(e.Args)))...)
	case e.IsCall("Q"):
		return called("Φ", Arrange(Neg(e.Args[0])))
	case e.Kind == Call:
		return called(e.Name, arrangeEach(e.Args)...)
	}
	return arrangeProduct(e)
}

func arrangeEach(items []*Expr) []*Layout {
	all := make([]*Layout, len(items))
	for i, item := range items {
		all[i] = Arrange(item)
	}
	return all
}

// leadWithPlus gives a + b - y for -y + a + b, and 1 + y² for y² + 1.
func leadWithPlus(terms []*Expr) []*Expr {
	if len(terms) == 2 && terms[1].Is(One) && terms[0].Role >= Input {
		return []*Expr{terms[1], terms[0]}
	}
	if terms[0].IsNegated() {
		slices.SortStableFunc(terms, func(a, b *Expr) int { return truth(a.IsNegated()) - truth(b.IsNegated()) })
	}
	return terms
}

// decimal spells a whole number, or one such as 9.81 that would be a clumsy fraction. Otherwise it is "".
func decimal(r *big.Rat, leastDenominator int64) string {
	const maxPlaces = 3
	places, exact := r.FloatPrec()
	clumsy := r.Denom().Cmp(big.NewInt(leastDenominator)) >= 0 && new(big.Int).Rem(r.Denom(), big.NewInt(5)).Sign() == 0
	if r.IsInt() || exact && places <= maxPlaces && clumsy {
		return r.FloatString(places)
	}
	return ""
}

// mixedNumber spells one such as 77.2 or 170.5, whose size a fraction would hide. Otherwise it is "".
func mixedNumber(r *big.Rat) string {
	const largeNumerator = 40
	if places, exact := r.FloatPrec(); exact && places == 1 && r.Num().CmpAbs(big.NewInt(largeNumerator)) > 0 {
		return r.FloatString(places)
	}
	return ""
}

// arrangeProduct sets the factors above and below a line. Those that share a root or a letter for their exponent go under one sign.
func arrangeProduct(e *Expr) *Layout {
	number, rest := e.Coefficient()
	factors := slices.DeleteFunc(slices.Clone(rest.Factors()), One.Is)
	isRoot := func(f *Expr) bool { base, p := f.AsPower(); return base.Kind != Number && p.Is(Half) && !base.Is(E) }
	for i, factor := range factors {
		// √2/2 is 1/√2.
		base, p := factor.AsPower()
		if base.Kind == Number && p.Kind == Number && !slices.ContainsFunc(factors, isRoot) && Div(Rat(new(big.Rat).SetInt(number.rat.Denom())), base).isInteger() {
			number, factors[i] = Mul(number, base), build(Power, "", base, Sub(p, One))
		}
	}
	sides := arrangeCoefficient(number.rat, len(factors) > 0)
	for _, g := range groupByExponent(factors) {
		side, l := g.arrange()
		sides[side] = append(sides[side], l)
	}
	if len(sides[1]) == 0 {
		return product(sides[0])
	}
	return layout(Over, product(sides[0]), product(sides[1]))
}

func arrangeCoefficient(r *big.Rat, hasFactors bool) (sides [2][]*Layout) {
	if text := decimal(r, 10); hasFactors && strings.Contains(text, ".") && r.Num().BitLen() > 4 {
		return [2][]*Layout{{digits(text)}}
	}
	if short, ok := arrangeLong(r); ok {
		return short
	}
	for side, n := range []*big.Int{r.Num(), r.Denom()} {
		if n.BitLen() > 1 {
			sides[side] = append(sides[side], digits(n.String()))
		}
	}
	return sides
}

func product(factors []*Layout) *Layout {
	switch len(factors) {
	case 0:
		return digits("1")
	case 1:
		return factors[0]
	}
	return layout(Times, factors...)
}

// A group is some bases with one exponent: those above the line, and those below it.
type group struct {
	exponent *Expr
	bases    [2][]*Expr
}

func groupByExponent(factors []*Expr) (groups []*group) {
	for _, factor := range factors {
		base, exponent := factor.AsPower()
		side := 0
		if !base.Is(E) && !slices.ContainsFunc(exponent.Terms(), func(term *Expr) bool { return !term.IsNegated() }) {
			side, exponent = 1, Neg(exponent)
		}
		i := slices.IndexFunc(groups, func(g *group) bool {
			// A root of a long sum below the line stays there.
			apart := exponent.Is(Half) && (len(g.bases[1-side]) > 0 && base.Kind == Sum || slices.ContainsFunc(g.bases[1-side], func(e *Expr) bool { return e.Kind == Sum }))
			return g.exponent.Is(exponent) && !exponent.isInteger() && !base.Is(E) && !g.has(E) && !apart
		})
		if i < 0 {
			i, groups = len(groups), append(groups, &group{exponent: exponent})
		}
		groups[i].bases[side] = append(groups[i].bases[side], base)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return a.rank() - b.rank() })
	return groups
}

func (g *group) has(base *Expr) bool {
	return slices.ContainsFunc(slices.Concat(g.bases[:]...), base.Is)
}

// rank puts a constant root first above the line, and other roots, functions and exponentials last.
func (g *group) rank() int {
	bases := slices.Concat(g.bases[:]...)
	switch {
	case g.has(E) && !g.exponent.Is(One):
		return 4
	case bases[0].Kind == Call && bases[0].Role >= Input:
		return 3
	case !g.exponent.Is(Half):
		return 1
	case len(g.bases[0]) > 0 && !slices.ContainsFunc(bases, func(e *Expr) bool { return e.Role >= Input }):
		return 0
	}
	return 2
}

func (g *group) arrange() (side int, l *Layout) {
	above, below := g.bases[0], g.bases[1]
	if len(above) == 0 {
		side, above, below = 1, below, nil
	}
	l = Arrange(above[0])
	if len(above)+len(below) > 1 {
		l = Arrange(Div(Mul(above...), Mul(below...)))
	}
	switch {
	case g.exponent.Is(One):
		return side, l
	case g.has(E):
		return side, called("exp", Arrange(g.exponent))
	case g.exponent.Is(Half):
		return side, called("sqrt", l)
	}
	return side, layout(Raised, l, Arrange(g.exponent))
}
