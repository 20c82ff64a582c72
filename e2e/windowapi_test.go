//go:build linux

package e2e

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"
)

// windowAPI is the person's window without its page, for tests that need an answer of theirs and not the clicks.
type windowAPI struct {
	c      *cubby
	client *http.Client
}

func (w windowAPI) fetch(method, address, body string) string {
	request, _ := http.NewRequest(method, address, strings.NewReader(body))
	response, err := w.client.Do(request)
	must(w.c.t, err)
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body)
	return string(answer)
}

// windowAPI signs in as the window's page does.
func (c *cubby) windowAPI() windowAPI {
	eventually(c.t, "Cubby listens", c.readEndpoint)
	w := windowAPI{c, http.DefaultClient}
	address := regexp.MustCompile(`http://\S+`).FindString(c.mustRun("open", "--print"))
	session := regexp.MustCompile(`data-id="(\w+)" data-key="(\w+)"`).FindStringSubmatch(w.fetch("GET", address, ""))
	var greeting struct{ Run string }
	decode(c.t, w.fetch("GET", c.url("/window/greet?session="+session[1]), ""), &greeting)
	mac := hmac.New(sha256.New, []byte(session[2]))
	_, _ = fmt.Fprintf(mac, "window\n%d\n%s\n", c.Port, greeting.Run)
	w.client = &http.Client{Transport: bearer(fmt.Sprintf("%s.%x", session[1], mac.Sum(nil)))}
	return w
}

func (w windowAPI) do(operation string, argument args) string {
	body, _ := json.Marshal(argument)
	return w.fetch("POST", w.c.url("/window/api/"+operation), string(body))
}

// awaitRequest returns the ID of the oldest request to the person.
func (w windowAPI) awaitRequest() int {
	var view struct {
		Result struct{ Asks []struct{ ID int } }
	}
	eventually(w.c.t, "the person is asked", func() bool {
		decode(w.c.t, w.do("view", nil), &view)
		return len(view.Result.Asks) > 0
	})
	return view.Result.Asks[0].ID
}

// approve allows the next held call.
func (w windowAPI) approve() { w.do("answer", args{"id": w.awaitRequest(), "done": true}) }

// laterHeld is later for a held call, which it repeats for as long as the person has not answered.
func (a agent) laterHeld(tool string, given args) func() reply {
	done := make(chan reply, 1)
	go func() {
		r := a.try(tool, given)
		for start := time.Now(); r.Error.Code == "needs_approval" && time.Since(start) < 3*time.Minute; {
			r = a.try(tool, given)
		}
		done <- r
	}()
	return sync.OnceValue(func() reply { return <-done })
}

// callApproved makes a call that is held, has the person allow it, and returns the reply even if that is a failure.
func (a agent) callApproved(tool string, given args) reply {
	pending := a.laterHeld(tool, given)
	a.cubby.windowAPI().approve()
	return pending()
}

var bearerToken = regexp.MustCompile(`Bearer (\w+)`)

// copyConfiguration returns the token of a new copied configuration.
func (w windowAPI) copyConfiguration() string {
	return bearerToken.FindStringSubmatch(w.do("configuration", nil))[1]
}
