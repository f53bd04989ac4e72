// Package slim makes a Go WebAssembly binary smaller to download. It changes none of its code.
package slim

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	headerSize  = 8
	dataSection = 11
	opI32Const  = 0x41
	opEnd       = 0x0b
)

var errLayout = errors.New("this WebAssembly is not laid out as Go's linker lays it out")

// Module returns a binary that does the same as the given one, except that a panic's trace names no places.
//
// Go's linker cuts the initial memory into as many as 100,000 segments, to leave out its runs of zeros. But gzip packs
// zeros far better than it packs the segments' addresses, so here the memory becomes one segment again.
func Module(module []byte) ([]byte, error) {
	r := reader{rest: module}
	out := slices.Clone(r.bytes(headerSize))
	for len(r.rest) > 0 {
		id := r.number()
		section := r.bytes(r.number())
		if id == dataSection {
			memory, err := readMemory(section)
			if err != nil {
				return nil, err
			}
			if err := blankTraces(memory); err != nil {
				return nil, err
			}
			section = oneSegment(memory)
		}
		out = appendSized(append(out, byte(id)), section)
	}
	return out, r.err
}

// readMemory lays the segments of a data section out from address 0.
func readMemory(section []byte) (memory []byte, err error) {
	r := reader{rest: section}
	for range r.number() {
		r.expect(0, opI32Const)
		address := r.number() // It is signed, but a positive number reads the same either way.
		r.expect(opEnd)
		content := r.bytes(r.number())
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory, r.err
}

func oneSegment(memory []byte) []byte {
	const count, flags, address = 1, 0, 0
	return appendSized([]byte{count, flags, opI32Const, address, opEnd}, memory)
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}

// reader reads the binary format. After an error it reads only zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail() { r.rest, r.err = nil, errLayout }

func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *reader) bytes(n int) (read []byte) {
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	read, r.rest = r.rest[:n], r.rest[n:]
	return read
}

func (r *reader) expect(want ...byte) {
	if !slices.Equal(r.bytes(len(want)), want) {
		r.fail()
	}
}
