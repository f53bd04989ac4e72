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

	labels []*stretch // the open blocks and loops, by where a branch to each leads; nil is the switch
	out    []byte
}

// rewrite returns a function's body with its jumps made direct.
func (f *flow) rewrite() []byte {
	l := layout{
		flow: f, out: f.prologue,
		from: map[*stretch][]*stretch{}, target: map[*stretch]bool{},
	}
	parts := l.nest(l.sorted())
	l.link(parts, nil)
	l.open(opLoop, nil)
	l.write(parts, l.writeSwitch)
	return append(l.out, opEnd, opUnreachable, opEnd)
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
	for _, s := range l.stretches {
		if s.dispatched {
			visit(s)
		}
	}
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
			l.close()
		}
		if p.loop == nil {
			l.writeStretch(p.head)
			continue
		}
		l.open(opLoop, p.head)
		l.write(p.loop[1:], func() { l.writeStretch(p.head) })
		l.close()
	}
}

// writeSwitch tests first for pc 0, an ordinary call.
func (l *layout) writeSwitch() {
	depth := l.depth(l.stretches[0])
	l.out = appendOp(append(l.out, opLocalGet, 0, opI32Eqz), opBrIf, depth)
	l.out = appendOp(append(l.out, opLocalGet, 0), opBrTable, len(l.byPC)-1)
	for _, s := range l.byPC {
		if s.dispatched {
			depth = l.depth(s)
		}
		l.out = appendNumber(l.out, depth)
	}
}

func (l *layout) writeStretch(s *stretch) {
	for _, step := range s.steps {
		l.out = append(l.out, step.code...)
		if step.to == nil {
			continue
		}
		depth := l.depth(step.to)
		if depth < 0 {
			l.out, depth = append(appendConst(l.out, step.to.pc), opLocalSet, 0), l.depth(nil)
		}
		l.out = appendOp(l.out, step.branch, step.depth+depth)
	}
}
