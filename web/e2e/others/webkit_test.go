//go:build browsers

package others

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"testing"
)

// webKit speaks classic WebDriver to WebKitGTK's driver. WebKitGTK has no headless mode, so it gets a virtual display.
type webKit struct {
	t   *testing.T
	url string
}

func startWebKit(t *testing.T) driver {
	port := freePort(t)
	start(t, "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1600x24", "WebKitWebDriver", "--port="+port)
	w := &webKit{t: t, url: "http://127.0.0.1:" + port}
	retry(t, func() error { return w.try(http.MethodGet, "/status", nil, nil) })
	var session struct{ SessionID string }
	must(t, w.try(http.MethodPost, "/session", object{"capabilities": object{}}, &session))
	w.url += "/session/" + session.SessionID
	t.Cleanup(func() { must(t, w.try(http.MethodDelete, "", nil, nil)) })
	must(t, w.try(http.MethodPost, "/window/rect", object{"width": 1280, "height": 1400}, nil))
	return w
}

func (w *webKit) try(method, path string, params object, result any) error {
	var body io.Reader
	if params != nil {
		encoded, err := json.Marshal(params)
		if err != nil {
			return err
		}
		body = bytes.NewReader(encoded)
	}
	request, err := http.NewRequest(method, w.url+path, body)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		complaint, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s: %s", path, complaint)
	}
	return json.NewDecoder(response.Body).Decode(&struct{ Value any }{result})
}

func (w *webKit) navigate(url string) {
	must(w.t, w.try(http.MethodPost, "/url", object{"url": url}, nil))
}

func (w *webKit) eval(expression string) (value string) {
	must(w.t, w.try(http.MethodPost, "/execute/sync", object{"script": "return String(" + expression + ")", "args": []any{}}, &value))
	return value
}

func (w *webKit) perform(source object) {
	must(w.t, w.try(http.MethodPost, "/actions", object{"actions": []object{source}}, nil))
}

func (w *webKit) screenshot() (png []byte) {
	must(w.t, w.try(http.MethodGet, "/screenshot", nil, &png))
	return png
}
