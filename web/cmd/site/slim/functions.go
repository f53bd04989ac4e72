package slim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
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

type record struct {
	Entry, Name, Args, DeferReturn uint32
	Frames, Files, Lines           uint32 // offsets of tables; 0 for none
	OtherTables                    uint32 // how many offsets of tables follow this struct
	Unit, FirstLine                uint32
	ID, Flags, _                   uint8
	Data                           uint8 // how many offsets of data follow those
}

// See FuncFlag, PCDATA_ and FUNCDATA_ in Go's internal/abi. The tables and data that are not named here serve only signals,
// which WebAssembly lacks, and printing traces.
const (
	flagAssembly = 4

	stackMapTable = 1

	argsMaps, localsMaps, stackObjects, deferSlots = 0, 1, 2, 4
	noData                                         = math.MaxUint32
)

// A shortRecord is a record with the offsets that are needed. All have one size, so that they form columns.
type shortRecord struct {
	Record record
	Tables [stackMapTable + 1]uint32
	Data   [deferSlots + 1]uint32
}

// Go finds a pc's function by a search that starts at an index for the pc's bucket. A function has 16 buckets.
const bucketsSize = 16 * 20

// A function is what the runtime knows of one.
type function struct {
	record
	name              string
	frames, stackMaps pcTable
	data              [deferSlots + 1][]byte
}

// A place in a function is a "pc", the low bits of an address. The high bits count the functions.
const pcBits, pcMask = 16, 1<<16 - 1

func (f *function) address() int { return int(f.Entry) << pcBits }

// A functionTable is Go's pclntab, as slices of the memory.
type functionTable struct {
	functions                                  []function
	names, places, tables, list, data, buckets []byte
	listAt, bucketsAt                          int
}

func word(memory []byte, i int) int { return int(binary.LittleEndian.Uint32(memory[4*i:])) }

func readFunctionTable(memory []byte) (*functionTable, error) {
	start := bytes.Index(memory, tableMagic)
	if start < 0 {
		return nil, errors.New("this version of Go has a new layout of its function table: package slim needs to learn it")
	}
	all := memory[start:]
	var header tableHeader
	if _, err := binary.Decode(all, binary.LittleEndian, &header); err != nil {
		return nil, err
	}
	// The runtime's moduledata starts with the addresses of the header and the names. These are its 64-bit fields.
	const listSize, buckets, firstGuess, lastGuess = 15, 19, 38, 48
	le := binary.LittleEndian
	module := memory[bytes.Index(memory, le.AppendUint64(le.AppendUint64(nil, uint64(start)), uint64(start)+header.Names)):]
	t := &functionTable{
		names: all[header.Names:header.Units], places: all[header.Units:header.Tables], tables: all[header.Tables:header.List],
		list: all[header.List:][:word(module, 2*listSize)], listAt: start + int(header.List), bucketsAt: word(module, 2*buckets),
	}
	t.buckets = memory[t.bucketsAt:][:(header.Functions-1)*bucketsSize]
	// The data lie between the list and the buckets. Which field says so depends on the version.
	for field := firstGuess; field <= lastGuess; field++ {
		if at := word(module, 2*field); t.listAt+len(t.list) <= at && at < t.bucketsAt {
			t.data = memory[at:t.bucketsAt]
		}
	}
	t.functions = make([]function, header.Functions)
	for i := range t.functions {
		if err := t.read(&t.functions[i], t.list[word(t.list, 2*i+1):]); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *functionTable) read(f *function, from []byte) error {
	size, err := binary.Decode(from, binary.LittleEndian, &f.record)
	if err != nil {
		return err
	}
	name, _, _ := bytes.Cut(t.names[f.Name:], []byte{0})
	f.name, f.frames = string(name), readPCTable(t.tables, int(f.Frames))
	if f.OtherTables > stackMapTable {
		f.stackMaps = readPCTable(t.tables, word(from[size:], stackMapTable))
	}
	for kind := range min(int(f.Data), len(f.data)) {
		if offset := word(from[size:], int(f.OtherTables)+kind); offset != noData {
			f.data[kind] = slices.Clone(t.data[offset:][:dataSize(kind, t.data[offset:])])
		}
	}
	return nil
}

// dataSize follows stackmap, stackObjectRecord and initOpenCodedDefers in Go's runtime.
func dataSize(kind int, data []byte) int {
	switch kind {
	case argsMaps, localsMaps:
		return 8 + word(data, 0)*((word(data, 1)+7)/8)
	case stackObjects:
		return 8 + 16*word(data, 0)
	case deferSlots:
		r := reader{rest: data}
		r.numbers(2)
		return len(data) - len(r.rest)
	}
	return 0
}

// anyName stands for every function outside the runtime. It looks like a method, since the runtime takes the name of
// one apart when it is called on a nil pointer.
const anyName = "go.(*T).f"

// write puts the table back with only what the runtime needs to walk a stack. Its own names stay, by which it knows its
// own goroutines. Other names, files, lines and inlined calls go: it reads those only to report a place.
func (t *functionTable) write() error {
	names, tables, data := newPool(1), newPool(1), newPool(4)
	names.add([]byte{0})
	tables.add(nil)
	tables.content = []byte{0} // Offset 0 means no table.
	records := make([]shortRecord, len(t.functions))
	for i, f := range t.functions {
		if !strings.HasPrefix(f.name, "runtime.") {
			f.name = anyName
		}
		records[i].Record = record{
			Entry: f.Entry, Name: names.add([]byte(f.name + "\x00")), Args: f.Args, DeferReturn: f.DeferReturn,
			Frames: tables.add(f.frames.encoded()), ID: f.ID, Flags: f.Flags,
			OtherTables: stackMapTable + 1, Data: deferSlots + 1,
		}
	}
	// Like is kept with like, to compress well.
	for i, f := range t.functions {
		records[i].Tables[stackMapTable] = tables.add(f.stackMaps.encoded())
	}
	for kind := range deferSlots + 1 {
		for i, f := range t.functions {
			if records[i].Data[kind] = noData; len(f.data[kind]) > 0 {
				records[i].Data[kind] = data.add(f.data[kind])
			}
		}
	}

	// The list starts with each function's entry and the offset of its record, and then the end of the last.
	list := slices.Clone(t.list[:t.recordsOffset()])
	for i := range records {
		binary.LittleEndian.PutUint32(list[8*i+4:], uint32(t.recordsOffset()+i*recordSize))
	}
	list, err := binary.Append(list, binary.LittleEndian, records)

	// Only a function with thousands of calls reaches beyond its first bucket, and there the search is merely longer.
	for buckets := range slices.Chunk(t.buckets, bucketsSize) {
		clear(buckets[bucketsSize/16:])
	}
	clear(t.places)
	return errors.Join(err, refill(t.names, names.content), refill(t.tables, tables.content), refill(t.list, list), refill(t.data, data.content))
}

var recordSize = binary.Size(shortRecord{})

func (t *functionTable) recordsOffset() int { return 8 * (len(t.functions) + 1) }

func refill(part, content []byte) error {
	if len(content) > len(part) {
		return errLayout
	}
	clear(part[copy(part, content):])
	return nil
}

// A pool stores each item once.
type pool struct {
	content   []byte
	alignment int
	offsets   map[string]uint32
}

func newPool(alignment int) *pool { return &pool{alignment: alignment, offsets: map[string]uint32{}} }

func (p *pool) add(item []byte) uint32 {
	offset, known := p.offsets[string(item)]
	if !known {
		p.content = append(p.content, make([]byte, -len(p.content)&(p.alignment-1))...)
		offset, p.content = uint32(len(p.content)), append(p.content, item...)
		p.offsets[string(item)] = offset
	}
	return offset
}
