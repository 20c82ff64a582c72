package mcp

import (
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/asks"
	"cubby/internal/owner"
	"cubby/internal/runs"
	"cubby/internal/tasks"
)

func startAsking(t *testing.T, sites ...string) *apptest.Cubby {
	c := apptest.Start(t, "Work", "Other")
	allowRuns(c)
	c.Gate.HoldTime = 0
	setMode(t, c, "ask", sites...)
	return c
}

func setMode(t *testing.T, c *apptest.Cubby, mode string, sites ...string) {
	_, err := c.Owner.SetMode(t.Context(), owner.ModeChoice{Name: "Work", Mode: mode, Sites: sites})
	must(t, err)
}

func allowOnce(t *testing.T, c *apptest.Cubby) {
	_, err := c.Owner.Answer(t.Context(), asks.Reply{ID: c.Owner.Asks()[0].ID, IsDone: true})
	must(t, err)
}

func expectClicks(t *testing.T, c *apptest.Cubby, want int) {
	t.Helper()
	if got := clicksIn(c); got != want {
		t.Fatalf("the browser has had %d clicks, want %d", got, want)
	}
}

const clickingRun = `{"browsers": ["Work"], ` + clickingSteps + `}`

func TestAnApprovalStartsARunOnlyInsideItsCall(t *testing.T) {
	c := startAsking(t)
	for range 2 {
		expectReply(t, c, runToolName, clickingRun, "needs_approval")
	}
	allowOnce(t, c)
	expectClicks(t, c, 0)
	expectReply(t, c, runToolName, clickingRun, `"outcome":"done"`)
	expectClicks(t, c, 1)

	other := strings.Replace(clickingRun, `"a"`, `"b"`, 1)
	expectReply(t, c, runToolName, other, "needs_approval")
	allowOnce(t, c)
	setMode(t, c, "full")
	setMode(t, c, "ask")
	expectReply(t, c, runToolName, other, "needs_approval")
	expectClicks(t, c, 0)
}

func TestOnlyARunOnASiteThatAsksIsHeld(t *testing.T) {
	c := startAsking(t, "bank.test")
	expectReply(t, c, runToolName, clickingRun, `"outcome":"done"`)
	expectReply(t, c, runToolName, strings.Replace(clickingRun, "example.test", "www.bank.test", 1), "needs_approval")
	expectClicks(t, c, 1)
}

func TestAResumeIsHeldToo(t *testing.T) {
	c := startAsking(t)
	_, _ = c.Owner.Pause(t.Context(), owner.Named{Name: "Work"})
	person := runs.Person("Window")
	started, err := c.Runs.Start(person, runs.Request{Browsers: []string{"Work"}, Steps: []tasks.Step{
		{Tool: "navigate", Arguments: map[string]any{"url": "https://example.test/"}}, {Tool: "click", Arguments: map[string]any{"selector": "a"}},
	}})
	must(t, err)
	_, err = c.Runs.Wait(t.Context(), person, started.ID, nil)
	must(t, err)
	_, _ = c.Owner.Resume(t.Context(), owner.Named{Name: "Work"})
	resume := `{"action": "resume", "run": "` + started.ID + `"}`
	expectReply(t, c, runToolName, resume, "needs_approval")
	expectClicks(t, c, 0)
	allowOnce(t, c)
	expectReply(t, c, runToolName, resume, `"outcome":"done"`)
	expectClicks(t, c, 1)
}

func TestALoginCopyGoesByTheModesOfBothBrowsers(t *testing.T) {
	c := startAsking(t, "pay.openai.com")
	for _, names := range []string{`{"sourceIsolationName": "Work", "targetIsolationName": "Other"}`, `{"sourceIsolationName": "Other", "targetIsolationName": "Work"}`} {
		setMode(t, c, "ask", "pay.openai.com")
		expectReply(t, c, "control_loginState_copy", names, "needs_approval")
		setMode(t, c, "browse", "pay.openai.com")
		expectReply(t, c, "control_loginState_copy", names, "forbidden")
	}
	if len(c.Reached) > 0 {
		t.Fatalf("a browser has had %v", <-c.Reached)
	}
}

func TestThePersonRunsAChangedTaskOnlyOnceTheyHaveAcceptedIt(t *testing.T) {
	c := startAsking(t, "bank.test")
	save := func(selector string) owner.Task {
		steps := strings.Replace(clickingSteps, `"a"`, `"`+selector+`"`, 1)
		expectReply(t, c, runToolName, `{"browsers": ["Work"], "saveAs": "tidy", `+steps+`}`, `"outcome":"done"`)
		task, err := c.Tasks.Get("tidy")
		must(t, err)
		return owner.Task{Name: task.Name, Steps: tasks.Describe(task.Steps)}
	}
	run := func() error {
		_, err := c.Owner.RunTask(t.Context(), owner.RunRequest{Task: "tidy", Browsers: []string{"Work"}})
		return err
	}
	first, second := save("#archive"), save("#delete")
	if _, err := c.Owner.AcceptTask(t.Context(), first); err == nil || run() == nil {
		t.Fatal("steps that the person has not seen were accepted, or ran")
	}
	_, err := c.Owner.AcceptTask(t.Context(), second)
	must(t, err)
	must(t, run())
}
