package server

import (
	"net/http/httptest"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/apptest"
	"cubby/internal/owner"
)

func TestStatelessClientsOfOneNameAreOneCallerForEachCredential(t *testing.T) {
	c := apptest.Start(t, "Work")
	server := httptest.NewServer(guard(c.Credentials, routes(c.App)))
	defer server.Close()
	callerWith := func(token string) string {
		session, err := sdk.NewClient(&sdk.Implementation{Name: "same"}, nil).Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: server.URL + "/t/" + token + "/mcp"}, nil)
		apptest.Must(t, err)
		defer func() { _ = session.Close() }()
		_, err = session.CallTool(t.Context(), &sdk.CallToolParams{Name: "browserIsolation_control_page", Arguments: map[string]string{"isolationName": "Work"}})
		apptest.Must(t, err)
		for {
			if reached := <-c.Reached; reached.Method == "page" {
				return reached.Caller.ID
			}
		}
	}
	callers := map[string]bool{callerWith(c.Credentials.AgentToken()): true, callerWith(c.Credentials.AgentToken()): true}
	for range 2 {
		copied, err := c.Owner.CopyConfiguration(t.Context(), owner.Named{})
		apptest.Must(t, err)
		stored, _ := c.Credentials.Roster.FindCopy(copied.ID)
		callers[callerWith(stored.Token)], callers[callerWith(stored.Token)] = true, true
	}
	if len(callers) != 3 {
		t.Errorf("the browser saw %v", callers)
	}
}
