//go:build linux

package e2e

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func TestElementsWithOnlyAListenerAreListed(t *testing.T) {
	a, s := openCase(t, "listener.html")
	page := a.call("control_page", nil)
	equal(t, namesIn(page), []string{"Choose no luggage", "Choose one bag", "Choose two bags"})
	a.click(page.named(t, "Choose no luggage").Selector)
	s.expect("none")
	a.click(a.call("control_page", args{"query": "one bag"}).Elements[0].Selector)
	s.expect("one")

	const listen = `<script>function listen(element, type = 'click') { element.addEventListener(type, () => report(element.textContent)) }</script>`
	framed := func(name string) string { return listen + `<b id=b>` + name + `</b><script>listen(b)</script>` }
	a.visit(s.page(listen + `<div id=root><span id=press>Press</span> <span id=hover>Hover</span> <span id=late>Late</span></div>
		<ul id=list><li>One<li>Two</ul><div id=bar><button><span id=part>Save</span></button></div><div id=host></div>
		<iframe src="` + s.page(framed("Near")) + `"></iframe><iframe src="` + crossSite(s.page(framed("Far"))) + `"></iframe>
		<iframe src="` + newSite(t).page(framed("Next door")) + `"></iframe><script>
		listen(press, 'mousedown'); listen(hover, 'mouseover')
		for (const box of [document.body, root, list, bar, part]) box.addEventListener('click', () => {})
		const shadow = host.attachShadow({mode: 'open'}); shadow.innerHTML = '<i>Shadow</i>'; listen(shadow.firstChild)
		new MutationObserver(() => report('changed')).observe(root, {subtree: true, attributes: true})
		EventTarget.prototype.dispatchEvent = event => report('dispatched ' + event.type)</script>`))
	page = a.call("control_page", args{"frames": true})
	equal(t, namesIn(page), []string{"Press", "Save", "Shadow", "Near", "Far", "Next door"})
	a.eval("listen(late)")
	a.click(a.call("control_page", nil).named(t, "Late").Selector)
	a.click(page.named(t, "Shadow").Selector)
	s.expect("Late", "Shadow")

	a.visit("data:text/html," + url.PathEscape(framed("Data")))
	equal(t, namesIn(a.call("control_page", nil)), []string{"Data"})
}

func TestListenersInALongTable(t *testing.T) {
	a, s := openPage(t, `<p><b>Reload</b><table>`+repeat(5000, func(i int) string { return fmt.Sprintf("<tr><td><span>Order %d</span><td><span>Edit</span>", i) })+
		`</table><script>document.querySelectorAll('b, td + td span').forEach((one, row) => one.addEventListener('click', () => report(row)))</script>`)
	equal(t, namesIn(a.call("control_page", nil))[:3], []string{"Reload", "Edit", "Edit"})
	found := a.call("control_page", args{"query": "Order 4321"})
	equal(t, namesIn(found), []string{"Edit", ""})
	a.click(found.Elements[0].Selector)
	s.expect("4321")
}

func TestAClickOnARowAvoidsAPartThatListens(t *testing.T) {
	a, s := openPage(t, `<div id=row onclick="report('open')" style="text-align:center">Mail <span id=bin>Delete this</span> Today</div>
		<script>bin.addEventListener('click', event => { event.stopPropagation(); report('delete') })</script>`)
	a.call("control_page", nil)
	a.click("#row")
	s.expect("open")
}

func TestAQueryGivesThePlaceOfPlainText(t *testing.T) {
	a, s := openPage(t, `<ul><li>Tea<li>Coffee</ul><script>addEventListener('click', event => report(event.target.textContent))</script>`)
	a.click(a.call("control_page", args{"query": "coffee"}).Elements[0].Selector)
	s.expect("Coffee")
}

func TestAreasOfAnImageMap(t *testing.T) {
	a, s := openPage(t, `<map name=unused><area href=#no alt=Unused coords="0,0,9,9"></map><p style="height:900px"></p>
		<img usemap=#plan width=400 height=3000 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><map name=plan>
		<area href=#hall alt=Hall coords="10,10,60,40"><area href=#pond alt=Pond shape=circle coords="300,2900,20">
		<area href=#path alt=Path shape=poly coords="100,100,300,100,300,110,110,110,110,300,100,300"><area href=#lawn alt=Lawn shape=default></map>
		<script>addEventListener('click', event => { event.preventDefault(); report(event.target.alt + ' ' + event.isTrusted) })</script>`)
	page := a.call("control_page", nil)
	equal(t, namesIn(page), []string{"Hall", "Pond", "Path", "Lawn"})
	for _, area := range page.Elements {
		a.click(area.Selector)
		s.expect(area.Name + " true")
	}
}

func TestIconsGetAHint(t *testing.T) {
	a, s := openCase(t, "icon-buttons.html")
	page := a.call("control_page", nil)
	equal(t, namesIn(page), []string{"edit", "delete", "copy", "share"})
	a.click(page.named(t, "copy").Selector)
	s.expect("copy")
	a.click(a.call("control_page", args{"query": "delete"}).Elements[0].Selector)
	s.expect("delete")
}

func TestNamelessFieldsGetAHint(t *testing.T) {
	a, s := openCase(t, "names.html")
	page := a.call("control_page", nil)
	equal(t, namesIn(page), []string{"Labels", "Issues", "Remember me", "SO-1", "编辑", "SO-2", "编辑"})
	contains(t, page.raw, `"row":"SO-1"`, `"row":"SO-2"`)

	a.visit(s.page(`<p>City: <input> Street <input></p><p><input type=radio> Tea <input type=radio> Coffee</p>
		<p>Yes <input type=checkbox> No <input type=checkbox></p>
		<div><div><label>* 价格：</label></div><div><div><span>USD</span><input oninput="report(value)"></div></div></div>
		<table><tr><td>First<td><input><td>Last<td><input></table><table><tr><th>Item<th>Count<tr><td>Pen<td><input></table>
		<div><span hidden>Unseen</span><input></div>`))
	equal(t, strings.Join(namesIn(a.call("control_page", nil)), ", "), "City, Street, Tea, Coffee, Yes, No, 价格, First, Last, Count Pen, ")
	a.fill("label=价格", "7")
	s.expect("7")
}

func TestAMailersAndAWikisControlsHaveOneMarkAndTheirName(t *testing.T) {
	a, s := openPage(t, `<input title="[F]" accesskey=f placeholder=Search><button title="Size [M]" accesskey=s></button>
		<a href=#old title="Old revisions [alt-o]" accesskey=o style="padding:9px"></a>
		<ul role=menu><li role=menuitem><a href=#save>Save</a><li role=menuitem style="height:9px"><li role=menuitem>Draft 2 <button>Drop</button>
			<li role=menuitem aria-expanded=false><a href=#more>More</a></ul>
		<div><label for=to>To</label><div><textarea id=to style="position:absolute;left:-5000px;opacity:0"></textarea>
			<ul><li>ann@example.test<li><input oninput="report(value)"></ul></div></div>`)
	var marks []string
	for _, mark := range regexp.MustCompile(`\[([^\]]+) @`).FindAllStringSubmatch(a.outline(nil).Text, -1) {
		marks = append(marks, mark[1])
	}
	equal(t, marks, []string{"textbox Search", "button Size (M)", "link Old revisions", "link Save", "menuitem", "button Drop", "menuitem", "link More", "textbox To"})
	a.fill("label=To", "bo")
	s.expect("bo")
}
