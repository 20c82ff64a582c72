//go:build linux

package e2e

import (
	"fmt"
	"html"
	"net/http"
	"strings"
	"time"
)

// checkoutPage takes its order's ID from its address, and covers itself once Pay is pressed, as shops do.
// Its field and its button have the selectors of the other agents' and the person's, so a stray call would find one there.
const checkoutPage = `<p id=who>%s</p><input id=what aria-label=What><button onclick="pay()">Send</button>
<div id=cover hidden style="position:fixed; inset:0; background:#fffc">Processing</div><script>
function pay() {
	if (!cover.hidden) report('a click through the cover')
	cover.hidden = false
	const r = new XMLHttpRequest(); r.open('POST', '/act?' + new URLSearchParams({id: %q, place: who.textContent, at: Date.now()}), false); r.send()
}
addEventListener('input', () => /[a-z]/.test(what.value) && report("the person's words in the careless agent's field: " + what.value), true)
addEventListener('input', () => what.value.replaceAll(%q, '').includes('` + carelessText + `') && report("one careless agent's text in the other's field: " + what.value), true)
</script>`

// carelessText begins what a careless agent writes. Every page but its own reports it.
const carelessText = "CARELESS"

func carelessTextOf(place string) string { return carelessText + " " + place }

// carelessTries is how often it makes a call that keeps failing.
const carelessTries = 3

func (s *soak) serveCheckout() {
	s.site.HandleFunc("/checkout", func(w http.ResponseWriter, r *http.Request) {
		id := r.FormValue("id")
		place := id[:strings.LastIndex(id, "/")]
		writeHTML(w, fmt.Sprintf(checkoutPage, html.EscapeString(place), id, carelessTextOf(place)))
	})
}

// insist repeats a call that fails, whatever the failure says. It returns every reply.
func (c *soakClient) insist(tool string, given args) (replies []reply, ok bool) {
	for len(replies) < carelessTries && !ok {
		var r reply
		r, ok = c.do(personsBrowser, tool, given, "tab_changed", "busy", "element_not_actionable")
		if replies = append(replies, r); len(replies) > 1 {
			c.count(carelessRepeats)
		}
	}
	return replies, ok
}

// shopCarelessly works beside the other agents and the person. It passes no tabId, reads no note, and presses Pay twice.
func (c *soakClient) shopCarelessly() {
	id := c.newID(personsBrowser)
	if _, ok := c.insist("control_navigate", args{"url": c.site.URL + "/checkout?id=" + id}); !ok {
		return
	}
	if c.random.IntN(2) == 0 {
		c.insist("control_page", nil)
	}
	c.insist("control_fill", args{"selector": "input", "value": carelessTextOf(c.place(personsBrowser))})
	for _, key := range []string{"Control+A", "Control+C", "Control+V"} {
		if _, ok := c.insist("control_press", args{"selector": "input", "key": key}); ok && key == "Control+V" {
			c.count(carelessPastes)
		}
	}
	said := claim{outcome: wasNotDone, began: time.Now()}
	for range 2 {
		replies, _ := c.insist("control_click", args{"selector": "button"})
		for _, r := range replies {
			if r.Error.Code == "element_not_actionable" && strings.Contains(r.Error.Message, "Processing") {
				c.count(keptFromCover)
			}
			if outcome := outcomeOf(r); outcome != wasNotDone && said.outcome != wasDone {
				said.outcome = outcome
			}
			said.reply += r.raw
		}
	}
	said.over = time.Now()
	c.locked(func() { c.claims[id] = said })
	if said.outcome == wasDone {
		c.count(carelessActions)
	}
}
