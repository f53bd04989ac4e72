package ui

import (
	"fmt"
	"path"
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"pushforward/lab/document"
	"pushforward/lab/figure"
	"pushforward/lab/notebook"
	"pushforward/lab/syntax"
	"pushforward/lab/table"
)

// Data is an attached data file, with a preview of what was read from it.
type Data struct{ *block }

func (d *Data) head() figure.Table {
	preview := d.result.Preview
	head := figure.Table{Caption: fmt.Sprintf("The first %d of %s, as read", len(preview.Rows), count(preview.RowCount, "row")), Rows: preview.Rows}
	if len(preview.Rows) == preview.RowCount {
		head.Caption = count(preview.RowCount, "row") + ", as read"
	}
	if len(preview.Columns) < preview.ColumnCount {
		head.Caption += fmt.Sprintf(", in the first %d of %d columns", len(preview.Columns), preview.ColumnCount)
	}
	for _, column := range preview.Columns {
		head.Columns = append(head.Columns, column.Name)
	}
	return head
}

func (d *Data) describe(column table.ColumnPreview) string {
	switch {
	case column.Problem != "":
		return column.Problem
	case column.Skipped > 0:
		return count(column.Numbers, "number") + "; " + count(column.Skipped, "empty cell") + " skipped"
	}
	return count(column.Numbers, "number")
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// use adds a cell that reads a column, under the column's own name if that can be one.
func (d *Data) use(column table.ColumnPreview) {
	name, arguments := "d", quoted(d.Name)
	if tokens := syntax.Scan(column.Name); len(tokens) == 1 && tokens[0].Kind == syntax.KindName && notebook.Lookup(tokens[0].Text) == nil {
		name = tokens[0].Text
	}
	if len(d.result.Preview.Columns) > 1 {
		arguments += ", " + quoted(column.Name)
	}
	source := fmt.Sprintf("%s = data(%s)\nplot(%[1]s)", name, arguments)
	if b := d.app.insert(d.place.index+1, newBlock(document.Cell, source)); b != nil {
		d.app.later(func() { b.edit(js.Undefined()) })
	}
}

// quoted writes a name as a string of the language, which has a choice of quotes but no escapes. A column is found by
// its name whatever the spaces in it, so a line break can be left out.
func quoted(name string) string {
	name = strings.ReplaceAll(name, "\n", " ")
	switch {
	case !strings.Contains(name, `"`):
		return `"` + name + `"`
	case !strings.Contains(name, "'"):
		return "'" + name + "'"
	}
	return "„" + name + "“"
}

// replace puts a file in the block, and reports whether there was room. A block that had none yet takes its name too.
func (d *Data) replace(name, text string) bool {
	content := d.Block
	content.Source = document.PlainLines(text)
	if d.Source == "" && name != d.Name {
		content.Name = d.app.unusedFileName(name)
	}
	if !d.app.hasRoomFor(content) {
		return false
	}
	d.writing = false
	d.app.draft.Attach(d.ID, content.Name, content.Source)
	d.app.changed(0)
	d.touch()
	d.focus("[data-do=write]")
	return true
}

func (d *Data) choose(event vugu.DOMEvent) {
	d.app.readChosen(event, func(name, text string) { d.replace(name, text) })
}

// attach adds a dropped file at a position, or renews the one of that name.
func (a *App) attach(at int, name, text string) {
	for _, b := range a.blocks {
		if b.Kind == document.Data && b.Name == name {
			if (&Data{b}).replace(name, text) {
				a.inform("undo", name+" was replaced by the new file.", offer{"Undo", a.undo})
			}
			return
		}
	}
	content := newBlock(document.Data, document.PlainLines(text))
	content.Name = a.unusedFileName(name)
	if b := a.insert(min(at, len(a.blocks)), content); b != nil {
		b.focus("[data-do=write]")
	}
}

// unusedFileName also makes the name one that can stand between quotes in a cell.
func (a *App) unusedFileName(name string) string {
	name = strings.ReplaceAll(name, `"`, "")
	taken, ending := a.draft.Current.Files(), path.Ext(name)
	for candidate, n := name, 2; ; n++ {
		if _, used := taken[candidate]; !used {
			return candidate
		}
		candidate = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, ending), n, ending)
	}
}
