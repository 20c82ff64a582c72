package cmdline

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func addSeeds(f *testing.F) {
	seeds := []string{"", "plain", "工作 & 私人", `a"b`, `ends\`, `\"\\" x`, "%PATH%", "100%", "%", `\%\%"%`, "$HOME `id`", "%f", "a\tb", "'"}
	for _, one := range seeds {
		for _, other := range seeds {
			f.Add(one, other)
		}
	}
}

func isArgument(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// FuzzDesktopExec reads the line back by the rules of the Desktop Entry Specification.
func FuzzDesktopExec(f *testing.F) {
	addSeeds(f)
	word := regexp.MustCompile("\"((?:[^\"`$\\\\]|\\\\[\"`$\\\\])*)\"|([\\w./-]+)")
	f.Fuzz(func(t *testing.T, one, other string) {
		if !isArgument(one) || !isArgument(other) {
			return
		}
		line := DesktopExec(one, other)
		var got []string
		for _, match := range word.FindAllStringSubmatch(strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r", `\t`, "\t").Replace(line), -1) {
			got = append(got, strings.ReplaceAll(regexp.MustCompile(`\\(.)`).ReplaceAllString(match[1]+match[2], "$1"), "%%", "%"))
		}
		if !slices.Equal(got, []string{one, other}) || strings.ContainsAny(line, "\r\n") || strings.Contains(strings.ReplaceAll(line, "%%", ""), "%") {
			t.Errorf("%q and %q became %s", one, other, line)
		}
	})
}
