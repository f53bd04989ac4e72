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
			before := openTab(t, shelf, "a=1 b=2 c=3")
			test.work(&before.Draft)
			before.save(t)
			for range 2 { // saving under the new lesson changes nothing
				after := openTab(t, shelf, test.update)
				expect(t, after.Current, test.want)
				if got := after.Revision("b"); got != test.revisionOfB {
					t.Errorf("revision %v, want %v", got, test.revisionOfB)
				}
				after.save(t)
			}
		})
	}
}

func TestAnyWorkIsReadBack(t *testing.T) {
	const cells = "a=1 b=2 c=3 d=4"
	random := rand.New(rand.NewPCG(1, 2))
	shelf, storage := newShelf()
	open := openTab(t, shelf, cells)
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
		open.save(t)
		got := openTab(t, shelf, cells).Current
		if !slices.EqualFunc(got.Blocks, open.Current.Blocks, Same) || got.Title != open.Current.Title {
			t.Fatalf("step %d: read back %+v, want %+v", i, got, open.Current)
		}
	}
	open.ResetAll()
	if open.save(t); len(storage.entries) > 0 {
		t.Errorf("a reset left %v", storage.entries)
	}
}

func TestTwoTabsKeepEachOthersWork(t *testing.T) {
	shelf, _ := newShelf()
	left, right := openTab(t, shelf, "a=1 b=2"), openTab(t, shelf, "a=1 b=2")
	left.Edit("a", "left")
	left.Insert(2, cell("l=9"))
	left.save(t)
	right.Edit("b", "right")
	right.Insert(0, cell("r=8"))
	right.save(t)
	expect(t, openTab(t, shelf, "a=1 b=2").Current, "r=8 a=left b=right l=9")
}

func TestCoursesAndOpenedFilesKeepApart(t *testing.T) {
	shelf, storage := newShelf()
	mine := openTab(t, shelf, "a=1")
	mine.Edit("a", "mine")
	mine.save(t)
	expect(t, openTab(t, Shelf{storage, "/other/"}, "a=1").Current, "a=1")

	theirs := lesson("a=theirs")
	opened, err := shelf.Open(theirs.Format())
	if err != nil {
		t.Fatal(err)
	}
	if err := opened.Autosave.Save(lesson("a=changed")); err != nil {
		t.Fatal(err)
	}
	if got := shelf.List(); !slices.Equal(got, []Entry{{opened.Name, "Untitled notebook"}}) {
		t.Errorf("the shelf lists %v", got)
	}
	again, err := shelf.Reopen(opened.Name)
	if err != nil {
		t.Fatal(err)
	}
	current, _ := again.Autosave.Load()
	expect(t, current, "a=changed")
	if shelf.Remove(opened.Name); len(shelf.List()) > 0 {
		t.Error("a removed notebook is still listed")
	}
	expect(t, openTab(t, shelf, "a=1").Current, "a=mine")
}

func TestDamagedWorkIsNeverOverwritten(t *testing.T) {
	for _, damage := range []string{`{"format":1,"written":{"sou`, `{"format":2}`, "null", `{"format":1,"written":{"kind":"x"}}`} {
		shelf, storage := newShelf()
		first := openTab(t, shelf, "a=1 b=2")
		first.Edit("b", "kept")
		first.save(t)
		storage.entries[first.prefix+"a"] = damage

		second := openTab(t, shelf, "a=1 b=2")
		expect(t, second.Current, "a=1 b=kept")
		second.Edit("a", "again")
		second.save(t)

		third := openTab(t, shelf, "a=1 b=2")
		expect(t, third.Current, "a=again b=kept")
		third.ResetAll()
		third.save(t)
		if got := openTab(t, shelf, "a=1 b=2").Damaged(); !strings.Contains(got, damage) {
			t.Errorf("%s is lost: %q", damage, got)
		}
	}
}

func TestFullStorageSavesWhatFits(t *testing.T) {
	shelf, storage := newShelf()
	storage.limit = 200
	open, long := openTab(t, shelf, "a=1 b=2"), strings.Repeat("9", 300)
	open.Edit("a", long)
	open.Edit("b", "short")
	if err := open.Save(open.Current); !errors.Is(err, errFull) {
		t.Errorf("got %v, want the storage's error", err)
	}
	expect(t, openTab(t, shelf, "a=1 b=2").Current, "a=1 b=short")
	storage.limit = 0
	open.save(t)
	expect(t, openTab(t, shelf, "a=1 b=2").Current, "a="+long+" b=short")
}

func TestLongDataIsNotOfferedAtEveryKeystroke(t *testing.T) {
	shelf, storage := newShelf()
	storage.limit = 200
	open := openTab(t, shelf, "a=1 b=2")
	open.Edit("a", strings.Repeat("9", longText))
	for i := range 10 {
		open.Edit("b", "x"+strconv.Itoa(i))
		if err := open.Save(open.Current); !errors.Is(err, errFull) || storage.refused != 1 {
			t.Fatalf("got %v after %d refusals", err, storage.refused)
		}
	}
	storage.limit = 0
	open.Retry()
	open.save(t)
}

func TestStoredExampleOfSavedWork(t *testing.T) {
	shelf, storage := newShelf()
	example, err := os.ReadFile("testdata/saved-1.json")
	if err = errors.Join(err, json.Unmarshal(example, &storage.entries)); err != nil {
		t.Fatal(err)
	}
	open := openTab(t, shelf, "a=1 b=2 c=3 d=4")
	expect(t, open.Current, "b=mine a=1 added=x d=4")
	if got := open.Current; got.Title != "My title" || got.Blocks[1].Controls["k"] != 2.5 || open.Damaged() != "" {
		t.Errorf("read %+v, with damage %q", got, open.Damaged())
	}
	if got := shelf.Answers("lesson", "d")["text"]; got != "1/y" {
		t.Errorf("the answer is %q", got)
	}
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
