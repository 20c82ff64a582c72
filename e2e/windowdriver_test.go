//go:build linux

package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/chrome"
)

// window is Cubby's own window, driven as a person would: by the pointer and the keys, and by what its controls say.
type window struct {
	devToolsSession
	c *cubby
}

// newWindowCubby has a display of its own, and a zenity that answers with the content of the file "picked".
func newWindowCubby(t *testing.T) (c *cubby, screen string) {
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c = newCubby(t, withDevTools, "DISPLAY="+screen)
	writeFile(t, filepath.Join(c.root, "bin", "zenity"), "#!/bin/sh\ncat \"$HOME/picked\"\n")
	c.env[0] = "PATH=" + filepath.Join(c.root, "bin") + ":" + strings.TrimPrefix(c.env[0], "PATH=")
	return c, screen
}

func (c *cubby) pick(path string) { writeFile(c.t, filepath.Join(c.root, "picked"), path+"\n") }

// addClosedBrowser writes a browser's record, which is much faster than making one.
func (c *cubby) addClosedBrowser(name, color, note string) (id string) {
	id = chrome.IDOf(name)
	record, _ := json.Marshal(chrome.Instance{
		Format: 2, Name: name, DefaultURL: "about:blank", Color: color, Note: note, Secret: "secret of " + id,
		Browser: chrome.Browser{Kind: "chromium"}, Extension: chrome.ExtensionPending,
	})
	must(c.t, os.MkdirAll(filepath.Join(c.home, "instances", id, "cubby"+id, "Default"), 0o700))
	writeFile(c.t, filepath.Join(c.home, "instances", id, "instance.json"), string(record))
	return id
}

func (c *cubby) windowDevTools() devTools {
	profile := filepath.Join(c.home, "window", "cubbywindow")
	eventually(c.t, "the window's browser runs", func() bool {
		port, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		return len(port) > 0
	})
	return devToolsOf(c.t, reply{ProfileDir: profile})
}

func (c *cubby) openWindow() window {
	c.mustRun("open")
	return c.attachWindow()
}

func (c *cubby) attachWindow() window {
	d := c.windowDevTools()
	w := window{d.attach(d.find("/window/")), c}
	c.t.Cleanup(w.close)
	// The browsers that a test opens would cover the window, which then stops drawing.
	w.call("Emulation.setFocusEmulationEnabled", args{"enabled": true}, nil)
	w.await(`!!document.querySelector("nav:not([inert])")`)
	return w
}

func (w window) eval(expression string) any {
	var answer struct{ Result struct{ Value any } }
	w.call("Runtime.evaluate", args{"expression": expression, "awaitPromise": true, "returnByValue": true}, &answer)
	return answer.Result.Value
}

func (w window) text() string { return fmt.Sprint(w.eval("document.body.innerText")) }

func (w window) awaitThat(what string, holds func() bool) {
	w.t.Helper()
	if !comesTrue(holds) {
		w.photograph("failure")
		w.t.Fatalf("gave up waiting until %s. The window says:\n%.3000s", what, w.text())
	}
}

func (w window) await(expression string) {
	w.t.Helper()
	w.awaitThat(expression, func() bool { return w.eval(expression) == true })
}

// awaitDialogsEnd has twice the patience, since a browser's set-up may run out of time once and start again.
func (w window) awaitDialogsEnd() {
	w.t.Helper()
	const hasEnded = `!document.querySelector("dialog")`
	if !comesTrue(func() bool { return w.eval(hasEnded) == true }) {
		w.await(hasEnded)
	}
}

func (w window) sees(text string) {
	w.t.Helper()
	w.awaitThat("it says "+text, func() bool { return strings.Contains(w.text(), text) })
}

func (w window) seesNo(text string) {
	w.t.Helper()
	w.awaitThat("it no longer says "+text, func() bool { return !strings.Contains(w.text(), text) })
}

// findControl gives the first control with this name that a person can use now.
const findControl = `(name => [...(document.querySelector("dialog") ?? document).querySelectorAll("a, button, input, textarea, select")].find(e =>
	[e.ariaLabel ?? e.labels?.[0]?.innerText ?? e.innerText].some(own => own.trim() === name) && e.checkVisibility() && !e.disabled && !e.ariaBusy && !e.closest("[inert]")))`

func control(name string) string { return fmt.Sprintf("%s(%q)", findControl, name) }

func (w window) click(name string) {
	w.t.Helper()
	w.clickTimes(name, 1)
}

// clickTimes waits until the named control stands still and nothing covers it. The clicks count as single ones, as slow ones do.
func (w window) clickTimes(name string, times int) {
	w.t.Helper()
	var point []any
	w.awaitThat(name+" can be clicked", func() bool {
		point, _ = w.eval(`(async () => {
			const e = ` + control(name) + `;
			const middle = () => { const r = e.getClientRects()[0]; return [r.x + r.width / 2, r.y + r.height / 2]; };
			e.scrollIntoView({block: "center"});
			const before = middle();
			await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
			return String(before) === String(middle()) && !e.disabled && e.contains(document.elementFromPoint(...before)) && before;
		})()`).([]any)
		return point != nil
	})
	for _, kind := range slices.Repeat([]string{"mousePressed", "mouseReleased"}, times) {
		w.call("Input.dispatchMouseEvent", args{"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1}, nil)
	}
}

func (w window) press(keys ...string) {
	for _, key := range keys {
		code := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "ArrowRight": 39, "ArrowDown": 40}[key]
		text := map[string]string{"Enter": "\r", " ": " "}[key]
		w.call("Input.dispatchKeyEvent", args{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": text}, nil)
		w.call("Input.dispatchKeyEvent", args{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code}, nil)
	}
}

// tabTo presses Tab until the named control has the focus.
func (w window) tabTo(name string) {
	w.t.Helper()
	w.await("!!" + control(name))
	w.awaitThat("Tab reaches "+name, func() bool {
		if w.eval("document.activeElement === "+control(name)) == true {
			return true
		}
		w.press("Tab")
		return false
	})
}

// write replaces the text of the focused field.
func (w window) write(text string) {
	w.call("Input.dispatchKeyEvent", args{"type": "keyDown", "commands": []string{"selectAll", "deleteBackward"}}, nil)
	w.call("Input.insertText", args{"text": text}, nil)
}

// choose picks an option of the named list with the keys.
func (w window) choose(name, option string) {
	w.t.Helper()
	w.tabTo(name)
	w.call("Input.dispatchKeyEvent", args{"type": "keyDown", "key": "Home", "windowsVirtualKeyCode": 36}, nil)
	w.awaitThat(option+" is chosen", func() bool {
		if w.eval("document.activeElement.selectedOptions[0].text") == option {
			return true
		}
		w.press("ArrowDown")
		return false
	})
}

func (w window) fill(name, text string) {
	w.t.Helper()
	// A click is lost if the screen shifts under it, and one on a field is safe to repeat.
	w.awaitThat(name+" has the focus", func() bool {
		w.click(name)
		return w.eval("document.activeElement === "+control(name)) == true
	})
	w.write(text)
}

// save types into the named field, and presses its Save button.
func (w window) save(name, text string) {
	w.t.Helper()
	w.fill(name, text)
	w.click("Save")
}

func (w window) awaitField(name string, want any) {
	w.t.Helper()
	w.awaitThat(fmt.Sprint(name, " is ", want), func() bool {
		return w.eval(`(e => e.type === "checkbox" || e.type === "radio" ? e.checked : e.value)(`+control(name)+`)`) == want
	})
}

// photograph saves the page where CUBBY_PICTURES names a folder.
func (w window) photograph(name string) {
	if folder := os.Getenv("CUBBY_PICTURES"); folder != "" {
		var shot struct{ Data string }
		w.call("Page.captureScreenshot", args{}, &shot)
		picture, _ := base64.StdEncoding.DecodeString(shot.Data)
		writeFile(w.t, filepath.Join(folder, w.t.Name()+"-"+name+".png"), string(picture))
	}
}

type listedBrowser struct {
	ID, IsolationName, Status, Color, Note, DefaultURL string
	Paused, ReadOnly                                   bool
	Sites, Groups                                      []string
}

// awaitBrowser waits until the command line lists a browser in a state that fits.
func (w window) awaitBrowser(name string, fits func(listedBrowser) bool) {
	w.t.Helper()
	w.awaitThat(name+" is as it should be", func() bool {
		var listed struct{ Instances []listedBrowser }
		decode(w.t, w.c.mustRun("list", "--json"), &listed)
		for _, browser := range listed.Instances {
			if browser.IsolationName == name {
				return fits(browser)
			}
		}
		return false
	})
}

func is(status string) func(listedBrowser) bool {
	return func(b listedBrowser) bool { return b.Status == status }
}

func (w window) awaitFile(path, part string) {
	w.t.Helper()
	w.awaitThat(path+" has "+part, func() bool {
		content, _ := os.ReadFile(path)
		return strings.Contains(string(content), part)
	})
}
