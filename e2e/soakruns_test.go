//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"cubby/chrome"
	"cubby/internal/sheet"
)

const (
	// checkedBrowser has an account check for the shop.
	checkedBrowser   = "I1"
	scheduledBrowser = "I2"
	// postingStep is the click among postSteps, counted from 1.
	postingStep = 3
)

var shopBrowsers = []string{checkedBrowser, scheduledBrowser}

// soakShop is where runs post. It has the soak's pages under another host, so that its account check concerns no other client.
type soakShop struct {
	url, folder string
	// switching is held by a run in checkedBrowser. No check could notice a switch in the middle of a row.
	switching  sync.Mutex
	isSwitched atomic.Bool
}

// openShop returns the folder for the files of rows.
func (s *soak) openShop() string {
	s.env = append(s.env, "TEST_BROWSER_HOSTS=MAP shop.example 127.0.0.1,")
	s.shop.url, s.shop.folder = strings.Replace(s.site.URL, "127.0.0.1", "shop.example", 1), s.t.TempDir()
	s.site.HandleFunc("/me", func(w http.ResponseWriter, r *http.Request) {
		writeHTML(w, "<b id=me>"+map[bool]string{false: browserOf(r), true: "stranger"}[s.shop.isSwitched.Load()]+"</b>")
	})
	return s.shop.folder
}

func (s *soak) requireAccount(r *http.Request) {
	if "http://"+r.Host == s.shop.url && browserOf(r) == checkedBrowser && s.shop.isSwitched.Load() {
		s.breach("done in another account: %s", r.URL)
	}
}

func postSteps(address, value string) []args {
	return []args{{"tool": "navigate", "arguments": args{"url": address}}, fillStep("input", value), clickOn("button").step()}
}

// rowsClaim has the latest results of each run that was given some rows.
type rowsClaim struct {
	ids  []string
	runs map[string]taskRun
	// story has the replies, to explain a failure.
	story string
	began time.Time
}

// callRun repeats a call whose reply does not come, and then waits for the end of its run.
func (c *soakClient) callRun(rows *rowsClaim, given args) (run taskRun) {
	for end := time.Now().Add(4 * patience); time.Now().Before(end); {
		r, ok := c.do("", "task_run", given)
		if !ok {
			time.Sleep(200 * time.Millisecond)
			continue
		}
		run = taskRun{}
		_ = json.Unmarshal([]byte(r.raw), &run)
		if run.State != "running" {
			rows.runs[run.Run] = run
			rows.story += r.raw
			return run
		}
		given = args{"run": run.Run}
	}
	c.t.Errorf("a run does not end: %v", given)
	return run
}

// claimRows notes for each row the most that any run has said of it.
func (c *soakClient) claimRows(rows *rowsClaim) {
	for i, id := range rows.ids {
		said := claim{wasNotDone, rows.story, rows.began, time.Now()}
		for _, run := range rows.runs {
			switch result := run.Results[i]; {
			case result.Outcome == "done":
				said.outcome = wasDone
				c.count(doneRows)
			case said.outcome != wasDone && (result.Outcome == "unconfirmed" || result.FailedStep > postingStep):
				said.outcome = mayBeDone
			}
		}
		c.locked(func() { c.claims[id] = said })
	}
}

// runRows posts a few rows, and then does what agents do: it repeats a call that has timed out, corrects the task or resumes.
func (c *soakClient) runRows() {
	rows, table := &rowsClaim{runs: map[string]taskRun{}, began: time.Now()}, sheet.Table{Columns: []string{"browser", "id"}}
	browsers := []string{scheduledBrowser, scheduledBrowser}
	isChecked := c.shop.switching.TryLock()
	if isChecked {
		defer c.shop.switching.Unlock()
		browsers[0] = checkedBrowser
	}
	var listed []args
	for _, name := range browsers {
		id := c.newID(name)
		rows.ids, table.Rows, listed = append(rows.ids, id), append(table.Rows, []string{name, id}), append(listed, args{"browser": name, "id": id})
	}
	defer c.claimRows(rows)
	steps := postSteps(c.shop.url+c.path("plain"), "{{id}}")
	call := args{"steps": steps, "rows": listed}
	if workbook, _ := sheet.XLSX(table); c.random.IntN(2) == 0 {
		call = args{"steps": steps, "rowsFile": writeFile(c.t, filepath.Join(c.shop.folder, fmt.Sprint(c.number, ".xlsx")), string(workbook))}
	}

	var run taskRun
	switch choice := c.random.IntN(3); {
	case isChecked && (choice == 0 || c.countOf(keptFromAccount) == 0):
		c.shop.isSwitched.Store(true)
		run = c.callRun(rows, call)
		c.shop.isSwitched.Store(false)
		if slices.Contains(run.outcomes(), "other_account") {
			c.count(keptFromAccount)
		}
	case choice == 1:
		rows.story = "corrected: "
		call["steps"] = append(steps, clickOn("#missing").step())
		wrong := c.callRun(rows, call)
		call["steps"] = append(steps, args{"tool": "click", "arguments": args{"selector": "#who"}, "optional": true})
		run = c.callRun(rows, call)
		for i, result := range run.Results {
			if result.Outcome == "refused" && len(wrong.Results) > i && wrong.Results[i].FailedStep > postingStep {
				c.count(correctedRows)
			}
		}
	default:
		rows.story = "repeated: "
		call["timeoutMs"] = 0
		if _, ok := c.do("", "task_run", call); ok {
			c.count(repeatedRuns)
		}
		delete(call, "timeoutMs")
		time.Sleep(time.Duration(c.random.IntN(4000)) * time.Millisecond)
		run = c.callRun(rows, call)
	}
	if run.Run != "" && slices.ContainsFunc(run.outcomes(), func(outcome string) bool { return outcome != "done" }) {
		c.callRun(rows, args{"run": run.Run, "action": "resume"})
		c.count(resumedRuns)
	}
}

// keepSchedule gives a task a time that was missed, as after a night's sleep, and waits until Cubby has dealt with it.
func (c *soakClient) keepSchedule() {
	const missed = "2020-01-01T00:00:00Z"
	id, path := c.newID(scheduledBrowser), filepath.Join(c.home, "schedules.json")
	said := claim{mayBeDone, "a schedule", time.Now(), time.Now()}
	defer c.locked(func() { said.over = time.Now(); c.claims[id] = said })
	// An unconfirmed row would hold up the same steps, so each time has its own.
	task, _ := json.Marshal(args{"steps": postSteps(c.shop.url+c.path("plain"), id)})
	writeFile(c.t, filepath.Join(c.home, "tasks", "Round.json"), string(task))
	must(c.t, os.Rename(writeFile(c.t, filepath.Join(c.root, "schedules.json"), fmt.Sprintf(
		`{"schedules": [{"task": "Round", "repeat": "hours", "hours": 1, "browsers": [%q], "last": %q}]}`, chrome.IDOf(scheduledBrowser), missed)), path))

	var file struct {
		Schedules []struct{ Last, Started, Failure string }
	}
	read := func() bool {
		file.Schedules = nil
		decode(c.t, readFile(c.t, path), &file)
		return file.Schedules[0].Last != missed
	}
	if !c.waitUntil(read) && !read() {
		command(c.Port, c.ownerToken(), "schedule", `{"task": "Round"}`)
		return
	}
	for end := time.Now().Add(4 * patience); read() && file.Schedules[0].Started != ""; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(end) {
			c.t.Errorf("a scheduled run does not end")
			return
		}
	}
	if file.Schedules[0].Failure == "" {
		said.outcome = wasDone
		c.count(scheduledRuns)
	}
}
