package work

import (
	"fmt"
	"slices"
	"strings"

	"pushforward/lab/document"
)

// Limits on a notebook in the browser.
const (
	MaxBlocks   = 1000
	MaxIDLength = 1000 // of a block's id, in bytes
)

// What a file may spend on its front matter, and on each block besides its source.
const frameBytes, frameLines = 1000, 8

// CheckLimits returns why a notebook of these blocks is too much for the page, or for a file that can be opened again.
func CheckLimits(blocks []document.Block) error {
	bytes, lines := frameBytes, frameLines
	for _, b := range blocks {
		bytes += len(b.Source) + frameBytes
		lines += strings.Count(b.Source, "\n") + frameLines
	}
	switch {
	case bytes > document.MaxBytes:
		return fmt.Errorf("a notebook with all its data has a limit of %d MB", document.MaxBytes>>20)
	case lines > document.MaxLines:
		return fmt.Errorf("a notebook with all its data has a limit of %d lines", document.MaxLines)
	}
	return checkBlocks(blocks)
}

func checkBlocks(blocks []document.Block) error {
	switch {
	case len(blocks) > MaxBlocks:
		return fmt.Errorf("%d blocks are more than the limit of %d", len(blocks), MaxBlocks)
	case slices.ContainsFunc(blocks, func(b document.Block) bool { return len(b.ID) > MaxIDLength }):
		return fmt.Errorf("one of its ids is longer than the limit of %d bytes", MaxIDLength)
	}
	return nil
}
