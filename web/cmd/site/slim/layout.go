package slim

import "slices"

// A part of a function is one stretch, or a loop that is entered only at its head.
type part struct {
	head *stretch
	loop []part // starts with the head
}

// A layout writes a flow with plain branches. Only a loop that holds a call still goes round through the switch, since
// a goroutine may resume in the middle of it.
type layout struct {
	*flow
	from map[*stretch][]*stretch
	// target is set for the stretches that need a label.
	target map[*stretch]bool

	labels  []*stretch // the open blocks and loops, by where a branch to each leads; nil is the switch
	inLoops int
	out     []byte

	// The pcs are numbered anew, in order: one for each call, and one for each other stretch that the switch must reach.
	places []place
	pcs    map[*stretch]int
	closed int // how many of the blocks around the switch have ended
	err    error
}

// A place is what a new pc stands for.
type place struct {
	block     int // where the switch sends it
	returnsTo int // Go's pc, if it follows a call
}

// rewrite returns a function's body with its jumps made direct, and brings its tables into line.
func (f *flow) rewrite() ([]byte, error) {
	l := layout{flow: f, from: map[*stretch][]*stretch{}, target: map[*stretch]bool{}, pcs: map[*stretch]int{}}
	parts := l.nest(l.sorted())
	l.link(parts, nil)
	l.open(opLoop, nil)
	var blocks []byte
	l.write(parts, func() { blocks, l.out = l.out, nil })
	if l.err != nil || parts[0].head != f.stretches[0] {
		return nil, errLayout
	}
	// The switch tests first for pc 0, an ordinary call.
	body := appendNumber(slices.Concat(f.prologue, blocks, switchStart), len(l.places)-1)
	for _, p := range l.places {
		body = appendNumber(body, p.block)
	}
	l.renumberTables()
	return append(append(body, l.out...), opEnd, opUnreachable, opEnd), nil
}

var switchStart = []byte{opLocalGet, 0, opI32Eqz, opBrIf, 0, opLocalGet, 0, opBrTable}

// renumberTables gives the runtime the size of the frame, which is whole after pc 0, and the stack map of each call, which
// it looks up at the pc before the return address.
func (l *layout) renumberTables() {
	f := l.function
	var stackMaps pcTable
	for pc, p := range l.places {
		for p.returnsTo != 0 && len(stackMaps) < pc {
			stackMaps = append(stackMaps, f.stackMaps.at(p.returnsTo-1))
		}
	}
	f.frames, f.stackMaps, f.DeferReturn = pcTable{0, slices.Max(f.frames)}, stackMaps, uint32(l.pcs[l.byPC[f.DeferReturn]])
}

// sorted lists the stretches in reverse postorder, where only a branch that closes a loop goes backward.
func (l *layout) sorted() (order []*stretch) {
	seen := map[*stretch]bool{nil: true}
	var visit func(s *stretch)
	visit = func(s *stretch) {
		if seen[s] {
			return
		}
		seen[s] = true
		for _, step := range s.steps {
			l.from[step.to] = append(l.from[step.to], s)
			visit(step.to)
		}
		order = append(order, s)
	}
	if l.fault.steps != nil {
		visit(l.fault)
	}
	if pc := l.function.DeferReturn; pc != 0 {
		visit(l.byPC[pc])
	}
	visit(l.stretches[0])
	slices.Reverse(order)
	return order
}

// nest gathers each loop among some sorted stretches.
func (l *layout) nest(order []*stretch) (parts []part) {
	left := map[*stretch]bool{}
	for _, s := range order {
		left[s] = true
	}
	for i, head := range order {
		if !left[head] {
			continue
		}
		members := map[*stretch]bool{}
		l.gather(head, left, members)
		delete(left, head)
		if !members[head] {
			parts = append(parts, part{head: head})
			continue
		}
		body := slices.DeleteFunc(slices.Clone(order[i+1:]), func(s *stretch) bool { return !members[s] })
		loop := append([]part{{head: head}}, l.nest(body)...)
		isDoor := func(s *stretch) bool {
			return s.dispatched || slices.ContainsFunc(l.from[s], func(from *stretch) bool { return !members[from] })
		}
		if slices.ContainsFunc(body, isDoor) {
			head.dispatched, parts = true, append(parts, loop...)
		} else {
			parts = append(parts, part{head, loop})
		}
	}
	return parts
}

// gather moves from left to members all that leads to s. For the first that is left, that is its loop.
func (l *layout) gather(s *stretch, left, members map[*stretch]bool) {
	for _, from := range l.from[s] {
		if left[from] {
			delete(left, from)
			members[from], members[s] = true, true
			l.gather(from, left, members)
		}
	}
}

// link drops each branch to the stretch that follows anyway, and notes the targets of the others.
func (l *layout) link(parts []part, next *stretch) {
	for _, p := range slices.Backward(parts) {
		if p.loop != nil {
			l.link(p.loop, next)
		} else {
			if last := &p.head.steps[len(p.head.steps)-1]; last.to == next {
				last.to = nil
			}
			for _, step := range p.head.steps {
				l.target[step.to] = true
			}
		}
		next = p.head
	}
}

func (l *layout) open(op byte, label *stretch) {
	l.out, l.labels = append(l.out, op, noResult), append(l.labels, label)
}

func (l *layout) close() { l.out, l.labels = append(l.out, opEnd), l.labels[:len(l.labels)-1] }

// depth returns how far out the label of s is, or -1 if it is not open.
func (l *layout) depth(s *stretch) int {
	for i, label := range slices.Backward(l.labels) {
		if label == s {
			return len(l.labels) - 1 - i
		}
	}
	return -1
}

// write opens a block for each part that is branched to, writes what comes first, and ends each block at its part.
func (l *layout) write(parts []part, first func()) {
	labelled := func(p part) bool { return p.head.dispatched || l.target[p.head] }
	for _, p := range slices.Backward(parts) {
		if labelled(p) {
			l.open(opBlock, p.head)
		}
	}
	first()
	for _, p := range parts {
		if labelled(p) {
			l.endBlock(p.head)
		}
		if p.loop == nil {
			l.writeStretch(p.head)
			continue
		}
		l.open(opLoop, p.head)
		l.inLoops++
		l.write(p.loop[1:], func() { l.writeStretch(p.head) })
		l.inLoops--
		l.close()
	}
}

// endBlock ends the block that leads to s, and gives s a pc if it needs one.
func (l *layout) endBlock(s *stretch) {
	l.close()
	if l.inLoops > 0 {
		return
	}
	if _, numbered := l.pcs[s]; s.dispatched && !numbered {
		l.pcs[s], l.places = len(l.places), append(l.places, place{block: l.closed})
	}
	if s.dispatched && l.places[l.pcs[s]].block != l.closed {
		l.err = errLayout // It does not follow the call that returns to it.
	}
	l.closed++
}

func (l *layout) writeStretch(s *stretch) {
	for _, step := range s.steps {
		for _, in := range step.code {
			if in.op() == returnAddress.op() {
				in = l.numberCall(s)
			}
			l.out = append(l.out, in...)
		}
		if step.to == nil {
			continue
		}
		depth := l.depth(step.to)
		if depth < 0 {
			if _, numbered := l.pcs[step.to]; !numbered {
				l.err = errLayout
			}
			l.out, depth = append(appendConst(l.out, opI32Const, l.pcs[step.to]), opLocalSet, 0), l.depth(nil)
		}
		l.out = appendOp(l.out, step.branch, depth)
	}
}

// numberCall gives the next pc to the call that ends s, and returns the instruction that pushes its address.
func (l *layout) numberCall(s *stretch) instruction {
	pc := len(l.places)
	l.places = append(l.places, place{l.closed, s.returnsTo})
	if frames := l.function.frames; frames.at(s.returnsTo) != slices.Max(frames) {
		l.err = errLayout
	}
	if s.resumes != nil {
		l.pcs[s.resumes] = pc
	}
	return appendConst(nil, opI64Const, l.function.address()+pc)
}
