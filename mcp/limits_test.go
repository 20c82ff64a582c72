package mcp

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"cubby/internal/app"
	"cubby/internal/apptest"
	"cubby/internal/auth"
	"cubby/internal/gate"
	"cubby/internal/presence"
)

func newApp(t *testing.T) *app.App { return apptest.Start(t).App }

var someAgent = presence.NewCaller(auth.Principal{Kind: auth.Agent, ID: auth.OtherAgent}, "session", "test")

// runTool makes one call as an agent.
func runTool(ctx context.Context, a *app.App, t *tool, arguments string) string {
	return string(runner{a.Gate, a.Runs}.newCall(t, someAgent, nil).run(ctx, []byte(arguments)).body)
}

func post(handler http.Handler, session, body string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session}}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestOversizedRequestsAreRefused(t *testing.T) {
	transports := NewTransports(newApp(t).Gate, nil)
	for _, handler := range []http.Handler{transports.SSE, transports.Streamable, transports.Relay} {
		if got := post(handler, "", strings.Repeat(" ", MaxRequestBytes+1)); got.Code < 400 || !strings.Contains(got.Body.String(), "over 4 MiB") {
			t.Errorf("%d %s", got.Code, got.Body)
		}
	}
}

func TestDeeplyNestedRequestsAreRefused(t *testing.T) {
	a, deep := newApp(t), `{"isolationName":`+strings.Repeat("[", 1<<20)+strings.Repeat("]", 1<<20)+`}`
	got := post(NewTransports(a.Gate, nil).Streamable, "", `{"jsonrpc":"2.0","id":1,"method":"initialize","params":`+deep+`}`)
	if got.Code != http.StatusBadRequest || !strings.Contains(got.Body.String(), "depth") {
		t.Errorf("%d %.300s", got.Code, got.Body)
	}
	// The relay hands over a tool's arguments without the SDK.
	if reply := runTool(t.Context(), a, &tool{effect: reads}, deep); !strings.Contains(reply, "invalid_argument") {
		t.Errorf("%.300s", reply)
	}
}

func TestABodyThatStopsArrivingIsRefused(t *testing.T) {
	server := httptest.NewServer(limitedWithin(50*time.Millisecond, nil, http.NotFoundHandler()))
	defer server.Close()
	for _, rest := range []string{"Content-Length: 100\r\n\r\n{", "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n"} {
		connection, err := net.Dial("tcp", server.Listener.Addr().String())
		must(t, err)
		defer func() { _ = connection.Close() }()
		must(t, connection.SetDeadline(time.Now().Add(20*time.Second)))
		_, err = io.WriteString(connection, "POST / HTTP/1.1\r\nHost: localhost\r\n"+rest)
		must(t, err)
		response, err := http.ReadResponse(bufio.NewReader(connection), nil)
		must(t, err)
		must(t, response.Body.Close())
		if response.StatusCode != http.StatusRequestTimeout || !response.Close {
			t.Errorf("%s, and the connection closes: %v", response.Status, response.Close)
		}
	}
}

func TestAStreamTooManyIsRefused(t *testing.T) {
	server := serveTools(t)
	for i := range maxStreams + 1 {
		response, err := http.Get(server.URL)
		must(t, err)
		t.Cleanup(func() { _ = response.Body.Close() })
		if (response.StatusCode == http.StatusOK) != (i < maxStreams) {
			t.Fatalf("stream %d: %s", i+1, response.Status)
		}
	}
}

func TestAbandonedSessionsMakeRoom(t *testing.T) {
	handler := NewTransports(newApp(t).Gate, nil).Streamable
	open := func() string {
		return post(handler, "", `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"x","version":"1"}}}`).Header().Get("Mcp-Session-Id")
	}
	const list = `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`
	active, abandoned := open(), open()
	for range maxSessions + 20 {
		open()
		if got := post(handler, active, list); got.Code != http.StatusOK {
			t.Fatalf("the session in use got %d", got.Code)
		}
	}
	for end := time.Now().Add(time.Minute); post(handler, abandoned, list).Code != http.StatusNotFound; {
		if time.Now().After(end) {
			t.Fatal("the abandoned session is still there")
		}
	}
}

func TestACallTooManyIsRefused(t *testing.T) {
	var started, ended sync.WaitGroup
	ctx, cancel := context.WithCancel(t.Context())
	a, slow := newApp(t), &tool{effect: reads, run: func(ctx context.Context, _ *call) (any, error) {
		started.Done()
		<-ctx.Done()
		return nil, ctx.Err()
	}}
	for range gate.MaxCalls {
		started.Add(1)
		ended.Go(func() { runTool(ctx, a, slow, "") })
	}
	started.Wait()
	list := func() string {
		return runTool(t.Context(), a, findTool("local_instances"), "null")
	}
	refused := list()
	cancel()
	ended.Wait()
	if !strings.Contains(refused, `"busy"`) || list() != `{"instances":[]}` {
		t.Errorf("%s, and then %s", refused, list())
	}
}
