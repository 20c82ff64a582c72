//go:build linux

package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

// Each of these is free in the mode ask by its tool, and could still send a form.
func TestFreeActionsSendNoForm(t *testing.T) {
	a, s := openPage(t, `<form method=post action=/report><input id=sum name=sum><button id=pay>Pay</button>
<input id=code oninput="value.length > 1 && pay.focus()"></form>`)
	person := a.cubby.windowAPI()
	a.inMode("ask")
	refusing := func(at attempt) {
		t.Helper()
		ended := make(chan reply, 1)
		go func() { ended <- a.try(at.tool, at.given) }()
		eventually(t, "the call has ended", func() bool {
			if strings.Contains(person.do("view", nil), `"held"`) {
				person.do("answer", args{"id": person.awaitRequest()})
			}
			return len(ended) > 0
		})
		r := <-ended
		if got := s.received(); len(got) > 0 {
			t.Errorf("%q has sent %q: %s", at, got, r.raw)
			s.expect(got...)
			a.call("control_navigate", args{"url": s.URL + "/page1"})
		}
	}
	for _, key := range []string{"\r", "\n"} {
		refusing(attempt{"control_press", args{"selector": "#sum", "key": key}})
	}
	refusing(attempt{"control_fill", args{"selector": "#sum", "value": "1\t 2", "mode": "keys"}})
	refusing(attempt{"control_fill", args{"selector": "#code", "value": "12 3", "mode": "keys"}})
	a.fill("#sum", "5")
	a.callApproved("control_click", args{"selector": "#pay"})
	s.expect("sum=5")
	refusing(attempt{"control_tab", args{"action": "reload"}})
}

func TestAHeldUpload(t *testing.T) {
	a, s := openPage(t, `<input id=file type=file onchange="report(files[0].name)">`)
	upload := args{"selector": "#file", "paths": []string{a.call("control_screenshot", args{"output": "file"}).Path}}
	person := a.cubby.windowAPI()
	a.inMode("ask")
	pending := a.laterHeld("control_upload", upload)
	id := person.awaitRequest()
	name := filepath.Base(upload["paths"].([]string)[0])
	contains(t, person.do("view", nil), name)
	person.do("answer", args{"id": id})
	equal(t, pending().Error.Code, "declined")
	s.expect()
	equal(t, a.callApproved("control_upload", upload).Error.Code, "")
	s.expect(name)
}

func TestAStricterModeEndsACallAndItsScript(t *testing.T) {
	a, s := openPage(t, "Page")
	release := make(chan struct{})
	s.HandleFunc("/wait", func(http.ResponseWriter, *http.Request) {
		s.record("waiting")
		<-release
	})
	pending := a.later("control_batch", args{"steps": []args{
		{"tool": "exec", "arguments": args{"expression": "fetch('/wait').then(() => report('leftover'))"}}, {"tool": "exec", "arguments": args{"expression": "report('second')"}},
	}})
	s.expect("waiting")
	a.inMode("ask")
	equal(t, pending().Error.Code, "forbidden")
	close(release)
	a.callApproved("control_exec", args{"expression": "report('last')"})
	s.expect("last")
}

func TestARunActsOnlyOnTheSitesOfItsCard(t *testing.T) {
	a, s := openPage(t, "")
	bank := crossSite(s.page(`<button onclick="report('paid')">Pay</button>`))
	s.Handle("/shop", http.RedirectHandler(bank, http.StatusFound))
	agent, person := a.cubby.agent("http"), a.cubby.windowAPI()
	a.inMode("ask")
	r := agent.callApproved("task_run", args{"browsers": []string{sharedName}, "steps": []args{
		{"tool": "navigate", "arguments": args{"url": s.URL + "/shop"}}, clickOn("text=Pay").step(),
	}})
	contains(t, r.raw, "needs_approval")
	s.expect()
	var run struct{ Run string }
	decode(t, r.raw, &run)
	pending := agent.laterHeld("task_run", args{"run": run.Run, "action": "resume"})
	person.awaitRequest()
	contains(t, person.do("view", nil), `"isResume":true`, `"sites":null`)
	person.approve()
	contains(t, pending().raw, `"outcome":"done"`)
	s.expect("paid")
}

func TestAPageWithATickerCanBeApproved(t *testing.T) {
	a, s := openPage(t, "")
	person, change := a.cubby.windowAPI(), make(chan struct{})
	s.HandleFunc("/fee", func(http.ResponseWriter, *http.Request) { <-change })
	a.visit(s.page(`<p id=ticker></p><div id=chat></div><p id=fee>Fee: 1</p><form onsubmit="report('paid'); return false"><button id=pay>Pay</button></form>
<script>let n = 0; setInterval(() => { ticker.textContent = 'Gold ' + n++; chat.innerHTML = '<p>Message ' + n }, 30);
fetch('/fee').then(() => { fee.textContent = 'Fee: 9'; report('changed') })</script>`))
	a.inMode("ask")
	pending := a.laterHeld("control_click", args{"selector": "#pay"})
	person.awaitRequest()
	contains(t, person.do("view", nil), `"changing":["Gold `)
	close(change)
	s.expect("changed")
	person.approve()
	contains(t, pending().Error.Message, "have changed")
	equal(t, a.callApproved("control_click", args{"selector": "#pay"}).Error.Message, "")
	s.expect("paid")
}
