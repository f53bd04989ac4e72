package slim

import (
	"encoding/binary"
	"slices"
)

// A pcTable has a value for each pc of a function. The last holds for all beyond, and an empty table is -1 everywhere.
type pcTable []int

func (t pcTable) at(pc int) int {
	if len(t) == 0 {
		return -1
	}
	return t[min(pc, len(t)-1)]
}

// allTheRest is a count of pcs that no function has.
const allTheRest = pcMask

// readPCTable reads pairs of a change in the value and a count of pcs, up to a change of 0 other than the first.
func readPCTable(tables []byte, offset int) (t pcTable) {
	r := reader{rest: tables[offset:]}
	for value, first := -1, true; offset != 0; first = false {
		zigzag := r.number()
		if zigzag == 0 && !first {
			break
		}
		value += zigzag>>1 ^ -(zigzag & 1)
		count := r.number()
		if count == allTheRest {
			count = 1
		}
		t = append(t, slices.Repeat(pcTable{value}, count)...)
	}
	return t
}

func (t pcTable) encoded() (out []byte) {
	for pc, previous := 0, -1; pc < len(t); {
		value, start := t[pc], pc
		for pc < len(t) && t[pc] == value {
			pc++
		}
		out, previous = binary.AppendVarint(out, int64(value-previous)), value
		if pc == len(t) {
			return append(appendNumber(out, allTheRest), 0)
		}
		out = appendNumber(out, pc-start)
	}
	return nil
}
