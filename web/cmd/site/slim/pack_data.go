package slim

import (
	"bytes"
	"slices"
)

func (p *packer) module(module []byte) error {
	sections, err := readSections(module)
	if err != nil {
		return err
	}
	// Module has made the memory one segment, which ends its section.
	data := sections[slices.IndexFunc(sections, func(s section) bool { return s.id == dataSection })].content
	r := reader{rest: data}
	r.expect(segmentStart...)
	memory := r.bytes(r.number())
	table, err := readFunctionTable(memory)
	if err != nil || len(r.rest) > 0 {
		return errLayout
	}
	p.copy(dataStream, module[:headerSize])
	for _, s := range sections {
		p.copy(dataStream, appendNumber([]byte{s.id}, len(s.content)))
		switch s.id {
		case elementSection:
			p.countingNumbers(s.content)
		case codeSection:
			err = p.code(s.content, table.functions[0].address())
		case dataSection:
			p.copy(dataStream, data[:len(data)-len(memory)])
			p.memory(memory, table)
		default:
			p.copy(dataStream, s.content)
		}
	}
	return err
}

// countingNumbers packs a run of LEB128 numbers that mostly go up by one.
func (p *packer) countingNumbers(content []byte) {
	for len(content) > 0 {
		if next := appendNumber(nil, p.registers[lastLoad]+1); bytes.HasPrefix(content, next) {
			p.emit(packStep{action: writeUnsigned, from: lastLoad, add: 1, to: lastLoad}, 0)
			content = content[len(next):]
		} else {
			p.emit(packStep{literal: string(content[:1]), add: int(content[0]), to: lastLoad}, 0)
			content = content[1:]
		}
	}
}

func (p *packer) memory(memory []byte, t *functionTable) {
	done := 0
	for _, table := range []struct{ at, rows, rowSize, columns int }{
		{t.listAt, len(t.functions), 8, 2},
		{t.listAt + t.recordsOffset(), len(t.functions), recordSize, recordSize / 4},
		{t.bucketsAt, len(t.buckets) / bucketsSize, bucketsSize, 1},
	} {
		p.sparse(memory[done:table.at])
		done = table.at + table.rows*table.rowSize
		for column := range table.columns {
			p.emit(packStep{to: firstColumn + column}, 0)
		}
		for row := range slices.Chunk(memory[table.at:done], table.rowSize) {
			for column := range table.columns {
				p.cell(firstColumn+column, row[4*column:][:4])
			}
			p.sparse(row[4*table.columns:])
		}
	}
	p.sparse(memory[done:])
}

// cell packs a word of a table. An offset is mostly that of a new item, a little above the column's highest so far.
func (p *packer) cell(highest int, content []byte) {
	switch value := word(content, 0); {
	case value == 0 || value >= 1<<31:
		p.literal(content)
	case value == p.registers[highest] || value == p.registers[highest]+1 || value == p.registers[highest]+recordSize:
		p.emit(packStep{action: writeWord, from: highest, add: value - p.registers[highest], to: highest}, 0)
	case value > p.registers[highest]:
		p.value(packStep{action: writeWord, stream: recordStream, from: highest, to: highest}, value)
	default:
		p.value(packStep{action: writeWord, stream: recordStream}, value)
	}
}

// sparse leaves out long runs of zeros, which take no room but do take time to decompress.
func (p *packer) sparse(content []byte) {
	longRun := make([]byte, 256)
	for len(content) > 0 {
		before, _, _ := bytes.Cut(content, longRun)
		if len(before) > 0 {
			p.copy(dataStream, before)
		}
		rest := bytes.TrimLeft(content[len(before):], "\x00")
		p.value(packStep{action: skipZeros, stream: dataStream}, len(content)-len(before)-len(rest))
		content = rest
	}
}
