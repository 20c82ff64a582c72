//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	personsBrowser = "I0"
	// personsClipboard has small letters, which every page of an agent reports.
	personsClipboard = "the secret that they copied"
	// longestGap is how far apart the person's keys may be. After three seconds, Cubby rightly takes them to have stopped.
	longestGap = 2 * time.Second
)

// personsPage tells its server all that it holds after each change, and when the End key was pressed.
const personsPage = `<title>SECRET draft</title><input id=text autofocus><button onclick="report('a click in the draft')">Send</button><script>
function tell(what, at) { const r = new XMLHttpRequest(); r.open('POST', location.pathname + '/' + what + '?' + new URLSearchParams({text: text.value, story, at}), false); r.send() }
let story = []
for (const type of ['keydown', 'input', 'focus', 'blur', 'visibilitychange'])
	addEventListener(type, event => { story = [...story.slice(-29), Date.now() % 1e5 + ' ' + (event.key ?? type)] }, true)
text.oninput = () => /[^a-z]/.test(text.value) ? report("an agent's text in the person's field: " + text.value) : tell('text')
onkeydown = ({key, timeStamp}) => { if (key === 'End') { text.focus(); tell('end', Math.round(Date.now() - performance.now() + timeStamp)) } else if (key === 'Home') { text.value = ''; tell('text') } }
</script>`

// soakPerson types with real keys into two drafts, which are the first two tabs of their browser.
type soakPerson struct {
	screen   string
	firstTab int
	// browser is the window of their browser, and program is what else they use.
	browser string
	program *otherProgram
	// turn is held while they type.
	turn  sync.Mutex
	turns int

	mu     sync.Mutex
	drafts [2]draft
}

// draft is what the server knows of one of the person's pages.
type draft struct {
	text string
	// story has its latest events, to explain a failure.
	story string
	endAt time.Time
}

func (s *soak) seatPerson(screen string, a agent) *soakPerson {
	p := &soakPerson{screen: screen}
	for i := range p.drafts {
		path := fmt.Sprint("/draft", i)
		s.site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { writeHTML(w, personsPage) })
		s.site.HandleFunc(path+"/{what}", func(_ http.ResponseWriter, r *http.Request) {
			p.mu.Lock()
			defer p.mu.Unlock()
			if p.drafts[i].text, p.drafts[i].story = r.FormValue("text"), r.FormValue("story"); r.PathValue("what") == "end" {
				at, _ := strconv.ParseInt(r.FormValue("at"), 10, 64)
				p.drafts[i].endAt = time.UnixMilli(at)
			}
		})
	}
	p.firstTab = a.call("control_navigate", args{"url": crossSite(s.site.URL) + "/draft0"}).Tab.ID
	a.call("control_tab", args{"action": "open", "url": crossSite(s.site.URL) + "/draft1"})
	equal(s.t, len(a.call("control_tabs", nil).Tabs), 2)
	p.browser = xdotool(screen, "getactivewindow")
	xdotool(screen, "mousemove", "400", "400", "click", "1") // the address bar has had the keyboard
	p.program = openOtherProgram(s.t, screen)
	setClipboard(s.t, screen, personsClipboard)
	p.returnToBrowser(s.t)
	return p
}

func (p *soakPerson) clickFirstTab() {
	xdotool(p.screen, "mousemove", "--window", p.browser, "50", "20", "click", "1", "mousemove", "1590", "10")
}

// workElsewhere has the person type in another program, until the agents have done some actions in their browser.
func (p *soakPerson) workElsewhere(c *soakClient) {
	before := c.countOf(actionsBesideThePerson)
	p.program.typeDuring(func() {
		for end := time.Now().Add(longestCalm); c.countOf(actionsBesideThePerson) < before+3 && time.Now().Before(end) && c.goesOn(); {
			time.Sleep(20 * time.Millisecond)
		}
	})
	if c.countOf(actionsBesideThePerson) > before {
		c.count(turnsElsewhere)
	}
	if held := clipboard(p.screen); held != personsClipboard {
		c.t.Errorf("the person's clipboard holds %q", held)
	}
	p.returnToBrowser(c.t)
}

func (p *soakPerson) returnToBrowser(t testing.TB) {
	eventually(t, "the person is back in their browser", func() bool {
		p.clickFirstTab()
		return xdotool(p.screen, "getactivewindow") == p.browser
	})
}

func (p *soakPerson) draft(i int) draft {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.drafts[i]
}

// takeTurn has the person go to their other draft and type, while the client tries to get in their way.
func (p *soakPerson) takeTurn(c *soakClient) {
	time.Sleep(time.Duration(c.random.IntN(scaled(100, 2000))) * time.Millisecond)
	p.turn.Lock()
	defer p.turn.Unlock()
	// The client's page has no field, and does not report keys: after a long gap, it may rightly come to the front.
	if c.tabs[personsBrowser] == 0 {
		c.closeSpoilt(personsBrowser)
		r, _ := c.do(personsBrowser, "control_tab", args{"action": "open", "url": "about:blank", "background": true})
		c.tabs[personsBrowser] = r.Tab.ID
	}
	own := c.tabs[personsBrowser]
	if own == 0 {
		return
	}
	p.turns++
	if p.turns%3 == 0 {
		p.workElsewhere(c)
		return
	}
	at := p.turns % 2
	if c.random.IntN(3) == 0 {
		// They look at an agent's tab, and come back by a click on the first tab.
		// A page that stalls would hold a shortcut back, and the browser would then obey it in mid-word.
		xdotool(p.screen, "key", "ctrl+9", "sleep", "0.3")
		p.clickFirstTab()
		xdotool(p.screen, "sleep", "0.2")
		c.count(tabSwitches)
	}
	lastKey := time.Now()
	if !comesTrue(func() bool {
		began := time.Now()
		xdotool(p.screen, "key", fmt.Sprint("ctrl+", at+1), "sleep", "0.1", "key", "Home", "End")
		// A page that has fallen behind still reports earlier keys, which say nothing of where the keyboard is now.
		isThere := func() bool { return p.draft(at).endAt.After(began) && p.draft(at).text == "" }
		for end := time.Now().Add(longestGap); !isThere() && time.Now().Before(end); {
			time.Sleep(10 * time.Millisecond)
		}
		return isThere()
	}) {
		photograph(c.t, p.screen, "lost", "root")
		tabs, _ := c.do(personsBrowser, "control_tabs", nil)
		c.t.Errorf("the person cannot get to draft %d, which holds %+v, among %s", at, p.draft(at), tabs.raw)
		return
	}
	c.count(tabSwitches)

	pushes := []struct {
		tool  string
		given args
	}{
		{"control_fill", args{"selector": "input", "value": "PUSHED"}}, {"control_click", args{"selector": "button"}},
		{"control_tab", args{"action": "activate", "tabId": own}}, {"control_navigate", args{"url": "about:blank", "tabId": own}},
	}
	c.random.Shuffle(len(pushes), func(i, j int) { pushes[i], pushes[j] = pushes[j], pushes[i] })
	words, pushed, typed := c.random.Perm(26), make(chan struct{}), ""
	push := func() {
		defer close(pushed)
		// A new session has no tab of its own, and its calls would rightly go to the person's. So any failure ends the attempts.
		if _, ok := c.do(personsBrowser, "control_page", args{"tabId": own}); !ok {
			return
		}
		for _, push := range pushes {
			if r, _ := c.do(personsBrowser, push.tool, push.given, "tab_changed", "busy"); r.Error.Code == "tab_changed" || r.Error.Code == "busy" || strings.Contains(r.Note, "typing") {
				c.count(yieldedCalls)
			} else if r.Error.Code != "" {
				return
			}
		}
	}
	// The person watches each few letters appear. The client starts after the first, and the last come after it has ended.
	for isLast := false; !isLast; {
		isLast = isClosed(pushed)
		word, began := "", time.Now()
		for range 3 {
			word += string(rune('a' + words[(len(typed)+len(word))%26]))
		}
		xdotool(p.screen, "type", "--delay", "60", word)
		typed += word
		for end := time.Now().Add(longestGap); p.draft(at).text != typed && time.Now().Before(end); {
			time.Sleep(10 * time.Millisecond)
		}
		if p.draft(at).text != typed {
			// Where they were quick enough until this word, no call may have taken its keys.
			if time.Since(lastKey)-longestGap < longestGap && !comesTrue(func() bool { return p.draft(at).text == typed }) {
				held := p.draft(at).text
				xdotool(p.screen, "key", fmt.Sprint("ctrl+", at+1), "sleep", "2", "key", "End", "sleep", "2")
				c.t.Errorf("the person typed %q, and their draft holds %q; on their return: %+v", typed, held, p.draft(at))
			}
			return
		}
		c.locked(func() { c.counts[personsKeys] += len(word) })
		if time.Since(lastKey) > longestGap && len(typed) > len(word) {
			return
		}
		if len(typed) == len(word) {
			go push()
			defer func() { <-pushed }()
		}
		lastKey = began
	}
}
