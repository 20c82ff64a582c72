//go:build linux

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"cubby/internal/clientconfig"
)

type summary struct {
	Instances []struct{ IsolationName, Status string }
	Clients   []string
}

func (c *cubby) list() (s summary) {
	c.t.Helper()
	decode(c.t, c.mustRun("list", "--json"), &s)
	return s
}

func TestTheRelayCarriesOn(t *testing.T) {
	t.Parallel()
	var proxied atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The browser's own traffic to other hosts is right to come here.
		if strings.HasPrefix(r.Host, "127.0.0.1") {
			proxied.Add(1)
		}
		w.WriteHeader(http.StatusBadGateway)
	}))
	defer proxy.Close()
	c, s := newCubby(t, "HTTP_PROXY="+proxy.URL, "http_proxy="+proxy.URL, "ALL_PROXY="+proxy.URL), newSite(t)
	var progress atomic.Int32
	general := connect(t, "Early client", c.transport("stdio"), &mcp.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { progress.Add(1) },
	})
	tools, err := general.session.ListTools(t.Context(), nil)
	must(t, err)
	atLeast(t, "tools", len(tools.Tools), 21)
	equal(t, c.readEndpoint(), false)

	t.Log("the first call starts Cubby, and progress passes through")
	writeFile(t, filepath.Join(c.sourceData(), "Default", "file"), "content")
	params := &mcp.CallToolParams{Name: "browserIsolation_local_create", Arguments: args{"isolationName": "Work", "defaultUrl": s.page("start"), "sourceProfileName": "Default"}}
	params.SetProgressToken(1)
	created := make(chan error)
	go func() {
		_, err := general.session.CallTool(t.Context(), params)
		created <- err
	}()
	c.windowAPI().approve()
	must(t, <-created)
	eventually(t, "progress has arrived", func() bool { return progress.Load() > 0 })
	eventually(t, "the client is listed", func() bool { return slices.Contains(c.list().Clients, "Early client") })
	a := general.in("Work")
	a.awaitTrue("document.body.innerText === 'start'")
	equal(t, len(a.call("control_screenshot", nil).images), 1)
	contains(t, c.mustRun("call", "control_connections"), "Work")

	t.Log("a cancellation frees the tab")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = a.send(ctx, "control_batch", args{"steps": []args{
			{"tool": "control_exec", "arguments": args{"expression": "report('waiting')"}},
			{"tool": "control_wait", "arguments": args{"until": "text", "value": "never", "timeoutMs": 600_000}},
		}})
	}()
	s.expect("waiting")
	cancel()
	a.holds("true")

	t.Log("an action whose outcome is unknown is not repeated, and the next call follows Cubby to another port")
	pending := a.later("control_exec", args{"expression": "report('once'); await new Promise(() => {})"})
	s.expect("once")
	equal(t, c.readEndpoint(), true)
	port := c.Port
	c.killByPID()
	squatter := holdPort(t, port)
	contains(t, pending().raw, "not_connected", "may or may not have acted")
	a.eval("report('after')")
	s.expect("after")
	equal(t, proxied.Load(), 0)
	equal(t, squatter.sawSecret.Load(), false)

	must(t, general.session.Close())
	eventually(t, "the client has left the list", func() bool { return !slices.Contains(c.list().Clients, "Early client") })
	c.node("e2e/node/sdk-client.mjs", "Work", s.page(reportingForm), "stdio", binary, "stdio")
	s.expect("q=stdio")
}

func TestTheRelayWritesNothingButMCP(t *testing.T) {
	t.Parallel()
	c := newCubby(t, "CUBBY_PORT=wrong")
	c.writeSettings("{broken")
	a := c.agent("stdio") // the client gives up on any line that is not MCP
	a.fail("local_instances", nil, "not_running", "could not be started")
	a.fail("local_instances", nil, "not_running")
}

func TestClientsWithTheSameRequestIDsGetTheirOwnAnswers(t *testing.T) {
	a, s := openPage(t, "")
	relay := &mcp.CommandTransport{Command: shared.command("stdio")}
	dying := connect(t, "dying", relay, nil).in(sharedName).later("control_exec", args{"expression": "report('begun'); await new Promise(() => {})"})
	s.expect("begun")
	replies := map[string]func() reply{}
	for _, transport := range []string{"sse", "http", "stdio"} {
		client := shared.agent(transport).with(a.own)
		for i := range 5 {
			own := fmt.Sprint(transport, i)
			replies[own] = client.later("control_exec", args{"expression": "'" + own + "'"})
		}
	}
	must(t, relay.Command.Process.Kill())
	equal(t, dying().Error.Code, "transport")
	for own, await := range replies {
		equal(t, await().Value, any(own))
	}
}

func TestWindowsRelayAndConnect(t *testing.T) {
	p, s := newPC(t), newSite(t)
	cursor := writeFile(t, filepath.Join(p.user, ".cursor", "mcp.json"), "{\r\n}")
	p.startWithBrowser("Work")
	p.point(rowConnect)
	p.photograph("agents", "root")
	p.dismissMenu()
	p.choose(rowConnect, slices.Index(clientconfig.IDs(), "cursor")+1)
	note := p.await("Cubby")
	p.photograph("connected", note)
	p.answer(note, "Return")
	var config struct {
		MCPServers map[string]struct{ Command string }
	}
	decode(t, readFile(t, cursor), &config)
	equal(t, config.MCPServers["cubby"].Command, `C:\My Apps\cubby.exe`)
	skill := filepath.Join(p.user, ".cursor", "skills", "cubby", "SKILL.md")
	contains(t, readFile(t, skill), "control_batch")
	p.choose(rowConnect, slices.Index(clientconfig.IDs(), "cherry-studio")+1)
	p.answer(p.await("Cubby"), "Return")
	eventually(t, "Cherry Studio's entry is copied", func() bool { return strings.Contains(clipboard(p.screen), `"stdio"`) })

	p.mustRun("quit")
	p.node("e2e/node/sdk-client.mjs", "Work", s.page(reportingForm), "stdio", wine, config.MCPServers["cubby"].Command, "stdio")
	s.expect("q=stdio")
	contains(t, p.mustRun("doctor"), "It has Cubby.", "It is connected.")
	p.choose(rowSettings)
	p.await("settings.json - Notepad")
	contains(t, p.mustRun("uninstall"), `AppData\Local\Cubby`)
	links, _ := filepath.Glob(filepath.Join(p.desktop, "*"))
	equal(t, fmt.Sprint(readFile(t, cursor), links, !strings.Contains(p.registryValue(runKey, "Cubby"), ".exe")), "{\r\n}[] true")
	equal(t, exists(skill), false)
}
