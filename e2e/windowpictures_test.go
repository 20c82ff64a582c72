//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cubby/internal/accounts"
	"cubby/internal/owner"
)

// say translates a control's name as the window does.
func (w window) say(english string) string {
	return fmt.Sprint(w.eval(fmt.Sprintf(`import("/window/assets/words.js").then(words => words.t(%q))`, english)))
}

// photographLooks saves what the window shows in both schemes and widths, and requires that nothing spills.
func (w window) photographLooks(name string, height int) {
	w.t.Helper()
	w.await(isAtRest)
	for _, width := range []int{1400, 800} {
		w.resize(width, height)
		w.eval(`document.querySelector("main").scrollTo(0, 0)`)
		if found := w.eval(nextFrame + ".then(() => " + spills + ")"); found != "" {
			w.t.Errorf("%s at %d: %v", name, width, found)
		}
		for _, scheme := range []string{"dark", "light"} {
			w.useScheme(scheme)
			w.photograph(fmt.Sprint(name, "-", w.eval("document.documentElement.lang"), "-", scheme, "-", width))
		}
	}
	w.resize(800, 780)
}

// photographDialog opens the dialog of a button. about is the button's subject, if it has one.
func (w window) photographDialog(name, button, about string, prepare ...func()) {
	w.t.Helper()
	w.click(strings.TrimSuffix(w.say(button)+": "+about, ": "))
	w.await(`!!document.querySelector("dialog[open]")`)
	for _, step := range prepare {
		step()
	}
	w.photographLooks("dialog-"+name, 780)
	w.press("Escape")
	w.awaitDialogsEnd()
}

// addThirtyAccounts gives their names. All but the first are closed.
func (c *cubby) addThirtyAccounts() (names []string) {
	for i := range 30 {
		names = append(names, fmt.Sprint([]string{longName + "Germany ", "深圳市日出跨境电子商务贸易有限公司亚马逊北美站旗舰店", longName + "France "}[i%3], i+1))
		if i == 0 {
			continue
		}
		id := c.addClosedBrowser(names[i], owner.Colors()[i%len(owner.Colors())], []string{"", "Returns and customer service, 售后专用"}[i%2])
		check := accounts.Check{Site: "seller.example", URL: "https://seller.example/", Selector: "#me", Expected: "ann.mueller@sunrise-trading.example", State: accounts.SignedIn, CheckedAt: time.Now()}
		if i == 1 {
			check.State, check.Other = accounts.OtherAccount, "somebody.else@mail.example"
			c.writeActivity(id, names[i])
		}
		must(c.t, accounts.Save(filepath.Join(c.home, "instances", id, "accounts.json"), accounts.Checks{check}))
	}
	return names
}

// TestPicturesOfEveryScreen is for a person to look at, so it runs only where CUBBY_PICTURES names a folder.
func TestPicturesOfEveryScreen(t *testing.T) {
	if os.Getenv("CUBBY_PICTURES") == "" {
		t.Skip("set CUBBY_PICTURES=FOLDER")
	}
	c, _ := newWindowCubby(t)
	c.env = append(append(c.env, cookieSite(t)...), withDevTools+" --ignore-certificate-errors")
	must(t, os.Mkdir(filepath.Join(c.root, ".codex"), 0o700))
	s, names := newSite(t), c.addThirtyAccounts()
	open, closed := names[0], names[1]
	s.HandleFunc("/form", func(w http.ResponseWriter, r *http.Request) {
		writeHTML(w, map[bool]string{false: "<form method=post><input id=text name=text><button>Send</button></form>", true: "<p id=receipt>Got it"}[r.FormValue("text") == "done"])
	})
	c.writeTaskFile("Post", "Posts a text to the shop's board", postingSteps(s.URL+"/form")...)
	c.writeTaskFile("Orders", "读取今天的订单", postingSteps(s.URL + "/orders")[0])
	c.addClosedBrowser(longName+"Spain", owner.Colors()[0], "")
	general := c.start().agent("sse")
	a, _ := general.open(open, "about:blank")
	helper, _ := general.open("Helper", "about:blank")
	cookiesAt(helper, "chatgpt.com/", "session=1")
	cookiesAt(a, "chatgpt.com/", "session=2")
	general.call("control_loginState_copy", args{"sourceIsolationName": "Helper", "targetIsolationName": open})
	var run struct{ Run string }
	decode(t, general.call("task_run", args{"task": "Post", "browsers": []string{open}, "rows": []args{{"text": "done"}, {"text": "lost"}}}).raw, &run)
	address := s.page(`<p id=me>ann@shop.example</p>` + paymentPage + `<button id=receipt>Mail me a receipt</button>`)
	a.visit(address)
	a.call("control_account", args{"url": address, "selector": "#me"})
	for _, command := range [][]string{
		{"close", "Helper"}, {"remove", "Helper"}, {"remove", longName + "Spain"}, {"mode", open, "ask"}, {"mode", closed, "read-only", "bank.example"},
		{"group", closed, "Marketplaces Europe", "北美站"}, {"allow", "codex", closed}, {"allow", "other", open}, {"pause", names[2]},
	} {
		c.mustRun(command...)
	}
	w := c.openWindow()
	for _, language := range []string{"en", "zh-CN"} {
		c.writeSettings(fmt.Sprintf(`{"language": %q, "instances": {%q: {"proxy": "socks5://ann:secret@gate.eu-west.proxy.example:1080"}}}`, language, closed))
		w.await(fmt.Sprintf(`document.documentElement.lang === %q`, language))
		w.photographRequests(a, open, address)
		w.photographBrowsers(open, closed)
		w.photographTasks(run.Run, open)
		for _, screen := range []struct{ name, ready, dialog, button string }{
			{"agents", ".access", "token", "Make a new token…"}, {"activity", ".entry", "", ""}, {"settings", ".findings li", "selftest", "Run the self-test…"},
		} {
			w.visit(screen.name)
			w.await(fmt.Sprintf(`!!document.querySelector(%q)`, screen.ready))
			w.photographLooks(screen.name, map[string]int{"agents": 1650, "activity": 1000, "settings": 2000}[screen.name])
			if screen.dialog != "" {
				w.photographDialog(screen.dialog, screen.button, "")
			}
		}
		writeFile(t, filepath.Join(c.root, "bin", "zenity"), "#!/bin/sh\nexit 5\n")
		w.photographDialog("import", "Import…", "")
	}
}

func (w window) photographBrowsers(open, closed string) {
	w.visit("browsers")
	w.click(w.say("List"))
	w.click(strings.Replace(w.say("Select {0}"), "{0}", closed, 1))
	w.photographLooks("list", 1200)
	w.photographDialog("mode", "Mode…", "")
	w.photographDialog("groups", "Groups…", "")
	w.click(w.say("Select none"))
	w.click(w.say("Cards"))
	w.photographLooks("cards", 1200)
	w.photographDialog("new", "New browser", "")
	w.photographDialog("several", "Create several…", "", func() {
		w.fill(w.say("Names"), repeat(30, func(i int) string { return fmt.Sprint(longName, "Germany ", i, "\n") }))
		w.await(`document.querySelector("dialog").innerText.includes("20")`)
	})
	w.photographDialog("undo", "Undo", open)
	w.click(closed)
	w.photographLooks("browser", 2300)
	writeFile(w.t, filepath.Join(w.c.root, "bin", "zenity"), "#!/bin/sh\nexit 5\n")
	for _, dialog := range [][3]string{
		{"duplicate", "Duplicate…"}, {"setup", "Set up…"}, {"backup", "Back up…"}, {"remove", "Remove…"},
		{"check", "Change…", "seller.example"}, {"accept", "Accept…", "seller.example"}, {"uncheck", "Remove…", "seller.example"},
	} {
		w.photographDialog(dialog[0], dialog[1], dialog[2])
	}
}

func (w window) photographTasks(run, browser string) {
	w.visit("tasks")
	w.await(`!!document.querySelector(".run-line")`)
	w.photographLooks("tasks", 780)
	tick := func() { w.choose(w.say("Where"), w.say("The browsers that I tick")) }
	w.photographDialog("run", "Run…", "Post", tick)
	w.photographDialog("schedule", "Schedule…", "Orders", func() { w.choose(w.say("Repeat"), w.say("Daily")) }, tick)
	w.photographDialog("rename", "Rename…", "Post")
	w.photographDialog("delete", "Delete…", "Post")
	w.visit("tasks/" + run)
	w.await(`!!document.querySelector("tbody button")`)
	w.photographLooks("run", 780)
	_, row, _ := strings.Cut(fmt.Sprint(w.eval(`document.querySelector("tbody button").ariaLabel`)), ": ")
	contains(w.t, row, browser)
	w.photographDialog("row", "Check…", row)
}

func (w window) photographRequests(a agent, browser, address string) {
	w.visit("browsers")
	pay := []args{fillStep("#sum", "20"), fillStep("#pin", "s3cret"), clickOn("#pay").step(), clickOn("#receipt").step(), clickOn("text=OK").step()}
	batch := a.laterHeld("control_batch", args{"steps": pay})
	w.await(`document.querySelector(".approval img")?.naturalWidth > 0`)
	run := w.c.agent("sse").laterHeld("task_run", args{"browsers": []string{browser}, "rows": []args{{"sum": "31"}, {"sum": "32"}}, "steps": []args{
		{"tool": "navigate", "arguments": args{"url": address}}, fillStep("#sum", "{{sum}}"), clickOn("#pay").step(),
	}})
	w.await(`document.querySelectorAll(".approval").length === 2`)
	a.call("control_ask", args{"message": "Please scan the code with your phone. " + w.say("Site"), "timeoutMs": 0})
	w.sees("Please scan the code")
	w.photographLooks("requests", 1900)
	for _, pending := range []func() reply{batch, run} {
		w.click(w.say("Refuse"))
		equal(w.t, pending().Error.Code, "declined")
	}
	w.click(w.say("Decline"))
	click := a.laterHeld("control_click", args{"selector": "#receipt"})
	w.click(w.say("Allow on this site for an hour"))
	equal(w.t, click().Error.Message, "")
	w.await(`!!document.querySelector(".grant")`)
	w.photographLooks("hour", 780)
	w.click(w.say("End now"))
}
