//go:build linux && apps

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

// application is a real application that scripts/apps.sh has started.
type application struct {
	t             *testing.T
	url, password string
}

func findApplication(t *testing.T, variable string) application {
	t.Helper()
	app := application{t, os.Getenv(variable), os.Getenv("CUBBY_APPS_PASSWORD")}
	if app.url == "" {
		t.Fatalf("%s is not set. Run these tests with scripts/apps.sh.", variable)
	}
	return app
}

// request asks the application itself, past the browser. An empty user is a visitor.
func (app application) request(user, method, path, body string) string {
	app.t.Helper()
	request, err := http.NewRequestWithContext(app.t.Context(), method, app.url+path, strings.NewReader(body))
	must(app.t, err)
	request.Header.Set("Content-Type", "application/json")
	if user != "" {
		request.SetBasicAuth(user, app.password)
	}
	response, err := http.DefaultClient.Do(request)
	must(app.t, err)
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	must(app.t, err)
	if response.StatusCode >= http.StatusMultipleChoices {
		app.t.Fatalf("%s %s: %s: %.500s", method, path, response.Status, answer)
	}
	return string(answer)
}

// user works as an agent without control_exec does: it finds each control by its name in a read.
type user struct{ agent }

// do requires a call to succeed beyond doubt.
func (u user) do(tool string, given args) reply {
	u.t.Helper()
	r := u.try(tool, given)
	u.t.Logf("%s %.200s: %.600s", tool, fmt.Sprint(given), r.raw)
	if r.Error.Code != "" || r.Unconfirmed {
		u.t.Fatalf("%s did not succeed. The page is: %.6000s", tool, u.try("control_page", nil).raw)
	}
	return r
}

func (u user) open(url string) {
	u.t.Helper()
	u.do("control_navigate", args{"url": url})
	u.do("control_wait", args{"until": "load"})
}

func (u user) await(until, value string) {
	u.t.Helper()
	u.do("control_wait", args{"until": until, "value": value, "timeoutMs": patience.Milliseconds()})
}

// find waits for the first enabled control with this name, and returns its selector. A required field's name may end in a star.
func (u user) find(name string) (selector string) {
	u.t.Helper()
	defer func() {
		if selector == "" {
			u.t.Logf("the page is: %.12000s", u.try("control_page", nil).raw)
		}
	}()
	eventually(u.t, "a control is named "+name, func() bool {
		for _, e := range u.try("control_page", args{"query": name}).Elements {
			if strings.TrimRight(e.Name, " *") == name && !e.Disabled {
				selector = e.Selector
				break
			}
		}
		return selector != ""
	})
	return selector
}

func (u user) press(name string) {
	u.t.Helper()
	u.do("control_click", args{"selector": u.find(name)})
}

func (u user) enter(name, value string) {
	u.t.Helper()
	u.do("control_fill", args{"selector": u.find(name), "value": value})
}

// lastNamed returns the selector of the last of the controls that share a name.
func (u user) lastNamed(name string) string {
	u.t.Helper()
	selector := u.find(name)
	for _, e := range u.do("control_page", args{"query": name}).Elements {
		if strings.TrimRight(e.Name, " *") == name {
			selector = e.Selector
		}
	}
	return selector
}
