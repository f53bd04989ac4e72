package ui

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"github.com/vugu/vugu/js"

	"pushforward/lab/figure"
	"pushforward/web/protocol"
)

// Output is a value, a figure or a derivation.
type Output struct {
	Block *block
	protocol.Output
}

// Table is a table of values.
type Table struct{ figure.Table }

func (o *Output) class() string {
	class := "output"
	if o.Derivation != nil && len(o.Derivation.Methods) > 0 {
		class += " derived"
	}
	if o.Provisional {
		class += " provisional"
	}
	if o.Block.stale[o.Key] {
		class += " stale"
	}
	return class
}

func (o *Output) provisionalNote() string {
	switch {
	case !o.Provisional:
		return ""
	case o.Figure != nil:
		return "Provisional picture from draws: still computing…"
	}
	return "Provisional: still computing…"
}

// isHalted reports whether the figure was stopped while it filled in.
func (o *Output) isHalted() bool {
	queue, id := o.Block.app.runner.queue, o.Block.ID
	return o.Figure.Coarse && !o.Block.stale[o.Key] && !queue.Filling(id) && !queue.Due(id)
}

func (o *Output) coarseNote() string {
	if o.isHalted() {
		return "Stopped before the end"
	}
	return "Still drawing…"
}

// isSummary reports whether an output is a variable's plot, with its formula under it.
func isSummary(o protocol.Output) bool {
	return o.Figure != nil && o.Derivation != nil && len(o.Derivation.Methods) == 0
}

func (o *Output) leadsWithFormula() bool { return o.Derivation != nil && !isSummary(o.Output) }

func (o *Output) figureName() string { return cmp.Or(o.Source, "Your answer") }

// summaryClass leaves the summary to screen readers until it is asked for: it says what the eye can see.
func (o *Output) summaryClass() string {
	if o.Block.tables[o.Key] {
		return "figure-summary"
	}
	return "figure-summary sr-only"
}

func (o *Output) toggleTables() {
	if o.Block.tables == nil {
		o.Block.tables = map[int]bool{}
	}
	o.Block.tables[o.Key] = !o.Block.tables[o.Key]
	o.Block.touch()
}

func (o *Output) shownTables() []figure.Table {
	if o.Block.tables[o.Key] {
		return o.Figure.Tables
	}
	return nil
}

func (o *Output) saveSVG() { o.saveImage("svg") }
func (o *Output) savePNG() { o.saveImage("png") }

func (o *Output) saveImage(format string) {
	a, name := o.Block.app, o.Block.ID+"."+format
	a.loop.await(glue().Call("chartImage", o.Block.chart(o.Output).element(), format), func(image js.Value, err error) {
		if err != nil {
			a.tray.warn("export", "The figure could not be saved. "+err.Error())
			return
		}
		saveFile(name, image)
	})
}

func (o *Output) saveDraws() {
	o.Block.app.runner.queue.Export(o.Block.ID, o.Line)
	o.Block.app.runner.compute(0)
}

func chartPart(output protocol.Output) string { return "chart" + strconv.Itoa(output.Key) }

func (b *block) chart(output protocol.Output) *slot {
	s := b.slot(chartPart(output), "chart")
	s.setStyle(output.Style)
	return s
}

// receive shows a result. charts holds the options of each of its outputs.
func (b *block) receive(result protocol.Result, received string, charts []js.Value) {
	// The page came with the finished picture, and need not watch it fill in again.
	if result.Coarse() && b.app.runner.queue.IsPrerendered(b.ID) {
		return
	}
	b.drawCharts(result.Outputs, charts)
	if received != b.received {
		b.received = received
		b.show(result, false)
	}
}

// receiveProvisional shows what there is so far of a slow cell. Its controls stay as they are.
func (b *block) receiveProvisional(outputs []protocol.Output, charts []js.Value) {
	b.drawCharts(outputs, charts)
	b.received = ""
	b.show(protocol.Result{Block: b.ID, Outputs: outputs, Sliders: b.result.Sliders}, true)
}

func (b *block) show(result protocol.Result, isPartial bool) {
	earlier := b.result.Outputs
	b.result, b.stale = result, map[int]bool{}
	b.keepFormulas(earlier)
	if isPartial || b.failed() {
		b.keepLastGood(earlier)
	}
	b.freeCharts(earlier, b.result.Outputs)
	b.editor.showFaults()
	b.touch()
}

func (b *block) drawCharts(outputs []protocol.Output, charts []js.Value) {
	for i, output := range outputs {
		if output.Figure != nil {
			b.draw(b.chart(output).element(), charts[i])
		}
	}
}

// draw does not wait for Vugu, unless the chart is new and has no place yet.
func (b *block) draw(node, options js.Value) {
	draw := func() {
		if _, err := attempt(glue(), "drawChart", node, options, b.dragger()); err != nil {
			b.app.tray.warn("chart", "A figure could not be drawn, so do not trust its picture. "+err.Error())
		}
	}
	if node.Get("isConnected").Bool() {
		draw()
	} else {
		b.app.loop.later(draw)
	}
}

// keepFormulas leaves a summary's old formula in its place, faded, until the new one comes. So the page holds still under a drag.
func (b *block) keepFormulas(earlier []protocol.Output) {
	for i, output := range b.result.Outputs {
		for _, old := range earlier {
			if output.Deriving && old.Key == output.Key && isSummary(old) {
				b.result.Outputs[i].Derivation = old.Derivation
			}
		}
	}
}

// keepLastGood shows, as stale, the earlier outputs of the statements that now have none. An estimate never outlasts its work.
func (b *block) keepLastGood(earlier []protocol.Output) {
	outputs := b.result.Outputs
	for _, old := range earlier {
		if !old.Provisional && !slices.ContainsFunc(outputs, func(o protocol.Output) bool { return o.Key == old.Key }) {
			outputs, b.stale[old.Key] = append(outputs, old), true
		}
	}
	sort.Slice(outputs, func(i, j int) bool { return outputs[i].Key < outputs[j].Key })
	b.result.Outputs = outputs
}

// freeCharts frees the charts of the earlier outputs that have no figure among the present ones.
func (b *block) freeCharts(earlier, present []protocol.Output) {
	for _, old := range earlier {
		kept := slices.ContainsFunc(present, func(o protocol.Output) bool { return o.Key == old.Key && o.Figure != nil })
		if old.Figure != nil && !kept {
			glue().Call("disposeChart", b.chart(old).element())
			delete(b.slots, chartPart(old))
		}
	}
}
