//go:build linux

package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"
)

// serveSlowly adds /slow, which gives its `text` after `delay` ms with `status`.
func (s *site) serveSlowly() {
	s.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		delay, _ := strconv.Atoi(r.FormValue("delay"))
		time.Sleep(time.Duration(delay) * time.Millisecond) // a slow server is what is tested
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Type", "text/html")
		if status, err := strconv.Atoi(r.FormValue("status")); err == nil {
			w.WriteHeader(status)
		}
		_, _ = io.WriteString(w, r.FormValue("text"))
	})
}

func TestAMoveWithinThePageSaysWhetherAnythingChanged(t *testing.T) {
	a, s := openCase(t, "hash.html#17")
	a.eval(`{ const clock = document.body.appendChild(document.createElement('p')); let seconds = 0
		setInterval(() => { clock.textContent = '12:' + (10 + seconds++ % 50) }, 150); clock.textContent = '12:09' }`)
	const unchanged = "neither loaded nor changed"
	contains(t, a.call("control_navigate", args{"url": s.URL + "/cases/hash.html#18"}).Note, unchanged)
	read := a.call("control_research_query", args{"url": s.URL + "/cases/hash.html#19", "waitMs": 0})
	contains(t, read.Note, unchanged)
	contains(t, read.Text, "Order 17")

	s.serveSlowly()
	a.eval(`void (onhashchange = async () => { h.textContent = await (await fetch('/slow?delay=300&text=Order+20')).text() })`)
	lacks(t, a.call("control_navigate", args{"url": s.URL + "/cases/hash.html#20"}).Note, unchanged)
}

func TestObserveWaitsForTheDocumentOfAFrame(t *testing.T) {
	const slow = "/slow?delay=500&text="
	a, s := openPage(t, `<a id=old href="`+slow+`Options" target=pane>Settings</a><iframe name=pane srcdoc=Empty></iframe>
		<button id=add onclick="document.body.append(Object.assign(document.createElement('iframe'), {src: '`+slow+`Preview'}))">Add</button>
		<button id=drop onclick="pane.location = '/slow?delay=2000'; setTimeout(() => pane.frameElement.remove(), 50)">Drop</button>`)
	s.serveSlowly()
	contains(t, observeClick(t, a, "#old"), "Options")
	contains(t, observeClick(t, a, "#add"), "Preview")
	lacks(t, a.call("control_click", args{"selector": "#drop", "observe": true}).Note, "still waiting")
	framed := s.page(`<iframe src="` + slow + `Letter"></iframe>`)
	contains(t, changesIn(t, a.call("control_navigate", args{"url": framed, "observe": true})), "Letter")
}

func TestAnErrorStatusIsReported(t *testing.T) {
	a, s := openPage(t, `<a href="/slow?status=503&text=Later">Older orders</a>`)
	s.serveSlowly()
	contains(t, a.click("a").raw, `"httpStatus":503`)
	contains(t, a.call("control_tab", args{"action": "reload"}).raw, `"httpStatus":503`)
	contains(t, a.call("control_navigate", args{"url": s.URL + "/slow?status=500&text=Orders"}).raw, `"httpStatus":500`)
	contains(t, a.call("control_research_query", args{"url": s.URL + "/slow?status=404&text=None", "waitMs": 0}).raw, `"httpStatus":404`)
	contains(t, a.fail("control_navigate", args{"url": s.URL + "/slow?status=502"}, "navigation_failed", "no page").raw, `"httpStatus":502`)
	lacks(t, a.call("control_navigate", args{"url": s.page(`<iframe src="/slow?status=404&text=None"></iframe>`)}).raw, "httpStatus")
}

func TestAFormThatTheBrowserStopsIsReported(t *testing.T) {
	a, s := openCase(t, "validation.html")
	a.eval(`void (window.got = (text) => text === 'submitted' && fetch('/got?' + text))`)
	invalidIn := func(r reply) (names []string) {
		var stopped struct {
			Invalid []struct{ Name, Message string }
		}
		decode(t, r.raw, &stopped)
		for _, field := range stopped.Invalid {
			atLeast(t, "the message's length", len(field.Message), 10)
			names = append(names, field.Name)
		}
		return names
	}
	a.fill("label=Name", "Ann")
	a.fill("label=Postcode", "12")
	clicked := a.click("text=Send")
	equal(t, invalidIn(clicked), []string{"Postcode", "I accept"})
	contains(t, clicked.raw, "Five digits", "did not send")
	a.fill("label=Postcode", "12345")
	equal(t, invalidIn(a.call("control_press", args{"key": "Enter", "selector": "label=Postcode"})), []string{"I accept"})
	equal(t, invalidIn(a.call("control_click", args{"selector": "text=Send", "input": "scripted"})), []string{"I accept"})

	t.Log("a script that only asks has stopped nothing")
	a.eval(`void document.body.append(Object.assign(document.createElement('button'), {id: 'ask', textContent: 'Ask', onclick: () => document.forms[0].checkValidity()}))`)
	lacks(t, a.click("#ask").raw, "invalid")
	a.eval(`void (ask.onclick = () => setTimeout(() => { ask.textContent = 'Valid: ' + document.forms[0].checkValidity() }))`)
	later := a.call("control_click", args{"selector": "#ask", "observe": true}).raw
	contains(t, later, "Valid: false")
	lacks(t, later, "invalid")
	a.fill("label=Name", "")
	a.eval(`void (document.forms[0].onclick = () => void document.forms[0].checkValidity())`)
	lacks(t, a.click("label=Name").raw, "invalid")
	a.fill("label=Name", "Ann")
	a.click("[type=checkbox]")
	lacks(t, a.click("text=Send").raw, "invalid")
	eventually(t, "the form is sent", func() bool { got := s.received(); return len(got) > 0 && got[len(got)-1] == "submitted" })
}

func TestObserveOutlastsRequestsAndTimers(t *testing.T) {
	a, s := openPage(t, `<p id=out></p><div id=host></div>
		<button id=twice onclick="ask('one').then(() => ask('Second answer')).then((text) => { out.textContent = text })">Twice</button>
		<button id=timer onclick="setTimeout(() => setTimeout(() => { shadow.innerHTML = '<p>After two timers' }, 300), 400)">Timer</button>
		<button id=unread onclick="fetch('/slow?text=Saved').then(() => { out.textContent = 'Saved' })">Save</button>
		<script>const ask = async (text) => (await fetch('/slow', {method: 'POST', body: new URLSearchParams({text, delay: 400})})).text()
		const shadow = host.attachShadow({mode: 'closed'})</script>`)
	s.serveSlowly()
	contains(t, observeClick(t, a, "#twice"), "Second answer")
	contains(t, observeClick(t, a, "#timer"), "After two timers")
	contains(t, observeClick(t, a, "#unread"), "Saved")
	equal(t, a.call("control_wait", args{"until": "stable", "timeoutMs": 15_000}).Note, "")
}

func TestANewPageIsGivenWithItsData(t *testing.T) {
	a, s := openPage(t, "")
	s.serveSlowly()
	mailbox := s.page(`<p id=list>Mailbox is empty</p><script>fetch('/slow?delay=1000&text=Mail+from+Ann').then(async (r) => { list.textContent = await r.text() })</script>`)
	equal(t, a.call("control_research_query", args{"url": mailbox, "waitMs": 500}).Text, "Mail from Ann")
	opened := a.call("control_tab", args{"action": "open", "url": mailbox, "observe": true})
	a.call("control_tab", args{"action": "close", "tabId": opened.Tab.ID})
	contains(t, changesIn(t, opened), "Mail from Ann")
}

func TestWhatComesLateIsReported(t *testing.T) {
	a, s := openPage(t, `<script>const late = (then) => fetch('/slow?delay=300&text=Bill').then((r) => r.blob()).then(then)</script>
		<button id=show onclick="late(() => { window.open('/slow?text=Receipt'); out.append('Opened') })">Show</button><p id=out></p>
		<button id=save onclick="late((blob) => Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(blob), download: 'late-bill.txt'}).click())">Save</button>
		<button id=attach onclick="late(() => { file.click(); report('asked') })">Attach</button><input id=file type=file hidden onchange="report(files[0].name)">`)
	s.serveSlowly()
	a = a.with(args{"tabId": a.call("control_page", nil).TabID})
	closeOpened := func(r reply) {
		t.Helper()
		equal(t, len(r.OpenedTabs), 1)
		a.call("control_tab", args{"action": "close", "tabId": r.OpenedTabs[0].ID})
	}
	batch := a.call("control_batch", args{"steps": []args{
		observedStep("click", args{"selector": "#show"}), observedStep("wait", args{"until": "text", "value": "Opened"}),
	}})
	closeOpened(reply{OpenedTabs: append(batch.Results[0].OpenedTabs, batch.Results[1].OpenedTabs...)})
	closeOpened(a.call("control_click", args{"selector": "#show", "observe": true}))
	equal(t, readFile(t, a.call("control_click", args{"selector": "#save", "observe": true}).Download.Path), "Bill")

	t.Log("after a plain click, a later reply tells of it, once")
	later := func(selector string, has func(reply) bool) reply {
		r := a.click(selector)
		eventually(t, "a reply tells what "+selector+" set off", func() bool {
			if !has(r) {
				r = a.call("control_page", nil)
			}
			return has(r)
		})
		equal(t, has(a.call("control_page", nil)), false)
		return r
	}
	closeOpened(later("#show", func(r reply) bool { return len(r.OpenedTabs) > 0 }))
	contains(t, later("#save", func(r reply) bool { return strings.Contains(r.raw, `"download":`) }).raw, `"url":"blob:`)

	notes := a.click("#attach").Note
	s.expect("asked")
	eventually(t, "a reply names the file chooser", func() bool { notes += a.call("control_page", nil).Note; return notes != "" })
	contains(t, notes, "asked for a file", "control_upload")
	contains(t, a.call("control_click", args{"selector": "#attach", "observe": true}).Note, "asked for a file")
	s.expect("asked")
}

func TestStableOutlastsPollingAndAHiddenTab(t *testing.T) {
	a, s := openCase(t, "thinking.html?poll,4000")
	t.Log("the polling alone is the sign here, since the button keeps its name")
	a.eval(`void Object.defineProperty(send, 'textContent', {set() {}})`)
	a.click("#send")
	a.call("control_wait", args{"until": "stable"})
	contains(t, a.call("control_page", nil).Text, "The answer is 42.")

	d := devToolsOf(t, a.call("local_launch", nil))
	id := d.evaluate(d.worker(), fmt.Sprintf(`chrome.tabs.create({url: %q, active: false}).then((tab) => tab.id)`, s.URL+"/cases/hidden-stream.html"))
	hidden := a.with(args{"tabId": id})
	defer hidden.call("control_tab", args{"action": "close"})
	hidden.call("control_wait", args{"until": "text", "value": "Answer"})
	hidden.call("control_wait", args{"until": "stable"})
	contains(t, hidden.call("control_page", nil).Text, "Part 14 of 14")
}

func TestStableDrawsAHiddenTabOfAReadOnlyBrowser(t *testing.T) {
	a, s := openPage(t, "")
	s.serveCases()
	d := devToolsOf(t, sharedBrowser)
	setReadOnly := func(state string) {
		shared.mustRun("read-only", sharedName, state)
		d.awaitValue(d.worker(), "chrome.storage.session.get('status').then((kept) => kept.status.readOnly)", state == "on")
	}
	setReadOnly("on")
	defer setReadOnly("off")
	id := d.evaluate(d.worker(), fmt.Sprintf(`chrome.tabs.create({url: %q, active: false}).then((tab) => tab.id)`, s.URL+"/cases/hidden-stream.html"))
	hidden := a.with(args{"tabId": id})
	hidden.call("control_wait", args{"until": "text", "value": "Answer"})
	contains(t, hidden.call("control_wait", args{"until": "stable", "timeoutMs": 40_000}).Note, "hidden")
	contains(t, hidden.call("control_page", nil).Text, "Part 14 of 14")
}

func TestAReplyHasWhatTheInputSetOffAtOnce(t *testing.T) {
	a, s := openPage(t, `<button onclick="document.title = 'Saved ' + ++saves; history.pushState(0, '', '#' + saves)">Save</button>
		<form action=/slow><input type=hidden name=delay value=100><input name=text onchange="form.submit()"></form><script>saves = 0</script>`)
	s.serveSlowly()
	for saves := range 10 {
		count := strconv.Itoa(saves + 1)
		contains(t, a.click("button").raw, `"title":"Saved `+count+`"`, "#"+count+`"`)
	}
	contains(t, a.fill("[name=text]", "Found").Tab.URL, "text=Found")
}

func TestAWaitTakesTheWordsAsTheyAreShown(t *testing.T) {
	a, s := openCase(t, "script-text.html")
	a.fail("control_wait", args{"until": "text", "value": "Publish now", "timeoutMs": 0}, "timeout")
	a.call("control_wait", args{"until": "gone", "value": "text=Publish now", "timeoutMs": 0})
	a.visit(s.URL + "/cases/invisible.html")
	for _, words := range []string{"Save draft", "Steuernummer", "Sending to Dana now", "Don't send"} {
		a.call("control_wait", args{"until": "text", "value": words, "timeoutMs": 0})
		a.call("control_wait", args{"until": "selector", "value": "text=" + words, "timeoutMs": 0})
		a.fail("control_wait", args{"until": "gone", "value": "text=" + words, "timeoutMs": 0}, "timeout")
	}
}

func TestSavingWaitsForAFieldsTimer(t *testing.T) {
	a, s := openCase(t, "late-value.html")
	a.eval(`void (onkeydown = (event) => { if (event.key === 'Enter') document.querySelector('button').click() })`)
	// Enter comes last, since it leaves the focus in the field.
	for at, send := range []args{observedStep("click", args{"selector": "text=Save"}), observedStep("press", args{"key": "Enter"})} {
		value := strconv.Itoa(250 + 50*at)
		a.call("control_batch", args{"steps": []args{observedStep("fill", args{"selector": "label=Debounced", "value": value}), send}})
		s.expect(`{"debounced":"` + value + `","keypress":"","keyup":"","payee":1}`)
	}
	t.Log("a key, unlike a fill, leaves the wait to the click")
	a.call("control_batch", args{"steps": []args{observedStep("press", args{"key": "1"}), observedStep("click", args{"selector": "text=Save"})}})
	s.expect(`{"debounced":"3001","keypress":"","keyup":"","payee":1}`)
}

func TestSavingWaitsForAnIdleCallbackAndItsTimer(t *testing.T) {
	a, s := openPage(t, `<script>let stored = 'nothing'
		const store = (text) => requestIdleCallback(() => setTimeout(() => { stored = text }, 300), {timeout: 400})
		// A page that draws has no idle time.
		const draw = (until) => requestAnimationFrame(() => { for (const end = Date.now() + 20; Date.now() < end;); if (Date.now() < until) draw(until) })</script>
		<input oninput="draw(Date.now() + 200); store(value)"><button onclick="report(stored)">Save</button>`)
	a.call("control_batch", args{"steps": []args{
		observedStep("fill", args{"selector": "input", "value": "250"}), observedStep("click", args{"selector": "button"}),
	}})
	s.expect("250")
}

func TestAPageOpenedFromABlankTabIsGivenWithItsData(t *testing.T) {
	a, s := openPage(t, "")
	s.serveSlowly()
	page := s.page(`<script>fetch('/slow?delay=200&text=Loaded').then((r) => r.text()).then((text) => document.body.append(text))</script><body>`)
	for range 3 {
		blank := a.with(args{"tabId": a.call("control_tab", args{"action": "open"}).Tab.ID})
		equal(t, blank.call("control_research_query", args{"url": page, "waitMs": 0}).Text, "Loaded")
		blank.call("control_tab", args{"action": "close"})
	}
}

func TestACertificateErrorIsNamed(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.TLS = &tls.Config{MinVersion: tls.VersionTLS12}
	server.StartTLS()
	defer server.Close()
	a, _ := openPage(t, `<a href="`+server.URL+`">Bank</a>`)
	contains(t, a.click("a").Note, "certificate", "control_ask")
	lacks(t, a.fail("control_navigate", args{"url": server.URL + "/again"}, "navigation_failed", "certificate", "control_ask").raw, "Check the address")
}

func TestAProxysSignInIsNotTakenForTheSites(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Proxy-Authenticate", `Basic realm="office"`)
		w.WriteHeader(http.StatusProxyAuthRequired)
	}))
	defer proxy.Close()
	c := newCubby(t)
	c.addClosedBrowser("Shop", "#1a73e8", "")
	c.writeSettings(`{"instances": {"Shop": {"proxy": "` + proxy.URL + `"}}}`)
	a := launch(c.start().agent("sse"), "Shop")
	for _, address := range []string{"http://proxied.test/", "https://proxied.test/"} {
		lacks(t, a.fail("control_navigate", args{"url": address}, "navigation_failed", "proxy is asking").raw, "name:password@")
	}
}
