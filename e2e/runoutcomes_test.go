//go:build linux

package e2e

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestARunSaysDoneOnlyOnEvidence(t *testing.T) {
	a, s := sharedCubby(t).agent("sse"), newSite(t)
	s.HandleFunc("/save", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(100 * time.Millisecond)
		s.record(r.FormValue("status"))
		status, _ := strconv.Atoi(r.FormValue("status"))
		w.WriteHeader(status)
	})
	open := args{"tool": "navigate", "arguments": args{"url": s.page(`<script>const save = (status, at = '') => fetch(at + '/save?status=' + status, {method: 'POST', mode: 'no-cors'})</script>
		<input> <button onclick="save(204, '` + crossSite(s.URL) + `')">Counted</button>
		<button onclick="save(200)">Save</button> <button onclick="save(500)">Break</button> <button>Close</button>
		<button onclick="confirm('Sure?') && save(201)">Delete</button> <button onclick="save(403).then(() => alert('No'))">Denied</button>`)}}
	click := func(name string) args { return args{"tool": "click", "arguments": args{"selector": "text=" + name}} }
	accept := args{"tool": "dialog", "arguments": args{"accept": true}}
	for _, c := range []struct {
		steps             []args
		outcome, received string
	}{
		{[]args{open, click("Save"), {"tool": "click", "arguments": args{"selector": "text=Close"}, "optional": true}}, "done", "200"},
		{[]args{open, {"tool": "fill", "arguments": args{"selector": "input", "value": "a"}}, click("Counted"), {"tool": "page"}}, "unconfirmed", "204"},
		{[]args{open, click("Break"), click("Close")}, "unconfirmed", "500"},
		{[]args{open, click("Delete"), accept}, "done", "201"},
		{[]args{open, click("Delete")}, "unconfirmed", ""},
		{[]args{open, click("Denied"), accept}, "failed", "403"},
		{[]args{{"tool": "navigate", "arguments": args{"url": s.URL + "/missing"}}, {"tool": "page", "as": "text"}}, "failed", ""},
	} {
		run := a.taskRun(args{"browsers": []string{sharedName}, "steps": c.steps})
		if run.Results[0].Outcome != c.outcome {
			t.Errorf("%v: want %s, got %s", c.steps, c.outcome, a.call("task_run", args{"run": run.Run}).raw)
		}
		s.expect(strings.Fields(c.received)...)
	}
}

func TestARunsResultsArePagedWithoutAGap(t *testing.T) {
	a, s := sharedCubby(t).agent("http"), newSite(t)
	s.HandleFunc("/late", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(200 * time.Millisecond)
		_, _ = w.Write([]byte(strings.Repeat("late ", 3000)))
	})
	page := s.page(`<p id=p>Loading</p><script>fetch('/late').then(r => r.text()).then(text => p.textContent = location.search + text)</script>`)
	run := a.taskRun(args{"browsers": []string{sharedName}, "rows": []args{{"n": 1}, {"n": "a&b"}, {"n": 3}}, "steps": []args{
		{"tool": "navigate", "arguments": args{"url": page + "?{{n}}"}}, {"tool": "page", "as": "text"},
	}})
	contains(t, run.Note, "nextOffset")
	equal(t, len(run.Results), 3)
	for i, want := range []string{"?1late", "?a%26blate", "?3late"} {
		contains(t, run.Results[i].Values["text"].(string), want)
	}
}

func TestARunNoticesAnAccountThatChangesOnTheWay(t *testing.T) {
	a, s := openPage(t, "")
	forgetChecks(t)
	signIn := s.serveAccount()
	signIn("ann")
	a.expectAccount(args{"url": s.URL + "/me", "selector": "#me"}, "signed_in ann")
	s.HandleFunc("/login", func(w http.ResponseWriter, _ *http.Request) { writeHTML(w, "Sign in") })
	s.HandleFunc("/post", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("text") == "expired" {
			http.Redirect(w, r, "/login", http.StatusFound)
			return
		}
		s.record(r.FormValue("text"))
		signIn("bob")
		writeHTML(w, "Posted")
	})
	call := args{"browsers": []string{sharedName}, "rows": []args{{"text": "expired"}, {"text": "as ann"}, {"text": "as bob"}}, "steps": []args{
		{"tool": "navigate", "arguments": args{"url": s.page(`<form method=post action=/post><input name=text><button>Post</button></form>`)}},
		{"tool": "fill", "arguments": args{"selector": "input", "value": "{{text}}"}},
		{"tool": "click", "arguments": args{"selector": "button"}},
	}}
	run := a.taskRun(call)
	equal(t, run.outcomes(), []string{"unconfirmed", "done", "other_account"})

	signIn("ann")
	repeated := a.taskRun(call)
	contains(t, repeated.Note, "Nothing ran now", "resume")
	equal(t, a.taskRun(args{"run": repeated.Run, "action": "resume"}).outcomes(), []string{"unconfirmed", "done", "done"})
	s.expect("as ann", "as bob")
}

func TestACorrectedTaskLeavesAButtonThatHasWrittenAlone(t *testing.T) {
	a, s := sharedCubby(t).agent("sse"), newSite(t)
	open := args{"tool": "navigate", "arguments": args{"url": s.page(`<button onclick="report('checked in')">Check in</button><input>`)}}
	outcomeWith := func(last args) string {
		return a.taskRun(args{"browsers": []string{sharedName}, "steps": []args{open, clickOn("button").step(), last}}).Results[0].Outcome
	}
	equal(t, outcomeWith(fillStep("button", "a")), "failed")
	equal(t, outcomeWith(fillStep("input", "a")), "refused")
	s.expect("checked in")
}
