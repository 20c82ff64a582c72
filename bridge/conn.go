package bridge

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"cubby/internal/fault"
)

const (
	// The extension beats every 20 s; two missed beats end the connection.
	silenceLimit = 45 * time.Second
	writeLimit   = 10 * time.Second
	// The extension's own timeout says more than ours, so it gets time to arrive.
	timeoutGrace    = 2 * time.Second
	maxMessageBytes = 48 << 20
)

// Conn is the connection to one instance's extension.
type Conn struct {
	Instance    string
	Build       string
	ConnectedAt time.Time

	hub       *Hub
	socket    *websocket.Conn
	outbox    chan outgoing
	closed    chan struct{}
	closeOnce sync.Once
	heartbeat atomic.Int64

	mu      sync.Mutex
	lastID  int64
	pending map[int64]waiter
}

// progressBacklog has room for a few quick steps, so that the last before a long wait is not dropped.
const progressBacklog = 16

// waiter is where a call that is under way hears from the extension.
type waiter struct {
	answer   chan incoming
	progress chan incoming
}

// Caller identifies an MCP client.
type Caller struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Program tells apart the programs that are one caller.
	Program string `json:"program,omitempty"`
}

// Terms are the person's rules that the extension has to keep during a call.
type Terms struct {
	// Sites are the hosts that agents may use. With an empty list, they may use all.
	// Cubby's own calls have nil, which leaves the rule as it is for the calls that are running.
	Sites []string `json:"sites,omitzero"`
	// Revision is that of the rules which Sites come from. The extension keeps the highest, since calls can overtake each other.
	Revision int64 `json:"revision,omitempty"`
	// Accounts are the account checks that can keep this call off a site.
	Accounts any `json:"accounts,omitempty"`
	// Modes are those of the browser, unless all its sites are in the mode full.
	Modes any `json:"modes,omitempty"`
	// Approval is set once the person has approved this call.
	Approval *Approval `json:"approval,omitempty"`
	// YieldToPerson is the setting of that name.
	YieldToPerson bool `json:"yieldToPerson,omitempty"`
}

// Step is what one step of a call worked on, for the activity record.
type Step struct {
	Site    string `json:"site"`
	Control string `json:"control"`
	// EndedAt is in Unix milliseconds, and 0 for a step that the call's end has cut short.
	EndedAt int64 `json:"endedAt"`
	// Outcome is "ok" or an error code, once the step has ended.
	Outcome     string `json:"outcome"`
	Unconfirmed bool   `json:"unconfirmed"`
	// SentNothing is the extension's proof that the step has ended without any input to the page.
	SentNothing bool `json:"sentNothing"`
	Skipped     bool `json:"skipped"`
	// Secret says whether the step's target holds one. It is nil if the step found none.
	Secret *bool `json:"secret"`
	// Held is set for a step that waits for the person's approval.
	Held *Held `json:"held"`
}

// StepTerms say how a run's step differs from a single call.
type StepTerms struct {
	// RunTab is the run's own tab. The call goes there, and its target has to match exactly one element.
	RunTab int `json:"runTab,omitempty"`
	// Optional skips the step if its target is absent.
	Optional bool `json:"optional,omitempty"`
}

// Room is how much of a reply a client passes on, in UTF-16 code units and in bytes.
type Room struct {
	Chars int `json:"chars"`
	Bytes int `json:"bytes"`
	// IsQuoted says that the client measures the reply as a string inside JSON.
	IsQuoted bool `json:"isQuoted,omitempty"`
}

// Request is one call to the extension.
type Request struct {
	Method  string
	Params  any
	Caller  Caller
	Timeout time.Duration
	Terms
	Step StepTerms
	// Room is set for a client that is known to cut replies.
	Room *Room
	// Progress, if set, hears a rising count of what the call has done.
	Progress func(done int64)
	// StepsEnded, if set, hears the steps of a batch that have ended so far.
	StepsEnded func([]Step)
}

// Reply is the extension's answer. A call that failed can still have a site and a partial result.
type Reply struct {
	Result json.RawMessage
	// Site is the host, with its port, of the page that the call concerned.
	Site string
	// Steps has one entry for each step that began.
	Steps []Step
	// NeverBegan says that the call was not sent, or that the extension refused it before its first step.
	NeverBegan bool
	// Attachments are large data in base64, such as pictures. The result refers to each by its index.
	Attachments [][]byte
}

func newConn(hub *Hub, socket *websocket.Conn, greeting hello) *Conn {
	conn := &Conn{
		Instance: greeting.Instance, Build: greeting.Build, ConnectedAt: time.Now(), hub: hub, socket: socket,
		outbox: make(chan outgoing, 256), closed: make(chan struct{}), pending: map[int64]waiter{},
	}
	conn.heartbeat.Store(conn.ConnectedAt.UnixNano())
	return conn
}

// LastHeartbeat is when the extension last said that it lives.
func (c *Conn) LastHeartbeat() time.Time { return time.Unix(0, c.heartbeat.Load()) }

// Close ends the connection and fails its pending calls.
func (c *Conn) Close() {
	c.closeOnce.Do(func() {
		close(c.closed)
		_ = c.socket.Close()
	})
}

func (c *Conn) isClosed() bool {
	select {
	case <-c.closed:
		return true
	default:
		return false
	}
}

// SendState tells the extension what it should show and allow.
func (c *Conn) SendState(state any) { c.post(outgoing{Type: "state", Params: state}) }

// post queues a small message. A peer too far behind to take it is dropped.
func (c *Conn) post(message outgoing) {
	select {
	case c.outbox <- message:
	default:
		c.Close()
	}
}

// Call runs a method in the extension. It returns by the request's timeout, at once if the
// socket is lost, within moments if ctx ends, and never sends a request twice.
func (c *Conn) Call(ctx context.Context, request Request) (Reply, error) {
	if ctx.Err() != nil {
		return Reply{NeverBegan: true}, context.Cause(ctx)
	}
	if c.isClosed() {
		return Reply{NeverBegan: true}, fault.New(fault.NotConnected, "The browser's connection has just been lost, so nothing was done. Try again.")
	}
	answer, progress := make(chan incoming, 1), make(chan incoming, progressBacklog)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.pending[id] = waiter{answer, progress}
	c.mu.Unlock()
	defer c.take(id)

	deadline := time.NewTimer(request.Timeout + timeoutGrace)
	defer deadline.Stop()
	c.post(outgoing{
		Type: "call", ID: id, Method: request.Method, Params: request.Params, Terms: request.Terms, StepTerms: request.Step,
		Caller: &request.Caller, Room: request.Room, TimeoutMs: request.Timeout.Milliseconds(), SentAt: time.Now().UnixMilli(),
		IdleMs: c.idleMs(), Clipboard: c.hub.clipboards.newTo(c, request.Caller.ID),
	})
	for reported := int64(0); ; {
		select {
		case news := <-progress:
			if request.Progress != nil && news.Done > reported {
				reported = news.Done
				request.Progress(news.Done)
			}
			if request.StepsEnded != nil && len(news.Steps) > 0 {
				request.StepsEnded(news.Steps)
			}
		case message := <-answer:
			return message.reply()
		case <-c.closed:
			if len(answer) > 0 {
				return (<-answer).reply()
			}
			return Reply{}, fault.New(fault.NotConnected, "The browser's connection was lost during the call, so it may or may not have acted. Read the page before you repeat an action.")
		case <-ctx.Done():
			return c.interrupt(id, answer, context.Cause(ctx))
		case <-deadline.C:
			err := fault.New(fault.Timeout, "The browser did not answer within %v; it may be frozen or asleep. Read the page before you repeat an action.", request.Timeout)
			c.post(outgoing{Type: "cancel", ID: id, Error: failureOf(err)})
			return Reply{}, err
		}
	}
}

// interrupt ends a running call. Only the extension knows how far it came, so its answer is awaited for a moment.
func (c *Conn) interrupt(id int64, answer <-chan incoming, cause error) (Reply, error) {
	c.post(outgoing{Type: "cancel", ID: id, Error: failureOf(cause)})
	select {
	case message := <-answer:
		return message.reply()
	case <-c.closed:
	case <-time.After(timeoutGrace):
	}
	return Reply{}, fault.New(fault.From(cause).Code, "%v The browser did not say how far the call came. Read the page before you repeat an action.", fault.From(cause))
}

func (m incoming) reply() (Reply, error) {
	reply := Reply{Result: m.result, Site: m.Site, Steps: m.Steps, Attachments: m.attachments}
	if m.Error != nil {
		reply.NeverBegan = len(m.Steps) == 0
		return reply, fault.Relayed(m.Error.Code, m.Error.Message)
	}
	return reply, nil
}

func (c *Conn) take(id int64) chan incoming {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer := c.pending[id].answer
	delete(c.pending, id)
	return answer
}

// noteProgress drops a count that its call is not ready for, so that a slow client holds up no other call.
func (c *Conn) noteProgress(message incoming) {
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case c.pending[message.ID].progress <- message:
	default:
	}
}

func (c *Conn) serve(host Host) {
	defer c.Close()
	go c.write()
	c.socket.SetReadLimit(maxMessageBytes)
	for c.socket.SetReadDeadline(time.Now().Add(silenceLimit)) == nil {
		_, data, err := c.socket.ReadMessage()
		if err != nil {
			return
		}
		message, err := parseIncoming(data)
		if err != nil {
			return
		}
		switch message.Type {
		case "reply":
			if answer := c.take(message.ID); answer != nil {
				answer <- message
			}
		case "progress":
			c.noteProgress(message)
		case "heartbeat":
			c.heartbeat.Store(time.Now().UnixNano())
			c.post(outgoing{Type: "heartbeat"})
			c.tell(host, Event{Kind: Heartbeat})
		case "event":
			c.tell(host, Event{Kind: message.Event, Data: message.result})
		case "clipboard":
			c.hub.clipboards.put(message.Subject, message.result, c)
		case "captured":
			if c.hub.Captured != nil {
				c.hub.Captured(time.UnixMilli(message.Since))
			}
		case "question":
			go c.answer(host, message)
		}
	}
}

func (c *Conn) tell(host Host, event Event) {
	if listener, ok := host.(Listener); ok {
		listener.Heard(c.Instance, event)
	}
}

func (c *Conn) answer(host Host, question incoming) {
	answer := outgoing{Type: "answer", ID: question.ID}
	if question.Question == "idle" {
		answer.IdleMs = c.idleMs()
	} else if reader, ok := host.(DocumentReader); ok && documentQuestions[question.Question] {
		var err error
		if answer.Document, err = reader.Document(c.Instance, question.Question, question.Subject); err != nil {
			answer.Error = failureOf(err)
		}
	} else if err := host.Asked(c.Instance, question.Question, question.Subject); err != nil {
		answer.Error = failureOf(err)
	}
	c.post(answer)
}

func (c *Conn) idleMs() *int64 {
	if c.hub.Idle == nil {
		return nil
	}
	return new(c.hub.Idle().Milliseconds())
}

func (c *Conn) write() {
	defer c.Close()
	for {
		select {
		case <-c.closed:
			return
		case message := <-c.outbox:
			data, err := json.Marshal(message)
			if err != nil || c.socket.SetWriteDeadline(time.Now().Add(writeLimit)) != nil ||
				c.socket.WriteMessage(websocket.TextMessage, data) != nil {
				return
			}
		}
	}
}
