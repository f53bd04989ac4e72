package slim

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A packed module compresses far better than a plain one. It is a sequence of tokens, each of which names a template: a
// list of steps that write the module. Operands are kept apart, in a stream for each kind. web/assets/unpack.ts runs the
// steps, and knows nothing else of Go or WebAssembly.
//
//	size of the next three parts (4 bytes)   size of the module   streams   templates   tokens

// A packStep writes its literal bytes, computes a value, and acts on it:
//
//	registers[to] = registers[from] + add + scale*(the stream's next number, unless scale is 0)
type packStep struct {
	literal                              string
	action, stream, scale, from, add, to int
}

// The actions, as in unpack.ts.
const (
	keep          = iota // nothing but setting the register
	writeUnsigned        // as LEB128
	writeSigned
	writeWord
	copyBytes // that many, from the stream
	skipZeros
	mark       // notes the place for one of the two insertions, the latest first
	insertSize // of all since the mark
	addEntry   // to the list
	insertList // as the operand of a br_table
)

// Register 0 stays 0, and register 1 takes the values that are not needed again.
const zero, scratch, registerCount = 0, 1, 32

// A packer makes the tokens. It follows the registers, so that a value can be given as its difference from one.
type packer struct {
	registers [registerCount]int
	streams   [streamCount][]byte
	templates [][]packStep
	ids       map[packStep]int32
	tokens    []int32
	calls     map[int]int // of each function, so far
}

func newPacker() *packer { return &packer{ids: map[packStep]int32{}, calls: map[int]int{}} }

// Packed returns a module in the packed format. With thorough unset, or a layout that it does not know, it is a plain copy.
func Packed(module []byte, thorough bool) []byte {
	plain := newPacker()
	plain.copy(dataStream, module)
	packed := plain.encoded(len(module))
	if thorough {
		packed, _ = orAsItIs(func([]byte) ([]byte, error) { // Module has reported any unknown layout.
			p := newPacker()
			if err := p.module(module); err != nil {
				return nil, err
			}
			p.mergePairs()
			return p.encoded(len(module)), nil
		}, packed)
	}
	return packed
}

// emit adds the token of a step, which is to read the given number if it has a scale.
func (p *packer) emit(s packStep, number int) {
	s.to = cmp.Or(s.to, scratch)
	id, known := p.ids[s]
	if !known {
		id = int32(len(p.templates))
		p.ids[s], p.templates = id, append(p.templates, []packStep{s})
	}
	if s.scale != 0 {
		p.streams[s.stream] = appendBigEndian(p.streams[s.stream], number)
	}
	p.tokens, p.registers[s.to] = append(p.tokens, id), p.registers[s.from]+s.add+s.scale*number
}

// value emits a step whose value is given, and is no less than the register that it is counted from.
func (p *packer) value(s packStep, value int) {
	number := value - p.registers[s.from]
	if s.scale = 8; number%8 != 0 || s.stream >= firstUnaligned {
		s.scale = 1
	}
	p.emit(s, number/s.scale)
}

func (p *packer) literal(content []byte) { p.emit(packStep{literal: string(content)}, 0) }

func (p *packer) copy(stream int, content []byte) {
	p.emit(packStep{action: copyBytes, stream: stream, scale: 1}, len(content))
	p.streams[stream] = append(p.streams[stream], content...)
}

// mergePairs is byte-pair encoding: again and again, it makes one token of the commonest pair.
func (p *packer) mergePairs() {
	const merges = 150
	most := int32(len(p.templates) + merges)
	counts := make([]int32, most*most)
	for range merges {
		var best int32
		clear(counts)
		for i, second := range p.tokens[1:] {
			pair := p.tokens[i]*most + second
			if counts[pair]++; counts[pair] > counts[best] {
				best = pair
			}
		}
		first, second, merged := best/most, best%most, p.tokens[:0]
		for i := 0; i < len(p.tokens); i++ {
			token := p.tokens[i]
			if token == first && i+1 < len(p.tokens) && p.tokens[i+1] == second {
				token, i = int32(len(p.templates)), i+1
			}
			merged = append(merged, token)
		}
		p.tokens, p.templates = merged, append(p.templates, joined(p.templates[first], p.templates[second]))
	}
}

// joined saves the unpacker a step where the first template ends with mere literal bytes.
func joined(first, second []packStep) []packStep {
	both, last := slices.Concat(first, second), len(first)-1
	if both[last] != (packStep{literal: both[last].literal, to: scratch}) {
		return both
	}
	both[last+1].literal = both[last].literal + both[last+1].literal
	return slices.Delete(both, last, last+1)
}

func (p *packer) encoded(size int) []byte {
	counts, order, ranks := make([]int, len(p.templates)), make([]int, len(p.templates)), make([]int, len(p.templates))
	for _, token := range p.tokens {
		counts[token]++
	}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return counts[b] - counts[a] })

	out := appendBigEndian(make([]byte, 4), size, streamCount)
	for _, stream := range p.streams {
		out = append(appendBigEndian(out, len(stream)), stream...)
	}
	out = appendBigEndian(out, len(order))
	for rank, id := range order {
		ranks[id], out = rank, appendBigEndian(out, len(p.templates[id]))
		for _, s := range p.templates[id] {
			out = append(appendBigEndian(out, len(s.literal)), s.literal...)
			out = appendBigEndian(out, s.action, s.stream, s.scale, s.from, s.add, s.to)
		}
	}
	binary.LittleEndian.PutUint32(out, uint32(len(out)-4))
	for _, token := range p.tokens {
		// A token is the sum of its bytes, of which all but the last are 255.
		for range ranks[token] / 255 {
			out = append(out, 255)
		}
		out = append(out, byte(ranks[token]%255))
	}
	return out
}

// appendBigEndian appends 32-bit numbers as digits of seven bits. With the high digits first, near numbers start alike.
func appendBigEndian(out []byte, numbers ...int) []byte {
	for _, number := range numbers {
		n := uint32(number)
		for shift := 28; shift > 0; shift -= 7 {
			if n>>shift != 0 {
				out = append(out, byte(n>>shift)|0x80)
			}
		}
		out = append(out, byte(n&0x7f))
	}
	return out
}
