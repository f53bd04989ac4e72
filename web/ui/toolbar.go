package ui

// Toolbar holds the commands for the whole notebook.
type Toolbar struct{ App *App }

func (t *Toolbar) undoStep() string {
	step, _ := t.App.draft.Steps()
	return step
}

func (t *Toolbar) redoStep() string {
	_, step := t.App.draft.Steps()
	return step
}
