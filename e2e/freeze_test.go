//go:build linux

package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"cubby/chrome"
	"cubby/internal/proxy/proxytest"
	"cubby/internal/version"
)

// In a sample, these stand for the folder and the program that made it.
const (
	sampleRoot    = "/home/ada"
	sampleProgram = "/opt/cubby/cubby"
)

// newSampleCubby has folders with plain names, which every kind of file spells alike.
func newSampleCubby(t *testing.T, env ...string) *cubby {
	c := newCubby(t, env...)
	c.home, c.desktop = filepath.Join(c.root, "Cubby"), filepath.Join(c.root, "Desktop")
	c.env = append(c.env, "CUBBY_HOME="+c.home, "CUBBY_DESKTOP="+c.desktop)
	return c
}

// rewriteFiles edits each file in a folder, except for a zip.
func rewriteFiles(t *testing.T, folder string, edit func(string) string) {
	must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && filepath.Ext(path) != ".zip" {
			writeFile(t, path, edit(readFile(t, path)))
		}
		return err
	}))
}

// scripts/freeze.sh runs this for a release. Add to it whatever the release newly stores.
func TestFreezeTheDataFolder(t *testing.T) {
	if os.Getenv("CUBBY_FREEZE") == "" {
		t.Skip("CUBBY_FREEZE is not set")
	}
	s := newSite(t)
	s.HandleFunc("/as/{user}", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.PathValue("user"), Path: "/"})
		writeHTML(w, "Welcome")
	})
	s.HandleFunc("/reply", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("text") == "Lost" {
			w.WriteHeader(http.StatusBadGateway)
		}
		user, _ := r.Cookie("user")
		writeHTML(w, "<h1>"+user.Value+"</h1><form method=post><label>Text <input name=text></label><button>Send</button></form>")
	})
	const shop = "http://shop.example"
	c := newSampleCubby(t, "TEST_BROWSER_HOSTS=MAP shop.example "+s.Listener.Addr().String()+",")
	general := c.start().agent("http")
	check := args{"url": shop + "/reply", "selector": "h1"}
	for name, user := range map[string]string{"Shop": "ada", "店铺": "lin"} {
		a, _ := general.create(name, shop+"/as/"+user)
		a.call("control_wait", args{"until": "text", "value": "Welcome"})
		contains(t, a.call("control_account", check).raw, user)
		c.mustRun("group", name, "Shops", user+"'s")
	}

	open := args{"tool": "navigate", "arguments": args{"url": shop + "/reply"}}
	for _, task := range []string{"Who", "谁?"} {
		general.call("task_run", args{"group": "Shops", "saveAs": task, "description": "Reads the account's name.",
			"steps": []args{open, {"tool": "page", "arguments": args{"selector": "h1"}, "as": task}}})
	}
	c.order("schedule", args{"task": "Who", "schedule": args{"repeat": "hours", "hours": 6, "browsers": []string{chrome.IDOf("Shop")}}})
	c.order("schedule", args{"task": "谁?", "schedule": args{"repeat": "weekdays", "at": "08:30", "group": "Shops"}})
	contains(t, general.call("task_run", args{"saveAs": "Reply",
		"rows": []args{{"browser": "Shop", "text": "Thanks"}, {"browser": "店铺", "text": "Lost"}},
		"steps": []args{open, {"tool": "fill", "arguments": args{"selector": "label=Text", "value": "{{text}}"}},
			{"tool": "click", "arguments": args{"selector": "text=Send"}}},
	}).raw, `"done"`, `"unconfirmed"`)
	general.in("店铺").visit(shop + "/as/eve")
	contains(t, general.in("店铺").call("control_account", nil).raw, "other_account")

	for _, command := range []string{"close Shop", "close 店铺", "mode Shop ask", "mode Shop read-only bank.example", "mode 店铺 browse", "duplicate 店铺 Old", "group Old"} {
		c.mustRun(strings.Fields(command)...)
	}
	c.order("save-settings", args{"changes": []args{{"instance": "Old", "key": "proxy", "value": "http://ann:made-up@127.0.0.1:7890"}}})
	c.mustRun("remove", "Old")
	writeFile(t, filepath.Join(c.root, ".codex", "config.toml"), "")
	c.mustRun("connect", "codex")
	writeFile(t, filepath.Join(c.root, "copied-token"), c.windowAPI().copyConfiguration())
	for _, command := range []string{"allow codex Shop", "allow copy-1 店铺", "allow other all"} {
		c.mustRun(strings.Fields(command)...)
	}

	// The profiles are the browser's own work, and the samples signed-in-format-* hold real ones.
	for _, pattern := range []string{"instances/*/cubby*", "removed/*/*/cubby*"} {
		profiles, _ := filepath.Glob(filepath.Join(c.home, pattern))
		for _, profile := range profiles {
			must(t, os.RemoveAll(profile))
			writeFile(t, filepath.Join(profile, "Default", "marker"), "kept\n")
		}
	}
	c.mustRun("backup", "Shop", "Shop.zip")
	c.quit()
	rewriteFiles(t, c.root, strings.NewReplacer(c.root, sampleRoot, binary, sampleProgram, repoPath("scripts", "test-browser.sh"), "/usr/bin/chromium").Replace)
	sample := repoPath("e2e", "testdata", "release-"+strings.Join(strings.Split(version.Number, ".")[:2], ".")+".tar.gz")
	must(t, exec.Command("tar", "-czf", sample, "-C", c.root, "--sort=name", "--owner=ada:1000", "--group=ada:1000",
		"--exclude=extension", "--exclude=icon.*", "--exclude=cubby.log", "Cubby", "Desktop", ".codex/config.toml", "copied-token", "Shop.zip").Run())
}

// The sample is a promise: every later release has to open it whole.
func TestWhatRelease03Stored(t *testing.T) {
	t.Parallel()
	c, proxy := newSampleCubby(t), proxytest.Start(t, "http", "ann", "made-up")
	must(t, exec.Command("tar", "-xzf", "testdata/release-0.3.tar.gz", "--no-same-owner", "-C", c.root).Run())
	// As if it had been left here just now: no schedule is due, and no journal is too old to guard its rows.
	here := strings.NewReplacer(sampleRoot, c.root, sampleProgram, binary, "127.0.0.1:7890", proxy.Host)
	times, now := regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)`), time.Now().Format(time.RFC3339)
	rewriteFiles(t, c.root, func(text string) string { return times.ReplaceAllString(here.Replace(text), now) })
	codex := c.codexArgs()
	general := c.start().agent("http")

	t.Log("groups, accounts and modes")
	listed := general.call("local_instances", nil)
	equal(t, fmt.Sprint(len(listed.Instances), listed.Problems), "2 []")
	contains(t, listed.raw, `"ada's"`, `"Shops"`, `"account":"ada"`, `"mode":"ask"`, `"bank.example":"read-only"`, `"other_account"`, `"expected":"lin"`, `"mode":"browse"`)

	t.Log("each agent's credential and browsers")
	expectBrowsers(c.relay(codex...), "Shop")
	expectBrowsers(c.agentWith(readFile(t, filepath.Join(c.root, "copied-token")), "http"), "店铺")

	t.Log("tasks, schedules and journals")
	tasks := c.mustRun("tasks", "--json")
	var list struct {
		Tasks []struct {
			Name, Problem string
			Parameters    []string
			Schedule      struct {
				Repeat, At, Group string
				Hours             int
				Browsers          []string
			}
		}
		Runs     []struct{ Run, Task string }
		Problems []string
	}
	decode(t, tasks, &list)
	equal(t, fmt.Sprint(list.Tasks, list.Problems), "[{Reply  [text] {   0 []}} {Who  [] {hours   6 ["+chrome.IDOf("Shop")+"]}} {谁?  [] {weekdays 08:30 Shops 0 []}}] []")
	results := map[string]string{}
	for _, run := range list.Runs {
		results[run.Task] += c.mustRun("results", run.Run, "--json")
	}
	contains(t, results["Who"], `"ada"`, `"lin"`)
	contains(t, results["Reply"], `"done"`, `"unconfirmed"`)
	_, again := c.run("run", "Reply", "--rows", writeFile(t, filepath.Join(c.root, "rows.csv"), "browser,text\nShop,Thanks\n"))
	contains(t, again, "--again")

	t.Log("a removed browser's proxy with its password")
	c.mustRun("restore", "Old")
	person := c.windowAPI()
	person.do("start-page", args{"name": "Old", "text": newSite(t).page("start")})
	contains(t, person.do("check-proxy", args{"name": "Old"}), `"works":true`)

	t.Log("a backup")
	must(t, os.RemoveAll(filepath.Join(c.home, "tasks", "Reply.json")))
	contains(t, c.mustRun("import", "Shop.zip", "Copy", "--json"), `"ada's"`, "shop.example", `"ask"`, "bank.example")
	equal(t, exists(filepath.Join(c.home, "tasks", "Reply.json")), true)
	for _, instance := range general.call("local_instances", nil).Instances {
		equal(t, readFile(t, filepath.Join(instance.ProfileDir, "Default", "marker")), "kept\n")
	}
	c.expectShortcuts("Copy", "Old", "Shop", "店铺")
}
