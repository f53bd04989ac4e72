package dist_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

// A generator writes what a student might type.
type generator struct{ *rand.Rand }

func (r generator) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r generator) positive() string { return fmt.Sprintf("%.2g", math.Exp(r.NormFloat64()*0.7)) }

func (r generator) number() string { return "(" + r.pick("", "", "-") + r.positive() + ")" }

// fill replaces each $ in a pattern by a random positive number, and each # by any number.
func (r generator) fill(patterns ...string) string {
	pattern := r.pick(patterns...)
	for strings.ContainsAny(pattern, "$#") {
		pattern = strings.Replace(strings.Replace(pattern, "$", r.positive(), 1), "#", r.number(), 1)
	}
	return pattern
}

// formula is defined for all but a few values of its variables.
func (r generator) formula(depth int, variables ...string) string {
	if depth == 0 {
		return r.pick(variables...)
	}
	pattern := r.fill(
		"(a + #)", "(# * a)", "(# * a + #)", "(a + b)", "(a - # * b)", "(a * b)", "(a / (b + #))", "(a)^2", "(a)^3", "(1 / a)",
		"abs(a + #)", "abs(a)^$", "sqrt(abs(a))", "cbrt(a)", "exp(-(a)^2)", "exp(atan(a))", "exp(-abs(a))", "ln(abs(a) + $)", "ln(1 + (a)^2)",
		"tanh(a)", "atan(a)", "erf(a)", "logistic(a)", "sin($ * atan(a))", "cos(6 * tanh(a))", "max(a, #)", "min(a, b)", "sign(a + #)",
		"floor(3 * atan(a))", "mod(4 * tanh(a), 0.0123 + $)", "if(a < #, b, a + #)", "(a / sqrt(1 + (a)^2))",
		"ln(abs(a))", "sqrt(1 - tanh(a)^2)", "asin(tanh(a))", "tan(atan(a) / (1 + $))", "((a)^3 - $ * a)", "(exp(-abs(a)) - 1)", "round(2 * erf(a))",
	)
	a, b := r.formula(depth-1, variables...), r.formula(r.IntN(depth), variables...)
	return strings.NewReplacer("abs", "abs", "atan", "atan", "tanh", "tanh", "max", "max", "cbrt", "cbrt", "asin", "asin", "tan(", "tan(", "a", a, "b", b).Replace(pattern)
}

func (r generator) family() string {
	return r.fill("Normal(#, $)", "Normal(0, 1)", "Uniform(0, 1)", "Uniform(-$, $)", "Exponential($)", "Gamma($, $)", "Beta($, $)",
		"Cauchy(#, $)", "LogNormal(#, $)", "StudentT(1 + $)", "Laplace(#, $)", "Weibull($, $)", "Pareto($, 1 + $)")
}

// density is positive and bounded.
func (r generator) density() string {
	pattern := r.fill("exp(-(F)^2)", "logistic(F)", "1/(1 + (F)^2)", "(atan(F)^2 + $)", "(1 + sin(3 * atan(F)))", "if(F < #, $, $)")
	return strings.Replace(pattern, "F", r.formula(1+r.IntN(2), "x"), 1)
}

// wild is a number at any scale from 1e-30 to 1e30, with three digits.
func (r generator) wild() float64 {
	v, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", math.Pow(10, 60*r.Float64()-30)), 64)
	return v
}
