//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cubby/internal/activity"
)

// foreignPage reports whatever reaches it. Its words must be in no reply.
const foreignPage = `<title>SECRET title</title><p>SECRET text</p><button>Pay</button><input><table><tr><td>SECRET row</table>
<script>console.log('SECRET log'); for (const type of ['mousedown', 'keydown', 'input', 'wheel']) addEventListener(type, () => report('foreign ' + type), true)</script>`

// ruledTab is a tab of the shared browser, in which agents may use 127.0.0.1 and not localhost.
type ruledTab struct {
	agent
	site *site
	// foreign is the address of foreignPage on localhost.
	foreign string
}

// openRuled shows html, in which FOREIGN stands for the foreign page's address.
func openRuled(t *testing.T, html string) ruledTab {
	a, s := openPage(t, "")
	before := a.call("control_tabs", nil).Tabs
	r := ruledTab{a.with(args{"tabId": a.call("control_tab", args{"action": "open"}).Tab.ID}), s, crossSite(s.page(foreignPage)) + "?SECRET"}
	t.Cleanup(func() {
		shared.mustRun("sites", sharedName, "all")
		for _, opened := range a.call("control_tabs", nil).Tabs {
			if !slices.ContainsFunc(before, func(old tab) bool { return old.ID == opened.ID }) {
				a.call("control_tab", args{"action": "close", "tabId": opened.ID})
			}
		}
	})
	s.Handle("/away", http.RedirectHandler(r.foreign, http.StatusFound))
	contains(t, shared.mustRun("sites", sharedName, s.URL+"/any/path"), ": 127.0.0.1\n")
	r.visit(s.page(strings.ReplaceAll(html, "FOREIGN", r.foreign)))
	return r
}

// withheld makes a call that ends with this code, and whose reply has nothing of the other site.
func (r ruledTab) withheld(tool string, given args, code string) reply {
	r.t.Helper()
	got := r.fail(tool, given, code)
	lacks(r.t, got.raw, "SECRET", "localhost")
	equal(r.t, len(got.images) > 0, tool == "control_screenshot" && code == "")
	return got
}

// expectUntouched requires that nothing has reached the foreign page.
func (r ruledTab) expectUntouched() {
	r.t.Helper()
	r.visit(r.site.page("<script>report('end')</script>"))
	r.site.expect("end")
}

func TestASiteRuleHoldsInATabOfAnotherSite(t *testing.T) {
	r := openRuled(t, `<a href=/away>Away</a><table><tr><th>Name<tr><td>Ada<tr><td>Lin</table>`)
	for tool, given := range map[string]args{"control_navigate": nil, "control_research_query": nil, "control_tab": {"action": "open"}} {
		r.with(given).fail(tool, args{"url": crossSite(r.site.URL) + "/report"}, "forbidden", "127.0.0.1")
	}
	r.in(sharedName).fail("local_launch", args{"url": crossSite(r.site.URL) + "/report"}, "forbidden")
	r.fail("control_navigate", args{"url": "chrome://history"}, "forbidden")
	r.call("control_logs", args{"kind": "console"})
	r.call("control_logs", args{"kind": "network"})

	t.Log("a click that leads away has happened, and the next step is refused")
	batch := r.withheld("control_batch", args{"observe": true, "steps": []args{
		{"tool": "click", "arguments": args{"selector": "a"}}, {"tool": "exec", "arguments": args{"expression": "report('exec')"}},
	}}, "forbidden")
	equal(t, batch.FailedStep, 2)
	for _, call := range []struct {
		tool  string
		given args
	}{
		{"page", nil}, {"page", args{"format": "outline"}}, {"extract", nil}, {"screenshot", nil}, {"exec", args{"expression": "report('exec')"}},
		{"click", args{"selector": "button"}}, {"fill", args{"selector": "input", "value": "a"}}, {"press", args{"key": "a"}},
		{"mouse", args{"action": "click", "x": 20, "y": 20}}, {"logs", args{"kind": "console"}}, {"logs", args{"kind": "network"}},
		{"wait", args{"until": "text", "value": "text"}}, {"wait", args{"until": "url", "value": "page", "timeoutMs": 0}},
		{"tab", args{"action": "reload"}}, {"tab", args{"action": "close"}}, {"dialog", args{"accept": true}},
	} {
		r.withheld("control_"+call.tool, call.given, "forbidden")
	}
	lacks(t, r.in(sharedName).call("control_tabs", nil).raw, "SECRET", "localhost")

	t.Log("the way back is open, and the logs have nothing of the visit")
	r.withheld("control_tab", args{"action": "back"}, "")
	r.withheld("control_tab", args{"action": "forward"}, "forbidden")
	r.eval("console.log('own log')")
	contains(t, r.withheld("control_logs", args{"kind": "console"}, "").raw, "own log")
	contains(t, r.withheld("control_logs", args{"kind": "network"}, "").raw, "/away")

	contains(t, r.withheld("control_extract", args{"next": "a"}, "").raw, "Ada", `"complete":false`, "has not allowed")

	t.Log("a redirect is refused, and a blank page that the other site has made is that site's")
	r.withheld("control_research_query", args{"url": r.site.URL + "/away", "waitMs": 0}, "forbidden")
	r.withheld("control_navigate", args{"url": r.site.URL + "/away", "observe": true}, "forbidden")
	r.withheld("control_navigate", args{"url": "about:blank"}, "")
	r.withheld("control_exec", args{"expression": "origin"}, "forbidden")
	r.expectUntouched()

	t.Log("the other site was loaded all the same")
	shared.mustRun("sites", sharedName, "all")
	contains(t, r.call("control_logs", args{"kind": "console"}).raw, "SECRET log")
}

func TestASiteRuleHoldsForFrames(t *testing.T) {
	r := openRuled(t, `<style>iframe { position: absolute; left: 0; width: 300px; height: 100px }</style><p id=own>Own text</p>
<iframe id=same style="top: 60px" srcdoc="Own frame <iframe id=inner width=200 height=40 src=/away></iframe>"></iframe>
<iframe id=other style="top: 180px" src=/away></iframe><iframe src=/away style="display: none"></iframe>`)
	for _, given := range []args{{"frames": true}, {"format": "outline"}, {"format": "markdown"}} {
		read := r.withheld("control_page", given, "")
		contains(t, read.Text+read.Note, "Own text", "Own frame", "has not allowed")
		equal(t, read.SkippedFrames, 2)
	}
	r.withheld("control_page", args{"selector": "#other >>> p"}, "forbidden")
	r.withheld("control_wait", args{"until": "text", "value": "Pay", "timeoutMs": 0}, "timeout")
	r.withheld("control_click", args{"selector": "#same >>> #inner >>> button"}, "forbidden")
	r.withheld("control_click", args{"selector": "#other"}, "forbidden")
	r.withheld("control_fill", args{"selector": "#other >>> input", "value": "a"}, "forbidden")
	r.withheld("control_mouse", args{"action": "click", "x": 50, "y": 220}, "forbidden")
	r.withheld("control_mouse", args{"action": "click", "x": 150, "y": 100}, "forbidden")
	r.withheld("control_mouse", args{"action": "click", "x": 20, "y": 72}, "")
	r.eval("other.focus()")
	r.withheld("control_press", args{"key": "a"}, "forbidden")
	r.withheld("control_exec", args{"expression": "new Promise(done => { other.onload = () => done(); other.src += '?again' })", "observe": true}, "")

	for _, given := range []args{nil, {"fullPage": true}, {"selector": "#other"}, {"selector": "#same"}} {
		r.withheld("control_screenshot", given, "forbidden")
	}
	r.withheld("control_screenshot", args{"selector": "#own"}, "")
	r.eval("other.style.top = '5000px', same.remove()")
	r.withheld("control_screenshot", nil, "")
	r.withheld("control_screenshot", args{"selector": "#other"}, "forbidden")
	r.expectUntouched()
}

func TestASiteRuleHoldsForWhatAnActionSetsOff(t *testing.T) {
	r := openRuled(t, `<a id=popup href=/away target=_blank>Open</a> <a id=file href=/file>Get</a> <a id=sso href=/sso>Sign in</a> <iframe name=pane></iframe><a id=asks href=/asks target=pane>Ask</a>`)
	s := r.site
	opened := r.withheld("control_click", args{"selector": "#popup"}, "").OpenedTabs
	equal(t, len(opened), 1)
	popup := ruledTab{agent: r.with(args{"tabId": opened[0].ID})}
	eventually(t, "the pop-up is refused", func() bool { return popup.try("control_page", nil).Error.Code == "forbidden" })
	popup.withheld("control_screenshot", nil, "forbidden")
	r.call("control_tab", args{"action": "activate"})

	s.Handle("/file", http.RedirectHandler(crossSite(s.page("", "Content-Disposition", "attachment; filename=SECRET.txt")), http.StatusFound))
	contains(t, r.withheld("control_click", args{"selector": "#file"}, "").Note, "download")
	r.withheld("control_logs", args{"kind": "downloads"}, "")

	t.Log("a sign-in passes through the other site, and a wait outlasts it")
	signedIn := make(chan struct{})
	s.HandleFunc("/approval", func(_ http.ResponseWriter, request *http.Request) {
		select {
		case <-signedIn:
		case <-request.Context().Done():
		}
	})
	s.Handle("/sso", http.RedirectHandler(crossSite(s.page(`<title>SECRET</title><script>fetch('/approval').then(() => location = '`+s.page("Welcome")+`?home')</script>`)), http.StatusFound))
	start := r.call("control_page", nil).URL
	contains(t, r.withheld("control_click", args{"selector": "#sso", "observe": true}, "").Note, "has not allowed")
	back := r.later("control_wait", args{"until": "url", "value": "?home"})
	close(signedIn)
	contains(t, back().Tab.URL, "?home")

	t.Log("a dialog of another site's frame is neither shown nor answered")
	r.visit(start)
	s.Handle("/asks", http.RedirectHandler(crossSite(s.page(`<script>confirm('SECRET question') && report('accepted')</script>`)), http.StatusFound))
	r.withheld("control_click", args{"selector": "#asks"}, "")
	eventually(t, "the dialog is open", func() bool { return r.try("control_page", nil).Error.Code == "dialog_open" })
	r.withheld("control_page", nil, "dialog_open")
	r.withheld("control_dialog", args{"accept": true}, "forbidden")
	r.expectUntouched()
	s.runBetweenCalls(r.agent, "report(confirm('Own question'))")
	eventually(t, "an own dialog is shown", func() bool { return r.try("control_page", nil).Dialog.Message == "Own question" })
	r.call("control_dialog", args{"accept": true})
	s.expect("true")

	t.Log("a narrower rule ends a call")
	running := r.later("control_exec", args{"expression": "report('running'), new Promise(() => {})"})
	s.expect("running")
	shared.mustRun("sites", sharedName, "example.test")
	equal(t, running().Error.Code, "forbidden")
}

func TestAnAgentHasOnlyItsOwnBrowsers(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	c.writeSettings(`{"loginDomains": ["localhost"]}`)
	other := c.agent("http")
	bank, _ := other.open("Bank", "about:blank")
	bank.visit(crossSite(s.URL) + "/account")
	bank.eval("document.cookie = 'user=ada'")
	contains(t, c.mustRun("allow", "codex", "none"), "cubby connect codex")
	c.mustRun("connect", "codex")
	codex := c.relay(c.codexArgs()...)
	work, _ := codex.create("Work", s.page(""))
	expectBrowsers(other, "")
	c.mustRun("allow", "other", "all")
	copyLogin := args{"sourceIsolationName": "Bank", "targetIsolationName": "Work", "domains": []string{"localhost"}}
	expectBankHidden := func() {
		t.Helper()
		replies := codex.in("Bank").fail("control_exec", args{"expression": "report('bank')"}, "unknown_instance").raw +
			codex.in("bank").fail("local_create", args{"defaultUrl": s.URL + "/report"}, "unknown_instance").raw +
			codex.in("Typo").fail("local_launch", nil, "unknown_instance").raw +
			codex.fail("control_loginState_copy", copyLogin, "unknown_instance").raw
		for _, list := range []string{"local_instances", "local_materialize", "control_connections"} {
			replies += codex.call(list, nil).raw
		}
		lacks(t, strings.ToLower(replies), "bank")
		work.awaitTrue("typeof report === 'function'")
		work.eval("report('work')")
		s.expect("work")
	}
	expectBankHidden()

	t.Log("a login is copied only for a site of both browsers")
	c.mustRun("sites", "Work", "127.0.0.1")
	other.fail("control_loginState_copy", copyLogin, "forbidden", "only these sites")

	t.Log("damage to the rules lifts none, even after a resume")
	c.quit()
	writeFile(t, filepath.Join(c.home, "control.json"), "{")
	c.start()
	work.fail("control_tabs", nil, "paused")
	_, report := c.run("doctor")
	contains(t, report, "They cannot be read")
	c.mustRun("resume")
	expectBankHidden()
	work.fail("control_navigate", args{"url": crossSite(s.URL)}, "forbidden")
	contains(t, c.mustRun("list"), "only these sites, with their subdomains: 127.0.0.1", "Codex may use only these browsers, and those that it creates: Work")

	for _, mistake := range [][]string{{"allow", "kodex", "all"}, {"allow", "codex", "all", "Work"}, {"allow", "codex", "none", "Work"}, {"sites", "Work", ""}, {"sites", "Work", "all", "a.test"}} {
		code, _ := c.run(mistake...)
		equal(t, code, 2)
	}
	c.mustRun("sites", "Work", "all")
	lacks(t, work.call("control_research_query", args{"url": crossSite(s.URL) + "/account", "waitMs": 0}).Text, "ada")
	c.mustRun("allow", "codex", "all")
	equal(t, codex.call("control_loginState_copy", copyLogin).Copied, 1)
}

func TestTheRecordTellsTheStoryWithoutWhatWasTyped(t *testing.T) {
	t.Parallel()
	// The shared browser would leave out of the names whatever other tests have typed.
	c, s := startCubby(t), newSite(t)
	a, _ := c.agent("sse").open("Work", s.page(""))
	a.call("control_wait", args{"until": "url", "value": s.URL})
	form := s.page(`<label>Title <input id=title oninput="find.textContent = 'Search for ' + value"></label> <button id=find>Search</button>
<label><input id=tick type=checkbox> Repeat <input value=MARKcount> times</label>
<div id=note contenteditable aria-label=Note><p>MARK draft <a href=#>MARK link</a></p></div>
<div id=bare role=textbox contenteditable aria-labelledby=bare>MARK own</div> <div id=combo role=combobox tabindex=0>MARK chosen</div>
<div><span>MARK tag</span><input id=tags role=combobox></div> <p id=sent>MARK sent</p> <a id=link href=#>https://a.test/MARK?MARK=1</a> <button id=merge><b>Merge</b></button> <button id=off disabled>Undo</button>
<iframe src="` + crossSite(s.page(`<button onclick="report('framed')">Approve</button>`)) + `"></iframe>
<script>const find = document.getElementById('find')</script>`)
	s.Handle("/start", http.RedirectHandler(form, http.StatusFound))
	steps := []args{
		{"tool": "navigate", "arguments": args{"url": crossSite(s.URL) + "/start?MARK"}}, {"tool": "wait", "arguments": args{"until": "load"}},
		{"tool": "fill", "arguments": args{"selector": "#title", "value": "MARK typed"}}, {"tool": "press", "arguments": args{"key": "End"}},
		{"tool": "exec", "arguments": args{"expression": "document.getElementById('title').value = '' // MARK"}},
	}
	for _, selector := range []string{"#find", "#tick", "#note p", "#bare", "#combo", "#tags", "#sent", "#link", "#merge b", "iframe >>> button", "#off", "#merge"} {
		steps = append(steps, args{"tool": "click", "arguments": args{"selector": selector}})
	}
	a.fail("control_batch", args{"steps": steps}, "element_not_actionable")
	s.expect("framed")
	a.call("control_mouse", args{"action": "drag", "selector": "#merge", "toSelector": "#find"})

	var record struct{ Activity []activity.Entry }
	decode(t, c.mustRun("activity", "--json"), &record)
	var story []string
	for _, e := range record.Activity[len(record.Activity)-len(steps)-1:] {
		host, _, _ := strings.Cut(e.Site, ":")
		story = append(story, fmt.Sprintf("%d %s%s %q %s %s", e.Step, strings.TrimPrefix(e.Tool, "control_"), e.Action, e.Control, host, e.Outcome))
		equal(t, fmt.Sprint(e.Agent, e.Instance, len(e.BrowserIDs)), "otherWork1")
	}
	equal(t, strings.Join(story, "\n"), `1 navigate "" 127.0.0.1 ok
2 wait "" 127.0.0.1 ok
3 fill "Title" 127.0.0.1 ok
4 press "Title" 127.0.0.1 ok
5 exec "" 127.0.0.1 ok
6 click "Search for …" 127.0.0.1 ok
7 click "" 127.0.0.1 ok
8 click "Note" 127.0.0.1 ok
9 click "" 127.0.0.1 ok
10 click "" 127.0.0.1 ok
11 click "" 127.0.0.1 ok
12 click "" 127.0.0.1 ok
13 click "https://a.test" 127.0.0.1 ok
14 click "Merge" 127.0.0.1 ok
15 click "Approve" localhost ok
16 click "Undo" 127.0.0.1 element_not_actionable
0 batch "" 127.0.0.1 element_not_actionable
0 mousedrag "Merge" 127.0.0.1 ok`)
}
