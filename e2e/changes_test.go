//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestChangesGiveTheLatestProgress(t *testing.T) {
	a, _ := openPage(t, `<p>Copied <span id=rows>3</span> rows<p><button onclick="setInterval(() => rows.textContent++, 150)">Start</button>`)
	if changes := changesIn(t, a.call("control_click", args{"selector": "button", "observe": true})); !regexp.MustCompile(`^Changed:\nCopied \d+ rows \(was: 3\)$`).MatchString(changes) {
		t.Errorf("the figure is missing from %q", changes)
	}
}

func TestChangesCoverEveryFrameOrSaySo(t *testing.T) {
	a, _ := openPage(t, `<button onclick="frames[12].document.body.append(' is paid')">Pay</button>`+
		repeat(13, func(i int) string { return fmt.Sprintf(`<iframe width=80 height=40 srcdoc="Bill %d"></iframe>`, i) }))
	// On a slow machine, the frames may not answer in time.
	if r := a.call("control_click", args{"selector": "button", "observe": true}); changesIn(t, r) == "" {
		contains(t, r.Note, "Some frames were not compared")
	} else {
		equal(t, changesIn(t, r), "In a frame:\nChanged:\nBill 13 is paid")
	}
}

func TestChangesGiveAllOfANewView(t *testing.T) {
	a, _ := openCase(t, "route-change.html")
	changes := observeClick(t, a, "#make")
	contains(t, changes, "Appeared:\n# Ticket 68\nOwner\nAda Park\nPriority\nUrgent")
	lacks(t, changes, "Privacy")
}

func TestChangesTellAMessageThatCameAndWent(t *testing.T) {
	a, s := openCase(t, "toast.html")
	s.holdUntilReported()
	s.Handle("/ok", http.RedirectHandler("/held?toast+gone", http.StatusFound))
	changes := changesIn(t, a.call("control_click", args{"selector": "text=Save and refresh", "observe": true}))
	s.expect("toast shown", "toast gone")
	equal(t, changes, "Came and went:\nNot saved: the shelf is locked")
}

// holdUntilReported answers /held?TEXT once the page has reported TEXT, which keeps an observation going until then.
func (s *site) holdUntilReported() {
	s.HandleFunc("/held", func(_ http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil && !slices.Contains(s.received(), strings.ReplaceAll(r.URL.RawQuery, "+", " ")) {
			time.Sleep(20 * time.Millisecond)
		}
	})
}

func TestChangesTellAPopoverThatCameAndWent(t *testing.T) {
	a, s := openPage(t, `<div id=note popover=manual>Not saved</div><button>Save</button><script>document.querySelector("button").onclick = () => {
		note.showPopover(); fetch("/held?gone"); setTimeout(() => { note.hidePopover(); report("gone") }, 1200) }</script>`)
	s.holdUntilReported()
	equal(t, observeClick(t, a, "button"), "Came and went:\nNot saved")
}

func TestAnOptionThatMovedDidNotComeAndGo(t *testing.T) {
	a, s := openPage(t, `<select id=from multiple><option>Red<option>Blue</select><select id=to multiple></select><button>Add</button>
		<script>document.querySelector("button").onclick = () => { to.append(from.options[0]); fetch("/held?moved"); setTimeout(() => report("moved"), 200) }</script>`)
	s.holdUntilReported()
	changes := observeClick(t, a, "button")
	contains(t, changes, `{options: "Red"}`)
	lacks(t, changes, "Came and went")
}

func TestChangesHaveTheRefsAndMarksOfAnOutline(t *testing.T) {
	a, s := openPage(t, `<p id=who>oldName</p><button id=edit>Edit</button><script>edit.onclick = () => {
		who.innerHTML = '<del>oldName</del><ins>newName</ins>'
		const undo = Object.assign(document.createElement('div'), {textContent: 'Undo'})
		undo.addEventListener('click', () => report('undone'))
		edit.after(undo) }</script>`)
	changes := observeClick(t, a, "#edit")
	contains(t, changes, "~~oldName~~newName")
	a.click(changedRef(t, changes, "Undo"))
	s.expect("undone")
}

func TestChangesFindAFarRowOfALongList(t *testing.T) {
	a, _ := openPage(t, `<button id=ship onclick="list.children[700].append(' shipped')">Ship</button>
		<button id=sort onclick="list.append(...[...list.children].reverse())">Sort</button><div id=list>`+
		repeat(800, func(i int) string { return fmt.Sprintf("<p>SO-%d <input type=checkbox id=paid%[1]d>", i) }))
	r := a.call("control_click", args{"selector": "#ship", "observe": true})
	contains(t, changesIn(t, r), "Changed:\n", "SO-701", "shipped")
	lacks(t, changesIn(t, r), "SO-702", "Appeared")
	contains(t, r.Note, "Of a long list")
	contains(t, observeClick(t, a, "#paid400"), "Changed:\n", "SO-400", "{checked}")
	equal(t, changesIn(t, a.call("control_exec", args{"expression": "list.children[100].remove()", "observe": true})), "Went:\n(1 not named)")
	sorted := observeClick(t, a, "#sort")
	contains(t, sorted, "The page now shows:", "SO-800")
	lacks(t, sorted, "Came and went")
}

func TestChangesFindAMessageInABurstOrSaySo(t *testing.T) {
	// The page takes the lines away only after Cubby's first reading of them, which is due 50 ms after they come.
	a, s := openPage(t, `<button id=few onclick="burst(41)">Few</button><button id=many onclick="burst(2001)">Many</button><div id=list></div>
		<script>function burst(count) {
			list.innerHTML = Array.from({length: count}, (_, at) => at == count >> 1 ? '<p id=note>Not saved' : '<div><b>Row</b> ' + at + '</div>').join('')
			fetch('/held?gone-' + count)
			setTimeout(() => setTimeout(() => { note.remove(); report('gone-' + count) }, 200), 200) }</script>`)
	s.holdUntilReported()
	r := a.call("control_click", args{"selector": "#few", "observe": true})
	contains(t, changesIn(t, r), "Came and went:\nNot saved")
	lacks(t, r.Note, "may be missing")
	contains(t, a.call("control_click", args{"selector": "#many", "observe": true}).Note, "may be missing")
}
