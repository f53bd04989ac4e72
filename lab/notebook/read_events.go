package notebook

import (
	"slices"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/syntax"
)

// This file evaluates X | A, and what the brackets of P, E and their like hold besides ordinary arguments.

// given evaluates X | A, which is written at a span.
func (in *execution) given(x, condition argument, at syntax.Span) Value {
	if x.isCondition() && condition.isCondition() && !model.IsRandom(x.formula()) && !model.IsRandom(condition.formula()) {
		or := syntax.Replace(syntax.Span{Start: x.span.End, End: condition.span.Start}, " or ")
		in.failWith(at, []syntax.Repair{or}, "| means given, but nothing here is random: write or for either of two conditions")
	}
	if kindOf(x.value) == kindList && model.IsRandom(x.formula()) && x.isCondition() && condition.isCondition() { // P(X > [2, 3] | A)
		items, err := formula.Items(x.formula())
		x.check(err)
		for i, item := range items {
			x.value = item
			items[i] = in.given(x, condition, at).(*formula.Expr)
		}
		return formula.Less(formula.Const(0.5), listOf(items))
	}
	v := in.apply(builtinFunction("given"), []argument{x.unnamed(), condition.unnamed()}, at, nil)
	if e, ok := v.(*formula.Expr); ok && x.isCondition() {
		return formula.Less(formula.Const(0.5), e) // so that it is a condition still
	}
	return v
}

func (a argument) isCondition() bool {
	e, ok := a.value.(*formula.Expr)
	return ok && formula.IsCondition(e)
}

func (a argument) unnamed() argument {
	a.name = ""
	return a
}

// atBar returns the arguments of a call that stand before its bar, and those after it as one condition, if there is a bar.
func (in *execution) atBar(f *Function, n *syntax.Call, env *environment) (before []argument, condition *argument) {
	var after []argument
	evaluate := func(node syntax.Node) argument {
		in.refuseNumberAsEvent(node)
		a := in.argument(node, env)
		a.callee = f.Name
		return a
	}
	for _, arg := range n.Args {
		node := in.asComparison(f, arg, env)
		switch bar, hasBar := node.(*syntax.Binary); {
		case hasBar && bar.Op == syntax.Given && after != nil:
			in.failAt(arg.Span, "a second | is ambiguous: write one |, with all the conditions after it")
		case hasBar && bar.Op == syntax.Given:
			before, after = append(before, evaluate(bar.X)), append(after, evaluate(bar.Y))
		case after != nil:
			after = append(after, evaluate(node))
		default:
			before = append(before, evaluate(node))
		}
	}
	if after == nil {
		return before, nil
	}
	return before, new(allOf(after, env))
}

// allOf joins conditions that have commas between them.
func allOf(conditions []argument, env *environment) argument {
	all := conditions[0]
	for _, next := range conditions[1:] {
		if all.asKnown() != nil && next.asKnown() != nil {
			all.value = append(all.asKnown(), next.asKnown()...)
		} else {
			all.value = formula.And(all.condition(), next.condition())
		}
		all.span.End = next.span.End
		all.source, all.node = env.text(all.span), nil
	}
	return all
}

// asComparison returns an argument's formula. The parser took the start of P(X = 2 or X = 3) for an argument's name.
func (in *execution) asComparison(f *Function, arg syntax.Arg, env *environment) syntax.Node {
	if arg.Name == "" {
		return arg.Value
	}
	if _, known := env.lookup(arg.Name); arg.Subject == nil || !known {
		in.failAt(arg.Span, "%s has no argument named %s: write == to compare", f.Name, arg.Name)
	}
	// The comparison belongs below the operators that bind more loosely than it.
	var root syntax.Node
	place, value := &root, arg.Value
	for {
		loose, ok := value.(*syntax.Binary)
		if !ok || !slices.Contains([]string{syntax.Given, "or", "and"}, loose.Op) {
			break
		}
		copied := *loose
		copied.Start = arg.Start
		*place, place, value = &copied, &copied.X, loose.X
	}
	c := &syntax.Comparison{Span: syntax.Span{Start: arg.Start, End: value.Pos().End}, Ops: []string{"=="}, Operands: []syntax.Node{arg.Subject, value}}
	if chain, ok := value.(*syntax.Comparison); ok {
		c.Ops, c.Operands = append(c.Ops, chain.Ops...), append(c.Operands[:1], chain.Operands...)
	}
	*place = c
	return root
}

// refuseNumberAsEvent refuses P(X = 1 or 2), in which the 2 would be an event that always happens.
func (in *execution) refuseNumberAsEvent(event syntax.Node) {
	syntax.Walk(event, func(n syntax.Node) bool {
		if b, ok := n.(*syntax.Binary); ok && (b.Op == "or" || b.Op == "and") {
			y := b.Y
			if sign, isSigned := y.(*syntax.Unary); isSigned {
				y = sign.X
			}
			if _, isNumber := y.(*syntax.Number); isNumber {
				in.failAt(b.Y.Pos(), "a number is not an event: write the comparison again, as in X = 1 %s X = 2", b.Op)
			}
		}
		return true
	})
}

// readEvents evaluates P(A, B | C, D).
func readEvents(in *execution, f *Function, n *syntax.Call, env *environment) Value {
	events, condition := in.atBar(f, n, env)
	if events == nil {
		return in.apply(f, nil, n.Span, n)
	}
	event := allOf(events, env)
	event.condition()
	if condition != nil {
		event.value = in.given(event, *condition, n.Span)
		event.node = &syntax.Binary{Span: n.Enclosed, Op: syntax.Given}
	}
	return in.apply(f, []argument{event}, n.Span, n)
}

// readConditions evaluates E[X | A, B].
func readConditions(in *execution, f *Function, n *syntax.Call, env *environment) Value {
	args, condition := in.atBar(f, n, env)
	if condition != nil {
		args[0].value = in.given(args[0], *condition, n.Span)
	}
	return in.apply(f, args, n.Span, n)
}

// asGiven returns the X | A that a node is, or nil.
func asGiven(n syntax.Node) *syntax.Binary {
	if bar, ok := syntax.Unparen(n).(*syntax.Binary); ok && bar.Op == syntax.Given {
		return bar
	}
	return nil
}

// noteIfBarMeantOr speaks up where P(X < -1 | X > 1) is 0, since | is or in R and NumPy.
func (a argument) noteIfBarMeantOr(p *formula.Expr) {
	if asGiven(a.node) != nil && p.Is(0) {
		a.in.note("| means given, and the event never happens under this condition. For either of two events, write or")
	}
}

// readPair evaluates Cov(X, Y | A) and Corr(X, Y | A), in which the condition holds for both: Y | A alone is independent of X.
func readPair(in *execution, f *Function, n *syntax.Call, env *environment) Value {
	if !slices.ContainsFunc(n.Args, func(arg syntax.Arg) bool { return asGiven(arg.Value) != nil }) {
		return nil
	}
	pair, condition := in.atBar(f, n, env)
	if len(pair) != 2 || condition == nil || asGiven(pair[0].node) != nil {
		in.failAt(n.Span, "each X | A is a new variable, independent of the other: write %s(X, Y | A), with one bar for both", f.Name)
	}
	c := &call{execution: in, function: f, span: n.Span}
	ask := func(question string, of *formula.Expr) *formula.Expr {
		given := in.apply(builtinFunction("given"), []argument{c.made(of), *condition}, n.Span, nil)
		return c.forward(question, c.made(given)).(*formula.Expr)
	}
	X, Y := pair[0].variable(), pair[1].variable()
	deviation := func(of *formula.Expr) *formula.Expr {
		mean := ask("mean", of)
		// An estimate cannot stand inside another. Its value will do, as the errors of the two centres only count as their product.
		if centre, err := formula.Wide(mean); err == nil && len(mean.Vars()) > 0 {
			mean = formula.WideConst(centre)
		}
		return formula.Sub(of, mean)
	}
	covariance := ask("mean", formula.Mul(deviation(X), deviation(Y)))
	if f.builtin == builtins["cov"] {
		return covariance
	}
	return dist.AsCorrelation(formula.Div(covariance, formula.Mul(ask("sd", X), ask("sd", Y))))
}
