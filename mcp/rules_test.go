package mcp

import (
	"os"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/owner"
)

func allow(t *testing.T, c *apptest.Cubby, names ...string) {
	_, err := c.Owner.Allow(t.Context(), owner.Allowance{Client: "other", Names: names})
	must(t, err)
}

func limitSites(t *testing.T, c *apptest.Cubby, name string, hosts ...string) {
	_, err := c.Owner.SetSites(t.Context(), owner.SiteList{Name: name, Hosts: hosts, All: hosts == nil})
	must(t, err)
}

// expectReply makes a call, and requires a part of its reply.
func expectReply(t *testing.T, c *apptest.Cubby, tool, arguments, want string) string {
	t.Helper()
	reply := runTool(t.Context(), c.App, findTool(tool), arguments)
	if !strings.Contains(reply, want) {
		t.Errorf("%s %s: want %s, got %s", tool, arguments, want, reply)
	}
	return reply
}

func TestAHiddenBrowserIsLikeOneThatDoesNotExist(t *testing.T) {
	c := apptest.Start(t, "Bank", "Work", "Free")
	allow(t, c, "Work", "Free")
	_, err := c.Owner.Pause(t.Context(), owner.Named{Name: "Bank"})
	must(t, err)
	replies := expectReply(t, c, "control_tabs", `{"isolationName": "Bank"}`, "unknown_instance")
	expectReply(t, c, "control_tabs", `{"isolationName": "Nothing"}`, replies)
	for _, list := range []string{"local_instances", "local_materialize", "control_connections"} {
		replies += expectReply(t, c, list, "", "Work")
	}
	must(t, os.WriteFile(c.Home.Settings(), []byte(`{"instances": {"Bank": {}, "Bank": {}}}`), 0o600))
	replies += expectReply(t, c, "control_loginState_copy", `{"sourceIsolationName": "Work", "targetIsolationName": "Free", "domains": ["a.test"]}`, "not in force")
	if strings.Contains(replies, "Bank") {
		t.Error(replies)
	}

	t.Log("what a restricted agent creates is its own")
	expectReply(t, c, "local_create", `{"isolationName": "Mine", "defaultUrl": "about:blank"}`, `"created":true`)
	expectReply(t, c, "control_tabs", `{"isolationName": "Mine"}`, `"tabs"`)
	expectReply(t, c, "control_tabs", `{"isolationName": "Bank"}`, "unknown_instance")
}

func TestOnlyANarrowerRuleEndsARunningCall(t *testing.T) {
	c := apptest.Start(t, "Work", "Other")
	for want, narrow := range map[string]func(){
		": b.test.":        func() { limitSites(t, c, "Work", "b.test") },
		"unknown_instance": func() { allow(t, c, "Other") },
		": a.test.":        func() { limitSites(t, c, "Work", "a.test") },
	} {
		allow(t, c, "Work")
		limitSites(t, c, "Work", "b.test")
		done := make(chan string)
		go func() { done <- expectReply(t, c, "control_wait", `{"isolationName": "Work", "until": "load"}`, want) }()
		<-c.Reached
		allow(t, c, "Work", "Other")
		limitSites(t, c, "Other", "c.test")
		limitSites(t, c, "Work", "test")
		narrow()
		<-done
	}
}

func TestALoginIsCopiedOnlyForSitesOfBothBrowsers(t *testing.T) {
	c := apptest.Start(t, "A", "B")
	const both = `{"sourceIsolationName": "A", "targetIsolationName": "B", "domains": ["openai.com"]}`
	limitSites(t, c, "A", "openai.com")
	limitSites(t, c, "B", "auth.openai.com")
	expectReply(t, c, "control_loginState_copy", both, "forbidden")
	limitSites(t, c, "B")
	expectReply(t, c, "control_loginState_copy", both, `"copied"`)
}
