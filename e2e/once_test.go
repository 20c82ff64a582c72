//go:build linux

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

func batchStep(tool string, given args) args { return args{"tool": tool, "arguments": given} }

func TestAPageThatSwallowsInputGetsItOnce(t *testing.T) {
	a, s := openCase(t, "swallowed-click.html")
	equal(t, a.click("#pay").Unconfirmed, false)
	equal(t, a.eval("presses"), 1.0)

	t.Log("where Cubby cannot hear the input before the page, it says that it saw none")
	const swallow = `<button id=pay>Pay</button><script>var got = []
		for (const type of 'pointerdown mousedown pointerup mouseup click keydown keypress keyup'.split(' '))
			addEventListener(type, event => { if (/click|keydown/.test(type)) got.push(type); event.stopImmediatePropagation() }, true)</script>`
	a.visit("data:text/html," + swallow)
	equal(t, a.click("#pay").Unconfirmed, true)
	equal(t, a.call("control_press", args{"key": "F2"}).Unconfirmed, true)
	equal(t, a.eval("got.join()"), "click,keydown")
	a.visit(s.page(""))
}

func TestAnEditedFieldCommitsBeforeTheClickCompletes(t *testing.T) {
	for _, input := range []string{"real", "scripted"} {
		a, s := openCase(t, "blur-late.html")
		a = a.with(args{"input": input})
		a.fill("#day", "2027-01-05")
		a.click("#save")
		s.expect("saved day=2027-01-05")
	}

	t.Log("the release follows a button that the field's message has moved")
	a, s := openPage(t, `<input id=f onblur="warning.hidden = false"><p id=warning hidden style="height:90px">Check this</p>
		<div><button id=save onmousedown="window.down = event.timeStamp" onclick="report('saved ' + (event.timeStamp - down > 100))">Save</button></div>`)
	a.fill("#f", "x")
	equal(t, a.click("#save").Unconfirmed, false)
	s.expect("saved true")

	t.Log("a dialog that the field opens on leaving takes the click's place")
	a.visit(s.page(`<input id=f onblur="onblur = null; alert('Too short')"><button onclick="report('saved')">Save</button>`))
	a.fill("#f", "x")
	interrupted := a.click("button")
	equal(t, fmt.Sprint(interrupted.Unconfirmed, " ", interrupted.Dialog.Message), "true Too short")
	a.call("control_dialog", args{"accept": true})
	a.eval("report('end')")
	s.expect("end")
}

func TestAClickNeverLandsOnAnotherControl(t *testing.T) {
	a, s := openCase(t, "row-centre.html")
	a.click("#row")
	equal(t, a.eval("[kids.hidden, document.querySelector('input').checked].join()"), "false,false")

	a.visit(s.page(`<label id=terms><input type=checkbox onchange="report('agreed')">OK <a href=# onclick="report('link')">the long terms and conditions of the shop</a></label>
		<ul><li id=item style="display:inline-block; padding:9px"><a href=# onclick="report('item ' + event.isTrusted)">Only a link</a></ul>
		<div id=card style="display:grid; place-items:center; width:200px; height:99px" onclick="report('card')"><button aria-label=Delete onclick="report('deleted')" style="height:40px; width:40px"></button></div>
		<div id=pair style="display:inline-flex" onclick="report('pair ' + event.isTrusted)"><button onclick="report('yes')">Yes</button><button onclick="report('no')">No</button></div>`))
	for _, selector := range []string{"#terms", "#item", "#card"} {
		a.click(selector)
	}
	a.fail("control_click", args{"selector": "#pair"}, "element_not_actionable", "covered by <button>")
	a.call("control_click", args{"selector": "#pair", "input": "scripted"})
	s.expect("agreed", "item true", "card", "pair false")
}

func TestNothingFiresAfterACancellationOrAPause(t *testing.T) {
	a, s := openPage(t, "")
	// The page is busy for as long as the server holds its request, and then for longer than any lease.
	release := make(chan struct{})
	s.HandleFunc("/hold", func(http.ResponseWriter, *http.Request) {
		s.record("busy")
		<-release
	})
	page := s.page(`<script>function stall() {
			const r = new XMLHttpRequest(); r.open('GET', '/hold', false); r.send()
			for (const end = Date.now() + 1100; Date.now() < end;);
		}</script><button id=pay style="margin:99px" onmouseover="onmouseover = null; stall()" onclick="report('paid')">Pay</button>`)
	for name, interrupt := range map[string]func(cancel func()){
		"cancel": func(cancel func()) { cancel() },
		"pause":  func(func()) { shared.mustRun("pause") },
	} {
		for tool, given := range map[string]args{"control_click": {"selector": "#pay"}, "control_mouse": {"action": "click", "x": 120, "y": 115}, "control_exec": {"expression": "report('ran')"}} {
			t.Log(name, tool)
			a.call("control_mouse", args{"action": "hover", "x": 1, "y": 1})
			a.visit(page)
			if tool == "control_exec" {
				a.eval("void setTimeout(stall, 100)")
				s.expect("busy")
			}
			ctx, cancel := context.WithCancel(t.Context())
			done := make(chan reply)
			go func() {
				r, _ := a.send(ctx, tool, given)
				done <- r
			}()
			if tool != "control_exec" {
				s.expect("busy")
			} else {
				a.call("control_tabs", nil) // by its reply, the script is under way
			}
			interrupt(cancel)
			if r := <-done; name == "pause" {
				equal(t, r.Error.Code, "paused")
			}
			cancel()
			release <- struct{}{}
			shared.mustRun("resume")
			a.eval("new Promise(requestAnimationFrame).then(() => report('end'))")
			s.expect("end")
		}
	}

	t.Log("without an interruption, the same click arrives once")
	a.call("control_mouse", args{"action": "hover", "x": 1, "y": 1})
	a.visit(page)
	clicked := a.later("control_click", args{"selector": "#pay"})
	s.expect("busy")
	release <- struct{}{}
	equal(t, clicked().Input, "real")
	s.expect("paid")
}

func TestAClickThatAStallSplitsArrivesOnce(t *testing.T) {
	// The first stall makes the press late. The second holds up the release for longer than Cubby expects its own input.
	a, s := openPage(t, `<script>function stall(ms) { for (const end = Date.now() + ms; Date.now() < end;); }</script><input id=f>
		<button style="margin:99px" onmouseover="onmouseover = null; stall(700); setTimeout(stall, 0, 3100)" onclick="report('paid')">Pay</button>`)
	a.call("control_mouse", args{"action": "hover", "x": 1, "y": 1})
	a.fill("#f", "x")
	equal(t, a.click("button").Unconfirmed, false)
	a.eval("report('end')")
	s.expect("paid", "end")
}

func TestAnInterruptedBatchSaysWhichStepsRan(t *testing.T) {
	a, s := openPage(t, `<button onclick="report('click')">Go</button>`)
	click := batchStep("control_click", args{"selector": "button"})
	mark := batchStep("control_exec", args{"expression": "void setTimeout(report, 500, 'waiting')"})
	running := a.later("control_batch", args{"steps": []args{click, click, mark, batchStep("control_wait", args{"until": "text", "value": "never"}), click}})
	s.expect("click", "click", "waiting")
	shared.mustRun("pause")
	stopped := running()
	shared.mustRun("resume")
	equal(t, stopped.Error.Code, "paused")
	equal(t, stopped.FailedStep, len(stopped.Results)+1)
	if ran := len(stopped.Results); ran != 2 && ran != 3 { // the mark's own reply may have been under way
		t.Fatalf("%d steps ran: %s", ran, stopped.raw)
	}
	a.eval("report('end')")
	s.expect("end")

	s.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=batch.csv")
		_, _ = w.Write([]byte("a,b"))
	})
	failed := a.fail("control_batch", args{"steps": []args{batchStep("control_research_query", args{"url": s.URL + "/file"})}}, "navigation_failed")
	eventually(t, "the file is there", func() bool { return exists(shared.downloads(sharedName) + "/batch.csv") })
	contains(t, failed.raw, `"download":{`)
}

func TestRowSelectorsBelongToTheClientThatReadThem(t *testing.T) {
	a, s := openPage(t, `<table id=rows></table><script>let [ids, tick] = [[1, 2, 3, 4], 0]
		const draw = () => rows.innerHTML = ids.map(id => '<tr><td>Item ' + id + '<td>' + (id + tick++) + '.50<td><button onclick="report(' + id + ')">Buy</button>').join('')
		draw()</script>`)
	b := connect(t, "other", shared.transport("http"), nil).with(a.own)
	second := a.call("control_page", nil).Elements[1].Selector
	a.eval("draw(), 0")
	a.click(second)
	s.expect("2")

	a.eval("ids.shift(), draw(), 0")
	equal(t, b.call("control_page", nil).Elements[1].Selector, second)
	for range 2 {
		a.fail("control_click", args{"selector": second}, "element_not_found", "Item 2", "Item 3")
	}
	b.click(second)
	a.click(a.call("control_page", nil).Elements[0].Selector)
	s.expect("3", "2")
}

func TestSecretsStayOutOfReplies(t *testing.T) {
	a, s := openPage(t, "")
	for name, reveal := range map[string]string{
		"shown":   "word.type = 'text'",
		"swapped": "word.replaceWith(Object.assign(document.createElement('input'), {id: 'word', value: word.value}))",
	} {
		t.Log(name)
		a.visit(s.page(`<input id=user value=ann><input id=word type=password autofocus>`))
		// No call of Cubby's looks at the field before it is revealed.
		a.eval("word.focus(), document.execCommand('insertText', false, 'hunter2'), " + reveal + ", 0")
		a.holds("word.type + word.value === 'texthunter2'")
		page := a.call("control_page", nil)
		lacks(t, page.raw, "hunter2")
		contains(t, page.raw, `"ann"`)
	}

	address := strings.Replace(s.page(`<a href=next>Next</a>`), "//", "//ann:hunter2@", 1)
	replies := []reply{a.call("control_navigate", args{"url": address}), a.call("control_page", nil), a.call("control_tabs", nil)}
	if slices.ContainsFunc(replies, func(r reply) bool { return strings.Contains(r.raw, "hunter2") }) {
		t.Fatal(fmt.Sprint(replies))
	}
	contains(t, replies[2].raw, s.URL+"/page")
}
