//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cubby/internal/owner"
	"cubby/internal/sheet"
)

func (c *cubby) writeTaskFile(name, description string, steps ...args) {
	content, _ := json.Marshal(args{"format": 1, "description": description, "steps": steps})
	must(c.t, os.MkdirAll(filepath.Join(c.home, "tasks"), 0o700))
	writeFile(c.t, filepath.Join(c.home, "tasks", name+".json"), string(content))
}

func postingSteps(form string) []args {
	return []args{
		{"tool": "control_navigate", "arguments": args{"url": form}},
		{"tool": "control_fill", "arguments": args{"selector": "#text", "value": "{{text}}"}},
		{"tool": "control_click", "arguments": args{"selector": "text=Send"}},
		{"tool": "control_wait", "arguments": args{"until": "selector", "value": "#receipt", "timeoutMs": 1000}},
		{"tool": "control_page", "arguments": args{"selector": "#receipt"}, "as": "receipt"},
	}
}

func TestWindowRunsATaskAndChecksAnAccount(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	s := newSite(t)
	var user atomic.Value
	var holdsForm, losesReceipt atomic.Bool
	s.HandleFunc("/{$}", func(http.ResponseWriter, *http.Request) { s.record("front page") })
	s.HandleFunc("/me", func(w http.ResponseWriter, _ *http.Request) {
		writeHTML(w, fmt.Sprintf("<p id=me>%s</p>", html.EscapeString(user.Load().(string))))
	})
	s.HandleFunc("GET /form", func(w http.ResponseWriter, r *http.Request) {
		if holdsForm.Swap(false) {
			s.record("held")
			<-r.Context().Done()
		}
		writeHTML(w, "<form method=post><input id=text name=text><button>Send</button></form>")
	})
	s.HandleFunc("POST /form", func(w http.ResponseWriter, r *http.Request) {
		text := r.FormValue("text")
		s.record(text)
		if strings.HasPrefix(text, "00") && losesReceipt.Load() {
			writeHTML(w, "Something went wrong")
			return
		}
		writeHTML(w, "<p id=receipt>Got "+html.EscapeString(text))
	})
	c.addPrepared("Shop", "about:blank")
	c.addClosedBrowser("Bank", owner.Colors()[1], "")
	c.writeTaskFile("Post", "<i>Posts</i> a text", postingSteps(s.URL+"/form")...)
	w := c.start().openWindow()
	w.click("Open: Shop")

	t.Log("a selection gets a group, which filters the cards")
	w.click("Select Shop")
	w.click("Groups…")
	w.fill("A new group", "shops")
	w.press("Enter")
	w.awaitBrowser("Shop", func(b listedBrowser) bool { return slices.Equal(b.Groups, []string{"shops"}) })
	w.awaitDialogsEnd()
	w.choose("Group", "shops")
	w.seesNo("Bank")
	w.awaitBrowser("Shop", is("connected"))

	t.Log("what is typed outlasts a change, and two clicks start one run")
	rows := filepath.Join(c.root, "rows.csv")
	writeFile(t, rows, "text\n<b>one</b>\n007\n008\n")
	c.pick(rows)
	w.click("Tasks")
	w.sees("<i>Posts</i> a text")
	w.click("Run…: Post")
	w.click("Run")
	w.sees("Choose a group")
	w.choose("Where", "The group “shops” (1)")
	w.fill("text", "half")
	c.mustRun("group", "Bank", "banks")
	w.await(`document.querySelector("dialog select").innerText.includes("banks") && document.activeElement.value === "half"`)
	w.write("")
	w.click("Choose a file…")
	w.awaitField("Rows file (optional)", rows)
	holdsForm.Store(true)
	losesReceipt.Store(true)
	w.clickTimes("Run", 2)
	s.expect("held")

	t.Log("it is cancelled and resumed")
	w.click("Cancel the run")
	w.click("Resume the run")
	s.expect("<b>one</b>", "007", "008")
	w.sees("Got <b>one</b>")

	t.Log("the person checks the unconfirmed rows, and only one that did not happen is sent again")
	const check = "Check…: row 3 in Shop"
	w.await("!!" + control(check))
	w.adopt(tightLook)
	w.inspect("unconfirmed", tightLook)
	losesReceipt.Store(false)
	w.tabTo("Check…: row 4 in Shop")
	w.press("Enter")
	w.tabTo("It was done. Do not repeat it.")
	w.press(" ", "Enter")
	w.click(check)
	w.await(`document.querySelector("dialog")?.innerText.includes("007") === true`)
	w.click("Save")
	w.sees("Choose what you found")
	w.click("Open the browser")
	s.expect("front page")
	w.click("It was not done. Resume may repeat it.")
	w.inspect("check", look{"en", "dark", 800})
	w.click("Save")
	w.click("Resume the run")
	w.sees("Succeeded: 3")
	s.expect("007")

	t.Log("the results are saved")
	for button, name := range map[string]string{"Save as XLSX…": "结果.xlsx", "Save as CSV…": "结果.csv"} {
		file := filepath.Join(c.root, name)
		c.pick(file)
		w.click(button)
		w.sees(file)
		table, err := sheet.ReadFile(file, sheet.Options{})
		must(t, err)
		contains(t, fmt.Sprint(table.Rows), "Shop 2 done Got", "Shop 3 done Got 007")
	}
	w.click("All tasks")
	w.await(`document.querySelectorAll(".run-line").length === 1`)

	t.Log("a check finds another account, which holds a run back until it is accepted")
	user.Store("ada")
	w.click("Browsers")
	w.click("Shop")
	w.click("Add a check…")
	w.fill("Page", s.URL+"/me")
	w.fill("Element that names the account", "#me")
	w.press("Enter")
	w.sees("Signed in as “ada”")
	user.Store("<u>bob</u>")
	w.click("Tasks")
	w.click("Run…: Post")
	w.choose("Where", "The browsers that I tick")
	w.click("Shop")
	w.fill("text", "as bob")
	w.click("Run")
	w.sees("Another account: 1")
	w.click("Browsers")
	w.sees("Accounts to sign in to (1)")
	w.sees("Signed in as “<u>bob</u>”, but it should be “ada”")
	site := w.eval(`document.querySelector(".signed-out bdi").innerText`).(string)
	w.click("Open site: Shop, " + site)
	agent := c.agent("http").in("Shop")
	eventually(t, "the site is open", func() bool { return strings.Contains(agent.call("control_tabs", nil).raw, s.URL+"/me") })
	w.tabTo("Shop") // with the browser in front, a click on a link of the window is lost
	w.press("Enter")
	w.click("Accept…: " + site)
	w.click("Accept")
	w.click("Tasks")
	w.click("Post")
	s.expect()
	w.click("Resume the run")
	s.expect("as bob")

	t.Log("the check is run again, changed and removed, and an agent's run shows")
	w.sees("Succeeded: 1")
	user.Store("cy")
	w.click("Browsers")
	w.click("Shop")
	w.click("Check now: Shop, " + site)
	w.sees("Signed in as “cy”")
	user.Store("di")
	w.click("Change…: " + site)
	w.fill("Element that names the account", "p#me")
	w.press("Enter")
	w.sees("Signed in as “di”, but it should be “<u>bob</u>”")
	w.sees("p#me")
	w.click("Remove…: " + site)
	w.click("Remove")
	w.seesNo("Signed in as")
	w.click("Tasks")
	c.agent("http").call("task_run", args{"browsers": []string{"Shop"}, "steps": postingSteps(s.URL + "/form"), "values": args{"text": "as cy"}})
	s.expect("as cy")
	w.sees("Steps without a saved task")
	w.seesNo("Running")
	w.click("Steps without a saved task")
	w.sees("Got as cy")
}

func TestWindowHoldsManyAccountsAndTasks(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	s := newSite(t)
	var ids, names []string
	for i := range 30 {
		name := fmt.Sprintf([]string{"Northwind Traders Europe – seller account %02d", "跨境电商旗舰店（欧洲站）客服与售后专用账号 %02d", strings.Repeat("W", 62) + "%02d"}[i%3], i)
		id := c.addClosedBrowser(name, owner.Colors()[i%len(owner.Colors())], "")
		ids, names = append(ids, id), append(names, name)
		var checks []args
		for n := range 1 + i%4 {
			site := fmt.Sprintf("seller-central-%d.marketplace.example", n)
			check := args{"site": site, "url": "https://" + site + "/account", "selector": "#me", "expected": name, "checkedAt": time.Now().Add(-time.Hour)}
			check["state"] = []string{"signed_in", "signed_out", "signed_in", "other_account", "unknown"}[(i+n)%5]
			if check["state"] == "other_account" {
				check["other"] = "somebody.else@mail.example"
			}
			checks = append(checks, check)
		}
		content, _ := json.Marshal(args{"format": 1, "checks": checks})
		writeFile(t, filepath.Join(c.home, "instances", id, "accounts.json"), string(content))
	}
	long := strings.Repeat("W", 64)
	c.writeTaskFile(long, strings.Repeat("A long description. ", 12), postingSteps(s.URL+"/"+long)...)
	c.writeTaskFile("Orders", "读取今天的订单", args{"tool": "control_navigate", "arguments": args{"url": s.URL}}, args{"tool": "control_extract", "arguments": args{"selector": "table"}, "as": "orders"})
	writeFile(t, filepath.Join(c.home, "tasks", "Torn.json"), `{"format": 1, "ste`)
	w := c.start().openWindow()
	c.mustRun("group", names[3], "shops", strings.Repeat("欧洲", 12))
	c.mustRun("pause") // no browser opens for the run
	narrow := look{"en", "light", 800}
	w.adopt(narrow)

	t.Log("one browser joins a new group and leaves another")
	w.visit("browsers/" + ids[3])
	w.sees("A task can run in all browsers of a group.")
	w.fill("Groups", "Europe")
	w.press("Enter")
	w.awaitField("Europe", true)
	w.click("shops")
	w.awaitBrowser(names[3], func(b listedBrowser) bool { return slices.Contains(b.Groups, "Europe") && len(b.Groups) == 2 })
	w.await(`document.activeElement === ` + control("shops"))

	t.Log("a task is scheduled, renamed and deleted")
	w.click("Tasks")
	w.click("Schedule…: Orders")
	w.choose("Repeat", "Every few hours")
	w.choose("How often", "Every 6 hours")
	w.choose("Where", "The group “Europe” (1)")
	w.inspect("schedule", narrow)
	w.click("Save")
	w.sees("Every 6 hours · in the group “Europe” · next: ")
	w.click("Rename…: Orders")
	w.fill("Name", "订单")
	w.press("Enter")
	w.awaitFile(filepath.Join(c.home, "tasks", "订单.json"), "control_extract")
	w.awaitFile(filepath.Join(c.home, "schedules.json"), "订单")

	t.Log("a long table has pages")
	rows := filepath.Join(c.root, "rows.csv")
	writeFile(t, rows, "text\n"+repeat(40, func(i int) string { return fmt.Sprintln("row", i) }))
	w.click("Run…: " + long)
	w.choose("Where", "The browsers that I tick")
	w.click("Select all")
	w.fill("Rows file (optional)", rows)
	w.inspect("start", narrow)
	w.click("Run")
	w.sees("All: 1200")
	w.click("Next page")
	w.sees("Page 2 of 24")
	equal(t, w.eval(`document.querySelectorAll("tbody tr").length`), any(50.0))
	run := w.eval(`location.hash.slice(2)`).(string)
	w.inspectScreens("30", tightLook, run, "browsers", "browsers/"+ids[3], "tasks")

	w.click("Schedule…: 订单")
	w.choose("Repeat", "Never")
	w.click("Save")
	w.seesNo("Every 6 hours")
	w.click("Delete…: Torn")
	w.click("Delete")
	w.seesNo("Torn")
	w.click("Settings")
	w.save("Browsers open for tasks", "5")
	w.awaitFile(filepath.Join(c.home, "settings.json"), `"maxOpenForRuns": 5`)
}
