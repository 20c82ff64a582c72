//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"cubby/chrome"
)

type foundAccount struct{ Site, State, Account, Expected, Reason string }

// accounts calls control_account.
func (a agent) accounts(given args) []foundAccount {
	a.t.Helper()
	var got struct{ Accounts []foundAccount }
	decode(a.t, a.call("control_account", given).raw, &got)
	return got.Accounts
}

// expectAccount requires the state and the account of the one check that runs.
func (a agent) expectAccount(given args, want string) {
	a.t.Helper()
	got := a.accounts(given)
	if len(got) != 1 || strings.TrimSpace(got[0].State+" "+got[0].Account) != want {
		a.t.Errorf("%v: got %+v, want %s", given, got, want)
	}
}

// forgetChecks takes the shared browser's checks away when the test ends.
func forgetChecks(t *testing.T) {
	t.Cleanup(func() {
		must(t, os.RemoveAll(filepath.Join(shared.home, "instances", chrome.IDOf(sharedName), "accounts.json")))
	})
}

// serveAccount has /me name whoever the returned function was last given. An empty name is a server error.
func (s *site) serveAccount() (signIn func(name string)) {
	var user atomic.Value
	s.HandleFunc("/me", func(w http.ResponseWriter, _ *http.Request) {
		if user.Load() == "" {
			http.Error(w, "down", http.StatusBadGateway)
			return
		}
		writeHTML(w, fmt.Sprintf("<nav><b id=me>%s</b></nav>", user.Load()))
	})
	return func(name string) { user.Store(name) }
}

func TestAnotherAccountKeepsActionsOffItsSite(t *testing.T) {
	const form = `<button onclick="report('post')" style="width: 200px; height: 100px">Post</button><input oninput="report('typed')">`
	a, s := openPage(t, form)
	forgetChecks(t)
	signIn, tabs := s.serveAccount(), a.call("control_tabs", nil).Tabs
	signIn("ann")
	a.fail("control_account", args{"url": s.URL + "/me", "selector": "text=ann"}, "invalid_argument", "another account")
	a.expectAccount(args{"url": s.URL + "/me", "selector": "#me"}, "signed_in ann")
	equal(t, a.call("control_tabs", nil).Tabs, tabs)

	signIn("anna")
	a.expectAccount(args{"url": s.URL + "/me", "selector": "nav"}, "other_account anna")
	signIn("")
	a.expectAccount(nil, "unknown")
	contains(t, a.listInstances(), `"open":true`, `"expected":"ann"`)
	for tool, given := range map[string]args{
		"control_click": {"selector": "button"}, "control_fill": {"selector": "input", "value": "a"}, "control_press": {"key": "Enter"},
		"control_exec": {"expression": "report('script')"}, "control_mouse": {"action": "click", "x": 50, "y": 50},
	} {
		a.fail(tool, given, "other_account", `"anna"`, `"ann"`)
	}
	contains(t, a.call("control_page", nil).Text, "Post")
	a.call("control_mouse", args{"action": "hover", "selector": "button"})

	own := s.page(form)
	a.visit(crossSite(s.page(`<iframe src="` + own + `" style="position: fixed; inset: 0"></iframe><a href="` + own + `" style="float: right">On</a>`)))
	a.call("control_wait", args{"until": "text", "value": "Post"})
	a.fail("control_click", args{"selector": "iframe >>> button"}, "other_account")
	a.fail("control_click", args{"selector": "text=Post"}, "other_account")
	a.fail("control_mouse", args{"action": "click", "x": 50, "y": 50}, "other_account")
	steps := []args{{"tool": "control_click", "arguments": args{"selector": "a"}}, {"tool": "control_click", "arguments": args{"selector": "button"}}}
	equal(t, a.fail("control_batch", args{"steps": steps}, "other_account").FailedStep, 2)

	signIn("ann")
	a.expectAccount(nil, "signed_in ann")
	a.click("button")
	s.expect("post")
}

func (a agent) listInstances() string {
	a.own = nil
	return a.call("local_instances", nil).raw
}

// The cases that have to wait for a page run only with CUBBY_E2E_SLOW.
func TestAnAccountCheckJudgesByEvidence(t *testing.T) {
	a, s := openPage(t, "")
	forgetChecks(t)
	var serve atomic.Pointer[http.HandlerFunc]
	s.HandleFunc("/me", func(w http.ResponseWriter, r *http.Request) { (*serve.Load())(w, r) })
	page := func(html string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { writeHTML(w, html) }
	}
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	s.Handle("/down", status(http.StatusInternalServerError))
	serve.Store(new(page(`<img id=me title=ann width=20 height=20>`)))
	a.expectAccount(args{"url": s.URL + "/me", "selector": "#me"}, "signed_in ann")
	for _, c := range []struct {
		name   string
		serve  http.HandlerFunc
		want   string
		isSlow bool
	}{
		{"placeholder", page(`<b id=me>Guest</b><script>setTimeout(() => me.textContent = 'ann', 600)</script>`), "signed_in ann", false},
		{"denied", status(http.StatusForbidden), "signed_out", false},
		{"server error", status(http.StatusServiceUnavailable), "unknown", false},
		{"no answer", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "unknown", false},
		{"another host", http.RedirectHandler(crossSite(s.page(`<b id=me>ann</b>`)), http.StatusFound).ServeHTTP, "signed_out", true},
		{"sign-in page", http.RedirectHandler(s.page(`<h1 id=me>Welcome</h1><input type=password>`), http.StatusFound).ServeHTTP, "signed_out", true},
		{"password prompt", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", `Basic realm="a"`)
			w.WriteHeader(http.StatusUnauthorized)
		}, "signed_out", true},
		{"sign-in by script", page(`Shop<script>fetch('/never'); setTimeout(() => location = '/account', 300)</script>`), "signed_out", true},
		{"shadow root", page(`<x-name id=me></x-name><script>me.attachShadow({mode: 'open'}).innerHTML = '<b>ann</b>'</script>`), "signed_in ann", true},
		{"link", page(`<a id=me>Sign in</a>`), "signed_out", true},
		{"late", page(`Shop<b id=me></b><script>setTimeout(() => me.textContent = 'ann', 5000)</script>`), "signed_in ann", true},
		{"frames", page(`Shop<b id=me></b><script>requestAnimationFrame(() => me.textContent = 'ann')</script>`), "signed_in ann", true},
		{"remembered", page(`<b id=me>ann</b><script>setTimeout(() => me.textContent = 'bob', 1000)</script>`), "other_account bob", true},
		{"ticker", page(`<b id=me>ann</b><i id=n></i><script>setInterval(() => n.textContent = Math.random(), 30)</script>`), "signed_in ann", true},
		{"initials", page(`<b id=me title=Anna>A</b>`), "other_account A Anna", true},
		{"closed menu", page(`Shop<b id=me hidden>ann</b>`), "unknown", true},
		{"twice", page(`<b id=me>ann</b><b id=me>bob</b>`), "unknown", true},
		{"failed data", page(`Shop<script>fetch('/down')</script>`), "unknown", true},
		{"unanswered data", page(`Shop<script>fetch('/never')</script>`), "unknown", true},
		{"late unanswered data", page(`Shop<script>setTimeout(() => fetch('/never'), 3500)</script>`), "unknown", true},
		{"blank", page(`<div id=app></div>`), "unknown", true},
		{"dialog", page(`Shop<script>alert('a')</script>`), "unknown", true},
	} {
		if !c.isSlow || os.Getenv("CUBBY_E2E_SLOW") != "" {
			t.Run(c.name, func(t *testing.T) {
				serve.Store(&c.serve)
				own := a
				own.t = t
				own.expectAccount(nil, c.want)
			})
		}
	}
}

func TestARunChecksTheSiteThatItIsLedTo(t *testing.T) {
	a, s := openPage(t, "")
	forgetChecks(t)
	signIn := s.serveAccount()
	step := func(tool string, given args) args { return args{"tool": tool, "arguments": given} }
	var run taskRun
	outcomeOf := func(steps ...args) string {
		t.Helper()
		caller := a
		caller.own = nil
		got := caller.call("task_run", args{"browsers": []string{sharedName}, "steps": steps})
		decode(t, got.raw, &run)
		t.Log(got.raw)
		return run.Results[0].Outcome
	}
	signIn("ann")
	equal(t, outcomeOf(step("control_account", args{"url": s.URL + "/me", "selector": "#me"})), "done")

	form := s.page(`<button onclick="report('post')">Post</button>`)
	later := step("control_navigate", args{"url": crossSite(s.page(`<script>setTimeout(() => location = '` + form + `', 700)</script>`))})
	post := step("control_click", args{"selector": "button"})
	s.Handle("/on", http.RedirectHandler(form, http.StatusFound))
	equal(t, outcomeOf(later, post), "done")
	signIn("anna")
	equal(t, outcomeOf(later, post, step("control_page", args{})), "other_account")
	equal(t, outcomeOf(step("control_research_query", args{"url": crossSite(s.URL) + "/on", "waitMs": 0})), "other_account")
	equal(t, outcomeOf(step("control_navigate", args{"url": crossSite(s.page(`<iframe src="` + form + `"></iframe>`))}), step("control_click", args{"selector": "iframe >>> button"})), "other_account")
	signIn("")
	equal(t, outcomeOf(step("control_navigate", args{"url": s.URL + "/report"})), "failed")
	s.expect("post")
}

func TestThePersonChecksAClosedBrowser(t *testing.T) {
	c, s := startCubby(t), newSite(t)
	signIn, general := s.serveAccount(), c.agent("http")
	c.addPrepared("Shop", "about:blank")
	c.mustRun("group", "Shop", "店")
	w, site := c.windowAPI(), args{"name": "Shop", "site": strings.TrimPrefix(s.URL, "http://")}
	signIn("ann")
	contains(t, w.do("set-check", args{"name": "Shop", "url": s.URL + "/me", "selector": "#me"}), `"state":"signed_in"`, `"expected":"ann"`)
	contains(t, general.listInstances(), `"open":false`, `"groups":["店"]`, `"account":"ann"`)

	c.mustRun("pause")
	s.HandleFunc("/sign-in", func(http.ResponseWriter, *http.Request) { s.record("opened") })
	w.do("open-site", args{"name": "Shop", "url": s.URL + "/sign-in"})
	s.expect("opened")
	c.mustRun("resume")
	signIn("")
	contains(t, w.do("check-accounts", site), `"state":"unknown"`, "did not load")
	contains(t, general.listInstances(), `"open":true`)
}
