package server

import (
	"net/http"
	"strings"
	"testing"

	"cubby/internal/apiclient"
	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/owner"
	"cubby/mcp"
)

func TestEachRouteNeedsItsKindOfPrincipal(t *testing.T) {
	a := startApp(t, "0")
	cubby, err := apiclient.Find(t.Context(), a.Owner.Home())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := apiclient.Do(t.Context(), cubby, owner.Pause, owner.Named{}); err != nil {
		t.Fatal(err)
	}
	if _, err := apiclient.Do(t.Context(), cubby, owner.Launch, owner.Named{Name: "absent"}); !fault.Is(err, fault.UnknownInstance) {
		t.Error(err)
	}
	agents, owners := "Bearer "+cubby.Token, "Bearer "+auth.OwnerToken(a.Owner.Home(), cubby.Endpoint)
	for _, route := range owner.Routes() {
		if got := status(t, "POST", cubby.URL("/command/"+route.RouteName()), "Authorization", agents); got != http.StatusForbidden {
			t.Errorf("%s with the agents' token: %d", route.RouteName(), got)
		}
	}
	if !a.Owner.State().PausedAll {
		t.Error("an agent has lifted the pause")
	}
	for _, path := range []string{"/mcp", "/sse", "/relay/local_instances"} {
		if got := status(t, "POST", cubby.URL(path), "Authorization", owners); got != http.StatusForbidden {
			t.Errorf("%s with the owner's token: %d", path, got)
		}
	}
	if copied, _ := a.Owner.CopyConfiguration(t.Context(), owner.Named{}); strings.Contains(copied.JSON, strings.TrimPrefix(owners, "Bearer ")) {
		t.Error("an agent's configuration holds the owner's token")
	}
	for id, want := range map[string]int{"": 200, "codex": 200, "other": 200, "emacs": 403, "copy-1": 403} {
		if got := status(t, "POST", cubby.URL("/relay/local_instances"), "Authorization", agents, mcp.ClientHeader, id); got != want {
			t.Errorf("a relay with the ID %q: %d", id, got)
		}
	}

	if reply, err := mcp.Call(t.Context(), cubby, "local_instances", []byte("{}")); err != nil || reply.JSON != `{"instances":[]}` {
		t.Error(reply, err)
	}
	if _, err := apiclient.Do(t.Context(), cubby, owner.NewToken, owner.None{}); err != nil {
		t.Fatal(err)
	}
	if got := status(t, "GET", cubby.URL("/sse"), "Authorization", agents); got != http.StatusUnauthorized {
		t.Errorf("the old token: %d", got)
	}
}

func TestOnlyARelayWithTheSharedTokenNamesItsAgent(t *testing.T) {
	roster := auth.OpenRoster(home.Dir(t.TempDir()), nil)
	for _, test := range [][3]string{
		{"other", "/relay/control_page", "codex"}, {"other", "/mcp", "other"}, {"other", "/sse", "other"}, {"copy-1", "/relay/control_page", "copy-1"},
	} {
		request, _ := http.NewRequest(http.MethodPost, test[1], nil)
		request.Header.Set(mcp.ClientHeader, "codex")
		if got, _ := principalOf(roster, auth.Principal{Kind: auth.Agent, ID: test[0]}, request); got.ID != test[2] {
			t.Errorf("%v: %+v", test, got)
		}
	}
}
