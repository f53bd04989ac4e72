package e2e

import "testing"

// noteJobs keeps the blocks that the page has asked its worker for.
const noteJobs = `window.asked = new Set();
	const post = Worker.prototype.postMessage;
	Worker.prototype.postMessage = function (message, ...rest) {
		if (message[0]?.includes?.('"jobs"')) for (const {block} of JSON.parse(message[0]).jobs) asked.add(block);
		post.call(this, message, ...rest);
	}`

func TestWhatIsOutOfSightIsNotRunOrDrawnButNeverStale(t *testing.T) {
	const far = "#block-in-variance"
	b := newTab(t)
	b.resize(1280, 400)
	b.onEachPage(noteJobs)
	b.visit("posterior.html")
	if eval[bool](b, `asked.has("in-variance")`) || b.count(far+" svg") > 0 {
		t.Fatal("a cell far below the screen was run or drawn")
	}
	b.reach(far)
	b.waitFor(`asked.has("in-variance") && ` + isShown(far+" .chart svg"))
	b.waitReady()

	summary := b.text(far + " .figure-summary")
	b.run(`scrollTo({top: 0, behavior: "instant"}); new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))`)
	b.run(`{ const k = document.querySelector("[data-control=k]"); k.stepUp(); k.dispatchEvent(new Event("input", {bubbles: true})) }`)
	if b.waitReady(); b.text(far+" .figure-summary") == summary || eval[bool](b, isShown(far+" .chart svg")) {
		t.Error("out of sight, the summary must follow a change, and the old picture must be put aside")
	}
	b.reach(far)
	b.waitFor(isShown(far + " .chart svg"))
}
