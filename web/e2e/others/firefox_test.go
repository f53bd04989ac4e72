//go:build browsers

package others

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefox speaks WebDriver BiDi, which Firefox serves with no driver.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	tab    string
	lastID int
}

func startFirefox(t *testing.T) driver {
	port := freePort(t)
	start(t, "firefox-esr", "--headless", "--no-remote", "--profile", t.TempDir(), "--remote-debugging-port", port)
	f := &firefox{t: t}
	retry(t, func() (err error) {
		f.socket, _, err = websocket.Dial(t.Context(), "ws://127.0.0.1:"+port+"/session", nil)
		return err
	})
	f.socket.SetReadLimit(-1)
	f.call("session.new", object{"capabilities": object{}}, nil)
	var tab struct{ Context string }
	f.call("browsingContext.create", object{"type": "tab"}, &tab)
	f.tab = tab.Context
	f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": 1280, "height": 1400}}, nil)
	return f
}

func (f *firefox) call(method string, params object, result any) {
	f.t.Helper()
	f.lastID++
	must(f.t, wsjson.Write(f.t.Context(), f.socket, object{"id": f.lastID, "method": method, "params": params}))
	var reply struct {
		Error, Message string
		Result         json.RawMessage
	}
	must(f.t, wsjson.Read(f.t.Context(), f.socket, &reply))
	if reply.Error != "" {
		must(f.t, fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message))
	}
	if result != nil {
		must(f.t, json.Unmarshal(reply.Result, result))
	}
}

func (f *firefox) navigate(url string) {
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) eval(expression string) string {
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	f.call("script.evaluate", object{
		"expression": "String(" + expression + ")", "target": object{"context": f.tab}, "awaitPromise": false,
	}, &reply)
	if thrown := reply.ExceptionDetails.Text; thrown != "" {
		f.t.Fatalf("%s: %s", expression, thrown)
	}
	return reply.Result.Value
}

func (f *firefox) perform(source object) {
	f.call("input.performActions", object{"context": f.tab, "actions": []object{source}}, nil)
}

func (f *firefox) screenshot() (png []byte) {
	var reply struct{ Data []byte }
	f.call("browsingContext.captureScreenshot", object{"context": f.tab}, &reply)
	return reply.Data
}
