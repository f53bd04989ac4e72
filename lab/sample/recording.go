package sample

import (
	"slices"

	"pushforward/lab/effort"
)

const (
	// maxKept is the size up to which a sample keeps its draws for as long as it lives.
	maxKept = 50_000
	// Larger ones share a session's room, which holds the latest few: 32 MB in all.
	recordedValues, mostRecordings = 1 << 22, 8
)

// A recording keeps a generator's blocks as they are first made, so that later readers need not make them again.
// It changes nothing but the time: a replay is charged the work that the block took.
type recording struct {
	generator Generator
	meter     *effort.Meter
	seed, key uint64
	blocks    [][]*Block
	work      []int
	// next makes the block after those. It is nil once it has failed, been abandoned or run past the room.
	next Fill
}

func (r *recording) values() int { return len(r.blocks) * r.generator.Columns * BlockSize }

// replay starts a reader. It calls grown after each block that it adds.
func (r *recording) replay(grown func()) Fill {
	done := 0
	var own Fill
	return func(columns ...*Block) error {
		if own == nil && done < len(r.blocks) {
			r.meter.Spend(r.work[done])
			for i, block := range r.blocks[done] {
				*columns[i] = *block
			}
			done++
			return nil
		}
		if own != nil {
			return own(columns...)
		}
		start := r.meter.Spent()
		fill, err := r.resume(columns)
		if err == nil {
			err = fill(columns...)
		}
		if err != nil {
			return err
		}
		if r.values() >= recordedValues {
			own = fill
			return nil
		}
		blocks := newBlocks(len(columns))
		for i, block := range blocks {
			*block = *columns[i]
		}
		r.blocks, r.work, r.next = append(r.blocks, blocks), append(r.work, int(r.meter.Spent()-start)), fill
		done++
		grown()
		return nil
	}
}

// resume takes the generator where the blocks end. One that was lost is started again.
func (r *recording) resume(scratch []*Block) (fill Fill, err error) {
	if fill, r.next = r.next, nil; fill == nil {
		fill = r.generator.Start(NewStream(r.meter, r.seed))
		for i := 0; i < len(r.blocks) && err == nil; i++ {
			err = fill(scratch...)
		}
	}
	return fill, err
}

// recordings are a session's, with the latest last.
type recordings []*recording

// Recorded is g with its latest draws kept, for all generators with the same key. They must draw alike.
func Recorded(g Generator, key uint64) Generator {
	return Generator{Columns: g.Columns, Start: func(stream *Stream) Fill {
		all, r := effort.Local[recordings](stream.meter), &recording{generator: g, meter: stream.meter, seed: stream.seed, key: key}
		if i := slices.IndexFunc(*all, func(old *recording) bool { return old.key == key && old.seed == r.seed }); i >= 0 {
			r = (*all)[i]
			*all = slices.Delete(*all, i, i+1)
		}
		*all = append(*all, r)
		return r.replay(all.trim)
	}}
}

// trim forgets the oldest, until the others fit.
func (all *recordings) trim() {
	values := 0
	for _, r := range *all {
		values += r.values()
	}
	for len(*all) > mostRecordings || len(*all) > 1 && values > recordedValues {
		values -= (*all)[0].values()
		*all = slices.Delete(*all, 0, 1)
	}
}
