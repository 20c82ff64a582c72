//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// expectTabs waits until the browser has exactly these tabs, in any order, and returns them.
func (a agent) expectTabs(urls ...string) (tabs []tab) {
	a.t.Helper()
	var got []string
	if slices.Sort(urls); !comesTrue(func() bool {
		tabs, got = a.call("control_tabs", nil).Tabs, nil
		for _, tab := range tabs {
			got = append(got, tab.URL+map[string]string{"loading": " (loading)"}[tab.Status])
		}
		slices.Sort(got)
		return slices.Equal(got, urls)
	}) {
		a.t.Fatalf("the tabs are %q\nwant %q", got, urls)
	}
	return tabs
}

func TestSessionLoginsAndTabsLast(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c, s := startCubby(t, "DISPLAY="+screen), newSite(t)
	s.HandleFunc("/who", func(_ http.ResponseWriter, r *http.Request) { s.record("cookie " + r.Header.Get("Cookie")) })
	start, inbox, second, asked := s.page("start"), s.page("inbox"), s.page("second"), s.page("asked")
	a, made := c.agent("sse").create("Old", start)
	expectCookie := func(cookie string) {
		t.Helper()
		a.awaitTrue("document.readyState === 'complete' && location.protocol === 'http:'")
		a.eval("void await fetch('/who')")
		s.expect("cookie " + cookie)
	}
	expectWindow := func(name string) {
		t.Helper()
		eventually(t, "a window is named "+name, func() bool { return xdotool(screen, "search", "--name", "^"+name+"$") != "" })
	}
	awaitExit := func() {
		t.Helper()
		eventually(t, "the browser has ended", func() bool { return len(c.processes()) == 0 })
	}
	reopen := func(given args) {
		t.Helper()
		a.call("local_close", nil)
		contains(t, a.call("local_launch", given).raw, `"connected":true`, `"notes":[]`)
	}
	a.expectTabs(start)
	a.visit(inbox)
	a.eval(fmt.Sprintf("document.cookie = 'session=ada'; sessionStorage.draft = 'kept'; void open(%q, '', 'popup,noopener')", second))
	a.expectTabs(inbox, second)

	t.Log("a close keeps both windows and the login, and adds no start page")
	expectWindow("Old")
	c.mustRun("rename", "Old", "Work")
	a = a.in("Work")
	reopen(nil)
	expectWindow("Work")
	tabs := a.expectTabs(inbox, second)
	equal(t, slices.ContainsFunc(tabs, func(other tab) bool { return other.WindowID != tabs[0].WindowID }), true)
	expectCookie("session=ada")

	t.Log("so do a log-off and another set-up run of the extension, and a launch adds only its url")
	lock, err := os.Readlink(filepath.Join(made.ProfileDir, "SingletonLock"))
	must(t, err)
	pid, err := strconv.Atoi(lock[strings.LastIndex(lock, "-")+1:])
	must(t, err)
	must(t, syscall.Kill(pid, syscall.SIGTERM))
	awaitExit()
	record := filepath.Join(filepath.Dir(made.ProfileDir), "instance.json")
	writeFile(t, record, strings.Replace(readFile(t, record), `"installed"`, `"pending"`, 1))
	a.call("local_launch", args{"url": asked})
	equal(t, len(c.browserStarts()), 5)
	tabs = a.expectTabs(inbox, second, asked)
	expectCookie("session=ada")
	a.with(args{"tabId": tabs[slices.IndexFunc(tabs, func(one tab) bool { return one.URL == inbox })].ID}).awaitTrue("sessionStorage.draft === 'kept'")

	t.Log("the setting turns it off at the next start, and on again")
	c.writeSettings(`{"instances": {"work": {"staySignedIn": false}}}`)
	reopen(nil)
	a.expectTabs(start)
	expectCookie("")
	a.visit(inbox)
	c.writeSettings(`{"instances": {"work": {"staySignedIn": true}}}`)
	reopen(nil)
	a.expectTabs(inbox)

	t.Log("without the key nothing is set, and a browser whose last tab was closed opens on its start page")
	c.writeSettings(`{}`)
	a.eval("document.cookie = 'session=lin'")
	eventually(t, "the person has closed the browser", func() bool {
		xdotool(screen, "key", "ctrl+w") // the new window may not have the keyboard yet
		return len(c.processes()) == 0
	})
	c.mustRun("launch", "Work")
	equal(t, len(c.browserStarts()), 10)
	a.expectTabs(start)
	expectWindow("Work")
	a.call("control_page", nil) // the person has closed the agent's tab, so it has to read before it acts
	expectCookie("session=lin")
}
