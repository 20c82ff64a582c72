//go:build linux

package e2e

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cubby/internal/app"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/gate"
	"cubby/internal/home"
	"cubby/internal/owner"
	"cubby/internal/policy"
	"cubby/internal/presence"
)

// lender is a Cubby inside the test's process, with real browsers. No tool shows a step's evidence, or stops between a run's steps.
type lender struct {
	*cubby
	app  *app.App
	stop func()
}

const lent = "Shop"

func newLender(t *testing.T, startPage string) *lender {
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	l := &lender{cubby: newCubby(t, withDevTools, "DISPLAY="+screen, "TEST_BROWSER_HOSTS=MAP *.shop.test 127.0.0.1, MAP other.test 127.0.0.1,")}
	l.addPrepared(lent, startPage)
	for _, variable := range l.env {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	l.serve()
	t.Cleanup(func() { l.stop() })
	return l
}

// serve starts the app. Its stop gives nothing back, as a kill would not.
func (l *lender) serve() {
	ctx, cancel := context.WithCancel(context.Background())
	own, err := app.New(ctx, home.Dir(l.home))
	must(l.t, err)
	server := httptest.NewServer(own.Hub)
	port := server.Listener.Addr().(*net.TCPAddr).Port
	must(l.t, own.Listening(port, port))
	l.app, l.stop = own, func() {
		cancel()
		server.Close()
		for _, conn := range own.Hub.All() {
			conn.Close()
		}
		own.Release()
	}
}

func (l *lender) admit() (context.Context, *gate.Pass) {
	caller := presence.NewCaller(auth.Principal{Kind: auth.Agent, ID: auth.OtherAgent}, "session", "test")
	ctx, pass, err := l.app.Gate.Admit(context.Background(), gate.Call{Caller: caller, Tool: "test", Effect: policy.Acts, Browsers: []string{lent}, Trace: l.app.Gate.Trace.Begin("test")})
	must(l.t, err)
	return ctx, pass
}

func (l *lender) borrow() *gate.Loan {
	l.t.Helper()
	ctx, pass := l.admit()
	loan, err := pass.Borrow(ctx, lent)
	must(l.t, pass.End(err))
	return loan
}

// send runs a method in a run's tab, or with nil as an agent's single call.
func (l *lender) send(in *gate.RunTab, method string, params args) (r reply, evidence gate.Evidence, err error) {
	ctx, pass := l.admit()
	answered, err := pass.Send(ctx, gate.Command{Browser: lent, Method: method, Params: params, Tab: in})
	if r.raw = string(answered.Result); r.raw != "" {
		decode(l.t, r.raw, &r)
	}
	return r, pass.Evidence(), pass.End(err)
}

func (l *lender) do(in *gate.RunTab, method string, params args) reply {
	l.t.Helper()
	r, _, err := l.send(in, method, params)
	must(l.t, err)
	return r
}

func (l *lender) tabOn(loan *gate.Loan, url string) *gate.RunTab {
	l.t.Helper()
	own, err := loan.OpenTab(context.Background())
	must(l.t, err)
	l.do(own, "navigate", args{"url": url})
	return own
}

// expectTabs marks the tab in front with a star.
func (l *lender) expectTabs(want ...string) {
	l.t.Helper()
	var got []string
	if !comesTrue(func() bool {
		got = nil
		for _, tab := range l.do(nil, "tabs", args{}).Tabs {
			got = append(got, map[bool]string{true: "*"}[tab.Active]+tab.URL+map[string]string{"loading": " (loading)"}[tab.Status])
		}
		return slices.Equal(got, want)
	}) {
		l.t.Fatalf("the tabs are %q\nwant %q", got, want)
	}
}

func (l *lender) launchAsPerson() {
	l.t.Helper()
	_, err := l.app.Owner.Launch(context.Background(), owner.Named{Name: lent})
	must(l.t, err)
}

func (l *lender) savedSessionHas(text string) bool {
	files, _ := filepath.Glob(filepath.Join(l.home, "instances", "*", "*", "Default", "Sessions", "Session_*"))
	return slices.ContainsFunc(files, func(file string) bool {
		content, _ := os.ReadFile(file)
		return strings.Contains(string(content), text)
	})
}

func TestARunsOwnTab(t *testing.T) {
	s := newSite(t)
	for _, path := range []string{"/start", "/post", "/popup"} {
		s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			s.record(path)
			w.Header().Set("Cache-Control", "no-store")
			writeHTML(w, `<a href=/popup target=_blank>More</a><script>onbeforeunload = (event) => event.preventDefault()</script>`)
		})
	}
	start := s.URL + "/start"
	l := newLender(t, start)

	t.Log("a borrowed browser loads no start page, and is closed with its login on disk")
	other := openOtherProgram(t, os.Getenv("DISPLAY"))
	loan := l.borrow()
	own := l.tabOn(loan, s.URL+"/account")
	l.do(own, "fill", args{"selector": "label=User", "value": "ada"})
	l.do(own, "click", args{"selector": "text=Sign in"})
	s.expect("sign-in ada")
	loan.GiveBack()
	equal(t, len(l.processes()), 0)

	t.Log("the person who opens it during a run gets their start page, and keeps the browser")
	loan = l.borrow()
	own = l.tabOn(loan, s.URL+"/account")
	contains(t, l.do(own, "page", args{}).Text, "Inbox of ada")
	l.launchAsPerson()
	s.expect("/start")
	own.Close()
	l.expectTabs("*" + start)

	l.strictTargets(s, loan)
	l.answers(s, loan)

	t.Log("the tab and what it opens stay behind, are nobody's default, and close without asking")
	other.typeDuring(func() {
		own = l.tabOn(loan, s.URL+"/post")
		equal(t, l.do(own, "click", args{"selector": "text=More"}).Input, "real")
		s.expect("/post", "/popup")
		tabs := l.do(nil, "tabs", args{}).Tabs
		equal(t, [2]any{len(tabs), tabs[0].Active}, [2]any{3, true})
		equal(t, l.do(nil, "page", args{}).URL, start)
		_, _, err := l.send(nil, "click", args{"tabId": own.ID, "selector": "a"})
		equal(t, fault.Is(err, fault.Busy), true)
		loan.GiveBack()
	})
	l.expectTabs("*" + start)

	t.Log("after a kill, the person's tab comes back and the run's do not")
	loan = l.borrow()
	l.do(l.tabOn(loan, s.URL+"/post?killed"), "click", args{"selector": "text=More"})
	s.expect("/post", "/popup")
	l.do(l.tabOn(loan, s.URL+"/account?last"), "page", args{})
	eventually(t, "the session is saved", func() bool { return l.savedSessionHas("/account?last") })
	l.killBrowsers()
	loan.GiveBack()
	loan = l.borrow()
	l.expectTabs("*" + start)
	s.expect("/start")

	t.Log("the next Cubby closes what a killed one has left")
	l.tabOn(loan, s.URL+"/post")
	s.expect("/post")
	l.stop()
	l.serve()
	eventually(t, "the browser has ended", func() bool { return len(l.processes()) == 0 })

	t.Log("a browser that the person has clicked in stays open")
	loan = l.borrow()
	l.expectTabs("*" + start)
	s.expect("/start")
	profiles, _ := filepath.Glob(filepath.Join(l.home, "instances", "*", "cubby*"))
	d := devToolsOf(t, reply{ProfileDir: profiles[0]})
	d.clickAsPerson(os.Getenv("DISPLAY"), d.find("/start"), 300, 200)
	d.awaitValue(d.worker(), `chrome.storage.session.get("isUsed").then(({isUsed}) => isUsed)`, true)
	loan.GiveBack()
	l.expectTabs("*" + start)
}

func (l *lender) strictTargets(s *site, loan *gate.Loan) {
	t := l.t
	t.Log("a target has to match exactly one element, and a refused step has provably sent nothing")
	frame := s.page(`<button id=in onclick="report('frame')">Twin</button>`)
	own := l.tabOn(loan, s.page(fmt.Sprintf(`<body onclick="report(event.target.textContent)"><p>a<p>b</p><button>Delete all</button><button>Twin</button>
		<label>Card holder <input></label><label>PIN <input type=password></label><iframe src=%q></iframe><iframe></iframe>`, frame)))
	defer own.Close()
	for _, refused := range []struct {
		method string
		params args
		says   string
	}{
		{"click", args{"selector": "button"}, "fits 2 elements"},
		{"page", args{"selector": "p"}, "fits 2 elements"},
		{"click", args{"selector": "iframe >>> #in"}, "fits 2 elements"},
		{"mouse", args{"action": "drag", "selector": "text=Delete all", "toSelector": "p"}, "fits 2 elements"},
		{"click", args{"selector": "text=Twin"}, "in the page and in a frame"},
		{"click", args{"selector": "text=Delete"}, "a part of a longer text"},
		{"wait", args{"until": "selector", "value": "label=Card", "timeoutMs": 0}, "a part of a longer text"},
		{"wait", args{"until": "gone", "value": "text=Delete", "timeoutMs": 0}, "is visible"},
	} {
		_, evidence, err := l.send(own, refused.method, refused.params)
		contains(t, fmt.Sprint(err), refused.says)
		equal(t, evidence.Input, gate.NotSent)
	}
	l.do(own, "wait", args{"until": "selector", "value": "p", "timeoutMs": 0})
	l.do(own, "click", args{"selector": "html >> text=Twin"})
	s.expect("Twin")
	l.do(own, "exec", args{"expression": "document.body.onclick = null"})
	for selector, isSecret := range map[string]bool{"label=Card holder": false, "label=PIN": true, "label:has([type])": true} {
		_, evidence, err := l.send(own, "fill", args{"selector": selector, "value": selector})
		must(t, err)
		equal(t, evidence, gate.Evidence{Input: gate.Confirmed, Secret: isSecret})
	}
	atLeast(t, "the picture's width", l.do(own, "screenshot", args{"format": "png"}).Width, 100)
}

func (l *lender) answers(s *site, loan *gate.Loan) {
	t := l.t
	t.Log("the answer to the last action is awaited")
	s.HandleFunc("/status/{code}", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(200 * time.Millisecond) // the answer comes after the step's reply
		s.record(r.PathValue("code"))
		code, _ := strconv.Atoi(r.PathValue("code"))
		w.WriteHeader(code)
	})
	s.HandleFunc("/drop", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	s.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=bill.txt")
		_, _ = io.WriteString(w, "the bill")
	})
	own := l.tabOn(loan, s.page(fmt.Sprintf(`<script>post = (url) => fetch(url, {method: 'POST', mode: 'no-cors'})</script>
		<button id=late onclick="setTimeout(post, 300, '/status/500')">a</button><button id=none>b</button>
		<button id=good onclick="post('/status/201'); post('%s/drop')">c</button><button id=drop onclick="post('/drop')">d</button>
		<button id=ask onclick="if (confirm('Sure?')) post('/status/202')">e</button><a id=file href=/file>f</a>
		<form><input required><button id=invalid>g</button></form>
		<form method=post action=/status/403 target=_blank><button id=new>h</button></form>`, crossSite(s.URL))))
	defer own.Close()
	expect := func(want gate.Answer, reports ...string) {
		t.Helper()
		got, err := own.AwaitAnswer(context.Background())
		must(t, err)
		equal(t, got, want)
		equal(t, len(s.received()), len(reports))
		s.expect(reports...)
	}
	click := func(selector string) { l.do(own, "click", args{"selector": selector}) }
	click("#late")
	expect(gate.Answer{HTTPStatus: 500, FromSite: true, HasWrite: true}, "500")
	click("#none")
	expect(gate.Answer{})
	click("#good")
	expect(gate.Answer{HTTPStatus: 201, FromSite: true, HasWrite: true}, "201")
	click("#drop")
	expect(gate.Answer{NetworkError: "net::ERR_EMPTY_RESPONSE"})
	click("#ask")
	expect(gate.Answer{Dialog: true})
	l.do(own, "dialog", args{"accept": true})
	expect(gate.Answer{HTTPStatus: 202, FromSite: true, HasWrite: true}, "202")
	click("#invalid")
	expect(gate.Answer{Invalid: true})
	click("#file")
	expect(gate.Answer{HTTPStatus: 200, FromSite: true})
	eventually(t, "the file is there", func() bool { return exists(filepath.Join(l.downloads(lent), "bill.txt")) })
	click("#new")
	expect(gate.Answer{HTTPStatus: 403, FromSite: true, HasWrite: true}, "403")

	t.Log("a site is a domain by the public suffix list")
	at := func(host string) string { return strings.Replace(s.URL, "127.0.0.1", host+".test", 1) }
	form := s.page(`<script>post = (at) => fetch(at + '/status/200', {method: 'POST', mode: 'no-cors'})</script>
		<button id=own onclick="post('` + at("api.shop") + `')">a</button><button id=other onclick="post('` + at("other") + `')">b</button>`)
	l.do(own, "navigate", args{"url": strings.Replace(form, s.URL, at("www.shop"), 1)})
	click("#own")
	expect(gate.Answer{HTTPStatus: 200, FromSite: true, HasWrite: true}, "200")
	click("#other")
	expect(gate.Answer{HTTPStatus: 200}, "200")
}
