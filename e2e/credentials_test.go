//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// codexArgs are the arguments of the entry that Codex has, from "stdio" on.
func (c *cubby) codexArgs() (words []string) {
	_, entry, _ := strings.Cut(readFile(c.t, filepath.Join(c.root, ".codex", "config.toml")), `"stdio"`)
	for _, word := range regexp.MustCompile(`"([^"]*)"`).FindAllStringSubmatch(entry, -1) {
		words = append(words, word[1])
	}
	return append([]string{"stdio"}, words...)
}

// relay starts an agent that calls itself Codex, whatever its arguments say.
func (c *cubby) relay(arguments ...string) agent {
	return connect(c.t, "codex-mcp-client", &mcp.CommandTransport{Command: c.command(arguments...)}, nil)
}

// agentWith connects over HTTP or SSE with the token of a copied configuration.
func (c *cubby) agentWith(token, transport string) agent {
	return (&cubby{t: c.t, Port: c.Port, Token: token}).agent(transport)
}

func expectBrowsers(a agent, want string) {
	a.t.Helper()
	var names []string
	for _, instance := range a.call("local_instances", nil).Instances {
		names = append(names, instance.IsolationName)
	}
	equal(a.t, strings.Join(names, " "), want)
}

func TestARestrictedAgentGetsNoCopyOfThePersonsChrome(t *testing.T) {
	t.Parallel()
	c := startCubby(t)
	writeFile(t, filepath.Join(c.sourceData(), "Default", "History"), "private")
	c.mustRun("connect", "codex")
	c.mustRun("allow", "codex", "none")
	for _, a := range []agent{c.relay(c.codexArgs()...), c.relay("stdio", "--client", "cursor"), c.agent("http")} {
		a.in("Mine").fail("local_create", args{"defaultUrl": "about:blank", "sourceProfileName": "Default"}, "forbidden")
	}
	equal(t, len(entries(filepath.Join(c.home, "instances"))), 0)
	contains(t, c.windowAPI().do("view", nil), `"asks":[]`)
}

func TestARestrictedAgentCannotComeBackAsAnother(t *testing.T) {
	t.Parallel()
	c := startCubby(t)
	c.addClosedBrowser("Bank", "", "")
	c.addClosedBrowser("Work", "", "")
	c.mustRun("connect", "codex")
	copied := c.agentWith(c.windowAPI().copyConfiguration(), "http")
	expectBrowsers(copied, "Bank Work")
	told := c.mustRun("allow", "codex", "Work")
	codex, bare, unknown := c.relay(c.codexArgs()...), c.relay("stdio", "--client", "codex"), c.relay("stdio")
	expectBrowsers(codex, "Work")
	for _, a := range []agent{copied, bare, unknown, c.relay("stdio", "--client", "cursor"), c.agent("sse")} {
		expectBrowsers(a, "")
		a.in("Bank").fail("local_launch", nil, "unknown_instance")
	}
	equal(t, len(c.browserStarts()), 0)
	contains(t, told, "Any other agent now sees none")
	contains(t, c.mustRun("call", "local_instances"), `"instances":[]`)

	t.Log("until the person says so")
	c.mustRun("allow", "copy-1", "Bank")
	expectBrowsers(copied, "Bank")
	expectBrowsers(unknown, "")
	c.mustRun("allow", "other", "all")
	c.quit()
	c.start()
	expectBrowsers(unknown, "Bank Work")
	expectBrowsers(bare, "Work")
	expectBrowsers(codex, "Work")
}

func TestDisconnectEndsARunningAgent(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	c.agent("http").open("Work", "about:blank")
	page := s.page("<button onclick=\"report('clicked')\">Pay</button>")
	c.mustRun("connect", "codex")
	entry, person := c.codexArgs(), c.windowAPI()
	keyed := c.relay(entry...)
	for _, test := range []struct {
		id     string
		agents []agent
	}{
		{"codex", []agent{keyed, c.relay("stdio", "--client", "codex")}},
		{"copy-1", []agent{c.agentWith(person.copyConfiguration(), "http")}},
		{"copy-2", []agent{c.agentWith(person.copyConfiguration(), "sse")}},
	} {
		var running []func() reply
		for i, a := range test.agents {
			a = a.in("Work").with(args{"tabId": a.in("Work").call("control_tab", args{"action": "open", "url": page}).Tab.ID})
			a.awaitTrue("typeof report === 'function'")
			test.agents[i], running = a, append(running, a.later("control_batch", args{"steps": []args{
				batchStep("control_exec", args{"expression": "report('running')"}),
				batchStep("control_wait", args{"until": "text", "value": "never", "timeoutMs": 60_000}),
			}}))
			s.expect("running")
		}
		c.mustRun("disconnect", test.id)
		for i, a := range test.agents {
			// An event stream ends with its agent, and so cannot bring a reply.
			equal(t, running[i]().Error.Code, map[bool]string{true: "transport", false: "forbidden"}[test.id == "copy-2"])
			equal(t, a.try("control_click", args{"selector": "button"}).Error.Code != "", true)
		}
	}
	equal(t, fmt.Sprint(c.list().Clients), "[test]")

	t.Log("neither a restart, nor a new token, nor connecting anew lets the old relay back in")
	c.quit()
	c.start()
	c.mustRun("new-token")
	keyed.fail("local_instances", nil, "forbidden", "disconnected")
	c.mustRun("connect", "codex")
	keyed.fail("local_instances", nil, "forbidden", "disconnected")
	fresh := c.relay(c.codexArgs()...).in("Work")
	fresh.awaitTrue("true")
	fresh.visit(s.page("<script>report('end')</script>"))
	s.expect("end")
}

func TestWindowApprovesACopyAndGovernsCopiedConfigurations(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	c.addClosedBrowser("Bank", "#b91c1c", "")
	c.addClosedBrowser("Work", "#15803d", "")
	writeFile(t, filepath.Join(c.sourceData(), "Default", "marker"), "private")
	w := c.start().openWindow()
	w.click("Agents")
	w.eval(`navigator.clipboard.writeText = async (text) => { window.copied = text }`)
	w.click("Copy")
	w.sees("Copied configuration 1 is on the clipboard")
	a := c.agentWith(bearerToken.FindStringSubmatch(fmt.Sprint(w.eval("copied")))[1], "http")

	t.Log("the person refuses a copy of their profile, which no command and no token can approve")
	w.click("Browsers")
	request := args{"isolationName": "<b>Mine</b>", "defaultUrl": "about:blank", "sourceProfileName": "Default"}
	pending := a.laterHeld("local_create", request)
	w.sees(`into the new browser "<b>Mine</b>"`)
	approval := fmt.Sprintf(`{"id": %d, "done": true}`, c.windowAPI().awaitRequest())
	for _, token := range []string{c.Token, c.ownerToken()} {
		lacks(t, command(c.Port, token, "answer", approval), "result")
		lacks(t, windowAPI{c, &http.Client{Transport: bearer(token)}}.fetch("POST", c.url("/window/api/answer"), approval), "result")
	}
	inspect := func(name, screen string) {
		w.inspectScreens(name, look{"zh-CN", "dark", 800}, screen)
		w.inspectScreens(name, look{"en", "light", 1180}, screen)
	}
	inspect("held", "browsers")
	w.click("Comment (optional)")
	w.write("Start empty")
	w.click("Refuse")
	contains(t, pending().raw, `"declined"`, "Start empty")
	equal(t, len(entries(filepath.Join(c.home, "instances"))), 2)

	t.Log("allows the next one")
	w.seesNo("Allow once")
	pending = a.laterHeld("local_create", request)
	w.click("Allow once")
	equal(t, readFile(t, filepath.Join(pending().ProfileDir, "Default", "marker")), "private")

	t.Log("and restricts and disconnects the configuration")
	w.click("Agents")
	w.sees("last used by test")
	w.click("Only the ticked ones")
	w.click("Work")
	eventually(t, "the agent has one browser", func() bool { return len(a.call("local_instances", nil).Instances) == 1 })
	inspect("copies", "agents")
	w.click("Disconnect: Copied configuration 1")
	w.sees("is disconnected")
	equal(t, a.try("local_instances", nil).Error.Code, "transport")
	expectBrowsers(c.agent("http"), "")
}

func TestTheMenuAnswersAHeldCallAndDisconnectsACopy(t *testing.T) {
	t.Parallel()
	c, tray := startWithTray(t)
	writeFile(t, filepath.Join(c.sourceData(), "Default", "History"), "private")
	a := c.agentWith(c.windowAPI().copyConfiguration(), "http")
	request := args{"isolationName": "Mine", "defaultUrl": "about:blank", "sourceProfileName": "Default"}
	pending := a.laterHeld("local_create", request)
	c.awaitShown("test asks for your approval: Copy your own")
	tray.click("Needs you", "      Refuse")
	equal(t, pending().Error.Code, "declined")

	t.Log("a disconnected agent's request goes with it")
	pending = a.laterHeld("local_create", request)
	c.windowAPI().awaitRequest()
	tray.click("Connect an agent", "Copied configuration 1")
	equal(t, pending().Error.Code, "forbidden")
	eventually(t, "the request has gone", func() bool { return strings.Contains(c.windowAPI().do("view", nil), `"asks":[]`) })
	equal(t, len(entries(filepath.Join(c.home, "instances"))), 0)
}
