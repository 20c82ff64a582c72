package mcp

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/apptest"
	"cubby/internal/auth"
)

// relayTo connects a client through a relay of this version to a Cubby that has these tools.
func relayTo(t *testing.T, c *apptest.Cubby, tools []tool, options *sdk.ClientOptions) *sdk.ClientSession {
	_, release, err := c.Home.Claim(t.Context())
	must(t, err)
	t.Cleanup(release)
	handler, mux := runner{gate: c.Gate}.transportsOf(tools).Relay, http.NewServeMux()
	mux.HandleFunc("/relay/{tool...}", func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(auth.WithPrincipal(r.Context(), auth.Principal{Kind: auth.Agent, ID: r.Header.Get(ClientHeader)})))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	must(t, c.Credentials.Publish(server.Listener.Addr().(*net.TCPAddr).Port))

	near, far := sdk.NewInMemoryTransports()
	_, err = newRelay(t.Context(), c.Home, "codex", "").server.Connect(t.Context(), far, nil)
	must(t, err)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(t.Context(), near, nil)
	must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func TestARelayServesTheToolsOfANewerCubby(t *testing.T) {
	c := apptest.Start(t, "Work")
	newer := slices.DeleteFunc(table(), func(one tool) bool { return one.name == "control_logs" })
	newer[0].about = "Described anew."
	newer = append(newer, tool{name: "control_newer", title: "Read the title", about: "New.", effect: reads, touches: namedBrowser, method: "title", params: onTab()})
	changed := make(chan struct{}, 100)
	session := relayTo(t, c, newer, &sdk.ClientOptions{ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) { changed <- struct{}{} }})

	want := catalogOf(newer).Tools
	slices.SortFunc(want, func(a, b *sdk.Tool) int { return strings.Compare(a.Name, b.Name) })
	for listed := new(sdk.ListToolsResult); !bytes.Equal(encode(listed.Tools), encode(want)); {
		select {
		case <-changed:
		case <-time.After(30 * time.Second):
			t.Fatalf("no further change was announced, and the client has:\n%s", encode(listed.Tools))
		}
		var err error
		listed, err = session.ListTools(t.Context(), nil)
		must(t, err)
	}
	_, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: prefix + "control_newer", Arguments: map[string]string{"isolationName": "Work"}})
	must(t, err)
	if reached := <-c.Reached; reached.Method != "title" {
		t.Errorf("%+v reached the browser", reached)
	}
}

func TestCubbyOffersItsToolsOnlyToARelayWithOthers(t *testing.T) {
	handler := NewTransports(apptest.Start(t).Gate, nil).Relay
	ended, end := context.WithCancel(t.Context())
	end()
	for digest, isOffered := range map[string]bool{"": false, catalogOf(table()).Digest: false, catalogOf(table()[1:]).Digest: true} {
		request, response := httptest.NewRequestWithContext(ended, http.MethodGet, "/relay/", nil), httptest.NewRecorder()
		request.Header.Set(catalogHeader, digest)
		if handler.ServeHTTP(response, request); (response.Body.Len() > 0) != isOffered {
			t.Errorf("a relay with the digest %q got %.100q", digest, response.Body)
		}
	}
}

func TestARelayedCallIsAnsweredAndTraced(t *testing.T) {
	c := apptest.Start(t, "Work")
	session := relayTo(t, c, table(), nil)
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
