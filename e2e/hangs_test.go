//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"time"
)

func TestDialogsNeverHangACall(t *testing.T) {
	a, s := openPage(t, `<button id=now onclick="report(confirm('Now?'))">1</button><button id=soon onclick="setTimeout(() => report(prompt('Soon?', 'x')), 700)">2</button>`)
	a = a.with(args{"tabId": a.call("control_page", nil).TabID})
	other := a.with(args{"tabId": a.call("control_tab", args{"action": "open", "background": true, "url": crossSite(s.page("other"))}).Tab.ID})
	for _, input := range []string{"real", "scripted"} {
		equal(t, a.with(args{"input": input}).click("#now").Dialog.Message, "Now?")
		a.fail("control_page", nil, "dialog_open", "Now?", "control_dialog")
		equal(t, other.call("control_page", nil).Text, "other")
		a.call("control_dialog", args{"accept": input == "real"})
	}
	a.click("#soon")
	a.fail("control_wait", args{"until": "text", "value": "never"}, "dialog_open", "Soon?")
	a.call("control_dialog", args{"accept": true, "text": "答案"})
	a.fail("control_exec", args{"expression": "alert('hi')"}, "dialog_open", "hi")
	a.call("control_dialog", args{"accept": true})
	a.fail("control_dialog", args{"accept": true}, "invalid_argument", "no dialog")
	s.expect("true", "false", "答案")

	a.eval("void (onbeforeunload = () => 'unsaved')")
	next := args{"url": s.page("next")}
	equal(t, a.call("control_navigate", next).Dialog.Type, "beforeunload")
	a.call("control_dialog", args{"accept": false})
	equal(t, a.call("control_page", nil).Text, "1 2")
	equal(t, a.call("control_navigate", next).Dialog.Type, "beforeunload")
	a.call("control_dialog", args{"accept": true})
	equal(t, a.call("control_page", nil).Text, "next")

	equal(t, a.call("control_navigate", args{"url": s.page("<script>alert('on load')</script>")}).Dialog.Message, "on load")
	a.visit(next["url"].(string))
	other.eval("void (onbeforeunload = () => 'unsaved')")
	equal(t, other.call("control_tab", args{"action": "close"}).Dialog.Type, "beforeunload")
	other.call("control_dialog", args{"accept": true})
	eventually(t, "the tab has closed", func() bool { return other.try("control_page", nil).Error.Code == "tab_not_found" })
}

func TestStuckTabsFailByTheirDeadlineAndRecover(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withDevTools), newSite(t)
	a, created := c.agent("sse").open("Stuck", "about:blank")
	d := devToolsOf(t, created)
	tabOn := func(html string) agent {
		return a.with(args{"tabId": a.call("control_tab", args{"action": "open", "url": s.page("<p>alive</p>" + html)}).Tab.ID})
	}
	alive := func(a agent) {
		t.Helper()
		contains(t, a.call("control_page", nil).Text, "alive")
	}
	promise, loop, handler, server := tabOn(""), tabOn(""), tabOn("<button onclick='for (;;);'>Spin</button>"), tabOn("")
	stuck := []func() reply{
		promise.later("control_exec", args{"expression": "window.kept = new Promise(() => {})"}),
		loop.later("control_exec", args{"expression": "for (;;);"}),
		handler.later("control_click", args{"selector": "button"}),
		server.later("control_navigate", args{"url": s.URL + "/never"}),
	}

	// A read gives a busy page 10 s. A wait gives it as long as it was asked to.
	s.HandleFunc("/slow", func(http.ResponseWriter, *http.Request) { time.Sleep(13 * time.Second) })
	busy := tabOn("")
	busy.eval(`void setTimeout(() => { const request = new XMLHttpRequest(); request.open('GET', '/slow', false); request.send(); document.body.append('free') })`)
	outlasted := busy.later("control_wait", args{"until": "text", "value": "free"})

	// Tabs that Cubby has not touched, as a person leaves them.
	sleeper := func(name string) agent {
		id := d.evaluate(d.worker(), fmt.Sprintf(`chrome.tabs.create({url: %q, active: false}).then(tab => tab.id)`, s.page("alive")+"#"+name))
		d.awaitValue(d.worker(), fmt.Sprintf(`chrome.tabs.get(%.0f).then(tab => tab.status)`, id), "complete")
		return a.with(args{"tabId": id})
	}
	discarded, frozen, crashed := sleeper("discarded"), sleeper("frozen"), tabOn("")
	d.evaluate(d.worker(), fmt.Sprintf(`chrome.tabs.discard(%.0f)`, discarded.own["tabId"]))
	alive(discarded)
	d.send(d.find("#frozen"), "Page.setWebLifecycleState", args{"state": "frozen"})
	alive(frozen)
	crashed.call("control_navigate", args{"url": crossSite(s.page("alive")) + "#crashed"})
	pending := crashed.later("control_wait", args{"until": "text", "value": "never"})
	d.crash(d.find("#crashed"))
	equal(t, pending().Error.Code, "page_not_accessible")
	crashed.fail("control_page", nil, "page_not_accessible", "crashed", "reload")
	crashed.call("control_tab", args{"action": "reload"})
	alive(crashed)

	equal(t, outlasted().Error.Message, "")
	for _, await := range stuck {
		equal(t, await().Error.Code, "timeout")
	}
	handler.call("control_tab", args{"action": "reload"})
	for _, tab := range []agent{promise, loop, handler, server} {
		alive(tab)
	}
}

func TestPagesThatResistTheDebugger(t *testing.T) {
	t.Parallel()
	other := t.TempDir()
	writeFile(t, filepath.Join(other, "manifest.json"), `{"manifest_version": 3, "name": "Other", "version": "1", "content_scripts": [{"matches": ["http://*/*"], "js": ["add.js"]}],
		"web_accessible_resources": [{"resources": ["frame.html"], "matches": ["http://*/*"]}]}`)
	writeFile(t, filepath.Join(other, "frame.html"), "theirs")
	writeFile(t, filepath.Join(other, "add.js"), `if (location.hash) document.body.append(Object.assign(document.createElement("iframe"), {src: chrome.runtime.getURL("frame.html"), onload: () => document.title = "framed"}))`)
	c, s := startCubby(t, "TEST_BROWSER_FLAGS=--load-extension="+other), newSite(t)
	a, _ := c.agent("sse").open("Mixed", "about:blank")

	a.call("control_navigate", args{"url": s.page(`<body style="background:red"><input><button onclick="report(document.querySelector('input').value)">Go</button>`) + "#frame"})
	eventually(t, "the other extension's frame has loaded", func() bool { return a.call("control_tabs", nil).Tabs[0].Title == "framed" })
	equal(t, a.call("control_page", args{"frames": true}).SkippedFrames, 1)
	a.fill("input", "typed")
	contains(t, a.click("button").Note, "refuses its debugger")
	s.expect("typed")
	equal(t, a.eval("1 + 1"), 2.0)
	equal(t, centreColor(t, a.call("control_screenshot", nil)), "red")
	a.fail("control_mouse", args{"action": "hover", "selector": "button"}, "page_not_accessible", "refuses its debugger")

	s.HandleFunc("/paper.pdf", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj 3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj trailer<</Root 1 0 R>>"))
	})
	a.call("control_navigate", args{"url": s.URL + "/paper.pdf"})
	contains(t, a.call("control_page", nil).Note, "The PDF has no text", "control_screenshot")
	equal(t, len(a.call("control_screenshot", nil).images), 1)
}
