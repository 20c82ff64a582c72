//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
)

func choosing(selector string, options ...string) args {
	return args{"selector": selector, "options": options}
}

// choose requires a choice that was read back.
func (a agent) choose(selector string, options ...string) reply {
	a.t.Helper()
	r := a.call("control_choose", choosing(selector, options...))
	if r.Unconfirmed || r.Note != "" {
		a.t.Fatalf("choosing %q: %s", options, r.raw)
	}
	return r
}

func TestChoosingInASelectSetsTheWholeSet(t *testing.T) {
	a, s := openCase(t, "multi-select.html")
	a.choose("#multi", "green")
	equal(t, a.choose("#multi", "Blue", "red").Value, "red, blue")
	a.fail("control_choose", choosing("#multi", "green", "bleu"), "invalid_argument", `"blue"`, "Nothing was changed")
	a.click("#go")
	s.expect("m=red&m=blue")
}

func TestChoosingInListsWithoutRoles(t *testing.T) {
	a, s := openCase(t, "plain-lists.html")
	equal(t, a.choose("#trade", "金融").Value, "金融")
	s.expect("金融")
	a.choose("#trade", "金融")
	a.fail("control_choose", choosing("#trade", "Item 1"), "invalid_argument", `"Item 10"`, "Nothing was changed")
	a.fail("control_choose", choosing("#trade", "Item"), "ambiguous", `"Item 10", "Item 12"`)
	a.fail("control_choose", choosing("#trade", "烟草"), "element_not_actionable", "disabled")
	a.holds("trade.lastChild.hidden")
	a.click("#trade .face")
	a.awaitTrue("!trade.lastChild.hidden")
	a.choose("#trade", "科技")
	s.expect("金融科技")

	a.fail("control_choose", choosing("#stubborn", "High"), "element_not_actionable", "did not keep", `still shows "Low"`)
	s.expect("High")
	a.choose("#city input", "New York")
	s.expect("New York")
	a.choose("#sizes", "Large")
	s.expect("l")
	a.choose("#days", "Mon", "Tue")
	s.expect("Tue true", "Wed false")
}

func TestChoosingInAMenuThatUnfolds(t *testing.T) {
	a, s := openPage(t, `<style>ul { padding: 0 } [aria-expanded=false] ul { display: none }</style><ul role=menu id=side><li role=menuitem>Logs
		<li role=menuitem aria-haspopup=true aria-expanded=false><div onclick="parentNode.ariaExpanded = true">System</div>
		<ul role=menu onclick="event.target.className = 'active'; report(event.target.id)"><li role=menuitem>Roles<li role=menuitem id=inner>Logs</ul></ul>`)
	a.choose("#side", "System", "Logs")
	s.expect("inner")

	t.Log("a menu bar draws its menus elsewhere in the page")
	a.visit(s.page(`<div role=menubar id=bar><span role=menuitem aria-haspopup=true aria-expanded=false onclick="ariaExpanded = true; menu.hidden = false">File</span>
		<span role=menuitem onclick="report('bar')">Help</span></div>
		<div id=menu role=menu hidden style="position:absolute" onclick="hidden = true; report(event.target.textContent)"><div role=menuitem>Open</div><div role=menuitem>Help</div></div>`))
	equal(t, a.call("control_choose", choosing("#bar", "File", "Help")).Unconfirmed, true)
	s.expect("Help")
}

func TestChoosingLeavesACommandUnderTheKeyboardAlone(t *testing.T) {
	a, s := openPage(t, `<div id=labels role=combobox tabindex=0 aria-expanded=false aria-controls=menu style="width:200px">Labels
		<ul id=menu role=listbox hidden style="position:absolute;margin:0"><li class=selected>Clear all<li>bug<li class=checked>feature</ul></div><script>
		const ticked = () => [...menu.querySelectorAll('.checked')]
		labels.onclick = ({target}) => {
			if (target === labels) labels.ariaExpanded = !(menu.hidden = !menu.hidden)
			else if (target.matches('.selected')) ticked().forEach(one => one.className = '')
			else target.classList.toggle('checked')
		}
		labels.onblur = () => { menu.hidden = true; labels.ariaExpanded = false; report(ticked().map(one => one.textContent)) }</script>`)
	equal(t, a.choose("#labels", "bug").Value, "bug")
	s.expect("bug")
}

func TestChoosingInAFrame(t *testing.T) {
	a, s := openCase(t, "opening-list.html")
	equal(t, a.call("control_choose", choosing("#o", "金融")).Unconfirmed, true)
	a.visit(s.page(`<iframe width=500 height=400 src="` + crossSite(s.URL) + `/cases/plain-lists.html"></iframe>`))
	a.choose("iframe >>> #trade", "零售")
	s.expect("零售")
}

var listBundles = sync.OnceValues(func() (string, error) {
	return bundle("lists", "lists/antd.jsx", "lists/element.js", "lists/mui.jsx", `--define:process.env.NODE_ENV="production"`)
})

// choice is one call: its options, what the server then receives, and a part of its error if it is refused.
type choice struct{ options, kept, refusal string }

var (
	someFruit = []choice{{"Banana,Mango", "Apple,Cherry", "Nothing was changed"}, {"Cherry,Banana", "Cherry,Banana", ""}}
	// choices has the calls for each list in e2e/lists.
	choices = map[string][]choice{
		"select":     {{"banana", "Banana", ""}, {"Durian", "Banana", "disabled"}},
		"searchable": {{"Banan Split", "Apple", `"Banana"`}, {"Banana", "Banana", ""}, {"Banana", "Banana", ""}},
		"radio":      {{"Banana", "Banana", ""}, {"Durian", "Banana", "disabled"}},
		"multiple":   someFruit, "multiple searchable": someFruit,
		"long":            {{"Item 1", "Item 1", ""}},
		"long searchable": {{"Item 1", "Item 1", ""}},
		"cascader":        {{"浙江,杭州,滨江", "浙江,杭州,滨江", ""}, {"吉林,吉林,丰满", "吉林,吉林市,丰满", ""}},
		"tree":            {{"吉林,吉林,丰满", "丰满", ""}},
		"menu":            {{"Export,PDF", "PDF", ""}},
		"dialog":          {{"Mango", "Apple", "no option"}},
	}
)

func TestChoicesReachTheServerInEveryKit(t *testing.T) {
	for _, kit := range []string{"antd", "element", "mui"} {
		t.Run(kit, func(t *testing.T) {
			a, s := openBundle(t, listBundles, kitPage(kit))
			var lists []component
			decode(t, a.eval("rows").(string), &lists)
			for _, list := range lists {
				t.Run(list.Name, func(t *testing.T) {
					a.t, s.t = t, t
					a.eval(fmt.Sprintf("show(%q)", list.Name))
					for _, c := range choices[list.Name] {
						tryChoice(a, s, list.Name, c)
					}
				})
			}
		})
	}
}

func tryChoice(a agent, s *site, list string, c choice) {
	selector := "#field > *"
	if list == "searchable" || list == "dialog" {
		selector = "#field input"
	}
	r := a.try("control_choose", choosing(selector, strings.Split(c.options, ",")...))
	a.t.Logf("%s: %s%s %v", c.options, r.Error.Message, r.Note, r.Value)
	equal(a.t, r.Error.Code != "", c.refusal != "")
	contains(a.t, r.Error.Message, c.refusal)
	// A menu shows no choice that could be read back.
	equal(a.t, r.Unconfirmed, list == "menu")
	lacks(a.t, r.Note, "script was used")
	a.holds("!document.querySelector('#field [role=combobox][aria-expanded=true]')")
	a.click("#submit")
	s.expect(c.kept)
}

func TestChoosingTwoInAListThatTakesOne(t *testing.T) {
	a, s := openCase(t, "plain-lists.html")
	a.fail("control_choose", choosing("#sizes", "Small", "Large"), "invalid_argument", "takes one", `still shows "Small"`)
	a.fail("control_choose", choosing("#trade", "零售", "金融"), "element_not_actionable", "fewer options", `now shows "金融"`)
	s.expect("零售", "金融")

	a.visit(s.page(`<ul id=size role=listbox onclick="for (const one of children) one.ariaSelected = one === event.target">
		<li role=option aria-selected=true>S<li role=option aria-selected=false>M<li role=option aria-selected=false>L</ul>`))
	a.fail("control_choose", choosing("#size", "M", "L"), "element_not_actionable", "fewer options", `now shows "L"`)
	equal(t, a.eval("size.querySelector('[aria-selected=true]').innerText"), "L")
}

// Gitea marks up its avatar menu in this way.
func TestChoosingALinkInAMenuWhoseButtonHasTheRole(t *testing.T) {
	a, s := openPage(t, `<div id=user role=menu tabindex=0 aria-haspopup=menu aria-expanded=false aria-controls=items style="position:relative;width:60px"
		onclick="ariaExpanded = !(items.hidden = !items.hidden)">▾<div id=items hidden style="position:absolute"><div>Signed in as Ann</div>
		<p><a role=menuitem href="/got?profile">Profile</a><p><a role=menuitem href="/got?settings">Settings</a></div></div>`)
	s.serveCases()
	equal(t, a.choose("#user", "Settings").Value, "Settings")
	s.expect("settings")
}

func TestChoosingByTheLabelOfAListWithoutRoles(t *testing.T) {
	a, s := openCase(t, "own-names.html")
	equal(t, a.choose("label=Frequency", "Quarterly").Value, "Quarterly")
	s.expect("Quarterly")
}

func TestChoosingByTheLabelOfASelectWhoseWidgetFetchesItsOptions(t *testing.T) {
	a, s := openPage(t, `<label for=vendor>Vendor</label><select id=vendor aria-hidden=true tabindex=-1 style="position:absolute;width:1px;height:1px;clip:rect(0 0 0 0)"><option>Acme</select>
		<span><span id=face role=combobox tabindex=0 aria-expanded=false aria-controls=list>Acme</span></span><ul id=list role=listbox hidden></ul>
		<script>face.onclick = () => { list.innerHTML = '<li role=option>Acme<li role=option>Zenith'; face.ariaExpanded = !(list.hidden = !list.hidden) }
		list.onclick = ({target}) => { report(face.textContent = vendor.options[0].text = target.textContent); face.click() }</script>`)
	equal(t, a.choose("label=Vendor", "Zenith").Value, "Zenith")
	s.expect("Zenith")
}

func TestWhatOpensWithoutOptionsIsGivenWithRefs(t *testing.T) {
	a, s := openPage(t, `<button id=open onclick="far.hidden = false">Colour</button>
		<div id=far hidden style="position:fixed;right:0;bottom:0"><button onclick="report('red')">Red</button></div>`)
	message := a.fail("control_choose", choosing("#open", "Red"), "element_not_actionable", "Nothing was chosen", "[button Red @").Error.Message
	a.click(regexp.MustCompile(`@\d+`).FindString(message))
	s.expect("red")
}

func TestChoosingInAListThatTakesItsTime(t *testing.T) {
	a, s := openPage(t, `<div id=city role=combobox tabindex=0 style="width:200px" onclick="setTimeout(() => list.hidden = false, 700)">City 1</div>
		<div id=list hidden style="position:absolute;width:200px;height:100px;overflow:auto"></div><script>
		const addCities = () => { for (let count = 0; count < 10; count++) list.insertAdjacentHTML('beforeend', '<div role=option>City ' + (list.children.length + 1)) }
		addCities()
		list.onscroll = () => {
			if (list.scrollTop + 102 > list.scrollHeight && list.children.length < 20) window.loading ??= setTimeout(() => fetch('/').then(addCities), 400)
		}
		list.onclick = ({target}) => {
			list.hidden = true
			setTimeout(() => report(city.textContent = target.textContent), 700)
		}</script>`)
	equal(t, a.choose("#city", "City 17").Value, "City 17")
	s.expect("City 17")
}
