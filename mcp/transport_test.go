package mcp

import (
	"bufio"
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/auth"
)

func serveTools(t *testing.T, tools ...tool) *httptest.Server {
	for i := range tools {
		tools[i].effect, tools[i].touches = reads, noBrowser
	}
	sse := runner{gate: newApp(t).Gate}.transportsOf(tools).SSE
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sse.ServeHTTP(w, r.WithContext(auth.WithPrincipal(r.Context(), someAgent.Principal)))
	}))
	t.Cleanup(server.Close)
	return server
}

func dial(t *testing.T, server *httptest.Server) *sdk.ClientSession {
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(context.Background(), &sdk.SSEClientTransport{Endpoint: server.URL}, nil)
	must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func TestAPanicFailsItsOwnCallAlone(t *testing.T) {
	session := dial(t, serveTools(t,
		tool{name: "bad", run: func(context.Context, *call) (any, error) { panic("boom") }},
		tool{name: "good", run: func(context.Context, *call) (any, error) { return map[string]bool{"fine": true}, nil }}))
	for _, step := range [][2]string{{"bad", `"code":"internal"`}, {"good", `{"fine":true}`}} {
		answer, err := session.CallTool(context.Background(), &sdk.CallToolParams{Name: prefix + step[0]})
		must(t, err)
		if text := answer.Content[0].(*sdk.TextContent).Text; !strings.Contains(text, step[1]) {
			t.Errorf("%s gave %s", step[0], text)
		}
	}
}

func TestACallEndsWithItsSSEClient(t *testing.T) {
	started, ended := make(chan struct{}), make(chan bool, 1)
	server := serveTools(t, tool{name: "wait", run: func(ctx context.Context, _ *call) (any, error) {
		close(started)
		select {
		case <-ctx.Done():
			// The end of the test would end the call too.
			ended <- t.Context().Err() == nil
		case <-time.After(30 * time.Second):
			ended <- false
		}
		return nil, ctx.Err()
	}})
	session := dial(t, server)
	go func() { _, _ = session.CallTool(context.Background(), &sdk.CallToolParams{Name: prefix + "wait"}) }()
	<-started
	if len(ended) > 0 {
		t.Fatal("the call ended while its client was there")
	}
	server.CloseClientConnections()
	if !<-ended {
		t.Error("the call went on without its client")
	}
}

func TestAnIdleStreamGetsComments(t *testing.T) {
	sse := sdk.NewSSEHandler(func(*http.Request) *sdk.Server { return newServer(nil, nil, nil) }, nil)
	server := httptest.NewServer(keptAlive(time.Millisecond, sse))
	defer server.Close()
	response, err := http.Get(server.URL)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	lines := bufio.NewScanner(response.Body)
	for _, want := range []string{"event: endpoint", "data: /?sessionid=", "", ": keep-alive", "", ": keep-alive"} {
		if !lines.Scan() || !strings.HasPrefix(lines.Text(), want) {
			t.Fatalf("got %q, want %q", lines.Text(), want)
		}
	}
}
