package mcp

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/apptest"
	"cubby/internal/auth"
	"cubby/internal/presence"
	"cubby/internal/remote"
)

func TestARelayedCallIsAnsweredAndTraced(t *testing.T) {
	c := apptest.Start(t, "Work")
	_, release, err := c.Home.Claim(t.Context())
	must(t, err)
	defer release()
	handler, mux := NewTransports(c.Gate).Relay, http.NewServeMux()
	mux.HandleFunc("/relay/{tool...}", func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(auth.WithPrincipal(r.Context(), auth.Principal{Kind: auth.Agent, ID: r.Header.Get(ClientHeader)})))
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	must(t, c.Credentials.Publish(server.Listener.Addr().(*net.TCPAddr).Port))

	r := &relay{link: remote.NewLink(c.Home), dir: c.Home, id: "1", client: "codex"}
	near, far := sdk.NewInMemoryTransports()
	_, err = newServer(table(), r.forward, func(context.Context, *sdk.ServerSession, presence.Caller) {}).Connect(t.Context(), far, nil)
	must(t, err)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	must(t, err)
	defer func() { _ = session.Close() }()
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: prefix + "control_fill", Arguments: map[string]string{"isolationName": "Work", "selector": "#MARK", "value": "MARK"}})
	must(t, err)
	if reached := <-c.Reached; result.IsError || reached.Params["value"] != "MARK" {
		t.Errorf("%+v reached the browser, and gave %+v", reached, result.Content[0])
	}

	stages := strings.Join(c.Gate.Trace.Lines(), "\n")
	for _, stage := range []string{"received", "allowed", "sent to the extension", "back from the extension", "ended as ok"} {
		if !strings.Contains(stages, "control_fill: "+stage) || strings.Contains(stages, "MARK") || strings.Contains(stages, "Work") {
			t.Fatalf("looking for %q in:\n%s", stage, stages)
		}
	}
}
