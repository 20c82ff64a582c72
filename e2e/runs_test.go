//go:build linux

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cubby/internal/sheet"
)

type taskRun struct {
	Run, State, Note, Path string
	NextOffset             int
	Counts                 map[string]int
	Results                []struct {
		IsolationName, Outcome string
		Row, FailedStep        int
		Values                 args
	}
}

// taskRun calls task_run, and returns the results of all pages.
func (a agent) taskRun(given args) (run taskRun) {
	a.t.Helper()
	a.own = nil
	decode(a.t, a.call("task_run", given).raw, &run)
	for run.NextOffset > 0 {
		var next taskRun
		decode(a.t, a.call("task_run", args{"run": run.Run, "offset": run.NextOffset, "timeoutMs": 0}).raw, &next)
		run.Results, run.NextOffset = append(run.Results, next.Results...), next.NextOffset
	}
	if run.Counts == nil {
		run.Counts = map[string]int{}
		for _, outcome := range run.outcomes() {
			run.Counts[outcome]++
		}
	}
	return run
}

func (r taskRun) outcomes() (outcomes []string) {
	for _, result := range r.Results {
		outcomes = append(outcomes, result.Outcome)
	}
	return outcomes
}

// board is a site with a form. It records each post, and answers it once hold has returned.
func board(t *testing.T, hold func(text string)) (s *site, steps []args) {
	s = newSite(t)
	s.HandleFunc("/post", func(w http.ResponseWriter, r *http.Request) {
		text := r.FormValue("text")
		s.record(text)
		hold(text)
		if text == "refused" {
			w.WriteHeader(http.StatusUnprocessableEntity)
		}
		writeHTML(w, "<h1>Posted "+html.EscapeString(text)+"</h1>")
	})
	// The form uses GET, so that a restored tab would post again too.
	form := s.page(`<form action=/post><label>Text <input name=text required></label><button>Post</button></form>`)
	return s, []args{
		{"tool": "navigate", "arguments": args{"url": form}},
		{"tool": "fill", "arguments": args{"selector": "label=Text", "value": "{{text}}"}},
		{"tool": "click", "arguments": args{"selector": "text=Post"}},
		{"tool": "page", "arguments": args{"selector": "h1", "format": "json"}, "as": "said"},
	}
}

func TestARoundOverClosedBrowsers(t *testing.T) {
	arrived, release := make(chan bool, 9), make(chan bool)
	s, steps := board(t, func(text string) {
		if text == "slow" {
			arrived <- true
			<-release
		}
	})
	c := newCubby(t)
	c.addPrepared("店 A", "about:blank")
	c.addPrepared("B", "about:blank")
	c.start()
	call := args{"steps": steps, "saveAs": "post", "description": "Posts a text", "output": "xlsx", "rows": []args{
		{"browser": "店 a", "text": "=007 & <b>"}, {"browser": "B", "text": "slow"}, {"browser": "B", "text": ""}, {"browser": "B", "text": "refused"},
	}}

	// The client gives up in the middle, and sends the same call in a new session.
	ctx, giveUp := context.WithCancel(t.Context())
	go func() {
		<-arrived
		giveUp()
		close(release)
	}()
	if r, err := c.agent("sse").send(ctx, "task_run", call); err == nil {
		t.Fatalf("the run has ended early: %s", r.raw)
	}
	run := c.agent("stdio").taskRun(call)
	equal(t, run.State, "done")
	equal(t, run.outcomes(), []string{"done", "done", "failed", "failed"})
	equal(t, run.Results[0].Values, args{"said": "Posted =007 & <b>"})
	equal(t, slices.Sorted(slices.Values(s.received())), []string{"=007 & <b>", "refused", "slow"})
	equal(t, filepath.Dir(run.Path), c.downloads("店 A"))
	table, err := sheet.ReadFile(run.Path, sheet.Options{})
	must(t, err)
	equal(t, table.Rows[1], []string{"B", "2", "done", "Posted slow", ""})
	eventually(t, "the browsers have closed again", func() bool { return len(c.processes()) == 0 })

	contains(t, c.mustRun("call", "task_list"), "Posts a text", run.Run)
	c.mustRun("pause", "B")
	starts := len(c.browserStarts())
	contains(t, c.mustRun("call", "task_run", `{"task": "post", "browsers": ["B"], "values": {"text": "paused"}}`), `"refused"`, `"paused"`)
	equal(t, len(c.browserStarts()), starts)
	equal(t, strings.Count(c.mustRun("call", "task_run", `{"task": "post", "browsers": ["B"], "rows": [{"text": "1"}, {"text": "2"}]}`), `"message"`), 1)
}

func sizeFromEnvironment(name string, fallback int) int {
	if size, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return size
	}
	return fallback
}

// CUBBY_RUN_ROWS=200 CUBBY_RUN_KILLS=20 CUBBY_RUN_BROWSERS=2 is the full size.
func TestKillsDuringARunPostNothingTwice(t *testing.T) {
	rows, kills, browsers := sizeFromEnvironment("CUBBY_RUN_ROWS", 5), sizeFromEnvironment("CUBBY_RUN_KILLS", 1), sizeFromEnvironment("CUBBY_RUN_BROWSERS", 1)
	s, steps := board(t, func(string) { time.Sleep(20 * time.Millisecond) })
	c := newCubby(t)
	table := sheet.Table{Columns: []string{"browser", "text"}}
	for i := range rows {
		table.Rows = append(table.Rows, []string{fmt.Sprint("Shop ", i%browsers), fmt.Sprintf("%05d", i+2)})
	}
	for i := range browsers {
		c.addPrepared(fmt.Sprint("Shop ", i), "about:blank")
	}
	workbook, err := sheet.XLSX(table)
	must(t, err)
	folder := t.TempDir()
	settings, _ := json.Marshal(args{"allowedFolders": []string{folder}})
	c.writeSettings(string(settings))
	call := args{"steps": steps, "rowsFile": writeFile(t, filepath.Join(folder, "rows.xlsx"), string(workbook)), "timeoutMs": 0}
	id := c.start().agent("http").taskRun(call).Run

	random := rand.New(rand.NewPCG(23, 1))
	for kill := range kills {
		// The first kill of three lands while the server has a post, and the others anywhere in the next row.
		due := len(s.received()) + 1 + random.IntN(max(1, rows/kills-3))
		for end := time.Now().Add(3 * patience); len(s.received()) < due; time.Sleep(2 * time.Millisecond) {
			if time.Now().After(end) {
				t.Fatalf("the run has stalled: %+v", c.agent("http").taskRun(args{"run": id, "timeoutMs": 0}))
			}
		}
		time.Sleep(time.Duration(kill%3*random.IntN(500)) * time.Millisecond)
		if kill%4 == 1 {
			c.killBrowsers()
		}
		c.kill()
		if kill%4 != 3 {
			c.killBrowsers()
		}
		a := c.start().agent("http")
		equal(t, a.taskRun(args{"run": id}).State, "stopped")
		a.taskRun(args{"run": id, "action": "resume", "timeoutMs": 0})
	}
	a := c.agent("http")
	run := a.taskRun(args{"run": id})
	for run.State == "running" {
		run = a.taskRun(args{"run": id})
	}
	// A row that had changed nothing when its browser died has its turn now.
	run = a.taskRun(args{"run": id, "action": "resume"})
	equal(t, run.State, "done")
	equal(t, len(run.Results), rows)

	posts, unconfirmed, arrived := map[string]int{}, []args{}, 0
	for _, text := range s.received() {
		posts[text]++
	}
	for _, result := range run.Results {
		text := fmt.Sprintf("%05d", result.Row)
		if posts[text] > 1 || result.Outcome == "done" && (posts[text] != 1 || result.Values["said"] != "Posted "+text) {
			t.Errorf("%+v was posted %d times", result, posts[text])
		}
		if result.Outcome == "unconfirmed" {
			unconfirmed, arrived = append(unconfirmed, args{"browser": result.IsolationName, "text": text}), arrived+posts[text]
		}
	}
	t.Logf("| A run of %d rows | %d kills left %d done and %d unconfirmed. The server has %d posts, %d of them from unconfirmed rows. |",
		rows, kills, run.Counts["done"], len(unconfirmed), len(s.received()), arrived)
	atLeast(t, "rows that are done", run.Counts["done"], rows-kills*browsers)
	if len(unconfirmed) > 0 {
		before := len(s.received())
		lacks(t, strings.Join(a.taskRun(args{"steps": steps, "rows": unconfirmed}).outcomes(), " "), "done")
		equal(t, len(s.received()), before)
	}
}
