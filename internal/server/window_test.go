package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"cubby/extension"
	"cubby/internal/app"
	"cubby/internal/apptest"
	"cubby/internal/auth"
	"cubby/internal/owner"
)

func get(t *testing.T, url string) (string, http.Header) {
	response, err := http.Get(url)
	apptest.Must(t, err)
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return string(body), response.Header
}

// signIn does with a one-time address what the window's page does, and returns its Authorization header.
func signIn(t *testing.T, a *app.App, address string) string {
	page, headers := get(t, address)
	if policy := headers.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	if headers.Get("Set-Cookie") != "" || headers.Get("Cache-Control") != "no-store" {
		t.Errorf("the session can reach another port or the disk: %v", headers)
	}
	session := regexp.MustCompile(`data-id="(\w+)" data-key="(\w+)"`).FindStringSubmatch(page)
	if session == nil {
		t.Fatal(page)
	}
	var greeting auth.Greeting
	answer, _ := get(t, a.Listener().Address+"/window/greet?session="+session[1])
	apptest.Must(t, json.Unmarshal([]byte(answer), &greeting))
	mac := hmac.New(sha256.New, []byte(session[2]))
	_, _ = fmt.Fprintf(mac, "window\n%d\n%s\n", a.Listener().Port, greeting.Run)
	return fmt.Sprintf("Bearer %s.%x", session[1], mac.Sum(nil))
}

func TestOnlyThePersonGetsIntoTheWindow(t *testing.T) {
	a := startApp(t, "0")
	base := a.Listener().Address
	address, _ := a.Owner.WindowAddress(t.Context(), owner.None{})
	strangers := [][]string{
		{"Origin", "http://127.0.0.1:1"}, {"Origin", "null"}, {"Origin", extension.Origin}, {"Host", "127.0.0.1.example"},
		{"Sec-Fetch-Site", "same-site"}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-origin", "Sec-Fetch-Dest", "iframe"},
	}
	for _, headers := range append(strangers, []string{"Sec-Purpose", "prefetch"}) {
		if got := status(t, "GET", address, headers...); got < 400 {
			t.Errorf("the address with %v: %d", headers, got)
		}
	}
	bearer := signIn(t, a, address) // none of them has used the address up
	if got := status(t, "GET", address); got != http.StatusForbidden {
		t.Errorf("the address for the second time: %d", got)
	}

	endpoint, _ := a.Owner.Home().Endpoint()
	refused := [][]string{nil, {"Authorization", bearer + "0"}, {"Authorization", "Bearer " + endpoint.Token}, {"Authorization", "Bearer " + auth.OwnerToken(a.Owner.Home(), endpoint)}}
	for _, headers := range strangers {
		refused = append(refused, append([]string{"Authorization", bearer}, headers...))
	}
	for _, route := range []string{"POST api/pause", "POST api/view", "POST api/session", "GET api/events", "GET api/thumbnail", "GET "} {
		method, path, _ := strings.Cut(route, " ")
		for _, headers := range refused {
			if got := status(t, method, base+"/window/"+path, headers...); got != http.StatusForbidden {
				t.Errorf("%s with %v: %d", route, headers, got)
			}
		}
	}
	if a.Owner.State().PausedAll {
		t.Error("a stranger has paused the agents")
	}
	if status(t, "POST", base+"/window/api/pause", "Authorization", bearer); !a.Owner.State().PausedAll {
		t.Error("the window could not pause the agents")
	}
	for _, path := range []string{"/mcp", "/command/resume", "/relay/local_instances"} {
		if got := status(t, "POST", base+path, "Authorization", bearer); got != http.StatusUnauthorized {
			t.Errorf("%s with the window's token: %d", path, got)
		}
	}
}
