//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

// doubleClick clicks twice on the place where an element is at first. The second click waits for what the first brings about.
func (s devToolsSession) doubleClick(element string, between func()) {
	var place struct{ Result struct{ Value [2]float64 } }
	s.call("Runtime.evaluate", args{"expression": "(r => [r.x + r.width / 2, r.y + r.height / 2])(" + element + ".getBoundingClientRect())", "returnByValue": true}, &place)
	for count := 1; count <= 2; count++ {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			s.call("Input.dispatchMouseEvent", args{"type": kind, "x": place.Result.Value[0], "y": place.Result.Value[1], "button": "left", "clickCount": count}, nil)
		}
		if count == 1 {
			between()
		}
	}
}

func TestAnAnswerGoesToOneRequest(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	a, created := c.start().agent("sse").open("Work", "about:blank")
	ask := func(message string) string {
		return a.call("control_ask", args{"message": message, "timeoutMs": 0}).raw
	}
	const waiting, done = `{"answer":"waiting"}`, `{"answer":"done","by":"person"}`
	w := c.openWindow()

	t.Log("a comment does not outlast a restart")
	ask("Old")
	w.click("Comment (optional)")
	w.write("my code is 123456")
	c.quit()
	c.env = append(c.env, fmt.Sprint("CUBBY_PORT=", c.Port))
	a = c.start().agent("sse").in("Work")
	a.awaitTrue("true")
	ask("First")
	ask("Second")
	w.sees("Second")
	equal(t, w.eval(`document.querySelector(".ask input").value`), any(""))

	t.Log("a double click in the window")
	w.await("!!" + control("Done"))
	w.doubleClick(control("Done"), func() { w.seesNo("First") })
	w.await("!!" + control("Done"))
	equal(t, []string{ask("First"), ask("Second")}, []string{done, waiting})

	t.Log("and in the popup")
	ask("Third")
	d := devToolsOf(t, created)
	popup := d.openPopup()
	const answerable = `document.querySelectorAll(".done:enabled").length`
	d.awaitValue(popup, answerable, 2.0)
	session := d.attach(popup)
	defer session.close()
	session.doubleClick(`document.querySelector(".done")`, func() { d.awaitValue(popup, `document.querySelectorAll("section").length`, 1.0) })
	d.awaitValue(popup, answerable, 1.0)
	equal(t, []string{ask("Second"), ask("Third")}, []string{done, waiting})
}

func TestTheWindowOpensOnBadSettingsAndCancelsANewBrowser(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	// Cubby finds this browser by itself. It holds each start for an instance until the test lets go.
	hold, held := writeFile(t, filepath.Join(c.root, "hold"), ""), filepath.Join(c.root, "held")
	writeFile(t, filepath.Join(c.root, "bin", "google-chrome"), `#!/bin/sh
case "$*" in *instances*) : >"$HOME/held"; while [ -s "$HOME/hold" ]; do sleep 0.05; done;; esac
exec '`+repoPath("scripts", "test-browser.sh")+`' "$@"
`)
	c.env = append(c.env, "CUBBY_BROWSER=", "CUBBY_PORT=")
	c.writeSettings(`{"browser": "chorme", "port": 10080}`)
	w := c.start().openWindow()
	w.sees("refuse to connect to port 10080")

	t.Log("such values are refused at the field")
	file := filepath.Join(c.home, "settings.json")
	w.click("Settings")
	for _, field := range [][3]string{{"Program for new browsers", "egde", "chrome"}, {"Port", "6000", "4711"}} {
		w.save(field[0], field[1])
		w.await(fmt.Sprintf(`document.activeElement.form.querySelector("[role=alert]")?.innerText.includes(%q) === true`, field[1]))
		w.photograph(field[1])
		lacks(t, readFile(t, file), field[1])
		w.save(field[0], field[2])
		w.awaitFile(file, field[2])
		w.await(`!document.querySelector(".text-box button:not([hidden])")`)
	}

	t.Log("Escape, once the browser is on disk and starting")
	writeFile(t, hold, "on")
	w.click("Browsers")
	w.click("New browser")
	w.click("Create")
	eventually(t, "the browser is starting", func() bool { return exists(held) })
	w.press("Escape")
	w.sees("Cancelling…")
	w.photograph("cancelling")
	writeFile(t, hold, "")
	w.awaitDialogsEnd()
	equal(t, slices.Concat(entries(filepath.Join(c.home, "instances")), entries(c.desktop)), nil)
	equal(t, c.processes("instances"), nil)

	t.Log("work that cannot be stopped says so")
	w.eval(`import("/window/assets/dialog.js").then(d => d.show({title: "Slow", intro: "", accept: "Go", submit: () => new Promise(end => { window.end = end })}, true))`)
	w.click("Cancel")
	w.sees("Cancelling…")
	w.eval("end()")
	w.sees("too late to cancel")
	w.photograph("late")
	w.click("Close")
	w.awaitDialogsEnd()
}
