//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
)

// tillPage runs the script that /change gives it, as a site that changes by itself does.
const tillPage = `<p id=fee>Fee: 1</p><form onsubmit="report('paid'); return false"><input id=sum value=1><button>Pay</button></form>
<script>(async () => { for (;;) eval(await (await fetch('/change')).text()), report('changed'); })()</script>`

// heldCall is one kind of call over one transport. It has a site of its own, and a tab there unless it is a run.
type heldCall struct {
	transport, kind string
	site            *site
	agent           agent
	changes         chan string
	hasMoved        atomic.Bool
	pending         func() reply
}

func newHeldCall(c *cubby, transport, kind string) *heldCall {
	h := &heldCall{transport: transport, kind: kind, site: newSite(c.t), agent: c.agent(transport), changes: make(chan string)}
	h.site.HandleFunc("/change", func(w http.ResponseWriter, r *http.Request) {
		select {
		case script := <-h.changes:
			_, _ = w.Write([]byte(script))
		case <-r.Context().Done():
		}
	})
	till := h.site.page(tillPage)
	h.site.HandleFunc("/start", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, map[bool]string{false: till, true: crossSite(till)}[h.hasMoved.Load()], http.StatusFound)
	})
	if kind != "run" {
		h.agent = h.agent.in("Shop")
		h.agent = h.agent.with(args{"tabId": h.agent.call("control_tab", args{"action": "open", "url": till}).Tab.ID})
		h.agent.call("control_wait", args{"until": "load"})
	}
	return h
}

func (h *heldCall) attempt(ending string) attempt {
	pay := []args{{"tool": "fill", "arguments": args{"selector": "#sum", "value": "2"}}, clickOn("button").step()}
	open := args{"tool": "navigate", "arguments": args{"url": h.site.URL + "/start?" + ending}}
	return map[string]attempt{
		"single": clickOn("button"),
		"batch":  {"control_batch", args{"steps": pay}},
		"script": {"control_exec", args{"expression": "document.forms[0].requestSubmit()"}},
		"run":    {"task_run", args{"browsers": []string{"Shop"}, "steps": append([]args{open}, pay...)}},
	}[h.kind]
}

// runInPage returns once the page has reported back, so that any stray request has arrived before.
func (h *heldCall) runInPage(script string) {
	if h.kind == "run" {
		h.site.expect()
		return
	}
	h.changes <- script
	h.site.expect("changed")
}

func (h *heldCall) endsWith(t *testing.T, part string) {
	t.Helper()
	if got := h.pending().raw; !strings.Contains(got, part) {
		t.Fatalf("%s over %s: want %s, got %s", h.kind, h.transport, part, got)
	}
}

func (h *heldCall) paysOnce(t *testing.T) {
	t.Helper()
	h.endsWith(t, map[string]string{"single": `"tab"`, "batch": `"results"`, "script": `"type"`, "run": `"outcome":"done"`}[h.kind])
	equal(t, h.pending().Error.Message, "")
	h.site.expect("paid")
}

// It waits for the real 30 seconds, so it runs only where CUBBY_E2E_SLOW is set.
func TestEachEndingOfEachHeldCallOverEachTransport(t *testing.T) {
	if os.Getenv("CUBBY_E2E_SLOW") == "" {
		t.Skip("set CUBBY_E2E_SLOW=1")
	}
	t.Parallel()
	c, _ := newWindowCubby(t)
	c.start().agent("http").open("Shop", "about:blank")
	c.env = append(c.env, fmt.Sprint("CUBBY_PORT=", c.Port))
	var calls []*heldCall
	for _, transport := range []string{"sse", "http", "stdio"} {
		for _, kind := range []string{"single", "batch", "run", "script"} {
			calls = append(calls, newHeldCall(c, transport, kind))
		}
	}
	c.mustRun("mode", "Shop", "ask")
	w := c.openWindow()
	awaitCards := func(count int) { w.await(fmt.Sprintf(`document.querySelectorAll(".approval").length === %d`, count)) }
	// holdAll leaves a card for each call, in their order, and the servers with nothing.
	holdAll := func(ending string, start func(agent, string, args) func() reply) {
		t.Log(ending)
		for i, h := range calls {
			at := h.attempt(ending)
			h.pending = start(h.agent, at.tool, at.given)
			awaitCards(i + 1)
			h.runInPage("")
		}
	}
	answerAll := func(button string, then func(*heldCall)) {
		for i, h := range calls {
			w.click(button)
			awaitCards(len(calls) - i - 1)
			then(h)
			h.runInPage("")
		}
	}

	holdAll("approved", agent.laterHeld)
	answerAll("Allow once", func(h *heldCall) { h.paysOnce(t) })

	holdAll("changed", agent.laterHeld)
	for _, h := range calls {
		// A run's card shows no page. What can change under it is the site to which its address leads.
		h.hasMoved.Store(true)
		h.runInPage("fee.textContent = 'Fee: 9'")
	}
	answerAll("Allow once", func(h *heldCall) {
		h.endsWith(t, map[bool]string{false: "have changed", true: `"outcome":"refused"`}[h.kind == "run"])
		h.hasMoved.Store(false)
	})

	holdAll("timeout", agent.later)
	for _, h := range calls {
		h.endsWith(t, `"code":"needs_approval"`)
	}
	answerAll("Allow once", func(*heldCall) {})
	for _, h := range calls {
		h.runInPage("")
		at := h.attempt("timeout")
		h.pending = h.agent.later(at.tool, at.given)
		h.paysOnce(t)
	}

	holdAll("killed", agent.laterHeld)
	c.kill()
	for _, h := range calls {
		atLeast(t, "the length of the error's code", len(h.pending().Error.Code), 1)
	}
	w.sees("Cubby is not running")
	general := c.start().agent("http")
	eventually(t, "the browser is back", func() bool { return len(general.connected()) == 1 })
	w.seesNo("Cubby is not running")
	awaitCards(0)
	for _, h := range calls {
		h.runInPage("")
		h.agent = c.agent(h.transport).with(h.agent.own)
	}

	t.Log("the same calls ask anew, and are refused")
	holdAll("killed", agent.laterHeld)
	answerAll("Refuse", func(h *heldCall) { h.endsWith(t, `"code":"declined"`) })
}
