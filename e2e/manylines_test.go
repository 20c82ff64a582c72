//go:build linux

package e2e

import (
	"fmt"
	"testing"
)

// Chrome's own typing makes an edit of each line, and lays the field out after each.
func TestManyLinesGoInAsOneEdit(t *testing.T) {
	a, s := openPage(t, `<textarea id=notes oninput="edits.push(event.isTrusted)" onchange="report(value)">old</textarea>
		<script>let edits = []</script>`)
	lines := func(count int) string {
		return repeat(count, func(i int) string { return fmt.Sprintf("Line %d of the text\n", i) })
	}
	odd := "\n  two  spaces \n\n\ttab\u00a0<b>&amp;</b> 中文 😀 </textarea> \n" + lines(100)
	for _, text := range []string{odd, lines(5000), odd + "\n", odd + " end 😀"} {
		a.eval("edits = []")
		equal(t, a.fill("#notes", text).Input, "real")
		s.expect(text)
		equal(t, fmt.Sprint(a.eval("edits")), "[true]")
	}
	a.holds(`document.execCommand("undo") && notes.value.endsWith("text\n\n")`)

	a.eval(`notes.value = "ab"; notes.setSelectionRange(1, 1)`)
	a.with(args{"mode": "insert"}).fill("#notes", odd)
	s.expect("a" + odd + "b")

	t.Log("a page that forbids HTML from strings")
	a.visit(s.page(`<textarea onchange="report(value)"></textarea>`, "Content-Security-Policy", "require-trusted-types-for 'script'"))
	a.fill("textarea", odd)
	s.expect(odd)

	t.Log("a page that refuses the text")
	a.visit(s.page(`<textarea id=locked onbeforeinput="return false">locked</textarea>`))
	a.fail("control_fill", filling("#locked", odd), "element_not_actionable", "as it was before")
}
