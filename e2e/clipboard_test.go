//go:build linux

package e2e

import (
	"encoding/json"
	"testing"
)

// copiedText is what a reply says was copied to its caller's clipboard.
func (r reply) copiedText() string {
	var fields struct{ Copied string }
	_ = json.Unmarshal([]byte(r.raw), &fields)
	return fields.Copied
}

// clipboardPage reports each paste before any other listener can.
const clipboardPage = `<textarea id=from>order 17</textarea><input id=to><input id=secret autocomplete=current-password value=hunter2>
	<p id=words>plain <b>bold</b></p><div id=rich contenteditable></div><a href="/account">Account</a>
	<button id=old onclick="const t = document.createElement('textarea'); t.value = 'old way'; document.body.append(t); t.select(); document.execCommand('copy'); t.remove()">Old</button>
	<button id=item onclick="navigator.clipboard.write([new ClipboardItem({'text/plain': Promise.resolve('an item')})])">Item</button>
	<input id=card autocomplete=cc-number value="4111 1111 1111 1111"><button id=copyCard onclick="navigator.clipboard.writeText(card.value.replaceAll(' ', ''))">Card</button>
	<button id=read onclick="navigator.clipboard.readText().then(text => report('read ' + text), error => report(error.name))">Read</button>
	<button id=slow onclick="setTimeout(() => navigator.clipboard.writeText('slow').then(() => report('written')), 300)">Slow</button>
	<script>addEventListener('paste', event => report('paste ' + event.clipboardData.getData('text')), true)</script>`

func TestEachCallerHasAClipboardOfItsOwn(t *testing.T) {
	t.Parallel()
	screen, err := startDisplay(t.Cleanup)
	must(t, err)
	c, s := startCubby(t, "DISPLAY="+screen, withDevTools+" --window-position=0,0"), newSite(t)
	s.serveCases()
	page := s.page(clipboardPage)
	// The page is there before Cubby is, so its listeners come first.
	a, created := c.agent("sse").open("Desk", page)
	d := devToolsOf(t, created)
	d.awaitValue(d.find(page), "location.protocol + document.readyState", "http:complete")
	const theirs = "the person's own words"
	setClipboard(t, screen, theirs)
	press := func(a agent, selector, key string) reply {
		t.Helper()
		return a.call("control_press", args{"selector": selector, "key": key})
	}
	copies := func(r reply, want string) {
		t.Helper()
		equal(t, clipboard(screen), theirs)
		equal(t, r.copiedText(), want)
	}

	t.Log("keys")
	empty := press(a, "#to", "Control+V")
	equal(t, a.eval("to.value"), "")
	contains(t, empty.Note, "Nothing was pasted")
	for _, way := range []struct{ input, copy, cut, paste string }{
		{"real", "Control+C", "Control+X", "Control+V"}, {"real", "Control+Insert", "Shift+Delete", "Shift+Insert"}, {"scripted", "Control+C", "Control+X", "Control+Shift+V"},
	} {
		by := a.with(args{"input": way.input})
		a.eval("from.value = 'order 17'; to.value = ''; from.focus(); from.setSelectionRange(6, 8)")
		copies(press(by, "#from", way.copy), "17")
		a.eval("from.setSelectionRange(0, 5)")
		copies(press(by, "#from", way.cut), "order")
		press(by, "#to", way.paste)
		s.expect("paste order")
		equal(t, a.eval("from.value + '|' + to.value"), " 17|order")
	}
	a.eval("getSelection().selectAllChildren(words)")
	copies(press(a, "body", "Control+C"), "plain bold")
	press(a, "#rich", "Control+V")
	s.expect("paste plain bold")
	equal(t, a.eval("rich.querySelector('b').textContent"), "bold")
	a.eval("secret.select()")
	copies(press(a, "#secret", "Control+C"), "")

	t.Log("a page's buttons, and scripts")
	lacks(t, a.click("#copyCard").raw+a.call("control_page", nil).raw, "4111")
	equal(t, a.eval("navigator.clipboard.readText()"), "4111111111111111")
	copies(a.click("#old"), "old way")
	copies(a.call("control_click", args{"selector": "#item", "observe": true}), "an item")
	copies(a.call("control_click", args{"selector": "#old", "input": "scripted"}), "old way")
	a.click("#slow")
	s.expect("written")
	copies(a.call("control_page", nil), "slow")
	copies(a.call("control_exec", args{"expression": "from.select(); document.execCommand('copy')"}), " 17")
	copies(a.call("control_exec", args{"expression": "void navigator.clipboard.writeText('by script')"}), "by script")
	equal(t, a.eval("navigator.clipboard.readText()"), "by script")
	a.click("#read")
	s.expect("read by script")
	contains(t, a.call("control_mouse", args{"action": "rightClick", "selector": "a"}).Note, "no menu of its own")

	t.Log("another caller has nothing of it")
	own := a.call("control_page", nil).TabID
	b := c.agent("sse").in("Desk").with(args{"tabId": own})
	equal(t, b.eval("navigator.clipboard.readText()"), "")
	contains(t, press(b, "#to", "Control+V").Note, "Nothing was pasted")

	t.Log("another site gets it only by a paste, also after a restart of the worker")
	d.stopWorker()
	a = a.with(args{"tabId": own})
	eventually(t, "the worker is back", func() bool { return a.try("control_page", nil).Error.Code == "" })
	a.visit(s.page(`<iframe allow="clipboard-read; clipboard-write" width=600 height=300 src="` + crossSite(page) + `"></iframe>`))
	a.click("iframe >>> #read")
	s.expect("NotAllowedError")
	press(a, "iframe >>> #to", "Control+V")
	s.expect("paste by script")
	copies(a.click("iframe >>> #old"), "old way")

	a.visit(s.URL + "/cases/copy-link.html")
	a.call("control_mouse", args{"action": "rightClick", "selector": "text=Order A-1"})
	contains(t, a.click("text=Copy link").copiedText(), s.URL+"/s/")
	equal(t, clipboard(screen), theirs)

	t.Log("the person's own paste and copy are left alone, just after an agent's")
	draft := s.page(`<textarea id=text style="position:fixed; inset:0; width:100%; height:100%"></textarea>`)
	a.visit(draft)
	press(a, "#text", "Control+V")
	a.eval("text.value = ''")
	d.clickAsPerson(screen, d.find(draft), 300, 300)
	xdotool(screen, "key", "ctrl+v", "x", "ctrl+a", "ctrl+c")
	eventually(t, "the person has copied", func() bool { return clipboard(screen) == theirs+"x" })
}

func TestCutAndPasteInRealEditors(t *testing.T) {
	for _, name := range []string{"monaco-textarea", "monaco-editcontext", "codemirror", "prosemirror", "lexical"} {
		t.Run(name, func(t *testing.T) {
			a, _, editor := openEditor(t, name)
			a.eval(`load('one\ntwo')`)
			a.click(editor)
			a.call("control_press", args{"key": "Control+A"})
			contains(t, a.call("control_press", args{"key": "Control+X"}).copiedText(), "one\n", "two")
			a.awaitTrue(`model() === ''`)
			a.call("control_press", args{"key": "Control+V"})
			a.awaitTrue(`model() === 'one\ntwo'`)
		})
	}
}
