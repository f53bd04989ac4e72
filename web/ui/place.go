package ui

import (
	"fmt"

	"pushforward/lab/document"
)

// Limits on the source that is on show, in bytes, since the reader waits while the browser lays it out.
const (
	// blockRoom is what one block may show, until those above it have shown pageRoom. Then it is scantRoom.
	blockRoom = 100_000
	pageRoom  = 1_000_000
	scantRoom = 1000
	// longSource is the length from which a block is laid out only when it comes into sight.
	longSource = 10_000
)

// place is all that a block's looks owe to its neighbours.
type place struct {
	index    int
	last     bool
	exercise int // its number among the exercises
	room     int // how much of its source it may show
}

func places(blocks []*block) []place {
	all, exercises, shown := make([]place, len(blocks)), 0, 0
	for i, b := range blocks {
		if b.Kind == document.Exercise && !b.isPrediction() {
			exercises++
		}
		all[i] = place{index: i, last: i == len(blocks)-1, exercise: exercises, room: blockRoom}
		if shown >= pageRoom {
			all[i].room = scantRoom
		}
		if b.Kind != document.Data {
			shown += min(len(b.Source), blockRoom)
		}
	}
	return all
}

// isCut reports whether the block's source is too long to be shown whole, other than in an editor.
func (b *block) isCut() bool { return len(b.Source) > b.place.room }

func (b *block) whyCut() string {
	if len(b.Source) > blockRoom {
		return fmt.Sprintf("This %s is past the limit of %d kB on show.", kindNames[b.Kind], blockRoom/1000)
	}
	return fmt.Sprintf("This page is past the limit of %d MB of text and cells on show.", pageRoom/1_000_000)
}
