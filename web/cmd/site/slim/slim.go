// Package slim makes a Go WebAssembly binary smaller to download and quicker to run.
package slim

import "slices"

const (
	headerSize  = 8
	codeSection = 10
	dataSection = 11
)

// Module returns a binary that does the same as the given one, except that a panic's trace names no places.
func Module(module []byte) ([]byte, error) {
	r := reader{rest: module}
	out := slices.Clone(r.bytes(headerSize))
	for len(r.rest) > 0 {
		id := r.number()
		section := r.bytes(r.number())
		var err error
		switch id {
		case codeSection:
			section, err = slimCode(section)
		case dataSection:
			section, err = slimData(section)
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, byte(id)), section)
	}
	return out, r.err
}

// slimCode makes the jumps of each function direct.
func slimCode(section []byte) ([]byte, error) {
	r := reader{rest: section}
	functions := r.number()
	out := appendNumber(nil, functions)
	for range functions {
		body := r.bytes(r.number())
		f, err := readFlow(body)
		if err != nil {
			return nil, err
		}
		if f != nil {
			body = f.rewrite()
		}
		out = appendSized(out, body)
	}
	return out, r.err
}

// slimData blanks the traces, and makes the initial memory one segment. Go's linker cuts it into as many as 100,000
// to leave out its runs of zeros, but gzip packs zeros far better than it packs the segments' addresses.
func slimData(section []byte) ([]byte, error) {
	memory, err := readMemory(section)
	if err == nil {
		err = blankTraces(memory)
	}
	const count, flags, address = 1, 0, 0
	return appendSized([]byte{count, flags, opI32Const, address, opEnd}, memory), err
}

// readMemory lays the segments of a data section out from address 0.
func readMemory(section []byte) (memory []byte, err error) {
	r := reader{rest: section}
	for range r.number() {
		r.expect(0, opI32Const)
		address := r.number()
		r.expect(opEnd)
		content := r.bytes(r.number())
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory, r.err
}
