//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestObserveFoldsWhatTheCallerHasSeenOfTheMenus(t *testing.T) {
	a, s := openPage(t, "")
	s.HandleFunc("/section/{n}", func(w http.ResponseWriter, r *http.Request) {
		s.record("section " + r.PathValue("n"))
		writeHTML(w, "<p>Arrived")
	})
	sections := repeat(9, func(i int) string { return fmt.Sprintf(`<a href="/section/%d">Department %d</a> `, i, i) })
	open := func(a agent, cart, order int) string {
		t.Helper()
		url := s.page(fmt.Sprintf(`<header>%s<a href="/cart">Cart</a> <span id=count>%d</span> <a href="/cancel?order=%d">Cancel</a>
			<a href="#" onclick="report('paid')">Pay</a> <a href="/orders" wire:click="drop(%[3]d)">Drop</a> <button onclick="count.textContent++">Add</button></header>
			<main><nav>%[1]s</nav><h1>Order %[3]d</h1></main>`, sections, cart, order))
		return changesIn(t, a.call("control_navigate", args{"url": url, "observe": true}))
	}

	first := open(a, 2, 1)
	equal(t, strings.Count(first, "Department 4"), 2)
	banner, _, _ := strings.Cut(first, "Cart")
	second := open(a, 2, 2)
	equal(t, strings.Count(second, "Department 4"), 1)
	contains(t, second, "{unchanged except as follows;", "[link Cancel @", "[link Pay @", "# Order 2")
	for _, name := range []string{"Cancel", "Pay", "Drop", "Add"} {
		lacks(t, second, changedRef(t, first, name)+"]")
	}
	a.fail("control_click", args{"selector": changedRef(t, first, "Cancel")}, "element_not_found")
	fold := regexp.MustCompile(`read (@\d+) to open`).FindStringSubmatch(second)[1]
	contains(t, a.outline(args{"selector": fold}).Text, "[link Department 4 "+changedRef(t, banner, "Department 4"))
	a.call("control_mouse", args{"action": "hover", "selector": fold + " >> text=Department 4"})

	t.Log("a changed counter shows, also when it is back at what an outline last had")
	third := open(a, 3, 3)
	equal(t, strings.Count(third, "Department 4"), 1)
	contains(t, third, "[link Cart "+changedRef(t, first, "Cart")+"] 3")
	contains(t, observeClick(t, a, "text=Add"), "] 4")
	fourth := open(a, 3, 4)
	contains(t, fourth, "] 3")
	banner, _, _ = strings.Cut(fourth, "Cart")
	kept := changedRef(t, banner, "Department 4")

	t.Log("a folded link leads where it did, and another caller sees everything")
	lacks(t, open(a, 3, 5), "[link Department 4 "+kept)
	a.click(kept)
	s.expect("section 4")
	other := shared.agent("sse").in(sharedName).with(args{"tabId": a.call("control_wait", args{"until": "text", "value": "Arrived"}).Tab.ID})
	open(a, 3, 6)
	equal(t, strings.Count(open(other, 3, 7), "Department 4"), 2)

	t.Log("no `cubby call` has seen what an earlier one printed")
	script := connect(t, "cubby call", shared.transport("http"), nil).in(sharedName).with(other.own)
	open(script, 3, 8)
	equal(t, strings.Count(open(script, 3, 9), "Department 4"), 2)
}
