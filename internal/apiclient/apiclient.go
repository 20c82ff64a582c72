// Package apiclient reaches the running Cubby from another of its processes.
package apiclient

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"cubby/internal/auth"
	"cubby/internal/fault"
	"cubby/internal/home"
	"cubby/internal/owner"
)

const (
	startWait = 15 * time.Second
	// commandWait covers a launch that has to set the extension up twice.
	commandWait = 3 * time.Minute
	copyWait    = time.Hour
	// transferWait covers the largest backup on a slow stick.
	transferWait = 24 * time.Hour
)

// Cubby is a running Cubby.
type Cubby struct {
	home.Endpoint
	dir home.Dir
}

// Find returns the Cubby that runs for the data folder.
func Find(ctx context.Context, dir home.Dir) (Cubby, error) {
	if cubby, ok := await(ctx, dir, dir.Running); ok {
		return cubby, nil
	}
	return Cubby{}, fault.New(fault.NotRunning, "Cubby is not running. Start it with a double click, or with: cubby")
}

// await waits for the endpoint of a Cubby that is still starting.
func await(ctx context.Context, dir home.Dir, isStarting func() bool) (Cubby, bool) {
	for end := time.Now().Add(startWait); ; time.Sleep(10 * time.Millisecond) {
		if endpoint, ok := dir.Endpoint(); ok {
			return Cubby{endpoint, dir}, true
		}
		if !isStarting() || ctx.Err() != nil || time.Now().After(end) {
			return Cubby{}, false
		}
	}
}

// URL returns the address of a route.
func (c Cubby) URL(path string) string { return fmt.Sprintf("http://127.0.0.1:%d%s", c.Port, path) }

// direct has no Proxy, so proxy settings cannot capture loopback.
var direct = &http.Transport{MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute, DisableCompression: true}

// Client returns an HTTP client that presents the agents' token.
func (c Cubby) Client() *http.Client { return &http.Client{Transport: bearer(c.Token)} }

type bearer string

func (token bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(token))
	return direct.RoundTrip(request)
}

// Answer is the body of a command's response.
type Answer[T any] struct {
	Result T `json:"result"`
	// Message, in the person's language, is set if the command failed.
	Message string     `json:"message,omitempty"`
	Code    fault.Code `json:"code,omitempty"`
}

// Do has the running Cubby carry out one of the person's operations.
func Do[In, Out any](ctx context.Context, cubby Cubby, operation owner.Operation[In, Out], argument In) (result Out, err error) {
	body, err := json.Marshal(argument)
	if err != nil {
		return result, err
	}
	ctx, cancel := context.WithTimeout(ctx, patienceFor(argument))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, cubby.URL("/command/"+operation.Name), bytes.NewReader(body))
	if err != nil {
		return result, err
	}
	response, err := (&http.Client{Transport: bearer(auth.OwnerToken(cubby.dir, cubby.Endpoint))}).Do(request)
	if err != nil {
		return result, Unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	var answer Answer[Out]
	if json.NewDecoder(response.Body).Decode(&answer) != nil {
		return result, Unreachable(fmt.Errorf("HTTP %s", response.Status))
	}
	if answer.Code != "" {
		return result, fault.Relayed(answer.Code, answer.Message)
	}
	return answer.Result, nil
}

func patienceFor(argument any) time.Duration {
	if creation, ok := argument.(owner.Creation); ok && creation.Profile != "" {
		return copyWait
	} else if _, isTransfer := argument.(owner.Transfer); isTransfer {
		return transferWait
	} else if _, isBare := argument.(owner.None); isBare {
		return startWait
	}
	return commandWait
}

// Unreachable explains a request that Cubby did not take.
func Unreachable(cause error) error {
	return fault.New(fault.NotRunning, "Cubby does not answer (%v). Quit it and start it again.", cause)
}

// Lost explains a call whose answer did not come.
func Lost(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fault.New(fault.NotConnected, "The connection to Cubby was lost during the call (%v), so it may or may not have acted. Read the page before you repeat an action.", cause)
}
