//go:build linux

package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// desk is a browser on a screen of its own, with a person at its keyboard and mouse.
type desk struct {
	*testing.T
	c      *cubby
	s      *site
	d      devTools
	screen string
	// a is an agent that has just read its own tab, and own is the same agent with that tab's id.
	a, own agent
	ownID  int
}

// draftPage is the person's. It reports that it has loaded, and what is sent.
const draftPage = `<title>Draft</title><textarea id=text autofocus style="width:100%; height:80vh"></textarea>
	<button onclick="report('sent ' + text.value)">Send</button><script>onload = () => report('draft'); text.onclick = () => window.isClicked = true</script>`

// agentsPage reports each of the person's keys that strays into it. They type no digits.
const agentsPage = `<title>Task</title><textarea id=text autofocus onkeydown="/^[a-z ]$/.test(event.key) && report('stray ' + event.key)"></textarea><button onclick="report('task ' + text.value)">Send</button>
	<a target=_blank href="/account">Details</a>`

func (k desk) x(args ...string) { xdotool(k.screen, args...) }

func (k desk) inWorker(expression string) any { return k.d.evaluate(k.d.worker(), expression) }

// front asks the browser itself, so that no agent has used a tab.
func (k desk) front() int {
	return int(k.inWorker(`chrome.tabs.query({active: true, lastFocusedWindow: true}).then(([tab]) => tab.id)`).(float64))
}

func (k desk) awaitFront(id int) {
	k.Helper()
	eventually(k, fmt.Sprint("tab ", id, " is in front"), func() bool { return k.front() == id })
}

// openDraft has the person open a tab or a window by its shortcut, and click into the draft there.
func (k desk) openDraft(shortcut string) (id int, page target) {
	k.Helper()
	before, address := k.front(), k.s.page(draftPage)
	k.x("key", shortcut)
	eventually(k, "the person's tab is in front", func() bool { return k.front() != before })
	k.inWorker(fmt.Sprintf(`chrome.tabs.update(%d, {url: %q})`, k.front(), address))
	k.s.expect("draft")
	page = k.d.find(address)
	eventually(k, "the draft has the keyboard", func() bool {
		k.x("mousemove", "500", "400", "click", "1")
		return k.d.evaluate(page, "window.isClicked && document.hasFocus()") == true
	})
	return k.front(), page
}

// typeDuring has the person type 70 characters, those from restAt on after work has ended, and returns them.
func (k desk) typeDuring(page target, restAt int, work func()) string {
	k.Helper()
	const sentence = "the quick brown fox jumps over the lazy dog and then walks slowly home"
	k.x("type", sentence[:5])
	k.d.awaitValue(page, "text.value", sentence[:5])
	done, typed := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(typed)
		at := 5
		for ; !isClosed(done); at = min(at+1, restAt) {
			if at < restAt {
				k.x("type", sentence[at:at+1])
			} else {
				k.x("key", "--delay", "100", "End")
			}
		}
		k.x("type", sentence[at:])
	}()
	func() {
		defer func() { close(done); <-typed }()
		work()
	}()
	return sentence
}

func isClosed(signal chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

func (k desk) openBehind(html string) (agent, int) {
	k.Helper()
	address := k.s.page(html)
	id := int(k.inWorker(fmt.Sprintf(`chrome.tabs.create({url: %q, active: false}).then(tab => tab.id)`, address)).(float64))
	k.d.awaitValue(k.d.find(address), "location.protocol + document.readyState", "http:complete")
	return k.a.with(args{"tabId": id}), id
}

// afresh gives a test a new agent, whose tab is the only one and has the keyboard.
func (k desk) afresh(t *testing.T) desk {
	k.T, k.c.t, k.d.t, k.s = t, t, t, newSite(t)
	k.a = connect(t, "Claude Code", k.c.transport("sse"), nil).in("Desk")
	k.own, k.ownID = k.openBehind(agentsPage)
	k.inWorker(fmt.Sprintf(`(async () => {
		await chrome.tabs.remove((await chrome.tabs.query({})).map(tab => tab.id).filter(id => id !== %d))
		await chrome.windows.update((await chrome.tabs.get(%[1]d)).windowId, {focused: true}) })()`, k.ownID))
	// The window manager hands the keyboard over later, and a key before that is lost.
	k.d.awaitValue(k.d.worker(), `chrome.windows.getAll().then(all => all.length === 1 && all[0].focused)`, true)
	k.own.call("control_page", nil)
	return k
}

func TestAPersonAndTheirAgents(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c := startCubby(t, "DISPLAY="+screen, withDevTools+" --window-position=0,0 --window-size=1200,800")
	_, created := c.agent("sse").open("Desk", "about:blank")
	k := desk{c: c, screen: screen, d: devToolsOf(t, created)}
	// Those without keys come first, since a key holds switches back for three seconds.
	for _, test := range []struct {
		name string
		run  func(desk)
	}{
		{"a switch that a call causes is not theirs", desk.switchesOfCalls},
		{"the badge names the agent", desk.badge},
		{"a read leaves no trace", desk.readLeavesNoTrace},
		{"their draft is left alone", desk.draftIsLeftAlone},
		{"their draft outlasts a navigation", desk.draftOutlastsANavigation},
		{"their draft in an editor outlasts it too", desk.editorsDraftOutlastsANavigation},
		{"their keys stay in their tab", func(k desk) { k.keysStay("ctrl+t") }},
		{"their keys stay in their window", func(k desk) { k.keysStay("ctrl+n") }},
		{"neither a page's new tab nor an action comes between their keys", desk.newTabGoesBehind},
		{"the setting turns it off", desk.withoutYielding},
		{"the extension stays off", func(k desk) { k.extensionStaysOff(created) }},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(k.afresh(t)) })
	}
	c.t = t
}

func (k desk) switchesOfCalls() {
	other := connect(k, "other", k.c.transport("sse"), nil).in("Desk")
	other.call("control_tab", args{"action": "open", "url": k.s.page(draftPage)})
	k.s.expect("draft")
	equal(k, k.a.click("button").Tab.ID, k.ownID)
	other.call("control_tab", args{"action": "close"})
	equal(k, k.a.click("button").Tab.ID, k.ownID)
	k.s.expect("task ", "task ")

	k.Log("a pop-up opens and closes after the clicks' replies")
	popUp := k.s.page(`<button onclick="setTimeout(() => window.close(), 300)">Allow</button>`)
	for _, features := range []string{"", "popup"} {
		k.own.eval(fmt.Sprintf(`void setTimeout(() => open(%q, "", %q), 300)`, popUp, features))
		eventually(k, "the pop-up is in front", func() bool { return k.front() != k.ownID })
		k.d.awaitValue(k.d.find(popUp), "location.protocol + document.readyState", "http:complete")
		k.a.click("text=Allow")
		k.awaitFront(k.ownID)
		k.a.click("text=Send")
		k.s.expect("task ")
	}

	k.Log("background leaves the tab in front, and the agent's calls go behind it")
	behind, id := k.openBehind("")
	behind.call("control_navigate", args{"url": k.s.page("one"), "background": true})
	equal(k, behind.call("control_research_query", args{"url": k.s.page("two"), "background": true, "waitMs": 0}).Text, "two")
	equal(k, k.front(), k.ownID)
	k.a.eval("report(document.body.innerText)")
	k.s.expect("two")
	behind.call("control_navigate", args{"url": k.s.page("three")})
	equal(k, k.front(), id)

	k.Log("a tab that the person opens by a link is theirs, even just after a call")
	mail := k.s.page(`<a target=_blank style="position:fixed; inset:0" href="` + k.s.page(draftPage) + `">Mail</a>`)
	k.a.visit(mail)
	k.d.clickAsPerson(k.screen, k.d.find(mail), 500, 400)
	k.s.expect("draft")
	eventually(k, "the person's tab is in front", func() bool { return k.front() != id })
	k.a.fail("control_click", args{"selector": "button"}, "tab_changed")
}

func (k desk) badge() {
	_, untouched := k.openBehind("")
	k.own.visit(k.s.page("another document"))
	badge := func(id int) string {
		return fmt.Sprintf(`Promise.all([chrome.action.getBadgeText({tabId: %d}), chrome.action.getTitle({tabId: %[1]d})]).then(String)`, id)
	}
	k.d.awaitValue(k.d.worker(), badge(k.ownID), "Clau,Cubby · Desk · Working in this tab: Claude Code")
	equal(k, k.inWorker(badge(untouched)), "De,Cubby · Desk · Connected")
	equal(k, k.inWorker(`chrome.storage.session.get("status").then(({status}) => JSON.stringify(status.agents))`), any(fmt.Sprintf(`{"%d":["Claude Code"]}`, k.ownID)))
	k.c.mustRun("pause")
	defer k.c.mustRun("resume")
	k.d.awaitValue(k.d.worker(), badge(k.ownID), "II,Cubby · Desk · Paused")
}

func (k desk) readLeavesNoTrace() {
	const block = `<p style="height:3000px"></p><div id=%s onclick="report('click')" style="height:%dpx; background:red"></div><p style="height:900px"></p>`
	frame := crossSite(k.s.page(fmt.Sprintf(block, "inner", 100)))
	behind, _ := k.openBehind(fmt.Sprintf(block+block, "card", 100, "tall", 1500) + `<iframe width=600 height=300 src="` + frame + `"></iframe><script>
		scrollTo(0, 77); window.told = []
		for (const type of ['focus', 'blur', 'visibilitychange', 'resize']) addEventListener(type, () => told.push(type), true)</script>`)
	k.c.mustRun("read-only", "Desk", "on")
	k.d.awaitValue(k.d.worker(), `chrome.storage.session.get("status").then(({status}) => status.readOnly)`, true)
	behind.call("control_page", args{"format": "outline"})
	behind.call("control_wait", args{"until": "load"})
	equal(k, takeShot(behind, args{"selector": "#card", "focus": false}).column(200), "red 100")
	equal(k, takeShot(behind, args{"selector": "#tall"}).column(200), "red 1500")
	picture := takeShot(behind, args{"selector": "iframe >>> #inner"})
	equal(k, picture.column(200), "red 100")
	contains(k, picture.Note, "read-only", "background")
	k.c.mustRun("read-only", "Desk", "off")
	equal(k, k.front(), k.ownID)
	equal(k, k.d.evaluate(k.d.find(picture.Tab.URL), "[scrollY, document.visibilityState, ...told].join()"), "77,hidden")
	equal(k, k.d.evaluate(k.d.find(frame), "scrollY"), 0.0)

	behind.call("control_mouse", clickAt(200, 50))
	k.s.expect("click")
}

func (k desk) draftIsLeftAlone() {
	k.a.call("control_page", nil)
	theirs, page := k.openDraft("ctrl+t")
	k.x("type", "dear ada")
	k.d.awaitValue(page, "text.value", "dear ada")
	for tool, given := range map[string]args{
		"control_fill":  {"selector": "#text", "value": "overwritten"},
		"control_click": {"selector": "button"},
		"control_exec":  {"expression": "text.value = ''"},
		"control_tab":   {"action": "close"},
		"control_batch": {"steps": []args{batchStep("control_page", nil), batchStep("control_press", args{"key": "x"})}},
	} {
		k.a.call("control_tabs", nil)
		k.a.fail(tool, given, "tab_changed", strconv.Itoa(theirs), "Draft", strconv.Itoa(k.ownID), "Task", "tabId")
	}

	k.Log("no read, wait or restart of the worker lifts that")
	read := k.a.call("control_page", nil)
	equal(k, read.TabID, theirs)
	contains(k, read.Note, fmt.Sprint("pass tabId ", theirs))
	k.a.call("control_wait", args{"until": "load"})
	k.own.call("control_page", nil)
	k.a.fail("control_click", args{"selector": "button"}, "tab_changed")
	k.d.restartWorker(k.a)
	k.a.fail("control_click", args{"selector": "button"}, "tab_changed")

	k.Log("an action that names its tab does")
	k.own.click("button")
	k.a.click("button")
	k.s.expect("task ", "task ")

	k.Log("a new agent neither replaces their draft nor reloads it")
	newcomer := func() agent { return connect(k, "new", k.c.transport("sse"), nil).in("Desk") }
	newcomer().fail("control_tab", args{"action": "reload"}, "tab_changed", "throw away")
	equal(k, k.d.evaluate(page, "text.value"), "dear ada")
	k.a.with(args{"tabId": theirs}).click("button")
	k.s.expect("sent dear ada")

	k.Log("they click on the first tab")
	k.x("mousemove", "120", "20", "click", "1")
	k.awaitFront(k.ownID)
	k.a.fail("control_click", args{"selector": "button"}, "tab_changed")
}

func (k desk) draftOutlastsANavigation() {
	theirs, page := k.openDraft("ctrl+t")
	k.x("type", "dear ada")
	k.d.awaitValue(page, "text.value", "dear ada")
	k.d.restartWorker(k.a) // which forgets that they have just typed
	newcomer := connect(k, "new", k.c.transport("sse"), nil).in("Desk")
	found := newcomer.call("control_research_query", args{"url": k.s.page("Found"), "waitMs": 0})
	equal(k, found.Text, "Found")
	contains(k, found.Note, "new tab", strconv.Itoa(theirs), "not sent")
	equal(k, k.d.evaluate(page, "text.value"), "dear ada")

	k.Log("also where the browser has filled it in again after Back")
	k.inWorker(fmt.Sprintf(`chrome.tabs.update(%d, {active: true})`, theirs))
	k.d.evaluate(page, "addEventListener('unload', () => {}); navigator.locks.request('no cache', () => new Promise(() => {})); location = '/account'")
	k.d.awaitValue(page, "location.pathname + document.readyState", "/accountcomplete")
	k.d.evaluate(page, "history.back()")
	k.s.expect("draft")
	k.d.awaitValue(page, "text.value", "dear ada")
	contains(k, connect(k, "later", k.c.transport("sse"), nil).in("Desk").call("control_navigate", args{"url": k.s.page("")}).Note, "not sent")

	k.Log("and in a tab that the browser has restored")
	// The browser saves a form when its page is left, and otherwise at a time that nothing tells.
	k.d.evaluate(page, "text.value += '!'; addEventListener('unload', () => {}); location = '/account?left'")
	k.d.awaitValue(page, "location.search + document.readyState", "?leftcomplete")
	k.inWorker(fmt.Sprintf(`chrome.tabs.remove(%d)`, theirs))
	k.x("key", "ctrl+shift+t")
	page = k.d.find("/account?left")
	k.d.awaitValue(page, "location.search + document.readyState", "?leftcomplete")
	k.d.evaluate(page, "history.back()")
	k.s.expect("draft")
	theirs = k.front()
	contains(k, connect(k, "after", k.c.transport("sse"), nil).in("Desk").call("control_navigate", args{"url": k.s.page("")}).Note, "not sent")
	equal(k, k.d.evaluate(page, "text.value"), "dear ada!")

	k.Log("once the page has taken their words, it may go")
	k.d.evaluate(page, "text.value = ''")
	k.inWorker(fmt.Sprintf(`chrome.tabs.update(%d, {active: true})`, theirs))
	equal(k, connect(k, "newer", k.c.transport("sse"), nil).in("Desk").call("control_navigate", args{"url": k.s.page("")}).Tab.ID, theirs)
}

func (k desk) editorsDraftOutlastsANavigation() {
	_, page := k.openDraft("ctrl+t")
	// As in CodeMirror 5, a clipped textarea takes the keys and is emptied.
	k.d.evaluate(page, `document.body.innerHTML = '<div style="position:relative; overflow:hidden; height:0"><textarea id=text style="position:absolute"></textarea></div><pre id=code></pre>'
		text.oninput = () => { code.append(text.value); text.value = '' }; text.focus()`)
	k.x("type", "dear ada")
	k.d.awaitValue(page, "code.textContent", "dear ada")
	k.d.restartWorker(k.a) // which forgets that they have just typed
	contains(k, connect(k, "new", k.c.transport("sse"), nil).in("Desk").call("control_navigate", args{"url": k.s.page("")}).Note, "not sent")
	equal(k, k.d.evaluate(page, "code.textContent"), "dear ada")
}

func (k desk) keysStay(shortcut string) {
	theirs, page := k.openDraft(shortcut)
	sentence := k.typeDuring(page, 65, func() {
		// In another window, the agent's tab is the active one already.
		navigated := k.own.call("control_navigate", args{"url": k.s.page(agentsPage)})
		equal(k, strings.Contains(navigated.Note, "typing"), shortcut == "ctrl+t")
		contains(k, k.own.call("control_screenshot", nil).Note, "typing", "background")
		k.own.fill("#text", "report")
		equal(k, k.own.click("button").Input, "real")
		k.own.fail("control_tab", args{"action": "activate"}, "busy", "typing")
		k.own.fail("control_tab", args{"action": "close", "tabId": theirs}, "busy", "typing")
		opened := k.own.call("control_tab", args{"action": "open", "url": k.s.page(agentsPage)})
		contains(k, opened.Note, "typing")
		behind := k.a.with(args{"tabId": opened.Tab.ID})
		equal(k, behind.click("button").Input, "real")
		contains(k, behind.click("a").Note, "typing", "background")
		contains(k, k.a.call("local_launch", args{"url": k.s.page(agentsPage)}).raw, "typing")
		contains(k, k.a.call("local_create", args{"defaultUrl": "about:blank"}).raw, "typing")
		k.a.fill("#text", "42")
	})
	k.d.awaitValue(page, "text.value", sentence)
	equal(k, k.front(), theirs)
	k.s.expect("task report", "task ")
}

func (k desk) newTabGoesBehind() {
	k.own.visit(k.s.page(`<button onclick="window.open('/account')">Details</button>`))
	asking, _ := k.openBehind(`<button>Edit</button><a href=/account>Leave</a><script>onbeforeunload = event => event.preventDefault()</script>`)
	asking.click("button")
	theirs, page := k.openDraft("ctrl+t")
	theirTab := k.a.with(args{"tabId": theirs})
	sentence := k.typeDuring(page, 65, func() {
		// All give up waiting for a pause, so they wait side by side.
		held := asking.later("control_click", args{"selector": "a"})
		steps := []args{batchStep("control_page", nil), batchStep("control_fill", args{"selector": "#text", "value": "overwritten"})}
		refused := theirTab.later("control_batch", args{"steps": steps})
		clicked := k.own.click("button")
		equal(k, len(clicked.OpenedTabs), 1)
		contains(k, clicked.OpenedTabs[0].URL, "/account")
		contains(k, clicked.Note, "typing", "background")
		equal(k, refused().FailedStep, 2)
		contains(k, refused().raw, `"busy"`, "typing in this tab")
		contains(k, held().raw, `"busy"`, "Leave site?")
	})
	k.d.awaitValue(page, "text.value", sentence)
	equal(k, k.front(), theirs)

	k.Log("an action in their tab goes ahead once they pause")
	sent := theirTab.later("control_click", args{"selector": "button"})
	k.x("type", "--delay", "100", " again")
	equal(k, sent().Error.Code, "")
	k.s.expect("sent " + sentence + " again")
	asking.eval("void (onbeforeunload = null)") // the next test closes that tab
}

func (k desk) withoutYielding() {
	k.c.writeSettings(`{"yieldToPerson": false}`)
	defer k.c.writeSettings(`{}`)
	_, page := k.openDraft("ctrl+t")
	k.x("type", "dear")
	k.d.awaitValue(page, "text.value", "dear")
	k.a.click("button")
	k.s.expect("sent dear")
	k.own.call("control_navigate", args{"url": k.s.page("")})
	equal(k, k.front(), k.ownID)
}

func (k desk) extensionStaysOff(created reply) {
	k.own.call("control_navigate", args{"url": "chrome://extensions"})
	k.d.clickOnExtensionsPage(k.screen, "extensions-item-list", "extensions-item", "#enableToggle")
	eventually(k, "the extension has gone", func() bool { return len(k.a.connected()) == 0 })
	k.a.call("local_close", nil)
	starts := len(k.c.browserStarts())
	launched := k.a.call("local_launch", nil)
	equal(k, launched.Extension.Connected, false)
	contains(k, strings.Join(launched.Notes, " "), "switched off", "chrome://extensions")
	k.a.fail("control_tabs", nil, "not_connected", "switched off")
	equal(k, len(k.c.browserStarts()), starts+1) // no set-up run
	contains(k, readFile(k, filepath.Join(created.ProfileDir, "Default", "Preferences")), `"disable_reasons":[1]`)
}

func TestResizeSetsOneTabsViewport(t *testing.T) {
	a, s := openPage(t, "")
	a = a.with(args{"tabId": a.call("control_page", nil).TabID})
	const size = "[innerWidth, innerHeight].join()"
	before := a.eval(size)
	own := a.with(args{"tabId": a.call("control_tab", args{"action": "open", "background": true, "url": s.page("")}).Tab.ID})
	defer own.call("control_tab", args{"action": "close"})
	for _, view := range [][2]int{{375, 667}, {1900, 1200}} {
		own.call("control_tab", args{"action": "resize", "width": view[0], "height": view[1]})
		own.visit(crossSite(s.page(`<button style="position:fixed; right:0; bottom:0" onclick="report(event.isTrusted + ' ' + ` + size + `)">Corner</button>`)))
		picture := takeShot(own, nil)
		equal(t, [2]int{picture.Width, picture.Height}, view)
		own.call("control_mouse", clickAt(view[0]-10, view[1]-10))
		s.expect(fmt.Sprintf("true %d,%d", view[0], view[1]))
	}
	own.fail("control_tab", args{"action": "resize", "width": 500}, "invalid_argument", "height")
	equal(t, a.eval(size), before)
}

// awaitWaiting returns once a client has begun a call in a's tab.
func (a agent) awaitWaiting(client string) {
	a.t.Helper()
	eventually(a.t, client+" waits", func() bool { return slices.Contains(a.call("control_page", nil).SharedWith, client) })
}

func TestReadsAndClosingPassAnotherClientsWait(t *testing.T) {
	a, s := openPage(t, "")
	never := args{"until": "text", "value": "never", "timeoutMs": 600_000}
	for tool, given := range map[string]args{"control_wait": never, "control_batch": {"steps": []args{batchStep("control_wait", never)}}} {
		own := a.with(args{"tabId": a.call("control_tab", args{"action": "open", "url": s.page(`<body style="background:red">Inbox`)}).Tab.ID})
		waiting := connect(t, "patient", shared.transport("sse"), nil).with(own.own).later(tool, given)
		own.awaitWaiting("patient")
		equal(t, own.call("control_page", nil).Text, "Inbox")
		equal(t, centreColor(t, own.call("control_screenshot", nil)), "red")
		own.call("control_tab", args{"action": "close"})
		equal(t, waiting().Error.Code, "tab_not_found")
	}
}

func TestAKilledClientFreesItsTab(t *testing.T) {
	a, s := openPage(t, `<button onclick="report('click')">Go</button>`)
	replies := make(chan string, 3)
	t.Cleanup(func() {
		for t.Failed() && len(replies) > 0 {
			t.Log(<-replies)
		}
	})
	// A client of an older revision has a session, whose calls the SDK lets run on.
	post := func(ctx context.Context, session, body string) (nextSession string) {
		request, _ := http.NewRequestWithContext(ctx, http.MethodPost, shared.url("/mcp"), strings.NewReader(`{"jsonrpc": "2.0", `+body+`}`))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session}}
		response, err := bearer(shared.Token).RoundTrip(request)
		if err != nil {
			return ""
		}
		reply, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		replies <- response.Status + string(reply)
		return response.Header.Get("Mcp-Session-Id")
	}
	life, kill := context.WithCancel(t.Context())
	defer kill()
	session := post(life, "", `"id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "doomed", "version": "1"}}`)
	post(life, session, `"method": "notifications/initialized"`)
	go post(life, session, `"id": 2, "method": "tools/call", "params": {"name": "browserIsolation_control_wait",
		"arguments": {"isolationName": "`+sharedName+`", "until": "text", "value": "never", "timeoutMs": 600000}}`)
	a.awaitWaiting("doomed")
	kill() // as with a killed process, the connection drops and no cancellation is sent
	a.click("button")
	s.expect("click")
}
