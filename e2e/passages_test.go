//go:build linux

package e2e

import (
	"strings"
	"testing"
)

func (a agent) replace(find, value string) reply {
	a.t.Helper()
	r := a.call("control_fill", args{"find": find, "value": value})
	equal(a.t, [2]any{r.Unconfirmed, r.Note}, [2]any{false, ""})
	return r
}

// checkPassages edits something that holds longFile, and whose text model() gives.
func checkPassages(t *testing.T, a agent, page agent) {
	t.Helper()
	want := longFile
	for _, edit := range [][3]string{
		{"= (300)", "= [{\"你好 😀\"  \n\tx", "key_300 = [{\"你好 😀\"  \n\tx"},
		{"y_150", "y(", "key( = (150)"},
		{"(7)\n    key_8 ", "", "  key_7 = = (8)"},
	} {
		r := a.replace(edit[0], edit[1])
		want = strings.Replace(want, edit[0], edit[1], 1)
		equal(t, page.eval("model()"), any(want))
		equal(t, r.Value, any(edit[2]))
	}
	a.fail("control_fill", args{"find": "key_39", "value": "x"}, "ambiguous", "Nothing was changed")
	a.fail("control_fill", args{"find": "absent", "value": "x"}, "invalid_argument", "Nothing was changed")
	equal(t, page.eval("model()"), any(want))
}

func TestFindChangesOnePassageOfAnEditor(t *testing.T) {
	for _, name := range []string{"monaco-textarea", "monaco-editcontext", "codemirror", "prosemirror", "lexical"} {
		t.Run(name, func(t *testing.T) {
			a, _, editor := openEditor(t, name)
			checkPassages(t, a.with(args{"selector": editor}), a)
			if strings.HasPrefix(name, "monaco") {
				a.eval(`load("(200) \r\nb\r\n")`)
				a.with(args{"selector": editor}).replace("b", "c\nd")
				equal(t, a.eval("model()"), any("(200) \r\nc\r\nd\r\n"))
			}
			a.fail("control_fill", args{"selector": editor, "find": "(200)", "value": "FORBIDDEN"}, "element_not_actionable", "did not keep")
		})
	}
}

func TestFindChangesOnePassageOfAField(t *testing.T) {
	a, _ := openPage(t, `<textarea id=area></textarea><input id=mail type=email value=ann@example.com><input id=word type=password value=secret>
		<script>model = () => area.value; area.onkeydown = (event) => { if (event.key === "(") area.setRangeText(")") }</script>`)
	for _, input := range []string{"real", "scripted"} {
		a.eval("area.value = " + jsString(longFile))
		checkPassages(t, a.with(args{"selector": "#area", "input": input}), a)
	}
	contains(t, a.with(args{"selector": "#area"}).replace("key_2 ", "(").raw, `"line":2`)
	a.with(args{"selector": "#mail"}).replace("ann", "bo")
	a.fail("control_fill", args{"selector": "#word", "find": "sec", "value": "x"}, "invalid_argument", "whole value")
	equal(t, a.eval("mail.value + word.value"), any("bo@example.comsecret"))
}

const formatted = "# Title\n\nPay **500** euros *by* Friday, see [terms](https://example.com/t) now.\n\n> <b>raw</b> [x](javascript:go())"

func TestMarkdownAndFindKeepFormatting(t *testing.T) {
	for name, want := range map[string]struct{ note, tree string }{
		"prosemirror": {"", `doc(heading("Title"), paragraph("Pay ", strong("500"), " euros ", em("by"), " Friday, see ", link("terms"), " now."), blockquote(paragraph("<b>raw</b> [x](javascript:go())")))`},
		"lexical":     {"The editor dropped formatting: links.", `root(heading("Title"), paragraph("Pay ", 1"500", " euros ", 2"by", " Friday, see terms now."), quote(paragraph("<b>raw</b> [x](javascript:go())")))`},
		"plain":       {"", `<h1>Title</h1><p>Pay <strong>500</strong> euros <em>by</em> Friday, see <a href="https://example.com/t">terms</a> now.</p><blockquote><p>&lt;b&gt;raw&lt;/b&gt; [x](javascript:go())</p></blockquote>`},
	} {
		t.Run(name, func(t *testing.T) {
			var page agent
			if name == "plain" {
				page, _ = openPage(t, `<div id=app contenteditable><h2>old</h2></div><script>tree = () => app.innerHTML</script>`)
			} else {
				page, _ = openApp(t, name)
			}
			a := page.with(args{"selector": "#app"})
			a.call("control_fill", args{"mode": "markdown", "value": "## old\n\n**text**"})
			equal(t, a.call("control_fill", args{"mode": "markdown", "value": formatted}).Note, want.note)
			equal(t, page.eval("tree()"), any(want.tree))
			r := a.replace("Pay 500 euros by Friday, see terms", "Send 1500 euros before Friday, see our rules")
			equal(t, r.Value, any("Send 1500 euros before Friday, see our rules now."))
			edited := strings.NewReplacer("Pay", "Send", "500", "1500", "by", "before", "terms", "our rules").Replace(want.tree)
			equal(t, page.eval("tree()"), any(edited))
			equal(t, a.replace("Title", "Two\nlines").Value, any("Two\nlines"))
		})
	}
	a, _ := openPage(t, `<iframe srcdoc="<body contenteditable><p>an&amp;nbsp;<b>old</b> text"></iframe>`)
	a.with(args{"selector": "iframe >>> body"}).replace("old text", "new one")
	equal(t, a.eval("frames[0].document.body.innerHTML"), any("<p>an&nbsp;<b>new</b> one</p>"))
	a, _ = openApp(t, "prosemirror")
	contains(t, a.call("control_fill", args{"selector": "#app", "mode": "markdown", "value": "- a\n- ~~b~~"}).Note, "dropped", "bulleted lists", "strikethrough")
	a, _ = openPage(t, "<textarea id=area></textarea>")
	contains(t, a.call("control_fill", args{"selector": "#area", "mode": "markdown", "value": formatted}).Note, "no formatting")
	equal(t, a.eval("area.value"), any(formatted))
}

func TestFindSaysThatTheEditorHasDroppedAHeading(t *testing.T) {
	a, _ := openPage(t, `<div id=app contenteditable onpaste="this.innerHTML = '<p>Two</p><h1>lines</h1>'; return false"><h1>Title</h1></div>`)
	contains(t, a.call("control_fill", args{"selector": "#app", "find": "Title", "value": "Two\nlines"}).Note, "dropped", "headings")
}
