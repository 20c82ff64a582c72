// Package bridge holds the connections to Cubby's extensions, and makes calls over them.
package bridge

import (
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// Host is what the hub needs from its owner.
type Host interface {
	// Secret returns the secret of an instance that may connect now.
	Secret(instance string) (secret string, ok bool)
	// Changed says that an instance has connected or has gone.
	Changed(instance string)
	// Asked answers a question from an instance's extension.
	Asked(instance, question, subject string) error
}

// DocumentReader is a Host that also parses documents for the extensions.
type DocumentReader interface {
	Document(instance, question, subject string) (json.RawMessage, error)
}

// documentQuestions are those that a DocumentReader answers.
var documentQuestions = map[string]bool{"pdfText": true, "fileText": true, "fileVersion": true}

// Event is something that an extension reports unasked.
type Event struct {
	// Kind is Heartbeat, or the name that the extension gave.
	Kind string
	Data json.RawMessage
}

// Heartbeat is the Kind of the extension's regular sign of life.
const Heartbeat = "heartbeat"

// Listener is a Host that also wants the extensions' events. Heard must not block.
type Listener interface {
	Heard(instance string, event Event)
}

// Hub accepts extensions, one connection for each instance.
type Hub struct {
	// Idle, if set, gives the time since the person's last input, for the extensions to know.
	Idle func() time.Duration
	// Captured, if set, hears of each picture that a browser has just taken, and when that began.
	Captured func(start time.Time)

	host       Host
	origin     string
	clipboards clipboards

	mu    sync.Mutex
	conns map[string]*Conn
}

// NewHub returns a hub for the extension with this Origin.
func NewHub(origin string, host Host) *Hub {
	return &Hub{host: host, origin: origin, conns: map[string]*Conn{}}
}

// ServeHTTP upgrades the request and serves the extension until its socket closes.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{
		HandshakeTimeout: handshakeDeadline,
		CheckOrigin:      func(r *http.Request) bool { return r.Header.Get("Origin") == h.origin },
	}
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // the upgrader has answered
	}
	defer func() { _ = socket.Close() }()
	greeting, err := handshake(socket, h.host)
	if err != nil {
		return
	}
	conn := newConn(h, socket, greeting)
	h.add(conn)
	defer h.remove(conn)
	conn.serve(h.host)
}

func (h *Hub) add(conn *Conn) {
	h.mu.Lock()
	if previous := h.conns[conn.Instance]; previous != nil {
		previous.Close()
	}
	h.conns[conn.Instance] = conn
	h.mu.Unlock()
	h.host.Changed(conn.Instance)
}

func (h *Hub) remove(conn *Conn) {
	h.mu.Lock()
	if h.conns[conn.Instance] == conn {
		delete(h.conns, conn.Instance)
	}
	h.mu.Unlock()
	h.host.Changed(conn.Instance)
}

// Get returns the instance's connection, or nil.
func (h *Hub) Get(instance string) *Conn {
	h.mu.Lock()
	defer h.mu.Unlock()
	if conn := h.conns[instance]; conn != nil && !conn.isClosed() {
		return conn
	}
	return nil
}

// All returns the live connections, in no order.
func (h *Hub) All() []*Conn {
	h.mu.Lock()
	defer h.mu.Unlock()
	conns := make([]*Conn, 0, len(h.conns))
	for _, conn := range h.conns {
		if !conn.isClosed() {
			conns = append(conns, conn)
		}
	}
	return conns
}
