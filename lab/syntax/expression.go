package syntax

import "strconv"

// The levels of binding, from the loosest to the tightest.
const (
	levelOr = iota + 1
	levelAnd
	levelNot
	levelComparison
	levelSum
	levelProduct
	levelSign
	levelImplied
	levelPower
)

// levels gives the binding of each operator that stands between its operands.
var levels = map[string]int{
	"or":  levelOr,
	"and": levelAnd,
	"<":   levelComparison, "<=": levelComparison, ">": levelComparison, ">=": levelComparison,
	"==": levelComparison, "!=": levelComparison,
	"+": levelSum, "-": levelSum,
	"*": levelProduct, "/": levelProduct,
	Implied: levelImplied,
	"^":     levelPower,
}

// whole reads an expression that must use up the statement.
func (p *parser) whole() Node {
	x := p.expression()
	if p.at < len(p.tokens) {
		p.failUnexpected()
	}
	return x
}

func (p *parser) expression() Node {
	if !p.atLambda() {
		return p.binary(levelOr)
	}
	defer p.nest()()
	start := p.peek()
	params := p.parameters()
	p.next()
	body := p.expression()
	return &Lambda{p.since(start), params, body}
}

func (p *parser) atLambda() bool {
	if !p.peek().is("(") {
		return p.peek().Kind == KindName && p.lookAhead(1).is("->")
	}
	n := 1
	for p.lookAhead(n).Kind == KindName || p.lookAhead(n).is(",") {
		n++
	}
	return p.lookAhead(n).is(")") && p.lookAhead(n+1).is("->")
}

// operator returns the infix operator that comes next, or "".
func (p *parser) operator() string {
	t, before := p.peek(), p.previous()
	switch {
	case t.is("√"):
		return Implied
	case t.Kind == KindOperator || t.Kind == KindKeyword:
		return t.Text
	case t.opens() && before.Kind == KindNumber:
		return Implied
	case (t.is("(") || t.Kind == KindName) && (before.Kind == KindNumber || before.Kind == KindSuperscript || before.is(")")):
		return Implied
	}
	return ""
}

// binary reads operands joined by operators that bind at least as tightly as lowest.
func (p *parser) binary(lowest int) Node {
	x := p.unary(lowest)
	for levels[p.operator()] >= lowest {
		op := p.operator()
		if levels[op] == levelComparison {
			x = p.comparison(x)
			continue
		}
		p.countOperator()
		if op != Implied {
			p.next()
		}
		var y Node
		if op == "^" || op == "/" {
			y = p.loneOperand(x)
		} else {
			y = p.binary(levels[op] + 1)
		}
		x = &Binary{p.since(x), op, x, y}
	}
	return x
}

// loneOperand reads what follows "/", "^" or "√", where people disagree on
// whether an implied product belongs to it. The whole operation begins at start.
func (p *parser) loneOperand(start Node) Node {
	defer p.nest()()
	x := p.binary(levelPower)
	if p.operator() == Implied {
		p.failAmbiguous(start, x)
	}
	return x
}

func (p *parser) comparison(first Node) Node {
	c := &Comparison{Operands: []Node{first}}
	for levels[p.operator()] == levelComparison {
		p.countOperator()
		c.Ops = append(c.Ops, p.next().Text)
		c.Operands = append(c.Operands, p.binary(levelComparison+1))
	}
	c.Span = p.since(first)
	return c
}

func (p *parser) unary(lowest int) Node {
	t := p.peek()
	var level int
	switch {
	case t.is("-") || t.is("+"):
		level = max(lowest, levelSign)
	case t.is("not") && lowest <= levelNot:
		level = levelNot
	default:
		return p.postfix()
	}
	defer p.nest()()
	p.next()
	x := p.binary(level)
	return &Unary{p.since(t), t.Text, x}
}

// postfix reads an operand with its superscript, if it has one.
func (p *parser) postfix() Node {
	x := p.primary()
	t := p.peek()
	if t.Kind != KindSuperscript {
		return x
	}
	p.next()
	if _, err := strconv.Atoi(t.Text); err != nil {
		p.fail(t.Span, "this superscript is not a whole number: write the power with ^")
	}
	var power Node = &Number{t.Span, t.Text}
	if t.Text[0] == '-' {
		power = &Unary{t.Span, "-", &Number{t.Span, t.Text[1:]}}
	}
	return &Binary{p.since(x), "^", x, power}
}

func (p *parser) primary() Node {
	t := p.peek()
	switch {
	case t.Kind == KindNumber && len(t.Text) > MaxDigits:
		p.fail(t.Span, "this number is longer than the limit of %d digits", MaxDigits)
	case t.Kind == KindNumber:
		return &Number{p.next().Span, t.Text}
	case t.Kind == KindString:
		return &String{p.next().Span, t.Text}
	case t.Kind == KindName:
		return p.call(&Name{p.next().Span, t.Text})
	case t.is("√"):
		p.next()
		var x Node
		if p.peek().is("(") {
			x = p.paren() // √(x) ends at its bracket, as sqrt(x) does
		} else {
			x = p.loneOperand(t)
		}
		return &Unary{p.since(t), "√", x}
	case t.is("("):
		x := p.paren()
		if _, ok := Unparen(x).(*Lambda); ok {
			return p.call(x)
		}
		return x
	case t.is("["):
		list := &List{}
		p.items("]", func() { list.Items = append(list.Items, p.expression()) })
		list.Span = p.since(t)
		return list
	}
	p.failMissingOperand()
	return nil
}

func (p *parser) paren() Node {
	defer p.nest()()
	open := p.next()
	x := p.expression()
	p.closeBracket(")")
	return &Paren{p.since(open), x}
}

// call returns f alone where no arguments follow.
func (p *parser) call(f Node) Node {
	if !p.peek().is("(") {
		return f
	}
	c := &Call{Func: f}
	p.items(")", func() {
		var arg Arg
		start := p.peek()
		if start.Kind == KindName && p.lookAhead(1).is("=") {
			arg.Name = start.Text
			p.at += 2
		}
		arg.Value = p.expression()
		arg.Span = p.since(start)
		c.Args = append(c.Args, arg)
	})
	c.Span = p.since(f)
	return c
}

// items reads an opening bracket, items with commas between or after them, and the closer.
func (p *parser) items(closer string, item func()) {
	defer p.nest()()
	p.next()
	before, most := p.operators, p.operators
	for !p.peek().is(closer) {
		p.operators = before
		item()
		most = max(most, p.operators)
		if !p.accept(",") {
			break
		}
	}
	p.operators = most
	p.closeBracket(closer)
}

func (p *parser) closeBracket(closer string) {
	if t := p.peek(); t.closes() && !t.is(closer) {
		p.fail(t.Span, "this bracket does not match the one that it closes: write %s", closer)
	}
	if !p.accept(closer) {
		p.failUnexpected()
	}
}
