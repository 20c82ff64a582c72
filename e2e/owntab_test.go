//go:build linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func orderPage(number int) string {
	return fmt.Sprintf(`<title>Order %d</title><input aria-label=Note id=note><button onclick="report('save %[1]d ' + note.value)">Save</button>
		<button onclick="report('delete %[1]d')">Delete</button>`, number)
}

func TestEachCallerHasItsOwnTab(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withDevTools), newSite(t)
	first, created := c.agent("stdio").open("Shop", "about:blank")
	second, d := c.agent("sse").in("Shop"), devToolsOf(t, created)
	save := func(a agent, note string, order int) {
		t.Helper()
		a.fill("label=Note", note)
		a.click("text=Save")
		s.expect(fmt.Sprint("save ", order, " ", note))
	}
	firstTab := first.call("control_tab", args{"action": "open", "url": s.page(orderPage(1))}).Tab.ID
	second.call("control_tab", args{"action": "open", "url": s.page(orderPage(2))})
	save(first, "one", 1)
	save(second, "two", 2)

	t.Log("that outlasts the worker and Cubby")
	d.restartWorker(first)
	save(first, "again", 1)
	save(second, "too", 2)
	c.quit()
	second = c.start().agent("sse").in("Shop")
	eventually(t, "the browser is back", func() bool { return len(first.connected()) == 1 })
	save(first, "still", 1)

	t.Log("a navigation spares a tab that another has used, also in the middle of a batch")
	contains(t, second.call("control_navigate", args{"url": s.page(orderPage(3))}).Note, "new tab", "another agent")
	equal(t, second.call("control_navigate", args{"url": s.page(orderPage(4))}).Note, "")
	second.with(args{"tabId": firstTab}).eval("0")
	second.call("control_batch", args{"observe": true, "steps": []args{
		batchStep("control_page", nil), batchStep("control_navigate", args{"url": s.page(orderPage(5))}), batchStep("control_click", args{"selector": "text=Delete"}),
	}})
	s.expect("delete 5")
	save(first, "untouched", 1)

	t.Log("a tab that an action opens is the caller's until it closes")
	first.eval(fmt.Sprintf(`document.body.insertAdjacentHTML("beforeend", '<a target=_blank href=%q>Details</a>')`, s.page(orderPage(6))))
	first.click("text=Details")
	save(first, "six", 6)
	save(second, "five", 5)
	first.call("control_tab", args{"action": "close"})
	save(first, "back", 1)

	t.Log("a caller whose tab another has closed has to look first")
	second.call("control_tab", args{"action": "close", "tabId": firstTab})
	save(second, "kept", 5)
	first.fail("control_click", args{"selector": "text=Delete"}, "tab_changed", fmt.Sprint(firstTab), "closed")
	first.call("control_wait", args{"until": "load"})
	first.fail("control_click", args{"selector": "text=Delete"}, "tab_changed")
	seen := first.call("control_page", nil)
	first.eval("report(document.title)")
	s.expect(seen.Title)

	t.Log("only the caller that has closed the browser does not miss its tab")
	first.call("local_close", nil)
	launch(first, "Shop")
	second.fail("control_exec", args{"expression": "report('second')"}, "tab_changed")
	first.awaitTrue("document.title.startsWith('Order')")
}

func TestATabIDFromBeforeACrashNamesNoTab(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t), newSite(t)
	a, _ := c.agent("sse").open("Shop", s.page(orderPage(0)))
	listIDs := func() (ids []int) {
		for _, tab := range a.call("control_tabs", nil).Tabs {
			ids = append(ids, tab.ID)
		}
		return ids
	}
	a.call("control_tab", args{"action": "open", "url": s.page(orderPage(1))})
	old := listIDs()
	c.killBrowsers()
	eventually(t, "the browser has gone", func() bool { return len(a.connected()) == 0 })
	launch(a, "Shop")
	eventually(t, "a tab is back", func() bool { return strings.Contains(a.call("control_tabs", nil).raw, "Order") })
	// The browser skips a few ids by itself, so the old ones can also be free by luck. Only the distance proves it.
	atLeast(t, "the lowest new id", slices.Min(listIDs()), slices.Max(old)+10_000)
	for _, id := range old {
		a.fail("control_click", args{"selector": "text=Delete", "tabId": id}, "tab_not_found")
	}
	a.fail("control_click", args{"selector": "text=Delete"}, "tab_changed")
	a.call("control_page", nil)
	a.eval("report('nothing was deleted')")
	s.expect("nothing was deleted")
}
