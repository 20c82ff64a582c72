//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cubby/internal/activity"
	"cubby/internal/owner"
)

// spills lists the elements that stand out of the window, or whose content stands out of them.
const spills = `[...document.querySelectorAll("#app *")].filter(e => e.checkVisibility() && !e.matches("input, select, textarea, svg *, .title, .is-group, .scrolls, .scrolls *") &&
	(e.getBoundingClientRect().right > innerWidth + 1 || e.scrollWidth > e.clientWidth + 7 && e.clientWidth > 0))
	.map(e => e.localName + "." + e.className).join(" ")`

const violations = `axe.run({resultTypes: ["violations"]}).then(found => found.violations.map(v => v.id + ": " + v.nodes.slice(0, 3).map(n => n.html + n.failureSummary)).join("\n"))`

// look is one way in which the window can be seen.
type look struct {
	language, scheme string
	width            int
}

// tightLook has the least room. TestPicturesOfEveryScreen goes through all the looks.
var tightLook = look{"en", "dark", 800}

func (w window) adopt(l look) {
	w.c.writeSettings(fmt.Sprintf(`{"language": %q, "allowedFolders": [%q]}`, l.language, filepath.Join(w.c.root, strings.Repeat("Documents ", 7)+"2026")))
	w.useScheme(l.scheme)
	w.resize(l.width, 780)
	w.await(fmt.Sprintf(`document.documentElement.lang === %q && document.querySelector("nav").innerText.includes("Settings") === %v`, l.language, l.language == "en"))
	equal(w.t, w.eval(`Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) < 128`), any(l.scheme == "dark"))
}

func (w window) resize(width, height int) {
	w.call("Emulation.setDeviceMetricsOverride", args{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// inspect holds what is on the screen against axe-core and the window's width.
func (w window) inspect(name string, l look) {
	w.t.Helper()
	if w.eval("!window.axe") == true {
		w.eval(readFile(w.t, repoPath("node_modules", "axe-core", "axe.min.js")))
	}
	for _, check := range []string{spills, violations} {
		if found := w.eval(check); found != "" {
			w.t.Errorf("%s as %v: %v", name, l, found)
		}
	}
}

func (w window) inspectScreens(name string, l look, screens ...string) {
	w.t.Helper()
	w.adopt(l)
	for _, screen := range screens {
		w.visit(screen)
		place, id, _ := strings.Cut(screen, "/")
		ready := map[string]string{"browsers": ".cards, .welcome", "agents": ".access", "activity": ".filters", "settings": ".findings", "tasks": ".tasks, .first-task"}[place]
		if id != "" && place == "tasks" {
			place, ready = "run", "table"
		} else if id != "" {
			place, ready = "browser", ".columns"
		}
		w.await(fmt.Sprintf(`!!document.querySelector(%q)`, ready))
		w.inspect(name+"-"+place, l)
	}
}

func (c *cubby) writeActivity(id, name string) {
	var lines []byte
	for i, entry := range []activity.Entry{
		{Tool: "control_navigate", Outcome: "ok"},
		{Tool: "control_fill", Control: "<img src=x onerror=alert(1)>", Outcome: "ok", Unconfirmed: true},
		{Tool: "control_upload", Outcome: "forbidden"},
		{Tool: "control_click", Outcome: "element_not_found"},
		{Tool: "control_click", Control: "Merge", Outcome: "ok"},
	} {
		entry.Time, entry.Client, entry.Agent = time.Now().Add(time.Duration(i-5)*time.Minute), "codex-mcp-client", "codex"
		entry.Instance, entry.BrowserIDs, entry.Site = name, []string{id}, "gitea.example"
		line, _ := json.Marshal(entry)
		lines = append(append(lines, line...), '\n')
	}
	writeFile(c.t, filepath.Join(c.home, "logs", "activity.jsonl"), string(lines))
}

func TestWindowLooks(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	must(t, os.Mkdir(filepath.Join(c.root, ".codex"), 0o700))
	w := c.start().openWindow()
	narrow, usual, wide := look{"zh-CN", "dark", 800}, look{"en", "light", 1180}, look{"en", "dark", 2560}
	w.inspectScreens("0", usual, "browsers", "tasks", "agents", "activity")
	w.inspectScreens("0", narrow, "browsers")

	colors, long := owner.Colors(), strings.Repeat("W", 64)
	id := c.addClosedBrowser(long, colors[0], strings.Repeat("A long note. ", 38))
	c.addClosedBrowser(strings.Repeat("跨境电商", 16), colors[1], "")
	c.addClosedBrowser("<b>Work</b>", colors[2], "<script>alert(1)</script>")
	c.writeActivity(id, long)
	c.mustRun("allow", "codex", long)
	c.mustRun("pause", long)
	c.mustRun("read-only", long, "on")
	c.mustRun("sites", long, "gitea.example")
	w.reload() // it reads the record of activity anew, and keeps its session
	w.sees("<script>alert(1)</script>")
	w.sees("<b>Work</b>")
	for _, l := range []look{narrow, {"en", "light", 800}, wide} {
		w.inspectScreens("3", l, "browsers", "browsers/"+id, "agents", "activity", "settings")
	}
	w.inspectScreens("3", usual, "browsers/"+id)
	w.click("Remove…")
	w.sees("Remove “" + long)
	w.inspect("dialog", usual)
	w.click("Cancel")

	for i := range 97 {
		c.addClosedBrowser(fmt.Sprintf("Shop %02d", i+1), colors[i%len(colors)], "")
	}
	c.mustRun("resume")
	w.click("Browsers")
	w.sees("0 of 100 connected")
	w.click("Select Shop 01")
	w.inspectScreens("100", look{"zh-CN", "light", 2560}, "browsers")
	w.inspectScreens("100", look{"en", "dark", 800}, "browsers", "agents")
}
