package slim

import (
	"encoding/binary"
	"slices"
)

// The opcodes that this package looks at.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opFirstStore   = 0x36
	opI64Store     = 0x37
	opLastStore    = 0x3e
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI64Eqz       = 0x50
	opI32Sub       = 0x6b
	opI64Add       = 0x7c
	opI32Wrap      = 0xa7
	opI64ExtendU   = 0xad
	opExtended     = 0xfc

	opLastNumeric = 0xc4
	noResult      = 0x40 // the type of a block
)

// Go keeps its stack pointer in this local.
const stackPointer = 1

// An instruction is an opcode with its immediates, as they are encoded.
type instruction []byte

func (in instruction) op() byte { return in[0] }

// number is the first immediate, which must not be negative.
func (in instruction) number() int {
	r := reader{rest: in[1:]}
	return r.number()
}

// code is a run of instructions.
type code []instruction

func (c code) startsWith(ops ...byte) bool {
	return len(c) >= len(ops) && slices.EqualFunc(c[:len(ops)], ops, func(in instruction, op byte) bool { return in.op() == op })
}

// code reads all that is left. It knows the instructions that Go's compiler emits.
func (r *reader) code() (c code) {
	for len(r.rest) > 0 {
		start := r.rest
		switch op := r.bytes(1)[0]; {
		case op == opF32Const:
			r.bytes(4)
		case op == opF64Const:
			r.bytes(8)
		case op == opBrTable:
			r.numbers(r.number() + 1)
		case op == opExtended:
			const memoryCopy, memoryFill = 10, 11
			if which := r.number(); which == memoryCopy {
				r.bytes(2)
			} else if which == memoryFill {
				r.bytes(1)
			} else if which > 7 { // up to there, they are conversions
				r.fail()
			}
		case op == opCallIndirect, opFirstLoad <= op && op <= opLastStore:
			r.numbers(2)
		case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opI64Const:
			r.numbers(1)
		case op > opLastNumeric:
			r.fail()
		}
		c = append(c, start[:len(start)-len(r.rest)])
	}
	return c
}

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}

func appendOp(out []byte, op byte, immediate int) []byte {
	return appendNumber(append(out, op), immediate)
}

// appendConst appends an integer constant that is not negative. It is signed, so its top bit must be clear.
func appendConst(out []byte, op byte, value int) []byte {
	out = append(out, op)
	for ; value >= 0x40; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value))
}

func isLoad(op byte) bool  { return opFirstLoad <= op && op < opFirstStore }
func isStore(op byte) bool { return opFirstStore <= op && op <= opLastStore }

// operands is how many values an instruction takes to give one. It is -1 for any other kind of instruction.
func operands(op byte) int {
	within := func(first, last byte) bool { return first <= op && op <= last }
	switch {
	case op == opLocalGet, op == opGlobalGet, within(opI32Const, opF64Const):
		return 0
	case isLoad(op), op == opLocalTee, op == opI32Eqz, op == opI64Eqz, within(opI32Wrap, opLastNumeric),
		within(0x67, 0x69), within(0x79, 0x7b), within(0x8b, 0x91), within(0x99, 0x9f): // counts of bits; abs to sqrt
		return 1
	case within(opI32Eqz, opI32Wrap):
		return 2
	case op == opSelect:
		return 3
	}
	return -1
}
