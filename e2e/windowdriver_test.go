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
	w.useScheme("light")
	w.await(`!!document.querySelector("nav:not([inert])")`)
	return w
}

// useScheme also stops what pulses, which a machine without a graphics card draws sixty times a second.
func (w window) useScheme(scheme string) {
	w.call("Emulation.setEmulatedMedia", args{"features": []args{{"name": "prefers-color-scheme", "value": scheme}, {"name": "prefers-reduced-motion", "value": "reduce"}}}, nil)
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
	(e.ariaLabel ?? (e.labels?.[0] ?? e).innerText).trim() === name && e.checkVisibility() && !e.disabled && !e.ariaBusy && !e.closest("[inert], dialog:not([open])")))`

func control(name string) string { return fmt.Sprintf("%s(%q)", findControl, name) }

// Input goes in only while no earlier work is under way, apart from that which cancels a dialog's work.
// It returns once the window has drawn what the input has begun, so that the next step meets that.
const (
	isAtRest  = `!document.querySelector("[aria-busy=true], dialog:not([open])")`
	nextFrame = `new Promise(done => setTimeout(() => requestAnimationFrame(done)))`
)

// aim gives the middle of a control, and keeps the next click from anything else that may have moved there.
const aim = `(e => {
	if (!(` + isAtRest + ` || e.matches("dialog form > .tools > [type=button]"))) return;
	e.scrollIntoView({block: "nearest"});
	const middle = () => (r => [r.x + r.width / 2, r.y + r.height / 2])(e.getClientRects()[0]);
	const isFree = () => e.contains(document.elementFromPoint(...middle()));
	if (!isFree()) e.scrollIntoView({block: "center"});
	if (!isFree()) return;
	window.aimed?.abort();
	const aimed = window.aimed = new AbortController();
	for (const type of ["mousedown", "click"]) addEventListener(type, event => {
		if (!event.composedPath().includes(e) || e.ariaBusy) return event.preventDefault(), event.stopImmediatePropagation();
		if (type === "click") aimed.abort();
	}, {capture: true, signal: aimed.signal});
	return middle();
})`

func (w window) click(name string) {
	w.t.Helper()
	w.clickTimes(name, 1)
}

// clickTimes tries until the named control has had a click. The clicks count as single ones, as slow ones do.
func (w window) clickTimes(name string, times int) {
	w.t.Helper()
	w.awaitThat(name+" has been clicked", func() bool {
		point, isAimed := w.eval(aim + "(" + control(name) + ")").([]any)
		if !isAimed {
			return false
		}
		for _, kind := range slices.Repeat([]string{"mousePressed", "mouseReleased"}, times) {
			w.call("Input.dispatchMouseEvent", args{"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1}, nil)
		}
		return w.eval(nextFrame+".then(() => aimed.signal.aborted)") == true
	})
}

func (w window) sendKey(key string) {
	code := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "Home": 36, "ArrowRight": 39, "ArrowDown": 40}[key]
	text := map[string]string{"Enter": "\r", " ": " "}[key]
	w.call("Input.dispatchKeyEvent", args{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": text}, nil)
	w.call("Input.dispatchKeyEvent", args{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code}, nil)
}

func (w window) press(keys ...string) {
	w.t.Helper()
	for _, key := range keys {
		if key != "Escape" {
			w.await(isAtRest)
		}
		w.sendKey(key)
		w.eval(nextFrame)
	}
}

// tabTo presses Tab until the named control has the focus.
func (w window) tabTo(name string) {
	w.t.Helper()
	w.await(isAtRest + " && !!" + control(name))
	w.awaitThat("Tab reaches "+name, func() bool {
		for range 20 {
			if w.eval("document.activeElement === "+control(name)) == true {
				return true
			}
			w.sendKey("Tab")
		}
		return false
	})
}

// write replaces the text of the focused field.
func (w window) write(text string) {
	w.t.Helper()
	w.await(isAtRest + ` && document.activeElement.matches("input, textarea")`)
	w.call("Input.dispatchKeyEvent", args{"type": "keyDown", "commands": []string{"selectAll", "deleteBackward"}}, nil)
	w.call("Input.insertText", args{"text": text}, nil)
	w.eval(nextFrame)
}

// choose picks an option of the named list with the keys.
func (w window) choose(name, option string) {
	w.t.Helper()
	w.await(fmt.Sprintf(`[...%s.options].some(o => o.text === %q)`, control(name), option))
	w.tabTo(name)
	w.press("Home")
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
	w.awaitThat(name+" has the focus", func() bool {
		w.click(name)
		return w.eval("document.activeElement === "+control(name)) == true
	})
	w.write(text)
}

// visit goes to a screen by its address.
func (w window) visit(screen string) {
	w.t.Helper()
	w.await(isAtRest)
	w.eval(fmt.Sprintf(`location.hash = "#/%s"; %s.then(() => %[2]s)`, screen, nextFrame))
}

func (w window) reload() {
	w.t.Helper()
	w.eval("window.isOld = true")
	w.call("Page.reload", args{}, nil)
	w.await(`!window.isOld && !!document.querySelector("nav:not([inert])")`)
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
