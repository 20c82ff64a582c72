//go:build linux

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"cubby/chrome"
)

func TestTheTrayAndThePopupLeadToACard(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c, tray := startWithTray(t, withDevTools, "DISPLAY="+screen)
	s, name := newSite(t), longName+"Germany 1"
	address := s.page(`<p id=me>ann@shop.example</p><p id=ticker></p><form onsubmit="report('paid'); return false">
<label>Sum <input id=sum value=10></label> <label>PIN <input id=pin type=password></label> <button id=pay>Pay now</button></form>
<script>let n = 0; setInterval(() => ticker.textContent = 'Gold ' + n++, 100)</script>`)
	a, created := c.agent("http").open(name, address)
	a = a.with(args{"tabId": a.call("control_wait", args{"until": "load"}).Tab.ID})
	a.in(name).call("control_account", args{"url": address, "selector": "#me"})
	steps := []args{{"tool": "navigate", "arguments": args{"url": address}}, {"tool": "page"}}
	c.agent("http").call("task_run", args{"browsers": []string{name}, "saveAs": "Look", "steps": steps})
	c.agent("http").call("task_run", args{"browsers": []string{name}, "saveAs": "Look", "steps": append(steps, args{"tool": "page"})})
	for n := range 29 {
		c.addClosedBrowser(fmt.Sprint([]string{longName + "France ", "深圳市日出跨境电子商务贸易有限公司亚马逊北美站旗舰店"}[n%2], n), "#1a73e8", "")
	}
	c.mustRun("mode", name, "ask")
	tray.click("More", "Manual")
	c.awaitShown("README.html")

	pending := a.laterHeld("control_click", args{"selector": "#pay"})
	c.awaitShown("asks for your approval")
	tray.click("Needs you: ", "      Review")
	w := c.attachWindow()
	for _, words := range []string{"ann@shop.example", "keep changing"} {
		w.sees(words)
	}
	w.click("Tasks")
	w.click("Accept the steps: Look")
	w.seesNo("An agent has changed these steps")
	d := devToolsOf(t, created)
	popup := d.openPopup()
	d.awaitValue(popup, `!!document.querySelector(".show") && !document.querySelector(".done")`, true)
	d.evaluate(popup, `document.querySelector(".show").click()`)
	w.await(`!location.hash.includes("tasks")`)
	s.expect()
	w.click("Allow on this site for an hour")
	equal(t, pending().Error.Message, "")
	s.expect("paid")
	if os.Getenv("CUBBY_PICTURES") != "" {
		photographApprovals(w, a, name, address)
	}
}

// photographApprovals goes through the cards and the dialogs in each look.
func photographApprovals(w window, a agent, name, address string) {
	c := w.c
	w.eval(readFile(w.t, repoPath("node_modules", "axe-core", "axe.min.js")))
	a.call("control_navigate", args{"url": crossSite(address)})
	a.call("control_wait", args{"until": "load"})
	go func() { _, _ = a.send(w.t.Context(), "control_click", args{"selector": "#pay"}) }()
	w.sees("Pay now")
	runner := c.agent("sse")
	go func() {
		_, _ = runner.send(w.t.Context(), "task_run", args{"browsers": []string{name}, "rows": []args{{"pin": "1"}}, "steps": []args{
			{"tool": "navigate", "arguments": args{"url": crossSite(address)}}, {"tool": "fill", "arguments": args{"selector": "#pin", "value": "{{pin}}"}},
		}})
	}()
	w.sees("without having seen it")
	id := chrome.IDOf(name)
	for _, l := range taskLooks() {
		words := map[string][]string{"en": {"Create several…", "Duplicate…"}, "zh-CN": {"批量创建…", "创建副本…"}}[l.language]
		w.inspectScreens("cards", l, "browsers")
		w.click(words[0])
		w.await(`!!document.querySelector("dialog textarea")`)
		w.eval(`document.querySelector("dialog textarea").focus()`)
		w.write(repeat(30, func(i int) string { return fmt.Sprint(strings.TrimSuffix(name, "1"), i, "\n") }))
		w.await(`document.querySelector("dialog").innerText.includes("29")`)
		w.photograph(fmt.Sprint("several", l))
		w.press("Escape")
		w.awaitDialogsEnd()
		w.inspectScreens("own", l, "browsers/"+id)
		w.click(words[1])
		w.await(`!!document.querySelector("dialog")?.getAnimations().every(a => a.playState === "finished")`)
		w.photograph(fmt.Sprint("duplicate", l))
		w.press("Escape")
		w.awaitDialogsEnd()
	}
}
