//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

// changesIn requires that the reply has changes.
func changesIn(t *testing.T, r reply) string {
	t.Helper()
	var observed struct{ Changes *string }
	decode(t, r.raw, &observed)
	if observed.Changes == nil {
		t.Fatalf("the reply has no changes: %.2000s", r.raw)
	}
	t.Logf("%.300s\n%s", *observed.Changes, r.Note)
	return *observed.Changes
}

// observeClick requires that the page settles, and returns what changed.
func observeClick(t *testing.T, a agent, selector string) string {
	t.Helper()
	r := a.call("control_click", args{"selector": selector, "observe": true})
	lacks(t, r.Note, "was still")
	return changesIn(t, r)
}

// changedRef gives the ref of the last control with this name.
func changedRef(t *testing.T, changes, name string) string {
	t.Helper()
	found := regexp.MustCompile(`\[[^\]\n]*`+regexp.QuoteMeta(name)+`[^\]\n]*(@\d+)\]`).FindAllStringSubmatch(changes, -1)
	if found == nil {
		t.Fatalf("no control is named %q in: %.2000s", name, changes)
	}
	return found[len(found)-1][1]
}

func observedStep(tool string, arguments args) args {
	return args{"tool": "control_" + tool, "arguments": arguments}
}

func TestObserveWaitsForAnOpeningList(t *testing.T) {
	a, s := openCase(t, "opening-list.html")
	a.eval("l.onclick = (event) => { fetch('/got?' + event.target.title) }")
	changes := observeClick(t, a, "#o")
	a.holds("l.style.pointerEvents === ''")
	lacks(t, changes, "行业")
	a.click(changedRef(t, changes, "金融"))
	s.expect("金融")
}

func TestObserveLeadsThroughAKitsModalAndSelect(t *testing.T) {
	a, s := openBundle(t, func() (string, error) {
		return bundle("modal", "kits/antd-modal.jsx", `--define:process.env.NODE_ENV="production"`)
	}, `<div id=field></div><script src="/bundle/antd-modal.js"></script>`)
	a.awaitTrue("document.getElementById('add') !== null")
	modal := observeClick(t, a, "#add")
	contains(t, modal, "Appeared:\n[modal]\n", "New customer")
	lacks(t, modal, "Customers")
	list := observeClick(t, a, changedRef(t, modal, "Trade"))
	lacks(t, list, "New customer")
	equal(t, a.outline(nil).withoutRefs(), `[modal]
[button Close @]
New customer
[textbox Name @] [combobox Trade @]{expanded}
[button Cancel @] [button OK @]
[clickable 零售 @]
[clickable 金融 @]
[clickable 制造 @]
[end of modal]
# Customers
[button Add @]`)
	contains(t, observeClick(t, a, changedRef(t, list, "金融")), "金融", "Went:")
	contains(t, observeClick(t, a, changedRef(t, modal, "OK")), "Went:", "New customer")
	s.expect("金融")
}

func TestObserveTellsACounterFromAClock(t *testing.T) {
	a, s := openPage(t, `<style>@keyframes turn { to { rotate: 1turn } }</style>
		<p>Time <span id=clock></span><p id=ticks></p><p id=spinner></p><p style="width: 2em; animation: turn 1s infinite">Busy</p>
		<p>Likes <span id=likes>0</span><p>Stock <span id=stock>7</span>
		<p><button id=idle>Idle</button><p><button id=like onclick="likes.textContent++">Like</button>
		<p><button id=buy onclick="fetch('/stock').then((r) => r.text()).then((text) => { stock.textContent = text })">Buy</button>
		<script>let n = 0
		const tell = () => { clock.textContent = new Date().toISOString().slice(11, 19) }
		const spin = () => { ticks.textContent = 'Tick ' + ++n; spinner.textContent = '|/-\\'[n % 4] + ' Loading' + '.'.repeat(n % 3) }
		tell(); spin(); setInterval(tell, 50); setInterval(spin, 100)</script>`)
	s.HandleFunc("/stock", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(600 * time.Millisecond) // a slow server
		_, _ = fmt.Fprint(w, 6)
	})
	equal(t, observeClick(t, a, "#idle"), "")
	contains(t, a.call("control_click", args{"selector": "#idle", "observe": true}).Note, `Left out as ticking: `, `"Tick `)
	equal(t, observeClick(t, a, "#like"), "Changed:\nLikes 1 (was: 0)")
	equal(t, observeClick(t, a, "#buy"), "Changed:\nStock 6 (was: 7)")
}

// The page is read during the wait for quiet. This page sets a value as that wait ends, which it knows by Cubby's look at its timers.
func TestObserveHasAValueThatCameWithoutAMutation(t *testing.T) {
	a, _ := openPage(t, `<p><button id=open onclick="this.after('Opened'); openedAt = performance.now()">Open</button>
		<p><input id=draft aria-label=Draft><script>let openedAt = Infinity
		addEventListener('cubby-timers', () => { if (performance.now() - openedAt >= 100) draft.value = 'Restored' })</script>`)
	contains(t, observeClick(t, a, "#open"), "Opened", "Restored")
}

func TestObserveTellsWhatChangedAndNothingElse(t *testing.T) {
	a, s := openPage(t, `<h1>Orders</h1><table id=orders></table><p><button id=redraw onclick="draw()">Redraw</button>
		<p><button id=next onclick="rows = ['SO-2', 'SO-3', 'SO-4']; draw()">Next</button>
		<p><input id=secret type=password aria-label=Password oninput="send.disabled = false"><p><button id=send disabled>Send</button>
		<p><button id=ask onclick="if (confirm('Sure?')) this.after('Deleted')">Delete</button><div id=host></div><iframe></iframe>
		<script>let rows = ['SO-1', 'SO-2', 'SO-3']
		function draw() { orders.innerHTML = rows.map((row) => '<tr><td>' + row + '<td><input type=checkbox aria-label=Paid onclick="report(\'' + row + '\')">').join('') }
		draw()
		host.attachShadow({mode: 'closed'}).innerHTML = '<details><summary>More</summary>In the shadow</details>'</script>`)
	lacks(t, a.click("#redraw").raw, "changes")
	equal(t, observeClick(t, a, "#redraw"), "")

	changes := observeClick(t, a, "#next")
	contains(t, changes, "Went:\nSO-1", "SO-4")
	lacks(t, changes, "SO-2", "SO-3", "Orders")
	contains(t, observeClick(t, a, changedRef(t, changes, "Paid")), "Changed:\nSO-4", "checked")
	s.expect("SO-4")

	filled := a.call("control_fill", args{"selector": "#secret", "value": "hunter2", "observe": true})
	contains(t, changesIn(t, filled), "Password", "Send")
	lacks(t, filled.raw, "hunter2")
	contains(t, observeClick(t, a, "text=More"), "In the shadow")

	asked := a.call("control_click", args{"selector": "#ask", "observe": true})
	equal(t, asked.Dialog.Message, "Sure?")
	lacks(t, asked.raw, `"changes"`)
	changes = changesIn(t, a.call("control_dialog", args{"accept": true, "observe": true}))
	contains(t, changes, "Deleted")
	lacks(t, changes, "Orders")

	inner := crossSite(s.page(`<button id=pay onclick="sure.hidden = false">Pay</button><p id=sure hidden><button onclick="report('paid')">Confirm</button>`))
	a.eval(fmt.Sprintf("new Promise((loaded) => Object.assign(document.querySelector('iframe'), {src: %q, onload: () => loaded()}))", inner))
	changes = observeClick(t, a, "iframe >>> #pay")
	lacks(t, changes, "Pay")
	a.click(changedRef(t, changes, "Confirm"))
	s.expect("paid")
}

func TestObserveGivesTheNewPage(t *testing.T) {
	a, s := openPage(t, "")
	paragraph := func(i int) string { return fmt.Sprintf("第%d段的文字在这里。", i) }
	long := s.page(`<button onclick="report('arrived')">Arrive</button>` + repeat(3000, func(i int) string { return "<p>" + paragraph(i) }))
	start := changesIn(t, a.call("control_navigate", args{"url": s.page(`<a href="` + long + `">Onward</a>`), "observe": true}))
	r := a.call("control_click", args{"selector": changedRef(t, start, "Onward"), "observe": true})
	changes := changesIn(t, r)
	atMost(t, "the reply's characters", utf8.RuneCountInString(r.raw), 22_000)
	a.click(changedRef(t, changes, "Arrive"))
	s.expect("arrived")
	var offset int
	_, advice, _ := strings.Cut(r.Note, "textOffset ")
	_, err := fmt.Sscanf(advice, "%d", &offset)
	must(t, err)
	rest := a.call("control_page", args{"format": "outline", "textOffset": offset}).Text
	contains(t, strings.ReplaceAll(changes+rest, "\n", ""), repeat(2000, paragraph))

	opened := a.call("control_tab", args{"action": "open", "url": s.page("Another tab"), "observe": true})
	closed := a.call("control_tab", args{"action": "close", "tabId": opened.Tab.ID, "observe": true})
	contains(t, changesIn(t, opened), "Another tab")
	contains(t, closed.Note, "The tab has closed.")
	lacks(t, closed.raw, `"changes"`)
}

func TestABatchGivesItsChangesOnce(t *testing.T) {
	a, s := openPage(t, `<p><input id=who aria-label=Name><p><button id=add onclick="report(who.value); list.innerHTML += '<li>Added ' + who.value">Add</button><ul id=list></ul>`)
	steps := []args{observedStep("fill", args{"selector": "#who", "value": "Ann"}), observedStep("click", args{"selector": "#add", "observe": true})}
	r := a.call("control_batch", args{"steps": steps, "observe": true})
	s.expect("Ann")
	contains(t, changesIn(t, r), "Added Ann")
	contains(t, r.raw, `"results":[{"value":"Ann"},{}]`)
	equal(t, [2]int{strings.Count(r.raw, `"tab"`), strings.Count(r.raw, `"changes"`)}, [2]int{1, 1})

	steps[0] = observedStep("fill", args{"selector": "#who", "value": "Bo"})
	steps = append(steps, observedStep("wait", args{"until": "text", "value": "Never", "timeoutMs": 100}))
	failed := a.fail("control_batch", args{"steps": steps, "observe": true}, "timeout", "Step 3")
	s.expect("Bo")
	contains(t, changesIn(t, failed), "Added Bo")
	lacks(t, changesIn(t, failed), "Added Ann")
}

func TestABatchOfReadsStaysWithinItsBudget(t *testing.T) {
	a, s := openPage(t, `<button onclick="report('last')">Last</button>`+strings.Repeat("Many words. ", 3000))
	var steps []args
	for range 49 {
		steps = append(steps, observedStep("page", args{}))
	}
	r := a.call("control_batch", args{"steps": append(steps, observedStep("click", args{"selector": "button"}))})
	s.expect("last")
	atMost(t, "the reply's characters", len(r.raw), 900_000)
	contains(t, r.Results[20].Text, "Many words.")
	equal(t, r.Results[48].Text, "")
	contains(t, r.Results[48].Note, "call of its own")
}

func TestABriefBatchGivesItsTabOnce(t *testing.T) {
	a, s := openPage(t, `<button onclick="report('saved')">Save</button>`)
	click := args{"tool": "click", "arguments": args{"selector": "text=Save"}}
	contains(t, a.call("control_batch", args{"brief": true, "steps": []args{click, click}}).raw, `"results":[{},{}]`, `"tab":`)
	s.expect("saved", "saved")
}

func TestObserveDoesNotWaitForASharedWorkersScript(t *testing.T) {
	a, s := openPage(t, `<button onclick="window.worker = new SharedWorker('/worker.js')">Start</button>`)
	s.HandleFunc("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write([]byte(`fetch("/report", {method: "POST", body: "started"})`))
	})
	lacks(t, a.call("control_click", args{"selector": "button", "observe": true}).Note, "waiting for its server")
	s.expect("started")
}
