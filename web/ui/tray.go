package ui

import (
	"slices"
)

// Tray holds what must be seen from anywhere on the page: notices, and the progress of long work.
type Tray struct{ App *App }

// progress is nil where there is no telling, which leaves the attribute out.
func (t *Tray) progress() any {
	if done := t.App.runner.done; done > 0 {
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

func (a *App) inform(topic, text string, offers ...offer) {
	a.post(notice{topic, "info", text, offers})
	a.say(text)
}

func (a *App) warn(topic, text string, offers ...offer) {
	a.post(notice{topic, "error", text, offers})
	a.alert(text)
}

func (a *App) post(n notice) {
	a.dismiss(n.topic)
	a.notices = append(a.notices, n)
}

func (a *App) dismiss(topic string) {
	a.notices = slices.DeleteFunc(a.notices, func(n notice) bool { return n.topic == topic })
}
