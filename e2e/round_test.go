//go:build linux && apps

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

var profileFlag = regexp.MustCompile(`--user-data-dir=.*?/instances/([^/]+)/`)

// watchOpenBrowsers counts the profiles that have a process, until the returned function gives the most that it saw at once.
func (c *cubby) watchOpenBrowsers() (most func() int) {
	var watching sync.WaitGroup
	stop, peak := make(chan bool), 0
	watching.Go(func() {
		for {
			profiles := map[string]bool{}
			// The list is read a second time here, so that a browser that has ended meanwhile is not counted beside its successor.
			for _, pid := range c.processes() {
				line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
				if found := profileFlag.FindSubmatch(line); found != nil {
					profiles[string(found[1])] = true
				}
			}
			peak = max(peak, len(profiles))
			select {
			case <-stop:
				return
			case <-time.After(100 * time.Millisecond):
			}
		}
	})
	return func() int {
		close(stop)
		watching.Wait()
		return peak
	}
}

// awaitRun makes a call of task_run, and then only waits for its run.
func (a agent) awaitRun(given args) (run taskRun, calls int) {
	a.t.Helper()
	for run, calls = a.taskRun(given), 1; run.State == "running"; calls++ {
		run = a.taskRun(args{"run": run.Run})
	}
	return run, calls
}

func (a agent) mustRunAll(given args) {
	a.t.Helper()
	if run, _ := a.awaitRun(given); run.Counts["done"] != len(run.Results) {
		a.t.Fatalf("not all done: %s", a.call("task_run", args{"run": run.Run}).raw)
	}
}

// CUBBY_ROUND_ACCOUNTS sets another size, of 5 or more.
func TestGiteaRoundOverClosedAccounts(t *testing.T) {
	gitea := findApplication(t, "CUBBY_GITEA")
	size, stamp := sizeFromEnvironment("CUBBY_ROUND_ACCOUNTS", 30), time.Now().Unix()
	repository := fmt.Sprint("/alice/round-", stamp)
	gitea.request("alice", http.MethodPost, "/api/v1/user/repos", fmt.Sprintf(`{"name": "round-%d"}`, stamp))

	c := newCubby(t)
	var rows []args
	var signedOut, want []string
	user := func(i int) string { return fmt.Sprintf("u%d-%d", stamp, i) }
	for i := 1; i <= size; i++ {
		name, outcome := fmt.Sprintf("店 %02d", i), "done"
		gitea.request("alice", http.MethodPost, "/api/v1/admin/users", fmt.Sprintf(
			`{"username": %q, "email": "%[1]s@example.test", "password": %q, "must_change_password": false}`, user(i), gitea.password))
		c.addPrepared(name, "about:blank")
		rows = append(rows, args{"browser": name, "user": user(i)})
		if i%10 == 4 {
			signedOut, outcome = append(signedOut, name), "signed_out"
		} else if i == 5 {
			outcome = "other_account"
		}
		want = append(want, outcome)
	}
	c.start()
	for _, row := range rows {
		c.mustRun("group", row["browser"].(string), "shops")
	}
	a := c.agent("stdio")
	do := func(tool string, given args) args { return args{"tool": tool, "arguments": given} }
	signIn := []args{
		do("navigate", args{"url": gitea.url + "/user/login"}),
		do("fill", args{"selector": "#user_name", "value": "{{user}}"}),
		do("fill", args{"selector": "#password", "value": gitea.password}),
		do("click", args{"selector": "form button.primary"}),
	}
	signOut := []args{
		do("navigate", args{"url": gitea.url}),
		do("choose", args{"selector": ".dropdown:has(.user-menu)", "options": []string{"Sign Out"}}),
	}
	a.mustRunAll(args{"rows": rows, "steps": append(signIn, do("account", args{"url": gitea.url, "selector": "#navbar .dropdown img.avatar"}))})
	a.mustRunAll(args{"browsers": signedOut, "steps": signOut})
	a.mustRunAll(args{"browsers": []any{rows[4]["browser"]}, "values": args{"user": "bob"}, "steps": append(signOut, signIn...)})
	eventually(t, "all browsers are closed", func() bool { return len(c.processes()) == 0 })

	mostOpen, starts, began := c.watchOpenBrowsers(), len(c.browserStarts()), time.Now()
	run, calls := a.awaitRun(args{"group": "shops", "steps": []args{
		do("navigate", args{"url": gitea.url + repository + "/issues/new"}),
		do("fill", args{"selector": "#issue_title", "value": "早班 report"}),
		do("click", args{"selector": "text=Create Issue"}),
		{"tool": "page", "arguments": args{"selector": "h1 .index"}, "as": "issue"},
	}})
	took, most := time.Since(began), mostOpen()
	t.Logf("%d accounts: %v in %d calls and %.0f s, with at most %d browsers open", size, run.Counts, calls, took.Seconds(), most)
	t.Log(a.call("task_run", args{"run": run.Run}).raw)
	equal(t, run.State, "done")
	equal(t, run.outcomes(), want)
	equal(t, most, 3) // the default of maxOpenForRuns
	equal(t, len(c.browserStarts())-starts, size)
	eventually(t, "the browsers have closed again", func() bool { return len(c.processes()) == 0 })

	reported, filed := map[string]string{}, map[string]string{}
	for i, result := range run.Results {
		equal(t, result.IsolationName, rows[i]["browser"].(string))
		if result.Outcome == "done" {
			reported[strings.TrimSpace(fmt.Sprint(result.Values["issue"]))] = user(i+1) + ": 早班 report"
		}
	}
	for page := 1; ; page++ {
		var issues []struct {
			Number int
			Title  string
			User   struct{ Login string }
		}
		decode(t, gitea.request("alice", http.MethodGet, fmt.Sprintf("/api/v1/repos%s/issues?page=%d", repository, page), ""), &issues)
		if len(issues) == 0 {
			break
		}
		for _, issue := range issues {
			filed[fmt.Sprint("#", issue.Number)] = issue.User.Login + ": " + issue.Title
		}
	}
	equal(t, filed, reported)
	equal(t, len(filed), run.Counts["done"])
}
