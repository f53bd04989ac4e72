// Package slim makes a Go WebAssembly binary smaller to download and quicker to run.
package slim

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	headerSize     = 8
	importSection  = 2
	elementSection = 9
	codeSection    = 10
	dataSection    = 11
)

// Module returns a binary that does the same as the given one, except that a panic names no place and no index. A function
// whose layout it does not know, as a newer Go's may be, stays as it is; and so does the whole, if that is of the function
// table. The error says so, and the binary is good all the same.
func Module(module []byte) ([]byte, error) { return orAsItIs(slimModule, module) }

// orAsItIs returns a part rewritten, or else unchanged with the reason. In an unknown layout, an index may point anywhere.
func orAsItIs(rewrite func([]byte) ([]byte, error), part []byte) (out []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%w: %v", errLayout, fault)
		}
		if out == nil {
			out = part
		}
	}()
	return rewrite(part)
}

type section struct {
	id      byte
	content []byte
}

func readSections(module []byte) (sections []section, err error) {
	r := reader{rest: module}
	for r.bytes(headerSize); len(r.rest) > 0; {
		sections = append(sections, section{byte(r.number()), r.bytes(r.number())})
	}
	return sections, r.err
}

func slimModule(module []byte) ([]byte, error) {
	sections, err := readSections(module)
	if err != nil {
		return nil, err
	}
	content := func(id byte) *[]byte {
		return &sections[slices.IndexFunc(sections, func(s section) bool { return s.id == id })].content
	}
	memory, err := readMemory(*content(dataSection))
	if err != nil {
		return nil, err
	}
	table, err := readFunctionTable(memory)
	if err != nil {
		return nil, err
	}
	imports := reader{rest: *content(importSection)}
	slimmed, skipped := slimCode(*content(codeSection), newProgram(imports.number(), table.functions))
	if slimmed == nil {
		return nil, skipped
	}
	if err := table.write(); err != nil {
		return nil, err
	}
	memory = bytes.ReplaceAll(memory, []byte(nilMessage), []byte(faultMessage))

	*content(codeSection), *content(dataSection) = slimmed, appendSized(slices.Clone(segmentStart), memory)
	out := slices.Clone(module[:headerSize])
	for _, s := range sections {
		out = appendSized(append(out, s.id), s.content)
	}
	return out, skipped
}

// segmentStart starts a data section of one segment, at address 0. Go's linker cuts the memory into as many as 100,000 to
// leave out its runs of zeros, but zeros compress far better than the segments' addresses.
var segmentStart = []byte{1, 0, opI32Const, 0, opEnd}

// A failed bounds check panics as a nil pointer does, so the message is reworded, at the same length.
const (
	nilMessage   = "invalid memory address or nil pointer dereference"
	faultMessage = "index out of range, or a nil pointer dereferenced"
)

// A program is a module's functions, and the index by which code calls each.
type program struct {
	imports   int // These come first.
	functions []function
	sigpanic  int
}

func newProgram(imports int, functions []function) *program {
	return &program{imports, functions, imports + slices.IndexFunc(functions, func(f function) bool { return f.name == "runtime.sigpanic" })}
}

// calls reports whether an instruction calls a function of the runtime whose name starts with one of the prefixes.
func (p *program) calls(in instruction, prefixes ...string) bool {
	if in.op() != opCall || in.number() < p.imports {
		return false
	}
	name, found := strings.CutPrefix(p.functions[in.number()-p.imports].name, "runtime.")
	return found && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// slimCode rewrites each function, and its tables to match.
func slimCode(section []byte, p *program) (out []byte, skipped error) {
	r := reader{rest: section}
	if r.number() != len(p.functions) || p.sigpanic < p.imports {
		return nil, errLayout
	}
	out = appendNumber(nil, len(p.functions))
	for i := range p.functions {
		body, err := orAsItIs(func(body []byte) ([]byte, error) {
			f, err := readFlow(p, &p.functions[i], body)
			if f == nil {
				return nil, err
			}
			return f.rewrite()
		}, r.bytes(r.number()))
		out, skipped = appendSized(out, body), cmp.Or(skipped, err)
	}
	if r.err != nil {
		return nil, r.err
	}
	return out, skipped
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
