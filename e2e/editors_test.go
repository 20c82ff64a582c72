//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var longFile = strings.TrimSpace(repeat(400, func(i int) string { return fmt.Sprintf("%skey_%d = (%d)\n", strings.Repeat("  ", i%3), i, i) }))

// monacoHooks gives a Monaco case the functions that the apps in e2e/apps have.
const monacoHooks = `model = () => editor.getValue(); load = (text) => editor.setValue(text);
	scrollPane = (top) => editor.setScrollTop(top);
	select = (anchor, head) => editor.setSelection(monaco.Selection.fromPositions(...[anchor, head].map((at) => editor.getModel().getPositionAt(at))));
	place = () => [...[editor.getSelection().getSelectionStart(), editor.getPosition()].map((at) => editor.getModel().getOffsetAt(at)), editor.getScrollTop()];
	editor.onDidChangeModelContent(() => model().includes('FORBIDDEN') && load(model().replace('FORBIDDEN', '***'))); true`

func jsString(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// openEditor shows a real editor that holds longFile, a field and a Submit button. It returns the editor's selector.
func openEditor(t *testing.T, name string) (a agent, s *site, selector string) {
	t.Helper()
	if strings.HasPrefix(name, "monaco") {
		a, s = openCase(t, name+".html")
		a.awaitTrue("!!window.editor")
		a.holds(monacoHooks)
	} else {
		a, s = openApp(t, name)
	}
	a.eval(`load(` + jsString(longFile) + `); document.body.insertAdjacentHTML('beforeend',
		'<input id=other value=typing><button id=submit onclick="fetch(\'/report\', {method: \'POST\', body: model()})">Submit</button>')`)
	a.awaitTrue("document.body.textContent.includes('key_2')")
	return a, s, editorIn(t, a.call("control_page", nil)).Selector
}

func editorIn(t *testing.T, page reply) element {
	t.Helper()
	at := slices.IndexFunc(page.Elements, func(e element) bool { return e.Role == "textbox" })
	if at < 0 {
		t.Fatalf("no editor is listed in %.2000s", page.raw)
	}
	return page.Elements[at]
}

// readWhole pages through the text of one element.
func (a agent) readWhole(selector string) (text string) {
	a.t.Helper()
	for offset := 0; ; {
		page := a.call("control_page", args{"selector": selector, "textOffset": offset, "maxChars": 5000})
		if page.Partial || strings.Contains(page.Note, "selection") {
			a.t.Fatalf("not a clean, whole read: %.600s", page.raw)
		}
		if text, offset = text+page.Text, page.NextTextOffset; offset == 0 {
			return text
		}
	}
}

func TestEditorSweep(t *testing.T) {
	for _, name := range []string{"monaco-textarea", "monaco-editcontext", "codemirror", "prosemirror", "lexical"} {
		t.Run(name, func(t *testing.T) {
			general, s, editor := openEditor(t, name)
			page := general.call("control_page", nil)
			equal(t, [2]bool{page.Partial, editorIn(t, page).Partial}, [2]bool{true, true})
			contains(t, page.Note, editor)
			contains(t, *editorIn(t, page).Value, "key_1 = (1)\n    key_2")
			equal(t, general.readWhole(editor), longFile)

			submit := func() string {
				general.call("control_click", args{"selector": "#submit", "input": "scripted"})
				held := general.eval("model()").(string)
				s.expect(held)
				return held
			}
			fill := func(given args, want string) {
				t.Helper()
				r := general.with(args{"selector": editor}).call("control_fill", given)
				equal(t, [3]any{r.Value, r.Unconfirmed, r.Note}, [3]any{echoOf(want), false, ""})
				equal(t, submit(), want)
			}
			edited := strings.Replace(longFile, "key_200 = (200)", "if (你好) {\n\n\t\"😀\"\n    }", 1)
			fill(args{"value": edited}, edited)
			general.eval("changes = 0; for (const type of ['paste', 'beforeinput', 'change']) addEventListener(type, () => changes++, true)")
			fill(args{"value": edited}, edited)
			general.holds("changes === 0")
			for _, input := range []string{"real", "scripted"} {
				fill(args{"input": input, "value": "one\n  two"}, "one\n  two")
				fill(args{"input": input, "value": " (3\n4", "mode": "insert"}, "one\n  two (3\n4")

				refused := general.fail("control_fill", args{"input": input, "selector": editor, "value": "a FORBIDDEN word"}, "element_not_actionable")
				held := submit()
				contains(t, refused.Error.Message, "holds "+jsString(held))
				equal(t, strings.Contains(refused.Error.Message, "not changed"), held == "one\n  two (3\n4")

				fill(args{"input": input, "value": "a+B 字\nc", "mode": "keys"}, "a+B 字\nc")
				fill(args{"input": input, "value": ""}, "")
			}
		})
	}
}

func TestReadingAnEditorKeepsThePersonsPlace(t *testing.T) {
	for _, name := range []string{"monaco-textarea", "monaco-editcontext", "codemirror"} {
		t.Run(name, func(t *testing.T) {
			a, _, editor := openEditor(t, name)
			a.eval("other.focus(); other.setSelectionRange(1, 3)")
			end := len(longFile)
			for _, selection := range [][2]int{{0, 0}, {5, 5}, {3000, 3100}, {3100, 3000}, {end, end}, {0, end}} {
				a.eval(fmt.Sprintf("select(%d, %d); scrollPane(1500); new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))", selection[0], selection[1]))
				before := a.eval("place()")
				equal(t, a.call("control_page", args{"selector": editor}).Text, longFile)
				equal(t, a.eval("place()"), before)
				a.holds("document.activeElement === other && other.selectionStart === 1 && other.selectionEnd === 3")
			}

			t.Log("an insert goes to the caret of an editor that has the focus")
			a.click(editor)
			a.eval("select(3000, 3004)")
			a.call("control_fill", args{"selector": editor, "value": "<here>", "mode": "insert"})
			equal(t, a.eval("model()"), any(longFile[:3000]+"<here>"+longFile[3004:]))
		})
	}
}

func TestMonacoCases(t *testing.T) {
	for page, selector := range map[string]string{"monaco-textarea": `textarea[aria-label="Editor content"]`, "monaco-editcontext": "#ed [role=textbox]"} {
		t.Run(page, func(t *testing.T) {
			a, s := openCase(t, page+".html?60")
			a.awaitTrue("!!window.editor")
			code := "def f():\n    print(\"你好 😀\")\n        return [1, (2)]"
			for _, fill := range [][2]string{{selector, code}, {"#ed", code}, {"#ed", ""}, {selector, "kept"}} {
				a.fill(fill[0], fill[1])
				a.click("#save")
				s.expect(jsString(fill[1]))
			}
			listed := a.call("control_page", nil)
			equal(t, strings.Count(listed.raw, `"value"`), 1)
			a.call("control_press", args{"selector": listed.named(t, "Editor content").Selector, "key": "Backspace"})
			a.awaitTrue("editor.getValue() === 'kep'")
			a.eval("editor.updateOptions({readOnly: true})")
			a.fail("control_fill", args{"selector": listed.named(t, "Editor content").Selector, "value": "x"}, "element_not_actionable", "read-only")
			a.holds("editor.getValue() === 'kep'")
		})
	}
}

func TestAnEditorThatGivesOnlyAPartStaysPartial(t *testing.T) {
	a, _ := openCase(t, "windowed-editor.html")
	for _, given := range []args{nil, {"selector": "#ed"}, {"query": "key_3"}, nil} {
		page := a.call("control_page", given)
		equal(t, [2]bool{page.Partial, page.Elements[0].Partial}, [2]bool{true, true})
	}
	equal(t, a.call("control_page", args{"query": "key_399"}).Partial, true)
	a.holds("doc.length === 400")
	a.fill("#ed", "all new")
	a.holds("doc.join() === 'all new'")
}

func TestAFillOfOneBlockTouchesNoOther(t *testing.T) {
	for _, input := range []string{"real", "scripted"} {
		general, _ := openCase(t, "block-editor.html")
		for _, fill := range [][3]string{{"replace", "第二段", "第二段"}, {"keys", "two", "two"}, {"insert", "!", "two!"}, {"replace", "", ""}, {"keys", "", ""}} {
			general.call("control_fill", args{"selector": "#b", "input": input, "mode": fill[0], "value": fill[1]})
			equal(t, general.eval("[a.textContent, b.textContent, document.activeElement.id].join()"), any("第一段,"+fill[2]+",b"))
		}
	}
	a, _ := openPage(t, `<div id=doc contenteditable><p>one</p><p id=second>two</p><p>three</p></div>
		<div id=fixed contenteditable aria-readonly=true>kept</div>`)
	equal(t, a.fill("#second", "2").Value, "2")
	a.fail("control_fill", args{"selector": "#fixed", "value": "x"}, "element_not_actionable", "read-only")
	equal(t, a.eval("doc.innerText + fixed.innerText"), "one\n\n2\n\nthreekept")
}

func TestAnEditorInAFrame(t *testing.T) {
	a, s := openCase(t, "block-editor.html")
	a.visit(s.page(`<input id=other><iframe width=750 height=400 src="` + crossSite(s.URL) + `/cases/monaco-editcontext.html?400"></iframe>`))
	var listed reply
	eventually(t, "the editor is listed", func() bool {
		listed = a.call("control_page", args{"frames": true})
		return listed.Partial
	})
	editor := listed.named(t, "Editor content").Selector
	contains(t, listed.Note, editor)
	a.click("#other")
	equal(t, strings.Count(a.readWhole(editor), "old_"), 400)
	a.call("control_press", args{"key": "x"})
	a.holds("other.value === 'x'")
	for _, input := range []string{"real", "scripted"} {
		a.call("control_fill", args{"selector": editor, "value": "if x:\n  " + input, "input": input})
		a.click("iframe >>> #save")
		s.expect(jsString("if x:\n  " + input))
	}
}

func TestACutValueIsPartial(t *testing.T) {
	a, _ := openPage(t, "<textarea>"+longFile+"</textarea>")
	page := a.call("control_page", nil)
	equal(t, [2]bool{page.Partial, page.Elements[0].Partial}, [2]bool{true, true})
	equal(t, a.readWhole(page.Elements[0].Selector), longFile)
}

func TestAnEditorGetsNoKeysWhereCubbyMaySendNone(t *testing.T) {
	t.Parallel()
	c, tray := startWithTray(t, withDevTools)
	s := newSite(t)
	s.serveCases()
	a, created := c.agent("sse").open("Work", "about:blank")
	a.visit(s.URL + "/cases/monaco-textarea.html?400")
	a.awaitTrue("!!window.editor")
	a.eval("events = 0; for (const type of ['keydown', 'copy', 'focusin']) addEventListener(type, (event) => events += event.key !== 'F9', true)")
	d := devToolsOf(t, created)
	staysPartial := func(given args, reason string) {
		t.Helper()
		page := a.call("control_page", given)
		equal(t, page.Partial, true)
		contains(t, page.Note, reason)
		equal(t, d.evaluate(d.find("?400"), "events"), any(0.0))
	}
	staysPartial(nil, "read with that selector")

	for _, isReadOnly := range []bool{true, false} {
		tray.click("Work", "What agents may do", map[bool]string{true: "Read-only", false: "Full access"}[isReadOnly])
		d.awaitValue(d.worker(), "chrome.storage.session.get('status').then((kept) => kept.status.readOnly)", isReadOnly)
		if isReadOnly {
			staysPartial(args{"selector": "#ed"}, "read-only")
			tray.find("Work — read-only")
		}
	}

	d.send(d.find("?400"), "Input.dispatchKeyEvent", args{"type": "rawKeyDown", "key": "F9"})
	staysPartial(args{"selector": "#ed"}, "typing")
	eventually(t, "the person has stopped typing", func() bool {
		return strings.Count(a.call("control_page", args{"selector": "#ed"}).Text, "old_") == 400
	})
}
