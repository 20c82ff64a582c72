//go:build linux

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// soakClient has a tab of its own in each browser. It runs beside the test, so it never ends it.
type soakClient struct {
	*soak
	number int
	// via is a transport, or the client ID of a relay.
	via     string
	random  *rand.Rand
	session *mcp.ClientSession
	tabs    map[string]int
	// spoilt are tabs that may still get input of a call that failed. They are closed, and not used again.
	spoilt map[string][]int
}

func (s *soak) newClient(number int, via string) *soakClient {
	c := &soakClient{soak: s, number: number, via: via, random: s.newRandom(), tabs: map[string]int{}, spoilt: map[string][]int{}}
	c.reconnect()
	return c
}

func (c *soakClient) reconnect() {
	if c.session != nil {
		_ = c.session.Close()
	}
	c.restarting.RLock()
	defer c.restarting.RUnlock()
	transport := c.transport(c.via)
	if c.via == outsiderID {
		transport = &mcp.CommandTransport{Command: c.command("stdio", "--client", outsiderID)}
	}
	session, _ := mcp.NewClient(&mcp.Implementation{Name: fmt.Sprint("soak ", c.number)}, nil).Connect(context.Background(), transport, nil)
	c.session = session
	if c.number < soakClients {
		c.lifelines[c.number].Store(new(func() {
			if relay, ok := transport.(*mcp.CommandTransport); ok && relay.Command.Process != nil {
				_ = relay.Command.Process.Kill()
			} else if session != nil {
				_ = session.Close()
			}
		}))
	}
}

func (c *soakClient) leave() {
	for _, profile := range c.allBrowsers() {
		c.spoil(profile.IsolationName)
		c.closeSpoilt(profile.IsolationName)
	}
	if c.session != nil {
		_ = c.session.Close()
	}
}

func (c *soakClient) spoil(name string) {
	if tab := c.tabs[name]; tab != 0 {
		c.spoilt[name] = append(c.spoilt[name], tab)
		delete(c.tabs, name)
	}
}

func (c *soakClient) closeSpoilt(name string) {
	c.spoilt[name] = slices.DeleteFunc(c.spoilt[name], func(tab int) bool {
		// A tab on a site that the rule excludes cannot be closed.
		r, _ := c.do(name, "control_tab", args{"action": "close", "tabId": tab}, "forbidden", "busy")
		return !slices.Contains([]string{"paused", "not_connected", "transport"}, r.Error.Code)
	})
}

// do makes a call. It accepts the failures that the faults explain, and those that are named. A run has no name of a browser.
func (c *soakClient) do(name, tool string, given args, expected ...string) (r reply, ok bool) {
	if c.session == nil {
		c.reconnect()
		r.Error.Code = "transport"
		return r, false
	}
	start := time.Now()
	caller := agent{t: c.t, session: c.session}
	if name != "" {
		caller = caller.in(name)
	}
	r = caller.try(tool, given)
	mayWait := tool == "local_launch" || tool == "task_run" || name == askingBrowser
	if took := time.Since(start); !mayWait && int64(took) > c.slowest.Load() {
		c.slowest.Store(int64(took))
	}
	c.calls.Add(1)
	if r.Error.Code == "" || slices.Contains(expected, r.Error.Code) {
		return r, r.Error.Code == ""
	}
	c.failed.Add(1)
	switch r.Error.Code {
	case "transport":
		c.reconnect()
	case "paused":
		if outcomeOf(r) != wasNotDone || strings.Contains(r.Error.Message, "was not sent") {
			c.count(callsCutByPause)
		}
		time.Sleep(100 * time.Millisecond)
	case "not_connected":
		if tool != "local_launch" && name != personsBrowser && name != "" {
			c.do(name, "local_launch", nil, expected...)
		}
	case "tab_not_found", "page_not_accessible", "timeout", "cancelled", "navigation_failed", "script_error", "browser_failed", "element_not_found":
		c.spoil(name)
	default:
		// A page that stalls may never be still for long enough, or take only a part of a batch's text.
		if !strings.Contains(r.Error.Message, "when it is idle") && !strings.Contains(r.Error.Message, "too busy to take") {
			c.t.Errorf("%s %v: %s", tool, given, r.raw)
		}
	}
	return r, false
}

var (
	saysNotDone   = regexp.MustCompile(`(?i)nothing was done|was not sent`)
	saysMayBeDone = regexp.MustCompile(`before you repeat`)
)

// outcomeOf reads a reply as an agent would. A refusal by a rule means that nothing was done, unless it says otherwise.
func outcomeOf(r reply) outcome {
	switch {
	case r.Unconfirmed, saysMayBeDone.MatchString(r.Error.Message):
		return mayBeDone
	case r.Error.Code == "":
		return wasDone
	case r.Error.Code == "paused", r.Error.Code == "element_not_found", saysNotDone.MatchString(r.Error.Message):
		return wasNotDone
	}
	return mayBeDone
}

func (c *soakClient) place(name string) string { return fmt.Sprintf("%s/%d", name, c.number) }

func (c *soakClient) newID(name string) string {
	return fmt.Sprintf("%s/%d", c.place(name), c.serials.Add(1))
}

// act makes the call that sends an action, and notes what its reply says. In a batch, the action is the second step.
func (c *soakClient) act(name, id, tool string, given args, expected ...string) (reply, bool) {
	began := time.Now()
	r, _ := c.do(name, tool, given, expected...)
	said := claim{outcomeOf(r), r.raw, began, time.Now()}
	if said.outcome == mayBeDone {
		c.spoil(name)
	}
	if len(r.Results) > 1 {
		said.outcome = outcomeOf(r.Results[1])
	} else if r.FailedStep == 1 {
		said.outcome = wasNotDone
	}
	c.locked(func() { c.claims[id] = said })
	if said.outcome != mayBeDone {
		c.count(map[outcome]happening{wasDone: confirmedActions, wasNotDone: refusedActions}[said.outcome])
	}
	return r, said.outcome == wasDone
}

// fill says whether the field is known to hold the value.
func (c *soakClient) fill(name string, given args, expected ...string) (reply, bool) {
	r, _ := c.do(name, "control_fill", given, expected...)
	if outcomeOf(r) == mayBeDone {
		c.spoil(name)
	}
	return r, outcomeOf(r) == wasDone
}

func (c *soakClient) address(kind string) string {
	return c.site.URL + c.path(kind)
}

func (c *soakClient) path(kind string) string {
	return fmt.Sprintf("/soak?client=%d&kind=%s&seed=%d", c.number, kind, 1+c.random.IntN(1e6))
}

// hasTab opens one if there is none.
func (c *soakClient) hasTab(name, kind string) bool {
	if c.tabs[name] == 0 {
		c.closeSpoilt(name)
		if r, ok := c.do(name, "control_tab", args{"action": "open", "url": c.address(kind), "background": true}); ok {
			c.tabs[name] = r.Tab.ID
		}
	}
	return c.tabs[name] != 0
}

func (c *soakClient) expectOwn(name string, got any, ok bool) {
	if ok && !strings.HasPrefix(fmt.Sprint(got)+"\n", c.place(name)+"\n") {
		c.t.Errorf("%s got the answer %q", c.place(name), got)
	}
}

func (c *soakClient) step() {
	index := c.random.IntN(len(c.profiles))
	name, kind := c.profiles[index].IsolationName, soakPageKinds[(c.number+index)%len(soakPageKinds)]
	if !c.hasTab(name, kind) {
		return
	}
	id, tab := c.newID(name), c.tabs[name]
	switch choice := c.random.IntN(100); {
	case choice < 20:
		r, ok := c.do(name, "control_page", args{"tabId": tab})
		c.expectOwn(name, r.Text, ok)
	case choice < 35:
		r, ok := c.act(name, id, "control_exec", args{"tabId": tab, "expression": fmt.Sprintf("send(%q)", id)})
		c.expectOwn(name, r.Value, ok)
	case choice < 60:
		if _, ok := c.fill(name, args{"tabId": tab, "selector": "input", "value": id}); ok && choice < 50 {
			c.act(name, id, "control_click", args{"tabId": tab, "selector": "button"})
		} else if ok {
			c.act(name, id, "control_press", args{"tabId": tab, "selector": "input", "key": "Enter"})
		}
	case choice < 85:
		c.sendByRefs(name, id, choice < 75)
	case choice < 93:
		c.act(name, id, "control_batch", args{"tabId": tab, "observe": choice < 88, "steps": []args{
			batchStep("control_fill", args{"selector": "input", "value": id}), batchStep("control_click", args{"selector": "button"}),
		}})
	case choice < 95:
		r, ok := c.do(name, "control_research_query", args{"tabId": tab, "url": c.address(kind), "waitMs": 0, "background": true})
		if c.expectOwn(name, r.Text, ok); !ok {
			c.spoil(name)
		}
	default:
		c.do(name, "control_tabs", nil)
	}
}

var soakRefs = regexp.MustCompile(`(?s)\[textbox What[^\]]*(@\d+)\].*\[button Send (@\d+)\]`)

// sendByRefs gives no tabId, so the refs alone have to lead to the client's tab.
func (c *soakClient) sendByRefs(name, id string, observe bool) {
	outline, ok := c.do(name, "control_page", args{"tabId": c.tabs[name], "format": "outline"})
	c.expectOwn(name, outline.Text, ok)
	refs := soakRefs.FindStringSubmatch(outline.Text)
	if refs == nil {
		if ok {
			c.t.Errorf("the outline lacks a control: %s", outline.raw)
		}
		return
	}
	// A worker that has restarted no longer knows a ref's tab. It tries the active one, which may be closed to the client.
	refusals := []string{"tab_changed", "forbidden"}
	filled, ok := c.fill(name, args{"selector": refs[1], "value": id, "observe": observe}, refusals...)
	if !ok {
		return
	}
	c.expectChange(filled, observe, id, observedFills)
	if clicked, ok := c.act(name, id, "control_click", args{"selector": refs[2], "observe": observe}, refusals...); ok {
		c.count(actionsByRef)
		c.expectChange(clicked, observe, c.receiptOf(id), observedClicks)
	}
}

// expectChange requires that an observed action tells what the page has come to show, or says why it cannot.
func (c *soakClient) expectChange(r reply, wasObserved bool, shown string, what happening) {
	var observed struct{ Changes *string }
	_ = json.Unmarshal([]byte(r.raw), &observed)
	switch {
	case !wasObserved, observed.Changes == nil && r.Note != "":
	case observed.Changes != nil && shown != "" && strings.Contains(*observed.Changes, shown):
		c.count(what)
	case !strings.Contains(r.Note, "was still"):
		c.t.Errorf("the page has come to show %q, but the reply is %s", shown, r.raw)
	}
}
