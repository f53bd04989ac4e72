package work

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestWorkSurvivesAnUpdateOfTheLesson(t *testing.T) {
	for _, test := range []struct {
		name         string
		work         func(*Draft)
		update, want string
		revisionOfB  Revision
	}{
		{"untouched cells follow the author", func(d *Draft) { d.Edit("b", "mine") }, "a=new b=2 c=3", "a=new b=mine c=3", Unrevised},
		{"an edit outlasts a rewrite", func(d *Draft) { d.Edit("b", "mine") }, "a=1 b=new c=3", "a=1 b=mine c=3", Rewritten},
		{"an edit outlasts its cell", func(d *Draft) { d.Edit("b", "mine") }, "a=1 c=3", "a=1 b=mine c=3", Removed},
		{"and its neighbours", func(d *Draft) { d.Edit("b", "mine") }, "z=0", "b=mine z=0", Removed},
		{"a slider does not hold back the text", func(d *Draft) { d.SetControls("b", map[string]float64{"k": 2}) }, "b=new", "b=new", Unrevised},
		{"the author's new order", func(d *Draft) { d.Insert(1, cell("n=9")) }, "c=3 a=1 b=2", "c=3 a=1 n=9 b=2", Unrevised},
		{"the reader's order", func(d *Draft) { d.Move("a", 1) }, "a=1 x=0 b=2 c=3", "b=2 a=1 x=0 c=3", Unrevised},
		{"a deletion", func(d *Draft) { d.Delete("a") }, "a=new b=2 c=3", "b=2 c=3", Unrevised},
	} {
		t.Run(test.name, func(t *testing.T) {
			shelf, _ := newShelf()
			before := openTab(shelf, "a=1 b=2 c=3")
			test.work(&before.Draft)
			before.save()
			for range 2 { // saving under the new lesson changes nothing
				after := openTab(shelf, test.update)
				expect(t, after.Current, test.want)
				if got := after.Revision("b"); got != test.revisionOfB {
					t.Errorf("revision %v, want %v", got, test.revisionOfB)
				}
				after.save()
			}
		})
	}
}

func TestAnyWorkIsReadBack(t *testing.T) {
	const cells = "a=1 b=2 c=3 d=4"
	random := rand.New(rand.NewPCG(1, 2))
	shelf, storage := newShelf()
	open := openTab(shelf, cells)
	for i := range 2000 {
		fresh, blocks := strconv.Itoa(i), open.Current.Blocks
		id := "a"
		if len(blocks) > 0 {
			id = blocks[random.IntN(len(blocks))].ID
		}
		actions := []func(){
			func() { open.Edit(id, fresh) },
			func() { open.Insert(random.IntN(len(blocks)+1), cell(fresh+"=new")) },
			func() { open.Delete(id) },
			func() { open.Move(id, 2*random.IntN(2)-1) },
			func() { open.SetControls(id, map[string]float64{"k": random.Float64()}) },
			func() { open.SetAnswers(id, map[string]string{"text": fresh}) },
			func() { open.Describe("lesson", fresh, "") },
			func() { open.Reset(id) },
			open.Undo, open.Redo, open.ResetAll,
		}
		actions[random.IntN(len(actions))]()
		open.save()
		got := openTab(shelf, cells).Current
		if !slices.EqualFunc(got.Blocks, open.Current.Blocks, Same) || got.Title != open.Current.Title {
			t.Fatalf("step %d: read back %+v, want %+v", i, got, open.Current)
		}
	}
	open.ResetAll()
	if open.save(); len(storage) > 0 {
		t.Errorf("a reset left %v", storage)
	}
}

func TestTwoTabsKeepEachOthersWork(t *testing.T) {
	shelf, _ := newShelf()
	left, right := openTab(shelf, "a=1 b=2"), openTab(shelf, "a=1 b=2")
	left.Edit("a", "left")
	left.Insert(2, cell("l=9"))
	left.save()
	right.Edit("b", "right")
	right.Insert(0, cell("r=8"))
	right.save()
	expect(t, openTab(shelf, "a=1 b=2").Current, "r=8 a=left b=right l=9")
}

func TestAnOpenedFileKeepsApartFromItsLesson(t *testing.T) {
	shelf, _ := newShelf()
	mine := openTab(shelf, "a=1")
	mine.Edit("a", "mine")
	mine.save()

	theirs := lesson("a=theirs")
	opened, err := shelf.Open(theirs.Format())
	if err != nil {
		t.Fatal(err)
	}
	opened.Autosave.Save(lesson("a=changed"))
	if got := shelf.List(); !slices.Equal(got, []Entry{{opened.Name, "Untitled: changed"}}) {
		t.Errorf("the shelf lists %v", got)
	}
	again, err := shelf.Reopen(opened.Name)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, again.Autosave.Load(), "a=changed")
	if shelf.Remove(opened.Name); len(shelf.List()) > 0 {
		t.Error("a removed notebook is still listed")
	}
	expect(t, openTab(shelf, "a=1").Current, "a=mine")
}

func TestDamagedWorkIsNeverOverwritten(t *testing.T) {
	for _, damage := range []string{`{"format":1,"written":{"sou`, `{"format":2}`, "null", `{"format":1,"written":{"kind":"x"}}`} {
		shelf, storage := newShelf()
		first := openTab(shelf, "a=1 b=2")
		first.Edit("b", "kept")
		first.save()
		storage[first.prefix+"a"] = damage

		second := openTab(shelf, "a=1 b=2")
		expect(t, second.Current, "a=1 b=kept")
		second.Edit("a", "again")
		second.save()

		third := openTab(shelf, "a=1 b=2")
		expect(t, third.Current, "a=again b=kept")
		third.ResetAll()
		third.save()
		if got := openTab(shelf, "a=1 b=2").Damaged(); !strings.Contains(got, damage) {
			t.Errorf("%s is lost: %q", damage, got)
		}
	}
}

func TestStoredExampleOfSavedWork(t *testing.T) {
	shelf, storage := newShelf()
	example, err := os.ReadFile("testdata/saved-1.json")
	if err = errors.Join(err, json.Unmarshal(example, &storage)); err != nil {
		t.Fatal(err)
	}
	open := openTab(shelf, "a=1 b=2 c=3 d=4")
	expect(t, open.Current, "b=mine a=1 added=x d=4")
	if got := open.Current; got.Title != "My title" || got.Blocks[1].Controls["k"] != 2.5 || open.Damaged() != "" {
		t.Errorf("read %+v, with damage %q", got, open.Damaged())
	}
	if got := shelf.Answers("lesson", "d")["text"]; got != "1/y" {
		t.Errorf("the answer is %q", got)
	}
	own, err := shelf.Reopen("k3")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, own.Autosave.Load(), "a=1 b=edited")
}

func TestFilesThatCannotBeOpened(t *testing.T) {
	shelf, _ := newShelf()
	for want, file := range map[string]string{
		"empty":        " \n",
		"never closed": "```lab\n1",
		"1001 blocks":  strings.Repeat("```lab\n1\n```\n", MaxBlocks+1),
		"ids":          "```lab id=" + strings.Repeat("x", MaxIDLength+1) + "\n1\n```\n",
	} {
		if _, err := shelf.Open(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a message with %q", err, want)
		}
	}
}
