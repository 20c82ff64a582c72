package mcp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"cubby/internal/apptest"
)

// expectRefusal requires that a call fails with this code and these parts in its message, and that it reaches no browser.
func expectRefusal(t *testing.T, c *apptest.Cubby, tool, arguments, code string, parts ...string) (reply string) {
	t.Helper()
	reply = runTool(t.Context(), c.App, findTool(tool), arguments)
	var failed struct {
		Error struct{ Code, Message string }
	}
	must(t, json.Unmarshal([]byte(reply), &failed))
	isRight := failed.Error.Code == code
	for _, part := range parts {
		isRight = isRight && strings.Contains(failed.Error.Message, part)
	}
	if !isRight {
		t.Errorf("%s %s: want %s with %q, got %s", tool, arguments, code, parts, reply)
	}
	if len(c.Reached) > 0 {
		t.Errorf("%s %s: the browser got %+v", tool, arguments, <-c.Reached)
	}
	return reply
}

func startWithWork(t *testing.T) *apptest.Cubby {
	c := apptest.Start(t, "Work")
	for len(c.Reached) > 0 { // the calls of its own start
		<-c.Reached
	}
	return c
}

// inWork gives the arguments of a call in the browser Work.
func inWork(format string, values ...any) string {
	return `{"isolationName": "Work", ` + fmt.Sprintf(format, values...) + "}"
}

func TestBadInputIsExplained(t *testing.T) {
	c := startWithWork(t)
	expectRefusal(t, c, "control_tabs", `{}`, "invalid_argument", "isolationName", "missing")
	expectRefusal(t, c, "control_tabs", `{"isolationName": "Nobody"}`, "unknown_instance", "Nobody", "Work", "local_create")
	expectRefusal(t, c, "control_tabs", `{"isolationName": "a\nb"}`, "invalid_argument", "control character")
	expectRefusal(t, c, "control_page", inWork(`"tabid": 1`), "invalid_argument", `"tabid"`, `"tabId"`)
	expectRefusal(t, c, "control_page", inWork(`"tabId": 0`), "invalid_argument", "tabId", "1 or more")
	expectRefusal(t, c, "control_navigate", inWork(`"url": "example.com"`), "invalid_argument", "https://example.com")
	expectRefusal(t, c, "control_navigate", inWork(`"url": "javascript:alert(1)"`), "invalid_argument", "control_exec")
	expectRefusal(t, c, "control_navigate", inWork(`"url": "file:///C:/secret.txt"`), "forbidden", "allowedFolders")
}

func TestOneWrongStepKeepsABatchFromStarting(t *testing.T) {
	c := startWithWork(t)
	const good = `{"tool": "control_exec", "arguments": {"expression": "1"}}`
	for wrong, want := range map[string][2]string{
		`{"tool": "control_click", "arguments": {"selectr": "a"}}`:           {"invalid_argument", "selectr"},
		`{"tool": "control_navigate", "arguments": {"url": "file:///C:/a"}}`: {"forbidden", "allowedFolders"},
		`{"tool": "control_page", "arguments": {"isolationName": "Other"}}`:  {"invalid_argument", "one tab"},
		`{"tool": "local_close"}`: {"invalid_argument", "cannot be a step"},
		`{"tool": "control_batch", "arguments": {"steps": [` + good + `]}}`: {"invalid_argument", "cannot be a step"},
	} {
		expectRefusal(t, c, "control_batch", inWork(`"steps": [%s, %s]`, good, wrong), want[0], "Step 2", "no step ran", want[1])
	}
}

func TestNoSpellingOpensCubbysOwnAddress(t *testing.T) {
	c := startWithWork(t)
	refused := func(tool, arguments string) {
		t.Helper()
		if reply := expectRefusal(t, c, tool, arguments, "forbidden", "Cubby's own address"); strings.Contains(reply, "ONCE") {
			t.Errorf("the reply repeats the key: %s", reply)
		}
	}
	for _, host := range []string{"127.0.0.1", "LOCALHOST", "localhost.", "a.localhost", "127.1", "0x7f.1", "[::1]", "0.0.0.0", "a:b@127.0.0.1"} {
		for _, tool := range []string{"control_navigate", "local_launch"} {
			refused(tool, inWork(`"url": "http://%s:%d/"`, host, c.Listener().Port))
		}
	}
	own := fmt.Sprintf("http://127.0.0.1:%d/?key=ONCE", c.Listener().Port)
	refused("control_tab", inWork(`"action": "open", "url": %q`, own))
	refused("control_batch", inWork(`"steps": [{"tool": "control_navigate", "arguments": {"url": %q}}]`, own))
	refused("local_create", fmt.Sprintf(`{"isolationName": "Other", "defaultUrl": %q}`, own))
	expectRefusal(t, c, "control_navigate", inWork(`"url": "view-source:%s"`, own), "invalid_argument")
}
