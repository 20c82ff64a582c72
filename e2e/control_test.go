//go:build linux

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestThePersonStaysInControl(t *testing.T) {
	t.Parallel()
	c, tray := startWithTray(t, withDevTools)
	s := newSite(t)
	general := connect(t, "Agent <b>", c.transport("sse"), nil)
	general.cubby = c
	a, created := general.open("Work", "about:blank")
	other, _ := general.open("Other", "about:blank")
	d := devToolsOf(t, created)
	a = a.with(args{"tabId": a.call("control_navigate", args{"url": s.page("<input>") + "?token=MARK"}).Tab.ID})
	a.fill("input", "MARK")
	a.eval("'MARK'")
	tray.find("Agents: Agent <b>")
	tray.find("Work", "control__exec 127.0.0.1")
	copyLogin := func(from, to string) args { return args{"sourceIsolationName": from, "targetIsolationName": to} }
	general.call("control_loginState_copy", copyLogin("Work", "Other"))
	c.awaitShown(`copied the logins of chatgpt.com, openai.com from &#34;Work&#34; to &#34;Other&#34;`)

	t.Log("a pause ends waits and lets go of the tabs")
	waiting := a.later("control_exec", args{"expression": "report('waiting'); await new Promise(() => {})"})
	s.expect("waiting")
	tray.click("Work", "Pause agents")
	equal(t, waiting().Error.Code, "paused")
	holdsTab := fmt.Sprintf(`chrome.debugger.sendCommand({tabId: %d}, "Page.getNavigationHistory").then(() => true, () => false)`, a.own["tabId"])
	d.awaitValue(d.worker(), holdsTab, false)
	for tool, given := range map[string]args{"control_tabs": nil, "control_page": nil, "local_launch": nil, "local_close": nil, "local_create": {"defaultUrl": s.URL}} {
		general.in(" work").fail(tool, given, "paused", "resume")
	}
	general.fail("control_loginState_copy", copyLogin("Work", "Other"), "paused")
	equal(t, general.connected(), []string{"Other", "Work"})
	other.holds("true")

	popup := d.openPopup()
	d.awaitValue(popup, popupState, "Work Paused")
	d.evaluate(popup, "toggle.click()")
	d.awaitValue(popup, popupState, "Work Connected")
	a.holds("true")
	equal(t, d.evaluate(d.worker(), holdsTab), true)
	d.evaluate(popup, "toggle.click()")
	tray.find("Work — paused")
	c.mustRun("resume", "Work")

	t.Log("read-only follows the annotations")
	tray.click("Work", "What agents may do", "Read-only")
	tray.find("Work — read-only")
	step := func(tool string, given args) args {
		return args{"steps": []args{{"tool": "control_page"}, {"tool": tool, "arguments": given}}}
	}
	for tool, given := range map[string]args{
		"control_exec": {"expression": "report(1)"}, "control_navigate": {"url": s.URL}, "control_research_query": {"url": s.URL},
		"control_click": {"selector": "input"}, "control_fill": {"selector": "input", "value": ""}, "control_press": {"key": "a"},
		"control_tab": {"action": "reload"}, "control_dialog": {"accept": true}, "control_mouse": {"action": "scroll"},
		"control_batch": step("control_exec", args{"expression": "report(1)"}), "local_launch": {"url": s.URL}, "local_close": nil,
	} {
		general.in("Work").fail(tool, given, "forbidden", "read-only")
	}
	general.fail("control_loginState_copy", copyLogin("Work", "Other"), "forbidden")
	general.fail("control_loginState_copy", copyLogin("Other", "Work"), "forbidden")
	a.call("control_batch", step("control_screenshot", nil))
	other.eval("0")
	equal(t, s.received(), nil)

	t.Log("the record has no content")
	record := c.mustRun("activity")
	contains(t, record, "Agent <b>", "control_fill", "127.0.0.1:", "forbidden", "Work → Other")
	tray.click("Activity")
	c.awaitShown("activity.html")
	page := readFile(t, filepath.Join(c.home, "logs", "activity.html"))
	contains(t, page, "Agent &lt;b&gt;")
	lacks(t, record+page+c.mustRun("activity", "--json")+c.log(), "MARK", "token", "/page")

	t.Log("a new token locks the old one out at once")
	relayed, old := c.agent("stdio"), c.Token
	relayed.connected()
	tray.click("More", "Make a new token")
	eventually(t, "there is a new token", func() bool { return c.readEndpoint() && c.Token != old })
	_ = general.session.Wait()
	response, err := http.Get(c.url("/t/" + old + "/sse"))
	must(t, err)
	_ = response.Body.Close()
	equal(t, response.StatusCode, http.StatusUnauthorized)
	equal(t, len(relayed.connected()), 2)

	t.Log("settings apply while Cubby runs")
	tray.click("Settings")
	c.awaitShown("settings.json")
	c.writeSettings(strings.Replace(readFile(t, filepath.Join(c.home, "settings.json")), `"language": "auto"`, `"language": "zh-CN"`, 1))
	tray.find("新建浏览器")
	d.awaitValue(popup, popupState, "Work 已连接")
	c.writeSettings("{\n\"tongue\": \"en\"}")
	c.awaitShown("第 2 行")
	tray.find("需要处理")

	t.Log("a pause holds across a restart")
	c.mustRun("pause")
	c.kill()
	general = c.start().agent("http")
	general.in("Other").fail("control_tabs", nil, "paused")
	equal(t, len(general.call("local_instances", nil).Instances), 2)
	c.mustRun("resume")
	general.in("Other").holds("true")
	general.in("Work").fail("control_exec", args{"expression": "1"}, "forbidden")
}

func TestCommandsFromCreateToUninstall(t *testing.T) {
	t.Parallel()
	seen := make(chan string, 100)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Host == "shop.example" {
			seen <- r.UserAgent()
		}
		_, _ = io.WriteString(w, "proxied")
	}))
	defer proxy.Close()
	c := newCubby(t)
	failing := func(args ...string) string {
		t.Helper()
		code, output := c.run(args...)
		equal(t, code != 0, true)
		return output
	}
	contains(t, failing("doctor"), "not running")
	c.writeSettings(fmt.Sprintf(`{"instances": {"私密账号": {"proxy": %q, "flags": ["--user-agent=Marked"]}}}`, proxy.URL))
	contains(t, c.mustRun("create", "私密账号", "--url", "http://shop.example/", "--json"), `"isolationName":"私密账号","status":"connected"`)
	eventually(t, "the proxy has the request", func() bool { return len(seen) > 0 })
	equal(t, <-seen, "Marked")
	contains(t, failing("create", "私密账号", "--json"), `"code":"invalid_argument"`, "exists already")
	contains(t, c.mustRun("list"), "私密账号  connected  http://shop.example/")

	original := "{\n  // mine\n  \"servers\": {}\n}\n"
	vscode := writeFile(t, filepath.Join(c.root, ".config", "Code", "User", "mcp.json"), original)
	contains(t, c.mustRun("connect", "vscode"), "start it again")
	contains(t, c.mustRun("connect", "vscode"), "Nothing was changed")
	contains(t, readFile(t, vscode), binary, `"stdio"`, `"--client"`, `"vscode"`, "// mine")
	contains(t, failing("connect", "emacs"), "claude-code")
	c.mustRun("autostart", "on")
	contains(t, c.mustRun("doctor"), "It has Cubby.", "It is connected.", "It is on the desktop.")

	shortcuts, _ := filepath.Glob(filepath.Join(c.desktop, "*"))
	must(t, os.Remove(shortcuts[0]))
	gemini := writeFile(t, filepath.Join(c.root, ".gemini", "settings.json"), "{\n\"key\": SECRET}")
	contains(t, failing("connect", "gemini"), "line 2")
	c.env = append(c.env, "HTTP_PROXY=http://user:SECRET@127.0.0.1:1")
	report := failing("doctor")
	contains(t, report, "Refresh desktop shortcuts", "line 2", "NO_PROXY")
	equal(t, c.readEndpoint(), true)
	lacks(t, report, c.Token, c.root, "私密账号", "shop.example", "SECRET")
	must(t, os.Remove(gemini))

	c.mustRun("call", "local_materialize")
	contains(t, c.mustRun("close", "私密账号"), "closed")
	contains(t, c.mustRun("uninstall"), c.home)
	equal(t, readFile(t, vscode), original)
	equal(t, exists(shortcuts[0]), false)
	equal(t, c.readEndpoint(), false)
	equal(t, exists(filepath.Join(c.root, ".config", "autostart", "cubby.desktop")), false)
	equal(t, c.list().Instances[0].Status, "closed")
}
