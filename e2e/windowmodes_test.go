//go:build linux

package e2e

import (
	"strings"
	"testing"

	"cubby/internal/owner"
)

func TestModesInTheWindowAndOnTheCommandLine(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	id := c.addClosedBrowser("Work", owner.Colors()[0], "")
	w := c.start().openWindow()
	a := c.agent("http").in("Work")
	shows := func(want string) {
		t.Helper()
		eventually(t, "the modes are "+want, func() bool { return strings.Join(strings.Fields(c.mustRun("mode", "work")), " ") == want })
	}
	w.visit("browsers/" + id)
	w.choose("Mode", "Browse only")
	shows("Work: browse (Browse only)")
	a.fail("control_exec", args{"expression": "1"}, "forbidden", "mode browse")

	w.sees("not type or press a button")
	w.fill("Modes by site", ", ")
	w.press("Enter")
	w.sees("Type a site")
	w.write("https://Bank.test/pay")
	w.press("Enter")
	shows("Work: browse (Browse only) bank.test: ask (Ask first)")
	w.choose("bank.test", "Read-only")
	shows("Work: browse (Browse only) bank.test: read-only (Read-only)")
	a.fail("control_navigate", args{"url": "http://www.bank.test/"}, "forbidden", "bank.test read-only")
	w.click("Remove: bank.test")
	shows("Work: browse (Browse only)")

	c.mustRun("mode", "Work", "ASK")
	c.mustRun("mode", "Work", "read-only", "bank.test", "shop.test", strings.Repeat("long", 15)+".example.test")
	w.awaitField("Mode", "ask")
	w.awaitField("shop.test", "read-only")
	c.mustRun("mode", "Work", "default", "shop.test")
	w.seesNo("shop.test")
	contains(t, c.mustRun("call", "local_instances"), `"ask"`, `"siteModes"`, `"bank.test"`)
	for _, l := range []look{{"en", "light", 1400}, {"zh-CN", "dark", 800}} {
		w.inspectScreens("modes", l, "browsers/"+id)
	}
}
