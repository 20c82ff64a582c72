//go:build linux

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// openersPage has each way in which a page opens a tab. Each new tab reports how it came.
const openersPage = `<a id=link target=_blank href="/opened?link">Link</a>
	<button id=script onclick="window.open('/opened?script')">Script</button>
	<button id=late onclick="const w = window.open(); w.document.body.innerHTML = 'Wait'; w.addEventListener('blur', () => {}); onmessage = e => report('answer ' + (e.source === w)); setTimeout(() => w.location.href = '/opened?late', 100)">Late</button>
	<form method=post target=_blank action="/opened?form"><input name=order value=7><button id=form name=do value=print>Form</button></form>`

func (s *site) serveOpened() {
	s.HandleFunc("/opened", func(w http.ResponseWriter, r *http.Request) {
		came := fmt.Sprint(r.URL.RawQuery, " referrer=", r.Referer() != "", r.PostFormValue("order"), r.PostFormValue("do"))
		writeHTML(w, fmt.Sprintf(`<script>report(%q + ' opener=' + Boolean(opener)); opener?.postMessage('hello')</script>`, came))
	})
}

func TestThePersonKeepsTheirKeyboardInAnotherProgram(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c := newCubby(t, "DISPLAY="+screen)
	awaitStart, letStart := c.holdFirstStart()
	c.start().addPrepared("Desk", "about:blank")
	a := c.agent("sse").in("Desk")
	s, other := newSite(t), openOtherProgram(t, screen)
	s.serveOpened()
	page := s.page(`<input id=name><button id=send onclick="report(event.isTrusted + ' ' + document.all.name.value)">Send</button>
		<button id=ask onclick="report('sure ' + confirm('Sure?'))">Ask</button><button id=raise onclick="window.focus()">Raise</button>` + openersPage)
	during := func(name string, work func()) {
		t.Log(name)
		other.typeDuring(work)
	}
	typeOn := func(keys int) {
		t.Helper()
		typed := len(other.received())
		eventually(t, "the person has typed on", func() bool { return len(other.received()) > typed+keys })
	}

	opening := a.later("local_launch", nil)
	awaitStart()
	var frame string
	during("a browser that has begun to start", func() {
		letStart()
		opening()
		eventually(t, "the browser has a window", func() bool {
			frame = xdotool(screen, "search", "--onlyvisible", "--name", "^Desk$")
			return frame != ""
		})
		typeOn(5)
	})
	// This comes before any action, since the blank tab of an earlier action would still stand in front.
	during("a dialog of a page that is loading", func() {
		typeOn(5) // a key just after a picture is taken for part of it
		a.try("control_navigate", args{"url": s.page(`<script>report('stay ' + confirm('Stay?'))</script>`)})
		typeOn(5)
		a.call("control_dialog", args{"accept": true})
		s.expect("stay true")
	})
	var own int
	during("actions in the front tab are real", func() {
		own = a.call("control_navigate", args{"url": page}).Tab.ID
		a.fill("#name", "Ada")
		clicked := a.click("#send")
		equal(t, clicked.Tab.Active, true)
		a.call("control_mouse", args{"action": "click", "selector": "#send"})
		s.expect("true Ada", "true Ada")
		a.call("control_mouse", args{"action": "rightClick", "selector": "#link"})
		a.click("#raise")
		equal(t, len(a.call("control_tabs", nil).Tabs), 1)
	})
	during("a dialog", func() {
		a.click("#ask")
		a.call("control_dialog", args{"accept": true})
		s.expect("sure true")
	})
	during("Leave site?", func() {
		a.eval("void (onbeforeunload = event => event.preventDefault())")
		contains(t, a.try("control_navigate", args{"url": page + "?again"}).raw, "beforeunload")
		typeOn(5)
		a.call("control_dialog", args{"accept": true})
		a.awaitTrue(`location.search === "?again" && document.readyState === "complete"`)
	})
	during("pictures and tabs", func() {
		contains(t, a.call("control_screenshot", nil).Note, "typing", "background")
		equal(t, a.call("control_tab", args{"action": "open", "url": s.page("second")}).Tab.Active, true)
		contains(t, a.call("local_launch", args{"url": s.page("third")}).raw, "typing")
		contains(t, a.call("local_create", args{"defaultUrl": "about:blank"}).raw, "typing")
		equal(t, a.call("control_tab", args{"action": "activate", "tabId": own}).Tab.Active, true)
	})
	a = a.with(args{"tabId": own})
	during("a link's tab opens behind", func() {
		opened := a.click("#link").OpenedTabs
		equal(t, len(opened), 1)
		contains(t, opened[0].URL, "/opened?link")
		s.expect("link referrer=true opener=false")
		a.in("Desk").eval("report(location.search)")
		s.expect("?link")
	})
	during("a form that waits for a pause is dropped when its call is cancelled", func() {
		a.eval("document.forms[0].onsubmit = () => report('submitting')")
		ctx, cancel := context.WithCancel(t.Context())
		go func() { _, _ = a.send(ctx, "control_click", args{"selector": "#form"}) }()
		s.expect("submitting")
		typeOn(5)
		cancel()
		a.awaitTrue(`window[Symbol.for("cubby.turn")].turn.held.length === 0`)
	})

	// One pause serves all that has to wait for it.
	c.addPrepared("Second", "about:blank")
	var launched, late, form func() reply
	behind := a.with(args{"tabId": a.call("control_tab", args{"action": "open", "background": true, "url": page}).Tab.ID})
	starts := len(c.browserStarts())
	during("a start and a script's window wait for a pause", func() {
		launched = a.in("Second").later("local_launch", nil)
		late, form = a.later("control_click", args{"selector": "#late"}), behind.later("control_click", args{"selector": "#form"})
		typeOn(15)
	})
	equal(t, len(c.browserStarts()), starts)
	equal(t, len(s.received()), 0)
	equal(t, [2]int{len(late().OpenedTabs), len(form().OpenedTabs)}, [2]int{1, 1})
	equal(t, launched().Extension.Connected, true)
	eventually(t, "both tabs have loaded", func() bool { return len(s.received()) >= 3 })
	contains(t, strings.Join(s.received(), "\n"), "late referrer=true opener=true", "answer true", "form referrer=true7print")

	t.Log("an agent's own picture is not taken for their input")
	for range 2 {
		lacks(t, a.call("control_screenshot", nil).Note, "typing")
	}
	eventually(t, "the person can go to the browser", func() bool {
		xdotool(screen, "windowactivate", frame)
		return xdotool(screen, "getwindowfocus") == frame
	})
}

// holdFirstStart keeps the browser's first start waiting, once Cubby has made it, until letStart.
func (c *cubby) holdFirstStart() (awaitStart, letStart func()) {
	script := filepath.Join(c.root, "held-browser")
	browser := repoPath("scripts", "test-browser.sh")
	writeFile(c.t, script, "#!/bin/sh\n: >\"$0.begun\"\nwhile [ -e \"$0.held\" ]; do sleep 0.05; done\nexec '"+browser+"' \"$@\"\n")
	must(c.t, os.Chmod(script, 0o755))
	held := writeFile(c.t, script+".held", "")
	c.env = append(c.env, "CUBBY_BROWSER="+script)
	return func() { eventually(c.t, "the browser is started", func() bool { return exists(script + ".begun") }) },
		func() { must(c.t, os.Remove(held)) }
}
