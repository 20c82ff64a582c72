//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAReleasedEntryGetsItsClientIDAndKey(t *testing.T) {
	t.Parallel()
	c := newCubby(t)
	entry := fmt.Sprintf(`{"mcpServers": {"cubby": {"command": %q, "args": ["--home", %q, "stdio"], "env": {"MINE": "1"}}}}`, binary, c.home)
	file := writeFile(t, filepath.Join(c.root, ".gemini", "settings.json"), entry)
	c.start()
	eventually(t, "the entry names its client", func() bool { return strings.Contains(readFile(t, file), `"--client"`) })
	contains(t, readFile(t, file), `"gemini"`, `"--key"`, `"MINE"`)

	relayed := connect(t, "any name", &mcp.CommandTransport{Command: c.command("stdio", "--client", "gemini")}, nil)
	equal(t, relayed.call("local_instances", nil).raw, `{"instances":[]}`)
	code, output := c.run("stdio", "--client", "emacs")
	equal(t, code, 2)
	contains(t, output, "claude-code")
	contains(t, command(c.Port, c.Token, "resume", "{}"), "for MCP alone")
}

func TestATakenPortLeadsToTheOfferOfANewToken(t *testing.T) {
	t.Parallel()
	first := startCubby(t)
	first.quit()
	holdPort(t, first.Port)
	c, tray := startWithTray(t, fmt.Sprint("CUBBY_PORT=", first.Port))
	old := c.Token
	c.awaitShown("may have sent your token")
	tray.click("Needs attention")
	eventually(t, "there is a new token", func() bool { return c.readEndpoint() && c.Token != old })
}

func TestAStallIsExplainedByTheTrace(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	a, _ := c.agent("stdio").open("MARK", s.page("<input id=MARK>"))
	a.fill("#MARK", "MARK")
	freeze(t, c.PID)
	stalled := a.try("control_page", nil)
	must(t, syscall.Kill(c.PID, syscall.SIGCONT))
	equal(t, stalled.Error.Code, "timeout")

	var report string
	eventually(t, "Cubby has seen the late call", func() bool {
		_, report = c.run("doctor", "--trace")
		return strings.Contains(report, "control_page: dropped")
	})
	contains(t, report, "control_fill: sent to the extension", "extension of browser 1", "prepareFill", "control_page: sent\n", "control_page: given up")
	lacks(t, report, "MARK", s.URL, c.Token)
}
