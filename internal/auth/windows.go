package auth

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

const (
	// TicketLifetime is how long a one-time address works.
	TicketLifetime = time.Minute
	// keptSessions is how many of the latest windows can come back after a restart.
	keptSessions = 16
)

// Session lets one window in. Its key outlasts a restart of Cubby, and the window never sends it: the
// window presents a token made from the key, which is worth nothing once this run of Cubby has ended.
// A cookie would not do, since a browser sends it to every port of 127.0.0.1.
type Session struct {
	ID  string `json:"id"`
	Key string `json:"key"`
	// IsApp marks the window that Cubby has opened itself.
	IsApp bool `json:"app,omitempty"`
}

type ticket struct {
	expires time.Time
	isApp   bool
}

// Windows holds the one-time tickets to Cubby's window, and the sessions that they have set.
type Windows struct {
	path string
	// run tells this run of Cubby from every other.
	run string

	mu       sync.Mutex
	port     int
	tickets  map[string]ticket
	sessions []Session
}

func openWindows(path string) *Windows {
	w := &Windows{path: path, run: rand.Text(), tickets: map[string]ticket{}}
	_ = disk.ReadJSON(path, &w.sessions) // without the file, the person opens the window again
	w.sessions = slices.DeleteFunc(w.sessions, func(s Session) bool { return s.ID == "" || s.Key == "" })
	return w
}

func (w *Windows) setPort(port int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.port = port
}

// NewTicket returns the secret of a one-time address.
func (w *Windows) NewTicket(isApp bool) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.tickets, func(_ string, t ticket) bool { return time.Now().After(t.expires) })
	secret := rand.Text()
	w.tickets[secret] = ticket{time.Now().Add(TicketLifetime), isApp}
	return secret
}

// Redeem uses up a ticket, and gives a new session for it.
func (w *Windows) Redeem(secret string) (Session, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	found := w.tickets[secret]
	delete(w.tickets, secret)
	if time.Now().After(found.expires) {
		return Session{}, fault.New(fault.Forbidden, "This address works once, and for a minute. Choose Open Cubby in Cubby's menu, or run: cubby open")
	}
	session := Session{ID: rand.Text(), Key: rand.Text(), IsApp: found.isApp}
	w.sessions = append(w.sessions[max(len(w.sessions)+1-keptSessions, 0):], session)
	_ = disk.WriteJSON(w.path, w.sessions) // on a full disk, the session still lasts for this run
	return session, nil
}

// Find returns the session with this ID.
func (w *Windows) Find(id string) (session Session, isKnown bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if at := slices.IndexFunc(w.sessions, func(s Session) bool { return s.ID == id }); at >= 0 {
		return w.sessions[at], true
	}
	return Session{}, false
}

// Greeting shows a window that the listener on its port is Cubby, and names the run to make a token for.
type Greeting struct {
	Run   string `json:"run"`
	Proof string `json:"proof"`
}

// Greet answers a window's challenge.
func (w *Windows) Greet(session Session, nonce string) Greeting {
	return Greeting{w.run, w.sign(session, "cubby", nonce)}
}

// sign covers the port, so that a program on Cubby's usual port cannot pass a greeting on to a Cubby on another.
func (w *Windows) sign(session Session, speaker, nonce string) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	mac := hmac.New(sha256.New, []byte(session.Key))
	_, _ = fmt.Fprintf(mac, "%s\n%d\n%s\n%s", speaker, w.port, w.run, nonce)
	return hex.EncodeToString(mac.Sum(nil))
}

// Identify returns the principal of a window's token, or nobody.
func (w *Windows) Identify(token string) Principal {
	id, signature, _ := strings.Cut(token, ".")
	if session, isKnown := w.Find(id); isKnown && hmac.Equal([]byte(signature), []byte(w.sign(session, "window", ""))) {
		return Principal{Kind: Window, ID: id}
	}
	return Principal{}
}
