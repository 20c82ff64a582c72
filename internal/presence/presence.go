// Package presence knows which agents are connected.
package presence

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"cubby/internal/auth"
	"cubby/internal/events"
)

const (
	// recent is how long an agent without a lasting connection counts as connected after a request.
	recent     = 5 * time.Minute
	mostListed = 1000
)

// Caller is one session of an agent.
type Caller struct {
	Principal auth.Principal
	// Session starts with the principal's ID, so that agents with different credentials never share one.
	Session string
	// Name is what the agent calls itself. It is only for display.
	Name string
	// Program tells apart the programs that are one caller. They share a tab, but none has seen the replies of another.
	Program string
	// IsApproved is set for the caller of a run that the person has approved, whose steps are then not held.
	IsApproved bool
	// ApprovedSites limits that to the hosts that the card has named, with spaces between them. Without any, the card has said "any site".
	ApprovedSites string
}

// NewCaller makes what an agent says of itself fit to be shown.
func NewCaller(principal auth.Principal, session, name string) Caller {
	letters := []rune(PlainText(name))
	return Caller{Principal: principal, Session: principal.ID + "/" + session[:min(len(session), 100)], Name: string(letters[:min(len(letters), 60)])}
}

// PlainText replaces the characters that would break a line or turn its direction.
func PlainText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

type session struct {
	caller      Caller
	seen        time.Time
	connections int
}

func (s session) isLive() bool {
	return (s.connections > 0 || time.Since(s.seen) < recent) && s.caller.Principal.Disconnected() == nil
}

// List is the set of connected agents.
type List struct {
	bus *events.Bus

	mu       sync.Mutex
	sessions map[string]session
}

// New returns an empty list.
func New(bus *events.Bus) *List { return &List{bus: bus, sessions: map[string]session{}} }

func (l *List) update(caller Caller, change func(*session)) {
	l.mu.Lock()
	own := l.sessions[caller.Session]
	wasLive := own.isLive()
	own.caller = caller
	change(&own)
	l.sessions[caller.Session] = own
	isCrowded := len(l.sessions) > mostListed
	maps.DeleteFunc(l.sessions, func(_ string, s session) bool { return !s.isLive() || isCrowded && s.connections == 0 })
	l.mu.Unlock()
	if own.isLive() != wasLive {
		l.bus.Publish(events.AgentsChanged{})
	}
}

// Seen notes a request.
func (l *List) Seen(caller Caller) { l.update(caller, func(s *session) { s.seen = time.Now() }) }

// Gone notes that an agent has ended its session.
func (l *List) Gone(caller Caller) { l.update(caller, func(s *session) { s.seen = time.Time{} }) }

// Hold lists an agent as connected until ctx ends.
func (l *List) Hold(ctx context.Context, caller Caller) {
	l.update(caller, func(s *session) { s.connections++ })
	context.AfterFunc(ctx, func() {
		l.update(caller, func(s *session) { s.connections, s.seen = max(s.connections-1, 0), time.Time{} })
	})
}

// Callers returns the connected agents by name.
func (l *List) Callers() (callers []Caller) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.sessions {
		if s.isLive() {
			callers = append(callers, s.caller)
		}
	}
	slices.SortFunc(callers, func(a, b Caller) int { return strings.Compare(a.Name, b.Name) })
	return callers
}
