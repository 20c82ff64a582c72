package mcp

import (
	"fmt"
	"strings"
	"testing"

	"cubby/internal/activity"
	"cubby/internal/apptest"
	"cubby/internal/owner"
	"cubby/internal/runs"
	"cubby/internal/tasks"
)

const clickingSteps = `"steps": [{"tool": "navigate", "arguments": {"url": "https://example.test/"}}, {"tool": "click", "arguments": {"selector": "a"}}]`

// allowRuns gives runs the tool table, and a site that answers each action.
func allowRuns(c *apptest.Cubby) {
	c.Runs.UseTools(ToolsForRuns(c.Gate))
	c.ReplyTo("answer", onSite, `{"httpStatus":200,"fromSite":true}`)
}

func clicksIn(c *apptest.Cubby) (clicks int) {
	for len(c.Reached) > 0 {
		if (<-c.Reached).Method == "click" {
			clicks++
		}
	}
	return clicks
}

func TestRunsAgainstEveryRule(t *testing.T) {
	for rule, want := range map[string]struct {
		set           func(*apptest.Cubby)
		agent, person string
	}{
		"none":        {func(*apptest.Cubby) {}, "done", "done"},
		"paused":      {func(c *apptest.Cubby) { _, _ = c.Owner.Pause(t.Context(), owner.Named{}) }, "refused", "refused"},
		"read-only":   {func(c *apptest.Cubby) { _, _ = c.Owner.SetReadOnly(t.Context(), owner.Switch{Name: "Work", On: true}) }, "refused", "refused"},
		"other sites": {func(c *apptest.Cubby) { limitSites(t, c, "Work", "ample.test") }, "refused", "refused"},
		"not allowed": {func(c *apptest.Cubby) { allow(t, c) }, "unknown_instance", "done"},
	} {
		t.Run(rule, func(t *testing.T) {
			c := apptest.Start(t, "Work")
			allowRuns(c)
			want.set(c)
			reply := runTool(t.Context(), c.App, findTool(runToolName), `{"browsers": ["work"], `+clickingSteps+`}`)
			isWanted := strings.Contains(reply, `"outcome":"`+want.agent) || strings.Contains(reply, `"code":"`+want.agent)
			if clicks := clicksIn(c); !isWanted || (clicks == 1) != (want.agent == "done") {
				t.Errorf("the agent's run has clicked %d times: %s", clicks, reply)
			}
			person := runs.Person("Window")
			started, err := c.Runs.Start(person, runs.Request{Browsers: []string{"Work"}, Steps: []tasks.Step{
				{Tool: "navigate", Arguments: map[string]any{"url": "https://example.test/"}}, {Tool: "click", Arguments: map[string]any{"selector": "a"}},
			}})
			must(t, err)
			run, err := c.Runs.Wait(t.Context(), person, started.ID, nil)
			must(t, err)
			if clicks := clicksIn(c); string(run.Results[0].Outcome) != want.person || (clicks == 1) != (want.person == "done") {
				t.Errorf("the person's run has clicked %d times: %s", clicks, encode(run))
			}
		})
	}
}

func TestWrongRunsAreRefusedBeforeTheyStart(t *testing.T) {
	c := apptest.Start(t, "Work")
	allowRuns(c)
	const opening = `"browsers": ["Work"], "steps": [{"tool": "navigate", "arguments": {"url": "https://example.test/"}}, `
	outside := string(encode(t.TempDir() + "/rows.csv"))
	for given, want := range map[string]string{
		opening + `{"tool": "clack"}]`:                                     "Step 2 is wrong",
		opening + `{"tool": "click", "args": {}}]`:                         `no argument \"args\"`,
		opening + `{"tool": "tab", "arguments": {"action": "close"}}]`:     "its own tab",
		opening + `{"tool": "page", "arguments": {"tabId": 3}}]`:           "cannot hold tabId",
		opening + `{"tool": "page"}], "rowsFile": ` + outside:              "outside the folders",
		opening + `{"tool": "page"}], "run": "r1"`:                         "cannot take steps",
		opening + `{"tool": "page"}], "rows": [], "group": "", "task": ""`: "There are no rows",
		`"action": "resume"`:                                               "Give its run",
		`"run": "../r1"`:                                                   "There is no run",
		opening + `{"tool": "upload", "arguments": {"selector": "a", "paths": "{{file}}"}}], "rows": [{"file": ` + outside + `}]`: "Row 1: Step 2",
	} {
		expectReply(t, c, runToolName, "{"+given+"}", want)
	}
	expectReply(t, c, "task_list", `{}`, `{"tasks":[],"runs":[]}`)
}

func TestTheActivityRecordSaysHowARunStands(t *testing.T) {
	for answer, want := range map[string]string{
		`{"httpStatus":200,"fromSite":true}`: "ok false", `{"httpStatus":422}`: "incomplete false", `{"httpStatus":502}`: "ok true",
	} {
		c := apptest.Start(t, "Work")
		c.Runs.UseTools(ToolsForRuns(c.Gate))
		c.ReplyTo("answer", onSite, answer)
		runTool(t.Context(), c.App, findTool(runToolName), `{"browsers": ["Work"], `+clickingSteps+`}`)
		var lines []string
		for _, entry := range activity.Read(c.Home) {
			if entry.Tool == runToolName && entry.Action == "" {
				lines = append(lines, fmt.Sprint(entry.Outcome, " ", entry.Unconfirmed))
			}
		}
		if len(lines) != 1 || lines[0] != want {
			t.Errorf("after %s, the record has %q, not %q", answer, lines, want)
		}
	}
}
