//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var offeredNext = regexp.MustCompile(`ass "(@\d+)" as next`)

// nextOffered requires rows that are not complete, and gives the control that their note names.
func (a agent) nextOffered(given args) string {
	a.t.Helper()
	got := a.extract(given)
	offer := offeredNext.FindStringSubmatch(got.Note)
	if got.Complete || offer == nil {
		a.t.Fatalf("complete is %v, and the note offers no next: %q", got.Complete, got.Note)
	}
	return offer[1]
}

func partRows(count int) (rows [][]string) {
	for n := 1; n <= count; n++ {
		rows = append(rows, []string{fmt.Sprint(n), fmt.Sprint("Part ", n)})
	}
	return rows
}

func TestExtractGivesValuesAsTheyAreDrawn(t *testing.T) {
	a, s := openCase(t, "prices.html")
	a.extractAll(nil, [][]string{{"Kettle", "~~80~~65", "10^(3)"}, {"Toaster", "$19^(99)", "5^(2)"}, {"Mixer", "~~120~~ 99", "7"}, {"Whisk", "~~Free~~", "8"}})

	a.visit(s.URL + "/cases/merged.html")
	merged, _ := a.extractAll(nil, [][]string{
		{"East", "Rope", "11", "12"}, {"East", "Nails", "21", "12"}, {"West", "Glue", "70 in all", ""}, {"South", "Tape", "41", "42"}, {"South", "Wire", "51", "52"},
	})
	equal(t, merged.Columns, []string{"Depot", "Item", "Sold / May", "Sold / June"})

	a.visit(s.URL + "/cases/picture-cells.html")
	a.extractAll(nil, [][]string{{"Ann", "👍", "![Yes]"}, {"Bo", "👎 for blue", "![Refunded]"}})

	a.visit(s.URL + "/cases/fixed-column.html")
	frozen, _ := a.extractAll(nil, [][]string{{"SO-16", "Ann", "Ship"}, {"SO-17", "Bo", "Ship"}})
	equal(t, frozen.Columns, []string{"Order", "Buyer", "Action"})

	a.visit(s.page("<table><tr><th>Item<th>Sold<tr><td>Lamp<td>1&#xe003;&#xe000;0</table>"))
	unreadable, _ := a.extractAll(nil, [][]string{{"Lamp", "1\ufffd\ufffd0"}})
	contains(t, unreadable.Note, "cannot be read as text")

	a.visit(s.URL + "/cases/mail-list.html")
	mails := a.extract(nil).Rows
	contains(t, mails[0][0], "Today", "Unread")
	lacks(t, mails[1][0], "Unread")
	a.click("text=Order 1")
	a.extractAll(nil, mails)
}

func TestTheNextThatANoteOffersTurnsEveryPage(t *testing.T) {
	for _, kind := range []string{"num", "arrow", "de"} {
		a, s := openCase(t, "pager.html?k="+kind)
		a.extractAll(args{"next": a.nextOffered(nil)}, partRows(9))
		equal(t, strings.Count(strings.Join(s.received(), ","), "click on a"), 2)
		a.extractAll(nil, partRows(9)[6:])
	}

	t.Log("in a frame")
	framed, site := openPage(t, "")
	site.serveCases()
	framed.visit(site.page(`<iframe src="/cases/pager.html?k=num"></iframe>`))
	framed = framed.with(args{"selector": "iframe"})
	framed.extractAll(args{"next": framed.nextOffered(nil)}, partRows(9))

	const script = `<script>let page = 0
		function turn() {
			page++
			rows.innerHTML = [1, 2].map(i => page * 2 - 2 + i).map(n => '<tr><td>' + n + '<td>Part ' + n).join('')
			if (page === 3) on.className = 'disabled'
		}
		turn()
		addEventListener('click', event => event.target === on && turn())</script>`
	a, s := openPage(t, "")
	for _, pager := range []string{
		`</table><ul><li>上一页<li id=on>下一页</ul>`,
		`</table><input id=on type=button value="Next page">`,
		`<tfoot><tr><td colspan=2><button id=on>›</button></table>`,
	} {
		a.visit(s.page(`<table><thead><tr><th>No<th>Item<tbody id=rows></tbody>` + pager + script))
		last, _ := a.extractAll(args{"next": a.nextOffered(nil)}, partRows(6))
		equal(t, len(last.Footer), 0)
	}
}

func TestAListThatHoldsMoreThanItDrawsIsReadWholeOrNotComplete(t *testing.T) {
	a, s := openPage(t, "")
	s.serveCases()
	for _, query := range []string{"", "?reverse"} {
		a.visit(s.URL + "/cases/history.html" + query)
		chat := a.extract(nil)
		equal(t, [2]any{len(chat.Rows), chat.Complete}, [2]any{60, true})
	}

	a.visit(s.URL + "/cases/wide-grid.html")
	wide := a.extract(nil)
	equal(t, wide.Complete, false)
	contains(t, wide.Note, "columns in view")

	t.Log("a terminal draws its own scroll bar, as xterm.js does")
	a.visit(s.page(`<div style="position:relative"><div>` + strings.Repeat(`<div style="height:20px"><span>build step ok</span></div>`, 8) + `</div>
		<div style="position:absolute;top:0;right:0;width:14px;height:160px;opacity:0"><div style="height:40px" onclick=""></div></div></div>`))
	terminal := a.extract(nil)
	equal(t, [2]any{len(terminal.Rows), terminal.Complete}, [2]any{8, false})
	contains(t, terminal.Note, "rows in view")

	t.Log("a mark at the list's end loads more, after a timer")
	a.visit(s.page(`<ul id=list></ul><div id=mark></div><script>
		const grow = () => list.insertAdjacentHTML('beforeend', '<li style="height:200px">post'.repeat(10))
		grow()
		new IntersectionObserver(([{isIntersecting}]) => isIntersecting && list.children.length < 30 && setTimeout(grow, delays.pop())).observe(mark)
		const delays = [1800, 300]
		setTimeout(() => mark.after("Aged"), 4800)</script>`))
	// In a page's first 5 s Cubby logs every timer anyway. The second one is set after those.
	a.call("control_wait", args{"until": "text", "value": "Aged"})
	posts := a.extract(nil)
	equal(t, [2]any{len(posts.Rows), posts.Complete}, [2]any{30, true})
}

func TestALastPageWhoseNextStaysOnIsCompleteOnlyIfItSaysSo(t *testing.T) {
	a, s := openPage(t, "")
	for says, isComplete := range map[string]bool{"'Page ' + page + ' of 2'": true, "''": false} {
		a.visit(s.page(`<table><thead><tr><th>No<th>Item<tbody id=rows></table><span id=place></span> <button onclick="report('next'), turn()">Next</button>
			<script>let page = 0
			function turn() {
				page = Math.min(page + 1, 2)
				rows.innerHTML = [1, 2].map(i => page * 2 - 2 + i).map(n => '<tr><td>' + n + '<td>Part ' + n).join('')
				place.textContent = ` + says + `
			}
			turn()</script>`))
		got := a.extract(args{"next": "text=Next"})
		equal(t, [2]any{got.Rows, got.Complete}, [2]any{partRows(4), isComplete})
		s.expect("next", "next")
	}
}

func TestACursorOutlastsTheWorker(t *testing.T) {
	t.Parallel()
	c, s := startCubby(t, withDevTools), newSite(t)
	s.serveCases()
	a, created := c.agent("sse").open("Work", s.URL+"/cases/pager.html?k=next")
	paged := a.with(args{"next": "text=Next"})
	early := paged.extract(args{"maxRows": 2})
	later := paged.extract(args{"maxRows": 2, "cursor": early.NextCursor})
	equal(t, later.Rows, partRows(4)[2:])
	contains(t, c.mustRun("activity", "--json"), "Next")

	devToolsOf(t, created).restartWorker(a)
	paged.fail("control_extract", args{"cursor": early.NextCursor}, "invalid_argument", "Start again")
	rest := paged.extract(args{"cursor": later.NextCursor})
	equal(t, [2]any{rest.Rows, rest.Complete}, [2]any{partRows(9)[4:], true})
}

func TestAPagerOutsideTheListsFrameCounts(t *testing.T) {
	const list = `<iframe id=list srcdoc="<table><tr><td>1<td>Part 1<tr><td>2<td>Part 2</table>"></iframe>`
	const turn = `onclick="top.frames[0].document.querySelector('table').innerHTML = '<tr><td>3<td>Part 3<tr><td>4<td>Part 4'; disabled = true"`
	for place, pager := range map[string]string{
		"around": `<p><button ` + turn + `>Next page</button>`,
		"beside": `<p><iframe height=50 srcdoc="<button ` + strings.ReplaceAll(turn, `"`, "&quot;") + `>Next page</button>"></iframe>`,
	} {
		t.Run(place, func(t *testing.T) {
			a, _ := openPage(t, list+pager)
			a = a.with(args{"selector": "#list"})
			a.extractAll(args{"next": a.nextOffered(nil)}, partRows(4))
		})
	}
}
