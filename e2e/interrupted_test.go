//go:build linux

package e2e

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
)

func TestAClickThatACrashFollowsIsReportedAsSent(t *testing.T) {
	a, s := openPage(t, "")
	a.visit(crossSite(s.page(`<button onclick="const r = new XMLHttpRequest(); r.open('POST', '/pay', false); r.send(); for (;;);">Pay</button>`)) + "#paying")
	s.HandleFunc("/pay", func(http.ResponseWriter, *http.Request) { s.record("paid") })
	d := devToolsOf(t, sharedBrowser)
	page := d.attach(d.find("#paying"))
	defer page.close()
	page.call("Runtime.evaluate", args{"expression": "0"}, nil) // a busy page takes no new session
	clicking := a.later("control_click", args{"selector": "button"})
	s.expect("paid")
	page.call("Page.crash", nil, nil)
	clicked := clicking()
	contains(t, clicked.raw, `"unconfirmed":true`, "went out", "crashed")
	a.call("control_tab", args{"action": "reload"})
	a.eval("report('end')")
	s.expect("end")
}

func TestPointsAndDragsDoNotArriveAfterAPause(t *testing.T) {
	a, s := openPage(t, "")
	release := make(chan struct{})
	s.HandleFunc("/hold", func(http.ResponseWriter, *http.Request) {
		s.record("busy")
		<-release
	})
	// The page turns busy just after it has answered the event that `when` names, and stays so for longer than a lease.
	busyPage := func(when string) string {
		return s.page(`<body style="margin:0; height:400px; user-select:none" onmouseup="report('up')"><script>
			addEventListener('mousemove', function once(event) {
				if (!(` + when + `)) return
				removeEventListener('mousemove', once)
				requestAnimationFrame(() => {
					const r = new XMLHttpRequest(); r.open('GET', '/hold', false); r.send()
					for (const end = Date.now() + 700; Date.now() < end;);
				})
			})</script>`)
	}
	click, drag := args{"action": "click", "x": 50, "y": 50}, args{"action": "drag", "x": 50, "y": 50, "toX": 250, "toY": 50}
	awaitBusy := func() {
		eventually(t, "the page is busy", func() bool { return slices.Contains(s.received(), "busy") })
	}
	for when, given := range map[string]args{"event.x > 40": click, "event.x > 100": drag, "event.x > 249": drag} {
		t.Log(given, when)
		a.visit(busyPage(when))
		running := a.later("control_mouse", given)
		awaitBusy()
		shared.mustRun("pause")
		running()
		before := s.received() // the release may have come before the page turned busy
		release <- struct{}{}
		shared.mustRun("resume")
		a.eval("new Promise(requestAnimationFrame).then(() => report('end'))")
		s.expect(append(before, "end")...)
	}

	t.Log("a click or a drag that nothing is seen to take is not confirmed")
	a.visit("data:text/html,<script>for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) addEventListener(type, e => e.stopImmediatePropagation(), true)</script>")
	equal(t, a.call("control_mouse", click).Unconfirmed, true)
	equal(t, a.call("control_mouse", drag).Unconfirmed, true)

	t.Log("without a pause, each arrives once on a busy page, also in a frame")
	for _, given := range []args{click, drag} {
		a.visit(s.page(`<body style="margin:0"><iframe width=400 src="` + busyPage("event.x > 40") + `"></iframe>`))
		running := a.later("control_mouse", given)
		awaitBusy()
		release <- struct{}{}
		lacks(t, running().raw, "unconfirmed", "error")
		got := s.received()
		equal(t, slices.Sorted(slices.Values(got)), []string{"busy", "up"})
		s.expect(got...)
	}
}

func TestChooseClicksAPlainButtonOnce(t *testing.T) {
	const box = `<div id=tip style="position:absolute; left:8px; top:30px; width:99px; height:60px" `
	for _, html := range []string{
		`<button onclick="report('paid'); tip.hidden = true">Pay</button>` + box + `>Pays at once</div>`,
		`<button onclick="report('paid'); tip.hidden = false">Pay</button>` + box + `hidden><div>Paid</div><div>Thank you</div></div>`,
	} {
		a, s := openPage(t, html)
		lacks(t, a.try("control_choose", args{"selector": "button", "options": []string{"Card"}}).raw, `"value"`)
		a.eval("report('end')")
		s.expect("paid", "end")
	}
}

func TestAPauseStopsWhatAScriptGoesOnDoing(t *testing.T) {
	a, s := openPage(t, `<button id=pay onclick="report(event.detail || 'click')">Pay</button><script>
		var ticks = 0, nap = () => new Promise(done => addEventListener('tick', done, {once: true}))
		setInterval(() => { ticks++; dispatchEvent(new Event('tick')) }, 20)</script>`)
	left := map[string]string{
		"timer":    "setInterval(report, 20, 'timer')",
		"chain":    "const again = () => fetch('/report', {method: 'POST', body: 'chain'}).then(nap).then(again); void again()",
		"listener": "addEventListener('tick', () => report('listener'))",
		"promise":  "void (async () => { for (;;) { await nap(); report('promise') } })()",
	}
	for _, script := range left {
		a.eval(script)
	}
	a.eval("void (window.open = () => 0, window.own = () => 1)")
	looping := a.later("control_exec", args{"expression": "for (const button = pay; ; await nap()) button.click()"})
	eventually(t, "all of it runs", func() bool {
		got := s.received()
		return !slices.ContainsFunc([]string{"timer", "chain", "listener", "promise", "click"}, func(name string) bool { return !slices.Contains(got, name) })
	})
	shared.mustRun("pause")
	contains(t, looping().raw, `"paused"`)
	d := devToolsOf(t, sharedBrowser)
	page := d.find(strings.TrimPrefix(s.URL, "http://") + "/page1")
	// The page's own timer goes on, and shows that the script's would have had their turns.
	const tenTicks = "new Promise(done => { const end = ticks + 10; addEventListener('tick', () => ticks >= end && done(true)) })"
	d.evaluate(page, tenTicks)
	before := len(s.received())
	d.evaluate(page, tenTicks)
	shared.mustRun("resume")
	a.holds(tenTicks)
	a.click("#pay")
	equal(t, s.received()[before:], []string{"1"})

	t.Log("a page that calls a stopped function says so to the person and the agent")
	lacks(t, a.call("control_page", nil).Text, "reload")
	a.fail("control_exec", args{"expression": "own()"}, "script_error", "has stopped")
	contains(t, a.call("control_page", nil).Text, "stopped an agent's script", "reload it")
}

func TestAPauseStopsWhatAScriptHasHandedOver(t *testing.T) {
	a, s := openPage(t, `<iframe srcdoc="<script>function start() { setInterval(parent.report, 20, 'frame') }</script>"></iframe><script>
		var ticks = 0, post = body => fetch('/report', {method: 'POST', body})
		function tick() { ticks++; setTimeout(tick, 20); dispatchEvent(new Event('tick')) }
		tick()
		function interval() { setInterval(report, 20, 'interval') }
		async function awaits() { for (await null; ; await new Promise(done => setTimeout(done, 20))) await (await post('awaits')).text() }
		function requests() { const r = new XMLHttpRequest(); r.open('POST', '/report'); r.onloadend = () => setTimeout(requests, 20); r.send('requests') }
		function work() { new Worker(URL.createObjectURL(new Blob(["setInterval(() => fetch('" + origin + "/report', {method: 'POST', body: 'worker'}), 20)"]))) }
		function later() { setInterval(report, 20, 'later') }</script>`)
	left := map[string]string{
		"interval": "interval()",
		"awaits":   "void awaits()",
		"requests": "requests()",
		"worker":   "work()",
		"frame":    "frames[0].start()",
		"later":    "await new Promise(done => addEventListener('tick', done)); later()",
		"eval":     `eval("setInterval(() => report('eval'), 20)")`,
		"function": `new Function("(function again() { report('function'); setTimeout(again, 20) })()")()`,
		"string":   `setInterval("report('string')", 20)`,
	}
	for _, script := range left {
		a.eval(script)
	}
	eventually(t, "all of it repeats", func() bool {
		got := strings.Join(s.received(), " ")
		return !slices.ContainsFunc(slices.Collect(maps.Keys(left)), func(name string) bool { return strings.Count(got, name) < 2 })
	})
	shared.mustRun("pause")
	shared.mustRun("resume")
	// Requests that were under way still arrive. The page's own timer has to go on.
	eventually(t, "nothing more arrives", func() bool {
		before := len(s.received())
		a.holds("new Promise(done => { const end = ticks + 15; addEventListener('tick', () => ticks >= end && done(true)) })")
		return len(s.received()) == before
	})
	contains(t, a.call("control_page", nil).Text, "reload it")
}

func TestAPauseStopsALoopThatNeverWaits(t *testing.T) {
	a, s := openPage(t, `<button id=pay onclick="report('paid')">Pay</button><script>var ticks = 0; (function tick() { ticks++; setTimeout(tick, 10) })()</script>`)
	looping := a.later("control_exec", args{"expression": "for (let n = 0; n < 40; n++) { pay.click(); for (const end = Date.now() + 500; Date.now() < end;); }"})
	s.expect("paid")
	shared.mustRun("pause")
	contains(t, looping().raw, `"paused"`)
	before := s.received()
	shared.mustRun("resume")
	a.holds("new Promise(done => { const end = ticks + 3; setInterval(() => ticks > end && done(true), 10) })")
	a.click("#pay")
	s.expect(append(before, "paid")...)

	t.Log("a page that forbids scripts does not stop a loop")
	a.visit(s.page("", "Content-Security-Policy", "sandbox"))
	a.holds("(() => { let n = 0; while (n < 9) n++; return n === 9 })()")
}

func TestACancelledScriptStopsAlone(t *testing.T) {
	a, s := openPage(t, "")
	a.eval("window.kept = 0, setInterval(() => kept++, 10)")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		_, _ = a.send(ctx, "control_exec", args{"expression": "report('running'); for (window.cut = 0; ; cut++) await new Promise(done => setTimeout(done, 10))"})
	}()
	s.expect("running")
	cancel()
	grows := func(name string) string {
		return fmt.Sprintf("new Promise(done => { const before = %[1]s; setTimeout(() => done(%[1]s > before), 100) })", name)
	}
	a.awaitTrue(grows("cut") + ".then(has => !has)")
	a.holds(grows("kept"))
}

func TestAPauseStopsAScriptOnABlankPageAfterTheWorkerRestarts(t *testing.T) {
	a, _ := openPage(t, "")
	a.visit("data:text/html,blank")
	a.eval("window.ticks = 0, setInterval(() => ticks++, 5)")
	d := devToolsOf(t, sharedBrowser)
	since := a.call("control_connections", nil).raw
	d.stopWorker()
	eventually(t, "the worker is back", func() bool {
		now := a.call("control_connections", nil).Connections
		return len(now) == 1 && !strings.Contains(since, now[0].ConnectedAt)
	})
	shared.mustRun("pause")
	defer shared.mustRun("resume")
	d.awaitValue(d.find("data:text/html,blank"), "new Promise(done => { const before = ticks; setTimeout(() => done(ticks === before), 100) })", true)
}
