package slim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
)

// These mirror pcHeader and _func of Go's runtime. Go changes the magic number whenever it changes their layout.
var tableMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

type tableHeader struct {
	_         [8]byte
	Functions uint64
	_         [2]uint64
	// Where each part starts, from the header. Units and Files lie between Names and Tables.
	Names, Units, Files, Tables, List uint64
}

type function struct {
	Entry, Name, Args, DeferReturn uint32
	Frames, Files, Lines           uint32 // offsets of tables; 0 for none
	OtherTables                    uint32 // how many offsets of tables follow this struct
	Unit, FirstLine                uint32
	Kind                           [3]byte
	Data                           uint8 // how many offsets of data follow those; all ones for none
}

// These of a function's other tables and data serve only signals, which WebAssembly lacks, and printing arguments.
// See PCDATA_ and FUNCDATA_ in Go's internal/abi.
var (
	idleTables = map[int]bool{0: true, 3: true}
	idleData   = map[int]bool{5: true, 6: true, 7: true}
)

// anyName stands for every function outside the runtime. It looks like a method, since the runtime takes the name of
// one apart when it is called on a nil pointer.
const anyName = "go.(*T).f\x00"

// blankTraces zeroes the names, files and lines of functions, which the runtime reads only to report a place. What it
// needs to walk a stack stays, and so do its own names, by which it knows its own goroutines.
func blankTraces(memory []byte) error {
	start := bytes.Index(memory, tableMagic)
	if start < 0 {
		return errors.New("this version of Go has a new layout of its function table: package slim needs to learn it")
	}
	all := memory[start:]
	var header tableHeader
	if _, err := binary.Decode(all, binary.LittleEndian, &header); err != nil {
		return err
	}
	names, tables, list := all[header.Names:header.Units], all[header.Tables:header.List], all[header.List:]

	// Equal tables are stored once, whatever they are for, so what is needed is picked out and the rest goes.
	keptNames, keptTables := make([]byte, len(names)), make([]byte, len(tables))
	keep := func(offset uint32) {
		if offset != 0 {
			copy(keptTables[offset:], firstTable(tables[offset:]))
		}
	}
	var shared uint32 // where anyName is, in place of the first name that is long enough
	for i := range header.Functions {
		record := list[binary.LittleEndian.Uint32(list[8*i+4:]):]
		var f function
		size, err := binary.Decode(record, binary.LittleEndian, &f)
		if err != nil {
			return err
		}
		keep(f.Frames)
		for j := range int(f.OtherTables) + int(f.Data) {
			switch offset, datum := record[size+4*j:], j-int(f.OtherTables); {
			case datum < 0 && idleTables[j]:
				binary.LittleEndian.PutUint32(offset, 0)
			case datum < 0:
				keep(binary.LittleEndian.Uint32(offset))
			case idleData[datum]:
				binary.LittleEndian.PutUint32(offset, math.MaxUint32)
			}
		}
		switch name, _, _ := bytes.Cut(names[f.Name:], []byte{0}); {
		case bytes.HasPrefix(name, []byte("runtime.")):
			copy(keptNames[f.Name:], name)
		case shared != 0:
			f.Name = shared
		case len(name) >= len(anyName):
			shared = f.Name
			copy(keptNames[shared:], anyName)
		}
		f.Files, f.Lines, f.Unit, f.FirstLine = 0, 0, 0, 0
		if _, err := binary.Encode(record, binary.LittleEndian, f); err != nil {
			return err
		}
	}
	copy(names, keptNames)
	clear(all[header.Units:header.Tables])
	copy(tables, keptTables)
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
