//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"cubby/e2e/judge"
)

// read has the Words judge look at each format.
func (w *walk) read() {
	for _, given := range []args{{"format": "outline"}, {"format": "json", "frames": true}, {"format": "markdown"}} {
		p, format := w.look(), given["format"].(string)
		a := w.readAll(given)
		if a.Error.Code != "" {
			w.recordIfStill("words", p, judge.Finding{Kind: judge.ReadFailed, Cubby: a.raw, Page: "Chrome gives a snapshot"})
			return
		}
		w.recordIfStill("words", p, judge.Words(p, a.parse(format))...)
	}
}

// query searches for a few words that are drawn.
func (w *walk) query() {
	p := w.look()
	texts := p.Texts()
	if len(texts) == 0 {
		return
	}
	words := strings.Fields(texts[w.random.IntN(len(texts))])
	words = words[w.random.IntN(len(words)):]
	query, format := fmt.Sprintf("%.100s", strings.Join(words[:min(len(words), 3)], " ")), []string{"json", "outline"}[w.random.IntN(2)]
	given := args{"format": format, "query": query}
	if format == "json" {
		given["frames"] = true
	}
	w.recordIfStill("query", p, judge.Query(p, query, w.call("control_page", given).parse(format))...)
}

// point sends the pointer to a target, and returns the node on which the observer saw it land.
func (w *walk) point(p *judge.Page, target string) (*judge.Node, answer) {
	w.witness.news()
	a := w.call("control_mouse", args{"action": "hover", "selector": target})
	if a.Error.Code != "" {
		return nil, a
	}
	return w.witness.pointed(p), a
}

var fieldRoles = []string{"textbox", "searchbox", "spinbutton", "combobox", "select", "listbox", "checkbox", "radio", "switch", "slider"}

// names compares the outline's controls with the accessibility tree, and goes to one of them by its ref and by its name.
func (w *walk) names() {
	w.page, w.outline = nil, nil
	p := w.look()
	tree := w.witness.accessibilityTree(p)
	r := w.readOutline().parse("outline")
	if !r.Part {
		w.recordIfStill("listed", p, judge.Listed(p, tree, r)...)
	}
	c, found := w.pick()
	if !found {
		return
	}
	named := judge.Named(p, tree, c)
	// Chrome's tree lacks a link without an address, so its only match may be the namesake.
	if slices.ContainsFunc(r.Controls, func(other judge.Control) bool {
		return other.Target != c.Target && other.Role == c.Role && other.Name == c.Name
	}) {
		named = nil
	}
	byRef, a := w.point(p, c.Target)
	if a.Error.Code == "element_not_found" || a.Error.Code != "" && named != nil && w.witness.isExposed(named) {
		w.recordIfStill("ref", p, judge.Finding{Kind: judge.Unreachable, Element: named.Path(), Cubby: a.Error.Message, Page: "it shows " + c.String()})
	}
	if byRef == nil {
		return
	}
	if named != nil {
		w.recordIfStill("ref", p, judge.Reached(c, c.Target, named, byRef)...)
	}
	if len(judge.Split(c.Name)) == 0 || strings.Contains(c.Name, ">>") {
		return
	}
	// The pointer may have opened something.
	p = w.look()
	target := "text=" + strings.TrimSuffix(c.Name, "…")
	if slices.Contains(fieldRoles, c.Role) {
		target = "label=" + strings.TrimSuffix(c.Name, "…")
	}
	if byRef = p.Node(byRef.ID); byRef == nil {
		return
	}
	switch byName, a := w.point(p, target); {
	case a.Error.Code == "element_not_found":
		w.recordIfStill("name", p, judge.Finding{Kind: judge.NameUnknown, Element: byRef.Path(), Cubby: a.Error.Message, Page: "the outline has " + c.String()})
	case byName != nil:
		w.record("name", p, judge.Reached(c, target, byRef, byName)...)
	}
}

// aim picks a control on which an action is harmless.
func (w *walk) aim(roles ...string) (c judge.Control, n *judge.Node) {
	w.witness.awaitAnimations()
	if w.witness.news().changed {
		w.page, w.outline = nil, nil
	}
	for range 5 {
		c, found := w.pick(roles...)
		if !found {
			break
		}
		if listed := w.call("control_page", args{"selector": c.Target}).Elements; len(listed) > 0 {
			n = w.witness.selected(w.look(), listed[0].Selector)
		}
		if n != nil && w.isHarmless(c, n) {
			return c, n
		}
		n = nil
	}
	return c, nil
}

// admitsGap matches the notes by which a reply says that its changes are not all.
var admitsGap = regexp.MustCompile(`still (changing|loading|waiting for its server)|For the rest`)

// act makes a call with observe on a control that aim has picked, and has the Changes judge look at its reply.
func (w *walk) act(tool string, given args) answer {
	p, before := w.look(), w.readOutline()
	given["observe"] = true
	a := w.call(tool, given)
	call, seen := w.lastCall, w.witness.news()
	if a.Error.Code == "element_not_actionable" {
		// Most likely a menu or a modal is in the way.
		w.call("control_press", args{"key": "Escape"})
	}
	// What changed between the read and the input is no effect of the action.
	if seen.changedByItself || a.Changes == nil || a.Error.Code != "" || admitsGap.MatchString(a.Note) {
		return a
	}
	after := w.readOutline()
	if before.NextTextOffset == 0 && after.NextTextOffset == 0 && before.Error.Code == "" {
		w.lastCall = call + " on " + refMark(before.Text, given["selector"].(string))
		w.record("changes", p, judge.Changes(before.Text, *a.Changes+"\n"+a.Note, after.Text, seen.texts, w.look())...)
	}
	return a
}

func refMark(outline, ref string) string {
	return regexp.MustCompile(`\[[^\[]*` + ref + `\]`).FindString(outline)
}

func (w *walk) click() {
	c, n := w.aim()
	// A native list would open outside the page.
	if n == nil || n.Tag == "select" {
		return
	}
	if a := w.act("control_click", args{"selector": c.Target}); a.Prompt.Kind != "" {
		w.goTo(w.place)
	} else if w.random.IntN(10) == 0 {
		w.stable()
	}
}

func (w *walk) lookLater() *judge.Page {
	time.Sleep(w.later)
	w.page, w.outline = nil, nil
	return w.look()
}

func (w *walk) stable() {
	if a := w.call("control_wait", args{"until": "stable", "timeoutMs": 5 * w.later.Milliseconds()}); a.Error.Code == "" && !a.Unconfirmed {
		then := w.look()
		w.record("stable", then, judge.Stable(then, w.lookLater())...)
	}
}

func (w *walk) fill() {
	if c, n := w.aim("textbox", "searchbox", "spinbutton"); n != nil {
		a := w.act("control_fill", args{"selector": c.Target, "value": w.madeUpValue(c)})
		value, _ := a.Value.(string)
		w.kept(a, value, n)
	}
}

var firstOption = regexp.MustCompile(`options: "([^"\\]+)"`)

func (w *walk) choose() {
	if c, n := w.aim("select"); n != nil && firstOption.MatchString(c.State) {
		option := firstOption.FindStringSubmatch(c.State)[1]
		w.kept(w.act("control_choose", args{"selector": c.Target, "options": []string{option}}), option, n)
	}
}

func (w *walk) kept(a answer, value string, field *judge.Node) {
	if a.Error.Code != "" || a.Unconfirmed || a.Chosen != nil && !*a.Chosen || value == "" {
		return
	}
	// A choice may lead to another page, which owes the value nothing.
	if later := w.lookLater(); later.Node(field.ID) != nil {
		w.lastCall = fmt.Sprintf("a fill or a choice, with the reply %s", a.raw)
		w.record("kept", later, judge.Kept(value, field, later)...)
	}
}

// extract takes the list of the place at which the walk has just arrived, or else whatever list the page has now.
func (w *walk) extract(known place) {
	given := args{}
	if known.list != "" {
		w.call("control_wait", args{"until": "text", "value": known.keys[0]})
		given["selector"] = known.list
	}
	p := w.look()
	a := w.call("control_extract", given)
	if a.Error.Code != "" {
		return
	}
	if known.list != "" {
		w.checks["known lists"]++
	}
	if a.Complete && known.list != "" {
		w.record("complete", p, judge.Complete(a.Rows, known.keys)...)
	}
	list := p.List(a.Rows)
	if list == nil {
		return
	}
	w.recordIfStill("rows", p, judge.Rows(p, a.Columns, a.Rows)...)
	if a.Complete {
		w.witness.scrollToEnd(list)
		w.record("complete", p, judge.Exhausted(append(a.Rows, a.Columns), list, p, w.lookLater())...)
	}
}
