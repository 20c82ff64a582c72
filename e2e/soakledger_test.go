//go:build linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// happening is something that a soak counts. Each has to occur, or a check would be empty.
type happening string

const (
	confirmedActions       happening = "actions reported as done"
	refusedActions         happening = "actions reported as not done"
	actionsByRef           happening = "actions done by a fill and a click by ref"
	observedFills          happening = "observed fills whose changes had the value"
	observedClicks         happening = "observed clicks whose changes had the server's receipt"
	pauses                 happening = "pauses"
	callsCutByPause        happening = "calls under way that a pause ended"
	callsDuringPause       happening = "calls refused during a pause"
	stalls                 happening = "stalls of a page"
	stalledActions         happening = "actions received from pages that stall"
	swallowedActions       happening = "actions received from pages that swallow input"
	tabSwitches            happening = "tab switches by the person"
	personsKeys            happening = "characters that the person typed and their page received"
	yieldedCalls           happening = "calls that gave way to the person"
	carelessActions        happening = "orders that the careless agent paid"
	carelessRepeats        happening = "failed calls that it repeated"
	keptFromCover          happening = "its clicks that a cover stopped"
	carelessPastes         happening = "its copies and pastes"
	actionsBesideThePerson happening = "actions received from the person's browser"
	turnsElsewhere         happening = "times that the person typed in another program meanwhile"
	keptFromBrowser        happening = "calls kept out of a browser"
	keptFromSite           happening = "calls kept from a site"
	windowFollowed         happening = "faults after which the open window was up to date"
	killedClients          happening = "killed clients"
	killedSockets          happening = "killed sockets"
	killedBrowsers         happening = "killed browsers"
	killedCubbys           happening = "killed Cubbys"
)

var happenings = []happening{
	confirmedActions, refusedActions, actionsByRef, observedFills, observedClicks, pauses, callsCutByPause, callsDuringPause,
	stalls, stalledActions, swallowedActions, tabSwitches, personsKeys, yieldedCalls, keptFromBrowser, keptFromSite, windowFollowed,
	carelessActions, carelessRepeats, keptFromCover, carelessPastes, actionsBesideThePerson, turnsElsewhere,
	killedClients, killedSockets, killedBrowsers, killedCubbys,
}

// outcome is what a reply says of its action.
type outcome int

const (
	mayBeDone outcome = iota
	wasDone
	wasNotDone
)

// claim is one action as its client knows it.
type claim struct {
	outcome
	reply       string
	began, over time.Time
}

// arrival is one action as the pages' server knows it. The time is when the page handled it.
type arrival struct {
	id, place, receipt string
	at                 time.Time
}

// pauseSpan lasts from the return of a pause until the resume is sent. Without a browser, it is of all.
type pauseSpan struct {
	browser     string
	from, until time.Time
}

// ledger keeps what Cubby has said beside what the pages' server has received. An action's ID is browser/client/serial.
type ledger struct {
	mu       sync.Mutex
	counts   map[happening]int
	claims   map[string]claim
	arrivals map[string][]arrival
	pauses   []pauseSpan
}

func newLedger() *ledger {
	return &ledger{counts: map[happening]int{}, claims: map[string]claim{}, arrivals: map[string][]arrival{}}
}

func (l *ledger) locked(work func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	work()
}

func (l *ledger) count(what happening) { l.locked(func() { l.counts[what]++ }) }

func (l *ledger) countOf(what happening) (count int) {
	l.locked(func() { count = l.counts[what] })
	return count
}

func (l *ledger) missing() (never []happening) {
	l.locked(func() {
		for _, what := range happenings {
			if l.counts[what] == 0 {
				never = append(never, what)
			}
		}
	})
	return never
}

func (l *ledger) receiptOf(id string) (receipt string) {
	l.locked(func() {
		if got := l.arrivals[id]; got != nil {
			receipt = got[0].receipt
		}
	})
	return receipt
}

// judge compares the two sides, and prints the counts.
func (l *ledger) judge(t *testing.T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var overtaken []time.Duration
	for id, got := range l.arrivals {
		said, wasSent := l.claims[id]
		switch {
		case len(got) > 1:
			t.Errorf("done twice: %v, after the reply %s", got, said.reply)
		case !strings.HasPrefix(id, got[0].place+"/"):
			t.Errorf("done in the wrong place: %v", got)
		case !wasSent:
			t.Errorf("done though no call asked for it: %v", got)
		case said.outcome == wasNotDone:
			t.Errorf("done in spite of its reply: %v, %s", got, said.reply)
		}
		for _, pause := range l.pauses {
			switch at := got[0].at; {
			case !strings.HasPrefix(id, pause.browser):
			case said.began.After(pause.from) && (said.over.Before(pause.until) || at.Before(pause.until.Truncate(time.Millisecond))):
				t.Errorf("begun during a pause: %v, %s", got, said.reply)
			case at.After(pause.from) && at.Before(pause.until):
				// A pause returns without waiting for the browser, so input that is on its way can still arrive.
				overtaken = append(overtaken, at.Sub(pause.from))
			}
		}
	}
	for id, said := range l.claims {
		if said.outcome == wasDone && l.arrivals[id] == nil {
			t.Errorf("a false success: %s, %s", id, said.reply)
		}
	}
	table := fmt.Sprintf("\n%7d actions sent\n%7d actions received", len(l.claims), len(l.arrivals))
	for _, what := range happenings {
		table += fmt.Sprintf("\n%7d %s", l.counts[what], what)
	}
	t.Logf("%s\n%7d actions under way arrived after a pause had returned, at most %v after", table, len(overtaken), slices.Max(append(overtaken, 0)).Round(time.Millisecond))
}
