//go:build linux

package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type args = map[string]any

type tab struct {
	ID, WindowID       int
	Title, URL, Status string
	Active             bool
}

type element struct {
	Selector, Tag, Name, Role, Type, Href string
	Value                                 *string
	Checked                               *bool
	Disabled, Partial                     bool
	Options                               []string
}

// reply has the fields of every tool's reply.
type reply struct {
	raw    string
	images []*mcp.ImageContent

	Error struct{ Code, Message string }

	IsolationName, ProfileDir, DefaultURL, SourceProfileName, Shortcut, Listener string
	Created                                                                      bool
	Extension                                                                    struct {
		Path      string
		Connected bool
	}
	Notes, Shortcuts, Problems []string
	Instances                  []reply
	Connections                []struct{ IsolationName, ConnectedAt, LastHeartbeatAt string }
	Copied                     int
	// Skipped is a count for a login copy, and true for a step.
	Skipped any

	Tab                                                     tab
	Tabs, OpenedTabs                                        []tab
	TabID, NextTextOffset, NextElementOffset, SkippedFrames int
	Title, URL, Text, Input, Note, Type, DataURL, Path      string
	Elements                                                []element
	Value                                                   any
	UnserializableValue                                     string
	Width, Height                                           int
	Dialog                                                  struct{ Type, Message string }
	Download                                                struct{ Path, State string }
	SharedWith                                              []string
	Results                                                 []reply
	FailedStep                                              int
	Unconfirmed, Partial                                    bool
	Target                                                  string
	Prompt                                                  struct{ Kind, Message string }
	Truncated                                               any
}

// agent is an MCP client. Its own arguments go into every call.
type agent struct {
	t       testing.TB
	session *mcp.ClientSession
	own     args
	// cubby is known unless the test connected by itself.
	cubby *cubby
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func (c *cubby) transport(name string) mcp.Transport {
	client := &http.Client{Transport: bearer(c.Token)}
	switch name {
	case "sse":
		return &mcp.SSEClientTransport{Endpoint: c.url("/sse"), HTTPClient: client}
	case "stdio":
		return &mcp.CommandTransport{Command: c.command("stdio")}
	}
	return &mcp.StreamableClientTransport{Endpoint: c.url("/mcp"), HTTPClient: client, MaxRetries: -1}
}

func connect(t testing.TB, name string, transport mcp.Transport, options *mcp.ClientOptions) agent {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: name, Version: "1"}, options).Connect(context.Background(), transport, nil)
	must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return agent{t: t, session: session}
}

func (c *cubby) agent(transport string) agent {
	c.t.Helper()
	name := "test"
	if c == shared && transport == "http" {
		// A stateless client is known by its name, and would miss the tab that it had in an earlier test.
		name = sharedUser
	}
	a := connect(c.t, name, c.transport(transport), nil)
	a.cubby = c
	return a
}

func (a agent) with(more args) agent {
	own := args{}
	maps.Copy(own, a.own)
	maps.Copy(own, more)
	a.own = own
	return a
}

// in returns the agent that works in the named instance.
func (a agent) in(name string) agent {
	a.own = args{"isolationName": name}
	return a
}

// create makes an instance and requires its connection.
func (a agent) create(name, url string) (agent, reply) {
	a.t.Helper()
	created := a.in(name).call("local_create", args{"defaultUrl": url})
	if !created.Extension.Connected {
		a.t.Fatalf("not connected: %s", created.raw)
	}
	return a.in(name), created
}

func (a agent) send(ctx context.Context, tool string, given args) (r reply, err error) {
	result, err := a.session.CallTool(ctx, &mcp.CallToolParams{Name: "browserIsolation_" + tool, Arguments: a.with(given).own})
	if err != nil {
		return r, err
	}
	for _, content := range result.Content {
		switch block := content.(type) {
		case *mcp.TextContent:
			r.raw = block.Text
		case *mcp.ImageContent:
			r.images = append(r.images, block)
		}
	}
	var text, structured any
	encoded, _ := json.Marshal(result.StructuredContent)
	_ = json.Unmarshal(encoded, &structured)
	// A test that connects by itself may be taken for a client that gets the reply in the text alone.
	if a.cubby == nil && (structured == nil || result.IsError && !strings.Contains(string(encoded), `"message"`)) {
		structured = nil
	} else if len(r.images) == 0 {
		_ = json.Unmarshal([]byte(r.raw), &text)
	}
	err = json.Unmarshal([]byte(r.raw), &r)
	// copied is a count for cookies, and a text for the clipboard.
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasSuffix(strings.ToLower(mismatch.Field), "copied") {
		err = nil
	}
	if !reflect.DeepEqual(text, structured) || result.IsError != (r.Error.Code != "") {
		a.t.Errorf("%s: the text, structuredContent and isError disagree: %.500s", tool, r.raw)
	}
	return r, err
}

// try returns a reply whether or not it is a failure. It is safe in a goroutine.
func (a agent) try(tool string, given args) reply {
	ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
	defer cancel()
	r, err := a.send(ctx, tool, given)
	if err != nil {
		r.Error.Code, r.raw = "transport", err.Error()
	}
	return r
}

// later starts a call and returns the function that waits for its reply.
func (a agent) later(tool string, given args) func() reply {
	done := make(chan reply, 1)
	go func() { done <- a.try(tool, given) }()
	return sync.OnceValue(func() reply { return <-done })
}

func (a agent) call(tool string, given args) reply {
	a.t.Helper()
	return a.fail(tool, given, "")
}

// fail requires a failure with this code, whose message has all these parts.
func (a agent) fail(tool string, given args, code string, parts ...string) reply {
	a.t.Helper()
	r := a.try(tool, given)
	if r.Error.Code != code {
		a.t.Fatalf("%s %.300q: want the code %q, got %.1500s", tool, fmt.Sprint(given), code, r.raw)
	}
	contains(a.t, r.Error.Message, parts...)
	return r
}

func (a agent) eval(expression string) any {
	a.t.Helper()
	return a.call("control_exec", args{"expression": expression}).Value
}

// holds requires that an expression is true in the page.
func (a agent) holds(expression string) {
	a.t.Helper()
	if a.eval(expression) != true {
		a.t.Fatalf("in the page, this is not true: %s", expression)
	}
}

func (a agent) awaitTrue(expression string) {
	a.t.Helper()
	eventually(a.t, expression, func() bool { return a.try("control_exec", args{"expression": expression}).Value == true })
}

func (a agent) visit(url string) {
	a.t.Helper()
	a.call("control_navigate", args{"url": url})
	a.awaitTrue("document.readyState === 'complete'")
}

func (a agent) click(selector string) reply {
	a.t.Helper()
	return a.call("control_click", args{"selector": selector})
}

func (a agent) fill(selector, value string) reply {
	a.t.Helper()
	return a.call("control_fill", args{"selector": selector, "value": value})
}

func (a agent) connected() (names []string) {
	for _, connection := range (agent{t: a.t, session: a.session}).call("control_connections", nil).Connections {
		names = append(names, connection.IsolationName)
	}
	return names
}

func (r reply) named(t testing.TB, name string) element {
	t.Helper()
	for _, e := range r.Elements {
		if e.Name == name {
			return e
		}
	}
	t.Fatalf("no element is named %q in %.3000s", name, r.raw)
	return element{}
}
