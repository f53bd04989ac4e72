package ui

import (
	"fmt"
	"slices"
	"time"
)

// Tray holds what must be seen from anywhere on the page: notices, and the progress of long work.
type Tray struct {
	app     *App
	notices []notice
}

// status counts the seconds, since an exact method cannot tell how far it has come.
func (t *Tray) status() string {
	r := &t.app.runner
	seconds := int(time.Since(r.sentAt).Seconds())
	if !r.slow || r.line == 0 || r.done > 0 || seconds == 0 {
		return "Computing…"
	}
	return fmt.Sprintf("Computing line %d… %d s", r.line, seconds)
}

// progress is nil where there is no telling, which leaves the attribute out.
func (t *Tray) progress() any {
	if done := t.app.runner.done; done > 0 {
		return done
	}
	return nil
}

// A notice tells the reader of something that happened. There is one to a topic.
type notice struct {
	topic, kind, text string
	offers            []offer
}

// An offer is a button and what it does.
type offer struct {
	label string
	do    func()
}

func (t *Tray) inform(topic, text string, offers ...offer) {
	t.post(notice{topic, "info", text, offers})
	t.app.speech.say(text)
}

func (t *Tray) warn(topic, text string, offers ...offer) {
	t.post(notice{topic, "error", text, offers})
	t.app.speech.alert(text)
}

func (t *Tray) post(n notice) {
	t.dismiss(n.topic)
	t.notices = append(t.notices, n)
}

func (t *Tray) dismiss(topic string) {
	t.notices = slices.DeleteFunc(t.notices, func(n notice) bool { return n.topic == topic })
}
