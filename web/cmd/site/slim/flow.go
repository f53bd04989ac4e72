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
	pc    int // one that the switch sends here
	// dispatched is set if the switch must reach it.
	dispatched bool
}

// A step is code that is copied as it is, and then, if to is set, a br or br_if from within depth blocks of the stretch's own.
type step struct {
	code   []byte
	branch byte
	to     *stretch
	depth  int
}

// A flow is a function's stretches.
type flow struct {
	prologue  []byte
	stretches []*stretch
	byPC      []*stretch
	// nilPanic is shared by all the checks for nil. Each had a call of its own, only so that a trace could name its line.
	nilPanic *stretch
}

// goCall is a call, which leaves the address to resume at on Go's stack and returns whether to unwind.
var goCall = []byte{
	opLocalGet, opI32Const, opI32Sub, opLocalTee, opGlobalSet, opLocalGet, opI64Const, opI64Store,
	opI32Const, opCall, opGlobalGet, opLocalSet, opBrIf,
}

// unwindIf stands for a br_if out of the function. Being the same at any depth, it compresses far better.
var unwindIf = []byte{opIf, noResult, opI32Const, 1, opReturn, opEnd}

// readFlow returns nil for a function with no switch.
func readFlow(body []byte) (*flow, error) {
	r := reader{rest: body}
	r.numbers(2 * r.number()) // the locals
	locals := body[:len(body)-len(r.rest)]
	c := r.code().shortened()
	if r.err != nil || !c.startsWith(opGlobalGet, opLocalSet) {
		return nil, r.err
	}
	f := &flow{prologue: slices.Concat(locals, c[0], c[1])}
	for c = c[2:]; c.startsWith(opBlock) || c.startsWith(opLoop); {
		c = c[1:]
	}
	if !c.startsWith(opLocalGet, opBrTable, opEnd) {
		return nil, nil
	}
	r = reader{rest: c[1][1:]}
	for pc, index := range r.numbers(r.number() + 1) {
		if index == len(f.stretches) {
			f.stretches = append(f.stretches, &stretch{pc: pc})
		}
		f.byPC = append(f.byPC, f.stretches[index])
	}
	c, f.stretches[0].dispatched = c[3:], true
	for i := range f.stretches {
		var err error
		if c, err = f.readStretch(i, c); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// sharedNilPanic returns the stretch that panics for a nil pointer, which it makes from the first such call.
func (f *flow) sharedNilPanic(call code) *stretch {
	if f.nilPanic == nil {
		panics := slices.Concat(slices.Concat(call...), unwindIf, instruction{opUnreachable})
		f.nilPanic = &stretch{steps: []step{{code: panics}}}
	}
	return f.nilPanic
}

// readStretch reads up to the end of stretch i, and returns what follows.
func (f *flow) readStretch(i int, c code) (rest code, err error) {
	s := f.stretches[i]
	// The runtime resumes a function after a call, and, when a panic is recovered, at a call with no arguments.
	s.dispatched = s.dispatched || c.startsWith(goCall...)
	var copied []byte
	var depth int
	last := byte(opEnd)
	branch := func(op byte, to *stretch) {
		s.steps, copied, last = append(s.steps, step{copied, op, to, depth}), nil, op
	}
	for depth > 0 || !c.startsWith(opEnd) {
		switch in := c[0]; {
		case c.startsWith(opIf, opI32Const, opLocalSet, opBr, opEnd) && c[2].number() == 0:
			branch(opBrIf, f.byPC[c[1].number()])
			c = c[5:]
		case c.startsWith(opI32Const, opLocalSet, opBr) && c[1].number() == 0:
			branch(opBr, f.byPC[in.number()])
			c = c[3:]
		case last == opI64Eqz && in.op() == opIf && c[1:].startsWith(goCall...) && c[1+len(goCall)].op() == opEnd:
			branch(opBrIf, f.sharedNilPanic(c[1:len(goCall)]))
			c = c[len(goCall)+2:]
		case in.op() == opBrIf && in.number() >= depth:
			copied, last, c = append(copied, unwindIf...), opBrIf, c[1:]
			if depth == 0 {
				f.stretches[i+1].dispatched = true
			}
		case in.op() == opBrTable, in.op() == opBr && in.number() >= depth:
			return nil, errLayout
		default:
			copied, last, c = append(copied, in...), in.op(), c[1:]
			if opBlock <= last && last <= opIf {
				depth++
			} else if last == opEnd {
				depth--
			}
		}
	}
	switch {
	case last == opBr || last == opReturn || last == opUnreachable:
		s.steps = append(s.steps, step{code: copied})
	case i+1 < len(f.stretches):
		branch(opBr, f.stretches[i+1])
	default:
		s.steps = append(s.steps, step{code: append(copied, opUnreachable)})
	}
	return c[1:], nil
}
