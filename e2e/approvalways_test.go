//go:build linux

package e2e

import (
	"fmt"
	"testing"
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
}
