package sample

import (
	"errors"

	"pushforward/lab/formula"
)

// A Proposal is one step of a method, as a point to plot: (x, height) for rejection, the
// point of the square for Box–Muller and the polar method, and (x, u) for inversion.
type Proposal struct {
	X, Y float64
	Kept bool
}

// Trace returns the first count proposals behind a sample: the very ones that gave its draws.
func Trace(e *formula.Expr, count int) ([]Proposal, error) {
	d := onlyDraws(e)
	if d == nil || d.generator.working == nil {
		return nil, errors.New("only a sample made by inversion, boxmuller, polar or rejection has steps to show")
	}
	var trace []Proposal
	passes := d.generator.working.passes
	err := d.replayProposals(func(columns []*Block) bool {
		for i := range min(BlockSize, count-len(trace)) {
			trace = append(trace, Proposal{columns[0][i], columns[1][i], passes == nil || passes(columns, i)})
		}
		return len(trace) < count
	})
	return trace, err
}

// Acceptance returns the share of proposals that were accepted on the way to a sample's last draw.
func Acceptance(e *formula.Expr, progress Progress) (float64, error) {
	d := onlyDraws(e)
	if d == nil || d.generator.working == nil || d.generator.working.passes == nil {
		return 0, errors.New("acceptance needs one sample that was made by rejection or polar")
	}
	w := d.generator.working
	needed := (d.n + w.yield - 1) / w.yield
	var accepted, tries int
	err := d.replayProposals(func(columns []*Block) bool {
		for i := 0; i < BlockSize && accepted < needed; i++ {
			if tries++; w.passes(columns, i) {
				accepted++
			}
		}
		progress.report(tries, accepted, needed)
		return accepted < needed && tries < 2*MaxTries
	})
	return float64(accepted) / float64(tries), err
}

func onlyDraws(e *formula.Expr) *draws {
	if all := drawsOf(e); len(all) == 1 {
		return all[0]
	}
	return nil
}

// replayProposals shows blocks of proposals to visit for as long as it returns true.
func (d *draws) replayProposals(visit func(columns []*Block) bool) error {
	proposals := d.generator.working.proposals
	propose, columns := proposals.Start(NewStream(d.seed)), newBlocks(proposals.Columns)
	for {
		if err := propose(columns...); err != nil {
			return err
		}
		if !visit(columns) {
			return nil
		}
	}
}
