//go:build linux

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestTwoAccountsAcrossRestarts(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	general := c.agent("sse")

	// Two spellings of one name, at once.
	one, two := general.in("Café").later("local_create", args{"defaultUrl": s.page("start")}), general.in(" CAFE\u0301 ").later("local_create", args{"defaultUrl": s.page("start")})
	equal(t, one().Error.Code+two().Error.Code, "")
	equal(t, one().Created, !two().Created)
	equal(t, one().ProfileDir, two().ProfileDir)
	equal(t, len(c.browserStarts()), 2) // the set-up run and the plain start
	cafe := general.in("café")
	work, created := general.create("工作", s.URL+"/account")
	contains(t, created.raw, `"notes":[]`)
	eventually(t, "the start page shows", func() bool { return work.call("control_tabs", nil).Tabs[0].URL == s.URL+"/account" })
	equal(t, len(work.call("control_tabs", nil).Tabs), 1)
	eventually(t, "a window has the instance's name", func() bool { return xdotool(display, "search", "--name", "^工作$") != "" })

	starts := c.browserStarts()
	colour := regexp.MustCompile(`theme=\S+`)
	if colour.FindString(starts[1]) == colour.FindString(starts[3]) {
		t.Fatalf("both have one colour: %q", starts)
	}
	lacks(t, starts[1]+starts[3], "remote-debugging", "headless", "load-extension")
	work.holds("navigator.webdriver === false")

	s.signIn(cafe, "ada")
	s.signIn(work, "lin")
	s.expectUser(cafe, "ada")
	s.expectUser(work, "lin")
	_, reopened := general.create("工作", "about:blank")
	equal(t, reopened.DefaultURL, s.URL+"/account")
	equal(t, len(c.browserStarts()), 4)

	t.Log("Cubby is killed, and returns on another port")
	pending := work.later("control_exec", args{"expression": "report('pending'); await new Promise(() => {})"})
	s.expect("pending")
	token, port := c.Token, c.Port
	c.kill()
	equal(t, pending().Error.Code, "transport")
	holdPort(t, port)
	general = c.start().agent("http")
	equal(t, c.Token, token)
	s.expectUser(general.in("工作"), "lin")
	s.expectUser(general.in("Café"), "ada")

	t.Log("a browser is closed, and comes back through its shortcut while Cubby is off")
	c.mustRun("close", "工作")
	general.in("工作").fail("control_tabs", nil, "not_connected", "closed", "local_launch")
	equal(t, len(c.browserStarts()), 4)
	c.quit()
	if output, err := exec.Command("desktop-file-validate", created.Shortcut).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	shortcut := exec.Command("gio", "launch", created.Shortcut)
	shortcut.Env = append(slices.Clone(c.env), "CUBBY_HOME=")
	must(t, shortcut.Run())
	eventually(t, "the shortcut has started Cubby and the browser", func() bool { return c.readEndpoint() && len(c.browserStarts()) == 5 })
	general = c.agent("sse")
	eventually(t, "both are connected", func() bool { return len(general.connected()) == 2 })
	s.expectUser(general.in("工作"), "lin")

	t.Log("a browser is killed during a call")
	pending = general.in("工作").later("control_exec", args{"expression": "report('pending'); await new Promise(() => {})"})
	s.expect("pending")
	c.signalBrowser(syscall.SIGKILL, created.ProfileDir)
	equal(t, pending().Error.Code, "not_connected")
	work, _ = general.create("工作", s.URL)
	s.expectUser(work, "lin")
	work.eval("report('end')")
	s.expect("end") // the killed call was not sent again
	lacks(t, c.log(), c.Token, "ada", "lin\"", "report(")
}

func TestExtensionUpdatesItself(t *testing.T) {
	t.Parallel()
	// The same program with one more field in a reply of its worker stands for the previous release. The two lines are equally long.
	const line, olderLine = "< CLIENT_LIMIT) return { tabs: all };", "<1e5)return{older:true,tabs:all};    "
	c, program := newCubby(t), readFile(t, binary)
	equal(t, strings.Count(program, line), 1)
	c.program = []string{filepath.Join(c.root, "older-cubby")}
	// A file that this process has written could still be open in a child that is starting, and would not run.
	must(t, exec.Command("cp", writeFile(t, filepath.Join(c.root, "patched"), strings.Replace(program, line, olderLine, 1)), c.program[0]).Run())

	a, _ := c.start().agent("sse").create("Work", "about:blank")
	contains(t, a.call("control_tabs", nil).raw, "older")
	c.quit()
	c.program = []string{binary}
	lacks(t, c.start().agent("sse").in("Work").call("control_tabs", nil).raw, "older")
	equal(t, len(c.browserStarts()), 2)
}

func TestFailedSetUpLeadsToTheManualSteps(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	// Without the pipe, the set-up run fails as it would under a policy.
	c := startCubby(t, "DISPLAY="+screen, withDevTools, "CUBBY_BROWSER="+writeFile(t, filepath.Join(t.TempDir(), "browser"),
		fmt.Sprintf("#!/bin/sh\nexec %q \"$@\" --window-position=0,0 --window-size=1200,800 3<&- 4>&-\n", repoPath("scripts", "test-browser.sh"))))
	a := c.agent("sse").in("手动")
	created := a.call("local_create", args{"defaultUrl": "about:blank"})
	equal(t, created.Created, true)
	equal(t, created.Extension.Connected, false)
	contains(t, strings.Join(created.Notes, " "), "Developer mode", "Load unpacked", created.Extension.Path, "could not be set to stay signed in")
	a.fail("control_tabs", nil, "not_connected", "Load unpacked", created.Extension.Path)

	loadUnpackedByHand(t, devToolsOf(t, created), screen, created.Extension.Path)
	eventually(t, "the extension connects", func() bool { return len(a.connected()) == 1 })
	contains(t, a.call("control_tabs", nil).raw, "chrome://extensions/", "Finish setting up 手动")
}

func TestNothingStaysOfAFailedCreate(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ env, code, message string }{
		"a wrong path":      {"CUBBY_BROWSER=/no/such/browser", "browser_not_found", "CUBBY_BROWSER"},
		"no browser":        {"CUBBY_BROWSER=", "browser_not_found", "Install one"},
		"an exit with 1":    {"CUBBY_BROWSER=/bin/false", "browser_failed", "exited at once"},
		"an exit with zero": {"CUBBY_BROWSER=/bin/true", "browser_failed", "exited at once"},
	} {
		t.Run(name, func(t *testing.T) {
			c := startCubby(t, test.env, "PATH=/no/such/folder")
			before := fingerprint(t, c.root)
			a := c.agent("http")
			a.in("Work").fail("local_create", args{"defaultUrl": "about:blank"}, test.code, test.message)
			equal(t, a.call("local_instances", nil).raw, `{"instances":[]}`)
			equal(t, fingerprint(t, c.root), before)
		})
	}
}

func TestCopyOfALocalProfile(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	// The source is a real profile, and one that already holds Cubby's extension.
	source, made := c.agent("sse").open("Source", s.page(""))
	source.visit(s.page("<script>localStorage.note = 'from the source'</script>"))
	must(t, os.Symlink(made.ProfileDir, c.sourceData()))
	var progress atomic.Int32
	a := connect(t, "test", c.transport("sse"), &mcp.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { progress.Add(1) },
	}).in("Copy")
	request := args{"isolationName": "Copy", "defaultUrl": "about:blank", "sourceProfileName": "Default"}
	contains(t, c.agent("http").call("local_profiles", nil).raw, `"sourceProfileName":"Default"`)
	a.fail("local_create", request, "browser_running", "Close")
	c.mustRun("close", "Source")
	equal(t, len(c.processes()), 0)
	a.with(request).fail("local_create", args{"sourceProfileName": "Profile 7"}, "invalid_argument", "Profile 7", `"Default"`)
	a.with(request).fail("local_create", args{"sourceProfileName": "../Default"}, "invalid_argument", "sourceProfileName")

	writeFile(t, filepath.Join(made.ProfileDir, "Default", "Cache", "marker"), "cached")
	before := fingerprint(t, made.ProfileDir)
	params := &mcp.CallToolParams{Name: "browserIsolation_local_create", Arguments: request}
	params.SetProgressToken("copy")
	results := make(chan *mcp.CallToolResult)
	go func() {
		result, _ := a.session.CallTool(context.Background(), params)
		results <- result
	}()
	c.windowAPI().approve()
	result := <-results
	var copied reply
	decode(t, result.Content[0].(*mcp.TextContent).Text, &copied)
	equal(t, copied.SourceProfileName, "Default")
	contains(t, strings.Join(copied.Notes, " "), "Logins may not carry over")
	eventually(t, "progress has arrived", func() bool { return progress.Load() > 0 })

	equal(t, a.connected(), []string{"Copy"})
	a.visit(s.page(""))
	equal(t, a.eval("localStorage.note"), "from the source")
	equal(t, exists(filepath.Join(copied.ProfileDir, "Default", "Cache", "marker")), false)
	equal(t, fingerprint(t, made.ProfileDir), before)
	equal(t, strings.Count(c.log(), "instance="+filepath.Base(filepath.Dir(made.ProfileDir))+" connected=true"), 1)
}
