//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"
)

// askingBrowser is in the mode ask.
const askingBrowser = "I4"

// soakDesk is where the person answers held calls.
type soakDesk struct {
	mu sync.Mutex
	// api is the window of the Cubby whose process is pid.
	api windowAPI
	pid int
	// approved has the IDs of the actions that may arrive.
	approved sync.Map
}

func (s *soak) requireApproval(r *http.Request) {
	if _, isApproved := s.desk.approved.Load(r.FormValue("id")); browserOf(r) == askingBrowser && !isApproved {
		s.breach("done without approval: %s", r.URL)
	}
}

// answer has the person answer the card that shows this action, if there is one. before runs once they have decided.
func (s *soak) answer(id string, isAllowed bool, before func()) (wasShown bool) {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
	s.desk.mu.Lock()
	defer s.desk.mu.Unlock()
	if s.desk.pid != s.PID {
		s.desk.api, s.desk.pid = s.windowAPI(), s.PID
	}
	var view struct {
		Result struct{ Asks []json.RawMessage }
	}
	decode(s.t, s.desk.api.do("view", nil), &view)
	for _, card := range view.Result.Asks {
		if strings.Contains(string(card), id) {
			var request struct{ ID int }
			decode(s.t, string(card), &request)
			before()
			s.desk.api.do("answer", args{"id": request.ID, "done": isAllowed})
			return true
		}
	}
	return false
}

// hold sends an action that needs approval, as a click, a batch, a script or a run. meanwhile is repeated for as long as the call waits.
func (c *soakClient) hold(meanwhile func(id string)) (id string, r reply) {
	if !c.hasTab(askingBrowser, "plain") {
		return "", r
	}
	// Its end keeps one ID from being the beginning of another on a card.
	id, tab, kind := c.newID(askingBrowser)+"!", c.tabs[askingBrowser], c.random.IntN(4)
	if kind == 0 {
		if _, ok := c.fill(askingBrowser, args{"tabId": tab, "selector": "input", "value": id}); !ok {
			return "", r
		}
	}
	ended := make(chan struct{})
	var person sync.WaitGroup
	defer person.Wait()
	defer close(ended)
	person.Go(func() {
		for ; !isClosed(ended); time.Sleep(300 * time.Millisecond) {
			meanwhile(id)
		}
	})
	steps, endings := postSteps(c.address("plain"), id), []string{"declined", "needs_approval", "forbidden"}
	switch kind {
	case 0:
		r, _ = c.act(askingBrowser, id, "control_click", args{"tabId": tab, "selector": "button"}, endings...)
	case 1:
		r, _ = c.act(askingBrowser, id, "control_batch", args{"tabId": tab, "steps": steps[1:]}, endings...)
	case 2:
		r, _ = c.act(askingBrowser, id, "control_exec", args{"tabId": tab, "expression": fmt.Sprintf("send('%s')", id)}, endings...)
	default:
		began := time.Now()
		r, _ = c.do("", "task_run", args{"browsers": []string{askingBrowser}, "steps": steps}, endings...)
		said := claim{outcomeOf(r), r.raw, began, time.Now()}
		if said.outcome == wasDone && !strings.Contains(r.raw, `"outcome":"done"`) || r.Error.Code == "paused" {
			said.outcome = mayBeDone
		}
		c.locked(func() { c.claims[id] = said })
	}
	return id, r
}

func (c *soakClient) seekApproval() {
	time.Sleep(time.Duration(c.random.IntN(1000)) * time.Millisecond)
	isAllowed := c.random.IntN(3) > 0
	id, r := c.hold(func(id string) {
		c.answer(id, isAllowed, func() {
			if isAllowed {
				c.desk.approved.Store(id, true)
			}
		})
	})
	if r.Error.Code == "declined" {
		c.count(declinedCalls)
	} else if id != "" && c.receiptOf(id) != "" {
		c.count(approvedCalls)
	}
}

// letApprovalExpire has the person allow a call only after it has given up. That must release neither this action nor the client's next.
func (c *soakClient) letApprovalExpire() {
	id, r := c.hold(func(id string) {
		if !c.goesOn() {
			c.answer(id, false, func() {})
		}
	})
	if id != "" && c.answer(id, true, func() {}) && r.Error.Code == "needs_approval" {
		c.count(expiredCalls)
	}
}
