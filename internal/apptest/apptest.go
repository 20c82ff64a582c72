// Package apptest runs a whole app for tests, with fake browsers whose extensions connect over the real bridge.
package apptest

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"

	"github.com/gorilla/websocket"

	"cubby/chrome"
	"cubby/extension"
	"cubby/internal/app"
	"cubby/internal/browsers"
	"cubby/internal/home"
	"cubby/internal/owner"
)

// A line for each fake browser would bury the tests that failed.
func init() { slog.SetLogLoggerLevel(slog.LevelWarn) }

// Call is a call that has reached a browser's extension.
type Call struct {
	ID      int64
	Browser string `json:"-"`
	Method  string
	Params  map[string]any
	Caller  struct{ ID string }
}

// Cubby is an app with fake browsers.
type Cubby struct {
	*app.App
	Home    home.Dir
	Desktop string
	// Reached gets each call that reaches an extension.
	Reached chan Call

	t        testing.TB
	listener *net.TCPAddr
	launcher *launcher
	// replies maps a method to the reply that ReplyTo has set.
	replies sync.Map
}

// Isolate gives a test its own desktop and user folders, and returns the desktop.
func Isolate(t testing.TB) (desktop string) {
	user, desktop := t.TempDir(), t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "USERPROFILE", "APPDATA", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "CUBBY_SOURCE_DATA"} {
		t.Setenv(name, user)
	}
	anyProgram, _ := os.Executable()
	t.Setenv("CUBBY_BROWSER", anyProgram)
	t.Setenv("CUBBY_DESKTOP", desktop)
	t.Setenv("LANG", "C")
	return desktop
}

// Start runs an app on a new data folder, and opens browsers with these names.
func Start(t testing.TB, names ...string) *Cubby {
	c := &Cubby{t: t, Desktop: Isolate(t), Home: home.Dir(t.TempDir()), Reached: make(chan Call, 1000)}
	c.launcher = &launcher{cubby: c, sockets: map[string]*socket{}}
	var err error
	c.App, err = app.New(t.Context(), c.Home, func(browsers.Launcher) browsers.Launcher { return c.launcher })
	Must(t, err)
	server := httptest.NewServer(c.Hub)
	c.listener, _ = server.Listener.Addr().(*net.TCPAddr)
	t.Cleanup(func() {
		instances, _ := chrome.NewStore(string(c.Home)).List()
		for _, instance := range instances {
			_, _ = c.Owner.Close(context.Background(), owner.Named{Name: instance.Name})
		}
		server.Close()
		c.Release()
	})
	Must(t, c.Listening(c.listener.Port, 0))
	for _, name := range names {
		_, err := c.Owner.Create(t.Context(), owner.Creation{Name: name})
		Must(t, err)
	}
	return c
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Send has a browser's extension send a message.
func (c *Cubby) Send(name, message string) {
	browser, err := c.Owner.Browser(name)
	Must(c.t, err)
	c.launcher.socketOf(browser.ID).write(message)
}

// ReplyTo has the extensions answer a method with these fields of a reply's head, and this result.
func (c *Cubby) ReplyTo(method, fields, result string) {
	c.replies.Store(method, fields+"}\n"+result)
}

type launcher struct {
	cubby   *Cubby
	mu      sync.Mutex
	sockets map[string]*socket
}

type socket struct {
	*websocket.Conn
	writing sync.Mutex
}

func (s *socket) write(message string) {
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = s.WriteMessage(websocket.TextMessage, []byte(message))
}

func (l *launcher) socketOf(id string) *socket {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sockets[id]
}

func (l *launcher) IsRunning(i chrome.Instance) bool                      { return l.socketOf(i.ID()) != nil }
func (*launcher) Check(chrome.Instance) error                             { return nil }
func (*launcher) WriteExtension(chrome.Instance, bool) error              { return nil }
func (*launcher) InstallExtension(context.Context, chrome.Instance) error { return nil }
func (*launcher) SignInDiffers(chrome.Instance) bool                      { return false }

func (*launcher) ApplySignIn(context.Context, chrome.Instance) error { return nil }

func (l *launcher) StartWithGuide(i chrome.Instance) (browsers.Process, error) { return l.Start(i, "") }
func (*launcher) HasExited() bool                                              { return false }
func (*launcher) Succeeded() bool                                              { return true }
func (*launcher) Failure() error                                               { return nil }

func (*launcher) IsPersonBusy() bool { return false }

func (*launcher) KeepBehind(chrome.Instance, func() bool) {}

func (*launcher) Release(chrome.Instance) {}

func (l *launcher) AskToClose(instance chrome.Instance) func() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if own := l.sockets[instance.ID()]; own != nil {
		_ = own.Close()
		delete(l.sockets, instance.ID())
	}
	return func() bool { return true }
}

func (*launcher) HasExtension(chrome.Instance) bool { return true }

func (l *launcher) Start(instance chrome.Instance, _ string) (browsers.Process, error) {
	conn, response, err := websocket.DefaultDialer.Dial("ws://"+l.cubby.listener.String(), http.Header{"Origin": {extension.Origin}})
	if err != nil {
		return nil, err
	}
	_ = response.Body.Close()
	var challenge struct{ Nonce string }
	_ = conn.WriteJSON(map[string]string{"instance": instance.ID(), "nonce": "n", "build": extension.Build()})
	_ = conn.ReadJSON(&challenge)
	mac := hmac.New(sha256.New, []byte(instance.Secret))
	_, _ = fmt.Fprintf(mac, "extension\n%d\nn\n%s", l.cubby.listener.Port, challenge.Nonce)
	_ = conn.WriteJSON(map[string]string{"proof": hex.EncodeToString(mac.Sum(nil))})
	own := &socket{Conn: conn}
	l.mu.Lock()
	l.sockets[instance.ID()] = own
	l.mu.Unlock()
	go l.answer(own, instance.ID())
	return l, nil
}

// answer plays the extension. A "wait" lasts until it is cancelled, and any other call succeeds at once.
func (l *launcher) answer(own *socket, id string) {
	const result = `{"cookies":[],"tabId":2,"results":[],"tabs":[{"id":1,"url":"about:blank"}],"lines":["a stage"]}`
	for {
		var message struct {
			Call
			Type  string
			Error json.RawMessage
		}
		if own.ReadJSON(&message) != nil {
			return
		}
		message.Browser = id
		if message.Type == "call" {
			l.cubby.Reached <- message.Call
		}
		if message.Type == "cancel" {
			own.write(fmt.Sprintf(`{"type":"reply","id":%d,"error":%s}`, message.ID, message.Error))
		} else if reply, isSet := l.cubby.replies.Load(message.Method); isSet {
			own.write(fmt.Sprintf(`{"type":"reply","id":%d,%s`, message.ID, reply))
		} else if message.Type == "call" && message.Method != "wait" {
			own.write(fmt.Sprintf("{\"type\":\"reply\",\"id\":%d,\"site\":\"example.test\"}\n%s", message.ID, result))
		}
	}
}
