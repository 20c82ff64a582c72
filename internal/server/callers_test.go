package server

import (
	"net"
	"net/http/httptest"
	"testing"

	"cubby/internal/apiclient"
	"cubby/internal/apptest"
	"cubby/internal/home"
	"cubby/internal/owner"
	"cubby/mcp"
)

func TestStatelessClientsOfOneNameAreOneCallerForEachCredential(t *testing.T) {
	c := apptest.Start(t, "Work")
	server := httptest.NewServer(guard(c.Credentials, routes(c.App)))
	defer server.Close()
	callerWith := func(token string) string {
		endpoint := home.Endpoint{Port: server.Listener.Addr().(*net.TCPAddr).Port, Token: token}
		_, err := mcp.Call(t.Context(), apiclient.Cubby{Endpoint: endpoint}, "control_page", []byte(`{"isolationName": "Work"}`))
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
