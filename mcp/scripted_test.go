package mcp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/apptest"
	"cubby/internal/asks"
	"cubby/internal/owner"
	"cubby/internal/sheet"
)

const onSite = `"site":"example.test"`

func expectSheet(t *testing.T, path, want string) {
	t.Helper()
	table, err := sheet.ReadFile(path, sheet.Options{})
	must(t, err)
	if got := fmt.Sprint(table.Columns, table.Rows); !strings.Contains(got, want) {
		t.Errorf("%s has %s, want %s", path, got, want)
	}
}

func pathIn(t *testing.T, reply string) string {
	t.Helper()
	var saved struct{ Path string }
	must(t, json.Unmarshal([]byte(reply), &saved))
	t.Cleanup(func() { _ = os.Remove(saved.Path) })
	return saved.Path
}

func TestColumnsKeepTheirOrderAndAreSaved(t *testing.T) {
	c := apptest.Start(t, "Work")
	c.ReplyTo("extract", onSite, `{"columns":["Order","Date"],"rows":[["007","May"],["008","June"],["009","July"],["010","August"]],"complete":true}`)
	for output, given := range map[string]string{"csv": `{"Order":"a","Date":"b"}`, "xlsx": `"{\"Order\":\"a\",\"Date\":\"b\"}"`} {
		reply := expectReply(t, c, "control_extract", `{"isolationName":"Work","output":"`+output+`","columns":`+given+`}`, `["009","July"]]`)
		expectSheet(t, pathIn(t, reply), "[Order Date] [[007 May] [008 June] [009 July] [010 August]]")
		call := <-c.Reached
		for call.Method != "extract" {
			call = <-c.Reached
		}
		if got := fmt.Sprint(call.Params["columns"]); got != "[map[name:Order selector:a] map[name:Date selector:b]]" {
			t.Error(got)
		}
	}
	for given, want := range map[string]string{`{"a":"x","a":"y"}`: "Two columns", `{"a":""}`: "has to be an object", `{" ":"x"}`: "a name of 1 to", `5`: "has to be an object", `[1]`: "has to be an object"} {
		expectReply(t, c, "control_batch", `{"isolationName":"Work","steps":[{"tool":"extract","arguments":{"columns":`+given+`}}]}`, want)
	}
}

func TestAHeldClickIsSentAgainOnlyAfterAnApproval(t *testing.T) {
	c := apptest.Start(t, "Work")
	c.Gate.HoldTime = 0
	_, err := c.Owner.SetMode(t.Context(), owner.ModeChoice{Name: "Work", Mode: "ask"})
	must(t, err)
	const click = `{"isolationName":"Work","selector":"#pay"}`
	for isAllowed, want := range map[bool]string{true: `"paid"`, false: "declined"} {
		c.ReplyTo("click", `"error":{"code":"needs_approval","message":"held"},"steps":[{"held":{"tabId":2,"print":"p","hosts":["example.test"]}}]`, "")
		expectReply(t, c, "control_click", click, "needs_approval")
		expectReply(t, c, "control_click", click, "needs_approval")
		if looks, requests := clicksIn(c), c.Owner.Asks(); looks != 1 || len(requests) != 1 {
			t.Fatalf("the extension was asked %d times, and the person sees %+v", looks, requests)
		}
		c.ReplyTo("click", onSite, `{"note":"paid"}`)
		_, err = c.Owner.Answer(t.Context(), asks.Reply{ID: c.Owner.Asks()[0].ID, IsDone: isAllowed})
		must(t, err)
		expectReply(t, c, "control_click", click, want)
		if clicks := clicksIn(c); (clicks == 1) != isAllowed || clicks > 1 {
			t.Errorf("%d clicks after the answer %v", clicks, isAllowed)
		}
	}
}

func TestACheckKeepsItsFirstAccountAsTheExpectedOne(t *testing.T) {
	c := apptest.Start(t, "Work")
	const storing = `{"isolationName":"Work","url":"https://example.test/me","selector":"#me"}`
	c.ReplyTo("account", onSite, `{"visible":1,"name":"ann"}`)
	expectReply(t, c, "control_account", storing, `"state":"signed_in","account":"ann"`)
	c.ReplyTo("account", onSite, `{"visible":1,"name":"bob"}`)
	expectReply(t, c, "control_account", storing, `"expected":"ann"`)
	c.ReplyTo("account", onSite, `{"failed":true}`)
	expectReply(t, c, "control_account", `{"isolationName":"Work"}`, `"state":"unknown"`)
	c.ReplyTo("account", onSite, `{"atSignIn":true}`)
	_, err := c.Owner.CheckAccounts(t.Context(), owner.AccountSite{Name: "Work"})
	must(t, err)
	expectReply(t, c, "local_instances", `{}`, `"state":"signed_out"`)
}

func TestARunsResultsAreSavedForTheAgentAndThePerson(t *testing.T) {
	c := apptest.Start(t, "Work")
	allowRuns(c)
	reply := expectReply(t, c, runToolName, `{"browsers":["Work"],"output":"xlsx","saveAs":"Round",`+clickingSteps+`}`, "Saved as")
	expectSheet(t, pathIn(t, reply), "[[Work done")
	expectReply(t, c, "task_list", `{}`, `"name":"Round"`)
	run, err := c.Owner.RunTask(t.Context(), owner.RunRequest{Task: "Round", Browsers: []string{"Work"}})
	for err == nil && run.State == "running" {
		run, err = c.Owner.WatchRun(t.Context(), owner.RunID{Run: run.ID})
	}
	must(t, err)
	if clicks := clicksIn(c); !run.IsAllDone() || !strings.Contains(run.Summary(), "1 of 1 done") || clicks != 2 {
		t.Errorf("%d clicks: %s", clicks, run.Summary())
	}
	for _, name := range []string{"results.csv", "results.xlsx"} {
		file := filepath.Join(t.TempDir(), name)
		_, err = c.Owner.SaveResults(t.Context(), owner.ResultsFile{Run: run.ID, File: file})
		must(t, err)
		expectSheet(t, file, "[[Work done")
	}
}
