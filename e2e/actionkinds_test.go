//go:build linux

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// controlsPage reports whatever any of its controls does. Its links lead to /landed.
const controlsPage = `<title>Controls</title><form onsubmit="report('submit'); return false">
<label>Name <input id=name></label> <label id=tick><input type=checkbox onchange="report('tick')"> Agree</label>
<select id=size onchange="report('size')"><option>S<option>L</select> <input id=range type=range onchange="report('range')">
<input id=file type=file> <button id=send>Send</button></form>
<a id=plain href=/landed><b>Plain</b></a> <a id=listened href=/landed>Listened</a> <a id=delegated href=/landed class=deletes>Delegated</a>
<a id=js href="javascript:report('js')">js</a> <a id=hash href=# class=deletes>hash</a> <a id=role href=/landed role=button>role</a>
<a id=method href=/landed data-method=delete>method</a> <a id=inline href=/landed onclick="report('inline')">inline</a>
<a href=/landed><button id=inner onclick="report('inner')">inner</button></a> <div id=host></div><div id=editor contenteditable>Text</div>
<p><a id=swapped href=/landed onmouseover="this.outerHTML = '<button id=swapped onclick=report(1)>Swapped for a button</button>'">Swapped</a>
<table><tr><th>Row<tr><td>1<tr><td>2</table><button id=next onclick="report('next')">Next</button>
<iframe id=frame srcdoc="<button onclick=parent.report(2)>Framed</button>"></iframe>
<button id=corner style="position:fixed; left:0; bottom:0; width:90px; height:60px" onclick="report('corner')">Corner</button>
<script>
for (const type of ['mousedown', 'click']) listened.addEventListener(type, () => report('listened'));
document.addEventListener('click', e => e.target.matches('.deletes') && report('delegated'));
host.attachShadow({mode: 'open'}).innerHTML = '<button onclick="report(3)">Shadowed</button><a href=/landed>Shadow link</a>';
</script>`

type attempt struct {
	tool  string
	given args
}

func clickOn(selector string) attempt { return attempt{"control_click", args{"selector": selector}} }

func (at attempt) step() args { return args{"tool": at.tool, "arguments": at.given} }

// inMode puts the shared browser in a mode for the rest of the test.
func (a agent) inMode(mode string) {
	c := a.cubby
	c.mustRun("mode", sharedName, mode)
	a.t.Cleanup(func() { c.mustRun("mode", sharedName, "full") })
}

func submittingAttempts(a agent) []attempt {
	height, _ := a.eval("innerHeight").(float64)
	all := []attempt{
		{"control_click", args{"selector": "#send", "input": "scripted"}},
		{"control_mouse", args{"action": "click", "x": 20, "y": height - 20}},
		{"control_mouse", args{"action": "doubleClick", "selector": "#plain"}},
		{"control_mouse", args{"action": "drag", "selector": "#range", "toSelector": "#send"}},
		{"control_press", args{"key": "Enter", "selector": "#name"}},
		{"control_press", args{"key": "Space", "selector": "#send"}},
		{"control_press", args{"key": "ArrowDown", "selector": "#size"}},
		{"control_fill", args{"selector": "#name", "value": "a\n", "mode": "keys"}},
		{"control_fill", args{"selector": "#tick", "value": "true"}},
		{"control_fill", args{"selector": "#size", "value": "L"}},
		{"control_choose", args{"selector": "#size", "options": []string{"L"}}},
		{"control_extract", args{"next": "#next"}},
		{"control_exec", args{"expression": "report('script')"}},
		{"control_navigate", args{"url": "data:text/html,<h1>Script</h1>"}},
		{"control_batch", args{"steps": []args{{"tool": "page"}, clickOn("#send").step()}}},
	}
	for _, selector := range strings.Fields("#js #hash #role #method #inline #inner #tick #swapped text=Framed text=Shadowed") {
		all = append(all, clickOn(selector))
	}
	return all
}

func openControls(t *testing.T) (a agent, s *site, address string) {
	a, s = openPage(t, controlsPage)
	s.HandleFunc("/landed", func(w http.ResponseWriter, _ *http.Request) {
		s.record("landed")
		writeHTML(w, "Landed")
	})
	return a, s, fmt.Sprint(a.eval("location.href"))
}

func TestBrowseFollowsPlainLinksAndDoesNothingElse(t *testing.T) {
	a, s, address := openControls(t)
	attempts := submittingAttempts(a)
	a.inMode("browse")
	for _, at := range append(attempts, attempt{"control_fill", args{"selector": "#name", "value": "a"}}, attempt{"control_dialog", args{"accept": true}}) {
		a.fail(at.tool, at.given, "forbidden", "browse")
	}
	a.fail("local_launch", args{"url": "data:text/html,Script"}, "forbidden")
	a.call("control_mouse", args{"action": "hover", "selector": "#send"})
	for _, at := range []attempt{
		clickOn("#plain b"), clickOn("#listened"), clickOn("#delegated"), clickOn("text=Shadow link"),
		{"control_click", args{"selector": "#listened", "input": "scripted"}},
	} {
		a.call(at.tool, at.given)
		s.expect("landed")
		a.call("control_navigate", args{"url": address})
		a.call("control_wait", args{"until": "load"})
	}
	last := s.page(`<table><tr><th>Row<tr><td>c<tr><td>d</table>`)
	a.call("control_navigate", args{"url": s.page(fmt.Sprintf(`<table><tr><th>Row<tr><td>a<tr><td>b</table><a href=%q>Next</a>`, last))})
	a.call("control_wait", args{"until": "load"})
	contains(t, a.call("control_extract", args{"next": "text=Next"}).raw, `["a"]`, `["d"]`)
}

func TestAskLetsAgentsTypeAndHoldsAllElse(t *testing.T) {
	a, s, address := openControls(t)
	attempts, person := submittingAttempts(a), a.cubby.windowAPI()
	a.inMode("ask")
	a.fill("#editor", "Two\nlines")
	a.call("control_fill", args{"selector": "#name", "value": "Ann Lee", "mode": "keys"})
	a.call("control_press", args{"key": "Space"})
	for _, at := range attempts {
		pending := a.laterHeld(at.tool, at.given)
		person.do("answer", args{"id": person.awaitRequest(), "comment": "Not now"})
		if r := pending(); r.Error.Code != "declined" || !strings.Contains(r.Error.Message, "Not now") {
			t.Fatalf("%v: %s", at, r.raw)
		}
	}
	for _, at := range []struct {
		attempt
		report string
	}{
		{attempt{"control_fill", args{"selector": "#tick", "value": "true"}}, "tick"},
		{attempt{"control_choose", args{"selector": "#size", "options": []string{"L"}}}, "size"},
		{attempt{"control_press", args{"key": "Enter", "selector": "#name"}}, "submit"},
		{attempts[0], "submit"}, {attempts[1], "corner"}, {clickOn("text=Framed"), "2"},
		{attempt{"control_exec", args{"expression": "report('script'), confirm('Sure?') && report('sure')"}}, "script"},
		{attempt{"control_dialog", args{"accept": true}}, "sure"},
	} {
		if r := a.callApproved(at.tool, at.given); r.Error.Code != "" && r.Dialog.Type == "" {
			t.Fatalf("%v: %s", at, r.raw)
		}
		s.expect(at.report)
	}
	a.click("#plain")
	s.expect("landed")

	// Nothing of a batch runs before its approval, also where its form is on a page that it has yet to open.
	steps := []args{{"tool": "navigate", "arguments": args{"url": address}}, {"tool": "fill", "arguments": args{"selector": "#name", "value": "Bo"}}, clickOn("#send").step()}
	pending := a.laterHeld("control_batch", args{"steps": steps})
	person.awaitRequest()
	contains(t, a.call("control_page", nil).URL, "/landed")
	person.approve()
	equal(t, pending().Error.Message, "")
	s.expect("submit")
}

func TestASitesModeHoldsInItsFramesAndInTheMiddleOfABatch(t *testing.T) {
	a, s := openPage(t, "")
	bank := crossSite(s.page(`<label>Sum <input></label><button onclick="report('paid')">Pay</button>`))
	shop := s.page(fmt.Sprintf(`<button onclick="report('ordered')">Order</button><a href=%q>Bank</a><iframe src=%[1]q></iframe>`, bank))
	a.visit(shop)
	c, person := a.cubby, a.cubby.windowAPI()
	t.Cleanup(func() { c.mustRun("mode", sharedName, "default", "localhost") })
	c.mustRun("mode", sharedName, "read-only", "localhost")
	a.fail("control_click", args{"selector": "text=Pay"}, "forbidden", "read-only")
	a.fail("control_click", args{"selector": "iframe"}, "forbidden", "read-only")
	a.fail("control_fill", args{"selector": "label=Sum", "value": "1"}, "forbidden", "read-only")

	c.mustRun("mode", sharedName, "ask", "localhost")
	batch := args{"steps": []args{clickOn("text=Order").step(), {"tool": "screenshot"}, clickOn("text=Bank").step(), clickOn("text=Pay").step()}}
	// The first call is given up, as by a client whose time is over.
	ctx, giveUp := context.WithCancel(t.Context())
	go func() { _, _ = a.send(ctx, "control_batch", batch) }()
	id := person.awaitRequest()
	s.expect("ordered")
	contains(t, person.do("view", nil), `"stepsDone":3`)
	giveUp()
	eventually(t, "the first call has ended", func() bool { return strings.Contains(person.do("activity", nil), `"steps":4,"outcome":"cancelled"`) })
	person.do("answer", args{"id": id, "done": true})
	done := a.call("control_batch", batch)
	equal(t, len(done.Results), 4)
	equal(t, len(done.images), 1)
	s.expect("paid")
}
