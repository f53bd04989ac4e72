package slim

import "slices"

// Go lets a goroutine resume in the middle of a function. So its compiler cuts a function into stretches, and starts
// it with a switch on local 0, the "pc", that can reach any of them:
//
//	block (unwind)  loop (dispatch)  block … block  local.get 0  br_table  end  stretch  end  stretch  …
//
// It then makes every if and for of the source set the pc and go round through that switch, which hides all loops from
// the browser's compiler. This file reads where those jumps lead, so that layout.go can make them plain branches.

// A stretch is code that is entered only at its start.
type stretch struct {
	steps []step
	// dispatched is set if the switch must reach it.
	dispatched bool
	// returnsTo is Go's pc after the call that ends the stretch, or 0 if none does.
	returnsTo int
	// resumes is what follows that call, unless it never returns.
	resumes *stretch
}

// A step is code, and then, if to is set, a br or br_if.
type step struct {
	code   code
	branch byte
	to     *stretch
}

// A flow is a function's stretches.
type flow struct {
	*program
	function  *function
	prologue  []byte
	stretches []*stretch
	byPC      []*stretch
	// fault is shared by all the checks for nil and of bounds. Each had a call of its own, only so that a panic could name
	// its line and its index. Unlike the call of a bounds check, that of sigpanic needs no map of the frame.
	fault *stretch
}

// Before a call, Go pushes the address to resume at on its own stack. The call then returns whether to unwind.
var (
	pushAddress = []byte{opLocalGet, opI32Const, opI32Sub, opLocalTee, opGlobalSet, opLocalGet, opI64Const, opI64Store}
	goCall      = slices.Concat(pushAddress, []byte{opI32Const, opCall, opGlobalGet, opLocalSet, opBrIf})
)

// Places in goCall.
const addressInCall, calleeInCall = 6, 9

// returnAddress stands for the address after a stretch's call, until the layout numbers it.
var returnAddress = instruction{opNop}

// unwindIf stands for a br_if out of the function. Being the same at any depth, it compresses far better.
var unwindIf = code{{opIf, noResult}, {opI32Const, 1}, {opReturn}, {opEnd}}

// These functions of the runtime never return.
var (
	boundsPanics = []string{"goPanicIndex", "goPanicSlice"}
	otherPanics  = []string{"gopanic", "throw", "panicdivide", "panicshift", "panicdottype", "panicwrap", "panicrangestate"}
)

// readFlow returns nil for a function with no switch, and for one in assembly, whose pcs the runtime may know.
func readFlow(p *program, fn *function, body []byte) (*flow, error) {
	r := reader{rest: body}
	r.numbers(2 * r.number()) // the locals
	locals := body[:len(body)-len(r.rest)]
	c := r.code().shortened()
	if r.err != nil || fn.Flags&flagAssembly != 0 || !c.startsWith(opGlobalGet, opLocalSet) {
		return nil, r.err
	}
	f := &flow{program: p, function: fn, prologue: slices.Concat(locals, c[0], c[1]), fault: &stretch{}}
	for c = c[2:]; c.startsWith(opBlock) || c.startsWith(opLoop); {
		c = c[1:]
	}
	if !c.startsWith(opLocalGet, opBrTable, opEnd) {
		return nil, nil
	}
	r = reader{rest: c[1][1:]}
	for _, index := range r.numbers(r.number() + 1) {
		if index == len(f.stretches) {
			f.stretches = append(f.stretches, &stretch{})
		}
		f.byPC = append(f.byPC, f.stretches[index])
	}
	// The runtime starts a function, resumes it after a call, and, when a panic is recovered, resumes it at its deferred calls.
	c, f.stretches[0].dispatched, f.byPC[fn.DeferReturn].dispatched = c[3:], true, true
	for i := range f.stretches {
		var err error
		if c, err = f.readStretch(i, c); err != nil {
			return nil, err
		}
	}
	f.threadJumps()
	return f, nil
}

// returnPC is the pc of the return address that the code starts by pushing, or else 0. The call that grows the stack has 0.
func (f *flow) returnPC(c code) int {
	if !c.startsWith(pushAddress...) || c[addressInCall].number()&^pcMask != f.function.address() {
		return 0
	}
	return c[addressInCall].number() & pcMask
}

// faultFor returns the shared stretch, which it makes from the first call that it replaces.
func (f *flow) faultFor(call code) *stretch {
	if f.fault.steps == nil {
		panics := slices.Concat(call[:calleeInCall], code{appendOp(nil, opCall, f.sigpanic)}, unwindIf, code{{opUnreachable}})
		f.fault.returnsTo, panics[addressInCall] = f.returnPC(call), returnAddress
		f.fault.steps = []step{{code: panics}}
	}
	return f.fault
}

// readStretch reads up to the end of stretch i, and returns what follows.
func (f *flow) readStretch(i int, c code) (rest code, err error) {
	s := f.stretches[i]
	var copied code
	var depth int
	last := byte(opEnd)
	branch := func(op byte, to *stretch) {
		s.steps, copied, last = append(s.steps, step{copied, op, to}), nil, op
		if depth > 0 {
			err = errLayout
		}
	}
	for depth > 0 || !c.startsWith(opEnd) {
		switch in := c[0]; {
		case c.startsWith(opIf, opI32Const, opLocalSet, opBr, opEnd) && c[2].number() == 0:
			branch(opBrIf, f.byPC[c[1].number()])
			c = c[5:]
		case c.startsWith(opI32Const, opLocalSet, opBr) && c[1].number() == 0:
			branch(opBr, f.byPC[in.number()])
			c = c[3:]
		case in.op() == opIf && c[1:].startsWith(goCall...) && c[1+calleeInCall].number() == f.sigpanic && c[1+len(goCall)].op() == opEnd:
			branch(opBrIf, f.faultFor(c[1:]))
			c = c[len(goCall)+2:]
		case f.returnPC(c) != 0 && c.startsWith(goCall...) && f.calls(c[calleeInCall], boundsPanics...):
			if copied.storesAtMost(2) { // the index and the length
				copied = nil
			}
			branch(opBr, f.faultFor(c))
			c = c[len(goCall):]
		case f.returnPC(c) != 0:
			if s.returnsTo != 0 || depth > 0 {
				return nil, errLayout
			}
			s.returnsTo, c[addressInCall] = f.returnPC(c), returnAddress
			copied, c = append(copied, c[:len(pushAddress)]...), c[len(pushAddress):]
			if c.startsWith(goCall[len(pushAddress):]...) && f.calls(c[1], otherPanics...) {
				copied, last = slices.Concat(copied, c[:2], unwindIf, code{{opUnreachable}}), opUnreachable
				c = c[len(goCall)-len(pushAddress):]
			}
		case in.op() == opBrIf && in.number() >= depth:
			if depth == 0 {
				if s.resumes = f.stretches[i+1]; f.byPC[s.returnsTo] != s.resumes {
					return nil, errLayout
				}
				s.resumes.dispatched = true
			}
			copied, last, c = append(copied, unwindIf...), opBrIf, c[1:]
		case in.op() == opBrTable, in.op() == opLoop, in.op() == opBr:
			return nil, errLayout
		default:
			copied, last, c = append(copied, in), in.op(), c[1:]
			if opBlock <= last && last <= opIf {
				depth++
			} else if last == opEnd {
				depth--
			}
		}
	}
	switch {
	case last == opBr && copied == nil:
	case last == opReturn || last == opUnreachable:
		s.steps = append(s.steps, step{code: copied})
	case i+1 < len(f.stretches):
		branch(opBr, f.stretches[i+1])
	default:
		s.steps = append(s.steps, step{code: append(copied, instruction{opUnreachable})})
	}
	return c[1:], err
}

// storesAtMost reports whether the code has no effect on memory but for n stores or fewer.
func (c code) storesAtMost(n int) bool {
	for _, in := range c {
		switch op := in.op(); {
		case opFirstStore <= op && op <= opLastStore:
			n--
		case op < opLocalGet, op == opGlobalSet, op == opExtended:
			return false
		}
	}
	return n >= 0
}

// threadJumps makes each branch to a mere jump go straight to where that leads.
func (f *flow) threadJumps() {
	for _, s := range f.stretches {
		for i := range s.steps {
			step := &s.steps[i]
			for range f.stretches { // Jumps may form a cycle.
				if step.to == nil || step.to.dispatched || step.to.steps[0].code != nil || step.to.steps[0].branch != opBr {
					break
				}
				step.to = step.to.steps[0].to
			}
		}
	}
}
