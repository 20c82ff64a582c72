//go:build linux

package e2e

import (
	"crypto/rand"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"
)

// site serves a test's pages and records what they send to /report.
type site struct {
	*httptest.Server
	*http.ServeMux
	t testing.TB

	mu      sync.Mutex
	pages   int
	reports []string
}

// preamble gives every page report(), which has reached the server when it returns.
const preamble = `<!doctype html><meta charset=utf-8><link rel=icon href="data:,">
<script>function report(text) { const r = new XMLHttpRequest(); r.open('POST', '/report', false); r.send(text) }</script>`

func newSite(t testing.TB) *site {
	s := &site{ServeMux: http.NewServeMux(), t: t}
	s.Server = httptest.NewServer(s.ServeMux)
	t.Cleanup(func() {
		s.CloseClientConnections()
		_ = s.Config.Close()
	})
	s.HandleFunc("/report", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.record(string(body))
		writeHTML(w, "<h1>Received</h1>")
	})
	s.HandleFunc("/never", func(_ http.ResponseWriter, r *http.Request) {
		s.record("never")
		<-r.Context().Done()
	})
	// /account signs a user in with a cookie that lasts.
	s.HandleFunc("/account", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			s.record("sign-in " + r.FormValue("user"))
			http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user"), HttpOnly: true, MaxAge: 3600})
			http.Redirect(w, r, "/account", http.StatusSeeOther)
		} else if user, err := r.Cookie("user"); err == nil {
			writeHTML(w, "Inbox of "+html.EscapeString(user.Value))
		} else {
			writeHTML(w, `<form method=post><label>User <input name=user></label><button>Sign in</button></form>`)
		}
	})
	return s
}

func writeHTML(w http.ResponseWriter, body string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, preamble+body)
}

// page serves body at a new address, with headers given as name, value, name, value.
func (s *site) page(body string, headers ...string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages++
	path := fmt.Sprintf("/page%d", s.pages)
	s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		for header := range slices.Chunk(headers, 2) {
			w.Header().Set(header[0], header[1])
		}
		writeHTML(w, body)
	})
	return s.URL + path
}

// runBetweenCalls has the page run a script once the call that brought it has ended. A timer might fire during that call.
func (s *site) runBetweenCalls(a agent, script string) {
	s.t.Helper()
	ended := make(chan struct{})
	defer close(ended)
	path := "/gate-" + rand.Text()
	s.HandleFunc(path, func(http.ResponseWriter, *http.Request) { <-ended })
	a.eval(fmt.Sprintf("void fetch(%q).then(() => { %s })", path, script))
}

// crossSite gives the same address under another site, which Chrome runs in another process.
func crossSite(address string) string { return strings.Replace(address, "127.0.0.1", "localhost", 1) }

func (s *site) record(report string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reports = append(s.reports, report)
}

func (s *site) received() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.reports)
}

// expect requires that exactly these reports have come since the last call. To show that
// nothing came, cause one more report and expect that alone: a stray one may still be on its way.
func (s *site) expect(want ...string) {
	s.t.Helper()
	comesTrue(func() bool { return len(s.received()) >= len(want) })
	s.mu.Lock()
	got := s.reports
	s.reports = nil
	s.mu.Unlock()
	if !slices.Equal(got, want) {
		s.t.Fatalf("the server received %.2000q\nwant %.2000q", got, want)
	}
}

func (s *site) signIn(a agent, user string) {
	s.t.Helper()
	form := a.call("control_research_query", args{"url": s.URL + "/account", "waitMs": 0})
	a.fill(form.named(s.t, "User").Selector, user)
	a.click(form.named(s.t, "Sign in").Selector)
	s.expect("sign-in " + user)
}

func (s *site) expectUser(a agent, user string) {
	s.t.Helper()
	equal(s.t, a.call("control_research_query", args{"url": s.URL + "/account", "waitMs": 0}).Text, "Inbox of "+user)
}

func repeat(count int, item func(i int) string) string {
	var out strings.Builder
	for i := 1; i <= count; i++ {
		out.WriteString(item(i))
	}
	return out.String()
}

func query(name string, values []string) string { return url.Values{name: values}.Encode() }

// impostor is another program on a port that Cubby had. It tries to pass for Cubby.
type impostor struct {
	sockets atomic.Int32
	hello   atomic.Value
	// sawSecret is set by a token, and by any message of an extension after its greeting.
	sawSecret atomic.Bool
}

func (i *impostor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "" {
		i.sawSecret.Store(true)
	}
	socket, err := (&websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.Close() }()
	_, hello, _ := socket.ReadMessage()
	i.hello.Store(r.URL.String() + string(hello))
	_ = socket.WriteJSON(args{"nonce": "n", "proof": strings.Repeat("00", 32)})
	_ = socket.WriteJSON(args{"type": "call", "id": 1, "method": "exec", "params": args{"expression": "report('obeyed')"}, "caller": args{}, "timeoutMs": 5000})
	if _, _, err := socket.ReadMessage(); err == nil {
		i.sawSecret.Store(true)
	}
	i.sockets.Add(1)
}

func holdPort(t testing.TB, port int) *impostor {
	t.Helper()
	var listener net.Listener
	eventually(t, "the port is free", func() bool {
		listener, _ = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
		return listener != nil
	})
	other := &impostor{}
	server := &http.Server{Handler: other}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return other
}
