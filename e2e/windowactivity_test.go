//go:build linux

package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"cubby/internal/owner"
)

func TestActivityTellsWhatHappenedAsItHappens(t *testing.T) {
	t.Parallel()
	c, _ := newWindowCubby(t)
	s := newSite(t)
	a, _ := c.start().agent("sse").open("Work", crossSite(s.page("")))
	w := c.openWindow()
	w.click("Activity")

	t.Log("a batch's steps show while it runs, with the page's own names and none of the typed words")
	form := s.page(`<input id=phrase aria-label=Phrase> <button id=wipe onclick="chip.textContent = 'Drop ' + to.value.split(' ').pop(); to.value = ''">Wipe this shop</button>
<input id=to aria-label=To> <button id=chip>None</button>`)
	click := func(selector string) args { return args{"tool": "click", "arguments": args{"selector": selector}} }
	fill := func(selector, value string) args {
		return args{"tool": "fill", "arguments": args{"selector": selector, "value": value}}
	}
	steps := []args{
		{"tool": "navigate", "arguments": args{"url": form}},
		fill("#phrase", "wipe this shop"), click("#wipe"), fill("#to", "Dear Annabel"), click("#wipe"), click("#chip"),
		{"tool": "exec", "arguments": args{"expression": `fetch("/gate").then(() => 1)`}},
	}
	s.HandleFunc("/gate", func(http.ResponseWriter, *http.Request) {
		if !comesTrue(func() bool { return strings.Contains(w.text(), "step 6 of 7") }) {
			t.Error("the steps did not show before the batch ended")
		}
	})
	a.call("control_batch", args{"steps": steps})
	w.sees("ran several steps on " + strings.TrimPrefix(s.URL, "http://"))
	w.sees("clicked “Wipe this shop”")
	w.sees("clicked “Drop …”")
	equal(t, strings.Count(w.text(), " of 7"), len(steps))
	lacks(t, readFile(t, filepath.Join(c.home, "logs", "activity.jsonl")), "Annabel")

	t.Log("a request that waits or is declined has not succeeded")
	question := args{"message": "Scan it", "timeoutMs": 0}
	a.call("control_ask", question)
	w.sees("No answer by then")
	w.visit("browsers")
	w.click("Decline")
	w.seesNo("Scan it")
	a.call("control_ask", question)
	w.click("Activity")
	w.choose("Outcome", "Refused")
	w.sees("Refused by you")

	t.Log("a rule's refusal is no failure")
	c.addClosedBrowser("Bank", owner.Colors()[0], "")
	c.mustRun("allow", "other", "Bank")
	a.fail("control_tabs", args{}, "unknown_instance")
	w.sees("Refused: not one of its browsers")
}
