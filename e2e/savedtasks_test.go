//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"cubby/chrome"
)

func TestSavedTasksRunWithoutAnAgent(t *testing.T) {
	t.Parallel()
	c, tray := startWithTray(t)
	site, nightly := newSite(t), newSite(t)
	a := c.agent("http")
	a.open("A", "about:blank")
	contains(t, c.mustRun("group", "A", "Shops"), "Shops")

	// Both times were missed while Cubby was off. The scheduler's first look comes while the rest of the test runs.
	nightly.HandleFunc("/once", func(http.ResponseWriter, *http.Request) { nightly.record("nightly") })
	for name, path := range map[string]string{"Nightly": "/once", "Wrong": "/missing"} {
		writeFile(t, filepath.Join(c.home, "tasks", name+".json"), fmt.Sprintf(`{"steps": [{"tool": "navigate", "arguments": {"url": %q}}]}`, nightly.URL+path))
	}
	writeFile(t, filepath.Join(c.home, "schedules.json"), fmt.Sprintf(`{"schedules": [
		{"task": "Nightly", "repeat": "hours", "hours": 24, "group": "shops", "last": "2020-01-01T00:00:00Z"},
		{"task": "Wrong", "repeat": "hours", "hours": 24, "browsers": [%q], "last": "2020-01-01T00:00:00Z"}]}`, chrome.IDOf("A")))
	a.fail("task_run", args{"browsers": []string{"A"}, "saveAs": "nightly", "steps": []args{{"tool": "navigate", "arguments": args{"url": site.URL}}}}, "forbidden", "scheduled")

	var breaksDown atomic.Bool
	site.HandleFunc("/form/{item}", func(w http.ResponseWriter, _ *http.Request) {
		writeHTML(w, `<form method=post action=/post><label>Password <input type=password name=password></label><input name=seen><input name=css><input name=script>
			<script>for (const name of ['other', new URLSearchParams(location.search).get('q')]) {
				const input = document.createElement('input'), button = document.createElement('button')
				input.dataset.item = button.textContent = button.value = name
				input.oninput = () => document.forms[0].css.value = name
				button.name = 'button'
				document.forms[0].append(input, button)
			}
			document.forms[0].seen.value = decodeURIComponent(location.pathname.slice(6))</script></form>`)
	})
	site.HandleFunc("/post", func(w http.ResponseWriter, r *http.Request) {
		if breaksDown.Swap(false) {
			http.Error(w, "Down", http.StatusBadGateway)
			return
		}
		site.record(strings.Join([]string{r.FormValue("password"), r.FormValue("seen"), r.FormValue("css"), r.FormValue("script"), r.FormValue("button")}, "|"))
		writeHTML(w, "<h1>=007</h1>")
	})
	posted := func(item string) string { return "hunter2!" + strings.Repeat("|"+item, 4) }
	a.call("task_run", args{"group": "Shops", "saveAs": "Post: 1", "values": args{"订单 号": "first value"}, "timeoutMs": 120_000, "steps": []args{
		{"tool": "navigate", "arguments": args{"url": site.URL + "/form/{{订单 号}}?q={{订单 号}}"}},
		{"tool": "fill", "arguments": args{"selector": "label=Password", "value": "hunter2!"}},
		{"tool": "fill", "arguments": args{"selector": "input[data-item={{订单 号}}]", "value": "kept"}},
		{"tool": "exec", "arguments": args{"expression": "document.forms[0].script.value = '{{订单 号}}'"}},
		{"tool": "click", "arguments": args{"selector": "form >> text={{订单 号}}"}},
		{"tool": "page", "arguments": args{"selector": "h1"}, "as": "reply"},
	}})
	site.expect(posted("first value"))
	saved := readFile(t, filepath.Join(c.home, "tasks", "Post%3A 1.json"))
	if strings.Contains(saved, "hunter2") || strings.Contains(saved, "first value") || !strings.Contains(saved, `"kept"`) {
		t.Fatalf("the saved task is %s", saved)
	}
	contains(t, c.mustRun("tasks"), "订单 号, Password")

	const awkward = `1"],a >> text=other '); {{Password}} /../?&q=other#`
	writeFile(t, filepath.Join(c.root, "rows.csv"), "Browser,订单 号\nA,second\nA,\""+strings.ReplaceAll(awkward, `"`, `""`)+"\"\n")
	fails := func(part string, words ...string) string {
		t.Helper()
		code, output := c.run(words...)
		equal(t, code, 1)
		contains(t, output, part)
		return output
	}
	run := []string{"run", "post: 1", "--rows", "rows.csv", "--value", "password=hunter2!"}
	fails("Password", run[:4]...)
	fails("would replace the rows", append(run, "--out", "rows.csv")...)
	breaksDown.Store(true)
	_, advice, _ := strings.Cut(fails("1 of 2 done, 1 unconfirmed", run...), "cubby confirm ")
	id := strings.Fields(advice)[0]
	site.expect(posted(awkward))
	fails("1 unconfirmed", "run", "--resume", id)
	c.mustRun("confirm", id, "not-done", "1")
	contains(t, c.mustRun("run", "--resume", id, "--out", "out.csv"), "2 of 2 done")
	site.expect(posted("second"))
	equal(t, strings.Count(readFile(t, filepath.Join(c.root, "out.csv")), "=007"), 2)
	writeFile(t, filepath.Join(c.root, "rows.csv"), "Browser,订单 号\nA,second\n")
	fails("has sent this row already", run...)
	c.mustRun(append(run, "--again")...)
	site.expect(posted("second"))

	writeFile(t, filepath.Join(c.home, "tasks", "Slow.json"), fmt.Sprintf(`{"steps": [{"tool": "navigate", "arguments": {"url": %q}},
		{"tool": "wait", "arguments": {"until": "text", "value": "never", "timeoutMs": 600000}}]}`, site.page("<script>report('waits')</script>")))
	slow := c.command("run", "Slow", "A")
	var printed strings.Builder
	slow.Stdout = &printed
	must(t, slow.Start())
	site.expect("waits")
	must(t, slow.Process.Signal(os.Interrupt))
	_ = slow.Wait() // its exit code is checked
	equal(t, slow.ProcessState.ExitCode(), 1)
	contains(t, printed.String(), "cancelled")

	c.awaitShown("Wrong&#34; needs your attention. Results: 0 of 1 done")
	nightly.expect("nightly")
	eventually(t, "the scheduled runs have ended", func() bool {
		return !strings.Contains(readFile(t, filepath.Join(c.home, "schedules.json")), "started")
	})
	tray.find("Run a task", "Post: 1", "It needs values")
	tray.click("Run a task", "Nightly", `In the group "Shops" (1)`)
	c.awaitShown("now in these browsers (1)")
	c.awaitShown("has ended. Results: 1 of 1 done.")
	nightly.expect("nightly")
}
