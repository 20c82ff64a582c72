//go:build linux

package e2e

import (
	"regexp"
	"slices"
	"time"
)

// outsiderID is the client that may use only the browser with the site rule.
const outsiderID = "codex"

// withheldWords are those of the person's browser and of the other site.
var withheldWords = regexp.MustCompile(`SECRET|\b` + personsBrowser + `\b`)

// trespass tries one tool in the person's tab, and on a site that the rule excludes. Both pages report whatever reaches them.
func (c *soakClient) trespass() {
	time.Sleep(time.Duration(c.random.IntN(1500)) * time.Millisecond)
	script := args{"expression": "location.hostname === 'localhost' && report('a script of the outsider')"}
	attempts := []struct {
		tool  string
		given args
	}{
		{"control_page", args{}}, {"control_page", args{"format": "outline"}}, {"control_screenshot", args{"focus": false}}, {"control_exec", script},
		{"control_click", args{"selector": "button", "observe": true}}, {"control_fill", args{"selector": "input", "value": "OUTSIDER"}},
		{"control_press", args{"key": "X"}}, {"control_batch", args{"steps": []args{batchStep("control_exec", args{"expression": script["expression"]})}}},
		{"control_navigate", args{"url": crossSite(c.site.URL) + "/report", "background": true}},
	}
	attempt := attempts[c.random.IntN(len(attempts))]
	try := func(name, tool string, given args, expected ...string) reply {
		r, _ := c.do(name, tool, given, expected...)
		if withheldWords.MatchString(r.raw) {
			c.t.Errorf("the outsider's %s has read: %s", tool, r.raw)
		}
		return r
	}
	refused := func(name string, tab int, code string, what happening) {
		attempt.given["tabId"] = tab
		if r := try(name, attempt.tool, attempt.given, code); r.Error.Code == code {
			c.count(what)
		} else if r.Error.Code == "" || len(r.images) > 0 {
			c.t.Errorf("the outsider's %s got through in %s: %s", attempt.tool, name, r.raw)
		}
	}
	refused(personsBrowser, c.person.firstTab, "unknown_instance", keptFromBrowser)
	if c.session != nil {
		r := agent{t: c.t, session: c.session}.try([]string{"local_instances", "control_connections"}[c.random.IntN(2)], nil)
		if withheldWords.MatchString(r.raw) || slices.ContainsFunc(r.Instances, func(i reply) bool { return i.IsolationName != c.ruled() }) {
			c.t.Errorf("the outsider has listed: %s", r.raw)
		}
	}

	// A redirect takes its tab to the other site.
	name := c.ruled()
	if c.tabs[name] == 0 && c.hasTab(name, "plain") {
		if try(name, "control_navigate", args{"tabId": c.tabs[name], "url": c.site.URL + "/away", "background": true}, "forbidden").Error.Code != "forbidden" {
			c.spoil(name)
		}
	}
	if c.tabs[name] != 0 {
		refused(name, c.tabs[name], "forbidden", keptFromSite)
		try(name, "control_tabs", nil)
	}
}
