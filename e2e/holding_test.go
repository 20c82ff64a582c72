//go:build linux

package e2e

import (
	"slices"
	"testing"
)

func TestAClickWithModifiers(t *testing.T) {
	a, s := openCase(t, "multi.html")
	a.eval("keys = []; onkeydown = onkeyup = (event) => { keys.push(event.type + event.key) }; true")
	a.call("control_click", args{"selector": "text=b.txt", "modifiers": []string{"Control"}})
	s.expect("b.txt ctrl=true shift=false")
	a.call("control_mouse", args{"action": "click", "selector": "text=c.txt", "modifiers": []string{"Shift", "Control"}})
	s.expect("c.txt ctrl=true shift=true")
	a.click("text=a.txt")
	s.expect("a.txt ctrl=false shift=false")
	equal(t, a.eval("keys.join()"), any("keydownControl,keyupControl,keydownShift,keydownControl,keyupControl,keyupShift"))

	next := s.page("next")
	a.visit(s.page(`<a href="` + next + `">Next</a>`))
	opened := a.call("control_click", args{"selector": "a", "modifiers": []string{"Control"}}).OpenedTabs
	equal(t, len(opened), 1)
	equal(t, opened[0].URL, next)
	a.call("control_tab", args{"action": "close", "tabId": opened[0].ID})
}

func TestALongPressAlwaysEnds(t *testing.T) {
	a, s := openCase(t, "hold.html")
	equal(t, a.call("control_click", args{"selector": "button", "holdMs": 1200}).Unconfirmed, false)
	s.expect("archived")

	a.visit(s.page(`<body style="height: 300px" onmousedown="since = event.timeStamp" onmouseup="report([event.timeStamp - since >= 300, event.altKey, event.x > 100].join())">`))
	a.call("control_mouse", args{"action": "drag", "x": 50, "y": 50, "toX": 250, "toY": 50, "holdMs": 300, "modifiers": []string{"Alt"}})
	s.expect("true,true,true")

	const log = `<script>seen = []; for (const type of ["keyup", "click"]) addEventListener(type, () => seen.push(type))</script>`
	hold := args{"selector": "button", "holdMs": 10_000, "modifiers": []string{"Shift"}}
	a.visit(s.page(log + `<button onpointerdown="report('down')" onpointerup="seen.push('up')">Hold</button>`))
	running := a.later("control_click", hold)
	eventually(t, "the button is down", func() bool { return slices.Contains(s.received(), "down") })
	shared.mustRun("pause")
	stopped := running()
	shared.mustRun("resume")
	equal(t, stopped.Error.Code, "paused")
	a.awaitTrue("seen.length >= 2")
	equal(t, a.eval("seen.sort().join()"), any("keyup,up"))

	a.visit(s.page(`<button onpointerdown="setTimeout(() => location = '` + s.page(log+"<button>Pay</button>") + `', 200)">Hold</button>`))
	contains(t, a.call("control_click", hold).Note, "let go early")
	a.holds("!seen.includes('click')")
}

func TestHeldKeysAreReleasedAfterADialog(t *testing.T) {
	a, _ := openPage(t, `<button id=ask onclick="confirm('Sure?')">Ask</button><button id=hold onmousedown="setTimeout(() => confirm('Sure?'), 50)">Hold</button>
		<script>seen = new Set(); for (const type of ["keyup", "mouseup", "click"]) addEventListener(type, () => seen.add(type), true)</script>`)
	for _, c := range []struct {
		selector string
		holdMs   int
		want     string
	}{{"#ask", 0, "click,keyup,mouseup"}, {"#hold", 10_000, "keyup"}} {
		equal(t, a.call("control_click", args{"selector": c.selector, "holdMs": c.holdMs, "modifiers": []string{"Shift"}}).Dialog.Type, "confirm")
		a.call("control_dialog", args{"accept": true})
		a.awaitTrue("seen.has('keyup')")
		equal(t, a.eval("[...seen].sort().join()"), any(c.want))
		a.eval("seen.clear()")
	}
}
