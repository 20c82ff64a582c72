//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// inEachFormat returns the page's text as json, as an outline without the numbers of its refs, and as Markdown.
func (a agent) inEachFormat() (json, outline, markdown string) {
	a.t.Helper()
	return a.call("control_page", nil).Text, a.outline(nil).withoutRefs(), a.call("control_page", args{"format": "markdown"}).Text
}

func TestRaisedAndStruckTextStaysApart(t *testing.T) {
	a, s := openCase(t, "prices.html")
	json, outline, markdown := a.inEachFormat()
	contains(t, json, "Kettle\t~~80~~65\t10^(3)", "$19^(99)\t5^(2)", "~~120~~ 99", "~~Free~~")
	contains(t, outline, "| ~~80~~65 | 10^(3) |", "| $19^(99) | 5 ^[link 2 @] |", "~~120~~ 99", "~~Free~~")
	contains(t, markdown, "$19<sup>99</sup>", "~~Free~~")

	a.visit(s.page(`<style>.minus::before { content: "−" } .lifted { position: relative; top: -.5em; font-size: 60% }</style>
		<p>$7<span class=lifted>45</span><p><span style="margin-right:8px">80</span><span>65</span><p><span style="font-size:30px">12</span>50
		<p>8<span style="display:inline-block;transform:scale(.9)">49</span><p class=minus>3<p><a href=#><s>30</s>25</a>`))
	page := a.call("control_page", nil)
	equal(t, strings.Split(page.Text, "\n\n"), []string{"$7^(45)", "80 65", "12 50", "8 49", "−3", "~~30~~25"})
	equal(t, namesIn(page), []string{"~~30~~25"})
}

func TestMergedCellsKeepTheirColumns(t *testing.T) {
	a, _ := openCase(t, "merged.html")
	head := "| Depot | Item | Sold | Sold |\n|-|-|-|-|\n| Depot | Item | May | June |\n"
	json, outline, _ := a.inEachFormat()
	equal(t, outline, head+"| East | Rope | 11 | 12 |\n| East | Nails | 21 | 12 |\n| West | Glue | 70 in all | |\n| South | Tape | 41 | 42 |\n| South | Wire | 51 | 52 |")
	contains(t, json, "East\tNails\t21\t12")
	equal(t, a.outline(args{"query": "Nails"}).Text, head+"| East | Nails | 21 | 12 |")
}

func TestAMailListShowsItsStateWhereverThePointerRests(t *testing.T) {
	a, _ := openCase(t, "mail-list.html")
	json, outline, markdown := a.inEachFormat()
	equal(t, outline, "**Today** ![Unread] [link Order 1 @]{bold}\nMonday ● [link Order 2 @]\nHello")
	contains(t, json, "**Today** ![Unread] **Order 1**")
	lacks(t, json+markdown, "HIDDEN")
	a.click("a")
	equal(t, a.call("control_page", nil).Text, json)
	a.call("control_mouse", args{"action": "hover", "selector": "a"})
	contains(t, a.call("control_page", nil).Text, "352 B")
	contains(t, observeClick(t, a, "a"), "Today")
	equal(t, observeClick(t, a, "a"), "")
}

func TestAReadLeavesAMenuOpenThatThePointerHolds(t *testing.T) {
	a, _ := openPage(t, `<style>td { position: relative } div { display: none; position: absolute; height: 90px } td:hover div { display: block }</style>
		<table><tr><td><button>More</button><div>Archive</div><tr><td>Other</table>`)
	a.click("button")
	contains(t, a.call("control_page", nil).Text, "Archive")
}

func TestTextInTheColourOfItsBackgroundIsNotRead(t *testing.T) {
	a, _ := openPage(t, `<p style="color:#fff">gone</p><div style="background:#036"><p style="color:#036">gone</p><p style="color:#fff">One</p></div>
		<div style="background:linear-gradient(red, blue); color:#fff">Two</div>
		<div><canvas style="position:absolute; z-index:-1; background:red"></canvas><p style="color:#fff">Three</p></div>`)
	equal(t, strings.Fields(a.call("control_page", nil).Text), []string{"One", "Two", "Three"})
}

func TestFrozenColumnsAreOneTable(t *testing.T) {
	a, s := openCase(t, "fixed-column.html")
	json, outline, markdown := a.inEachFormat()
	equal(t, json, "Order\tBuyer\tAction\nSO-16\tAnn\tShip\nSO-17\tBo\tShip")
	equal(t, outline, "| Order | Buyer | Action |\n|-|-|-|\n| SO-16 | Ann | [button Ship @] |\n| SO-17 | Bo | [button Ship @] |")
	contains(t, markdown, "| SO-17 | Bo | Ship |")
	a.click(a.outline(args{"query": "SO-17"}).markedRef(t, "button Ship"))
	s.expect("ship 17")
}

func TestPicturesAreReadByTheirNames(t *testing.T) {
	a, _ := openCase(t, "picture-cells.html")
	json, outline, markdown := a.inEachFormat()
	contains(t, json, "Ann\t👍\t![Yes]\nBo\t👎 for blue\t![Refunded]")
	contains(t, outline, "| Ann | 👍 | ![Yes] |\n| Bo | 👎 for blue | ![Refunded] |")
	contains(t, markdown, "| Ann | 👍 | Yes |\n| Bo | 👎 for blue | Refunded |")
}

func TestWhatIsNoTextIsMarked(t *testing.T) {
	a, s := openCase(t, "font-digits.html")
	s.HandleFunc("/bill.pdf", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("%PDF-1.4\n%%EOF")) })
	for page, want := range map[string][2]string{
		"font-digits.html": {"1\ufffd\ufffd0 sold", "cannot be read as text"},
		"pdf.html?embed":   {"[document bill.pdf]{not read}", "/bill.pdf"},
		"pdf.html?object":  {"[document bill.pdf]{not read}", "/bill.pdf"},
	} {
		a.visit(s.URL + "/cases/" + page)
		for _, format := range []string{"json", "outline", "markdown"} {
			read := a.call("control_page", args{"format": format})
			contains(t, read.Text, want[0])
			contains(t, read.Note, want[1])
		}
	}
}

func TestAnAutofilledFieldSaysSo(t *testing.T) {
	a, s := openPage(t, "")
	address := s.page(`<input aria-label=User><input aria-label=Code>`)
	a.visit(address)
	// Chrome fills in only saved logins, so the state is forced here. The value is as empty as it then is.
	d := devToolsOf(t, a.call("local_launch", nil))
	session := d.attach(d.find(address))
	defer session.close()
	var found struct {
		Root   struct{ NodeID int }
		NodeID int
	}
	session.call("DOM.getDocument", nil, &found)
	session.call("CSS.enable", nil, nil)
	session.call("DOM.querySelector", args{"nodeId": found.Root.NodeID, "selector": "input"}, &found)
	session.call("CSS.forcePseudoState", args{"nodeId": found.NodeID, "forcedPseudoClasses": []string{"autofill"}}, nil)
	equal(t, a.outline(nil).withoutRefs(), "[textbox User @]{autofilled} [textbox Code @]")
	equal(t, strings.Count(a.call("control_page", nil).raw, `"autofilled":true`), 1)
}

func TestAQueryFindsOnlyWhatIsShown(t *testing.T) {
	a, _ := openPage(t, `<script>const words = "invoice"</script><p>One invoice<p hidden>invoice<p style="opacity:0">invoice</p>`+
		repeat(50, func(i int) string { return fmt.Sprintf("<p><a href=/invoice/%d>Open</a>", i) })+
		"<textarea>"+repeat(300, func(i int) string { return fmt.Sprintf("this is line %d.\n", i) })+"</textarea>")
	for _, format := range []string{"json", "outline", "markdown"} {
		found := a.call("control_page", args{"format": format, "query": "invoice"})
		equal(t, found.Text, "One invoice")
		contains(t, found.raw, `"matches":1,`)
		line := a.call("control_page", args{"format": format, "query": "line 151"}).Text
		contains(t, line, "this is line 151.")
		lacks(t, line, "line 150")
	}
}

func TestAListThatLoadsMoreIsPartial(t *testing.T) {
	a, s := openCase(t, "history.html")
	contains(t, a.outline(nil).Text, "px, partial}")
	rows := repeat(60, func(i int) string { return fmt.Sprintf("<div style='height:40px'>Row %d</div>", i) })
	for html, isPartial := range map[string]bool{
		rows: false,
		`<div style="height:200px; overflow:auto">` + rows + `</div>`:                                                    false,
		`<div style="height:200px; overflow:auto">` + rows + `<div class=sentinel></div></div>`:                          true,
		`<main>` + rows + `</main><p>Loading…</p>`:                                                                       true,
		rows + `<script>addEventListener('scroll', () => loadMore())</script>`:                                           true,
		rows + `<script>addEventListener('scroll', () => document.body.classList.toggle('stuck', scrollY > 9))</script>`: false,
		`<div style="height:200px; overflow:auto" onscroll="this.className = 'moved'">` + rows + `</div>`:                false,
	} {
		a.visit(s.page(html))
		equal(t, a.outline(nil).Partial, isPartial)
	}
}

func TestARowThatDiffersOnlyByItsPlaceIsReadAsItIsDrawn(t *testing.T) {
	a, _ := openPage(t, `<style>p:nth-of-type(30)::before { content: "−" } p:nth-of-type(31) { color: transparent } p:nth-of-type(32) { cursor: pointer }</style>`+
		repeat(40, func(i int) string { return fmt.Sprintf("<p>%d</p>", i) }))
	contains(t, a.outline(nil).withoutRefs(), "29\n−30\n[clickable 32 @]\n33")
}

func TestALabelThatDrawsItsHiddenFieldIsRead(t *testing.T) {
	a, _ := openPage(t, `<ul><li role=toolbar><label style="display:inline-block; position:relative; cursor:pointer" for=x><span>Rows</span>
		<input type=radio id=x style="position:absolute; width:1px; height:1px; margin:-1px; clip:rect(0 0 0 0); overflow:hidden"></label></ul>`)
	equal(t, a.outline(nil).withoutRefs(), "- [radio Rows @]")
}

func TestAListenerThatComesWithNoChangeIsFound(t *testing.T) {
	a, _ := openPage(t, `<span id=late>Later</span>`)
	equal(t, a.outline(nil).Text, "Later")
	a.eval("late.addEventListener('click', () => {})")
	equal(t, a.outline(nil).withoutRefs(), "[clickable Later @]")
}

func TestWordsThatPaddingPartsStayApart(t *testing.T) {
	a, _ := openPage(t, `<style>li { display: inline; padding: 0 3px } mark { padding: .2em }</style>
		<p><a href=#new>Add New</a><span style="padding-left:25px">Search results</span><ul><li>One</li><li>Two</li></ul>
		<p>Inbox<span style="margin-left:6px">3</span><p>Or<mark>de</mark>r <b>un</b>done (<i style="padding:0 6px">so</i>)`)
	contains(t, a.call("control_page", nil).Text, "Add New Search results", "One Two", "Inbox 3", "Order undone (so)")
}

func TestTextThatCSSDrawsIsReadAtTheEndOfALongPage(t *testing.T) {
	a, s := openPage(t, `<style>.plus::before { content: "+" } @media screen { [data-unit]:after { content: attr(data-unit) } }
		.debt { & > b { &::before { content: "−" } } } .all > ::after { content: "!" } .a\&b::after { color: red }</style>`+
		strings.Repeat("<p>x", 600)+`<p class="big plus">1<p data-unit=kg>2<p class=debt><b>3</b><p class=all><i>4</i>
		<p id=host></p><script>host.attachShadow({mode: 'closed'}).innerHTML = '<style>i::after { content: "%" }</style><i>5</i>'</script>`)
	contains(t, a.call("control_page", nil).Text, "+1", "2kg", "−3", "4!", "5%")

	s.HandleFunc("/other.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		_, _ = fmt.Fprint(w, `b::after { content: "kg" }`)
	})
	a.visit(s.page(`<link rel=stylesheet href="` + crossSite(s.URL) + `/other.css">` + strings.Repeat("<p>x", 600) + `<b>6</b>`))
	contains(t, a.call("control_page", nil).Text, "6kg")
}

func TestPinnedColumnsOfAVirtualTableAreInTheirRows(t *testing.T) {
	a, _ := openBundle(t, tableBundles, `<link rel=stylesheet href="/bundle/element.css">
		<div id=virtual></div><div id=paged></div><script src="/bundle/element.js"></script>`)
	text := a.outline(args{"selector": "#virtual"}).Text
	contains(t, text, "| 订单 | 标记 | 金额 |", "| SO-2 | 加急 | 74 |")
}

func TestASmallBoxWithATitleKeepsItsControl(t *testing.T) {
	a, _ := openPage(t, `<span title=Pick><input type=checkbox aria-label=One></span>`)
	contains(t, a.outline(nil).withoutRefs(), "[checkbox One @]")
}

func TestWhatOnlyStyleTellsIsReadAsItIsDrawn(t *testing.T) {
	a, _ := openPage(t, `<style>.old, .link, .or { position: relative }
		:is(.old, .link, .or)::after { content: ""; position: absolute; left: 0; right: 0; top: 50%; border-top: 1px solid }
		p .link::after { top: 100% } section { counter-reset: clause 6 } h2 { counter-increment: clause; counter-reset: part }
		h2::before { content: "§" counter(clause) " " } h3::before { counter-increment: part; content: counter(clause) "." counter(part, lower-alpha) " " }
		code::before { counter-increment: line; content: counter(line) }</style>
		<p><span class=old>80</span> <span class=link>65</span><p class=or>or<p><ruby>東京<rt>とうきょう</rt></ruby>へ<p style="filter: opacity(0)">Unseen</p>
		<section><h2>Fees</h2><h3>Rent</h3><h3 hidden>Old</h3><h3>Heat</h3><h2>Term</h2><h3>End</h3></section><code>exit</code>`)
	lines := strings.FieldsFunc(a.call("control_page", nil).Text, func(r rune) bool { return r == '\n' })
	equal(t, lines, []string{"~~80~~ 65", "or", "東京^(とうきょう)へ", "§7 Fees", "7.a Rent", "7.b Heat", "§8 Term", "8.a End", "exit"})
}
