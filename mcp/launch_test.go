package mcp

import (
	"strings"
	"testing"

	"cubby/internal/apptest"
)

func TestALaunchReadsItsPageIfAsked(t *testing.T) {
	c := apptest.Start(t, "Work")
	c.ReplyTo("wait", onSite, `{}`)
	c.ReplyTo("page", onSite, `{"text":"[button Save @1]"}`)
	const observed = `{"isolationName":"Work","observe":true}`
	expectReply(t, c, "local_launch", observed, `"page":{"text":"[button Save @1]"}`)
	if reply := expectReply(t, c, "local_launch", `{"isolationName":"Work"}`, `"connected":true`); strings.Contains(reply, `"page"`) {
		t.Error(reply)
	}
	c.ReplyTo("wait", onSite, `{"download":{"path":"late.csv"}}`)
	expectReply(t, c, "local_launch", observed, `"page":{"download":{"path":"late.csv"},"text"`)
	c.ReplyTo("page", `"error":{"code":"page_not_accessible","message":"It is protected."}`, "")
	expectReply(t, c, "local_launch", observed, `"notes":["The browser is open, but its page was not read. It is protected."]`)
}
