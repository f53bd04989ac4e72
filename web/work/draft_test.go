package work

import "testing"

func TestEveryStepIsUndoneAndRedone(t *testing.T) {
	d := Draft{Original: lesson("a=1 b=2"), Current: lesson("a=1 b=2")}
	steps := []struct {
		do   func()
		want string
	}{
		{func() {}, "a=1 b=2"},
		{func() { d.Edit("a", "7"); d.Edit("a", "78") }, "a=78 b=2"},
		{func() { d.Pause(); d.Edit("a", "789") }, "a=789 b=2"},
		{func() { d.Insert(1, cell("n=3")) }, "a=789 n=3 b=2"},
		{func() { d.Move("b", -1); d.Move("a", -1) }, "a=789 b=2 n=3"},
		{func() { d.Delete("b") }, "a=789 n=3"},
		{func() { d.Reset("a") }, "a=1 n=3"},
		{d.ResetAll, "a=1 b=2"},
	}
	for _, step := range steps {
		step.do()
		expect(t, d.Current, step.want)
	}
	for i := len(steps) - 2; i >= 0; i-- {
		d.Undo()
		expect(t, d.Current, steps[i].want)
	}
	for _, step := range steps[1:] {
		d.Redo()
		expect(t, d.Current, step.want)
	}
	expect(t, d.Original, "a=1 b=2")
}

func TestHistoryIsBounded(t *testing.T) {
	d := Draft{Current: lesson("a=1")}
	for i := range 10_000 {
		d.SetControls("a", map[string]float64{"k": float64(i)})
		d.Pause()
	}
	if len(d.undo) != historyLength {
		t.Errorf("%d steps are kept, want %d", len(d.undo), historyLength)
	}
	if d.Undo(); d.Current.Blocks[0].Controls["k"] != 9998 {
		t.Errorf("undo gave %v", d.Current.Blocks[0].Controls)
	}
}
