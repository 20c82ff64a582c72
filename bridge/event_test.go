//go:build unix

package bridge

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"
)

type listener struct {
	*fixture
	events chan Event
}

func (l listener) Heard(_ string, event Event) { l.events <- event }

func TestEachPromptOfTheWorkerReachesAListenerOnce(t *testing.T) {
	host := listener{&fixture{T: t, changes: make(chan string, 100)}, make(chan Event, 100)}
	hub := NewHub("", host) // Node sends no Origin
	server := httptest.NewServer(hub)
	t.Cleanup(server.Close)
	host.address = server.Listener.Addr().String()
	worker := exec.CommandContext(t.Context(), "node", "--experimental-websocket", "--no-warnings", "testdata/push.mjs", host.port())
	worker.Stderr = os.Stderr
	if err := worker.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = worker.Wait() })

	wanted := []string{`{"tabId":7,"kind":"print"}`, `{"tabId":7,"kind":"permission"}`}
	for deadline := time.After(time.Minute); len(wanted) > 0; {
		select {
		case <-host.changes:
			if conn := hub.Get("a"); conn != nil {
				conn.SendState("any")
			}
		case event := <-host.events:
			if event.Kind != "prompt" || string(event.Data) != wanted[0] {
				t.Errorf("the listener heard %s with %s", event.Kind, event.Data)
			}
			wanted = wanted[1:]
		case <-deadline:
			t.Fatalf("the listener did not hear %s", wanted)
		}
	}
}
