//go:build linux

package e2e

import (
	"fmt"
	"testing"
)

// Chrome's own typing makes an edit of each line, and lays the field out after each.
func TestManyLinesGoInAsOneEdit(t *testing.T) {
	a, s := openPage(t, `<textarea id=notes oninput="edits.push(event.isTrusted)" onchange="report(value)">old</textarea>
		<textarea id=locked onbeforeinput="return false">locked</textarea><script>let edits = []</script>`)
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

	a.eval(`notes.value = "ab"; notes.setSelectionRange(1, 1)`)
	a.with(args{"mode": "insert"}).fill("#notes", odd)
	s.expect("a" + odd + "b")
	a.fail("control_fill", filling("#locked", odd), "element_not_actionable", "as it was before")
}
