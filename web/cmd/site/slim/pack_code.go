package slim

import (
	"bytes"
	"slices"
)

// This file and pack_data.go choose the steps for a module that Module has written. Each choice gives the same bytes back,
// whatever the module; the better it guesses, the less there is to compress.

// The streams. The numbers of the first few are mostly multiples of 8.
const (
	slotStream = iota
	argumentStream
	fieldStream
	frameStream
	addressStream
	callStream
	branchStream
	smallStream
	wideStream
	recordStream
	dataStream
	streamCount

	firstUnaligned = addressStream
)

// The registers.
const (
	entry      = iota + scratch + 1 // the function's address
	lastPC                          // the latest address that its switch has an entry for
	openBlocks                      // within the loop around the switch
	endedCases                      // the blocks around the switch that have ended
	frameSize
	lastLoad // offsets in the frame
	lastStore
	lastPointer
	firstColumn
)

// oftenCalled is the count of calls from which a function has a token of its own.
const oftenCalled = 100

// A functionPacker leaves out what the rest of a function implies: its size, its return addresses and its switch's table.
type functionPacker struct {
	*packer
	cases   []int // the entries of the table that are yet to be listed
	blocks  int   // around the switch
	inFrame map[*instruction]bool
}

func (p *packer) code(section []byte, first int) error {
	r := reader{rest: section}
	functions := r.number()
	p.copy(frameStream, appendNumber(nil, functions))
	p.emit(packStep{add: first - 1<<pcBits, to: entry}, 0)
	for range functions {
		if err := p.function(r.bytes(r.number())); err != nil {
			return err
		}
	}
	return r.err
}

func (p *packer) function(body []byte) error {
	r := reader{rest: body}
	r.numbers(2 * r.number())
	p.emit(packStep{action: mark, from: entry, add: 1 << pcBits, to: entry}, 0)
	p.emit(packStep{from: entry, add: -1, to: lastPC}, 0)
	p.emit(packStep{to: endedCases}, 0)
	p.emit(packStep{add: -1, to: openBlocks}, 0)
	p.copy(frameStream, body[:len(body)-len(r.rest)])
	f, c := functionPacker{packer: p, blocks: -1, inFrame: map[*instruction]bool{}}, r.code()
	frame := 0
	for i := range c {
		if frame == 0 && c[i:].startsWith(growFrame...) && !f.pushesAddress(c[i:]) {
			frame = c[i+1].number()
		}
	}
	p.value(packStep{stream: frameStream, to: frameSize}, frame)
	for len(c) > 0 {
		c = c[f.instructions(c):]
	}
	if f.blocks >= 0 {
		for _, block := range f.cases {
			p.value(packStep{action: addEntry, stream: branchStream}, block)
		}
		p.emit(packStep{action: insertList}, 0)
	}
	p.emit(packStep{action: insertSize}, 0)
	return r.err
}

var (
	growFrame    = []byte{opLocalGet, opI32Const, opI32Sub, opLocalTee}
	frameAddress = []byte{opLocalGet, opI64ExtendU, opI64Const, opI64Add}
)

func (f *functionPacker) pushesAddress(c code) bool {
	return c.startsWith(pushAddress...) && c[addressInCall].is(opI64Const, c[addressInCall].number()) &&
		c[addressInCall].number()&^pcMask == f.registers[entry]
}

// is reports whether an instruction is the shortest encoding of a constant that a register can hold.
func (in instruction) is(op byte, value int) bool {
	return 0 <= value && value < 1<<31 && bytes.Equal(in, appendConst(make([]byte, 0, 8), op, value))
}

func (c code) text() string { return string(slices.Concat(c...)) }

// instructions packs the first few, and returns how many.
func (f *functionPacker) instructions(c code) int {
	in, op := c[0], c[0].op()
	if op == opLocalGet && in[1] == stackPointer {
		f.inFrame[c[1:].userOfAddress()] = true
	}
	switch open := f.registers[openBlocks]; {
	case f.pushesAddress(c) && f.returnAddress(c[:addressInCall].text(), c[addressInCall].number()):
		f.literal(c[addressInCall+1])
		return len(pushAddress)
	case c.startsWith(opIf, opI32Const, opReturn, opEnd):
		f.literal([]byte(c[:4].text()))
		return 4
	case c.startsWith(frameAddress...) && c[2].is(opI64Const, c[2].number()):
		f.slot(packStep{literal: c[:2].text() + string([]byte{opI64Const}), action: writeSigned, to: lastPointer}, c[2].number())
		return 3
	case opBlock <= op && op <= opIf:
		f.emit(packStep{literal: string(in), from: openBlocks, add: 1, to: openBlocks}, 0)
	case op == opEnd:
		if open == f.blocks-f.registers[endedCases] {
			for f.isNextCase() {
				f.addCase()
			}
			f.emit(packStep{from: endedCases, add: 1, to: endedCases}, 0)
		}
		f.emit(packStep{literal: string(in), from: openBlocks, add: -1, to: openBlocks}, 0)
	case op == opBrTable && f.blocks < 0 && open >= 0:
		r := reader{rest: in[1:]}
		f.cases, f.blocks = r.numbers(r.number()+1), open
		f.emit(packStep{literal: string(in[:1]), action: mark}, 0)
	case op == opBr || op == opBrIf:
		f.branch(in)
	case op == opCall && in.is(opCall, in.number()): // Go's linker writes it as if signed.
		if f.calls[in.number()]++; f.calls[in.number()] > oftenCalled {
			f.literal(in)
		} else {
			f.value(packStep{literal: string(in[:1]), action: writeSigned, stream: callStream}, in.number())
		}
	case opFirstLoad <= op && op <= opLastStore:
		f.access(in, f.inFrame[&c[0]])
	case opI32Const <= op && op <= opF64Const || op == opBrTable:
		f.constant(in)
	default:
		f.literal(in)
	}
	return 1
}

// unsigned is the immediate that ends an instruction. Go writes it in the fewest bytes, as the unpacker will.
func (in instruction) unsigned(at int) int {
	r := reader{rest: in[at:]}
	n := r.number()
	if len(appendNumber(make([]byte, 0, 8), n)) != len(in)-at {
		panic(errLayout)
	}
	return n
}

func (f *functionPacker) isNextCase() bool {
	return len(f.cases) > 0 && f.cases[0] == f.registers[endedCases]
}

func (f *functionPacker) addCase() {
	f.emit(packStep{action: addEntry, from: endedCases}, 0)
	f.emit(packStep{from: lastPC, add: 1, to: lastPC}, 0)
	f.cases = f.cases[1:]
}

// returnAddress packs an address, if it is one that can be foreseen.
func (f *functionPacker) returnAddress(before string, address int) bool {
	if address == f.registers[lastPC]+1 && f.isNextCase() {
		f.addCase()
	}
	if address == f.registers[lastPC] {
		f.emit(packStep{literal: before + string([]byte{opI64Const}), action: writeSigned, from: lastPC}, 0)
	}
	return address == f.registers[lastPC]
}

func (f *functionPacker) branch(in instruction) {
	s := packStep{literal: string(in[:1]), action: writeUnsigned}
	switch depth := in.unsigned(1); {
	case depth > 0 && depth >= f.registers[openBlocks]-1: // to the switch, or to the fault
		s.from, s.add = openBlocks, depth-f.registers[openBlocks]
		f.emit(s, 0)
	case depth < 2:
		f.literal(in)
	default:
		s.stream = branchStream
		f.value(s, depth)
	}
}

func (f *functionPacker) access(in instruction, inFrame bool) {
	s := packStep{literal: string(in[:2]), action: writeUnsigned}
	switch offset := in.unsigned(2); {
	case inFrame && in.op() < opFirstStore:
		s.to = lastLoad
		f.slot(s, offset)
	case inFrame:
		s.to = lastStore
		f.slot(s, offset)
	case offset == 0:
		f.literal(in)
	default:
		s.stream = fieldStream
		f.value(s, offset)
	}
}

// slot packs an offset in the frame. Above the frame are the function's own arguments.
func (f *functionPacker) slot(s packStep, offset int) {
	switch {
	case offset == f.registers[s.to]+8:
		s.from, s.add = s.to, 8
		f.emit(s, 0)
	case offset == 0:
		f.emit(s, 0)
	case s.to == lastLoad && offset == f.registers[lastStore]+8: // A call's results follow its arguments.
		s.from, s.add = lastStore, 8
		f.emit(s, 0)
	case offset >= f.registers[frameSize]:
		s.from, s.stream = frameSize, argumentStream
		f.value(s, offset)
	default:
		s.stream = slotStream
		f.value(s, offset)
	}
}

func (f *functionPacker) constant(in instruction) {
	const stackSmall = 128 // what Go's check of the stack takes from a frame's size
	const lowestAddress = 1 << 16
	s, value := packStep{literal: string(in[:1]), action: writeSigned}, -1
	if in.op() == opI32Const || in.op() == opI64Const {
		if in.is(in.op(), in.number()) {
			value = in.number()
		}
	}
	switch frame := f.registers[frameSize]; {
	case value == 0 || value == 1 || value == 8:
		f.literal(in)
	case value > 0 && in.op() == opI32Const && (value == frame || value == frame+8 || value == frame-stackSmall):
		s.from, s.add = frameSize, value-frame
		f.emit(s, 0)
	case value >= lowestAddress:
		s.stream = addressStream
		f.value(s, value)
	case value > 0:
		s.stream = smallStream
		f.value(s, value)
	default:
		s.action, s.stream, s.add = copyBytes, wideStream, len(in)-1
		f.emit(s, 0)
		f.streams[wideStream] = append(f.streams[wideStream], in[1:]...)
	}
}
