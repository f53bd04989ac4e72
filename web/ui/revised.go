package ui

import (
	"pushforward/web/work"
)

// Revised tells the reader that the author has since changed a block that they edited.
type Revised struct{ Block *block }

func (r *Revised) revision() work.Revision {
	if autosave := r.Block.app.saving.autosave; autosave != nil {
		return autosave.Revision(r.Block.ID)
	}
	return work.Unrevised
}
