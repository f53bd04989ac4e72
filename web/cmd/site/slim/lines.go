package slim

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// These mirror pcHeader and _func of Go's runtime. Go changes the magic number whenever it changes their layout.
var tableMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

type tableHeader struct {
	_            [8]byte
	Functions    uint64
	_            [5]uint64
	Tables, List uint64 // offsets from the header
}

type function struct {
	Entry, Name, Args, DeferReturn uint32
	Frames, Files, Lines           uint32 // offsets of tables; 0 for none
	OtherTables                    uint32 // how many more offsets follow this struct
	Unit, FirstLine                uint32
	Kind                           [4]byte
}

// blankLineTables zeroes the tables that give a file and a line for each place in the code. The runtime reads them only
// to report a place, and says "?" where there are none. What it needs to walk a stack stays.
func blankLineTables(memory []byte) error {
	start := bytes.Index(memory, tableMagic)
	if start < 0 {
		return errors.New("this version of Go has a new layout of its function table: package slim needs to learn it")
	}
	var header tableHeader
	if _, err := binary.Decode(memory[start:], binary.LittleEndian, &header); err != nil {
		return err
	}
	tables, list := memory[start:][header.Tables:header.List], memory[start:][header.List:]

	// Equal tables are stored once, whatever they are for, so the needed ones are picked out and the rest go.
	needed := make([]byte, len(tables))
	keep := func(offset uint32) {
		if offset != 0 {
			copy(needed[offset:], firstTable(tables[offset:]))
		}
	}
	for i := range header.Functions {
		record := list[binary.LittleEndian.Uint32(list[8*i+4:]):]
		var f function
		size, err := binary.Decode(record, binary.LittleEndian, &f)
		if err != nil {
			return err
		}
		keep(f.Frames)
		for j := range int(f.OtherTables) {
			keep(binary.LittleEndian.Uint32(record[size+4*j:]))
		}
		f.Files, f.Lines, f.Unit, f.FirstLine = 0, 0, 0, 0
		if _, err := binary.Encode(record, binary.LittleEndian, f); err != nil {
			return err
		}
	}
	copy(tables, needed)
	return nil
}

// firstTable cuts off one table: pairs of varints, up to a pair other than the first that would start with 0.
func firstTable(tables []byte) []byte {
	r := reader{rest: tables}
	for first := true; r.number() != 0 || first; first = false {
		r.number()
	}
	return tables[:len(tables)-len(r.rest)]
}
