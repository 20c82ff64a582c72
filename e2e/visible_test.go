//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
)

func namesIn(page reply) (names []string) {
	for _, e := range page.Elements {
		names = append(names, e.Name)
	}
	return names
}

func TestHiddenTextAndAFadedDialogAreNotRead(t *testing.T) {
	a, _ := openCase(t, "hidden-text.html")
	page := a.call("control_page", nil)
	equal(t, [2]string{page.Text, page.Note}, [2]string{"Price: 40 euros.\n\nBuy", ""})
	equal(t, namesIn(page), []string{"Buy"})
	for _, text := range []string{"payment failed", "price 4 euros", "sold out", "order cancelled", "delete the account"} {
		a.fail("control_wait", args{"until": "text", "value": text, "timeoutMs": 0}, "timeout")
		contains(t, a.call("control_page", args{"query": text}).Note, "Nothing matches")
	}
	a.call("control_wait", args{"until": "gone", "value": "[role=dialog]"})
	a.fail("control_click", args{"selector": "#yes", "input": "real"}, "element_not_actionable", "not visible")
}

func TestWhatScrollingWouldShowIsRead(t *testing.T) {
	a, s := openCase(t, "unseen-text.html")
	seen := regexp.MustCompile(`seen[A-Z][a-z]+(?:[A-Z][a-z]+)*`)
	want := seen.FindAllString(readFile(t, "testdata/cases/unseen-text.html"), -1)
	for _, change := range []string{"0", "scrollTo(0, 3000)", "scrollTo(0, 0)"} {
		a.eval(change)
		page := a.call("control_page", nil)
		equal(t, seen.FindAllString(page.Text, -1), want)
		lacks(t, page.Text, "gone", "Edit", "Dismiss", "Hint")
		lacks(t, strings.Join(namesIn(page), " "), "gone")
	}
	contains(t, a.call("control_page", args{"query": "seen"}).Text, want...)
	for _, name := range []string{"Edit", "Share", "× Dismiss", "Upload"} {
		a.call("control_page", args{"query": name}).named(t, name)
	}
	page := a.call("control_page", nil)
	for _, name := range []string{"Edit", "Agree", "News"} {
		a.call("control_click", args{"selector": page.named(t, name).Selector, "input": "real"})
		s.expect(strings.ToLower(name))
	}
}

func TestWhatStaysTransparentAtThePagesEndIsNotRead(t *testing.T) {
	a, _ := openPage(t, `<p style="height: 3000px">Terms</p><section style="opacity: 0; transition: opacity 1s">Thanks</section>`)
	a.click("p")
	contains(t, a.call("control_page", nil).Text, "Thanks")
	a.eval("scrollTo(0, 9999)")
	lacks(t, a.call("control_page", nil).Text, "Thanks")
}

func TestHiddenTextLeavesTheLayoutAsItWas(t *testing.T) {
	a, _ := openPage(t, strings.ReplaceAll(`<h1 style="text-transform:uppercase">Title@</h1><div><p>One <b>bold</b>, <i> two </i> three@<br>four&nbsp; five<br><br>six</p></div>
		<section><div><p>Deep</p></div></section><a href=#><div>Card</div></a>after <button>Go</button> <img width=9 height=9> end
		<table><tr><td>a@<td><td>c<tr><td>d<td>e<td>f</table><pre>  x@
		y</pre><ul><li>first@<li>second</ul><textarea>typed</textarea><svg width=9 height=9><title>Icon</title></svg><label>Pick <select><option>Red<option>Blue</select></label>
		<div style="white-space:pre-line">l1
		l2@</div>`, "@", `<s style="opacity:0">hidden</s>`))
	text := a.call("control_page", nil).Text
	equal(t, any(text), a.eval("document.querySelectorAll('s').forEach(s => s.remove()); document.body.innerText"))
}

func TestFloatsInAnInlineBoxAreRead(t *testing.T) {
	a, _ := openPage(t, `<form style="float: right"><div style="display: inline"><ul><li style="float: left">Thumbnails</ul></div></form>`)
	contains(t, a.call("control_page", args{"format": "outline"}).Text, "Thumbnails")
}

func TestAControlsTextIsReadUnlessItsNameHasItsWords(t *testing.T) {
	a, _ := openPage(t, `<p><button aria-label=Small>S</button><p><button aria-label="Cart, 12 items">1</button>
		<p><button aria-label="Save all">Save</button><p><button aria-label=保存草稿>保存</button>`)
	text := regexp.MustCompile(` @\d+`).ReplaceAllString(a.call("control_page", args{"format": "outline"}).Text, "")
	equal(t, strings.TrimSpace(text), "[button Small] S\n[button Cart, 12 items] 1\n[button Save all]\n[button 保存草稿]")
}

func TestOneHiddenRowAmongManyIsNotRead(t *testing.T) {
	a, _ := openPage(t, `<style>.shut { height: 0; overflow: hidden } [data-state=old] b { color: transparent } div:nth-child(250) { opacity: 0 }</style>`+
		repeat(300, func(i int) string {
			mark := map[int]string{100: "class=shut", 150: "data-state=old", 200: "style=font-size:0"}[i]
			return fmt.Sprintf("<div %s><b>row%d.</b></div>", mark, i)
		}))
	text := a.call("control_page", nil).Text
	lacks(t, text, "row100.", "row150.", "row200.", "row250.")
	equal(t, strings.Count(text, "row"), 296)
}

func TestAnOpeningListIsListed(t *testing.T) {
	a, _ := openCase(t, "opening-list.html")
	a.eval("l.style.animationDuration = '600s'")
	a.click("#o")
	page := a.call("control_page", nil)
	contains(t, page.Text, "零售", "金融")
	equal(t, namesIn(page), []string{"行业", "零售", "金融"})
}

func TestWaitsLookIntoFrames(t *testing.T) {
	a, s := openCase(t, "wait-text-frame.html")
	contains(t, a.call("control_wait", args{"until": "text", "value": "order  CONFIRMED"}).Note, "frame iframe")

	inner := s.page(`<p id=state>Working</p><script>onmessage = async () => {
		for (const word of ['a', 'b', 'c', 'd', 'Paid']) { await new Promise(go => setTimeout(go, 400)); state.append(word) }
		state.id = 'done'; report('done') }</script>`)
	middle := crossSite(s.page(`<iframe id=inner src="` + inner + `"></iframe><iframe style="opacity:0" srcdoc="Declined"></iframe>`))
	a.visit(s.page(`<frameset cols="50%,*"><frame id=main src="` + middle + `"><frame id=refused src="` + s.page("x", "X-Frame-Options", "DENY") + `"></frameset>`))
	contains(t, a.call("control_wait", args{"until": "selector", "value": "#state"}).Note, "#main >>> #inner >>> #state")
	a.fail("control_wait", args{"until": "text", "value": "Declined", "timeoutMs": 100}, "timeout", "Working", "could not be searched: #refused")
	a.fail("control_wait", args{"until": "gone", "value": "#state", "timeoutMs": 100}, "timeout", "#main >>> #inner")
	a.eval("document.getElementById('refused').remove(); frames[0][0].postMessage('go', '*')")
	a.call("control_wait", args{"until": "stable"})
	equal(t, s.received(), []string{"done"})
	a.call("control_wait", args{"until": "text", "value": "paid"})
	a.call("control_wait", args{"until": "gone", "value": "#state"})
}

var layerBundles = sync.OnceValues(func() (string, error) {
	return bundle("layers", "testdata/kits/antd.jsx", "testdata/kits/mui.jsx", "testdata/kits/element.js", `--define:process.env.NODE_ENV="production"`)
})

// openLayers shows a kit's page of dialogs, drawers and menus, from testdata/kits.
func openLayers(t *testing.T, kit string) (agent, *site) {
	a, s := openBundle(t, layerBundles, `<link rel=stylesheet href=/bundle/`+kit+`.css><div id=app></div><script src=/bundle/`+kit+`.js></script>`)
	a.call("control_wait", args{"until": "selector", "value": "#select"})
	return a, s
}

func TestTheLayersOfRealKits(t *testing.T) {
	for _, kit := range []string{"antd", "element", "mui"} {
		t.Run(kit, func(t *testing.T) {
			a, s := openLayers(t, kit)
			for _, input := range []string{"#check", "[type=radio]", "#switch", "[role=slider], [type=range]", "#select"} {
				atLeast(t, "controls listed for "+input, len(a.call("control_page", args{"selector": input}).Elements), 1)
			}
			for _, input := range []string{"#check", "[type=radio]", "#switch"} {
				a.with(args{"input": "real"}).click(input)
				a.holds(fmt.Sprintf("document.querySelector(%q).matches(':checked, [aria-checked=true]')", input))
			}
			for _, layer := range []string{"modal", "drawer", "collapse", "tab", "menu"} {
				lacks(t, a.call("control_page", nil).raw, "Inside", "Use ", "A modal")
				a.eval(fmt.Sprintf("show(%q)", layer))
				var page reply
				eventually(t, layer+" is in the text", func() bool {
					page = a.call("control_page", nil)
					return strings.Contains(page.Text, "Inside "+layer)
				})
				// The first read that has the text, most often in mid-animation, has the control too.
				page.named(t, "Use "+layer)
				a.call("control_click", args{"selector": "[data-layer=" + layer + "]", "input": "real"})
				s.expect(layer)
				a.eval("show('')")
				a.call("control_wait", args{"until": "gone", "value": "[data-layer=" + layer + "]"})
				eventually(t, layer+" has left the read", func() bool {
					raw := a.call("control_page", nil).raw
					return !strings.Contains(raw, "Use ") && !strings.Contains(raw, "A modal")
				})
			}
		})
	}
}

func TestAQueryFindsAFieldByItsHiddenLabel(t *testing.T) {
	a, _ := openPage(t, `<label for=q style="position:absolute; clip:rect(0,0,0,0)">Search for blocks</label><input id=q>`)
	equal(t, a.call("control_page", args{"query": "search for"}).named(t, "Search for blocks").Selector, "#q")
}
