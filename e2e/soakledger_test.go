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
	carelessActions        happening = "orders paid"
	carelessRepeats        happening = "failed calls repeated"
	keptFromCover          happening = "careless clicks that a cover stopped"
	carelessPastes         happening = "careless copies and pastes"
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

// These occur only in the full soak.
const (
	doneRows        happening = "rows that a run reported as done"
	resumedRuns     happening = "resumes"
	repeatedRuns    happening = "calls repeated after a timeout"
	correctedRows   happening = "posted rows that a corrected task left alone"
	keptFromAccount happening = "rows kept from another account"
	scheduledRuns   happening = "scheduled runs that were done"
	approvedCalls   happening = "held calls that were approved and done"
	declinedCalls   happening = "held calls that were refused"
	expiredCalls    happening = "held calls that got no answer in time"
	proxyFailures   happening = "failures of the proxy"
	proxiedActions  happening = "actions done through the proxy"
	stoppedLoads    happening = "loads that failed and named the proxy"
	shownPDFs       happening = "PDFs read in a tab and saved"
	printedPages    happening = "pages saved as a PDF and read again"
	savedWorkbooks  happening = "workbooks saved and read again"
)

func init() {
	if isFullSoak() {
		happenings = append(happenings, doneRows, resumedRuns, repeatedRuns, correctedRows, keptFromAccount, scheduledRuns,
			approvedCalls, declinedCalls, expiredCalls, proxyFailures, proxiedActions, stoppedLoads, shownPDFs, printedPages, savedWorkbooks)
	}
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
	// breaches are what must never happen. overtaken has the delays of actions that arrived after a pause had returned.
	breaches  []string
	overtaken []time.Duration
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

func (l *ledger) breach(format string, values ...any) {
	l.locked(func() { l.breaches = append(l.breaches, fmt.Sprintf(format, values...)) })
}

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

// judge compares the two sides.
func (l *ledger) judge(t *testing.T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	breach := func(format string, values ...any) { l.breaches = append(l.breaches, fmt.Sprintf(format, values...)) }
	for id, got := range l.arrivals {
		said, wasSent := l.claims[id]
		switch {
		case len(got) > 1:
			breach("done twice: %v, after the reply %s", got, said.reply)
		case !strings.HasPrefix(id, got[0].place+"/"):
			breach("done in the wrong place: %v", got)
		case !wasSent:
			breach("done though no call asked for it: %v", got)
		case said.outcome == wasNotDone:
			breach("done in spite of its reply: %v, %s", got, said.reply)
		}
		for _, pause := range l.pauses {
			switch at := got[0].at; {
			case !strings.HasPrefix(id, pause.browser):
			case said.began.After(pause.from) && (said.over.Before(pause.until) || at.Before(pause.until.Truncate(time.Millisecond))):
				breach("begun during a pause: %v, %s", got, said.reply)
			case at.After(pause.from) && at.Before(pause.until):
				// A pause returns without waiting for the browser, so input that is on its way can still arrive.
				l.overtaken = append(l.overtaken, at.Sub(pause.from))
			}
		}
	}
	for id, said := range l.claims {
		if said.outcome == wasDone && l.arrivals[id] == nil {
			breach("a false success: %s, %s", id, said.reply)
		}
	}
	for _, text := range l.breaches {
		t.Error(text)
	}
}

// printRows gives the rows of docs/measurements.md.
func (s *soak) printRows(took time.Duration, warm, end vitals) {
	counts := func(some ...happening) string {
		var parts []string
		for _, what := range some {
			if slices.Contains(happenings, what) {
				parts = append(parts, fmt.Sprint(s.countOf(what), " ", what))
			}
		}
		return strings.Join(parts, ", ")
	}
	table := ""
	for _, row := range [][2]string{
		{"Calls", fmt.Sprintf("%d in %.0f s, of which %d failed amid the faults", s.calls.Load(), took.Seconds(), s.failed.Load())},
		{"Faults", counts(pauses, stalls, proxyFailures, killedClients, killedSockets, killedBrowsers, killedCubbys)},
		{"The simulated person", counts(tabSwitches, personsKeys)},
		{"Careless agents", counts(carelessActions, carelessRepeats)},
		{"Rules", counts(keptFromBrowser, keptFromSite, callsDuringPause)},
		{"Runs", counts(doneRows, resumedRuns, repeatedRuns, correctedRows, keptFromAccount, scheduledRuns)},
		{"Approvals", counts(approvedCalls, declinedCalls, expiredCalls)},
		{"The proxy", counts(proxiedActions, stoppedLoads)},
		{"Documents", counts(shownPDFs, printedPages, savedWorkbooks)},
		{"Actions and rows reported as done, which the server has to have once", fmt.Sprint(s.claimed(wasDone))},
		{"Those reported as not done, which it must not have", fmt.Sprint(s.claimed(wasNotDone))},
		{"False reports, and actions done twice, in the wrong tab or account, past the proxy or without approval", fmt.Sprint(len(s.breaches) + len(s.site.received()))},
		{"Actions that were on their way and arrived after a pause had returned", fmt.Sprintf("%d, at most %.2f s later", len(s.overtaken), slices.Max(append(s.overtaken, 0)).Seconds())},
		{"Slowest call, apart from launches, runs and held calls", fmt.Sprintf("%.1f s", time.Duration(s.slowest.Load()).Seconds())},
		{"Goroutines, open files, memory and live heap when warm", warm.String()},
		{"The same at the end", end.String()},
	} {
		if row[1] != "" {
			table += fmt.Sprintf("\n| %s | %s |", row[0], row[1])
		}
	}
	s.t.Log(table)
}

func (l *ledger) claimed(as outcome) (count int) {
	l.locked(func() {
		for _, said := range l.claims {
			if said.outcome == as {
				count++
			}
		}
	})
	return count
}
