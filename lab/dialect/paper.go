package dialect

import "strings"

// signs are other spellings of one term. Those that are "" only lay out TeX.
var signs = func() map[string]string {
	all := map[string]string{}
	for spelling, others := range map[string]string{
		"and": `& && ∧ ∩ AND \cap \land`, "or": `|| ∨ ∪ OR \cup \lor`, "not": `¬ \neg`, "in": `∈ \in`, "|": `\mid`,
		"<=": `=< ≦ ⩽ \le \leq`, ">=": `≧ ⩾ \ge \geq`, "!=": `<> \ne \neq`, "~": `\sim \[Distributed]`, "*": `\cdot \times`,
		"pi": `\pi`, "inf": `\infty`, "∫": `\int`, "∑": `\sum`, "Φ": `\Phi`, "Gamma": `\Gamma`, "χ": `\chi`,
		"μ": `\mu`, "σ": `\sigma`, "λ": `\lambda`, "θ": `\theta`, "exp": `\exp`, "ln": `\ln`, "log": `\log`,
		"sin": `\sin`, "cos": `\cos`, "tan": `\tan`, "(1/2)": "½", "(1/3)": "⅓", "(1/4)": "¼", "(3/4)": "¾",
		"": `\left \right \, \; \displaystyle`,
	} {
		for other := range strings.FieldsSeq(others) {
			all[other] = spelling
		}
	}
	return all
}()

// parameterNames has, for a parameter's name in books and libraries, those that a family may have for it.
var parameterNames = map[string]string{
	"μ": "mu mean", "mu": "mean", "loc": "mu mean", "σ": "sigma sd", "sigma": "sd", "std": "sd", "σ²": "variance", "var": "variance",
	"λ": "rate", "lambda": "rate", "lam": "rate", "α": "alpha shape a", "alpha": "shape a", "ν": "nu k", "df": "nu k",
	"size": "n", "prob": "p", "min": "a", "max": "b", "low": "a", "high": "b",
}

// fonts are the commands of TeX that leave a name as it is.
var fonts = []string{`\mathrm`, `\mathbb`, `\mathcal`, `\operatorname`, `\text`}

// twoGroups are the commands of TeX that take two arguments.
var twoGroups = []string{`\frac`, `\dfrac`, `\tfrac`, `\binom`}

const (
	rateOrMean   = "Exponential(rate = k)" + orElse + "Exponential(mean = k)"
	rateOrScale  = "Gamma(a, rate = b)" + orElse + "Gamma(a, scale = b)"
	solves       = "solve finds where a function is zero, between two ends"
	isDiscrete   = "a uniform on a set of values is discrete"
	isChiSquared = "the distribution goes by its name"
	booksDiffer  = "Books differ on which this means"
	takesSD      = "Normal takes the standard deviation, not the variance"
)

// declared has what a name means only after ~.
var declared = source{calls: []rule{
	{"exp|E(k)", rateOrMean, booksDiffer},
	{"uniform(a, b)", "Uniform(a, b)", ""},
	{"beta|β(a, b)", "Beta(a, b)", ""},
	{"B|b(a, b)", "Binomial(a, b)", ""},
	{"P(a)", "Poisson(a)", ""},
	{"G(a, b)", rateOrScale, booksDiffer},
	{"t|T(a)", "StudentT(a)", ""},
	{"F(a, b)", "FDist(a, b)", ""},
	{"logistic(a, b)", "Logistic(a, b)", ""},
}}

// unsettled are the calls that the notebook refuses as ambiguous, which a translation settles on its way.
var unsettled = source{calls: []rule{
	{"Exp(v)", "Exponential(rate = v)" + orElse + "Exponential(mean = v)", booksDiffer},
	{"N(a, v)", "Normal(a, variance = v)" + orElse + "Normal(a, sd = v)", booksDiffer},
}}

// shortNames are in small letters, and match in any.
var shortNames = source{calls: []rule{
	{"gaussian|gauss|norm|normal(a = 0, b = 1)", "Normal(a, b)", takesSD},
	{"u|unif(a, b)", "Uniform(a, b)", ""},
	{"uniform(a, b)", "Uniform(a, b)" + orElse + "Uniform(a, a + b)", "SciPy's second number is the width"},
	{"expo|expon|exponential(k)", rateOrMean, booksDiffer},
	{"γ(a, b)", rateOrScale, booksDiffer},
	{"γ(a)", "gamma(a)", ""},
	{"beta(a, b)", "Beta(a, b)" + orElse + "gamma(a)*gamma(b)/gamma(a + b)", "One is the distribution, and one the function"},
	{"binom|binomial(n, j)", "choose(n, j)", ""},
	{"binom|binomial(n, p)", "Binomial(n, p)", ""},
	{"po|poi|poiss|pois(a)", "Poisson(a)", ""},
	{"ber|bernouilli", "Bernoulli", ""},
	{"geo|geom|geometric(a)", `Geometric(a, count = "trials")` + orElse + `Geometric(a, count = "failures")`, booksDiffer},
	{"nb|negbin|negbinom(a, b)", `NegativeBinomial(a, b, count = "trials")` + orElse + `NegativeBinomial(a, b, count = "failures")`, booksDiffer},
	{"chi2|chisq|chisquare|chisquared|χ2(a)", "ChiSquared(a)", ""},
	{"student|studentt|tdist", "StudentT", ""},
	{"lognormal", "LogNormal", ""},
	{"pr|probability", "P", ""},
	{"ev|expectation|expected|average|avg|fmean", "mean", ""},
	{"variance", "var", ""},
	{"std|stdev|stddev|uncertainty", "sd", ""},
	{"covariance", "cov", ""},
	{"correlation", "corr", ""},
	{"skew", "skewness", ""},
	{"length", "len", ""},
	{"infinity|infty|oo", "inf", ""},
	{"sigmoid", "logistic", ""},
	{"arcsin", "asin", ""},
	{"arccos", "acos", ""},
	{"arctan(a)", "atan(a)", ""},
	{"asinh|arcsinh|arsinh(a)", "ln(a + sqrt(a^2 + 1))", ""},
	{"acosh|arccosh|arcosh(a)", "ln(a + sqrt(a^2 - 1))", ""},
	{"arctanh|artanh", "atanh", ""},
	{"histogram", "plot", ""},
	{"factorial|fact(a)", "a!", ""},
	{"comb|ncr|nchoosek(a, b, exact = _)", "choose(a, b)", ""},
	{"pow|power(a, b)", "a^b", ""},
	{"print|display|cat(a)", "a", "A formula alone on its line shows its value"},
}}

var paper = source{
	calls: []rule{
		{"gamma(a, b)", rateOrScale, booksDiffer},
		{"B(n, p)", "Binomial(n, p)", ""},
		{"C(n, j)", "choose(n, j)", ""},
		{"V(X)", "var(X)", ""},
		{"σ(X)", "sd(X)", ""},
		{"log(x, base)", "ln(x)/ln(base)" + orElse + "ln(base)/ln(x)", "R and Python take the base second, and Wolfram first"},
		{"round(x, digits)", "round(x*10^digits)/10^digits", ""},
		{"integral|integrate|int(F, u, a, b)", "integral(u -> F, a, b)", ""},
		{"derivative|diff(F, u, a)", "derivative(u -> F, a)", ""},
		{"sum(F, u, a, b)", "sum((u -> F)(a..b))", ""},
		{`\frac|\dfrac|\tfrac(a, b)`, "a/b", ""},
		{`\binom(a, b)`, "choose(a, b)", ""},
		{`\sqrt(a)`, "sqrt(a)", ""},
	},
	phraseCause: inWords,
	phrases: []rule{
		{"the A", "A", ""},
		{"probability? pdf|density|pmf|distribution|law|mass function? of|for X", "derive(X)", ""},
		{"probability? pdf|density|pmf function? of|for X at A", "pdf(X, A)", ""},
		{"cdf of X at A", "cdf(X, A)", ""},
		{"cdf of X", "plot(t -> cdf(X, t))", ""},
		{"mean|average|expectation|expected value? of A", "mean(A)", ""},
		{"variance|var of A", "var(A)", ""},
		{"standard|std? deviation|dev|sd of A", "sd(A)", ""},
		{"mean|average { A }", "mean(A)", ""},
		{"median { A }", "median(A)", ""},
		{"variance|var { A }", "var(A)", ""},
		{"standard|std? deviation|dev|sd { A }", "sd(A)", ""},
		{"median of A", "median(A)", ""},
		{"mode of A", "mode(A)", ""},
		{"a th|st|nd|rd percentile of A", "quantile(A, a/100)", ""},
		{"probability|prob|chance that|of? C", "prob(C)", ""},
		{"A given C", "A | C", "a condition follows |"},
		{"A in [ B , D ]", "B <= A <= D", "a range is written with <"},
		{"A in ( B , D )", "B < A < D", "a range is written with <"},
		{"A is? between B and D", "B <= A <= D", "a range is written with <"},
		{"log base a of? A", "ln(A)/ln(a)", ""},
		{"a choose b", "choose(a, b)", ""},
		{"a mod b", "mod(a, b)", ""},
		{"square? root|sqrt of A", "sqrt(A)", ""},

		{"integrate|integral|int|∫ of? F dx ,? from? y = A to|.. B", "integral(x -> F, A, B)", ""},
		{"integrate|integral|int|∫ of? F dx ,? from A to B", "integral(x -> F, A, B)", ""},
		{"integrate|integral|int|∫ of? F ,|for|from x =|from A to|.. B", "integral(x -> F, A, B)", ""},
		{"integrate|integral|int|∫ of? from A to b of? F dx", "integral(x -> F, A, b)", ""},
		{"integrate|integral|int|∫ of? fn from A to B", "integral(fn, A, B)", ""},
		{"∫ _ A ^ b F dx", "integral(x -> F, A, b)", "an integral is a call"},
		{"derivative|differentiate of? F at x = A", "derivative(x -> F, A)", ""},
		{"derivative|differentiate of? fn at A", "derivative(fn, A)", ""},
		{"'d' / dx F at y = A", "derivative(x -> F, A)", ""},
		{"sum|∑ of? F ,|for|from x =|from A to|.. B", "sum((x -> F)(A..B))", ""},
		{"∑|Σ _ { x = A } ^ b F", "sum((x -> F)(A..b))", "a sum is taken of a list"},
		{"solve ( A =|== B , u )", "solve(u -> A - B, -inf, inf)", solves},
		{"solve ( A =|== B , D , E )", "solve(x -> A - B, D, E)", solves},
		{"solve ( A =|== B )", "solve(x -> A - B, -inf, inf)", solves},
		{"solve ( F , u )", "solve(u -> F, -inf, inf)", solves},
		{"χ|chi ² ( A )", "ChiSquared(A)", isChiSquared},
		{"χ|chi ^ 2 ( A )", "ChiSquared(A)", isChiSquared},
		{"solve A =|== B for x", "solve(x -> A - B, -inf, inf)", ""},
		{"solve A =|== B", "solve(x -> A - B, -inf, inf)", ""},
		{"plot|graph F ,|for|from x =|from A to|.. B", "plot(x -> F, from = A, to = B)", ""},
		{"plot|graph fn from A to B", "plot(fn, from = A, to = B)", ""},
		{"plot|graph fn", "plot(fn)", ""},
		{"maximize|maximise|maximum|max of? fn from|between A to|and B", "maximum(fn, A, B)", ""},
		{"minimize|minimise|minimum|min of? fn from|between A to|and B", "minimum(fn, A, B)", ""},
		{"maximize|maximise fn", "maximum(fn, -inf, inf)", ""},
		{"minimize|minimise fn", "minimum(fn, -inf, inf)", ""},

		{"'a'? standard normal|gaussian distribution?", "Normal(0, 1)", ""},
		{"normal|gaussian|normally distribution|distributed? with|,? mean|mu|μ =? A and|,? standard|std? deviation|dev|sd|std|sigma|σ =? B", "Normal(A, B)", ""},
		{"normal|gaussian|normally distribution|distributed? with|,? mean|mu|μ =? A and|,? variance|var =? B", "Normal(A, variance = B)", ""},
		{"'U'|unif|uniform on? { 1 , 2 , ...|…|.. , B }", "DiscreteUniform(1, B)", isDiscrete},
		{"'U'|unif|uniform on? { 0 , 1 , ...|…|.. , B }", "DiscreteUniform(0, B)", isDiscrete},
		{"'U'|unif|uniform on? { a , ...|…|.. , B }", "DiscreteUniform(a, B)", isDiscrete},
		{"'U'|unif|uniform on? { a , b }", "DiscreteUniform(a, b)" + orElse + "Discrete([a, b])", isDiscrete},
		{"'U'|unif|uniform on? { A }", "Discrete(A)", isDiscrete},
		{"uniform distribution? on|over? [ A , B ]", "Uniform(A, B)", ""},
		{"uniform distribution? on|over ( A , B )", "Uniform(A, B)", ""},
		{"uniform distribution? from|between A to|and B", "Uniform(A, B)", ""},
		{"exponential distribution? with|,? rate|lambda|λ =? A", "Exponential(A)", ""},
		{"exponential distribution? with|,? mean =? A", "Exponential(mean = A)", ""},
		{"poisson distribution? with|,? mean|rate|lambda|λ|mu =? A", "Poisson(A)", ""},
		{"binomial distribution? with|,? 'n' =? A and|,? 'p' =? B", "Binomial(A, B)", ""},
	},
}
