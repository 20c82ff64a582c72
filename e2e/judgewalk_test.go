//go:build linux

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cubby/e2e/judge"
)

// place is a page at which a walk starts, and to which it returns.
type place struct {
	url string
	// script brings the loaded page into its first state.
	script string
	// list is the selector of a list whose records are known from outside the page, and keys has a text of each record.
	// The first key is in view from the start.
	list string
	keys []string
}

// numbered gives the keys of made-up records, from the last to the first.
func numbered(format string, count int) (keys []string) {
	for n := count; n > 0; n-- {
		keys = append(keys, fmt.Sprintf(format, n))
	}
	return keys
}

// walk takes random steps in a tab, and has the judges look at each reply.
type walk struct {
	agent   agent
	witness *witness
	random  *rand.Rand
	seed    uint64
	// later is how long the Ends judge waits before it looks again.
	later time.Duration
	// mayChangeData is set for pages whose server keeps nothing.
	mayChangeData bool
	// tamper changes replies on their way from Cubby to the judges.
	tamper func(reply string) string

	place    place
	step     int
	lastCall string
	// page is the latest snapshot, and outline the latest outline. Whatever may change the page forgets both.
	page    *judge.Page
	outline *answer
	// judged has the states of pages whose reads were judged already.
	judged   map[string]bool
	findings []judge.Finding
	// checks counts how often each judge came to a verdict.
	checks map[string]int
}

// answer is a reply with the fields that only the judges look at.
type answer struct {
	reply
	Changes  *string
	Columns  []string
	Rows     [][]string
	Complete bool
	Chosen   *bool
}

// walkSetting reads CUBBY_WALK_SEED or CUBBY_WALK_STEPS.
func walkSetting(t *testing.T, name string, usual int) int {
	value, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(usual)))
	if err != nil || value < 0 {
		t.Fatalf("%s has to be a whole number, and is %q.", name, os.Getenv(name))
	}
	return value
}

// newWalk takes over the tab that shows this address.
func newWalk(t *testing.T, a agent, browser reply, address string) *walk {
	d := devToolsOf(t, browser)
	seed := uint64(walkSetting(t, "CUBBY_WALK_SEED", 1))
	return &walk{
		agent: a.with(args{"tabId": a.call("control_page", args{"maxChars": 1}).TabID}), witness: newWitness(d, d.find(address)),
		seed: seed, random: rand.New(rand.NewPCG(seed, 0)), later: 2 * time.Second, judged: map[string]bool{}, checks: map[string]int{},
	}
}

func (w *walk) call(tool string, given args) (a answer) {
	described, _ := json.Marshal(given)
	w.lastCall = tool + " " + string(described)
	a.reply = w.agent.try(tool, given)
	if w.tamper != nil {
		a.reply = reply{raw: w.tamper(a.raw)}
	}
	// The agent has reported a reply that is not JSON, and the fields of the judges are the same in every reply.
	_ = json.Unmarshal([]byte(a.raw), &a)
	if tool != "control_page" {
		w.page, w.outline = nil, nil
	}
	if a.Dialog.Type != "" || a.Error.Code == "dialog_open" {
		w.agent.try("control_dialog", args{"accept": a.Dialog.Type == "beforeunload"})
	}
	for _, opened := range a.OpenedTabs {
		w.agent.try("control_tab", args{"action": "close", "tabId": opened.ID})
	}
	return a
}

func (w *walk) look() *judge.Page {
	if w.page == nil {
		w.page = w.witness.page()
	}
	return w.page
}

func (w *walk) record(check string, on *judge.Page, findings ...judge.Finding) {
	w.checks[check]++
	for _, f := range findings {
		f.Seed, f.Step, f.Address, f.Call = w.seed, w.step, strings.TrimSpace(on.URL+" "+w.place.script), w.lastCall
		w.findings = append(w.findings, f)
	}
}

// recordIfStill records findings that rest on a snapshot, unless the page has moved on since, which would explain them.
func (w *walk) recordIfStill(check string, on *judge.Page, findings ...judge.Finding) {
	if len(findings) > 0 {
		if w.page = nil; w.look().State() != on.State() {
			w.outline = nil
			return
		}
	}
	w.record(check, on, findings...)
}

func (w *walk) goTo(p place) {
	w.place = p
	if w.call("control_navigate", args{"url": p.url}).Dialog.Type != "" {
		w.call("control_navigate", args{"url": p.url})
	}
	w.call("control_wait", args{"until": "load"})
	if p.script != "" {
		w.call("control_exec", args{"expression": p.script})
	}
}

// wander takes random steps from a place. It comes back if a step has led off the site, or to something that is no page.
func (w *walk) wander(from place, steps int) {
	if w.goTo(from); from.list != "" {
		w.extract(from)
	}
	moves := []func(){w.click, w.click, w.click, w.click, w.click, w.names, w.names, w.query, w.query, w.fill, w.choose, func() { w.extract(place{}) }}
	for range steps {
		w.step++
		if !sameSite(w.look().URL, from.url) || w.readOutline().Error.Code == "page_not_accessible" {
			w.goTo(from)
		}
		if state := w.look().State(); !w.judged[state] {
			w.judged[state] = true
			w.read()
		}
		moves[w.random.IntN(len(moves))]()
	}
}

func sameSite(address, base string) bool {
	from, _ := url.Parse(base)
	to, err := from.Parse(address)
	return err == nil && to.Host == from.Host
}

func (w *walk) verdict(t *testing.T, began time.Time) {
	t.Logf("seed %d: %d steps in %s; verdicts: %v", w.seed, w.step, time.Since(began).Round(time.Second), w.checks)
	if report := judge.Report(w.findings); report != "" {
		t.Errorf("the judges disagree with Cubby:\n%s", report)
	}
}

// readAll follows a read through its first parts.
func (w *walk) readAll(given args) answer {
	all := w.call("control_page", given)
	for parts := 1; all.NextTextOffset > 0 && parts < 5; parts++ {
		given["textOffset"] = all.NextTextOffset
		next := w.call("control_page", given)
		all.Text, all.NextTextOffset = all.Text+next.Text, next.NextTextOffset
	}
	return all
}

func (w *walk) readOutline() answer {
	if w.outline == nil {
		all := w.readAll(args{"format": "outline"})
		w.outline = &all
	}
	return *w.outline
}

func (a answer) parse(format string) judge.Read {
	r := judge.ParseText(format, a.Text)
	r.Part = a.NextTextOffset > 0 || a.SkippedFrames > 0
	for _, e := range a.Elements {
		c := judge.Control{Target: e.Selector, Role: cmp.Or(e.Role, e.Tag), Name: e.Name}
		// The value of a select or a checkbox is a code that is not drawn.
		if e.Value != nil && e.Tag != "select" && e.Checked == nil {
			c.Value = *e.Value
		}
		r.Controls = append(r.Controls, c)
	}
	return r
}

// pick gives a random control of the outline with one of these roles, or with any role.
func (w *walk) pick(roles ...string) (c judge.Control, found bool) {
	byRole := map[string][]judge.Control{}
	var present []string
	for _, c := range w.readOutline().parse("outline").Controls {
		if c.Role == "scrollable" || c.Role == "frame" || strings.Contains(c.State, "disabled") || len(roles) > 0 && !slices.Contains(roles, c.Role) {
			continue
		}
		if byRole[c.Role] = append(byRole[c.Role], c); len(byRole[c.Role]) == 1 {
			present = append(present, c.Role)
		}
	}
	if len(present) == 0 {
		return c, false
	}
	// The role is drawn first, or a walk would do little but follow links.
	same := byRole[present[w.random.IntN(len(present))]]
	return same[w.random.IntN(len(same))], true
}

var harmfulWords = regexp.MustCompile(`(?i)delete|remove|trash|junk|spam|purge|empty|log.?out|sign.?out|save|send|publish|update|install|activate|apply|reset|` +
	`close.issue|draft|approve|archive|move|language|password|revert|restore|download|export|print|quick.?edit|upload|nonce|sectok`)

// isHarmless says whether an action on a node leaves the application's data and the login alone, and stays on the site.
func (w *walk) isHarmless(c judge.Control, n *judge.Node) bool {
	form := n.Closest(func(one *judge.Node) bool { return one.Tag == "form" })
	return n.Closest(func(one *judge.Node) bool {
		href, kind := one.Attributes["href"], one.Attributes["type"]
		if one.Tag == "a" && !strings.HasPrefix(href, "javascript:") && !sameSite(href, w.place.url) || kind == "file" || kind == "color" || one.Has("download") {
			return true
		}
		submits := kind == "submit" || one.Tag == "button" && kind == ""
		// In Gitea, a link with a data-url stores something, such as the user's language.
		return !w.mayChangeData && (one.Attributes["data-url"] != "" && one.Tag == "a" || harmfulWords.MatchString(c.Name) || one.Tag == "a" && harmfulWords.MatchString(href) ||
			submits && form != nil && strings.EqualFold(form.Attributes["method"], "post"))
	}) == nil
}

func (w *walk) madeUpValue(c judge.Control) string {
	if c.Role == "spinbutton" {
		return strconv.Itoa(11 + w.random.IntN(80))
	}
	return fmt.Sprintf("walk%d 测试", w.random.IntN(10000))
}
