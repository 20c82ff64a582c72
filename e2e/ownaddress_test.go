//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
)

func TestNoToolReachesCubbysOwnAddress(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withDevTools), newSite(t)
	a, created := c.agent("http").open("Work", s.page("<p>home"))
	d, own := devToolsOf(t, created), c.url("/?key=ONCE")
	redirector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
	}))
	defer redirector.Close()
	refused := func(tool string, given args) {
		t.Helper()
		lacks(t, a.fail(tool, given, "forbidden", "Cubby's own address").raw, "ONCE")
	}
	expectShut := func(tabID int) {
		t.Helper()
		for tool, given := range map[string]args{
			"control_page": {}, "control_screenshot": {}, "control_exec": {"expression": "1"}, "control_click": {"selector": "body"},
			"control_press": {"key": "Enter"}, "control_logs": {"kind": "network"},
		} {
			given["tabId"] = tabID
			refused(tool, given)
		}
		lacks(t, a.call("control_tabs", nil).raw, "ONCE")
	}

	refused("control_navigate", args{"url": own})
	home := a.call("control_page", nil)
	equal(t, home.Text, "home")

	t.Log("a redirect leads to a tab that is shut, and to no blank page of its origin")
	for _, host := range []string{"0x7f.1", "localhost"} {
		refused("control_research_query", args{"url": redirector.URL + "?" + query("to", []string{fmt.Sprintf("http://%s:%d/?key=ONCE", host, c.Port)}), "waitMs": 0})
		expectShut(home.TabID)
	}
	a.visit("about:blank")
	equal(t, a.eval("origin"), "null")

	t.Log("a frame is skipped, and is not pictured")
	a.visit(s.page(`<p>around</p><iframe src="` + own + `"></iframe><a href="` + own + `" target="_blank">pop up</a>`))
	a.awaitTrue("document.readyState === 'complete'")
	equal(t, a.call("control_page", args{"frames": true}).Text, "around\n\npop up")
	refused("control_screenshot", nil)
	a.call("control_screenshot", args{"selector": "p"})

	t.Log("a pop-up, and tabs that the person has opened there")
	a.click("a")
	d.evaluate(d.worker(), fmt.Sprintf(`Promise.all([%q, "view-source:%[1]s"].map(url => chrome.tabs.create({url})))`, own))
	var shut []tab
	eventually(t, "three tabs are on it", func() bool {
		shut = slices.DeleteFunc(a.call("control_tabs", nil).Tabs, func(one tab) bool { return one.URL != "" || one.Status != "complete" })
		return len(shut) == 3
	})
	for _, one := range shut {
		expectShut(one.ID)
	}

	t.Log("allowing its host does not allow it")
	c.mustRun("sites", "Work", "127.0.0.1")
	expectShut(shut[0].ID)
}
