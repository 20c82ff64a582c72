package server

import (
	"net/http"
	"strings"
	"testing"

	"cubby/extension"
	"cubby/internal/app"
	"cubby/internal/apptest"
	"cubby/internal/home"
	"cubby/internal/owner"
)

func startApp(t *testing.T, port string) *app.App {
	t.Setenv("CUBBY_PORT", port)
	apptest.Isolate(t)
	dir := home.Dir(t.TempDir())
	held, release, err := dir.Claim(t.Context())
	apptest.Must(t, err)
	t.Cleanup(release)
	a, err := app.New(held, dir)
	if err != nil {
		t.Fatal(err)
	}
	stop, err := Start(a)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	return a
}

func status(t *testing.T, method, url string, headers ...string) int {
	request, _ := http.NewRequest(method, url, strings.NewReader("{}"))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	return response.StatusCode
}

func TestEveryRouteRefusesStrangers(t *testing.T) {
	a := startApp(t, "0")
	bearer := "Bearer " + a.Credentials.AgentToken()
	routes := []string{"GET /sse", "POST /sse?sessionid=x", "GET /mcp", "POST /mcp", "DELETE /mcp", "OPTIONS /mcp", "GET /", "GET /relay/", "POST /relay/local_instances", "GET /extension/"}
	for _, route := range owner.Routes() {
		routes = append(routes, "POST /command/"+route.RouteName())
	}
	for _, route := range routes {
		method, path, _ := strings.Cut(route, " ")
		for name, test := range map[string]struct {
			base    string
			headers []string
			want    int
		}{
			"no token":           {"", nil, 401},
			"a wrong token":      {"", []string{"Authorization", bearer + "x"}, 401},
			"a wrong path token": {"/t/x", []string{"Authorization", bearer}, 401},
			"a foreign host":     {"", []string{"Authorization", bearer, "Host", "127.0.0.1.example"}, 403},
			"a page":             {"/t/" + a.Credentials.AgentToken(), []string{"Origin", "http://127.0.0.1:1"}, 403},
			"a sandboxed page":   {"/t/" + a.Credentials.AgentToken(), []string{"Origin", "null"}, 403},
			"a navigation":       {"/t/" + a.Credentials.AgentToken(), []string{"Sec-Fetch-Site", "none"}, 403},
			"the extension":      {"", []string{"Authorization", bearer, "Origin", extension.Origin}, 403},
		} {
			if got := status(t, method, a.Listener().Address+test.base+path, test.headers...); got != test.want {
				t.Errorf("%s with %s: %d", route, name, got)
			}
		}
	}
	for _, headers := range [][]string{{"Authorization", bearer}, {"Origin", "https://example.com"}, {"Origin", extension.Origin, "Host", "example.com"}} {
		if got := status(t, "GET", a.Listener().Address+extensionRoute, headers...); got != 403 {
			t.Errorf("the WebSocket with %v: %d", headers[0], got)
		}
	}
	if status(t, "GET", a.Listener().Address+"/sse", "Authorization", bearer) != 200 || status(t, "GET", a.Listener().Address+"/t/"+a.Credentials.AgentToken()+"/sse") != 200 {
		t.Error("the right token was refused")
	}
}

func TestAHeldPortIsLeftToItsOwner(t *testing.T) {
	first := startApp(t, "0")
	second := startApp(t, strings.TrimPrefix(first.Listener().Address, "http://127.0.0.1:"))
	if troubles := second.Owner.State().Troubles; second.Listener().Address == first.Listener().Address || len(troubles) != 1 || !strings.Contains(troubles[0].Error(), "new-token") {
		t.Errorf("%s, with the troubles %v", second.Listener().Address, troubles)
	}
	if status(t, "GET", first.Listener().Address+"/t/"+first.Credentials.AgentToken()+"/sse") != 200 {
		t.Error("the owner no longer answers")
	}
}
