//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const reportingForm = `<form method=post action=/report><input name=q></form>`

// node runs a script of the repository in Cubby's environment.
func (c *cubby) node(script string, args ...string) string {
	c.t.Helper()
	cmd := exec.Command("node", append([]string{repoPath(script)}, args...)...)
	// Under Wine, a Cubby that the script has started keeps its output open.
	cmd.Env, cmd.Dir, cmd.WaitDelay = c.env, c.root, time.Second
	output, err := cmd.CombinedOutput()
	if !cmd.ProcessState.Success() {
		c.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

func TestTypeScriptSDK(t *testing.T) {
	c, s := sharedCubby(t), newSite(t)
	for kind, route := range map[string]string{"sse": "/sse", "http": "/mcp"} {
		c.node("e2e/node/sdk-client.mjs", sharedName, s.page(reportingForm), kind, c.url("/t/"+c.Token+route))
		s.expect("q=" + kind)
	}
}

func TestConformanceScenarios(t *testing.T) {
	t.Parallel()
	c := startCubby(t)
	for _, scenario := range []string{"server-initialize", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"} {
		output := c.node("node_modules/.bin/conformance", "server", "--url", c.url("/t/"+c.Token+"/mcp"), "--scenario", scenario)
		contains(t, output, " 0 failed")
		lacks(t, output, "Passed: 0/")
	}
}

func TestCommandLine(t *testing.T) {
	t.Parallel()
	c := newCubby(t)
	expect := func(code int, args []string, parts ...string) {
		t.Helper()
		got, output := c.run(args...)
		equal(t, fmt.Sprint(args, got), fmt.Sprint(args, code))
		contains(t, output, parts...)
	}
	expect(0, []string{"--version"}, "cubby version 0.")
	expect(0, []string{"--help"}, "serve", "launch", "call", "quit")
	expect(0, []string{"call", "--help"}, "control_research_query")
	expect(2, []string{"lanch"}, "launch", "--help")
	expect(2, []string{"launch"}, "--help")
	expect(1, []string{"call", "local_instances"}, "not running", "Start it")
	expect(0, []string{"quit"}, "not running")
	equal(t, exists(c.home), false)

	c.start()
	info, err := os.Stat(filepath.Join(c.home, "endpoint.json"))
	must(t, err)
	equal(t, info.Mode().Perm(), 0o600)
	expect(1, []string{"serve"}, "already running")
	expect(0, []string{"call", "local_instances"}, `{"instances":[]}`)
	expect(0, []string{"call", "browserIsolation_control_connections", "{}"}, `"connections":[]`)
	expect(1, []string{"call", "control_tabs", `{"isolationName": "x"}`}, "unknown_instance")
	expect(2, []string{"call", "control_tabs", "{isolationName: x}"}, "not a JSON object")
	expect(2, []string{"call", "tabs"}, "no tool")
	expect(1, []string{"launch", "x"}, "No browser is named")
	piped := c.command("call", "control_tabs", "-")
	piped.Stdin = strings.NewReader("\ufeff{\"isolationName\": \"工作\"}\r\n")
	output, _ := piped.Output()
	contains(t, string(output), "工作")
	c.quit()
}

func TestExamples(t *testing.T) {
	t.Parallel()
	for example, want := range map[string][]string{
		"tablerow": {"Done:"}, "chat": {"Done:"},
		"twoaccounts": {"Work sees: Inbox of work-account", "个人 sees: Inbox of personal-account", "Work | done | Inbox of work-account", "个人 | done | Inbox of personal-account"},
	} {
		cmd := exec.Command("go", "run", "-ldflags", "-s -w", repoPath("examples", example), binary)
		cmd.Env = append(os.Environ(), "DISPLAY="+display, "TEST_BROWSER_LEAN=1", "CUBBY_BROWSER="+repoPath("scripts", "test-browser.sh"))
		output, err := cmd.CombinedOutput()
		contains(t, string(output), want...)
		must(t, err)
	}
}
