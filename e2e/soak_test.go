//go:build linux

package e2e

import (
	"context"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// scaled picks a size for CI, or for scripts/soak.sh.
func scaled(short, full int) int {
	if os.Getenv("CUBBY_SOAK") != "" {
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

type vitals struct{ Goroutines, Handles, KB int }

func (c *cubby) memoryKB(field string) int {
	kb, _ := strconv.Atoi(regexp.MustCompile(field + `:\s+(\d+)`).FindStringSubmatch(readFile(c.t, fmt.Sprintf("/proc/%d/status", c.PID)))[1])
	return kb
}

func (c *cubby) vitals() vitals {
	var answer struct{ Result vitals }
	decode(c.t, command(c.Port, c.ownerToken(), "vitals", "{}"), &answer)
	return vitals{answer.Result.Goroutines, len(entries(fmt.Sprintf("/proc/%d/fd", c.PID))), c.memoryKB("VmRSS")}
}

const (
	soakClients   = 8
	soakInstances = 4
	// longestCall is a call's deadline, with its grace and the wait for a reconnect.
	longestCall = 40 * time.Second
)

type soak struct {
	*cubby
	site *site
	// restarting is held while the port changes.
	restarting    sync.RWMutex
	calls, failed atomic.Int64
	// confirmed holds the actions that Cubby reported as done.
	confirmed sync.Map
	slowest   atomic.Int64
	faults    [4]atomic.Int64
	lifelines [soakClients]atomic.Pointer[func()]
}

// soakClient has a tab of its own in each instance.
type soakClient struct {
	*soak
	number  int
	random  *rand.Rand
	session *mcp.ClientSession
	tabs    map[string]int
}

func (c *soakClient) reconnect() {
	if c.session != nil {
		_ = c.session.Close()
	}
	c.restarting.RLock()
	defer c.restarting.RUnlock()
	transport := c.transport([]string{"sse", "http", "stdio"}[c.number%3])
	session, _ := mcp.NewClient(&mcp.Implementation{Name: fmt.Sprint("soak ", c.number)}, nil).Connect(context.Background(), transport, nil)
	c.session = session
	c.lifelines[c.number].Store(new(func() {
		if relay, ok := transport.(*mcp.CommandTransport); ok && relay.Command.Process != nil {
			_ = relay.Command.Process.Kill()
		} else if session != nil {
			_ = session.Close()
		}
	}))
}

func (c *soakClient) do(name, tool string, given args) (reply, bool) {
	if c.session == nil {
		c.reconnect()
		return reply{}, false
	}
	start := time.Now()
	r := agent{t: c.t, session: c.session}.in(name).try(tool, given)
	if took := time.Since(start); tool != "local_launch" && int64(took) > c.slowest.Load() {
		c.slowest.Store(int64(took))
	}
	c.calls.Add(1)
	switch r.Error.Code {
	case "":
		return r, true
	case "transport":
		c.reconnect()
	case "not_connected":
		if tool != "local_launch" {
			c.do(name, "local_launch", nil)
		}
	case "tab_not_found", "page_not_accessible", "timeout", "cancelled", "navigation_failed", "script_error", "browser_failed", "element_not_found":
		delete(c.tabs, name)
	default:
		c.t.Errorf("%s: %s", tool, r.raw)
	}
	c.failed.Add(1)
	return r, false
}

func (c *soakClient) step(serial int) {
	name := fmt.Sprint("I", c.random.IntN(soakInstances))
	// What the page shows and reports: the instance's cookie, and the client whose tab it is.
	label, address := fmt.Sprintf("%s/%d", name, c.number), fmt.Sprintf("%s/soak?client=%d", c.site.URL, c.number)
	id := fmt.Sprintf("%s/%d", label, serial)
	on := func(given args) args {
		given["tabId"] = c.tabs[name]
		return given
	}
	expect := func(got any, ok bool) {
		if ok && !strings.HasPrefix(fmt.Sprint(got)+"\n", label+"\n") {
			c.t.Errorf("%s got the answer %q", label, got)
		}
	}
	confirm := func(_ reply, ok bool) {
		if ok {
			c.confirmed.Store(label+" "+id, true)
		}
	}
	switch kind := c.random.IntN(100); {
	case c.tabs[name] == 0:
		if r, ok := c.do(name, "control_tab", args{"action": "open", "url": address, "background": true}); ok {
			c.tabs[name] = r.Tab.ID
		}
	case kind < 30:
		r, ok := c.do(name, "control_page", on(args{}))
		expect(r.Text, ok)
	case kind < 55:
		r, ok := c.do(name, "control_exec", on(args{"expression": fmt.Sprintf("send(%q)", id)}))
		expect(r.Value, ok)
		confirm(r, ok)
	case kind < 85:
		if _, ok := c.do(name, "control_fill", on(args{"selector": "input", "value": id})); ok && kind < 75 {
			confirm(c.do(name, "control_click", on(args{"selector": "button"})))
		} else if ok {
			confirm(c.do(name, "control_press", on(args{"selector": "input", "key": "Enter"})))
		}
	case kind < 90:
		confirm(c.do(name, "control_batch", on(args{"steps": []args{
			{"tool": "control_fill", "arguments": args{"selector": "input", "value": id}}, {"tool": "control_click", "arguments": args{"selector": "button"}},
		}})))
	case kind < 92:
		r, ok := c.do(name, "control_research_query", on(args{"url": address, "waitMs": 0}))
		expect(r.Text, ok)
	default:
		c.do(name, "control_tabs", nil)
	}
}

func (s *soak) disturb(random *rand.Rand, kind int, profiles []reply) {
	s.faults[kind].Add(1)
	switch victim := profiles[random.IntN(soakInstances)]; kind {
	case 0:
		(*s.lifelines[random.IntN(soakClients)].Load())()
	case 1:
		dropSocket(victim)
	case 2:
		s.signalBrowser(syscall.SIGKILL, victim.ProfileDir)
	case 3:
		s.restarting.Lock()
		defer s.restarting.Unlock()
		old := s.PID
		s.killByPID()
		// A relay may be quicker to start the next one.
		eventually(s.t, "Cubby is back", func() bool { return s.command("resume").Run() == nil && s.readEndpoint() && s.PID != old })
	}
}

// run makes calls up to a total, with one of the first faultKinds kinds of fault after each so many calls.
func (s *soak) run(total int64, faultKinds int, profiles []reply) {
	var clients sync.WaitGroup
	for number := range soakClients {
		c := &soakClient{soak: s, number: number, random: rand.New(rand.NewPCG(uint64(total), uint64(number))), tabs: map[string]int{}}
		c.reconnect()
		clients.Go(func() {
			for serial := int(total); s.calls.Load() < total && !s.t.Failed(); serial++ {
				c.step(serial + int(total)*1000)
			}
			for name, tab := range c.tabs {
				c.do(name, "control_tab", args{"action": "close", "tabId": tab})
			}
			if c.session != nil {
				_ = c.session.Close()
			}
		})
	}
	random, gap := rand.New(rand.NewPCG(uint64(total), 99)), int64(scaled(80, 500))
	for next, round := s.calls.Load()+gap, 0; next < total && !s.t.Failed(); next, round = next+gap, round+1 {
		for s.calls.Load() < next && !s.t.Failed() {
			time.Sleep(10 * time.Millisecond)
		}
		s.disturb(random, round%faultKinds, profiles)
	}
	clients.Wait()
}

// atRest measures with all browsers connected, no client, and the count of goroutines steady.
func (s *soak) atRest(profiles []reply) (now vitals) {
	for _, profile := range profiles {
		s.mustRun("call", "local_launch", fmt.Sprintf(`{"isolationName": %q}`, profile.IsolationName))
	}
	http.DefaultClient.CloseIdleConnections()
	eventually(s.t, "Cubby is at rest", func() bool {
		before := now
		time.Sleep(time.Second)
		now = s.vitals()
		return now.Goroutines == before.Goroutines
	})
	return now
}

func TestSoak(t *testing.T) {
	s := &soak{cubby: startCubby(t, withDevTools), site: newSite(t)}
	s.site.HandleFunc("/soak", func(w http.ResponseWriter, r *http.Request) {
		marker, _ := r.Cookie("user")
		writeHTML(w, `<p id=who>`+html.EscapeString(strings.TrimPrefix(marker.String(), "user=")+"/"+r.FormValue("client"))+`</p>
			<form onsubmit="send(this.what.value); return false"><input name=what><button>Send</button></form>
			<script>function send(id) { report(who.textContent + ' ' + id); return who.textContent }</script>`)
	})
	var profiles []reply
	setup := s.agent("sse")
	for i := range soakInstances {
		a, created := setup.create(fmt.Sprint("I", i), "about:blank")
		s.site.signIn(a, created.IsolationName)
		a.call("local_close", nil) // so that the marker outlives a kill
		profiles = append(profiles, a.call("local_launch", nil))
	}
	must(t, setup.session.Close())

	// Growth shows only within one Cubby's life, so the last half spares it.
	total, start := int64(scaled(400, 50_000)), time.Now()
	s.run(total*45/100, 4, profiles)
	s.run(total*55/100, 3, profiles)
	warm := s.atRest(profiles)
	s.run(total, 3, profiles)
	end := s.atRest(profiles)

	received := map[string]int{}
	for _, report := range s.site.received() {
		if received[report]++; received[report] > 1 {
			t.Errorf("done twice: %s", report)
		}
		if who, id, _ := strings.Cut(report, " "); !strings.HasPrefix(id, who+"/") {
			t.Errorf("done in the wrong place: %s", report)
		}
	}
	confirmed := 0
	for action := range s.confirmed.Range {
		if confirmed++; received[action.(string)] == 0 {
			t.Errorf("a false success: %s", action)
		}
	}
	t.Logf("%d calls in %v, %d failed; %d actions confirmed, %d received; slowest %v", s.calls.Load(), time.Since(start).Round(time.Second),
		s.failed.Load(), confirmed, len(received), time.Duration(s.slowest.Load()).Round(time.Millisecond))
	t.Logf("killed %d clients, %d sockets, %d browsers, %d Cubbys; warm %+v, at the end %+v", s.faults[0].Load(), s.faults[1].Load(), s.faults[2].Load(), s.faults[3].Load(), warm, end)
	atLeast(t, "confirmed actions", confirmed, int(total)/5+1)
	atMost(t, "the slowest call", time.Duration(s.slowest.Load()), longestCall)
	// A short run is still warming up, and the race detector's own memory only grows.
	atMost(t, "goroutines", end.Goroutines, warm.Goroutines*11/10)
	atMost(t, "handles", end.Handles, warm.Handles*11/10)
	atMost(t, "memory in kB", end.KB, warm.KB*scaled(20, 11)/10)
}

// dropSocket stops an instance's worker, if its browser is up.
func dropSocket(instance reply) {
	port, _ := os.ReadFile(filepath.Join(instance.ProfileDir, "DevToolsActivePort"))
	get := func(path string) string {
		response, err := (&http.Client{Timeout: patience}).Get("http://127.0.0.1:" + strings.SplitN(string(port), "\n", 2)[0] + path)
		if err != nil {
			return ""
		}
		defer func() { _ = response.Body.Close() }()
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}
	if worker := regexp.MustCompile(`main\.js",\s+"webSocketDebuggerUrl": ".*/(\w+)"`).FindStringSubmatch(get("/json/list")); worker != nil {
		get("/json/close/" + worker[1])
	}
}
