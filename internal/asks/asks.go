// Package asks keeps the requests that agents have made of the person, until each has its answer.
package asks

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"cubby/internal/auth"
	"cubby/internal/events"
	"cubby/internal/fault"
	"cubby/internal/presence"
)

const (
	// MaxOpen is how many requests can wait for the person at once.
	MaxOpen = 20
	// MaxText is the length of a message or a comment, in characters.
	MaxText = 500
	// Lifetime is how long a request, or its answer, is kept after its agent last asked for it.
	Lifetime = time.Hour
)

// Request is what an agent has asked the person to do, or to approve.
type Request struct {
	ID int64 `json:"id"`
	// Browser is an ID, since the name can change while the request waits.
	Browser  string `json:"-"`
	TabID    int64  `json:"tabId"`
	Selector string `json:"-"`
	Agent    string `json:"agent"`
	Message  string `json:"message"`
	// Principal is the agent that has asked.
	Principal auth.Principal `json:"-"`
	// Held is set for a call that waits for approval. It has no Message, and Done allows it.
	Held *Held `json:"-"`
	// IsHeld says so to those who show the request.
	IsHeld bool `json:"held,omitempty"`
}

// Answer is how a request stands.
type Answer struct {
	// Answer is "done", "declined" or "waiting".
	Answer string `json:"answer"`
	// By is "person" or "condition".
	By      string `json:"by,omitempty"`
	Comment string `json:"comment,omitempty"`
}

// Reply is the person's answer to a request, from the menu, the window or the popup.
type Reply struct {
	ID      int64  `json:"id"`
	IsDone  bool   `json:"done"`
	Comment string `json:"comment,omitempty"`
	// ForHour also allows the agent on the card's sites, for an hour.
	ForHour bool `json:"forHour,omitempty"`
}

// Ticket is an agent's hold on its request.
type Ticket struct {
	Request
	// Done is closed once the request has an answer or has been withdrawn.
	Done chan struct{}

	key    string
	expiry *time.Timer
	answer Answer
	cause  error
	// spent is set once a call has taken the approval.
	spent chan struct{}
	// arrivals and departures count the calls that have come for the approval, and have left.
	arrivals, departures atomic.Int64
}

func (t *Ticket) isOpen() bool { return t.answer.Answer == "" && t.cause == nil }

// Board is the one list of requests, for all browsers and agents.
type Board struct {
	bus *events.Bus

	mu      sync.Mutex
	lastID  int64
	tickets []*Ticket
	grants  []Grant
}

// New returns an empty board. Its IDs go on from the clock, because a window that outlives
// a restart would give an old request's comment or answer to a new request with the same ID.
func New(bus *events.Bus) *Board { return &Board{bus: bus, lastID: time.Now().UnixMilli()} }

// Find returns the request that was posted under key and has not been collected, or nil.
func (b *Board) Find(key string) *Ticket {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.find(key)
}

func (b *Board) find(key string) *Ticket {
	for _, ticket := range b.tickets {
		if ticket.key == key {
			ticket.expiry.Reset(Lifetime)
			return ticket
		}
	}
	return nil
}

// Post adds a request, unless one of that key is there already.
func (b *Board) Post(key string, request Request) (ticket *Ticket, isNew bool, err error) {
	defer b.bus.Publish(events.AsksChanged{})
	b.mu.Lock()
	defer b.mu.Unlock()
	if ticket = b.find(key); ticket != nil {
		return ticket, false, nil
	}
	if len(b.open()) >= MaxOpen {
		return nil, false, fault.New(fault.Busy, "%d requests are already waiting for the user, so this one was not shown. Wait for those to be answered.", MaxOpen)
	}
	b.lastID++
	request.ID, request.Message, request.IsHeld = b.lastID, plain(request.Message), request.Held != nil
	posted := &Ticket{Request: request, Done: make(chan struct{}), key: key}
	posted.expiry = time.AfterFunc(Lifetime, func() {
		b.Withdraw(func(r Request) bool { return r.ID == request.ID }, fault.New(fault.Timeout, "The request has lapsed. Ask again."))
	})
	b.tickets = append(b.tickets, posted)
	return posted, true, nil
}

func plain(text string) string { return strings.TrimSpace(presence.PlainText(text)) }

// Open lists the requests that wait for the person, the oldest first.
func (b *Board) Open() []Request {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.open()
}

func (b *Board) open() (requests []Request) {
	for _, ticket := range b.tickets {
		if ticket.isOpen() {
			requests = append(requests, ticket.Request)
		}
	}
	return requests
}

// Get returns a request that still waits.
func (b *Board) Get(id int64) (Request, error) {
	for _, request := range b.Open() {
		if request.ID == id {
			return request, nil
		}
	}
	return Request{}, Gone()
}

// Gone is the failure for a request that waits no longer.
func Gone() error {
	return fault.New(fault.InvalidArgument, "This request has been answered or withdrawn already. There is nothing more to do.")
}

// Reply records the person's answer.
func (b *Board) Reply(reply Reply) error {
	answer := Answer{Answer: "declined", By: "person", Comment: plain(reply.Comment)}
	if length := utf8.RuneCountInString(answer.Comment); length > MaxText {
		return fault.New(fault.InvalidArgument, "The comment has %d characters. Shorten it to %d or fewer.", length, MaxText)
	}
	if reply.IsDone {
		answer.Answer = "done"
	}
	unheard, err := b.resolve(reply.ID, answer, reply.IsDone && reply.ForHour)
	if unheard != nil && !reply.IsDone {
		b.recordRefusal(unheard)
	}
	return err
}

// Met is the answer of a request whose condition has come true.
var Met = Answer{Answer: "done", By: "condition"}

// Meet ends a request by its condition. An answer that the person gave first stands.
func (b *Board) Meet(ticket *Ticket) { _, _ = b.resolve(ticket.ID, Met, false) }

// resolve gives a held request back if no call waits for its answer.
func (b *Board) resolve(id int64, answer Answer, grants bool) (unheard *Held, err error) {
	defer b.bus.Publish(events.AsksChanged{})
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, ticket := range b.tickets {
		if ticket.ID == id && ticket.isOpen() {
			ticket.answer = answer
			if ticket.Held != nil {
				ticket.expiry.Reset(ApprovalLifetime)
			}
			if grants && ticket.Held != nil && ticket.Held.Card != nil {
				b.grant(ticket.Request)
			}
			if ticket.arrivals.Load() == ticket.departures.Load() {
				unheard = ticket.Held
			}
			close(ticket.Done)
			return unheard, nil
		}
	}
	return nil, Gone()
}

// Withdraw takes away the chosen requests. A call that waits for one fails with cause.
func (b *Board) Withdraw(isChosen func(Request) bool, cause error) {
	defer b.bus.Publish(events.AsksChanged{})
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tickets = slices.DeleteFunc(b.tickets, func(ticket *Ticket) bool {
		if !isChosen(ticket.Request) {
			return false
		}
		if ticket.isOpen() {
			ticket.cause = cause
			close(ticket.Done)
		} else if ticket.Held != nil {
			ticket.cause = cause // a call that is just waking must not use the approval
		}
		ticket.expiry.Stop()
		return true
	})
}

// Collect says how a request stands. Once its answer has been collected, the same call makes a new request.
func (b *Board) Collect(ticket *Ticket) (Answer, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if ticket.isOpen() {
		return Answer{Answer: "waiting"}, nil
	}
	b.remove(ticket)
	return ticket.answer, ticket.cause
}
