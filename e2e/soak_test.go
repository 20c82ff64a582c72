//go:build linux

package e2e

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cubby/chrome"
)

// isFullSoak is true under scripts/soak.sh.
func isFullSoak() bool { return os.Getenv("CUBBY_SOAK") != "" }

// scaled picks a size for CI, or for scripts/soak.sh.
func scaled(short, full int) int {
	if isFullSoak() {
		return full
	}
	return short
}

func (c *cubby) ownerToken() string {
	var stored struct{ Token string }
	decode(c.t, readFile(c.t, c.home+"/owner.json"), &stored)
	return stored.Token
}

// command runs one of the person's commands, and gives "" if Cubby does not answer.
func command(port int, token, name, body string) string {
	client := http.Client{Transport: bearer(token)}
	response, err := client.Post(fmt.Sprintf("http://127.0.0.1:%d/command/%s", port, name), "application/json", strings.NewReader(body))
	if err != nil {
		return ""
	}
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body)
	return string(answer)
}

type vitals struct{ Goroutines, Handles, KB, HeapKB int }

func (v vitals) String() string {
	return fmt.Sprintf("%d, %d, %.1f MB and %.1f MB", v.Goroutines, v.Handles, float64(v.KB)/1024, float64(v.HeapKB)/1024)
}

func (c *cubby) memoryKB(field string) int {
	kb, _ := strconv.Atoi(regexp.MustCompile(field + `:\s+(\d+)`).FindStringSubmatch(readFile(c.t, fmt.Sprintf("/proc/%d/status", c.PID)))[1])
	return kb
}

func (c *cubby) vitals() vitals {
	var answer struct{ Result vitals }
	decode(c.t, command(c.Port, c.ownerToken(), "vitals", "{}"), &answer)
	return vitals{answer.Result.Goroutines, len(entries(fmt.Sprintf("/proc/%d/fd", c.PID))), c.memoryKB("VmRSS"), answer.Result.HeapKB}
}

const (
	soakClients = 8
	// longestCall is a call's deadline, with its grace and the wait for a reconnect.
	longestCall = 40 * time.Second
	// longestCalm is how long a slow machine goes without a fault.
	longestCalm = 6 * time.Second
	// windowSockets is how many idle connections a browser may keep for Cubby's window.
	windowSockets = 6
)

type soak struct {
	*cubby
	*ledger
	site   *site
	window window
	person *soakPerson
	// profiles are the browsers. The person works in the first, and the last has a site rule.
	profiles []reply
	// special are the browsers of the full soak's held calls and proxy, which the other clients leave alone.
	special []reply
	shop    soakShop
	proxy   soakProxy
	desk    soakDesk
	papers  soakPapers
	seed    uint64
	// restarting is held while Cubby is away.
	restarting sync.RWMutex
	// stopping ends a part of the run.
	stopping                        atomic.Bool
	calls, failed, serials, slowest atomic.Int64
	lifelines                       [soakClients]atomic.Pointer[func()]
}

func (s *soak) goesOn() bool { return !s.stopping.Load() && !s.t.Failed() }

func (s *soak) ruled() string { return s.profiles[len(s.profiles)-1].IsolationName }

func (s *soak) allBrowsers() []reply { return slices.Concat(s.profiles, s.special) }

// waitUntil gives up when the part of the run ends.
func (s *soak) waitUntil(holds func() bool) bool {
	for s.goesOn() && !holds() {
		time.Sleep(100 * time.Millisecond)
	}
	return s.goesOn()
}

// newRandom gives each caller a sequence of its own.
func (s *soak) newRandom() *rand.Rand {
	s.seed++
	return rand.New(rand.NewPCG(s.seed, 0))
}

func startSoak(t *testing.T) *soak {
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	s := &soak{cubby: newCubby(t, withDevTools, "DISPLAY="+screen), site: newSite(t), ledger: newLedger()}
	s.seed, err = strconv.ParseUint(cmp.Or(os.Getenv("CUBBY_SOAK_SEED"), "0"), 10, 64)
	must(t, err)
	// Cubby watches the person's screen. Only their browser is on it, so that no other window covers their drafts.
	s.env = append(s.env, "CUBBY_BROWSER="+writeFile(t, s.root+"/browser", fmt.Sprintf(
		"#!/bin/sh\ncase \"$*\" in *%s*) ;; *) export DISPLAY=%s ;; esac\nexec %q \"$@\"\n", chrome.IDOf(personsBrowser), display, repoPath("scripts", "test-browser.sh"))))
	if isFullSoak() {
		s.writeSettings(fmt.Sprintf(`{"allowedFolders": [%q], "instances": {%q: {"proxy": "%s:ann:Secret1", %s}}}`, s.openShop(), proxiedBrowser, s.startProxy(), proxyLocalhost))
	}
	s.start()
	s.env = append(s.env, fmt.Sprint("CUBBY_PORT=", s.Port)) // so that the window finds the next Cubby
	s.servePages()
	setup := s.agent("sse")
	for i := range scaled(2, 4) {
		s.profiles = append(s.profiles, s.openMarked(setup, fmt.Sprint("I", i)))
	}
	if isFullSoak() {
		s.special = []reply{s.openMarked(setup, askingBrowser), s.openMarked(setup, proxiedBrowser)}
		s.mustRun("mode", askingBrowser, "ask")
		setup.in(checkedBrowser).expectAccount(args{"url": s.shop.url + "/me", "selector": "#me"}, "signed_in "+checkedBrowser)
		s.servePapers(setup.in(checkedBrowser))
	}
	s.mustRun("allow", outsiderID, s.ruled())
	s.mustRun("allow", "other", "all")
	s.mustRun("sites", s.ruled(), s.site.URL)
	s.window = s.openWindow()
	s.person = s.seatPerson(screen, setup.in(personsBrowser))
	must(t, setup.session.Close())
	return s
}

// openMarked opens a browser whose cookies name it to the pages' server.
func (s *soak) openMarked(setup agent, name string) reply {
	a, created := setup.open(name, "about:blank")
	s.site.signIn(a, name)
	switch {
	case name == personsBrowser:
		return created
	case name == proxiedBrowser:
		a.visit(crossSite(s.site.URL) + "/mark?user=" + name)
	case isFullSoak() && slices.Contains(shopBrowsers, name):
		a.visit(s.shop.url + "/mark?user=" + name)
	}
	a.call("local_close", nil) // so that the marker outlives a kill
	return a.call("local_launch", nil)
}

// run has everybody work for a time, and causes these faults in turn, each at least once. It goes on until isEnough.
func (s *soak) run(length time.Duration, faults []func(*soakClient), isEnough func() bool) {
	var workers sync.WaitGroup
	s.stopping.Store(false)
	defer workers.Wait()
	defer s.stopping.Store(true)
	work := func(c *soakClient, step func(*soakClient)) {
		workers.Go(func() {
			defer c.leave()
			for s.goesOn() {
				step(c)
				// In CI the clients think between their calls, or they would take the cores from all other tests.
				time.Sleep(time.Duration(c.random.IntN(scaled(1000, 1))) * time.Millisecond)
			}
		})
	}
	for number := range soakClients {
		work(s.newClient(number, []string{"sse", "http", "stdio"}[number%3]), (*soakClient).step)
	}
	work(s.newClient(soakClients, outsiderID), (*soakClient).trespass)
	work(s.newClient(soakClients+1, "sse"), s.person.takeTurn)
	work(s.newClient(soakClients+3, "stdio"), (*soakClient).shopCarelessly)
	if isFullSoak() {
		for i, actor := range []struct {
			via  string
			step func(*soakClient)
		}{
			{"stdio", (*soakClient).shopCarelessly}, {"sse", (*soakClient).browseThroughProxy}, {"http", (*soakClient).handlePapers},
			{"stdio", (*soakClient).runRows}, {"http", (*soakClient).runRows}, {"http", (*soakClient).keepSchedule},
			{"sse", (*soakClient).seekApproval}, {"stdio", (*soakClient).seekApproval}, {"http", (*soakClient).letApprovalExpire},
		} {
			work(s.newClient(soakClients+4+i, actor.via), actor.step)
		}
	}
	troublemaker := s.newClient(soakClients+2, "http")
	defer troublemaker.leave()

	for round, end := 0, time.Now().Add(length); (round < len(faults) || time.Now().Before(end)) && s.goesOn(); round++ {
		for next, due := s.calls.Load()+int64(scaled(20, 200)), time.Now().Add(longestCalm); s.calls.Load() < next && time.Now().Before(due) && s.goesOn(); {
			time.Sleep(10 * time.Millisecond)
		}
		faults[round%len(faults)](troublemaker)
		s.expectWindowFollows()
	}
	for end := time.Now().Add(3 * patience); !isEnough() && s.goesOn() && time.Now().Before(end); {
		time.Sleep(10 * time.Millisecond)
	}
}

// expectWindowFollows requires that the open window hears of a call that begins from now on.
func (s *soak) expectWindowFollows() {
	if s.goesOn() {
		s.window.await(fmt.Sprintf(`import("/window/assets/store.js").then(({allCalls}) => allCalls().some(call => Date.parse(call.time) > %d))`, time.Now().UnixMilli()))
		s.count(windowFollowed)
	}
}

// atRest measures with all browsers connected, no client, and the count of goroutines steady.
func (s *soak) atRest() (now vitals) {
	for _, profile := range s.allBrowsers() {
		s.mustRun("call", "local_launch", fmt.Sprintf(`{"isolationName": %q}`, profile.IsolationName))
	}
	http.DefaultClient.CloseIdleConnections()
	now = s.vitals()
	eventually(s.t, "Cubby is at rest", func() bool {
		before := now
		time.Sleep(time.Second)
		now = s.vitals()
		return now.Goroutines == before.Goroutines
	})
	return now
}

// TestSoak causes each fault once. With CUBBY_SOAK it goes on for CUBBY_SOAK_LENGTH, and CUBBY_SOAK_SEED varies it.
func TestSoak(t *testing.T) {
	full, err := time.ParseDuration(cmp.Or(os.Getenv("CUBBY_SOAK_LENGTH"), "10m"))
	must(t, err)
	s, length, start := startSoak(t), full*time.Duration(scaled(0, 1)), time.Now()
	faults := []func(*soakClient){(*soakClient).killClient, (*soakClient).pauseInMidCall, (*soakClient).killSocket, (*soakClient).killBrowser, (*soakClient).killCubby}
	if isFullSoak() {
		faults = slices.Insert(faults, 1, (*soakClient).failProxy)
	}
	atOnce := func() bool { return true }

	// Growth shows only within one Cubby's life, so the last half spares it.
	spared := faults[:scaled(1, len(faults)-1)]
	s.run(length*45/100, faults, atOnce)
	if length > 0 {
		s.run(length*10/100, spared, atOnce)
	}
	warm := s.atRest()
	s.run(length*45/100, spared, func() bool { return len(s.missing()) == 0 })
	end := s.atRest()

	s.checkSavedFiles()
	s.judge(t)
	for _, report := range s.site.received() {
		t.Errorf("a page got what it must not: %q", report)
	}
	s.printRows(time.Since(start), warm, end)
	equal(t, s.missing(), nil)
	atMost(t, "the slowest call", time.Duration(s.slowest.Load()), longestCall)
	atMost(t, "goroutines", end.Goroutines, warm.Goroutines*11/10+windowSockets)
	atMost(t, "handles", end.Handles, warm.Handles*11/10+windowSockets)
	atMost(t, "the live heap in kB", end.HeapKB, warm.HeapKB*11/10)
	// A short run has the race detector, whose own memory only grows.
	if length > 0 {
		atMost(t, "memory in kB", end.KB, warm.KB*11/10)
	}
}
