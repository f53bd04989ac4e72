//go:build browsers

package others

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"
)

const patience = 2 * time.Minute

type object = map[string]any

// driver is what the two browsers' protocols have in common. Each method ends the test if it fails.
type driver interface {
	navigate(url string)
	// eval returns the value of a JavaScript expression as a string.
	eval(expression string) string
	// perform plays the actions of one of WebDriver's input sources.
	perform(source object)
	screenshot() (png []byte)
}

// reader works a browser by mouse and keyboard.
type reader struct {
	driver
	t *testing.T
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func (r reader) waitFor(condition string) {
	r.t.Helper()
	retry(r.t, func() error {
		if r.eval("Boolean("+condition+")") != "true" {
			return fmt.Errorf("gave up waiting for %s", condition)
		}
		return nil
	})
}

func (r reader) waitText(selector, want string) {
	r.t.Helper()
	r.waitFor(fmt.Sprintf("%s?.textContent.includes(%q)", element(selector), want))
}

func (r reader) waitReady() {
	r.t.Helper()
	r.waitFor(`document.documentElement.dataset.lab === "ready"`)
}

// click clicks the middle of the element that a JavaScript expression finds.
func (r reader) click(target string) {
	r.t.Helper()
	var place string
	retry(r.t, func() error {
		before := place
		place = r.eval(`((target) => {
			target.scrollIntoView({block: "center"});
			const box = target.getBoundingClientRect();
			return Math.round(box.x + box.width / 2) + " " + Math.round(box.y + box.height / 2) + " " + scrollY;
		})(` + target + `)`)
		if place != before {
			return fmt.Errorf("%s does not hold still", target)
		}
		return nil
	})
	var x, y int
	_, err := fmt.Sscan(place, &x, &y)
	must(r.t, err)
	r.perform(object{"type": "pointer", "id": "mouse", "parameters": object{"pointerType": "mouse"}, "actions": []object{
		{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}})
}

// retype selects all of the focused text, and types over it.
func (r reader) retype(text string) {
	const control = "\uE009"
	down := func(key string) object { return object{"type": "keyDown", "value": key} }
	up := func(key string) object { return object{"type": "keyUp", "value": key} }
	actions := []object{down(control), down("a"), up("a"), up(control)}
	for _, key := range text {
		actions = append(actions, down(string(key)), up(string(key)))
	}
	r.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}

// picture leaves a screenshot in dist/shots, since only an eye can judge the typesetting.
func (r reader) picture(name string) {
	const dir = "../../../dist/shots"
	must(r.t, os.MkdirAll(dir, 0o755))
	must(r.t, os.WriteFile(filepath.Join(dir, filepath.Base(r.t.Name())+"-"+name+".png"), r.screenshot(), 0o644))
}

// start runs a program, and whatever it starts, until the test ends.
func start(t *testing.T, program string, args ...string) {
	t.Helper()
	command := exec.Command(program, args...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		t.Fatalf("%v\nOn Debian: sudo apt-get install firefox-esr webkit2gtk-driver xvfb xauth", err)
	}
	t.Cleanup(func() {
		must(t, syscall.Kill(-command.Process.Pid, syscall.SIGTERM))
		_ = command.Wait() // Its error is the signal.
	})
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func retry(t *testing.T, try func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
