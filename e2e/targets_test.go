//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// refNamed finds the ref of the first control with this name in an outline, at or after a text.
func refNamed(t *testing.T, outline, after, name string) string {
	t.Helper()
	match := regexp.MustCompile(`(?s)` + regexp.QuoteMeta(after) + `.*?\[\w+ ` + regexp.QuoteMeta(name) + ` (@\d+)\]`).FindStringSubmatch(outline)
	if match == nil {
		t.Fatalf("no control %q follows %q in:\n%.3000s", name, after, outline)
	}
	return match[1]
}

func (a agent) outlineText() string {
	a.t.Helper()
	return a.call("control_page", args{"format": "outline"}).Text
}

const orderList = `<table id=rows></table><script>let ids = [1, 17, 170]
	const draw = () => rows.innerHTML = ids.map(id => '<tr><td>SO-' + id + '<td>7<td><button onclick="report(closest(\'tr\').cells[0].textContent)">Edit</button>').join('')
	draw()</script>`

func TestWordsNameAnElement(t *testing.T) {
	a, s := openPage(t, "")
	a.visit(s.page(orderList + `<label>Email * <input onchange="report('email ' + value)"></label><label>Email again <input></label>
		<button onclick="report('draft')">Save draft</button><button onclick="report('saved')">S a v e</button><button hidden>Save</button>
		<x-a><template shadowrootmode=closed><button onclick="report('提交')">提 交</button></template></x-a>
		<iframe src="` + crossSite(s.page(`<label><input type=checkbox onchange="report('agreed')">Agree</label>`)) + `"></iframe>`))
	a.call("control_batch", args{"steps": []args{
		batchStep("control_fill", args{"selector": "label=email", "value": "a@b"}),
		batchStep("control_click", args{"selector": "text=save"}),
		batchStep("control_click", args{"selector": "text=提交"}),
		batchStep("control_fill", args{"selector": "label=Agree", "value": "true"}),
		batchStep("control_click", args{"selector": "row=SO-1 >> text=Edit"}),
		batchStep("control_click", args{"selector": "row=so-17 >> button"}),
	}})
	s.expect("email a@b", "saved", "提交", "agreed", "SO-1", "SO-17")

	several := a.fail("control_click", args{"selector": "text=Edit"}, "ambiguous", "3 elements", "[button Edit @", `"SO-170 7 Edit"`).Error.Message
	a.fail("control_click", args{"selector": "row=7 >> text=Edit"}, "ambiguous")
	a.fail("control_click", args{"selector": "text="}, "invalid_argument", "no words")
	a.click(regexp.MustCompile(`@\d+`).FindAllString(several, -1)[2])
	s.expect("SO-170")
}

func TestTheButtonOfAFilledFormBeatsTheHeadersLink(t *testing.T) {
	a, s := openPage(t, `<nav><a href=/elsewhere>Sign in</a></nav><form method=post action=/report><input name=user><button>Sign in</button></form>`)
	a.fail("control_click", args{"selector": "text=Sign in"}, "ambiguous", "[link Sign in @")
	a.fill("input", "ann")
	a.click("text=Sign in")
	s.expect("user=ann")
}

func TestARefKeepsItsMeaning(t *testing.T) {
	for name, change := range map[string]string{
		"redrawn": "ids.shift(), draw()",
		"reused":  "[...rows.rows].forEach((row, at) => row.cells[0].textContent = 'SO-' + [17, 170, 1700][at])",
	} {
		t.Run(name, func(t *testing.T) {
			a, s := openPage(t, orderList)
			outline := a.outlineText()
			first, second := refNamed(t, outline, "SO-1", "Edit"), refNamed(t, outline, "SO-17", "Edit")
			a.eval(change + ", 0")
			a.click(second)
			a.outlineText()
			a.fail("control_click", args{"selector": first}, "element_not_found", "has gone")
			a.click(second)
			s.expect("SO-17", "SO-17")
		})
	}

	a, s := openPage(t, `<div id=box></div><script>const ask = what => box.innerHTML = '<div role=dialog>' + what + '? <button onclick="report(\'' + what + '\')">OK</button></div>'; ask('Save')</script>`)
	ok := refNamed(t, a.outlineText(), "", "OK")
	a.eval("ask('Save'), 0")
	a.click(ok)
	a.eval("ask('Delete'), 0")
	a.fail("control_click", args{"selector": ok}, "element_not_found")
	a.eval("report('end')")
	s.expect("Save", "end")
}

func TestARefKnowsItsTabAndItsFrame(t *testing.T) {
	a, s := openPage(t, "")
	first := a.with(args{"tabId": a.call("control_page", nil).TabID})
	a.visit(s.page(`<iframe src="` + crossSite(s.page(`<button onclick="report('first ' + event.isTrusted)">Go</button>`)) + `"></iframe>`))
	ref := refNamed(t, a.outlineText(), "", "Go")
	other := a.inOwnTab(s.page(`<button onclick="report('other')">Go</button>`))
	other.outlineText()
	a.click(ref)
	other.fail("control_click", args{"selector": ref}, "element_not_found", "not of tab")
	first.visit(s.page(`<button onclick="report('next page')">Go</button>`))
	first.outlineText()
	a.fail("control_click", args{"selector": ref}, "element_not_found")
	first.eval("report('end')")
	s.expect("first true", "end")
}

func TestRefsLeadToTheirOwnTabAfterTheWorkerWasStopped(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withDevTools), newSite(t)
	a, created := c.agent("sse").open("Work", s.page(`<button onclick="report('front')">Go</button>`))
	front := a.with(args{"tabId": a.call("control_page", nil).TabID})
	framed := s.page(`<iframe src="` + crossSite(s.page(`<button onclick="report('behind')">Go</button>`)) + `"></iframe>`)
	behind := a.with(args{"tabId": a.call("control_tab", args{"action": "open", "url": framed, "background": true}).Tab.ID})
	earlier := refNamed(t, behind.outlineText(), "", "Go")

	// The page uses its numbers, and the worker stops before it hears of them.
	d, first := devToolsOf(t, created), a.connectedAt()
	d.evaluate(d.worker(), `{
		const run = chrome.scripting.executeScript
		chrome.scripting.executeScript = async call => {
			const answer = await run(call)
			return JSON.parse(call.args[1]).refs ? new Promise(() => globalThis.isHeld = true) : answer
		}
	}`)
	cut := front.later("control_page", args{"format": "outline"})
	d.awaitValue(d.worker(), "String(globalThis.isHeld)", "true")
	d.stopWorker()
	cut()
	eventually(t, "the worker has reconnected", func() bool { return a.connectedAt() != first && a.connectedAt() != "" })

	second := a.with(args{"tabId": a.call("control_tab", args{"action": "open", "url": s.page(`<button onclick="report('second')">Go</button>`), "background": true}).Tab.ID})
	refs := []string{refNamed(t, second.outlineText(), "", "Go"), refNamed(t, front.outlineText(), "", "Go"), refNamed(t, behind.outlineText(), "", "Go")}
	a.fail("control_click", args{"selector": earlier}, "element_not_found")
	a.click(refs[1])
	a.click(refs[0])
	a.click(refs[2])
	s.expect("front", "second", "behind")
}

func TestAReadOfWordsInAFrameGivesSelectorsThatLeadThere(t *testing.T) {
	a, s := openPage(t, "")
	a.visit(s.page(`<button id=edit onclick="report('top')">Top</button><iframe src="` +
		s.page(`<ul><li>SO-1 <button id=edit onclick="report('framed')">Edit</button></ul>`) + `"></iframe>`))
	a.click(a.call("control_page", args{"selector": "row=SO-1"}).named(t, "Edit").Selector)
	s.expect("framed")
}

func TestAGridWithoutRowElementsHasRows(t *testing.T) {
	a, s := openPage(t, `<style>div { display: grid; grid-template-columns: 1fr 1fr 1fr }</style>
		<div id=grid><b class=head>No</b><b class=head>Note</b><b class=head>Do</b>`+
		strings.Repeat(`<span></span><span></span><button onclick="report(previousSibling.previousSibling.textContent)">Edit</button>`, 3)+
		`</div><div>`+repeat(6, func(i int) string { return fmt.Sprintf(`<p>Tile %d <button onclick="report(%[1]d)">Buy</button>`, i) })+
		`</div><script>const draw = ids => ids.forEach((id, at) => grid.children[3 + 3 * at].textContent = 'SO-' + id); draw([1, 17, 170])</script>`)
	equal(t, a.outline(args{"query": "SO-170"}).withoutRefs(), "| SO-170 | | [button Edit @] |")
	table, _ := a.extractAll(args{"selector": "#grid"}, [][]string{{"SO-1", "", "Edit"}, {"SO-17", "", "Edit"}, {"SO-170", "", "Edit"}})
	equal(t, table.Columns, []string{"No", "Note", "Do"})
	a.click("row=SO-17 >> text=Edit")
	a.click("row=SO-1 >> button")
	a.click("row=Tile 2 >> text=Buy")

	t.Log("a ref stays with its record when the cells are reused")
	ref := refNamed(t, a.outlineText(), "SO-17", "Edit")
	a.eval("draw([17, 170, 1700])")
	a.click(ref)
	s.expect("SO-17", "SO-1", "2", "SO-17")
}

func TestARefOutlastsAChangeOfItsFieldsValue(t *testing.T) {
	a, s := openPage(t, repeat(2, func(i int) string {
		return fmt.Sprintf(`<div class=item><div class=col><label for=f%d>Field %[1]d</label></div>
			<div class=col><div><input id=f%[1]d oninput="report(nextSibling.data = value)">Apple</div></div></div>`, i)
	}))
	ref := a.outline(nil).markedRef(t, "textbox Field 2")
	a.fill(ref, "Cherry")
	a.fill(ref, "Plum")
	s.expect("Cherry", "Plum")
}

func TestWordsInAScriptAreNoTarget(t *testing.T) {
	a, s := openCase(t, "script-text.html")
	a.fail("control_wait", args{"until": "selector", "value": "text=Publish now", "timeoutMs": 0}, "timeout")
	a.fail("control_click", args{"selector": "text=Publish now"}, "element_not_found")
	a.click("text=Draft")
	s.expect("click on h1")
}

func TestThePagesOwnNamesAreTargets(t *testing.T) {
	a, s := openCase(t, "own-names.html")
	a.click("text=INV-45")
	s.expect("opened")
	a.click("label=Move to")
	s.expect("move")
	a.call("control_choose", args{"selector": "label=Frequency", "options": []string{"Quarterly"}})
	s.expect("Quarterly")
}

func TestWordsMatchAsTheyAreShown(t *testing.T) {
	a, s := openCase(t, "invisible.html")
	a.click("text=Save draft")
	s.expect("draft")
	a.fill("label=Steuernummer", "12")
	s.expect("12")
	a.click("text=Don't send")
	s.expect("kept")
	contains(t, a.outline(args{"query": "to Dana now"}).Text, "Dana")
	a.call("control_wait", args{"until": "text", "value": "Sending to Dana now", "timeoutMs": 0})
	a.fail("control_wait", args{"until": "gone", "value": "text=Don't send", "timeoutMs": 0}, "timeout")
}

func TestARefIsRefusedUnderAnotherTitle(t *testing.T) {
	a, s := openCase(t, "resort.html")
	outline := a.outlineText()
	approve := refNamed(t, outline, "Invoice 71", "Approve")
	a.click(approve)
	s.expect("approve 71")
	a.click("#sort")
	a.fail("control_click", args{"selector": approve}, "element_not_found", "Invoice 71", "Invoice 72")
	a.click(refNamed(t, outline, "", "Alder team"))
	s.expect("open Alder team")
	a.click(refNamed(t, outline, "900101", "Cancel"))
	s.expect("cancel 900101")
	a.click(refNamed(t, a.outlineText(), "Invoice 72", "Approve"))
	s.expect("approve 72")
}

func TestARefOutlastsWhatChangesAroundItsItem(t *testing.T) {
	a, s := openPage(t, `<div><span>Count <b id=count>1</b></span> <button onclick="report(++count.textContent)">More</button></div>
		<p>Invoice <span id=number>71</span> <button>Approve</button></p><table id=rows></table><script>
		const draw = (status, age) => rows.innerHTML = [16, 17].map(id =>
			'<tr><td>SO-' + id + '<td>' + status + '<td>' + age + ' min ago<td><button onclick="report(' + id + ')">Open</button>').join('')
		draw('Pending', 1)</script>`)
	outline := a.outlineText()
	a.click(refNamed(t, outline, "", "More"))
	a.click(refNamed(t, outline, "", "More"))
	a.eval("draw('Shipped', 2), number.textContent = 72")
	a.click(refNamed(t, outline, "SO-17", "Open"))
	s.expect("2", "3", "17")
	a.call("control_wait", args{"until": "gone", "value": refNamed(t, outline, "", "Approve"), "timeoutMs": 0})
}

func TestARefIsRefusedBesideAnotherName(t *testing.T) {
	const (
		name    = `<span id=n>Ann Lee</span>`
		moving  = `<p><span id=state>Pending</span> <span id=clock>12:30</span> <span id=count>1 reply</span></p>`
		approve = `<button onclick="report(n.textContent); n.textContent = 'Bo Li'">Approve</button>`
	)
	for layout, pane := range map[string]string{
		"labelled": `<div>客户：` + name + `</div>` + moving + approve,
		"bare":     name + moving + approve,
		"link":     `<h2>Review</h2><a href=#>` + name + `</a>` + moving + `<footer>Actions ` + approve + `</footer>`,
		"table":    `<table><tr><th>Name<td>` + name + `</table>` + moving + `<textarea></textarea>` + approve,
		"toolbar":  `<div>` + approve + `</div>` + name + moving,
	} {
		t.Run(layout, func(t *testing.T) {
			a, s := openPage(t, `<section>`+pane+`</section>`)
			ref := refNamed(t, a.outlineText(), "", "Approve")
			a.eval(`state.textContent = "In review", clock.textContent = "12:31", count.textContent = "2 replies"`)
			a.click(ref)
			a.call("control_wait", args{"until": "gone", "value": ref, "timeoutMs": 0})
			a.click(refNamed(t, a.outlineText(), "", "Approve"))
			s.expect("Ann Lee", "Bo Li")
		})
	}
}

func TestARefIsRefusedWhenTheDetailsNameAnotherRecord(t *testing.T) {
	for _, details := range []string{
		`<dl><dt>Number<dd id=n>INV-71<dt>Sum<dd id=sum>100000</dl>`,
		`<table><tr><th>单号<td id=n>20240071<tr><th>金额<td id=sum>100000</table>`,
		`<label>Number <input id=n readonly value=INV-71></label> <input id=sum readonly value=100000>`,
	} {
		a, s := openPage(t, `<h2>Review</h2>`+details+`<button onclick="report('approved')">Approve</button>`)
		approve := refNamed(t, a.outlineText(), "", "Approve")
		a.eval(`sum.value = sum.textContent = 200000`)
		a.click(approve)
		s.expect("approved")
		a.eval(`n.value = n.textContent = (n.value ?? n.textContent).replace('71', '72')`)
		a.call("control_wait", args{"until": "gone", "value": approve, "timeoutMs": 0})
	}
}

func TestARefIsRefusedForAnotherNumberOrRecord(t *testing.T) {
	a, s := openPage(t, `<h1>Invoices</h1><div><button onclick="report('void')">Void</button></div><h2>Invoice <span class=n>71</span></h2>
		<section><h3>Actions</h3><button onclick="report('send')">Send</button></section>
		<table><tr><td>Ann<td class=n>71<td><input aria-label=Note><td><button onclick="report('pay')">Pay</button>
		<tr><td>Bo<td>80<td><input><td><button>Pay</button></table>
		<button onclick="document.querySelectorAll('.n').forEach(n => n.textContent++), report('new')">Refresh</button>`)
	outline := a.outlineText()
	a.fill(refNamed(t, outline, "", "Note"), "due")
	for range 2 {
		a.click(refNamed(t, outline, "", "Refresh"))
	}
	for _, name := range []string{"Void", "Send", "Pay"} {
		a.call("control_wait", args{"until": "gone", "value": refNamed(t, outline, "", name), "timeoutMs": 0})
	}
	a.click(refNamed(t, a.outlineText(), "", "Void"))
	s.expect("new", "new", "void")
}

func TestRefsOutlastTheAgentsOwnEdits(t *testing.T) {
	a, s := openPage(t, "<table>"+repeat(2, func(i int) string {
		return fmt.Sprintf(`<tr><td>Rope<td><input aria-label=Count%d oninput="parentNode.nextSibling.innerHTML = value * 20 + ' <i>changed</i>'"><td>0`+
			`<td><button onclick="report('save %[1]d')">Save</button>`, i)
	})+`</table><section><h2 id=step>Step 1: Account</h2><button onclick="report(step.textContent = 'Step ' + ++steps)">Next</button></section>
		<div role=dialog><p>Rename the list</p><input aria-label=Name oninput="hint.remove()"><p id=hint>A name is required</p>
		<button onclick="report('ok')">OK</button></div><script>let steps = 1</script>`)
	outline := a.outlineText()
	a.fill(refNamed(t, outline, "", "Count1"), "2")
	a.fill(refNamed(t, outline, "", "Count2"), "3")
	a.click(refNamed(t, outline, "Count1", "Save"))
	a.click(refNamed(t, outline, "", "Next"))
	a.click(refNamed(t, outline, "", "Next"))
	a.fill(refNamed(t, outline, "", "Name"), "A")
	a.click(refNamed(t, outline, "", "OK"))
	s.expect("save 1", "Step 2", "Step 3", "ok")
}

func TestASelectorKeepsItsGuardAfterThousandsOfOthers(t *testing.T) {
	a, s := openPage(t, orderList+repeat(26, func(i int) string {
		return fmt.Sprintf("<p id=part%d>%s</p>", i, strings.Repeat("<button>Go</button>", 200))
	}))
	edit := a.call("control_page", args{"selector": "#rows"}).named(t, "Edit").Selector
	for part := 1; part <= 26; part++ {
		equal(t, len(a.call("control_page", args{"selector": fmt.Sprintf("#part%d", part)}).Elements), 200)
	}
	a.eval("ids.shift(), draw(), 0")
	a.fail("control_click", args{"selector": edit}, "element_not_found", `"SO-1 7 Edit"`, `"SO-17 7 Edit"`)
	a.eval("report('end')")
	s.expect("end")
}

func TestARowWithFrozenColumnsIsOneRow(t *testing.T) {
	a, s := openCase(t, "fixed-column.html")
	a.click("row=SO-17 >> text=Ship")
	s.expect("ship 17")
	a.click("row=SO-16 >> button")
	s.expect("ship 16")
}

func TestWordsAreFoundAnywhereInALargePage(t *testing.T) {
	filler := strings.Repeat(`<p>Some <b>words</b> to <a href=#x>delete later</a></p>`, 60)
	a, s := openPage(t, filler+`<button onclick="report('icon')"><i class="icon-delete"></i></button>`+filler+
		`<label for=far>Mail</label>`+filler+`<input id=far oninput="report(value)">`)
	contains(t, a.outlineText(), "[button delete @")
	a.click("text=delete")
	a.fill("label=Mail", "a@b")
	s.expect("icon", "a@b")

	t.Log("a guessed name is a rival of the same label far away")
	a.visit(s.page(`<table><tr><th>Login<th>Real Name<tr><td><input><td><input oninput="report('filter')"></table>` + filler +
		`<form><p><label for=name>Real Name</label> <input id=name oninput="report('name')"></form>`))
	equal(t, strings.Count(a.outlineText(), "[textbox Real Name @"), 2)
	a.fail("control_fill", args{"selector": "label=Real Name", "value": "A"}, "ambiguous")
	a.fill("form >> label=Real Name", "A")
	s.expect("name")

	t.Log("a guessed name leads into a long list")
	a.visit(s.page("<table><tr><th>Item<th>Count" + repeat(1700, func(i int) string {
		return fmt.Sprintf(`<tr><td>Part %d<td><input oninput="report(%[1]d)">`, i)
	}) + `<tr><td><td><button onclick="report('last')"><i class="icon-delete"></i></button></table>`))
	contains(t, a.outline(args{"query": "Part 1377"}).Text, "[textbox Count Part 1377 @")
	a.fill("label=Count Part 1377", "5")
	a.click("text=delete")
	s.expect("1377", "last")
}
