package selftest

import (
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

const page = `<!doctype html><meta charset="utf-8"><title>Cubby</title><body style="background: #15803d; color: white">
<form method="post" action="/sign-in"><label>Name <input oninput="fetch('/typed?text=' + encodeURIComponent(value))"></label> <button>Sign in</button></form>
<button onclick="fetch('/report?real=' + event.isTrusted)">Real</button>
<button onclick="window.cover = open('/cover', '', 'popup,left=0,top=0,width=' + screen.availWidth + ',height=' + screen.availHeight)">Cover</button>`

// site is the local page that the self-test works on. What it has received is the proof of each step.
type site struct {
	url      string
	server   *http.Server
	received sync.Map
}

func newSite() (*site, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &site{url: "http://" + listener.Addr().String()}
	s.server = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/typed":
		s.received.Store("typed "+r.FormValue("text"), true)
	case "/report":
		s.received.Store(r.URL.RawQuery, true)
	case "/cover":
		s.received.Store("covered", true)
	case "/sign-in":
		// A cookie without an end date is the kind that a browser forgets when it closes.
		http.SetCookie(w, &http.Cookie{Name: "user", Value: "1"})
		s.received.Store("signed in", true)
		http.Redirect(w, r, "/", http.StatusSeeOther)
		return
	case "/account":
		if _, err := r.Cookie("user"); err == nil {
			s.received.Store("still signed in", true)
		}
	}
	_, _ = io.WriteString(w, page)
}

func (s *site) hasReceived(proof string) bool {
	_, found := s.received.Load(proof)
	return found
}

func (s *site) close() { _ = s.server.Close() }
