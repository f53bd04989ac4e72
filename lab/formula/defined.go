package formula

// Guarded is e in a form that floats too leave undefined where it divides by zero.
// Their infinity would pass through a comparison unseen.
func Guarded(e *Expr) *Expr {
	return rewrite(e, func(e *Expr, again rewriter) *Expr {
		switch e = e.mapArgs(again); {
		case e.op == opDiv && !e.args[1].isNumber():
			return If(e.args[1], e, UndefinedBecause(errDivision.Error()))
		case e.op == opPow && e.args[1].isNumber() && e.args[1].number().Sign() < 0:
			return If(e.args[0], e, UndefinedBecause(errDivision.Error()))
		}
		return e
	})
}

// WhereDefined is e where f has a value, and undefined elsewhere. So the slope of
// ln x does not go on to negative x.
func WhereDefined(f, e *Expr) *Expr {
	partial := f.contains(func(part *Expr) bool {
		if part.op == nil || part.isNumber() || part.op.cases == nil || part.op.selects {
			return part.isUndefined()
		}
		s := part.op.cases(part)
		return s != nil && !(part.op == opDiv && s.Test.isNumber() && s.Test.number().Sign() != 0)
	})
	if !partial {
		return e
	}
	return If(Less(f, infinity), e, e)
}
