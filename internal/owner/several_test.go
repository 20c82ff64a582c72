package owner

import (
	"strings"
	"testing"

	"cubby/chrome"
)

func FuzzAPastedLineGivesOneUsableName(f *testing.F) {
	for _, line := range []string{"Shop  1\t", `"Jo""s"`, `"a`, `"a" "b"`, "\ufeff店\u200b 1", "\t\u2800a", "a\tb", `""`, "\"\u200d\"", "../a", "\u202eab"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if chrome.LookOf(line) == "" || strings.ContainsAny(line, "\r\n\u2028") {
			return // CheckNames gives no such line
		}
		name, err := nameOnLine(line)
		if err != nil || chrome.LookOf(name) == "" {
			return
		}
		if !strings.Contains(line, `"`) && chrome.LookOf(name) != chrome.LookOf(line) {
			t.Errorf("%q gives %q, which looks different", line, name)
		}
		// A spreadsheet copies that name like this.
		cell := `"` + strings.ReplaceAll(name, `"`, `""`) + "\"\t"
		if again, err := nameOnLine(cell); err != nil || again != name {
			t.Errorf("%q gives %q, and %q gives %q, %v", line, name, cell, again, err)
		}
	})
}
