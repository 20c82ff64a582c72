package bridge

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"cubby/internal/fault"
)

const origin = "chrome-extension://test"

type fixture struct {
	*testing.T
	hub     *Hub
	address string
	changes chan string
}

func (f *fixture) Secret(instance string) (string, bool) {
	return "secret of " + instance, instance != "stranger"
}
func (f *fixture) Changed(instance string)    { f.changes <- instance }
func (f *fixture) Asked(_, _, _ string) error { return nil }

func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, changes: make(chan string, 100)}
	f.hub = NewHub(origin, f)
	server := httptest.NewServer(f.hub)
	t.Cleanup(server.Close)
	f.address = server.Listener.Addr().String()
	return f
}

func (f *fixture) dial(origin string) (*websocket.Conn, error) {
	socket, response, err := websocket.DefaultDialer.Dial("ws://"+f.address, http.Header{"Origin": {origin}})
	_ = response.Body.Close()
	if err == nil {
		f.Cleanup(func() { _ = socket.Close() })
	}
	return socket, err
}

// greet plays an extension's side of the handshake.
func (f *fixture) greet(instance, secret, port string) *websocket.Conn {
	socket, err := f.dial(origin)
	if err != nil {
		f.Fatal(err)
	}
	var challenge proof
	_ = socket.WriteJSON(hello{Instance: instance, Nonce: "n"})
	_ = socket.ReadJSON(&challenge)
	_ = socket.WriteJSON(proof{Proof: sign(secret, "extension", port, "n", challenge.Nonce)})
	return socket
}

func (f *fixture) port() string { return strings.Split(f.address, ":")[1] }

func (f *fixture) connect() *websocket.Conn {
	socket := f.greet("a", "secret of a", f.port())
	<-f.changes
	return socket
}

func (f *fixture) call(ctx context.Context, timeout time.Duration) <-chan error {
	done := make(chan error, 1)
	conn := f.hub.Get("a")
	go func() {
		_, err := conn.Call(ctx, Request{Method: "m", Timeout: timeout})
		done <- err
	}()
	return done
}

func (f *fixture) next(socket *websocket.Conn, kind string) (message outgoing) {
	f.Helper()
	if err := socket.ReadJSON(&message); err != nil || message.Type != kind {
		f.Fatalf("want a %s, got %+v (%v)", kind, message, err)
	}
	return message
}

func (f *fixture) expect(done <-chan error, code fault.Code) {
	f.Helper()
	if err := <-done; !fault.Is(err, code) {
		f.Fatalf("want %s, got %v", code, err)
	}
}

func TestOnlyTheInstancesOwnSecretConnects(t *testing.T) {
	f := newFixture(t)
	for _, foreign := range []string{"", "https://example.com", "chrome-extension://other"} {
		if _, err := f.dial(foreign); err == nil {
			t.Errorf("the origin %q was let in", foreign)
		}
	}
	for _, attempt := range [][3]string{
		{"a", "", f.port()}, {"a", "secret of b", f.port()}, {"stranger", "secret of stranger", f.port()}, {"a", "secret of a", "1"},
	} {
		if _, _, err := f.greet(attempt[0], attempt[1], attempt[2]).ReadMessage(); !websocket.IsCloseError(err, websocket.ClosePolicyViolation) {
			t.Errorf("%q: %v", attempt, err)
		}
	}
	if len(f.hub.All()) > 0 {
		t.Error("a refused socket is listed")
	}
}

func TestRepliesFindTheirCalls(t *testing.T) {
	f := newFixture(t)
	socket := f.connect()
	first := f.call(context.Background(), time.Minute)
	firstID := f.next(socket, "call").ID
	second := f.call(context.Background(), time.Minute)
	for id, code := range map[int64]string{f.next(socket, "call").ID: "second", firstID: "first", 99: "stray"} {
		_ = socket.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"type":"reply","id":%d,"error":{"code":%q}}`+"\n", id, code))
	}
	f.expect(first, "first")
	f.expect(second, "second")
}

func TestASecondSocketReplacesTheFirstAndNothingIsReplayed(t *testing.T) {
	f := newFixture(t)
	old := f.connect()
	pending := f.call(context.Background(), time.Hour)
	f.next(old, "call")
	current := f.connect()
	f.expect(pending, fault.NotConnected)
	<-f.changes
	if len(f.hub.All()) != 1 {
		t.Fatalf("%d connections are listed", len(f.hub.All()))
	}
	_ = current.WriteJSON(map[string]string{"type": "heartbeat"})
	f.next(current, "heartbeat")

	pending = f.call(context.Background(), time.Hour)
	f.next(current, "call")
	_ = current.Close()
	f.expect(pending, fault.NotConnected)
}

func TestCancellationAndDeadlineReachTheExtension(t *testing.T) {
	f := newFixture(t)
	socket := f.connect()
	ctx, cancel := context.WithCancel(context.Background())
	cancelled := f.call(ctx, time.Hour)
	id := f.next(socket, "call").ID
	cancel()
	if message := f.next(socket, "cancel"); message.ID != id || message.Error.Code != fault.Cancelled {
		t.Errorf("the extension was told %+v", message)
	}
	_ = socket.WriteJSON(incoming{Type: "reply", ID: id})
	if err := <-cancelled; err != nil {
		t.Errorf("a call that had finished is reported as %v", err)
	}
	f.expect(f.call(context.Background(), time.Millisecond), fault.Timeout)
	f.next(socket, "call")
	f.next(socket, "cancel")
}

func TestAttachmentsAreCutFromTheEndOfAReply(t *testing.T) {
	message, err := parseIncoming([]byte(`{"type":"reply","sizes":[4,2]}` + "\n" + `{"title":"图"}AAAABB`))
	reply, _ := message.reply()
	if got := fmt.Sprintf("%s %s", reply.Result, reply.Attachments); err != nil || got != `{"title":"图"} [AAAA BB]` {
		t.Errorf("got %s (%v)", got, err)
	}
	for _, sizes := range []string{"[3]", "[-1]", "[2,1]"} {
		if _, err := parseIncoming([]byte(`{"sizes":` + sizes + "}\n{}")); err == nil {
			t.Errorf("the sizes %s were accepted", sizes)
		}
	}
}

func FuzzIncoming(f *testing.F) {
	for _, seed := range []string{"{\"type\":\"reply\",\"id\":1}\n{\"a\":\n1}", `{"error":{}}`, `{"id":"x"}`, "null", "\n", "[[[[", "{\"sizes\":[1,2]}\n{}abb"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		message, err := parseIncoming(data)
		if err != nil {
			return
		}
		reply, failure := message.reply()
		if !strings.HasSuffix(string(data), string(reply.Result)+string(bytes.Join(reply.Attachments, nil))) || (failure != nil) != (message.Error != nil) {
			t.Errorf("%q gave %q and %v", data, reply.Result, failure)
		}
	})
}
